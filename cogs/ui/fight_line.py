"""A /fight that waits on an answer. Its card holds all that was typed and picked, so it outlives a restart."""

from collections.abc import Sequence
from typing import NamedTuple, Self, cast

import discord

from cogs.ui.controls import Tap
from rules.actions.lifecycle import Pace
from rules.campaign.collection import digest
from rules.embeds.cards import Card
from rules.embeds.control import MENU_OPTIONS, Control
from rules.refusal import Refusal
from rules.wording.text import BLUE, plain

_PICK, _MOST_PICKS = 6, 12  # letters for each, and as many as a menu's option has room for


class FightLine(NamedTuple):
    id: int  # of the command's interaction, so that its foes come in only once
    foes: str | None
    system: str | None
    pace: Pace | None
    name: str | None
    picks: str = ""  # a digest of each answer so far, in order

    def with_pick(self, label: str) -> Self:
        if len(self.picks) >= _PICK * _MOST_PICKS:
            raise Refusal("Too much of that list is unclear. Give each foe's whole name, and how many.")
        return self._replace(picks=self.picks + digest(label)[:_PICK])

    @classmethod
    def read(cls, card: discord.Message, tap: Tap) -> Self:
        id_, pace = (tap.menu or tap.argument).split(",")
        system, picks = tap.argument.split(",") if tap.menu else ("", "")
        [embed] = card.embeds
        return cls(int(id_), embed.footer.text, system or None, cast(Pace, pace) or None, embed.author.name, picks)


def _card(text: str, line: FightLine, control: Control) -> Card:
    """What was typed goes where Discord reads no Markdown, so that it comes back as it was."""
    embed = discord.Embed(description=plain(text), colour=BLUE).set_footer(text=line.foes)
    if line.name:
        embed.set_author(name=line.name)
    return Card(embed, controls=[[control._replace(argument=f"{line.id},{line.pace or ''}")]])


def question_card(text: str, line: FightLine, answers: Sequence[tuple[str, FightLine, str]]) -> Card:
    """Each answer has its label, the line as that leaves it, and a few words on it."""
    options = tuple((label, f"{way.system or ''},{way.picks}", about) for label, way, about in answers)
    return _card(text, line, Control("Pick one", "fight", options=options[:MENU_OPTIONS]))


def reinforcements_card(line: FightLine) -> Card:
    text = "This channel already has a fight. To start another, end it first, or use a thread."
    return _card(text, line, Control("Bring them in as reinforcements", "fight", style="primary"))
