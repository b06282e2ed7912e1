"""What a request must pass before it reaches the models."""

import ipaddress
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from flask import Request
from werkzeug.exceptions import Forbidden, ServiceUnavailable

SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class Places:
    """The queue's length: a request holds a place from when it is accepted until it is answered."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._free = threading.Semaphore(count)

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self._free.acquire(blocking=False):
            message = f"the server is busy: its queue of {self._count} is full. Try again shortly, or raise --queue."
            raise ServiceUnavailable(message, retry_after=1)
        try:
            yield
        finally:
            self._free.release()


def refuse_other_sites(request: Request, local: bool, hosts: Collection[str]) -> None:
    """Any site can make a visitor's browser post to loopback, or point its own name there to read the answers."""
    allowed = {host.lower() for host in hosts}
    host = request.headers.get("Host", "localhost")
    name = _name_in(f"//{host}")
    if local and not (name in allowed or _is_loopback(name)):
        raise Forbidden(f"Host: {host!r} is not this machine. Use localhost, or serve with --allow-host NAME.")
    origin = request.headers.get("Origin")
    if origin is None or origin.partition("://")[2].lower() == host.lower():
        return
    # A proxy may rewrite Host, but another port of this machine is another site.
    if _name_in(origin) not in allowed or _is_loopback(_name_in(origin)):
        raise Forbidden(f"Origin: {origin!r} is another site. Call from this server's page, or without a browser.")


def _name_in(url: str) -> str | None:
    try:
        return urlsplit(url).hostname
    except ValueError:
        return None


def _is_loopback(name: str | None) -> bool:
    try:
        return name == "localhost" or ipaddress.ip_address(name or "").is_loopback
    except ValueError:
        return False
