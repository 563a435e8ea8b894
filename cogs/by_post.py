"""Playing over days: /orders, /away, /back, /myturns and /recap."""

import asyncio
from typing import Literal

import discord
from discord import app_commands

from cogs.ui import logs
from cogs.ui import options as opt
from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog, answered
from rules import limits
from rules.actions.orders import ClearOrders, GiveOrder, commanded, order_taker
from rules.actions.table import SetAway
from rules.core.view import View, view
from rules.embeds.by_post import clearing_receipt, order_pages, order_receipt, readable, wait_in, wait_pages
from rules.embeds.cards import Card
from rules.embeds.layout import paged
from rules.embeds.story import recap
from rules.engine import Outcome
from rules.games.registry import SYSTEMS
from rules.insight.scope import only
from rules.model.fight import Fighter
from rules.model.order_events import WordsReturned
from rules.model.readied import Trigger
from rules.model.table import Encounter, Order, OrderedDeed, Stance
from rules.parsing.durations import parse_absence
from rules.refusal import Meaning, Refusal, Slip, listing

MOST_FIGHTS = 200
LATELY, MOST_UNSPOKEN = 50, 5  # log entries that /orders show looks back through, and passages that it gives back
MOST_RECAPPED, MOST_RECAPPED_EVENTS = 300, 3_000
DEED = "attack (closing in if need be), defend (as safely as the game allows), pass, cast, protect or ready."
TARGET = "Whom to attack, cast on, protect or wait for. A sensible target if left out."
WHEN = "With ready: what an enemy must do to set it off."
WHOSE = "Which fighter, if not the obvious one. A GM must name a player's."
ALL_YOURS = "Just this fighter's. If left out, all of yours, and for a GM the NPCs'."
SPELL = "Which saved spell to cast or ready. If it is spent or needless by then, the fighter attacks."
WEAPON = "Which weapon to draw."


