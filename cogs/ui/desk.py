"""Where every interaction is served: it takes an action to the store, and the outcome back to Discord."""

import asyncio
import functools
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from cachetools import FIFOCache
from discord.ext import commands

from cogs.jobs.shares import asking_user
from cogs.jobs.worker import Workers
from cogs.ui.controls import Tap
from cogs.ui.forms import Answers, FormTopic, modal
from cogs.ui.messages import SEND_FAULTS, Pacer, nonce_of
from cogs.ui.origin import actor_of, channel_of, place_of
from cogs.ui.registry import Registry
from cogs.ui.responder import Responder
from cogs.ui.rush import Rush
from cogs.ui.slips import Request, Slips, as_slip, note_request
from cogs.ui.tracker import Trackers
from db import routing
from db.errors import Unavailable
from db.stores import Stores
from rules.actions.base import Action, require_gm
from rules.actions.lifecycle import Begin, Opening, is_ready
from rules.actions.table import SetAway
from rules.core.view import View, gives_away, view
from rules.dice import Dice
from rules.embeds import declarations
from rules.embeds.cards import Card, receipt_card, result_card, secret_card
from rules.embeds.control import Control, with_extras
from rules.engine import Outcome
from rules.files.foreign import check_name
from rules.files.reading import check_size
from rules.model.table import Encounter
from rules.parsing.names import Misnamed
from rules.refusal import Refusal, Slip
from rules.wording.text import plain

P = ParamSpec("P")
Owner = TypeVar("Owner", bound="DeskCog")
Command = Callable[Concatenate[Owner, discord.Interaction, P], Coroutine[Any, Any, None]]
Receipt = Callable[[Outcome], Card]
Handler = Callable[[discord.Interaction, Tap], Awaitable[None]]
Pager = Callable[[discord.Interaction, int, str], Awaitable[None]]  # a page's index, and the topic's own argument


