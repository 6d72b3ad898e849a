"""The showdown: the contenders' cards turn over, question by question."""

from collections.abc import Iterator

from genium_desk import captions
from genium_desk.broadcast.canvas import SHADOW, Canvas, art, downward, rounded
from genium_desk.broadcast.geometry import SAFE, Box
from genium_desk.broadcast.layouts import emblems, header, parts
from genium_desk.broadcast.layouts.shot import Shot, Who
from genium_desk.broadcast.layouts.standings import standings
from genium_desk.broadcast.palette import ink_on, shades
from genium_desk.broadcast.scene import Item
from genium_desk.frames import LETTERS, SeatFrame

_COLUMN, _FIRST_COLUMN, _SCORE, _LAST = 264, 500, 1300, 1440
_HEADS = 116
_FOOT = Box(SAFE.x, 966, SAFE.w, 60)


def showdown(shot: Shot) -> Iterator[Item]:
    if not shot.frame.contenders:
        yield from standings(shot)
        return
    yield from grid(shot)
    lines = parts.pot_lines(shot, 4)
    if sum(shot.width(line, 28, "bold") + 70 for line in lines) > 1280:
        lines = parts.pot_lines(shot, 2)
    yield from foot(shot, [(line, "text") for line in lines])
    yield from header.header(shot, shot.captions.round or shot.words("game.showdown"))


def foot(shot: Shot, notes: list[tuple[str, str]]) -> Iterator[Item]:
    """The pot, and a few notes beside it, each with the name of its colour."""
    pot = f"{shot.words('game.pot')} {shot.words.number(shot.frame.pot_shown)}"
    widths = [shot.width(pot, 34) + 60, *(shot.width(text, 28, "bold") + 60 for text, _ in notes)]
    widths[-1] -= max(0, sum(widths) + 10 * len(notes) - int(_FOOT.w))
    x = 960 - (sum(widths) + 10 * len(notes)) / 2
    drawings = [art(parts.tag, pot, "accent", 34), *(art(_note, *note) for note in notes)]
    for index, (drawing, w) in enumerate(zip(drawings, widths, strict=True)):
        yield Item(("foot", index), _FOOT._replace(x=x, w=w), drawing, "fade", 0.1, SHADOW)
        x += w + 10


def grid(shot: Shot) -> Iterator[Item]:
    players = sorted(
        shot.frame.contenders, key=lambda seat: (-seat.won, -(seat.score or 0), seat.seat)
    )
    tall = 124 if len(players) > 6 else 156 if len(players) > 3 else 210
    area = Box(SAFE.x, 0, SAFE.w, 954 - 130 - tall - _HEADS - 22)
    lines = parts.rows(
        area, len(players), 144 if len(players) < 4 else 112, 6 if len(players) > 6 else 10
    )
    top = 130 + (area.h - lines[-1].bottom) // 2
    yield from _recap(shot, Box(SAFE.x, top, SAFE.w, tall))
    top += tall + 14
    if shot.frame.spotlight and shot.frame.spotlight.note:
        box = Box(SAFE.x, top, _FIRST_COLUMN - 8, _HEADS)
        yield Item("remark", box, art(parts.note, shot.frame.spotlight.note, 28), "drop", 0, SHADOW)
    for index, question in enumerate(shot.frame.questions):
        extra = shot.captions.topic_note(question)
        key = "" if question.dropped else shot.captions.key(question)
        lit = question.number == shot.frame.question and shot.frame.in_hand
        box = Box(SAFE.x + _FIRST_COLUMN + index * _COLUMN, top, _COLUMN - 8, _HEADS)
        drawing = art(_head, shot.captions.topic(question), key, extra, lit)
        yield Item(("head", index), box, drawing, "drop", 0.05 * index, SHADOW)
    paid = any(seat.won for seat in players)
    last = (
        "air.winnings" if paid else "air.chance" if players[0].chance is not None else "air.stack"
    )
    for x, w, label in ((_SCORE - 8, 140, "air.score"), (_LAST, SAFE.w - _LAST, last)):
        box = Box(SAFE.x + x, top + _HEADS - 44, w, 44)
        yield Item(("head", x), box, art(_label, shot.words(label)), "drop", 0.15, SHADOW)
    scores = [seat.score or 0 for seat in players]
    # In the order of the seats, so that rows which pass each other keep their depth.
    for seat in shot.frame.contenders:
        index = players.index(seat)
        box = lines[index]._replace(y=lines[index].y + top + _HEADS + 8)
        leads = bool(seat.won) if paid else min(scores) < max(scores) == seat.score
        yield from _row(shot, seat, box, index, leads=leads, paid=paid)


def _recap(shot: Shot, box: Box) -> Iterator[Item]:
    """The question in hand, with its answer once this view may know it."""
    asked = shot.frame.spotlight
    if asked is None or not asked.asked:
        title = shot.captions.round or shot.words("game.showdown")
        yield Item("recap", box, art(_question, title, "", "", ""), "drop", 0, SHADOW)
        return
    options = dict(zip(LETTERS, asked.options, strict=False))
    letters = "" if asked.dropped else shot.captions.key(asked)
    answer = " / ".join(options[letter] for letter in asked.correct if letter in options)
    drawing = art(
        _question, asked.text, shot.captions.topic(asked), letters, answer if letters else ""
    )
    yield Item("recap", box, drawing, "drop", 0, SHADOW)


