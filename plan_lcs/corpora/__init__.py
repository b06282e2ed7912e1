"""Files and downloads, read as rows; and the split."""

# Importing a format registers it.
from plan_lcs.corpora.formats import json_files, paper, text_files  # noqa: F401
from plan_lcs.corpora.formats.chats import (  # noqa: F401
    captions,
    convokit,
    copied,
    discord,
    slack,
    telegram,
    transcripts,
    whatsapp,
    zips,
)
from plan_lcs.corpora.formats.input_file import InputFile
from plan_lcs.corpora.formats.mail import emails  # noqa: F401
from plan_lcs.corpora.formats.registry import CorpusFormat
from plan_lcs.corpora.formats.tables import csv_files, workbooks  # noqa: F401
from plan_lcs.corpora.linking.dialogues import Row, Turn, dialogue_of
from plan_lcs.corpora.named import Corpus, stored_dialogues
from plan_lcs.corpora.options import ReadOptions
from plan_lcs.corpora.sources import read_rows
from plan_lcs.corpora.splits import SPLITS, split_of

__all__ = [
    "SPLITS",
    "Corpus",
    "CorpusFormat",
    "InputFile",
    "ReadOptions",
    "Row",
    "Turn",
    "dialogue_of",
    "read_rows",
    "split_of",
    "stored_dialogues",
]
