"""Cached nucleus sampling, with a random stream and an optional guide for each row; and scoring."""

from collections.abc import Sequence
from itertools import accumulate

import torch
from more_itertools import split_into
from torch import Tensor
from torch.nn.functional import cross_entropy

from plan_lcs.nn.draws import Choice, Draw, Progress
from plan_lcs.nn.guides import edited
from plan_lcs.nn.network import Past, for_device, pad
from plan_lcs.nn.prefixes import SourceReader

_FIRST_WIDTH = 64
_MAX_GUESSES = 5
# Up to about this many tokens, a step's time is that of reading the weights.
_CHEAP_TOKENS = {"cpu": 8, "cuda": 512}
# A wrong guess leaves a gap in the cache.
_ROOM_FOR_GAPS = 32
# A GPU's memory is taken when it is reserved. The few rows that go on longer are copied as they grow.
_MOST_ROOM = {"cpu": 1024, "cuda": 64}
# The logits of all tokens would take more memory than anything else here.
_SCORED_AT_ONCE = 128


@torch.inference_mode()
def sample(
    reader: SourceReader,
    draws: Sequence[Draw],
    start: int,
    end: int,
    max_tokens: int,
    top_p: float,
    temperature: float = 1.0,
    look_ahead: bool = True,
) -> None:
    """With `look_ahead`, a step also feeds the tokens that a guide fixes and some that are guessed. The result is the
    same, since a guess is kept only if it is the very token that is then drawn.
    """
    network, device = reader.network, reader.network.device
    room = min(max_tokens + _ROOM_FOR_GAPS, for_device(_MOST_ROOM, network))
    past, known = reader.begin([draw.source for draw in draws], room)
    active = [Progress(draw, start, end, max_tokens, read) for draw, read in zip(draws, known, strict=True)]
    while _go_on(active, past, reader, look_ahead):
        guesses = look_ahead * min(_MAX_GUESSES, max(0, for_device(_CHEAP_TOKENS, network) // len(active) - 1))
        fed, choices = zip(*(row.propose(guesses) for row in active), strict=True)
        counts, stops = list(map(len, choices)), accumulate(map(len, fed))
        wanted = [place for stop, count in zip(stops, counts, strict=True) for place in range(stop - count, stop)]
        states = network.decode(*pad(fed, device), past)
        logits = network.head(states.index_select(0, torch.tensor(wanted).to(device, non_blocking=True)))
        asked = [(row, choice) for row, own in zip(active, choices, strict=True) for choice in own]
        chosen = split_into(_choose(logits if temperature == 1 else logits / temperature, asked, top_p), counts)
        wrong = [row.settle(tokens) for row, tokens in zip(active, chosen, strict=True)]
        if any(wrong):
            past.take_back(list(map(len, fed)), wrong)


def _go_on(active: list[Progress], past: Past, reader: SourceReader, look_ahead: bool) -> bool:
    """Drop the rows that are over, and say whether any is left."""
    for row in active if look_ahead else ():
        row.take_forced()
    if over := [index for index, row in enumerate(active) if row.is_over]:
        for index in over:
            reader.remember(active[index].text[: active[index].read], past, index)
        active[:] = [active[index] for index in past.drop_rows(over)]
    return bool(active)


def _choose(logits: Tensor, asked: list[tuple[Progress, Choice]], top_p: float) -> list[int]:
    logits = edited(logits, [choice.edit for _, choice in asked])
    sizes = [(choice.edit and choice.edit.top_p) or top_p for _, choice in asked]
    quantiles = [row.quantile(choice.place) for row, choice in asked]
    if not any(quantiles):
        return logits.argmax(1).tolist()
    wishes = torch.tensor([sizes, quantiles], dtype=logits.dtype).to(logits.device, non_blocking=True)
    return nucleus(logits.softmax(-1), *wishes).tolist()


@torch.inference_mode()
def log_likelihoods(reader: SourceReader, sources: Sequence[list[int]], targets: Sequence[list[int]]) -> list[float]:
    """Of each target's tokens but its first, after its source."""
    network, longest = reader.network, max(map(len, targets))
    past, known = reader.begin(sources, longest)
    texts = [[*source, *target[:-1]] for source, target in zip(sources, targets, strict=True)]
    fed = [text[read:] for text, read in zip(texts, known, strict=True)]
    states = network.decode(*pad(fed, network.device), past).split(list(map(len, fed)))
    for row, source in enumerate(sources):
        reader.remember(source, past, row)
    wanted = torch.cat([own[1 - len(target) :] for own, target in zip(states, targets, strict=True)])
    labels = torch.tensor([token for target in targets for token in target[1:]], device=network.device)
    pieces = zip(wanted.split(_SCORED_AT_ONCE), labels.split(_SCORED_AT_ONCE), strict=True)
    losses = torch.cat([cross_entropy(network.head(own), right, reduction="none") for own, right in pieces]).cpu()
    return [-float(own.sum()) for own in losses.split([len(target) - 1 for target in targets])]


def nucleus(probabilities: Tensor, top_p: Tensor, uniforms: Tensor, width: int = _FIRST_WIDTH) -> Tensor:
    """For each row, the token at its quantile among the fewest likeliest tokens that hold its `top_p`.

    Only the top `width` are sorted. Rows whose nucleus is wider are done again, so that the result is exact.
    """
    size = probabilities.size(1)
    top, tokens = probabilities.topk(min(width, size))
    mass = top.cumsum(1)
    last = ((mass < top_p[:, None]) & (top > 0)).sum(1, keepdim=True).minimum((top > 0).sum(1, keepdim=True) - 1)
    place = (mass <= uniforms[:, None] * mass.gather(1, last)).sum(1, keepdim=True).minimum(last)
    chosen = tokens.gather(1, place).squeeze(1)
    wider = (mass[:, -1] < top_p) & (top[:, -1] > 0)
    if width < size and wider.any():
        chosen[wider] = nucleus(probabilities[wider], top_p[wider], uniforms[wider], 12 * width)
    return chosen
