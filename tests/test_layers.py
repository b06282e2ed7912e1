"""Each part of the package imports only from its own layer and those before it, and no parts form a cycle."""

import ast
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

LAYERS = [
    "errors plans rows printable version",
    "files yaml_files result_cache source_code compat devices pretrained training_configs safe_loading archives",
    "cluster english",
    "nn tokens",
    "corpora",
    "roles symbolic tagging",
    "metrics policies",
    "frame_sources",
    "knowledge",
    "readers models",
    "decoding",
    "bots",
    "predictors",
    "plugin analysis evaluation web cli __main__",
]
LAYER_OF = {part: number for number, layer in enumerate(LAYERS) for part in layer.split()}


def imported_by(source, package):
    """Every module or name that the source imports, inside its functions too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.fixture(scope="module")
def imports():
    """For each part, what it imports, each with a file that does so."""
    found = {}
    for part in (ROOT / "plan_lcs").iterdir():
        for path in sorted(part.rglob("*.py")) if part.is_dir() else [part] * (part.suffix == ".py"):
            file = path.relative_to(ROOT)
            names = imported_by(path.read_text(encoding="utf-8"), ".".join(file.parent.parts))
            found.setdefault(part.stem, {}).update(dict.fromkeys(names, file.as_posix()))
    del found["__init__"]
    return found


@pytest.fixture(scope="module")
def uses(imports):
    """For each part, the other parts that it imports."""
    return {
        part: {
            used: file
            for name, file in names.items()
            if name.startswith("plan_lcs.") and (used := name.split(".")[1]) in imports.keys() - {part}
        }
        for part, names in imports.items()
    }


def test_every_way_to_import_is_seen():
    source = "import a.b\nfrom plan_lcs import web\ndef f():\n    from ..cli import main"
    assert set(imported_by(source, "plan_lcs.nn")) == {"a.b", "plan_lcs.web", "plan_lcs.cli.main"}


def test_every_part_has_a_layer(imports):
    assert imports.keys() - LAYER_OF.keys() == set()


def test_no_part_imports_from_a_later_layer(uses):
    later = [
        f"{file} imports {other}"
        for part, used in uses.items()
        for other, file in used.items()
        if LAYER_OF[other] > LAYER_OF[part]
    ]
    assert later == []


def test_no_parts_form_a_cycle(uses):
    assert set(TopologicalSorter(uses).static_order()) == uses.keys()


@pytest.mark.parametrize("part", LAYERS[0].split())
def test_the_first_layer_needs_only_the_standard_library(imports, part):
    assert {name.split(".")[0] for name in imports[part]} - {"plan_lcs"} <= sys.stdlib_module_names
