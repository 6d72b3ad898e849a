"""Logging the players' cards, and a right answer that the desk does not know."""

from genium_desk.booth import style
from genium_desk.booth.actions import Action
from genium_desk.booth.modes.mode import ButtonSpec, Mode, Operator, by_key
from genium_desk.desk.intents import CardDue, card_due
from genium_desk.frames import LETTERS, Letter
from genium_desk.show import commands as c
from genium_desk.show.refusal import Refusal
from genium_desk.show.state import Slot
from genium_desk.text import tr

CARD_KEYS: dict[str, Letter | None] = dict(zip(Action.CARD.keys, (*LETTERS, None), strict=True))
_BETTING_KEYS = {
    action.key
    for action in (Action.FOLD, Action.CALL, Action.ALL_IN, Action.RAISE, Action.THOUSANDS)
}


def card_buttons(
    slot: Slot | None, chosen: Letter | None = None, *, none: bool
) -> dict[str, ButtonSpec]:
    letters = slot.question.letters if slot else ()
    buttons = (
        ButtonSpec(key, tr.letter(letter), style.VIOLET, letter in letters, lit=letter == chosen)
        if letter
        else ButtonSpec(key, tr("booth.no_card"), style.MUTED, none and slot is not None)
        for key, letter in CARD_KEYS.items()
    )
    return by_key(*buttons)


class Cards(Mode):
    colour = style.VIOLET

    def __init__(self, operator: Operator) -> None:
        super().__init__(operator)
        self.badge = tr("booth.card_mode")
        state = operator.state
        if not state.in_hand or not state.current.round:
            raise Refusal("no_cards_yet")
        self.cursor = card_due(state)
        """The question and the seat whose card is next. None once all are in."""

    def _places(self) -> list[CardDue]:
        state = self.operator.state
        asked = range(1, state.current.round + 1)
        return [CardDue(question, seat) for question in asked for seat in state.contenders]

    def game_changed(self) -> None:
        state = self.operator.state
        if state.in_hand and state.current.round:
            self.cursor = card_due(state)
        else:
            self.leave()

    def press(self, key: str) -> bool:
        if key in CARD_KEYS:
            self._log(CARD_KEYS[key])
        elif key in Action.OTHER_CARD.keys:
            stride = 1 if key in ("left", "right") else len(self.operator.state.contenders)
            places = self._places()
            if self.cursor and self.cursor in places:
                index = places.index(self.cursor) + (
                    stride if key in ("right", "down") else -stride
                )
                self.cursor = places[index % len(places)]
            else:
                self.cursor = places[-1]
        elif key in (Action.CARDS.key, Action.BACK.key):
            self.leave()
        elif key in _BETTING_KEYS or key.isdigit():
            self.operator.say(tr("booth.betting_keys_dead"), style.RED)
        else:
            return False
        return True

    def _log(self, choice: Letter | None) -> None:
        if (logged := self.cursor) is None:
            self.operator.say(tr("booth.all_cards_in"), style.RED)
            return
        self.operator.submit(c.Answer(question=logged.question, seat=logged.seat, choice=choice))
        if self in self.operator.modes:
            self.cursor = card_due(self.operator.state, after=logged)

    def prompt(self) -> str:
        if self.cursor is None:
            return tr("booth.all_cards_in")
        question, seat = self.cursor
        name = self.operator.state.name(seat)
        return tr("booth.prompt_card", question=question, seat=seat, name=name)

    def buttons(self) -> dict[str, ButtonSpec]:
        return card_buttons(self.cursor and self.operator.state.slot(self.cursor[0]), none=True)


class RightAnswer(Mode):
    """The key is chosen first and revealed by a second press: a slip would go straight to air."""

    colour = style.VIOLET

    def __init__(self, operator: Operator, question: int, *, answer_only: bool = False) -> None:
        super().__init__(operator)
        self.badge = tr("booth.right_answer")
        self._answer_only = answer_only or operator.state.stage_due == ("announce", question)
        self._question = question
        self._chosen: Letter | None = None

    def press(self, key: str) -> bool:
        letters = self.operator.state.slot(self._question).question.letters
        if CARD_KEYS.get(key) in letters:
            self._chosen = CARD_KEYS[key]
        elif key in ("space", "enter") and self._chosen:
            kind = c.Announce if self._answer_only else c.Reveal
            self.operator.submit(kind(question=self._question, correct=self._chosen))
        elif key in ("space", "enter") or key.isdigit():
            self.operator.say(tr("booth.pick_right_answer", last=len(letters)), style.RED)
        else:
            return super().press(key)
        return True

    def prompt(self) -> str:
        return tr("booth.prompt_right_answer", question=self._question)

    def buttons(self) -> dict[str, ButtonSpec]:
        reveal = tr(
            "booth.next_announce" if self._answer_only else "booth.next_reveal",
            question=self._question,
        )
        onward = ButtonSpec("space", reveal, style.GOLD, self._chosen is not None)
        slot = self.operator.state.slot(self._question)
        return card_buttons(slot, self._chosen, none=False) | by_key(onward)
