import importlib
import sys

import pytest

from plan_lcs import source_code
from plan_lcs.source_code import code_digest

FILES = {
    "desk/__init__.py": "",
    "desk/planner.py": "import json\nfrom . import verbs\nclass Mine:\n    def plan(self):\n        import desk_rules",
    "desk/verbs.py": "",
    "desk/verbs.yaml": "",
    "desk/report.py": "",
    "desk_rules.py": "raise RuntimeError('it is read, and not run')",
}


@pytest.mark.parametrize("edited", FILES)
def test_a_digest_follows_all_that_a_users_class_imports(tmp_path, monkeypatch, edited):
    (tmp_path / "desk").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    try:
        kind = importlib.import_module("desk.planner").Mine
        before = source_code._digest.__wrapped__(kind)
        (tmp_path / edited).write_text(FILES[edited] + "\n# edited")
        assert (source_code._digest.__wrapped__(kind) == before) == (edited == "desk/report.py")
    finally:
        for name in ("desk", "desk.planner", "desk.verbs"):
            del sys.modules[name]


def test_our_planner_is_covered_with_what_it_reads_english_by_and_without_libraries():
    reached = source_code._reached_from("plan_lcs.symbolic.planner")
    assert {"plan_lcs.english.plain_text", "plan_lcs.english.details.numbers", "plan_lcs.plans"} <= reached.keys()
    assert all(name.startswith("plan_lcs") and ".decoding" not in name for name in reached)


def test_classes_without_a_file_differ_by_their_methods():
    def typed(verb):
        names = {"__name__": "notebook_cell"}
        exec(f"class Mine:\n    def plan(self): return {verb!r}", names)
        return names["Mine"]

    assert code_digest(typed("send")) != code_digest(typed("give"))
