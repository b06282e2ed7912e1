"""What a study shows, in a few sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from plan_lcs.evaluation.reports.wording import SIGNIFICANCE, counted, listed
from plan_lcs.evaluation.studies.results import Results, SignTest
from plan_lcs.evaluation.studies.statistics import sign_test


def conclusion(results: Results) -> Iterator[str]:
    """A sentence or two for each pair, from the corrected sign tests on all corpora."""
    ratings, tests = results.ratings, results.sign_tests(results.ratings)
    items, raters = len({each.item for each in ratings}), len({each.rater for each in ratings})
    basis = (
        f"This rests on {counted(len(ratings), 'rating')} of {counted(items, 'item')} by {counted(raters, 'rater')}."
    )
    if sign_test(items, 0) * len(tests) >= SIGNIFICANCE:
        yield f"There are too few items for a verdict: a system that won them all would not pass the test. {basis}"
        return
    for pair in results.pairs:
        yield " ".join(_findings([test for test in tests if test.pair == pair], *map(results.study.label, pair)))
    yield (
        f"{basis} A preference is clear if it passes a sign test over items at {SIGNIFICANCE:.0%}, corrected for the "
        "number of tests. Where none is clear, the two may still differ."
    )


def _findings(tests: Sequence[SignTest], first: str, second: str) -> Iterator[str]:
    questions: dict[str, list[str]] = defaultdict(list)
    for test in tests:
        wins, losses, _ = test.items
        if not any(test.items):
            questions[f"Nobody rated {first} against {second}"].append(test.question)
        elif test.corrected >= SIGNIFICANCE:
            finding = f"There is no clear preference between {first} and {second}"
            questions[finding].append(f"{test.question} ({counted(wins, 'item')} to {losses})")
        else:
            finding = "Raters clearly prefer " + " to ".join((first, second) if wins > losses else (second, first))
            questions[finding].append(f"{test.question} ({max(wins, losses)} items to {min(wins, losses)})")
    return (f"{finding} on {listed(names)}." for finding, names in questions.items())
