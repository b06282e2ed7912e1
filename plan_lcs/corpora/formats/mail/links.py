"""Links whose words name another site than they lead to."""

import re
from collections.abc import Iterable, Iterator

from plan_lcs.corpora.formats.markup import Line, unwrapped
from plan_lcs.english.details.addresses import links

# How Outlook and Gmail write a link in plain text.
_WRITTEN_OUT = re.compile(r"(?<![^\s>])([^\s<>]{4,300}) ?<(https?://[^\s<>]+)>")
# A browser skips what is before "@", and takes a backslash for a slash.
_HOST = re.compile(r"(?:[a-z]+:[/\\]*)?(?:[^/\\?#]*@)?([^/\\?#:]*)")
_LEADS_TO_A_SITE = re.compile(r"(?:https?|ftp|mailto):|//|www\.", re.IGNORECASE)


def misleading_links(lines: Iterable[Line]) -> list[dict[str, str]]:
    found = dict.fromkeys(link for line in lines for link in _links(line) if _misleads(*link))
    return [{"text": text, "url": url} for text, url in found]


def _links(line: Line) -> Iterator[tuple[str, str]]:
    yield from line.links
    if "<http" in line.text:
        yield from ((text, unwrapped(url)) for text, url in _WRITTEN_OUT.findall(line.text))


def _misleads(text: str, url: str) -> bool:
    if "." not in text or not _LEADS_TO_A_SITE.match(url):
        return False
    named = [_host(value) for *_, value in links(text)]
    return bool(named) and not any(_is_one_site(host, _host(url)) for host in named)


def _host(address: str) -> str:
    host = _HOST.match(address.lower().lstrip("/"))
    return host[1].removeprefix("www.").rstrip(".") if host else ""


def _is_one_site(host: str, other: str) -> bool:
    return f".{host}".endswith(f".{other}") or f".{other}".endswith(f".{host}")
