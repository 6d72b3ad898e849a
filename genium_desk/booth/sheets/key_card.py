"""The list of keys, for F1."""

from PySide6.QtWidgets import QWidget

from genium_desk.booth import widgets
from genium_desk.booth.sheets.sheet import Cell, sheet, table
from genium_desk.text import tr


def key_groups() -> list[tuple[str, list[tuple[str, str]]]]:
    """Each group's title, with its keys and what they do."""
    hand = [
        ("F", tr("keys.fold")),
        ("C", tr("keys.call")),
        ("A", tr("keys.all_in")),
        ("0–9, Enter", tr("keys.raise")),
        (".", tr("keys.thousands")),
        ("Backspace", tr("keys.backspace")),
        ("Esc", tr("keys.escape")),
        (tr("booth.key_space"), tr("keys.next")),
        ("Enter", tr("keys.pay")),
        ("Tab", tr("keys.cards")),
        ("1–6, 0", tr("keys.card")),
        ("← → ↑ ↓", tr("keys.other_card")),
        ("T", tr("keys.topics")),
        ("O", tr("keys.order")),
        ("J, P", tr("keys.menus")),
        ("M, Shift+M", tr("keys.tag")),
    ]
    mending = [
        ("Ctrl+Z, Ctrl+Y", tr("keys.undo")),
        ("E, 1–9", tr("keys.correct")),
        ("↑ ↓, ← →", tr("keys.select")),
        ("Del, I, N", tr("keys.edit")),
        ("R, V", tr("keys.retake")),
        ("Ctrl+S", tr("keys.carry_on")),
    ]
    air = [
        ("F5", tr("keys.auto")),
        ("F6, F7, F8", tr("keys.layouts")),
        ("F9", tr("keys.hold")),
        ("F4, F10", tr("keys.covers")),
        ("F12", tr("keys.take")),
        ("F2", tr("keys.menu")),
        ("F11", tr("keys.full_screen")),
    ]
    return [(tr("keys.hand"), hand), (tr("keys.mending"), mending), (tr("keys.air"), air)]


def key_card() -> QWidget:
    tables = []
    for title, keys in key_groups():
        rows: list[list[Cell]] = [[(key, "warning"), does] for key, does in keys]
        tables.append(table([title, ""], rows))
        tables[-1].setVerticalSpacing(tables[-1].verticalSpacing() * 2 // 3)
    return sheet(
        tr("booth.keys"), widgets.row(tables[0], widgets.column(*tables[1:], gap=14), gap=28)
    )
