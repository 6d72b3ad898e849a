"""Over the camera: the players still in, the pot and the topics. The middle stays clear."""

from collections.abc import Iterator

from genium_desk import captions
from genium_desk.broadcast.canvas import SHADOW, Canvas, art
from genium_desk.broadcast.geometry import SAFE, Box
from genium_desk.broadcast.layouts import emblems, header, parts
from genium_desk.broadcast.layouts.dial import shot_clock
from genium_desk.broadcast.layouts.shot import Shot, Who
from genium_desk.broadcast.scene import Entry, Item
from genium_desk.frames import SeatFrame

_TILE, _PITCH, _COLUMN = (540, 84), 92, 5
_POT = Box(SAFE.x, 930, 540, 96)
_TOPICS = Box(652, 930, 1172, 96)


def lower_third(shot: Shot) -> Iterator[Item]:
    frame, words = shot.frame, shot.words
    players = [seat for seat in frame.seats if seat.cards or seat.won]
    players = players or [seat for seat in frame.seats if seat.status != "out"]
    split = len(players) if len(players) <= _COLUMN else (len(players) + 1) // 2
    foot = _POT.y - (24 if any(shot.captions.topic_note(q) for q in frame.questions) else 6)
    for on_right, column in enumerate((players[:split], players[split:])):
        x = SAFE.right - _TILE[0] if on_right else SAFE.x
        for index, seat in enumerate(column):
            box = Box(x, foot - (len(column) - index) * _PITCH, *_TILE)
            yield from _tile(shot, seat, box, index * 0.05, on_right=bool(on_right))
    hand = shot.captions.short_hand
    if shot.frame.pot_shown:
        plate = Item("low pot", _POT, art(_pot, words("game.pot"), hand, ""), "left", 0, SHADOW)
        yield plate
        room = _POT.part(180, 6, 334, 84)
        yield parts.counter(
            shot, "low pot sum", room, shot.frame.pot_shown, 68, "accent", "right", on=plate
        )
    else:
        drawing = art(_pot, words("game.blinds"), hand, shot.captions.stakes)
        yield Item("low pot", _POT, drawing, "left", 0, SHADOW)
    yield from parts.topics(shot, "low", _TOPICS)
    if said := shot.captions.headline:
        word, about, tone, _ = said
        w = shot.width(word, 44, "shout") + 70
        whole = min(SAFE.w, w + shot.width(about, 42, "bold") + 50) if about else w
        box = Box(SAFE.x, foot - split * _PITCH - 86, whole, 72)
        yield Item(
            ("low", said), box, art(header.banner, word, about, tone, w, 44), "wipe", 0.15, SHADOW
        )
    yield from header.marks(shot)


def _tile(shot: Shot, seat: SeatFrame, box: Box, delay: float, *, on_right: bool) -> Iterator[Item]:
    key = ("low", seat.seat, on_right)
    entry: Entry = "right" if on_right else "left"
    said, tone = shot.captions.state_with_bet(seat), shot.captions.state(seat)[1]
    drawing = art(_player, shot.who(seat), said, "muted" if tone == "line" else tone)
    plate = Item(key, box, drawing, entry, delay, SHADOW)
    yield plate
    yield from shot_clock(shot, seat.seat, box.part(6, 3, box.h - 6, box.h - 6))
    room = box.part(346, 6, 176, 40)
    yield parts.counter(shot, (key, "stack"), room, seat.stack, 32, "accent", "right", on=plate)
    held = [
        card for card, asked in zip(seat.cards, shot.frame.questions, strict=False) if asked.asked
    ]
    reach = 8
    if seat.chance is not None:
        at = Box(box.x - 120 if on_right else box.right + 8, box.y + 7, 112, 70)
        yield Item(
            (key, "chance"), at, art(_chance), entry, delay, number=captions.percent(seat.chance)
        )
        reach += 118
    x = box.x - reach - len(held) * 56 + 6 if on_right else box.right + reach
    for index, card in enumerate(held):
        drawing = art(parts.card, parts.Card.of(shot, card))
        at = Box(x + index * 56, box.y + 7, 50, 70)
        yield Item((key, index), at, drawing, entry, delay, flips=True)


def _player(c: Canvas, who: Who, said: str, tone: str) -> None:
    edge = c.tone(tone) if tone in ("accent", "alert") else None
    c.plate(c.box, edge=edge, glow=bool(edge))
    emblems.face(c, who, Box(10, 9, 66, 66), edge)
    parts.name(c, who, Box(88, 6, parts.NAME_ROOM + 4, 40), 32)
    c.text(said, Box(88, 46, c.box.w - 104, 32), 24, c.tone(tone), "label")


def _pot(c: Canvas, label: str, hand: str, blinds: str) -> None:
    c.plate(c.box, edge=c.colours.accent)
    c.text(label, Box(24, 12 if hand else 28, 152, 40), 30, face="label")
    c.text(hand, Box(24, 52, 152, 32), 24, c.colours.muted)
    c.text(blinds, Box(184, 6, 332, 84), 52, c.colours.accent, "figures", "right")


def _chance(c: Canvas, *, value: int = 0) -> None:
    c.fill(c.outline(c.box), c.colours.well)
    c.text(f"{value}%", c.box.inset(6), 34, c.colours.bet, "figures", "centre")
