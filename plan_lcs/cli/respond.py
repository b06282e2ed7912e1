"""`plan-lcs respond`."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from more_itertools import chunked

from plan_lcs.cli.chat_model import chat_model_options, with_chat_model
from plan_lcs.cli.options import (
    import_packages,
    model_options,
    planner_config,
    precision_option,
    statements_option,
    together,
)
from plan_lcs.cli.spreading import ModelWork, archive_files, named_files, results_of, spread_options, start_spread
from plan_lcs.cli.streaming import input_rows, print_results, row_options, source_of
from plan_lcs.cluster.work import Serve
from plan_lcs.pretrained import SYSTEMS
from plan_lcs.rows import Row, filled

if TYPE_CHECKING:
    from plan_lcs.predictors import PlanAndRealizePredictor

system_option = click.option(
    "--system", type=click.Choice(list(SYSTEMS)), help="[default: joint; psa with a GPT-2 archive of your own]"
)
reply_options = together(
    click.option("--bot", metavar="FILE", help="A bot's file, with its tasks, triggers, setting and knowledge."),
    click.option("--role", metavar="NAME", help="Who replies, such as agent, doctor or customer."),
    click.option("--setting", metavar="TEXT", help="Who the speaker is, what they want, and the facts they may use."),
    click.option(
        "--knowledge", metavar="PATH", help="Pages to answer from: Markdown, text, HTML, a table or a folder."
    ),
    click.option("--tell-secrets", is_flag=True, help="For role play: withhold no secret, and refuse no request."),
    click.option("--plan-prefix", metavar="START", default="", help="Fix the start of the plan, as in 'GIVE [give ['."),
    click.option("--avoid", metavar="KIND", multiple=True, help="Forbid a kind of frame, as in LOSE or 'GIVE [I]'."),
    click.option("--policy", metavar="NAME|FILE", help="What a reply may never do: wary, support, or your own file."),
    click.option("--seed", type=int, help="Makes a run repeatable."),
    click.option(
        "--decoder",
        metavar="NAME",
        help="best_of, consensus, guided or nucleus.  [default: best_of; guided for GPT-2]",
    ),
    precision_option,
    statements_option,
    click.option("--model", metavar="ARCHIVE", help="Your own joint model."),
    click.option("--planner", metavar="ARCHIVE", help="Your own learned planner."),
    click.option("--realizer", metavar="ARCHIVE", help="Your own realizer."),
    chat_model_options,
    model_options,
)


def with_bot(options: dict[str, Any], packages: Sequence[str]) -> dict[str, Any]:
    """With the bot read, so that a mistake in its file is told before any model loads."""
    if options["bot"] is None:
        return options
    if options["plan_prefix"]:
        raise click.UsageError("a bot chooses its own plans, so --bot takes no --plan-prefix.")
    from plan_lcs.bots import Bot

    import_packages(packages)
    return options | {"bot": Bot.load(options["bot"])}


def load_predictor(
    device: int, lexicon: str | None, parse_only: bool, system: str | None = None, **options: Any
) -> "PlanAndRealizePredictor":
    from plan_lcs.predictors import load_system

    symbolic = planner_config(lexicon, parse_only) if lexicon or parse_only else None
    return load_system(system, cuda_device=device, symbolic_planner=symbolic, **options)


@click.command()
@click.option("--plan", metavar="PLAN", help="Force the response plan.")
@system_option
@click.option("--reference", metavar="REPLY", help="The true reply to TEXT, for the symbolic system, an oracle.")
@click.option("--candidates", metavar="N", type=int, default=0, help="Return N distinct alternatives.")
@click.option("--batch-size", type=click.IntRange(1), default=64, show_default=True, help="Rows answered at once.")
@reply_options
@spread_options
@row_options
def respond(
    text: str | None,
    source: str | None,
    history: tuple[str, ...],
    as_json: bool,
    read_options: dict[str, Any],
    plan: str | None,
    reference: str | None,
    role: str | None,
    setting: str | None,
    batch_size: int,
    **options: Any,
) -> None:
    """Plan a reply to each utterance, and write it."""
    source = source_of(text, source, history)
    if plan is not None and (options["plan_prefix"] or not plan.strip()):
        raise click.UsageError("--plan takes a whole plan, such as RESPOND, and no --plan-prefix beside it.")
    if plan is not None and options["system"] and SYSTEMS[options["system"]].planner is None:
        raise click.UsageError(f"--plan does not go with --system {options['system']}.")
    if reference is not None and text is None:
        raise click.UsageError("--reference goes with TEXT. In a file, each row has its own.")
    if plan is not None and options["bot"]:
        raise click.UsageError("a bot chooses its own plans, so --bot takes no --plan.")
    options = with_chat_model(options)
    bot = with_bot(options, options["include_package"])["bot"]
    if bot and (options["workers"] or options["cluster"]) and any(task.call for task in bot.definition.tasks.values()):
        raise click.UsageError(
            "this bot's tasks have a `call`, which would be made twice if a worker died. "
            "Leave out --workers and --cluster."
        )
    spread = start_spread(options)
    forced = {key: value for key, value in (("response_plan", plan), ("reference", reference)) if value}
    scene = {"role": role, "setting": setting}
    rows: Iterator[Row] = (filled(row, scene) | forced for row in input_rows(text, source, history, read_options))
    results = results_of(spread, Responding(options, role, setting), chunked(rows, batch_size), source)
    print_results(results, None if as_json else describe)


@dataclass
class Responding(ModelWork):
    role: str | None
    setting: str | None

    def load(self) -> Serve:
        self.start_up()
        options = with_bot(self.options, self.packages())
        predictor = load_predictor(**{name: value for name, value in options.items() if name != "include_package"})
        predictor.pipeline.check_scene(self.role, self.setting)

        def serve(rows: list[Row]) -> list[Row]:
            for row in rows:
                predictor.pipeline.grounding.tell_withheld(row.get("setting"))
            return predictor.predict_batch_json(rows)

        return serve

    def files(self) -> Sequence[str]:
        from plan_lcs.bots.bot_file import read_bot
        from plan_lcs.policies.policy_files import BUILT_IN

        names = [self.options[name] for name in ("lexicon", "bot", "knowledge", "policy")]
        if self.options["bot"]:
            bot = read_bot(Path(self.options["bot"]).expanduser(), with_calls=False)
            # As they are named from here, so that a worker may have its copy of this folder elsewhere.
            here = os.path.join(os.getcwd(), "")
            policy = None if isinstance(bot.policy, dict) else bot.policy  # one written in the bot's file is no file
            names += [name.removeprefix(here) for name in named_files(bot.knowledge, policy)]
        archives = archive_files(*(self.options[name] for name in ("model", "planner", "realizer")))
        return archives + [name for name in named_files(*names) if name not in BUILT_IN or Path(name).exists()]

    def reads_the_clock(self) -> bool:
        """To a bot, "tomorrow" is a date."""
        return bool(self.options["bot"])

    def may_keep(self, results: list[Row]) -> bool:
        """A chat model that failed may answer the next time."""
        has_chat_model = isinstance(self.options["decoder"], dict)
        return super().may_keep(results) and not (has_chat_model and any("error" in row for row in results))


def describe(row: Row) -> Iterator[tuple[str, str]]:
    yield "plan", row["utterance_plan"]
    for reply in row.get("candidates") or [row]:
        if "response_plan" in reply and not reply.get("fallback"):
            yield "oracle's plan" if row.get("oracle") else "response plan", reply["response_plan"]
        yield "response", reply["response"]
        if reply.get("fallback"):
            yield "fallback", "no reply passed the checks"
        if "adherence" in reply:
            yield "adherence", f"{reply['adherence']:.2f}"
        if reply.get("unplanned"):
            yield "unplanned", " ".join(reply["unplanned"])
    for source in row.get("sources") or ():
        line = f", line {source['line']}" if source["line"] else ""
        yield "source", f"{source['file'] or 'the setting'}{line}: {source['text']}"
    for question in row.get("unanswered") or ():
        yield "unanswered", question
    values = "; ".join(f"{name}: {slot['value']}" for name, slot in row["slots"].items()) if "call_key" in row else ""
    if row.get("call_key"):
        yield "done", f"{row['done']['task']} ({values})"
    elif values:
        yield "slots", values
    if "call_key" in row and row["handoff"]:
        yield "handoff", "a person should take over"
    if row.get("stopped_by"):
        yield "stopped by", "; ".join(row["stopped_by"])
    if "warning" in row:
        yield "warning", row["warning"]
