"""Something that can be tapped."""

from typing import Literal, NamedTuple


class Offer(NamedTuple):
    """A button. `System.answer` turns its verb and argument back into an action."""

    label: str
    emoji: str
    verb: str
    argument: str = ""
    shared_label: str = ""  # for when one button stands for several that differ
    menu: Literal["more", "engage", "walk"] | None = None  # a rare one goes in the More panel; "walk", in the Move menu
    about: str = ""  # what it does, which a menu has room to say
    likely: bool = False  # it leads the card, if the usual first button is not possible
    personal: bool = False  # it is one fighter's own, so a block's card has it under their name
