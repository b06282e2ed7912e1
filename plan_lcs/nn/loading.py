"""Fills our GPT-2 with the weights of a `transformers` one."""

import functools
import json

import torch
from safetensors.torch import load_file
from torch import nn

from plan_lcs.errors import PlanLcsError
from plan_lcs.nn.gpt2 import ConditionalGpt2
from plan_lcs.nn.hub import WEIGHTS, base_file
from plan_lcs.nn.layers import Shape

_THEIR_NAMES = {
    "token_embeddings": "wte.weight",
    "position_embeddings": "wpe.weight",
    "attention.norm": "ln_1",
    "attention.query_key_value": "attn.c_attn",
    "attention.output": "attn.c_proj",
    "feed_forward.norm": "ln_2",
    "feed_forward.expand": "mlp.c_fc",
    "feed_forward.contract": "mlp.c_proj",
    "blocks": "h",
    "norm": "ln_f",
}


def load_gpt2(base_model: str, dropout: float = 0.0, trainable: bool = False) -> ConditionalGpt2:
    config = json.loads(base_file(base_model, "config.json").read_text(encoding="utf-8"))
    if config.get("model_type") != "gpt2":
        raise PlanLcsError(f"{base_model}: the base model must be a GPT-2, not {config.get('model_type')}.")
    sizes = (config[key] for key in ("vocab_size", "n_positions", "n_embd", "n_layer", "n_head"))
    network = ConditionalGpt2(Shape(*sizes, epsilon=config["layer_norm_epsilon"], dropout=dropout))  # type: ignore[misc]
    weights = _weights(base_model)
    for name, _ in list(network.named_parameters()):
        path, _dot, attribute = name.rpartition(".")
        owner = network.get_submodule(path)
        for ours, theirs in _THEIR_NAMES.items():
            name = name.replace(ours, theirs)
        tensor = weights[name].float()
        if isinstance(owner, nn.Linear):
            tensor = tensor.t()  # they store a linear layer's transpose
        if trainable:
            tensor = tensor.clone(memory_format=torch.contiguous_format)
        setattr(owner, attribute, nn.Parameter(tensor, trainable))
    return network


@functools.cache
def _weights(base_model: str) -> dict[str, torch.Tensor]:
    """Read once, so that frozen models share their memory."""
    weights = load_file(base_file(base_model, WEIGHTS))
    return {name.removeprefix("transformer."): tensor for name, tensor in weights.items()}
