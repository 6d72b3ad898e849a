"""The painter alone, into an image: a played game, drawn at 60 frames a second."""

import statistics
import time

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter

from genium_desk.broadcast.headless import ensure_gui
from genium_desk.broadcast.stage import Stage
from genium_desk.frames import Picture
from genium_desk.show.views import frame_for
from genium_desk.theme import Look
from tests.benchmarks.figure import Figure
from tests.broadcast.played import states

_BETS = ("fold", "check", "call", "bet", "raise")


def _milliseconds(work, *arguments):
    started = time.thread_time()
    work(*arguments)
    return (time.thread_time() - started) * 1000


def _draw(stage, screen, now):
    changed = stage.advance(now)
    with QPainter(screen) as painter:
        stage.paint(painter, changed)


def _redraw(stage, picture, screen):
    """Every plate and text afresh. The backdrop, the table and the fonts stay loaded."""
    stage.show(picture, 0, animate=False)
    _draw(stage, screen, 0)


def timings(size, pictures):
    stage, afresh = Stage(size, Look()), Stage(size, Look())
    screen, now, last = stage.image(), 0.0, None
    frames, bets, redraws = [], [], []
    for picture in pictures:
        frame = picture.frame
        shown = _milliseconds(stage.show, picture, now)
        first = _milliseconds(_draw, stage, screen, now + 1 / 60)
        at_table = last and last.layout == frame.layout == "table" and not frame.moments
        if at_table and last.to_act and frame.seats[last.to_act - 1].action in _BETS:
            bets.append((shown, shown + first))
        now += 1 / 60
        while (due := stage.next_change(now)) is not None:
            now = max(due, now + 1 / 60)
            frames.append(_milliseconds(_draw, stage, screen, now))
        if frame.layout == "table":
            redraws.append(_milliseconds(_redraw, afresh, picture, screen))
        last = frame
    return frames, bets, redraws


def measure():
    ensure_gui()
    pictures = [Picture(frame=frame_for(state)) for state in states(3, 9, hands=2)]
    for name, size in (("1080p", QSize(1920, 1080)), ("4K", QSize(3840, 2160))):
        frames, bets, redraws = timings(size, pictures)
        frame, redraw = statistics.median(frames), statistics.median(redraws)
        slow = statistics.quantiles(frames, n=100)[-1]
        yield Figure(
            f"Painter alone: an animated frame at {name}",
            f"{frame:.2f} ms of CPU (p99 {slow:.1f} ms, changes of layout included)",
            f"{redraw:.1f} ms to redraw every plate and text",
            "at most 1/5",
            frame <= redraw / 5,
        )
        shown, painted = (statistics.median(column) for column in zip(*bets, strict=True))
        yield Figure(
            f"Painter alone: from a bet to its first frame at {name}",
            f"{painted:.2f} ms of CPU, {shown:.2f} ms of it to lay the scene out",
            "16.7 ms, one frame at 60 Hz",
            "within one frame",
            painted <= 1000 / 60,
        )
