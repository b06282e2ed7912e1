"""Scoring on a user's own conversations."""

import csv
import json
from pathlib import Path

import pytest

from plan_lcs import PlanLcsError
from plan_lcs.evaluation import runner

REPLIES = ["Your table is at 7 pm.", "Try the Golden Wok.", *(f"We have {n} seats." for n in range(2, 10))]


def write_rows(name, rows):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return name


def pairs(replies=REPLIES, **keys):
    plans = {"utterance_plan": "RESPOND", "reference_plan": "RESPOND"}
    return [{"utterance": "Well?", "reference": reply, "split": "test"} | plans | keys for reply in replies]


def predictions(name, replies, **keys):
    return "--predictions", f"{name}={write_rows(f'{name}.jsonl', [{'response': text} | keys for text in replies])}"


def table(name):
    with Path(f"out/tables/{name}.csv").open() as file:
        return list(csv.DictReader(file))


def test_one_role_is_scored_and_the_baselines_learn_from_it_alone(evaluate):
    metrics = evaluate("--role", "A", *predictions("mine", ["Oh dear."]))
    assert [row["id"] for row in map(json.loads, Path("out/items.jsonl").read_text().splitlines())] == ["5/1"]
    assert metrics["replies"]["all"]["scores"]["mine"]["ROUGE-L"]["value"] == pytest.approx(1)
    assert "nearest" not in metrics["systems"]  # every reply in the train split is b's
    assert "with a reply by A in" in Path("out/report.html").read_text()
    with pytest.raises(PlanLcsError, match=r"no reply in the test split is by 'agent'\. Its roles are 'a', 'b'"):
        evaluate("--role", "b", "--role", "agent")


def test_a_system_is_given_the_context_and_nothing_that_forces_its_answer(evaluate, monkeypatch):
    context = {"setting": "We close at ten.", "history": ["Hi."], "role": "agent"}
    seen = []
    monkeypatch.setattr(runner, "_predict", lambda load, seed, items: seen.extend(items) or [{"response": "Hi."}])
    for setting in ("We close at ten.", "We close at six."):
        rows = pairs(["At ten."], response_plan="LOSE [lose]", **context | {"setting": setting})
        evaluate("--data", write_rows("own.jsonl", rows), "--system", "no-plan")
    assert context.items() <= seen[0].items() and "response_plan" not in seen[0]
    assert seen[1]["setting"] == "We close at six."


def test_a_collapse_is_warned_of_and_numbers_and_names_are_scored(evaluate):
    lazy = predictions("lazy", ["Thanks", "Thanks!", "thanks."] * 3 + ["It is $40."], response_plan="RESPOND")
    vague = predictions("vague", [f"We have {word} seats." for word in ("some", "no", "three", "four", *"abcdef")])
    metrics = evaluate("--data", write_rows("own.jsonl", pairs()), *vague, *lazy, *predictions("true", REPLIES))
    (warning,) = metrics["notices"]
    assert warning.startswith("Warning: the replies of lazy have collapsed: 90% are 'Thanks', where")
    assert warning in evaluate.printed and "have collapsed" in Path("out/report.html").read_text()
    assert [list(row.values()) for row in table("numbers_and_names")] == [
        ["vague", "0.000", "0.000", "0.200"],
        ["lazy", "0.000", "0.000", "0.100"],
        ["true", "1.000", "1.000", "0.000"],
    ]
    tested = {(row["system"], row["against"]) for row in table("differences_replies")}
    assert tested == {("lazy", "vague"), ("lazy", "true"), ("vague", "true")}


@pytest.mark.parametrize(("plan", "warnings"), [("RESPOND", 0), ("GIVE [give [number {}]]", 1)])
def test_plans_that_repeat_are_a_collapse_unless_the_true_ones_do_too(evaluate, plan, warnings):
    rows = [row | {"reference_plan": plan.format(number)} for number, row in enumerate(pairs())]
    metrics = evaluate("--data", write_rows("own.jsonl", rows), *predictions("mine", REPLIES, response_plan="RESPOND"))
    assert ["the plans of mine have collapsed" in notice for notice in metrics["notices"]] == [True] * warnings


