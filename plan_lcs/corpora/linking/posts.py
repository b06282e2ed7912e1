"""Conversations in which a turn says which one it answers: mail, forums and group chats."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from plan_lcs.corpora.formats.input_file import InputFile
from plan_lcs.corpora.formats.registry import CorpusFormat
from plan_lcs.corpora.linking.dialogues import Row, Turn
from plan_lcs.rows import HISTORY_TURNS


@dataclass(eq=False)
class Post:
    """`answers` is the `id` that the file says it replies to. `time` sorts posts, and is None where unknown.

    `account` is the writer's id, where two writers may have one name.
    """

    turn: Turn
    id: str = ""
    answers: str | None = None
    time: float | None = None
    account: str = ""
    parent: "Post | None" = None

    def ancestors(self) -> Iterator["Post"]:
        """Nearest first. Replies that go in a circle are followed once."""
        seen, post = {self}, self
        while post.parent and post.parent not in seen:
            seen.add(post := post.parent)
            yield post

    def row(self, number: int, reply: "Post | None") -> Row:
        history = [post.turn.utterance for post in islice(self.ancestors(), HISTORY_TURNS) if post.turn.utterance]
        return self.turn.row(number, history[::-1], reply.turn if reply else None)


class PostFormat(CorpusFormat):
    """A format whose conversations run across files. A folder's posts are linked together."""

    def posts(self, file: InputFile) -> Iterable[Post | Row]:
        raise NotImplementedError

    def arranged(self, posts: list[Post]) -> list[Post]:
        """In the order of their rows, each with its `parent`."""
        raise NotImplementedError

    def read(self, file: InputFile) -> Iterator[Row]:
        return self.link(list(self.posts(file)))

    def link(self, records: list[Post | Row]) -> Iterator[Row]:
        posts = self.arranged([record for record in records if isinstance(record, Post)])
        replies = first_replies(posts)
        numbers: Counter[str] = Counter()
        for post in posts:
            yield post.row(numbers[post.turn.dialogue_id], replies.get(post))
            numbers[post.turn.dialogue_id] += 1
        yield from (record for record in records if not isinstance(record, Post))


def by_time(posts: list[Post]) -> list[Post]:
    """As they are, unless all have a time."""
    return sorted(posts, key=lambda post: post.time or 0) if all(post.time is not None for post in posts) else posts


def first_replies(posts: list[Post]) -> dict[Post, Post]:
    """For each post, the earliest that names it as what it answers, or else the one that merely follows it."""
    children: dict[Post, list[Post]] = {}
    for post in posts:
        # An email may have only a subject, and then makes no pair.
        if post.parent and post.parent is not post and post.turn.utterance and post.parent.turn.utterance:
            children.setdefault(post.parent, []).append(post)
    return {parent: min(by_time(found), key=lambda post: post.answers is None) for parent, found in children.items()}
