"""/party and /rest: the characters between one fight and the next."""

import discord
from discord import app_commands
from discord.app_commands import Transform

from cogs.ui import options as opt
from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog, answered
from cogs.ui.origin import place_of
from db.routing import as_it_stands, likeliest
from rules.actions.base import STALE
from rules.actions.party import Bring, RemoveMember, Rest, TakeOver
from rules.campaign import party_record
from rules.core.view import View, view
from rules.dice.slips import require_one_roll
from rules.embeds.cards import Card
from rules.embeds.control import Control
from rules.embeds.party import party_pages
from rules.embeds.status import people
from rules.embeds.turn_controls import rewinds
from rules.games.registry import SYSTEMS
from rules.insight.scope import only
from rules.model.table import Encounter
from rules.refusal import Refusal

GAME = "Which game's party, if this channel has played several."
_KINDS_OF_REST = dict.fromkeys(rest for game in SYSTEMS.values() for rest in game.rests)
RESTS = [app_commands.Choice(name=rest, value=rest) for rest in _KINDS_OF_REST]


async def _party(desk: Desk, interaction: discord.Interaction, system: str | None) -> tuple[Encounter, View]:
    place = place_of(interaction)
    parties, fight = await desk.encounters.parties_at(place), await desk.encounters.find(place.channel)
    if not (party := likeliest(parties, fight, system)):
        raise Refusal("Nobody is in this channel's party yet. It is made of those who are in a fight when it ends.")
    party = await as_it_stands(desk.encounters, party, place, interaction.user.id)
    return party, view(party, interaction.user.id)


async def _members(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    _, seen = await _party(desk, interaction, interaction.namespace.system)
    return opt.completed(typed, [member.name for member in seen.fighters])


Members = Transform[str, opt.Suggested(_members, filtered=True)]


class PartyCommands(DeskCog):
    party = app_commands.Group(name="party", description="The characters that this channel keeps between fights.")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.pagers["party"] = self._show
        desk.taps |= {"bring": self._bring_tapped, "rest": self._rest_tapped}

    @party.command()
    @app_commands.describe(system=GAME)
    @app_commands.choices(system=opt.GAMES)
    @answered
    async def show(self, interaction: discord.Interaction, system: str | None = None) -> None:
        """See each character's life, effects and uses left."""
        await self._show(interaction, 0, system or "")

    async def _show(self, interaction: discord.Interaction, index: int, system: str) -> None:
        try:
            party, seen = await _party(self.desk, interaction, system or None)
        except Refusal as nobody:
            await self.desk.show(interaction, Card(content=str(nobody)))
            return
        here = await self.desk.encounters.find(place_of(interaction).channel)
        fighting = here if here and not here.closed else None
        buttons = rewinds(party) if seen.is_gm else []
        if seen.is_gm and seen.fighters and not fighting:
            buttons.insert(0, Control("Rest the party", "rest", emoji="⛺", style="primary"))
        pages = party_pages(party, seen, fighting if fighting and party_record.is_of(fighting, party) else None)
        await self.desk.show_page(
            interaction, pages, "party", index, party.fight.system, party, beside=buttons, content=people(party, seen)
        )

    @party.command()
    @answered
    async def bring(self, interaction: discord.Interaction, target: Members | None = None) -> None:
        """Bring the party into this fight, wounds and all. A GM brings everyone, and a player their own.

        Args:
            target: Only these, with commas between.
        """
        await self.desk.act(interaction, Bring(target=target))

    async def _bring_tapped(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self.desk.act(interaction, Bring(button=tap.button))

    @party.command()
    @app_commands.describe(target="A character, or several with commas between.", system=GAME)
    @app_commands.choices(system=opt.GAMES)
    @answered
    async def remove(self, interaction: discord.Interaction, target: Members, system: str | None = None) -> None:
        """GM: take a character out of the party for good. /undo brings them back."""
        await self.desk.act(interaction, RemoveMember(target=target), system=system)

    @party.command()
    @app_commands.describe(system=GAME)
    @app_commands.choices(system=opt.GAMES)
    @answered
    async def claim(self, interaction: discord.Interaction, system: str | None = None) -> None:
        """With Manage Server: take this channel's party over, as when its GM has gone."""
        await self.desk.act(interaction, TakeOver(), system=system)

    @app_commands.command()
    @app_commands.describe(
        system=GAME, kind=only("rest kind", f"which kind of rest. A {RESTS[0].name} one if left out.")
    )
    @app_commands.choices(kind=RESTS, system=opt.GAMES)
    @answered
    async def rest(
        self,
        interaction: discord.Interaction,
        target: opt.Targets | None = None,
        amount: str | None = None,
        kind: str | None = None,
        system: str | None = None,
    ) -> None:
        """GM: rest the party. The living heal and have their uses back. Lasting effects stay until cured.

        Args:
            target: Only these, with commas between.
            amount: How much each heals, as dice or a number. To full if left out.
        """
        require_one_roll(amount or "", "amount")
        await self.desk.act(interaction, Rest(target=target, amount=amount, kind=kind), system=system)

    async def _rest_tapped(self, interaction: discord.Interaction, tap: Tap) -> None:
        """It is on the party's own card, and on that of the fight which has just ended."""
        shown, _ = await self.desk.look(interaction, tap)
        if shown.fight.phase not in ("between", "ended"):
            raise Refusal(STALE)
        rest = Rest(button=tap.button if shown.table.camp else None)
        await self.desk.act(interaction, rest, system=shown.fight.system)
