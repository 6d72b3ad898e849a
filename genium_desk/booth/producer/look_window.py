"""The show's look: its theme, and the players' photos, on-air names and captions."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap, QShowEvent
from PySide6.QtWidgets import QFileDialog, QGridLayout, QLineEdit, QScrollArea, QToolButton, QWidget

from genium_desk.booth import style, widgets
from genium_desk.booth.producer.monitor import Monitor
from genium_desk.booth.slices import Slices, Work, on_a_thread
from genium_desk.booth.style import px
from genium_desk.broadcast.fit import name_fits
from genium_desk.broadcast.looks import load_theme, with_photo
from genium_desk.broadcast.stage import still
from genium_desk.desk.desk import Desk
from genium_desk.desk.reader import Change
from genium_desk.frames import Picture
from genium_desk.qt_guard import guarded
from genium_desk.rules.settings import MAX_PLAYERS
from genium_desk.show.commands import MAX_NAME, Rename
from genium_desk.show.parse import build
from genium_desk.show.views import frame_for, person
from genium_desk.text import Problem, one_line, tr
from genium_desk.theme import Look, bundled_themes

_PICTURES = "*.png *.jpg *.jpeg *.webp *.bmp *.svg"


class PlayerRow:
    def __init__(self, window: "LookWindow", grid: QGridLayout, seat: int) -> None:
        self._photo_name: str | None = None
        self._stored = {"short": "", "caption": ""}
        self.photo = widgets.button("+", partial(window.choose_photo, seat), focus=True)
        self.photo.setFixedSize(px(40), px(40))
        self.photo.setIconSize(QSize(px(34), px(34)))
        self.photo.setStyleSheet("padding: 0")
        self.photo.setToolTip(tr("producer.choose_photo"))
        self.no_photo = widgets.button("×", partial(window.set_photo, seat, None), "quiet")
        self.no_photo.setToolTip(tr("producer.remove_photo"))
        self.name = widgets.ElidedLabel()
        self.warning = widgets.ElidedLabel(tr("producer.name_cut"), "warning")
        self.fields = {"short": QLineEdit(), "caption": QLineEdit()}
        grid.addLayout(widgets.row(self.photo, self.no_photo, None, gap=0), seat, 0)
        grid.addLayout(widgets.column(self.name, self.warning, gap=0), seat, 1)
        for index, (field, edit) in enumerate(self.fields.items(), 2):
            edit.setMaxLength(2 * MAX_NAME)
            edit.editingFinished.connect(lambda f=field, e=edit: window.rename(seat, f, e.text()))
            edit.textEdited.connect(lambda _: window.try_out(seat))
            grid.addWidget(edit, seat, index)

    def refresh(self, desk: Desk, seat: int) -> None:
        seated = seat <= len(desk.state.players)
        for widget in (self.photo, self.no_photo, self.name, self.warning, *self.fields.values()):
            widget.setVisible(seated)
        if not seated:
            return
        player, look = desk.state.players[seat - 1], desk.look
        self.name.setText(f"{seat}  {player.name}")
        self.name.setToolTip(widgets.plain_tip(player.name))
        for field, edit in self.fields.items():
            # What is being typed stays, unless the show itself has changed under it.
            if (stored := getattr(player, field)) != self._stored[field]:
                self._stored[field] = stored
                edit.setText(stored)
                edit.setCursorPosition(0)
        self.warning.setVisible(not name_fits(player.name, self.typed()["short"], look))
        photo = look.photos.get(person(desk.state, seat))
        if photo != self._photo_name:
            self._photo_name, pixmap = photo, QPixmap()
            if photo:
                pixmap.loadFromData(look.assets[photo])
                pixmap = pixmap.scaledToHeight(px(96), Qt.TransformationMode.SmoothTransformation)
            self.photo.setIcon(QIcon(pixmap))
            self.photo.setText("" if photo else "+")
        self.no_photo.setVisible(bool(photo))

    def typed(self) -> dict[str, str]:
        return {field: one_line(edit.text()) for field, edit in self.fields.items()}


@guarded
class LookWindow(widgets.ToolWindow):
    def __init__(self, desk: Desk, parent: QWidget | None) -> None:
        super().__init__(tr("producer.look"), parent, 1120, 640)
        self._desk = desk
        self._seat = 1
        self._changes: deque[Callable[[Look], Look]] = deque()
        self._work = Slices(self)
        self.message = widgets.label(role="error", wrap=True)
        self.message.hide()
        self._sample = Monitor(style.LINE)
        self._theme_name = widgets.ElidedLabel(role="muted")
        self.themes = {name: self._theme_button(name) for name in bundled_themes()}
        from_file = widgets.button(tr("producer.theme_from_file"), self._choose_theme, focus=True)
        themes = widgets.column(
            widgets.label(tr("producer.theme"), "caption"),
            widgets.row(*self.themes.values()),
            from_file,
            self._theme_name,
            None,
            widgets.label(tr("producer.sample"), "caption"),
            self._sample,
            margin=12,
        )
        side = widgets.panel(themes)
        side.setFixedWidth(px(380))

        grid = QGridLayout()
        grid.setSpacing(px(6))
        for index, name in enumerate(("photo", "player", "short", "caption")):
            grid.addWidget(widgets.label(tr(f"producer.column_{name}"), "caption"), 0, index)
            grid.setColumnStretch(index, (0, 6, 4, 5)[index])
        grid.setColumnMinimumWidth(0, px(68))
        self.rows = {s: PlayerRow(self, grid, s) for s in range(1, MAX_PLAYERS + 1)}
        inside = QWidget()
        inside.setLayout(widgets.column(grid, None))
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(inside)
        body = widgets.row(side, widgets.panel(widgets.column(scroll, margin=12)))
        title = widgets.label(tr("producer.look"), "title")
        hint = widgets.label(tr("producer.look_hint"), "muted", wrap=True)
        box = widgets.column(title, hint, self.message, margin=16)
        box.addLayout(body, 1)
        self.setLayout(box)
        unlisten = desk.listen(self._changed)
        self.destroyed.connect(lambda: unlisten())

    def set_theme(self, name_or_path: str | Path) -> None:
        self._read(lambda look: load_theme(name_or_path, look))

    def set_photo(self, seat: int, path: str | Path | None) -> None:
        self._seat, who = seat, person(self._desk.state, seat)
        self._read(lambda look: with_photo(look, who, path))

    @property
    def busy(self) -> bool:
        return bool(self._changes)

    def _read(self, change: Callable[[Look], Look]) -> None:
        """Files are read on a thread, one at a time, so that the keys never wait for them."""
        self._changes.append(change)
        if len(self._changes) == 1:
            self._work.start(self._make_changes())

    def _make_changes(self) -> Work:
        while self._changes:
            try:
                reading = yield from on_a_thread(partial(self._changes[0], self._desk.look))
            finally:
                self._changes.popleft()
            self._store(reading)

    def _store(self, reading: Future[Look]) -> None:
        self._attempt(lambda: self._desk.set_look(reading.result()))

    def choose_photo(self, seat: int) -> None:
        self._ask_for_file(tr("producer.choose_photo"), _PICTURES, partial(self.set_photo, seat))

    def rename(self, seat: int, field: str, text: str) -> None:
        players = self._desk.state.players
        if seat <= len(players) and one_line(text) != getattr(players[seat - 1], field):
            short, caption = (text, None) if field == "short" else (None, text)
            self._attempt(
                lambda: self._desk.submit(build(Rename, seat=seat, short=short, caption=caption))
            )

    def try_out(self, seat: int) -> None:
        """Shows what is being typed on the sample, and nowhere else."""
        self._seat = seat
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _theme_button(self, name: str) -> QToolButton:
        size = QSize(px(144), px(81))
        picture = Picture(frame=frame_for(self._desk.state), language=tr.language, layout="table")
        image = still(picture, load_theme(name, Look()), size * 2)
        button = QToolButton()
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setText(tr(f"theme.name_{name}"))
        button.setIcon(QIcon(QPixmap.fromImage(image)))
        button.setIconSize(size)
        button.setCheckable(True)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(lambda: self.set_theme(name))
        return button

    def _choose_theme(self) -> None:
        self._ask_for_file(tr("producer.theme"), "*.toml", self.set_theme)

    def _ask_for_file(self, title: str, patterns: str, use: Callable[[str], None]) -> None:
        """Not modal: the operator plays on."""
        dialog = QFileDialog(self, title, filter=f"{title} ({patterns});;* (*)")
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(use)
        dialog.show()

    def _attempt(self, change: Callable[[], None]) -> None:
        try:
            change()
            self.message.clear()
        except Problem as problem:
            self.message.setText(str(problem))
        self.message.setVisible(bool(self.message.text()))
        self._refresh()

    def _changed(self, change: Change) -> None:
        if self.isVisible() and change.kind in ("game", "look"):
            self._refresh()

    def _refresh(self) -> None:
        look = self._desk.look
        for name, button in self.themes.items():
            button.setChecked(name == look.theme.name)
        name = look.theme.name
        shown = self.themes[name].text() if name in self.themes else name
        self._theme_name.setText(tr("producer.theme_in_use", name=shown))
        for seat, row in self.rows.items():
            row.refresh(self._desk, seat)
        frame = frame_for(self._desk.state)
        seats = tuple(seat.model_copy(update=self.rows[seat.seat].typed()) for seat in frame.seats)
        frame = frame.model_copy(update={"seats": seats})
        sample = Picture(
            frame=frame,
            language=tr.language,
            layout="player",
            seat=min(self._seat, len(seats)),
            quiet=True,
        )
        self._sample.show_picture(sample, look)
