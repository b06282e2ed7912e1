"""Lays out report.html, and writes each table beside it."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy

from plan_lcs.evaluation import paper, result_tables
from plan_lcs.evaluation.conclusion import conclusion
from plan_lcs.evaluation.descriptions import descriptions
from plan_lcs.evaluation.failures import FAILURES
from plan_lcs.evaluation.reports.pages import Contents, Heading, Part, Picture, Terms, Text, write_page
from plan_lcs.evaluation.reports.plots import bar_panels, dot_panels, heat_map
from plan_lcs.evaluation.reports.tables import Table
from plan_lcs.evaluation.result_tables import Metrics, label
from plan_lcs.evaluation.scoring import ALL
from plan_lcs.metrics.scores import ratio


def write_report(metrics: Metrics, folder: Path) -> dict[str, Table]:
    sections = (_systems, _summary, _plans, _replies, _failures, _set_up)
    parts = [part for section in sections for part in section(metrics) if part]
    tables = {part.name: part for part in [*parts, result_tables.interval_table(metrics)] if isinstance(part, Table)}
    for table in tables.values():
        table.write(folder / "tables")
    contents = Contents([part for part in parts if isinstance(part, Heading)])
    write_page(folder / "report.html", "Planning and realizing: an evaluation", [*_opening(metrics), contents, *parts])
    return tables


def _opening(metrics: Metrics) -> Iterator[Part]:
    yield Heading("Conclusion")
    yield from map(Text, list(conclusion(metrics)) or ["No systems differ on a tested measure, or there is only one."])
    yield from map(Text, metrics.get("notices", ()))
    yield Text(
        "These measures say how close a system comes to the one true reply, and not whether its own makes sense. "
        "A lead is clear if it passes a paired test at 5%. In the tables, the best values are green."
    )


def _systems(metrics: Metrics) -> Iterator[Part | None]:
    yield Heading("Systems")
    yield Text("A plan is an outline of what a reply does, such as PERFORM [check [the website]].")
    yield Terms(descriptions(metrics))


def _summary(metrics: Metrics) -> Iterator[Part | None]:
    yield Heading("Data")
    data, seeds = metrics["signature"]["data"], ", ".join(map(str, metrics["signature"]["seeds"]))
    by_roles = f" by {' or '.join(data['roles'])}" if data.get("roles") else ""
    yield Text(
        f"{data['items']} of the {data['turns_in_split']} turns with a reply{by_roles} in the {data['split']} split of "
        f"“{data['source']}”. Sampled systems are averaged over these seeds: {seeds}. The tables have their numbers "
        "from Santhanam et al. (2020), Learning to Plan and Realize Separately for Open-Ended Dialogue Systems."
        + " Rows marked “paper” are theirs; what differs in the set-up is at the end."
        * bool(paper.corpora_in(metrics))
    )
    for system in metrics["systems"].values():
        if system["errors"]:
            yield Text(f"Outputs of {system['label']} with an error, which are scored as empty: {system['errors']}.")
    yield result_tables.corpus_table(metrics)


def _plans(metrics: Metrics) -> Iterator[Part | None]:
    yield Heading("Plans")
    yield Text("Each plan is compared with the reference, which is the symbolic plan of the true reply.")
    yield from result_tables.plan_tables(metrics)
    yield _intervals(metrics, "plans", ("macro type F1", "action accuracy", "BLEU-1", "BLEU-4"))
    yield result_tables.difference_table(metrics, "plans")
    yield result_tables.type_table(metrics)
    counts = {result_tables.type_source(metrics, name): row for name, row in metrics["type_counts"].items()}
    types = list(next(iter(counts.values())))
    shares = {key: {name: row[key] / (sum(row.values()) or 1) for name, row in counts.items()} for key in types}
    yield Picture(
        bar_panels(shares), "Each type's share of a planner's frames. A low --type-top-p shuts out rare types."
    )
    maps = []
    for name, confusion in metrics["type_confusion"].items():
        grid = numpy.array([list(row.values()) for row in confusion.values()])
        maps.append(heat_map(100 * ratio(grid, grid.sum(1, keepdims=True)), types, types, label(metrics, name)))
    if maps:
        yield Picture(maps, "The first type in a planner's plans (across), in % of the reference's (down).")


def _replies(metrics: Metrics) -> Iterator[Part | None]:
    if metrics["replies"]:
        yield Heading("Replies")
        yield Text("Adherence compares a reply with its own system's plan; target words does so without a planner.")
        yield result_tables.reply_table(metrics)
        yield result_tables.specifics_table(metrics)
        yield _intervals(metrics, "replies", ("BLEU-1", "BLEU-4", "BERTScore", "adherence"))
        yield result_tables.difference_table(metrics, "replies")


def _failures(metrics: Metrics) -> Iterator[Part | None]:
    if not metrics["failures"]:
        return
    yield Heading("Failures")
    yield Text(
        "The paper's four kinds, found by automatic rules. A reply that the symbolic planner misreads counts as "
        "ignoring its plan, so that rate is too high. The examples are the first that were found."
    )
    yield result_tables.failure_table(metrics)
    keys = ("utterance", "reference_plan", "response_plan", "response", "reference")
    for kind in FAILURES:
        rows = [
            [label(metrics, name), *(example.get(key, "") for key in keys)]
            for name, found in metrics["failures"].items()
            for example in found.get(kind, {}).get("examples", ())
        ]
        name = "examples_" + kind.lower().replace(" ", "_").replace("-", "_")
        header = ["system", *(key.replace("_", " ") for key in keys[:-1]), "true reply"]
        yield Table(name, kind, header, rows, folded=True) if rows else Text(f"{kind}: none was found.")


def _set_up(metrics: Metrics) -> Iterator[Part | None]:
    if paper.corpora_in(metrics):
        yield Heading("What differs from the paper")
        yield from map(Text, paper.DIFFERENCES)
    yield Heading("Signature")
    rows = [
        [f"{group}: {key}" if key else group, value if isinstance(value, str) else json.dumps(value)]
        for group, values in metrics["signature"].items()
        for key, value in (values if isinstance(values, dict) else {"": values}).items()
    ]
    yield Table("signature", "How these figures were made", ["what", "value"], rows, folded=True)


def _intervals(metrics: Metrics, section: str, measures: Sequence[str]) -> Picture | None:
    panels = {
        measure: {
            label(metrics, name): (score["value"], score["low"], score["high"])
            for name, scores in metrics[section][ALL]["scores"].items()
            if (score := scores.get(measure, {})).get("low") is not None
        }
        for measure in measures
    }
    panels = {measure: panel for measure, panel in panels.items() if panel}
    description = f"Scores of {section} on all the turns, with 95% bootstrap intervals over dialogues."
    return Picture(dot_panels(panels), description) if panels else None
