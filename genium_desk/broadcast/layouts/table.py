"""The table: the players around it, their bets, the pot and the topics."""

from collections.abc import Iterator

from genium_desk.broadcast.canvas import (
    SHADOW,
    Canvas,
    art,
    downward,
    oval,
    polygon,
    radial,
    ramp,
    rounded,
    veil,
)
from genium_desk.broadcast.geometry import Box
from genium_desk.broadcast.layouts import emblems, header, parts, ring
from genium_desk.broadcast.layouts.dial import shot_clock
from genium_desk.broadcast.layouts.shot import Shot, Who
from genium_desk.broadcast.palette import BLACK, WHITE, ink_on, mix
from genium_desk.broadcast.scene import Item
from genium_desk.frames import SeatFrame
from genium_desk.text import Language

_TOPICS = Box(180, 938, 1560, 88)
_CARD = (40, 54)


def table(shot: Shot) -> Iterator[Item]:
    frame, words = shot.frame, shot.words
    yield felt()
    yield Item("host", ring.HOST, art(_host, words("game.host")), "drop", 0.05, SHADOW)
    yield from _pot(shot)
    places = ring.places(len(frame.seats))
    if frame.seats:
        box = ring.button(len(frame.seats), frame.button)
        yield Item("button", box, art(_button, words("game.button_mark")), "pop", 0.2, 10)
    for index, (seat, place) in enumerate(zip(frame.seats, places, strict=True)):
        yield from _seat(shot, seat, place, index * 0.03)
    yield from parts.topics(shot, "table", _TOPICS)
    yield from header.header(shot, shot.captions.round)
    yield from _flights(shot, places)


def felt() -> Item:
    return Item("felt", ring.TABLE, art(_felt), bleed=60, scenery=True)


