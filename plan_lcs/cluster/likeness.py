"""All that results depend on besides the rows and the options, so that a worker that differs is refused."""

import importlib.util
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from plan_lcs.errors import PlanLcsError
from plan_lcs.files import sha256_of
from plan_lcs.result_cache import digest
from plan_lcs.version import VERSION

#: Those whose code or data decide a plan, a finding or a reply.
_LIBRARIES = (
    "allennlp en_core_web_sm inscriptis lemminflect linkify-it-py markdown-it-py onnxruntime phonenumbers "
    "python-dateutil python-stdnum spacy tokenizers torch transformers"
)
_CODE_AND_DATA = (".py", ".yaml", ".json", ".gz")
_MISSING = "missing"


@dataclass(frozen=True)
class Needs:
    files: Sequence[str]
    packages: Sequence[str]
    clock: bool

    def as_found(self) -> dict[str, str]:
        """For each thing, by its name in a message, what this process has."""
        found = {"Python": "{}.{}".format(*sys.version_info), "plan-lcs": f"{VERSION} ({_own_code()})"}
        found |= {name: _version(name) for name in _LIBRARIES.split()}
        found |= {f"the module {name}": _module(name) for name in self.packages}
        found |= {f"the path {name}": _contents(Path(name).expanduser()) for name in self.files}
        return found | ({"the time zone": time.strftime("%z")} if self.clock else {})

    def check(self, expected: Mapping[str, str]) -> None:
        found = self.as_found()
        differences = [
            f"{name} is {found.get(name, _MISSING)} there and {value} here"
            for name, value in expected.items()
            if found.get(name) != value
        ]
        if differences:
            way_out = "Give every worker the same installation, and the same files under the same paths."
            raise PlanLcsError(f"it would give other results: {'; '.join(differences)}.", way_out=way_out)


def _version(library: str) -> str:
    try:
        return metadata.version(library).partition("+")[0]  # without the build, as in 2.9.1+cpu
    except metadata.PackageNotFoundError:
        return _MISSING


def _own_code() -> str:
    """Two checkouts can share a version. In a checkout `predictors` is a link, which a search does not follow."""
    root = Path(__file__).parents[1]
    files = {*root.rglob("*"), *(root / "predictors").glob("*")} - {*(root / "training_configs").rglob("*")}
    return _checksum(root, (file for file in files if file.suffix in _CODE_AND_DATA))


def _module(name: str) -> str:
    """Of its whole top-level package, which it may import from."""
    spec = importlib.util.find_spec(name.partition(".")[0])
    if spec and spec.submodule_search_locations:
        root = Path(next(iter(spec.submodule_search_locations)))
        return _checksum(root, (file for file in root.rglob("*") if file.suffix in _CODE_AND_DATA))
    return _contents(Path(spec.origin)) if spec and spec.origin else _MISSING


def _contents(path: Path) -> str:
    if path.is_dir():
        return _checksum(path, path.rglob("*"))
    if path.exists() and not path.is_file():
        raise PlanLcsError("a pipe can be read only once, and each worker needs it. Name a file.", source=str(path))
    return _checksum(path.parent, [path]) if path.exists() else _MISSING


def _checksum(root: Path, files: Iterable[Path]) -> str:
    named = {file.relative_to(root).as_posix(): file for file in files if file.is_file()}
    # Hidden files within a folder, such as .git, differ between copies and are never read.
    shown = {name: file for name, file in named.items() if len(named) == 1 or "/." not in f"/{name}"}
    return f"checksum {digest({name: sha256_of(file) for name, file in shown.items()})[:12]}"
