"""The contents of metrics.json as tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from plan_lcs.evaluation import paper
from plan_lcs.evaluation.failures import FAILURES
from plan_lcs.evaluation.provenance import described
from plan_lcs.evaluation.reports.tables import Marked, Table, Worse
from plan_lcs.evaluation.reports.wording import SIGNIFICANCE
from plan_lcs.evaluation.scoring import ALL, HELD_OUT, WITH_FRAMES
from plan_lcs.pretrained import SYSTEMS

Metrics = dict[str, Any]

_ORACLE_NOTE = "An oracle reads its plan off the true reply, so it is an upper bound and no competitor."
_GUIDED_NOTE = "Guided and best_of decoding select for adherence, so it is no independent test of them."
_SPECIFICS = ("numbers kept", "names kept", "numbers made up")
_SPECIFICS_NOTE = (
    "Kept: the share of the true replies' numbers (also times, amounts, addresses and codes) or names that the "
    "system's hold. Made up: the share of its replies with a number that is in neither the context nor the true reply."
)
_PLAN_PARTS = {
    ALL: ("", ""),
    WITH_FRAMES: ("_without_respond", ", where the reference is not RESPOND"),
    HELD_OUT: ("_held_out", f", {HELD_OUT}"),
}
_REPLY_MEASURES = ("BLEU-1", "BLEU-4", "ROUGE-L", "METEOR", "CIDEr", "BERTScore", "distinct-1", "distinct-2", "length")


def label(metrics: Metrics, name: str) -> str:
    return metrics["systems"][name]["label"]


def best_of(metrics: Metrics, results: dict[str, Any], measure: str) -> list[str]:
    """The systems with the best value, unless all have it. An oracle is no competitor, and no length is the best."""
    sign = -1 if measure == "numbers made up" else 1
    values = {
        name: sign * value
        for name, scores in results["scores"].items()
        if (value := scores.get(measure, {}).get("value")) is not None and metrics["systems"][name]["kind"] != "oracle"
    }
    best = [name for name, value in values.items() if value == max(values.values())]
    return best if len(best) < len(values) and measure != "length" else []


def corpus_table(metrics: Metrics) -> Table:
    columns: dict[str, dict[str, Any]] = {}
    for corpus, column in metrics["corpora"].items():
        columns[corpus] = column
        if corpus in paper.TABLE_1:
            columns[f"{corpus}, paper"] = paper.TABLE_1[corpus]
    rows = [[key, *(column.get(key, "") for column in columns.values())] for key in next(iter(columns.values()))]
    sampled = any(str(cell).startswith("~") for row in rows for cell in row)
    note = "A count with ~ is estimated from a sample of turns. Run without --limit to count them all." * sampled
    return Table("table1_corpora", "Table 1: the corpora", ["", *columns], rows, note)


def plan_tables(metrics: Metrics) -> Iterator[Table]:
    for part, results in metrics["plans"].items():
        suffix, which = _PLAN_PARTS[part]
        size = f"{which} ({results['items']} turns)"
        rows = _rows(metrics, results, paper.TABLE_2_MEASURES)
        if part == ALL and paper.has_its_data(metrics):
            rows += [[f"{name}, paper", *(f"{x:.3f}" for x in figures)] for name, figures in paper.TABLE_2.items()]
        header = ["planner", *paper.TABLE_2_MEASURES]
        note = _gaps(results, paper.TABLE_2_MEASURES)
        yield Table(f"table2_plans{suffix}", f"Table 2: plans in the bare notation{size}", header, rows, note)
        measures = [key for key in next(iter(results["scores"].values())) if key not in paper.TABLE_2_MEASURES]
        rows = _rows(metrics, results, measures)
        note = _gaps(results, measures)
        yield Table(f"plan_types{suffix}", f"Types and actions{size}", ["planner", *measures], rows, note)


def reply_table(metrics: Metrics) -> Table:
    measures = [*_REPLY_MEASURES, "adherence", "target words"]
    rows = []
    corpora = paper.scored_corpora(metrics)
    for part, results in metrics["replies"].items():
        shown = part.removeprefix("corpus ")
        rows += [[f"{shown} ({results['items']})", *row] for row in _rows(metrics, results, measures)]
        corpus = corpora[0] if len(corpora) == 1 else shown
        for name, figures in paper.TABLE_5[corpus].items() if corpus in paper.corpora_in(metrics) else ():
            published = dict(zip(paper.TABLE_5_MEASURES, figures, strict=True))
            system = f"{name}{' (oracle)' * SYSTEMS[name].oracle}, paper"
            rows.append([corpus, system, *(published.get(key, "") for key in measures)])
    notes = [
        _ORACLE_NOTE * any("(oracle)" in str(row[1]) for row in rows),
        _GUIDED_NOTE * any("adherence" in scores for scores in metrics["replies"][ALL]["scores"].values()),
        _gaps(metrics["replies"][ALL], measures),
    ]
    header = ["turns", "system", *measures]
    return Table("table5_replies", "Table 5: replies", header, rows, " ".join(filter(None, notes)))


def specifics_table(metrics: Metrics) -> Table | None:
    """Older files of metrics lack these measures."""
    results = metrics["replies"][ALL]
    if not any(key in scores for scores in results["scores"].values() for key in _SPECIFICS):
        return None
    rows, note = _rows(metrics, results, _SPECIFICS), f"{_SPECIFICS_NOTE} {_gaps(results, _SPECIFICS)}".strip()
    return Table("numbers_and_names", "Numbers and names in replies", ["system", *_SPECIFICS], rows, note)


def type_table(metrics: Metrics) -> Table:
    columns = {type_source(metrics, name): counts for name, counts in metrics["type_counts"].items()}
    types = list(next(iter(columns.values())))
    for name, figures in paper.TABLE_8.items() if paper.has_its_data(metrics) else ():
        source = "symbolic (oracle)" if name == "reference" else name
        columns[f"{source}, paper"] = dict(zip(paper.TABLE_8_TYPES, figures, strict=True))
    rows = [
        [name, *(f"{counts.get(key, 0):.0f} ({counts.get(key, 0) / (sum(counts.values()) or 1):.0%})" for key in types)]
        for name, counts in columns.items()
    ]
    return Table("table8_types", "Table 8: the types in the plans", ["planner", *types], rows)


def type_source(metrics: Metrics, name: str) -> str:
    return "symbolic (oracle)" if name == "reference" else label(metrics, name)


def difference_table(metrics: Metrics, section: str) -> Table | None:
    parts = [part for part in _PLAN_PARTS if part in metrics[section]]
    pairs = [(part, pair) for part in parts for pair in metrics[section][part]["differences"]]
    if not pairs:
        return None
    rows = [
        [
            *(part, label(metrics, pair["system"]), label(metrics, pair["against"]), measure),
            *(_number(score, "+.3f"), _interval(score, "+.3f"), "" if score.get("p") is None else f"{score['p']:.3f}"),
            _verdict(score, _trained_apart(metrics, section, pair)),
        ]
        for part, pair in pairs
        for measure, score in pair["scores"].items()
    ]
    header = ["turns", "system", "against", "measure", "difference", "95% interval", "p", "verdict"]
    note = "Paired permutation tests over dialogues, two-sided, with no correction for the number of tests."
    return Table(f"differences_{section}", f"Paired tests on {section}", header, rows, note, folded=True)


def interval_table(metrics: Metrics) -> Table:
    rows = [
        [section, part, label(metrics, name), measure, _number(score, ".4f"), _interval(score, ".4f")]
        for section in ("plans", "replies")
        for part, results in metrics[section].items()
        for name, scores in results["scores"].items()
        for measure, score in scores.items()
    ]
    return Table("intervals", "Every score", ["of", "turns", "system", "measure", "value", "95% interval"], rows)


def failure_table(metrics: Metrics) -> Table:
    rows = [
        [label(metrics, name), *(f"{found[kind]['share']:.1%}" if kind in found else "" for kind in FAILURES)]
        for name, found in metrics["failures"].items()
    ]
    note = " ".join(f"{kind}: {failure.rule}." for kind, failure in FAILURES.items())
    return Table("failures", "Share of turns with each kind of failure", ["system", *FAILURES], rows, note)


def _rows(metrics: Metrics, results: dict[str, Any], measures: Sequence[str]) -> list[list[Any]]:
    def cell(name: str, measure: str) -> str:
        text = _number(results["scores"][name].get(measure), ".1f" if measure == "length" else ".3f")
        return Marked(text) if name in best_of(metrics, results, measure) else text

    return [[label(metrics, name), *(cell(name, measure) for measure in measures)] for name in results["scores"]]


def _number(score: dict[str, Any] | None, style: str) -> str:
    return "" if score is None else "missing" if "missing" in score else format(score["value"], style)


def _interval(score: dict[str, Any], style: str) -> str:
    return f"[{score['low']:{style}}, {score['high']:{style}}]" if score.get("low") is not None else ""


def _verdict(score: dict[str, Any], trained_apart: bool) -> str:
    if score.get("p") is None:
        return score.get("missing", "too few dialogues for a test")
    if score["p"] >= SIGNIFICANCE:
        return "no clear difference"
    caveat = ", but trained on other data" * trained_apart
    return Marked(f"better{caveat}") if score["value"] > 0 else Worse(f"worse{caveat}")


def _trained_apart(metrics: Metrics, section: str, pair: dict[str, Any]) -> bool:
    """A plan owes nothing to the realizer."""
    ours, theirs = (
        {
            described(training)
            for task, training in metrics["systems"][pair[side]].get("training", {}).items()
            if section == "replies" or task != "realizer"
        }
        for side in ("system", "against")
    )
    return bool(ours and theirs) and ours != theirs


def _gaps(results: dict[str, Any], measures: Sequence[str]) -> str:
    """Why each missing score is missing."""
    by_reason: dict[str, dict[str, None]] = defaultdict(dict)
    for scores in results["scores"].values():
        for key, score in scores.items():
            if "missing" in score and key in measures:
                by_reason[score["missing"]][key] = None
    return " ".join(
        f"{', '.join(keys)} {'are' if len(keys) > 1 else 'is'} missing: {reason}." for reason, keys in by_reason.items()
    )
