import subprocess
import sys

import pytest

from plan_lcs import PlanLcsError
from plan_lcs.bots import Bot

TASK = "version: 1\ntasks:\n  book:\n    when: [book]\n    collect:\n      pet: {type: choice, of: [dog, cat]}\n"


def test_only_the_version_is_needed(write_bot):
    assert Bot.load(write_bot("version: 1")).definition.tasks == {}


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "`version: 1`"),
        ("role: x\nversion: 2", 2, "`version: 1`"),
        ("version: 1\nknowlege: faq.md", 2, "Did you mean `knowledge`?"),
        ("version: 1\nknowledge: table.py", 2, "Did you mean `tables.py`?"),
        ("version: 1\npolicy: suport", 2, "Did you mean `support`?"),
        ("version: 1\nunknown: Sorry: no idea", 2, "put quotes around"),
        ("version: 1\ntriggers:\n  - when: [fire]\n    handoff: true", 3, "`say` is missing"),
        ("version: 1\ntriggers:\n  - when: [fire]\n    say: Run\n    handoff: ture", 5, "neither true nor false"),
        ("version: 1\ntasks:\n  book:\n    say: Done", 3, "nothing starts this task"),
        (TASK + "      day: {type: dat}", 7, "Did you mean `date`?"),
        (TASK + "      day: {typ: date}", 7, "Did you mean `type`?"),
        (TASK + "      day: {type: date, ask: the day, please}", 7, "quotes around a text with a comma"),
        (TASK + "      day: {type: date, if: {pets: dog}}", 7, "Did you mean `pet`?"),
        (TASK + "      day: {type: date, if: {pet: cow}}", 7, "It can be dog or cat."),
        (TASK + "      size: {type: choice}", 7, "`of: [small, large]`"),
        (TASK + "      size:\n        type: number\n        max: lots", 9, "expected a number"),
        (TASK + "      code: {type: pattern, pattern: '[A-'}", 7, "no regular expression"),
        (TASK + "      confirm: yes_no", 7, "other than `confirm`"),
        (TASK + "    say: Bring the {pets}.", 7, "Did you mean `pet`?"),
        (TASK + "    call: tables.reserve", 7, "module:function"),
        (TASK + "    call: table:reserve", 7, "Did you mean `tables`?"),
        (TASK + "    call: tables:reserv", 7, "Did you mean `reserve`?"),
    ],
)
def test_a_mistake_has_its_line_and_a_way_out(write_bot, text, line, words):
    with pytest.raises(PlanLcsError) as error:
        Bot.load(write_bot(text))
    assert f"bot.yaml, line {line}: " in str(error.value) and words in str(error.value)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def f(pet, pets): ...", "`pets`, which is no slot"),
        ("async def f(pet): ...", "async"),
        ("1 / 0", "ZeroDivision"),
    ],
)
def test_a_call_that_could_not_work_is_refused_at_once(write_bot, code, words):
    with pytest.raises(PlanLcsError, match=words):
        Bot.load(write_bot(TASK + "    call: tables:f", code))


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("faq.txt", "We are open 9 am – 5 pm.".encode("utf-16")),
        ("faq.html", b"<meta charset=windows-1252><p>Open <b>9 am</b> \x96 5 pm<!-- Open 1 to 2 pm -->"),
        ("faq.csv", b"Day,Hours\nMonday,9 am to 5 pm"),
    ],
)
def test_opening_hours_are_read_as_the_knowledge_is(write_bot, name, page):
    path = write_bot(f"version: 1\nknowledge: {name}")
    path.with_name(name).write_bytes(page)
    assert Bot.load(path).definition.hours == [(9 * 60, 17 * 60)]


def test_a_file_is_checked_without_torch(write_bot):
    code = "import sys; from plan_lcs.bots import Bot; Bot.load(sys.argv[1]); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, write_bot()]).returncode == 0


def test_pasted_text_is_read_as_typed_text(talk_to):
    slot = "{type: choice, of: [cre\u0300me\u00a0pie, tart], ask: which\u00a0one}"
    talk = talk_to(f"version: 1\ntasks: {{a: {{opens: true, collect: {{sweet: {slot}}}}}}}")
    assert talk.say("Hello")["response"] == "Could you tell me which one?"
    assert talk.say("crème pie")["values"] == {"sweet": "crème pie"}
