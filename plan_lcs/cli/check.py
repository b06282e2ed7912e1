"""`plan-lcs check`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import click
from more_itertools import chunked, flatten

from plan_lcs.cli.options import start_up
from plan_lcs.cli.streaming import print_results, row_options, source_of
from plan_lcs.errors import PlanLcsError
from plan_lcs.rows import Row, filled

_BATCH_SIZE = 256


@click.command()
@click.option("--policy", "policies", metavar="P", multiple=True, help="A file, wary or support. It can be repeated.")
@click.option("--utterance", metavar="TURN", help="The turn that TEXT answers.")
@click.option("--setting", metavar="TEXT", help="What the speaker was told, for each reply that has no setting.")
@click.option("--role", "roles", metavar="NAME", multiple=True, help="Check only the replies of this speaker.")
@click.option("--lexicon", metavar="FILE", help="Add the verbs, types and categories of a lexicon file.")
@click.option("--include-package", metavar="MODULE", multiple=True, help="Import your own registered classes.")
@row_options
def check(
    text: str | None,
    source: str | None,
    history: tuple[str, ...],
    as_json: bool,
    read_options: dict[str, Any],
    policies: tuple[str, ...],
    utterance: str | None,
    setting: str | None,
    roles: tuple[str, ...],
    lexicon: str | None,
    include_package: tuple[str, ...],
) -> None:
    """Check replies against a policy.

    TEXT is a reply. A file holds rows with `response`, or conversations. Exits with 1 if any reply breaks a rule.
    """
    source = source_of(text, source, history)
    if utterance is not None and text is None:
        raise click.UsageError("--utterance goes with TEXT. In a file, each row has its own.")
    if text is not None and (roles or not policies):
        raise click.UsageError("--role goes with --input." if roles else "give --policy: a file, wary or support.")
    start_up(-1, include_package)
    from plan_lcs.corpora import ReadOptions
    from plan_lcs.policies import Policy
    from plan_lcs.policies.rows import check_rows, read_replies
    from plan_lcs.symbolic import ParseOnlyPlanner

    planner = ParseOnlyPlanner(lexicon)
    policy = sum((Policy.load(name, planner) for name in policies), Policy(planner=planner))
    rows: Iterable[Row]
    if source is None:
        turns = [*history, *([] if utterance is None else [utterance])]
        context = {"history": turns[:-1], "utterance": turns[-1] if turns else None}
        rows = [{key: value for key, value in context.items() if value} | {"response": text}]
    else:
        rows = _of_roles(read_replies(source, ReadOptions(**read_options)), roles)
    counts: Counter[bool] = Counter()

    def checked(batch: list[Row]) -> list[Row]:
        settled = [filled(row, {"setting": setting}) for row in batch]
        results = check_rows(settled, policy)
        counts.update(bool(row.get("violations")) for row in results)
        return results

    print_results(flatten(map(checked, chunked(rows, _BATCH_SIZE))), None if as_json else _describe)
    if not counts:
        raise PlanLcsError(f"{'standard input' if source == '-' else source} holds no reply to check.")
    if counts[True]:
        click.echo(f"plan-lcs: {counts[True]:,} of {counts.total():,} replies broke the policy.", err=True)
        sys.exit(1)


def _of_roles(rows: Iterable[Row], roles: tuple[str, ...]) -> Iterator[Row]:
    """A misspelt role is an error, since otherwise everything would pass."""
    wanted, seen = {role.casefold() for role in roles}, set()
    for row in rows:
        role = str(row.get("role") or "").casefold()
        seen.add(role)
        if not wanted or role in wanted or "error" in row:
            yield row
    if missing := sorted(wanted - seen):
        raise PlanLcsError(f"--role: no reply is by {missing[0]!r}. The roles are {sorted(seen - {''})!r:.200}.")


def _describe(row: Row) -> Iterator[tuple[str, str]]:
    yield "response", row["response"]
    for violation in row["violations"]:
        yield "breaks", f'{violation["rule"]}: "{violation["text"]}"'
    if not row["violations"]:
        yield "breaks", "no rule"
