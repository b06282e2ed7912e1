"""`plan-lcs setup`: what pip alone cannot install."""

import importlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib import metadata
from pathlib import Path

import click

from plan_lcs.errors import PlanLcsError
from plan_lcs.files import atomic_write

# pip cannot meet AllenNLP's pins on Python 3.11 and later, so setup.cfg lists what it really needs instead.
WITHOUT_DEPENDENCIES = {"allennlp": "2.10.1", "allennlp-models": "2.10.1", "fairscale": "0.4.6", "py-rouge": "1.1"}
SPACY_MODEL = "en_core_web_sm"
SPACY_RELEASES = "https://github.com/explosion/spacy-models/releases/download"
PLUGIN = "plan_lcs.plugin"

_ROLES = "sentence-transformers/all-MiniLM-L6-v2"
_REPLIES = [_ROLES, "HuggingFaceTB/SmolLM2-360M-Instruct"]
#: The base models that each use needs.
MODELS = {
    "replies": _REPLIES,
    "bots": [
        *_REPLIES,
        "sentence-transformers/all-mpnet-base-v2",
        "deepset/roberta-base-squad2",
        "cross-encoder/qnli-electra-base",
    ],
    "asks": [_ROLES, "FacebookAI/roberta-base"],
    "research": [*_REPLIES, "openai-community/gpt2", "FacebookAI/roberta-large"],
}


@click.command()
@click.option("--no-plugin", is_flag=True, help="Leave ~/.allennlp/plugins as it is.")
@click.option(
    "--download",
    "uses",
    multiple=True,
    type=click.Choice(["all", *MODELS]),
    help="Fetch the models for this use now, to work offline later. It may be given more than once.",
)
def setup(no_plugin: bool, uses: tuple[str, ...]) -> None:
    """Finish the install: AllenNLP, the spaCy model and plugin registration."""
    click.echo(install_allennlp())
    click.echo(install_spacy_model())
    if not no_plugin:
        click.echo(register_plugin(Path.home() / ".allennlp" / "plugins"))
    if uses:
        download_models(uses)


def install_allennlp() -> str:
    missing = [name for name in WITHOUT_DEPENDENCIES if not _version(name)]
    if not missing:
        return f"AllenNLP {_version('allennlp')} is already installed."
    pins = [f"{name}=={WITHOUT_DEPENDENCIES[name]}" for name in missing]
    if failure := _run(*_pip_install(), "--no-deps", *pins):
        raise PlanLcsError(f"could not install {' '.join(pins)}: {failure}")
    _check_installed(*missing)
    return f"Installed {', '.join(pins)} for {sys.executable}."


def install_spacy_model() -> str:
    if _version(SPACY_MODEL):
        return f"The spaCy model {SPACY_MODEL} is already installed."
    # Where there is no pip, `spacy download` has uv install into whichever environment it finds.
    release = f"{SPACY_MODEL}-{_spacy_series()}.0"
    failure = _run(*_pip_install(), "--no-deps", f"{SPACY_RELEASES}/{release}/{release}-py3-none-any.whl")
    if failure and not _copy_model_from_conda_forge():
        raise PlanLcsError(
            f"could not install the spaCy model {SPACY_MODEL} ({failure}). Run this again where GitHub can be reached, "
            "or with conda or micromamba on the PATH."
        )
    _check_installed(SPACY_MODEL)
    source = ", from conda-forge, since GitHub's copy could not be had" if failure else ""
    return f"Installed the spaCy model {SPACY_MODEL} for {sys.executable}{source}."


def download_models(uses: tuple[str, ...]) -> None:
    from plan_lcs.nn.hub import REVISIONS, download

    names = REVISIONS if "all" in uses else dict.fromkeys(name for use in uses for name in MODELS[use])
    for name in names:
        download(name)
        click.echo(f"{name} is on this machine.")


def register_plugin(plugins: Path) -> str:
    names = plugins.read_text(encoding="utf-8").split() if plugins.exists() else []
    if PLUGIN in names:
        return f"{plugins} already names {PLUGIN}."
    with atomic_write(plugins) as file:
        file.writelines(f"{name}\n" for name in [*names, PLUGIN])
    return f"Added {PLUGIN} to {plugins}, so that `allennlp` finds it in any folder."


def _copy_model_from_conda_forge() -> bool:
    conda = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)
    if conda is None:
        return False
    package = f"spacy-model-{SPACY_MODEL}={_spacy_series()}"
    search = [conda, "search", "--json", "--override-channels", "-c", "conda-forge", package]
    urls = re.findall(r'"url": "([^"]+)"', subprocess.run(search, capture_output=True, text=True).stdout)
    if not urls:
        return False
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch, "model")
        # Given by name, the package's dependencies are resolved even with --no-deps, and old ones are gone.
        _run(conda, "create", "-y", "-p", str(prefix), urls[-1])
        records = list(prefix.rglob(f"{SPACY_MODEL}-*.dist-info"))
        for record in records[:1]:
            for folder in (record.with_name(SPACY_MODEL), record):
                shutil.copytree(folder, Path(sysconfig.get_path("purelib"), folder.name), dirs_exist_ok=True)
    return bool(records)


def _spacy_series() -> str:
    return ".".join(metadata.version("spacy").split(".")[:2])


def _pip_install() -> list[str]:
    """An environment made by uv has no pip."""
    if _version("pip"):
        return [sys.executable, "-m", "pip", "install"]
    if uv := os.environ.get("UV") or shutil.which("uv"):
        return [uv, "pip", "install", "--python", sys.executable]
    raise PlanLcsError(f"{sys.executable} has no pip, and uv is not on the PATH. Put it there, and run this again.")


def _check_installed(*distributions: str) -> None:
    """In a new process, since a folder of packages that was just made is not on this one's path."""
    check = "import sys, importlib.metadata as metadata; [metadata.version(name) for name in sys.argv[1:]]"
    if subprocess.run([sys.executable, "-c", check, *distributions], capture_output=True).returncode:
        raise PlanLcsError(
            f"the installer succeeded, but {sys.executable} does not find {', '.join(distributions)}. "
            "Remove any setting of pip or uv that names another folder, such as PIP_TARGET, and run this again."
        )


def _version(distribution: str) -> str | None:
    importlib.invalidate_caches()
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return None


def _run(*command: str) -> str | None:
    """None on success, else the last line that the command printed."""
    click.echo(f"Running {' '.join(command)}", err=True)
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    return (result.stdout.strip() or "no output").splitlines()[-1][:200] if result.returncode else None
