"""Which files of a folder are read."""

from collections.abc import Iterator
from pathlib import Path

from plan_lcs.corpora.convokit import UTTERANCES, is_convokit_folder
from plan_lcs.corpora.formats import format_matching

_NOT_DATA = (".", "~$", "__macosx", "readme", "license", "licence")


def data_files(folder: Path, any_name: bool) -> Iterator[Path]:
    """The files with a known format, or with `any_name` all, in order of name and through subfolders."""
    if is_convokit_folder(folder):
        yield folder / UTTERANCES
        return
    for path in sorted(folder.iterdir()):
        if path.name.lower().startswith(_NOT_DATA):
            continue
        if path.is_dir():
            # A link to a folder above would never end.
            if not folder.resolve().is_relative_to(path.resolve()):
                yield from data_files(path, any_name)
        elif any_name or path.suffix.lower() == ".txt" or format_matching(path.name):
            yield path
