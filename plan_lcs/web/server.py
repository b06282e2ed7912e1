"""The socket, and the HTTP server on it."""

import ipaddress
import os
import socket
from typing import Any

import waitress

from plan_lcs.errors import PlanLcsError
from plan_lcs.web.limits import MAX_BODY_BYTES

# While the queue is full, these are what is left to serve the page and to refuse quickly.
_SPARE_THREADS = 8
_SPARE_CONNECTIONS = 200


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
    except (OSError, UnicodeError):
        raise PlanLcsError(f"--host: {host!r} is no address. Give one of this machine's, such as 127.0.0.1.") from None
    try:
        return socket.create_server(address, family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise PlanLcsError(f"{host}, port {port}: {cause}. Choose another with --port or --host.") from None


def is_local(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def create_server(app: Any, listener: socket.socket, queue: int) -> Any:
    """A waitress server, with a thread for each place in the queue. Call its `run`."""
    return waitress.create_server(
        app,
        sockets=[listener],
        threads=queue + _SPARE_THREADS,
        connection_limit=queue + _SPARE_CONNECTIONS,
        asyncore_use_poll=True,  # select() cannot watch the sockets of a long queue
        # Waitress stores a whole body before the app sees it. Up to this size the app refuses it, in JSON.
        max_request_body_size=64 * MAX_BODY_BYTES,
    )
