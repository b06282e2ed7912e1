"""What a user can say about their files."""

import csv
import io
from dataclasses import dataclass
from typing import Optional

import webencodings
from allennlp.common import FromParams

from plan_lcs.errors import PlanLcsError


@dataclass(frozen=True)
class ReadOptions(FromParams):
    """How to read a source. Each option is also a flag of `plan-lcs`.

    # Parameters

    format : a registered `CorpusFormat`. By default the file's name decides, and failing that its first lines.
    encoding : the text encoding. The default is UTF-8, or UTF-16 where a byte-order mark says so.
    text_column : the column, or JSON key, that holds the utterance, when its name is not a usual one.
    speaker_column : the same for who speaks.
    dialogue_column : the same for the conversation's id.
    reference_column : the same for the true reply, in a file of pairs.
    unsorted : whether conversations are interleaved, or their turns out of order. The file is then held in memory.
    keep_quotes : whether an email, or a table's cell, keeps the earlier messages that it quotes.
    speakers : who speaks in a transcript or in captions, with commas between. Any other `Label:` is part of a turn.
    """

    format: Optional[str] = None
    encoding: str = "utf-8-sig"
    text_column: Optional[str] = None
    speaker_column: Optional[str] = None
    dialogue_column: Optional[str] = None
    reference_column: Optional[str] = None
    unsorted: bool = False
    keep_quotes: bool = False
    speakers: Optional[str] = None

    def __post_init__(self) -> None:
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding)
        except (LookupError, ValueError):
            # Browsers know names that Python does not.
            if (known := webencodings.lookup(self.encoding)) and known.name not in ("replacement", "x-user-defined"):
                object.__setattr__(self, "encoding", known.codec_info.name)
                return
            cause = f"{self.encoding!r} is no text encoding. Try cp1252 or utf-16."
            raise PlanLcsError(cause, subject="--encoding:", field="encoding") from None

    @property
    def speaker_names(self) -> list[str]:
        """A name with a comma in it is in double quotes."""
        names = next(csv.reader([" ".join((self.speakers or "").split())], skipinitialspace=True), [])
        return [name for each in names if (name := each.strip(" :"))]
