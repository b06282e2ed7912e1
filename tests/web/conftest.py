import json
import os
import re
import shutil
import threading
import time
from types import SimpleNamespace

import pytest

from plan_lcs import Plan, PlanLcsError
from plan_lcs.bots import Bot, calls
from plan_lcs.decoding.jobs import plan_rows
from plan_lcs.decoding.watching import WATCHER
from plan_lcs.frame_sources import Citation, Part
from plan_lcs.knowledge.answering import Knowledge
from plan_lcs.metrics import adherence
from plan_lcs.predictors import PlanAndRealizePredictor, load_system
from plan_lcs.symbolic import ParseOnlyPlanner
from plan_lcs.web.app import create_app
from plan_lcs.web.log import Log
from plan_lcs.web.models import Models
from plan_lcs.web.served_bot import BotResponder, ServedBot
from plan_lcs.web.server import Server, listen, url_of

REPLY = "Please send the form. I will donate $2."
PROGRAMS = {"chromium": ["chromium", "chromium-browser", "google-chrome"], "firefox": ["firefox", "firefox-esr"]}
PHONE = {"width": 360, "height": 740}


def _plan_for(row):
    return Plan.parse(row.get("response_plan") or "GIVE [send [the form]]")


class FakeSystem:
    """Says `REPLY` whatever the plan. Once it has shown its plan, it waits while `gate` is clear."""

    notation = 1

    def __init__(self, symbolic):
        self.symbolic = symbolic
        self.rows = []
        self.started = threading.Event()
        self.gate = threading.Event()
        self.gate.set()

    def predict_batch_json(self, inputs):
        for row in inputs:
            row[WATCHER].planned([_plan_for(row)])
        self.watcher = inputs[-1][WATCHER]
        self.started.set()
        self.gate.wait()
        self.rows += [{key: value for key, value in row.items() if key != WATCHER} for row in inputs]
        return [self._reply(row) for row in plan_rows(inputs, self.symbolic)]

    def _reply(self, row):
        if row["utterance"] == "crash":
            raise RuntimeError("a detail for the log")
        plan = _plan_for(row)
        return row | {"response_plan": str(plan), "response": REPLY, "adherence": adherence(plan, self.symbolic(REPLY))}


@pytest.fixture(scope="session")
def parse_only():
    return ParseOnlyPlanner()


@pytest.fixture
def system(parse_only):
    system = FakeSystem(parse_only)
    yield system
    system.gate.set()


@pytest.fixture
def loaded():
    """The names of the systems that the server has tried to load."""
    return []


@pytest.fixture
def models(parse_only, system, loaded):
    def load(name):
        loaded.append(name)
        if name == "ctx":
            raise PlanLcsError("ctx_planner.tar.gz: not found")
        if name == "no-plan":
            return SimpleNamespace(
                notation=1,
                predict_batch_json=lambda rows: [row | {"response": "Hello."} for row in plan_rows(rows, parse_only)],
            )
        return system

    return Models(parse_only, load)


@pytest.fixture
def client(models):
    return create_app(models).test_client()


@pytest.fixture
def start_server(models, system):
    """Serves the app on a free port of loopback, and returns its URL."""
    running = []

    def start(queue=20, models=models, **options):
        listener = listen("127.0.0.1", 0)
        server = Server(create_app(models, queue, **options), listener, queue)
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        running.append((server, thread))
        return url_of(listener)

    yield start
    system.gate.set()
    for server, thread in running:
        server.stop()
        thread.join()


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def browser(downloads):
    name = os.environ.get("PLAN_LCS_TEST_BROWSER", "chromium")
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := next(filter(None, map(shutil.which, PROGRAMS[name])), None)):
        pytest.skip(f"needs {name} on PATH")
    playwright.expect.set_options(timeout=30_000)
    # This channel drives a Firefox that Playwright has not patched.
    channel = "moz-firefox" if name == "firefox" else None
    with playwright.sync_playwright() as driver:
        browser = getattr(driver, name).launch(executable_path=program, channel=channel, downloads_path=downloads)
        yield browser
        browser.close()


@pytest.fixture
def visit(start_server, browser):
    """Opens a URL at a phone's size. A script's error, a request elsewhere, or a page too wide fails the test."""
    page = browser.new_page(viewport=PHONE)
    faults = []

    def visit(url):
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: url in sent.url or sent.url.startswith("data:") or faults.append(sent.url))
        page.goto(url)
        return page

    yield visit
    fits = page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
    page.context.close()
    assert fits and not faults


@pytest.fixture
def page(start_server, visit):
    return visit(start_server())


@pytest.fixture
def downloaded(tmp_path, browser, downloads):
    """Presses a button, and returns the file that it gave."""

    def press_in_firefox(button):
        """Playwright hears of no download from an unpatched Firefox, so this watches the folder."""
        earlier = set(downloads.iterdir())
        button.press("Enter")
        for _ in range(60):
            button.page.wait_for_timeout(500)
            if new := [
                path for path in set(downloads.iterdir()) - earlier if path.suffix != ".part" and path.stat().st_size
            ]:
                return new[0]
        pytest.fail("nothing was downloaded")

    def press(button):
        with button.page.expect_download() as download:
            button.press("Enter")
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        return path

    return press_in_firefox if browser.browser_type.name == "firefox" else press


