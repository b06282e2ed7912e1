import threading
from collections.abc import Callable, Iterator
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from typing import Any

import pytest

from plan_lcs.corpora import ReadOptions, Row, read_rows


@pytest.fixture
def read(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Callable[..., list[Row]]:
    """Saves a file in a scratch working folder, and reads it."""
    monkeypatch.chdir(tmp_path)

    def read(name: str, content: str | bytes, **options: Any) -> list[Row]:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_rows(name, ReadOptions(**options)))

    return read


@pytest.fixture
def site(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[str]:
    """The address of a server for the files in `tmp_path`, for a user with no data and an empty `tmp_path/cache`."""
    monkeypatch.delenv("PLAN_LCS_DATA", raising=False)
    monkeypatch.setenv("PLAN_LCS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=str(tmp_path))) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
