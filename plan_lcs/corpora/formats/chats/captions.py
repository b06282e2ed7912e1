"""Captions and meeting transcripts: WebVTT and SubRip.

webvtt-py is not used, since it drops a malformed cue without a word and sees only one voice in a cue.
"""

import html
import re
from collections.abc import Iterator
from itertools import chain, groupby, pairwise
from typing import ClassVar, NamedTuple

from plan_lcs.corpora.formats.chats.labels import Line, ends_sentence, labelled, spaced, tidy_name
from plan_lcs.corpora.formats.chats.speakers import Speakers
from plan_lcs.corpora.formats.input_file import InputFile
from plan_lcs.corpora.formats.registry import CorpusFormat
from plan_lcs.corpora.linking.dialogues import Turn

_TIME = r"(?:\d{1,4}:)?\d\d?:\d\d?(?:[.,]\d{1,6})?"
_TIMING = re.compile(rf"({_TIME})\s*-->\s*({_TIME})")
_NO_CUE = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]{1,200})>")
_TAG = re.compile(r"</?(?:[bciuv]|ruby|rt|lang|font)(?:[.\s][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}", re.IGNORECASE)
_NEW_SPEAKER = re.compile(r">>+\s*|(?:^|(?<=[.?!] ))[-–—]\s*(?=[^\d\s-])")
_SOUND = re.compile(r"\[[^\]]*\]|\([A-Z ]+\)|[♪♫\s]+")
#: Captions without punctuation are cut at a pause of so many seconds, or at this length.
_PAUSE, _LONGEST = 2, 1000
#: Nobody reads a cue of fewer seconds. YouTube has one wherever its lines roll up.
_BRIEF = 0.05
_ROLLED = 8


class _Part(NamedTuple):
    """What one voice says on one line of a cue. `turns` is whether a dash or `>>` marks a new speaker."""

    line: Line
    cue: re.Match[str]
    voice: str
    turns: bool


@CorpusFormat.register("vtt")
class WebVtt(CorpusFormat):
    """One conversation. A speaker is a `<v>` tag or a `Name:`, and cues that share a sentence are one turn."""

    patterns: ClassVar[tuple[str, ...]] = ("*.vtt",)

    def recognises(self, file: InputFile) -> bool:
        return "".join(file.head).lstrip().startswith("WEBVTT")

    def read(self, file: InputFile) -> Iterator[Turn]:
        parts = list(_each_once(_parts(file), file))
        (speakers := Speakers(file.options.speaker_names)).learn([part.line for part in parts if not part.voice])
        turns: list[Turn] = []
        unnamed = []
        for above, part in pairwise(chain(parts[:1], parts)):
            name = part.voice or speakers.of(part.line)
            text = part.line.said if name and not part.voice else part.line.text
            if turns and _goes_on(turns[-1], above, part, name):
                turns[-1].utterance = f"{turns[-1].utterance} {text}".strip()
            else:
                turns.append(Turn(text, f"{file.id}#1", name, extra={"time": part.cue[1]}))
                unnamed += [] if name else [part.line.number]
        if 0 < len(unnamed) < len(turns):
            file.doubt(f"line {unnamed[0]}", f"{len(unnamed):,} of the turns name no speaker, and so have none.")
        speakers.report(file)
        return (turn for turn in turns if turn.utterance)


@CorpusFormat.register("srt")
class SubRip(WebVtt):
    """The same, with a number over each cue."""

    patterns = ("*.srt",)

    def recognises(self, file: InputFile) -> bool:
        return any(_TIMING.match(line.text) for line in list(spaced(file.head))[:2])


def _parts(file: InputFile) -> Iterator[_Part]:
    cue, voice, in_cue = None, "", False
    for line, below in pairwise(chain(spaced(file.lines()), [Line(0, 1, "")])):
        place = f"line {line.number}"
        if timing := _TIMING.match(line.text):
            cue, voice, in_cue = timing, "", True
        elif (block := _NO_CUE.match(line.text)) and (line.gap or not cue):
            in_cue = False
            if block[1] == "NOTE":
                file.skip("comment", place)
        elif _TIMING.match(below.text) and (line.text.isdigit() or (line.gap and not below.gap)):
            continue  # The next cue's id.
        elif not cue and (line.gap or line.number == 1) and not _TIMING.match(below.text):
            raise file.misread("not a cue, which starts with two times.", place=place)
        elif cue and (in_cue := in_cue or bool(line.gap)):
            pieces = _VOICE.split(line.text)
            for name, words in zip([voice, *pieces[1::2]], pieces[::2], strict=True):
                voice = "" if "</v>" in words else name
                text = " ".join(html.unescape(_TAG.sub("", words)).split())
                for marks, said in enumerate(map(str.strip, _NEW_SPEAKER.split(text))):
                    if _SOUND.fullmatch(said):
                        file.skip("sound", place)
                    elif said:
                        yield _Part(labelled(line._replace(text=said)), cue, tidy_name(html.unescape(name)), marks > 0)


def _each_once(parts: Iterator[_Part], file: InputFile) -> Iterator[_Part]:
    """Rolling captions show the last lines again, above the next."""
    above: list[_Part] = []
    for _, group in groupby(parts, lambda part: id(part.cue)):
        cue = list(group)
        repeated = _repeated(above, cue) if above else 0
        for part in cue[:repeated]:
            file.skip("repeated line", f"line {part.line.number}")
        yield from cue[repeated:]
        above = cue


def _repeated(above: list[_Part], cue: list[_Part]) -> int:
    """How many of a cue's first lines were the last of the one above. Someone may also say "No." twice."""
    old, new = ([(part.voice, part.turns, part.line.text) for part in each] for each in (above[-_ROLLED:], cue))
    count = max(count for count in range(len(old) + 1) if old[len(old) - count :] == new[:count])
    is_brief = any(0 <= _seconds(each.cue[2]) - _seconds(each.cue[1]) < _BRIEF for each in (above[0], cue[0]))
    follows_at_once = _seconds(cue[0].cue[1]) - _seconds(above[0].cue[2]) < _BRIEF
    is_unfinished = " " in cue[0].line.text and not (cue[0].voice or ends_sentence(cue[0].line.text))
    is_rolling = (
        follows_at_once
        and (count < len(cue) or len(above) > 1)
        and (len(above) > 1 or not cue[0].turns or not cue[-1].turns)
    )
    return count if is_brief or is_unfinished or is_rolling else 0


def _goes_on(turn: Turn, above: _Part, part: _Part, name: str | None) -> bool:
    if part.turns or name not in (None, turn.speaker) or len(turn.utterance) > _LONGEST:
        return False
    if part.cue is above.cue:
        return bool(name) or not above.voice
    if ends_sentence(turn.utterance) or _seconds(part.cue[1]) - _seconds(above.cue[2]) > _PAUSE:
        return False
    return name == turn.speaker or part.line.text[0].islower()


def _seconds(time: str) -> float:
    return sum(float(field) * 60**place for place, field in enumerate(reversed(time.replace(",", ".").split(":"))))
