"""The zip archives that WhatsApp and Slack save."""

import io
import json
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from plan_lcs import PlanLcsError
from plan_lcs.corpora import read_rows

CHAT = "[1/2/25, 09:05:00] Ann: Pay.\r\n[1/2/25, 09:06:00] Zoë: No.\r\n"


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, str | bytes) else json.dumps(content))
    return data.getvalue()


@pytest.mark.parametrize("name", ["_chat.txt", "Chat de WhatsApp con Zoë.txt", "Zoë/_chat.txt"])
@pytest.mark.parametrize("archive", ["a.zip", "a"])
def test_whatsapp_with_its_media(read, caplog, name, archive):
    attached = {"1.jpg": b"\xff\xd8", "old.txt": CHAT.replace("Pay", "Hi"), f"__MACOSX/._{name}": b"\0\0"}
    rows = read(archive, zipped({name: CHAT} | attached))
    assert [(row["speaker"], row["utterance"], row["dialogue_id"]) for row in rows] == [
        ("Ann", "Pay.", "a#1"),
        ("Zoë", "No.", "a#1"),
    ]
    assert "Skipped 2 other files" in caplog.text


@pytest.mark.parametrize("top", ["", "Acme export/"])
def test_slack_loses_only_a_damaged_day(read, top):
    files = {
        "users.json": [{"id": "U1", "profile": {"real_name": "Ann"}}, None],
        "channels.json": [],
        "rent/2025-01-03.json": [{"type": "message", "ts": "2.0", "user": "U2", "text": "No."}],
        "rent/2025-01-02.json": [{"type": "message", "ts": "1.0", "user": "U1", "text": "Pay."}],
        "rent/2025-01-04.json": "[{",
        "rent/2025-01-05.json": [],
    }
    first, _, bad = read("a.zip", zipped({top + name: value for name, value in files.items()}))
    assert (first["speaker"], first["dialogue_id"], first["reference"]) == ("Ann", "rent", "No.")
    assert "rent/2025-01-04.json: not valid JSON" in bad["error"]
    assert [path.name for path in Path().iterdir()] == ["a.zip"]


def test_a_folder_gives_the_archives_that_hold_chats(read):
    read("chats/a.zip", zipped({"_chat.txt": CHAT}))
    Path("chats/photos.zip").write_bytes(zipped({"1.jpg": b""}))
    assert [row["utterance"] for row in read_rows("chats")] == ["Pay.", "No."]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped({"_chat.txt": CHAT + "\n" * 2_000_000}), "unpack to 2,000,0.. bytes; the limit is 200,000,000"),
        (zipped({"_chat.txt": CHAT}, ZIP_BZIP2), "packed in an unusual way"),
        (zipped({"_chat.txt": CHAT})[:-30], "not a whole zip archive"),
        (zipped({"word/document.xml": "<a/>"}), "no WhatsApp or Slack chat"),
    ],
    ids=["too large", "bzip2", "cut short", "a document"],
)
def test_other_archives_are_refused(read, content, message):
    with pytest.raises(PlanLcsError, match=f"^a.zip: .*{message}"):
        read("a.zip", content)
