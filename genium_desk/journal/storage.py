"""Where a show's history is kept: its file and its mirror, or memory alone."""

import logging
from collections.abc import Mapping
from functools import reduce
from pathlib import Path

from genium_desk.journal.errors import FileProblem
from genium_desk.journal.history import History
from genium_desk.journal.mirror import Mirror
from genium_desk.journal.rows import Row, chained
from genium_desk.journal.writer import Writer

_log = logging.getLogger(__name__)


class Storage:
    """With a path and no writer, it is read-only."""

    def __init__(
        self, history: History, path: Path | None = None, writer: Writer | None = None
    ) -> None:
        self.path = path
        self.mirror: Mirror | None = None
        self.problem: FileProblem | None = None
        self._history = history
        self._writer = writer

    @property
    def read_only(self) -> bool:
        return self.path is not None and self._writer is None

    def append(self, rows: list[Row], assets: Mapping[str, bytes]) -> str:
        """Stores the rows that follow the history, and returns the last one's hash."""
        if self._writer is None:
            return reduce(chained, rows, self._history.hash)
        try:
            last_hash = self._writer.append(rows, assets, self._history.hash)
        except FileProblem as problem:
            self.fail(problem)
            raise
        if self.problem:
            _log.info("The show file takes rows again")
        self.problem = None
        return last_hash

    def fail(self, problem: FileProblem) -> None:
        if not self.problem or self.problem.fault != problem.fault:
            _log.warning("The show file failed", exc_info=problem)
        self.problem = problem

    def move_to(self, path: Path) -> None:
        """Writes the whole history into a new file. If that fails, all stays as it was."""
        old = self._writer
        # Where only the file has vanished, the lock on its place is still ours.
        writer = old if old and old.holds(path) else Writer(path)
        try:
            writer.create(self._history.rows(), self._history.assets)
        except BaseException:
            if writer is not old:
                writer.close()
            raise
        if old and old is not writer:
            old.close()
        self._writer, self.path, self.problem = writer, writer.path, None

    def has_just_vanished(self) -> bool:
        try:
            if self._writer and not self.problem:
                self._writer.check_in_place()
        except FileProblem as problem:
            self.fail(problem)
            return True
        return False

    def mirror_to(self, folder: Path | None) -> None:
        if self.mirror and self.mirror.folder == folder:
            return
        if self.mirror:
            self.mirror.close(patience=0.1)  # its thread finishes by itself on a slow drive
            self.mirror = None
        if folder and self._writer:
            self.mirror = Mirror(self._history, folder, self._writer.path.name)

    def close(self) -> None:
        if self.mirror:
            self.mirror.close()
            self.mirror = None
        if self._writer:
            self._writer.close()
            self._writer = None
