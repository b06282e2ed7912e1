"""The learned planner and the realizer as Predictors, alone and together."""

import copy
import functools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from allennlp.data import DatasetReader
from allennlp.models import Model
from allennlp.predictors import Predictor

from plan_lcs.archives import open_archive
from plan_lcs.bots import Bot
from plan_lcs.decoding import Decoder
from plan_lcs.decoding.constraints import Constraints
from plan_lcs.decoding.grounding import UNKNOWN, Grounding
from plan_lcs.decoding.pipeline import Pipeline
from plan_lcs.decoding.stages import PLANNER, REALIZER, Stage
from plan_lcs.errors import PlanLcsError
from plan_lcs.frame_sources import FrameSource
from plan_lcs.knowledge.answering import Knowledge
from plan_lcs.policies import Policy
from plan_lcs.predictors.base import RowPredictor, build, move_labeller
from plan_lcs.pretrained import DEFAULT_SYSTEM, SYSTEMS, bundled
from plan_lcs.rows import Row, filled, text_problem
from plan_lcs.symbolic import SymbolicPlanner

MAX_CANDIDATES = 20

P = TypeVar("P", bound="LearnedPredictor")


class LearnedPredictor(RowPredictor):
    """
    # Parameters

    seed : with one, a row's result depends on the seed and the row alone.
    decoder : "best_of", "guided", "nucleus", a `Decoder` or its config. By default the first for a joint model, and
        the second for GPT-2.
    precision : "auto" is the fastest for the model and the device; "fp16" halves the weights; "fp32" is exact.
    candidates : how many distinct alternatives to return in `candidates`.
    plan_prefix : the start of every learned plan, such as "GIVE [give [".
    avoid : kinds of frame to forbid, such as "LOSE" or "GIVE [I]".
    symbolic_planner : replaces the one that the model was trained with.
    policy : what a reply may never do, and what it must: a built-in name, a file, a mapping or a `Policy`.
    statements : show statements in `utterance_plan`. A joint model reads them either way.
    """

    task: str

    def __init__(
        self,
        model: Model,
        dataset_reader: DatasetReader,
        frozen: bool = True,
        seed: int | None = None,
        decoder: Decoder | str | dict[str, Any] | None = None,
        precision: str = "auto",
        candidates: int = 0,
        plan_prefix: str = "",
        avoid: Sequence[str] = (),
        symbolic_planner: SymbolicPlanner | str | dict[str, Any] | None = None,
        statements: bool = False,
        policy: Policy | str | Path | dict[str, Any] | None = None,
    ) -> None:
        stage = Stage.of(self.task, model, dataset_reader, precision)
        super().__init__(model, dataset_reader, frozen)
        if not 0 <= candidates <= MAX_CANDIDATES:
            raise PlanLcsError(f"candidates must be from 0 to {MAX_CANDIDATES}, not {candidates}.")
        symbolic = build(SymbolicPlanner, symbolic_planner or stage.reader.symbolic_planner)
        move_labeller(symbolic, self.cuda_device)
        if statements:
            symbolic = copy.copy(symbolic)
            symbolic.statements = True
        if decoder is None or isinstance(decoder, dict):
            decoder = {"type": stage.reader.default_decoder} | (decoder or {})
        self.precision = precision
        self.pipeline = Pipeline(
            symbolic,
            planner=(lambda: stage) if self.task == PLANNER else None,
            realizer=stage if self.task == REALIZER else None,
            decoder=build(Decoder, decoder),
            constraints=Constraints(symbolic.types, plan_prefix, avoid),
            seed=seed,
            candidates=candidates,
            policy=None if policy is None else Policy.load(policy, symbolic),
        )
        self.pipeline.constraints.check_notation(stage.reader.notation)

    @property
    def notation(self) -> int:
        """2 if the model knows statements, else 1."""
        return self.pipeline.notation

    @classmethod
    def pretrained(cls: type[P], archive: str | Path | None = None, cuda_device: int = -1, **options: Any) -> P:
        """From the bundled archive, or from yours. `options` are the constructor's."""
        stage = _open(cls.task, archive or bundled(cls._default_archive(options)), cuda_device)
        return cls(stage.model, stage.reader, **options)

    @classmethod
    def _default_archive(cls, options: Mapping[str, Any]) -> str:
        return cls.task

    def predict_batch_json(self, inputs: list[Row]) -> list[Row]:
        return self.pipeline(inputs)


@Predictor.register("planner")
class PlannerPredictor(LearnedPredictor):
    """Adds `response_plan`, after the utterance's own plan. Takes the parameters of `LearnedPredictor`."""

    task = PLANNER


