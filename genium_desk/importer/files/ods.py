"""ODS. Each cell holds the very text that it showed, which python-calamine does not pass on."""

import io
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring, iterparse

from genium_desk.importer.sheet import (
    MAX_COLUMNS,
    PLAIN,
    Book,
    Sheet,
    SheetRow,
    Style,
    Tally,
    check_sheets,
    hue,
)
from genium_desk.text import Problem

_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style")
)
_MOST_COPIED = 5_000_000
"""Characters that repeats may add, with 20 for each cell: a few bytes can ask for gigabytes."""
_GAPS = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def read(data: bytes, tally: Tally) -> Book:
    styles: dict[str, Style] = {}
    hidden: set[str] = set()
    sheets: list[Sheet] = []
    sheet, number = Sheet("", []), 1
    column_styles: list[str] = []
    copied = 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        manifest = "META-INF/manifest.xml"
        if manifest in names and b"encryption-data" in archive.read(manifest):
            raise Problem("questions.password")
        if "styles.xml" in names:
            for node in fromstring(archive.read("styles.xml")).iter(f"{_STYLE}style"):
                _add_style(node, styles, hidden)
        for _, node in iterparse(archive.open("content.xml")):
            if node.tag == f"{_STYLE}style":
                _add_style(node, styles, hidden)
            elif node.tag == f"{_TABLE}table-column":
                name = node.get(f"{_TABLE}default-cell-style-name", "")
                column_styles += [name] * min(_count(node, "columns-repeated"), MAX_COLUMNS)
            elif node.tag == f"{_TABLE}table-row":
                row = _row(node, number, sheet, styles, column_styles)
                repeats = _count(node, "rows-repeated")
                if any(row.cells):
                    tally.add(repeats)
                    written = sum(len(text) + 20 for text in set(row.cells) if text)
                    copied += repeats * sum(len(text) + 20 for text in row.cells if text) - written
                    if copied > _MOST_COPIED:
                        raise Problem("questions.too_repetitive")
                    sheet.rows += [
                        SheetRow(number + n, [*row.cells], row.styles) for n in range(repeats)
                    ]
                number += repeats
                node.clear()
            elif node.tag == f"{_TABLE}table":
                sheet.name = node.get(f"{_TABLE}name", "")
                sheet.hidden = node.get(f"{_TABLE}style-name") in hidden
                sheets.append(sheet)
                check_sheets(len(sheets))
                sheet, number, column_styles = Sheet("", []), 1, []
    return Book(sheets)


def _count(node: Element, what: str) -> int:
    return max(1, int(node.get(f"{_TABLE}number-{what}", 1)))


def _add_style(node: Element, styles: dict[str, Style], hidden: set[str]) -> None:
    name = node.get(f"{_STYLE}name", "")
    given = {key.rpartition("}")[2]: value for part in node for key, value in part.items()}
    if given.get("display") == "false":
        hidden.add(name)
    style = styles.get(node.get(f"{_STYLE}parent-style-name", ""), PLAIN)
    if "background-color" in given:
        style = style._replace(fill=hue(given["background-color"], "white"))
    if "color" in given:
        style = style._replace(ink=hue(given["color"], "black"))
    switches = {"font-weight": "bold", "text-underline-style": "underline", "font-style": "italic"}
    for key in switches.keys() & given.keys():
        style = style._replace(**{switches[key]: "" if given[key] in ("normal", "none") else "yes"})
    styles[name] = style


def _row(
    node: Element, number: int, sheet: Sheet, styles: dict[str, Style], column_styles: list[str]
) -> SheetRow:
    cells: list[str] = []
    looks = {}
    for cell in node:
        text = "\n".join("".join(_pieces(line)) for line in cell.findall(f"{_TEXT}p"))
        text = text or cell.get(f"{_OFFICE}value") or cell.get(f"{_OFFICE}string-value", "")
        if (height := _count(cell, "rows-spanned")) > 1:
            sheet.spans.append((len(cells), number, number + height - 1))
        end = min(len(cells) + _count(cell, "columns-repeated"), MAX_COLUMNS)
        for column in range(len(cells), end) if text else ():
            default = column_styles[column] if column < len(column_styles) else ""
            looks[column] = styles.get(cell.get(f"{_TABLE}style-name", default), PLAIN)
        cells += [text] * (end - len(cells))
    return SheetRow(number, cells[: max(looks, default=-1) + 1], looks)


def _pieces(node: Element) -> Iterator[str]:
    yield _GAPS.get(node.tag, node.text or "")
    for child in node:
        yield from _pieces(child)
        yield child.tail or ""
