"""Editing and retracting a post: in the log, from which the story is made, and on the card that showed it."""

from contextlib import suppress
from functools import partial

import discord
from cachetools import TTLCache

from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, responder_of
from cogs.ui.forms import Answers, Field, Form, FormTopic
from cogs.ui.logs import look_back, newest_first
from cogs.ui.messages import SEND_FAULTS
from cogs.ui.origin import channel_of
from db.encounters import NoFight
from rules import limits
from rules.actions.rewording import Reword, sealed_deed, with_post_edited, words_of
from rules.actions.speaking import speaker
from rules.core.posts import Post, has_new_dice, is_speech, posts_in
from rules.core.view import View, view
from rules.embeds import posts as cards
from rules.embeds.cards import Card
from rules.embeds.declarations import turn_card
from rules.engine import Outcome
from rules.games.registry import SYSTEMS
from rules.model.events import Said
from rules.model.round_events import TurnDeclared
from rules.model.table import Button, Encounter
from rules.parsing.names import key
from rules.parsing.prose import clean_prose
from rules.refusal import Refusal
from rules.wording.text import plain

_UNLOGGED_SECONDS, _UNLOGGED_KEPT = 86_400, 10
_UNLOGGED = "card"  # begins the form's argument for a post that is only on its card
_SEALED = "sealed"  # and that for the prose of a declared turn
_GONE = "That post is no longer here. /say edit:True opens your latest."
_NO_CARD = "I could not change its card, which takes Read Message History and a card that is still there."


