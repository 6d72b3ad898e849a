"""The status line at the top, and the banner that says what needs attention."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame

from genium_desk.booth import style, widgets
from genium_desk.booth.console.services import Services
from genium_desk.booth.style import px
from genium_desk.desk.desk import Desk
from genium_desk.show.rule_words import unfound_chips, where_in_hand
from genium_desk.show.state import State
from genium_desk.text import tr

_CHECKS = 8


class StatusLine(QFrame):
    def __init__(self, desk: Desk, services: Services, press: Callable[[str], None]) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._desk, self._services = desk, services
        self._title, self.where = (
            widgets.ElidedLabel(role="muted"),
            widgets.ElidedLabel(role="strong"),
        )
        self._title.setMaximumWidth(px(220))
        self._clock = widgets.label(role="clock")
        self._clock.setFont(style.font(px(18), 700))
        self._clock.setFixedWidth(px(104))
        self._clock.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.checks = [widgets.label() for _ in range(_CHECKS)]
        line = widgets.row(
            widgets.button(f"{tr('booth.menu')}  F2", lambda: press("f2")),
            self._title,
            self.where,
            None,
            self._clock,
            *self.checks,
            widgets.button(f"{tr('booth.keys')}  F1", lambda: press("f1"), "quiet"),
            gap=14,
        )
        line.setContentsMargins(px(10), px(4), px(6), px(4))
        self.setLayout(line)
        # Whole seconds: a frame counter would keep a core busy all day.
        self._ticker = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._ticker.timeout.connect(self._tick)
        self._tick()

    def _tick(self) -> None:
        timecode, rate = self._desk.timecode(), self._desk.rate
        self._clock.setText(timecode[:8])
        self._ticker.start(1000 - 1000 * int(timecode[-2:]) // rate.nominal)

    def show_hand_of(self, state: State) -> None:
        """In a correction it is an earlier one."""
        parts = [tr("game.hand", number=state.hand_number)] if state.hand else []
        if state.in_hand:
            parts.append(where_in_hand(state, tr))
        small, big, ante = state.blinds
        parts.append(f"{tr.number(small)} / {tr.number(big)}")
        parts += [tr("game.ante", amount=ante)] if ante else []
        parts.append(tr("game.take", number=self._desk.timeline.position.take))
        self._title.setText(state.title)
        self.where.setText(" · ".join(parts))

    def refresh(self) -> None:
        checks = self._checks()
        for index, label in enumerate(self.checks):
            label.setVisible(index < len(checks))
            if index < len(checks):
                good, text = checks[index]
                label.setText(f"{'✓' if good else '⚠'} {text}")
                widgets.set_role(label, "good" if good else "warning")

    def _checks(self) -> list[tuple[bool, str]]:
        desk, services, state = self._desk, self._services, self._desk.state
        saved = True, tr("booth.saved")
        if desk.read_only or desk.file_problem or desk.rehearsing:
            saved = False, tr("booth.read_only" if desk.read_only else "booth.not_saved")
        counted = state.chips_counted
        chips = tr("booth.chip_count", chips=counted)
        chips += f", {unfound_chips(state, tr)}" if state.unfound else ""
        checks = [
            saved,
            (counted == state.chips and not state.unfound, chips),
            services.feed.status() if services.feed else None,
            (not desk.mirror.warning, tr("booth.mirror")) if desk.mirror else None,
            services.links.status() if services.links else None,
            *(services.control.statuses() if services.control else ()),
            (False, tr("booth.may_sleep")) if services.awake.failed else None,
        ]
        return [check for check in checks if check]


class Banner(QFrame):
    def __init__(self, desk: Desk, services: Services, press: Callable[[str], None]) -> None:
        super().__init__()
        self._desk, self._services = desk, services
        self._error = ""
        self.text = widgets.label(role="strong", wrap=True)
        self._carry_on = widgets.button(f"{tr('forms.carry_on')}  Ctrl+S", lambda: press("ctrl+s"))
        self._dismiss = widgets.button(tr("booth.dismiss"), lambda: self.report_error(""))
        line = widgets.row(self.text, self._carry_on, self._dismiss, margin=7)
        line.setStretch(0, 1)
        self.setLayout(line)

    def report_error(self, text: str) -> None:
        self._error = text
        self.refresh()

    def refresh(self) -> None:
        desk, services = self._desk, self._services
        faults = [
            desk.file_problem and tr("booth.file_problem", cause=desk.file_problem.message),
            services.feed and services.feed.warning(),
            services.spool and services.spool.warning(),
            self._error,
        ]
        notices = [
            desk.rehearsing and tr("booth.rehearsing"),
            desk.read_only and tr("booth.viewing"),
            desk.on_air.in_pickup and tr("booth.in_pickup"),
            desk.on_break and tr("booth.on_break"),
            desk.state.is_last_hand
            and tr("air.last_hand" if desk.state.in_hand else "booth.next_is_last"),
            desk.mirror and desk.mirror.warning,
            services.links and services.links.warning(),
            services.sound and services.sound.warning(),
            services.control and services.control.warning(),
        ]
        lines = [str(line) for line in (*faults, *notices) if line]
        self.text.setText("\n".join(lines))
        widgets.set_role(self, "banner" if any(faults) else "notice")
        self._carry_on.setVisible(desk.file_problem is not None)
        self._dismiss.setVisible(bool(self._error))
        self.setVisible(bool(lines))
