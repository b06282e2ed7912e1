"""What an email shows beside its words, which an analyst looks at next."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from plan_lcs.rows import Row


@dataclass(frozen=True)
class MisleadingLink:
    text: str
    url: str

    def __str__(self) -> str:
        return f"“{self.text}” leads to {self.url}"


@dataclass(frozen=True)
class Envelope:
    forwarded_by: str = ""
    reply_to: str = ""
    attachments: tuple[str, ...] = ()
    misleading_links: tuple[MisleadingLink, ...] = ()
    hidden_text: str = ""

    @classmethod
    def of(cls, row: Row) -> "Envelope":
        """A table may have columns of these names that hold anything, such as a post's id under `reply_to`."""
        reply_to = text_of(row.get("reply_to"))
        links = (link for link in _listed(row.get("misleading_links")) if isinstance(link, dict))
        return cls(
            text_of(row.get("forwarded_by")),
            reply_to if "@" in reply_to[1:] and reply_to != row.get("speaker") else "",
            tuple(text_of(name) for name in _listed(row.get("attachments")) if isinstance(name, str)),
            tuple(MisleadingLink(text_of(link.get("text")), text_of(link.get("url"))) for link in links),
            text_of(row.get("hidden_text")),
        )

    def lines(self) -> Iterator[tuple[str, str]]:
        """Each fact after its label, but for the hidden text, which may be long."""
        if self.forwarded_by:
            yield "forwarded by", self.forwarded_by
        if self.reply_to:
            yield "reply goes to", f"{self.reply_to}, not to the sender"
        yield from (("misleading link", str(link)) for link in self.misleading_links)
        yield from (("attachment", name) for name in self.attachments)

    def to_json(self) -> Row:
        return {key: list(value) if isinstance(value, tuple) else value for key, value in asdict(self).items() if value}


def text_of(value: Any) -> str:
    # JSON can hold half of a surrogate pair, which no file can.
    return "" if value is None else str(value).encode(errors="replace").decode()


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []
