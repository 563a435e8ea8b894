"""How the party stands, and the fights that a channel has seen."""

from collections.abc import Sequence
from datetime import UTC, datetime

from discord import Embed

from rules.core.fighters import characters
from rules.core.view import View, in_sight, view
from rules.embeds.cards import Card
from rules.embeds.control import Control
from rules.embeds.layout import paged
from rules.embeds.status import life_bar
from rules.games.registry import SYSTEMS
from rules.model.fight import PARTY, Fighter
from rules.model.table import Encounter
from rules.refusal import counted, listing
from rules.wording.terms import effect_terms, life, side_label, side_name
from rules.wording.text import GREEN, GREY, bold, channel_link, plain, sentence, timestamp

_INDENT = "\n\u2003\u2003"
_FATES = {"down": "💤", "dead": "💀"}


def party_pages(party: Encounter, seen: View, fighting: Encounter | None) -> list[Embed]:
    """`fighting` is the party's open fight in this channel. Those who are in it are shown as they are there."""
    here = view(fighting, seen.viewer) if fighting else None
    members = characters.members_for(fighting.fight, party.fight.fighters) if fighting else {}
    present = {members[f.id].id: f for f in here.fighters if f.id in members and f.member} if here else {}
    blocks = []
    for member in seen.fighters:
        if here and member.id in present:
            blocks.append(_member(party, here, present[member.id], "in this fight"))
        elif channel := party.table.lent.get(member.id):
            blocks.append(_member(party, seen, member, f"in the fight in {channel_link(party.guild, channel)}"))
        else:
            blocks.append(_member(party, seen, member, None))
    footer = "With no fight open, /cast, /rest, /undo and /gm heal, damage, effect, cure and set work on the party."
    title = f"The party, in {SYSTEMS[party.fight.system].title}"
    return paged(title, blocks or ["Nobody is in it."], GREEN, footer)


def _member(party: Encounter, seen: View, member: Fighter, where: str | None) -> str:
    system, vitals = SYSTEMS[party.fight.system], seen.vitals(member)
    notes = [] if member.player else ["NPC"]
    if member.side != PARTY:
        notes.append(f"with {side_name(member.side)}")
    if not in_sight(member):
        notes.append("hidden")
    notes += map(plain, system.tags(party.fight, member))
    notes += [f"{plain(effect.name)} ({effect_terms(effect, system)})" for effect in member.effects]
    lines = [f"{_FATES.get(member.status, '▫️')} {life_bar(vitals)} {bold(member.name)} · {life(vitals, system)}"]
    if notes:
        lines.append(f"*{' · '.join(notes)}*")
    if seen.is_gm or member.player:
        left = ((spell.name, system.uses_left(member, spell)) for spell in member.sheet.spells)
        if uses := [f"{plain(name)} {count}" for name, count in left if count is not None]:
            lines.append(f"✨ Uses left: {' · '.join(uses)}")
    if where:
        lines.append(f"⚔️ {sentence(where)}")
    return _INDENT.join(lines)


def history_page(fights: Sequence[tuple[Encounter, float]], channel: int, viewer: int, footer: str) -> Embed:
    blocks = []
    for encounter, at in fights:
        seen = view(encounter, viewer)
        place = "" if encounter.channel == channel else f" · {channel_link(encounter.guild, encounter.channel)}"
        sides = [listing((plain(f.name) for f in seen.fighters if f.side == side), most=3) for side in seen.sides[:4]]
        lines = [f"\n{bold(_title(encounter))} · {timestamp(at, 'd')}{place}", plain(sentence(_outcome(encounter)))]
        blocks.append("\n".join([*lines, f"*{' against '.join(sides)}*"] if sides else lines))
    return paged("Past fights", blocks or ["No fight has been held here yet."], GREY, footer)[0]


def history_menu(fights: Sequence[tuple[Encounter, float]], between: Sequence[Encounter]) -> list[list[Control]]:
    options = [(_title(fight), str(fight.id), f"{_day(at)} · {_outcome(fight)}") for fight, at in fights]
    options += [
        ("Between fights", str(party.id), f"The party in {SYSTEMS[party.fight.system].title}") for party in between
    ]
    return [[Control("Get a fight's log or story", "oldlog", options=tuple(options))]] if options else []


def past_fight_card(encounter: Encounter) -> Card:
    """Its log follows, in a message of its own."""
    about = "Between fights" if encounter.table.camp else f"{bold(_title(encounter))} · {plain(_outcome(encounter))}"
    buttons = [Control("Story", "story", str(encounter.id), "📖", "primary"), copy_to_share(encounter)]
    return Card(content=f"{about}. Its log is below; its story is a page to read.", controls=[buttons])


def copy_to_share(encounter: Encounter) -> Control:
    return Control("Copy to share", "sharedstory", str(encounter.id), "📤")


def _day(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%d %b %H:%M} UTC"


def _title(encounter: Encounter) -> str:
    return encounter.fight.name or f"A fight in {SYSTEMS[encounter.fight.system].title}"


def _outcome(encounter: Encounter) -> str:
    fight = encounter.fight
    if fight.phase != "ended":
        return "still open"
    if not (fight.round or fight.ambushers):
        return "ended before it began"
    rounds = counted(fight.round if fight.fought is None else fight.fought, SYSTEMS[fight.system].round_word.lower())
    victor = view(encounter).victor
    if victor is None:
        return f"ended after {rounds}"
    return f"victory for {side_label(victor)}, in {rounds}"
