"""The forms in a real Chromium, offline and at a phone's width."""

import shutil

import pytest

from plan_lcs.evaluation.studies.answers import check_answers
from plan_lcs.evaluation.studies.sheets import read_sheets

sync_api = pytest.importorskip("playwright.sync_api")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")


class Browser:
    """One profile, which lasts through restarts."""

    def __init__(self, playwright, profile):
        self.playwright, self.profile = playwright, profile
        self.start()

    def start(self):
        self.context = self.playwright.chromium.launch_persistent_context(
            self.profile, executable_path=CHROMIUM, offline=True, viewport={"width": 320, "height": 640}
        )

    def restart(self):
        self.context.close()
        self.start()

    def open(self, folder, rater="rater-01", script=""):
        page = self.context.pages[0]
        if script:
            page = self.context.new_page()
            page.add_init_script(script)
        page.goto((folder / "forms" / f"{rater}.html").as_uri())
        return page


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with sync_api.sync_playwright() as playwright:
        browser = Browser(playwright, tmp_path_factory.mktemp("profile"))
        yield browser
        browser.context.close()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def downloaded(page, study, folder):
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_download() as download:
        page.get_by_text("Download answers").last.press("Enter")
    download.value.save_as(folder / "answers" / download.value.suggested_filename)
    return check_answers(study, read_sheets(folder / "answers" / download.value.suggested_filename))


def test_a_ranking_by_keyboard_survives_closing_the_browser(browser, make, folder):
    study = make("rank-replies", "--items", 2)
    page = browser.open(folder)
    press(page, "Tab Tab 2 Tab 2")
    assert "Rank 2 is used more than once" in page.inner_text("#task-01")
    press(page, "1 Tab 4 Tab 3" + " Tab 2 Tab 1 Tab 4 Tab 3" * 2)
    assert page.inner_text("#progress") == "1 of 2 tasks done"
    texts = page.locator("#task-01 .outputs dd").all_inner_texts()

    browser.restart()
    assert browser.open(folder, "rater-02").inner_text("#progress") == "0 of 2 tasks done"
    page = browser.open(folder)
    assert page.inner_text("#progress") == "1 of 2 tasks done"
    press(page, "Tab Enter Enter")
    assert page.evaluate("document.activeElement.name") == "task-02,appropriateness-A"

    ratings, problems = downloaded(page, study, folder)
    outputs = study.items[ratings[0].item].outputs
    ranked = [{outputs[system]: rank for system, rank in rating.scores.items()} for rating in ratings]
    assert ranked == [dict(zip(texts, [2, 1, 4, 3], strict=True))] * 3
    assert [problem[1:] for problem in problems] == [
        ("rater-01", "no answers to task-02."),
        ("rater-02", "no answers at all."),
    ]


def test_choices_by_keyboard_are_kept_and_exported(browser, make, folder):
    study = make("compare-plans", "--items", 1, "--raters", 1)
    page = browser.open(folder)
    press(page, "Tab Space Tab ArrowDown Tab ArrowDown ArrowDown Tab ArrowDown ArrowDown ArrowDown")
    page.reload()
    assert page.inner_text("#progress") == "1 of 1 tasks done"
    ratings, problems = downloaded(page, study, folder)
    assert [list(rating.scores.values()) for rating in ratings] == [[1, 0], [0, 1], [1, 1], [0, 0]]
    assert problems == []


def test_unfinished_answers_are_downloaded_only_after_a_warning(browser, make, edit_predictions, folder):
    for system in ("psa", "ctx"):
        edit_predictions(system, lambda row: row | {"history": ["One.", "Two."]})
    make("compare-plans", "--items", 2)
    page, events = browser.open(folder, script="// a page of its own"), []
    labels = page.locator("#task-01 .context dt").all_text_contents()
    assert labels[:3] == ["Earlier, from the sender", "Earlier, from the replier", "Last message, from the sender"]
    page.on("dialog", lambda dialog: events.append(dialog.message) or dialog.dismiss())
    page.on("download", events.append)
    page.get_by_text("Download answers").last.click()
    page.locator("#task-01 input:focus").wait_for(timeout=5000)
    (warning,) = events
    assert "0 of your 8 answers will count. 8 questions have no answer." in warning
    page.close()


def test_the_warning_counts_as_the_report_does_and_a_correction_wins(browser, make, folder):
    study = make("rank-replies", "--items", 1, "--raters", 1, "--system", "ctx", "--system", "psa")
    page, warnings, rows = browser.open(folder, script="// a page of its own"), [], []
    page.on("dialog", lambda dialog: warnings.append(dialog.message) or dialog.accept())
    for name, ranks in [("z.csv", "121211"), ("a.csv", "212211")]:
        for select, rank in zip(page.locator("select").all(), ranks, strict=True):
            select.select_option(rank)
        with page.expect_download() as download:
            page.get_by_text("Download answers").last.click()
        download.value.save_as(folder / name)
        rows += read_sheets(folder / name)
        assert warnings[-1].startswith(f"{len(check_answers(study, rows)[0])} of your 3 answers will count")
    page.close()
    assert [list(rating.scores.values()) for rating in check_answers(study, rows)[0]] == [[2, 1]]


def test_text_stays_text_and_fits_a_phone(browser, make, edit_predictions, folder):
    text = "</script><img src=x> {{ 7 * 7 }} &amp; " + "é" * 200
    edit_predictions("psa", lambda row: row | {"response": text, "utterance": text, "history": [text]})
    make("replies-vs-reference", "--items", 1, "--system", "psa")
    page = browser.open(folder)
    assert page.locator("dd").all_inner_texts().count(text) == 3
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_browser_that_keeps_nothing_says_so_and_still_exports(browser, make, folder):
    study = make("plans-vs-reference", "--items", 1)
    page = browser.open(folder, script="Storage.prototype.setItem = () => { throw new Error('full') }")
    page.get_by_label("Both").first.check()
    assert "cannot keep your answers" in page.inner_text("#unsaved")
    assert len(downloaded(page, study, folder)[0]) == 1
    page.close()
