"""XLSX, through openpyxl: values with their formats and colours, in one pass."""

import io
import re
import zipfile
from functools import cache
from typing import Any
from xml.etree.ElementTree import iterparse

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from genium_desk.importer.files.formats import Pending, write_in
from genium_desk.importer.sheet import (
    MAX_COLUMNS,
    MAX_ROWS,
    PLAIN,
    Book,
    Sheet,
    SheetRow,
    Style,
    Tally,
    check_sheets,
    hue,
)

_SPACE = f"{{{SHEET_MAIN_NS}}}"
_SCRIPTS = {
    "superscript": str.maketrans("0123456789+-−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ"),
    "subscript": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_ROW_WITH_VALUE = re.compile(rb"<(?:\w+:)?(?:v|is)>")
_EMPTY_ROWS = re.compile(rb'(?:<row r="[^<>]*+(?:(?<=/)>|>(?:<c [^<>]*+(?<=/)>)*+</row>))++')
"""A writer who formats whole columns may save a million of them."""


def _string(node: Any) -> Any:
    """openpyxl builds three objects for each string, which is half of its time on a quiz."""
    if len(node) == 1 and node[0].tag == f"{_SPACE}t":
        return node[0].text or ""
    return CellRichText.from_tree(node)


class _Reader(ExcelReader):
    def read_strings(self) -> None:
        package: Any = self.package
        if part := package.find(SHARED_STRINGS):
            with self.archive.open(part.PartName[1:]) as xml:
                for _, node in iterparse(xml):
                    if node.tag == f"{_SPACE}si":
                        self.shared_strings.append(_string(node))
                        node.clear()


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        inline = element.find(f"{_SPACE}is")
        if inline is None:
            return super().parse_cell(element)
        element.remove(inline)
        return {**super().parse_cell(element), "value": _string(inline)}


def read(data: bytes, tally: Tally) -> Book:
    _refuse_quickly(data)
    reader = _Reader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    book: Any = reader.wb
    check_sheets(len(book.worksheets))
    pending: Pending = []
    sheets = [_sheet(book, sheet, tally, pending) for sheet in book.worksheets]
    write_in(sheets, pending)
    return Book(sheets)


def _refuse_quickly(data: bytes) -> None:
    """Counting the rows takes a moment, where reading up to the limit takes many seconds."""
    tally = Tally(None)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if "worksheets/" in part.filename]
        if sum(part.file_size for part in parts) > MAX_ROWS * 20:
            for part in parts:
                rows = archive.read(part).split(b"row>")
                tally.add(sum(1 for row in rows if _ROW_WITH_VALUE.search(row)))


def _sheet(book: Any, source: Any, tally: Tally, pending: Pending) -> Sheet:
    @cache
    def look(style_id: int) -> tuple[Style, str]:
        cell: Any = ReadOnlyCell(source, 1, 1, None, style_id=style_id)
        filled = getattr(cell.fill, "patternType", None)
        style = Style(
            _colour(cell.fill.fgColor, "white") if filled else "",
            _colour(cell.font.color, "black"),
            *("yes" if on else "" for on in (cell.font.b, cell.font.u, cell.font.i)),
        )
        return style, cell.number_format

    sheet = Sheet(source.title, [], hidden=source.sheet_state != "visible")
    # The public iterator trusts the size that a sheet declares, and drops the merged cells.
    with source._get_source() as xml:
        parser: Any = _Parser(
            io.BytesIO(_EMPTY_ROWS.sub(b"", xml.read())),
            source._shared_strings,
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
        )
        for number, found in parser.parse():
            cells: list[Any] = [
                cell
                for cell in found
                if cell["value"] not in (None, "") and cell["column"] <= MAX_COLUMNS
            ]
            if not cells:
                continue
            tally.add()
            styles: dict[int, Style] = {}
            row = SheetRow(number, [""] * max(cell["column"] for cell in cells), styles)
            for cell in cells:
                column, value = cell["column"] - 1, cell["value"]
                style, code = look(cell["style_id"] or 0)
                if style != PLAIN:
                    styles[column] = style
                if isinstance(value, str | CellRichText):
                    row.cells[column] = _text(value)
                else:
                    row.cells[column] = str(value)
                    pending.append((row, column, value, code))
            sheet.rows.append(row)
    merged = parser.merged_cells.mergeCell if parser.merged_cells else ()
    sheet.spans = [(span.min_col - 1, span.min_row, span.max_row) for span in merged]
    return sheet


def _text(value: Any) -> str:
    if not isinstance(value, str):  # Without its raised digits, 10³ would go on air as 103.
        value = "".join(
            str(run).translate(_SCRIPTS.get(getattr(getattr(run, "font", 0), "vertAlign", ""), {}))
            for run in value
        )
    return str(unescape(value) if "_x" in value else value)


def _colour(colour: Any, ordinary: str) -> str:
    if colour is None or colour.type == "auto":
        return ""
    if colour.type == "theme":
        name = {0: "white", 1: "black"}.get(colour.theme, f"theme {colour.theme}")
        name = "grey" if name == "white" and colour.tint else name
        return "" if name == ordinary else name
    if colour.type == "indexed":
        return hue(COLOR_INDEX[colour.indexed], ordinary) if colour.indexed < 64 else ""
    return hue(colour.rgb, ordinary)
