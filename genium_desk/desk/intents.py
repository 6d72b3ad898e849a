"""What the operator means by "next" or by a card, from a key and from a Stream Deck alike."""

from typing import Literal, NamedTuple

from genium_desk.desk.air.live import Timer
from genium_desk.show import commands as c
from genium_desk.show.decide import decide
from genium_desk.show.decide.hand import may_reveal
from genium_desk.show.state import State


class NextStep(NamedTuple):
    kind: Literal["deal", "ask", "countdown", "stop", "cards", "key", "reveal", "pay"]
    question: int = 0
    command: c.Command | None = None
    """None where it takes more than one press: cards, a right answer, or a look at the payout."""


class CardDue(NamedTuple):
    question: int
    seat: int


def advance(state: State, timer: Timer | None = None) -> NextStep | None:
    """The one thing that the hand needs next. None while a player is to act."""
    if not state.in_hand:
        return NextStep("deal", 0, c.Deal()) if state.players and state.phase == "idle" else None
    timed = state.on_the_clock or 0
    if timer and not timer.started and state.unlogged(timed):
        return NextStep("countdown", timed, c.RunCountdown())
    if state.phase == "betting":
        return None
    if timer and timer.running:  # nothing more may air while the players think
        return NextStep("stop", timed, c.RunCountdown(action="pause"))
    if may_reveal(state) and (hidden := state.hidden_questions()):
        question = hidden[0]
        if state.unlogged(question):
            return NextStep("cards", question)
        if not state.slot(question).key:
            return NextStep("key", question)
        return NextStep("reveal", question, c.Reveal(question=question))
    if state.phase == "question":
        return NextStep("ask", state.current.round + 1, c.Ask())
    return NextStep("pay")


def card_due(state: State, after: CardDue | None = None) -> CardDue | None:
    """Whose card is logged next. None once all are in."""
    hidden = state.hidden_questions() if state.in_hand else []
    missing = [CardDue(question, seat) for question in hidden for seat in state.unlogged(question)]
    if not missing:
        return None
    # While the hand goes on, cards are for the question just asked. At the showdown they are
    # turned over from the first.
    in_order = state.phase == "showdown" or state.current.round not in hidden
    start = after or CardDue(1 if in_order else state.current.round, 0)
    same_question = [card for card in missing if card.question == start.question]
    return ([card for card in same_question if card > start] or same_question or missing)[0]


def question_for_cards(state: State) -> int | None:
    """The question that a card is for, also where it mends one that is logged."""
    if due := card_due(state):
        return due.question
    return max(state.hidden_questions(), default=None) if state.in_hand else None


def outcome(state: State, step: c.Step) -> State:
    """What a step would come to, or its refusal. Nothing is stored."""
    return decide(state, step).state
