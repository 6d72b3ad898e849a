"""The spans in which the audience saw a step that was later undone or amended.

The journal is played back through a model of what is on air: delay, hold, clear and slate.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from genium_desk.exports.context import ExportContext
from genium_desk.exports.moves import HeadMove, moves
from genium_desk.journal.rows import Row
from genium_desk.timecode import SECOND

_NO_GAME_SHOWN = ("slate", "test_card")


class Instant(NamedTuple):
    row: Row
    later: int = 0
    """Microseconds after that row."""


class WrongSpan(NamedTuple):
    start: int
    frames: int
    step: Row
    """The first wrong step that was seen."""


def wrong_spans(context: ExportContext) -> Iterator[WrongSpan]:
    by_row = {move.row.id: move for move in moves(context.record)}
    wrong = _wrong_steps(list(by_row.values()))
    began: tuple[Instant, int] | None = None
    for instant, shown in _on_air(context, by_row) if wrong else ():
        if shown in wrong:
            began = began or (instant, shown)
        elif began:
            yield _span(context, *began, instant)
            began = None


def _span(context: ExportContext, start: Instant, step: int, end: Instant) -> WrongSpan:
    timing, clock = context.timing, start.row.clock
    passed = timing.elapsed(start.row, end.row) + end.later
    frames = timing.rate.frame_at(clock + passed) - timing.rate.frame_at(clock + start.later)
    return WrongSpan(timing.frame(*start), max(1, frames), context.record.history[step])


def _wrong_steps(all_moves: list[HeadMove]) -> set[int]:
    """A step that a redo brought back was right, and one that a retake left out did happen."""
    first_written: dict[int, int] = {}
    wrong: set[int] = set()
    for move in all_moves:
        for old, new in zip(move.left[: move.kept], move.entered, strict=False):
            first_written[new.id] = first_written.get(old.id, old.id)
        if not move.changes_take:
            wrong.update(first_written.get(row.id, row.id) for row in move.left[move.kept :])
        wrong.difference_update(first_written.get(row.id, row.id) for row in move.entered)
    return wrong | {again for again, first in first_written.items() if first in wrong}


def _on_air(context: ExportContext, by_row: dict[int, HeadMove]) -> Iterator[tuple[Instant, int]]:
    """The row of the step that the audience sees from each instant on; 0 for none."""
    live = aired = held = delay = 0
    covered = False
    waiting: deque[tuple[Instant, int]] = deque()
    for row in context.record.history.rows():
        if row.kind == "replay":
            continue
        last = row
        elapsed = context.timing.elapsed
        due = [n for n, (at, _) in enumerate(waiting, 1) if elapsed(at.row, row) >= at.later]
        for _ in range(max(due, default=0)):
            at, aired = waiting.popleft()
            yield at, 0 if covered else held or aired
        sends = row.kind != "note"
        if row.kind == "step":
            live = row.id
        elif row.kind == "move":
            live, left = row.parent, by_row[row.id].left
            gone = {step.id for step in left}
            waiting = deque(item for item in waiting if item[1] not in gone)
            if aired in gone and not waiting:
                aired = left[0].parent
        elif row.name == "air":
            note = row.data
            controls = note["controls"]
            held, delay = controls["held_row"] or 0, round(controls["delay"] * SECOND)
            covered = bool(controls["cover"]) or controls["layout"] in _NO_GAME_SHOWN
            sends = note["cue"]["do"] == "delay"
        else:
            continue
        if sends and delay:
            waiting.append((Instant(row, delay), live))
        elif sends:
            waiting.clear()
            aired = live
        yield Instant(row), 0 if covered else held or aired
    yield Instant(last), 0
