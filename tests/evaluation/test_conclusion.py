import pytest

from plan_lcs.evaluation.conclusion import conclusion
from plan_lcs.evaluation.reports.tables import Table

VALUES = {"a": 0.2, "b": 0.3, "c": 0.1, "oracle": 0.9}


@pytest.mark.parametrize(
    ("p_values", "finding"),
    [
        ((0.01, 0.01), "b is clearly the best"),
        ((0.3, 0.01), "b leads, but not clearly over a"),
        ((0.3, 0.3), "no system is clearly the best"),
        ((None, None), "there are too few dialogues for a verdict"),
    ],
)
def test_a_lead_is_clear_only_if_it_passes_its_tests_and_an_oracle_never_leads(p_values, finding):
    pairs = zip([("a", "b"), ("b", "c"), ("oracle", "b")], [*p_values, 0.01], strict=True)
    results = {
        "items": 1200,
        "dialogues": 40,
        "scores": {name: {"BLEU-1": {"value": value}} for name, value in VALUES.items()},
        "differences": [
            {"system": one, "against": other, "scores": {"BLEU-1": {"p": p} if p else {}}} for (one, other), p in pairs
        ],
    }
    systems = {name: {"label": name, "kind": name} for name in VALUES}
    metrics = {"systems": systems, "plans": {}, "replies": {"all": results}}
    assert list(conclusion(metrics)) == [f"Replies, judged on 1,200 turns of 40 dialogues. On BLEU-1, {finding}."]


def test_no_control_character_reaches_a_table(tmp_path):
    table = Table("t", "A\x07 caption", ["\x1b[31mred"], [["\x1b[0m=be\x00ll\x7f"]])
    table.write(tmp_path)
    for text in (str(table), table.html(), *(path.read_text() for path in tmp_path.iterdir())):
        assert "=bell" in text and text.replace("\n", "").isprintable()
    assert "'=bell" in (tmp_path / "t.csv").read_text()
