"""`Speaker: text` transcripts."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from more_itertools import chunked, triplewise

from plan_lcs.corpora.formats.chats.labels import Line, ends_sentence, labelled, spaced
from plan_lcs.corpora.formats.chats.speakers import Speakers
from plan_lcs.corpora.formats.input_file import InputFile
from plan_lcs.corpora.formats.registry import CorpusFormat
from plan_lcs.corpora.formats.tables.columns import EmptyText
from plan_lcs.corpora.linking.dialogues import Row, Turn

RULE = re.compile(r"[-=*_]{3,}")
# What heads a conversation even right after another's last turn: "## Monday", "Call 2", "5/9/2024".
_SURE_HEADING = re.compile(
    r"#+ .*|[-=]{2,} .* [-=]{2,}|(?:call|chat|conversation|dialog(?:ue)?|session) #?\d{1,3}\b[^.?!]*"
    r"|\d+[./-]\d+[./-]\d{4}|\d{4}-\d\d-\d\d|(?:mon|tues|wednes|thurs|fri|satur|sun)day",
    re.IGNORECASE,
)
_HEADING_WORDS = 8
_LINES_AT_A_TIME = 5000


@CorpusFormat.register("transcript")
class Transcript(CorpusFormat):
    """`Speaker: text`, where a line without a speaker continues the turn.

    A rule (`---`) ends a conversation, and so do more blank lines than usually separate two turns or paragraphs.
    """

    def recognises(self, file: InputFile) -> bool:
        """Most lines start with a speaker, or the first does and they take turns. One "Note: …" is plain text."""
        speakers, lines = _head(file)
        names = [name for line in lines if (name := speakers.of(line))]
        take_turns = 1 < len(set(names)) < len(names)
        opening = [speakers.of(line) for line in lines[:2]]
        opens_as_talk = all(opening) and any(ends_sentence(line.said) for line in lines[:2])
        # Telegram on a phone copies each name on a line of its own.
        opens_as_talk |= (
            any(opening[:1]) and len(set(names)) > 1 and not any(line.said for line in lines if speakers.of(line))
        )
        are_many = len(names) > len(lines) / (5 if take_turns else 2)
        return len(names) > 1 and (are_many or speakers.timed or opens_as_talk or (take_turns and any(opening)))

    def read(self, file: InputFile) -> Iterator[Turn | Row]:
        speakers, head = _head(file)
        usual_gap = min([line.gap for line in head if speakers.of(line)][1:], default=0)
        speakers = Speakers(file.options.speaker_names)
        turn: list[Line] = []
        count, is_open, widest_gap, anyone = 0, False, usual_gap, False
        for line, below, further in triplewise(chain(_lines(file, speakers), [Line(0, 0, "")] * 2)):
            name, is_rule = speakers.of(line), bool(RULE.fullmatch(line.text))
            is_heading = not name and bool(_SURE_HEADING.fullmatch(line.text)) and bool(speakers.of(below))
            if is_rule:  # One over more of the same turn is part of that message.
                ends_dialogue = bool(not below.text or speakers.of(below) or (is_title(below) and speakers.of(further)))
            else:
                ends_dialogue = line.gap > widest_gap and bool(name or is_heading)
            if turn and (name or ends_dialogue):
                yield _turn(turn, speakers, f"{file.id}#{count}", file)
                turn, widest_gap = [], usual_gap
            is_open = is_open and not ends_dialogue
            if speakers.timed and line.timed and not line.label:
                file.skip("notice", f"line {line.number}")
            elif turn or name or not (is_rule or is_heading or is_title(line)):
                count += not is_open
                is_open, anyone = True, anyone or bool(name)
                widest_gap = max(widest_gap, line.gap) if turn else usual_gap
                turn.append(line)
            elif not is_rule:
                file.skip("heading", f"line {line.number}")
        if not anyone and head:
            way_out = "Check --speakers. For plain text, use --format text."
            raise file.misread("no line starts with `Speaker:`.", way_out, field="speakers")
        if turn:
            yield _turn(turn, speakers, f"{file.id}#{count}", file)
        speakers.report(file)


def speakers_in_head(file: InputFile) -> dict[int, str]:
    """By the number of their line."""
    speakers, lines = _head(file)
    return {line.number: name for line in lines if (name := speakers.of(line))}


def is_title(line: Line) -> bool:
    """Above the first turn: "Call with the bank", but not "so send it today" or "Send it today."."""
    return not (ends_sentence(line.text) or line.text[0].islower() or len(line.text.split()) > _HEADING_WORDS)


def _head(file: InputFile) -> tuple[Speakers, list[Line]]:
    lines = [labelled(line) for line in spaced(file.head) if not RULE.fullmatch(line.text)]
    (speakers := Speakers(file.options.speaker_names)).learn(lines)
    return speakers, lines


def _lines(file: InputFile, speakers: Speakers) -> Iterator[Line]:
    for lines in chunked(map(labelled, spaced(file.lines())), _LINES_AT_A_TIME):
        speakers.learn(lines)
        yield from lines


def _turn(lines: list[Line], speakers: Speakers, dialogue_id: str, file: InputFile) -> Turn | Row:
    first, place = lines[0], f"line {lines[0].number}"
    if not (name := speakers.of(first)):
        file.doubt(place, "no speaker is named, so the turn has none.")
    pieces = [first.said if name else first.text]
    for above, line in pairwise(lines):
        is_wrapped = line.text[0].islower() and not (ends_sentence(above.text) or above.text.endswith(":"))
        pieces += ["\n\n" if line.gap else " " if is_wrapped and not line.label else "\n", line.text]
    if text := "".join(pieces).strip():
        return Turn(text, dialogue_id, name)
    return file.bad_row(place, EmptyText(f"after '{name}:'"))
