import functools
import json
import shutil
import tarfile
from contextlib import nullcontext
from pathlib import Path

import pytest
import torch
from allennlp.commands.evaluate import evaluate_from_archive
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor
from allennlp.training import GradientDescentTrainer, TrainerCallback

from plan_lcs import Plan, PlanLcsError, compat
from plan_lcs.archives import export_archive, open_archive
from plan_lcs.models.optimizer import LayerwiseAdam
from plan_lcs.models.trainer import MixedPrecisionTrainer
from plan_lcs.nn.network import pad
from plan_lcs.predictors import PlanAndRealizePredictor, PlannerPredictor

CONFIGS = [
    f"{setting}{name}"
    for setting in ("", "compact/")
    for name in ("psa_planner", "ctx_planner", "psa_realizer", "no_plan_realizer")
]


def metrics(folder, name="metrics"):
    return json.loads((folder / f"{name}.json").read_text())


def perplexity(archive, path):
    model = archive.model.eval()
    for instance in archive.dataset_reader.read(path):
        model(instance["source"].tensor[None], instance["target"].tensor[None])
    return model.get_metrics(reset=True)["perplexity"]


@pytest.fixture(autouse=True)
def exact_arithmetic(monkeypatch):
    monkeypatch.setattr(compat, "cpu_has_bfloat16", lambda: False)


@pytest.mark.parametrize("config", CONFIGS)
def test_each_config_trains_saves_and_loads(train, annotated_file, config):
    folder = train(config)
    first, last = metrics(folder, "metrics_epoch_0"), metrics(folder)
    assert last["validation_perplexity"] < first["validation_perplexity"]
    assert "Warning" not in (folder / "summary.txt").read_text()
    archive = load_archive(folder / "model.tar.gz")
    assert perplexity(archive, annotated_file) == pytest.approx(last["best_validation_perplexity"], rel=1e-4)
    predictor = Predictor.from_archive(archive, extra_args={"seed": 0})
    assert type(predictor) is (PlannerPredictor if "planner" in config else PlanAndRealizePredictor)
    if "planner" in config:
        plan = predictor.predict("Hello")["response_plan"]
        assert str(Plan.parse(plan)) == plan


def test_a_compact_archive_holds_only_what_was_trained(tiny_planner):
    weights = torch.load(tiny_planner.with_name("best.th"))
    assert {name.rpartition(".")[2] for name in weights} == {"down", "up", "base_checksum"}


def test_training_can_start_from_an_archive_and_then_do_without_it(train, tiny_planner, annotated_file, tmp_path):
    start = shutil.copy(tiny_planner, tmp_path)
    folder = train("compact/psa_planner", {"model.pretrained_file": str(start), "trainer.optimizer.lr": 0})
    Path(start).unlink()
    continued, original = (open_archive(path) for path in (folder / "model.tar.gz", tiny_planner))
    assert perplexity(continued, annotated_file) == perplexity(original, annotated_file)


def test_the_best_epoch_is_kept(train, annotated_file):
    folder = train("compact/psa_planner", {"trainer.validation_metric": "+perplexity"})
    assert metrics(folder)["best_epoch"] == 0
    kept = perplexity(load_archive(folder / "model.tar.gz"), annotated_file)
    assert kept == pytest.approx(metrics(folder, "metrics_epoch_0")["validation_perplexity"], rel=1e-4)


@TrainerCallback.register("power_cut")
class PowerCut(TrainerCallback):
    armed = False

    def on_batch(self, trainer, inputs, outputs, metrics, epoch, batch_number, is_training, **_):
        if self.armed and is_training and (epoch, batch_number) == (1, 4):
            raise RuntimeError("power cut")


