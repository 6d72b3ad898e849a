"""The rule settings of a new show, each marked as the rule sheet's or as assumed."""

from collections.abc import Callable

from pydantic import ValidationError
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QLineEdit, QPlainTextEdit, QSpinBox

from genium_desk.booth import widgets
from genium_desk.booth.start.rule_sets import (
    read_blinds,
    save_rule_set,
    saved_rule_sets,
    written_blinds,
)
from genium_desk.booth.style import px
from genium_desk.rules.settings import MAX_STACK, Rules
from genium_desk.show.parse import refusal_for
from genium_desk.show.refusal import Refusal
from genium_desk.text import one_line, tr


def spin_box(least: int, most: int, zero_means: str = "") -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most)
    box.setSpecialValueText(zero_means)
    box.setGroupSeparatorShown(True)
    return box


def _choice(*options: tuple[str, str]) -> QComboBox:
    box = QComboBox()
    for value, text in options:
        box.addItem(text, value)
    return box


class RulesForm(QFrame):
    def __init__(self, attempt: Callable[[Callable[[], str]], None]) -> None:
        """`attempt` runs something that may be refused, and shows how it went."""
        super().__init__()
        self.setProperty("role", "panel")
        self.blinds = QPlainTextEdit(tabChangesFocus=True)
        self.blinds.setFixedHeight(px(54))
        self.points = [spin_box(0, 1000) for _ in range(3)]
        self.numbers = {
            "hands_per_level": spin_box(1, 1_000_000),
            "chip": spin_box(1, MAX_STACK),
            "answer_seconds": spin_box(0, 3600, tr("start.no_countdown")),
            "max_hands": spin_box(0, 1_000_000, tr("start.no_limit")),
        }
        self.choices = {
            "min_raise": _choice(("full", tr("start.raise_full")), ("any", tr("start.raise_any"))),
            "reveal": _choice(
                ("showdown", tr("start.reveal_showdown")),
                ("each_question", tr("start.reveal_each")),
            ),
            "first_button_move": _choice(
                ("skip", tr("start.button_skip")), ("literal", tr("start.button_literal"))
            ),
        }
        grid = QGridLayout()
        grid.setSpacing(px(7))
        grid.setColumnStretch(1, 1)
        editors = {"blinds": self.blinds, **self.numbers, **self.choices}
        rows = [
            *((name, widgets.row(editor)) for name, editor in editors.items()),
            ("points", widgets.row(*self.points)),
        ]
        for line, (name, editor) in enumerate(rows):
            mark = tr("start.first_from_sheet") if name == "blinds" else tr("start.assumed")
            grid.addWidget(widgets.label(tr(f"start.rule_{name}")), line, 0)
            grid.addLayout(editor, line, 1)
            grid.addWidget(widgets.label(mark, "assumed"), line, 2)
        self.sets, self.set_name = QComboBox(), QLineEdit(maxLength=60)
        self.set_name.setPlaceholderText(tr("start.set_name"))
        self.sets.setMinimumContentsLength(16)
        self.sets.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.sets.activated.connect(lambda: attempt(self._load))
        saving = widgets.button(tr("start.save_set"), lambda: attempt(self._save), focus=True)
        self.setLayout(
            widgets.column(
                widgets.label(tr("start.rules"), "caption"),
                grid,
                widgets.label(tr("start.assumed_hint"), "muted", wrap=True),
                None,
                widgets.row(self.sets, self.set_name, saving),
                margin=14,
            )
        )
        self._list_sets()
        self.show_rules(Rules())

    def show_rules(self, rules: Rules) -> None:
        self.blinds.setPlainText(written_blinds(rules))
        for box, points in zip(self.points, rules.points, strict=True):
            box.setValue(points)
        for name, box in self.numbers.items():
            box.setValue(getattr(rules, name) or 0)
        for name, choice in self.choices.items():
            choice.setCurrentIndex(choice.findData(getattr(rules, name)))

    def rules(self) -> Rules:
        return _checked(
            {
                "blinds": read_blinds(self.blinds.toPlainText()),
                "points": [box.value() for box in self.points],
                **{name: box.value() for name, box in self.numbers.items()},
                **{name: box.currentData() for name, box in self.choices.items()},
                "max_hands": self.numbers["max_hands"].value() or None,
            }
        )

    def _list_sets(self) -> None:
        self.sets.clear()
        self.sets.addItem(tr("start.default_set"))
        for name in saved_rule_sets():
            self.sets.addItem(name)

    def _load(self) -> str:
        name = self.sets.currentText() if self.sets.currentIndex() else ""
        self.show_rules(_checked(saved_rule_sets().get(name, {})))
        self.set_name.setText(name)
        return ""

    def _save(self) -> str:
        if not (name := one_line(self.set_name.text())):
            raise Refusal("needs_field", field=tr("start.set_name"))
        save_rule_set(name, self.rules())
        self._list_sets()
        self.sets.setCurrentText(name)
        return tr("start.set_saved", name=name)


def _checked(settings: object) -> Rules:
    try:
        return Rules.model_validate(settings)
    except ValidationError as error:
        raise refusal_for(error, "rules") from None
