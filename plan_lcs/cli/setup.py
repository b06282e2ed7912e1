"""`plan-lcs setup`: what pip alone cannot install."""

import importlib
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
PLUGIN = "plan_lcs.plugin"


@click.command()
@click.option("--no-plugin", is_flag=True, help="Leave ~/.allennlp/plugins as it is.")
def setup(no_plugin: bool) -> None:
    """Finish the install: AllenNLP, the spaCy model and plugin registration."""
    click.echo(install_allennlp())
    click.echo(install_spacy_model())
    if not no_plugin:
        click.echo(register_plugin(Path.home() / ".allennlp" / "plugins"))


def install_allennlp() -> str:
    missing = [f"{name}=={version}" for name, version in WITHOUT_DEPENDENCIES.items() if not _version(name)]
    if not missing:
        return f"AllenNLP {_version('allennlp')} is already installed."
    if failure := _run(*_pip_install(), "--no-deps", *missing):
        raise PlanLcsError(f"could not install {' '.join(missing)}: {failure}")
    return f"Installed {', '.join(missing)}."


def install_spacy_model() -> str:
    if _version(SPACY_MODEL):
        return f"The spaCy model {SPACY_MODEL} is already installed."
    # spaCy 3.3's own command line misreads its arguments under a current click.
    failure = _run(sys.executable, "-c", f"import spacy.cli; spacy.cli.download('{SPACY_MODEL}')")
    if not failure:
        return f"Installed the spaCy model {SPACY_MODEL}."
    if _copy_model_from_conda_forge():
        return f"Installed the spaCy model {SPACY_MODEL} from conda-forge, since spaCy's own download failed."
    raise PlanLcsError(
        f"spaCy could not download {SPACY_MODEL} ({failure}). Run this again where GitHub can be reached, "
        "or with conda or micromamba on the PATH."
    )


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
    major, minor, *_ = metadata.version("spacy").split(".")
    package = f"spacy-model-{SPACY_MODEL}={major}.{minor}"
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


def _pip_install() -> list[str]:
    """An environment made by uv has no pip."""
    uv = None if _version("pip") else shutil.which("uv")
    return [uv, "pip", "install", "--python", sys.executable] if uv else [sys.executable, "-m", "pip", "install"]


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
