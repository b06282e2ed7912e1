"""The registered symbolic planners."""

import copy
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Optional

from allennlp.common import Registrable

from plan_lcs.english.details.requests import with_details
from plan_lcs.english.plain_text import PlainText
from plan_lcs.english.spacy_models import SPACY_MODEL, model_version
from plan_lcs.errors import PlanLcsError
from plan_lcs.plans import MAX_FRAMES_WITH_STATEMENTS, TYPES, Plan
from plan_lcs.roles.labeller import Predicate, RoleLabeller, Roles
from plan_lcs.source_code import code_digest
from plan_lcs.symbolic.frames import Label, VerbKey, plan_turns
from plan_lcs.symbolic.lexicon import Lexicon
from plan_lcs.symbolic.statements import with_statements


class SymbolicPlanner(Registrable):
    """Writes down what a turn asks, offers and reports. A subclass needs only `plan_batch`."""

    default_implementation = "lcs"
    #: Whether `plan_batch` writes notation 2, which has statements and keeps four frames.
    statements = False
    spacy_model = SPACY_MODEL
    #: Where a planner that has a model of its own runs it.
    cuda_device = -1

    @property
    def types(self) -> Mapping[str, str]:
        """Each type that a plan may hold, but RESPOND, to its kind: "ask" or "framing"."""
        return TYPES

    def plan_batch(self, texts: Sequence[str], previous: Optional[Sequence[Optional[str]]] = None) -> list[Plan]:
        """One plan for each text. `previous[i]` is the turn before `texts[i]`, and only resolves pronouns."""
        raise NotImplementedError

    def plan_fully(self, texts: Sequence[str], previous: Optional[Sequence[Optional[str]]] = None) -> list[Plan]:
        """Every frame and every statement of each text, whatever `statements` is."""
        planner = copy.copy(self)
        planner.statements = False
        return with_statements(texts, planner.plan_batch(texts, previous), self.spacy_model)

    def as_written(self, full: Plan) -> Plan:
        """What `plan_batch` gives, from what `plan_fully` gave."""
        return full.limited(MAX_FRAMES_WITH_STATEMENTS) if self.statements else full.in_notation(1)

    def __call__(self, text: str, previous: Optional[str] = None) -> Plan:
        return self.plan_batch([text], [previous])[0]

    def fingerprint(self) -> str:
        """Changes whenever the plans might, since cached plans are keyed by it."""
        return code_digest(type(self))


@SymbolicPlanner.register("parse_only")
class ParseOnlyPlanner(SymbolicPlanner):
    """Plans from the dependency parse and the lexicon, without a role labeller.

    # Parameters

    lexicon : `str`, optional
        A YAML file of verbs, classes and types to add to the built-in ones.
    spacy_model : `str`, optional (default = `"en_core_web_sm"`)
        An English spaCy pipeline, by package name or folder.
    statements : `bool`, optional (default = `False`)
        Also write `RESPOND [say [...]]`, and keep four frames.
    """

    def __init__(self, lexicon: Optional[str] = None, spacy_model: str = SPACY_MODEL, statements: bool = False) -> None:
        self.lexicon = Lexicon.load(lexicon)
        self.spacy_model = spacy_model
        self.statements = statements

    @property
    def types(self) -> Mapping[str, str]:
        return MappingProxyType(self.lexicon.types)

    def plan_batch(self, texts: Sequence[str], previous: Optional[Sequence[Optional[str]]] = None) -> list[Plan]:
        if previous is None:
            previous = [None] * len(texts)
        if len(previous) != len(texts):
            raise PlanLcsError(f"{len(texts)} texts need as many previous turns, not {len(previous)}.")
        plain = list(map(PlainText, texts))
        before = [text and PlainText(text).text for text in previous]
        plans = plan_turns([one.text for one in plain], before, self.lexicon, self.spacy_model, self._label_function())
        plans = list(map(_as_typed, plain, self._detailed([one.text for one in plain], plans)))
        return list(map(self.as_written, with_statements(texts, plans, self.spacy_model))) if self.statements else plans

    def fingerprint(self) -> str:
        parts = [super().fingerprint(), self.lexicon.digest, self.spacy_model, model_version(self.spacy_model)]
        return hashlib.sha256("\n".join([*parts, str(self.statements)]).encode()).hexdigest()

    def _detailed(self, texts: Sequence[str], plans: Sequence[Plan]) -> list[Plan]:
        """With each request's category and channel, and the main one."""
        return [with_details(text, plan, self.lexicon.categories) for text, plan in zip(texts, plans, strict=True)]

    def _label_function(self) -> Label | None:
        return None


def _as_typed(plain: PlainText, plan: Plan) -> Plan:
    return Plan(replace(frame, span=frame.span and plain.typed_span(frame.span)) for frame in plan)


@SymbolicPlanner.register("lcs")
class LcsPlanner(ParseOnlyPlanner):
    """Plans from the dependency parse, the lexicon and semantic roles.

    # Parameters

    lexicon : `str`, optional
        A YAML file of verbs, classes and types to add to the built-in ones.
    labeller : `RoleLabeller`, optional (default = the bundled one)
        Finds each verb's arguments.
    spacy_model : `str`, optional (default = `"en_core_web_sm"`)
        An English spaCy pipeline, by package name or folder.
    statements : `bool`, optional (default = `False`)
        Also write `RESPOND [say [...]]`, and keep four frames.
    """

    def __init__(
        self,
        lexicon: Optional[str] = None,
        labeller: Optional[RoleLabeller] = None,
        spacy_model: str = SPACY_MODEL,
        statements: bool = False,
    ) -> None:
        super().__init__(lexicon, spacy_model, statements)
        if labeller is None:
            from plan_lcs.roles import ArchiveRoleLabeller

            labeller = ArchiveRoleLabeller()
        self.labeller = labeller

    def fingerprint(self) -> str:
        return hashlib.sha256(f"{super().fingerprint()}\n{self.labeller.fingerprint()}".encode()).hexdigest()

    def _label_function(self) -> Label:
        return self._label

    def _label(self, verbs: list[VerbKey]) -> list[Roles]:
        return self.labeller.label([Predicate(words, position) for words, position in verbs])
