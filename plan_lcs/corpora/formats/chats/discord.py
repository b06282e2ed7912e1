"""A Discord channel, as DiscordChatExporter writes it."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from plan_lcs.corpora.formats.chats.exports import ChatExport, Reader, id_of, once_each
from plan_lcs.corpora.formats.input_file import InputFile
from plan_lcs.corpora.formats.markup import linked
from plan_lcs.corpora.formats.registry import CorpusFormat
from plan_lcs.corpora.linking.dialogues import Row, Turn
from plan_lcs.corpora.linking.posts import Post

# The last four are a bot's answers to commands. A type that the exporter has no name for is a number.
_SPOKEN = ("Default", "Reply", "ChatInputCommand", "ContextMenuCommand", "20", "23")
_MASKED_LINK = re.compile(r"\[([^\[\]]+)\]\(<?(https?://[^\s<>()]+)>?\)")


@CorpusFormat.register("discord")
class Discord(ChatExport):
    """A file is one conversation. A speaker is their nickname."""

    product = "Discord by DiscordChatExporter"

    def recognises(self, file: InputFile) -> bool:
        export = file.json
        return (
            isinstance(export, dict)
            and {"guild", "channel"} <= export.keys()
            and isinstance(export.get("messages"), list)
        )

    def messages(self, file: InputFile) -> Iterator[tuple[Any, Reader]]:
        return ((message, partial(_posts, file.id)) for message in file.json["messages"])

    def has_attachment(self, message: Row) -> bool:
        embeds = message.get("embeds") or ()
        is_unread = any(_is_preview(embed, message) or not _embedded(embed) for embed in embeds)
        return bool(message.get("attachments") or message.get("stickers") or is_unread)


def _posts(channel: str, message: Row) -> list[Post]:
    if str(message.get("type", "Default")) not in _SPOKEN:
        return []
    own, author, extra = str(message["id"]), message["author"], {"time": str(message["timestamp"])}
    names = {str(user["id"]): _name(user) for user in message.get("mentions") or ()}
    answers = id_of((message.get("reference") or {}).get("messageId")) if message.get("type") == "Reply" else None
    turn = Turn(_words(message, names), channel, _name(author), extra=extra)
    posts = [Post(turn, own, answers, account=str(author.get("id", "")))]
    if forwarded := message.get("forwardedMessage"):  # The export does not say who wrote it.
        turn = Turn(_words(forwarded, names), channel, extra=extra | {"forwarded_by": turn.speaker})
        posts.insert(0, Post(turn, own, answers))
    return posts


def _words(message: Row, names: dict[str, str]) -> str:
    embeds = (_embedded(embed) for embed in message.get("embeds") or () if not _is_preview(embed, message))
    text = once_each([message["content"], *embeds, *_buttons(message.get("components") or [])])
    text = re.sub(r"<@!?(\d+)>", lambda found: f"@{names.get(found[1], found[1])}", text)
    return _MASKED_LINK.sub(lambda found: linked(found[1], found[2]), text)


def _is_preview(embed: Row, message: Row) -> bool:
    """Discord shows the page behind a person's link, and those words are not theirs."""
    address = (embed.get("url") or "").rstrip("/")
    return bool(address) and address in (message["content"] or "") and not message.get("author", {}).get("isBot")


def _embedded(embed: Row) -> str:
    author, footer = embed.get("author") or {}, embed.get("footer") or {}
    fields = (": ".join(filter(None, [field.get("name"), field.get("value")])) for field in embed.get("fields") or ())
    heading = linked(author.get("name") or "", author.get("url") or "")
    title = linked(embed.get("title") or "", embed.get("url") or "")
    return once_each([heading, title, embed.get("description"), *fields, footer.get("text")])


def _buttons(components: list[Row]) -> Iterator[str]:
    for each in components:
        yield linked(each.get("label") or each.get("content") or "", each.get("url") or "")
        yield from _buttons(each.get("components") or [])


def _name(user: Row) -> str:
    return str(user.get("nickname") or user["name"])
