"""/cast and /dismiss, and the menus that cast a saved spell."""

import discord
from discord import app_commands

from cogs.ui import options as opt
from cogs.ui.attempts import attempted_for
from cogs.ui.controls import Tap
from cogs.ui.declared import declared
from cogs.ui.desk import Desk, DeskCog, answered, responder_of
from rules.actions.base import own_fighter
from rules.actions.casting import Cast, Dismiss, LearnSpell
from rules.campaign import collection, declarations
from rules.choices.spells import without_asking
from rules.core.view import view
from rules.embeds import casting
from rules.embeds.cards import Card
from rules.embeds.panel import choices_of
from rules.games.registry import SYSTEMS
from rules.model.events import SpellCast
from rules.model.fight import Fighter
from rules.model.sheet import Sheet
from rules.model.spell import Spell
from rules.model.table import Encounter
from rules.parsing.names import key
from rules.parsing.values import read_values
from rules.refusal import Refusal
from rules.wording.spells import gist
from rules.wording.text import bold, plain


class Casting(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps |= {
            "spells": self._list_spells,
            "spell": self._list_targets,
            "keepspell": self._save,
        }

    @app_commands.command()
    @declared(declarations.cast_options(), before="by")
    @app_commands.describe(by=opt.BY)
    @answered
    async def cast(
        self,
        interaction: discord.Interaction,
        /,
        spell: opt.OwnSpell,
        target: opt.Targets | None = None,
        by: opt.By | None = None,
        rolled: str | None = None,
        say: opt.Speech | None = None,
        **typed: object,
    ) -> None:
        """Cast a saved spell, or describe one: damage, healing, an effect, or just words.

        Args:
            spell: A saved spell, which fills in the rest, or any name.
            target: A fighter, several with commas, or a side. If left out, yourself or a sensible one.
            rolled: Dice that you rolled yourself: the chance, then the damage or healing.
            say: Something to say as you cast.
        """
        newly_saved = None if typed else await self._newly_saved(interaction, by, spell)
        cast = Cast(spell=spell, target=target, by=by, rolled=rolled, say=say, options=typed, newly_saved=newly_saved)
        await self.desk.act(interaction, cast)

    async def _newly_saved(self, interaction: discord.Interaction, by: str | None, name: str) -> Spell | None:
        try:
            fighter = own_fighter((await self.desk.look_about(interaction))[1], by)
        except Refusal:
            return None  # the cast itself will say why
        if fighter.sheet.spell(name) or not fighter.may_take_from(interaction.user.id):
            return None
        sheet = _source_of(fighter, await self.desk.sheets.of(interaction.user.id))
        return sheet.spell(name) if sheet else None

    @app_commands.command()
    @app_commands.describe(by=opt.BY)
    @answered
    async def dismiss(self, interaction: discord.Interaction, by: opt.By | None = None) -> None:
        """End the spell that you are sustaining. It is free, at any time."""
        await self.desk.act(interaction, Dismiss(by=by))

    async def _caster(self, interaction: discord.Interaction, tap: Tap) -> tuple[Encounter, Fighter]:
        encounter, _ = await self.desk.look(interaction, tap)
        caster = await attempted_for(self.desk, interaction, encounter, tap.button, lambda f: bool(f.sheet.spells))
        choices = choices_of(encounter, caster)
        return choices.encounter, choices.fighter

    async def _list_spells(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, caster = await self._caster(interaction, tap)
        menu = casting.spell_menu(encounter, caster)
        card = Card(content=f"What will {bold(caster.name)} cast?", controls=[[menu]])
        await responder_of(interaction).send(card, encounter)

    async def _list_targets(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, caster = await self._caster(interaction, tap)
        if not (spell := caster.sheet.spell(tap.argument)):
            raise Refusal(f"{caster.name} no longer has that spell. /encounter status has fresh buttons.")
        system = SYSTEMS[encounter.fight.system]
        if only := without_asking(encounter.fight, view(encounter), system, caster, spell):
            await self.desk.taps[only.verb](interaction, tap._replace(verb=only.verb, argument=only.argument))
            return
        question, menu = casting.target_menu(encounter, caster, spell)
        card = Card(content=f"{bold(spell.name)} · {plain(gist(system, caster, spell))}\n{question}", controls=[[menu]])
        await responder_of(interaction).send(card, encounter)

    async def _save(self, interaction: discord.Interaction, tap: Tap) -> None:
        (encounter, seen), user = await self.desk.look(interaction, tap), interaction.user.id
        entry = await self.desk.encounters.records.entry(encounter.id, int(tap.argument))
        casts = [e for e in seen.events(entry.events if entry else ()) if isinstance(e, SpellCast) and e.unsaved]
        if not casts:
            raise Refusal("I can't read that part of the log. /character spell saves a spell.")
        fighter = own_fighter(seen, casts[0].who.id)
        spell = fighter.sheet.new_spell(casts[0].spell)
        spell = spell.revised(read_values(spell.columns, casts[0].unsaved or {}, fresh=False))
        own = await self.desk.sheets.of(user)
        sheet = _source_of(fighter, own) if fighter.may_take_from(user) else None
        if sheet is None and fighter.player == user and all(key(s.name) != key(fighter.sheet.name) for s in own):
            sheet = fighter.sheet  # a ready-made fighter becomes their own
        note = f"{plain(fighter.name)} has {plain(spell.name)} for this fight."
        if sheet and not sheet.spell(spell.name):
            await self.desk.sheets.save(user, lambda kept: [collection.with_spell(kept.get(sheet.name, sheet), spell)])
            note = f"{plain(spell.name)} is saved on {plain(sheet.name)}'s sheet. `/character spell` changes it."
        try:
            await self.desk.act(
                interaction,
                LearnSpell(button=tap.button, fighter=fighter.id, spell=spell),
                lambda _: Card(content=note),
            )
        except Refusal as refusal:
            if sheet is None or sheet.spell(spell.name):
                raise
            await self.desk.show(interaction, Card(content=f"{note} {plain(str(refusal))}"))


def _source_of(fighter: Fighter, sheets: tuple[Sheet, ...]) -> Sheet | None:
    return next((s for s in sheets if s.kind == fighter.sheet.kind and key(s.name) == key(fighter.sheet.name)), None)
