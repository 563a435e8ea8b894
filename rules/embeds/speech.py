"""A run of events as a card's embeds: prose under its speaker's name and portrait, and results between, in order."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import Embed

from rules.core.flow import waiting
from rules.core.system import System
from rules.embeds.layout import length, paginate
from rules.embeds.portraits import address
from rules.embeds.story import Story, tell
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.table import Encounter
from rules.wording import word
from rules.wording.prose import quoted, roll_lines, rolls_of, spoiler
from rules.wording.text import channel_link, plain

PARCHMENT = 0xC9B48A
_MOST_SPEAKERS = 4  # with results around each, that is 9 of a message's 10 embeds
_WHOLE_ROOM, _LEAST_RESULTS, _LEAST_RUN = 5_500, 700, 100  # of the 6,000 characters that they share
_DESCRIPTION, _RESULTS, _ROLL, _ROLL_TITLE = 4_000, 3_900, 250, 80
_PART, _PART_RESULTS = 4_300, 2_900  # which leave room for a foot
_CUT_SHORT = "\n*…and more: tap Read it all.*"


class Telling(NamedTuple):
    embeds: list[Embed]
    cut_short: bool
    abridged: bool  # some arithmetic was left out
    mentions: list[str]


def in_order(encounter: Encounter, events: Sequence[ev.Event], foot: str = "") -> Telling:
    """What fits one message, with `foot` at its end. Prose has the first call on the room."""
    room = _WHOLE_ROOM - length(foot)
    speeches, runs, cut_short = _between_speeches(encounter, events, room - _LEAST_RESULTS)
    stories = [tell(run, SYSTEMS[encounter.fight.system], digest=True, titled=True) for run in runs]
    room -= sum(map(_size, speeches)) + sum(length(story.title or "") for story in stories)
    results = []
    for run, story, share in zip(runs, stories, _shares(stories, room), strict=True):
        body, *more = paginate(story.blocks, min(share, _RESULTS - length(foot)))
        body += _CUT_SHORT if more else ""
        results.append(Embed(title=story.title, description=body or None, colour=story.colour))
        cut_short |= bool(more)
        if encounter.fight.name and any(isinstance(event, ev.Opened | ev.Began | ev.Ended) for event in run):
            results[-1].set_author(name=encounter.fight.name)
    results[-1].description = f"{results[-1].description or ''}\n\n{foot}".strip() or None
    embeds = [results[0]]
    for speech, result in zip(speeches, results[1:], strict=True):
        embeds += [speech, result]
    mentions = [mention for story in stories for mention in story.mentions]
    return Telling(list(filter(len, embeds)) or results, cut_short, any(story.abridged for story in stories), mentions)


def in_parts(encounter: Encounter, events: Sequence[ev.Event]) -> list[list[ev.Event]]:
    """Runs that each fit a message whole. None parts a deed from its prose, or from what came of it."""
    system = SYSTEMS[encounter.fight.system]
    parts: list[list[ev.Event]] = [[]]
    prose = results = speakers = 0
    for turn in _turns(events, system):
        speeches = [_size(_embed(encounter, e, _WHOLE_ROOM)[0]) for e in turn if isinstance(e, ev.Said)]
        blocks = tell([e for e in turn if not isinstance(e, ev.Said)], system, digest=True).blocks
        told = sum(length(block) + 1 for block in blocks)
        prose, results, speakers = prose + sum(speeches), results + told, speakers + len(speeches)
        if parts[-1] and (results > _PART_RESULTS or prose + results > _PART or speakers > _MOST_SPEAKERS):
            parts.append([])
            prose, results, speakers = sum(speeches), told, len(speeches)
        parts[-1] += turn
    return parts


def _turns(events: Sequence[ev.Event], system: System) -> list[list[ev.Event]]:
    """Each starts with a speech, or with a deed that has none."""
    turns: list[list[ev.Event]] = [[]]
    awaits_its_deed = False
    for event in events:
        is_speech = isinstance(event, ev.Said)
        is_deed = not is_speech and word(event, system).colour is not None and not isinstance(event, ev.LifeChanged)
        if is_speech or (is_deed and not awaits_its_deed):
            turns.append([])
        awaits_its_deed = is_speech or (awaits_its_deed and not is_deed)
        turns[-1].append(event)
    return turns


def _between_speeches(
    encounter: Encounter, events: Sequence[ev.Event], room: int
) -> tuple[list[Embed], list[list[ev.Event]], bool]:
    """The speeches' embeds, the runs of events around them, and whether a speech was cut short.

    The first always has an embed, and further ones while they fit whole. The others stay in their run.
    """
    speeches: list[Embed] = []
    runs: list[list[ev.Event]] = [[]]
    used, cut_short = 0, False
    for event in events:
        if isinstance(event, ev.Said) and len(speeches) < _MOST_SPEAKERS:
            embed, cut = _embed(encounter, event, room)
            if not speeches or (not cut and used + _size(embed) <= room):
                speeches.append(embed)
                runs.append([])
                used, cut_short = used + _size(embed), cut_short or cut
                continue
        runs[-1].append(event)
    return speeches, runs, cut_short


def _shares(stories: list[Story], room: int) -> list[int]:
    """Equal shares of the room, but that what a short story does not need goes to the longer ones."""
    needs = [sum(length(block) + 1 for block in story.blocks) for story in stories]
    shares: dict[int, int] = {}
    for index in sorted(range(len(needs)), key=needs.__getitem__):
        shares[index] = max(_LEAST_RUN, room // (len(needs) - len(shares)))
        room -= min(needs[index], shares[index])
    return [shares[index] for index in range(len(needs))]


def _embed(encounter: Encounter, said: ev.Said, room: int) -> tuple[Embed, bool]:
    embed, cut = Embed(colour=PARCHMENT).set_author(name=said.who.name), False
    for roll, in_spoiler in rolls_of(said):
        title, told = plain(roll.typed[:_ROLL_TITLE]), "\n".join(roll_lines(roll))
        if length(told) > _ROLL:
            told, cut = paginate([", ".join(f"**{result.headline}**" for result in roll.results)], _ROLL)[0], True
        if in_spoiler:
            title, told = "In a spoiler", spoiler(f"{title}: {told}")
        embed.add_field(name=f"🎲 {title}", value=told, inline=False)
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
    awaited = waiting.people_awaited(encounter.fight, encounter.table)
    return bool(events) and all(isinstance(event, ev.Said) and event.author not in awaited for event in events)