def _row(
    shot: Shot, seat: SeatFrame, box: Box, index: int, *, leads: bool, paid: bool
) -> Iterator[Item]:
    key = ("contender", seat.seat)
    drawing = art(_player, shot.who(seat), leads, bool(seat.won))
    plate = Item(key, box, drawing, "rise", 0.05 + index * 0.04, SHADOW, lag=0.9)
    yield plate
    h = min(96, box.h - 14 if box.h > 70 else box.h - 10)
    for column, card in enumerate(seat.cards):
        centre = (box.x + _FIRST_COLUMN + column * _COLUMN + _COLUMN / 2 - 4, box.centre[1])
        at = Box.around(centre, max(112, h * 1.7), h)
        drawing = art(parts.card, parts.Card.of(shot, card))
        yield Item((key, column), at, drawing, "rise", plate.delay, flips=True, lag=plate.lag)
    size, tone = min(64, int(box.h * 0.7)), "accent" if leads else "text"
    at = box.part(_SCORE, 2, 124, box.h - 4)
    yield parts.counter(shot, (key, "score"), at, seat.score or 0, size, tone, "centre", on=plate)
    at = box.part(_LAST, 2, box.w - _LAST - 28, box.h - 4)
    language = shot.words.language
    if seat.chance is not None:
        percent = captions.percent(seat.chance)
        drawing = art(_chance, min(size, 40))
        yield Item((key, "chance"), at, drawing, "rise", plate.delay, lag=plate.lag, number=percent)
    elif seat.won:
        drawing = art(parts.figure, language, size, "accent", "right", signed=True)
        yield Item((key, "won"), at, drawing, "right", 0.2, lag=plate.lag, number=seat.won)
    elif not paid and seat.status == "all_in":
        drawing = art(_all_in, shot.words("game.status_all_in"))
        yield Item((key, "all in"), at, drawing, "rise", plate.delay, lag=plate.lag)
    elif not paid:
        size = min(size, 40)
        yield parts.counter(shot, (key, "stack"), at, seat.stack, size, "muted", "right", on=plate)


def _question(c: Canvas, text: str, topic: str, letters: str, answer: str) -> None:
    box, right = c.box, c.colours.right
    cloth = c.colours.table
    c.plate(box, cloth)
    w = 0.0
    if letters:
        w = min(580, c.width(f"{letters} · {answer}", 56) + 120) if answer else 300
        cell = Box(box.w - w - 10, 10, w, box.h - 20)
        c.fill(c.outline(cell), downward(cell, *shades(right)))
        emblems.mark(c, Box.around((cell.x + 38, box.h / 2), 36, 36), ink_on(right), right=True)
        room = cell.part(72, 4, w - 88, cell.h - 8)
        said = f"{letters} · {answer}"
        said = said if answer and c.fit(said, room, 56).whole else letters
        c.text(said, room, 56, ink_on(right), align="centre")
    room = Box(32, 4, box.w - w - 64, box.h - 8)
    # This only recalls the question, so one that is too long for the strip gives way to its topic.
    c.text(
        text if text and c.fit(text, room, 52).whole else topic,
        room,
        52,
        ink_on(cloth),
        align="centre",
    )


def _head(c: Canvas, topic: str, key: str, extra: str, lit: bool) -> None:
    box, colours = c.box, c.colours
    c.plate(box, edge=colours.accent if lit else None, glow=lit)
    under = " · ".join(filter(None, (key, extra)))
    if not c.fit(topic, Box(0, 0, box.w - 16, 72), 30).whole:
        under = key or extra
        c.text(topic, Box(6, 2, box.w - 12, 86 if under else 112), 24, align="centre")
        c.text(
            under,
            Box(8, 85, box.w - 16, 29),
            24,
            colours.right if key else colours.accent,
            align="centre",
        )
        return
    c.text(topic, Box(8, 5, box.w - 16, 72 if under else box.h - 10), 32, align="centre")
    tone = colours.right if key else colours.accent
    c.text(under, Box(8, 74, box.w - 16, 38), 32, tone, "black", "centre")


def _label(c: Canvas, text: str) -> None:
    c.plate(c.box)
    c.text(text, c.box.inset(8, 0), 24, c.colours.muted, "label", "centre")


def _player(c: Canvas, who: Who, leads: bool, won: bool) -> None:
    box, accent = c.box, c.colours.accent
    c.plate(box, edge=accent if leads else None, glow=won)
    side = max(44, box.h - 20)
    x = side + 34
    if box.h >= 64:
        emblems.face(c, who, Box.around((16 + side / 2, box.h / 2), side, side))
    else:
        c.fill(rounded(Box(14, 10, 8, box.h - 20), 4), c.colours.player(who.seat))
        x = 36
    parts.name(c, who, Box(x, 3, _FIRST_COLUMN - x - 6, box.h - 6), 44)
    if won:
        emblems.crown(c, Box.around((_FIRST_COLUMN + 20, box.h / 2), 36, 30), accent)


def _chance(c: Canvas, size: int, *, value: int = 0) -> None:
    bar = Box(0, c.box.h / 2 - 9, c.box.w - 130, 18)
    c.fill(rounded(bar, c.corners), c.colours.line)
    c.fill(rounded(bar._replace(w=bar.w * value / 100), c.corners), c.colours.bet)
    c.text(f"{value}%", Box(bar.right + 4, 0, 126, c.box.h), size, face="figures", align="right")


def _all_in(c: Canvas, text: str) -> None:
    c.text(text, c.box, 32, c.colours.alert, "label", "right")


def _note(c: Canvas, text: str, tone: str) -> None:
    c.plate(c.box, shape="slant")
    c.text(text, c.box.inset(24, 8), 28, c.tone(tone), align="centre")
