"""The everyday mode: betting, and Space for whatever comes next."""

from genium_desk.booth import style
from genium_desk.booth.actions import Action, action_for
from genium_desk.booth.modes.cards import Cards, RightAnswer
from genium_desk.booth.modes.mode import ButtonSpec, Mode, Operator, by_key
from genium_desk.booth.modes.opening import open_guesses, open_tiebreak
from genium_desk.booth.modes.payout import Payout
from genium_desk.show.commands import Raise
from genium_desk.show.legal import legal_now
from genium_desk.show.parse import build
from genium_desk.show.refusal import Refusal
from genium_desk.text import tr

_MAX_DIGITS = 11


class Play(Mode):
    def __init__(self, operator: Operator) -> None:
        super().__init__(operator)
        self.amount = ""
        self._typed_for: object = None

    def _turn(self) -> object:
        state = self.operator.state
        return state.hand_number, state.hand and state.hand.street, state.legal_bets

    def game_changed(self) -> None:
        """A card that comes over the links meanwhile leaves the amount alone."""
        if self.amount and self._turn() != self._typed_for:
            self.amount = ""
            self.operator.say(tr("booth.amount_dropped"), style.RED)

    def covered(self) -> None:
        self.amount = ""  # it may be cards, typed before Tab

    def press(self, key: str) -> bool:
        operator, action = self.operator, action_for(key, "mode")
        if action and action.value.command:
            self.amount = ""
            operator.submit(action.value.command)
        elif key.isdigit() or action is Action.THOUSANDS:
            self._need_betting()
            digits = key if key.isdigit() else "000"
            self.amount = (self.amount + digits).lstrip("0")[:_MAX_DIGITS]
            self._typed_for = self._turn()
        elif action is Action.RAISE:
            self._raise()
        elif action in (Action.ERASE, Action.BACK):
            self.amount = self.amount[:-1] if action is Action.ERASE else ""
        elif key == Action.NEXT.key:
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
            self.operator.submit(build(Raise, to=int(amount)))
        else:
            self.operator.say(tr("booth.type_amount"))

    def prompt(self) -> str:
        state, step = self.operator.state, self.operator.next_step()
        if (legal := state.legal_bets) is None:
            if state.phase == "over":
                return tr("booth.prompt_over", names=state.names(state.leaders))
            if step is None:
                return ""
            names = state.names(state.unlogged(step.question)) if step.kind == "cards" else ""
            return tr(f"booth.prompt_{step.kind}", question=step.question, names=names)
        owed, least, most = legal.call, legal.least_raise, legal.all_in
        parts = [
            tr("booth.turn", seat=legal.seat, name=state.name(legal.seat)),
            tr("booth.owes", amount=owed) if owed else tr("booth.may_check"),
            tr("booth.may_raise", least=least, most=most) if least else tr("booth.no_raise"),
        ]
        return "   ·   ".join(parts)

    def buttons(self) -> dict[str, ButtonSpec]:
        state, onward = self.operator.state, next_step_button(self.operator)
        if (legal := state.legal_bets) is None:
            return by_key(onward)
        calling = tr("booth.call", amount=legal.call) if legal.call else tr("booth.check")
        key, may_raise = Action.RAISE.key, legal.least_raise is not None
        raising = ButtonSpec(key, tr("booth.raise"), style.BLUE, may_raise, tr("booth.digits"))
        if self.amount:
            adds = max(0, int(self.amount) - state.seat(legal.seat).bet)
            text = tr("booth.raise_to", to=int(self.amount))
            raising = ButtonSpec(key, text, style.BLUE, True, tr("booth.adds", adds=adds), lit=True)
        all_in = tr.number(legal.all_in)
        return by_key(
            ButtonSpec(Action.FOLD.key, tr("booth.fold"), style.MUTED),
            ButtonSpec(Action.CALL.key, calling, style.GREEN),
            raising,
            ButtonSpec(
                Action.ALL_IN.key, tr("booth.all_in"), style.RED, legal.may_go_all_in, all_in
            ),
            onward,
        )


def next_step_button(operator: Operator) -> ButtonSpec:
    step = operator.next_step()
    if step is None:
        return ButtonSpec(Action.NEXT.key, tr("booth.next"), enabled=False)
    hand = operator.state.played + 1
    text = tr(f"booth.next_{step.kind}", question=step.question, hand=hand)
    return ButtonSpec(Action.NEXT.key, text, style.GOLD)


def take_next_step(operator: Operator) -> None:
    step = operator.next_step()
    if step is None:
        raise Refusal("wrong_phase", legal=legal_now(operator.state))
    if step.command:
        operator.submit(step.command)
    elif step.kind == "cards":
        if isinstance(operator.mode, Cards):
            names = operator.state.names(operator.state.unlogged(step.question))
            raise Refusal("answer_missing", question=step.question, names=names)
        operator.enter(Cards(operator))
    elif step.kind == "key":
        operator.enter(RightAnswer(operator, step.question))
    elif step.kind == "tiebreak":
        open_tiebreak(operator)
    elif step.kind == "guesses":
        open_guesses(operator)
    else:
        operator.enter(Payout(operator))
