"""From what a user names (a file, a folder, standard input or a public corpus) to rows."""

import logging
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from plan_lcs.corpora.folders import data_files
from plan_lcs.corpora.formats.choosing import format_of
from plan_lcs.corpora.formats.input_file import InputFile
from plan_lcs.corpora.formats.registry import CorpusFormat, format_named
from plan_lcs.corpora.linking.dialogues import Row, Turn, link, link_unsorted
from plan_lcs.corpora.linking.posts import Post, PostFormat
from plan_lcs.corpora.named import OPEN, PAPER, Corpus
from plan_lcs.corpora.notes import Notes
from plan_lcs.corpora.options import ReadOptions
from plan_lcs.corpora.splits import split_named, split_of
from plan_lcs.errors import PlanLcsError
from plan_lcs.rows import error_of, failed

logger = logging.getLogger(__name__)

# A file that starts with this many bad records, or has no others, is being read the wrong way.
PATIENCE = 1000

_Pools = dict[type[PostFormat], list[Post | Row]]


def read_rows(source: str, options: ReadOptions | None = None) -> Iterator[Row]:
    """Stream the rows of a file, a folder, "-" (standard input), a registered `Corpus`, `paper` or `open`.

    A source that ends in `:train`, `:validation` or `:test` gives only that split. A record that cannot be read
    gives a row with `error`, whatever the split. A file that cannot be read raises `PlanLcsError`.
    What was skipped or is in doubt is logged as a warning, after the last row.
    """
    return iter(Reading(str(source), options or ReadOptions()))


class Reading:
    """The rows of a source. `name` is the source without its split, and `records` counts those of all splits.

    What was skipped or is in doubt goes into `notes` if they are given, and otherwise into the log.
    A file that is a temporary copy is `called` by its first name in errors.
    If `tolerant`, a folder's unreadable file gives a row with `error`. Training would hardly notice one such row.
    """

    def __init__(
        self, source: str, options: ReadOptions, notes: Notes | None = None, called: str = "", tolerant: bool = False
    ) -> None:
        name, _, suffix = source.rpartition(":")
        self.split = split_named(suffix) if name else None
        self.name = name if self.split else source
        self.options = options
        self.records = 0
        self._notes = notes
        self._called = called
        self._tolerant = tolerant

    def __iter__(self) -> Iterator[Row]:
        notes = self._notes or Notes()
        try:
            for row in _read_source(self.name, self.options, notes, self._called, self._tolerant):
                self.records += 1
                if self.split is None or row.get("error") or (split_of(row) == self.split and "other_split" not in row):
                    yield row
        except OSError as error:
            raise _unopened(error, self.name) from error
        for line in () if self._notes else notes.lines(for_analysis=False):
            logger.warning("%s", line)


def corpora_named(source: str) -> tuple[str, ...]:
    """The registered corpora that a source without a split means. A file hides a name, unless that is the paper's."""
    if source not in ("paper", *PAPER) and Path(source).exists():
        return ()
    return {"paper": PAPER, "open": OPEN}.get(source, (source,) if source in Corpus.list_available() else ())


def _read_source(source: str, options: ReadOptions, notes: Notes, called: str, tolerant: bool) -> Iterator[Row]:
    path = Path(source).expanduser()
    if source == "-":
        yield from _read_file(InputFile(sys.stdin.buffer, None, "stdin", options, notes))
    elif names := corpora_named(source):
        # All are fetched first, so that a failed download does not come after half the work.
        corpora = [Corpus.by_name(name)() for name in names]
        for name, corpus, path in list(zip(names, corpora, [corpus.path() for corpus in corpora], strict=True)):
            # The paper's models saw no settings.
            yield from (
                _read_path(path, name, ReadOptions(format=name), notes) if source == "paper" else corpus.rows(path)
            )
    elif not source or not path.exists():
        raise PlanLcsError(
            f"{source}: no such file or folder. Name one, or -, paper, open or a corpus"
            f" ({', '.join(sorted(Corpus.list_available()))}), with :train, :validation or :test for one split."
        )
    elif path.is_dir():
        yield from _read_folder(path, options, notes, tolerant)
    else:
        yield from _read_path(path, path.stem, options, notes, called)


def _read_folder(folder: Path, options: ReadOptions, notes: Notes, tolerant: bool) -> Iterator[Row]:
    pools: _Pools = defaultdict(list)
    paths, errors = data_files(folder, options.format, notes), []
    for path in paths:
        try:
            yield from _read_member(path, path.relative_to(folder), options, notes, pools)
        except (PlanLcsError, OSError) as error:
            if not tolerant:
                raise
            errors.append(error if isinstance(error, PlanLcsError) else _unopened(error, str(path)))
    for kind, posts in pools.items():
        yield from kind().link(posts)
    if len(errors) == len(paths):  # the folder is being read the wrong way
        raise errors[0]
    yield from (failed({}, error) for error in errors)


def _read_member(path: Path, name: Path, options: ReadOptions, notes: Notes, pools: _Pools) -> Iterator[Row]:
    """Posts go into `pools`, since a thread may run through several files."""
    place = name.with_suffix("")
    # train.csv, or train/monday.csv, is the user's own split.
    split = next(filter(None, map(split_named, reversed(place.parts))), None)
    made_up_id = re.compile(rf"{re.escape(place.as_posix())}(#|/|$)")
    with path.open("rb") as stream:
        file = InputFile(stream, path, place.as_posix(), options, notes)
        if isinstance(reader := format_named(format_of(file)), PostFormat):
            for post in reader.posts(file):
                if isinstance(post, Post):
                    post.turn.extra |= {"file": name.as_posix()} | ({"split": split} if split else {})
                pools[type(reader)].append(post)
            return
        for row in _read_file(file, reader):
            # An id that the file gives itself may be in another file too.
            if "dialogue_id" in row and not made_up_id.match(str(row["dialogue_id"])):
                row = row | {"source_file": row.get("source_file") or name.as_posix()}
            yield row | {"split": split} if split and not row.get("split") else row


def _unopened(error: OSError, name: str) -> PlanLcsError:
    return PlanLcsError(f"{error.filename or name}: {error.strerror or error}.")


def _read_path(path: Path, file_id: str, options: ReadOptions, notes: Notes, called: str = "") -> Iterator[Row]:
    with path.open("rb") as stream:
        yield from _read_file(InputFile(stream, path, file_id, options, notes, called))


def _read_file(file: InputFile, reader: CorpusFormat | None = None) -> Iterator[Row]:
    records = _unless_all_bad((reader or format_named(format_of(file))).read(file))
    return (link_unsorted if file.options.unsorted else link)(records, file.name)


def _unless_all_bad(records: Iterable[Turn | Row]) -> Iterator[Turn | Row]:
    records = iter(records)
    bad: list[Row] = []
    for record in islice(records, PATIENCE):
        if isinstance(record, Turn) or "utterance" in record or "error" not in record:
            return chain(bad, [record], records)
        bad.append(record)
    if bad:
        raise error_of(bad[0])
    return records
