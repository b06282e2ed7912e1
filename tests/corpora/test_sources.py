import io
import json
from collections import Counter
from itertools import islice

import click
import pytest
from allennlp.common import Params, Registrable
from click.testing import CliRunner

from plan_lcs import PlanLcsError
from plan_lcs.cli.input_options import input_options
from plan_lcs.cli.streaming import input_rows
from plan_lcs.corpora import SPLITS, CorpusFormat, ReadOptions, Turn, read_rows, split_of


@pytest.mark.parametrize(
    ("row", "split"),
    [
        ({"split": " Dev", "dialogue_id": "a"}, "validation"),
        ({"split": "val"}, "validation"),
        ({"split": "TEST"}, "test"),
        # The bundled models were trained on this split, so the hash must never change.
        ({"dialogue_id": "antiscam-0"}, "train"),
        ({"dialogue_id": "antiscam-4", "split": ""}, "validation"),
        ({"utterance": "antiscam-13"}, "test"),
    ],
)
def test_split_of(row, split):
    assert split_of(row) == split


def test_an_unknown_split_is_refused():
    with pytest.raises(PlanLcsError, match="'holdout'"):
        split_of({"split": "holdout"})


def test_splits_share_out_whole_dialogues(read):
    rows = read("a.csv", "dialogue,text\n" + "".join(f"{number},Hi\n{number},Bye\n" for number in range(1000)))
    parts = [Counter(row["dialogue_id"] for row in read_rows(f"a.csv:{split}")) for split in SPLITS]
    assert sum(part.total() for part in parts) == len(rows)
    assert {count for part in parts for count in part.values()} == {2}
    assert [len(part) for part in parts] == pytest.approx([800, 100, 100], abs=25)


def test_a_split_on_a_dialogues_first_row_holds_for_the_rest(read):
    rows = read("a.csv", "dialogue,split,text\n1,test,a\n,,b\n2,,c\n")
    assert [row.get("split") for row in rows] == ["test", "test", None]


def test_a_folder(read):
    read("data/b/dev.csv", "speaker,text\nAnn,two\n")
    for name in ["a.txt", "README.txt", ".hidden.txt", "notes.md"]:
        read(f"data/{name}", "one")
    two = {"utterance": "two", "dialogue_id": "b/dev", "turn": 0, "speaker": "Ann", "history": []}
    assert list(read_rows("data")) == [{"utterance": "one"}, two | {"split": "validation"}]
    assert [row["utterance"] for row in read_rows("data", ReadOptions(format="csv"))] == ["two"]


def test_an_unreadable_file_of_a_folder_costs_a_command_one_row_but_stops_training(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(b"PK\x03\x04 cut short")
    (tmp_path / "b.txt").symlink_to(tmp_path / "gone")
    with pytest.raises(PlanLcsError, match=r"a\.xlsx"):
        input_rows(None, str(tmp_path), (), {})
    (tmp_path / "c.txt").write_text("Send it.")
    good, damaged, gone = input_rows(None, str(tmp_path), (), {})
    assert good == {"utterance": "Send it."} and "a.xlsx" in damaged["error"] and "b.txt" in gone["error"]
    with pytest.raises(PlanLcsError, match=r"a\.xlsx"):
        list(read_rows(tmp_path))


def test_a_folder_without_data_is_refused(tmp_path):
    with pytest.raises(PlanLcsError, match="--format"):
        list(read_rows(str(tmp_path)))


@pytest.mark.parametrize(("header", "line"), [("dialogue,text\n", "1,Hi\n"), ("", '{"text": "Hi"}\n'), ("", "Hi\n")])
def test_rows_come_before_the_input_is_read_through(monkeypatch, header, line):
    stream = io.BytesIO((header + line * 100_000).encode())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(stream))
    assert [row["utterance"] for row in islice(read_rows("-"), 2)] == ["Hi", "Hi"]
    assert stream.tell() < 20_000


def test_a_convokit_corpus_follows_its_reply_tree(tmp_path):
    tree = {"c": "b", "a": None, "b": "a", "d": "a"}
    utterances = [
        {"id": key, "conversation_id": "a", "text": key * 2, "speaker": key.upper(), "reply-to": parent, "meta": {}}
        for key, parent in tree.items()
    ]
    (tmp_path / "utterances.jsonl").write_text("\n".join(map(json.dumps, utterances)))
    (tmp_path / "conversations.json").write_text('{"a": {"meta": {"split": "test"}}}')
    (tmp_path / "speakers.json").write_text("{}")
    rows = read_rows(f"{tmp_path}:test")
    assert [(row["utterance"], row["turn"], row["history"], row.get("reference"), row.get("role")) for row in rows] == [
        ("cc", 2, ["aa", "bb"], None, None),
        ("aa", 0, [], "bb", "B"),
        ("bb", 1, ["aa"], "cc", "C"),
        ("dd", 1, ["aa"], None, None),
    ]


def test_a_users_own_format(read, monkeypatch):
    monkeypatch.setitem(Registrable._registry, CorpusFormat, dict(Registrable._registry[CorpusFormat]))

    @CorpusFormat.register("eou")
    class EndOfUtterance(CorpusFormat):
        patterns = ("*.eou",)

        def read(self, file):
            for number, line in enumerate(file.lines()):
                yield from (Turn(text.strip(), f"{file.id}#{number}") for text in line.split("__eou__"))

    rows = read("a.eou", "Hi __eou__ Bye")
    assert rows[0] == {"utterance": "Hi", "dialogue_id": "a#0", "turn": 0, "history": [], "reference": "Bye"}
    assert read("a.txt", "Hi __eou__ Bye", format="eou") == rows


def test_every_option_has_a_flag_and_can_be_given_in_a_config():
    given = {}

    @click.command()
    @input_options
    @click.argument("source")
    def command(source, read_options):
        given.update(read_options)

    assert {option.name for option in command.params} == {"source", *vars(ReadOptions())}
    assert CliRunner().invoke(command, ["a.csv", "--text-column", "msg", "--unsorted"]).exit_code == 0
    assert ReadOptions.from_params(Params(given)) == ReadOptions(text_column="msg", unsorted=True)
