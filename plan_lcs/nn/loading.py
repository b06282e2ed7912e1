"""Fills our networks with the weights of `transformers` ones."""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors import safe_open
from safetensors.torch import load_file
from torch import Tensor, nn

from plan_lcs.errors import PlanLcsError
from plan_lcs.nn.gpt2 import ConditionalGpt2
from plan_lcs.nn.hub import FileVersion, base_config, checksum_of, version_of, weight_files
from plan_lcs.nn.layers import Shape
from plan_lcs.nn.lazy_layers import StoredLinear
from plan_lcs.nn.llama import Llama, LlamaShape
from plan_lcs.nn.network import Network
from plan_lcs.nn.weight_cache import widened

N = TypeVar("N", bound=Network)
# Embeddings of this many weights are mostly rows that decoding never reads.
_WORTH_MAPPING = 1 << 23
_shared: dict[tuple[FileVersion, ...], dict[str, Tensor]] = {}

# Each of our layers, and theirs. Where we have one for several, it joins their outputs in this order.
_GPT2_NAMES = {
    "token_embeddings": ["wte.weight"],
    "position_embeddings": ["wpe.weight"],
    "head_weight": ["lm_head.weight"],
    "attention.norm": ["ln_1"],
    "attention.query_key_value": ["attn.c_attn"],
    "attention.output": ["attn.c_proj"],
    "feed_forward.norm": ["ln_2"],
    "feed_forward.expand": ["mlp.c_fc"],
    "feed_forward.contract": ["mlp.c_proj"],
    "blocks": ["h"],
    "norm": ["ln_f"],
}
_LLAMA_NAMES = {
    "token_embeddings": ["embed_tokens.weight"],
    "head_weight": ["lm_head.weight"],
    "attention.norm": ["input_layernorm"],
    "attention.query_key_value": ["self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"],
    "attention.output": ["self_attn.o_proj"],
    "feed_forward.norm": ["post_attention_layernorm"],
    "feed_forward.expand": ["mlp.gate_proj", "mlp.up_proj"],
    "feed_forward.contract": ["mlp.down_proj"],
    "blocks": ["layers"],
}


def load_gpt2(base_model: str, dropout: float = 0.0, trainable: bool = False, blank: bool = False) -> ConditionalGpt2:
    """A `blank` network reads no weights, since an archive's will replace them all."""
    config = _config(base_model, "gpt2")
    _refuse_others(
        base_model,
        config,
        activation_function=["gelu_new", "gelu_fast", "gelu_pytorch_tanh"],
        n_inner=[None, 4 * config["n_embd"]],
        scale_attn_weights=[True],
        scale_attn_by_inverse_layer_idx=[False],
        add_cross_attention=[False],
        pruned_heads=[{}],
    )
    shape = Shape(
        vocabulary=config["vocab_size"],
        positions=config["n_positions"],
        width=config["n_embd"],
        layers=config["n_layer"],
        heads=config["n_head"],
        epsilon=config["layer_norm_epsilon"],
        dropout=dropout,
        tied=config.get("tie_word_embeddings", True),
    )
    if blank:
        return _blank(ConditionalGpt2(shape))
    # They store a GPT-2 layer's transpose.
    return _filled(ConditionalGpt2(shape), base_model, _GPT2_NAMES, trainable, transposed=True)


