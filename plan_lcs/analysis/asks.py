"""Who asks for what, and with which gains and losses: the analysis behind `plan-lcs asks` and the page."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from more_itertools import constrained_batches

from plan_lcs.analysis.channels import channels_of
from plan_lcs.analysis.envelope import Envelope, text_of
from plan_lcs.analysis.findings import BODY, HIDDEN, SUBJECT, Finding, findings_in, with_one_main
from plan_lcs.analysis.gist import gist
from plan_lcs.analysis.turns import TEXTS, AnalysedTurn
from plan_lcs.corpora.formats.mail.words import has_prefix
from plan_lcs.english.details.addresses import links
from plan_lcs.errors import PlanLcsError
from plan_lcs.rows import MAX_CHARACTERS, MAX_MESSAGE_CHARACTERS, Row, checked, failed, place_of, previous_turn

if TYPE_CHECKING:
    from plan_lcs.symbolic import SymbolicPlanner

#: Rows, each after its number in the input.
Batch = Sequence[tuple[int, Row]]

_CHARACTERS_A_ROW = 2_000


def batches(rows: Iterable[Row], size: int) -> Iterator[Batch]:
    """Of `size` rows, or fewer if they are long."""
    return constrained_batches(
        enumerate(rows, 1),
        max_size=size * _CHARACTERS_A_ROW,
        max_count=size,
        get_len=lambda numbered: length_of(numbered[1]),
        strict=False,
    )


def length_of(row: Row) -> int:
    """How many characters the planner is to read."""
    return sum(map(len, _parts(row).values()))


def analyse(batch: Batch, planner: "SymbolicPlanner") -> list[AnalysedTurn]:
    """A turn for each row. This is all the work, and it needs no other batch, so any process can do it."""
    rows = {number: checked(row, limit=MAX_MESSAGE_CHARACTERS) for number, row in batch}
    parts = [(number, *part) for number, row in rows.items() if "error" not in row for part in _parts(row).items()]
    previous = [previous_turn(rows[number]) if part == BODY else None for number, part, _ in parts]
    plans = planner.plan_batch([text for *_, text in parts], previous) if parts else []
    findings: dict[int, list[Finding]] = {number: [] for number in rows}
    for (number, part, text), plan in zip(parts, plans, strict=True):
        findings[number] += findings_in(text, plan, part)
    return [_turn(number, row, with_one_main(findings[number])) for number, row in rows.items()]


def failed_turn(number: int, row: Row, error: PlanLcsError) -> AnalysedTurn:
    return _turn(number, failed(row, error), ())


def _parts(row: Row) -> dict[str, str]:
    parts = {part: text_of(row.get(part)) for part in (SUBJECT, BODY, HIDDEN)}
    # After "Re:" or "Fwd:" the subject is someone else's words.
    parts[SUBJECT] = "" if has_prefix(parts[SUBJECT]) else parts[SUBJECT][:MAX_CHARACTERS]
    parts[HIDDEN] = parts[HIDDEN][:MAX_MESSAGE_CHARACTERS]
    return {part: text for part, text in parts.items() if text.strip()}


def _turn(number: int, row: Row, findings: tuple[Finding, ...]) -> AnalysedTurn:
    if "source_turn" in row:
        row = row | {"turn": row["source_turn"]}
    envelope = Envelope.of(row)
    about: Row = {key: text_of(row.get(key)) for key in TEXTS} | {"place": text_of(place_of(row, number))}
    if "error" in row:
        return AnalysedTurn(number, envelope=envelope, **about)
    text = f"{about['subject']}\n{about['utterance']}"
    found = tuple(dict.fromkeys(text[start:end] for kind, start, end, _ in links(text) if kind == "link"))
    return AnalysedTurn(
        number,
        envelope=envelope,
        findings=findings,
        gist=gist(findings, envelope, bool(found)),
        links=found,
        channels=channels_of(findings, envelope),
        **about,
    )
