"""The answer once a sheet is saved, and what that means for this channel's fight."""

from contextlib import suppress

import discord

from cogs.ui.desk import Desk
from db.errors import Unavailable
from rules.actions.spellbook import ReviseSpells
from rules.core.fighters.characters import identity
from rules.embeds.cards import Card
from rules.embeds.sheet_cards import saved_card
from rules.embeds.sheet_controls import with_buttons
from rules.model.sheet import Sheet
from rules.parsing.names import key
from rules.refusal import Refusal


async def joinable_here(desk: Desk, interaction: discord.Interaction, sheet: Sheet) -> bool:
    """Whether this channel has an open fight of its game, which they are not already in."""
    try:
        encounter, seen = await desk.look(interaction)
    except (Refusal, Unavailable):
        return False
    is_in = any(identity(f) == (interaction.user.id, key(sheet.name)) and not f.has_left for f in seen.fighters)
    return encounter.fight.system == sheet.system and not (encounter.closed or is_in)


async def show_saved(
    desk: Desk,
    interaction: discord.Interaction,
    old: Sheet | None,
    new: Sheet,
    spell_in_hand: str | None = None,
    adopted: bool = False,
) -> None:
    """A change of spells also reaches its owner's fighter in this channel's fight, if the table's trust allows."""
    joinable = await joinable_here(desk, interaction, new)

    def card(in_play: bool) -> Card:
        return with_buttons(saved_card(old, new, in_play, adopted), new, spell_in_hand, joinable)

    if old:
        in_hand = new.spell(spell_in_hand or "")  # even unchanged, as it may have been mended in another channel
        saved = tuple(spell for spell in new.spells if spell != old.spell(spell.name) or spell is in_hand)
        removed = tuple(spell.name for spell in old.spells if not new.spell(spell.name))
        if saved or removed:
            with suppress(Refusal):
                action = ReviseSpells(sheet=new.name, kind=new.kind, saved=saved, removed=removed)
                await desk.act(interaction, action, lambda _: card(in_play=True))
                return
    await desk.show(interaction, card(in_play=False))
