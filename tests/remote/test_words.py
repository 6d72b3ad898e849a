import re
from typing import get_args, get_type_hints

from genium_desk.desk.intents import NextStep
from genium_desk.paths import resource
from genium_desk.remote.snapshot import page_words
from genium_desk.text import catalogue


def test_every_word_that_a_page_asks_for_exists():
    scripts = "".join(file.read_text("utf-8") for file in resource("overlay").glob("*.js"))
    keys = set(re.findall(r'"((?:game|air|remote)\.\w*[a-z])"', scripts))
    keys |= {f"air.{kind}" for kind in ("all_in", "blinds_up", "player_out", "player_outs")}
    assert len(keys) > 30
    assert keys <= page_words("ru").keys()


def test_every_next_step_has_a_word_for_its_button():
    kinds = get_args(get_type_hints(NextStep)["kind"])
    assert {f"step_{kind}" for kind in kinds} <= catalogue("remote").keys()
