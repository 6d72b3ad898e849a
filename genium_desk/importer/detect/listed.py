"""Questions written as in a document: a line for the question, then a line for each option."""

import re

from genium_desk.importer.detect.labels import lone_label, places, split_label
from genium_desk.importer.detect.marks import YES, is_flag
from genium_desk.importer.detect.record import RawQuestion
from genium_desk.importer.sheet import PLAIN, SheetRow

_ANSWER = re.compile(
    r"(?:(?:правильный|верный|correct|right)\s+)?(?:ответ|answer|ключ|key)\s*[:=–—-]\s*(.+)",
    re.I | re.S,
)
_NOTE = re.compile(r"(?:комментарий|пояснение|примечание|note|explanation)\s*:\s*(.+)", re.I | re.S)
TOPIC_LINE = re.compile(r"(?:тема|категория|topic|category)\s*(?:№?\s*\d+\s*)?[:.]\s*(.+)", re.I)


def _line(row: SheetRow) -> SheetRow:
    """A row as one line, also where its label and its mark have cells of their own."""
    filled = row.filled()
    main = max(filled, key=lambda column: (len(row[column]), column == filled[:2][-1]))
    cells = [row[column] for column in filled]
    if len(cells) > 1 and lone_label(cells[0]) and len(cells[0]) < 4:
        cells[0] = lone_label(cells[0]) + ")"
        main = filled[1]
    elif len(cells) > 1 and cells[0].isdecimal():
        cells[0] += "."
    elif len(cells) > 1 and _ANSWER.match(f"{cells[0]}: x") and not cells[0].endswith(":"):
        cells[0] += ":"
    if len(cells) > 1 and filled[-1] > main and is_flag(cells[-1]):
        cells[-1] = "✓" if cells[-1].casefold() in YES else ""
    return SheetRow(row.number, [" ".join(cells).strip()], {0: row.styles.get(main, PLAIN)})


def _label(line: SheetRow) -> str:
    parts = split_label(line[0].lstrip("*+ "))
    return parts[0] if parts else ""


def read_list(rows: list[SheetRow]) -> list[RawQuestion] | None:
    """None where the rows are not such a list."""
    if sum(len(row.filled()) > 3 for row in rows) > len(rows) * 0.1:
        return None
    bare = sum(len(row.filled()) == 1 for row in rows) > len(rows) * 0.9
    lines = [_line(row) for row in rows]
    labels = [*map(_label, lines), "", ""]
    opens = [places(labels[at : at + 2]) == [0, 1] for at in range(len(lines) + 1)]
    labelled = sum(opens) * 12 > len(lines) and sum(map(bool, labels)) > len(lines) * 0.4
    # In a numbered table, rows 1 and 2 are questions.
    labelled &= any(opens[at] and not lines[at][0].endswith("?") for at in range(1, len(lines)))
    labelled &= bare or sum(opens) > 1 or any(label.isalpha() for label in labels)
    if not labelled and not bare:
        return None
    records: list[RawQuestion] = []
    topic = ""
    for at, line in enumerate(lines):
        text = line[0]
        last = records[-1] if records else None
        if match := TOPIC_LINE.fullmatch(text):
            topic = match[1]
        elif last and (match := _ANSWER.fullmatch(text)):
            last.answers = [match[1]]
        elif last and (match := _NOTE.fullmatch(text)):
            last.note = match[1]
        elif last and (
            labels[at] and not opens[at + 1] and (last.options or opens[at] or labels[at].isalpha())
            if labelled
            else not text.endswith(("?", ":")) and line.number == lines[at - 1].number + 1
        ):
            last.options.append(text)
            last.styles.append(line.styles[0])
        else:
            records.append(RawQuestion(line.number, text, topic, answers=[""]))
    whole = [record for record in records if 1 < len(record.options) < 9]
    if len(whole) * 2 < len(records) or not whole:
        return None
    if not labelled and not any(record.text.endswith(("?", ":")) for record in whole):
        return None
    while not records[0].options and not records[0].text.endswith("?"):
        del records[0]  # The title.
    if not any(record.answers[0] for record in records):
        for record in records:
            record.answers = []
    return records
