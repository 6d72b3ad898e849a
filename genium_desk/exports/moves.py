"""What each undo, redo, amend and retake did to the steps in force."""

from collections.abc import Iterator
from typing import NamedTuple

from genium_desk.desk.record import Record
from genium_desk.journal.rows import Row


class HeadMove(NamedTuple):
    row: Row
    left: list[Row]
    """The steps that ceased to be in force, oldest first."""
    entered: list[Row]
    kept: int
    """How many at the start of both lists an amend merely wrote again."""
    changes_take: bool

    def changed(self) -> tuple[list[Row], list[Row]]:
        """The steps removed and entered, without those that an amend only ran again."""
        old, new = ({row.id: row for row in rows} for rows in (self.left, self.entered))
        for these, those in ((old, new), (new, old)):
            for row in list(these.values()):
                if row.origin in those and those[row.origin].body == row.body:
                    del these[row.id], those[row.origin]
        return list(old.values()), list(new.values())


def moves(record: Record) -> Iterator[HeadMove]:
    head, take = 0, 1
    for row in record.history.rows():
        if row.kind == "step":
            head = row.id
        elif row.kind == "move":
            left, entered = _branches(record, head, row.parent)
            pairs = enumerate(zip(left, entered, strict=False))
            differing = (n for n, (a, b) in pairs if (a.body, a.events) != (b.body, b.events))
            kept = next(differing, min(len(left), len(entered)))
            yield HeadMove(row, left, entered, kept, row.take != take)
            head, take = row.parent, row.take


def _branches(record: Record, old: int, new: int) -> tuple[list[Row], list[Row]]:
    number_of = record.timeline.number_of
    left, entered = [], []
    while old != new:
        if number_of(old) >= number_of(new):
            left.append(record.history[old])
            old = left[-1].parent
        else:
            entered.append(record.history[new])
            new = entered[-1].parent
    return left[::-1], entered[::-1]
