import sys

from plan_lcs.cli import vision


def test_a_deferred_package_is_imported_only_when_it_is_used(tmp_path, monkeypatch):
    (tmp_path / "pictures").mkdir()
    (tmp_path / "pictures" / "__init__.py").write_text("")
    (tmp_path / "pictures" / "boxes.py").write_text("SIDES = 4")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(vision, "_IMPORTED_BY_ALLENNLP", ("pictures", "pictures.boxes"))
    with vision.deferring_torchvision():
        import pictures.boxes as boxes
    assert "pictures" not in sys.modules
    assert boxes.SIDES == 4
    assert sys.modules["pictures.boxes"].__file__ == str(tmp_path / "pictures" / "boxes.py")
