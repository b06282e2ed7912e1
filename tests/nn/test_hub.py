import socket

import pytest

from plan_lcs import PlanLcsError
from plan_lcs.nn import hub


def test_without_a_connection_a_missing_file_is_named_and_not_retried(monkeypatch):
    monkeypatch.setattr(hub.constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(hub, "hf_hub_download", lambda *_: pytest.fail("the hub's client retries"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        monkeypatch.setattr(hub, "hf_hub_url", lambda *_: f"http://127.0.0.1:{unanswered.getsockname()[1]}")
        with pytest.raises(PlanLcsError, match=r"no/such-model: vocab\.json is not on this machine"):
            hub.base_file("no/such-model", "vocab.json")
