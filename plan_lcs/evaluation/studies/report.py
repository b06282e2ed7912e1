"""Writes a study's report, with its tables and ratings as files beside it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from plan_lcs.evaluation.reports.pages import Heading, Part, Picture, Text, write_page
from plan_lcs.evaluation.reports.tables import Table
from plan_lcs.evaluation.studies.answers import Rating
from plan_lcs.evaluation.studies.conclusion import conclusion
from plan_lcs.evaluation.studies.key import Study
from plan_lcs.evaluation.studies.results import Results
from plan_lcs.evaluation.studies.sheets import Problem
from plan_lcs.files import atomic_write, write_csv
from plan_lcs.printable import one_line


def write_report(study: Study, ratings: Sequence[Rating], problems: Sequence[Problem], folder: Path) -> list[str]:
    """Returns the report's main parts as text."""
    results = Results(study, ratings)
    tables = results.tables()
    summary = _summary(study, ratings, problems)
    findings = list(conclusion(results))
    parts: list[Part] = [Heading("Conclusion"), *map(Text, findings), Heading("Results"), Text(summary)]
    for table in tables:
        table.write(folder)
    if not study.design.ranked:
        panels = [results.heat_map(question) for question in study.design.questions]
        parts.append(Picture(panels, "How often raters chose each side, in % of the ratings."))
        with atomic_write(folder / "heat-map.pdf", "wb") as file:
            results.heat_map(*study.design.questions).savefig(file, format="pdf", metadata={"CreationDate": None})
    parts += tables
    if problems:
        parts += [Heading("Problems"), Table("problems", "Answers that need a look", Problem._fields, problems)]
    write_page(folder / "report.html", f"Study report: {study.design_name}", parts)
    with atomic_write(folder / "problems.csv") as file:
        write_csv(file, Problem._fields, problems)
    _write_ratings(study, ratings, folder / "ratings.csv")
    return [summary, *map(str, tables), "\n".join(["Conclusion", *map(one_line, findings)])]


def _summary(study: Study, ratings: Sequence[Rating], problems: Sequence[Problem]) -> str:
    tasks = [task for form in study.forms.values() for task in form.values()]
    alike = sum(study.items[task.item].repeats_among(task.shown) for task in tasks)
    systems = ", ".join(f"{study.label(name)} from {file}" for name, file in study.systems.items())
    kinds = ", ".join(f"{count} {kind}" for kind, count in Counter(problem.kind for problem in problems).items())
    return (
        f"Study {study.id}: {study.design_name}, {len(study.items)} items, seed {study.seed}. Systems: {systems}. "
        f"{len(ratings)} of {len(tasks) * len(study.design.questions)} ratings are used, "
        f"from {len({rating.rater for rating in ratings})} of {len(study.forms)} raters. "
        f"{alike / len(tasks):.0%} of the tasks showed the same text twice. Problems: {kinds or 'none'}."
    )


def _write_ratings(study: Study, ratings: Sequence[Rating], path: Path) -> None:
    """Unblinded, with a row for each system in each rating, for analyses of the researcher's own."""
    header = ["rater", "item", "corpus", "question", "system", "against", "position"]
    rows = []
    for rater, item, question, scores in ratings:
        for position, (system, score) in enumerate(scores.items(), 1):
            against = "; ".join(study.label(other) for other in sorted(scores) if other != system)
            rows.append(
                [rater, item, study.items[item].corpus, question, study.label(system), against, position, score]
            )
    with atomic_write(path) as file:
        write_csv(file, [*header, "rank" if study.design.ranked else "chosen"], rows)
