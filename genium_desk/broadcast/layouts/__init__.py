"""The layouts. Each is a function from a shot to the items of its scene, back to front."""

from collections.abc import Callable, Iterable

from genium_desk.broadcast.layouts import (
    chips,
    lower_third,
    player,
    question,
    secret,
    showdown,
    slate,
    standings,
    stings,
    table,
    test_card,
)
from genium_desk.broadcast.layouts.shot import Shot
from genium_desk.broadcast.scene import Item

_LAYOUTS: dict[str, Callable[[Shot], Iterable[Item]]] = {
    "clear": lambda _: (),
    "table": table.table,
    "question": question.question,
    "showdown": showdown.showdown,
    "standings": standings.standings,
    "lower_third": lower_third.lower_third,
    "player": player.player,
    "chips": chips.chips,
    "slate": slate.slate,
    "test_card": test_card.test_card,
    "host": secret.host,
    "insider": secret.insider,
}
_WITH_STINGS = ("table", "standings")


def compose(layout: str, shot: Shot) -> list[Item]:
    items = list(_LAYOUTS[layout](shot))
    if shot.sting and layout in _WITH_STINGS:
        items += stings.sting(shot, shot.sting)
    return items
