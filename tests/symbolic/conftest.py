import pytest

from plan_lcs.symbolic import ParseOnlyPlanner


@pytest.fixture(scope="session")
def parse_only():
    return ParseOnlyPlanner()
