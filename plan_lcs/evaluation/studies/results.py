"""A study's ratings as the paper's tables and heat map."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import product
from statistics import fmean
from typing import NamedTuple

from matplotlib.figure import Figure

from plan_lcs.evaluation.reports.plots import heat_map
from plan_lcs.evaluation.reports.tables import Table
from plan_lcs.evaluation.studies.answers import Rating
from plan_lcs.evaluation.studies.designs import REFERENCE
from plan_lcs.evaluation.studies.key import Study
from plan_lcs.evaluation.studies.statistics import Correlation, friedman, holm, reliability, sign_test

# How each outcome of a choice scores the first and the second system.
_OUTCOMES = {"first": (1, 0), "second": (0, 1), "both": (1, 1), "neither": (0, 0)}
_NO_VALUE = "–"


class SignTest(NamedTuple):
    """`items` are those won by the first of the pair, by the second, and by neither."""

    pair: tuple[str, str]
    question: str
    items: tuple[int, int, int]
    p: float
    corrected: float


class Results:
    def __init__(self, study: Study, ratings: Sequence[Rating]) -> None:
        self.study = study
        self.design = study.design
        self.ratings = ratings
        self.pairs = self.design.pairs(list(study.systems))
        self.outcomes = ["first", "second", *self.design.ties]

    def tables(self) -> list[Table]:
        main = [self._ranks(), self._friedman()] if self.design.ranked else [self._preferences()]
        return [*main, self._significance(), self._agreement()]

    def sign_tests(self, ratings: Sequence[Rating]) -> list[SignTest]:
        cases = list(product(self.pairs, self.design.questions))
        counts = [self._items_won(_about(ratings, question, pair), pair) for pair, question in cases]
        p_values = [sign_test(first, second) for first, second, _ in counts]
        tests = zip(cases, counts, p_values, holm(p_values), strict=True)
        return [SignTest(*case, count, p, corrected) for case, count, p, corrected in tests]

    def heat_map(self, *questions: str) -> Figure:
        """The table of preferences on these questions, with a row for each corpus and pair."""
        rows = {
            f"{corpus}: {' vs '.join(map(self.study.label, pair))}": [
                share for question in questions for share in self._shares(_about(ratings, question, pair), pair)
            ]
            for corpus, ratings in self._by_corpus()
            for pair in self.pairs
        }
        names = {"first": "system", "second": REFERENCE} if self.design.against_reference else {}
        columns = [names.get(name, name) for name in self.outcomes]
        if len(questions) == 1:
            return heat_map(list(rows.values()), list(rows), columns, questions[0])
        columns = [f"{question}: {name}" for question, name in product(questions, columns)]
        return heat_map(list(rows.values()), list(rows), columns, "Preferred (% of ratings)")

    def _preferences(self) -> Table:
        rows = []
        for (corpus, ratings), pair, question in product(self._by_corpus(), self.pairs, self.design.questions):
            chosen = _about(ratings, question, pair)
            shares = [_number(share) for share in self._shares(chosen, pair)]
            rows.append([corpus, *map(self.study.label, pair), question, *shares, len(chosen)])
        header = ["corpus", "first", "second", "question", *(f"{name} %" for name in self.outcomes), "ratings"]
        caption = f"Which {self.design.noun} raters preferred"
        return Table("preferences", caption, header, rows, self._oracle_note(), folded=True)

    def _ranks(self) -> Table:
        rows = []
        for (corpus, ratings), system in product(self._by_corpus(), self.study.systems):
            ranks = [[each.scores[system] for each in _about(ratings, question)] for question in self.design.questions]
            means = [_number(fmean(each)) if each else _NO_VALUE for each in ranks]
            rows.append([corpus, self.study.label(system), *means, sum(map(len, ranks))])
        note = f"Rank 1 is the best. Ratings are counted over all questions. {self._oracle_note()}".strip()
        return Table("ranks", "Mean rank", ["corpus", "system", *self.design.questions, "ratings"], rows, note)

    def _friedman(self) -> Table:
        rows = []
        for (corpus, ratings), question in product(self._by_corpus(), self.design.questions):
            blocks = [_totals(item, self.study.systems) for item in _by_item(_about(ratings, question))]
            statistic, p = friedman(blocks)
            rows.append([corpus, question, len(blocks), _number(statistic), _p(p)])
        note = "Friedman's test on each item's mean ranks. It needs three systems."
        header = ["corpus", "question", "items", "chi-squared", "p"]
        return Table("friedman", "Whether the systems' ranks differ at all", header, rows, note)

    def _significance(self) -> Table:
        rows = [
            [corpus, *map(self.study.label, test.pair), test.question, *test.items, _p(test.p), _p(test.corrected)]
            for corpus, ratings in self._by_corpus()
            for test in self.sign_tests(ratings)
        ]
        header = ["corpus", "first", "second", "question", "first wins", "second wins", "tied", "p", "p (Holm)"]
        note = (
            "Exact two-sided sign tests. Each item counts once, since its ratings are not independent. "
            f"Holm's correction covers the rows of one corpus. {self._oracle_note()}"
        )
        return Table("significance", "Items won by each system", header, rows, note.strip(), folded=True)

    def _agreement(self) -> Table:
        rows = []
        left_out = []
        for question in self.design.questions:
            scores: dict[str, dict[Hashable, float]] = defaultdict(dict)
            for rating in _about(self.ratings, question):
                scores[rating.rater].update(self._targets(rating))
            found = reliability(scores)
            for kind, (one, mean) in {"consistency": found.consistency, "agreement": found.agreement}.items():
                sizes = (len(found.raters), found.targets) if found.raters else (len(scores), _NO_VALUE)
                rows.append([question, kind, *_cells(one), *_cells(mean), _p(one.p), *sizes])
            if found.raters and (others := sorted(set(scores) - set(found.raters))):
                left_out.append(f"Left out of {question}, for their gaps: {', '.join(others)}.")
        header = ["question", "kind", "one rater", "its 95% CI", "mean of raters", "their 95% CI", "p", "raters"]
        target = "one reply's rank" if self.design.ranked else "one pair, scored 1, 0 for a tie, or -1"
        note = f"Two-way model. A target is {target}. It needs two raters, three targets and some variation."
        caption = "Intraclass correlation between raters"
        return Table("agreement", caption, [*header, "targets"], rows, " ".join([note, *left_out]))

    def _by_corpus(self) -> Iterator[tuple[str, Sequence[Rating]]]:
        yield "all", self.ratings
        corpus_of = {id: item.corpus or "unnamed" for id, item in self.study.items.items()}
        if len(corpora := sorted(set(corpus_of.values()))) > 1:
            for corpus in corpora:
                yield corpus, [rating for rating in self.ratings if corpus_of[rating.item] == corpus]

    def _shares(self, ratings: Sequence[Rating], pair: Sequence[str]) -> list[float]:
        counts = Counter(tuple(rating.scores[system] for system in pair) for rating in ratings)
        return [100 * counts[_OUTCOMES[name]] / len(ratings) if ratings else math.nan for name in self.outcomes]

    def _items_won(self, ratings: Sequence[Rating], pair: Sequence[str]) -> tuple[int, int, int]:
        """By the first system, by the second, and by neither."""
        totals = [_totals(item, pair) for item in _by_item(ratings)]
        leads = [second - first if self.design.ranked else first - second for first, second in totals]
        return sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads), leads.count(0)

    def _targets(self, rating: Rating) -> dict[Hashable, float]:
        if self.design.ranked:
            return {(rating.item, system): rank for system, rank in rating.scores.items()}
        first, second = next(pair for pair in self.pairs if rating.scores.keys() == set(pair))
        return {(rating.item, first, second): rating.scores[first] - rating.scores[second]}

    def _oracle_note(self) -> str:
        return "An oracle reads its plan off the true reply." if self.study.oracles else ""


def _about(ratings: Iterable[Rating], question: str, systems: Iterable[str] = ()) -> list[Rating]:
    wanted = set(systems)
    return [rating for rating in ratings if rating.question == question and wanted <= rating.scores.keys()]


def _by_item(ratings: Iterable[Rating]) -> list[list[Rating]]:
    items = defaultdict(list)
    for rating in ratings:
        items[rating.item].append(rating)
    return list(items.values())


def _totals(ratings: Sequence[Rating], systems: Iterable[str]) -> list[int]:
    """Sums order systems as means do, and tie exactly."""
    return [sum(rating.scores[system] for rating in ratings) for system in systems]


def _number(value: float) -> str:
    return _NO_VALUE if math.isnan(value) else f"{value:.2f}"


def _p(value: float) -> str:
    return _NO_VALUE if math.isnan(value) else "<0.001" if value < 0.001 else f"{value:.3f}"


def _cells(correlation: Correlation) -> tuple[str, str]:
    # Where raters mostly disagree, the formulas can divide by zero or by a negative variance.
    value, low, high = (_number(each) if -1e6 < each < 1.005 else _NO_VALUE for each in correlation[:3])
    return value, _NO_VALUE if _NO_VALUE in (low, high) else f"[{low}, {high}]"
