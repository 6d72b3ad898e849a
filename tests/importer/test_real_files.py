import json

import pytest

from genium_desk.importer.files import open_file
from genium_desk.importer.reader import Choice, read
from tests.importer.tables import played
from tests.shared import SHARED, needs_shared

FOLDER = SHARED / "questions"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8")) if FOLDER.exists() else {}


def tidy(text):
    return " ".join(text.split())


@needs_shared("questions")
@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_file_gives_its_expected_result(name):
    expected = EXPECTED[name]
    book = open_file(FOLDER / name)
    result = read(book)
    assert bool(result.doubtful) == expected["ambiguous"]
    if expected["ambiguous"]:
        assert not result.found
        result = read(book, dict.fromkeys(range(len(result.tables)), Choice(method="first")))
    flagged = {f"{bad.sheet}!{bad.row}" if bad.sheet else bad.row for bad in result.bad}
    excused = {q["where"] for q in expected["questions"] if q.get("may_flag")} & flagged
    assert flagged - excused == set(expected["flag"])
    assert played(result) == [
        (tidy(q["text"]), [tidy(option) for option in q["options"]], tidy(q["correct"]))
        for q in expected["questions"]
        if q["where"] not in excused
    ]
