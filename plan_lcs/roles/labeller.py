"""What the symbolic planner needs from a semantic role labeller."""

from collections.abc import Sequence
from typing import NamedTuple

from allennlp.common import Registrable

from plan_lcs.source_code import code_digest

#: A role's name, such as "ARG1" or "ARGM-NEG", to its first word and the word after its last.
Roles = dict[str, tuple[int, int]]


class Predicate(NamedTuple):
    """The verb at `position` among a sentence's `words`."""

    words: Sequence[str]
    position: int


class RoleLabeller(Registrable):
    """Finds the PropBank arguments of verbs."""

    default_implementation = "archive"
    #: The GPU to run on, or -1. A predictor sets it to that of its own model.
    cuda_device = -1

    def label(self, predicates: Sequence[Predicate]) -> list[Roles]:
        raise NotImplementedError

    def fingerprint(self) -> str:
        """Changes whenever the labels might, since cached plans are keyed by it."""
        return code_digest(type(self))
