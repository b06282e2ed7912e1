import json
import os
import shutil
from pathlib import Path

import numpy
import psutil
import pytest
from pycocoevalcap.bleu.bleu import Bleu

from plan_lcs import Plan
from plan_lcs.english.words import words_of
from plan_lcs.evaluation.bootstrap import Bootstrap
from plan_lcs.metrics.diversity import distinct
from plan_lcs.metrics.numbers_and_names import names_kept, numbers_kept
from plan_lcs.metrics.overlap import _meteor, bleu, cider, meteor, rouge_l
from plan_lcs.metrics.planning import action_accuracy, type_f1
from plan_lcs.metrics.scores import Score, Unavailable
from plan_lcs.metrics.similarity import bert_scores
from plan_lcs.metrics.tokens import tokenized


def test_a_decomposed_accent_stays_in_its_word():
    assert tokenized("Two cafe\u0301s.") == "two cafés ."
    assert words_of("Two cafe\u0301s.") == ["Two", "cafés"]


@pytest.fixture
def nlg_eval():
    folder = Path(os.environ["PLAN_LCS_DATA"], "nlg_eval")
    if not folder.is_dir():
        pytest.skip("needs nlg-eval's example")
    texts, *references = ((folder / f"{name}.txt").read_text().splitlines() for name in ("hyp", "ref1", "ref2"))
    return texts, list(zip(*references, strict=True)), json.loads((folder / "expected.json").read_text())


@pytest.mark.corpora
def test_overlap_agrees_with_nlg_eval(nlg_eval):
    *given, expected = nlg_eval
    scores = bleu(*given) | {"ROUGE-L": rouge_l(*given), "CIDEr": cider(*given)}
    del expected["METEOR"]
    assert {name: float(score) for name, score in scores.items()} == pytest.approx(expected, abs=1e-5)


@pytest.mark.corpora
@pytest.mark.skipif(not shutil.which("java"), reason="needs Java")
def test_meteor_agrees_with_nlg_eval(nlg_eval):
    *given, expected = nlg_eval
    assert meteor(*given) == pytest.approx(expected["METEOR"], abs=1e-5)
    # Under a locale with a decimal comma, its scores could not be read.
    assert psutil.Process(_meteor().meteor_p.pid).environ()["LC_ALL"] == "C"


def test_bleu_of_short_and_empty_texts_agrees_with_the_library():
    texts, references = ["a b c d e", "", "x"], [["a b c d f g"], ["y z"], ["x y z"]]
    theirs, _ = Bleu().compute_score(dict(enumerate(references)), {i: [text] for i, text in enumerate(texts)}, 0)
    assert list(map(float, bleu(texts, references).values())) == pytest.approx(theirs)


def test_bertscore_ranks_by_meaning_and_names_a_model_it_cannot_use():
    reference = "I will send the money."
    texts = [reference, "I'll transfer the cash.", "Frogs are green.", ""]
    same, close, far, empty = bert_scores([(text, reference) for text in texts], "distilbert/distilbert-base-uncased")
    assert same == pytest.approx(1, abs=1e-4)
    assert same > close > far > empty == 0
    with pytest.raises(Unavailable, match="knows no model"):
        bert_scores([(reference, reference)], "mine")


def test_tokens_and_distinct_n():
    assert tokenized("GIVE [don’t [$1]]") == "give [ don't [ $ 1 ] ]"
    assert (distinct(["a b a", "a b"], 1), distinct(["a b a", "a b"], 2)) == (2 / 5, 2 / 5)


def test_types_and_actions():
    references = list(map(Plan.parse, ["GIVE [send [it]]", "GIVE [I pay] LOSE [lose]", "RESPOND", "RESPOND [yes]"]))
    plans = [*map(Plan.parse, ["GIVE [I sent]", "PERFORM [go]", "RESPOND [no]"]), None]
    scores = {
        name: float(score) for name, score in type_f1(plans, references, ["GIVE", "LOSE", "GAIN", "RESPOND"]).items()
    }
    expected = {"F1 GIVE": 2 / 3, "F1 LOSE": 0, "F1 GAIN": numpy.nan, "F1 RESPOND": 2 / 3, "macro type F1": 4 / 9}
    assert scores == pytest.approx(expected, nan_ok=True)
    assert float(action_accuracy(plans, references)) == 0.5


def test_intervals_resample_dialogues_and_differences_are_paired():
    values = numpy.repeat(numpy.random.default_rng(1).normal(size=40), 25)
    by_dialogue = Bootstrap([{"id": i, "dialogue_id": i // 25} for i in range(len(values))])
    by_turn = Bootstrap([{"id": i} for i in range(len(values))])
    wide, narrow = (each.estimate([Score.mean(values)]).to_json() for each in (by_dialogue, by_turn))
    assert wide["high"] - wide["low"] == pytest.approx(2 * 1.96 * values.std() / 40**0.5, rel=0.15)
    assert narrow["high"] - narrow["low"] == pytest.approx(2 * 1.96 * values.std() / 1000**0.5, rel=0.15)
    base, better = (by_dialogue.estimate([Score.mean(values + shift)]) for shift in (0, 0.01))
    assert by_dialogue.difference(better, base)["p"] < 0.01
    assert by_dialogue.difference(base, base)["p"] == 1


@pytest.mark.parametrize(("dialogues", "calling"), [(10, 1.0), (12, 0.1), (60, 0.2), (40, 1.0)])
def test_two_equal_systems_differ_no_more_often_than_stated(dialogues, calling):
    random = numpy.random.default_rng(dialogues)
    bootstrap = Bootstrap([{"id": i, "dialogue_id": i // 2} for i in range(2 * dialogues)])

    def differ():
        absent = numpy.where(numpy.repeat(random.random(dialogues), 2) < calling, 0, numpy.nan)
        values = numpy.repeat(random.exponential(size=(2, dialogues)), 2, 1) + absent
        p = bootstrap.difference(*(bootstrap.estimate([Score.mean(own)]) for own in values)).get("p")
        return p is not None and p < 0.05

    assert sum(differ() for _ in range(200)) <= 16  # 5% and two standard errors


def test_one_turn_with_a_number_gives_no_interval_and_no_test():
    bootstrap = Bootstrap([{"id": i} for i in range(12)])
    kept, lost = (bootstrap.estimate([Score.mean([value] + [None] * 11)]) for value in (1, 0))
    assert kept.to_json() == {"value": 1, "low": None, "high": None}
    assert bootstrap.difference(kept, lost) == {"value": 1, "low": None, "high": None, "p": None}


@pytest.mark.parametrize(
    ("reply", "reference", "numbers", "names"),
    [
        ("It is at six, at the golden wok.", "Your table at the Golden Wok is at 6:00 pm.", 1, 1),
        ("It is at 7, at the Golden House.", "Your table at the Golden Wok is at 6:00 pm.", 0, 0),
        ("Ask Anna, on 01223 350688.", "Hello Ann, call 01223350688 and pay $15.", 0.5, 0),
        ("That is Maria's, for $150.", "Thanks, Mrs. Maria. It costs $15.", 0, 1),
        ("Thanks.", "Thank you, that is all.", numpy.nan, numpy.nan),
    ],
)
def test_a_reply_keeps_numbers_and_names_however_it_writes_them(reply, reference, numbers, names):
    scores = [float(measure([reply], [reference])) for measure in (numbers_kept, names_kept)]
    assert scores == pytest.approx([numbers, names], nan_ok=True)
