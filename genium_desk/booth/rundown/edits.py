"""What the editor does to a desk's rundown, with the limits that the game sets, and undo."""

from collections.abc import Sequence
from dataclasses import replace

from genium_desk.desk.desk import Desk
from genium_desk.desk.rundown.usage import Usage
from genium_desk.questions import plan
from genium_desk.questions.model import Question
from genium_desk.questions.rundown import Rundown
from genium_desk.text import Problem

_UNDO_DEPTH = 50


class Edits:
    """Each method stores its change at once, or raises a `Problem` and changes nothing."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._before: list[Rundown] = []

    def checkpoint(self, rundown: Rundown) -> None:
        self._before = [*self._before[-_UNDO_DEPTH:], rundown]

    def _store(self, rundown: Rundown) -> None:
        before = self._desk.rundown
        self._desk.set_rundown(rundown)
        self.checkpoint(before)

    def undo(self) -> None:
        now, usage = self._desk.rundown, Usage(self._desk)
        if not self._before:
            raise Problem("rundown.nothing_to_undo")
        then = self._before[-1]
        changed = (
            question
            for id_, question in now.questions.items()
            if (old := then.questions.get(id_)) is not question and old != question
        )
        moved = (now.questions[i] for hand in set(now.hands) - set(then.hands) for i in hand)
        if any(map(usage.is_fixed, changed)) or any(map(usage.is_spent, moved)):
            raise Problem("rundown.played_since")
        self._desk.set_rundown(replace(then, last_id=now.last_id))
        self._before.pop()

    def _need_free(self, ids: Sequence[int], *, to_move: bool) -> None:
        usage, questions = Usage(self._desk), self._desk.rundown.questions
        taken = usage.is_spent if to_move else usage.is_fixed
        if (id_ := next((id_ for id_ in ids if taken(questions[id_])), None)) is not None:
            raise Problem("rundown.played", id=str(id_))

    def put(self, question: Question) -> int:
        if question.id and question.id in self._desk.rundown.questions:
            self._need_free([question.id], to_move=False)
            self._store(plan.put(self._desk.rundown, question))
            return question.id
        self._store(plan.put(self._desk.rundown, question))
        return self._desk.rundown.last_id

    def set_topic(self, ids: Sequence[int], topic: str) -> None:
        self._need_free(ids, to_move=False)
        self._store(plan.set_topic(self._desk.rundown, ids, topic))

    def remove(self, ids: Sequence[int]) -> None:
        self._need_free(ids, to_move=False)
        self._store(plan.remove(self._desk.rundown, ids, Usage(self._desk).is_spent))

    def swap(self, one: int, other: int) -> None:
        self._need_free([one, other], to_move=True)
        if {one, other} <= set(self._desk.rundown.spares()):
            raise Problem("rundown.both_spare")
        self._store(plan.swap(self._desk.rundown, one, other))

    def move_hand(self, index: int, by: int) -> None:
        hands = self._desk.rundown.hands
        if 0 <= index + by < len(hands):
            self._need_free([*hands[index], *hands[index + by]], to_move=True)
            self._store(plan.move_hand(self._desk.rundown, index, index + by))

    def make_hand(self, ids: Sequence[int]) -> None:
        if len(ids) != 3 or not set(ids) <= set(self._desk.rundown.spares()):
            raise Problem("rundown.pick_three")
        self._need_free(ids, to_move=True)
        self._store(plan.add_hand(self._desk.rundown, ids))

    def drop_hands(self, ids: Sequence[int]) -> None:
        chosen, hands = set(ids), self._desk.rundown.hands
        indexes = {index for index, hand in enumerate(hands) if chosen.intersection(hand)}
        if not indexes:
            raise Problem("rundown.pick_hand")
        self._need_free([id_ for index in indexes for id_ in hands[index]], to_move=True)
        self._store(plan.drop_hands(self._desk.rundown, indexes))

    def fill(self, count: int) -> int:
        """Says how many hands it added."""
        before = self._desk.rundown
        filled = plan.fill(before, count, Usage(self._desk).is_spent)
        if filled.hands == before.hands:
            raise Problem("rundown.cannot_fill")
        self._store(filled)
        return len(filled.hands) - len(before.hands)
