"""Chooses a file's format: by the user's word, else by its name, else by what it holds."""

import re

from plan_lcs.corpora.formats.chats.convokit import utterances_in
from plan_lcs.corpora.formats.chats.label_kinds import is_speech
from plan_lcs.corpora.formats.chats.labels import Line, labelled, spaced
from plan_lcs.corpora.formats.chats.transcripts import speakers_in_head
from plan_lcs.corpora.formats.input_file import InputFile
from plan_lcs.corpora.formats.letter_signs import is_greeting, judged, other_email_in
from plan_lcs.corpora.formats.refused import refuse_by_first_bytes, refuse_by_keys
from plan_lcs.corpora.formats.registry import format_matching, format_named
from plan_lcs.corpora.formats.tables.columns import candidates, named_columns
from plan_lcs.corpora.formats.tables.csv_files import Csv
from plan_lcs.rows import MAX_CHARACTERS

# Not "[laughs] Hello" or "{name}, hello".
_JSON = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*(\{|\[|"|\]\s*$|$))')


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
    return "transcript" if file.options.speakers else _recognised(file, "copied") or _kind_of_text(file)


def _kind_of_text(file: InputFile) -> str:
    lines, speakers = list(spaced(file.head)), speakers_in_head(file)
    # Another email's headers, or a letter's form, may look like speakers.
    if (start := other_email_in(file.head)) and sum(number < start for number in speakers) < 2:
        return "message"
    take_turns = 1 < len(set(speakers.values())) < len(speakers)
    if _recognised(file, "transcript") and (take_turns or not _is_letterhead(lines, speakers)):
        return "transcript"
    is_letter, is_sure = judged(lines)
    is_letter = is_letter and (is_sure or file.is_within(MAX_CHARACTERS))
    reading = "all is read as one message" if is_letter else "each line is read as an utterance"
    if take_turns or (len(set(speakers.values())) > 1 and not is_letter):
        file.doubt("line 1", f"{reading}. If it is a transcript, list who speaks in --speakers.")
    elif not is_sure and is_letter:
        file.doubt("line 1", f"{reading}. If each line is an utterance, use --format text.")
    elif not is_sure:
        file.doubt("line 1", f"{reading}. If all is one message, use --format message.")
    return "message" if is_letter else "text"


def _is_letterhead(lines: list[Line], speakers: dict[int, str]) -> bool:
    """Whether a greeting comes before anyone has spoken."""
    for line in lines:
        if is_greeting(line.text) or (line.number in speakers and is_speech(labelled(line).said)):
            return line.number not in speakers
    return False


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
