"""The bundled show."""

from genium_desk.paths import resource
from genium_desk.show.commands import Setup
from genium_desk.sound_set import SoundSet
from genium_desk.theme import Look


def demo_setup() -> Setup:
    setup = Setup.model_validate_json(resource("demo", "show.jsonl").read_text("utf-8"))
    return setup.model_copy(update={"pacing": True})


def demo_look() -> Look:
    return Look(sounds=SoundSet(on=True))
