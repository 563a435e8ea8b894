"""Dice for their own sake: /roll and /chance."""

from contextlib import suppress

import discord
from discord import app_commands

from cogs.jobs import chances
from cogs.ui import options as opt
from cogs.ui.desk import DeskCog, answered
from db.encounters import NoFight
from db.errors import Unavailable
from rules import limits
from rules.actions.base import own_fighter
from rules.actions.checks import RollInSecret
from rules.campaign import offstage
from rules.core.view import in_sight
from rules.dice import slips
from rules.dice.notation import Expression, parse, parse_open
from rules.embeds import rolls
from rules.embeds.cards import Card
from rules.games.registry import SYSTEMS
from rules.model.fight import Fighter
from rules.model.sheet import Sheet
from rules.parsing.names import clean_text
from rules.refusal import Refusal, quote
from rules.wording.text import plain

WHOSE = "Whose sheet gives any values that the dice name. Your own fighter's if left out."


class DiceCommands(DeskCog):
    @app_commands.command()
    @app_commands.describe(by=WHOSE)
    @answered
    async def roll(
        self,
        interaction: discord.Interaction,
        dice: str,
        reason: opt.Speech | None = None,
        private: bool = False,
        secret: bool = False,
        by: opt.Roller | None = None,
    ) -> None:
        """Roll any dice, in or out of a fight.

        Args:
            dice: Such as 2d6+3, 4d6kh3, d20+5 adv vs 15, 8d10>=7 or d100<=45. /help topic:dice has them all.
            reason: What the roll is for.
            private: Show it only to you.
            secret: Show it only to you and the GM. The channel sees that you rolled.
        """
        dice, expression, fighter = await self._read(interaction, dice, by)
        reason = reason and clean_text(reason, limits.SPEECH)
        if secret and await self.desk.playing(interaction):  # else there is no GM, and it is just private
            with suppress(Refusal):
                fighter = fighter or own_fighter((await self.desk.look_about(interaction))[1], None)
            await self.desk.act(interaction, RollInSecret(typed=dice, dice=expression, reason=reason, roller=fighter))
            return
        results = expression.results(self.desk.dice)
        card = rolls.results_card(dice, expression, results, reason, fighter.name if fighter else "")
        if private or secret or (fighter and not in_sight(fighter)):
            await self.desk.show(interaction, Card(card))
        elif named := await self._hidden_named_in(interaction, f"{expression.words} {reason or ''}"):
            note = f"Only you see this roll, since it names {plain(named.name)}, who is hidden."
            await self.desk.show(interaction, Card(card, note))
        else:
            await self.desk.show(interaction, Card(card), public=True)

    @app_commands.command()
    @app_commands.describe(by=WHOSE)
    @answered
    async def chance(self, interaction: discord.Interaction, dice: str, by: opt.Roller | None = None) -> None:
        """See the exact range, mean and chance of success of any dice, in private, with a histogram.

        Args:
            dice: Whatever /roll takes, such as 4d6kh3, d20+5 adv vs 15 or 8d10>=7.
        """
        dice, expression, _ = await self._read(interaction, dice, by)
        chance, png = await self.desk.workers.run(chances.charted_chance, expression, too_long=chances.TOO_LONG)
        await self.desk.show(interaction, Card(rolls.chance_card(dice, expression, chance)), {rolls.HISTOGRAM: png})

    async def _hidden_named_in(self, interaction: discord.Interaction, words: str) -> Fighter | None:
        if words.strip():
            with suppress(Refusal, Unavailable):  # dice work with no fight, and with no database
                encounter, seen = await self.desk.look_about(interaction)
                return None if encounter.closed else seen.hidden_named_in(words)
        return None

    async def _read(
        self, interaction: discord.Interaction, typed: str, by: str | None
    ) -> tuple[str, Expression, Fighter | None]:
        """The dice in notation, ready to roll, and whose sheet they draw on. Plain dice never touch the store."""
        fighter, system, nobody = None, None, None
        if by is not None or not _is_plain(typed):
            try:
                encounter, seen = await self.desk.look_about(interaction)
                system = SYSTEMS[encounter.fight.system]
                fighter = own_fighter(seen, by)
            except (Refusal, Unavailable) as error:
                no_table = isinstance(error, NoFight) or interaction.guild_id is None
                if no_table and (fighter := await self._own_sheet(interaction, typed, by)):
                    system = SYSTEMS[fighter.sheet.system]
                elif by is not None:
                    raise
                else:
                    nobody = error
        values = fighter.sheet.numbers() if fighter else {}
        check_die, checks = (system.check_die, system.check_values) if system else (None, frozenset())
        dice = slips.as_meant(typed, values, check_die, checks)
        names = parse_open(dice).names
        if names and isinstance(nobody, Unavailable):
            raise nobody
        if names and nobody:
            raise Refusal(
                f"I can't read {quote(typed)} as dice, unless {quote(names[0], 20)} is a value of your fighter's "
                f"sheet. {nobody} A comment goes after the dice, as in d20+5 stealth."
            )
        expression = parse(dice, values)
        slips.require_a_die(dice, expression, check_die)
        return dice, expression, fighter if names or by is not None else None

    async def _own_sheet(self, interaction: discord.Interaction, typed: str, by: str | None) -> Fighter | None:
        """With no fight or party. None if the dice draw on no sheet of theirs."""
        user = interaction.user.id
        try:
            own = await self.desk.sheets.of(user)
        except Unavailable:
            return None
        likely = own if by is not None else [sheet for sheet in own if _draws_on(typed, sheet)]
        return offstage.fighter_of(offstage.sheet_meant(likely, by, "by", "by"), user) if likely else None


def _draws_on(typed: str, sheet: Sheet) -> bool:
    system, values = SYSTEMS[sheet.system], sheet.numbers()
    with suppress(Refusal):
        dice = slips.as_meant(typed, values, system.check_die, system.check_values)
        parse(dice, values)
        return bool(parse_open(dice).names)
    return False


def _is_plain(typed: str) -> bool:
    with suppress(Refusal):
        dice = parse_open(typed)
        return dice.has_dice and not (dice.names or dice.comment)
    return False