@Predictor.register("realizer")
class RealizerPredictor(LearnedPredictor):
    """Adds `response` and `adherence` to rows with a `response_plan`. Takes the parameters of `LearnedPredictor`."""

    task = REALIZER


@Predictor.register("plan_and_realize")
class PlanAndRealizePredictor(RealizerPredictor):
    """Plans the reply, unless the row forces a plan, and writes it. Also takes the parameters of `LearnedPredictor`.

    # Parameters

    planner : a learned planner's archive. By default a joint model plans for itself, and GPT-2 gets the bundled one.
    bot : a bot's file, or a `Bot`. Its role, setting, knowledge, policy and `unknown` hold where no other is given.
    knowledge : a file or a folder of pages to answer from.
    sources : other sources of frames, which are asked before the knowledge: objects, registered names or configs.
    unknown : what is said to a question that nothing answers.
    tell_secrets : for role play: let the model read the secrets of a setting or a page, and agree to what it is asked.
    grounded : with False, every plan is the learned planner's, and a setting is only a prompt.
    """

    def __init__(
        self,
        model: Model,
        dataset_reader: DatasetReader,
        planner: str | Path | None = None,
        knowledge: str | Path | None = None,
        sources: Sequence[FrameSource | str | dict[str, Any]] = (),
        unknown: str | None = None,
        tell_secrets: bool = False,
        grounded: bool = True,
        bot: Bot | str | Path | None = None,
        **options: Any,
    ) -> None:
        self.bot = bot if bot is None or isinstance(bot, Bot) else Bot.load(bot)
        sources = [sources] if isinstance(sources, str | dict) else sources
        if self.bot:
            defined = self.bot.definition
            knowledge, unknown = knowledge or defined.knowledge, unknown or defined.unknown
            options["policy"] = options.get("policy") or defined.policy
            sources = [self.bot.source(), *sources]
        super().__init__(model, dataset_reader, **options)
        own = self.pipeline.last_stage
        self.pipeline.grounded = grounded and own.reader.reads_setting and self.notation > 1
        if (knowledge is not None or sources) and not self.pipeline.grounded:
            raise PlanLcsError("only the joint system can answer from facts.").about("knowledge")
        if problem := text_problem(unknown or ""):
            raise PlanLcsError(problem, subject="`unknown`", field="unknown")
        built = [build(FrameSource, each) for each in sources]
        self.pipeline.grounding = Grounding(Knowledge(knowledge, tell_secrets), built, unknown or UNKNOWN, tell_secrets)
        if planner is None and own.does(PLANNER):
            self.pipeline.planner = lambda: own
        else:
            self.plan_with(planner or bundled(PLANNER), now=planner is not None)
        if self.bot:
            self.pipeline.check_scene(**self.bot.scene)
        if self.bot and self.pipeline.policy:
            self.bot.check_against(self.pipeline.policy)

    def predict_batch_json(self, inputs: list[Row]) -> list[Row]:
        scene = self.bot.scene if self.bot else {}
        return self.pipeline([filled(row, scene) if scene and isinstance(row, dict) else row for row in inputs])

    @classmethod
    def _default_archive(cls, options: Mapping[str, Any]) -> str:
        """A planner of one's own goes with the paper's realizer."""
        return REALIZER if options.get("planner") else SYSTEMS[DEFAULT_SYSTEM].realizer

    def plan_with(self, archive: str | Path, now: bool = True) -> None:
        """Take plans from this archive. Unless it is loaded `now`, it is when a row first needs a plan."""
        cuda_device, precision, constraints = self.cuda_device, self.precision, self.pipeline.constraints

        @functools.cache
        def load() -> Stage:
            stage = _open(PLANNER, archive, cuda_device, precision)
            constraints.check_notation(stage.reader.notation)
            return stage

        self.pipeline.planner = load
        if now:
            load()

    def without_plans(self) -> "PlanAndRealizePredictor":
        """A predictor that shares this one's model, and writes straight from the conversation."""
        reader = self.pipeline.last_stage.reader
        if reader.use_plan and not reader.plan_is_optional:
            raise PlanLcsError("this realizer was trained with plans, so it cannot be the no-plan system.")
        other = copy.copy(self)
        other.pipeline = replace(self.pipeline, plans=False)
        return other


def _open(task: str, path: str | Path, cuda_device: int, precision: str = "fp32") -> Stage:
    archive = open_archive(path, cuda_device)
    return Stage.of(task, archive.model, archive.validation_dataset_reader, precision, str(path))
