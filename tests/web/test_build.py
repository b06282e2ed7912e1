"""Building a bot, in a real browser."""

from zipfile import ZipFile

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def page(start_server, visit, tiny_models):
    return visit(start_server(models=tiny_models))


def test_pages_sources_secrets_and_unanswered_questions(page, user, downloaded):
    page.get_by_label("Text of the page").fill("😀 Hello.\n\nDelivery  costs **$15**. The safe code is 4417.")
    expect(page.locator("#pages mark.withheld")).to_have_text("The safe code is 4417.")
    files = [{"name": name, "mimeType": "text/plain", "buffer": b"Repairs take a day."} for name in ("a.txt", "b.pdf")]
    page.locator("#page-upload").set_input_files(files)
    expect(page.locator("#knowledge-panel [role=alert]")).to_contain_text("b.pdf: this is a PDF")
    expect(page.get_by_label("Text of the page").last).to_have_value("Repairs take a day.")
    user.say("What does delivery cost?")
    user.press("Tasks")
    user.press("Show in faq, line 3")
    expect(page.locator("#pages mark.cited")).to_contain_text("Delivery  costs **$15")
    expect(page.locator("#pages mark.cited")).to_be_in_viewport()

    user.say(f"Do you sell helmets {MARKUP}?")
    user.press("Give it the answer")
    user.type("Helmets cost")
    page.reload()
    page.get_by_label("Your answer").press("End")
    user.type(" $30.\n")
    expect(page.locator("#exchanges .theirs .said").last).to_have_text("Helmets cost $30.")
    expect(page.locator("#questions li")).to_have_count(0)
    assert page.locator("img").count() == 0

    user.press("Download")
    with ZipFile(downloaded(page.get_by_role("button", name="Download as a test"))) as archive:
        assert b"Helmets cost $30." in archive.read("my-bot/pages/answers.md")
        assert b"Delivery costs $15." in archive.read("my-bot/tests.yaml")
    expect(page.locator("#download-panel [role=status]")).to_contain_text("now does something else with “Do you sell")


def test_a_task_by_keyboard_in_the_form_and_as_text(page, user):
    mistake, file = page.locator("#mistake-in-place"), page.locator("#file")
    user.press("Tasks")
    user.press("Add a task")
    user.type("table")
    expect(page.locator("label:has([data-name=when][aria-invalid]) + #mistake-in-place")).to_contain_text("is empty")
    user.type("\tbook a table\t\nparty size\tA num\t\t12\thow many people are coming")
    user.press("Add a slot")
    user.type("day\tA day\twhich day suits you")
    user.say("Book a table for 2 people")
    expect(page.locator(".task dd")).to_have_text(["✓ 2", "asking now"])
    user.say("tomorrow", "yes")
    expect(page.locator(".task").last).to_contain_text("Table: ✓ done")

    user.press("File")
    expect(file).to_be_editable()
    text = file.input_value()
    file.fill(f"{text}    call: os:getcwd\n")
    user.send("Hello")
    expect(mistake).to_contain_text("runs no `call`")
    expect(page.locator("mark.mistaken")).to_have_text("call: os:getcwd")
    expect(file).to_be_focused()
    expect(page.locator("#utterance")).to_have_value("Hello")
    file.fill(f"{text}role: [")
    page.reload()
    expect(mistake).to_contain_text("Line ")
    expect(page.get_by_label("Name of the task")).to_be_disabled()
    file.fill(text.replace("table:", "booth:"))
    expect(page.get_by_label("Name of the task")).to_have_value("booth")


def test_a_refused_plan_and_a_mistyped_policy(page, user):
    user.press("About")
    page.locator("#policy").fill("suport")
    expect(page.locator("#policy + #mistake-in-place")).to_contain_text("never:\n  - words: [guarantee]")
    page.locator("#policy").fill("support")
    user.say("Hello")
    user.press("Plan")
    page.get_by_text("Type it in notation").press("Enter")
    page.locator("#plan").fill("RESPOND [thanks] GIVE [give [your password]]")
    expect(page.locator("#frames .english").last).to_have_text("Ask for their password.")
    user.press("Regenerate")
    refusal = "rule “ask for no secrets” does not let a reply do this: Ask for their password."
    expect(page.locator("#frames li").nth(1).locator(".error")).to_contain_text(refusal)
