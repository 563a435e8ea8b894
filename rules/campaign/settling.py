"""What an action in a fight means for the party: who may come in, and what its end, or its reopening, records."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.campaign import party_record
from rules.core import characters
from rules.core.characters import health
from rules.core.company import Company
from rules.core.play import Actor, who
from rules.core.view import concerning, in_sight, without_secrets
from rules.engine import Outcome
from rules.model.events import Event
from rules.model.fight import Fight, Fighter
from rules.model.party import Link
from rules.model.party_events import FreshCopy, Kept, PartyNote
from rules.model.table import Encounter
from rules.refusal import Refusal


class Settled(NamedTuple):
    """Both are saved in one transaction."""

    fight: Outcome
    party: Outcome | None = None


def concerns_party(before: Encounter, after: Encounter) -> bool:
    """Asked of every action, so that all the others need neither the party nor its lock."""
    if before.closed != after.closed or before.table.link is not after.table.link:
        return True
    if after.closed:
        return before.table.gms != after.table.gms
    return _cast(before.fight) != _cast(after.fight)


def _cast(fight: Fight) -> tuple[set[object], int]:
    return {(f.id, f.name, f.player, f.member) for f in characters.present(fight)}, len(fight.departed)


def settle(before: Encounter, outcome: Outcome, company: Company, actor: Actor) -> Settled:
    """Refuses an action that would put a character in two fights, or reopen one that they have moved on from."""
    after, now = outcome.encounter, outcome.entry.at
    if before.closed and after.closed:
        return Settled(outcome, _share_gms(before.table.gms, after, company, actor, now))
    link = after.table.link or Link(home=company.place.home, private=company.place.private)
    outcome = _with(outcome, link=link)
    if not company.owns(outcome.encounter):
        if after.fight.phase == "ended":
            outcome = _with(outcome, PartyNote(note="not_kept"), link=link.but(claim="guest"))
        return Settled(_note_drawn(before, outcome, map(without_secrets, company.members)))
    if after.closed:
        return _record(outcome, link, company, now)
    if before.closed:
        return _reopen(before, outcome, link, company, now)
    if before.table.link and before.table.link is not link:  # it has just been taken over
        _require_free(characters.of(after.fight), company)
        if stale := _stale(after.fight, characters.of(after.fight), company):
            raise Refusal(f"{stale} is a copy that differs from the party's. End this fight, and then take over.")
        return Settled(outcome, _share_gms((), after, company, actor, now))
    return Settled(_admit(before, _note_drawn(before, outcome, company.members), company))


def _with(outcome: Outcome, *events: Event, **table: object) -> Outcome:
    encounter, entry = outcome.encounter, outcome.entry
    if not entry.public:  # and so it stays
        events = tuple(event.but(secret=True) for event in events)
    return outcome._replace(
        encounter=encounter.but(table=encounter.table.but(**table)), entry=entry.but(events=(*entry.events, *events))
    )


def _require_free(arrivals: list[Fighter], company: Company) -> None:
    for fighter in arrivals:
        if company.busy_in(fighter):
            remedy = "They can come once that one has ended" if fighter.player else "End that one, or use another name"
            raise Refusal(
                f"{fighter.name} is in another open fight of this party, and can be in only one at a time. "
                f"{remedy}. /party show says where it is."
            )


def _newly_drawn(before: Encounter, after: Encounter) -> dict[int, Fighter]:
    """By member."""
    was = {fighter.member for fighter in characters.of(before.fight)}
    return {f.member: f for f in characters.of(after.fight) if f.member is not None and f.member not in was}


def _note_drawn(before: Encounter, outcome: Outcome, members: Iterable[Fighter]) -> Outcome:
    after = outcome.encounter
    drawn = _newly_drawn(before, after)
    marks = {member.id: characters.mark(member) for member in members if member.id in drawn}
    if not (outcome.step and marks):
        return outcome
    return outcome._replace(encounter=after.but(fight=after.fight.but(drawn=after.fight.drawn | marks)))


def _stale(fight: Fight, brought: Iterable[Fighter], company: Company) -> str | None:
    """The name of one whose member has changed since they were brought, or has gone."""
    marks = {member.id: characters.mark(member) for member in company.members}
    return next(
        (f.name for f in brought if f.member is not None and fight.drawn.get(f.member, "") != marks.get(f.member)), None
    )


def _admit(before: Encounter, outcome: Outcome, company: Company) -> Outcome:
    after = outcome.encounter
    known = {(f.id, characters.identity(f)) for f in characters.of(before.fight)}
    arrivals = [f for f in characters.of(after.fight) if (f.id, characters.identity(f)) not in known]
    _require_free(arrivals, company)
    if stale := _stale(after.fight, _newly_drawn(before, after).values(), company):  # by an undo or a redo
        raise Refusal(f"{stale} has changed since that step, so it cannot be gone back to. See /party show.")
    members = characters.members_for(after.fight, company.members)
    warnings = [
        _fresh_copy(after, fighter, member)
        for fighter in arrivals
        if (member := members.get(fighter.id)) and _loses_something(fighter, member)
    ]
    # One who has left just as they came is free to go to another fight.
    departed = tuple(
        f for f in after.fight.departed if f.id not in members or not characters.same_health(f, members[f.id])
    )
    if outcome.step and departed != after.fight.departed:
        outcome = outcome._replace(encounter=after.but(fight=after.fight.but(departed=departed)))
    return _with(outcome, *warnings)


def _loses_something(fighter: Fighter, member: Fighter) -> bool:
    return fighter.member != member.id and characters.is_worn(member) and not characters.same_health(fighter, member)


def _fresh_copy(encounter: Encounter, fighter: Fighter, member: Fighter, replaced: bool = False) -> Event:
    warning = FreshCopy(who=who(fighter), member=health(member, encounter.table), replaced=replaced)
    known = in_sight(member) and characters.is_worn(without_secrets(member))
    return concerning(fighter, warning if known else warning.but(secret=True))


def _record(outcome: Outcome, link: Link, company: Company, now: float) -> Settled:
    ended = outcome.encounter
    party = company.party or party_record.found(ended, link.home)
    kept, recorded = party_record.record(party, ended, now)
    old = {member.id: member for member in party.fight.fighters}
    events: list[Event] = []
    for fighter in characters.of(ended.fight):
        member = kept.encounter.fight.get(recorded.get(fighter.id))
        if member and member.id in old and _loses_something(fighter, old[member.id]):
            events.append(_fresh_copy(ended, fighter, old[member.id], replaced=True))
        if member is None or characters.is_worn(without_secrets(member)):
            told = Kept(who=who(fighter), health=health(member or fighter, ended.table), room=member is not None)
            events.append(concerning(fighter, told))
    if any(map(in_sight, kept.encounter.fight.fighters)):
        events.append(PartyNote(note="kept"))
    replaced = tuple(old[member] for member in recorded.values() if member in old)
    link = link.but(claim="own", recorded=recorded, replaced=replaced)
    return Settled(_with(outcome, *events, link=link), kept)


def _reopen(before: Encounter, outcome: Outcome, link: Link, company: Company, now: float) -> Settled:
    """The party goes back to what it was, so that undoing further cannot leave an undone wound on it."""
    cast, party = characters.of(before.fight), company.party
    _require_free(cast, company)
    reopened = _with(outcome, link=link.but(recorded={}, replaced=()))
    if party is None:
        return Settled(reopened)
    recorded = link.recorded
    if before.table.link is None:
        recorded = {id_: member.id for id_, member in characters.members_for(before.fight, company.members).items()}
    for fighter in cast:
        member = party.fight.get(recorded.get(fighter.id))
        if member is None and (fighter.id in recorded or before.table.link is None):
            raise Refusal(
                f"{fighter.name} has left the party since this fight ended, and reopening it would bring them back. "
                "Open a new fight with carry:True."
            )
        if member and not characters.same_health(
            member, characters.after_fight(fighter, party_record.life_rule(before))
        ):
            raise Refusal(
                f"{member.name} has changed since this fight ended, and reopening it would lose that. "
                "Take that back with /undo, or open a new fight with carry:True."
            )
    others = [member for member in party.fight.fighters if member.id not in recorded.values()]
    return Settled(reopened, party_record.rewrite(party, [*others, *link.replaced], now))


def _share_gms(were: tuple[int, ...], after: Encounter, company: Company, actor: Actor, now: float) -> Outcome | None:
    """A GM who is added to an ended fight, or taken off it, is so for the party too."""
    party = company.party
    if party is None:
        return None
    added = [gm for gm in after.table.gms if gm not in were]
    removed = set(were) - set(after.table.gms)
    if not (actor.user in party.table.gms and company.owns(after)):
        if not (actor.manages_server and actor.user in added):
            return None
        added, removed = [actor.user], set()
    gms = tuple(gm for gm in dict.fromkeys((*party.table.gms, *added)) if gm not in removed)
    return party_record.rewrite(party, None, now, gms=gms) if gms and gms != party.table.gms else None
