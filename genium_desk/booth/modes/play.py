"""The everyday mode: betting, and Space for whatever comes next."""

import time

from genium_desk.booth import style
from genium_desk.booth.modes.cards import Cards, RightAnswer
from genium_desk.booth.modes.mode import ButtonSpec, Mode, Operator, by_key
from genium_desk.booth.modes.payout import Payout
from genium_desk.rules import betting
from genium_desk.show.legal import legal_now
from genium_desk.show.refusal import Refusal
from genium_desk.text import tr

_MAX_DIGITS = 11
_BETS = {"f": "fold", "c": "call", "a": "all_in"}


class Play(Mode):
    def __init__(self, operator: Operator) -> None:
        super().__init__(operator)
        self.amount = ""

    def game_changed(self) -> None:
        self.amount = ""  # it was typed for a player whose turn is over

    def covered(self) -> None:
        self.amount = ""  # it may be cards, typed before Tab

    def press(self, key: str) -> bool:
        operator = self.operator
        if key in _BETS:
            self.amount = ""
            operator.submit(do=_BETS[key])
        elif key.isdigit() or key == ".":
            self._need_betting()
            self.amount = (self.amount + ("000" if key == "." else key)).lstrip("0")[:_MAX_DIGITS]
        elif key == "enter":
            self._raise()
        elif key in ("backspace", "esc"):
            self.amount = self.amount[:-1] if key == "backspace" else ""
        elif key == "space":
            take_next_step(operator)
        else:
            return False
        return True

    def _need_betting(self) -> None:
        if self.operator.state.phase != "betting":
            raise Refusal("wrong_phase", legal=legal_now(self.operator.state))

    def _raise(self) -> None:
        self._need_betting()
        # Cleared even if refused: a quick hand types the right amount at once.
        amount, self.amount = self.amount, ""
        if amount:
            self.operator.submit(do="raise", to=int(amount))
        else:
            self.operator.say(tr("booth.type_amount"))

    def prompt(self) -> str:
        state, step = self.operator.state, self.operator.next_step()
        if state.table.to_act is None:
            if state.phase == "over":
                return tr("booth.prompt_over", names=state.names(state.leaders))
            if step is None:
                return ""
            names = state.names(state.unlogged(step.question)) if step.kind == "cards" else ""
            return tr(f"booth.prompt_{step.kind}", question=step.question, names=names)
        seat = state.seat(state.table.to_act)
        owed = betting.to_call(state.table, seat)
        least, most = betting.least_raise(state.table, seat, state.rules), seat.bet + seat.stack
        parts = [
            tr("booth.turn", seat=seat.number, name=state.name(seat.number)),
            tr("booth.owes", amount=owed) if owed else tr("booth.may_check"),
            tr("booth.may_raise", least=least, most=most) if least else tr("booth.no_raise"),
        ]
        return "   ·   ".join(parts)

    def buttons(self) -> dict[str, ButtonSpec]:
        state, onward = self.operator.state, next_step_button(self.operator)
        if state.table.to_act is None:
            return by_key(onward)
        seat = state.seat(state.table.to_act)
        owed = betting.to_call(state.table, seat)
        may_raise = betting.least_raise(state.table, seat, state.rules) is not None
        calling = tr("booth.call", amount=owed) if owed else tr("booth.check")
        raising = ButtonSpec("enter", tr("booth.raise"), style.BLUE, may_raise, tr("booth.digits"))
        if self.amount:
            adds = max(0, int(self.amount) - seat.bet)
            text = tr("booth.raise_to", to=int(self.amount))
            raising = ButtonSpec(
                "enter", text, style.BLUE, True, tr("booth.adds", adds=adds), lit=True
            )
        all_in = tr.number(seat.bet + seat.stack)
        return by_key(
            ButtonSpec("f", tr("booth.fold"), style.MUTED),
            ButtonSpec("c", calling, style.GREEN),
            raising,
            ButtonSpec("a", tr("booth.all_in"), style.RED, may_raise or owed == seat.stack, all_in),
            onward,
        )


def _players_are_answering(operator: Operator) -> bool:
    """With no betting between questions, one Space too many would air the next in mid-count."""
    step, countdown = operator.next_step(), operator.desk.air.countdown
    if operator.correction or not step or step.kind != "ask" or not countdown:
        return False
    running = countdown.ends_at is not None and countdown.remaining(time.time()) > 0
    return running and bool(operator.state.unlogged(step.question - 1))


def next_step_button(operator: Operator) -> ButtonSpec:
    if _players_are_answering(operator):
        return ButtonSpec("space", tr("booth.stop_countdown"), style.GOLD)
    step = operator.next_step()
    if step is None:
        return ButtonSpec("space", tr("booth.next"), enabled=False)
    hand = operator.state.played + 1
    text = tr(f"booth.next_{step.kind}", question=step.question, hand=hand)
    return ButtonSpec("space", text, style.GOLD)


def take_next_step(operator: Operator) -> None:
    step = operator.next_step()
    if step is None:
        raise Refusal("wrong_phase", legal=legal_now(operator.state))
    if _players_are_answering(operator):
        operator.submit(do="countdown", action="pause")
    elif step.kind == "cards":
        if isinstance(operator.mode, Cards):
            names = operator.state.names(operator.state.unlogged(step.question))
            raise Refusal("answer_missing", question=step.question, names=names)
        operator.enter(Cards(operator))
    elif step.kind == "key":
        operator.enter(RightAnswer(operator, step.question))
    elif step.kind == "pay":
        operator.enter(Payout(operator))
    elif step.kind == "reveal":
        operator.submit(do="reveal", question=step.question)
    else:
        operator.submit(do=step.kind)
