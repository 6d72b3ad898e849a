"""Logging the players' cards, and a right answer that the desk does not know."""

from genium_desk.booth import style
from genium_desk.booth.modes.mode import ButtonSpec, Mode, Operator, by_key
from genium_desk.frames import LETTERS, Letter
from genium_desk.show.refusal import Refusal
from genium_desk.show.state import Slot
from genium_desk.text import tr

CARD_KEYS: dict[str, Letter | None] = {**dict(zip("123456", LETTERS, strict=True)), "0": None}
_BETTING_KEYS = {"f", "c", "a", "enter", ".", "7", "8", "9"}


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
        self.cursor = self._first_unlogged()
        """The question and the seat whose card is next. None once all are in."""

    def _places(self) -> list[tuple[int, int]]:
        state = self.operator.state
        return [(q, seat) for q in range(1, state.current.round + 1) for seat in state.contenders]

    def _first_unlogged(self, after: tuple[int, int] | None = None) -> tuple[int, int] | None:
        state = self.operator.state
        hidden = state.hidden_questions()
        missing = [(q, seat) for q in hidden for seat in state.unlogged(q)]
        # While the hand goes on, cards are for the question just asked. At the showdown they are
        # turned over from the first.
        in_order = state.phase == "showdown" or state.current.round not in hidden
        start = after or (1 if in_order else state.current.round, 0)
        same_question = [place for place in missing if place[0] == start[0]]
        onward = [place for place in same_question if place > start]
        return next(iter(onward or same_question or missing), None)

    def game_changed(self) -> None:
        state = self.operator.state
        if state.in_hand and state.current.round:
            self.cursor = self._first_unlogged()
        else:
            self.leave()

    def press(self, key: str) -> bool:
        if key in CARD_KEYS:
            self._log(CARD_KEYS[key])
        elif key in ("left", "right", "up", "down"):
            stride = 1 if key in ("left", "right") else len(self.operator.state.contenders)
            places = self._places()
            if self.cursor in places:
                index = places.index(self.cursor) + (
                    stride if key in ("right", "down") else -stride
                )
                self.cursor = places[index % len(places)]
            else:
                self.cursor = places[-1]
        elif key in ("tab", "esc"):
            self.leave()
        elif key in _BETTING_KEYS:
            self.operator.say(tr("booth.betting_keys_dead"), style.RED)
        else:
            return False
        return True

    def _log(self, choice: Letter | None) -> None:
        if (logged := self.cursor) is None:
            self.operator.say(tr("booth.all_cards_in"), style.RED)
            return
        self.operator.submit(do="answer", question=logged[0], seat=logged[1], choice=choice)
        if self in self.operator.modes:
            self.cursor = self._first_unlogged(after=logged)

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

    def __init__(self, operator: Operator, question: int) -> None:
        super().__init__(operator)
        self.badge = tr("booth.right_answer")
        self._question = question
        self._chosen: Letter | None = None

    def press(self, key: str) -> bool:
        letters = self.operator.state.slot(self._question).question.letters
        if CARD_KEYS.get(key) in letters:
            self._chosen = CARD_KEYS[key]
        elif key in ("space", "enter") and self._chosen:
            self.operator.submit(do="reveal", question=self._question, correct=self._chosen)
        elif key in ("space", "enter") or key.isdigit():
            self.operator.say(tr("booth.pick_right_answer", last=len(letters)), style.RED)
        else:
            return super().press(key)
        return True

    def prompt(self) -> str:
        return tr("booth.prompt_right_answer", question=self._question)

    def buttons(self) -> dict[str, ButtonSpec]:
        reveal = tr("booth.next_reveal", question=self._question)
        onward = ButtonSpec("space", reveal, style.GOLD, self._chosen is not None)
        slot = self.operator.state.slot(self._question)
        return card_buttons(slot, self._chosen, none=False) | by_key(onward)
