"""Pretrained text encoders, and how alike texts are in sense."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy
import torch
from more_itertools import constrained_batches
from safetensors.torch import load_file
from tokenizers import Encoding, Tokenizer, models, pre_tokenizers, processors
from torch import Tensor

from plan_lcs.nn.hub import base_config, base_file, weight_files
from plan_lcs.nn.precision import pack_in_place

SENTENCE_MODEL = "sentence-transformers/all-mpnet-base-v2"
_MAX_SENTENCE_TOKENS = 192
_TOKENS_AT_ONCE = 1024


def pretrained_encoder(
    name: str, auto_class: str = "AutoModel", layers: int | None = None, **options: Any
) -> torch.nn.Module:
    """The weights are read here, since the `transformers` that AllenNLP pins cannot read safetensors.

    `layers` keeps only that many, from the bottom. `options` are for the model's class.
    """
    import transformers

    settings = base_config(name) | ({"num_hidden_layers": layers} if layers else {})
    config = transformers.AutoConfig.for_model(settings.pop("model_type"), **settings)
    with transformers.modeling_utils.no_init_weights():
        model = getattr(transformers, auto_class).from_config(config, **options)
    weights: dict[str, Tensor] = {}
    for path in weight_files(name):
        weights |= load_file(path)
    products = {f"{key}.weight" for key, part in model.named_modules() if isinstance(part, torch.nn.Linear)}
    for key, parameter in model.named_parameters():
        # The file stays mapped while any tensor of it is held, so only what packing will replace is not copied.
        saved = weights[key if key in weights else f"{model.base_model_prefix}.{key}"]
        parameter.data = saved.to(torch.float32, copy=key not in products)
    return model.eval().requires_grad_(False)


def packed_encoder(name: str, auto_class: str = "AutoModel") -> torch.nn.Module:
    model = pretrained_encoder(name, auto_class)
    pack_in_place(model)
    return model


def pretrained_tokenizer(name: str, max_tokens: int) -> Tokenizer:
    path = base_file(name, "tokenizer.json", "vocab.json")
    if path.name == "vocab.json":  # RoBERTa's older form
        tokenizer = Tokenizer(models.BPE.from_file(str(path), str(base_file(name, "merges.txt"))))
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        marks = [(mark, tokenizer.token_to_id(mark)) for mark in ("</s>", "<s>")]
        tokenizer.post_processor = processors.RobertaProcessing(*marks, add_prefix_space=False)
    else:
        tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    return tokenizer


def encoded(model: Any, encodings: Sequence[Encoding]) -> Iterator[tuple[list[int], Any, Tensor]]:
    """In batches of like length: the places of a batch's texts, the model's output, and the mask of real tokens."""
    order = sorted(range(len(encodings)), key=lambda index: len(encodings[index]))
    for batch in constrained_batches(order, _TOKENS_AT_ONCE, get_len=lambda index: len(encodings[index]), strict=False):
        rows = [torch.tensor(encodings[index].ids) for index in batch]
        tokens = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=model.config.pad_token_id)
        mask = torch.arange(tokens.size(1)) < torch.tensor([len(row) for row in rows])[:, None]
        with torch.inference_mode():
            output = model(input_ids=tokens, attention_mask=mask.long())
        yield list(batch), output, mask


class SentenceEncoder:
    """Texts that mean the same get vectors that point the same way."""

    def __init__(self, name: str) -> None:
        self.model: Any = packed_encoder(name)
        self.tokenizer = pretrained_tokenizer(name, _MAX_SENTENCE_TOKENS)

    def vectors(self, texts: Sequence[str]) -> numpy.ndarray:
        """A row of length 1 for each text."""
        found = numpy.zeros((len(texts), self.model.config.hidden_size), dtype=numpy.float32)
        for places, output, mask in encoded(self.model, self.tokenizer.encode_batch(list(texts))):
            found[places] = torch.nn.functional.normalize((output[0] * mask[..., None]).sum(1)).numpy()
        return found


@functools.cache
def sentence_encoder() -> SentenceEncoder:
    """Loaded when first needed, and shared."""
    return SentenceEncoder(SENTENCE_MODEL)


@functools.lru_cache(maxsize=4096)
def vector_of(text: str) -> numpy.ndarray:
    """Encoded alone, so that it never depends on the texts beside it."""
    return sentence_encoder().vectors([text])[0]


def likeness(text: str, examples: Sequence[str]) -> float:
    """The cosine between a text and the example that is nearest in sense: about 0 if unrelated, and 1 if the same."""
    return max((float(vector_of(text) @ vector_of(example)) for example in examples), default=0.0)