def load_llama(base_model: str, trainable: bool = False, blank: bool = False) -> Llama:
    config = _config(base_model, "llama")
    # transformers 5 gathers these keys under one.
    config |= config.get("rope_parameters") or {}
    heads = config["num_attention_heads"]
    _refuse_others(
        base_model,
        config,
        hidden_act=["silu", "swish"],
        attention_bias=[False],
        mlp_bias=[False],
        head_dim=[None, config["hidden_size"] // heads],
        rope_scaling=[None],
        rope_type=["default"],
        type=["default"],
        rope_interleaved=[False],
        partial_rotary_factor=[1],
    )
    shape = LlamaShape(
        vocabulary=config["vocab_size"],
        positions=config["max_position_embeddings"],
        width=config["hidden_size"],
        layers=config["num_hidden_layers"],
        heads=heads,
        epsilon=config["rms_norm_eps"],
        tied=config.get("tie_word_embeddings", False),
        heads_per_key=heads // (config.get("num_key_value_heads") or heads),
        hidden=config["intermediate_size"],
        rope_base=config.get("rope_theta", 10_000.0),
    )
    if blank:
        return _blank(Llama(shape))
    return _filled(Llama(shape), base_model, _LLAMA_NAMES, trainable)


def _config(base_model: str, model_type: str) -> dict[str, Any]:
    config = base_config(base_model)
    if config.get("model_type") != model_type:
        raise PlanLcsError(f"{base_model}: this model needs a {model_type} base, not {config.get('model_type')}.")
    _refuse_others(base_model, config, quantization_config=[None])
    return config


def _refuse_others(base_model: str, config: Mapping[str, Any], **implemented: list[Any]) -> None:
    """Any other value would give wrong logits, and no error. The first of each list is the default."""
    for key, values in implemented.items():
        if (value := config.get(key, values[0])) not in values:
            raise PlanLcsError(
                f"{base_model}: its config.json has {key} = {value!r}, which plan-lcs does not implement. "
                f"Choose a base with {' or '.join(map(repr, values))}."
            )


def _blank(network: N) -> N:
    for owner in network.modules():
        for name, expected in list(owner.named_parameters(recurse=False)):
            setattr(owner, name, nn.Parameter(torch.zeros(expected.shape)))
    return network


def _filled(
    network: N, base_model: str, names: Mapping[str, list[str]], trainable: bool, transposed: bool = False
) -> N:
    weights, files = _weights(base_model), weight_files(base_model)
    checksum = functools.partial(checksum_of, files)
    for name, expected in list(network.named_parameters()):
        path, _, attribute = name.rpartition(".")
        owner = network.get_submodule(path)
        sources = [name]
        for ours, theirs in names.items():
            if ours in sources[0]:
                sources = [source.replace(ours, part) for source in sources for part in theirs]
        if missing := [source for source in sources if source not in weights]:
            raise PlanLcsError(f"{base_model}: its weights lack {missing[0]}, which its config.json calls for.")
        is_linear = isinstance(owner, nn.Linear)
        parts = [weights[source].t() if transposed and is_linear else weights[source] for source in sources]
        if sum(map(len, parts)) != len(expected) or any(part.shape[1:] != expected.shape[1:] for part in parts):
            raise PlanLcsError(f"{base_model}: {sources[0]} has another shape than its config.json gives.")
        if is_linear and not (trainable or transposed):
            holder, _, child = path.rpartition(".")
            read = functools.partial(_read, files, sources)
            stored = StoredLinear(expected.size(1), expected.size(0), read, checksum)
            setattr(network.get_submodule(holder), child, stored)
        elif not (trainable or is_linear) and parts[0].dtype != torch.float32 and expected.numel() > _WORTH_MAPPING:
            mapped = widened(f"{checksum()[:32]}-{name.replace('.', '-')}", parts[0])
            setattr(owner, attribute, nn.Parameter(mapped, False))
        else:
            tensor = (parts[0] if len(parts) == 1 else torch.cat(parts)).float()
            tensor = tensor.clone(memory_format=torch.contiguous_format) if trainable else tensor
            setattr(owner, attribute, nn.Parameter(tensor, trainable))
    return network


def _read(files: list[Path], names: list[str]) -> list[Tensor]:
    """A file is mapped anew each time, since the pages that were read stay resident for as long as it is mapped."""
    found: dict[str, Tensor] = {}
    for path in files:
        with safe_open(path, "pt") as file:
            found |= {_short(name): file.get_tensor(name) for name in file.keys() if _short(name) in names}  # noqa: SIM118
    return [found[name] for name in names]


def _short(name: str) -> str:
    return name.removeprefix("transformer.").removeprefix("model.")


def _weights(base_model: str) -> dict[str, Tensor]:
    files = weight_files(base_model)
    key = tuple(map(version_of, files))
    weights = _shared.get(key) or {_short(name): tensor for file in files for name, tensor in load_file(file).items()}
    # Networks use fp32 weights as they are, so frozen ones can share that memory. Other weights are copied anyway.
    if all(tensor.dtype == torch.float32 for tensor in weights.values()):
        _shared[key] = weights
    return weights
