"""The season's table on air: what the show has stored of other episodes, and tonight's result."""

from collections.abc import Iterable
from typing import TypeVar

from genium_desk.desk.notes import TableNote
from genium_desk.frames import SEASON_LINES, Frame, SeasonLine

_Item = TypeVar("_Item")


def ranked(scored: Iterable[tuple[int, int, _Item]]) -> list[tuple[int, _Item]]:
    """Takes wins, chips and an item. The best come first, and those who are level share a rank."""
    ranks: dict[tuple[int, int], int] = {}
    best_first = sorted(scored, key=lambda each: each[:2], reverse=True)
    return [(ranks.setdefault(each[:2], n), each[2]) for n, each in enumerate(best_first, 1)]


def season_lines(table: TableNote | None, frame: Frame) -> tuple[SeasonLine, ...]:
    """The top of the table, and then tonight's other players.

    Tonight counts once this frame says that it is over, so no delay or pacing is overtaken.
    """
    if table is None:
        return ()
    lines = {line.person or at: line for at, line in enumerate(table.lines)}
    for seat in frame.seats:
        line = lines.get(seat.person) or SeasonLine(name=seat.name, person=seat.person)
        now: dict[str, object] = {"name": seat.name, "short": seat.short}
        if frame.phase == "over":
            now["episodes"] = line.episodes + 1
            now["wins"] = line.wins + (seat.place == 1)
            now["chips"] = line.chips + seat.stack
        lines[seat.person] = line.model_copy(update=now)
    table_now = ranked((line.wins, line.chips, line) for line in lines.values() if line.episodes)
    return tuple(
        line.model_copy(update={"rank": rank})
        for at, (rank, line) in enumerate(table_now)
        if at < SEASON_LINES or line.person
    )
