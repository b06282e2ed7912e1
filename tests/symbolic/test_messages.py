"""Demands, threats and promises as messages put them. Only requests and the hearer's gains and losses are compared."""

import unicodedata

import pytest

from plan_lcs.analysis.findings import held_out
from plan_lcs.symbolic import LcsPlanner
from plan_lcs.symbolic.frames import MAX_LABELLED_WORDS
from plan_lcs.symbolic.patterns import TABLES
from tests.old_parser import misparsed_by_old_spacy
from tests.symbolic.test_planner import RandomLabeller

TEXT = [
    ("Please do not\nwire the deposit.", "not wire [the deposit]"),
    ("Kindly do not\r\nopen the parcel.", "not open [the parcel]"),
    ("Please repeat the missing\nsort code.", "repeat [the missing sort code]"),
    ("Do not ever\nWire the deposit.", "not wire [the deposit]"),
    ("Kindly repeat\nthe sort code.", "repeat [the sort code]"),
    ("Do not\u200bsign\u2060the\u200blease.", "not sign [the lease]"),
    ("Don't\u200bre\u200bveal your pass\u200bword to\u200bAnn.", "not reveal [your password]"),
    ("S\u200be\u200bl\u200bl your bit\u200bcoin.", "sell [your bitcoin]"),
    ("buy milk\ncall Ann", "buy [milk], call [Ann]"),
    ("Do not\u200b si\u00adgn the lease.", "not sign [the lease]"),
    ("Do \x1b[1mnot\x1b[0m sign the lease.", "not sign [the lease]"),
    ("Ｓｅｎｄ the 𝐟𝐞𝐞.", "send [the fee]"),
    (unicodedata.normalize("NFD", "Visit Málaga."), "visit [Málaga]"),
    ("KINDLY GET A GIFT CARD AND SEND THE CODE.", "get [A GIFT CARD], send [THE CODE]"),
    ("Can you fix the R&D budget?", "fix [the R&D budget]"),
    ("Push the launch to June.", "push [the launch to June]"),
    ("Will that charger fit?", "give [whether that charger will fit]"),
    ("Was Star Wars your first film?", "give [whether Star Wars was your first film]"),
]
DEMANDS = [
    ("If you don't pay the $70 fine, we will arrest you.", "pay [the $70 fine], LOSE"),
    ("Should you not reply, your case will be closed.", "reply, LOSE"),
    ("The box ships once you pay the $15 duty.", "pay [the $15 duty]"),
    ("It leaves after you have paid the courier.", "pay [the courier]"),
    ("If you send $20 you will get $900.", "send [$20], GAIN"),
    ("Unless the $40 is paid by noon we will cut off your power.", "pay [the $40], LOSE"),
    ("If we don't receive $300, your photos go online.", "give [$300], LOSE"),
    ("What I need from you is your card number.", "give [your card number]"),
    ("A small fee of $20 applies.", "pay [fee of $20]"),
    ("We are still missing your signature.", "give [your signature]"),
    ("Can you let me have your address?", "give [your address]"),
    ("I didn't get your number.", "give [your number]"),
    ("Contact technical support.", "contact [technical support]"),
    ("transfer funds", "transfer [funds]"),
    ("Update billing info", "update [billing info]"),
    ("Reply YES or NO.", "reply [YES]"),
    ("Please attach here your receipt.", "attach [your receipt]"),
    ("I can sell it, am a licensed agent.", ""),
    ("Note: the gate shuts at six.", ""),
    ("Order number", ""),
    ("If you download our tool you'll get $60.", "download [our tool], GAIN"),
    ("You will earn a bonus if you open the form.", "GAIN, open [the form]"),
    ("Answer and we will pay you $75.", "answer, GAIN"),
    ("If you don't settle the bill, officers will knock on your door.", "settle [the bill], LOSE"),
    ("If you don't pay by card, we will refund you.", "pay [by card], GAIN"),
    ("Unless we get $80 by Monday, an agent will call.", "give [$80], LOSE"),
    ("Our men will find you unless you pay the debt.", "LOSE, pay [the debt]"),
    ("Settle the debt or face prosecution.", "settle [the debt], LOSE"),
    ("Pay the toll or go to jail.", "pay [the toll], LOSE"),
    ("Forward the text that you got.", "forward [the text that you got]"),
    ("Send $90 worth of bitcoin.", "send [$90 worth of bitcoin]"),
    ("Purchase £200 in Steam cards.", "purchase [£200 in Steam cards]"),
    ("Pay $90 in advance.", "pay [$90]"),
    ("Send $5 to $annlee7.", "send [$5]"),
    ("You can call me Priya.", ""),
    ("Call me Tuesday.", "call"),
    ("Would you cheat me?", "give [whether you would cheat me]"),
    ("Will you sell my details?", "give [whether you will sell my details]"),
    ("Will you cancel my booking?", "cancel [my booking]"),
]
HELD_OUT = [
    ("We will seize your car.", "LOSE"),
    ("We will report you to the police.", "LOSE"),
    ("You will go to prison.", "LOSE"),
    ("We are going to sue.", "LOSE"),
    ("I will show your videos to your boss.", "LOSE"),
    ("We will reimburse you $80.", "GAIN"),
    ("You are the beneficiary of $3 million.", "GAIN"),
    ("Your number has won £5,000.", "GAIN"),
    ("All your debts have been cancelled.", "GAIN"),
    ("They arrested my brother.", ""),
]
CASES = TEXT + DEMANDS + HELD_OUT
NEED_A_NEW_PARSER = ("Should you not reply, your case will be closed.",)