class PostEditor:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        # Where there is no fight or party nothing is stored. By channel and user: their latest cards, and as whom.
        self._unlogged: TTLCache[tuple[int, int], dict[int, str]] = TTLCache(5_000, _UNLOGGED_SECONDS)
        desk.taps["editpost"] = self._tapped
        desk.forms["post"] = FormTopic(self._form, self._sent)

    async def _tapped(self, interaction: discord.Interaction, _: Tap) -> None:
        await self.open(interaction, None)

    async def open(self, interaction: discord.Interaction, name: str | None, words: str | None = None) -> None:
        """The caller's latest post, or the latest under this name. A GM may name anyone. `words` replace its own."""
        try:
            encounter, seen = await look_back(self._desk, interaction)
        except NoFight:
            argument = self._latest_unlogged(interaction, name)
        else:
            argument = await self._latest(interaction, encounter, seen, name)
        if argument is None:
            whose = "You have no post" if name is None else "There is no post that you can change under that name"
            raise Refusal(f"{whose} here. /say makes one.")
        if words is None:
            await self._desk.ask(interaction, "post", argument)
        else:
            await self._sent(interaction, argument, {"words": words})

    async def _latest(
        self, interaction: discord.Interaction, encounter: Encounter, seen: View, name: str | None
    ) -> str | None:
        if name is not None:
            with suppress(Refusal):
                voice = speaker(seen, name)
                name = voice if isinstance(voice, str) else voice.name
        async for entry in newest_first(self._desk, interaction, encounter):
            for post in posts_in(entry, seen):
                named = name is not None and key(post.event.who.name).startswith(key(name))
                if (named and seen.is_gm) or (post.is_by(seen) and (named or name is None)):
                    given_back = None if is_speech(entry) else _sealed(encounter, seen, post.event.who.id)  # by an undo
                    return given_back or f"{encounter.id} {entry.number} {post.place}"
            for event in (event for event in entry.events if isinstance(event, TurnDeclared)):
                meant = key(event.who.name).startswith(key(name or ""))
                if meant and (sealed := _sealed(encounter, seen, event.who.id)):
                    return sealed
        return None

    def _latest_unlogged(self, interaction: discord.Interaction, name: str | None) -> str | None:
        spoken = reversed(self._unlogged.get(_whose(interaction), {}).items())
        message = next((message for message, voice in spoken if key(voice).startswith(key(name or ""))), None)
        return f"{_UNLOGGED} {message}" if message else None

    def note_unlogged(self, interaction: discord.Interaction, name: str) -> None:
        """Of the speech that has just answered it, where there is no log."""
        if message := responder_of(interaction).message:
            earlier = list(self._unlogged.get(_whose(interaction), {}).items())[-_UNLOGGED_KEPT:]
            self._unlogged[_whose(interaction)] = dict([*earlier, (message, name)])

    async def _unlogged_card(self, interaction: discord.Interaction, argument: str) -> discord.Message:
        message = int(argument.split()[1])
        if message not in self._unlogged.get(_whose(interaction), {}):
            raise Refusal(_GONE)
        try:
            card = await _channel(interaction).fetch_message(message)
        except SEND_FAULTS:
            raise Refusal(_NO_CARD) from None
        if not card.embeds:  # a moderator can remove them and leave the message
            raise Refusal(_NO_CARD)
        return card

    async def _find(self, interaction: discord.Interaction, argument: str) -> tuple[Encounter, View, Post]:
        fight, number, place = map(int, argument.split())
        encounter, seen = await look_back(self._desk, interaction)
        entry = await self._desk.encounters.records.entry(fight, number) if encounter.id == fight else None
        post = next((post for post in posts_in(entry, seen) if post.place == place), None) if entry else None
        if post is None or not (seen.is_gm or post.is_by(seen)):
            raise Refusal(_GONE)
        return encounter, seen, post

    async def _form(self, interaction: discord.Interaction, argument: str) -> Form:
        note, most = "Empty it to retract it. Its dice are not rolled again.", limits.PROSE
        name: str | None
        if argument.startswith(_SEALED):
            encounter, seen = await self._desk.look(interaction)
            fighter = seen.find(int(argument.split()[-1]))
            if not (deed := sealed_deed(encounter.table, fighter.id, seen.viewer)):
                raise Refusal(_GONE)
            name, words, note = fighter.name, words_of(deed), "It stays sealed until the round is played."
        elif argument.startswith(_UNLOGGED):
            embed = (await self._unlogged_card(interaction, argument)).embeds[0]
            name, words = embed.author.name, cards.words_on(embed)
        else:
            _, seen, post = await self._find(interaction, argument)
            name, words, most = post.event.who.name, post.words, post.most
            note = note if post.is_by(seen) else "Empty it to retract it. Only its writer can reword it."
        return Form(f"{name}'s post", [Field("words", "What is said or done", words, most=most, long=True, note=note)])

    async def _sent(self, interaction: discord.Interaction, argument: str, answers: Answers) -> None:
        typed = answers.get("words", "").strip()
        try:
            if argument.startswith(_SEALED):
                await self._reword(interaction, argument, typed)
                return
            save = self._save_unlogged if argument.startswith(_UNLOGGED) else self._save
            card = Card(content=await save(interaction, argument, typed))
        except Refusal as refusal:
            card = Card(cards.handed_back(typed) if typed else None, plain(str(refusal)))
        await responder_of(interaction).send(card)

    async def _reword(self, interaction: discord.Interaction, argument: str, typed: str) -> None:
        fight, round_, fighter = map(int, argument.split()[1:])

        def read_back(outcome: Outcome) -> Card:
            seen = view(outcome.encounter, interaction.user.id)
            return turn_card(outcome.encounter, seen, seen.find(fighter))

        reword = Reword(button=Button(fight, 0), round=round_, fighter=fighter, words=typed)
        await self._desk.act(interaction, reword, read_back)

    async def _save(self, interaction: discord.Interaction, argument: str, typed: str) -> str:
        encounter, seen, old = await self._find(interaction, argument)
        new = old.edited(typed, seen)
        if not await self._desk.encounters.records.rewrite(encounter.id, old.entry, new.entry):
            raise Refusal("That part of the log changed just then. Try again.")
        await self._edit_for_undo(encounter, old, new.words)
        receipt = _receipt(old.words, new.words)
        if old.event.secret or (isinstance(old.event, Said) and old.event.message):  # no card shows its words
            return receipt
        for shown in reversed(old.entry.messages):
            with suppress(*SEND_FAULTS):
                message = await _channel(interaction).fetch_message(shown)
                if embeds := cards.with_post_changed(encounter, message.embeds, old.event, new.event):
                    await message.edit(embeds=embeds)
                    return receipt
        return f"{receipt} {_NO_CARD}"

    async def _edit_for_undo(self, encounter: Encounter, old: Post, words: str) -> None:
        fight, entry = encounter.fight, old.entry
        fighter = next((f for f in (*fight.fighters, *fight.departed) if f.id == old.event.who.id), None)
        if fighter and not is_speech(entry):
            edit = partial(with_post_edited, system=SYSTEMS[fight.system], fighter=fighter, old=old.words, new=words)
            await self._desk.encounters.records.rewrite_step(encounter.id, entry.continues or entry.number, edit)

    async def _save_unlogged(self, interaction: discord.Interaction, argument: str, typed: str) -> str:
        message, words = await self._unlogged_card(interaction, argument), typed and clean_prose(typed)
        old = cards.words_on(message.embeds[0])
        try:
            await message.edit(embed=cards.with_words(message.embeds[0], words))
        except SEND_FAULTS:
            raise Refusal(_NO_CARD) from None
        if not words:
            self._unlogged.get(_whose(interaction), {}).pop(message.id, None)
        return _receipt(old, words)


def _sealed(encounter: Encounter, seen: View, fighter: int) -> str | None:
    """The form's argument, if the viewer has words in this fighter's declaration."""
    if not sealed_deed(encounter.table, fighter, seen.viewer):
        return None
    return f"{_SEALED} {encounter.id} {encounter.fight.round} {fighter}"


def _receipt(old: str, new: str) -> str:
    if not new:
        return "The post is retracted."
    return "The post is changed." + (" An edit rolls no dice, so its new ones are only text." * has_new_dice(old, new))


def _channel(interaction: discord.Interaction) -> discord.PartialMessageable:
    return interaction.client.get_partial_messageable(channel_of(interaction), guild_id=interaction.guild_id)


def _whose(interaction: discord.Interaction) -> tuple[int, int]:
    return channel_of(interaction), interaction.user.id
