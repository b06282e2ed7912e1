import re
import socket
from functools import partial
from pathlib import Path

import pytest
import requests

from plan_lcs import PlanLcsError
from plan_lcs.nn import hub


def test_without_a_connection_a_missing_file_is_named_and_not_retried(monkeypatch):
    monkeypatch.setattr(hub.constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(hub, "hf_hub_download", lambda *_, **__: pytest.fail("the hub's client retries"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        monkeypatch.setattr(hub, "hf_hub_url", lambda *_, **__: f"http://127.0.0.1:{unanswered.getsockname()[1]}")
        with pytest.raises(PlanLcsError, match=r"no/such-model: vocab\.json is not on this machine"):
            hub.base_file("no/such-model", "vocab.json")


def test_a_folder_that_has_moved_is_not_looked_for_on_the_hub(tmp_path):
    with pytest.raises(PlanLcsError, match="folder is not there"):
        hub.base_config(str(tmp_path / "gone"))


def test_a_folder_with_pickled_weights_is_told_how_to_convert_them(tmp_path):
    (tmp_path / "pytorch_model.bin").touch()
    with pytest.raises(PlanLcsError, match="save_pretrained"):
        hub.weight_files(str(tmp_path))


@pytest.mark.parametrize(
    ("refusal", "advice"),
    [(hub.EntryNotFoundError, "save_pretrained"), (hub.RepositoryNotFoundError, "neither a folder here nor a model")],
)
def test_what_the_hub_lacks_is_not_blamed_on_the_connection(monkeypatch, refusal, advice):
    def refuse(*_, **__):
        raise refusal("404", requests.Response())

    monkeypatch.setattr(hub.constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(hub, "hf_hub_download", refuse)
    with pytest.raises(PlanLcsError, match=advice) as raised:
        hub.weight_files("models/mine")
    assert "connection" not in str(raised.value)


@pytest.mark.parametrize(
    ("held", "is_online", "used"),
    [(["pinned", "other"], False, "pinned"), (["other"], True, "fetched pinned"), (["other"], False, "other")],
)
def test_the_pinned_revision_is_used_wherever_it_can_be_had(tmp_path, monkeypatch, held, is_online, used):
    repository = tmp_path / "models--some--model"
    for revision in held:
        (repository / "snapshots" / revision).mkdir(parents=True)
        (repository / "snapshots" / revision / "config.json").touch()
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text("other")

    def download(_, name, revision):
        if not is_online:
            raise requests.ConnectionError
        return f"fetched {revision}/{name}"

    monkeypatch.setitem(hub.REVISIONS, "some/model", "pinned")
    monkeypatch.setattr(hub, "try_to_load_from_cache", partial(hub.try_to_load_from_cache, cache_dir=tmp_path))
    monkeypatch.setattr(hub.constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(hub, "hf_hub_download", download)
    assert hub.base_file("some/model", "config.json").parent.name == used


def test_every_base_model_of_a_config_is_pinned():
    configs = (Path(__file__).parents[2] / "training_configs").rglob("*sonnet")
    named = {name for path in configs for name in re.findall(r"base_model = '(.+?)'", path.read_text())}
    assert named and named <= hub.REVISIONS.keys()