@pytest.fixture(scope="module")
def plans(parse_only):
    texts = [text for text, _ in CASES]
    return dict(zip(texts, parse_only.plan_batch(texts), strict=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [misparsed_by_old_spacy(*case) if case[0].endswith(NEED_A_NEW_PARSER) else case for case in CASES],
)
def test_what_a_message_wants(plans, text, expected):
    found = [
        f"{frame.action} [{frame.target or ''}]".removesuffix(" []") if frame.request else held_out(frame)
        for frame in plans[text]
    ]
    assert ", ".join(filter(None, found)) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Please don't warn your son.", "don't warn your son"),
        ("Ne\u200bver\nsign the lease.", "Ne\u200bver\nsign the lease"),
        ("\x1b[31mVisit Ma\u0301laga\x1b[0m.", "Visit Ma\u0301laga"),
    ],
)
def test_a_span_holds_its_negation_and_points_into_the_text_as_typed(parse_only, text, words):
    (frame,) = parse_only(text)
    assert text[slice(*frame.span)] == words


def test_a_chain_of_verbs_costs_the_labeller_a_bounded_number_of_words():
    text, labeller = " and ".join(f"send {number}" for number in range(1500)), RandomLabeller()
    assert len(LcsPlanner(labeller=labeller)(text).frames) > 1000
    assert 0 < sum(len(predicate.words) for predicate in labeller.calls[0]) <= MAX_LABELLED_WORDS


def test_a_pattern_has_one_place_where_its_match_starts():
    assert [key for table in TABLES.values() for key, pattern in table.items() if pattern.count("/") > 1] == []


def test_a_wish_for_an_answer_is_the_main_ask_only_for_want_of_another(parse_only):
    plan = parse_only("Send me the flight plan. I await your urgent reply.")
    assert [(frame.target, frame.main) for frame in plan] == [("the flight plan", True), ("your urgent reply", False)]


@pytest.mark.parametrize("text", ["Oh, please do not.", "Don't, it's fine.", "Better not."])
def test_a_prohibition_with_no_verb_is_a_refusal(parse_only, text):
    assert str(parse_only(text)) == "RESPOND [no]"


def test_a_sum_that_is_demanded_is_not_also_offered(parse_only):
    assert str(parse_only("A fee of $50 applies.")) == "GIVE [pay [fee of $50]]"
