"""The page's words for what commands and the API say with flags and keys."""

import re
from collections.abc import Sequence
from dataclasses import fields

from flask import request
from werkzeug.exceptions import HTTPException, InternalServerError, RequestEntityTooLarge, ServiceUnavailable

from plan_lcs.analysis.defaults import RULES, TAGGED
from plan_lcs.analysis.envelope import Envelope
from plan_lcs.corpora.formats.tables.columns import USUAL_NAMES
from plan_lcs.errors import MissingKey, PlanLcsError
from plan_lcs.metrics.adherence import Outcome
from plan_lcs.plans import PlanSyntaxError
from plan_lcs.printable import printable
from plan_lcs.rows import Row
from plan_lcs.web.building.mistakes import Mistake

#: The label of each symbolic planner that Analyse offers.
PLANNERS = {TAGGED: "a tagger trained on real messages", RULES: "the paper’s rules"}
#: The label of each field of `ReadOptions` that the page offers.
READING_FIELDS = {
    "format": "Format",
    "encoding": "Encoding",
    "speakers": "Speakers",
    "text_column": "Text column",
    "speaker_column": "Speaker column",
    "dialogue_column": "Dialogue column",
    "unsorted": "Turns are out of order",
    "keep_quotes": "Keep quoted messages",
}

_FLAG = re.compile(rf"(?:(pass|use) )?--({'|'.join(READING_FIELDS).replace('_', '-')})\b(?:(?<=format) ([a-z-]+))?")
_CHECKBOXES = ("unsorted", "keep-quotes")
_COLUMNS_SHOWN = 30
_LABELS = {
    "response_plan": "The plan",
    "utterance": "The message",
    "reference": "The true reply",
    "role": "“Who replies”",
    "setting": "The setting",
    "policy": "The policy",
} | {field: f"“{label}”:" for field, label in READING_FIELDS.items()}
_REFUSALS = {
    ServiceUnavailable: "The server is busy. Try again shortly.",
    InternalServerError: "The server failed. Its log has the cause.",
}
_DIFFERENCES = {
    "type": "is another kind of move",
    "subject": "is about someone else",
    "verb": "has another verb",
    "negation": "says the opposite",
    "head": "is about another thing",
    "numbers": "has other numbers",
    "words": "lacks some of the words",
}
_OWN_KEYS = {*USUAL_NAMES, "error", "speaker_role", "reference_role", "subject", "time", "source_turn"}
_OWN_KEYS |= {each.name for each in fields(Envelope)}


def page_error(error: PlanLcsError | HTTPException) -> Row:
    """`error`, with the `field` that it is about, its `position` there, and any `columns` that could go there."""
    if isinstance(error, Mistake):
        return {"error": "The bot has a mistake, which has to be mended first.", "mistake": error.to_json()}
    if isinstance(error, RequestEntityTooLarge):
        error = PlanLcsError(f"That is over {request.max_content_length:,} bytes, which is more than the page takes.")
    elif isinstance(error, HTTPException):
        error = PlanLcsError(_REFUSALS.get(type(error), str(error.description)))
    return {
        "error": printable(f"{_reworded(error).as_clause()}."),
        "field": "plan" if error.field == "response_plan" else error.field,
        "columns": list(error.choices[:_COLUMNS_SHOWN]) if error.field in READING_FIELDS else [],
        "position": error.position,
    }


def _reworded(error: PlanLcsError) -> PlanLcsError:
    label = _LABELS.get(error.field or "")
    error = error.but(way_out=in_page_words(error.way_out))
    match error:
        case PlanSyntaxError():
            return PlanLcsError(f"The plan cannot be read from {error.place}: {error.cause}")
        case MissingKey(field="utterance"):
            return PlanLcsError("There is no message")
        case PlanLcsError(field="seed"):  # which the page does not offer
            return PlanLcsError(f"{_capitalized(error.cause).rstrip(';.')}. Try again, or change the plan")
        case PlanLcsError(source="response_plan"):
            return error.but(source="The plan cannot be used")
    if label and error.subject:
        return error.but(subject=label)
    if label and error.source == error.field:
        return error.but(source=label)
    return error if error.where or error.subject else error.but(cause=_capitalized(error.cause))


def _capitalized(sentence: str) -> str:
    """Unless it starts with the name of a file or a key."""
    return sentence[0].upper() + sentence[1:] if sentence.partition(" ")[0].isalpha() else sentence


def in_page_words(text: str) -> str:
    """With each flag as the label of its field."""

    def label(flag: re.Match[str]) -> str:
        verb, name, value = flag.groups()
        field = f"“{READING_FIELDS[name.replace('-', '_')]}”"
        if value:
            return f"set {field} to {value}" if verb else f"{field} set to {value}"
        return f"{'tick' if name in _CHECKBOXES else 'set'} {field}" if verb else field

    return _FLAG.sub(label, text)


def missing_speakers(rows: Sequence[Row]) -> Row | None:
    """As `page_error` gives it, if a file names nobody although it has columns that might."""
    columns = list(dict.fromkeys(key for row in rows if "error" not in row for key in row if key not in _OWN_KEYS))
    if any(row.get("speaker") for row in rows) or (len(rows) == 1 and not columns):
        return None
    message = "No speaker column was recognized, so all the turns count as one person’s."
    if not columns:
        return {"error": "No speakers were recognized, so all the turns count as one person’s."}
    return {
        "error": f"{message} Choose it under “Speaker column”.",
        "field": "speaker_column",
        "columns": columns[:_COLUMNS_SHOWN],
    }


def reason_for(outcome: Outcome, reply: str) -> str:
    """Why a planned frame counts as kept, changed or missed."""
    found = outcome.found
    words = outcome.sentence or (found and (reply[slice(*found.span)] if found.span else found.target or found.action))
    if not words:
        return "Nothing in the reply does this."
    faults = " and ".join(_DIFFERENCES.get(name, f"differs in {name}") for name in outcome.differences)
    return f"The reply has “{words.rstrip('.')}”{faults and f', which {faults}'}."
