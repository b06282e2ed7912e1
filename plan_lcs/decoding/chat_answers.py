"""Finds the reply in what a chat model's server answers. Only a finished one counts, and never its reasoning."""

import re
from typing import Any

NOT_THE_API = "did not answer as a chat API does. Check --realizer-url, which mostly ends in /v1"

# Some servers give no reason at all.
_FINISHED = ("", "stop", "eos", "eos_token", "stop_sequence", "end_turn")
_CUT_OFF = ("length", "model_length", "max_tokens")

_THOUGHT = r"(?:\w+:)?(?:think|thinking|thought|reasoning)"
# Some templates open the thought themselves, so that only its end is in the message.
_UP_TO_THE_REPLY = re.compile(
    rf"\A.*(?:[<\[◁]/{_THOUGHT}[>\]▷]|<\|end_(?:of_)?{_THOUGHT}\|>|<channel\|>|<\|channel\|>final<\|message\|>"
    r"|assistantfinal)",
    re.DOTALL | re.IGNORECASE,
)
_WRAPPING = re.compile(r"</?(?:answer|response)>|<\|(?:start_response|begin_of_solution)\|>", re.IGNORECASE)
# Any other special token may open a thought too. A server that hides such tokens leaves only the channel's name.
_AFTER_THE_REPLY = re.compile(
    rf"(?:(?i:[<\[◁]{_THOUGHT}[>\]▷])|<\||<\w+\|>|\A\s*(?:thought\n|analysis[A-Z])).*", re.DOTALL
)


class NoMessage(Exception):
    """Its text goes on from "the chat model"."""


class CutOff(NoMessage):
    """The text so far is no use, since nothing need mark it as reasoning."""


def error_in(answer: Any) -> Any:
    """OpenRouter has sent status 200 by the time that a model fails."""
    match answer:
        case {"error": error} if error:
            return error
        case {"choices": [{"error": error}, *_]} if error:
            return error
        case {"choices": [{"finish_reason": "error"}, *_]}:
            return "its finish_reason was error"
    return None


def reply_in(answer: Any, max_tokens: int) -> str:
    """Empty if the model stopped without one."""
    try:
        choice = answer["choices"][0]
        message, reason = choice["message"], str(choice.get("finish_reason") or "").lower()
        text = _text_of(message.get("content") or "")
        is_at_limit = ((answer.get("usage") or {}).get("completion_tokens") or 0) == max_tokens
    except (AttributeError, LookupError, TypeError):
        raise NoMessage(NOT_THE_API) from None
    if message.get("refusal") or reason == "content_filter":
        raise NoMessage("refused to write this reply")
    if reason in _CUT_OFF or is_at_limit:
        raise CutOff
    if reason not in _FINISHED:
        return ""
    return _AFTER_THE_REPLY.sub("", _WRAPPING.sub("", _UP_TO_THE_REPLY.sub("", text)))


def _text_of(content: Any) -> str:
    """Mistral gives a list of chunks, of which some are thoughts."""
    if isinstance(content, str):
        return content
    return "".join(chunk["text"] for chunk in content if chunk["type"] in ("text", "output_text"))
