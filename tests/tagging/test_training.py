"""`allennlp train` on a user's own labels, with a tiny encoder."""

import json
from pathlib import Path

import pytest
from allennlp.commands.train import train_model_from_file

import plan_lcs.plugin  # noqa: F401
from plan_lcs.errors import PlanLcsError
from plan_lcs.tagging.marks import KINDS
from plan_lcs.tagging.planner import TaggedPlanner
from plan_lcs.tagging.reader import TaggedMessagesReader

CONFIG = Path(__file__).parents[2] / "training_configs" / "tagger.jsonnet"
ROWS = [
    {"utterance": "pay the fee", "labels": [{"kind": "money", "span": "pay the fee", "target": "the fee"}]},
    {"utterance": "hello there", "labels": []},
    {"utterance": "we will close your account", "labels": [{"kind": "LOSE", "span": "close your account"}]},
]
PLANS = ["GIVE [pay [the fee]]", "RESPOND", "LOSE [we close [your account]]"]


@pytest.fixture(scope="module")
def train_tagger(tiny_roberta, tmp_path_factory):
    def run(rows, kinds=KINDS, device=-1, **model):
        folder = tmp_path_factory.mktemp("tagger")
        for name, held in ("train", rows), ("validation", ROWS):
            (folder / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in held))
        settings = {"train_data_path": {str(folder / "train.jsonl"): 60}, "trainer.cuda_device": device}
        settings |= {"validation_data_path": str(folder / "validation.jsonl"), "trainer.num_epochs": 1}
        settings |= {"trainer.optimizer.lr": 1e-2, "data_loader.batch_sampler.batch_size": 4}
        for part in ("dataset_reader", "validation_dataset_reader", "model"):
            settings |= {f"{part}.base_model": tiny_roberta, f"{part}.kinds": list(kinds)}
        model = {"layers": 1, "adapter_rank": 8, "dropout": 0, "pretrained_file": None} | model
        settings |= {f"model.{key}": value for key, value in model.items()}
        train_model_from_file(CONFIG, folder / "run", json.dumps(settings))
        return str(folder / "run" / "model.tar.gz")

    return run


@pytest.fixture(scope="module")
def trained(train_tagger):
    return train_tagger(ROWS)


def plans_by(archive):
    return list(map(str, TaggedPlanner(archive).plan_batch([row["utterance"] for row in ROWS])))


def test_a_tagger_learns_its_labels(trained):
    assert plans_by(trained) == PLANS
    assert json.loads(Path(trained).with_name("metrics.json").read_text())["best_validation_kind_f1"] == 1


def test_a_teacher_labels_what_has_no_labels_and_is_not_needed_afterwards(train_tagger):
    teacher = train_tagger(ROWS, layers=2, adapter_rank=None)
    student = train_tagger([{"utterance": row["utterance"]} for row in ROWS], teacher=teacher)
    Path(teacher).unlink()
    assert plans_by(student) == PLANS


def test_training_goes_on_from_an_archive_with_a_kind_of_ones_own(train_tagger, trained):
    badge = {"utterance": "send your badge", "labels": [{"kind": "badge", "span": "send your badge"}]}
    archive = train_tagger([*ROWS, badge], [*KINDS, "badge"], pretrained_file=trained)
    assert [frame.category for frame in TaggedPlanner(archive)("send your badge")] == ["badge"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"utterance": "pay"}, "no `labels`"),
        ({"utterance": "pay", "labels": [{"kind": "money", "span": "fee"}]}, r"train.jsonl, row 1: the span 'fee'"),
    ],
)
def test_bad_rows_stop_the_run(train_tagger, row, cause):
    with pytest.raises(PlanLcsError, match=cause):
        train_tagger([row])


def test_a_split_with_no_message_is_refused_before_training(tiny_roberta, tmp_path):
    (tmp_path / "few.jsonl").write_text(json.dumps(ROWS[0]))
    reader = TaggedMessagesReader(tiny_roberta)
    with pytest.raises(PlanLcsError, match="no message is in it"):
        list(reader.read([f"{tmp_path / 'few.jsonl'}:{split}" for split in ("train", "validation")]))


@pytest.mark.gpu
def test_a_tagger_trains_and_tags_on_a_gpu(train_tagger):
    planner = TaggedPlanner(train_tagger(ROWS, device=0))
    planner.cuda_device = 0
    assert str(planner("pay the fee")) == PLANS[0]
