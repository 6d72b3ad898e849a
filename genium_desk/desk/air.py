"""What is on air: the game after hold, delay and the producer's choices."""

import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from genium_desk.desk.controls import Controls, after_cue
from genium_desk.desk.record import Record
from genium_desk.frames import Countdown, Frame, Picture, View
from genium_desk.journal.rows import Row
from genium_desk.show import commands as c
from genium_desk.show.state import State
from genium_desk.show.views import frame_for
from genium_desk.text import tr
from genium_desk.timecode import SECOND

# A pickup keeps the taped pace, within these gaps.
_PICKUP_GAP_SECONDS = (0.6, 8.0)
_PICKUP_REST_SECONDS = 4.0


class Shot(NamedTuple):
    """The game at one step."""

    row_id: int
    state: State
    countdown: Countdown | None
    cut: bool


class Air:
    """Whoever owns the desk calls `tick` once `due_in` has passed."""

    def __init__(self, record: Record, *, rehearsal: bool = False) -> None:
        self._record = record
        self._rehearsal = rehearsal
        self.controls = Controls.model_validate(record.last_note("air").get("controls", {}))
        if self.controls.countdown_for:
            self._end_countdown_after(record.history.rows(record.last_note_row("air")))
        self._live = self._shot(record.timeline.position.head, cut=True)
        self._delayed: deque[tuple[float, Shot]] = deque()
        self._aired = self._behind_by_delay()
        if self._aired is not self._live:
            waited = time.time() - record.history[self._live.row_id].wall / SECOND
            self._send(self._live, waited=max(0.0, waited))
        self._held = self._restored_hold()
        self._kept_for_correction: Shot | None = None
        self._pickup: Iterator[tuple[Shot, float]] | None = None
        self._pickup_shot: tuple[float, Shot] | None = None
        self._frames: dict[str, tuple[State, Frame]] = {}

    def _shot(self, row_id: int, *, cut: bool) -> Shot:
        state = self._record.timeline.state_after(row_id)
        return Shot(row_id, state, self.controls.countdown_in(state), cut)

    def _restored_hold(self) -> Shot | None:
        if self.controls.held_row is None:
            return None
        shot = self._shot(self.controls.held_row, cut=True)
        return shot._replace(countdown=self.controls.held_countdown)

    @property
    def _on_air(self) -> Shot:
        if self._pickup_shot:
            return self._pickup_shot[1]
        return self._held or self._kept_for_correction or self._aired

    @property
    def behind(self) -> int:
        """How many steps the audience is behind the game."""
        number_of = self._record.timeline.number_of
        shown, live = self._on_air.row_id, self._live.row_id
        return 0 if shown == live else max(1, abs(number_of(live) - number_of(shown)))

    @property
    def in_pickup(self) -> bool:
        return self._pickup_shot is not None

    @property
    def in_correction(self) -> bool:
        return self._kept_for_correction is not None

    @property
    def countdown(self) -> Countdown | None:
        """As it stands in the studio, with no delay."""
        return self._live.countdown

    @property
    def countdown_started(self) -> bool:
        return self.controls.has_countdown_for(self._live.state)

    def picture(self, view: View = "audience") -> Picture:
        """The host and the commentators are in the studio, so they are never held or delayed."""
        if view != "audience":
            return self._picture(self._live, view, view)
        controls = self.controls
        return self._picture(self._on_air, view, "program").model_copy(
            update={"layout": controls.layout, "seat": controls.seat, "cover": controls.cover}
        )

    def preview(self) -> Picture:
        choice = {"layout": self.controls.preview_layout, "seat": self.controls.preview_seat}
        return self._picture(self._aired, "audience", "preview").model_copy(update=choice)

    def _picture(self, shot: Shot, view: View, use: str) -> Picture:
        alike = ("program", "preview") if view == "audience" else (use,)
        known = (self._frames[name] for name in alike if name in self._frames)
        frame = next((frame for state, frame in known if state is shot.state), None)
        frame = frame or frame_for(shot.state, view, rehearsal=self._rehearsal)
        self._frames[use] = shot.state, frame
        return Picture(frame=frame, language=tr.language, countdown=shot.countdown, cut=shot.cut)

    def follow(self, rows: Sequence[Row]) -> None:
        """The game has changed, by the step or the move among these rows."""
        self._end_countdown_after(rows)
        timeline, jump = self._record.timeline, any(row.kind == "move" for row in rows)
        self._live = self._shot(timeline.position.head, cut=jump)
        if jump:  # what was taken back before its time is never seen
            self._delayed = deque(d for d in self._delayed if timeline.in_force(d[1].row_id))
            if not timeline.in_force(self._aired.row_id) and not self._delayed:
                self._aired = self._behind_by_delay()
            last = self._delayed[-1][1] if self._delayed else self._aired
            if (last.row_id, last.countdown) == (self._live.row_id, self._live.countdown):
                return
        self._send(self._live)

    def _end_countdown_after(self, rows: Iterable[Row]) -> None:
        """A new question, or a new take, starts with the full time."""
        timed = self.controls.countdown_for
        if timed and any(
            row.kind in ("step", "move")
            and (
                row.name in ("deal", "ask", "retake", "return_to_take")
                or (row.name == "swap" and row.data["question"] <= timed[1])
            )
            for row in rows
        ):
            self.controls = self.controls.without_countdown()

    def _behind_by_delay(self) -> Shot:
        """The last step in force that the audience may see by now."""
        timeline = self._record.timeline
        step, due = len(timeline), (time.time() - self.controls.delay) * SECOND
        while self.controls.delay and step > 1 and self._record.row_at(step).wall > due:
            step -= 1
        return self._live if step == len(timeline) else self._shot(timeline.row_id(step), cut=True)

    def _send(self, shot: Shot, waited: float = 0.0) -> None:
        delay = self.controls.delay
        if not delay:
            self._delayed.clear()
            self._aired = shot
            return
        if shot.countdown and shot.countdown.ends_at is not None:
            later = shot.countdown.model_copy(update={"ends_at": shot.countdown.ends_at + delay})
            shot = shot._replace(countdown=later)
        self._delayed.append((time.monotonic() + delay - waited, shot))

    def plan(self, cue: c.Cue) -> Controls:
        """The controls after a cue, or its refusal. Nothing changes yet."""
        if isinstance(cue, c.Pickup) and cue.step is not None:
            self._record.need_step(cue.step)
            self._record.need_step(cue.step if cue.through is None else cue.through, cue.step)
        shown = self._on_air
        return after_cue(self.controls, cue, self._live.state, shown.row_id, shown.countdown)

    def carry_out(self, cue: c.Cue, controls: Controls) -> None:
        was, self.controls = self.controls, controls
        if controls.held_row != was.held_row:
            self._held = self._restored_hold()
            self._aired = self._aired._replace(cut=True)
            if self._held:  # a pickup stops on the picture that is held
                self._pickup = self._pickup_shot = None
        if isinstance(cue, c.RunCountdown | c.Delay):
            self._live = self._live._replace(countdown=controls.countdown_in(self._live.state))
            self._send(self._live)
        if isinstance(cue, c.Pickup):
            self._pickup = self._taped(cue.step, cue.through) if cue.step else None
            self._next_in_pickup()

    def hold_for_correction(self, *, open_: bool) -> None:
        if open_:
            self._kept_for_correction = self._kept_for_correction or self._aired
        elif kept := self._kept_for_correction:
            self._kept_for_correction = None
            if kept is not self._aired:
                self._aired = self._aired._replace(cut=True)

    def _taped(self, first: int, last: int | None) -> Iterator[tuple[Shot, float]]:
        """Each shot with how long it stays, starting from the picture before the first step."""
        timeline, history = self._record.timeline, self._record.history
        shortest, longest = _PICKUP_GAP_SECONDS
        row_ids = [timeline.row_id(step) for step in range(first - 1, (last or len(timeline)) + 1)]
        for index, row_id in enumerate(row_ids):
            stay = _PICKUP_REST_SECONDS
            if 0 < index < len(row_ids) - 1:
                gap = (history[row_ids[index + 1]].clock - history[row_id].clock) / SECOND
                stay = min(max(gap, shortest), longest)
            yield Shot(row_id, timeline.state_after(row_id), None, cut=not index), stay

    def _next_in_pickup(self) -> None:
        upcoming = next(self._pickup, None) if self._pickup else None
        self._pickup_shot = upcoming and (time.monotonic() + upcoming[1], upcoming[0])
        if not upcoming:
            self._aired = self._aired._replace(cut=True)

    def due_in(self) -> float | None:
        """Seconds until the picture changes by itself."""
        waiting = (self._delayed[0] if self._delayed else None, self._pickup_shot)
        due = [item[0] for item in waiting if item]
        return max(0.0, min(due) - time.monotonic()) if due else None

    def tick(self) -> bool:
        """Airs what is due, and says whether anything was."""
        now, changed = time.monotonic(), False
        while self._delayed and self._delayed[0][0] <= now:
            self._aired, changed = self._delayed.popleft()[1], True
        if self._pickup_shot and self._pickup_shot[0] <= now:
            self._next_in_pickup()
            changed = True
        return changed
