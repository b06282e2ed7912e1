"""The ready bots with which the page opens."""

from importlib.resources import files

import yaml

from plan_lcs.rows import Row
from plan_lcs.web.building.bot_form import form_of
from plan_lcs.web.building.bot_text import parsed


def ready_bots() -> list[Row]:
    """As the browser keeps a bot. `opener` is a first message to try, and the first bot is the empty one."""
    bots = yaml.safe_load(files("plan_lcs.web").joinpath("scenes.yaml").read_text(encoding="utf-8"))
    return [bot | {"form": form_of(parsed(bot["file"]))} for bot in bots]
