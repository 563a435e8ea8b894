"""Prose at the head of a card, under its speaker's name and portrait."""

from typing import NamedTuple

from discord import Embed

from rules.embeds.layout import length, paginate
from rules.embeds.portraits import address
from rules.model import events as ev
from rules.model.table import Encounter
from rules.wording.prose import quoted, roll_lines
from rules.wording.text import channel_link, plain

PARCHMENT = 0xC9B48A
_MOST_SPEAKERS = 4
_DESCRIPTION, _ROLL, _ROLL_TITLE = 4_000, 250, 80
_CUT_SHORT = "\n*…and more: tap Read it all.*"


class Speeches(NamedTuple):
    embeds: list[Embed]
    rest: list[ev.Event]  # any speech that there was no room for is among them
    size: int
    abridged: bool


def lift_speeches(encounter: Encounter, events: list[ev.Event], room: int) -> Speeches:
    """The first always leads, cut short if it must be. Further ones join it while they fit whole."""
    embeds: list[Embed] = []
    rest, used, abridged = [], 0, False
    for event in events:
        if isinstance(event, ev.Said) and len(embeds) < _MOST_SPEAKERS:
            embed, cut = _embed(encounter, event, room)
            if not embeds or (not cut and used + _size(embed) <= room):
                embeds.append(embed)
                used, abridged = used + _size(embed), abridged or cut
                continue
        rest.append(event)
    return Speeches(embeds, rest, used, abridged)


def _embed(encounter: Encounter, said: ev.Said, room: int) -> tuple[Embed, bool]:
    embed, cut = Embed(colour=PARCHMENT).set_author(name=said.who.name), False
    for roll in said.rolls:
        told = "\n".join(roll_lines(roll))
        if length(told) > _ROLL:
            told, cut = paginate([", ".join(f"**{result.headline}**" for result in roll.results)], _ROLL)[0], True
        embed.add_field(name=f"🎲 {plain(roll.typed[:_ROLL_TITLE])}", value=told, inline=False)
    if said.message:
        link = f"{channel_link(encounter.guild, encounter.channel)}/{said.message}"
        embed.description = f"📖 [Added to the story]({link})"
        return embed, cut
    text, *more = paginate(quoted(said.words), min(_DESCRIPTION, room - _size(embed) - len(_CUT_SHORT)))
    embed.description = text + _CUT_SHORT if more else text
    return embed.set_thumbnail(url=address(said.portrait)), cut or bool(more)


def _size(embed: Embed) -> int:
    fields = (text for field in embed.fields for text in (field.name, field.value))
    return sum(length(text or "") for text in (embed.author.name, embed.description, *fields))


def only_speaks(encounter: Encounter, events: list[ev.Event]) -> bool:
    """Such a card needs no buttons, unless it is a message that was added for someone who is up."""
    awaited = {user for fighter in encounter.fight.up for user in encounter.table.users_for(fighter)}
    return bool(events) and all(isinstance(event, ev.Said) and event.author not in awaited for event in events)
