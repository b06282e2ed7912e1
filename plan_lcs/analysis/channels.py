"""When two messages use the same channel. In doubt they do not, since a wrong join hides one campaign in another."""

import re
from collections.abc import Sequence
from urllib.parse import parse_qsl, urlencode, urlsplit

from plan_lcs.analysis.envelope import Envelope
from plan_lcs.analysis.findings import Finding, asks_among
from plan_lcs.english.details.addresses import refanged
from plan_lcs.english.details.detail import squeezed

_MAX_CHANNELS = 10
# Sites where anyone can have a page or a link, and on which the query may be what tells those apart.
_SHARED_SITE = re.compile(
    r"(?:^|\.)(?:google|youtube|facebook|instagram|linkedin|whatsapp|office|live|outlook|microsoft|sharepoint|dropbox"
    r"|docusign|adobe|paypal|zoom|sendgrid|list-manage|mandrillapp|urldefense|tinyurl|bit|t|wa|goo|forms)"
    r"(?:\.com?)?\.[a-z]+$"
)
# Any other site's page that only passes its visitor on, or shows what its query names.
_DISPATCHER = re.compile(
    r"/(?:[a-z]|url|go|out|away|link|click|track|redir|redirect|open|view|watch|share|forms?|download)(?:\.\w+)?$", re.I
)
_TRACKING = re.compile(r"utm_|(?:fb|g)clid$|usp$")
_EMAIL = re.compile(r"(?:mailto:)?([^\s/:@]+@[^\s/?]+)(?:\?.*)?", re.I)
_HOST_FIRST = re.compile(r"[\w.-]+\.[^\W\d]{2,}(?:[/?#:]|$)")


def channels_of(findings: Sequence[Finding], envelope: Envelope) -> tuple[str, ...]:
    """Where a reply goes, and the channels of the asks that matter. A lesser one may point to the real bank."""
    asks = asks_among(findings)
    given = [ask.frame.via for ask in asks if ask.frame.via and (ask is asks[0] or ask.is_grave)]
    # In "Click here to confirm your password", the link may go with the click alone.
    given = given or [ask.frame.via for ask in asks if ask.frame.via][:1]
    given += envelope.reply_to.split(",")
    return tuple(dict.fromkeys(filter(None, map(normal_form, given))))[-_MAX_CHANNELS:]


def normal_form(channel: str) -> str:
    """Empty for what is nobody's own, such as a shortener's bare name."""
    channel = refanged(channel.strip())
    if address := _EMAIL.fullmatch(channel):
        return address[1].lower()
    if "://" in channel or _HOST_FIRST.match(channel):
        return _link(channel)
    # The sign tells the handle "$mike22" from "@mike22".
    return channel.lower() if channel.startswith(("$", "@")) else squeezed(channel)


def _link(link: str) -> str:
    """A campaign gives each victim a query of their own, so that is dropped, unless it says where the link leads."""
    try:
        parts = urlsplit(link if re.match(r"\w+://", link) else f"//{link}")
    except ValueError:
        return link
    host, path = (parts.hostname or "").removeprefix("www."), parts.path.rstrip("/")
    is_shared = _SHARED_SITE.search(host)
    query = [pair for pair in parse_qsl(parts.query, keep_blank_values=True) if not _TRACKING.match(pair[0])]
    if not (is_shared or _DISPATCHER.search(path) or any("://" in value for _, value in query)):
        return host + path
    rest = path + (f"?{urlencode(query, safe=':/@')}" if query else "") + (parts.fragment and f"#{parts.fragment}")
    return host + rest if rest else ""
