"""Plain text: one utterance a line, or one message a file."""

import re
from collections.abc import Iterator

from plan_lcs.corpora.formats.chats.labels import spaced
from plan_lcs.corpora.formats.input_file import InputFile
from plan_lcs.corpora.formats.mail.pasted import with_forwards
from plan_lcs.corpora.formats.registry import CorpusFormat
from plan_lcs.corpora.formats.tables.columns import BadRecord
from plan_lcs.corpora.linking.dialogues import Row


@CorpusFormat.register("text")
class Text(CorpusFormat):
    """One utterance a line."""

    def read(self, file: InputFile) -> Iterator[Row]:
        return ({"utterance": line.text} for line in spaced(file.lines()))


@CorpusFormat.register("message")
class Message(CorpusFormat):
    """The whole file is one message, in plain text or HTML."""

    def read(self, file: InputFile) -> Iterator[Row]:
        text = re.sub(r"\r\n?", "\n", "".join(file.lines())).strip()
        try:
            for number, row in enumerate(with_forwards({"utterance": text}, file, "message 1")):
                if isinstance(row, dict) and any(row.values()):
                    yield row | {"dialogue_id": file.id, "turn": number, "history": []}
                else:
                    file.skip("empty message", "message 1")
        except BadRecord as error:
            yield file.bad_row("message 1", error)
