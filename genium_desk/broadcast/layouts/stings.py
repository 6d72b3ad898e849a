"""The big moments, which sweep over the layout for a few seconds when they happen live."""

import random
from collections.abc import Iterator

from genium_desk.broadcast.canvas import SHADOW, Canvas, art, downward, polygon, ramp, veil
from genium_desk.broadcast.geometry import Box
from genium_desk.broadcast.layouts import emblems, header, parts
from genium_desk.broadcast.layouts.shot import Shot, Who
from genium_desk.broadcast.palette import BLACK, WHITE, ink_on, mix, shades
from genium_desk.broadcast.scene import Item
from genium_desk.frames import Moment, News

_BAND = Box(0, 350, 1920, 340)
_TALL_BAND = Box(0, 290, 1920, 480)


def sting(shot: Shot, moment: Moment | News) -> Iterator[Item]:
    words, key = shot.words, ("sting", moment)
    if moment.kind == "topics":
        yield Item("tall band", _TALL_BAND, art(_band, "accent"), "wipe", bleed=40)
        title = words("air.topics")
        box = Box.around((960, _TALL_BAND.y + 4), shot.width(title, 52, "shout") + 120, 84)
        yield Item(
            (key, "title"),
            box,
            art(header.banner, title, "", "accent", box.w, 52),
            "drop",
            0.1,
            SHADOW,
        )
        yield from topic_cards(shot, Box(220, 376, 1480, 340), "announced")
        return
    seats = shot.seats((moment.seat or 0,) if isinstance(moment, News) else moment.seats)
    players = tuple(shot.who(seat) for seat in seats)
    tone, about = "alert", parts.names(players)
    if isinstance(moment, News) and (news := shot.captions.news):
        word, about, tone, _ = news
    elif moment.kind == "blinds_up":
        word, tone, about = words("air.blinds_up"), "bet", shot.captions.stakes
    elif moment.kind == "all_in":
        word = words("air.all_in")
        if staked := sum(seat.bet for seat in seats):
            about += " · " + words.number(staked)
    else:
        word = words("air.player_outs" if len(seats) > 1 else "air.player_out")
        if len(seats) == 1:
            about += " · " + words("air.place", number=seats[0].place)
    yield Item(("band", tone), _BAND, art(_band, tone), "wipe", bleed=40)
    w = min(1280, max(shot.width(word, 168, "shout"), shot.width(about, 56, "bold")) + 60)
    x = 960 - (w + 300) / 2
    drawing = art(emblems.chip) if moment.kind == "last_hand" else art(_rise)
    if players:
        drawing = art(_portraits, players[:4], tone, moment.kind == "player_out")
    yield Item((key, "who"), Box(x, 390, 260, 260), drawing, "pop", 0.15)
    yield Item((key, "word"), Box(x + 292, 376, w, 200), art(_word, word, tone), "right", 0.2)
    yield Item((key, "about"), Box(x + 304, 572, w, 80), art(_about, about), "right", 0.3)


def topic_cards(shot: Shot, row: Box, key: str = "topic card") -> Iterator[Item]:
    w = (row.w - 64) / 3
    for index, question in enumerate(shot.frame.questions):
        extra = shot.captions.topic_note(question)
        drawing = art(_topic_card, question.number, shot.captions.topic(question), extra)
        box = row.part(index * (w + 32), 0, w, row.h)
        yield Item((key, index), box, drawing, "flip", 0.25 + index * 0.3, SHADOW)


def confetti(shot: Shot) -> Iterator[Item]:
    scatter = random.Random(shot.frame.hand)
    for index in range(70):
        x, tone = scatter.uniform(40, 1880), ("accent", "text", "accent", "bet")[index % 4]
        yield Item(
            ("confetti", index),
            Box(x + scatter.uniform(-160, 160), 1100, 12 + index % 3 * 4, 20),
            art(_scrap, tone),
            delay=0.4 + scatter.uniform(0, 2.6),
            source=(x, -20),
            flight=scatter.uniform(2.2, 3.4),
            tumbles=True,
            scenery=True,
        )


def _band(c: Canvas, tone: str) -> None:
    box, colours, colour = c.box, c.colours, c.tone(tone)
    if c.context.soft:
        shade = veil(BLACK, 0.6 if colours.dark else 0.25)
        c.rect(Box(0, -40, box.w, 40), ramp((0, -40), (0, 0), veil(BLACK, 0), shade))
        c.rect(Box(0, box.h, box.w, 40), ramp((0, box.h), (0, box.h + 40), shade, veil(BLACK, 0)))
    c.rect(box, downward(box, colours.well, colours.panel, colours.well))
    lean = box.h * 0.3
    for x, w, strength in ((-lean, 110 + lean, 1), (130, 44, 0.6), (196, 20, 0.3), (236, 8, 0.16)):
        stripe = [(x + lean, 0), (x + lean + w, 0), (x + w, box.h), (x, box.h)]
        stripe = [(across - 110, down) for across, down in stripe]
        for points in (stripe, [(box.w - across, box.h - down) for across, down in stripe]):
            c.fill(polygon(points), veil(colour, strength))
    for y in (0, box.h - 6):
        edge = ramp((0, 0), (box.w, 0), colour, mix(colour, WHITE, 0.7), colour)
        c.rect(Box(0, y, box.w, 6), edge)


def _portraits(c: Canvas, players: tuple[Who, ...], tone: str, dim: bool) -> None:
    side = c.box.w if len(players) == 1 else c.box.w / 2 - 3
    spots = {2: ((0, 0.5), (1, 0.5)), 3: ((0.5, 0.1), (0, 1), (1, 1))}
    corners = spots.get(len(players), ((0, 0), (1, 0), (0, 1), (1, 1)))
    for who, (x, y) in zip(players, corners, strict=False):
        box = Box(x * (c.box.w - side), y * (c.box.h - side), side, side)
        emblems.face(c, who, box, c.tone(tone), dim=dim)


def _rise(c: Canvas) -> None:
    """Stacks that grow."""
    for index, tone in enumerate(("alert", "accent", "bet")):
        c.stamp(art(emblems.pile, 4 + index * 5, tone), Box(index * 88, 0, 84, c.box.h - 16))


def _word(c: Canvas, word: str, tone: str) -> None:
    c.text(word, Box(12, 0, c.box.w - 42, c.box.h), 168, c.tone(tone), "shout", shine=True)


def _about(c: Canvas, text: str) -> None:
    c.text(text, c.box, 56)


def _topic_card(c: Canvas, number: int, topic: str, extra: str) -> None:
    box, cloth = c.box, c.colours.table
    c.plate(box, cloth, c.colours.accent, glow=True)
    c.stroke(c.outline(box.inset(16)), veil(ink_on(cloth), 0.25), 1.5)
    parts.badge(c, str(number), Box.around((box.w / 2, 76), 80, 80), c.colours.accent)
    room = Box(36, 124, box.w - 72, box.h - 190)
    c.text(topic, room, 76, ink_on(cloth), "black", "centre")
    c.text(extra, Box(36, box.h - 64, box.w - 72, 40), 28, ink_on(cloth), "label", "centre")


def _scrap(c: Canvas, tone: str) -> None:
    c.rect(c.box, downward(c.box, *shades(c.tone(tone))))
