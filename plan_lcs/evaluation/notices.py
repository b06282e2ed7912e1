"""What a reader must know before trusting the scores."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from plan_lcs.corpora.linking.roles import has_role
from plan_lcs.evaluation.outputs import Output, System
from plan_lcs.evaluation.provenance import described
from plan_lcs.metrics.diversity import commonest

# A system has collapsed when its few commonest outputs fill half the turns, and far more than the true ones' do.
_FEWEST_TURNS = 8
_COLLAPSED_SHARE = 0.5
_BEYOND_REFERENCES = 0.25
_SHOWN_CHARACTERS = 60
_SHOWN_WARNINGS = 3


def notices_on(systems: Sequence[System]) -> list[str]:
    scored = [system for system in systems if system.kind != "baseline"]
    notices = [
        notice for system in scored for check in (_collapse, _other_roles, _warnings) for notice in check(system)
    ]
    return [*_training_turns(systems[0]), *notices, *_different_training(scored)]


def _training_turns(system: System) -> Iterator[str]:
    splits = Counter(output.row["split"] for output in next(iter(system.runs.values())))
    if splits["train"]:
        yield (
            f"{splits['train']:,} of these {splits.total():,} turns are in the train split, as their `split` says. "
            "A model that was trained on this data has seen them."
            + " The others are also scored apart, and the conclusion rests on them."
            * (len(splits) > 1)
        )


def _warnings(system: System) -> Iterator[str]:
    warnings = Counter(str(output.row["warning"]) for output in system.outputs if output.row.get("warning"))
    for warning, count in warnings.most_common(_SHOWN_WARNINGS):
        yield f"{system.label}, in {count:,} of {len(system.outputs):,} outputs: {warning}."


def _collapse(system: System) -> Iterator[str]:
    for key, true_key, what in (("response", "reference", "replies"), ("response_plan", "reference_plan", "plans")):
        if found := next(filter(None, (_collapsed(run, key, true_key) for run in system.runs.values())), None):
            yield (
                f"Warning: the {what} of {system.label} have collapsed: {found} Adherence and the failures look good "
                "for a system that says so little. Train on more data, or on one role, or decode less narrowly."
            )
            return


def _collapsed(run: Sequence[Output], key: str, true_key: str) -> str | None:
    written = [output.row for output in run if key in output.row]
    if len(written) < _FEWEST_TURNS:
        return None
    (texts, share), (_, true_share) = (commonest([row[name] for row in written]) for name in (key, true_key))
    if share < max(_COLLAPSED_SHARE, true_share + _BEYOND_REFERENCES):
        return None
    shown = " or ".join(repr(text[:_SHOWN_CHARACTERS]) for text in texts)
    return f"{share:.0%} are {shown}, where the commonest true ones make {true_share:.0%}."


def _other_roles(system: System) -> Iterator[str]:
    items = [output.row for output in next(iter(system.runs.values()))]
    for roles in dict.fromkeys(tuple(training["roles"]) for training in system.training.values() if training["roles"]):
        if others := sum(bool(item.get("role")) and not has_role(item, roles) for item in items):
            yield (
                f"{system.label} learned only the replies of {' and '.join(roles)}, but {others} of these "
                f"{len(items)} turns are another's. Leave them out with --role."
            )


def _different_training(systems: Sequence[System]) -> Iterator[str]:
    users = defaultdict(list)
    for system in systems:
        data = {task: described(training) for task, training in system.training.items()}
        for task, description in data.items():
            users[description].append(system.name if len(set(data.values())) == 1 else f"the {task} of {system.name}")
    if len(users) > 1 and sum(bool(system.training) for system in systems) > 1:
        groups = "; ".join(f"{', '.join(dict.fromkeys(names))} on {data}" for data, names in users.items())
        yield (
            f"The systems were trained on different data: {groups}. "
            "A difference between two of them may come from their data, and not from their design."
        )
