"""Opening a hand piece by piece: an answer, one card, a tie-break."""

from functools import partial

from genium_desk.booth.modes.cards import RightAnswer
from genium_desk.booth.modes.form import Field, FigureField, Form, Menu, MenuItem, TextField
from genium_desk.booth.modes.mode import Operator
from genium_desk.desk import intents
from genium_desk.show import commands as c
from genium_desk.show.naming import brief_name
from genium_desk.show.parse import build
from genium_desk.text import tr


def open_opening_menu(operator: Operator) -> None:
    state, tellable = operator.state, intents.can_announce(operator.state)
    at_showdown = state.phase == "showdown"
    guessing = bool(at_showdown and state.tiebreak and not state.tiebreak.opened)
    items = [
        *(
            MenuItem(
                str(n),
                tr("forms.announce", question=n),
                partial(_announce, operator, n),
                n in tellable,
            )
            for n in (1, 2, 3)
        ),
        MenuItem(
            "4",
            tr("forms.open_card"),
            partial(_open_cards, operator),
            bool(intents.can_open(state)),
        ),
        MenuItem("5", tr("air.tiebreak"), partial(open_tiebreak, operator), at_showdown),
        MenuItem("6", tr("booth.next_guesses"), partial(open_guesses, operator), guessing),
        MenuItem(
            "7", tr("booth.next_open_guesses"), partial(operator.submit, c.OpenGuesses()), guessing
        ),
    ]
    operator.enter(Menu(operator, tr("booth.opening"), items))


def _announce(operator: Operator, question: int) -> None:
    if operator.state.slot(question).key:
        operator.submit(c.Announce(question=question))
    else:
        operator.enter(RightAnswer(operator, question, answer_only=True))


def _open_cards(operator: Operator, question: int = 0) -> None:
    """A seat's digit opens its card, and the menu stays for the next."""
    cards = intents.can_open(operator.state)
    questions = sorted({card.question for card in cards})
    if not cards or (question and question not in questions):
        return
    question = question or questions[0]

    def open_card(seat: int) -> None:
        operator.submit(c.OpenCard(question=question, seat=seat))
        _open_cards(operator, question)

    items = [
        MenuItem(str(seat % 10), operator.state.name(seat)[:30], partial(open_card, seat))
        for number, seat in cards
        if number == question
    ]
    if other := next(
        (n for n in [*questions, *questions][questions.index(question) + 1 :] if n != question),
        None,
    ):
        items.append(
            MenuItem(
                "tab", tr("game.question", number=other), partial(_open_cards, operator, other)
            )
        )
    operator.enter(Menu(operator, tr("forms.whose_card", question=question), items))


def open_tiebreak(operator: Operator) -> None:
    """The next numeric question is filled in, and may be typed over."""

    def done(text: str, value: int | float) -> None:
        operator.submit(build(c.Tiebreak, text=text, value=value))

    ready = operator.desk.next_numeric()
    fields: dict[str, Field] = {
        "text": TextField(tr("forms.question"), ready.text if ready else ""),
        "value": FigureField(tr("air.the_answer"), str(ready.value) if ready else "", True),
    }
    operator.enter(Form(operator, tr("air.tiebreak"), fields, done, hint=tr("forms.tiebreak_hint")))


def open_guesses(operator: Operator) -> None:
    state, held = operator.state, operator.state.tiebreak
    assert held
    seats = intents.guessers(state)

    def done(**guesses: int | float | None) -> None:
        for seat, value in zip(seats, guesses.values(), strict=True):
            if seat not in held.guesses or held.guesses[seat] != value:
                operator.submit(c.Guess(seat=seat, value=value))

    typed = {seat: str(value) for seat, value in held.guesses.items() if value is not None}
    fields: dict[str, Field] = {
        f"seat_{seat}": FigureField(brief_name(state, seat), typed.get(seat, "")) for seat in seats
    }
    title = tr("booth.next_guesses")
    operator.enter(Form(operator, title, fields, done, hint=tr("forms.guesses_hint")))
