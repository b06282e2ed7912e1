"""The Compare view, in a real browser."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def view(page):
    page.get_by_role("link", name="Compare").press("Enter")
    return page.locator("#compare-view")


def compare(view, label, text):
    view.get_by_label(label).fill(text)
    view.get_by_label(label).press("Enter")


def test_each_system_answers_and_a_true_reply_adds_only_the_oracle(view, system, loaded):
    compare(view, "Message", "What is your name?")
    expect(view.locator("[data-system=symbolic]")).to_contain_text("Give the true reply")
    for name in ("joint", "joint-no-plan", "psa"):
        expect(view.locator(f"[data-system={name}] .said")).to_contain_text("Please send the form.")
    expect(view.locator("[data-system=no-plan]")).to_contain_text("Written without a plan")
    expect(view.locator("[data-system=ctx] .error")).to_contain_text("ctx_planner.tar.gz: not found")
    expect(view.locator("#compared-utterance")).to_contain_text("Asks for your name. GIVE [give [your name]]")
    assert "symbolic" not in loaded

    system.rows.clear()
    compare(view, "True reply", "I am Ann.")
    expect(view.locator("[data-system=symbolic] .said")).to_be_visible()
    assert system.rows == [{"utterance": "What is your name?", "reference": "I am Ann."}]
    view.page.reload()
    expect(view.locator(".system .said")).to_have_count(5)


def test_comparing_again_while_waiting_takes_over(view, system):
    system.gate.clear()
    compare(view, "Message", "Hello")
    expect(view.locator("[data-system=joint]")).to_contain_text("Ask them to send the form.")
    compare(view, "Message", "Pay me.")
    system.gate.set()
    expect(view.locator("[data-system=symbolic]")).to_contain_text("Give the true reply")
    expect(view.locator("#compared-utterance .said")).to_have_text("Pay me.")
    assert [row["utterance"] for row in system.rows] == ["Hello", *["Pay me."] * 3]


def test_cancelling_keeps_the_earlier_results_and_the_focus(view, system):
    compare(view, "Message", "Hello")
    expect(view.locator("[data-system=symbolic]")).to_contain_text("Give the true reply")
    expect(view.get_by_role("button", name="Cancel")).to_be_hidden()
    system.gate.clear()
    compare(view, "Message", "Pay me.")
    view.get_by_role("button", name="Cancel").press("Enter")
    expect(view.locator(".system .said")).to_have_count(4)
    expect(view.locator("#compared-utterance .said")).to_have_text("Hello")
    expect(view.get_by_role("button", name="Compare")).to_be_focused()
