"""What the producer chooses for an output, and where it comes to lie."""

from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from genium_desk.frames import Framing, Layout, View

MAX_OUTPUTS = 8
# In place of a screen's name.
AUTO = "<auto>"
WINDOW = "<window>"


class Output(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    number: int = Field(default=1, ge=1, le=MAX_OUTPUTS)
    screen: str = AUTO
    view: View = "audience"
    layout: Layout | None = None
    framing: Framing = "full"
    background: str = Field(default="theme", pattern="^(theme|transparent|fill|key|#[0-9a-f]{6})$")
    mirrored: bool = False

    @property
    def secret(self) -> bool:
        return self.view != "audience"


class Place(NamedTuple):
    mode: Literal["full", "window", "hidden"]
    screen: str = ""
    trouble: Literal["pulled", "absent", "covered", "taken", "unconfirmed"] | None = None
