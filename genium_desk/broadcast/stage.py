"""One output's picture through time. The monitor, thumbnails, stills and video all use it."""

import time
from collections.abc import Hashable

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter, QRegion

from genium_desk.broadcast import director
from genium_desk.broadcast.compositor import Compositor, Placed
from genium_desk.broadcast.headless import ensure_gui
from genium_desk.broadcast.layouts import compose
from genium_desk.broadcast.layouts.shot import Shot
from genium_desk.broadcast.layouts.table import felt
from genium_desk.broadcast.motion import Actor
from genium_desk.frames import Frame, Framing, Layout, Picture
from genium_desk.text import Words
from genium_desk.theme import Look

_HANDOVER = 0.1
"""A new layout waits this long for the old one to clear."""


_CLOCK_SET_BACK = 1.0
"""A step back in time longer than this ends every move, or they would all wait for the clock."""


class Stage:
    """`size` is in device pixels, as are the regions. Times are Unix seconds.

    `background` is "theme", "transparent", "fill", "key" or a chroma colour "#rrggbb". `layout` is
    this output's own. With `ticking`, the countdown changes once a second.
    """

    def __init__(
        self,
        size: QSize,
        look: Look,
        *,
        background: str = "theme",
        layout: Layout | None = None,
        framing: Framing = "full",
        mirrored: bool = False,
        screen_name: str = "",
        ticking: bool = False,
    ) -> None:
        ensure_gui()
        self._compositor = Compositor(size, look, background, mirrored=mirrored)
        self._own_layout = layout
        self._framing = framing
        self._screen = (screen_name, size.width(), size.height())
        self._tick = 1.0 if ticking else 1 / 60 if self._compositor.context.scale > 0.5 else 1 / 10
        self._picture: Picture | None = None
        self._layout = ""
        self._cues: list[director.Direction] = []
        self._actors: dict[Hashable, Actor] = {}
        self._placed: dict[Actor, Placed] = {}
        self._moving: set[Actor] = set()
        self._dirty = QRegion(self._compositor.bounds)
        self._now = 0.0
        self._stale = self._warm = False

    def show(self, picture: Picture, now: float, *, animate: bool = True) -> None:
        self._run_cues(now)
        old, self._picture = self._picture, picture
        before = old.frame if old else None
        if picture.cover or (old and old.frame.view != picture.frame.view):
            animate = False
        self._cues = director.cues(before, picture, self._cues, now) if animate else []
        if self._own_layout:
            self._cues = _without_payout(self._cues, now)
        self._stage(now, before, animate=animate, quiet=picture.quiet)
        self._now = now

    def advance(self, now: float) -> QRegion:
        """Moves to this time, and gives what changed since the last call."""
        if not self._warm:
            self._warm_up()
        self._move_to(now)
        dirty, self._dirty = self._dirty & self._compositor.bounds, QRegion()
        return dirty

    def prepare(self, seconds: float) -> None:
        """Spends about this long drawing what waits to enter, so no frame has to draw it all."""
        end = time.perf_counter() + seconds
        waiting = (a for a in self._moving if a.sprite.image is None and not a.leaving)
        for actor in sorted(waiting, key=lambda actor: actor.presence.begins):
            if time.perf_counter() >= end:
                return
            if not actor.item.clock:
                self._compositor.image(actor.sprite)

    def next_change(self, now: float) -> float | None:
        """`now` while something moves, a later time when something is due, else None."""
        if self._stale or not self._dirty.isEmpty():
            return now
        # From the time last drawn, so that the end of a move is never skipped.
        due = [actor.next_change(self._now, self._tick) for actor in self._moving]
        due += [cue.until for cue in self._cues[:1]]
        return min((max(now, when) for when in due if when is not None), default=None)

    def paint(self, painter: QPainter, region: QRegion | None = None) -> None:
        """Replaces the region, or everything, with the picture at the time last given."""
        if self._stale:
            self._move_to(self._now)
        placed = [self._placed[actor] for actor in self._actors.values() if actor in self._placed]
        whole = QRegion(self._compositor.bounds)
        self._compositor.paint(painter, whole if region is None else region & whole, placed)

    def image(self) -> QImage:
        clear = self._compositor.background == "transparent"
        kind = QImage.Format.Format_ARGB32_Premultiplied if clear else QImage.Format.Format_RGB32
        image = QImage(self._compositor.bounds.size(), kind)
        with QPainter(image) as painter:
            self.paint(painter)
        return image

    def _warm_up(self) -> None:
        """The table and the photos take several frames' time, so they are made ready early."""
        self._warm, context = True, self._compositor.context
        for photo in context.look.photos.values():
            context.face(photo)
        if self._own_layout is None and self._picture and self._picture.frame.view == "audience":
            table = felt()
            context.kept(table.art, table.box.w, table.box.h, table.bleed)

    def _run_cues(self, now: float) -> None:
        if self._picture and now < self._now - _CLOCK_SET_BACK:
            self._cues = []
            self._stage(now, None, animate=False, quiet=True)
        while self._cues and self._cues[0].until <= now:
            self._stage(self._cues.pop(0).until, None, animate=True, quiet=False)

    def _stage(self, now: float, before: Frame | None, *, animate: bool, quiet: bool) -> None:
        """Brings the actors in line with the scene that is due."""
        assert self._picture
        cue = next(iter(self._cues), None)
        layout = director.layout_of(self._picture, self._own_layout, cue)
        taken, self._layout = layout != self._layout, layout
        live = animate and not quiet
        frame = director.frame_of(self._picture, cue)
        shot = Shot(
            self._picture,
            frame,
            Words(self._picture.language),
            self._compositor.context,
            self._screen,
            before if live else None,
            cue.sting if cue else None,
            live and taken,
            self._framing,
        )
        old, self._actors = self._actors, {}
        if not animate:
            self._dirty, self._placed, self._moving = QRegion(self._compositor.bounds), {}, set()
        wait = _HANDOVER if taken and old else 0.0
        for item in compose(layout, shot):
            identity = item.identity
            actor = old.get(identity) if animate else None
            if actor is None:
                actor = Actor(item, now, animate=animate, quiet=quiet, wait=wait)
            elif item.flight or (item == actor.item and not actor.leaving):
                self._actors[identity] = actor
                continue
            else:
                actor.become(item, now, quiet=quiet, dissolves=self._compositor.context.soft)
            self._actors[identity] = actor
            self._moving.add(actor)
        if animate:
            self._see_off(old, now, quiet=quiet or taken)
        self._stale = True

    def _see_off(self, old: dict[Hashable, Actor], now: float, *, quiet: bool) -> None:
        """Those that are no longer in the scene leave it, each from its place in the stack."""
        order = list(self._actors)
        place = 0
        for key, actor in old.items():
            if key in self._actors:
                place = order.index(key) + 1
                continue
            if quiet or not actor.item.flight:
                actor.leave(now, quiet=quiet)
            order.insert(place, key)
            place += 1
            self._moving.add(actor)
        everyone = old | self._actors
        self._actors = {key: everyone[key] for key in order}

    def _move_to(self, now: float) -> None:
        self._run_cues(now)
        self._now, self._stale = now, False
        for actor in list(self._moving):
            was, pose = self._placed.get(actor), actor.pose(now, self._tick)
            if pose != (was[1] if was else None):
                if was:
                    self._dirty += was[0]
                    del self._placed[actor]
                if pose:
                    self._placed[actor] = (self._compositor.rect(pose), pose)
                    self._dirty += self._placed[actor][0]
            if actor.gone(now):
                del self._actors[actor.item.identity]
            if actor.gone(now) or actor.next_change(now, self._tick) is None:
                self._moving.remove(actor)


def _without_payout(cues: list[director.Direction], now: float) -> list[director.Direction]:
    """An output with a layout of its own has no payout to wait for."""
    wait = max((cue.until for cue in cues if not cue.sting), default=now) - now
    return [cue._replace(until=cue.until - wait) for cue in cues if cue.sting]


def still(
    picture: Picture,
    look: Look,
    size: QSize,
    *,
    background: str = "theme",
    layout: Layout | None = None,
    framing: Framing = "full",
    mirrored: bool = False,
    screen_name: str = "",
    ticking: bool = False,
) -> QImage:
    """The picture at rest. A countdown shows what was left when it was last started or paused."""
    stage = Stage(
        size,
        look,
        background=background,
        layout=layout,
        framing=framing,
        mirrored=mirrored,
        screen_name=screen_name,
        ticking=ticking,
    )
    stage.show(picture, 0.0, animate=False)
    return stage.image()
