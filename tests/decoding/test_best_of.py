from types import SimpleNamespace

import pytest

from plan_lcs.decoding import BestOfDecoder
from plan_lcs.decoding.flaws import turns_a_fact_round
from plan_lcs.predictors import load_system


@pytest.fixture(scope="module")
def appraised(tiny_joint):
    """Each draft comes with its log-likelihoods in the context and after a neutral turn."""

    def run(drafts, plan=None, turns=("Well?",), setting=None):
        ranked = []

        class Scripted(BestOfDecoder):
            def write(self, written, realizer):
                return list(drafts)[: len(written)]

            def score(self, written, realizer):
                decode = realizer.reader.codec.decode
                likely = lambda pairs: [drafts[text]["Okay." in decode(source)] for source, text in pairs]  # noqa: E731
                generator = SimpleNamespace(log_likelihoods=likely)
                super().score(written, SimpleNamespace(reader=realizer.reader, generator=generator))
                ranked[:] = [(draft.text, draft.flawed) for draft in sorted(written, key=lambda draft: -draft.worth)]

        system = load_system(
            "joint" if plan else "joint-no-plan", model=tiny_joint, decoder=Scripted(len(drafts)), grounded=False
        )
        system.predict(turns[-1], response_plan=plan, setting=setting)
        return ranked

    return run


def test_a_reply_that_fits_anywhere_loses_to_one_that_fits_here(appraised):
    assert appraised({"Okay.": (-4, -2), "How lovely!": (-8, -20)})[0] == ("How lovely!", False)


@pytest.mark.parametrize(
    ("sound", "flawed", "plan", "turns"),
    [
        ("It is $45.", "It is $54.", None, ["It costs $45?"]),
        ("How lovely!", "I just adopted a puppy.", None, ["I just adopted a puppy!"]),
        ("I will donate $1.", "I will not donate $1.", "GIVE [I donate [$1]]", ["Is $1 too much?"]),
    ],
)
def test_a_flawed_draft_loses_though_it_is_likelier(appraised, sound, flawed, plan, turns):
    assert appraised({flawed: (-5, -9), sound: (-7, -9)}, plan, turns) == [(sound, False), (flawed, True)]


def test_only_drafts_that_can_still_win_or_lose_are_read_again(appraised):
    """Asking for the likelihoods of a draft that has none would fail."""
    lone = {"It is $54.": None, "It is $45.": None}
    assert appraised(lone, None, ["It costs $45?"])[0] == ("It is $45.", False)
    rivals = {"It is $54.": None, "It is $45.": (-7, -9), "That much.": (-5, -9)}
    assert [text for text, flawed in appraised(rivals, None, ["It costs $45?"]) if not flawed] == [
        "That much.",
        "It is $45.",
    ]


def test_a_reply_with_no_unplanned_frame_is_preferred(appraised):
    drafts = {"Send the form. Call me.": (-5, -9), "Send the form.": (-5, -9)}
    assert appraised(drafts, "GIVE [send [the form]]")[0] == ("Send the form.", False)


@pytest.mark.parametrize(
    ("reply", "turned"),
    [
        ("Yes, dogs are allowed.", True),
        ("We do sell stamps.", True),
        ("Sorry, delivery isn't free.", True),
        ("No, dogs are not allowed.", False),
        ("No, delivery is free.", False),
        ("We sell envelopes.", False),
        ("Do you want to know if dogs are allowed?", False),
    ],
)
def test_a_fact_that_is_turned_round(reply, turned):
    assert turns_a_fact_round(reply, "Dogs are not allowed. We don't sell stamps. Delivery is free.") is turned


def test_a_reply_that_denies_its_setting_is_flawed(appraised):
    drafts = {"Dogs are allowed.": (-5, -9), "Sorry, I can't.": (-9, -9)}
    assert appraised(drafts, setting="Dogs are not allowed.") == [
        ("Sorry, I can't.", False),
        ("Dogs are allowed.", True),
    ]
