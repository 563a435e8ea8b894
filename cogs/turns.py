"""What a fighter does with a turn: /attack, /move and the rest."""

from typing import Literal

import discord
from discord import app_commands

from cogs.games import action_of
from cogs.ui import options as opt
from cogs.ui.declared import declared
from cogs.ui.desk import DeskCog, answered
from rules.actions.deeds import Act, Attack, Hold, Leave, Pass, Wield
from rules.actions.moving import Walk
from rules.campaign.declarations import attack_options
from rules.insight.scope import only

_ONLY_ON_A_MAP = "Fighters in this game move only on a map. A GM lays one with /map new."


class TurnCommands(DeskCog):
    @app_commands.command()
    @declared(attack_options())
    @app_commands.describe(
        by=opt.BY, distance=only("attack distance", "how many feet off the target is, wherever they stand.")
    )
    @answered
    async def attack(
        self,
        interaction: discord.Interaction,
        /,
        target: opt.FighterName,
        by: opt.By | None = None,
        weapon: opt.WeaponName | None = None,
        modifier: opt.Modifier | None = None,
        distance: opt.Feet | None = None,
        surprise: bool = False,
        free: bool = False,
        rolled: str | None = None,
        say: opt.Speech | None = None,
        improvised: opt.Name | None = None,
        **typed: object,
    ) -> None:
        """Attack someone. Every roll is made for you, and shown.

        Args:
            target: Whom to attack.
            weapon: Draw this weapon first, or fight unarmed.
            modifier: A bonus or a penalty to this attack, such as 2 or -10.
            surprise: GM: the target does not see it coming.
            free: GM: an extra attack, out of turn, that spends nothing.
            rolled: Dice that you rolled yourself, in order, with spaces between.
            say: Something to say as you strike.
            improvised: Something picked up to throw or swing, such as a stone, in place of a weapon.
        """
        attack = Attack(
            target=target,
            by=by,
            weapon=weapon,
            modifier=modifier,
            distance=distance,
            surprise=surprise,
            free=free,
            rolled=rolled,
            say=say,
            improvised=improvised,
            options=typed,
        )
        await self.desk.act(interaction, attack)

    @app_commands.command()
    @app_commands.describe(by=opt.BY)
    @answered
    async def move(
        self,
        interaction: discord.Interaction,
        to: opt.Place | None = None,
        toward: opt.FighterName | None = None,
        away_from: opt.FighterName | None = None,
        feet: opt.Stride | None = None,
        by: opt.By | None = None,
    ) -> None:
        """Move across the map, or toward someone, or away from them.

        Args:
            to: On a map: a square such as D7, a named place, or cover.
            toward: Whom or what to close on. Your obvious target if you name nobody.
            away_from: Whom to back away from.
            feet: How far, if less than a whole move.
        """
        if to is not None or (await self.desk.look(interaction))[0].fight.grid:
            await self.desk.act(interaction, Walk(to=to, toward=toward, away_from=away_from, feet=feet, by=by))
        else:
            move = await action_of(self.desk, interaction, "move", _ONLY_ON_A_MAP)
            await self.desk.act(interaction, move(toward=toward, away_from=away_from, feet=feet, by=by))

    @app_commands.command()
    @app_commands.describe(by=opt.BY)
    @answered
    async def gear(
        self,
        interaction: discord.Interaction,
        action: Literal["wield", "retrieve", "mount", "dismount"],
        weapon: opt.WeaponName | None = None,
        by: opt.By | None = None,
    ) -> None:
        """Change weapons, or use whatever other gear your game has.

        Args:
            action: wield changes weapons, and is free on your turn. Anything else takes your action.
            weapon: Which weapon.
        """
        chosen = Wield if action == "wield" else await action_of(self.desk, interaction, action)
        await self.desk.act(interaction, chosen(weapon=weapon, by=by))

    @app_commands.command()
    @app_commands.describe(by=opt.BY)
    @answered
    async def act(self, interaction: discord.Interaction, what: opt.Speech, by: opt.By | None = None) -> None:
        """Spend your turn on anything else, in your own words.

        Args:
            what: What you do, such as: bars the door.
        """
        await self.desk.act(interaction, Act(what=what, by=by))

    @app_commands.command(name="pass")
    @app_commands.describe(by=opt.BY)
    @answered
    async def pass_(self, interaction: discord.Interaction, by: opt.By | None = None) -> None:
        """End your turn, giving up anything that is left of it."""
        await self.desk.act(interaction, Pass(by=by))

    @app_commands.command()
    @app_commands.describe(by=opt.BY)
    @answered
    async def hold(
        self, interaction: discord.Interaction, after: opt.FighterName | None = None, by: opt.By | None = None
    ) -> None:
        """Wait, and take your turn later in this round.

        Args:
            after: Who should go first. Everyone else if left out.
        """
        await self.desk.act(interaction, Hold(after=after, by=by))

    @app_commands.command()
    @app_commands.describe(by="Which fighter, if not the obvious one. A GM may name several, or a side.")
    @answered
    async def leave(
        self,
        interaction: discord.Interaction,
        how: Literal["flee", "surrender"] = "flee",
        by: opt.Targets | None = None,
    ) -> None:
        """Leave the fight. /join brings you back as you were.

        Args:
            how: flee takes your turn. surrender works at any time.
        """
        await self.desk.act(interaction, Leave(surrender=how == "surrender", by=by))
