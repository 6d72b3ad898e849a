"""What a crew can change about the rules."""

from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt
from pydantic_core import PydanticCustomError

MIN_PLAYERS = 2
MAX_PLAYERS = 10
MAX_STACK = 1_000_000_000
DEFAULT_STACK = 1000
QUESTIONS_A_HAND = 3

Chips = Annotated[StrictInt, Field(ge=1, le=MAX_STACK)]
_Points = Annotated[StrictInt, Field(ge=0, le=1000)]
_Hands = Annotated[StrictInt, Field(ge=1, le=1_000_000)]


class Blinds(NamedTuple):
    small: int
    big: int
    ante: int = 0


def _in_order(level: tuple[int, ...]) -> tuple[int, ...]:
    if not level[1] or level[0] > level[1]:
        raise PydanticCustomError("blinds", "the big blind is at least 1, and at least the small")
    return level


_Level = Annotated[
    tuple[Annotated[StrictInt, Field(ge=0, le=MAX_STACK)], ...],
    Field(fail_fast=True),
    Field(min_length=2, max_length=3),
    AfterValidator(_in_order),
]


class Rules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    blinds: Annotated[tuple[_Level, ...], Field(min_length=1, max_length=200, fail_fast=True)] = (
        (25, 50),
        (50, 100),
        (75, 150),
        (100, 200),
        (150, 300),
        (200, 400),
    )
    hands_per_level: _Hands = 3
    chip: Chips = 1
    min_raise: Literal["full", "any"] = "full"
    points: tuple[_Points, _Points, _Points] = (1, 1, 1)
    reveal: Literal["showdown", "each_question"] = "showdown"
    answer_seconds: Annotated[StrictInt, Field(ge=0, le=3600)] = 15
    first_button_move: Literal["skip", "literal"] = "skip"
    max_hands: _Hands | None = None

    def blinds_at(self, level: int) -> Blinds:
        """Levels count from 1."""
        return Blinds(*self.blinds[level - 1])

    def next_level(self, level: int, hands_played_at_it: int) -> int:
        due = hands_played_at_it >= self.hands_per_level
        return min(level + 1, len(self.blinds)) if due else level