class PostCommands(DeskCog):
    orders = app_commands.Group(name="orders", description="Say in advance, and in private, what your fighter does.")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.pagers |= {"orders": self._show_orders, "turns": self._show_turns, "recap": self._show_recap}
        desk.taps["unorder"] = self._clear_by_tap

    async def _give(self, interaction: discord.Interaction, giving: GiveOrder) -> None:
        before, seen = await self.desk.look(interaction)
        taker = order_taker(seen, giving.by)

        def receipt(outcome: Outcome) -> Card:
            encounter, entry, _ = outcome
            fighter = encounter.fight.get(taker.id) or taker
            return order_receipt(
                before, encounter, entry, view(encounter, interaction.user.id), fighter, giving.standing
            )

        await self.desk.act(interaction, giving, receipt)

    @orders.command(name="next")
    @app_commands.describe(stance=only("stance", "a stance to take first, if it still can be."))
    @app_commands.describe(action=DEED, target=TARGET, weapon=WEAPON, spell=SPELL, by=WHOSE, when=WHEN)
    @answered
    async def next_(
        self,
        interaction: discord.Interaction,
        action: OrderedDeed,
        target: opt.FighterName | None = None,
        fallback: opt.FighterName | None = None,
        weapon: opt.WeaponName | None = None,
        stance: Stance | None = None,
        by: opt.By | None = None,
        say: opt.Speech | None = None,
        turns: app_commands.Range[int, 1, limits.ORDER_TURNS] = 1,
        spell: opt.OwnSpell | None = None,
        when: Trigger | None = None,
    ) -> None:
        """Queue your next turn. It is played the moment that it comes, so nobody waits for you.

        Args:
            fallback: Whom to attack if the target is gone by then.
            say: Something to say when it happens.
            turns: Repeat it for this many turns. It stops if its targets are gone or you become bloodied.
        """
        order = Order(action=action, spell=spell, weapon=weapon, stance=stance, say=say, turns=turns, when=when)
        await self._give(interaction, GiveOrder(order=order, target=target, fallback=fallback, by=by))

    @orders.command()
    @app_commands.describe(action=DEED, target=TARGET, weapon=WEAPON, spell=SPELL, by=WHOSE, when=WHEN)
    @answered
    async def standing(
        self,
        interaction: discord.Interaction,
        action: OrderedDeed,
        target: opt.FighterName | None = None,
        weapon: opt.WeaponName | None = None,
        defend_below: opt.Life | None = None,
        by: opt.By | None = None,
        spell: opt.OwnSpell | None = None,
        when: Trigger | None = None,
    ) -> None:
        """Say what your fighter does whenever time runs out, or you are away.

        Args:
            defend_below: Defend instead while your life is below this many points.
        """
        order = Order(action=action, spell=spell, weapon=weapon, defend_below=defend_below, when=when)
        await self._give(interaction, GiveOrder(order=order, standing=True, target=target, by=by))

    @orders.command()
    @app_commands.describe(by="Just this fighter's. If left out, all of yours, and for a GM everyone's.")
    @answered
    async def show(self, interaction: discord.Interaction, by: opt.By | None = None) -> None:
        """See the orders and declarations that are waiting, and the words of any that were dropped."""
        await self._show_orders(interaction, 0, by or "")

    async def _show_orders(self, interaction: discord.Interaction, index: int, by: str) -> None:
        encounter, seen = await self.desk.look(interaction)
        unspoken = await self._unspoken(interaction, encounter, seen)
        if by:
            [fighter] = fighters = commanded(seen, by)
            unspoken = [words for words in unspoken if words.who.id == fighter.id]
            by = fighter.name  # which a button's id has room for
        else:
            fighters = readable(seen) if seen.is_gm or unspoken else commanded(seen, None)
        pages = order_pages(encounter, seen, fighters, unspoken[: 1 if by else MOST_UNSPOKEN])
        await self.desk.show_page(interaction, pages, "orders", index, by, encounter)

    async def _unspoken(
        self, interaction: discord.Interaction, encounter: Encounter, seen: View
    ) -> list[WordsReturned]:
        """The words of orders that were dropped lately, newest first."""
        found: list[WordsReturned] = []
        async for entry in logs.newest_first(self.desk, interaction, encounter, max(0, encounter.version - LATELY)):
            found += [event for event in seen.events(entry.events) if isinstance(event, WordsReturned)]
        return found

    @orders.command()
    @app_commands.describe(by=ALL_YOURS)
    @answered
    async def clear(
        self,
        interaction: discord.Interaction,
        by: opt.By | None = None,
        kind: Literal["next", "standing"] | None = None,
    ) -> None:
        """Take back your queued and standing orders, and what you have declared.

        Args:
            kind: Just the order for the next turn, or just the standing one.
        """
        await self._clear(interaction, ClearOrders(by=by, kind=kind))

    async def _clear_by_tap(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self._clear(interaction, ClearOrders(button=tap.button, by=int(tap.argument), kind="next"), tap)

    async def _clear(self, interaction: discord.Interaction, clearing: ClearOrders, tap: Tap | None = None) -> None:
        before, seen = await self.desk.look(interaction, tap)
        ordered = [fighter for fighter in readable(seen) if clearing.clears(before.table, fighter)]
        meant = commanded(seen, clearing.by)
        cleared = [fighter for fighter in meant if fighter in ordered]
        if not cleared:
            raise _nothing_to_clear(meant, ordered, clearing.kind)

        def receipt(outcome: Outcome) -> Card:
            return clearing_receipt(before, outcome.encounter, seen, cleared)

        await self.desk.act(interaction, clearing, receipt)

    @app_commands.command()
    @app_commands.rename(length="for")
    @app_commands.describe(member="GM: mark someone else away.", length="How long, such as 3d. It then ends by itself.")
    @answered
    async def away(
        self, interaction: discord.Interaction, member: discord.User | None = None, length: str | None = None
    ) -> None:
        """Tell this fight not to wait for you. Your fighter follows its standing order, or defends."""
        seconds = None if length is None else parse_absence(length)
        await self.desk.act(interaction, SetAway(away=True, member=member.id if member else None, seconds=seconds))

    @app_commands.command()
    @app_commands.describe(member="GM: mark someone else back.")
    @answered
    async def back(self, interaction: discord.Interaction, member: discord.User | None = None) -> None:
        """Tell this fight to wait for your turns again."""
        await self.desk.act(interaction, SetAway(away=False, member=member.id if member else None))

    @app_commands.command()
    @answered
    async def myturns(self, interaction: discord.Interaction) -> None:
        """See every fight that is waiting on you, in any server. A GM also sees whom theirs wait on."""
        await self._show_turns(interaction, 0, "")

    async def _show_turns(self, interaction: discord.Interaction, index: int, _: str) -> None:
        user, records = interaction.user.id, self.desk.encounters.records
        waits = [wait_in(fight, user) async for fight in records.each_involving(user, MOST_FIGHTS)]
        note = f"Only your newest {MOST_FIGHTS} fights were looked at." if len(waits) == MOST_FIGHTS else ""
        if guild := interaction.guild_id:
            waits += [wait_in(fight, user) async for fight in records.each_only_naming(user, guild, MOST_FIGHTS)]
        await self.desk.show_page(interaction, wait_pages(waits, note), "turns", index)

    @app_commands.command()
    @answered
    async def recap(self, interaction: discord.Interaction) -> None:
        """Catch up on what has happened in this fight since you last acted."""
        await self._show_recap(interaction, 0, "")

    async def _show_recap(self, interaction: discord.Interaction, index: int, _: str) -> None:
        encounter, seen = await logs.look_back(self.desk, interaction)
        since, entries = encounter.table.seat(interaction.user.id).acted, []
        note, events = "/encounter log has every roll.", 0
        async for entry in logs.newest_first(self.desk, interaction, encounter, since):
            if seen.events(entry.events):
                entries.append(entry)
            if len(entries) >= MOST_RECAPPED or (events := events + len(entry.events)) >= MOST_RECAPPED_EVENTS:
                note = "This is only the latest part. /encounter log has it all."
                break
        blocks = await asyncio.to_thread(recap, entries, seen, SYSTEMS[encounter.fight.system])
        title = "Since you last acted" if since else "The story so far"
        pages = paged(title, blocks or ["Nothing has happened."], footer=note)
        await self.desk.show_page(interaction, pages, "recap", index, encounter=encounter)


def _nothing_to_clear(meant: list[Fighter], ordered: list[Fighter], kind: str | None) -> Refusal:
    whose = listing((fighter.name for fighter in meant), "or") or "you"
    message = f"Nothing was cleared: no {f'{kind} ' if kind else ''}order is waiting for {whose}."
    if not ordered:
        return Refusal(message)
    meanings = [Meaning(f"Clear {fighter.name}'s", {"by": fighter.name}) for fighter in ordered]
    return Slip(f"{message} There are some for {listing(fighter.name for fighter in ordered)}.", *meanings)
