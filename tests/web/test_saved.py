"""Nothing typed is lost, in a real browser."""

import json
from pathlib import Path

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

SAID = "#exchanges .yours .said"


@pytest.fixture
def page(start_server, browser):
    """In a context that can open more tabs."""
    context, faults = browser.new_context(viewport={"width": 360, "height": 740}), []
    context.on("weberror", lambda error: faults.append(error.error))
    page = context.new_page()
    page.goto(start_server())
    yield page
    context.close()
    assert not faults


def test_another_tab_has_it_all_and_each_can_be_deleted_and_brought_back(page, user):
    user.say("Hello")
    user.press("Start over")
    user.say("Again")
    page.fill("#utterance", "half typed")
    other = type(user)(page.context.new_page())
    other.page.goto(page.url)
    expect(other.page.locator(SAID)).to_have_text(["Again"])
    expect(other.page.locator("#utterance")).to_have_value("half typed")
    other.press("New bot")
    other.page.keyboard.type("We open at nine.")
    other.page.close()

    user.go("Saved")
    titles = page.locator("#saved-bots [data-part=open]")
    expect(titles).to_have_text(["My bot", "Again", "Hello", "My bot 2"])
    user.press("Delete: Again")
    user.press("Delete: My bot 2")
    page.reload()
    expect(titles).to_have_text(["My bot", "Hello"])
    user.press("Go back to before: Deleted the bot “My bot 2”")
    user.press("My bot 2")
    expect(page.get_by_label("Text of the page")).to_have_value("We open at nine.")
    user.go("Saved")
    page.once("dialog", lambda dialog: dialog.accept())
    user.press("Forget the history")
    expect(page.locator("#steps li")).to_have_count(0)
    assert "Again" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_ready_bot_keeps_its_edits_and_its_talk(page, user):
    text = page.get_by_label("Text of the page")
    user.say("Hello")
    user.press("My bot")
    user.press("A shop’s support desk")
    expect(page.locator("#utterance")).to_have_value("Can I return a bike?")
    text.fill("Delivery is free.")
    user.press("My bot")
    expect(page.locator(SAID)).to_have_text(["Hello"])
    user.press("A shop’s support desk")
    expect(text).to_have_value("Delivery is free.")
    text.fill("")
    user.go("Saved")
    user.press("Go back to before: Edited a page (A shop’s support desk)")
    expect(text).to_have_value("Delivery is free.")


def test_an_edited_plan_stays_until_it_is_used(page, user):
    plan, verb = page.locator("#plan"), page.locator("#frames").get_by_label("Verb")
    user.say("Hello")
    user.press("Plan")
    verb.fill("post")
    verb.press("Enter")
    expect(page.locator("#exchanges summary")).to_have_text("1 other reply")
    expect(verb).to_be_focused()
    verb.fill("")
    user.press("Use this one")
    expect(page.locator("#exchanges .theirs")).to_be_focused()
    user.say("Well?")
    user.press("Start over")
    user.go("Saved")
    user.press("Hello")
    page.reload()
    expect(page.locator("#frames .english")).to_have_text("Fill this in, or remove it.")

    page.get_by_text("Type it in notation").press("Enter")
    plan.fill("GIVE [send")
    expect(verb).to_be_disabled()
    page.reload()
    expect(page.locator("#plan-broken")).to_contain_text("The plan cannot be read from character 11")
    expect(plan).to_be_visible()
    user.press("Show the reply’s plan")
    expect(verb).to_have_value("send")
    user.press("Undo this")
    expect(plan).to_have_value("GIVE [send")


def test_undo_takes_one_turn_and_gives_it_back(page, user, system):
    user.say("One", "Two", "Three")
    user.press("Plan")
    system.gate.clear()
    for button in ("Undo turn", "Cancel"):
        user.press("Regenerate")
        user.press(button)
        expect(page.locator("#utterance")).to_be_focused()
    system.gate.set()
    expect(page.locator(SAID)).to_have_count(3)
    page.locator("#undo").dblclick()
    expect(page.locator(SAID)).to_have_text(["One", "Two"])
    expect(page.locator("#utterance")).to_have_value("Three")
    user.press("Undo this")
    expect(page.locator(SAID)).to_have_count(3)
    expect(page.locator("#utterance")).to_have_value("")


def test_a_full_store_says_so_and_the_page_goes_on(page, user):
    fill = "for (let n = 1 << 22, i = 0; n; ) try { localStorage[i++] = 'x'.repeat(n) } catch { n >>= 1 }"
    page.evaluate(f"() => {{ {fill} }}")
    user.say("Hello")
    expect(page.locator("#unsaved")).to_contain_text("cannot keep")
    page.evaluate("localStorage.clear()")
    user.say("Again")
    page.reload()
    expect(page.locator(SAID)).to_have_text(["Hello", "Again"])


def test_what_release_630824d_kept_in_the_tab_opens(page, user, downloaded):
    rows = list(map(json.loads, (Path(__file__).parents[1] / "release/630824d/chat.jsonl").read_text().splitlines()))
    replies = [{"row": row, "frames": [], "utterance_html": "<p class=said>x</p>", "reply_html": ""} for row in rows]
    exchanges = [{"replies": [reply], "chosen": 0} for reply in replies]
    shelved = [{"exchanges": exchanges[:1], "scene": {"role": "", "setting": "", "policy": ""}}]
    old = {"conversation": {"exchanges": exchanges, "shelved": shelved, "unanswered": "Sent", "draws": 0}}
    old |= {"setting": "You sell bikes.", "utterance": "typed", "plan": "GIVE [x", "pasted": "Ann: Hi"}
    page.evaluate(
        "old => { for (const key in old) sessionStorage['plan-lcs 1 ' + key] = JSON.stringify(old[key]) }", old
    )
    for _ in range(2):
        page.reload()
    for field, value in [("#utterance", "Sent\ntyped"), ("#plan", "GIVE [x"), ("#pasted", "Ann: Hi")]:
        expect(page.locator(field)).to_have_value(value)
    expect(page.locator("#file")).to_have_value("version: 1\nsetting: You sell bikes.\n")
    user.press("Download")
    saved = downloaded(page.get_by_role("button", name="Download as data")).read_text().splitlines()
    assert [json.loads(line)["response"] for line in saved] == [row["response"] for row in rows]
    user.go("Saved")
    expect(page.locator("#saved-bots li li")).to_have_count(2)