@pytest.mark.parametrize(
    ("config", "torn"),
    [("joint", {}), ("ctx_planner", {"model": 900}), ("psa_planner", {"model": None, "training": 0})],
)
def test_a_recovered_run_equals_a_run_in_one_go(train, train_joint, config, torn, tmp_path, monkeypatch):
    """The paper's configs have dropout. `torn` is how many bytes of the next checkpoint's files were written."""
    run = train_joint if config == "joint" else functools.partial(train, config)
    overrides = {"trainer.callbacks": [{"type": "power_cut"}], "trainer.checkpointer.save_every_num_batches": 2}
    whole = run(overrides)
    with monkeypatch.context() as patch, pytest.raises(RuntimeError, match="power cut"):
        patch.setattr(PowerCut, "armed", True)
        run(overrides, folder=tmp_path)
    assert (tmp_path / "model_state_e1_b2.th").exists()
    assert not (tmp_path / "summary.txt").exists()
    for state, size in torn.items():
        written = (tmp_path / f"{state}_state_e1_b2.th").read_bytes()[:size]
        (tmp_path / f"{state}_state_e1_b4.th").write_bytes(written)
    run(overrides, folder=tmp_path, recover=True)
    recovered, unbroken = ((each / "summary.txt").read_text().replace(str(each), "") for each in (tmp_path, whole))
    assert recovered == unbroken and " before, " in recovered
    for name in ("training_gradient_norm", "training_largest_attention_score"):
        assert metrics(tmp_path)[name] == pytest.approx(metrics(whole)[name], rel=1e-4)
    torch.testing.assert_close(torch.load(tmp_path / "best.th"), torch.load(whole / "best.th"))


def test_a_run_stopped_before_it_kept_its_best_epoch_keeps_that_when_recovered(train, tmp_path):
    overrides = {"trainer.num_epochs": 1}
    best = train("compact/psa_planner", overrides, folder=tmp_path) / "best.th"
    weights = torch.load(best)
    best.unlink()
    train("compact/psa_planner", overrides, folder=tmp_path, recover=True)
    torch.testing.assert_close(open_archive(tmp_path / "model.tar.gz").model.state_dict(), weights)


@pytest.mark.parametrize("joint", [False, True])
def test_an_archive_with_every_weight_needs_no_base(train, train_joint, tiny_gpt2, tiny_llama, joint, tmp_path):
    base = shutil.copytree(tiny_llama if joint else tiny_gpt2, tmp_path / "base")
    overrides = {"model.base_model": str(base), "dataset_reader.base_model": str(base), "model.adapter_rank": None}
    folder = train_joint(overrides) if joint else train("psa_planner", overrides)
    shutil.rmtree(base)
    export_archive(folder / "model.tar.gz", tmp_path / "exported.tar.gz")
    torch.testing.assert_close(open_archive(folder / "model.tar.gz").model.state_dict(), torch.load(folder / "best.th"))
    assert PlannerPredictor.pretrained(tmp_path / "exported.tar.gz").predict("Hello")["response_plan"]


def test_training_in_bfloat16_learns(train, monkeypatch):
    exact = metrics(train("compact/ctx_planner"))["validation_perplexity"]
    monkeypatch.setattr(compat, "cpu_has_bfloat16", lambda: True)
    mixed = metrics(train("compact/ctx_planner"))["validation_perplexity"]
    assert mixed != exact
    assert mixed == pytest.approx(exact, rel=0.02)


@pytest.mark.parametrize(
    ("capability", "dtype", "scaled"), [((9, 0), torch.bfloat16, False), ((7, 0), None, True)], ids=["H200", "Titan V"]
)
def test_a_gpu_trains_in_bfloat16_if_it_can_and_else_in_scaled_float16(monkeypatch, capability, dtype, scaled):
    """With AllenNLP's trainer and the GPU stood in for, so this shows only what is asked of them."""
    asked = {}

    def construct(trainer, use_amp, cuda_device, **_):
        asked["scaled"], trainer.cuda_device, trainer._serialization_dir = use_amp, cuda_device, None

    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda device: capability)
    monkeypatch.setattr(torch, "autocast", lambda device, dtype: nullcontext(asked.update({device: dtype})))
    monkeypatch.setattr(GradientDescentTrainer, "__init__", construct)
    monkeypatch.setattr(GradientDescentTrainer, "batch_outputs", lambda *_: {})
    MixedPrecisionTrainer(use_amp=True, cuda_device=torch.device("cuda")).batch_outputs({}, for_training=False)
    assert (asked.get("cuda"), asked["scaled"]) == (dtype, scaled)


