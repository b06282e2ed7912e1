"""Whether a detail was given, however either side writes it."""

import re
from functools import lru_cache
from itertools import pairwise

from plan_lcs.english.details.detail import Detail, squeezed
from plan_lcs.english.details.finding import find_details
from plan_lcs.english.details.numbers import half_of_day

_CLOCK = re.compile(r"(\d\d?)(:\d\d)?")
_NATIONAL_DIGITS = (7, 9, 10)


def ungiven_details(text: str, given: str) -> list[Detail]:
    """The details of `text` that `given` does not hold. "six" holds "6:00 p.m.", but "$150" does not hold "5"."""
    return [detail for detail in find_details(text) if _all_held_by(given).isdisjoint(_forms_of(detail))]


@lru_cache(maxsize=4)  # one setting is asked about many details
def _all_held_by(given: str) -> frozenset[str]:
    held = {form for detail in find_details(given, doubtful=True) for form in _held_by(detail)}
    # "tulip 42" and "CB2 1UF" hold "tulip42" and "cb21uf".
    words = [squeezed(word) for word in given.split()]
    return frozenset(held.union(first + second for first, second in pairwise(words) if not first.isdecimal()))


def _forms_of(detail: Detail) -> set[str]:
    """Any one of these shows that the detail was given."""
    if time := _time_of_day(detail):
        return {time}
    if detail.kind == "phone" and detail.text.startswith(("+", "0", "1")):
        return {detail.value, detail.value[-10:], detail.value[-9:]}
    return {detail.value}


def _held_by(detail: Detail) -> set[str]:
    forms = {detail.value}
    if detail.kind == "number" and (clock := _CLOCK.fullmatch(detail.value)):
        if time := _time_of_day(detail):
            forms |= {time, time[:-1]}
        else:
            forms |= {f"{detail.value}a", f"{detail.value}p"}
        if clock[2]:  # "six thirty"
            forms |= {clock[1], clock[2][1:]}
    elif detail.kind == "phone":
        forms |= {detail.value[-length:] for length in _NATIONAL_DIGITS}
    elif detail.kind in ("card", "iban"):
        forms.add(detail.value[-4:])
    elif detail.kind == "street":
        forms.add(detail.value.split()[0])
    elif detail.kind in ("link", "email"):
        forms.add(re.split(r"[/?#]", detail.value)[0].rpartition("@")[2])
    elif detail.kind == "amount":  # "50 cents", "2 million"
        forms |= set(re.findall(r"(?<![\d.,])\d+(?= [a-z])", detail.text))
    return forms


def _time_of_day(detail: Detail) -> str | None:
    """Gives "6:30p" for both "6.30 pm" and "18:30". None where the half of the day is not known."""
    clock = _CLOCK.fullmatch(detail.value)
    if detail.kind != "number" or not clock:
        return None
    hour, half = int(clock[1]), half_of_day(detail.text)
    if ":" in detail.text and hour > 12:
        hour, half = hour - 12, "p"
    return half and f"{hour}{clock[2] or ''}{half}"
