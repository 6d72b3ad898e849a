"""How much time really passed between rows, whatever was done to the clocks meanwhile."""

from genium_desk.desk.notes import AnchorNote, ClockNote
from genium_desk.desk.record import Record


class Stopwatch:
    """It is read with the rows' wall times, in their order, and never runs back."""

    def __init__(self, record: Record) -> None:
        self._jams = {row.id + 1 for row, note in record.notes(ClockNote) if note.jam}
        # An anchor is stored with the first rows after the system's clock has changed.
        self._anchors = {row.wall: (row.id, note) for row, note in record.notes(AnchorNote)}
        self._lead: int | None = None
        self._last_wall: int | None = None
        self._passed = 0

    def at(self, wall: int, anchor: AnchorNote | None = None) -> int:
        """Microseconds since the first reading."""
        passed = 0 if self._last_wall is None else wall - self._last_wall
        row_id, anchor = (0, anchor) if anchor else self._anchors.get(wall, (0, None))
        if anchor:
            lead = anchor.clock - anchor.wall
            if self._lead is not None and row_id not in self._jams:
                passed += lead - self._lead
            self._lead = lead
        self._last_wall = wall
        self._passed += max(0, passed)
        return self._passed
