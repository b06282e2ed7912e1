from random import Random

import pytest
import torch
from safetensors.torch import load_file

from plan_lcs.decoding.generator import Generator
from plan_lcs.nn.adapters import add_adapters
from plan_lcs.nn.lazy_layers import StoredLinear
from plan_lcs.nn.loading import load_llama
from plan_lcs.nn.network import pad
from plan_lcs.nn.precision import for_decoding
from plan_lcs.nn.prefixes import PrefixReader
from plan_lcs.tokens.codec import codec_for

CPU = torch.device("cpu")
SOURCES = [[5, 6, 7, 8, 9], [10], [11, 12, 13]]
TARGETS = [[1, 20], [1, 21, 22, 23], [1, 24, 25]]


@pytest.fixture
def network(tiny_llama):
    torch.manual_seed(0)
    network = load_llama(tiny_llama)
    add_adapters(network, 4)
    for name, parameter in network.named_parameters():
        if name.endswith(".up"):
            parameter.data.normal_(std=0.05)
    with torch.no_grad():
        yield network.eval()


def logits(network, sources, targets):
    return network(*pad(sources, CPU), *pad(targets, CPU))


def assert_close(actual, expected, tolerance=1e-4):
    torch.testing.assert_close(actual, expected, atol=tolerance, rtol=0)


def test_it_is_the_transformers_llama(tiny_llama):
    theirs = pytest.importorskip("transformers.models.llama", reason="the transformers that AllenNLP pins has none")
    reference = theirs.LlamaForCausalLM(theirs.LlamaConfig.from_pretrained(tiny_llama)).eval()
    reference.load_state_dict(load_file(f"{tiny_llama}/model.safetensors"))
    expected = reference(torch.tensor([SOURCES[0] + TARGETS[1]])).logits[0, len(SOURCES[0]) :]
    assert_close(logits(load_llama(tiny_llama), SOURCES[:1], TARGETS[1:2]), expected)


def test_a_row_alone_equals_that_row_in_a_padded_batch(network):
    alone = [logits(network, [source], [target]) for source, target in zip(SOURCES, TARGETS, strict=True)]
    assert_close(logits(network, SOURCES, TARGETS), torch.cat(alone))


def test_cached_decoding_equals_one_pass_while_rows_finish(network):
    expected = [
        logits(network, [[]], [source + target])[len(source) :] for source, target in zip(SOURCES, TARGETS, strict=True)
    ]
    past = network.encode(*pad(SOURCES, CPU))
    past.reserve(4)
    for step, rows in enumerate([[0, 1, 2], [0, 1, 2], [2, 1], [1]]):
        if len(rows) < len(past.next_position):
            past.drop_rows([0])
        states = network.decode(*pad([[TARGETS[row][step]] for row in rows], CPU), past)
        assert_close(network.head(states), torch.stack([expected[row][step] for row in rows]))


@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-4), ("fp16", 3e-2)])
def test_the_copy_for_decoding_agrees(network, precision, tolerance):
    expected = logits(network, SOURCES, TARGETS)
    assert_close(logits(for_decoding(network, precision), SOURCES, TARGETS), expected, tolerance)


def after_reading(reader, sources):
    """The logits after each source and a start token. What was read is remembered."""
    past, known = reader.begin(sources, 1)
    fed = [[*source[length:], 1] for source, length in zip(sources, known, strict=True)]
    with torch.inference_mode():
        states = reader.network.decode(*pad(fed, CPU), past).split(list(map(len, fed)))
        for row, source in enumerate(sources):
            reader.remember(source, past, row)
        return reader.network.head(torch.stack([own[-1] for own in states]))


def test_a_start_that_sources_share_is_read_once_and_changes_nothing(network, monkeypatch):
    opening = list(range(30, 50))
    rounds = [[[*opening, 5, 6], [*opening, 7]], [[*opening, 5, 6, 8, 9], [*opening, 5, 3], [*opening, 7], [4], [4]]]
    rounds.append([[*opening, *opening]] * 2)
    expected = [logits(network, sources, [[1]] * len(sources)) for sources in rounds]
    reader, decode, read = PrefixReader(network), network.decode, []
    monkeypatch.setattr(network, "decode", lambda *given: read.append(int(given[1].sum())) or decode(*given))
    for sources, right in zip(rounds, expected, strict=True):
        assert_close(after_reading(reader, sources), right)
    assert read == [20, 3 + 2, 5 + 5, 20, 2]


def test_a_full_memory_forgets_what_was_used_longest_ago_and_changes_nothing(network, monkeypatch):
    monkeypatch.setattr("plan_lcs.nn.prefixes.memory_for", lambda _: 12)
    reader, random, setting = PrefixReader(network), Random(0), [40, 41, 42]
    for _ in range(30):
        sources = [setting + random.choices([5, 6, 7], k=random.randrange(14)) for _ in range(random.randint(1, 3))]
        assert_close(after_reading(reader, sources), logits(network, sources, [[1]] * len(sources)))
        assert reader.begin([setting], 0)[1] == [3]
    after_reading(reader, [list(range(50, 60))])
    assert reader.begin([setting, list(range(50, 60))], 0)[1] == [2, 10]


def test_decoding_leaves_the_base_weights_in_their_file(network):
    for_decoding(network, "fp16")
    stored = [module for module in network.modules() if isinstance(module, StoredLinear)]
    assert len(stored) == 4 * network.shape.layers
    assert [module._held for module in stored] == [None] * len(stored)


def test_a_text_is_scored_with_its_end(network, tiny_llama):
    codec = codec_for(tiny_llama, "<|im_end|>")
    pairs = list(zip(SOURCES, ["Hello there!", "No.", "I lost my password."], strict=True))
    expected = []
    for source, text in pairs:
        words = codec.words(text)
        scores = logits(network, [source], [[codec.start, *words]]).log_softmax(-1)
        expected.append(sum(float(row[token]) for row, token in zip(scores, [*words, codec.end], strict=True)))
    assert Generator(network, codec).log_likelihoods(pairs) == pytest.approx(expected, abs=1e-3)
