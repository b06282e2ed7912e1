"""`plan-lcs setup` in an environment without pip, as `uv tool` makes it."""

import sys

import pytest

from plan_lcs import PlanLcsError
from plan_lcs.cli.setup import install_spacy_model

MODULE = sys.modules[install_spacy_model.__module__]


@pytest.fixture
def uv(tmp_path, monkeypatch):
    """Makes a `uv` that runs a line of shell, as the only program on the PATH."""
    monkeypatch.setattr(MODULE, "SPACY_MODEL", "a_model")
    monkeypatch.setattr(MODULE, "_version", lambda _: None)
    monkeypatch.delenv("UV", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "packages"))
    record = tmp_path / "record" / "a_model-1.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Name: a_model\nVersion: 1\n")

    def make(line):
        (tmp_path / "uv").write_text(f"#!/bin/sh\n{line}\n")
        (tmp_path / "uv").chmod(0o755)

    return make


def test_the_model_is_installed_for_this_interpreter(uv, tmp_path):
    uv('echo "$@" > arguments; /bin/mv record packages')
    assert install_spacy_model() == f"Installed the spaCy model a_model for {sys.executable}."
    assert (tmp_path / "arguments").read_text().startswith(f"pip install --python {sys.executable} --no-deps https://")


@pytest.mark.parametrize(
    ("line", "cause"),
    [("true", "does not find a_model"), ("echo no route; exit 2", r"\(no route\)"), (None, "has no pip")],
)
def test_a_model_that_is_not_there_is_never_called_installed(uv, line, cause):
    if line:
        uv(line)
    with pytest.raises(PlanLcsError, match=cause):
        install_spacy_model()
