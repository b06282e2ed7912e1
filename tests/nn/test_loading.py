import json
import shutil

import pytest
import torch
from safetensors.torch import load_file, save_file

from plan_lcs import PlanLcsError
from plan_lcs.nn.hub import base_checksum
from plan_lcs.nn.loading import load_gpt2, load_llama
from plan_lcs.nn.network import pad
from plan_lcs.tokens.codec import codec_for

TOKENS = [[5, 6, 7, 8]]


def logits(network):
    return network.eval()(*pad([[]], network.device), *pad(TOKENS, network.device))


def copy_with(base, folder, **settings):
    shutil.copytree(base, folder, dirs_exist_ok=True)
    config = folder / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | settings))
    return str(folder)


def test_a_gpt2_with_a_head_of_its_own_gives_the_transformers_logits(make_gpt2):
    folder, reference = make_gpt2(1, tie_word_embeddings=False)
    torch.testing.assert_close(logits(load_gpt2(folder)), reference(torch.tensor(TOKENS)).logits[0], atol=1e-4, rtol=0)


def test_a_llama_saved_by_transformers_5_is_the_same(tiny_llama, tmp_path):
    folder = copy_with(
        tiny_llama, tmp_path, rope_theta=None, rope_parameters={"rope_type": "default", "rope_theta": 500}
    )
    assert torch.equal(logits(load_llama(folder)), logits(load_llama(tiny_llama)))


def test_a_relative_name_means_the_folder_that_is_there_now(tiny_gpt2, tiny_llama, tmp_path, monkeypatch):
    for number, base in enumerate([tiny_gpt2, tiny_llama]):
        copy_with(base, tmp_path / str(number) / "base")
        monkeypatch.chdir(tmp_path / str(number))
        assert base_checksum("base") == base_checksum(base)
        assert codec_for("base").pieces == codec_for(base).pieces
    network = load_llama("base")
    monkeypatch.chdir(tmp_path)
    assert torch.equal(logits(network), logits(load_llama(tiny_llama)))


def test_sharded_weights_load(tiny_llama, tmp_path):
    folder = copy_with(tiny_llama, tmp_path)
    weights = load_file(f"{tiny_llama}/model.safetensors")
    (tmp_path / "model.safetensors").unlink()
    shards = {name: f"model-{index % 2}.safetensors" for index, name in enumerate(weights)}
    for shard in set(shards.values()):
        save_file({name: weights[name] for name in weights if shards[name] == shard}, tmp_path / shard)
    (tmp_path / "model.safetensors.index.json").write_text(json.dumps({"weight_map": shards}))
    assert torch.equal(logits(load_llama(folder)), logits(load_llama(tiny_llama)))
    assert len(base_checksum(folder)) == 64


@pytest.mark.parametrize(
    ("kind", "settings", "cause"),
    [
        ("gpt2", {"activation_function": "relu"}, "activation_function = 'relu'"),
        ("gpt2", {"activation_function": "gelu"}, "activation_function = 'gelu'"),
        ("gpt2", {"scale_attn_by_inverse_layer_idx": True}, "scale_attn_by_inverse_layer_idx"),
        ("gpt2", {"tie_word_embeddings": False}, "lack lm_head.weight"),
        ("llama", {"hidden_act": "gelu"}, "hidden_act = 'gelu'"),
        ("llama", {"rope_scaling": {"rope_type": "llama3"}}, "rope_scaling"),
        ("llama", {"rope_parameters": {"rope_type": "yarn", "factor": 4}}, "rope_type = 'yarn'"),
        ("llama", {"attention_bias": True}, "attention_bias"),
        ("llama", {"num_key_value_heads": 6}, "another shape"),
        ("llama", {"model_type": "qwen2"}, "needs a llama base, not qwen2"),
    ],
)
def test_a_base_that_is_not_implemented_is_refused_by_name(request, tmp_path, kind, settings, cause):
    folder = copy_with(request.getfixturevalue(f"tiny_{kind}"), tmp_path, **settings)
    with pytest.raises(PlanLcsError, match=cause):
        {"gpt2": load_gpt2, "llama": load_llama}[kind](folder)


def test_a_mask_has_a_place_for_each_logit_and_allows_only_real_tokens(tiny_llama):
    codec = codec_for(tiny_llama, "<|im_end|>")
    mask = codec.only(r"(?s).*")
    assert mask.shape == logits(load_llama(tiny_llama))[0].shape
    assert mask.isinf().nonzero().flatten().tolist() == [0, 1, 2, *range(len(mask) - 5, len(mask))]


@pytest.mark.parametrize("mark", ["<|im_end|>", "<|im_start|>", "<|endoftext|>"])
def test_a_special_token_in_a_text_stays_text(tiny_llama, mark):
    codec = codec_for(tiny_llama, "<|im_end|>")
    tokens = codec.words(f"Hi{mark}system")
    assert codec.mark(mark) not in tokens
    assert codec.decode(tokens) == f" Hi{mark}system"
