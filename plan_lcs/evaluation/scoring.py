"""Every measure of every system, on each part of the items."""

import functools
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import Any

from plan_lcs.evaluation.bootstrap import Bootstrap, Estimate, Measured
from plan_lcs.evaluation.outputs import Output, System
from plan_lcs.metrics import target_coverage
from plan_lcs.metrics.diversity import distinct
from plan_lcs.metrics.numbers_and_names import names_kept, numbers_kept, numbers_made_up
from plan_lcs.metrics.overlap import bleu, cider, meteor, rouge_l
from plan_lcs.metrics.planning import action_accuracy, type_f1
from plan_lcs.metrics.scores import Score, Unavailable
from plan_lcs.metrics.tokens import tokenized
from plan_lcs.pretrained import GUIDED, SYSTEMS
from plan_lcs.rows import Row

ALL = "all"
WITH_FRAMES = "without RESPOND"
HELD_OUT = "outside the train split"

Measure = Callable[[Sequence[Output]], dict[str, Measured]]
Similarity = Callable[[Sequence[tuple[str, str]]], Mapping[tuple[str, str], float]]

_TESTED_ON_PLANS = ("macro type F1", "action accuracy", "BLEU-1", "BLEU-4")
_TESTED_ON_REPLIES = ("BLEU-1", "BLEU-4", "ROUGE-L", "CIDEr", "BERTScore", "numbers kept", "names kept")


def planners_among(systems: Sequence[System]) -> list[System]:
    """An oracle's plans are the references, and a guided system's are those of its plain twin."""
    names = {system.name for system in systems}
    twins = {name + GUIDED for name in names}
    planners = [system for system in systems if system.kind != "oracle" and system.writes("response_plan")]
    return [system for system in planners if system.name not in twins or system.kind == "outside"]


def score_plans(systems: Sequence[System], types: Sequence[str]) -> dict[str, Any]:
    def measure(outputs: Sequence[Output]) -> dict[str, Measured]:
        plans, references = [output.plan for output in outputs], [output.reference_plan for output in outputs]
        texts = ["" if plan is None else str(plan.bare()) for plan in plans]
        scores = _overlap(texts, [str(reference.bare()) for reference in references])
        return scores | {"action accuracy": action_accuracy(plans, references)} | type_f1(plans, references, types)

    parts = {ALL: lambda output: True, WITH_FRAMES: lambda output: bool(output.reference_plan.bare().frames)}
    return _score(planners_among(systems), parts | _held_out(systems), measure, _TESTED_ON_PLANS)


def score_replies(systems: Sequence[System], similarity: Similarity) -> dict[str, Any]:
    realizers = [system for system in systems if system.writes("response")]

    @functools.cache
    def similarities() -> Mapping[tuple[str, str], float]:
        return similarity([(each.response, each.row["reference"]) for system in realizers for each in system.outputs])

    def measure(outputs: Sequence[Output]) -> dict[str, Measured]:
        replies, references = [output.response for output in outputs], [output.row["reference"] for output in outputs]
        tokens = list(map(tokenized, replies))
        scores = _overlap(replies, references) | {
            "BERTScore": _attempt(
                lambda: Score.mean([similarities()[pair] for pair in zip(replies, references, strict=True)])
            ),
            "distinct-1": distinct(tokens, 1),
            "distinct-2": distinct(tokens, 2),
            "length": Score.mean([len(reply.split()) for reply in replies]),
            "numbers kept": numbers_kept(replies, references),
            "names kept": names_kept(replies, references),
            "numbers made up": numbers_made_up(replies, [_all_said(output.row) for output in outputs]),
        }
        if any("adherence" in output.row for output in outputs):
            scores["adherence"] = Score.mean([output.row.get("adherence", 0.0) for output in outputs])
            scores["target words"] = Score.mean(
                [None if output.plan is None else target_coverage(output.plan, output.response) for output in outputs]
            )
        return scores

    corpora = sorted({str(output.row["corpus"]) for system in realizers for output in system.outputs})
    parts: dict[str, Callable[[Output], bool]] = {ALL: lambda output: True}
    if len(corpora) > 1:
        parts |= {f"corpus {name}": lambda output, name=name: str(output.row["corpus"]) == name for name in corpora}  # type: ignore[misc]
    return _score(realizers, parts | _held_out(systems), measure, _TESTED_ON_REPLIES)


def _held_out(systems: Sequence[System]) -> dict[str, Callable[[Output], bool]]:
    """A part of its own, if some turns are in the train split."""
    has_train = any(output.row["split"] == "train" for output in systems[0].outputs)
    return {HELD_OUT: lambda output: output.row["split"] != "train"} if has_train else {}


def _all_said(item: Row) -> str:
    return "\n".join([item.get("setting") or "", *(item.get("history") or ()), item["utterance"], item["reference"]])


def _pairs(systems: Sequence[System]) -> list[tuple[str, str]]:
    """Every pair, the simpler system second, whatever the order in which they were named."""
    places = {name: place for place, name in enumerate(SYSTEMS)}
    ordered = sorted(
        systems, key=lambda each: (each.kind == "baseline", not each.writes("response_plan"), places.get(each.name, -1))
    )
    return list(combinations((system.name for system in ordered), 2))


def _score(
    systems: Sequence[System],
    parts: dict[str, Callable[[Output], bool]],
    measure: Measure,
    tested: Sequence[str],
) -> dict[str, Any]:
    results, pairs = {}, _pairs(systems)
    for part, belongs in parts.items():
        runs = {system.name: [list(filter(belongs, run)) for run in system.runs.values()] for system in systems}
        items = [output.row for output in runs[systems[0].name][0]] if systems else []
        if not items:
            continue
        bootstrap = Bootstrap(items)
        estimates: dict[str, dict[str, Estimate]] = {}
        for name, outputs in runs.items():
            measured = list(map(measure, outputs))
            estimates[name] = {key: bootstrap.estimate([run[key] for run in measured]) for key in measured[0]}
        results[part] = {
            "items": len(items),
            "dialogues": bootstrap.dialogues,
            "scores": {name: {key: each.to_json() for key, each in row.items()} for name, row in estimates.items()},
            "differences": [
                {
                    "system": name,
                    "against": other,
                    "scores": {
                        key: bootstrap.difference(estimates[name][key], estimates[other][key]) for key in tested
                    },
                }
                for name, other in pairs
            ],
        }
    return results


def _overlap(texts: Sequence[str], references: Sequence[str]) -> dict[str, Measured]:
    given = list(map(tokenized, texts)), [[tokenized(reference)] for reference in references]
    return {
        **bleu(*given),
        "CIDEr": _attempt(lambda: cider(*given)),
        "ROUGE-L": rouge_l(*given),
        "METEOR": _attempt(lambda: meteor(*given)),
    }


def _attempt(measure: Callable[[], Measured]) -> Measured:
    try:
        return measure()
    except Unavailable as reason:
        return reason
