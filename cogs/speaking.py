"""In character: /say, the Narrate button, and Add to the story."""

import re
from collections.abc import Awaitable

import discord
from discord import app_commands

from cogs.posts import PostEditor
from cogs.ui import narrated_deeds as deeds
from cogs.ui import options as opt
from cogs.ui.attempts import attempted_for
from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog, answered, responder_of
from cogs.ui.forms import Answers, Field, Form, FormTopic
from cogs.ui.logs import look_back
from db.encounters import NoFight
from rules import limits
from rules.actions.base import STALE, tapped_for
from rules.actions.speaking import AddToStory, Speak, speaker
from rules.campaign import offstage
from rules.core.view import in_sight
from rules.embeds.cards import Card
from rules.embeds.control import Control, in_rows
from rules.embeds.posts import handed_back
from rules.embeds.speech import in_order
from rules.model.fight import Fighter
from rules.model.sheet import Sheet
from rules.model.table import Button
from rules.parsing.names import clean_name
from rules.refusal import Refusal, Slip
from rules.wording.text import plain

_WORDS = Field(
    "words",
    "What is said or done",
    most=limits.PROSE,
    needed=True,
    long=True,
    note="Paragraphs, *italics*, **bold** and ||spoilers|| are kept. [[d20+3 stealth]] is rolled.",
)
_ARGUMENT = 50


