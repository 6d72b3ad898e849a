"""What a screen may know.

A `Frame` is made for one view and depends on the game alone. A `Picture` is a frame
with the producer's choices. Neither holds anything that its view must not see.
"""

from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from genium_desk.text import Language

View = Literal["audience", "host", "insider"]
Layout = Literal[
    "table",
    "question",
    "showdown",
    "standings",
    "lower_third",
    "player",
    "chips",
    "slate",
    "test_card",
]
Framing = Literal["full", "camera"]
"""Over a camera the game is told in straps, which leave room for faces."""
Phase = Literal["idle", "betting", "question", "reveal", "showdown", "over"]
Status = Literal["in", "folded", "all_in", "away", "out"]
Action = Literal["small_blind", "big_blind", "fold", "check", "call", "bet", "raise", "all_in"]
Letter = Literal["A", "B", "C", "D", "E", "F"]

VIEWS: tuple[View, ...] = get_args(View)
LAYOUTS: tuple[Layout, ...] = get_args(Layout)
LETTERS: tuple[Letter, ...] = get_args(Letter)


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class CardFrame(_Part):
    """One player's card for one question."""

    logged: bool = False
    open: bool = False
    """Whether this view sees the card's face. An open card with no choice was not given."""
    choice: Letter | None = None
    right: bool | None = None


class SeatFrame(_Part):
    seat: int
    name: str
    short: str = ""
    """The name to use on air where there is little room, if the player has one."""
    caption: str = ""
    person: str = ""
    """Stays the same through a rename and changes with a replacement. Photos hang on it."""
    stack: int
    bet: int = 0
    status: Status = "in"
    action: Action | None = None
    """The player's last action in this betting round."""
    cards: tuple[CardFrame, ...] = ()
    """Three for a contender, also once the hand is paid; none for anybody else."""
    score: int | None = None
    """The points of the cards that this view sees; null for all but contenders."""
    chance: float | None = None
    """The insider's only: the expected share of the main pot, from 0 to 1."""
    won: int = 0
    """Chips taken from the pots of the hand just paid."""
    change: int = 0
    """What the hand just paid did to the stack."""
    place: int = 1
    """By chips, those in the pot included. Players who are level share a place."""
    hands_won: int = 0
    right_answers: int = 0
    answers: int = 0
    """How many of the player's cards were revealed, in the hands that are paid."""


class QuestionFrame(_Part):
    number: int
    topic: str = ""
    points: int = 1
    asked: bool = False
    revealed: bool = False
    announced: bool = False
    """Its right answer is public, though the cards may not be."""
    dropped: bool = False
    """Thrown out of the scoring by the jury."""
    text: str = ""
    """Empty until it is asked, and where the host reads from paper."""
    lines: tuple[str, ...] = ()
    """The text again, where it keeps its lines."""
    options: tuple[str, ...] = ()
    correct: tuple[Letter, ...] = ()
    """Empty until this view may know it. The jury may accept more than one."""
    note: str = ""
    """For the host and the insider."""


class PotFrame(_Part):
    amount: int
    seats: tuple[int, ...]
    winners: tuple[int, ...] = ()


class Moment(_Part):
    """A big moment, for as long as it is the last thing that happened."""

    kind: Literal["topics", "blinds_up", "all_in", "player_out", "winner"]
    seats: tuple[int, ...] = ()


class News(_Part):
    """What has just changed about the game itself, until something else happens."""

    kind: Literal["joined", "rebuy", "last_hand"]
    seat: int | None = None
    amount: int = 0
    hand: int = 0
    """The number of the last hand."""


class GuessFrame(_Part):
    seat: int
    logged: bool = False
    open: bool = False
    """Whether this view sees it. An open guess with no value was not given."""
    value: int | float | None = None
    off_by: int | float | None = None
    nearest: bool = False


class TiebreakFrame(_Part):
    text: str = ""
    open: bool = False
    """Whether the answer and the guesses are public."""
    answer: int | float | None = None
    guesses: tuple[GuessFrame, ...] = ()


