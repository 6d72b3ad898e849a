"""Keeps the chosen input open, and the desk's clock on what comes in there."""

import logging

from PySide6.QtCore import QObject, QTimer, Signal

from genium_desk.desk.chase import Chase
from genium_desk.desk.desk import Desk
from genium_desk.ltc.listener import Listener, find_input
from genium_desk.ltc.settings import Source, save_source, saved_source
from genium_desk.text import Message, Problem, message, tr
from genium_desk.timecode import SECOND

_FOLLOW_MS = 200
_REOPEN_AFTER = SECOND
_TIME_TO_LOCK = 3 * SECOND
_SEARCH_FOR = 10 * SECOND
_log = logging.getLogger(__name__)


class Ltc(QObject):
    status_changed = Signal()

    def __init__(self, desk: Desk, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._desk = desk
        self._listener: Listener | None = None
        self._timer = QTimer(self, interval=_FOLLOW_MS)
        self._timer.timeout.connect(self._follow)
        self._start(saved_source())

    def choose(self, source: Source) -> None:
        save_source(source)
        self.close()
        self._start(source)
        self.status_changed.emit()

    def close(self) -> None:
        self._timer.stop()
        if self._listener:
            self._listener.stop()
            self._listener = None

    @property
    def peak(self) -> float:
        return self._listener.peak if self._listener else 0.0

    def status(self) -> tuple[bool, str] | None:
        if not self.source.on:
            return None
        lock, heard = self.chase.lock, self.chase.heard
        if lock != "locked" or not heard:
            return False, tr("ltc.status_lost" if lock == "lost" else "ltc.status_running_on")
        if heard.suits(self._desk.rate):
            return True, tr("ltc.status_locked")
        return False, tr("ltc.status_rate", rate=heard.rate.caption)

    def warning(self) -> str:
        source, heard, rate = self.source, self.chase.heard, self._desk.rate
        if heard and self.chase.lock != "lost":
            wrong = tr("ltc.wrong_rate", heard=heard.rate.caption, rate=rate.caption)
            return "" if heard.suits(rate) else wrong
        if self._trouble:
            return str(self._trouble)
        if source.on and self._steady() - self._started > _TIME_TO_LOCK:
            return tr("ltc.no_signal", name=source.name, channel=source.channel)
        return ""

    def _steady(self) -> int:
        return self._desk.clock.machine.steady()

    def _start(self, source: Source) -> None:
        self.source, self.chase = source, Chase(self._desk)
        self._trouble: Message | None = None
        self._told: object = None
        self._started = self._open_at = self._steady()
        if source.on:
            self._timer.start()

    def _follow(self) -> None:
        if listener := self._listener:
            self.chase.follow(listener.heard)
            in_vain = self.chase.lock == "lost" and self._steady() > self._open_at + _SEARCH_FOR
            if listener.isFinished():
                self._listener = None
                self._trouble = message("ltc.dead_input", name=self.source.name)
            elif in_vain or find_input(self.source) is None:
                # When an input is pulled, a sound server moves its stream to another, unasked.
                listener.stop()
                self._listener = None
            elif listener.sounding:
                self._trouble = None
        elif self._steady() >= self._open_at:
            self._open()
        if (told := (self.status(), self.warning())) != self._told:
            self._told = told
            _log.info("LTC: %s %s", self.chase.lock, self._trouble.key if self._trouble else "")
            self.status_changed.emit()

    def _open(self) -> None:
        self._open_at = self._steady() + _REOPEN_AFTER
        try:
            self._listener = Listener(self.source, self._desk.clock.machine.steady)
        except Problem as problem:
            self._trouble = problem.message
        else:
            self._listener.start()
