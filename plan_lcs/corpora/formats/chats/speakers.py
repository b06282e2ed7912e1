"""Tells a speaker ("Ann: Hello") from a form's field ("Sort code: 11-22-33") and from a sentence with a colon."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from plan_lcs.corpora.formats.chats.label_kinds import (
    HANDLE,
    could_be_name,
    has_shape_of_name,
    is_field,
    is_speech,
    is_written_as_name,
)
from plan_lcs.corpora.formats.chats.labels import Line, ends_sentence, tidy_name
from plan_lcs.corpora.formats.input_file import InputFile

_VALUE_WORDS = 5


class Speakers:
    """Learns who speaks from some lines at a time. Names that differ only in case are one speaker.

    An unclear label is rather taken for a speaker, so that nobody is given another's words.
    """

    def __init__(self, given: Sequence[str] = ()) -> None:
        self._given = bool(given)
        self._names = {tidy_name(name).casefold(): tidy_name(name) for name in given}
        self._heard: set[str] = set()
        self._doubts: dict[str, Line] = {}
        self.timed = False

    def of(self, line: Line) -> str | None:
        return self._names.get(line.label.casefold())

    def learn(self, lines: Sequence[Line]) -> None:
        uses: dict[str, list[int]] = defaultdict(list)
        for index, line in enumerate(lines):
            if line.label:
                uses[line.label.casefold()].append(index)
        self._heard |= uses.keys() & self._names.keys()
        # Where the turns have times, a line without one can only continue a turn.
        stamps = [line.timed for line in lines if line.label and not is_field(line.label)]
        self.timed |= sum(stamps) > 1 and 2 * sum(stamps) >= len(stamps)
        if self._given or uses.keys() <= self._names.keys():
            return
        unclear, taking_turns = [], _taking_turns(lines)
        for key, places in uses.items():
            if key not in self._names and (verdict := self._judged(lines, places, taking_turns.get(key))) is not False:
                if verdict:
                    self._names[key] = lines[places[0]].label
                else:
                    unclear.append(places)
        for places in unclear:
            line = lines[places[0]]
            speaks = any(_speaks(lines, index) for index in places)
            in_form = len(self._names) > 1 and all(_in_form(lines, index) for index in places)
            is_name = (could_be_name(line.label) and not is_field(line.label)) or (
                speaks and is_written_as_name(line.label)
            )
            is_speaker = is_name and not (in_form or self.timed)
            if is_speaker:
                self._names[line.label.casefold()] = line.label
            if not is_speaker or len(self._names) > 2:
                self._doubts.setdefault(line.label.casefold(), line)

    def _judged(self, lines: Sequence[Line], places: list[int], takes_turns: bool | None) -> bool | None:
        """Whether the label at these places is a speaker, or None if that is unclear."""
        label = lines[places[0]].label
        spoken = sum(not _in_form(lines, index) for index in places)
        speeches = sum(_speaks(lines, index) for index in places)
        if self.timed and any(lines[index].timed for index in places):
            return True
        is_aside = is_field(label) and " " not in label and len(places) == 1
        if takes_turns and has_shape_of_name(label) and not (self.timed or is_aside):
            return True
        if is_field(label) or not could_be_name(label):
            may_speak = speeches > 1 or takes_turns is not None or (speeches and is_written_as_name(label))
            return None if may_speak and has_shape_of_name(label) else False
        is_handle = HANDLE.fullmatch(label) and spoken and not self.timed
        return True if is_handle or (len(places) > 1 and spoken) else None

    def report(self, file: InputFile) -> None:
        for place, guess in self._guesses():
            file.doubt(place, guess)

    def _guesses(self) -> Iterator[tuple[str, str]]:
        for line in self._doubts.values():
            guess = "a speaker" if self.of(line) else "part of the turn above"
            yield f"line {line.number}", f'"{line.label}:" is read as {guess}. To settle it, list all in --speakers.'
        for key, name in self._names.items():
            if self._given and key not in self._heard:
                yield "--speakers", f'no line starts with "{name}:". Check its spelling.'


def _taking_turns(lines: Sequence[Line]) -> dict[str, bool]:
    """For each label that stands between two turns of another: whether it does so mostly, as a speaker would.

    A form's field, or "Note:", rather stands between its own speaker and the next.
    """
    labels = Counter(line.label for line in lines if line.label)
    # Between only two, even "Locked" and "500" are answers.
    is_duet = (
        len(labels) == 2
        and min(labels.values()) > 1
        and any(map(is_written_as_name, labels))
        and not all(map(is_field, labels))
    )
    # A field's value is part of a turn, so it does not come between two.
    spoken = [
        (line.label.casefold(), is_duet or _speaks(lines, index))
        for index, line in enumerate(lines)
        if line.label and (is_duet or _speaks(lines, index) or (could_be_name(line.label) and not is_field(line.label)))
    ]
    turns = [(key, any(speaks for _, speaks in run)) for key, run in groupby(spoken, lambda each: each[0])]
    uses = Counter(key for key, _ in turns)
    answers: Counter[str] = Counter()
    for index, (key, speaks) in enumerate(turns):
        beside = [other for other, _ in turns[max(0, index - 1) : index + 2] if other != key]
        if is_field(key) and " " not in key and all(map(is_field, beside)):  # "Note:" and "Warning:"
            continue
        # At either end there is only one neighbour.
        answers[key] += speaks and len(set(beside)) == 1 and (len(beside) == 2 or uses[key] > 1)
    return {key: 2 * count > uses[key] and (count > 1 or len(uses) == 2) for key, count in answers.items() if count}


def _speaks(lines: Sequence[Line], index: int) -> bool:
    """A name may stand on a line of its own, after a blank one."""
    line, below = lines[index], lines[index + 1 : index + 2]
    is_over_text = not line.said and (line.gap or not index) and below and not below[0].label
    return is_speech(below[0].text if is_over_text else line.said)


def _in_form(lines: Sequence[Line], index: int) -> bool:
    """A blank to fill in; or a short value, under a line that ends in a colon or beside a field."""
    line, above, below = lines[index], lines[index - 1], lines[index + 1 : index + 2]
    if index == 0:
        return False
    if re.match(r"[._…-]{4}", line.said) or (not line.said and any(each.label for each in below)):
        return True
    if len(line.said.split()) > _VALUE_WORDS or ends_sentence(line.said):
        return False
    is_introduced = above.text.endswith(":") and not could_be_name(above.text[:-1])
    return is_introduced or any(is_field(each.label) for each in (above, *below))
