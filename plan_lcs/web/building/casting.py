"""Has the server's loaded system answer as a bot from the page."""

import copy
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from plan_lcs.bots.source import NOW
from plan_lcs.decoding.constraints import Constraints
from plan_lcs.decoding.grounding import Grounding
from plan_lcs.errors import PlanLcsError
from plan_lcs.rows import Row
from plan_lcs.web.building.page_bot import PageBot

#: The key of a row that holds its `Casting`. JSON cannot hold one, so no client can forge it.
CASTING = "_casting"
_TEST_SEED = 0


@dataclass(frozen=True)
class Casting:
    """With the time of a `rehearsal`, it answers as `plan-lcs test` will: with nothing of the server's own."""

    bot: PageBot
    rehearsal: datetime | None = None

    def predict(self, system: Any, row: Row) -> Row:
        row = {key: value for key, value in row.items() if key != CASTING}
        token = NOW.set(self.rehearsal)
        try:
            return self._cast(system).predict_batch_json([row])[0]
        finally:
            NOW.reset(token)

    def _cast(self, system: Any) -> Any:
        bot, defined = self.bot, self.bot.definition
        needs_facts = bot.has_pages or defined.tasks or defined.triggers or self.rehearsal
        if not (hasattr(system, "pipeline") and system.pipeline.grounded):
            if needs_facts:
                raise PlanLcsError("only the joint system can run a bot with pages, tasks, triggers or tests.")
            return system
        if not (needs_facts or defined.setting or defined.unknown):  # a bot with nothing in it yet just chats
            return system
        cast, pipeline, own = copy.copy(system), system.pipeline, system.pipeline.grounding
        if self.rehearsal:
            own = Grounding(bot.knowledge(False))
            constraints = Constraints(pipeline.symbolic.types, "", ())
            pipeline = replace(pipeline, seed=_TEST_SEED, policy=None, constraints=constraints)
        knowledge = bot.knowledge(own.tell_secrets) if bot.has_pages else own.knowledge
        unknown = defined.unknown or own.unknown
        grounding = Grounding(knowledge, [bot.bot.source()], unknown, own.tell_secrets)
        cast.pipeline = replace(pipeline, grounding=grounding)
        return cast
