"""Whole corpora as the input of a command that writes files."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from plan_lcs.errors import PlanLcsError
from plan_lcs.rows import Row


def corpus_rows(corpora: Sequence[str], read_options: dict[str, Any]) -> Iterator[Row]:
    """Each with the name of its `corpus`."""
    from plan_lcs.corpora import ReadOptions, read_rows

    for corpus in corpora:
        for row in read_rows(corpus, ReadOptions(**read_options)):
            yield row if row.get("corpus") else row | {"corpus": Path(corpus).stem}


def refuse_overwriting(inputs: Sequence[str], outputs: Sequence[Path]) -> None:
    """An input may end in `:split`, and an input or an output may be a folder."""
    for given in inputs:
        for name in filter(None, {given, given.rpartition(":")[0]}):
            source = Path(name).expanduser().resolve()
            targets = [path.resolve() for path in outputs] if source.exists() else []
            if any(target.is_relative_to(source) or source.is_relative_to(target) for target in targets):
                raise PlanLcsError(f"{given}: the output would overwrite or join this input. Name another with -o.")
