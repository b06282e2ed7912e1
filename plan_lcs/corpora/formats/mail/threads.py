"""Puts emails into threads."""

from dataclasses import dataclass

from plan_lcs.corpora.formats.mail.words import has_prefix, purpose, topic
from plan_lcs.corpora.linking.posts import Post


@dataclass(eq=False)
class Mail(Post):
    """`references` are the ids of the mail before it, nearest first. `to` are the addresses that it went to.

    A forwarded email has a `carrier`: the mail that it came in, which is no reply to it.
    """

    references: tuple[str, ...] = ()
    to: tuple[str, ...] = ()
    carrier: "Mail | None" = None


def threaded(mails: list[Mail]) -> list[Mail]:
    """Thread by thread, each in order of time, and named after its first mail. A forward precedes its carrier."""
    carried: dict[Mail | None, list[Mail]] = {}
    for mail in mails:
        carried.setdefault(mail.carrier, []).append(mail)
    arranged = [each for mail in _by_thread(carried.get(None, [])) for each in (*carried.get(mail, ()), mail)]
    for mail in arranged:
        mail.turn.dialogue_id = (mail.carrier or mail).turn.dialogue_id
    return arranged


def _by_thread(mails: list[Mail]) -> list[Mail]:
    by_id = {mail.id: mail for mail in reversed(mails) if mail.id}
    latest: dict[tuple[str, str, str], Mail] = {}
    for mail in _in_order(mails):
        subject, sender = str(mail.turn.extra.get("subject", "")), mail.turn.speaker or ""
        about = topic(subject).casefold()
        mail.parent = next((by_id[key] for key in mail.references if by_id.get(key, mail) is not mail), None)
        # One subject goes out to thousands, so only mail between the same two people can be what it answers.
        if not mail.parent and about and has_prefix(subject) and purpose(subject) != "forward":
            pairs = [*((other, sender) for other in mail.to), *((sender, other) for other in mail.to)]
            mail.parent = next(filter(None, (latest.get((about, *pair)) for pair in pairs)), None)
        latest.update({(about, sender, other): mail for other in mail.to})
    roots: dict[Post, Post] = {}
    threads: dict[Post, list[Mail]] = {}
    for mail in mails:
        root = _root(mail, roots)
        threads.setdefault(root, []).append(mail)
        mail.turn.dialogue_id = root.turn.dialogue_id
    return [
        mail
        for root, thread in threads.items()
        for mail in sorted(_in_order(thread), key=lambda each: each is not root)
    ]


def _in_order(mails: list[Mail]) -> list[Mail]:
    dated = iter(sorted((mail for mail in mails if mail.time is not None), key=lambda mail: mail.time or 0))
    return [mail if mail.time is None else next(dated) for mail in mails]


def _root(mail: Post, known: dict[Post, Post]) -> Post:
    path = [mail]
    for ancestor in () if mail in known else mail.ancestors():
        path.append(ancestor)
        if ancestor in known:
            break
    root = known.get(path[-1], path[-1])
    known.update(dict.fromkeys(path, root))
    return root
