"""What an evaluation shows, in a few sentences."""

from collections import defaultdict
from collections.abc import Iterator

from plan_lcs.evaluation.reports.wording import SIGNIFICANCE, counted, listed
from plan_lcs.evaluation.result_tables import Metrics, best_of, label
from plan_lcs.evaluation.scoring import ALL, HELD_OUT


def conclusion(metrics: Metrics) -> Iterator[str]:
    """For plans and for replies: who leads on each tested measure, and over whom that lead is within noise."""
    for section in ("plans", "replies"):
        part = HELD_OUT if HELD_OUT in metrics[section] else ALL
        results = metrics[section].get(part)
        if not results or not results["differences"]:
            continue
        measures: dict[str, list[str]] = defaultdict(list)
        for measure in results["differences"][0]["scores"]:
            if finding := _finding(metrics, results, measure):
                measures[finding].append(measure)
        if measures:
            findings = " ".join(f"On {listed(names)}, {finding}." for finding, names in measures.items())
            size = f"{counted(results['items'], 'turn')} of {counted(results['dialogues'], 'dialogue')}"
            yield f"{section.capitalize()}{f' {part}' * (part != ALL)}, judged on {size}. {findings}"


def _finding(metrics: Metrics, results: Metrics, measure: str) -> str | None:
    if not (best := best_of(metrics, results, measure)):
        return None
    tests = {
        other: pair["scores"][measure]
        for pair in results["differences"]
        for one, other in [(pair["system"], pair["against"]), (pair["against"], pair["system"])]
        if one == best[0] and metrics["systems"][other]["kind"] != "oracle"
    }
    if all(test.get("p") is None for test in tests.values()):
        return "there are too few dialogues for a verdict"
    close = [label(metrics, name) for name, test in tests.items() if test.get("p") is None or test["p"] >= SIGNIFICANCE]
    leader = label(metrics, best[0])
    if len(close) == len(tests):
        return "no system is clearly the best"
    return f"{leader} leads, but not clearly over {' or '.join(close)}" if close else f"{leader} is clearly the best"
