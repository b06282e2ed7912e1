"""Viterbi decoding of a whole batch at once; AllenNLP's takes a row at a time."""

from collections.abc import Sequence

import torch
from torch import Tensor


def best_tags(scores: Sequence[Tensor], transitions: Tensor, start: Tensor) -> list[list[int]]:
    """The best path through each `(words, tags)` score matrix. Transitions are 0 where allowed, else -inf."""
    paths = [row.argmax(-1) for row in scores]
    # Most rows' best tags already form a legal path.
    illegal = [index for index, path in enumerate(paths) if start[path[0]] + transitions[path[:-1], path[1:]].sum() < 0]
    result = [path.tolist() for path in paths]
    if illegal:
        for index, path in zip(illegal, _viterbi([scores[i] for i in illegal], transitions, start), strict=True):
            result[index] = path
    return result


def _viterbi(scores: list[Tensor], transitions: Tensor, start: Tensor) -> list[list[int]]:
    padded = torch.nn.utils.rnn.pad_sequence(scores)  # (words, rows, tags)
    totals = [padded[0] + start]
    for step in padded[1:]:
        totals.append((totals[-1][:, :, None] + transitions).amax(1) + step)
    paths = []
    for row, row_scores in enumerate(scores):
        path = [int(totals[len(row_scores) - 1][row].argmax())]
        for word in range(len(row_scores) - 2, -1, -1):
            path.append(int((totals[word][row] + transitions[:, path[-1]]).argmax()))
        paths.append(path[::-1])
    return paths