@pytest.mark.parametrize(
    ("corpora", "flags", "with_the_papers_rows"),
    [
        (["shop"], [], set()),
        (["psg"], [], {"table5_replies"}),
        (["psg", "antiscam", "shop"], [], {"table5_replies"}),
        (["psg", "antiscam"], [], {"table5_replies", "table2_plans", "table8_types"}),
        (["psg", "antiscam"], ["--role", "agent"], set()),
    ],
)
def test_the_papers_rows_stand_only_beside_its_own_corpora(evaluate, corpora, flags, with_the_papers_rows):
    rows = [row for corpus in corpora for row in pairs(["Hi."], corpus=corpus, role="agent")]
    evaluate("--data", write_rows("own.jsonl", rows), *flags, *predictions("mine", ["Hi."] * len(rows)))
    marked = {path.stem for path in Path("out/tables").glob("table[258]*.csv") if ", paper" in path.read_text()}
    assert marked == with_the_papers_rows
    assert ("What differs from the paper" in Path("out/report.html").read_text()) == bool(marked)


def test_systems_that_saw_different_data_are_said_to(evaluate, train, monkeypatch):
    def predict(load, seed, items):
        return [{"response": item["reference"] if next(turns) < 10 else f"No {item['id']}."} for item in items]

    turns = iter(range(20))
    monkeypatch.setattr(runner, "_predict", predict)
    data = write_rows("own.jsonl", pairs(REPLIES[:7], role="agent") + pairs(REPLIES[7:], role="customer"))
    overrides = {"train_data_path": f"./{data}", "validation_data_path": None, "dataset_reader.role": "agent"}
    archive = train("compact/no_plan_realizer", overrides | {"trainer.num_epochs": 1}) / "model.tar.gz"
    flags = "--data", data, "--system", "psa", "--system", "no-plan", "--no-plan-realizer", archive
    metrics = evaluate(*flags, "--role", "agent", "--role", "customer")
    roles, training = metrics["notices"]
    assert roles.startswith("no-plan learned only the replies of agent, but 3 of these 10 turns are another's.")
    assert "different data: psa on paper:train; no-plan on own.jsonl, the replies of agent." in training
    assert table("differences_replies")[0]["verdict"] == "better, but trained on other data"
    signed = evaluate(*flags)["signature"]["data"]
    assert (signed["roles"], signed["items"]) == (["agent"], 7)
    turns = iter(range(20))
    assert evaluate("--data", data, "--system", "psa", "--system", "no-plan")["notices"] == []


def test_a_lexicon_plans_the_references_anew_and_training_turns_and_warnings_are_marked(evaluate, monkeypatch):
    said = {"response": "Hi.", "warning": "this model reads no setting"}
    monkeypatch.setattr(runner, "_predict", lambda load, seed, items: [said] * len(items))
    data = write_rows("own.jsonl", pairs(["Please send the form."]) + pairs(["Hi.", "Bye."], split="train"))
    lexicon = Path(__file__).parents[2] / "examples" / "lexicon.yaml"
    metrics = evaluate("--data", data, "--split", "all", "--system", "no-plan", "--lexicon", lexicon)
    rows = list(map(json.loads, Path("out/predictions/no-plan.seed0.jsonl").read_text().splitlines()))
    assert "send [the form]" in rows[0]["reference_plan"]
    assert [(row["split"], row["warning"]) for row in rows[:2]] == [(s, said["warning"]) for s in ("test", "train")]
    assert metrics["replies"]["outside the train split"]["items"] == 1
    training, warned = metrics["notices"]
    assert training.startswith("2 of these 3 turns are in the train split")
    assert warned == "no-plan, in 3 of 3 outputs: this model reads no setting."


def test_a_few_bad_rows_are_counted_and_many_stop_the_run(evaluate):
    bad = {"utterance": "Well?", "reference": "Hi.", "history": 3}
    metrics = evaluate("--data", write_rows("own.jsonl", [*pairs(), bad]), *predictions("mine", REPLIES))
    assert metrics["notices"][0].startswith("Left out, as empty or bad: 1 of 11 rows. The first is own.jsonl, ")
    with pytest.raises(PlanLcsError, match="11 of 21 rows are empty or bad"):
        evaluate("--data", write_rows("own.jsonl", pairs() + [bad] * 11))


def test_its_own_predictions_are_scored_again_though_two_files_share_a_dialogues_id(evaluate):
    for month, reply in (("may", "Hello."), ("june", "Goodbye.")):
        write_rows(f"year/{month}.jsonl", pairs([reply], dialogue_id="1", turn=0))
    first = evaluate("--data", "year", *predictions("mine", ["Goodbye.", "Hello."]))
    Path("out/predictions/mine.seed0.jsonl").rename("saved.jsonl")
    again = evaluate("--data", "year", "--predictions", "mine=saved.jsonl")
    assert again["replies"] == first["replies"] and first["replies"]["all"]["dialogues"] == 2
