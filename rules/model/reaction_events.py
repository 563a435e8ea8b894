"""What fighters do on other people's turns."""

from typing import Literal

from rules.model.events import FighterEvent, Who


class MadeReady(FighterEvent):
    kind: Literal["ready"] = "ready"
    deed: str | None  # the spell or the weapon; none for bare hands
    spell: bool
    when: str
    target: Who | None


class Released(FighterEvent):
    """A readied action's moment has come."""

    kind: Literal["ready_released"] = "ready_released"
    when: str
    cause: Who | None  # whose deed set it off, unless it was released by hand


class Forestalled(FighterEvent):
    """They lose the deed that set off a readied action."""

    kind: Literal["forestalled"] = "forestalled"
    deed: Literal["attack", "spell"]


class Protecting(FighterEvent):
    kind: Literal["protecting"] = "protecting"
    ally: Who


class Interposed(FighterEvent):
    kind: Literal["interposed"] = "interposed"
    ally: Who


class Lapsed(FighterEvent):
    kind: Literal["lapsed"] = "lapsed"
    what: Literal["ready", "protect"]


class ReactionSet(FighterEvent):
    kind: Literal["reaction_set"] = "reaction_set"
    reaction: str
    use: Literal["ask", "always", "never"]