def test_pretrained_layers_learn_more_slowly_in_the_papers_setting(train):
    with compat.loading_checkpoints():
        state = torch.load(next(train("psa_planner", {"trainer.optimizer.lr": 1e-3}).glob("training_state_*.th")))
    rates = sorted(group["initial_lr"] for group in state["optimizer"]["param_groups"] if group["params"])
    assert rates == pytest.approx([1e-3 / (1.5 * 1.1**k) for k in (3, 2, 1, 0)] + [1e-3])


@pytest.mark.parametrize("depth", [6, 12, 24])
def test_the_rates_follow_the_depth_of_the_base_model(depth):
    slowdowns = {f"network.blocks.{depth - k}.attention.output.bias": 3 * 2**k for k in range(1, depth + 1)}
    slowdowns |= {"network.norm.bias": 3, "network.token_embeddings": 3 * 2 ** (depth + 1)}
    slowdowns |= dict.fromkeys(["network.encoder.blocks.0.feed_forward.norm.bias", "network.encoder.norm.bias"], 1)
    parameters = [(name, torch.nn.Parameter(torch.tensor(float(each)))) for name, each in slowdowns.items()]
    groups = LayerwiseAdam(parameters, lr=1.0, slowdown=3, growth=2).param_groups
    products = [group["lr"] * parameter.item() for group in groups for parameter in group["params"]]
    assert products == pytest.approx([1] * len(parameters))


@pytest.mark.parametrize("config", ["psa_realizer", "ctx_planner"])
def test_the_new_encoder_is_used(train, annotated_file, tmp_path, config):
    """Each reply here repeats its utterance, so only the source tells which it is."""
    rows = {row["utterance"]: row for row in map(json.loads, annotated_file.read_text().splitlines())}.values()
    echoes = [row | {"reference": row["utterance"], "reference_plan": row["utterance_plan"]} for row in rows]
    path = tmp_path / "echoes.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in echoes * 60))
    overrides = {"train_data_path": str(path), "trainer.optimizer.lr": 0.01, "model.encoder_layers": 1}
    overrides |= {"data_loader.batch_sampler.padding_noise": 100, "validation_data_path": None}
    archive = load_archive(train(config, overrides) / "model.tar.gz")
    model, instances = archive.model.eval(), list(archive.dataset_reader.read(path))[:5]

    def perplexity_with(shift):
        for number, instance in enumerate(instances):
            model(instances[number - shift]["source"].tensor[None], instance["target"].tensor[None])
        return model.get_metrics(reset=True)["perplexity"]

    own, others = perplexity_with(0), [perplexity_with(shift) for shift in range(1, 5)]
    assert own < 0.95 * min(others)


def test_an_export_is_smaller_and_predicts_the_same(tiny_planner, annotated_file, tmp_path):
    exported = tmp_path / "small.tar.gz"
    export_archive(tiny_planner, exported)
    assert exported.stat().st_size < 0.7 * tiny_planner.stat().st_size
    before, after = (perplexity(open_archive(path), annotated_file) for path in (tiny_planner, exported))
    assert after == pytest.approx(before, rel=1e-3)


def with_model_config(archive, folder, **changes):
    with tarfile.open(archive) as files:
        files.extractall(folder)
    config = json.loads((folder / "config.json").read_text())
    config["model"] |= changes
    (folder / "config.json").write_text(json.dumps(config))
    return folder


def test_an_archive_of_a_newer_format_is_refused(tiny_planner, tmp_path):
    with pytest.raises(PlanLcsError, match="archive format 2"):
        open_archive(with_model_config(tiny_planner, tmp_path, format_version=2, key_of_the_future=1))


def test_an_archive_on_other_base_weights_is_refused(tiny_planner, make_gpt2, tmp_path):
    with pytest.raises(PlanLcsError, match="other base weights"):
        open_archive(with_model_config(tiny_planner, tmp_path, base_model=make_gpt2(1)[0]))


