"""An item on the screen, and where it is at a given time.

Every change starts from the value of that instant, so a new action takes over without a jump.
"""

import math
from typing import NamedTuple

from PySide6.QtGui import QImage

from genium_desk.broadcast.canvas import Art
from genium_desk.broadcast.geometry import Box
from genium_desk.broadcast.scene import Item

_ENTER, _LEAVE, _MOVE, _COUNT, _DISSOLVE, _FLIP = 0.42, 0.2, 0.5, 0.55, 0.2, 0.44
_OFFSETS = {"rise": (0, 36), "drop": (0, -28), "left": (-90, 0), "right": (90, 0)}


class Tween(NamedTuple):
    start: float
    goal: float
    begins: float = -math.inf
    ends: float = -math.inf

    def progress(self, now: float) -> float:
        if now >= self.ends:
            return 1.0
        return max(0.0, (now - self.begins) / (self.ends - self.begins))

    def at(self, now: float) -> float:
        return self.goal + (self.start - self.goal) * (1 - self.progress(now)) ** 3

    def towards(self, goal: float, now: float, seconds: float, delay: float = 0) -> "Tween":
        if goal == self.goal:
            return self
        return Tween(self.at(now), goal, now + delay, now + delay + seconds)


class Sprite:
    """Art at a size. It is drawn when it is first painted."""

    __slots__ = ("art", "bleed", "h", "image", "scenery", "w")

    def __init__(self, drawing: Art, item: Item) -> None:
        self.art, self.w, self.h = drawing, item.box.w, item.box.h
        self.bleed, self.scenery = item.bleed, item.scenery
        self.image: QImage | None = None


class Pose(NamedTuple):
    x: float
    y: float
    layers: tuple[tuple[Sprite, float], ...]
    """One sprite, or those that are dissolving into one another, with their shares."""
    opacity: float
    wide: float
    tall: float
    shown: float
    """How much of its width a wipe has uncovered."""


