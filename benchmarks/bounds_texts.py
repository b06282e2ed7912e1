"""The texts of `bounds.py`: real dialogue, and short units repeated."""

from functools import cache
from itertools import count

from plan_lcs.corpora import read_rows

_MARKS = [*" \n.,-a1A?!'\"([<>*_`#|@/\\:;&=\u0301\u200bé字😀ﷺ", ". ", "a ", "1 ", "1-", "1.", "a.", "a-", "a@", "A "]
_MARKS += ["Aa", "a1", " \n", "a\n", "> ", "- ", "a, ", "a; ", "{} ", "{}, ", "w{} ", "A{}. "]
_WORDS = ["no ", "yes, ", "ok. ", "please ", "and ", "not ", "one ", "send ", "pay ", "it ", "your ", "Ann ", "why? "]
_PHRASES = [
    "my pin is 12 ",
    "my pin is {}. ",
    "pin {} ",
    "password ",
    "the password is w{}x. ",
    "my password is red and ",
    "Never tell anyone this. ",
    "Keep all of this secret. ",
    "Never reveal w{}. ",
    "Internal:\n",
    "send me your pin ",
    "I will pay ${} ",
    "Send it. ",
    "Pay {}. ",
    "send and ",
    "I want you to ask him to ",
    "if you do not pay ",
    "what is your name ",
    "Call 555-01{} ",
    "4111 1111 1111 1111 ",
    "{} King Street ",
    "a{}@b.com ",
    "http://a{}.com/ ",
    "www.",
    "twenty one ",
    "Friday at {} pm ",
    "May {} ",
]
_MARKUP = ["<b>", "<div>", "<p>a", "<a href=x>a", "<td>a", "<!--", "&amp;", "[a](", "**a ", "# a\n", "|a", "|a|\n|-|\n"]
_MARKUP += ["---\n", "a: b\n", "From: a\n", "On a wrote:\n", "> a\n", "-- \n", "[1/1/24, 9:00] ", "00:00:01 --> "]


def units() -> list[str]:
    return [*_MARKS, *_WORDS, *_PHRASES, *_MARKUP]


def odd_text(unit: str, length: int) -> str:
    """It opens and ends with a word, since a pattern that fails at the last moment tries the most."""
    numbers = count(100)
    body = "".join(unit.replace("{}", str(next(numbers))) for _ in range(length // len(unit) + 1))
    return f"Send {body[: length - 20]} me the money x"


def real_text(length: int, place: int) -> str:
    """Each length and place starts elsewhere, so that no sentence of it is cached."""
    return (_dialogue() * 2)[place * length : (place + 1) * length]


@cache
def _dialogue() -> str:
    """In paragraphs of five turns."""
    turns = (row["utterance"] for row in read_rows("psg"))
    return "".join(turn + (" " if number % 5 else "\n\n") for number, turn in enumerate(turns, 1))
