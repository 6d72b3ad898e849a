"""The frame that each viewer may see of the state.

A frame is built up from what its view may know. Nothing is copied whole and then blanked.
"""

from genium_desk.frames import (
    CardFrame,
    Frame,
    Layout,
    Moment,
    PotFrame,
    QuestionFrame,
    SeatFrame,
    View,
)
from genium_desk.rules.odds import pot_chances
from genium_desk.rules.pots import build_pots
from genium_desk.rules.seats import Seat
from genium_desk.show.state import Slot, State


def frame_for(state: State, view: View = "audience", *, rehearsal: bool = False) -> Frame:
    hand, table = state.hand, state.table
    shown = hand if hand and not hand.void else None
    players = state.contenders
    if shown and shown.paid:
        players = [seat for seat, _ in shown.paid.scores]
    chances = _chances(state) if view == "insider" and state.in_hand else {}
    places = state.places
    return Frame(
        view=view,
        title=state.title,
        rehearsal=rehearsal,
        layout=_auto_layout(state),
        lead_in=_lead_in(state),
        moments=_moments(state),
        hand=state.hand_number,
        max_hands=state.rules.max_hands,
        phase=state.phase,
        round=hand.round if hand else 0,
        blinds=(state.blinds.small, state.blinds.big),
        ante=state.blinds.ante,
        button=state.button,
        small_blind=hand.small_blind if hand else None,
        big_blind=hand.big_blind if hand else None,
        to_act=table.to_act,
        to_call=legal.call if (legal := state.legal_bets) else None,
        pot=state.pot,
        pots=_pots(state),
        seats=tuple(
            _seat(state, seat, view, seat.number in players, places, chances.get(seat.number))
            for seat in state.seats
        ),
        questions=tuple(_question(state, n, view) for n in (1, 2, 3)) if shown else (),
        question=shown.spotlight if shown else None,
        answer_seconds=state.rules.answer_seconds,
        chart=state.chart,
    )


def person(state: State, seat: int) -> str:
    player = state.players[seat - 1]
    return f"{player.entrant}.{player.replacements}"


def _auto_layout(state: State) -> Layout:
    if state.hand is None:
        return "standings" if state.phase == "over" else "slate"
    if not state.in_hand:
        return "standings"
    if len(state.contenders) == 1:
        return "table"
    spotlight = state.hand.spotlight
    if spotlight and state.table.last_actor is None:
        slot = state.slot(spotlight)
        if slot.revealed:
            return "showdown"
        if not slot.dropped:
            return "question"
    return "showdown" if state.phase == "showdown" else "table"


def _lead_in(state: State) -> Layout | None:
    if not state.hand or not state.hand.paid:
        return None
    return "table" if state.hand.paid.by == "folds" else "showdown"


def _moments(state: State) -> tuple[Moment, ...]:
    hand, last = state.hand, state.table.last_actor
    if state.phase == "over":
        return (Moment(kind="winner", seats=state.leaders),)
    if hand is None:
        return ()
    if not state.in_hand:
        exits = enumerate((player.exit for player in state.players), 1)
        out = tuple(seat for seat, left in exits if left and left.hand == hand.number)
        return (Moment(kind="player_out", seats=out),) if out else ()
    if last is not None:
        all_in = state.seat(last).action == "all_in"
        return (Moment(kind="all_in", seats=(last,)),) if all_in else ()
    if hand.round:
        return ()
    moments = [Moment(kind="blinds_up")] if hand.blinds_rose else []
    if any(slot.question.topic for slot in hand.slots):
        moments.append(Moment(kind="topics"))
    return tuple(moments)


def _pots(state: State) -> tuple[PotFrame, ...]:
    if state.in_hand:
        return tuple(PotFrame(amount=amount, seats=s) for amount, s in build_pots(state.seats))
    return tuple(
        PotFrame(amount=pot.amount, seats=pot.seats, winners=tuple(s.seat for s in pot.shares))
        for pot in (state.hand.paid.pots if state.hand and state.hand.paid else ())
    )


def _seat(
    state: State,
    seat: Seat,
    view: View,
    contends: bool,
    places: tuple[int, ...],
    chance: float | None,
) -> SeatFrame:
    number, hand = seat.number, state.hand
    player = state.players[number - 1]
    slots = hand.slots if hand and contends else ()
    return SeatFrame(
        seat=number,
        name=player.name,
        short=player.short,
        caption=player.caption,
        person=person(state, number),
        stack=seat.stack,
        bet=seat.bet,
        status=seat.status,
        action=seat.action,
        cards=tuple(_card(slot, number, view) for slot in slots),
        score=state.score(number, revealed_only=view != "insider") if contends else None,
        chance=chance,
        won=hand.paid.won(number) if hand and hand.paid else 0,
        change=hand.changes[number - 1] if hand and hand.paid else 0,
        place=places[number - 1],
        hands_won=player.hands_won,
        right_answers=player.right_answers,
        answers=player.answers,
    )


_NO_CARD = CardFrame.model_construct()
_FACE_DOWN = CardFrame.model_construct(logged=True)


def _card(slot: Slot, seat: int, view: View) -> CardFrame:
    if seat not in slot.cards:
        return _NO_CARD
    if not slot.revealed and view != "insider":
        return _FACE_DOWN
    right = slot.is_right(seat) if slot.key and not slot.dropped else None
    return CardFrame(logged=True, open=True, choice=slot.cards[seat], right=right)


def _question(state: State, number: int, view: View) -> QuestionFrame:
    slot = state.slot(number)
    topic, points = slot.question.topic, state.rules.points[number - 1]
    if number > state.current.round:
        return QuestionFrame(number=number, topic=topic, points=points, dropped=slot.dropped)
    trusted = view != "audience"
    return QuestionFrame(
        number=number,
        topic=topic,
        points=points,
        asked=True,
        revealed=slot.revealed,
        dropped=slot.dropped,
        text=slot.question.text,
        lines=slot.question.lines,
        options=slot.question.options,
        correct=slot.key if slot.revealed or trusted else (),
        note=slot.question.note if trusted else "",
    )


def _chances(state: State) -> dict[int, float]:
    def open_points(seat: int) -> list[int]:
        return [
            points
            for slot, points in zip(state.current.slots, state.rules.points, strict=True)
            if not slot.dropped and (seat not in slot.cards or (slot.cards[seat] and not slot.key))
        ]

    outlook = {s: (state.score(s, revealed_only=False), open_points(s)) for s in state.contenders}
    return {seat: float(chance) for seat, chance in pot_chances(outlook).items()}
