"""Chooses a file's format: by the user's word, else by its name, else by what it holds."""

import re
from itertools import pairwise, starmap

from plan_lcs.corpora.formats.chats.convokit import utterances_in
from plan_lcs.corpora.formats.chats.labels import ends_sentence, spaced
from plan_lcs.corpora.formats.chats.transcripts import speakers_in_head
from plan_lcs.corpora.formats.input_file import InputFile
from plan_lcs.corpora.formats.refused import refuse_by_first_bytes, refuse_by_keys
from plan_lcs.corpora.formats.registry import format_matching, format_named
from plan_lcs.corpora.formats.tables.columns import candidates, named_columns
from plan_lcs.corpora.formats.tables.csv_files import Csv

# Not "[laughs] Hello" or "{name}, hello".
_JSON = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*(\{|\[|"|\]\s*$|$))')
_COURTESY = re.compile(
    r"(?:(?:my )?dear|attn|attention|yours|sincerely|(?:best |kind )?regards)\b[^?!]{0,40}|(?:hello|hi)\b[^.?!]{0,40},",
    re.IGNORECASE,
)
_WRAPPED_WIDTH = 40


def format_of(file: InputFile) -> str:
    if file.path and not file.options.format and file.path == utterances_in(file.path.parent):
        return "convokit"
    name = file.options.format or (file.path and format_matching(file.path.name)) or _by_content(file)
    return _kind_of_json(file, name) if name in ("json", "jsonl") else name


def _by_content(file: InputFile) -> str:
    if _recognised(file, "msg"):
        return "msg"
    if _recognised(file, "zip"):
        return "zip"
    refuse_by_first_bytes(file)
    # Mail comes first, since it need not be text in any one encoding.
    if name := _recognised(file, "mbox", "eml", "vtt", "srt", "whatsapp"):
        return name
    # The second test is for JSON Lines that start with a broken line.
    if _JSON.match("".join(file.head)) or 2 * sum(line.startswith('{"') for line in file.head) >= len(file.head):
        return "json"
    if named_columns(file.options) or _is_header(Csv().header(file)[1], file):
        return "csv"
    if file.options.speakers or _recognised(file, "transcript"):
        return "transcript"
    if _looks_like_a_letter(file):
        file.doubt("line 1", "each line is read as an utterance. If all is one message, use --format message.")
    elif len(speakers_in_head(file)) > 1:
        file.doubt("line 1", "each line is read as an utterance. If it is a transcript, list who speaks in --speakers.")
    return "text"


def _kind_of_json(file: InputFile, named: str) -> str:
    """People call both kinds by either name, so the lines decide."""
    lines = [line.rstrip() for line in file.head if line.strip()]
    whole = sum(line[0] + line[-1] in ("{}", "[]") for line in lines)
    is_spread = bool(lines) and lines[0].strip() in ("[", "{")
    if (len(lines) > 1 and 2 * whole >= len(lines) and lines[0] != "[") or (named == "jsonl" and not is_spread):
        return "jsonl"
    if file.options.format or named_columns(file.options):
        return "json"
    refuse_by_keys(file)
    return _recognised(file, "slack", "discord", "telegram") or "json"


def _recognised(file: InputFile, *names: str) -> str | None:
    return next((name for name in names if format_named(name).recognises(file)), None)


def _is_header(cells: list[str], file: InputFile) -> bool:
    """Several names, the text's among them. "Call, text, or write to me." has one, but is a sentence."""
    are_names = len(cells) > 1 and all(re.fullmatch(r"[\w#-]*( [\w#-]+)?", cell.strip()) for cell in cells)
    return are_names and "utterance" in candidates(tuple(cells), file.options)


def _looks_like_a_letter(file: InputFile) -> bool:
    """It has a greeting or a farewell on a line of its own, or a sentence that runs on over a line's end."""
    lines = [line.text for line in spaced(file.head)]
    return len(lines) > 1 and (any(map(_COURTESY.fullmatch, lines)) or any(starmap(_runs_on, pairwise(lines))))


def _runs_on(above: str, below: str) -> bool:
    is_unfinished = len(above) > _WRAPPED_WIDTH and not ends_sentence(above)
    return is_unfinished and not above.islower() and (below[0].islower() or (above + below).isupper())