def test_a_truncated_archive_is_refused(tiny_planner, tmp_path):
    path = shutil.copy(tiny_planner, tmp_path)
    with open(path, "r+b") as file:
        file.truncate(tiny_planner.stat().st_size // 2)
    with pytest.raises(PlanLcsError, match="not a whole model archive"):
        open_archive(path)


@pytest.mark.gpu
@pytest.mark.parametrize("config", ["psa_planner", "compact/ctx_planner"])
def test_a_model_trained_on_a_gpu_in_mixed_precision_loads_on_a_cpu(train, annotated_file, config):
    folder = train(config, {"trainer.cuda_device": 0})
    on_cpu = perplexity(load_archive(folder / "model.tar.gz"), annotated_file)
    assert on_cpu == pytest.approx(metrics(folder)["best_validation_perplexity"], rel=0.02)


@pytest.mark.gpu
def test_decoding_on_a_gpu_agrees_with_the_cpu(tiny_planner, tiny_realizer):
    def predictor(device):
        options = {"planner": tiny_planner, "seed": 0, "precision": "fp32", "symbolic_planner": "lcs"}
        return PlanAndRealizePredictor.pretrained(tiny_realizer, device, **options)

    on_gpu = predictor(0)
    assert on_gpu.predict("Send me your name.") == predictor(-1).predict("Send me your name.")
    assert on_gpu.pipeline.planner().model.network.token_embeddings.is_cuda
    assert on_gpu.pipeline.symbolic.labeller.cuda_device == 0


@pytest.mark.gpu
def test_half_precision_on_a_gpu_is_close_to_exact(tiny_planner):
    tokens = pad([[5, 6, 7]], torch.device("cuda"))
    half, exact = (
        PlannerPredictor.pretrained(tiny_planner, 0, precision=precision).pipeline.planner().generator.network
        for precision in ("fp16", "fp32")
    )
    torch.testing.assert_close(half(*tokens, *tokens), exact(*tokens, *tokens), atol=0.02, rtol=0)


def test_a_type_from_a_lexicon_goes_through_annotation_training_and_decoding(train, tmp_path):
    pairs = tmp_path / "pairs.csv"
    pairs.write_text("text,reply\n" + "Hello there!,Please check the website.\n" * 32)
    lexicon = tmp_path / "lexicon.yaml"
    lexicon.write_text("version: 1\ntypes: {AUDIT: ask}\nclasses: {auditing: {type: AUDIT, verbs: [check]}}\n")
    planner = {"type": "parse_only", "lexicon": str(lexicon)}
    overrides = {"dataset_reader.symbolic_planner": planner, "model.adapter_rank": None, "trainer.optimizer.lr": 0.02}
    overrides |= {"train_data_path": str(pairs), "validation_data_path": str(pairs), "trainer.num_epochs": 10}
    predictor = PlannerPredictor.pretrained(train("compact/psa_planner", overrides) / "model.tar.gz", seed=0)
    assert predictor.predict("Hello there!")["response_plan"] == "AUDIT [check [the website]]"


def test_the_limit_of_a_trial_run_does_not_cut_later_files(train, annotated_file, tmp_path):
    limited = train("compact/psa_planner", {"dataset_reader.max_instances": 4}) / "model.tar.gz"
    export_archive(limited, tmp_path / "whole.tar.gz")
    archives = open_archive(limited), load_archive(tmp_path / "whole.tar.gz")
    assert [len(list(each.validation_dataset_reader.read(annotated_file))) for each in archives] == [20, 20]
    whole, asked = (
        evaluate_from_archive(limited, str(annotated_file), cmd_overrides=overrides)["perplexity"]
        for overrides in ("", '{"dataset_reader.max_instances": 4}')
    )
    assert whole == pytest.approx(perplexity(archives[0], annotated_file), rel=1e-4)
    assert asked == pytest.approx(metrics(limited.parent)["best_validation_perplexity"], rel=1e-4)
