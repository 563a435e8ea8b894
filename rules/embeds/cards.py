"""The card that answers an action: what happened, who is up, and their buttons."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import Embed

from rules.core.view import View, view
from rules.embeds import prompt
from rules.embeds.layout import CONTENT, PURPLE, length, mention, paged, paginate, plain
from rules.embeds.prompt import Control
from rules.embeds.story import tell
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.table import Encounter

_ROOM = 3_900
_INJURY_BUTTONS = 4


class Card(NamedTuple):
    embed: Embed | None = None
    content: str | None = None
    controls: Sequence[Sequence[Control]] = ()
    pings: tuple[int, ...] = ()
    further: tuple[str, ...] = ()  # pings that did not fit, for messages of their own


def result_card(encounter: Encounter, entry: ev.Entry, now: float, with_prompt: bool = True) -> Card:
    """What the whole channel sees of a log entry."""
    seen = view(encounter)
    events = seen.events(entry.events)
    card = _card(encounter, entry.number, seen, events, now, with_prompt)
    if not (with_prompt and entry.pings):
        return card
    content, *further = paginate(_calls(encounter, seen, entry.pings), CONTENT)
    return card._replace(content=content, pings=entry.pings, further=tuple(further))


def late_card(encounter: Encounter, entry: ev.Entry, now: float) -> Card:
    """For an entry that play may have moved past: it calls only those who are still awaited for that turn."""
    table = encounter.table
    waiting = [fighter for fighter in encounter.fight.up if table.tokens.get(fighter.id, 0) <= entry.number]
    awaited = {user for fighter in waiting for user in table.users_for(fighter)}
    awaited |= set(table.gms) if encounter.fight.decided else set()
    pings = tuple(user for user in entry.pings if user in awaited)
    return result_card(encounter, entry.but(pings=pings), now, bool(pings) or entry.number == max(table.outbox))


def secret_card(encounter: Encounter, entry: ev.Entry, viewer: int, now: float) -> Card | None:
    """What the one who acted may know of it, and the channel may not."""
    if not any(event.secret for event in entry.events):
        return None
    seen = view(encounter, viewer)
    events = [event for event in seen.events(entry.events) if event.secret]
    if not events:
        return None
    card = _card(encounter, entry.number, seen, events, now, with_prompt=any(fighter.hidden for fighter in seen.up))
    assert card.embed is not None
    card.embed.set_footer(text="A secret: the channel is not shown this.")
    return card


def _card(encounter: Encounter, entry: int, seen: View, events: list[ev.Event], now: float, with_prompt: bool) -> Card:
    system = SYSTEMS[encounter.fight.system]
    if with_prompt and events and isinstance(events[-1], ev.RoundBegan):
        events = events[:-1]  # the prompt names the round
    story = tell(events, system, digest=True, titled=True)
    foot = "\n".join(prompt.prompt_lines(encounter, seen, now)) if with_prompt else ""
    body, *rest = paginate(story.blocks, _ROOM - length(foot))
    if rest:
        body += "\n*…and more: tap Read it all.*"
    embed = Embed(title=story.title, description=f"{body}\n\n{foot}".strip() or None, colour=story.colour)
    if encounter.fight.name and any(isinstance(event, ev.Opened | ev.Began | ev.Ended) for event in events):
        embed.set_author(name=encounter.fight.name)
    extras = _injury_buttons(encounter, entry, seen, events)
    if rest or story.abridged:
        extras.append(Control("Read it all" if rest else "Show the rolls", "page", f"entry 0 {entry}", "🎲"))
    rows = prompt.controls(encounter, seen) if with_prompt else []
    return Card(embed, controls=[*rows, extras] if extras else rows)


def _injury_buttons(encounter: Encounter, entry: int, seen: View, events: list[ev.Event]) -> list[Control]:
    flagged = {event.who.id for event in events if isinstance(event, ev.InjuryThreatened)}
    victims = [f for f in seen.fighters if f.id in flagged and entry in f.injury_chances and f.status != "dead"]
    return [
        Control("Record injury" + f": {victim.name}" * (len(flagged) > 1), "injury", f"{victim.id} {entry}", "🩸")
        for victim in victims[:_INJURY_BUTTONS]
    ]


def _calls(encounter: Encounter, seen: View, users: tuple[int, ...]) -> list[str]:
    """At a live table everyone has just watched it happen, so only a slower game is told the news."""
    settings, system = encounter.table.settings, SYSTEMS[encounter.fight.system]
    slow = settings.deadline or settings.order == "blocks"
    calls = []
    for user in users:
        told = [prompt.news(f, system) for f in seen.up if slow and f.player == user and not f.committed]
        calls.append(" ".join([mention(user), *list(filter(None, told))[:2]]))
    bare = [mention(user) for user in users]
    return [" ".join(bare)] if calls == bare else calls


def entry_pages(encounter: Encounter, entry: ev.Entry, seen: View) -> list[Embed]:
    blocks = tell(seen.events(entry.events), SYSTEMS[encounter.fight.system]).blocks
    return paged(f"Every roll{f' · {plain(encounter.fight.name)}' if encounter.fight.name else ''}", blocks, PURPLE)


def bare_card(pings: tuple[int, ...]) -> Card:
    """With no user's text in it, for when Discord refuses the real card."""
    note = "Something happened in the fight, but Discord would not show its card. See `/recap` and `/encounter status`."
    content, *further = paginate([note, *map(mention, pings)], CONTENT)
    return Card(content=content, pings=pings, further=tuple(further))
