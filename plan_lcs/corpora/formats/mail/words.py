"""The words that mail programs write around another email, and what a subject's prefix says."""

import re
from collections.abc import Iterable
from pathlib import Path

import yaml

WORDS = yaml.load(Path(__file__).with_name("words.yaml").read_bytes(), yaml.BaseLoader)


def any_of(words: Iterable[str]) -> str:
    """A pattern, which tries the longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


_PREFIX = (
    rf"(?:\[?(?P<forward>{any_of(WORDS['forward_prefixes'])})|(?P<reply>{any_of(WORDS['reply_prefixes'])})"
    rf"|{any_of(WORDS['other_prefixes'])})(?:\[\d+\])?\s?[:：]\s*"
)
# What lists and filters put first: "[EXTERNAL]", "***SPAM***", "EXT:".
_TAG = r"(?:\[[^\]]{1,40}\]|\*{1,5}[^*]{1,20}\*{1,5}|(?:ext|external|spam):)\s*"
_FIRST_PREFIX = re.compile(rf"\s*(?:{_TAG}){{0,5}}?{_PREFIX}", re.IGNORECASE)
_ALL_PREFIXES = re.compile(rf"\s*(?:{_PREFIX}|{_TAG})*", re.IGNORECASE)


def purpose(subject: str) -> str | None:
    """Either "forward" or "reply", if the subject says so. The first prefix is the newest."""
    prefix = _FIRST_PREFIX.match(subject)
    return prefix.lastgroup if prefix else "forward" if subject.endswith("(fwd)") else None


def has_prefix(subject: str) -> bool:
    return bool(_FIRST_PREFIX.match(subject))


def topic(subject: str) -> str:
    """A subject without its prefixes."""
    return " ".join(_ALL_PREFIXES.sub("", subject, count=1).split())