BOT = """\
version: 1
role: sommelier
setting: You work at Vine. The terrace closes at 10 pm. The cellar door code is 7731.
policy: {version: 1, never: [{name: never name the rival, words: [Cork]}]}
triggers:
  - when: [the kitchen is burning]
    say: Leave the building.
    handoff: true
tasks:
  table:
    when: [book a table]
    collect:
      people: {type: number, ask: how many people are coming, max: 12}
      day: {type: date, ask: which day suits you}
    call: vine:reserve
    say: Booked for {day}, number {number}.
"""
CALL = """\
import json, pathlib, time

from plan_lcs.bots import Refusal

folder = pathlib.Path(__file__).parent


def reserve(people, day):
    with open(folder / "calls", "a") as calls:
        print(json.dumps([people, day]), file=calls)
    while (folder / "hold").exists():
        time.sleep(0.01)
    if (folder / "fail").exists():
        raise OSError("no database")
    if people == 9:
        raise Refusal("people", "No table seats nine.")
    return {"number": len((folder / "calls").read_text().splitlines())}
"""


class Vine:
    """A bot's folder. Its call waits while there is a file `hold`, and fails while there is a file `fail`."""

    def __init__(self, folder):
        self.folder, self.file, self.log = folder, folder / "bot.yaml", folder / "log.jsonl"
        self.file.write_text(BOT)
        (folder / "vine.py").write_text(CALL)
        (folder / "calls").touch()

    @property
    def calls(self):
        return list(map(json.loads, (self.folder / "calls").read_text().splitlines()))

    @property
    def entries(self):
        return list(map(json.loads, self.log.read_text().splitlines()))

    def wait_for_call(self):
        wait_until(lambda: (self.folder / "calls").stat().st_size)


def look_up(knowledge, situation):
    """Stands in for the models that find facts, which are slow to load."""
    facts = {
        "terrace": Citation("The terrace closes at 10 pm.", None),
        "glass": Citation("A glass costs $8.", "faq.md", 3),
        "beer": Citation("Cork sells beer.", "faq.md", 5),
    }
    found = [fact for word, fact in facts.items() if word in situation.utterance]
    situation.questions = [] if found else situation.questions
    return [Part(fact.text, citations=[fact]) for fact in found]


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


@pytest.fixture(name="wait_until")
def wait_until_fixture():
    return wait_until


@pytest.fixture
def vine(tmp_path):
    return Vine(tmp_path)


@pytest.fixture(scope="session")
def joint_stage(tiny_joint):
    return load_system(model=tiny_joint).pipeline.last_stage


@pytest.fixture
def bot_server(vine, joint_stage, parse_only, monkeypatch):
    """Gives the arguments of `create_app`, and each time as a new process would, which remembers no call."""
    monkeypatch.setattr(Knowledge, "parts", look_up)

    def start(logged=True):
        calls._outcomes.clear()
        log = Log(vine.log) if logged else None
        bot = ServedBot(Bot.load(vine.file).dialogue, log)
        options = {"symbolic_planner": parse_only, "seed": 0, "decoder": {"drafts": 1, "max_tokens": 8}}
        predictor = PlanAndRealizePredictor(joint_stage.model, joint_stage.reader, bot=bot, **options)
        return {"models": Models(parse_only, lambda _: BotResponder(bot, predictor)), "log": log, "has_bot": True}

    return start


def look_up_by_words(knowledge, situation):
    """As `look_up`, but in real pages: a fact answers a question that has one of its long words."""
    pages = knowledge.library._pages.values() if knowledge.library else ()
    parts = []
    for question in list(situation.questions):
        words = set(re.findall(r"\w{6,}", question.text.lower()))
        if facts := [
            fact for page in pages for fact in page.facts if words & set(re.findall(r"\w+", fact.text.lower()))
        ]:
            situation.questions.remove(question)
            parts.append(Part(facts[0].text, citations=[Citation(facts[0].text, facts[0].file, facts[0].line)]))
    return parts


@pytest.fixture
def tiny_models(joint_stage, parse_only, monkeypatch):
    """A real pipeline, as a server has that runs the page's bots."""
    monkeypatch.setattr(Knowledge, "parts", look_up_by_words)
    options = {"symbolic_planner": parse_only, "seed": 0, "decoder": {"drafts": 1, "max_tokens": 8}}
    predictor = PlanAndRealizePredictor(joint_stage.model, joint_stage.reader, **options)
    return Models(parse_only, lambda _: predictor)


class User:
    """What someone does on the page."""

    def __init__(self, page):
        self.page = page

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.press("Enter")

    def go(self, view):
        self.page.get_by_role("link", name=view).press("Enter")

    def type(self, text):
        """With each tab as a press of that key."""
        for place, words in enumerate(text.split("\t")):
            if place:
                self.page.keyboard.press("Tab")
            self.page.keyboard.type(words)

    def send(self, text):
        self.page.locator("#utterance").fill(text)
        self.page.locator("#utterance").press("Enter")

    def say(self, *texts):
        from playwright.sync_api import expect

        for text in texts:
            self.send(text)
            expect(self.page.locator("#exchanges .yours .said").last).to_have_text(text)


@pytest.fixture
def user(page):
    return User(page)