class Desk:
    def __init__(self, stores: Stores, trackers: Trackers, dice: Dice, posts: Pacer) -> None:
        self._posts = posts
        self.trackers, self.dice = trackers, dice
        self.encounters, self.history, self.plans = stores.encounters, stores.history, stores.plans
        self.sheets, self.pictures, self.used_effects = stores.sheets, stores.pictures, stores.used_effects
        self.slips = Slips()
        self.taps = Registry[Handler]("button verb")
        self.taps["meant"] = self.slips.take_up
        self.pagers = Registry[Pager]("topic of pages")
        self.forms = Registry[FormTopic]("form")
        self.workers = Workers()
        self.large_file_turn, self.picture_turn = asyncio.Lock(), asyncio.Lock()
        self._recent: FIFOCache[int, None] = FIFOCache(10_000)
        self._serving: set[asyncio.Task[Any] | None] = set()
        self._rush = Rush()
        self._closing = False

    async def serve(self, interaction: discord.Interaction, work: Callable[[], Awaitable[None]]) -> None:
        """Whatever `work` does or raises, the interaction is answered, and only once."""
        if interaction.id in self._recent:
            return
        self._recent[interaction.id] = None
        asking_user.set(interaction.user.id)
        responder = interaction.extras["responder"] = Responder(interaction, self._posts, self.pictures)
        self._serving.add(task := asyncio.current_task())
        try:
            if await self._rush.admit(responder, interaction.channel_id):
                if self._closing:
                    raise Refusal("I am restarting, so that was not done. Try again in a moment.")
                await work()
        except Misnamed as misnamed:
            await responder.send(self.slips.card(interaction, as_slip(interaction, misnamed)))
        except Slip as slip:
            await responder.send(self.slips.card(interaction, slip))
        except Exception as error:
            await responder.fail(error)
        finally:
            responder.stop_timer()
            self._rush.leave(responder)
            self._serving.discard(task)
            interaction.extras.clear()  # a cycle, which would otherwise wait for the collector

    async def close(self, seconds: float) -> None:
        """Refuses what comes from now on, and lets what is in flight finish."""
        self._closing = True
        if tasks := set(filter(None, self._serving)):
            await asyncio.wait(tasks, timeout=seconds)

    async def look(self, interaction: discord.Interaction, tap: Tap | None = None) -> tuple[Encounter, View]:
        """The channel's latest fight. With a `tap`, or while a page is turned, whatever that button came from."""
        if tap := tap or interaction.extras.get("page"):
            return await self.look_about(interaction, tap)
        encounter = await self.encounters.get(channel_of(interaction))
        return encounter, view(encounter, interaction.user.id)

    async def look_as_gm(self, interaction: discord.Interaction, tap: Tap | None = None) -> tuple[Encounter, View]:
        """As `look`, but anyone else is refused."""
        encounter, seen = await self.look(interaction, tap)
        require_gm(seen)
        return encounter, seen

    async def look_about(self, interaction: discord.Interaction, tap: Tap | None = None) -> tuple[Encounter, View]:
        """The open fight, or else the party, or else the fight that has ended."""
        place = place_of(interaction)
        encounter = await routing.at_hand(self.encounters, place, tap.button if tap else None)
        if tap:
            tap.button.require_fight(encounter.id)
        if encounter.table.camp:
            encounter = await routing.as_it_stands(self.encounters, encounter, place, interaction.user.id)
        return encounter, view(encounter, interaction.user.id)

    async def playing(self, interaction: discord.Interaction) -> str | None:
        """This channel's game, if one is known. Help must not fail for the want of it."""
        with suppress(Refusal, Unavailable):
            return (await routing.at_hand(self.encounters, place_of(interaction))).fight.system
        return None

    async def open(self, interaction: discord.Interaction, action: Opening, begin: bool = False) -> None:
        """With `begin`, it starts at once if its party is there to fight: a second step, told on the same card."""
        channel, guild, actor = channel_of(interaction), interaction.guild_id or 0, actor_of(interaction)
        opened = await self.encounters.open(guild, channel, action, actor, interaction.id)
        if not (begin and is_ready(opened.encounter)):
            await self._announce(interaction, opened, action.private, None)
            return
        delivered = False
        try:
            begun = await self.encounters.act(channel, Begin(), actor)
            both = begun.entry.but(events=(*opened.entry.events, *begun.entry.events))
            delivered = await self._announce(interaction, begun._replace(entry=both), action.private, None)
        finally:
            self.encounters.report(opened.encounter, opened.entry.number, delivered)

    async def act(
        self,
        interaction: discord.Interaction,
        action: Action,
        receipt: Receipt | None = None,
        once: int | None = None,
        system: str | None = None,
        stays: bool = False,
    ) -> bool:
        """Whether it was done. `receipt` makes the private answer to an action that has no events of its own.

        It counts once for each interaction, or for whatever other id `once` gives. `system` picks among parties.
        With `stays`, the receipt takes the place of the private card that was tapped.
        """

        async def repeat(again: discord.Interaction, changes: Mapping[str, Any]) -> None:
            await self.act(again, action.but(**changes), receipt, once, system, stays)

        note_request(interaction, Request(vars(action), repeat))
        before = await routing.addressee(self.encounters, place_of(interaction), action, interaction.user.id, system)
        try:
            outcome = await self.encounters.act(before.key, action, actor_of(interaction), once or interaction.id)
        except Refusal as refusal:
            if not (action.ends_absence and before.table.seat(interaction.user.id).away):
                raise
            # An absent player's turn is always already played, so the attempt itself must bring them back.
            welcome = Card(content=f"You are back, and will be waited for again. {plain(str(refusal))}")
            await self.act(interaction, SetAway(away=False), lambda _: welcome)
            return False
        if sealed := declarations.receipt(outcome.encounter, outcome.entry, interaction.user.id):
            await self._announce(interaction, outcome, True, lambda _: sealed, stays=True)
            return True
        discreet = action.private or gives_away(_typed(interaction), before, outcome.encounter, interaction.user.id)
        await self._announce(interaction, outcome, discreet, receipt, action.in_place, stays)
        return True

    async def _announce(
        self,
        interaction: discord.Interaction,
        outcome: Outcome,
        discreet: bool,
        receipt: Receipt | None,
        in_place: bool = False,
        stays: bool = False,
    ) -> bool:
        """Whether the channel was shown it.

        Anyone can open the options beside a public first answer, so a `discreet` result is left to the clock.
        """
        (encounter, entry, _), user, now = outcome, interaction.user.id, self.encounters.now()
        responder, delivered = responder_of(interaction), False

        async def show_the_channel() -> bool:
            card, nonce = result_card(encounter, entry, entry.at), nonce_of(encounter, entry.number)
            shown = await responder.send(card, encounter, public=True, in_place=in_place, nonce=nonce)
            self.trackers.round_cards.posted(encounter, entry.number, responder.message if shown else None)
            return shown

        try:
            if not discreet:  # else the clock posts the card, and sees to this
                await self.trackers.go_first(encounter, entry)
            if in_place and entry.public:  # only a first answer can change the card that was tapped
                delivered = await show_the_channel()
            elif (panel := interaction.extras.get("panel")) and not stays:
                await responder.send(panel(encounter, view(encounter, user)), encounter, in_place=True)
            private = receipt(outcome) if receipt else secret_card(encounter, entry, user, now)
            if private or discreet or not entry.public:
                card = private or receipt_card(encounter, entry, user, now)
                await responder.send(card, encounter, in_place=stays and is_from_private_card(interaction))
            if entry.public and not (discreet or in_place):
                delivered = await show_the_channel()
        finally:
            if entry.public:  # what is not delivered here, the clock posts to the channel
                self.encounters.report(encounter, entry.number, delivered)
        if delivered or not entry.public:
            self.trackers.refresh(encounter, responder.advise if user in encounter.table.gms else None)
        if delivered:
            await self.encounters.records.note_messages(encounter.id, entry, responder.messages)
        return delivered

    async def show(
        self,
        interaction: discord.Interaction,
        card: Card,
        files: Mapping[str, bytes] | None = None,
        public: bool = False,
    ) -> None:
        await responder_of(interaction).send(card, files=files, public=public)

    async def ask(
        self, interaction: discord.Interaction, topic: str, argument: str = "", answers: Answers | None = None
    ) -> None:
        """Opens one of `forms`. A form must be the first answer, so a late one is offered by a button instead."""
        form = await self.forms[topic].build(interaction, argument)
        if not await responder_of(interaction).ask(modal(form, topic, argument, interaction.id, answers or {})):
            again = Control("Open the form", "mend" if answers else "form", f"{topic} {argument}", style="primary")
            await self.show(interaction, Card(content="Your form is ready.", controls=[[again]]))

    async def show_page(
        self,
        interaction: discord.Interaction,
        pages: Sequence[discord.Embed],
        topic: str,
        index: int = 0,
        argument: str = "",
        encounter: Encounter | None = None,
        rows: Sequence[Sequence[Control]] = (),
        beside: Sequence[Control] = (),
        content: str | None = None,
    ) -> None:
        """One page in private, with buttons that ask `pagers[topic]` for its neighbours."""
        index = min(index, len(pages) - 1)
        turners = [
            Control(label, "page", f"{topic} {index + step} {argument}".strip())
            for label, step in (("Previous page", -1), ("Next page", 1))
            if 0 <= index + step < len(pages)
        ]
        card = Card(pages[index], content, controls=with_extras(rows, [*beside, *turners]))
        await responder_of(interaction).send(card, encounter, in_place=is_from_private_card(interaction))


