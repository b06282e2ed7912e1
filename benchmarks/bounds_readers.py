"""What `bounds.py` hunts in: each part that reads a user's text, with the longest that it is tried on."""

import json
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from plan_lcs import Plan
from plan_lcs.analysis.asks import analyse
from plan_lcs.bots import Bot
from plan_lcs.bots.dialogue import Dialogue
from plan_lcs.corpora import ReadOptions, read_rows
from plan_lcs.english.details import find_details
from plan_lcs.knowledge.page_files import read_page
from plan_lcs.knowledge.questions import questions_in
from plan_lcs.metrics import adherence, target_coverage
from plan_lcs.metrics.numbers_and_names import names_kept, numbers_kept
from plan_lcs.metrics.overlap import bleu, cider, rouge_l
from plan_lcs.policies import Policy
from plan_lcs.policies.withholding import asks_for_secret, without_secrets
from plan_lcs.readers.replacing import Replacer
from plan_lcs.rows import MAX_CHARACTERS, MAX_MESSAGE_CHARACTERS
from plan_lcs.symbolic import SymbolicPlanner

Read = Callable[[str], object]

_FOLDER = tempfile.TemporaryDirectory()
_REQUEST = "What is your PIN? And your name and card number? Please pay $20."
_REPLY = "Sure. My password is tulip42, and you can call 555-0142."
_SETTING = "You work at a bank. Your PIN is 4821. Your password is tulip42. Our number is 555-0142."
_PLAN = "GIVE [I send [the money]] PERFORM [check [your 2 cards]]"
_MAIL = "From: a@example.com\nSubject: Hello\nContent-Type: text/{}; charset=utf-8\n\n{{}}\n"


def _planner(name: str) -> SymbolicPlanner:
    import plan_lcs.plugin  # noqa: F401

    return SymbolicPlanner.by_name(name)()


def _asks(name: str) -> Read:
    planner = _planner(name)
    return lambda text: analyse([(1, {"utterance": text})], planner)


def _plans(name: str) -> Read:
    planner = _planner(name)
    return lambda text: planner.plan_fully([text], [text])


def _policy(*places: str) -> Read:
    """The text stands in these places of an exchange."""
    policy = Policy.load("wary") + Policy.load("support") + Policy.screening()
    exchange = {"response": _REPLY, "utterance": _REQUEST, "setting": _SETTING}
    return lambda text: policy.check(**exchange | dict.fromkeys(places, text))


def _bot() -> Read:
    """In mid-task, with a slot of each type. No model says what a turn is like, so that the rules are what is timed."""
    slots = {kind: {"type": kind} for kind in ("name", "number", "date", "time", "phone", "email", "yes_no", "text")}
    slots["choice"] = {"type": "choice", "of": ["dog", "cat"]}
    task = {"when": ["book a table"], "collect": {name: slot | {"ask": f"your {name}"} for name, slot in slots.items()}}
    (path := Path(_FOLDER.name, "bot.yaml")).write_text(json.dumps({"version": 1, "tasks": {"book": task}}))
    dialogue = Dialogue(Bot.load(path).definition, {}, lambda text, examples: float(text.lower() in examples))
    state = dialogue.take("book a table").results["state"]
    return lambda text: dialogue.take(text, state=state)


def _scores() -> Read:
    plan = Plan.parse(_PLAN)

    def score(text: str) -> object:
        overlaps = [measure([text, "Yes."], [[text], ["No."]]) for measure in (bleu, rouge_l, cider)]
        return overlaps, names_kept([text], [text]), numbers_kept([text], [text])

    return lambda text: (adherence(plan, Plan(), text), target_coverage(plan, text), score(text))


def _file(name: str, form: str, read: Callable[[Path], object]) -> Read:
    def written_and_read(text: str) -> object:
        (path := Path(_FOLDER.name, name)).write_text(form.replace("{}", text), encoding="utf-8")
        return read(path)

    return written_and_read


def _page(name: str) -> Read:
    return _file(name, "{}", lambda path: read_page(path, name))


def _corpus(name: str, form: str = "{}") -> Read:
    return _file(name, form, lambda path: list(read_rows(str(path), ReadOptions())))


_TURNS: dict[str, Callable[[], Read]] = {
    "policy_reply": partial(_policy, "response"),
    "policy_utterance": partial(_policy, "utterance"),
    "policy_setting": partial(_policy, "setting"),
    "policy_everywhere": partial(_policy, "response", "utterance", "setting"),
    "withholding": lambda: without_secrets,
    "questions": lambda: lambda text: (asks_for_secret(text), questions_in(text, Plan(), [text])),
    "bot": _bot,
    "scores": _scores,
    "replacing": lambda: lambda text: list(Replacer()([{"utterance": text}])),
    "statements": partial(_plans, "parse_only"),
}
_MESSAGES: dict[str, Callable[[], Read]] = {
    "details": lambda: find_details,
    **{f"asks_{name}": partial(_asks, name) for name in ("parse_only", "lcs", "tagged")},
    **{f"page_{kind}": partial(_page, f"page.{kind}") for kind in ("md", "txt", "html")},
    "file_text": partial(_corpus, "message.txt"),
    "file_csv": partial(_corpus, "turns.csv", "text\n{}\n"),
    "file_captions": partial(_corpus, "talk.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n{}\n"),
    "file_whatsapp": partial(_corpus, "chat.txt", "1/2/24, 09:00 - Ann: Hi\n1/2/24, 09:01 - Bo: {}\n"),
    **{f"mail_{kind}": partial(_corpus, "mail.eml", _MAIL.format(kind)) for kind in ("plain", "html")},
}
READERS = {name: (make, MAX_CHARACTERS) for name, make in _TURNS.items()}
READERS |= {name: (make, MAX_MESSAGE_CHARACTERS) for name, make in _MESSAGES.items()}
