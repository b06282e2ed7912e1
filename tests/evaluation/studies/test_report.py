import csv

import pytest

from plan_lcs import PlanLcsError
from plan_lcs.evaluation.studies.answers import Rating
from plan_lcs.evaluation.studies.conclusion import conclusion
from plan_lcs.evaluation.studies.results import Results


@pytest.fixture
def report(run, folder):
    def report(rows):
        (folder / "answers" / "synthetic.csv").write_text("".join(",".join(row) + "\n" for row in rows))
        result = run("report", folder)
        assert result.exit_code == 0, result.output
        return result.output

    return report


@pytest.fixture
def table(folder):
    def table(name):
        with (folder / "report" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))[1:]

    return table


def test_a_ranking_is_unblinded_and_tested(make, synthetic_rows, report, table, folder):
    printed = report(synthetic_rows(make("rank-replies")))
    assert "72 of 72 ratings are used, from 2 of 2 raters" in printed
    page = (folder / "report" / "report.html").read_text(encoding="utf-8")
    for text in (printed, page.partition("Results")[0]):
        assert "Raters clearly prefer psa to no-plan on appropriateness (12 items to 0), quality" in text
        assert "72 ratings of 12 items by 2 raters" in text
    assert table("ranks")[:4] == [
        ["all", system, rank, rank, rank, "72"]
        for system, rank in [("ctx", "1.00"), ("no-plan", "4.00"), ("psa", "2.00"), ("symbolic (oracle)", "3.00")]
    ]
    assert table("friedman")[0] == ["all", "appropriateness", "12", "36.00", "<0.001"]
    # Twelve wins of twelve have p = 2 / 2**12, and there are eighteen tests.
    assert table("significance")[0] == ["all", "ctx", "no-plan", "appropriateness", "12", "0", "0", "<0.001", "0.009"]
    assert {(row[2], row[4], row[-1]) for row in table("agreement")} == {("1.00", "1.00", "48")}
    assert {(row[4], row[-1]) for row in table("ratings") if row[4].startswith("sym")} == {("symbolic (oracle)", "3")}
    assert table("problems") == []


def test_problems_are_printed_and_reported_as_text(make, synthetic_rows, report, table, folder):
    rows = synthetic_rows(make("plans-vs-reference", "--items", 1))
    rows[1][4] = "<b>"
    assert "synthetic.csv, line 2: out of range: '<b>'" in report(rows)
    assert [row[:5] for row in table("preferences")] == [
        ["all", "ctx", "reference (oracle)", "overall", "100.00"],
        ["all", "psa", "reference (oracle)", "overall", "0.00"],
    ]
    assert [row[0] for row in table("problems")] == ["out of range"]
    page = (folder / "report" / "report.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;" in page and "<b>" not in page and "data:image/svg" in page
    assert (folder / "report" / "heat-map.pdf").read_bytes().startswith(b"%PDF")


def test_shares_count_ratings_and_tests_count_items(make):
    study = make("compare-plans")
    choices = [("1", "talk/0", 1, 0), ("2", "talk/0", 1, 0), ("1", "talk/5", 1, 1), ("2", "talk/5", 0, 1)]
    choices += [("1", "talk/6", 0, 0)]
    ratings = [Rating(rater, item, "overall", {"psa": psa, "ctx": ctx}) for rater, item, ctx, psa in choices]
    preferences, significance, _ = Results(study, ratings).tables()
    assert preferences.header[4:] == ["first %", "second %", "both %", "neither %", "ratings"]
    assert [row for row in preferences.rows if row[3] == "overall"] == [
        ["all", "ctx", "psa", "overall", "40.00", "20.00", "20.00", "20.00", 5],
        ["large", "ctx", "psa", "overall", "0.00", "33.33", "33.33", "33.33", 3],
        ["small", "ctx", "psa", "overall", "100.00", "0.00", "0.00", "0.00", 2],
    ]
    assert preferences.rows[1][3:] == ["type", "–", "–", "–", "–", 0]
    assert significance.rows[0][4:7] == [1, 1, 1]


@pytest.mark.parametrize(
    ("wins", "losses", "finding"),
    [
        (12, 0, "Raters clearly prefer ctx to psa on overall (12 items to 0). Nobody rated ctx against psa on type,"),
        (1, 11, "Raters clearly prefer psa to ctx on overall (11 items to 1)."),
        # This would pass alone, but not as one of four tests.
        (10, 2, "There is no clear preference between ctx and psa on overall (10 items to 2)."),
        (7, 0, "There are too few items for a verdict"),
    ],
)
def test_the_conclusion_follows_the_corrected_tests(make, wins, losses, finding):
    chosen = [1] * wins + [0] * losses
    ratings = [Rating("1", f"talk/{n}", "overall", {"ctx": ctx, "psa": 1 - ctx}) for n, ctx in enumerate(chosen)]
    assert next(conclusion(Results(make("compare-plans"), ratings))).startswith(finding)


def test_raters_who_always_disagree_give_no_impossible_correlation(make):
    study = make("compare-plans")
    choices = [(rater, item, (rater + item) % 2) for rater in range(2) for item in range(4)]
    ratings = [
        Rating(str(rater), f"talk/{item}", "overall", {"ctx": ctx, "psa": 1 - ctx}) for rater, item, ctx in choices
    ]
    consistency, agreement, *_ = Results(study, ratings).tables()[-1].rows
    assert (consistency[2], consistency[4], agreement[4]) == ("-1.00", "–", "–")


def test_the_heat_map_sets_each_system_against_the_true_reply(make):
    study = make("replies-vs-reference", "--system", "symbolic")
    rating = Rating("1", "talk/0", "appropriateness", {"reference": 1, "symbolic": 0})
    (axes,) = Results(study, [rating]).heat_map(*study.design.questions).axes
    assert axes.get_yticklabels()[0].get_text().replace("\n", " ") == "all: symbolic (oracle) vs reference"
    assert axes.get_xticklabels()[1].get_text() == "appropriateness: reference"
    assert axes.images[0].get_array()[0, :3].tolist() == [0, 100, 0]


def test_there_is_no_report_without_answers(make, run, report, synthetic_rows, folder, tmp_path):
    make("compare-plans")
    with pytest.raises(PlanLcsError, match="no answers here"):
        run("report", folder)
    with pytest.raises(PlanLcsError, match="no answer can be used"):
        report(synthetic_rows(make("compare-plans", "--seed", 1, output=tmp_path / "other")))
    with pytest.raises(PlanLcsError, match="overwrite or join the input"):
        run("report", folder, "-o", folder / "answers" / "report")
    assert not (folder / "report").exists()


def test_a_stray_file_is_skipped_and_a_final_file_replaces_a_partial_one(make, synthetic_rows, report, table, folder):
    header, *rows = synthetic_rows(make("compare-plans", "--items", 3, "--raters", 1))
    (folder / "answers" / "desktop.ini").write_text("[.ShellClassInfo]\n", encoding="utf-16")
    (folder / "answers" / "z_partial.csv").write_text(f"{','.join(header)}\n{','.join(rows[0][:-1])},neither\n")
    assert "12 of 12 ratings are used" in report([header, *rows])
    assert [row[0] for row in table("problems")] == ["stray", "superseded"]
    assert {row[-2] for row in table("agreement")} == {"1"}
