"""Emails within a text that has no MIME parts: a table's cell, a text file, or what a user pastes."""

from dataclasses import replace

from plan_lcs.corpora.formats.input_file import InputFile
from plan_lcs.corpora.formats.mail.letters import Letter, letters_in
from plan_lcs.corpora.formats.mail.lines import plain_lines
from plan_lcs.corpora.formats.markup import html_lines, is_markup
from plan_lcs.corpora.linking.turns import Turn
from plan_lcs.rows import Row

# These tell of the forwarder's own message.
_OWN_KEYS = {"speaker", "speaker_role", "subject", "time", "reply_to", "reference", "role", "utterance_plan"}


def with_forwards(record: Turn | Row, file: InputFile, place: str) -> list[Turn | Row]:
    """A copy of the turn or row for each email that it forwards, and then its own words, without what they quote.

    Its `utterance` is plain text or HTML. Its `subject`, if it has one, helps to tell a forward from a
    reply. A text that is nothing but a quotation is kept. Raises `BadRecord` for one that is nested too deeply.
    """
    text, speaker, keys = (
        (record.utterance, record.speaker, record.extra)
        if isinstance(record, Turn)
        else (record["utterance"], record.get("speaker"), record)
    )
    if "\n" not in text and "--" not in text and not is_markup(text):
        return [record]
    lines = html_lines(text) if is_markup(text) else plain_lines(text)
    known = {key.lower(): value for key, value in keys.items() if isinstance(value, str)}
    own = Letter(speaker, known.get("subject", ""), known.get("to", ""))
    *forwarded, own = letters_in(own, lines, file.options.keep_quotes)
    forwarded = [letter for letter in forwarded if letter.text or (letter is forwarded[0] and letter.subject)]
    if not forwarded and not (own.quotes and own.text):
        own.lines, own.quotes = lines, False
    if any(letter.quotes for letter in (*forwarded, own)):
        file.skip("quotation", place)
    shared = {key: value for key, value in keys.items() if key.lower() not in _OWN_KEYS}
    records = [_copy(record, letter, shared) for letter in forwarded]
    own.subject = ""  # Its own keys have it, under the user's name for it.
    return [*records, _copy(record, own, keys)] if own.text or not records else records


def _copy(record: Turn | Row, letter: Letter, keys: Row) -> Turn | Row:
    keys = keys | letter.about()
    if isinstance(record, Turn):
        return replace(record, utterance=letter.text, speaker=letter.sender, extra=keys)
    return keys | {"utterance": letter.text} | ({"speaker": letter.sender} if letter.sender else {})
