"""Calibrates one system's decoder, by decoding the same turns over and over."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from more_itertools import map_reduce

from plan_lcs.decoding import ConsensusDecoder, Decoder, Draft
from plan_lcs.decoding.biases import PLAN_END, REPLY_END
from plan_lcs.decoding.consensus import Sample
from plan_lcs.decoding.pipeline import Pipeline
from plan_lcs.errors import PlanLcsError
from plan_lcs.evaluation.fitting import Profile, fitted, profile_of
from plan_lcs.evaluation.items import with_plans
from plan_lcs.evaluation.runner import Runner, results_of
from plan_lcs.evaluation.systems import system_named
from plan_lcs.plans import RESPOND, Plan
from plan_lcs.predictors.base import build
from plan_lcs.rows import Row
from plan_lcs.symbolic.annotator import Annotator

# The first two decode every turn again. The last only chooses again among the same samples.
_PLAN_ROUNDS, _REPLY_ROUNDS, _CHOICE_ROUNDS = 8, 5, 30
_SAMPLING_KEYS = ("drafts", "top_p", "type_top_p", "temperature", "max_tokens")

Config = Mapping[str, Any]


class Fit(NamedTuple):
    """A decoder's config with its biases, and what it gives for each item."""

    decoder: dict[str, Any]
    samples: list[Sample]


@dataclass
class Calibrator:
    runner: Runner
    name: str
    rows: Sequence[Row]
    annotate: Annotator
    seed: int = 0

    def fit(self, config: Config, reply_length: bool = True) -> Fit:
        """Without `reply_length`, only the plans are calibrated."""
        plan_keys = [PLAN_END, *self.types] if system_named(self.name).has_plans else []
        reply_keys = [REPLY_END] if reply_length else []
        if config["type"] == "consensus":
            return self._fit_choice(config, plan_keys + reply_keys)
        biases, items = {}, self.items
        if plan_keys:
            biases = self._fitted(lambda new: self._decoded(config, new, items, "plans"), plan_keys, _PLAN_ROUNDS)
            planned = zip(items, self._decoded(config, biases, items, "plans"), strict=True)
            items = [item | {"response_plan": str(sample.plan or Plan())} for item, sample in planned]
        ending = self._fitted(lambda new: self._decoded(config, new, items, "replies"), reply_keys, _REPLY_ROUNDS)
        return Fit({**config, "biases": biases | ending}, self._decoded(config, ending, items, "replies"))

    @cached_property
    def items(self) -> list[Row]:
        """With plans in the model's own notation."""
        annotate = self.annotate
        own = Annotator(annotate.planner, cache=annotate.store.folder is not None, notation=self._pipeline.notation)
        return with_plans(self.rows, own, "planning the items")

    @cached_property
    def true(self) -> Profile:
        readable = self._pipeline.last_stage.reader.readable
        samples = [Sample(readable(self._parsed(item["reference_plan"])), item["reference"]) for item in self.items]
        return profile_of(samples, self.types)

    @property
    def types(self) -> list[str]:
        return [*self.annotate.planner.types, RESPOND]

    @cached_property
    def _pipeline(self) -> Pipeline:
        return replace(self.runner.load(self.name).pipeline, seed=self.seed)

    def _fitted(self, decode: Callable[[dict[str, float]], list[Sample]], keys: list[str], rounds: int) -> Profile:
        return fitted(lambda biases: profile_of(decode(biases), self.types), self.true, keys, rounds)

    def _fit_choice(self, config: Config, keys: list[str]) -> Fit:
        decoder = build(Decoder, dict(config))
        assert isinstance(decoder, ConsensusDecoder)
        pools = [list(zip(decoder.standings(pool), pool, strict=True)) for pool in self.pools(config)]

        def chosen(biases: dict[str, float]) -> list[Sample]:
            return [max(pool, key=lambda each: each[0].worth(biases))[1] for pool in pools]

        biases = self._fitted(chosen, keys, _CHOICE_ROUNDS)
        return Fit({**config, "biases": biases}, chosen(biases))

    def pools(self, config: Config) -> list[list[Sample]]:
        """For each item, the samples that a consensus decoder would choose from."""
        sampling = {key: config[key] for key in _SAMPLING_KEYS if key in config}

        def draw(items: list[Row]) -> list[list[Row]]:
            decoder = _Recording(**sampling)
            replace(self._pipeline, decoder=decoder, checks=())(items)
            pools = map_reduce(decoder.seen, lambda draft: draft.job.row["id"], Draft.results)
            return [pools.get(item["id"], [{}]) for item in items]

        pools = self.runner.results(self.name, ["samples", sampling, self.seed], self.items, draw)
        return [list(map(self._sample, pool)) for pool in pools]

    def _decoded(self, config: Config, biases: dict[str, float], items: list[Row], wanted: str) -> list[Sample]:
        config = {**config, "biases": {key: bias for key, bias in biases.items() if bias}}
        pipeline = replace(self._pipeline, decoder=build(Decoder, config))
        pipeline = replace(pipeline, realizer=None) if wanted == "plans" else pipeline
        results = self.runner.results(
            self.name, [wanted, config, self.seed], items, lambda new: results_of(pipeline(new))
        )
        if all("error" in result for result in results):
            raise PlanLcsError(f"{self.name} failed on every turn. The first: {results[0]['error']}")
        return list(map(self._sample, results))

    def _sample(self, result: Row) -> Sample:
        plan = result.get("response_plan")
        return Sample(self._parsed(plan) if plan else None, result.get("response", ""))

    def _parsed(self, plan: str) -> Plan:
        return Plan.parse(plan, self.annotate.planner.types)


class _Recording(ConsensusDecoder):
    def __init__(self, **sampling: Any) -> None:
        super().__init__(**sampling)
        self.seen: list[Draft] = []

    def shortlist(self, drafts: list[Draft]) -> list[Draft]:
        self.seen += drafts
        return drafts
