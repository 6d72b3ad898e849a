"""The questions that pass from one show into another, and the marks that go with them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from genium_desk.desk.notes import RundownNote
from genium_desk.desk.record import Record
from genium_desk.questions.marks import Heard, Lookalikes, Mark
from genium_desk.questions.model import Question
from genium_desk.questions.rundown import Rundown
from genium_desk.season.episode import episode_of


def first_wordings(record: Record) -> dict[int, Question]:
    """Edited questions as they were imported, which is how their sheet would bring them again."""
    versions: defaultdict[int, list[Question]] = defaultdict(list)
    for _, note in record.notes(RundownNote):
        for question in note.put:
            versions[question.id or 0].append(question)
    found = {}
    for id_, now in record.rundown.questions.items():
        # The writers may have put quite another question in its place.
        older = versions[id_][:-1]
        alike = Lookalikes([Heard("", Mark.of(now))]) if older else None
        if alike and (first := next((old for old in older if alike(old)), None)):
            found[id_] = first
    return found


def all_heard(record: Record, path: Path, wordings: dict[int, Question]) -> Iterator[Heard]:
    """In this show, and in those that it knows of."""
    yield from record.marks.copy().values()
    episode = episode_of(record.history, path)
    yield from (Heard(episode.name, mark) for mark in episode.marks)
    for id_, first in wordings.items():
        if record.is_heard(record.rundown.questions[id_]):
            yield Heard(episode.name, Mark(first.fingerprint))


def unheard(record: Record, heard: set[str]) -> Rundown:
    """They keep their numbers, which are on the host's cue cards, and whole hands stay."""
    rundown = record.rundown
    questions = {
        id_: question
        for id_, question in rundown.questions.items()
        if not record.is_heard(question) and not (question.text and question.fingerprint in heard)
    }
    return replace(
        rundown,
        questions=questions,
        origins={id_: place for id_, place in rundown.origins.items() if id_ in questions},
        hands=tuple(hand for hand in rundown.hands if questions.keys() >= set(hand)),
    )