class SpeakingCommands(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps |= {"narrate": self._narrate, "reuse": self._reuse}
        desk.forms["say"] = FormTopic(self._say_form, self._say_sent)
        desk.forms["narrate"] = FormTopic(self._narration_form, self._narration_sent)
        self._editor = PostEditor(desk)
        # A cog cannot declare a message command, so the client adds this one to its tree.
        self.add_to_story = app_commands.ContextMenu(name="Add to the story", callback=self._add_to_story)

    @app_commands.command()
    @app_commands.rename(name="as")
    @answered
    async def say(
        self,
        interaction: discord.Interaction,
        words: app_commands.Range[str, 1, limits.PROSE] | None = None,
        name: opt.Voice | None = None,
        edit: bool = False,
    ) -> None:
        """Speak in character, at any time. It costs no turn.

        Args:
            words: What is said. Leave it out for a form, which takes paragraphs.
            name: Who speaks. A GM may give any NPC, or any other name.
            edit: Open your last post, to change or retract it. With as, a GM can retract anyone's.
        """
        if edit:
            await self._editor.open(interaction, name, words)
        elif words is None:
            await self.desk.ask(interaction, "say", "" if name is None else clean_name(name))
        else:
            await self._keeping(interaction, words, self._speak(interaction, words, name), f"say {name or ''}")

    async def _say_form(self, interaction: discord.Interaction, name: str) -> Form:
        voice: Fighter | Sheet | str
        try:
            voice = speaker((await look_back(self.desk, interaction))[1], name or None, await self._party(interaction))
        except NoFight:
            voice = await self._own_sheet(interaction, name or None)
        return Form(f"Speak as {voice if isinstance(voice, str) else voice.name}", [_WORDS])

    async def _say_sent(self, interaction: discord.Interaction, name: str, answers: Answers) -> None:
        words = answers["words"]
        await self._keeping(interaction, words, self._speak(interaction, words, name or None), f"say {name}")

    async def _speak(self, interaction: discord.Interaction, words: str, name: str | None) -> bool:
        try:
            party = await self._party(interaction)
        except NoFight:
            sheet = await self._own_sheet(interaction, name)
            alone, entry, _ = offstage.speak(sheet, words, interaction.user.id, self.desk.dice)
            await self.desk.show(interaction, Card(in_order(alone, entry.events).embeds[0]), public=True)
            self._editor.note_unlogged(interaction, sheet.name)
            return True
        return await self.desk.act(interaction, Speak(words=words, name=name, party=party))

    async def _own_sheet(self, interaction: discord.Interaction, name: str | None) -> Sheet:
        return offstage.sheet_meant(await self.desk.sheets.of(interaction.user.id), name, "as", "name")

    async def _party(self, interaction: discord.Interaction) -> list[Fighter]:
        encounter, seen = await self.desk.look_about(interaction)
        return seen.fighters if encounter.table.camp else []

    async def _narrate(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self.desk.ask(interaction, "narrate", await self._turn(interaction, tap.button))

    async def _turn(self, interaction: discord.Interaction, button: Button) -> str:
        """A form's argument. It names the fighter, so that words meant for one can never go to another."""
        encounter, _ = await self.desk.look(interaction)
        button.require_fight(encounter.id)
        fighter = await attempted_for(self.desk, interaction, encounter, button)
        return f"{button.encounter} {button.version} {fighter.id}"

    async def _narration_form(self, interaction: discord.Interaction, turn: str) -> Form:
        (encounter, seen), button = await self.desk.look(interaction), _button(turn)
        fighter = tapped_for(encounter.fight, encounter.table, seen, button)
        choices = deeds.on_offer(encounter, fighter)
        return Form(f"{fighter.name}'s turn", [_WORDS, Field("deed", "The action", choices[0][1], options=choices)])

    async def _narration_sent(self, interaction: discord.Interaction, turn: str, answers: Answers) -> None:
        await self._keeping(
            interaction, answers["words"], self._play_turn(interaction, turn, answers), f"narrate {turn}"
        )

    async def _play_turn(self, interaction: discord.Interaction, turn: str, answers: Answers) -> bool:
        (encounter, seen), button, words = await self.desk.look(interaction), _button(turn), answers["words"]
        button.require_fight(encounter.id)
        deed = answers.get("deed") or (await self._narration_form(interaction, turn)).fields[1].value
        if deed == deeds.SPEAK:
            return await self._speak(interaction, words, seen.find(button.fighter or 0).name)
        if not (action := deeds.action_of(encounter, deed, button)):
            raise Refusal(STALE)
        return await self.desk.act(interaction, action.but(say=words))

    async def _keeping(self, interaction: discord.Interaction, words: str, attempt: Awaitable[bool], form: str) -> None:
        """Whatever stops the attempt, its words are handed back, in a message from which they can be used again."""
        responder, why, meanings = responder_of(interaction), None, []
        try:
            if await attempt:
                return
        except Slip as slip:
            why, meanings = plain(str(slip)), self.desk.slips.buttons(interaction, slip)
        except Refusal as refusal:
            why = "The turn has moved on, so nothing was played." if str(refusal) == STALE else plain(str(refusal))
        except Exception as error:
            await responder.fail(error)
        again = Control("Use these words", "reuse", form[:_ARGUMENT], "✍️", "primary")
        await responder.send(Card(handed_back(words), why, in_rows([*meanings, again])))

    async def _reuse(self, interaction: discord.Interaction, tap: Tap) -> None:
        """Words meant for a turn open Narrate if that fighter is up again, and otherwise speak as them."""
        assert interaction.message is not None
        answers = {"words": re.sub(r"\\(.)", r"\1", interaction.message.embeds[0].description or "")}
        topic, _, argument = tap.argument.partition(" ")
        if topic == "narrate":
            (encounter, seen), meant = await look_back(self.desk, interaction), _button(argument)
            fighter = next((f for f in seen.fighters if (encounter.id, f.id) == (meant.encounter, meant.fighter)), None)
            if fighter and fighter.id in {other.id for other in (*seen.up, *seen.declarers)}:
                argument = await self._turn(interaction, meant._replace(version=encounter.version))
            else:
                topic, argument = "say", fighter.name if fighter else ""
        await self.desk.ask(interaction, topic, argument, answers)

    async def _add_to_story(self, interaction: discord.Interaction, message: discord.Message) -> None:
        await self.desk.serve(interaction, lambda: self._add(interaction, message))

    async def _add(self, interaction: discord.Interaction, message: discord.Message) -> None:
        if message.author == interaction.client.user:
            raise Refusal("My own cards are in the story already. Choose a message that someone wrote.")
        if await self.desk.encounters.records.has(message.id):
            raise Refusal("That message is in the story already, and counts once.")
        words = message.clean_content
        action = AddToStory(
            words=words, message=message.id, author=message.author.id, author_name=_name(message.author)
        )
        await self.desk.act(interaction, action, once=message.id)
        _, seen = await look_back(self.desk, interaction)
        if any(fighter.player == action.author == seen.viewer and not in_sight(fighter) for fighter in seen.up):
            await self.desk.pagers["status"](interaction, 0, "")  # the channel's card cannot hold their buttons


def _button(turn: str) -> Button:
    return Button(*map(int, turn.split()))


def _name(author: discord.User | discord.Member) -> str:
    try:
        return clean_name(author.display_name[: limits.NAME])
    except Refusal:
        return "Someone"
