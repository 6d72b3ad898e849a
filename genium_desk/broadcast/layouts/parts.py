"""Pieces that several layouts are built from."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from genium_desk.broadcast.canvas import SHADOW, Align, Canvas, art, downward, oval, rounded
from genium_desk.broadcast.geometry import Box, Point
from genium_desk.broadcast.layouts import emblems
from genium_desk.broadcast.layouts.shot import Shot, Who
from genium_desk.broadcast.palette import WHITE, ink_on, shades
from genium_desk.broadcast.scene import Entry, Item
from genium_desk.broadcast.typeset import LEADING, SMALLEST
from genium_desk.frames import CardFrame
from genium_desk.text import Language, Words

NAME_ROOM = 250
"""Every layout gives a name at least this width."""


def name(
    c: Canvas, who: Who, box: Box, size: int, colour: str | None = None, align: Align = "left"
) -> None:
    """The full name, unless the player has a short one and the full one would be cramped."""
    one_line = box.inset(0, max(0, box.h - size * LEADING - 1) / 2)
    if c.fit(who.name, one_line, size, least=max(SMALLEST, size * 2 // 3)).whole:
        box = one_line
    full = c.fit(who.name, box, size)
    cramped = not full.whole or full.size < size * 0.8
    use_short = who.short and cramped and (not full.whole or c.fit(who.short, box, size).whole)
    c.text(who.short if use_short else who.name, box, size, colour, "bold", align)


def names(players: tuple[Who, ...]) -> str:
    return ", ".join(who.short or who.name for who in players)


def amount(c: Canvas, language: Language, value: int, room: float, *, signed: bool = False) -> str:
    """A number is never cut short: where its digits have no room, it is given in millions."""
    words = Words(language)
    text = words.number(value, signed=signed)
    if c.width(text, SMALLEST, "figures") <= room:
        return text
    return words("air.millions", number=words.number(round(value / 1_000_000), signed=signed))


def figure(
    c: Canvas,
    language: Language,
    size: int,
    tone: str,
    align: Align,
    *,
    value: int = 0,
    signed: bool = False,
) -> None:
    text = amount(c, language, value, c.box.w, signed=signed)
    c.text(text, c.box, size, c.tone(tone), "figures", align, shine=size >= 60)


def counter(
    shot: Shot,
    key: Hashable,
    box: Box,
    value: int,
    size: int,
    tone: str = "accent",
    align: Align = "left",
    *,
    on: Item,
) -> Item:
    """A number that counts to each new value. It comes and goes with the plate that it is on."""
    drawing = art(figure, shot.words.language, size, tone, align)
    return Item(key, box, drawing, on.entry, on.delay, lag=on.lag, number=value)


def tag(c: Canvas, text: str, tone: str, size: int = 24) -> None:
    c.tag(text, c.box, c.tone(tone), size)


def note(c: Canvas, text: str, size: int) -> None:
    c.plate(c.box)
    c.text(text, c.box.inset(28, 8), size, align="centre")


class Card(NamedTuple):
    """One answer card as it is to be drawn."""

    side: str
    """"none" while it is not chosen, "back", or "face"."""
    letter: str = ""
    right: bool | None = None

    @classmethod
    def of(cls, shot: Shot, card: CardFrame) -> "Card":
        if card.open:
            return cls("face", shot.words.letter(card.choice) if card.choice else "—", card.right)
        return cls("back" if card.logged else "none")


def card(c: Canvas, shown: Card) -> None:
    box, colours = c.box, c.colours
    path = rounded(box.inset(1), min(c.corners, box.h * 0.13))
    if shown.side == "back":
        c.stamp(art(emblems.card_back), box)
        return
    if shown.side == "none":
        c.fill(path, colours.well)
        c.stroke(path, colours.line, 2)
        dot = min(box.w, box.h) * 0.3
        c.fill(emblems.star(Box.around(box.centre, dot * 1.4, dot * 1.4), 4, 0.36), colours.line)
        return
    fill = {True: colours.right, False: colours.well, None: WHITE}[shown.right]
    ink = colours.alert if shown.right is False else ink_on(fill)
    c.fill(path, downward(box, *shades(fill)))
    c.stroke(path, {True: fill, False: colours.alert, None: colours.line}[shown.right], 2)
    letter = box
    if shown.right is not None and box.w > box.h:
        size = min(box.h * 0.42, box.w * 0.24)
        letter = Box(box.w * 0.1, 0, box.w * 0.46, box.h)
        emblems.mark(c, Box.around((box.w * 0.72, box.h / 2), size, size), ink, right=shown.right)
    elif shown.right is not None:
        letter = Box(0, 2, box.w, box.h - 20)
        emblems.mark(c, Box.around((box.w / 2, box.h - 12), 13, 13), ink, right=shown.right)
    c.text(shown.letter, letter, max(24, int(letter.h * 0.66)), ink, "black", "centre")


def badge(c: Canvas, text: str, box: Box, fill: str) -> None:
    """A letter or a number on a disc."""
    shape = oval(box) if c.corners > 8 else c.outline(box)
    c.fill(shape, downward(box, *shades(fill)))
    c.text(text, box, max(24, int(box.h * 0.56)), ink_on(fill), "black", "centre")


def topics(shot: Shot, key: str, row: Box, entry: Entry = "rise") -> Iterator[Item]:
    """The hand's topics side by side. The one in play is lit, and those played are ticked."""
    gap = 16
    w = (row.w - 2 * gap) / 3
    for index, question in enumerate(shot.frame.questions):
        lit = shot.frame.in_hand and question.number == shot.frame.question
        drawing = art(
            _topic,
            question.number,
            shot.captions.topic(question),
            lit,
            question.asked,
        )
        box = row.part(index * (w + gap), 0, w, row.h)
        delay = 0.1 + index * 0.08
        yield Item((key, "topic", index), box, drawing, entry, delay, SHADOW)
        if extra := shot.captions.topic_note(question):
            wide = shot.width(extra, 24) + 32
            drawing = art(tag, extra, "alert" if question.dropped else "accent")
            yield Item(
                (key, index, extra), box.part(w - wide - 36, -26, wide, 30), drawing, entry, delay
            )


