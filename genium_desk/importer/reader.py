"""A workbook's questions, the rows that could not be read, and what must be asked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from genium_desk.frames import LETTERS
from genium_desk.importer.detect import options as option_cells
from genium_desk.importer.detect.columns import Columns, find_columns
from genium_desk.importer.detect.gather import align_keys, gather
from genium_desk.importer.detect.headers import Block, Role, blocks
from genium_desk.importer.detect.key_column import Doubt, Method
from genium_desk.importer.detect.keys import find_keys
from genium_desk.importer.detect.listed import read_list
from genium_desk.importer.detect.record import RawQuestion, Verdict
from genium_desk.importer.sheet import Book, Sheet
from genium_desk.questions import model
from genium_desk.questions.model import Question
from genium_desk.text import Message, message, one_line

_ERROR = re.compile(
    r"#(?:N/A|Н/Д|(?:REF|VALUE|DIV/0|NUM|NULL|ЗНАЧ|ССЫЛКА|ДЕЛ/0|ЧИСЛО|ERROR)!|(?:NAME|ИМЯ)\?)"
)
_NO_TOPIC = re.compile(r"\d|лист|sheet|вопрос|question|table|таблица|запас|spare|data", re.I)


class Choice(NamedTuple):
    """What the user says of one table. None leaves it to the reader."""

    roles: tuple[Role, ...] | None = None
    method: Method | None = None
    from_row: int | None = None
    wanted: bool | None = None


class Found(NamedTuple):
    question: Question
    sheet: str
    row: int
    by_position: bool = False
    """Its place among the options gives the right answer away."""


class BadRow(NamedTuple):
    sheet: str
    row: int
    why: Message
    text: str


@dataclass
class SheetTable:
    sheet: str
    header: list[str]
    first_row: int
    sample: list[list[str]]
    roles: list[Role] = field(default_factory=list)
    """Empty where the questions are listed line by line."""
    method: Method | None = None
    doubt: Doubt | None = None
    maps: list[list[Role]] = field(default_factory=list)
    """The column maps to pick from, where the doubt is about the columns."""
    left_out: Message | None = None
    found: list[Found] = field(default_factory=list)
    """With no keys while there is a doubt."""
    bad: list[BadRow] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)


@dataclass
class Reading:
    tables: list[SheetTable]
    notices: list[Message]

    @property
    def doubtful(self) -> list[SheetTable]:
        return [table for table in self.tables if table.doubt and not table.left_out]

    @property
    def found(self) -> list[Found]:
        return [one for t in self.tables if not t.left_out and not t.doubt for one in t.found]

    @property
    def bad(self) -> list[BadRow]:
        return [row for table in self.tables if not table.left_out for row in table.bad]


def read(book: Book, choices: Mapping[int, Choice] | None = None) -> Reading:
    """The choices go by a table's place in the reading, which depends on the book alone."""
    parts = [(sheet, block) for sheet in book.sheets if sheet.rows for block in blocks(sheet.rows)]
    chosen = [(choices or {}).get(index, Choice()) for index in range(len(parts))]
    tables = [_table(*part, choice) for part, choice in zip(parts, chosen, strict=True)]
    likely = [
        not sheet.hidden and _looks_like_questions(table)
        for (sheet, _), table in zip(parts, tables, strict=True)
    ]
    for (sheet, _), table, choice, is_likely in zip(parts, tables, chosen, likely, strict=True):
        if choice.wanted is False:
            table.left_out = message("questions.left_out")
        elif choice.wanted is None and sheet.hidden:
            table.left_out = message("questions.hidden_sheet")
        elif choice.wanted is None and any(likely) and not is_likely:
            table.left_out = message("questions.no_questions_here")
    _topics_from_sheets([table for table in tables if not table.left_out])
    return Reading(tables, book.notices)


def _looks_like_questions(table: SheetTable) -> bool:
    if table.header and {"option", "wrong"} & set(table.roles):
        return True
    asking = sum("?" in found.question.text for found in table.found)
    if table.doubt:
        return asking > len(table.found) * 0.2
    return asking > 0 or len(table.found) > len(table.bad)