def is_from_private_card(interaction: discord.Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def redraw_after(interaction: discord.Interaction, panel: Callable[[Encounter, View], Card]) -> None:
    """If this tap leads to an action, the private card that it came from is drawn again, as that leaves things."""
    if is_from_private_card(interaction):
        interaction.extras["panel"] = panel


def responder_of(interaction: discord.Interaction) -> Responder:
    responder: Responder = interaction.extras["responder"]
    return responder


def _typed(interaction: discord.Interaction) -> list[str]:
    if interaction.type is not discord.InteractionType.application_command:
        return []
    return [value for _, value in interaction.namespace if isinstance(value, str)]


async def download(file: discord.Attachment, check: Callable[[int], None] = check_size) -> bytes:
    check_name(file.filename)
    check(file.size)
    try:
        return await file.read()
    except SEND_FAULTS:
        raise Refusal("I could not fetch that file from Discord. Upload it again.") from None


class DeskCog(commands.Cog):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk


def answered(command: Command[Owner, P]) -> Command[Owner, P]:
    """Every slash command's callback is wrapped in this."""

    async def run(cog: Owner, interaction: discord.Interaction, args: Any, options: Any) -> None:
        note_request(interaction, Request(options, lambda again, changes: run(cog, again, args, options | changes)))
        await command(cog, interaction, *args, **options)

    @functools.wraps(command)
    async def served(cog: Owner, interaction: discord.Interaction, /, *args: P.args, **options: P.kwargs) -> None:
        await cog.desk.serve(interaction, lambda: run(cog, interaction, args, options))

    return served
