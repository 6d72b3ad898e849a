"""How long the game has been played since its first deal, without the breaks (F10)."""

from typing import NamedTuple

from genium_desk.desk.notes import AnchorNote, BreakNote, ClockNote
from genium_desk.desk.record import Record
from genium_desk.journal.rows import Row
from genium_desk.show import commands as c
from genium_desk.show.decide.hand import level_due
from genium_desk.timecode import SECOND


class GamePace(NamedTuple):
    seconds: int
    a_hand: int | None
    """The mean, once a hand has been paid."""
    blinds_rise: bool
    """Whether the next deal would be at a higher level."""


def on_break(record: Record) -> bool:
    return bool((note := record.last_note(BreakNote)) and note.on)


def playing_time(record: Record, clock: int) -> int:
    """In seconds, at this reading of the desk's clock or of a script's timecode."""
    timeline = record.timeline
    rows = map(timeline.row_at, range(1, len(timeline) + 1))
    if (first := next((row for row in rows if row.holds(c.Deal)), None)) is None:
        return 0
    jams = [
        (row.wall, AnchorNote.read(record.history[row.id + 1]).clock - row.clock)
        for row, note in record.notes(ClockNote)
        if note.jam and row.id < len(record.history)
    ]

    def unjammed(row: Row) -> int:
        return row.clock - sum(jump for wall, jump in jams if wall < row.wall)

    start, now = unjammed(first), clock - sum(jump for _, jump in jams)
    played, since = 0, start
    for row, note in record.notes(BreakNote):
        at = min(now, max(start, unjammed(row)))
        played, since = (played + at - since, now) if note.on else (played, at)
    return max(0, played + now - since) // SECOND


def at_its_level(record: Record, deal: c.Deal, clock: int) -> c.Deal:
    """The deal with its level written in, so that no correction can change it."""
    if not record.state.rules.minutes_per_level:
        return deal
    seconds = playing_time(record, clock) if deal.playing_time is None else deal.playing_time
    level = deal.level or level_due(record.state, seconds)
    return deal.model_copy(update={"level": level, "playing_time": seconds})


def pace(record: Record, clock: int) -> GamePace:
    state, timeline = record.state, record.timeline
    if state.phase == "over":
        clock = timeline.row_at(len(timeline)).clock
    seconds = playing_time(record, clock)
    ahead = state._replace(played_at_level=state.played_at_level + state.in_hand)
    rise = state.phase != "over" and level_due(ahead, seconds) > state.level
    a_hand = seconds // state.played if state.played and not state.in_hand else None
    return GamePace(seconds, a_hand, rise)
