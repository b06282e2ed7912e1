import pytest
import torch

from plan_lcs.nn.adapters import add_adapters
from plan_lcs.nn.conditioning import ATTENTIONS
from plan_lcs.nn.loading import load_gpt2
from plan_lcs.nn.network import pad
from plan_lcs.nn.precision import for_decoding
from plan_lcs.nn.quiet_start import start_quietly
from plan_lcs.tokens.codec import codec_for

CPU = torch.device("cpu")
SOURCES = [[5, 6, 7, 8, 9], [10], [11, 12, 13]]
TARGETS = [[1, 20], [1, 21, 22, 23], [1, 24, 25]]

every_network = pytest.mark.parametrize("setting", ["paper", "compact"])
every_attention = pytest.mark.parametrize("attention", ["psa", "ctx"])


def build(base_model, attention, setting, trained=True):
    torch.manual_seed(0)
    network = load_gpt2(base_model, trainable=setting == "paper")
    network.condition(ATTENTIONS[attention], *((2, 2) if setting == "paper" else ()))
    if setting == "compact":
        add_adapters(network, 8)
    elif not trained:
        start_quietly(network)
    for name, parameter in network.named_parameters():
        if trained and name.endswith(".up"):
            parameter.data.normal_(std=0.05)
    return network.eval()


def logits(network, sources, targets):
    return network(*pad(sources, CPU), *pad(targets, CPU))


def assert_close(actual, expected, tolerance=1e-4):
    torch.testing.assert_close(actual, expected, atol=tolerance, rtol=0)


@every_network
@every_attention
def test_without_a_source_it_is_the_transformers_gpt2(tiny_gpt2_and_reference, attention, setting):
    folder, reference = tiny_gpt2_and_reference
    network = build(folder, attention, setting, trained=False)
    assert_close(logits(network, [[]], TARGETS[1:2]), reference(torch.tensor(TARGETS[1:2])).logits[0])


@every_attention
@torch.no_grad()
def test_the_papers_model_starts_close_to_the_real_gpt2(attention):
    """Only trained weights have the sinks that this start makes use of."""
    torch.manual_seed(0)
    network = load_gpt2("openai-community/gpt2")
    network.condition(ATTENTIONS[attention], 1, 8)
    codec = codec_for("openai-community/gpt2")
    target = [[codec.start, *codec.words("Could you tell me where the money would go?")]]
    plain = logits(network.eval(), [[]], target).log_softmax(-1)

    def divergence():
        conditioned = logits(network, [codec.words("I am collecting for a charity. " * 5)], target).log_softmax(-1)
        return torch.nn.functional.kl_div(conditioned, plain, reduction="batchmean", log_target=True)

    assert divergence() > 1
    start_quietly(network)
    assert divergence() < 0.1


def test_compact_psa_is_gpt2_on_the_concatenation(tiny_gpt2_and_reference):
    folder, reference = tiny_gpt2_and_reference
    expected = reference(torch.tensor([SOURCES[0] + TARGETS[0]])).logits[0, len(SOURCES[0]) :]
    assert_close(logits(build(folder, "psa", "compact", trained=False), SOURCES[:1], TARGETS[:1]), expected)


@every_network
@every_attention
def test_a_row_alone_equals_that_row_in_a_padded_batch(tiny_gpt2, attention, setting):
    network = build(tiny_gpt2, attention, setting)
    alone = [logits(network, [source], [target]) for source, target in zip(SOURCES, TARGETS, strict=True)]
    assert_close(logits(network, SOURCES, TARGETS), torch.cat(alone))


@every_network
@every_attention
@torch.no_grad()
def test_cached_decoding_equals_uncached_while_rows_finish(tiny_gpt2, attention, setting):
    network = build(tiny_gpt2, attention, setting)
    expected = logits(network, SOURCES, TARGETS).split([len(target) for target in TARGETS])
    past = network.encode(*pad(SOURCES, CPU))
    past.reserve(4)
    for step, rows in enumerate([[0, 1, 2], [0, 1, 2], [2, 1], [1]]):
        if len(rows) < len(past.next_position):
            past.drop_rows([0])
        states = network.decode(*pad([[TARGETS[row][step]] for row in rows], CPU), past)
        assert_close(network.head(states), torch.stack([expected[row][step] for row in rows]))


@every_network
@every_attention
@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-4), ("fp16", 5e-3)])
@torch.no_grad()
def test_the_copy_for_decoding_agrees_and_leaves_the_original(tiny_gpt2, attention, setting, precision, tolerance):
    network = build(tiny_gpt2, attention, setting)
    expected = logits(network, SOURCES, TARGETS)
    assert_close(logits(for_decoding(network, precision), SOURCES, TARGETS), expected, tolerance)
    assert torch.equal(logits(network, SOURCES, TARGETS), expected)


@every_network
@every_attention
def test_it_learns_to_name_a_token_of_its_source(tiny_gpt2, attention, setting):
    """Every source has the same length and last token, so a model that cannot read them gets one in four."""
    network = build(tiny_gpt2, attention, setting, trained=False)
    answers = torch.tensor([30, 31, 32, 33])
    sources, targets = [[2, answer + 10, 3] for answer in answers.tolist()], [[1]] * len(answers)
    optimizer = torch.optim.Adam([p for p in network.parameters() if p.requires_grad], 0.005)
    for _ in range(120):
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(logits(network, sources, targets), answers).backward()
        optimizer.step()
    assert torch.equal(logits(network, sources, targets).argmax(1), answers)
