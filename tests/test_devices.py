"""Mixed precision, memory and the choice of a device. What a CPU can show of them also runs there."""

import json
import re

import pytest
import torch
from allennlp.data import Vocabulary
from allennlp.training import GradientDescentTrainer

from plan_lcs import PlanLcsError, compat
from plan_lcs.decoding.generator import Generator
from plan_lcs.devices import why_unusable
from plan_lcs.models import Gpt2Planner
from plan_lcs.models.trainer import MixedPrecisionTrainer
from plan_lcs.nn.attention import attend, largest_scores
from plan_lcs.nn.loading import load_gpt2, load_llama
from plan_lcs.nn.memory import Memory
from plan_lcs.nn.network import pad
from plan_lcs.nn.precision import for_decoding
from plan_lcs.nn.prefixes import PrefixReader, memory_for
from plan_lcs.nn.sampling import log_likelihoods
from plan_lcs.tokens.codec import codec_for

gpu = pytest.mark.gpu
every_device = pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=gpu)])
every_autocast = pytest.mark.parametrize(
    ("device", "dtype"),
    [("cpu", torch.bfloat16), *(pytest.param("cuda", dtype, marks=gpu) for dtype in (torch.bfloat16, torch.float16))],
)
ONE_EPOCH = {"trainer.num_epochs": 1}


def metrics(folder):
    return json.loads((folder / "metrics.json").read_text())


def run_out_of_memory(device):
    if device == "cpu":
        raise RuntimeError("CUDA out of memory. Tried to allocate 2.00 GiB")
    torch.empty(1 << 42, device=device)


@every_autocast
def test_autocast_does_not_round_the_logits(tiny_gpt2, device, dtype):
    network = load_gpt2(tiny_gpt2).to(device)
    states = 300 * torch.randn(5, network.shape.width, device=device)
    with torch.autocast(device, dtype):
        logits = network.head(states)
    torch.testing.assert_close(logits, network.head(states), atol=1e-3, rtol=0)


@gpu
def test_decoding_in_half_precision_does_not_round_the_logits(tiny_gpt2):
    network = load_gpt2(tiny_gpt2).cuda()
    states = 300 * torch.randn(5, network.shape.width, device="cuda")
    torch.testing.assert_close(for_decoding(network, "fp16").head(states), network.head(states), atol=1e-3, rtol=0)


@every_autocast
@pytest.mark.parametrize("arrives_rounded", [False, True], ids=["as in Llama", "as in GPT-2"])
def test_autocast_does_not_round_attention(device, dtype, arrives_rounded):
    heads = (5 * torch.randn(3, 2, 4, 8, 16, device=device)).to(dtype if arrives_rounded else torch.float32)
    visible = torch.ones(8, 8, dtype=torch.bool, device=device).tril()
    with torch.autocast(device, dtype):
        mixed = attend(*heads, visible)
    torch.testing.assert_close(mixed, attend(*heads.float(), visible), atol=1e-4, rtol=0)


def test_the_largest_score_is_of_the_keys_that_are_seen():
    queries, keys = torch.ones(1, 1, 1, 4), torch.tensor([1.0, 3.0, 9.0]).view(1, 1, 3, 1).expand(1, 1, 3, 4)
    with largest_scores() as largest:
        attend(queries, keys, keys, torch.tensor([[True, True, False]]))
    attend(queries, keys, keys, torch.tensor([[True, True, True]]))
    assert largest == [3 * 4 / 4**0.5]


def test_a_run_logs_its_gradient_norm_and_largest_score(train):
    folder = train("psa_planner", ONE_EPOCH)
    figures = metrics(folder)
    line = r"Step 1: loss \S+, gradient norm (\S+) .*largest attention score (\S+) \(attention \d of 8\)"
    norm, score = map(float, re.search(line, (folder / "out.log").read_text()).groups())
    assert 0 < norm <= figures["training_largest_gradient_norm"] + 0.01
    assert score == pytest.approx(figures["training_largest_attention_score"], abs=0.06)


@every_device
def test_accumulated_gradients_are_averaged_in_float16_too(train, device, monkeypatch):
    """An epoch has five batches, so its last step has fewer than the first."""
    overrides = ONE_EPOCH | {"trainer.num_gradient_accumulation_steps": 3, "trainer.optimizer.lr": 0}
    overrides |= {"trainer.cuda_device": -1 if device == "cpu" else 0}
    monkeypatch.setattr(compat, "has_bfloat16", lambda _: False)
    exact = metrics(train("compact/psa_planner", overrides | {"trainer.use_amp": False}))

    def start(trainer, real=MixedPrecisionTrainer.train):
        if device == "cpu":
            trainer._scaler = torch.cuda.amp.GradScaler(enabled=False)
        else:  # a scale at which no step overflows
            assert trainer._use_amp and trainer._scaler.is_enabled()
            trainer._scaler = torch.cuda.amp.GradScaler(init_scale=256.0)
        return real(trainer)

    monkeypatch.setattr(MixedPrecisionTrainer, "train", start)
    scaled = metrics(train("compact/psa_planner", overrides))
    assert scaled["training_gradient_norm"] == pytest.approx(exact["training_gradient_norm"], rel=0.02)


