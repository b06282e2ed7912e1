import openpyxl
import pytest

from plan_lcs import PlanLcsError
from plan_lcs.evaluation.studies.answers import check_answers
from plan_lcs.evaluation.studies.sheets import answer_files, read_sheets


def text_of(rows, separator=",", ending="\n"):
    return "".join(separator.join(row) + ending for row in rows)


@pytest.fixture
def study(make):
    return make("rank-replies", "--items", 2)


@pytest.fixture
def rows(study, synthetic_rows):
    return synthetic_rows(study)


@pytest.fixture
def check(study, tmp_path):
    def check(text, encoding=None):
        path = tmp_path / "synthetic.csv"
        path.write_bytes(text.encode(encoding or "utf-8"))
        return check_answers(study, read_sheets(path, encoding))

    return check


def with_suffix(rows, suffix):
    return [rows[0], *([*row[:-1], row[-1] + suffix] for row in rows[1:])]


TRIPS = {
    "as downloaded": lambda rows: text_of(rows, ending="\r\n"),
    "a European Excel": lambda rows: "\ufeffsep=;\r\n" + text_of(with_suffix(rows, ",00"), ";", "\r\n"),
    "floats and tabs": lambda rows: text_of(with_suffix(rows, ".0"), "\t"),
    "rows and columns reversed": lambda rows: text_of(row[::-1] for row in [rows[0], *rows[:0:-1]]),
    "sorted with the header": lambda rows: text_of(sorted(rows, reverse=True)),
    "full-width digits": lambda rows: text_of(rows).replace(",1\n", ",１\n"),
    "capitals and notes": lambda rows: text_of([f" {cell.upper()} " for cell in [*row, "note"]] for row in rows),
    "pasted together": lambda rows: text_of([["My ratings"], [], *rows[:9], [""] * 5, rows[0], *rows[9:]]),
}


@pytest.mark.parametrize("trip", TRIPS)
def test_answers_survive_a_spreadsheet(check, rows, trip):
    ratings, problems = check(TRIPS[trip](rows))
    assert [rating.scores for rating in ratings] == [{"ctx": 1, "psa": 2, "symbolic": 3, "no-plan": 4}] * 12
    assert problems == []


def test_a_workbook_with_a_sheet_for_each_rater(study, check, rows, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Synthetic ratings"])
    for rater in study.forms:
        sheet = workbook.create_sheet(rater)
        for row in [rows[0], *([*row[:-1], float(row[-1])] for row in rows if row[1] == rater)]:
            sheet.append(row)
    workbook.save(tmp_path / "synthetic.xlsx")
    assert check_answers(study, read_sheets(tmp_path / "synthetic.xlsx")) == check(text_of(rows))


def test_another_encoding_must_be_named(check, rows, tmp_path):
    assert check(text_of(rows), "utf-16-le")[1] == []
    with pytest.raises(PlanLcsError, match="--encoding"):
        read_sheets(tmp_path / "synthetic.csv")


@pytest.mark.parametrize(
    ("column", "value", "kinds", "words"),
    [
        (4, "", ["missing"], "rater-01, task-01 no appropriateness-A"),
        (4, "5", ["out of range"], "line 2 '5' for rater-01, task-01, appropriateness-A"),
        (4, "1.5", ["out of range"], "Use one of 1, 2, 3, 4"),
        (4, "1,5", ["unreadable", "missing"], "line 2 6 cells under 5 headings"),
        (4, '"1', ["unreadable", "missing"], "line 2 not a valid row"),
        (3, "fun-A", ["unknown", "missing"], "no question 'fun-A'"),
        (2, "task-99", ["unknown", "missing"], "no task 'task-99'"),
        (1, "Ann", ["unknown", "missing"], "no rater 'Ann'"),
        (0, "v1-other", ["unknown", "missing"], "for the study 'v1-other'"),
    ],
)
def test_a_bad_cell_is_named_and_costs_one_rating(check, rows, column, value, kinds, words):
    rows[1][column] = value
    ratings, problems = check(text_of(rows))
    assert len(ratings) == 11
    assert [problem.kind for problem in problems] == kinds
    assert words in f"{problems[0].place} {problems[0].cause}"


def test_a_tie_is_named(check, rows):
    rows[1][4] = rows[2][4]
    ratings, (problem,) = check(text_of(rows))
    assert (len(ratings), problem.kind, problem.place) == (11, "repeated", "rater-01, task-01, appropriateness")


@pytest.mark.parametrize(("source", "used", "outcome"), [(1, 12, "count as one"), (2, 11, "all are left out")])
def test_a_repeated_answer_is_named_with_both_lines(check, rows, source, used, outcome):
    ratings, (problem,) = check(text_of([*rows, [*rows[1][:4], rows[source][4]]]))
    assert (len(ratings), problem.kind) == (used, "repeated")
    assert all(words in problem.cause for words in ("line 2 ", "line 50.", outcome))


EARLY, LATE = "UTC 2026-03-09 09:00:00.000", "UTC 2026-03-10 08:00:00.000"
NAME = "answers-v1-7e9505b12b-rater-01"


@pytest.mark.parametrize(
    ("first", "second", "counts"),
    [
        (("a", EARLY, "1234"), ("b", LATE, "2134"), "2134"),
        (("a", LATE, "1234"), ("b", EARLY, "2134"), "1234"),
        ((f"{NAME} (1)", EARLY, "1234"), (NAME, LATE, "2134"), "2134"),
        (("a", EARLY, "1234"), ("b", LATE, "    "), "1234"),
        (("a", EARLY, "1234"), ("b", LATE, "12  "), None),
        ((NAME, "", "1234"), (f"{NAME} (1)", "", "2134"), "2134"),
        ((f"{NAME}(10)", "", "1234"), (f"{NAME}(9)", "", "2134"), "1234"),
        ((NAME, "", "1234"), (f"{NAME}-2", "", "2134"), "2134"),
        (("a", "", "1234"), ("b", LATE, "2134"), None),
        (("a", LATE, "1234"), ("b", LATE, "2134"), None),
    ],
)
def test_the_later_of_two_downloads_counts_if_it_can_be_told(study, rows, tmp_path, first, second, counts):
    read = []
    for name, time, ranks in (first, second):
        answers = [[*row[:-1], rank, time] for row, rank in zip(rows[1:5], ranks, strict=True)]
        (tmp_path / f"{name}.csv").write_text(text_of([[*rows[0], "downloaded"], *answers]))
        read += read_sheets(tmp_path / f"{name}.csv")
    ratings, problems = check_answers(study, read)
    assert ["".join(map(str, rating.scores.values())) for rating in ratings] == [counts] * bool(counts)
    if counts and second[2].strip():
        assert problems[0].kind == "superseded" and "It changes task-01 appropriateness." in problems[0].cause


def test_an_absent_rater_is_one_problem(check, rows):
    ratings, problems = check(text_of(row for row in rows if row[1] != "rater-02"))
    assert (len(ratings), problems) == (6, [("missing", "rater-02", "no answers at all.")])


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "no header"), ("a,b\n1,2\n", "no header"), ("study,rater,task,question,answer,Answer\n", "two columns")],
)
def test_a_file_without_a_clear_header_is_refused(check, text, message):
    with pytest.raises(PlanLcsError, match=message):
        check(text)


def test_a_folder_gives_each_file_once_without_locks(tmp_path):
    for name in ("a.xlsx", "~$a.xlsx", ".DS_Store"):
        (tmp_path / name).touch()
    assert answer_files([tmp_path, tmp_path / "a.xlsx"]) == [tmp_path / "a.xlsx"]