def _table(sheet: Sheet, block: Block, choice: Choice) -> SheetTable:
    rows = [row for row in block.rows if row.number >= (choice.from_row or 0)]
    if sheet.delimited and not block.header:
        rows = align_keys(rows)
    block = replace(block, rows=rows)
    first = rows[0].number if rows else 1
    table = SheetTable(sheet.name, block.header, first, [row.cells for row in rows[:30]])
    columns = Columns([])
    records = None if choice.roles or block.header or not rows else read_list(rows)
    if records is None:
        columns = find_columns(block)
        if choice.roles:
            unnamed: list[Role] = ["skip"] * (len(columns.roles) - len(choice.roles))
            columns = Columns([*choice.roles, *unnamed])
        table.roles = columns.roles
        if columns.roles.count("question") != 1:
            table.doubt = Doubt(message("questions.ask_question_column"))
            return table
        records, table.notices = gather(block, columns, sheet.delimited)
    option_cells.remove_labels(records)
    option_cells.remove_numbers(records)
    least = 1 if columns.of("wrong") or choice.method == "own" else 2
    for record in records:
        if not record.text:
            record.fault = record.fault or message("questions.no_text")
        elif sum(map(bool, record.options)) < least:
            record.fault = record.fault or message("questions.few_options")
    sound = [record for record in records if not record.fault]
    verdicts: Sequence[Verdict | None] = [None] * len(sound)
    if columns.doubtful and choice.method not in ("first", "last", "none", "mark", "colour"):
        table.doubt, table.maps = Doubt(message("questions.ask_columns")), columns.doubtful
    elif sound:
        keys = find_keys(sound, columns, block.header, choice.method)
        verdicts = keys.verdicts or verdicts
        if isinstance(keys.method, Doubt):
            table.doubt = keys.method
        else:
            table.method = keys.method
        names_last = (v == len(r.options) - 1 for v, r in zip(verdicts, sound, strict=True))
        if table.method == "number" and not choice.method and not any(names_last):
            table.notices.append(message("questions.counted_from_one"))
    elif records and not columns.of("option", "wrong") and not choice.roles:
        table.doubt = Doubt(message("questions.ask_option_columns"))
        return table
    _fill(table, records, verdicts)
    if not block.header and _opens_with_names(table):
        table.notices.append(message("questions.taken_for_header", row=table.bad.pop(0).row))
    return table


def _opens_with_names(table: SheetTable) -> bool:
    """A header in words that we do not know reads as a one-word question with no such key."""
    if not table.bad or not table.found or (first := table.bad[0]).row != table.first_row:
        return False
    wordy = sum(" " in found.question.text for found in table.found) > len(table.found) * 0.9
    return wordy and first.why.key == "questions.unknown_key" and first.text.isidentifier()


def _fill(
    table: SheetTable, records: list[RawQuestion], verdicts: Sequence[Verdict | None]
) -> None:
    places = [one for one in verdicts if isinstance(one, int)]
    always_same = len(places) >= 5 and max(map(places.count, set(places))) >= len(places) * 0.9
    by_position = always_same or table.method in ("own", "first", "last")
    remaining = iter(verdicts)
    for record in records:
        result = record.fault or _question(record, next(remaining))
        if isinstance(result, Question):
            table.found.append(Found(result, table.sheet, record.row, by_position))
        else:
            table.bad.append(BadRow(table.sheet, record.row, result, one_line(record.text[:300])))


def _question(record: RawQuestion, verdict: Verdict | None) -> Question | Message:
    options = [" ".join(option.split()) for option in record.options if option]
    for cell in (record.text, *options):
        if "\ufffd" in cell:
            return message("questions.unreadable")
        if _ERROR.fullmatch(cell):
            return message("questions.error_cell", cell=cell)
    if len(options) < 2:
        return verdict if isinstance(verdict, Message) else message("questions.few_options")
    if len(options) > len(LETTERS):
        return message("questions.many_options", found=len(options), limit=len(LETTERS))
    # Case tells units and stresses apart (мА and МА, зАмок and замОк), but not names.
    same = [option[0].lower() + option[1:] if len(option) > 4 else option for option in options]
    if len(set(same)) < len(same):
        twice = next(o for o, s in zip(options, same, strict=True) if same.count(s) > 1)
        return message("questions.same_options", option=twice[:80])
    if isinstance(verdict, Message):
        return verdict
    if verdict is not None and not record.options[verdict]:
        return message("questions.no_key")
    for text, limit in (
        (record.text, model.MAX_TEXT),
        (record.topic, model.MAX_TOPIC),
        (max(options, key=len), model.MAX_OPTION),
    ):
        if len(text) > limit:
            return message("questions.too_long", start=one_line(text[:30]), limit=limit)
    note = record.note
    return Question(
        topic="" if _ERROR.fullmatch(record.topic) else record.topic,
        text=record.text,
        options=tuple(options),
        correct=None if verdict is None else LETTERS[sum(map(bool, record.options[:verdict]))],
        note=note if len(note) <= model.MAX_NOTE else note[: model.MAX_NOTE - 1] + "…",
    )


def _topics_from_sheets(tables: list[SheetTable]) -> None:
    """A sheet for each topic is a common way to write a bank."""
    names = {table.sheet for table in tables}
    if len(names) < 2:
        return
    for table in tables:
        if _NO_TOPIC.search(table.sheet) or any(one.question.topic for one in table.found):
            continue
        topic = {"topic": one_line(table.sheet)[: model.MAX_TOPIC]}
        table.found = [
            f._replace(question=f.question.model_copy(update=topic)) for f in table.found
        ]
        table.notices.append(message("questions.topic_from_sheet"))
