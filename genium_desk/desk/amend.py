"""Running a game again with some of its steps replaced."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from genium_desk.desk.dealing import is_bare_deal, with_questions
from genium_desk.desk.record import Record
from genium_desk.journal.rows import Row, to_json
from genium_desk.show import commands as c
from genium_desk.show.decide import Decision, decide
from genium_desk.show.parse import brief, parse_step
from genium_desk.show.refusal import Misfit, Refusal
from genium_desk.show.state import State


class Rerun(NamedTuple):
    decision: Decision
    timed_as: Row
    """The row whose time it keeps."""
    origin: int
    """The id of the row that it runs again or takes the place of; 0 for an inserted step."""


class Amendment(NamedTuple):
    reruns: list[Rerun]
    state: State


def work_out(
    record: Record, step: int, through: int, commands: Sequence[Mapping[str, Any]]
) -> Amendment:
    """What an amend would come to. Nothing is stored. Raises `Misfit` for the first bad step."""
    record.need_step(step)
    record.need_step(through, first=step)
    replaced = [record.row_at(number) for number in range(step, through + 1)]
    old_deals = (row for row in replaced if row.name == "deal")
    old_swaps = (row for row in replaced if row.name == "swap")
    state = record.timeline.state_after(replaced[0].parent)
    decisions = []
    for position, data in enumerate(commands):
        try:
            command = parse_step(data)
            old = None
            if isinstance(command, c.Deal | c.Swap):
                old = next(old_deals if isinstance(command, c.Deal) else old_swaps, None)
            repeated = old and _drawn_as(parse_step(old.data), command)
            decisions.append(decide(state, repeated or with_questions(record, state, command)))
        except Refusal as refusal:
            raise Misfit(position, None, brief(str(data.get("do", "?"))), refusal) from None
        state = decisions[-1].state
    reruns = _paired(decisions, replaced)
    for number in range(through + 1, len(record.timeline) + 1):
        row = record.row_at(number)
        try:
            decision = decide(state, parse_step(row.data))
        except Refusal as refusal:
            raise Misfit(len(reruns), number, row.name, refusal) from None
        reruns.append(Rerun(decision, row, row.id))
        state = decision.state
    if not state.players:
        raise Refusal("no_show")
    return Amendment(reruns, state)


def _drawn_as(old: c.Step, new: c.Step) -> c.Step | None:
    """A repeated step keeps what it drew, though the rundown now counts that as heard."""
    if isinstance(old, c.Deal) and is_bare_deal(new):
        given = old.topics or not all(question.id for question in old.questions or ())
        return None if given else new.model_copy(update={"questions": old.questions})
    if isinstance(old, c.Swap) and isinstance(new, c.Swap) and new.spare is None:
        return new.model_copy(update={"spare": old.spare}) if old.spare and old.spare.id else None
    return None


def _paired(decisions: list[Decision], replaced: list[Row]) -> list[Rerun]:
    """Finds each new step's old row, so that the steps repeated in a span keep their times."""
    from difflib import SequenceMatcher

    bodies = [to_json(decision.step.stored()) for decision in decisions]
    matcher = SequenceMatcher(None, [row.body for row in replaced], bodies)
    reruns = []
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        for index, decision in enumerate(decisions[new_start:new_end], old_start):
            row = replaced[min(index, max(old_end - 1, 0))]
            reruns.append(Rerun(decision, row, row.id if index < old_end else 0))
    return reruns
