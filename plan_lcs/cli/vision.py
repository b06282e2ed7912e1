"""AllenNLP and transformers import torchvision, which imports torch's compiler. No command here reads an image."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any
from unittest import mock

_IMPORTED_BY_ALLENNLP = ("torchvision", "torchvision.ops", "torchvision.ops.boxes")


class _StandIn(ModuleType):
    """Imports the real module when first used. With `importlib.util.LazyLoader`, an import statement would."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # as `inspect` asks of every module
            raise AttributeError(name)
        _withdraw()
        return getattr(importlib.import_module(self.__name__), name)


@contextmanager
def deferring_torchvision() -> Iterator[None]:
    """What is imported within this does without torchvision until it uses it."""
    from transformers.utils import import_utils

    for name in () if _IMPORTED_BY_ALLENNLP[0] in sys.modules else _IMPORTED_BY_ALLENNLP:
        sys.modules[name] = module = _StandIn(name)
        module.__spec__ = ModuleSpec(name, None)
        package, _, child = name.rpartition(".")
        if package:
            setattr(sys.modules[package], child, module)
    try:
        with mock.patch.object(import_utils, "_torchvision_available", False, create=True):
            yield
    finally:
        _withdraw()


def _withdraw() -> None:
    for name in _IMPORTED_BY_ALLENNLP:
        if isinstance(sys.modules.get(name), _StandIn):
            del sys.modules[name]
