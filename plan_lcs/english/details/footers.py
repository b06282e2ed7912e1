"""The boilerplate of a message: legal disclaimers, how to unsubscribe, and links to a privacy policy."""

import re

from plan_lcs.english.sentences import Span, sentence_spans

_THIS_MESSAGE = r"(?:this|the) (?:e-?mail|message|communication|transmission)"
_BOILERPLATE = re.compile(
    r"\b(?:intended (?:\w+ )?(?:recipient|addressee)|intended (?:only|solely|exclusively) for|named addressee"
    rf"|(?:received|reading) {_THIS_MESSAGE}(?: \w+)? (?:in error|by mistake)"
    r"|(?:notify|contact|inform|advise) the sender"
    rf"|{_THIS_MESSAGE}[^.!?]{{0,90}} (?:privileged|confidential (?:and|or|information)|is confidential)"
    r"|(?:copying|distribution|dissemination|disclosure)[^.!?]{0,120} prohibited|(?:delete|destroy) all copies"
    r"|un-?subscribe|opt[ -]?out|(?:e-?mail|notification|subscription|communication|your) preferences"
    r"|(?:no longer|not|n't) (?:wish|want|like) to (?:receive|get|hear)|stop receiving|to be removed from"
    r"|(?:reply|text|txt|send) [\"']?stop|you(?: are|'re)? receiv(?:ed|ing) this (?:\w+ ){1,2}because"
    rf"|{_THIS_MESSAGE} was sent (?:to|by|from)|do(?: not|n't) (?:reply|respond) (?:directly )?to this"
    r"|privacy (?:policy|notice|statement)|terms (?:of (?:use|service)|(?:and|&) conditions)|all rights reserved"
    r"|view (?:\w+ ){0,3}in (?:your |a )?(?:web )?browser|before printing)\b|©".replace(" ", r"\s+"),
    re.I,
)


def footer_spans(text: str) -> list[Span]:
    """Each sentence of boilerplate, in order."""
    return [span for span in sentence_spans(text) if _BOILERPLATE.search(text, *span)]
