"""Who beats whom at a showdown (H3, F7–F9), by every card and guess that is logged."""

from decimal import Decimal
from fractions import Fraction
from itertools import groupby

from genium_desk.rules.odds import pot_chances
from genium_desk.rules.pots import build_pots
from genium_desk.rules.settings import MAX_PLAYERS
from genium_desk.show.state import State

# A strength is one number. From its high digits to its low ones: the score, the later questions,
# and the place in the tie-breaks.
_QUESTION = MAX_PLAYERS
_POINT = _QUESTION * 2**3


def _later_question(state: State, number: int) -> int:
    return _QUESTION << (number - 1) if state.current.rules.tie == "last_question" else 0


def _by_cards(state: State, seat: int) -> int:
    slots = enumerate(state.current.slots, 1)
    right = (number for number, slot in slots if slot.is_right(seat) and not slot.dropped)
    later = sum(_later_question(state, number) for number in right)
    return state.score(seat, revealed_only=False) * _POINT + later


def strengths(state: State) -> dict[int, int]:
    """For each contender; the greater wins."""

    def misses(seat: int) -> list[Decimal]:
        each = (held.off_by(seat) for held in state.current.tiebreaks)
        return [Decimal("Infinity") if off_by is None else off_by for off_by in each]

    worst_first = sorted(map(misses, state.contenders), reverse=True)
    return {s: _by_cards(state, s) + worst_first.index(misses(s)) for s in state.contenders}


def order_by_scores(state: State) -> list[list[int]]:
    """The contenders, best first, with those who are level together."""
    strength = strengths(state)
    best_first = sorted(strength, key=lambda seat: -strength[seat])
    return [list(level) for _, level in groupby(best_first, strength.__getitem__)]


def jury_order(state: State, named: list[list[int]]) -> list[list[int]]:
    """Those whom the jury named, in its order, and then the rest by their scores."""
    placed = {seat for level in named for seat in level}
    rest = ([seat for seat in level if seat not in placed] for level in order_by_scores(state))
    return [*named, *filter(None, rest)]


def tied_seats(state: State) -> list[int]:
    """Those whose cards make them one of several best players of some pot."""
    tied: set[int] = set()
    for pot in build_pots(state.seats):
        strength = {seat: _by_cards(state, seat) for seat in pot.seats}
        best = [seat for seat in pot.seats if strength[seat] == max(strength.values())]
        tied.update(best if len(best) > 1 else ())
    return sorted(tied)


def chances(state: State) -> dict[int, Fraction]:
    """Each contender's expected share of the main pot. An unknown card counts as given."""
    rules, outlook = state.current.rules, {}
    for seat, strength in strengths(state).items():
        swings = [
            (points + rules.penalty) * _POINT + _later_question(state, number)
            for number, (slot, points) in enumerate(
                zip(state.current.slots, rules.points, strict=True), 1
            )
            if not slot.dropped and (seat not in slot.cards or (slot.cards[seat] and not slot.key))
        ]
        outlook[seat] = strength - len(swings) * rules.penalty * _POINT, swings
    return pot_chances(outlook)
