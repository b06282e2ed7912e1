"""From a row to its reply: drafts are planned, written, checked and scored."""

from plan_lcs.decoding.best_of import BestOfDecoder
from plan_lcs.decoding.chat_model import ChatModelDecoder
from plan_lcs.decoding.consensus import ConsensusDecoder
from plan_lcs.decoding.constraints import Constraints
from plan_lcs.decoding.decoders import Decoder, GuidedDecoder, NucleusDecoder
from plan_lcs.decoding.drafts import Draft
from plan_lcs.decoding.generator import Generator
from plan_lcs.nn.guides import Edit, Guide
from plan_lcs.tokens.codec import Codec

__all__ = [
    "BestOfDecoder",
    "ChatModelDecoder",
    "Codec",
    "ConsensusDecoder",
    "Constraints",
    "Decoder",
    "Draft",
    "Edit",
    "Generator",
    "Guide",
    "GuidedDecoder",
    "NucleusDecoder",
]
