"""The desk: every command comes here, is stored, and only then is shown."""

import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal, Self

from genium_desk.desk.air import Air
from genium_desk.desk.clock import Clock
from genium_desk.desk.dealing import with_questions
from genium_desk.desk.entry import Entry, frame_of, id_key
from genium_desk.desk.moves import destination
from genium_desk.desk.record import Record
from genium_desk.desk.rehearsal import rehearsal_setup
from genium_desk.journal.errors import FileProblem
from genium_desk.journal.mirror import Mirror
from genium_desk.journal.storage import Storage
from genium_desk.journal.writer import Writer, holds_anything
from genium_desk.questions.model import Question
from genium_desk.questions.rundown import Rundown
from genium_desk.show import commands as c
from genium_desk.show.decide import decide
from genium_desk.show.next_step import NextStep, next_step
from genium_desk.show.parse import parse_command
from genium_desk.show.refusal import Refusal
from genium_desk.show.state import State
from genium_desk.theme import Look
from genium_desk.timecode import RATES, Rate

Change = Literal["game", "air", "rundown", "look", "note", "file"]
Listener = Callable[[Change], None]


class Desk:
    """For one thread only. Other threads hand their commands to that one."""

    def __init__(
        self, record: Record, path: Path | None = None, writer: Writer | None = None
    ) -> None:
        self.record = record
        """The real show."""
        self.game = record
        """What commands play on: the real show, or a rehearsal that is thrown away."""
        self.air = Air(record)
        self._storage = Storage(record.history, path, writer)
        self._listeners: list[Listener] = []
        last_wall = record.history[len(record.history)].wall if len(record.history) else 0
        self._clock = Clock(record.last_note("anchor"), last_wall)

    @classmethod
    def in_memory(cls) -> Self:
        return cls(Record())

    @classmethod
    def open(cls, path: Path, *, create: bool = False) -> Self:
        """Opens a show for writing. A new one's file appears with its first command."""
        if path.is_dir() or not (create or holds_anything(path)):
            raise FileProblem("foreign" if path.exists() else "missing", path)
        writer = Writer(path)
        try:
            record = Record()
            if holds_anything(writer.path):
                record = Record.read(writer.path)
                writer.resume()
        except BaseException:
            writer.close()
            raise
        return cls(record, writer.path, writer)

    @classmethod
    def view(cls, path: Path) -> Self:
        """Opens a show for reading only. `refresh` follows its writer."""
        return cls(Record.read(path), path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._storage.close()

    @property
    def path(self) -> Path | None:
        return self._storage.path

    @property
    def mirror(self) -> Mirror | None:
        return self._storage.mirror

    @property
    def file_problem(self) -> FileProblem | None:
        """Why the last write failed, until one succeeds."""
        return self._storage.problem

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def read_only(self) -> bool:
        return self._storage.read_only

    @property
    def rehearsing(self) -> bool:
        return self.game is not self.record

    @property
    def rundown(self) -> Rundown:
        return self.record.rundown

    @property
    def look(self) -> Look:
        return self.record.look

    def is_heard(self, question: Question) -> bool:
        return self.record.is_heard(question)

    def report(self) -> dict[str, Any]:
        return self.game.report()

    def timecode(self) -> str:
        return self.record.rate.label(self.record.rate.frame_at(self._clock.now()))

    def next_step(self) -> NextStep | None:
        return next_step(self.state, countdown_started=self.air.countdown_started)

    def listen(self, listener: Listener, *, first: bool = False) -> Callable[[], None]:
        """Calls the listener after each change. Returns what stops that."""
        self._listeners.insert(0 if first else len(self._listeners), listener)
        return lambda: self._listeners.remove(listener) if listener in self._listeners else None

    def _publish(self, change: Change) -> None:
        for listener in tuple(self._listeners):
            try:
                listener(change)
            except Exception as error:  # the command is stored, and its sender must hear so
                sys.excepthook(type(error), error, error.__traceback__)

    def submit(self, data: object, source: str = "booth") -> None:
        """Carries out one command, given as JSON data, or raises `Refusal` and changes nothing."""
        given_id = data.get("id") if isinstance(data, Mapping) else None
        key = id_key(given_id) if isinstance(given_id, str | int) else None
        if key in self.record.accepted_ids or key in self.game.accepted_ids:
            return
        command = parse_command(data)
        if command.revision not in (None, self.game.timeline.revision):
            raise Refusal("stale", revision=self.game.timeline.revision)
        if not self.state.players and not isinstance(command, c.Setup):
            raise Refusal("no_show")
        rate = self.record.rate
        if isinstance(command, c.Setup | c.SetClock) and command.frame_rate:
            rate = RATES[command.frame_rate]
        record = self.record if isinstance(command, c.SetClock) else self.game
        entry = Entry(record, self._clock.now(), rate, source, command)
        if isinstance(command, c.Step):
            self._play(command, entry)
        elif isinstance(command, c.Move):
            self._move(command, entry)
        elif isinstance(command, c.Cue):
            self._cue(command, entry)
        elif isinstance(command, c.SetClock):
            self._set_clock(command, entry, rate)
        else:
            entry.note(command.do, command.stored())
            self._store(entry)
            self._publish("note")

    def _play(self, step: c.Step, entry: Entry) -> None:
        state = self.state
        decision = decide(state, with_questions(self.game, state, step))
        entry.step(decision)
        entry.note_heard(decision)
        if isinstance(step, c.Setup):
            entry.note_setup(step, was={})
        self._store(entry)
        self.air.follow(entry.rows)
        self._publish("game")

    def _move(self, move: c.Move, entry: Entry) -> None:
        rundown = self.rundown
        entry.move(move, destination(move, entry))
        self._store(entry)
        self.air.follow(entry.rows)
        self._publish("game")
        if self.rundown is not rundown:
            self._publish("rundown")

    def _cue(self, cue: c.Cue, entry: Entry) -> None:
        controls = self.air.plan(cue)
        entry.note("air", {"cue": cue.stored(), "controls": controls.model_dump(mode="json")})
        try:
            self._store(entry)
        except Refusal:
            # A failed disk must not keep a wrong picture on air. The booth shows the failure.
            if self.read_only:
                raise
        self.air.carry_out(cue, controls)
        self._publish("air")

    def _set_clock(self, command: c.SetClock, entry: Entry, rate: Rate) -> None:
        offset = self.record.offset if command.offset is None else command.offset
        entry.note("clock", {"frame_rate": rate.name, "offset": offset, "jam": command.jam})
        jammed = None
        if command.jam is not None:
            jammed = rate.clock_near(frame_of(command.jam, rate), self._clock.now())
        self._store(entry, jammed)
        self._publish("note")

    def set_rundown(self, rundown: Rundown, source: str = "booth") -> None:
        self._note("rundown", rundown.changes_from(self.rundown), {}, source)
        self._publish("rundown")

    def set_look(self, look: Look, source: str = "booth") -> None:
        note = {"look": look.to_json(), "assets": sorted(look.assets)}
        self._note("look", note, look.assets, source)
        self._publish("look")

    def _note(
        self, name: str, data: Mapping[str, Any], assets: Mapping[str, bytes], source: str
    ) -> None:
        entry = Entry(self.record, self._clock.now(), self.record.rate, source)
        entry.note(name, data)
        entry.assets.update(
            (k, v) for k, v in assets.items() if k not in self.record.history.assets
        )
        self._store(entry)

    def _store(self, entry: Entry, jammed: int | None = None) -> None:
        record, anchor, failed = entry.record, None, self.file_problem
        storage = self._storage if record is self.record else Storage(record.history)
        if storage.read_only:
            raise Refusal("read_only")
        if storage is self._storage and (jammed is not None or self._clock.needs_anchor):
            entry.note("anchor", anchor := self._clock.anchor(jammed))
        try:
            last_hash = storage.append(entry.rows, entry.assets)
        except FileProblem as problem:
            self._publish("file")
            raise Refusal("not_stored", cause=problem.message) from problem
        record.history.assets.update(entry.assets)
        record.absorb(entry.rows, last_hash)
        for row_id, state in entry.states.items():
            record.timeline.remember(row_id, state)
        if anchor:
            self._clock.anchored(anchor)
        if storage.mirror:
            storage.mirror.wake()
        if failed and not self.file_problem:
            self._publish("file")

    def carry_on(self, path: Path) -> None:
        """Writes the whole history into a new file, and goes on there."""
        self._storage.move_to(path)
        self._publish("file")

    def check_file(self) -> None:
        """Notices a vanished file before the next command does."""
        if self._storage.has_just_vanished():
            self._publish("file")

    def mirror_to(self, folder: Path | None) -> None:
        self._storage.mirror_to(folder)

    def refresh(self) -> None:
        """In a read-only view: takes in what the writer has added."""
        if not self.read_only or not self.path:
            return
        had, rundown, look = len(self.record.history), self.rundown, self.look
        failed, self._storage.problem = self.file_problem, None
        try:
            self.record.catch_up(self.path)
        except FileProblem as problem:
            self._storage.problem = problem
        if bool(failed) != bool(self.file_problem):
            self._publish("file")
        if len(self.record.history) > had and not self.rehearsing:
            self.air = Air(self.record)
            self._publish("game")
        if self.rundown is not rundown:
            self._publish("rundown")
        if self.look != look:
            self._publish("look")

    def rehearse(self, *, on: bool) -> None:
        """A rehearsal is a game of its own in memory, so the show and its questions are safe."""
        if on:
            setup = rehearsal_setup(self.record)
            self.game = Record()
            self.air = Air(self.game, rehearsal=True)
            self.submit(setup)
        elif self.rehearsing:
            self.game, self.air = self.record, Air(self.record)
            self._publish("game")

    def hold_for_correction(self, *, open_: bool) -> None:
        self.air.hold_for_correction(open_=open_)
        self._publish("air")

    def tick(self) -> None:
        if self.air.tick():
            self._publish("air")