class ChartPoint(_Part):
    hand: int
    stacks: tuple[int, ...]


class Frame(_Part):
    view: View = "audience"
    title: str = ""
    rehearsal: bool = False
    layout: Layout = "slate"
    """What Auto shows."""
    lead_in: Layout | None = None
    """Where a hand was just paid: the layout on which Auto shows the payout first."""
    moments: tuple[Moment, ...] = ()
    hand: int = 0
    max_hands: int | None = None
    phase: Phase = "idle"
    round: int = 0
    """How many questions have been asked."""
    street: int = 0
    """The betting round, open or last closed: 0 is the preflop, 3 the river."""
    blinds: tuple[int, int] = (25, 50)
    ante: int = 0
    button: int = 0
    """The button lies just before this place, clockwise. The host's place is 0."""
    small_blind: int | None = None
    big_blind: int | None = None
    to_act: int | None = None
    to_call: int | None = None
    pot: int = 0
    """The chips in play, the open round's bets included; 0 between hands."""
    pots: tuple[PotFrame, ...] = ()
    """The closed rounds' chips, main pot first; between hands, the pots just paid."""
    seats: tuple[SeatFrame, ...] = ()
    questions: tuple[QuestionFrame, ...] = ()
    """The three of the hand in play or just paid."""
    question: int | None = None
    """The number of the question last asked or revealed."""
    answer_seconds: int = 0
    tiebreak: TiebreakFrame | None = None
    """Where there is one, the `question` layout shows it."""
    last_hand: bool = False
    """Whether the hand in play, or else the next one, ends the game."""
    news: News | None = None
    chart: tuple[ChartPoint, ...] = ()
    """The stacks at the start and after each hand, thinned out in a long game."""

    @property
    def in_hand(self) -> bool:
        return self.phase not in ("idle", "over")

    @property
    def contenders(self) -> list[SeatFrame]:
        return [seat for seat in self.seats if seat.cards]

    @property
    def ranking(self) -> list[SeatFrame]:
        return sorted(self.seats, key=lambda seat: (seat.place, seat.seat))

    @property
    def spotlight(self) -> QuestionFrame | None:
        """The question last asked or revealed."""
        return next((each for each in self.questions if each.number == self.question), None)

    @property
    def pot_shown(self) -> int:
        """The chips in play, or those just paid."""
        return self.pot or sum(pot.amount for pot in self.pots)


class Countdown(_Part):
    seconds: float
    left: float
    """What was left when it was last started or paused."""
    ends_at: float | None = None
    """Unix time of its end, while it runs."""

    def remaining(self, now: float) -> float:
        if self.ends_at is None:
            return self.left
        return min(self.left, max(0.0, self.ends_at - now))


class Picture(_Part):
    frame: Frame = Frame.model_construct()
    language: Language = "ru"
    layout: Layout | None = None
    """The producer's choice; null follows the frame."""
    cover: Literal["clear", "slate"] | None = None
    """Takes the place of any layout, also on an output that has a layout of its own."""
    seat: int | None = None
    """Whom the `player` layout shows; null for the player to act, or else the leader."""
    countdown: Countdown | None = None
    shot_clock: Countdown | None = None
    """For the player to act."""
    quiet: bool = Field(default=False, validation_alias="cut", serialization_alias="cut")
    """Reached by an undo or a correction: it changes with no moment and no moving chips."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    @property
    def covered(self) -> bool:
        """Whether something else is on air in place of the game."""
        return covers(self.cover, self.layout)

    def without_what_is_covered(self) -> "Picture":
        """For those who are sent the picture, and would otherwise have to hide the game."""
        if not self.covered:
            return self
        frame = Frame(title=self.frame.title, rehearsal=self.frame.rehearsal)
        layout = None if self.cover else self.layout
        return Picture(frame=frame, language=self.language, cover=self.cover, layout=layout)


def covers(cover: str | None, layout: Layout | None) -> bool:
    return bool(cover) or layout in ("slate", "test_card")
