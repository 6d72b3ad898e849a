"""What keeps a slip of the fingers off the air and away from the wrong player."""

import time

SETTLING_SECONDS = 0.35
"""Longer than a bounce or a double tap, and shorter than anybody takes to look up and go on."""
READING_SECONDS = 0.9
"""The pause in typing after which the operator is taken to have noticed a refusal."""

now = time.monotonic


class Slips:
    def __init__(self) -> None:
        self.ignored: list[str] = []
        """The keys typed ahead since the refusal."""
        self._settled_at = self._read_at = 0.0

    def game_moved(self) -> None:
        self._settled_at = now() + SETTLING_SECONDS

    @property
    def settling(self) -> float:
        """Seconds until a key may air a secret."""
        return max(0.0, self._settled_at - now())

    def refused(self) -> None:
        self._read_at, self.ignored = now() + READING_SECONDS, []

    @property
    def stopping(self) -> bool:
        return now() < self._read_at

    def noticed(self) -> None:
        self._read_at, self.ignored = 0.0, []

    def holds_back(self, key: str, *, mends: bool) -> bool:
        """A key of the amount `mends`: it goes through, unless it follows keys that did not."""
        if not self.stopping or (mends and not self.ignored):
            return False
        self._read_at = now() + READING_SECONDS
        self.ignored.append(key)
        return True
