"""From a file's bytes to its sheets. The content tells the format, not the name."""

import contextlib
import html
import io
import logging
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable
from pathlib import Path

from genium_desk.importer.files import delimited
from genium_desk.importer.files.encoding import decode
from genium_desk.importer.sheet import MAX_BYTES, MAX_UNPACKED, Book, Progress, Tally
from genium_desk.text import Problem

_LONGEST_CELL = 8000
"""Well past every limit on a question, so that what is cut here is still reported."""
_FREE_TAGS = 300_000
"""Past these, a workbook has under two tags to each of its bytes, and is allowed ten."""
_OLE = b"\xd0\xcf\x11\xe0"
_MARKUP = re.compile(
    r'\s*+(<\?xml|<!doctype|<html|<table|\{\\rtf|%PDF|\[?\s*+\{\s*"|\[\s*\[)', re.I
)
_ENTITY = re.compile(r"&(?:#\d{1,6}|#x[\da-fA-F]{1,5}|[A-Za-z]{2,8});")
# A quiz about HTML has entities too, but not in the middle of its words.
_ESCAPED_PROSE = re.compile(r"\w&(?:#\d+|quot|[lr][sd]quo|[lr]aquo|\w(?:acute|uml));|\w &amp; \w")
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]")
_DECOMPOSED = re.compile(".[\u0300-\u0303\u0306\u0308\u030a\u030c\u0327]")
_ODD = re.compile(_UNSEEN.pattern[:-1] + "\u0300-\u0327]")


def open_file(
    path: Path,
    encoding: str | None = None,
    separator: str | None = None,
    progress: Progress | None = None,
) -> Book:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    return open_bytes(data, encoding, separator, progress)


def open_bytes(
    data: bytes,
    encoding: str | None = None,
    separator: str | None = None,
    progress: Progress | None = None,
) -> Book:
    if len(data) > MAX_BYTES:
        raise Problem("questions.too_big", limit=MAX_BYTES // 2**20)
    if data.startswith((b"PK\x03\x04", _OLE)):
        book = _workbook(data, progress)
    else:
        text, notices = decode(data, encoding)
        if _MARKUP.match(text):
            raise Problem("questions.not_a_table")
        book = Book([delimited.read(text, separator, Tally(progress))], notices)
    _tidy(book)
    if not any(sheet.rows for sheet in book.sheets):
        raise Problem("questions.empty")
    return book


def _workbook(data: bytes, progress: Progress | None) -> Book:
    from genium_desk.importer.files import calamine

    readers: list[Callable[[bytes, Tally], Book]]
    if data.startswith(_OLE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Problem("questions.password")
        from genium_desk.importer.files import xls

        readers = [xls.read, calamine.read]
    elif "content.xml" in _members(data):
        from genium_desk.importer.files import ods

        readers = [ods.read]
    else:
        from genium_desk.importer.files import xlsx

        readers = [xlsx.read, calamine.read]
    for read in readers:
        try:
            with warnings.catch_warnings(action="ignore"):
                return read(data, Tally(progress))
        except Problem:
            raise
        except Exception:  # The libraries meet damage with errors of every kind.
            logging.getLogger(__name__).warning("A reader gave up on a workbook", exc_info=True)
    raise Problem("questions.damaged")


def _members(data: bytes) -> list[str]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > MAX_UNPACKED:
                raise Problem("questions.too_big_unpacked", limit=MAX_UNPACKED // 2**20)
            if sum(_tags(archive, member) for member in members) > _FREE_TAGS + 10 * len(data):
                raise Problem("questions.too_repetitive")
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Problem("questions.damaged") from None
    names = [member.filename for member in members]
    if not any(name == "content.xml" or name.lower().endswith("workbook.xml") for name in names):
        raise Problem("questions.not_a_table")
    return names


def _tags(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> int:
    count = 0
    # A part that cannot be unpacked is left to the readers, which may not need it.
    with contextlib.suppress(Exception), archive.open(member) as part:
        while chunk := part.read(2**20):
            count += chunk.count(b"<")
    return count


def _composed(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", match[0])


def _clean(cell: str) -> str:
    """Without what cannot be seen, and with й and é as one letter, which a Mac may save as two."""
    cell = cell[:_LONGEST_CELL].strip()
    if _ODD.search(cell):
        cell = _DECOMPOSED.sub(_composed, _UNSEEN.sub("", re.sub("\x1b\\[[\\d;]*m", "", cell)))
    return cell.strip()


def _tidy(book: Book) -> None:
    for sheet in book.sheets:
        cells = (cell for row in sheet.rows for cell in row.cells if "&" in cell)
        escaped = any(map(_ESCAPED_PROSE.search, cells))
        for row in sheet.rows:
            if escaped:
                row.cells = [_ENTITY.sub(lambda m: html.unescape(m[0]), c) for c in row.cells]
            row.cells = [cell and _clean(cell) for cell in row.cells]
        sheet.rows = [row for row in sheet.rows if any(row.cells)]
        sheet.merge_down()
