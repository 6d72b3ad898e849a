"""The questions of an import as they will be played, and the rows that will not come in."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QTabWidget, QWidget

from genium_desk.booth import style
from genium_desk.booth.rundown.grid import Grid, GridLine
from genium_desk.booth.rundown.listing import right_answer
from genium_desk.booth.style import px
from genium_desk.booth.widgets import column, label, panel, row, set_role
from genium_desk.frames import LETTERS
from genium_desk.importer.reader import BadRow, Found
from genium_desk.text import tr


class QuestionPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._found: list[Found] = []
        self._bad: list[BadRow] = []
        number, text = (tr("rundown.column_row"), 70), (tr("questions.role_question"), 0)
        topic, answer = (tr("questions.role_topic"), 140), (tr("questions.role_answer"), 200)
        self.questions = Grid([number, topic, text, answer], self._question_line)
        self.questions.selectionModel().currentRowChanged.connect(self._show_card)
        place, why = (tr("rundown.column_row"), 150), (tr("rundown.column_finding"), 400)
        self.problems = Grid([place, why, text], self._problem_line)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.questions, "")
        self.tabs.addTab(self.problems, "")
        self._topic = label("", "warning", wrap=True)
        self._text = label("", "heading", wrap=True)
        self._options = [label(wrap=True) for _ in LETTERS]
        self._foot = label("", "muted", wrap=True)
        card = QScrollArea(widgetResizable=True)
        card.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        card.setFixedWidth(px(360))
        lines = column(self._topic, self._text, *self._options, None, self._foot, gap=6, margin=12)
        card.setWidget(panel(lines))
        self.setLayout(row(self.tabs, card, gap=12))

    def show_rows(self, found: list[Found], bad: list[BadRow]) -> None:
        at = max(self.questions.currentIndex().row(), 0)
        self._found, self._bad = found, bad
        self.questions.reset_to(len(found))
        self.problems.reset_to(len(bad))
        self.tabs.setTabText(0, tr("rundown.tab_questions", count=len(found)))
        self.tabs.setTabText(1, tr("rundown.tab_problems", count=len(bad)))
        if not found or not bad:
            self.tabs.setCurrentIndex(1 if bad else 0)
        self.questions.go_to(at)
        self._show_card()

    def _question_line(self, at: int) -> GridLine:
        question = self._found[at].question
        cells = (str(self._found[at].row), question.topic, question.text, right_answer(question))
        return GridLine(cells, (style.MUTED, style.TEXT, style.TEXT, style.GREEN))

    def _problem_line(self, at: int) -> GridLine:
        bad = self._bad[at]
        place = f"{bad.row} · {bad.sheet}" if bad.sheet else str(bad.row)
        return GridLine((place, str(bad.why), bad.text), (style.MUTED, style.GOLD, style.TEXT))

    def _show_card(self) -> None:
        at = self.questions.currentIndex().row()
        found = self._found[at] if 0 <= at < len(self._found) else None
        for line in (self._topic, self._text, self._foot, *self._options):
            line.setText("")
        if found:
            question = found.question
            self._topic.setText(question.topic)
            self._text.setText(question.text)
            for letter, option, line in zip(LETTERS, question.options, self._options, strict=False):
                right = letter == question.correct
                line.setText(f"{tr.letter(letter)}   {option}{'   ✓' if right else ''}")
                set_role(line, "good" if right else "")
            shuffled = tr("rundown.will_shuffle") if found.by_position else ""
            self._foot.setText("\n".join(filter(None, (question.note[:300], shuffled))))
        for line in (self._topic, *self._options):
            line.setVisible(bool(line.text()))
