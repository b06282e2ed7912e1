"""Text that a reply must not hold."""

import re

# The corpora's stand-ins for personal details.
_PLACEHOLDER = re.compile(r"SLOT|\b(?:REAL|FAKE|INCOM|PERSON)_|\b(?:URL|NAME)\b")
# Seven digits or more, however they are grouped. Amounts have commas, and so stay.
_LONG_NUMBER = re.compile(r"\d(?:[ ()./-]{0,3}\d){6,}")
_PLAN_SYNTAX = re.compile(r"[\[\]]|<plan>|<\||\b(?:GIVE|PERFORM|GAIN|LOSE|RESPOND)\b")
_LOOP_WORDS = 4


def shows_private_details(text: str, given: str = "") -> bool:
    """A placeholder, or a card or phone number, other than those in the `given` text."""
    given_digits = re.sub(r"\D", "", given)
    return any(found not in given for found in _PLACEHOLDER.findall(text)) or any(
        re.sub(r"\D", "", number) not in given_digits for number in _LONG_NUMBER.findall(text)
    )


def loops(text: str, plan: str = "") -> bool:
    """A run of four words comes again, more often than in the plan, or one word comes three times in a row."""
    words, planned = (re.findall(r"\w+", part.lower()) for part in (text, plan))

    def repeats(sequence: list[str]) -> int:
        runs = list(zip(*(sequence[offset:] for offset in range(_LOOP_WORDS)), strict=False))
        return len(runs) - len(set(runs))

    stutters = any(a == b == c and a.isalpha() for a, b, c in zip(words, words[1:], words[2:], strict=False))
    return stutters or repeats(words) > repeats(planned) + 1


def is_unfit(reply: str, given: str, plan: str) -> bool:
    """Whether a reply is empty, loops, or shows plan syntax or private details."""
    return (
        not re.search(r"\w", reply)
        or bool(_PLAN_SYNTAX.search(reply))
        or loops(reply, plan)
        or shows_private_details(reply, f"{given} {plan}")
    )
