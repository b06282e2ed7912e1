"""Text and plans as a base model's tokens."""

import functools
import json
import re
from collections.abc import Sequence

import torch
from tokenizers import ByteLevelBPETokenizer, Tokenizer
from torch import Tensor

from plan_lcs.errors import PlanLcsError
from plan_lcs.nn.hub import FileVersion, base_config, base_file, read_json, version_of
from plan_lcs.plans import SUBJECTS

END_OF_TEXT = "<|endoftext|>"
_BRACKETS = re.compile(r"([\[\]])")
_FRAME_WITH_TARGET = re.compile(r"\[[^\[\]]*\[[^\[\]]*\]")


class Codec:
    """A plan is written ` GIVE[ send[ your name]`: its words are the very tokens that a reply would hold, which
    makes them easy to copy, and each bracket is a token of its own, which makes the grammar simple.
    """

    def __init__(self, base_model: str, end: str = END_OF_TEXT) -> None:
        self._base_model = base_model
        self._tokenizer, self._marks = _load(base_model)
        self._logits: int = base_config(base_model)["vocab_size"]
        self.end = self.mark(end)
        # A target starts with a new line, since after `<|endoftext|>` GPT-2 ignores what came before.
        self.start, self.open, self.close = (self.encode(mark)[0] for mark in "\n[]")

    def mark(self, name: str) -> int:
        """A special token, which no text encodes to."""
        token = self._marks.get(name, self._tokenizer.token_to_id(name))
        if token is None:
            raise PlanLcsError(f"{self._base_model}: its tokenizer has no {name}, which this model needs.")
        return token

    def encode(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def words(self, text: str) -> list[int]:
        """The text as it would stand within a line."""
        return self.encode("".join(f" {word}" for word in text.split()))

    def decode(self, tokens: Sequence[int]) -> str:
        return self._tokenizer.decode(list(tokens))

    def plan_tokens(self, plan: str) -> list[int]:
        """A plan's text, or the start of one."""
        tokens: list[int] = []
        depth = 0
        for piece in _BRACKETS.split(plan):
            if piece == "[":
                depth += 1
                tokens.append(self.open)
            elif piece == "]":
                tokens += [self.close] if depth else []
                depth = 0
            elif depth == 1:
                words = (word.upper() if word.upper() in SUBJECTS else word for word in piece.lower().split())
                tokens += self.words(" ".join(words))
            else:
                tokens += self.words(piece if depth else piece.upper())
        return tokens

    def plan_text(self, tokens: Sequence[int]) -> str:
        return _FRAME_WITH_TARGET.sub(r"\g<0>]", self.decode(tokens))

    @functools.cached_property
    def pieces(self) -> list[str]:
        """The text of each logit's token. It is empty for special tokens, and for logits that have no token."""
        silent = {*self._marks.values(), self.end}
        tokens = range(self._logits)
        return self._tokenizer.decode_batch([[] if token in silent else [token] for token in tokens])

    @functools.cache  # noqa: B019 - codecs last as long as the process
    def only(self, pattern: str) -> Tensor:
        """What to add to logits, to allow only the tokens whose whole text matches."""
        matches = re.compile(pattern).fullmatch
        allowed = torch.tensor([bool(piece and matches(piece)) for piece in self.pieces])
        return torch.zeros(len(allowed)).masked_fill(~allowed, -torch.inf)


def _load(base_model: str) -> tuple[Tokenizer, dict[str, int]]:
    """The tokenizer without its special tokens, so that a user's `<|im_end|>` stays text; and those tokens."""
    path = base_file(base_model, "tokenizer.json", "vocab.json")
    if path.name == "vocab.json":  # all that an older GPT-2 has
        return ByteLevelBPETokenizer(str(path), str(base_file(base_model, "merges.txt"))), {}
    config = read_json(path)
    if (config.get("decoder") or {}).get("type") != "ByteLevel":
        raise PlanLcsError(f"{base_model}: its tokenizer is not a byte-level one, the only kind that plan-lcs reads.")
    marks = {token["content"]: token["id"] for token in config.get("added_tokens", ())}
    if config["model"].get("merges") and not isinstance(config["model"]["merges"][0], str):
        # Newer versions of `tokenizers` write pairs, which the one that AllenNLP pins cannot read.
        config["model"]["merges"] = [" ".join(pair) for pair in config["model"]["merges"]]
    return Tokenizer.from_str(json.dumps(config | {"added_tokens": [], "truncation": None, "padding": None})), marks


def codec_for(base_model: str, end: str = END_OF_TEXT) -> Codec:
    files = base_file(base_model, "config.json"), base_file(base_model, "tokenizer.json", "vocab.json")
    return _codec(base_model, end, *map(version_of, files))


@functools.cache
def _codec(base_model: str, end: str, *versions: FileVersion) -> Codec:
    return Codec(base_model, end)
