"""All that a layout is made from."""

from typing import NamedTuple

from genium_desk.broadcast.render_context import RenderContext
from genium_desk.broadcast.typeset import Face, ems
from genium_desk.frames import Frame, Moment, Picture, QuestionFrame, SeatFrame
from genium_desk.text import Words


class Who(NamedTuple):
    """A player, without the figures that change with each bet."""

    seat: int
    name: str
    short: str
    photo: str | None


class Shot(NamedTuple):
    picture: Picture
    frame: Frame
    words: Words
    context: RenderContext
    screen: tuple[str, int, int]
    before: Frame | None = None
    """The frame that was up until now, where the change is played live."""
    sting: Moment | None = None
    opening: bool = False
    """Whether the layout has just come up, live."""

    def who(self, seat: SeatFrame) -> Who:
        return Who(seat.seat, seat.name, seat.short, self.context.look.photos.get(seat.person))

    def seats(self, numbers: tuple[int, ...]) -> list[SeatFrame]:
        return [seat for seat in self.frame.seats if seat.seat in numbers]

    def width(self, text: str, size: int, face: Face = "label") -> int:
        shown = text.upper() if face in ("label", "shout") else text
        return int(ems(self.context.families, face, shown) * size) + 2

    def topic(self, question: QuestionFrame) -> str:
        return question.topic or self.words("game.question", number=question.number)

    @property
    def question(self) -> QuestionFrame | None:
        """The question last asked or revealed."""
        return next((q for q in self.frame.questions if q.number == self.frame.question), None)

    @property
    def in_hand(self) -> bool:
        return self.frame.phase not in ("idle", "over")

    @property
    def contenders(self) -> list[SeatFrame]:
        return [seat for seat in self.frame.seats if seat.cards]

    @property
    def ranking(self) -> list[SeatFrame]:
        return sorted(self.frame.seats, key=lambda seat: (seat.place, seat.seat))

    @property
    def pot(self) -> int:
        """The chips in play, or those just paid."""
        return self.frame.pot or sum(pot.amount for pot in self.frame.pots)

    def state(self, seat: SeatFrame) -> tuple[str, str]:
        """What to say of a player now, and the name of its colour."""
        words = self.words
        if seat.won:
            return words("air.wins", amount=seat.won), "accent"
        if seat.seat == self.frame.to_act:
            owed = self.frame.to_call
            return words("air.to_call", amount=owed) if owed else words("game.to_act"), "accent"
        if seat.status == "all_in" and self.in_hand:
            return words("game.status_all_in"), "alert"
        if seat.status in ("folded", "away", "out"):
            return words(f"game.status_{seat.status}"), "line"
        if seat.action in ("check", "call", "bet", "raise"):
            return words(f"game.action_{seat.action}"), _ACTION_TONES[seat.action]
        return "", "line"


_ACTION_TONES = {"check": "muted", "call": "right", "bet": "bet", "raise": "bet"}
