"""From each word's scores to BIO tags."""

import re
from collections.abc import Sequence

import torch
from allennlp.data.dataset_readers.dataset_utils.span_utils import bio_tags_to_spans
from torch import Tensor

# Chosen on the dev set, where any value from 0.4 to 0.5 does as well.
_MIN_CONFIDENCE = 0.4
_NUMBERED_ROLE = re.compile(r"ARG\d")


def without_doubtful_spans(tags: list[str], probabilities: list[float]) -> list[str]:
    """Drop spans with an unlikely word, and all but the surest span of a numbered role, which a verb has once."""
    spans = [(min(probabilities[a : b + 1]), role, a, b) for role, (a, b) in bio_tags_to_spans(tags, ["V"])]
    kept = list(tags)
    taken = set()
    for confidence, role, first, last in sorted(spans, reverse=True):
        if confidence < _MIN_CONFIDENCE or role in taken:
            kept[first : last + 1] = ["O"] * (last + 1 - first)
        elif _NUMBERED_ROLE.fullmatch(role):
            taken.add(role)
    return kept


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
    """A whole batch at once; AllenNLP's takes a row at a time."""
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
