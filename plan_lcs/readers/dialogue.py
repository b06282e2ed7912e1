"""What the planner's and the realizer's readers share."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain, islice
from typing import Any, Optional, Union

import torch
from allennlp.common import Tqdm
from allennlp.common.util import lazy_groups_of
from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import MetadataField, TensorField
from filelock import FileLock

from plan_lcs.corpora import ReadOptions, split_of
from plan_lcs.corpora.linking.roles import expecting_role, has_role
from plan_lcs.corpora.mixtures import weights_of
from plan_lcs.corpora.named.corpus import shows_placeholder
from plan_lcs.corpora.sources import Reading
from plan_lcs.errors import PlanLcsError
from plan_lcs.files import cache_folder
from plan_lcs.nn.kept_base import kept_base
from plan_lcs.plans import NOTATIONS, Plan, frames_kept_in
from plan_lcs.policies.screening import shows_private_details
from plan_lcs.readers.left_out import OTHER_ROLE, PLACEHOLDER, PRIVATE_DETAILS, LeftOut
from plan_lcs.readers.personal import PersonalDetails
from plan_lcs.readers.replacing import Replacer
from plan_lcs.readers.selection import Pair, by_dialogue, chance, fixed_sample, usable_pairs, weighted
from plan_lcs.rows import HISTORY_TURNS, Row, place_of
from plan_lcs.symbolic import LcsPlanner, SymbolicPlanner
from plan_lcs.symbolic.annotator import CHUNK_ROWS, Annotator
from plan_lcs.tokens.codec import END_OF_TEXT, codec_for
from plan_lcs.tokens.source import Source, SourceFormat

logger = logging.getLogger(__name__)

PADDING = -1


class DialogueReader(DatasetReader):
    """Gives an instance for each turn that has a reply, from anything that `read_rows` reads, or from a mixture
    of such sources: `{"sgd:train": 1, "chats.csv:train": 3}`. `left_out` then says what each source lost.

    # Parameters

    base_model : the GPT-2 whose tokens are used; a name on the Hugging Face hub, or a folder.
    symbolic_planner : makes the plans that the input does not already hold.
    read_options : the format, encoding and columns of the input.
    max_frames : how many frames a plan keeps: by default three, or four in notation 2.
    max_utterance_tokens, max_history_tokens : how much of their end the model reads.
    max_target_tokens : how much of a reply or plan is learned.
    context_dropout : the share of the train split's rows that lose `history`, and (independently) `role`, so that
        the model also works without them.
    skip_private_details : leave out replies that hold a placeholder, or a personal detail that the model does not read
        before them: a person's name, an email or street address, a card or phone number, a reference or a private link.
    cache : keep plans on disk between runs.
    notation : 1, or 2 for plans with statements. An archive whose config does not say has 1.
    role : learn only the replies of this role, or of these.
    max_bad_share : the share of a source's rows that may be empty or bad before reading stops.
    replace_details : read made-up "names", "numbers" or "addresses" in place of the real ones; true for all three.
    keep_details : the words and phrases that are neither replaced nor private, such as your own firm's name and number.
    max_instances : take that many, from dialogues in a fixed random order.
    """

    end_of_text = END_OF_TEXT
    #: Whether the model writes a reply from its plan, and whether it can without one.
    use_plan = True
    plan_is_optional = False
    reads_setting = False
    default_decoder = "guided"
    #: How many earlier turns are worth giving it.
    history_turns = HISTORY_TURNS

    def __init__(
        self,
        base_model: str = "openai-community/gpt2",
        symbolic_planner: Optional[SymbolicPlanner] = None,
        read_options: Optional[ReadOptions] = None,
        max_frames: Optional[int] = None,
        max_utterance_tokens: int = 96,
        max_history_tokens: int = 24,
        max_target_tokens: int = 64,
        context_dropout: float = 0.5,
        skip_private_details: bool = True,
        cache: bool = True,
        notation: int = 1,
        role: Optional[Union[str, list[str]]] = None,
        max_bad_share: float = 0.2,
        replace_details: Union[bool, str, list[str], None] = False,
        keep_details: Union[str, list[str], None] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if notation not in NOTATIONS:
            raise PlanLcsError(f"notation is 1 or 2, not {notation!r}. A later one needs a newer plan-lcs.")
        self.notation = notation
        self.codec = codec_for(kept_base(self.serialization_dir) or base_model, self.end_of_text)
        self.symbolic_planner = symbolic_planner or LcsPlanner()
        self.read_options = read_options
        self.max_frames = max_frames or frames_kept_in(notation)
        self.source_format = SourceFormat(self.codec, max_utterance_tokens, max_history_tokens)
        self.max_target_tokens = max_target_tokens
        self.context_dropout = context_dropout
        self.skip_private_details = skip_private_details
        self.cache = cache
        self.role = role
        self.max_bad_share = max_bad_share
        self.replacer = Replacer(replace_details or False, keep_details or ())
        self.personal_details = PersonalDetails(self.replacer)
        self.left_out: dict[str, LeftOut] = {}

    def source(self, row: Row, plan: Optional[Plan]) -> Source:
        return self.source_format(row["utterance"], plan, row.get("history") or (), row.get("role"))

    def opening_of(self, setting: Optional[str], role: Optional[str]) -> Optional[str]:
        """As much of a setting as the model has room for. Raises if it has none for the role."""
        return setting

    def plan_source(self, row: Row, utterance_plan: Plan) -> Source:
        """What the model reads before it writes the plan of the reply."""
        return self.source(row, self.readable(utterance_plan))

    def reply_source(self, row: Row, utterance_plan: Plan, plan: Optional[Plan]) -> Source:
        """What the model reads before it writes the reply."""
        return self.source(row, plan)

    def readable(self, plan: Plan) -> Plan:
        """As much of a symbolic plan as the model is shown."""
        return plan.in_notation(self.notation).limited(self.max_frames)

    def source_and_target(self, row: Row) -> tuple[Source, list[int]]:
        raise NotImplementedError

    def mixed(self, rows: list[tuple[int, Row]]) -> list[tuple[int, Row]]:
        """The numbered rows, and any of a subclass's own, within `max_instances`."""
        return rows

    def text_to_instance(self, row: Row) -> Instance:
        """The row must be annotated, and have a reply."""
        source, target = self.source_and_target(self._with_context_dropped(row))
        target = [self.codec.start, *target, self.codec.end][: self.max_target_tokens + 1]
        return Instance(
            {
                "source": TensorField(torch.tensor(source.tokens), padding_value=PADDING),
                "target": TensorField(torch.tensor(target), padding_value=PADDING),
                "row": MetadataField(row),
                "lengths": MetadataField((len(source.tokens), len(target))),
            }
        )

    def instances(self, rows: Iterable[Row]) -> Iterator[Instance]:
        """From the annotated rows, in which those with the same `dialogue_of(row)` stand together and in order."""
        return map(self.text_to_instance, rows)

    def given(self, row: Row) -> str:
        """The text whose numbers a reply may repeat without their being private: what the model reads."""
        parts = [row.get("setting"), row.get("facts"), *(row.get("history") or ()), row["utterance"]]
        return "\n".join(str(part) for part in parts if part)

    def context_of(self, row: Row) -> str:
        """As much of the conversation as the model reads when it learns this row."""
        return self.codec.decode(self.source(self._with_context_dropped(row), None).tokens)

    def reason_to_skip(self, row: Row) -> str | None:
        """A few words for `left_out`, or None to keep the row. It has an utterance and a reply, but no plans yet."""
        if not self.skip_private_details:
            return None
        reply = self.replacer.without_kept(row["reference"])
        # Only numbers count as given: a model that repeats a placeholder says nothing.
        if shows_private_details(reply) and shows_private_details(reply, re.sub(r"\D+", " ", self.given(row))):
            return PRIVATE_DETAILS
        if self.personal_details.are_taught(row, self.context_of(row)):
            return PRIVATE_DETAILS
        return PLACEHOLDER if shows_placeholder(reply, row.get("corpus")) else None

    def _read(self, file_path: Any) -> Iterator[Instance]:
        instances = self.instances(self._rows(file_path))
        if not (distributed := self.get_distributed_info()):
            return instances
        # All ranks stop when one runs out of batches, so each must get as many instances.
        rounds = lazy_groups_of(islice(instances, self.max_instances), distributed.world_size)
        return (instance for dealt in rounds if len(dealt) == distributed.world_size for instance in dealt)

    def _rows(self, file_path: Any) -> Iterator[Row]:
        weights = weights_of(file_path)
        if is_mixture := isinstance(file_path, Mapping | list | tuple):
            pairs: Iterable[Pair] = chain.from_iterable(weighted(self._pairs(name), weights[name]) for name in weights)
        else:
            pairs = self._pairs(str(file_path))
        pairs = by_dialogue(fixed_sample(pairs, self.max_instances, is_mixture))
        if not pairs and self.max_instances != 0:
            raise PlanLcsError(f"{', '.join(weights)}: no dialogue is sampled at these weights. Raise them.")
        if self.replacer.kinds:
            pairs = list(self._replaced(pairs))
        for left_out in filter(None, map(self.left_out.get, weights)):
            logger.warning("%s: %s", left_out.source, left_out)
        rows = self.mixed([(pair.number, pair.row) for pair in pairs])
        annotated = Tqdm.tqdm(self._annotated(row for _, row in rows), desc="planning", total=len(rows), unit=" turns")
        for (number, _), row in zip(rows, annotated, strict=True):
            if "error" in row:
                raise PlanLcsError(f"{', '.join(weights)}, {place_of(row, number)}: {row['error']}")
            yield row

    def _pairs(self, source: str) -> Iterator[Pair]:
        reading = Reading(source, self.read_options or ReadOptions())
        rows = expecting_role(reading, self.role, source) if self.role else reading
        left_out = self.left_out[source] = LeftOut(source)
        check = partial(self._annotator().checked, also_text=["setting"] * self.reads_setting)
        yield from usable_pairs(rows, check, self._reason_as_read, left_out)
        left_out.refuse_if_unusable(reading.records, self.max_bad_share)

    def _reason_as_read(self, row: Row) -> str | None:
        return OTHER_ROLE if self.role and not has_role(row, self.role) else self.reason_to_skip(row)

    def _replaced(self, pairs: list[Pair]) -> Iterator[Pair]:
        rows = Tqdm.tqdm(self.replacer(pair.row for pair in pairs), desc="replacing", total=len(pairs), unit=" turns")
        for pair, row in zip(pairs, rows, strict=True):
            # A stand-in can be longer than what it replaces.
            if not (reason := self.reason_to_skip(row)):
                yield pair._replace(row=row)
            elif not row.get("repeat_number"):
                self.left_out[pair.source].withdraw(reason, row, pair.number)

    def _annotator(self) -> Annotator:
        return Annotator(self.symbolic_planner, self.max_frames, self.cache, self.notation)

    def _annotated(self, rows: Iterable[Row]) -> Iterator[Row]:
        annotate = self._annotator()
        for chunk in lazy_groups_of(rows, CHUNK_ROWS):
            with self._one_rank_at_a_time():
                chunk = annotate(chunk)
            yield from chunk

    def _one_rank_at_a_time(self) -> AbstractContextManager[Any]:
        """The first rank to reach a chunk plans it, and the others find it in the cache."""
        if not (self.cache and self.get_distributed_info()):
            return nullcontext()
        return FileLock(cache_folder() / "plans.lock")

    def _with_context_dropped(self, row: Row) -> Row:
        if split_of(row) != "train":
            return row
        dropped = [key for key in ("history", "role") if chance(key, row["reference"]) < self.context_dropout]
        return {key: value for key, value in row.items() if key not in dropped}

    def _plan(self, row: Row, key: str) -> Plan:
        return self.readable(Plan.parse(row[key], self.symbolic_planner.types))
