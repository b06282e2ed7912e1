"""Links whose words name another site than they lead to."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from publicsuffixlist import PublicSuffixList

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
    named = {_site(value) for *_, value in links(text)}
    return bool(named) and _site(url) not in named


def _site(address: str) -> str:
    """The part of its host that one owner holds: bank.co.uk, or ann.github.io."""
    match = _HOST.match(address.lower().lstrip("/"))
    host = match[1].rstrip(".") if match else ""
    return host if host[-1:].isdigit() else _suffixes().privatesuffix(host) or host


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()