class Actor:
    def __init__(self, item: Item, now: float, *, animate: bool, quiet: bool, wait: float) -> None:
        self.item = item
        self.leaving = False
        self.quiet = quiet
        self.x, self.y = Tween(0, item.box.x), Tween(0, item.box.y)
        self.value = Tween(0, item.number or 0)
        self.presence = Tween(0, 1)
        self.change = Tween(0, 1)
        self.sprite = Sprite(item.art, item)
        self.before: tuple[tuple[Sprite, float], ...] = ()
        if animate:
            begins = now + (0 if quiet else item.delay) + wait
            seconds = item.flight or (_LEAVE if quiet else _ENTER)
            self.presence = Tween(0, 1, begins, begins + seconds * (1 + (item.entry == "wipe")))
            if item.source and not quiet:
                start = Box.around(item.source, item.box.w, item.box.h)
                self.x = Tween(start.x, item.box.x, begins, begins + seconds)
                self.y = Tween(start.y, item.box.y, begins, begins + seconds)

    def become(self, item: Item, now: float, *, quiet: bool, dissolves: bool) -> None:
        if self.item.number is not None:
            self._update_sprite(now, 1)
        old, self.item = self.item, item
        if self.leaving:
            self.leaving = False
            self.presence = self.presence.towards(1, now, _LEAVE)
        elif item == old:
            return
        lag = 0 if quiet else item.lag
        self.x = self.x.towards(item.box.x, now, _MOVE, lag)
        self.y = self.y.towards(item.box.y, now, _MOVE, lag)
        self.value = self.value.towards(item.number or 0, now, 0 if quiet else _COUNT)
        if item.art == old.art:
            return
        if item.clock or self.presence.at(now) == 0:
            self.before, self.change = (), Tween(0, 1)
        elif item.flips:
            self._turn_over(now, quiet=quiet)
        elif dissolves:
            self.before = tuple(layer for layer in self._layers(now) if layer[1] > 0.01)
            self.change = Tween(0, 1, now, now + _DISSOLVE)
        else:
            self.before, self.change = (), Tween(0, 1)
        self.sprite = Sprite(item.art, item)

    def leave(self, now: float, *, quiet: bool) -> None:
        if self.leaving:
            return
        self.leaving = True
        if self.item.flight:
            self.change = Tween(1, 0, now, now + _LEAVE)
            return
        seconds = _LEAVE
        if self.item.sink and not quiet:
            seconds, end = _MOVE, Box.around(self.item.sink, self.item.box.w, self.item.box.h)
            self.x = self.x.towards(end.x, now, seconds)
            self.y = self.y.towards(end.y, now, seconds)
        self.presence = self.presence.towards(0, now, seconds)

    def gone(self, now: float) -> bool:
        if self.item.flight:
            return now >= self.presence.ends or (self.leaving and now >= self.change.ends)
        return self.leaving and now >= self.presence.ends

    def next_change(self, now: float, tick: float) -> float | None:
        tweens = (self.presence, self.x, self.y, self.value, self.change)
        due = [max(now, tween.begins) for tween in tweens if now < tween.ends]
        clock = self.item.clock
        if clock and clock.ends_at is not None and (left := self._left(now, tick)) > 0:
            due.append(max(now, clock.ends_at - max(0.0, left - tick)))
        return min(due, default=None)

    def pose(self, now: float, tick: float) -> Pose | None:
        item, presence = self.item, self.presence.at(now)
        if presence <= 0 or self.gone(now):
            return None
        self._update_sprite(now, tick)
        if item.flight:
            return self._in_flight(now)
        x, y, opacity, wide, tall, shown = self.x.at(now), self.y.at(now), presence, 1.0, 1.0, 1.0
        if item.source or item.sink:
            opacity = min(1.0, presence * 4)
        elif presence < 1 and not self.quiet:
            across, down = _OFFSETS.get(item.entry, (0, 0))
            x, y = x + across * (1 - presence), y + down * (1 - presence)
            if item.entry == "wipe":
                opacity, shown = 1.0, presence
            elif item.entry == "flip":
                opacity, wide = 1.0, presence
            elif item.entry == "pop":
                wide = tall = 0.6 + 0.4 * presence
        layers = self._layers(now)
        if item.flips and self.before:
            turned = self.change.progress(now)
            wide *= abs(math.cos(math.pi * turned))
            layers = self.before if turned < 0.5 else ((self.sprite, 1.0),)
        return Pose(x, y, layers, opacity, wide, tall, shown)

    def _in_flight(self, now: float) -> Pose:
        done = self.presence.progress(now)
        eased = done if self.item.tumbles else done * done * (3 - 2 * done)
        x, y = (way.start + (way.goal - way.start) * eased for way in (self.x, self.y))
        tall = 1.0
        if self.item.tumbles:
            turn = done * 14 + self.x.goal
            x, tall = x + 26 * math.sin(turn / 2), 0.25 + 0.75 * abs(math.cos(turn))
        else:
            y -= 46 * math.sin(math.pi * done)
        opacity = min(1, done * 8, (1 - done) * 8) * self.change.at(now)
        return Pose(x, y, ((self.sprite, 1.0),), opacity, 1, tall, 1)

    def _layers(self, now: float) -> tuple[tuple[Sprite, float], ...]:
        if now >= self.change.ends:
            self.before = ()
            return ((self.sprite, 1.0),)
        share = self.change.at(now)
        return (*((old, had * (1 - share)) for old, had in self.before), (self.sprite, share))

    def _turn_over(self, now: float, *, quiet: bool) -> None:
        turned = self.change.progress(now)
        if quiet:
            self.before, self.change = (), Tween(0, 1)
        elif turned >= 0.5:
            begins = now - (1 - turned) * _FLIP + (self.item.delay if turned == 1 else 0)
            self.before, self.change = ((self.sprite, 1.0),), Tween(0, 1, begins, begins + _FLIP)

    def _left(self, now: float, tick: float) -> float:
        assert self.item.clock
        return max(0, math.ceil(self.item.clock.remaining(now) / tick - 1e-4)) * tick

    def _update_sprite(self, now: float, tick: float) -> None:
        if self.item.number is not None:
            drawing = self.item.art.having(value=round(self.value.at(now)))
        elif self.item.clock:
            drawing = self.item.art.having(left=self._left(now, tick))
        else:
            return
        if drawing != self.sprite.art:
            self.sprite = Sprite(drawing, self.item)
