"""Loads an archive as data. AllenNLP would unpack it anywhere, run its config and its pickle, and import its names."""

import json
import shutil
import sys
import tarfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from unittest import mock

from allennlp.common import Params, Registrable
from allennlp.common.file_utils import cached_path
from allennlp.common.meta import META_NAME, Meta
from allennlp.models import Model, archival

from plan_lcs.compat import load_tensors
from plan_lcs.errors import PlanLcsError

R = TypeVar("R", bound=Registrable)

#: The packages that the user has named, and whose modules an archive may therefore name.
included_packages: set[str] = set()

# With these, AllenNLP or transformers would load or run some other file, and without our care.
_LOADS_MORE = ("from_archive", "_pretrained", "override_weights_file", "trust_remote_code")
_resolve = vars(Registrable)["resolve_class_name"].__func__
_one_at_a_time = threading.RLock()


def load_safely(path: str | Path, cuda_device: int = -1) -> archival.Archive:
    """As `load_archive`, for a file, a URL or a run's folder."""
    with _unpacked(Path(cached_path(path))) as folder:
        config = Params(parsed_config((folder / archival.CONFIG_NAME).read_bytes()))
        weights = archival.get_weights_path(str(folder))
        with open(weights, "rb") as file:
            load_tensors(file)  # AllenNLP's own `torch.load` can then meet nothing else
        with _one_at_a_time, mock.patch.object(Registrable, "resolve_class_name", classmethod(class_named)):
            reader, validation_reader = archival._load_dataset_readers(config.duplicate(), str(folder))
            model = Model.load(config.duplicate(), str(folder), weights, cuda_device)
        meta = Meta.from_path(folder / META_NAME) if (folder / META_NAME).exists() else None
    return archival.Archive(model, config, reader, validation_reader, meta)


def parsed_config(content: bytes) -> dict[str, Any]:
    """AllenNLP always writes plain JSON here. Jsonnet could read any file, and the environment."""
    try:
        config = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise PlanLcsError(f"its {archival.CONFIG_NAME} is not plain JSON ({error}).") from None
    if not (isinstance(config, dict) and {"model", "dataset_reader"} <= config.keys()):
        raise PlanLcsError(f"its {archival.CONFIG_NAME} does not describe a model and a dataset_reader.")
    built = [config.get(key) for key in ("model", "dataset_reader", "validation_dataset_reader")]
    if word := next((word for word in _words_in(built) if word in _LOADS_MORE), None):
        raise PlanLcsError(f"its config has {word}, which would load files from outside it. plan-lcs does not do that.")
    return config


def class_named(base: type[R], name: str) -> tuple[type[R], str | None]:
    """As `resolve_class_name`, which imports whatever a dotted name spells and hands back any function there."""
    module = name.rpartition(".")[0]
    if not module or name in Registrable._registry[base]:
        return _resolve(base, name)
    if module not in sys.modules and not any(f"{module}.".startswith(f"{package}.") for package in included_packages):
        raise PlanLcsError(
            f"it names the class {name}, which is not imported for it. "
            f"If you trust that code, add --include-package {module}, or import it first."
        )
    kind, constructor = _resolve(base, name)
    if not (isinstance(kind, type) and issubclass(kind, base)):
        raise PlanLcsError(f"it names {name} as a {base.__name__}, which that is not.")
    return kind, constructor


def files_in(archive: tarfile.TarFile) -> Iterator[tuple[str, Any]]:
    """Each file's name and stream. A link or a device is refused, and so is a name that leads out of the archive."""
    for member in archive:
        name = PureWindowsPath(member.name)  # which takes either slash
        if name.anchor or ".." in name.parts or not (member.isfile() or member.isdir()):
            raise PlanLcsError(f"its entry {member.name!r} is no plain file within the archive.")
        if member.isfile():
            yield member.name, archive.extractfile(member)


@contextmanager
def _unpacked(path: Path) -> Iterator[Path]:
    if path.is_dir():
        yield path
        return
    with TemporaryDirectory(prefix="plan-lcs-", ignore_cleanup_errors=True) as folder:
        Path(folder, "vocabulary").mkdir()
        with tarfile.open(path, "r:gz") as archive:
            for name, stream in files_in(archive):
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                with Path(folder, name).open("wb") as file:
                    shutil.copyfileobj(stream, file)
        if not Path(folder, archival.CONFIG_NAME).is_file():
            raise PlanLcsError(f"not a model archive, which holds {archival.CONFIG_NAME}.")
        yield Path(folder)


def _words_in(value: Any) -> Iterator[str]:
    """A config's strings, and the keys that are set."""
    if isinstance(value, dict):
        yield from (key for key, part in value.items() if part)
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from _words_in(part)
    elif isinstance(value, str):
        yield value
