"""The zip archives that WhatsApp and Slack save. They are read in place, and nothing is unpacked to disk."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from plan_lcs.corpora.formats.chats.slack import DAY, Slack, user_names
from plan_lcs.corpora.formats.chats.whatsapp import WhatsApp
from plan_lcs.corpora.formats.input_file import InputFile
from plan_lcs.corpora.formats.registry import CorpusFormat
from plan_lcs.corpora.linking.dialogues import Row, Turn
from plan_lcs.corpora.linking.posts import Post
from plan_lcs.errors import PlanLcsError

MAX_UNPACKED_BYTES = 200_000_000
#: Above `_SMALL` bytes, text may be only so many times its packed size. A real chat shrinks to about a tenth.
MAX_RATIO = 100
_SMALL = 1_000_000
_HAS_UTF8_NAME, _IS_ENCRYPTED = 0x800, 0x1
_DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, ValueError, zlib.error)
_IPHONES_CHAT = "_chat.txt"
_UNPACK = "Unpack it, and name the folder."

Members = dict[PurePosixPath, ZipInfo]


@CorpusFormat.register("zip")
class ChatArchive(CorpusFormat):
    """A WhatsApp chat with its media, or a Slack workspace. Only the chats are unpacked."""

    patterns = ("*.zip",)

    def recognises(self, file: InputFile) -> bool:
        return file.start.startswith(b"PK\x03\x04")

    def read(self, file: InputFile) -> Iterator[Turn | Row]:
        with _opened(file) as archive:
            members = _members(archive)
            if days := _slack_days(members):
                users = {path: member for path, member in members.items() if _lists_users(path, next(iter(days)))}
                _check_size(days | users, file)
                yield from _slack(archive, days, users, file)
            else:
                yield from _whatsapp(archive, members, file)


def holds_chats(path: Path) -> bool:
    """By its members' names alone. A damaged archive counts, so that it is reported."""
    with suppress(*_DAMAGE), ZipFile(path) as archive:
        members = _members(archive)
        return bool(_slack_days(members) or _named_as_chats(members))
    return True


@contextmanager
def _opened(file: InputFile) -> Iterator[ZipFile]:
    stream = file.stream
    if not stream.seekable():
        stream = BytesIO(stream.read(MAX_UNPACKED_BYTES))
        if file.stream.read(1):
            raise PlanLcsError(f"{file.name}: an archive of over {MAX_UNPACKED_BYTES:,} bytes. Name its file instead.")
    try:
        with ZipFile(stream) as archive:
            yield archive
    except PlanLcsError:
        raise
    except _DAMAGE:
        raise PlanLcsError(f"{file.name}: not a whole zip archive. Export or download it again.") from None


def _members(archive: ZipFile) -> Members:
    paths = {PurePosixPath(_name(member)): member for member in archive.infolist() if not member.filename.endswith("/")}
    return {path: paths[path] for path in sorted(paths) if "__MACOSX" not in path.parts and path.name[:1] != "."}


def _name(member: ZipInfo) -> str:
    """Slack and iPhones write UTF-8, and do not say so."""
    name = member.filename.replace("\\", "/")
    with suppress(UnicodeError):
        return name if member.flag_bits & _HAS_UTF8_NAME else name.encode("cp437").decode()
    return name


def _check_size(members: Members, file: InputFile) -> None:
    """zipfile gives no more than a member's stated size, but for methods that neither program uses."""
    for member in members.values():
        if member.flag_bits & _IS_ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise PlanLcsError("it has a password, or is packed in an unusual way.", source=file.name, way_out=_UNPACK)
    size = sum(member.file_size for member in members.values())
    packed = sum(member.compress_size for member in members.values())
    if size > min(MAX_UNPACKED_BYTES, max(_SMALL, MAX_RATIO * packed)):
        limit = f"the limit is {MAX_UNPACKED_BYTES:,}, or {MAX_RATIO} times their packed size"
        raise PlanLcsError(f"its chats unpack to {size:,} bytes; {limit}.", source=file.name, way_out=_UNPACK)


def _slack_days(members: Members) -> Members:
    return {path: member for path, member in members.items() if path.suffix == ".json" and DAY.fullmatch(path.stem)}


def _lists_users(path: PurePosixPath, day: PurePosixPath) -> bool:
    return path.name in ("users.json", "org_users.json") and path.parent in day.parents


def _slack(archive: ZipFile, days: Members, users: Members, file: InputFile) -> Iterator[Row]:
    names: dict[str, str] = {}
    for path, member in users.items():
        names |= user_names(archive.read(member), f"{file.name}/{path}")
    posts: list[Post | Row] = []
    for path, member in days.items():
        try:
            day = file.member(archive.read(member), str(path), path.parent.name or file.id)
            posts += Slack(names).posts(day) if day.json else ()
        except PlanLcsError as error:
            posts.append(file.bad_row(str(path), f"{error.cause} Export it again."))
        except _DAMAGE:
            posts.append(file.bad_row(str(path), "it is damaged. Export it again."))
    return Slack().link(posts)


def _named_as_chats(members: Members) -> Members:
    """Android names the file in the phone's language. Any other text file was attached to a message."""
    texts = {path: member for path, member in members.items() if path.suffix.lower() == ".txt"}
    return {path: member for path, member in texts.items() if path.name == _IPHONES_CHAT} or {
        path: member for path, member in texts.items() if re.search("whatsapp", path.name, re.IGNORECASE)
    }


def _whatsapp(archive: ZipFile, members: Members, file: InputFile) -> Iterator[Turn]:
    texts = _named_as_chats(members) or {path: each for path, each in members.items() if path.suffix.lower() == ".txt"}
    _check_size(texts, file)
    chats = []
    for path, member in texts.items():
        chat = file.member(
            archive.read(member), str(path), file.id if len(texts) == 1 else f"{file.id}/{path.with_suffix('')}"
        )
        # An attached file need not be text in the chat's encoding.
        with suppress(*[PlanLcsError] * (len(texts) > 1)):
            chats += [(path, chat)] if WhatsApp().recognises(chat) else []
    if not chats:
        cause = (
            "this is a zip archive or an Office document with no WhatsApp or Slack chat, which plan-lcs does not read."
        )
        raise file.misread(cause, "Unpack it, save it as text, or use --format xlsx.")
    for _, chat in chats:
        yield from WhatsApp().read(chat)
    for path in sorted(members.keys() - dict(chats).keys()):
        file.skip("other file", str(path))
