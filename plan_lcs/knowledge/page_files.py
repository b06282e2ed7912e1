"""The files that hold a user's knowledge, as pages."""

import re
import unicodedata
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import webencodings
import yaml

from plan_lcs.corpora.formats.input_file import InputFile
from plan_lcs.corpora.formats.markup import is_html
from plan_lcs.corpora.formats.tables.csv_files import Csv
from plan_lcs.corpora.formats.tables.header_rows import Record
from plan_lcs.corpora.formats.tables.workbooks import sheet_records, visible_sheets
from plan_lcs.corpora.options import ReadOptions
from plan_lcs.errors import PlanLcsError
from plan_lcs.knowledge.blocks import HEADING, Block, html_blocks, markdown_blocks, row_blocks
from plan_lcs.knowledge.facts import Page
from plan_lcs.printable import one_line

MAX_FILE_BYTES = 10_000_000
MAX_FILES = 5_000

_HTML, _TABLES, _WORKBOOKS = (".html", ".htm", ".xhtml"), (".csv", ".tsv"), (".xlsx", ".xlsm")
_READ = (".md", ".markdown", ".mdx", ".txt", ".text", *_HTML, *_TABLES, *_WORKBOOKS)
_REFUSED = dict.fromkeys((".doc", ".docx", ".odt", ".rtf", ".pages"), "a word processor's document")
_REFUSED |= {".pdf": "a PDF", ".xls": "an old Excel workbook", ".ods": "an OpenDocument sheet"}
_BY_FIRST_BYTES = {b"%PDF-": ".pdf", b"PK\x03\x04": ".docx", b"\xd0\xcf\x11\xe0": ".doc", b"{\\rtf": ".rtf"}
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n(?=(?:#.*\n|\n)*[\w-]+ ?[:=])(.*\n)*?(?:\1|\.\.\.)[ \t]*$", re.M)
_CHARSET = re.compile(rb"<meta[^>]*charset=[\"']?([\w-]+)", re.IGNORECASE)
_QUESTION, _ANSWER = re.compile(r"q|.*\b(?:questions?|faqs?)\b.*"), re.compile(r"a|.*\b(?:answers?|reply|response)\b.*")


def files_in(path: Path) -> list[Path]:
    """The file itself, or a folder's pages. Hidden files and such things as pictures are left out."""
    if not path.exists():
        raise PlanLcsError("no such file or folder.", source=str(path), field="knowledge")
    if not path.is_dir():
        return [path]
    files = []
    for file in path.rglob("*"):
        is_hidden = any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        if file.suffix.lower() in (*_READ, *_REFUSED) and not is_hidden and file.is_file():
            files.append(file)
        if len(files) > MAX_FILES:
            raise PlanLcsError(f"it has over {MAX_FILES:,} pages. Name a smaller folder.", source=str(path))
    return sorted(files)


def read_page(path: Path, name: str, tell_secrets: bool = False) -> Page:
    try:
        return Page.of(list(page_blocks(path)), name, tell_secrets)
    except OSError as error:
        raise PlanLcsError(f"{error.strerror}.", source=name, field="knowledge") from None
    except PlanLcsError as error:
        raise error.but(source=name, field="knowledge") from None


def text_blocks(text: str, html: bool = True) -> list[Block]:
    """Of Markdown or plain text. Front matter is no part of the page, but for any questions and answers in it."""
    front, body = _split_front_matter(text)
    return markdown_blocks(body, html) + (list(_front_questions(front[0])) if front and front[1] == "---" else [])


def _split_front_matter(text: str) -> tuple[re.Match[str] | None, str]:
    """Blank lines take its place, so that each line keeps its number."""
    front = _FRONT_MATTER.match(text)
    return front, "\n" * front[0].count("\n") + text[front.end() :] if front else text


def page_blocks(path: Path) -> Iterator[Block]:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise PlanLcsError(f"it is over {MAX_FILE_BYTES:,} bytes. Split it, or keep only its text.")
    suffix = path.suffix.lower()
    if suffix in _WORKBOOKS:
        with visible_sheets(InputFile(BytesIO(data), None, "", ReadOptions(), name="the workbook")) as sheets:
            yield from (block for sheet in sheets for block in _table(list(sheet_records(sheet))))
        return
    kind = next((kind for start, kind in _BY_FIRST_BYTES.items() if data.startswith(start)), suffix)
    if refused := _REFUSED.get(suffix) or _REFUSED.get(kind):
        raise PlanLcsError(f"this is {refused}, which plan-lcs does not read.", way_out="Save it as text, HTML or CSV.")
    text = decoded(data, suffix in _HTML)
    if suffix in _TABLES:
        lines = text.splitlines(keepends=True)
        first = next((line for line in lines if line.strip()), "")
        yield from _table(list(Csv().records(lines, max(Csv.separators, key=first.count))))
    elif suffix in _HTML or is_html(text):
        yield from html_blocks(_split_front_matter(text)[1])
    else:
        yield from text_blocks(text, html=suffix not in (".txt", ".text"))


def decoded(data: bytes, is_page: bool) -> str:
    declared = _CHARSET.search(data[:4096]) if is_page else None
    encoding = webencodings.lookup(declared[1].decode() if declared else "") or webencodings.UTF8
    try:
        text, _ = webencodings.decode(data, encoding, errors="strict")
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise PlanLcsError(
            f"not {encoding.name.upper()} text.", way_out="Save it again as UTF-8, or in Excel as CSV UTF-8."
        )
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text))


def _table(records: list[Record]) -> Iterator[Block]:
    """Questions with their answers if the header names such columns, and otherwise a fact for each row."""
    rows = []
    for place, cells in records:
        if isinstance(cells, PlanLcsError):
            raise cells.but(place=place)
        if any(cell.strip() for cell in cells):
            rows.append((int(place.split()[-1]), [cell.strip() for cell in cells]))
    # A title may stand above the header.
    start = next((place for place, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), None)
    header = [] if start is None or rows[start][1][0].endswith("?") else rows[start][1]
    names = [name.lower().replace("_", " ") for name in header]
    question, answer = ([at for at, name in enumerate(names) if kind.fullmatch(name)] for kind in (_QUESTION, _ANSWER))
    for line, cells in rows[start + 1 :] if header and start is not None else rows:
        if question and answer:
            cells += [""] * len(header)
            yield from _answered(cells[question[-1]], cells[answer[-1]], line)
        else:
            yield from row_blocks(header, list(map(one_line, cells)), line)


def _answered(question: str, answer: str, line: int) -> Iterator[Block]:
    if question.strip():
        yield Block(HEADING, [(one_line(question), line)], level=1)
    for block in markdown_blocks(answer):
        yield Block(block.kind, [(text.replace("\n", " "), line) for text, _ in block.lines])


def _front_questions(front_matter: str) -> Iterator[Block]:
    """Site builders keep a page's FAQ there, as a list of questions with their answers."""
    try:
        top = next(yaml.compose_all(front_matter, yaml.BaseLoader))
    except (yaml.YAMLError, RecursionError):
        return
    lists = [value for _, value in top.value] if isinstance(top, yaml.MappingNode) else []
    for entry in (entry for each in lists if isinstance(each, yaml.SequenceNode) for entry in each.value):
        pairs = entry.value if isinstance(entry, yaml.MappingNode) else []
        texts = {str(key.value).lower(): node for key, node in pairs if isinstance(node, yaml.ScalarNode)}
        question, answer = ([texts[key] for key in texts if kind.fullmatch(key)] for kind in (_QUESTION, _ANSWER))
        if question and answer:
            yield from _answered(question[0].value, answer[0].value, answer[0].start_mark.line + 1)
