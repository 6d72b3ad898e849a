"""XLS, through xlrd, the one reader that gives its formats and colours."""

import io
from functools import cache
from typing import Any

import xlrd

from genium_desk.importer.files.formats import Pending, write_in
from genium_desk.importer.sheet import (
    MAX_COLUMNS,
    Book,
    Sheet,
    SheetRow,
    Style,
    Tally,
    check_sheets,
    hue,
)


def read(data: bytes, tally: Tally) -> Book:
    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        ragged_rows=True,
        on_demand=True,
        logfile=io.StringIO(),
    )
    check_sheets(book.nsheets)

    def colour(index: int, ordinary: str) -> str:
        rgb = book.colour_map.get(index)
        return hue(bytes(rgb).hex(), ordinary) if rgb else ""

    @cache
    def look(index: int) -> tuple[Style, str]:
        record = book.xf_list[index]
        font, back = book.font_list[record.font_index], record.background
        style = Style(
            colour(back.pattern_colour_index, "white") if back.fill_pattern else "",
            colour(font.colour_index, "black"),
            *("yes" if on else "" for on in (font.weight > 500, font.underline_type, font.italic)),
        )
        return style, book.format_map[record.format_key].format_str or ""

    sheets = []
    pending: Pending = []
    for source in map(book.sheet_by_index, range(book.nsheets)):
        sheet = Sheet(source.name, [], hidden=bool(source.visibility))
        for index in range(source.nrows):
            cells = source.row(index)[:MAX_COLUMNS]
            if all(cell.value == "" for cell in cells):
                continue
            tally.add()
            styles = {column: look(cell.xf_index)[0] for column, cell in enumerate(cells)}
            row = SheetRow(index + 1, [str(cell.value) for cell in cells], styles)
            pending += [
                (row, column, _value(cell, book.datemode), look(cell.xf_index)[1])
                for column, cell in enumerate(cells)
                if not isinstance(cell.value, str)
            ]
            sheet.rows.append(row)
        sheet.spans = [(left, top + 1, bottom) for top, bottom, left, _ in source.merged_cells]
        sheets.append(sheet)
    write_in(sheets, pending)
    return Book(sheets)


def _value(cell: Any, datemode: Any) -> object:
    if cell.ctype == xlrd.XL_CELL_DATE:
        # Only Calc has dates before 1900, and it has no 29 February 1900 for xlrd to make up for.
        return xlrd.xldate_as_datetime(cell.value - (cell.value < 0 and not datemode), datemode)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value, "#N/A")
    return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
