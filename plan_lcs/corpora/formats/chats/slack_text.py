"""The words and links of a Slack message: in its text, its blocks and its attachments."""

import html
import re
from collections.abc import Iterator, Mapping
from typing import Any

from plan_lcs.corpora.formats.chats.exports import once_each
from plan_lcs.corpora.formats.markup import linked
from plan_lcs.corpora.linking.dialogues import Row

_MARKUP = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
# What a block holds for its reader, in the order in which it is shown.
_SHOWN = ("title", "label", "text", "description", "fields", "elements", "rows", "accessory")


def words_of(message: Row, names: Mapping[str, str]) -> str:
    """Beside a bot's blocks, `text` is only the notification. A person's "rich text" repeats it."""
    text = _plain(message.get("text"), names)
    blocks = [block for block in message.get("blocks") or () if not (text and block.get("type") == "rich_text")]
    attachments = (each for each in message.get("attachments") or () if not is_from_elsewhere(each))
    return once_each([text, *_shown(blocks, names), *(attached_words(each, names) for each in attachments)])


def is_from_elsewhere(attachment: Row) -> bool:
    """A link's preview, or another message that is shared, whose words are not the sender's."""
    return any(map(attachment.get, ("from_url", "original_url", "is_share", "is_msg_unfurl")))


def attached_words(attachment: Row, names: Mapping[str, str]) -> str:
    plain = {key: _plain(attachment.get(key), names) for key in ("pretext", "title", "text", "footer", "fallback")}
    fields = ([_plain(each.get(key), names) for key in ("title", "value")] for each in attachment.get("fields") or ())
    pieces = [
        plain["pretext"],
        linked(plain["title"], attachment.get("title_link") or ""),
        plain["text"],
        *(": ".join(filter(None, field)) for field in fields),
        *_shown([attachment.get("blocks"), attachment.get("actions")], names),
    ]
    return once_each([once_each(pieces) or plain["fallback"], "" if is_from_elsewhere(attachment) else plain["footer"]])


def _shown(block: Any, names: Mapping[str, str]) -> Iterator[str]:
    if isinstance(block, str):
        yield _plain(block, names)
    elif isinstance(block, list):
        yield from (text for each in block for text in _shown(each, names))
    elif block is None:
        return
    elif block.get("type") in ("rich_text_section", "rich_text_quote", "rich_text_preformatted"):
        yield "".join(_inline(element, names) for element in block["elements"])
    elif address := block.get("url") or block.get("title_url"):
        yield linked(" ".join(_shown(block.get("text") or block.get("title"), names)), address)
    else:
        yield from _shown([block.get(key) for key in _SHOWN], names)


def _inline(element: Row, names: Mapping[str, str]) -> str:
    if element["type"] == "link":
        return linked(element.get("text") or "", element["url"])
    marks = {"user_id": "@", "channel_id": "#", "range": "!"}
    mention = next((mark + element[key] for key, mark in marks.items() if key in element), "")
    return _resolved(mention, "", names) if mention else element.get("text", "")


def _plain(marked: str | None, names: Mapping[str, str]) -> str:
    text = _MARKUP.sub(lambda found: _resolved(found[1], found[2] or "", names), marked or "")
    # Slack escapes only these three, and a link may hold "&copy=1".
    return re.sub("&(?:amp|lt|gt);", lambda found: html.unescape(found[0]), text).strip()


def _resolved(target: str, words: str, names: Mapping[str, str]) -> str:
    if target[0] == "@":
        return f"@{names.get(target[1:]) or words or target[1:]}"
    if target[0] == "#":
        return f"#{words or target[1:]}"
    return (words or f"@{target[1:]}") if target[0] == "!" else linked(words, target)
