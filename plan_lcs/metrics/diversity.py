"""How varied replies are."""

from collections.abc import Sequence

from more_itertools import sliding_window


def distinct(texts: Sequence[str], n: int) -> float:
    """Distinct n-grams for each token written (Li et al., 2016). It falls as the number of texts grows."""
    sentences = [text.split() for text in texts]
    grams = {gram for words in sentences for gram in sliding_window(words, n)}
    return len(grams) / (sum(map(len, sentences)) or float("nan"))
