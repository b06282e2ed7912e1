import pytest

from plan_lcs import Plan
from plan_lcs.metrics import adherence, target_coverage


@pytest.mark.parametrize(
    ("asked", "found", "score"),
    [
        ("GIVE [send [your name]]", "RESPOND [yes] GIVE [send [your full name]]", 1),
        ("GIVE [I gave [a ticket]]", "GIVE [I give [the tickets]]", 1),
        ("GIVE [send [your name]]", "GIVE [I send [your name]]", 4 / 5),
        ("GIVE [I not donate]", "GIVE [I donate]", 3 / 4),
        ("GIVE [I pay [5 dollars]]", "GIVE [I pay [50 dollars]]", 5 / 6),
        ("GIVE [send [a ticket to Leeds]]", "GIVE [send [a letter to Leeds]]", 4 / 5),
        ("GIVE [send [your name]]", "GIVE [donate [money]]", 0),
        ("GIVE [send [your name]] GIVE [send [your address]]", "GIVE [send [your address]]", 1 / 2),
        ("GIVE [send [money]] GAIN [win [a car]]", "GAIN [win [a car]] GIVE [send [money]]", 1),
        ("RESPOND [yes]", "RESPOND [no]", 0),
        ("RESPOND", "RESPOND [thanks]", 1),
        ("RESPOND", "GIVE [send]", 0),
    ],
)
def test_adherence(asked, found, score):
    assert adherence(Plan.parse(asked), Plan.parse(found)) == pytest.approx(score)


@pytest.mark.parametrize(
    ("plan", "reply", "share"),
    [
        ("GIVE [send [your billing address]]", "What is the ADDRESS?", 1 / 2),
        ("GIVE [I donate [$1.50]]", "I can spare 1.50.", 1),
        ("GIVE [I donate [$1]]", "I can spare $1.50.", 0),
        ("GIVE [send [art]]", "Send a part.", 0),
        ("GIVE [send [it]]", "Send it.", None),
    ],
)
def test_target_coverage(plan, reply, share):
    assert target_coverage(Plan.parse(plan), reply) == share
