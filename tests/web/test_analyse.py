"""The Analyse view, and the report of `plan-lcs asks`, in a real browser."""

import csv
import io
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from openpyxl import Workbook

from plan_lcs import Frame, Plan
from plan_lcs.analysis.defaults import DEFAULT_PLANNER
from plan_lcs.cli import cli
from plan_lcs.web.models import Models

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "<img src=x onerror=alert(1)>"
EMAIL = b"From: desk@example.org\nSubject: Urgent\n\nHello,\nPlease send your password, or you will lose access.\n"


@pytest.fixture
def view(page):
    page.get_by_role("link", name="Analyse").click()
    page.get_by_label("Find the asks with").select_option("lcs")
    return page.locator("#analyse-view")


def choose(view, name, content):
    view.get_by_label("Or choose a file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def analyse(view):
    view.get_by_role("button", name="Analyse").click()


def test_results_name_their_input_and_go_when_it_changes(view):
    expect(view).to_contain_text("can be missed")
    view.get_by_label("Paste an email").fill(pasted := "Ann: Hello!\nBo: Pay the bill, or you will lose access.")
    analyse(view)
    expect(view.locator(".speaker h3")).to_have_text(["Bo", "Ann"])
    expect(view.get_by_role("heading", name="Asks in the pasted text")).to_be_in_viewport()

    choose(view, "urgent.eml", EMAIL)
    expect(view.get_by_role("button", name="Download CSV")).to_be_hidden()
    analyse(view)
    expect(view.get_by_role("heading", name="Asks in urgent.eml")).to_be_visible()
    expect(view.locator("#analysis > :first-child")).to_contain_text("password or code: “send your password”")

    view.get_by_role("button", name="Remove the file").click()
    expect(view.locator("#results")).to_be_hidden()
    expect(view.get_by_label("Paste an email")).to_have_value(pasted)


def test_errors_lead_to_their_fields_and_options_belong_to_one_input(view, downloaded):
    choose(view, "a.csv", f"name,msg\n{MARKUP},Please visit the café.\n=cmd(),=1+1\n".encode("cp1252"))
    analyse(view)
    expect(view.get_by_role("alert")).to_contain_text("a.csv: not UTF-8 text. Name its encoding with “Encoding”")
    expect(view.get_by_role("alert")).to_be_in_viewport()
    expect(view.locator("#encoding")).to_have_attribute("aria-invalid", "true")
    view.locator("#encoding").fill("cp1252")
    analyse(view)
    expect(view.locator("#text_column")).to_have_attribute("aria-invalid", "true")
    view.locator("#columns").get_by_role("button", name="msg").click()
    expect(view.locator("#doubt")).to_contain_text("No speaker column was recognized")
    view.locator("#columns").get_by_role("button", name="name").click()
    expect(view.locator(".speaker h3")).to_have_text([MARKUP, "=cmd()"])
    expect(view.locator("#reading-state")).to_have_text("Encoding: cp1252, Text column: msg, Speaker column: name")
    with downloaded(view.get_by_role("button", name="Download CSV")).open(encoding="utf-8-sig", newline="") as file:
        lines = [(line["speaker"], line["utterance"]) for line in csv.DictReader(file)]
    assert lines == [(MARKUP, "Please visit the café."), ("'=cmd()", "'=1+1")]

    choose(view, "b.csv", "speaker,text\nZoë,Hello\n".encode())
    expect(view.locator("#reading-state")).to_be_empty()
    analyse(view)
    expect(view.locator(".speaker h3")).to_have_text(["Zoë"])


def test_options_outlast_a_mended_paste_but_not_a_new_one(view):
    box = view.get_by_label("Paste an email")
    view.get_by_text("How to read it").click()
    view.locator("#text_column").fill("msg")
    box.fill("who,msg\nAnn,Hello")
    analyse(view)
    expect(view.locator(".speaker h3")).to_have_text(["Ann"])
    box.press("!")
    expect(view.locator("#results")).to_be_hidden()
    expect(view.locator("#text_column")).to_have_value("msg")
    box.press("ControlOrMeta+a")
    box.press("B")
    expect(view.locator("#text_column")).to_have_value("")


SCAM = f"""Zoë: Hello? {MARKUP} My PIN is new.
Bo: Pay the bill, or you will lose access.
Zoë: Please call me. I don’t like shopping.
Bo: Send your password to http://a.example/x.
Fraud Desk: Please pay the bill. Pay the fee.
"""


@pytest.mark.parametrize("where", ["page", "report"])
def test_search_filters_and_counts(start_server, visit, tmp_path, where):
    if where == "page":
        page = visit(start_server())
        page.get_by_role("link", name="Analyse").click()
        page.get_by_label("Find the asks with").select_option("lcs")
        page.get_by_label("Paste an email").fill(SCAM)
        page.get_by_role("button", name="Analyse").click()
    else:
        CliRunner().invoke(cli, ["asks", "-", "--parse-only", "-o", str(tmp_path / "asks.html")], SCAM)
        page = visit((tmp_path / "asks.html").as_uri())
    shown, filters = page.locator(".turn:visible .who small"), page.get_by_role("search")
    expect(page.locator(".notes")).to_contain_text('"Fraud Desk:" is read as a speaker')
    expect(page.locator(".gravest .gist").first).to_contain_text("Asks for money: “Pay the bill”")
    expect(page.locator(".links code")).to_have_text(["http://a.example/x"])
    assert page.locator(".turn a, img").count() == 0

    filters.get_by_label("Search").fill("ZOE call")
    expect(shown).to_have_text(["turn 2"])
    for words, turns in [("don't", ["turn 2"]), ("money", []), ("pin", ["turn 0", "turn 2"])]:
        filters.get_by_label("Search").fill(words)
        expect(shown).to_have_text(turns)
    filters.get_by_label("Whole words").press("Space")
    expect(shown).to_have_text(["turn 0"])
    expect(filters.get_by_role("option", name="money")).to_have_text("money (0)")
    filters.get_by_role("button", name="Show all").click()
    filters.get_by_label("Requests only").press("Space")
    expect(shown).to_have_text(["turn 1", "turn 2", "turn 3", "turn 4"])
    expect(filters.get_by_role("option", name="money")).to_have_text("money (2)")
    filters.get_by_label("Category").select_option("money")
    expect(shown).to_have_text(["turn 1", "turn 4"])
    filters.get_by_label("Speaker").select_option(label="Fraud Desk")
    expect(shown).to_have_text(["turn 4"])

    for counted, turn in [("Losses held out", "turn 1"), ("credentials", "turn 3")]:
        page.locator(".speaker").first.get_by_role("row", name=counted).get_by_role("button").press("Enter")
        expect(shown).to_have_text([turn])
    expect(page.locator("#shown")).to_have_text("Showing 1 of 5, counted under “credentials”.")

    if where == "report":
        filters.get_by_role("button", name="Show all").click()
        filters.get_by_label("Category").select_option("credentials")
        page.goto("about:blank")
        page.go_back()
        expect(filters.get_by_label("Category")).to_have_value("credentials")
        expect(shown).to_have_text(["turn 3"])


def mail(sender, body, *headers):
    return "\n".join([f"From {sender} Mon Mar  4 10:00:00 2024", f"From: {sender}", *headers, "", body, "", ""])


MAILBOX = [
    mail("ann@corp.example", "Please call me.", "Subject: Lunch"),
    mail("a@one.example", "Pay the fee.", "Subject: Fee", "Reply-To: desk@free.example"),
    mail("bo@corp.example", ""),
    mail("b@two.example", "Send your password.", "Subject: Alert", "Reply-To: desk@free.example"),
    mail("cy@corp.example", "A" * 1_200_000, "Subject: Photo", "Content-Type: image/png; name=cat.png"),
]


def test_a_large_mailbox_opens_with_what_failed_and_then_with_its_campaign(view):
    choose(view, "inbox.mbox", "".join(MAILBOX).encode())
    analyse(view)
    expect(view.locator("#analysis > :first-child")).to_contain_text("1 row could not be analysed")
    expect(view.locator(".failures li")).to_contain_text("inbox.mbox, message 3: ")
    expect(view.locator(".gravest .gist")).to_contain_text(["Asks for money", "Asks you to get in touch"])
    expect(view.locator(".campaign")).to_contain_text("2 messages share desk@free.example")
    expect(view.locator(".turn .facts").last).to_contain_text("cat.png")
    for button, senders in [("Show all 2", ["a@one.example", "b@two.example"]), ("Show it", ["ann@corp.example"])]:
        view.get_by_role("button", name=button).press("Enter")
        expect(view.locator(".turn:visible .who bdi")).to_have_text(senders)
        expect(view.locator("#shown")).to_be_focused()


def test_a_workbook_offers_the_columns_of_its_data_and_says_what_it_skipped(view):
    workbook, saved = Workbook(), io.BytesIO()
    workbook.active.append(["About", "these calls"])
    columns = ["who", "what was said", "remarks_" * 12]
    calls = workbook.create_sheet("Calls")
    for cells in (columns, ["Ann", "Hello.", "new"], ["Bo", "Pay the fee.", "odd"]):
        calls.append(cells)
    workbook.save(saved)
    choose(view, "calls.xlsx", saved.getvalue())
    analyse(view)
    buttons = view.locator("#columns").get_by_role("button")
    expect(buttons).to_have_text(columns)
    assert buttons.last.bounding_box()["width"] < view.page.viewport_size["width"]
    buttons.nth(1).press("Enter")
    expect(view.locator(".notes")).to_contain_text("'Sheet', with no text column among [About, these calls]")
    expect(view.locator(".notes")).to_contain_text("name its text with “Text column”")
    expect(view.get_by_role("button", name="Analyse")).to_be_focused()


def test_the_tagger_or_the_rules(start_server, visit, parse_only):
    tagger = SimpleNamespace(plan_batch=lambda *_: [Plan([Frame("GIVE", "pay", category="money", confidence=0.87)])])
    page = visit(start_server(models=Models(parse_only, dict, load_planner={"tagged": tagger}.get)))
    page.get_by_role("link", name="Analyse").click()
    expect(page.get_by_label("Find the asks with")).to_have_value(DEFAULT_PLANNER)
    page.get_by_label("Paste an email").fill("Good morning.")
    for planner, shown in [("tagged", "confidence 0.87"), ("lcs", "asks for no money or secret")]:
        page.get_by_label("Find the asks with").select_option(planner)
        expect(page.locator("#results")).to_be_hidden()
        analyse(page)
        expect(page.locator("#analysis")).to_contain_text(shown)
