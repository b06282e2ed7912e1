"""An archive from a stranger is data. Each bad one here would leave a file named `ran` if it were obeyed."""

import io
import json
import sys
import tarfile
from pathlib import Path

import pytest
import torch

from plan_lcs import PlanLcsError, safe_loading
from plan_lcs.archives import export_archive, jobs_of, open_archive
from plan_lcs.compat import load_tensors
from plan_lcs.evaluation.provenance import own_decoder_of

MODULE = "from plan_lcs.models import Gpt2Planner as Mine\nopen('ran', 'w').close()"


class Touching:
    def __reduce__(self):
        return Path.touch, (Path("ran"),)


def saved(value, **options):
    torch.save(value, file := io.BytesIO(), **options)
    return file.getvalue()


@pytest.fixture
def changed(tiny_planner, tmp_path, monkeypatch):
    """A copy of a good archive with other files, or with other keys in parts of its config."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "theirs.py").write_text(MODULE)

    def change(files=(), link=None, **parts):
        with tarfile.open(tiny_planner) as archive:
            held = {each.name: archive.extractfile(each).read() for each in archive if each.isfile()}
        config = json.loads(held["config.json"])
        held["config.json"] = json.dumps(config | {key: config[key] | part for key, part in parts.items()}).encode()
        with tarfile.open("changed.tar.gz", "w:gz") as archive:
            for name, content in (held | dict(files)).items():
                member = tarfile.TarInfo(name.format(here=tmp_path))
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
            if link:
                member = tarfile.TarInfo(link)
                member.type, member.linkname = tarfile.SYMTYPE, str(tmp_path)
                archive.addfile(member)
        return Path("changed.tar.gz")

    yield change
    sys.modules.pop("theirs", None)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"files": {"{here}/ran": b""}}, "no plain file within"),
        ({"files": {"base/../../ran": b""}}, "no plain file within"),
        ({"link": "base"}, "no plain file within"),
        ({"files": {"weights.th": saved({"weight": Touching()})}}, "more than tensors"),
        ({"files": {"weights.th": b""}}, "weights are damaged"),
        ({"files": {"config.json": b"{model: importstr 'theirs.py'}"}}, "not plain JSON"),
        ({"files": {"config.json": b"[]"}}, "does not describe a model"),
        ({"model": {"type": "from_archive", "archive_file": "other.tar.gz"}}, "has from_archive"),
    ],
)
def test_an_archive_that_is_more_than_data_is_neither_opened_nor_exported(changed, changes, cause):
    for use in (open_archive, lambda path: export_archive(path, Path("out.tar.gz"))):
        with pytest.raises(PlanLcsError, match=f"changed.tar.gz: .*{cause}"):
            use(changed(**changes))
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"model": {"type": "theirs.Mine"}}, "--include-package theirs"),
        ({"dataset_reader": {"type": "theirs.Mine"}}, "--include-package theirs"),
        ({"dataset_reader": {"symbolic_planner": "theirs.Mine"}}, "--include-package theirs"),
        ({"dataset_reader": {"symbolic_planner": {"type": "io.FileIO", "file": "ran", "mode": "w"}}}, "that is not"),
    ],
)
def test_no_class_is_imported_for_an_archive(changed, changes, cause):
    path = changed(**changes)
    jobs_of(path), own_decoder_of(path)
    with pytest.raises(PlanLcsError, match=cause):
        open_archive(path)
    assert not Path("ran").exists()


def test_a_class_of_an_included_package_is_used(changed, monkeypatch):
    monkeypatch.setattr(safe_loading, "included_packages", {"theirs"})
    assert open_archive(changed(model={"type": "theirs.Mine"})).model.jobs == ("planner",)


@pytest.mark.parametrize("zipped", [True, False])
def test_an_older_torch_also_loads_tensors_alone(zipped, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(torch, "__version__", "1.12.1")
    state = torch.nn.BatchNorm1d(2).half().state_dict()
    good, bad = (saved(each, _use_new_zipfile_serialization=zipped) for each in (state, {"weight": Touching()}))
    torch.testing.assert_close(load_tensors(io.BytesIO(good)), state)
    with pytest.raises(PlanLcsError, match="more than tensors"):
        load_tensors(io.BytesIO(bad))
    assert not Path("ran").exists()
