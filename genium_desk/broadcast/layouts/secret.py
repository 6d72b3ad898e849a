"""The host's screen and the commentators'. Both show what the audience must not see."""

from collections.abc import Iterator

from genium_desk.broadcast.canvas import SHADOW, Canvas, art
from genium_desk.broadcast.geometry import SAFE, Box
from genium_desk.broadcast.layouts import header, parts, question, showdown, stings
from genium_desk.broadcast.layouts.dial import shot_clock
from genium_desk.broadcast.layouts.shot import Shot, Who
from genium_desk.broadcast.layouts.standings import standings
from genium_desk.broadcast.layouts.tiebreak import tiebreak
from genium_desk.broadcast.palette import ink_on
from genium_desk.broadcast.scene import Item

_TURN = Box(SAFE.x, 896, 1388, 130)


def host(shot: Shot) -> Iterator[Item]:
    if not shot.frame.in_hand:
        yield from standings(shot)
        return
    area, asked, words = Box(SAFE.x, 126, SAFE.w, 756), shot.frame.spotlight, shot.words
    if shot.frame.tiebreak:
        yield from tiebreak(shot, area)
    elif asked and asked.asked:
        if asked.note:
            area = area._replace(h=area.h - 122)
            box = Box(SAFE.x, area.bottom + 12, SAFE.w, 108)
            yield Item("note", box, art(parts.note, asked.note, 44), bleed=SHADOW)
        yield from question.board(shot, asked, area, 88)
    else:
        yield from stings.topic_cards(shot, area.inset(0, 110))
    if acting := shot.seats((shot.frame.to_act or 0,)):
        drawing = art(
            _turn,
            "" if shot.picture.shot_clock else words("game.to_act"),
            shot.who(acting[0]),
            shot.captions.owed,
        )
    else:
        drawing = art(parts.note, shot.captions.what_next, 64)
    yield Item("turn", _TURN, drawing, bleed=SHADOW)
    yield from shot_clock(shot, shot.frame.to_act or 0, _TURN.part(42, 8, 114, 114))
    yield from parts.pot_plate(shot, "host", _TURN.part(1404, 0, 324, _TURN.h))
    yield from header.header(shot, shot.captions.round)


def insider(shot: Shot) -> Iterator[Item]:
    if not shot.frame.contenders:
        yield from standings(shot)
        return
    if shot.frame.tiebreak and shot.frame.layout == "question":
        yield from question.question(shot)
        return
    yield from showdown.grid(shot)
    notes = [(line, "text") for line in parts.pot_lines(shot, 2)]
    for seat in shot.seats((shot.frame.to_act or 0,)):
        notes = [(f"{seat.short or seat.name}: {shot.captions.state(seat)[0]}", "accent")]
    yield from showdown.foot(shot, notes)
    yield from header.header(shot, shot.captions.round)


def _turn(c: Canvas, label: str, who: Who, owes: str) -> None:
    box, accent = c.box, c.colours.accent
    c.plate(box, edge=accent, glow=True)
    c.text(label, Box(24, 0, 150, box.h), 36, c.colours.muted, "label", "centre")
    w = min(640, c.width(owes, 68, "black") + 64)
    parts.name(c, who, Box(190, 8, box.w - w - 220, box.h - 16), 88)
    cell = Box(box.w - w - 12, 12, w, box.h - 24)
    c.fill(c.outline(cell), accent)
    c.text(owes, cell.inset(24, 4), 68, ink_on(accent), "black", "centre")
