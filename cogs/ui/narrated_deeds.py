"""The actions on Narrate's form. Each is named as a button's tap is: by a verb and an argument."""

from rules.actions.base import FighterAction
from rules.actions.speaking import Improvise
from rules.choices.turn import Choices
from rules.choices.verbs import action_for
from rules.core.view import in_sight
from rules.embeds.control import MENU_OPTIONS
from rules.games.registry import SYSTEMS
from rules.model.fight import Fighter
from rules.model.table import Button, Encounter

SPEAK, _IMPROVISE = "speak", "improvise"
_ALWAYS = (("Spend the turn on what I wrote", _IMPROVISE), ("Only speak, and keep the turn", SPEAK))
_UNMASKING = (_ALWAYS[0], ("Only speak, aloud: everyone will see their name", SPEAK))


def on_offer(encounter: Encounter, fighter: Fighter) -> list[tuple[str, str]]:
    """A label and a deed for each."""
    offers = Choices(encounter, fighter).all()[: MENU_OPTIONS - len(_ALWAYS)]
    deeds = [(offer.label[:100], f"{offer.verb} {offer.argument}".strip()[:100]) for offer in offers]
    return [*deeds, *(_ALWAYS if in_sight(fighter) else _UNMASKING)]


def action_of(encounter: Encounter, deed: str, button: Button) -> FighterAction | None:
    verb, _, argument = deed.partition(" ")
    if verb == _IMPROVISE:
        return Improvise(button=button)
    action = action_for(SYSTEMS[encounter.fight.system], verb, argument, button)
    return action if isinstance(action, FighterAction) else None
