"""Where a chat model's server is, and which key it may be given."""

import os
import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from plan_lcs.errors import PlanLcsError

OPENAI_KEY_VARIABLE = "OPENAI_API_KEY"
KEY_VARIABLE = "PLAN_LCS_REALIZER_KEY"


@dataclass(frozen=True)
class Address:
    base: str
    query: dict[str, str] = field(repr=False)
    is_openai: bool

    @classmethod
    def parse(cls, url: str) -> "Address":
        """The URL is never quoted, since it may hold a password."""
        url = url.strip()
        try:
            parts = urlsplit(url)
            is_web = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
        except ValueError:
            is_web = False
        if not (is_web and url.isprintable()) or re.search(r"[\s\\]", parts.netloc):
            raise PlanLcsError("--realizer-url: give the API's whole address, such as http://127.0.0.1:8080/v1.")
        if parts.username or parts.password:
            raise PlanLcsError(f"--realizer-url: leave the name and password out of it. A key goes in {KEY_VARIABLE}.")
        path = parts.path.rstrip("/").removesuffix("/chat/completions")
        # Its regions have hosts such as eu.api.openai.com.
        is_openai = parts.scheme == "https" and f".{parts.hostname}".endswith(".api.openai.com")
        return cls(f"{parts.scheme}://{parts.netloc}{path}", dict(parse_qsl(parts.query)), is_openai)

    @property
    def key_variable(self) -> str:
        return OPENAI_KEY_VARIABLE if self.is_openai else KEY_VARIABLE

    def key(self) -> str:
        key = os.environ.get(self.key_variable, "").strip()
        if not re.fullmatch(r"[!-~]*", key):
            raise PlanLcsError(f"{self.key_variable} holds a space or a character that no key has. Copy the key again.")
        return key
