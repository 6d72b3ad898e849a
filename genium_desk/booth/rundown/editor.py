"""The rundown's list, with the chosen question and the preflight beside it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QInputDialog, QLineEdit, QPushButton, QSpinBox, QTabWidget, QWidget

from genium_desk.booth.rundown.check_panel import CheckPanel
from genium_desk.booth.rundown.edits import Edits
from genium_desk.booth.rundown.form import QuestionForm
from genium_desk.booth.rundown.keys import key_name
from genium_desk.booth.rundown.listing import Listing
from genium_desk.booth.style import px
from genium_desk.booth.widgets import button, column, label, plain_tip, row
from genium_desk.desk.desk import Change, Desk
from genium_desk.desk.rundown.usage import Usage
from genium_desk.questions import plan
from genium_desk.questions.model import MAX_TOPIC, Question
from genium_desk.text import Problem, tr


class Editor(QWidget):
    said = Signal(str, str)
    """A line for the window's foot, and its role."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.edits = Edits(desk)
        self._moving = False
        self._heard = len(desk.record.heard)
        self._actions: dict[str, Callable[[], object]] = {
            "Return": self._edit,
            "F2": self._edit,
            "Ins": self._add,
            "Ctrl+F": self._find,
            "Ctrl+Up": partial(self._move_hand, -1),
            "Ctrl+Down": partial(self._move_hand, 1),
        }
        self.search = QLineEdit(clearButtonEnabled=True, maxLength=200)
        self.search.setPlaceholderText(tr("rundown.search"))
        self._typing = QTimer(self, interval=120, singleShot=True)
        self._typing.timeout.connect(self._refresh)
        self.search.textEdited.connect(lambda _: self._typing.start())
        self.listing = Listing(desk)
        self.listing.take_key = self._take_key
        self.listing.selectionModel().currentRowChanged.connect(self._chosen)
        self.listing.doubleClicked.connect(self._edit)
        self.form = QuestionForm(self._save_and_leave, self._discard)
        self.checks = CheckPanel(desk, self.go_to)
        self.checks.checked.connect(self._checked)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.form, tr("questions.role_question"))
        self.tabs.addTab(self.checks, tr("rundown.check"))
        self.tabs.setFixedWidth(px(360))
        self._count = QSpinBox(minimum=1, maximum=999)
        self._count.setAccessibleName(tr("rundown.more_hands"))
        top = row(
            self.search,
            label(tr("rundown.more_hands"), "muted"),
            self._count,
            self._button(tr("rundown.fill"), tr("rundown.fill_tip"), "Ctrl+G", self._fill),
        )
        bottom = row(
            self._button(tr("rundown.add"), tr("rundown.add_tip"), "Ctrl+N", self._add),
            self._button(tr("rundown.delete"), tr("rundown.delete_tip"), "Del", self._delete),
            self._button(
                tr("rundown.set_topic"), tr("rundown.set_topic_tip"), "Ctrl+T", self._set_topic
            ),
            None,
            self._button(tr("rundown.up"), tr("rundown.up_tip"), "Alt+Up", partial(self._move, -1)),
            self._button(
                tr("rundown.down"), tr("rundown.down_tip"), "Alt+Down", partial(self._move, 1)
            ),
            self._button(tr("rundown.swap"), tr("rundown.swap_tip"), "Space", self._swap),
            self._button(
                tr("rundown.make_hand"), tr("rundown.make_hand_tip"), "Ctrl+H", self._make_hand
            ),
            self._button(
                tr("rundown.drop_hand"), tr("rundown.drop_hand_tip"), "Ctrl+U", self._drop_hands
            ),
            None,
            self._button(tr("rundown.undo"), tr("rundown.undo_tip"), "Ctrl+Z", self.edits.undo),
            gap=4,
        )
        self.setLayout(row(column(top, self.listing, bottom), self.tabs, gap=12))
        self.setFocusProxy(self.listing)

    def _button(self, name: str, tip: str, key: str, action: Callable[[], object]) -> QPushButton:
        self._actions[key] = action
        made = button(name, partial(self._do, action))
        made.setToolTip(plain_tip(f"{tip}  ({key})"))
        return made

    def _do(self, action: Callable[[], object]) -> None:
        if self.save():
            self.said.emit("", "muted")
            try:
                action()
            except Problem as problem:
                self.said.emit(str(problem), "error")

    def _take_key(self, event: QKeyEvent) -> bool:
        if action := self._actions.get(key_name(event)):
            self._do(action)
        return action is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = key_name(event)
        if self.search.hasFocus() and name in ("Return", "Down", "Esc"):
            if name == "Esc":
                self.search.clear()
            self._refresh()
            self.listing.setFocus()
        elif name == "Esc" and self.listing.picked:
            self.listing.picked = None
            self.listing.redraw()
            self.said.emit("", "muted")
        elif name == "Ctrl+K":
            self.tabs.setCurrentIndex(1 - self.tabs.currentIndex())
        elif name not in ("Ctrl+F", "Ctrl+N", "Ctrl+G") or not self._take_key(event):
            super().keyPressEvent(event)

    def follow(self, change: Change) -> None:
        heard = len(self._desk.record.heard)
        if change == "look":
            self.checks.fits.clear()
        if change == "rundown":
            self._refresh()
            rundown, spent = self._desk.rundown, Usage(self._desk).is_spent
            self.form.suggest_topics({question.topic for question in rundown.questions.values()})
            self._count.setValue(
                plan.hands_to_add(rundown, spent, self._desk.state.rules.max_hands)
            )
        if change == "game":
            self.listing.redraw()
            if not self.form.changed and self.form.shown and self.form.shown.id:
                self.form.describe(*self._about(self.form.shown))
        if change in ("rundown", "look") or heard != self._heard:
            self._heard = heard
            self.checks.check()

    def _refresh(self) -> None:
        listing = self.listing
        id_, row = listing.current_id, max(listing.currentIndex().row(), 0)
        self._moving = True
        listing.show_matches(self.search.text())
        listing.redraw()
        listing.go_to(listing.ids.index(id_) if id_ in listing.ids else row)
        self._moving = False
        if not self.form.changed:
            self._load()

    def go_to(self, id_: int) -> None:
        if id_ not in self.listing.ids:
            self.search.clear()
            self._refresh()
        if id_ in self.listing.ids:
            self.listing.go_to(self.listing.ids.index(id_))

    def _about(self, question: Question) -> tuple[str, bool]:
        id_ = question.id or 0
        parts = (tr("rundown.number", id=str(id_)), self.listing.standing(question)[0])
        return " · ".join(filter(None, parts)), Usage(self._desk).is_fixed(question)

    def _load(self) -> None:
        question = self._desk.rundown.questions.get(self.listing.current_id or 0)
        self.form.load(question, *(self._about(question) if question else ("", True)))

    def _chosen(self) -> None:
        if self._moving:
            return
        if self.save():
            self._load()
        else:  # The unfinished question stays in the form until it is mended or given up.
            self.tabs.setCurrentWidget(self.form)

    def _checked(self) -> None:
        found = self.checks.findings
        self.listing.warnings = {f.id: f.says for f in reversed(found) if f.id}
        self.listing.redraw()
        count = f" · {tr.number(len(found))}" if found else ""
        self.tabs.setTabText(1, tr("rundown.check") + count)
        if self.form.shown and self.form.shown.id:
            self.form.describe(*self._about(self.form.shown))

    def save(self) -> bool:
        """Stores what was typed in the form. False if that is no question yet."""
        if not self.form.changed:
            return True
        try:
            question = self.form.question()
            id_ = self.edits.put(question)
        except Problem as problem:
            self.said.emit(tr("rundown.not_saved", why=problem.message), "error")
            return False
        self._load()
        if question.id is None:
            self.go_to(id_)
        self.said.emit(tr("rundown.saved", id=str(id_)), "good")
        return True

    def _save_and_leave(self) -> None:
        if self.save():
            self._load()
            self.listing.setFocus()

    def _discard(self) -> None:
        self._load()
        self.said.emit("", "muted")
        self.listing.setFocus()

    def _edit(self) -> None:
        self.tabs.setCurrentWidget(self.form)
        self.form.topic.setFocus(Qt.FocusReason.TabFocusReason)

    def _find(self) -> None:
        self.search.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _add(self) -> None:
        self.form.load(Question(), tr("rundown.new"), False)
        self._edit()

    def _picked(self) -> list[int]:
        if not (ids := self.listing.chosen_ids()):
            raise Problem("rundown.pick_first")
        return ids

    def _delete(self) -> None:
        self.edits.remove(ids := self._picked())
        self.said.emit(tr("rundown.deleted", n=len(ids)), "good")

    def _set_topic(self) -> None:
        ids = self._picked()
        asked = tr("rundown.topic_for", n=len(ids))
        topic, agreed = QInputDialog.getText(self, tr("questions.role_topic"), asked)
        if agreed:
            self.edits.set_topic(ids, topic[:MAX_TOPIC])

    def _slot(self) -> int:
        if (slot := self.listing.slots.get(self.listing.current_id or 0)) is None:
            raise Problem("rundown.pick_hand")
        return slot

    def _move(self, by: int) -> None:
        slot, planned = self._slot(), list(self.listing.slots)
        if 0 <= slot + by < len(planned):
            self.edits.swap(planned[slot], planned[slot + by])

    def _move_hand(self, by: int) -> None:
        self.edits.move_hand(self._slot() // 3, by)

    def _swap(self) -> None:
        ids, listing = self._picked(), self.listing
        first, listing.picked = ids[1] if len(ids) == 2 else listing.picked, None
        if first not in self._desk.rundown.questions:
            listing.picked = ids[0]
            self.said.emit(tr("rundown.pick_second"), "warning")
        listing.redraw()
        if first and not listing.picked and first != ids[0]:
            self.edits.swap(first, ids[0])

    def _make_hand(self) -> None:
        self.edits.make_hand(self._picked())

    def _drop_hands(self) -> None:
        self.edits.drop_hands(self._picked())

    def _fill(self) -> None:
        self.said.emit(tr("rundown.filled", n=self.edits.fill(self._count.value())), "good")
