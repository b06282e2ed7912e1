"""What a decoder leans toward, so that its plans and replies are like true ones in length and type."""

import math
from collections.abc import Mapping
from types import MappingProxyType

from plan_lcs.errors import PlanLcsError
from plan_lcs.nn.guides import Edit, Guide
from plan_lcs.tokens.codec import Codec

#: Every other key of a decoder's `biases` is a type.
PLAN_END, REPLY_END = "plan_end", "reply_end"
NO_BIASES: Mapping[str, float] = MappingProxyType({})
_ANY_TOKEN = r"(?s).+"


def checked_biases(biases: Mapping[str, float]) -> dict[str, float]:
    for key, bias in biases.items():
        if key not in (PLAN_END, REPLY_END) and not key.isupper():
            raise PlanLcsError(f"a bias is on {PLAN_END}, {REPLY_END} or a type such as GIVE, not on {key!r}.")
        if not (isinstance(bias, int | float) and math.isfinite(bias)):
            raise PlanLcsError(f"the bias on {key} must be a number, not {bias!r}.")
    return dict(biases)


class Ending(Guide):
    """Adds a bias to the logit of a reply's end, and changes nothing else."""

    def __init__(self, codec: Codec, bias: float) -> None:
        self._edit = Edit([codec.end], codec.only(_ANY_TOKEN), {codec.end: bias})

    def edit(self, tokens: list[int]) -> Edit:
        return self._edit
