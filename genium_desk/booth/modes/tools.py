"""The keys that work across modes: undo, the menus, tags and the producer's."""

from collections.abc import Callable

from genium_desk.booth import style
from genium_desk.booth.modes.cards import Cards
from genium_desk.booth.modes.correct import Correct
from genium_desk.booth.modes.form import ReadingForm, ask_for_text
from genium_desk.booth.modes.jury import open_jury_menu, open_order
from genium_desk.booth.modes.mode import ButtonSpec, Operator
from genium_desk.booth.modes.play import Play, next_step_button, take_next_step
from genium_desk.booth.modes.roster import open_players_menu, open_topics
from genium_desk.booth.modes.show_menu import open_carry_on, open_show_menu
from genium_desk.booth.sheets.key_card import key_card
from genium_desk.journal.timeline import events_of
from genium_desk.show.narrate import narrate
from genium_desk.show.refusal import Refusal
from genium_desk.text import tr

_PRODUCER: dict[str, dict[str, str]] = {
    "f4": {"do": "clear"},
    "f5": {"do": "auto"},
    "f6": {"do": "layout", "layout": "table"},
    "f7": {"do": "layout", "layout": "question"},
    "f8": {"do": "layout", "layout": "standings"},
    "f9": {"do": "hold"},
    "f10": {"do": "slate"},
    "f12": {"do": "take"},
}


def press(operator: Operator, key: str) -> None:
    """One key, from the keyboard or from its button."""
    operator.act(lambda: _route(operator, key))


def _route(operator: Operator, key: str) -> None:
    mode = operator.mode
    if key in _PRODUCER:
        operator.desk.submit(_PRODUCER[key])
    elif key == "f11":
        operator.wants.emit("full_screen")
    elif key == "esc" and operator.desk.air.in_pickup and len(operator.modes) == 1:
        operator.desk.submit({"do": "pickup"})
    elif not mode.press(key) and mode.takes_tools and key in _TOOLS:
        _TOOLS[key](operator)


def _undo(operator: Operator) -> None:
    if operator.correction:
        operator.correction.undo()
        operator.game_changed()
        return
    timeline = operator.desk.game.timeline
    head, back = timeline.position.head, timeline.undo_to
    operator.desk.submit({"do": "undo"})
    row = operator.desk.game.history[head]
    if back and back.head == row.parent:
        line = narrate(events_of(row), operator.state, timeline.state_after(head), tr)[0]
        operator.say(tr("booth.undone", who=line.who, what=line.what))
    else:
        operator.say(tr("booth.undone_correction"))


def _redo(operator: Operator) -> None:
    _need_no_correction(operator)
    operator.desk.submit({"do": "redo"})


def _need_no_correction(operator: Operator) -> None:
    if operator.correction:
        raise Refusal("correction_open")


def _back_to_play(operator: Operator) -> None:
    while not isinstance(operator.mode, Play):
        operator.mode.leave()


def _open_cards(operator: Operator) -> None:
    cards = Cards(operator)
    _back_to_play(operator)
    operator.enter(cards)


def open_correction(operator: Operator, step: int | None = None) -> None:
    _back_to_play(operator)
    if not isinstance(operator.mode, Correct):
        operator.enter(Correct(operator, step))
    elif step:
        operator.mode.select(step)


def _tag(operator: Operator, note: str = "", timecode: str | None = None) -> None:
    operator.desk.submit({"do": "tag", "note": note, "timecode": timecode})
    operator.say(tr("booth.tagged", timecode=timecode or operator.desk.timecode()), style.GREEN)


def _tag_with_note(operator: Operator) -> None:
    moment = operator.desk.timecode()  # of the key press, not of the note's last word
    ask_for_text(operator, tr("booth.tag"), "", lambda note: _tag(operator, note, moment))


def _open_menu(operator: Operator) -> None:
    _need_no_correction(operator)
    open_show_menu(operator)


def _next_from_cards(operator: Operator) -> None:
    if isinstance(operator.mode, Cards):
        take_next_step(operator)


_TOOLS: dict[str, Callable[[Operator], None]] = {
    "ctrl+z": _undo,
    "ctrl+y": _redo,
    "ctrl+s": open_carry_on,
    "space": _next_from_cards,
    "tab": _open_cards,
    "e": open_correction,
    "j": open_jury_menu,
    "o": open_order,
    "p": open_players_menu,
    "t": open_topics,
    "m": _tag,
    "shift+m": _tag_with_note,
    "f1": lambda operator: operator.enter(ReadingForm(operator, tr("booth.keys"), key_card())),
    "f2": _open_menu,
}


def main_buttons(operator: Operator) -> dict[str, ButtonSpec]:
    buttons = operator.mode.buttons()
    return (
        buttons | {"space": next_step_button(operator)}
        if isinstance(operator.mode, Cards)
        else buttons
    )


def tool_buttons(operator: Operator) -> list[ButtonSpec]:
    """The small buttons. In a correction, four of their places go to its own tools."""
    state, timeline, correction = operator.state, operator.desk.game.timeline, operator.correction
    carding = isinstance(operator.mode, Cards)
    buttons = [
        ButtonSpec(
            "ctrl+z",
            tr("booth.undo"),
            enabled=bool(correction.edits if correction else timeline.undo_to),
        ),
        ButtonSpec("ctrl+y", tr("booth.redo"), enabled=timeline.redo_to is not None),
        ButtonSpec(
            "tab",
            tr("booth.cards"),
            style.VIOLET,
            state.in_hand and state.current.round > 0,
            lit=carding,
        ),
        ButtonSpec("t", tr("booth.topics"), enabled=state.phase != "over"),
        ButtonSpec("o", tr("booth.order"), enabled=state.phase == "showdown"),
        ButtonSpec("j", tr("booth.jury"), enabled=state.in_hand),
        ButtonSpec("p", tr("booth.players")),
        ButtonSpec("e", tr("booth.correct")),
        ButtonSpec("m", tr("booth.tag")),
    ]
    if correction:
        unedited, on_top = not correction.edits, isinstance(operator.mode, Correct)
        buttons[1] = ButtonSpec("delete", tr("booth.delete"), style.RED, on_top)
        buttons[4] = ButtonSpec(
            "i", tr("booth.insert"), style.RED, on_top, lit=correction.inserting
        )
        reason = ButtonSpec("n", tr("forms.reason"), style.RED, on_top, lit=bool(correction.reason))
        buttons[7] = ButtonSpec("r", tr("booth.retake"), style.RED, on_top) if unedited else reason
        buttons[8] = ButtonSpec("v", tr("booth.pickup"), style.RED, on_top and unedited)
    if not operator.mode.takes_tools:
        buttons = [spec._replace(enabled=False) for spec in buttons]
    escapes = len(operator.modes) > 1 or operator.desk.air.in_pickup
    return [*buttons, ButtonSpec("esc", tr("booth.back"), enabled=escapes)]


def correct_setup(operator: Operator, setup: dict[str, object]) -> None:
    open_correction(operator, 1)
    operator.submit(**setup)
