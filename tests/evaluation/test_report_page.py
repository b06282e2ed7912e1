"""An evaluation's page, from a stored metrics.json."""

import json
import shutil
from pathlib import Path

import pytest

from plan_lcs.evaluation.descriptions import descriptions
from plan_lcs.evaluation.report import write_report

STORED = Path(__file__).parents[1] / "release" / "3994255" / "metrics.json"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
TRAINED = {"data": "chats.csv", "roles": [], "started_from": None}


@pytest.mark.parametrize(
    ("name", "kind", "training", "words"),
    [
        ("psa", "learned", {}, "pseudo-self-attention. Another model, the realizer,"),
        ("ctx-guided", "learned", {}, "steers each reply"),
        ("symbolic", "oracle", {}, "off the true reply"),
        ("joint-no-plan", "learned", {"realizer": TRAINED}, "with no plan. Decoder: nucleus. Trained on chats.csv."),
        ("psa", "learned", {"planner": TRAINED, "realizer": TRAINED | {"data": "x"}}, "realizer was trained on x."),
        ("copy", "baseline", {}, "Copies the plan"),
        ("psa", "outside", {}, "made elsewhere, and read from mine.jsonl"),
    ],
)
def test_each_system_is_described(name, kind, training, words):
    settings = {"file": "mine.jsonl"} if kind == "outside" else {"decoding": {"type": "nucleus"}}
    systems = {name: {"label": "it", "kind": kind, "training": training}}
    assert words in descriptions({"systems": systems, "signature": {"systems": {"it": settings}}})["it"]


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
def test_on_a_phone_plots_keep_their_size_tests_are_folded_and_worse_is_red(tmp_path):
    metrics = json.loads(STORED.read_text())
    scores = metrics["plans"]["all"]["differences"][0]["scores"]
    scores |= {"BLEU-1": {"value": -0.2, "p": 0.001}, "BLEU-4": {"value": 0.2, "p": 0.001}}
    write_report(metrics, tmp_path)
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page(viewport={"width": 360, "height": 640})
        page.goto((tmp_path / "report.html").as_uri())
        assert page.locator("dt").all_inner_texts() == [each["label"] for each in metrics["systems"].values()]
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert min(page.evaluate("[...document.images].map(each => each.width / each.naturalWidth)")) > 0.95
        worse, better = (page.locator(f"mark:text-is('{word}')").first for word in ("worse", "better"))
        assert not worse.is_visible()
        page.get_by_text("Paired tests on plans").press("Enter")
        assert worse.is_visible()
        is_red = "mark => { const [r, g] = getComputedStyle(mark).backgroundColor.match(/\\d+/g); return +r > +g }"
        assert worse.evaluate(is_red) and not better.evaluate(is_red)
