"""One question's cells, gathered but not yet understood."""

from dataclasses import dataclass, field

from genium_desk.importer.detect.labels import Alphabet
from genium_desk.importer.sheet import Style
from genium_desk.text import Message

Verdict = int | Message
"""The place of the right option, or why there is none."""


@dataclass(slots=True)
class RawQuestion:
    row: int
    text: str
    topic: str = ""
    note: str = ""
    options: list[str] = field(default_factory=list)
    """Each in its place: an empty string where the writer left one out."""
    styles: list[Style] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    """One cell for each answer column."""
    flags: list[bool] | None = None
    """Where each option has a cell beside it that says whether it is right."""
    alphabet: Alphabet | None = None
    """That of the options' labels."""
    fault: Message | None = None