def _seat(shot: Shot, seat: SeatFrame, place: ring.SeatSpot, delay: float) -> Iterator[Item]:
    box, key = place.plate, ("seat", seat.seat)
    said, tone = shot.captions.state(seat)
    dim = seat.status in ("folded", "away", "out")
    cards = (
        () if not shot.frame.in_hand and not any(card.open for card in seat.cards) else seat.cards
    )
    for index, card in enumerate(cards):
        at = box.part(176 + index * 45, 3 - _CARD[1], *_CARD)
        drawing = art(parts.card, parts.Card.of(shot, card))
        yield Item((key, "card", index), at, drawing, "rise", delay + index * 0.04, flips=True)
    edge = tone if tone in ("accent", "alert") else None
    plate = Item(key, box, art(_plate, shot.who(seat), edge, dim), "rise", delay, SHADOW)
    yield plate
    stack = box.part(102, 50, parts.NAME_ROOM - 10, 42)
    yield parts.counter(
        shot, (key, "stack"), stack, seat.stack, 34, "muted" if dim else "accent", on=plate
    )
    if shot.frame.in_hand and seat.seat in (shot.frame.small_blind, shot.frame.big_blind):
        small = seat.seat == shot.frame.small_blind
        mark = shot.words("game.small_blind_mark" if small else "game.big_blind_mark")
        yield Item(
            (key, "blind"), box.part(98, -30, 72, 32), art(parts.tag, mark, "muted"), "rise", delay
        )
    yield from shot_clock(shot, seat.seat, box.part(4, (box.h - 94) / 2, 94, 94))
    if said:
        w = shot.width(said, 24) + 36
        at = Box.around((box.centre[0], box.bottom + 14), w, 34)
        yield Item(
            (key, "state", said), at, art(parts.tag, said, tone), "drop", delay * shot.opening
        )
    if seat.bet:
        chips = min(5, 1 + (seat.bet // max(1, shot.frame.blinds[1])).bit_length())
        yield Item(
            (key, "bet", shot.frame.hand, shot.frame.street),
            place.bet,
            art(_bet, shot.words.language, chips),
            delay=0.3 * shot.opening,
            bleed=8,
            number=seat.bet,
            source=box.centre,
            sink=ring.POT.centre,
        )


def _pot(shot: Shot) -> Iterator[Item]:
    box = ring.POT
    if not shot.frame.pot_shown:
        yield Item("crest", box, art(_crest, *header.titles(shot)), "fade", 0.1, SHADOW)
        return
    plate = Item("pot", box, art(_pot_plate, shot.words("game.pot")), "fade", 0.05, SHADOW)
    yield Item("heap", Box(905, box.y - 62, 110, 76), art(emblems.heap), "rise", 0.15, scenery=True)
    yield plate
    room = box.part(44, 42, box.w - 88, 90)
    yield parts.counter(
        shot, "pot sum", room, shot.frame.pot_shown, 76, "accent", "centre", on=plate
    )
    for index, line in enumerate(parts.pot_lines(shot, 2)):
        w = min(box.w, shot.width(line, 24, "bold") + 36)
        at = Box.around((960, box.bottom + 24 + index * 38), w, 34)
        yield Item(("side pot", index), at, art(_side_pot, line), "drop", 0.2)


def _flights(shot: Shot, places: tuple[ring.SeatSpot, ...]) -> Iterator[Item]:
    """Chips on their way: more to a bet that is out already, and the pot to its winners."""
    frame, before = shot.frame, shot.before
    if not before or before.hand != frame.hand or len(before.seats) != len(frame.seats):
        return
    for seat, was, place in zip(frame.seats, before.seats, places, strict=True):
        key = ("flight", frame.hand, seat.seat, seat.stack)
        if seat.won and not was.won:
            yield from parts.chip_flight(key, ring.POT.centre, place.plate.centre, 9, 0.15)
        elif seat.stack < was.stack and shot.frame.in_hand and (was.bet or not seat.bet):
            end = place.bet.centre if seat.bet else ring.POT.centre
            yield from parts.chip_flight(key, place.plate.centre, end, 3)


def _felt(c: Canvas) -> None:
    box, colours = c.box, c.colours
    accent, cloth = colours.accent, colours.table
    rail = mix(colours.panel, BLACK, 0.35) if colours.dark else mix(colours.accent, BLACK, 0.55)

    def edge(inset: float) -> Box:
        return box.inset(inset)

    c.halo(rounded(box._replace(y=18), 999), BLACK, 40, 0.9 if colours.dark else 0.4)
    c.fill(rounded(box._replace(y=16), 999), mix(rail, BLACK, 0.55))
    c.fill(rounded(box, 999), downward(box, mix(rail, WHITE, 0.2), rail, mix(rail, WHITE, 0.06)))
    for width, strength in ((22, 0.03), (12, 0.04), (4, 0.06)):
        c.stroke(rounded(edge(17), 999), veil(WHITE, strength), width)
    felt = rounded(edge(42), 999)
    light = radial(box.inset(-40, -60), mix(cloth, WHITE, 0.14), cloth, mix(cloth, BLACK, 0.72))
    c.fill(felt, light)
    c.painter.save()
    c.painter.setClipPath(felt)
    for x in range(-640, int(box.w), 56):
        c.stroke(polygon([(x, 0), (x + box.h, box.h)], closed=False), veil(WHITE, 0.035), 1.5)
        c.stroke(polygon([(x + box.h, 0), (x, box.h)], closed=False), veil(WHITE, 0.035), 1.5)
    c.painter.restore()
    lamp = accent if colours.dark else mix(accent, WHITE, 0.6)
    for width, strength in ((34, 0.05), (22, 0.08), (12, 0.16)):
        c.stroke(felt, veil(lamp, strength), width)
    bright, dull = mix(lamp, WHITE, 0.6), mix(lamp, BLACK, 0.25)
    c.stroke(felt, ramp((0, 0), (box.w, box.h), dull, bright, lamp, dull, lamp, bright, dull), 5)
    c.stroke(rounded(edge(112), 999), veil(WHITE, 0.14), 2)


def _plate(c: Canvas, who: Who, edge: str | None, dim: bool) -> None:
    colours = c.colours
    colour = c.tone(edge) if edge else None
    c.plate(c.box, colours.well if dim else None, colour, "pill", glow=bool(edge))
    emblems.face(c, who, Box(8, 8, 84, 84), colour, dim=dim)
    parts.name(c, who, Box(102, 11, parts.NAME_ROOM, 38), 32, colours.muted if dim else None)


def _host(c: Canvas, label: str) -> None:
    c.plate(c.box, shape="pill")
    c.text(label, c.box.inset(16, 4), 24, c.colours.muted, "label", "centre")


def _button(c: Canvas, letter: str) -> None:
    c.halo(oval(c.box._replace(y=2)), BLACK, 8, 0.7)
    c.fill(oval(c.box), downward(c.box, WHITE, "#d4d4d4"))
    c.stroke(oval(c.box.inset(5)), c.colours.accent, 2.5)
    c.text(letter, c.box, 28, ink_on(WHITE), "black", "centre")


def _bet(c: Canvas, language: Language, chips: int, *, value: int = 0) -> None:
    text = parts.amount(c, language, value, c.box.w - 68)
    w = min(c.box.w, c.width(text, 30, "figures") + 68)
    pill = Box.around(c.box.centre, w, 42)
    c.fill(c.outline(pill._replace(x=pill.x + 14, w=w - 14), "pill"), c.colours.well)
    c.stamp(art(emblems.pile, chips), Box(pill.x, -6, 44, 56))
    c.text(text, Box(pill.x + 50, pill.y, w - 58, pill.h), 30, face="figures")


def _pot_plate(c: Canvas, label: str) -> None:
    c.plate(c.box, edge=c.colours.accent, shape="point")
    c.text(label, Box(60, 12, c.box.w - 120, 30), 24, c.colours.muted, "label", "centre")


def _side_pot(c: Canvas, text: str) -> None:
    c.fill(c.outline(c.box, "pill"), c.colours.well)
    c.text(text, c.box.inset(12, 0), 24, align="centre")


def _crest(c: Canvas, title: str, subtitle: str) -> None:
    c.plate(c.box, edge=c.colours.accent, shape="point")
    if not header.logo(c, c.box.inset(56, 14)):
        top = Box(48, 14, c.box.w - 96, 72 if subtitle else 108)
        c.text(title.upper(), top, 60, c.colours.accent, "black", "centre", shine=True)
        c.text(subtitle, Box(48, 88, c.box.w - 96, 34), 26, face="label", align="centre")
