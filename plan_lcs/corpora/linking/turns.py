"""What a format finds in a conversation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from plan_lcs.rows import HISTORY_TURNS, MAX_CHARACTERS, Row


@dataclass
class Turn:
    """One turn of a conversation. `order` is the file's own number for it, and `extra` is copied into its row."""

    utterance: str
    dialogue_id: str
    speaker: str | None = None
    order: float | None = None
    extra: Row = field(default_factory=dict)
    #: The conversation's system messages so far. Linking sets it.
    instructions: str = field(default="", init=False, repr=False, compare=False)

    def row(self, number: int, earlier: Sequence[str], reply: "Turn | None") -> Row:
        row: Row = {"utterance": self.utterance, "dialogue_id": self.dialogue_id, "turn": number}
        if self.order not in (None, number):
            row["source_turn"] = f"{self.order:.15g}"
        if self.speaker:
            row["speaker"] = self.speaker
        row["history"] = [_mended(text)[:MAX_CHARACTERS] for text in list(earlier)[-HISTORY_TURNS:]]
        if reply:
            row["reference"] = _mended(reply.utterance)
            if reply.speaker:
                row["role"] = _mended(reply.speaker)
            if reply.extra.get("speaker_role"):
                row["reference_role"] = reply.extra["speaker_role"]
        return row | {key: value for key, value in self.extra.items() if key not in row}


class Instruction(Turn):
    """A chat API's system message, which gives no row, but the assistant's setting."""


def _mended(text: str) -> str:
    """Half an emoji fails the row of its own turn, and should not fail the rows that only repeat it."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)
