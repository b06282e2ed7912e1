"""Chooses each side's decoding on the validation split, and writes the calibrations for `evaluate`.

python benchmarks/fair_trial.py --device 0 -o calibration.json > validation.jsonl

Planned and unplanned systems get the same temperatures, the same number of samples and the same rule. CTX
samples as PSA does, with biases of its own.
"""

import json
from dataclasses import asdict
from itertools import product
from pathlib import Path
from statistics import geometric_mean

import click

from plan_lcs.corpora import read_rows
from plan_lcs.evaluation.calibrating import Calibrator
from plan_lcs.evaluation.calibrations import Calibration, write_calibrations
from plan_lcs.evaluation.fitting import profile_of
from plan_lcs.evaluation.items import choose_items
from plan_lcs.evaluation.runner import Runner
from plan_lcs.evaluation.systems import decoding_of, system_named
from plan_lcs.files import cache_folder
from plan_lcs.metrics.diversity import distinct
from plan_lcs.metrics.overlap import bleu, cider, rouge_l
from plan_lcs.metrics.planning import action_accuracy, type_f1
from plan_lcs.metrics.tokens import tokenized
from plan_lcs.plans import Plan
from plan_lcs.result_cache import Store
from plan_lcs.symbolic import LcsPlanner
from plan_lcs.symbolic.annotator import Annotator

TURNS = 1400
TEMPERATURES = {"nucleus": (0.7, 0.6), "consensus": (0.7, 0.9)}
TYPE_TOP_PS = {"nucleus": (0.3, 1.0), "consensus": (1.0,)}
PLAN_WEIGHTS = (0.0, 0.25, 0.5, 1.0)
JUDGED_BY = ("BLEU-1", "BLEU-4", "ROUGE-L", "CIDEr")
MAX_SHARE_MISS = 0.02
# Colder sampling raises every overlap by repeating itself. These are shares of the plain baseline's distinct-2.
LEAST_VARIETY = {"nucleus": 0.9, "consensus": 0.6}


def samplings(name: str, decoder: str) -> list[dict]:
    type_top_ps = TYPE_TOP_PS[decoder][: None if system_named(name).has_plans else 1]
    return [
        {"type": decoder, "top_p": 0.9, "type_top_p": type_top_p, "temperature": temperature}
        | ({"drafts": 8} if decoder == "consensus" else {})
        for temperature, type_top_p in product(TEMPERATURES[decoder], type_top_ps)
    ]


def tried(calibrator: Calibrator, sampling: dict, source: str) -> list[dict]:
    """Each way to choose among these samples, with and without a bias on ending a reply, and its scores."""
    name, by_plans = calibrator.name, sampling["type"] == "consensus" and system_named(calibrator.name).has_plans
    configs = [sampling | {"plan_weight": weight} for weight in PLAN_WEIGHTS] if by_plans else [sampling]
    fitted_on = {"source": source, "split": "validation", "roles": [], "turns": len(calibrator.items)}
    trials = []
    for config, reply_length in product(configs, (False, True)):
        decoder, samples = calibrator.fit(config, reply_length)
        calibration = Calibration(name, decoder, calibrator.runner.checksums(name), fitted_on)
        trials.append({"calibration": asdict(calibration), "scores": scores_of(calibrator, samples)})
    return trials


def scores_of(calibrator: Calibrator, samples: list) -> dict[str, float]:
    true = [tokenized(item["reference"]) for item in calibrator.items]
    given = [tokenized(sample.text) for sample in samples], [[each] for each in true]
    scores = {**bleu(*given), "ROUGE-L": rouge_l(*given), "CIDEr": cider(*given), "distinct-2": distinct(given[0], 2)}
    profile = profile_of(samples, calibrator.types)
    if system_named(calibrator.name).has_plans:
        plans = [sample.plan for sample in samples], [Plan.parse(item["reference_plan"]) for item in calibrator.items]
        scores |= {"action accuracy": action_accuracy(*plans)} | type_f1(*plans, calibrator.types)
        scores["share miss"] = max(abs(profile[name] - calibrator.true[name]) for name in calibrator.types)
    return {key: float(value) for key, value in (scores | profile).items()}


def plain_variety(calibrator: Calibrator) -> float:
    """Of the unplanned system, uncalibrated."""
    return scores_of(calibrator, calibrator.fit(decoding_of("no-plan", {}), False).samples)["distinct-2"]


def is_like(sampling: dict, calibration: Calibration) -> bool:
    return sampling.items() <= calibration.decoder.items()


def chosen(trials: list[dict], variety: float) -> Calibration:
    """Of those with true shares of types and enough variety, the highest geometric mean of four overlaps."""

    def rank(trial: dict) -> tuple:
        scores = trial["scores"]
        overlap = geometric_mean(scores[key] + 1e-9 for key in JUDGED_BY)
        least = variety * LEAST_VARIETY[trial["calibration"]["decoder"]["type"]]
        return scores.get("share miss", 0) <= MAX_SHARE_MISS, min(least, scores["distinct-2"]), overlap

    return Calibration(**max(trials, key=rank)["calibration"])


@click.command(help=__doc__)
@click.option("--output", "-o", required=True, type=Path)
@click.option("--device", default=-1, help="A GPU's number.")
@click.option("--limit", default=TURNS)
def main(output: Path, device: int, limit: int) -> None:
    items, symbolic = choose_items(list(read_rows("paper")), "validation", limit), LcsPlanner()
    runner = Runner(symbolic, {}, {}, "auto", device, Store(cache_folder() / "samples"))
    calibrators = {name: Calibrator(runner, name, items, Annotator(symbolic)) for name in ("no-plan", "psa", "ctx")}
    variety, calibrations = plain_variety(calibrators["no-plan"]), []
    for decoder, name in product(TEMPERATURES, calibrators):
        ways = [each for each in samplings(name, decoder) if name != "ctx" or is_like(each, calibrations[-1])]
        trials = [each for sampling in ways for each in tried(calibrators[name], sampling, "paper")]
        click.echo("\n".join(map(json.dumps, trials)))
        calibrations.append(chosen(trials, variety))
    write_calibrations(output, calibrations)


if __name__ == "__main__":
    main()
