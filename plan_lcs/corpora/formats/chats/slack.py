"""Slack's export: a folder for each channel, with a JSON file for each day."""

import json
import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from datetime import datetime, timezone
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from plan_lcs.corpora.formats.chats.exports import ChatExport, Reader, id_of
from plan_lcs.corpora.formats.chats.slack_text import attached_words, is_from_elsewhere, words_of
from plan_lcs.corpora.formats.input_file import InputFile
from plan_lcs.corpora.formats.registry import CorpusFormat
from plan_lcs.corpora.linking.dialogues import Row, Turn
from plan_lcs.corpora.linking.posts import Post
from plan_lcs.errors import PlanLcsError

_SPOKEN = (None, "bot_message", "file_share", "file_comment", "me_message", "thread_broadcast", "reply_broadcast")
DAY = re.compile(r"\d{4}-\d\d-\d\d")


def is_slack_folder(folder: Path) -> bool:
    """The files at its top list users and channels, and hold no message."""
    return (folder / "users.json").is_file() and (folder / "channels.json").is_file()


@CorpusFormat.register("slack")
class Slack(ChatExport):
    """A channel is one conversation, and a thread branches off at its first message."""

    product = "Slack"

    def __init__(self, users: dict[str, str] | None = None) -> None:
        """`users` are names by their ids, for a day that is in no folder."""
        self._users = users or {}

    def recognises(self, file: InputFile) -> bool:
        return any(message.get("type") == "message" and "ts" in message for message in _objects(_listed(file)[:20]))

    def messages(self, file: InputFile) -> Iterator[tuple[Any, Reader]]:
        messages = _listed(file)
        names = {
            str(each.get("user")): name for each in _objects(messages) if (name := _name(each.get("user_profile")))
        }
        channel, users = file.id, self._users
        if file.path and DAY.fullmatch(file.path.stem):
            folder = file.path.resolve().parent
            channel = file.id.rpartition("/")[0] or folder.name
            if (path := folder.parent / "users.json").is_file():
                users = _users_in(path, path.stat().st_mtime)
        return ((message, partial(_posts, channel, ChainMap(users, names))) for message in messages)

    def has_attachment(self, message: Row) -> bool:
        attachments = message.get("attachments") or ()
        return bool(message.get("files")) or any(
            is_from_elsewhere(each) and not _is_shared(each) for each in attachments
        )

    def link_chat(self, chat: list[Post]) -> None:
        latest: dict[str | None, Post] = {}
        for post in chat:
            post.parent = latest.get(post.answers)
            latest[post.answers] = latest[post.id] = post


def _listed(file: InputFile) -> list[Any]:
    """The API has the same list under `messages`."""
    messages = file.json.get("messages") if isinstance(file.json, dict) else file.json
    return messages if isinstance(messages, list) else []


def _objects(values: list[Any]) -> Iterator[Row]:
    return (value for value in values if isinstance(value, dict))


def _posts(channel: str, names: Mapping[str, str], message: Row) -> list[Post]:
    if message.get("subtype") not in _SPOKEN:
        return []
    account, seconds = id_of(message.get("user") or message.get("bot_id")) or "", float(message["ts"])
    speaker = str(names.get(account) or message.get("username") or _name(message.get("bot_profile")) or account)
    extra = {"time": datetime.fromtimestamp(seconds, timezone.utc).isoformat(timespec="seconds")}
    own, thread = str(message["ts"]), id_of(message.get("thread_ts"))
    thread = None if thread == own else thread
    posts = []
    for shared in filter(_is_shared, message.get("attachments") or ()):
        writer = str(names.get(str(shared.get("author_id"))) or shared.get("author_name") or "")
        turn = Turn(attached_words(shared, names), channel, writer, extra=extra | {"forwarded_by": speaker})
        posts.append(Post(turn, own, thread, seconds))
    return [*posts, Post(Turn(words_of(message, names), channel, speaker, extra=extra), own, thread, seconds, account)]


def _is_shared(attachment: Row) -> bool:
    return bool(attachment.get("is_share") or attachment.get("is_msg_unfurl"))


def _name(profile: Any) -> str:
    keys = ("real_name", "display_name", "name") if isinstance(profile, dict) else ()
    return next((str(profile[key]) for key in keys if profile.get(key)), "")


@lru_cache(maxsize=1)
def _users_in(path: Path, modified: float) -> dict[str, str]:
    return user_names(path.read_bytes(), str(path))


def user_names(data: bytes, source: str) -> dict[str, str]:
    try:
        users = json.loads(data)
    except (ValueError, RecursionError):
        users = None
    if not isinstance(users, list):
        raise PlanLcsError(f"{source}: not Slack's list of users. Export it again, or move it away.")
    return {str(user.get("id")): _name(user.get("profile")) or _name(user) for user in _objects(users)}
