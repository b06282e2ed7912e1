"""Runs scripted conversations, with a stand-in for each task's call."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from plan_lcs.bots.bot import Bot, Conversation
from plan_lcs.bots.dialogue import Dialogue
from plan_lcs.bots.scripts import Script, ScriptedTurn
from plan_lcs.bots.slots import Context, Value
from plan_lcs.errors import PlanLcsError
from plan_lcs.rows import Row


@dataclass(frozen=True)
class Failure:
    turn: ScriptedTurn
    response: str | None
    differences: list[str]


class Rehearsal:
    """`options` are those of `load_system`."""

    def __init__(self, script: Script, **options: Any) -> None:
        self.script = script
        self._outcome: dict[str, str] | Exception = {}
        calls = {task.name: self._stand_in for task in script.bot.tasks.values() if task.call}
        self.bot = Bot(Dialogue(script.bot, calls), **options)

    def _stand_in(self, values: dict[str, Value], key: str) -> dict[str, str]:
        if isinstance(self._outcome, Exception):
            raise self._outcome
        return self._outcome

    def send(self, talk: Conversation, turn: ScriptedTurn) -> Row:
        self._outcome = turn.call
        return talk.send(turn.user)

    def failure_in(self, turns: list[ScriptedTurn]) -> Failure | None:
        """The first turn that goes wrong. Those after it would only follow it astray."""
        talk = self.bot.conversation(self.script.now)
        for turn in turns:
            try:
                row = self.send(talk, turn)
            except PlanLcsError as error:
                return Failure(turn, None, [str(error)])
            if differences := list(self._differences(turn.expected, row)):
                return Failure(turn, row["response"], differences)
        return None

    def _differences(self, expected: dict[str, Any], row: Row) -> Iterator[str]:
        found = row | {"done": row["done"] and row["done"]["task"], "unanswered": bool(row.get("unanswered"))}
        for key in ("task", "asking", "done", "handoff", "unanswered"):
            if key in expected and expected[key] != found[key]:
                yield f"{key} is {_shown(found[key])}, not {_shown(expected[key])}"
        for name, wanted in expected.get("slots", {}).items():
            value = row["slots"].get(name, {}).get("value")
            if not self._is_same(name, value, wanted):
                yield f"slot {name} is {_shown(value)}, not {_shown(wanted)}"
        sources = [f"{source['file']}: {source['text']}" for source in row.get("sources") or ()]
        if expected.get("sources") == [] and sources:
            yield f"there is a source: {sources[0]}"
        for words in expected.get("sources", ()):
            if not _has(" ".join(sources), words):
                yield f'no source has "{words}"'
        yield from (f'the reply lacks "{one}"' for one in expected.get("says", ()) if not _has(row["response"], one))
        yield from (f'the reply has "{one}"' for one in expected.get("never_says", ()) if _has(row["response"], one))

    def _is_same(self, name: str, value: Value | None, wanted: str | None) -> bool:
        """A phone number may be written with its dashes, and a time as 7 pm."""
        if value is None or wanted is None or str(value) == wanted:
            return (value is None) == (wanted is None)
        kinds = (task.slots[name].type for task in self.script.bot.tasks.values() if name in task.slots)
        context = Context(self.script.now) if self.script.now else Context()
        return any(kind.written(wanted, context) == value for kind in kinds)


def _has(text: str, words: str) -> bool:
    return " ".join(words.casefold().split()) in " ".join(text.casefold().split())


def _shown(value: Any) -> str:
    return "none" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
