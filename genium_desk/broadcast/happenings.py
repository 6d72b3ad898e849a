"""What has just aired, for sound and triggers.

It is read off the audience's pictures alone, so it obeys hold and delay and can tell no secret.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from genium_desk.broadcast import director
from genium_desk.frames import Frame, Picture, SeatFrame

Kind = Literal[
    "deal", "topics", "turn", "bet", "all_in", "question", "countdown", "time_up",
    "card", "answer", "payout", "blinds_up", "exit", "winner",
]  # fmt: skip
KINDS: tuple[Kind, ...] = get_args(Kind)
_STINGS: dict[str, Kind] = {
    "topics": "topics",
    "blinds_up": "blinds_up",
    "all_in": "all_in",
    "player_out": "exit",
}


class Happening(NamedTuple):
    kind: Kind
    at: float
    """Unix time. One that lies ahead is called off if the picture moves on."""
    seats: tuple[SeatFrame, ...] = ()
    amount: int = 0


class Follower:
    """Is given each of the audience's pictures in turn."""

    def __init__(self) -> None:
        self._picture: Picture | None = None
        self._shots: list[director.Direction] = []
        self._ahead: list[Happening] = []

    def follow(self, picture: Picture, now: float) -> None:
        old, self._picture = self._picture, picture
        running = [shot for shot in self._shots if shot.until > now]
        self._ahead = [each for each in self._ahead if each.at <= now or self._holds(each, running)]
        if old is None or old.covered or picture.covered:
            self._shots, self._ahead = [], []
            return
        self._shots = director.cues(old.frame, picture, running, now)
        found = list(_clock(old, picture, now))
        if self._shots is not running:
            self._ahead = [each for each in self._ahead if each.at <= now or each.kind == "time_up"]
            found += _stings(old.frame, picture, self._shots, now)
        if not picture.quiet:
            found += _changes(old.frame, picture.frame, now)
        self._ahead = sorted(self._ahead + found, key=lambda each: each.at)

    @property
    def still_due(self) -> list[Happening]:
        return list(self._ahead)

    def take(self, now: float) -> list[Happening]:
        """Those whose time has come, each once."""
        due = [each for each in self._ahead if each.at <= now]
        del self._ahead[: len(due)]
        return due

    def _holds(self, happening: Happening, running: list[director.Direction]) -> bool:
        if happening.kind != "time_up":
            return bool(running)
        countdown = self._picture and self._picture.countdown
        return bool(countdown and countdown.ends_at == happening.at)


def _clock(old: Picture, new: Picture, now: float) -> Iterator[Happening]:
    was, ends = (each.countdown and each.countdown.ends_at for each in (old, new))
    if ends and ends > now and ends != was:
        yield Happening("time_up", ends)
        if old.frame == new.frame:
            yield Happening("countdown", now)


def _stings(
    before: Frame, picture: Picture, shots: list[director.Direction], now: float
) -> Iterator[Happening]:
    frame = picture.frame
    for shot in shots:
        if shot.sting and (kind := _STINGS.get(shot.sting.kind)):
            seats = tuple(frame.seats[seat - 1] for seat in getattr(shot.sting, "seats", ()))
            amount = frame.blinds[1] if kind == "blinds_up" else sum(seat.bet for seat in seats)
            yield Happening(kind, now, seats, amount)
        now = shot.until
    for moment in frame.moments:
        if moment.kind == "winner" and moment not in before.moments and not picture.quiet:
            winners = tuple(frame.seats[seat - 1] for seat in moment.seats)
            yield Happening("winner", now, winners, winners[0].stack)


def _changes(before: Frame, frame: Frame, now: float) -> Iterator[Happening]:
    if before.hand != frame.hand or not before.questions:
        if frame.in_hand:
            yield Happening("deal", now, amount=frame.pot)
    else:
        yield from _in_hand(before, frame, now)
    if frame.to_act and (before.to_act, before.street) != (frame.to_act, frame.street):
        yield Happening("turn", now, (frame.seats[frame.to_act - 1],), frame.to_call or 0)


def _in_hand(before: Frame, frame: Frame, now: float) -> Iterator[Happening]:
    for was, seat in zip(before.seats, frame.seats, strict=False):
        if before.in_hand and seat.stack < was.stack and seat.status == "in":
            yield Happening("bet", now, (seat,), was.bet + was.stack - seat.stack)
    asked = list(zip(before.questions, frame.questions, strict=False))
    tiebreak, was_tiebreak = frame.tiebreak, before.tiebreak
    if (tiebreak and not was_tiebreak) or any(new.asked and not old.asked for old, new in asked):
        yield Happening("question", now)
    opened = tuple(
        seat
        for was, seat in zip(before.seats, frame.seats, strict=False)
        if any(new.open and not old.open for old, new in zip(was.cards, seat.cards, strict=False))
    )
    told = tiebreak and tiebreak.open and not (was_tiebreak and was_tiebreak.open)
    if told or any(new.announced and not old.announced for old, new in asked):
        yield Happening("answer", now)
    elif opened:
        yield Happening("card", now, opened)
    paid = tuple(s for was, s in zip(before.seats, frame.seats, strict=False) if s.won > was.won)
    if paid:
        gain = sum(seat.won for seat in frame.seats) - sum(seat.won for seat in before.seats)
        yield Happening("payout", now, paid, gain)
