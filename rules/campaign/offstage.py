"""Speaking and rolling where there is no fight and no party, from the user's own sheets. Nothing of it is stored."""

from collections.abc import Sequence

from rules import engine
from rules.actions.speaking import Speak
from rules.campaign import collection
from rules.core.play import Actor
from rules.dice import Dice
from rules.model.fight import PARTY, Fight, Fighter
from rules.model.sheet import Sheet
from rules.model.table import Encounter, Table
from rules.refusal import Meaning, Refusal, Slip, listing

_OFFERED = 4


def sheet_meant(own: Sequence[Sheet], name: str | None, option: str, field: str) -> Sheet:
    """The one that is named, or else the only one. `field` is the command's own name for `option`."""
    if not own:
        raise Refusal("There is no fight here, and you have no sheet. Make one with /character form, or use /fight.")
    if name is not None:
        return collection.find({sheet.name: sheet for sheet in own}, name)
    if len(own) == 1:
        return own[0]
    raise Slip(
        f"Say which sheet of yours, with {option}: {listing((sheet.name for sheet in own), 'or')}.",
        *(Meaning(sheet.name, {field: sheet.name}) for sheet in own[:_OFFERED]),
    )


def fighter_of(sheet: Sheet, user: int) -> Fighter:
    life = sheet.life
    return Fighter(
        id=1, name=sheet.name, side=PARTY, life=life, max_life=life, player=user, sheet=sheet, kit=sheet.new_kit()
    )


def speak(sheet: Sheet, words: str, user: int, dice: Dice) -> engine.Outcome:
    """In a party of one, which is thrown away."""
    fight = Fight(system=sheet.system, phase="between", fighters=(fighter_of(sheet, user),))
    alone = Encounter(id=0, guild=0, channel=0, version=1, fight=fight, table=Table(gms=()))
    return engine.apply(alone, Speak(words=words), Actor(user), dice, 0)
