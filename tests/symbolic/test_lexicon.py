from pathlib import Path

import pytest

from plan_lcs import Plan, PlanLcsError
from plan_lcs.symbolic import ParseOnlyPlanner

EXAMPLE = Path(__file__).parents[2] / "examples" / "lexicon.yaml"


@pytest.fixture
def planner_with(tmp_path):
    def build(content):
        path = tmp_path / "mine.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return ParseOnlyPlanner(lexicon=str(path))

    return build


@pytest.mark.parametrize(
    ("utterance", "plan", "requested"),
    [
        ("Please escalate the ticket.", "ESCALATE [escalate [the ticket]]", True),
        ("We handed off the case.", "ESCALATE [we handed off [the case]]", False),
        ("Make an escalation.", "ESCALATE [escalate]", True),
        ("We will waive the fee.", "RELIEF [we waive [the fee]]", False),
        ("Please waive the fee.", "PERFORM [waive [the fee]]", True),
        ("Airdrop the photos.", "GIVE [airdrop [the photos]]", True),
        ("We will throttle your line.", "LOSE [we throttle [your line]]", False),
        ("Open Find My Phone.", "PERFORM [open [Find My Phone]]", True),
    ],
)
def test_example_lexicon(utterance, plan, requested):
    planner = ParseOnlyPlanner(lexicon=str(EXAMPLE))
    found = planner(utterance)
    assert str(found) == plan
    assert [frame.request for frame in found] == [requested]
    assert [frame.request for frame in Plan.parse(plan, planner.types)] == [requested]


def test_a_users_class_replaces_the_built_in_one(planner_with, parse_only):
    planner = planner_with("version: 1\nclasses: {doing: {type: perform, verbs: [Send, lose]}}")
    assert str(planner("I sent a gift. I lost my hat.")) == "PERFORM [I sent [a gift]] PERFORM [I lost [my hat]]"
    assert str(parse_only("I sent a gift.")) == "GIVE [I sent [a gift]]"


def test_yaml_booleans_and_a_byte_order_mark_are_plain_text(planner_with):
    planner = planner_with("\ufeffversion: 1\ntypes: {ON: ask}\nclasses: {no: {type: ON, verbs: [turn on, off]}}")
    (frame,) = planner("Turn on the light.")
    assert (str(frame), frame.verb_class) == ("ON [turn on [the light]]", "no")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "version: expected `version: 1`, found none"),
        ("version: 2", "version: expected `version: 1`, found 2"),
        ("- a\n- b", "top level: expected `key: value` pairs"),
        ("version: 1\nclass: {}", "top level: unknown key 'class'"),
        ("version: 1\nclasses: [", "line 2: "),
        ("version: 1\ntypes:\n  A: ask\n  A: ask", "line 4: 'A' is given twice"),
        (b"version: 1\n# caf\xe9", "not UTF-8"),
        ("version: 1\ntypes: {WARN: threat}", "types.WARN: a type is `ask` or `framing`"),
        ("version: 1\ntypes: {RESPOND: ask}", "types.RESPOND: a type's name"),
        ("version: 1\ntypes: {TWO WORDS: ask}", "types.TWO WORDS: a type's name"),
        ("version: 1\ntypes: {GAIN: ask}", "types.GAIN: GAIN is already of kind `framing`"),
        ("version: 1\nclasses: {a: {verbs: [go]}}", "classes.a: a new class needs a `type`"),
        ("version: 1\nclasses: {a: {type: WARN, verbs: [go]}}", "classes.a: type WARN is not among"),
        ("version: 1\nclasses: {a: {type: GIVE}}", "classes.a: a class needs `verbs`"),
        ("version: 1\nclasses: {a: {type: GIVE, verbs: go}}", "classes.a.verbs: expected a list"),
        ("version: 1\nclasses: {a: {type: GIVE, verbs: [12]}}", "classes.a.verbs: '12' is not a verb"),
        ("version: 1\nclasses: {a: {type: GIVE, when: often, verbs: [go]}}", "classes.a: `when` is one of"),
        ("version: 1\nclasses: {giving: {type: LOSE, verbs: [go]}}", "classes.giving: a built-in class keeps"),
        (
            "version: 1\nclasses: {a: {type: GIVE, verbs: [go]}, b: {type: PERFORM, verbs: [go]}}",
            "classes.b: 'go' is also in class a",
        ),
        ("version: 1\nnouns: {gift: [give]}", "nouns.gift: ['give'] is not a verb"),
        ("version: 1\nnames: [[a]]", "names: ['a'] is not a name"),
    ],
)
def test_a_bad_lexicon_is_named_with_its_entry(planner_with, content, message):
    with pytest.raises(PlanLcsError, match=r"mine\.yaml") as error:
        planner_with(content)
    assert message in str(error.value)


def test_a_missing_lexicon_is_named(tmp_path):
    with pytest.raises(PlanLcsError, match=r"absent\.yaml: cannot read"):
        ParseOnlyPlanner(lexicon=str(tmp_path / "absent.yaml"))
