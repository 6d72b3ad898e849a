"""All that the links may hand out at one moment.

It is taken on the desk's thread and never changes. Each text in it is made once, when it is first
asked for, however many clients get it.
"""

import json
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any

from genium_desk.captions import Captions
from genium_desk.desk.desk import Desk
from genium_desk.frames import Picture, View
from genium_desk.show.views import frame_for
from genium_desk.text import Language, Words, catalogue

_WORD_AREAS = ("game", "air", "remote")


def to_json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


class Snapshot:
    def __init__(self, desk: Desk) -> None:
        air = desk.on_air
        self.on_air = desk.picture().without_what_is_covered()
        self._host = desk.picture("host")
        self._game = desk.state
        self.state = desk.report()
        self.controls = air.controls
        self.look = desk.look
        self.is_live = not air.behind and not self.on_air.covered
        """Whether the audience sees the game as it stands."""
        self.next_step = desk.advance()
        self._made: dict[Hashable, bytes] = {}

    @cached_property
    def _insider(self) -> Picture:
        """The odds take milliseconds, so they wait until a commentator wants them."""
        frame = frame_for(self._game, "insider", rehearsal=self._host.frame.rehearsal)
        return self._host.model_copy(update={"frame": frame})

    def _picture(self, view: View) -> Picture:
        if view == "audience":
            return self.on_air
        return self._host if view == "host" else self._insider

    def once(self, key: Hashable, make: Callable[[], bytes]) -> bytes:
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]

    def frame_json(self, view: View) -> bytes:
        frame = self._picture(view).frame
        return self.once(("frame", view), lambda: frame.model_dump_json().encode())

    def state_json(self) -> bytes:
        return self.once("state", lambda: to_json(self.state))

    def picture_message(self, view: View) -> bytes:
        def make() -> bytes:
            picture, known = self._picture(view), self.look.photos
            photos = {s.person: known[s.person] for s in picture.frame.seats if s.person in known}
            captions = Captions(picture.frame, Words(picture.language)).for_pages()
            parts = picture.model_dump_json().encode(), to_json(photos), to_json(captions)
            return b'{"type":"picture","picture":%b,"photos":%b,"captions":%b}' % parts

        return self.once(("picture", view), make)

    def state_message(self) -> bytes:
        return self.once("pushed", lambda: b'{"type":"state","state":%b}' % self.state_json())

    def look_message(self) -> bytes:
        theme = self.look.theme
        return self.once("look", lambda: to_json({"type": "look", "theme": theme.model_dump()}))


def page_words(language: Language) -> dict[str, Any]:
    """The pages' fixed labels. What they say of the game comes with each picture."""
    return {
        f"{area}.{name}": texts[language]
        for area in _WORD_AREAS
        for name, texts in catalogue(area).items()
        if area != "remote" or name.startswith("page_")
    }