@gpu
@pytest.mark.parametrize("rank", [16, None])
def test_the_joint_model_learns_in_bfloat16_as_in_fp32(train_joint, rank):
    if not compat.has_bfloat16(torch.device("cuda")):
        pytest.skip("needs a GPU with bfloat16")
    overrides = {"trainer.cuda_device": 0, "trainer.optimizer.lr": 0.003, "model.adapter_rank": rank}
    exact, mixed = (train_joint(overrides | {"trainer.use_amp": use_amp}) for use_amp in (False, True))
    first = json.loads((mixed / "metrics_epoch_0.json").read_text())["validation_loss"]
    last = metrics(mixed)["validation_loss"]
    assert last < first and last != metrics(exact)["validation_loss"]
    assert last == pytest.approx(metrics(exact)["validation_loss"], rel=0.02)


@pytest.fixture
def broken_gpu(monkeypatch):
    def ones(*sizes, real=torch.ones, **options):
        if str(options.get("device")).startswith("cuda"):
            raise RuntimeError("CUDA error: no kernel image is available for execution on the device\nFor debugging...")
        return real(*sizes, **options)

    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(torch, "ones", ones)


def test_a_gpu_that_torch_cannot_use_is_passed_over_with_its_reason(train, broken_gpu):
    log = (train("compact/psa_planner", ONE_EPOCH | {"trainer.cuda_device": None}) / "out.log").read_text()
    assert re.search(r"Training on the CPU, since torch \S+ cannot use GPU 0 \(CUDA error: no kernel", log)


@pytest.mark.parametrize(("named", "cause"), [(0, "cannot use GPU 0"), (1, "there is no GPU 1")])
def test_such_a_gpu_is_refused_if_it_was_named(tiny_gpt2, broken_gpu, named, cause, tmp_path):
    with pytest.raises(PlanLcsError, match=cause):
        model = Gpt2Planner(Vocabulary.empty(), tiny_gpt2)
        MixedPrecisionTrainer.from_partial_objects(model, str(tmp_path), None, cuda_device=named)


@gpu
def test_a_gpu_that_works_is_taken_unasked(train):
    assert why_unusable(0) is None
    figures = metrics(train("compact/psa_planner", {"trainer.cuda_device": None}))
    assert figures["training_gpu_0_memory_MB"] > 0


@every_device
def test_training_without_enough_memory_names_the_batch_size(train, device, monkeypatch):
    monkeypatch.setattr(GradientDescentTrainer, "batch_outputs", lambda *_: run_out_of_memory(device))
    with pytest.raises(PlanLcsError, match=r"at a batch size of 4\. Lower data_loader\.batch_sampler\.batch_size"):
        train("compact/psa_planner", {"trainer.cuda_device": -1 if device == "cpu" else 0})


@every_device
def test_decoding_without_enough_memory_names_the_batch_size(tiny_llama, device, monkeypatch):
    network = load_llama(tiny_llama).to(device)
    monkeypatch.setattr(network, "decode", lambda *_: run_out_of_memory(device))
    with pytest.raises(PlanLcsError, match=r"on a batch of 2 texts\. Lower the batch size"):
        Generator(network, codec_for(tiny_llama)).log_likelihoods([([5], "Hello"), ([6], "No")])


@every_device
@torch.inference_mode()
def test_the_memory_of_prefixes_grows_and_loses_nothing(tiny_llama, device):
    network = load_llama(tiny_llama).to(device)
    memory, texts = Memory(network.shape, 50, 60, network.device), [[first] * 9 for first in range(5, 13)]
    if device == "cpu":
        memory._held = memory._held[:0].clone()
    past, sizes = network.encode(*pad(texts, network.device)), []
    for row, text in enumerate(texts):
        memory.keep(text, past, row)
        sizes.append(len(memory._held))
        for earlier in range(max(0, row - 4), row + 1):
            assert torch.equal(memory.recall(texts[earlier])[1, 0], past.own[1].keys[earlier])
    assert sizes == [9, 18, 36, 36, 60, 60, 60, 60]


@gpu
def test_a_reply_takes_only_the_memory_that_it_needs(tiny_llama):
    sources, targets = [list(range(5, 40)), [5, 6, 9]], [[1, 7], [1, 8, 9]]
    expected = log_likelihoods(PrefixReader(load_llama(tiny_llama)), sources, targets)
    network = load_llama(tiny_llama).cuda()
    before, reader = torch.cuda.memory_allocated(), PrefixReader(network)
    for _ in range(2):  # the second time, from memory
        assert log_likelihoods(reader, sources, targets) == pytest.approx(expected, abs=1e-3)
    assert torch.cuda.memory_allocated() - before < 100 << 20  # most of that is cuBLAS's workspace
    assert memory_for(network) > 10_000
