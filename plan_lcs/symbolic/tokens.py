"""Text as typed, to the standard words that a parser expects. Each word keeps its place in the text."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from plan_lcs.english.details.addresses import links
from plan_lcs.english.sentences import only_abbreviates
from plan_lcs.symbolic import words as w

# The parser knows this as a name, and no rule depends on which name it sees.
NAME_STAND_IN = "Oxfam"
MAX_NAME_WORDS = 6

_TOKEN = re.compile(
    r"""(?P<bullet>^[ \t]{0,9}(?:\(?(?:\d\d?|[a-h])\)\.?|\d\d?\.|[-–])(?=[ \t]*[a-z]))
    | (?:https?://|www\.)[^\s<>]*[\w/]
    | [\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+
    | (?<![\w$])\$(?!usd?\d)[a-z]\w{1,30}
    | (?:[\w-]{1,64}\.){1,4}(?:pdf|docx?|xlsx?|txt|csv|exe|zip)\b
    | (?:[a-z]\.){2,} | \bus\$ | \b[a-z]{1,2}&[a-z]{1,2}\b
    | (?:(?<![\w.])\.)?\d+(?:[.,:/-]\d+)*\w*
    | \w+(?:(?:\\?['’`]|-)\w+|;(?:s|t|m|ll|re|ve|d)\b)*
    | [:;]-?[()DP](?!\w) | \(s\)
    | [.!?]+ | -{2,} | \n(?:[ \t]*\n)* | \S""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_SPELLINGS = w.SPELLINGS | w.PARSER_SPELLINGS
_CLITIC = re.compile(r"(.+?)(n't|'s|'m|'re|'ve|'ll|'d)", re.IGNORECASE)
_APOSTROPHES = str.maketrans("’`;", "'''", "\\")
_EMOTICON = re.compile(r"[:;]-?[()DPdp]")
_FIELD = re.compile(r"[A-Z][\w /'.]{0,25}(?::|\.{3}|_{3})")
_NEGATED = re.compile(
    r"(?:\bnot|n['’]t|\bnever)(?: ever| \w+ly| again| just| even|,? (?:under|at|for) any \w+,?)\Z", re.I
)
# A line of this length that ends without a mark was most likely broken by a mail program.
_WRAPPED_LENGTHS = range(45, 100)
_KEPT_SYMBOLS = frozenset("$€£¥₹%#&/,;:|()-–—+\n")


class Word(NamedTuple):
    """`text` is what the parser sees, and `start` and `end` where the user typed it. An added word has no width."""

    text: str
    start: int
    end: int

    @property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def is_punctuation(self) -> bool:
        return self.text[0] in ",;:|()-–—!?\n" or not self.text.strip(".!?")


def tokenize(text: str, names: Collection[tuple[str, ...]] = (), verbs: Collection[str] = ()) -> list[Word]:
    """The words of `text`: "pls dont" gives please, do, n't. Quotes are dropped, and emoji end a sentence."""
    typed = list(_join_names(list(_typed_words(text)), names))
    words: list[Word] = []
    for index, word in enumerate(typed):
        following = typed[index + 1].lower if index + 1 < len(typed) else ""
        before = words[-1] if words else None
        if word.text == "." and before and only_abbreviates(text, word.start):
            words[-1] = before._replace(end=word.end)  # unseen by the parser, but quoted with its word
            continue
        if word.text == "\n" and before and following and _is_wrapped(text, before, typed[index + 1], verbs):
            continue
        words += _respell(word, before, following)
        if word.lower.endswith(".m.") and not only_abbreviates(text, word.end - 1):  # "Come at 5 p.m. Bring cash"
            words.append(Word(".", word.end, word.end))
    return words


def _typed_words(text: str) -> Iterator[Word]:
    position = 0
    for _, start, end, _ in links(text):
        yield from _words_between(text, position, start)
        yield Word(text[start:end], start, end)
        position = end
    yield from _words_between(text, position, len(text))


def _words_between(text: str, start: int, end: int) -> Iterator[Word]:
    for match in _TOKEN.finditer(text, start, end):
        typed = "\n" if match[0][0] == "\n" else match[0]
        if match["bullet"] or _EMOTICON.fullmatch(typed):
            yield Word(".", *match.span())
        elif typed[0].isalnum() or typed[0] in "._!?-$" or typed in _KEPT_SYMBOLS:
            yield Word(typed.translate(_APOSTROPHES) if len(typed) > 1 else typed, *match.span())
        elif typed in "[]":
            yield Word("(" if typed == "[" else ")", *match.span())
        elif typed.lower() != "(s)" and typed not in "\"'“”‘’`*<>@=~\\":
            yield Word(".", *match.span())


def _is_wrapped(text: str, before: Word, after: Word, verbs: Collection[str]) -> bool:
    """Whether a line break falls inside a sentence: "do not\\nsend it", but not "buy milk\\ncall Ann"."""
    if (before.is_punctuation and before.text != ",") or after.is_punctuation:
        return False
    line = text[max(0, before.end - 100) : before.end].rpartition("\n")[2].strip()
    following = text[after.start : after.start + 100].partition("\n")[0].strip()
    open_ended, small = before.lower in w.OPEN_ENDED, not after.text[0].isupper()
    # A cut here would make a request of a warning.
    if (small and before.lower in w.NEGATORS) or (_NEGATED.search(line) and (small or after.lower in verbs)):
        return True
    if text.count("\n", before.end, after.start) > 1 or _FIELD.match(following):
        full = len(line) in _WRAPPED_LENGTHS and before.text != ","
        return (small or line.isupper()) and (open_ended or full) and not _FIELD.match(following)
    if len(line) in _WRAPPED_LENGTHS:
        return open_ended or small or len(following) in _WRAPPED_LENGTHS or "." in following
    new_clause = after.lower in verbs or after.lower in w.SUBJECT_PRONOUNS or after.lower in w.AUXILIARIES
    unfinished = len(line.split()) > 2 and following.endswith((".", "?", "!")) and (small or line.isupper())
    bound = small and (after.lower in w.PREPOSITIONS or after.lower in ("me", "us")) and before.text.islower()
    # Someone who opens a sentence with a capital has not opened one here.
    continued = small and (line[:1].isupper() or (before.lower in verbs and after.lower in w.DETERMINERS))
    return open_ended or bound or ((unfinished or continued) and not new_clause)


def _join_names(words: list[Word], names: Collection[tuple[str, ...]]) -> Iterator[Word]:
    """A listed name becomes one word, so that "Save the Children" is no imperative."""
    firsts = {name[0] for name in names}
    index = 0
    while index < len(words):
        word, size = words[index], 0
        # After "help" or a modal, the same words in lower case are a verb and its object.
        is_verb = index and word.text.islower() and words[index - 1].lower in w.MODALS | {"help", "helps"}
        if word.lower in firsts and not is_verb:
            ahead = tuple(item.lower.removesuffix("'s") for item in words[index : index + MAX_NAME_WORDS])
            size = max((len(name) for name in names if ahead[: len(name)] == name), default=0)
        if size:
            last = words[index + size - 1]
            word = Word(NAME_STAND_IN + ("'s" if last.lower.endswith("'s") else ""), word.start, last.end)
        yield word
        index += size or 1


def _respell(word: Word, before: Word | None, following: str) -> list[Word]:
    spelling = _SPELLINGS.get(word.lower)
    if word.lower in w.CLAUSE_SPELLINGS and _is_contraction(word, before, following):
        spelling = w.CLAUSE_SPELLINGS[word.lower]
    if word.lower == "ur" and ((following.endswith("ing") and following != "billing") or following in ("a", "not")):
        spelling = "you 're"
    if spelling:
        return [Word(part, word.start, word.end) for part in spelling.split()]
    if match := _CLITIC.fullmatch(word.text):
        cut = word.start + len(match[1])
        return [
            Word(_SPELLINGS.get(match[1].lower(), match[1]), word.start, cut),
            Word(match[2].lower(), cut, word.end),
        ]
    return [word]


def _is_contraction(word: Word, before: Word | None, following: str) -> bool:
    """ "ok ill call" and "its a scam", but not "my id" or "its mission"."""
    opens = before is None or before.is_punctuation or before.lower in w.OPENERS or before.lower in w.ASIDES
    if word.lower == "its":
        predicate = following in w.DETERMINERS | w.PREPOSITIONS | w.NEGATORS or following.endswith(("ing", "ly"))
        return predicate or opens or (before is not None and before.lower in w.EMBEDDERS)
    if word.lower == "id":
        return following in ("like", "love", "rather", "prefer", "be")
    if word.lower == "ill" and before is not None and not opens:
        return (
            following.isalpha()
            and following not in w.PREPOSITIONS | w.COORDINATORS | w.TIMES
            and before.lower not in w.AUXILIARIES | w.DETERMINERS | w.VAGUE_WORDS | w.ILL_AFTER
        )
    if word.lower == "y":
        return opens and following in w.AUXILIARIES
    return opens and following.isalpha()