def _topic(c: Canvas, number: int, topic: str, lit: bool, asked: bool) -> None:
    colours, box = c.colours, c.box
    c.plate(box, edge=colours.accent if lit else None, shape="pill", glow=lit)
    size = min(56, box.h - 24)
    disc = Box.around((box.h / 2 + 2, box.h / 2), size, size)
    if asked and not lit:
        badge(c, "", disc, colours.line)
        emblems.mark(c, disc.inset(size * 0.28), ink_on(colours.line), right=True)
    else:
        badge(c, str(number), disc, colours.accent)
    room = Box(disc.right + 16, 5, box.w - disc.right - 40, box.h - 10)
    c.text(topic, room, 36, colours.muted if asked and not lit else colours.text)


def pot_lines(shot: Shot, most: int) -> list[str]:
    """The main pot and the side pots, the later ones added up where there are too many to list."""
    words, pots = shot.words, shot.frame.pots
    if len(pots) < 2:
        return []
    lines = [words("air.main_pot", amount=pots[0].amount)]
    if len(pots) == 2:
        return [*lines, words("air.side_pot", amount=pots[1].amount)]
    if len(pots) <= most:
        sides = enumerate(pots[1:], 1)
        return lines + [words("air.nth_side_pot", number=n, amount=p.amount) for n, p in sides]
    return [*lines, words("air.side_pots", n=len(pots) - 1, amount=sum(p.amount for p in pots[1:]))]


def pot_plate(shot: Shot, key: str, box: Box, entry: Entry = "rise") -> Iterator[Item]:
    plate = Item((key, "pot"), box, art(_pot, shot.words("game.pot")), entry, 0.1, SHADOW)
    yield plate
    room = box.part(16, 40, box.w - 32, box.h - 46)
    size = min(80, int(room.h * 0.84))
    yield counter(
        shot, (key, "pot", "sum"), room, shot.frame.pot_shown, size, "accent", "centre", on=plate
    )


def _pot(c: Canvas, label: str) -> None:
    c.plate(c.box, edge=c.colours.accent)
    c.text(label, Box(16, 10, c.box.w - 32, 30), 24, c.colours.muted, "label", "centre")


def chip_flight(
    key: Hashable, start: Point, end: Point, chips: int, delay: float = 0
) -> Iterator[Item]:
    for index in range(chips):
        box = Box.around((end[0] + (index * 17) % 30 - 15, end[1] + (index * 11) % 20 - 10), 40, 40)
        drawing = art(emblems.chip, ("accent", "bet", "alert")[index % 3])
        wait = delay + index * 0.06
        yield Item((key, index), box, drawing, delay=wait, source=start, flight=0.5, scenery=True)


def rows(area: Box, count: int, tallest: int, gap: int) -> list[Box]:
    """Rows of a list, from the top of the area."""
    pitch = min(tallest + gap, int((area.h + gap) / max(1, count)))
    return [area.part(0, index * pitch, area.w, pitch - gap) for index in range(count)]
