"""A correction in the making: edits to taped steps that become one `amend`."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from genium_desk.desk.dealing import with_questions
from genium_desk.desk.record import Record
from genium_desk.show import commands as c
from genium_desk.show.decide import Decision, decide
from genium_desk.show.parse import parse_step
from genium_desk.show.refusal import Refusal
from genium_desk.show.state import State

Command = dict[str, Any]


class Edit(NamedTuple):
    """What stands in the place of one taped step."""

    inserted: tuple[Command, ...]
    own: Command | None
    """The step itself, changed or not; None once it is deleted."""


class Correction:
    def __init__(self, game: Record, step: int) -> None:
        self.game = game
        self.step = step
        """The selected step."""
        self.inserting = False
        self.reason = ""
        self.edits: Mapping[int, Edit] = {}
        self.result: State | None = None
        """The game with the edits, once every step fits."""
        self.misfit: tuple[int, Refusal] | None = None
        """The first step that no longer fits, and why."""
        self.decided: dict[int, list[tuple[State, Decision]]] = {}
        """What the steps from the first edit on would do, as far as they fit."""
        self._earlier: list[Mapping[int, Edit]] = []
        self._head = game.timeline.position.head

    def edit_of(self, step: int) -> Edit:
        return self.edits.get(step) or Edit((), self.game.row_at(step).data)

    @property
    def last_step(self) -> int:
        """Past a step that does not fit, there is no table to show."""
        return self.misfit[0] if self.misfit else len(self.game.timeline)

    def select(self, step: int) -> None:
        self.step = max(1, min(step, self.last_step))
        self.inserting = False

    @property
    def state(self) -> State:
        """The table just before the selected step, with the edits so far."""
        first = min(self.edits, default=self.step)
        timeline = self.game.timeline
        state = timeline.state_after(timeline.row_id(min(first, self.step) - 1))
        for step in range(first, self.step + 1):
            done = self.decided.get(step, [])
            if step == self.step:
                done = done[: len(self.edit_of(step).inserted)]
            state = done[-1][1].state if done else state
        return state

    @property
    def selected(self) -> Command:
        return self.edit_of(self.step).own or self.game.row_at(self.step).data

    @property
    def at_misfit(self) -> Refusal | None:
        """Why the selected step does not fit, if it does not."""
        return self.misfit[1] if self.misfit and self.misfit[0] == self.step else None

    def enter(self, command: Command) -> None:
        """Takes the place of the selected step if it is of its kind, or else goes before it."""
        state, edit = self.state, self.edit_of(self.step)
        replaces = not self.inserting and _same_kind(self.selected, command)
        if replaces and command["do"] == "deal":
            command = _retitled(self.selected, command.get("topics"))
        step = with_questions(self.game, state, parse_step(command))
        stored = decide(state, step).step.stored()
        if replaces:
            self._change({self.step: Edit(edit.inserted, stored)})
            return
        # One stray key must not put a step into the past. A form or card mode is deliberate.
        if not (self.inserting or self.at_misfit) and _is_one_key(stored):
            raise Refusal("other_kind_of_step")
        edits = {self.step: Edit((*edit.inserted, stored), edit.own)}
        self._change(edits | (self._button_as_taped() if stored["do"] == "void" else {}))

    def _button_as_taped(self) -> dict[int, Edit]:
        """A void hand leaves the button where it was, but on the floor it has moved on."""
        for taped in self.game.timeline.steps(self.step + 1):
            if taped.row.name == "deal":
                inserted, own = self.edit_of(taped.number)
                button = {"do": "button", "seat": taped.after.current.small_blind}
                return {taped.number: Edit((*inserted, button), own)}
        return {}

    def delete(self) -> None:
        edit, gone = self.edit_of(self.step), self._folded_actor()
        if self.step == 1:
            raise Refusal("setup_stays")
        blocked_by_insert = len(self.decided.get(self.step, edit.inserted)) < len(edit.inserted)
        if edit.own is None or blocked_by_insert:
            self._change({self.step: Edit(edit.inserted[:-1], edit.own)})
            return
        self._change({self.step: Edit(edit.inserted, None)})
        while gone and self._folded_actor() == gone:
            self._change({self.step: Edit(self.edit_of(self.step).inserted, None)})
            self._earlier.pop()

    def _folded_actor(self) -> int | None:
        """Whose bet or card is selected, if the edits have taken them out of the hand."""
        own = self.edit_of(self.step).own
        if own and self.at_misfit and (_is_bet(own) or own["do"] == "answer"):
            state, seat = self.state, int(own["seat"])
            if state.in_hand and seat not in state.contenders:
                return seat
        return None

    def undo(self) -> None:
        if not self._earlier:
            raise Refusal("nothing_to_undo")
        self.edits = self._earlier.pop()
        self._work_out()

    def follow_game(self) -> bool:
        """Takes in steps that came from elsewhere. False if the edited steps are gone."""
        if not self.game.timeline.in_force(self._head):
            return False
        self._head = self.game.timeline.position.head
        self._work_out()
        return True

    def _change(self, edits: dict[int, Edit]) -> None:
        self._earlier.append(self.edits)
        self.edits = {**self.edits, **edits}
        self.inserting = False
        self._work_out()

    def _commands(self, last: int) -> Iterator[tuple[int, Command]]:
        for step in range(min(self.edits), last + 1):
            inserted, own = self.edit_of(step)
            yield from ((step, command) for command in (*inserted, own) if command)

    def amend(self) -> Command:
        through = max(self.edits)
        commands = [command for _, command in self._commands(through)]
        amend = {"do": "amend", "step": min(self.edits), "through": through, "with": commands}
        return amend | {"revision": self.game.timeline.revision, "reason": self.reason or None}

    def _work_out(self) -> None:
        self.result, self.misfit, self.decided = None, None, {}
        if not self.edits:
            return
        timeline, first = self.game.timeline, min(self.edits)
        state = timeline.state_after(timeline.row_id(first - 1))
        for step, command in self._commands(len(timeline)):
            try:
                decision = decide(state, parse_step(command))
            except Refusal as refusal:
                self.misfit, self.step = (step, refusal), step
                return
            self.decided.setdefault(step, []).append((state, decision))
            state = decision.state
        self.result = state


def _is_bet(command: Command) -> bool:
    return issubclass(c.COMMANDS[command["do"]], c.Bet)


def _is_one_key(command: Command) -> bool:
    plain_bet = _is_bet(command) and "ruling" not in command
    return plain_bet or command["do"] in ("deal", "ask", "reveal", "settle")


def _same_kind(old: Command, new: Command) -> bool:
    if _is_bet(old) and _is_bet(new):
        return "ruling" in old or "ruling" not in new or old["seat"] == new["seat"]
    if old["do"] == new["do"] == "answer" and not ("ruling" in old and "ruling" in new):
        return (old["seat"], old["question"]) == (new["seat"], new["question"])
    return bool(old["do"] == new["do"])


def _retitled(deal: Command, topics: list[str] | None) -> Command:
    """A deal that takes a deal's place keeps its questions."""
    if topics is None:
        return deal
    if "questions" not in deal:
        return deal | {"topics": topics}
    pairs = zip(deal["questions"], topics, strict=True)
    return deal | {"questions": [question | {"topic": topic} for question, topic in pairs]}
