"""The symbolic planner for real messages."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Optional

from plan_lcs.english.details.categories import THING, Categories
from plan_lcs.english.details.footers import footer_spans, starts_in
from plan_lcs.english.details.requests import stake, with_channels
from plan_lcs.english.spacy_models import SPACY_MODEL
from plan_lcs.files import sha256_of
from plan_lcs.plans import TYPES, Frame, Plan
from plan_lcs.pretrained import bundled
from plan_lcs.symbolic.lexicon import Lexicon
from plan_lcs.symbolic.planner import ParseOnlyPlanner, SymbolicPlanner
from plan_lcs.tagging.frames import frame_of
from plan_lcs.tagging.marks import Mark, Span, overlap

# The tagger's own choice of the main ask is the better guide, so the stakes only settle close calls.
_STAKE_WEIGHT = 0.03


@SymbolicPlanner.register("tagged")
class TaggedPlanner(ParseOnlyPlanner):
    """A tagger finds the requests, and what the reader stands to gain or lose. The parse and lexicon write the frames.

    The rules add what no tagger marks: answers, offers, others' gains and losses, and the verbs of your own lexicon.

    # Parameters

    archive : `str`, optional (default = the bundled one)
        A trained tagger. It is loaded on first use, once a process.
    lexicon : `str`, optional
        A YAML file of verbs, classes, types and categories to add to the built-in ones.
    spacy_model : `str`, optional (default = `"en_core_web_sm"`)
        An English spaCy pipeline, by package name or folder.
    statements : `bool`, optional (default = `False`)
        Also write `RESPOND [say [...]]`, and keep four frames.
    """

    def __init__(
        self,
        archive: Optional[str] = None,
        lexicon: Optional[str] = None,
        spacy_model: str = SPACY_MODEL,
        statements: bool = False,
    ) -> None:
        super().__init__(lexicon, spacy_model, statements)
        self.archive = archive or str(bundled("tagger"))
        built_in = Lexicon.load().verbs if lexicon else self.lexicon.verbs
        self._users_classes = {
            (verb.split()[0], each.name)
            for verb, classes in self.lexicon.verbs.items()
            for each in classes
            if each not in built_in.get(verb, ())
        }

    def fingerprint(self) -> str:
        archive = sha256_of(Path(self.archive)) if Path(self.archive).is_file() else self.archive
        return hashlib.sha256(f"{super().fingerprint()}\n{archive}".encode()).hexdigest()

    def marks(self, texts: Sequence[str]) -> list[list[Mark]]:
        from plan_lcs.tagging.tagger import tagger_in

        return tagger_in(self.archive, self.cuda_device).marks(texts)

    def _detailed(self, texts: Sequence[str], plans: Sequence[Plan]) -> list[Plan]:
        return [self._merged(*each) for each in zip(texts, self.marks(texts), plans, strict=True)]

    def _merged(self, text: str, marks: Sequence[Mark], ruled: Plan) -> Plan:
        marked = [self._categorised(frame_of(mark, text, ruled.frames, self.lexicon), text) for mark in marks]
        if (main := _main_among(marked, marks, footer_spans(text))) is not None:
            marked[main] = replace(marked[main], main=True)
        others = [frame for frame in ruled if self._is_kept(frame, marks)]
        return with_channels(text, Plan(sorted([*marked, *others], key=lambda frame: frame.span or (0, 0))))

    def _is_kept(self, frame: Frame, marks: Sequence[Mark]) -> bool:
        is_marked = any(frame.span and overlap(frame.span, mark.span) for mark in marks)
        if (frame.lemma, frame.verb_class) in self._users_classes:
            return not is_marked or (not frame.request and frame.type not in TYPES)
        return not (is_marked or frame.request or frame.affected == "you")

    def _categorised(self, frame: Frame, text: str) -> Frame:
        """The words that a user's lexicon adds outweigh the tagger, which never learned them."""
        categories = self.lexicon.categories
        if not frame.request or frame.negated or not frame.span or categories is Categories.built_in():
            return frame
        words = text[slice(*frame.span)]
        known = Categories.built_in().mentions(words)
        added = (one.category for one in categories.mentions(words) if one.part == THING and one not in known)
        return replace(frame, category=next(added, frame.category))


def _main_among(frames: Sequence[Frame], marks: Sequence[Mark], footers: Sequence[Span]) -> int | None:
    """No footer asks for money or a secret, though a scam may word its ask as one. Nor does "reply" outrank those."""
    grave = {index for index, frame in enumerate(frames) if stake(frame.category) < stake("personal")}
    asks = [
        index
        for index, mark in enumerate(marks)
        if index in grave
        or (mark.is_ask and not starts_in(mark.span, footers) and not (grave and mark.kind == "contact"))
    ]

    def weight(index: int) -> float:
        return marks[index].main * marks[index].confidence - _STAKE_WEIGHT * stake(frames[index].category)

    return max(asks, key=weight, default=None)
