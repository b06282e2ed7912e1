"""Telegram Desktop's export in JSON: one chat, or a whole account."""

from collections.abc import Iterator
from functools import partial
from textwrap import indent
from typing import Any

from plan_lcs.corpora.formats.chats.exports import ChatExport, Reader, id_of, once_each
from plan_lcs.corpora.formats.input_file import InputFile
from plan_lcs.corpora.formats.markup import linked
from plan_lcs.corpora.formats.registry import CorpusFormat
from plan_lcs.corpora.linking.dialogues import Row, Turn
from plan_lcs.corpora.linking.posts import Post

_ATTACHED = ("photo", "file", "poll", "contact_information", "location_information")
# Any other button's data goes back to its bot, and is never seen.
_LINK_BUTTONS = ("url", "auth", "web_view", "simple_web_view")


@CorpusFormat.register("telegram")
class Telegram(ChatExport):
    """Each chat is one conversation. A forwarded message is its first writer's."""

    product = "Telegram"

    def recognises(self, file: InputFile) -> bool:
        messages = (message for chat in _chats(file.json) for message in chat["messages"][:20])
        return any(
            isinstance(each, dict) and each.get("type") in ("message", "service") and {"id", "date"} <= each.keys()
            for each in messages
        )

    def messages(self, file: InputFile) -> Iterator[tuple[Any, Reader]]:
        for chat in _chats(file.json):
            read = partial(_posts, file.id if chat is file.json else f"{file.id}#{chat['id']}")
            yield from ((message, read) for message in chat["messages"])

    def has_attachment(self, message: Row) -> bool:
        return any(map(message.get, _ATTACHED))


def _chats(export: Any) -> list[Row]:
    found = [export]
    for key in ("chats", "left_chats") if isinstance(export, dict) else ():
        if isinstance(export.get(key), dict) and isinstance(export[key].get("list"), list):
            found += export[key]["list"]
    return [
        chat
        for chat in found
        if isinstance(chat, dict) and {"type", "id"} <= chat.keys() and isinstance(chat.get("messages"), list)
    ]


def _posts(chat: str, message: Row) -> list[Post]:
    if message["type"] != "message":
        return []
    parts = [message["text"]] if isinstance(message["text"], str) else message["text"]
    text = "".join(part if isinstance(part, str) else _shown(part) for part in parts)
    buttons = (button for row in message.get("inline_bot_buttons") or () for button in row)
    text = once_each([text, *map(_button, buttons)])
    account, extra = str(message.get("from_id", "")), {"time": str(message["date"])}
    speaker = str(message.get("from") or account)  # A deleted account has no name.
    if "forwarded_from" in message:
        extra["forwarded_by"], speaker, account = speaker, str(message["forwarded_from"] or ""), ""
    answers = None if "reply_to_peer_id" in message else id_of(message.get("reply_to_message_id"))
    return [Post(Turn(text, chat, speaker, extra=extra), str(message["id"]), answers, account=account)]


def _button(button: Row) -> str:
    return linked(button.get("text") or "", button.get("data") or "" if button.get("type") in _LINK_BUTTONS else "")


def _shown(part: Row) -> str:
    text: str = part["text"]
    if part.get("type") == "blockquote":
        return indent(text, "> ")
    return text.replace(text.strip(), linked(text, part["href"]), 1) if part.get("href") else text
