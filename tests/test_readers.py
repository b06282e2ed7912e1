import json
import os

import pytest
from diskcache import Cache

from plan_lcs import Frame, Plan, PlanLcsError
from plan_lcs.readers import PlannerReader, RealizerReader
from plan_lcs.symbolic import SymbolicPlanner
from plan_lcs.symbolic.annotator import Annotator


class Echo(SymbolicPlanner):
    """Plans each text as itself, and records what it was asked."""

    def __init__(self, version="1"):
        self.version = version
        self.asked = []

    def plan_batch(self, texts, previous=None):
        self.asked += zip(texts, previous, strict=True)
        return [Plan([Frame("GIVE", "send", text)]) for text in texts]

    def fingerprint(self):
        return self.version


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAN_LCS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "plans"


@pytest.fixture
def write(tmp_path):
    def write_rows(*rows):
        path = tmp_path / "rows.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return write_rows


ROW = {"history": ["h"], "utterance": "u", "role": "r", "reference": "a"}


@pytest.mark.parametrize(
    ("reader", "options", "source", "target"),
    [
        (PlannerReader, {}, " h\n u\n r <plan> GIVE[ send[ u]", " GIVE[ send[ a]"),
        (RealizerReader, {}, " h\n u\n r <plan> GIVE[ send[ a]", " a"),
        (RealizerReader, {"use_plan": False}, " h\n u\n r", " a"),
    ],
)
def test_source_and_target(tiny_gpt2, write, reader, options, source, target):
    reader = reader(base_model=tiny_gpt2, symbolic_planner=Echo(), context_dropout=0, **options)
    (instance,) = reader.read(write(ROW, {"utterance": "the last turn"}, ROW | {"reference": "I am NAMESLOT"}))
    assert reader.codec.decode(instance["source"].tensor.tolist()) == f"<|endoftext|>{source}"
    assert reader.codec.decode(instance["target"].tensor.tolist()) == f"\n{target}<|endoftext|>"


def test_only_the_rows_that_are_read_are_planned(tiny_gpt2, write):
    planner = Echo()
    path = write(*({"utterance": f"u{number}", "reference": f"a{number}"} for number in range(50)))
    assert len(list(PlannerReader(tiny_gpt2, planner, max_instances=3).read(path))) == 3
    assert len(planner.asked) == 6


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (ROW | {"reference_plan": "GIVE ["}, "rows.jsonl, row 1: reference_plan: bad plan"),
        (ROW | {"annotation_format": 3}, "annotation format 3"),
        ({"utterance": "u"}, "no turn has a reply"),
    ],
)
def test_bad_training_data_is_named(tiny_gpt2, write, row, message):
    with pytest.raises(PlanLcsError, match=message):
        list(PlannerReader(tiny_gpt2, Echo()).read(write(row)))


def test_plans_in_the_input_are_kept_and_a_reply_is_planned_alone():
    planner = Echo()
    (row,) = Annotator(planner)([ROW | {"utterance_plan": "RESPOND"}])
    assert (row["utterance_plan"], row["reference_plan"]) == ("RESPOND", "GIVE [send [a]]")
    assert planner.asked == [("a", None)]


def test_the_cache_is_keyed_by_text_context_and_planner():
    first, same, other = Echo(), Echo(), Echo("2")
    assert Annotator(first)([ROW]) == Annotator(same)([ROW]) == Annotator(other)([ROW])
    assert (same.asked, other.asked) == ([], first.asked)
    Annotator(same)([ROW | {"history": ["another"]}])
    assert same.asked == [("u", "another")]


def test_the_cache_is_keyed_by_a_planners_settings():
    first, other = Echo(), Echo()
    first.verb, other.verb = "send", "give"
    for planner in (first, other):
        Annotator(planner)([ROW])
    assert other.asked == first.asked


@pytest.mark.skipif(os.name != "posix", reason="permissions are POSIX's")
@pytest.mark.parametrize("is_older", [False, True])
def test_the_cache_is_its_owners_alone(cache, is_older):
    if is_older:
        cache.mkdir(parents=True)
        cache.chmod(0o755)
    Annotator(Echo())([ROW])
    assert cache.stat().st_mode & 0o777 == 0o700
    assert is_older or cache.parent.stat().st_mode & 0o777 == 0o700


def test_a_damaged_cache_changes_no_result(cache):
    expected = Annotator(Echo())([ROW])
    with Cache(str(cache)) as entries:
        for key in list(entries):
            entries[key] = "GIVE [se"
    assert Annotator(Echo())([ROW]) == expected
    (cache / "cache.db").write_bytes(b"not a database" * 100)
    assert Annotator(Echo())([ROW]) == expected


def test_without_the_cache_nothing_is_written(cache):
    Annotator(Echo(), cache=False)([ROW])
    assert not cache.parent.exists()


@pytest.mark.corpora
@pytest.mark.parametrize(
    ("split", "limit", "turns", "general"), [("train", None, 8, 4), ("train", 6, 3, 3), ("test", None, 8, 0)]
)
def test_general_english_joins_only_a_train_split(tiny_gpt2, write, split, limit, turns, general):
    reader = RealizerReader(base_model=tiny_gpt2, symbolic_planner=Echo(), use_plan=False, general_share=0.5)
    reader.max_instances = limit
    instances = reader.read(write(*[ROW | {"split": split}] * 8))
    own = [instance["row"].metadata["reference"] == ROW["reference"] for instance in instances]
    assert (own.count(True), own.count(False)) == (turns, general)
