"""Which split a row belongs to."""

import hashlib
from collections.abc import Mapping
from typing import Any

from plan_lcs.errors import PlanLcsError

SPLITS = ("train", "validation", "test")

_SPELLINGS = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["validation", "valid", "val", "dev", "development"], "validation"),
    **dict.fromkeys(["test", "testing"], "test"),
}


def split_named(name: str) -> str | None:
    return _SPELLINGS.get(name.strip().lower())


def split_of(row: Mapping[str, Any]) -> str:
    """The row's own `split`, else 80/10/10 by a hash of its dialogue's id, or of its utterance when it has none."""
    if (own := row.get("split")) not in (None, ""):
        if split := split_named(str(own)):
            return split
        raise PlanLcsError(f"A row's split is {own!r}. Use train, validation or test, or rename that column.")
    key = row.get("dialogue_id")
    if key in (None, ""):
        key = row.get("utterance", "")
    # Python's own hash() differs between runs. JSON can hold half an emoji, hence surrogatepass.
    digest = hashlib.sha256(str(key).encode("utf-8", "surrogatepass")).digest()
    tenth = int.from_bytes(digest[:8], "big") % 10
    return "train" if tenth < 8 else "validation" if tenth == 8 else "test"
