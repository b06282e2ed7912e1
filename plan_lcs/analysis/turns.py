"""One row of the input, with all that was found in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from plan_lcs.analysis.envelope import Envelope
from plan_lcs.analysis.findings import BODY, HIDDEN, REQUEST, Finding, held_out, kind_of
from plan_lcs.plans import FRAMING, Frame, Plan
from plan_lcs.rows import Row

TEXTS = ("dialogue_id", "turn", "speaker", "subject", "time", "utterance", "error")

_ARTICLE = re.compile(r"^(?:an?|the)\s+", re.IGNORECASE)
_HELD_OUT = {"GAIN": "gains held out", "LOSE": "losses held out"}


@dataclass(frozen=True)
class AnalysedTurn:
    """`row` counts the input's rows from 1. A text that the input lacks is empty."""

    row: int
    place: str
    dialogue_id: str = ""
    turn: str = ""
    speaker: str = ""
    subject: str = ""
    time: str = ""
    utterance: str = ""
    error: str = ""
    envelope: Envelope = field(default_factory=Envelope)
    findings: tuple[Finding, ...] = ()
    gist: str = ""
    links: tuple[str, ...] = ()
    #: What it may share with other messages of a campaign, each in a normal form.
    channels: tuple[str, ...] = ()

    def frames(self, *kinds: str) -> list[Frame]:
        """Of the subject and the utterance, which are what its reader saw."""
        return [each.frame for each in self.findings if each.part != HIDDEN and kind_of(each.frame) in kinds]

    def plan(self, part: str = BODY) -> Plan:
        return Plan(each.frame for each in self.findings if each.part == part)

    @property
    def failure(self) -> str:
        return f"{self.place}: {self.error}"

    @property
    def is_notable(self) -> bool:
        """Whether the turn gets its gist. An email always does, since that it asks for nothing is then an answer."""
        is_email = self.subject or "\n" in self.utterance or self.envelope != Envelope()
        return not self.error and bool(is_email or self.links or self.frames(REQUEST, FRAMING))

    def counted(self) -> Iterator[tuple[str, str]]:
        """Each phrase that the turn adds to its speaker's lists, after the list's title."""
        requests = self.frames(REQUEST)
        for request in requests:
            yield "requests", str(request)
            # "Don't send your password" does not ask for the password.
            if request.target and not request.negated:
                yield "targets", _ARTICLE.sub("", request.target)
            if request.category:
                yield "categories", request.category
        for framing in self.frames(FRAMING):
            type_ = held_out(framing)
            yield _HELD_OUT.get(type_, f"{type_} held out") if type_ else "other framings", str(framing)
        yield from (("channels", via) for via in dict.fromkeys(request.via for request in requests) if via)

    def to_json(self) -> Row:
        about: Row = {"row": self.row} | {key: value for key in TEXTS if (value := getattr(self, key))}
        about |= {"turn": int(self.turn)} if self.turn.isdecimal() and len(self.turn) < 10 else {}
        about |= self.envelope.to_json()
        if self.error:
            return about
        seen = [each.to_json() for each in self.findings if each.part != HIDDEN]
        hidden = [each.to_json() for each in self.findings if each.part == HIDDEN]
        found = {"gist": self.gist, "links": list(self.links), "channels": list(self.channels), "frames": seen}
        return about | found | ({"hidden_frames": hidden} if hidden else {})
