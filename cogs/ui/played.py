"""Fighters that a user plays with no saved sheet: a ready-made one, or one typed into /join."""

from contextlib import suppress

import discord

from cogs.ui.desk import Desk
from cogs.ui.origin import place_of
from rules.campaign.collection import Kept, namesake
from rules.games.registry import SYSTEMS
from rules.model.fight import Fighter
from rules.model.sheet import Sheet
from rules.parsing.names import key, pick
from rules.refusal import Refusal


def _is_ready_made(name: str) -> bool:
    return any(key(sheet.name) == key(name) for game in SYSTEMS.values() for sheet in game.ready_made)


def _unsaved(fighters: list[Fighter], user: int, own: Kept) -> dict[str, Sheet]:
    """By the sheet's name, and by the fighter's. Any other sheet that is missing was deleted, and stays so."""
    found: dict[str, Sheet] = {}
    for fighter in fighters:
        sheet = fighter.sheet
        theirs = fighter.player == user and fighter.may_take_from(user) and not namesake(own, sheet.name)
        if theirs and (SYSTEMS[sheet.system].quick_sheet or _is_ready_made(sheet.name)):
            found = {sheet.name: sheet, fighter.name: sheet} | found
    return found


async def played_here(desk: Desk, interaction: discord.Interaction, own: Kept) -> dict[str, Sheet]:
    """In this channel's latest fight, and then in its parties."""
    try:
        place = place_of(interaction)
        encounters = [await desk.encounters.find(place.channel), *await desk.encounters.parties_at(place)]
    except Refusal:  # sheets are edited in DMs too, and beside a fight that cannot be read
        return {}
    fighters = [f for e in encounters if e for f in (*e.fight.fighters, *e.fight.departed)]
    return _unsaved(fighters, interaction.user.id, own)


async def played(
    desk: Desk, interaction: discord.Interaction, name: str, kind: str | None = None, exact: bool = False
) -> Sheet | None:
    """The unsaved sheet that this name means, if it means none of the user's own."""
    user = interaction.user.id
    own = await desk.sheets.by_name(user)
    if namesake(own, name):
        return None
    found = await played_here(desk, interaction, own)
    if all(key(known) != key(name) for known in found) and _is_ready_made(name):
        found = _unsaved(await desk.sheets.fighters_from(user, name), user, own) | found
    found = {known: sheet for known, sheet in found.items() if kind in (None, sheet.kind)}
    if exact:
        return next((sheet for known, sheet in found.items() if key(known) == key(name)), None)
    with suppress(Refusal):
        sheet = pick(name, own | found, "sheet")
        return None if sheet.name in own else sheet
    return None


async def make_own(desk: Desk, interaction: discord.Interaction, sheet: Sheet) -> None:
    await desk.sheets.save(interaction.user.id, lambda kept: [namesake(kept, sheet.name) or sheet])
