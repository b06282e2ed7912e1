"""A digest of the code behind a class, for the keys of cached results."""

import ast
import hashlib
import marshal
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import resolve_name
from pathlib import Path

_LIBRARIES = {Path(sysconfig.get_path(name)) for name in ("stdlib", "platstdlib")}
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}


def code_digest(kind: type) -> str:
    """Covers its module, and all that this imports at any depth from plan-lcs, from its own package and from the
    user's other files, with each package's YAML files. Libraries are left out. Nothing is imported to find out.
    """
    return _digest(kind)


@cache
def _digest(kind: type) -> str:
    digest = hashlib.sha256(f"{kind.__module__}.{kind.__qualname__}".encode())
    modules = _reached_from(kind.__module__)
    for name in sorted(modules):
        digest.update(name.encode() + modules[name].read_bytes())
    packages = (path.parent for _, path in sorted(modules.items()) if path.with_name("__init__.py").exists())
    for folder in dict.fromkeys(packages):
        for path in [folder / "__init__.py", *sorted(folder.glob("*.yaml"))]:
            digest.update(path.read_bytes())
    if not modules:  # a class from a notebook has no file
        methods = (method.__code__ for method in vars(kind).values() if hasattr(method, "__code__"))
        digest.update(marshal.dumps(tuple(methods)))
    for parent in kind.__bases__:
        if _is_followed(parent.__module__, "plan_lcs") and parent.__module__ not in modules:
            digest.update(code_digest(parent).encode())
    return digest.hexdigest()


def _reached_from(start: str) -> dict[str, Path]:
    found: dict[str, Path] = {}
    waiting, own = [start], start.partition(".")[0]
    while waiting:
        name = waiting.pop()
        if name not in found and _is_followed(name, own) and (path := _file_of(name)):
            found[name] = path
            waiting += _imports(path, name if path.name == "__init__.py" else name.rpartition(".")[0])
    return found


def _imports(path: Path, package: str) -> Iterator[str]:
    """Those within functions too. `from a import b` gives `a.b` if that is a module, and else `a`."""
    with suppress(SyntaxError):  # in a file that is never really imported
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and (package or not node.level):
                with suppress(ImportError):
                    module = resolve_name("." * node.level + (node.module or ""), package)
                    names = (f"{module}.{alias.name}" for alias in node.names)
                    yield from (name if _spec_of(name) else module for name in names)


def _is_followed(name: str, own: str) -> bool:
    top = name.partition(".")[0]
    if top in ("plan_lcs", own):
        return True
    spec = _spec_of(top)
    if top in sys.stdlib_module_names or spec is None:
        return False
    places = [Path(place) for place in spec.submodule_search_locations or [spec.origin or ""] if place]
    return not any(_LIBRARY_FOLDERS & set(place.parts) or _LIBRARIES & set(place.parents) for place in places)


def _file_of(name: str) -> Path | None:
    spec = _spec_of(name)
    origin = spec.origin if spec else getattr(sys.modules.get(name), "__file__", None)  # a script has no spec
    return Path(origin) if origin and origin.endswith(".py") and Path(origin).is_file() else None


def _spec_of(name: str) -> ModuleSpec | None:
    if name in sys.modules:
        return getattr(sys.modules[name], "__spec__", None)
    parent, _, child = name.rpartition(".")
    if not parent:
        return PathFinder.find_spec(name)
    folders = getattr(_spec_of(parent), "submodule_search_locations", None)
    return PathFinder.find_spec(child, list(folders)) if folders else None
