"""Writing the party's record: from a fight that has ended, and from actions between fights."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence

from rules import engine, limits
from rules.actions.base import Action, WithParty
from rules.actions.history import Rewind
from rules.core.fighters import characters, roster
from rules.core.fighters.party import PartyState
from rules.core.play import Actor
from rules.dice import Dice
from rules.engine import Outcome
from rules.games.registry import SYSTEMS
from rules.model.events import Entry
from rules.model.fight import Fight, Fighter, Origin
from rules.model.party import PartyDetails, Place
from rules.model.table import Encounter, History, Order, Seat, Step, Table
from rules.refusal import Refusal

_STAMPS = 3 * limits.FIGHTERS  # enough to remember those who were removed, too


def _number(*parts: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest()) >> 1


def life_rule(encounter: Encounter) -> characters.LifeRule:
    return characters.life_rule(SYSTEMS[encounter.fight.system], encounter.table)


def new_party(fight: Encounter, home: int) -> Encounter:
    """An empty party, which this fight is the first to be recorded in."""
    system = fight.fight.system
    camp = PartyDetails(home=home, channel=home)
    id_ = _number(home, system, fight.id)
    return Encounter(
        id=id_,
        guild=fight.guild,
        channel=home,
        fight=Fight(system=system, name="Between fights", phase="between"),
        # An open fight may remember members of a party that has since been erased, so their ids are not used again.
        table=Table(gms=fight.table.gms, camp=camp, next_id=1 + id_ % 10**6),
    )


def rewrite(party: Encounter, members: Sequence[Fighter] | None, now: float, **table: object) -> Outcome:
    """A change that a fight makes, and tells of. Only that fight can take it back, so the party's undo stops here."""
    version, fight, step = party.version + 1, party.fight, None
    if members is not None:
        fight = fight.but(fighters=tuple(sorted(members, key=lambda member: member.id)))
        step, number = Step(entry=version, verb="step"), party.table.history.current + 1
        table["history"] = History(oldest=number, current=number, newest=number, changed=version)
    after = party.but(version=version, fight=fight, table=_stamped(party.table.but(**table), (), now))
    return Outcome(after, Entry(number=version, at=now, user=None, events=()), step)


def _stamp_of(fighter: Fighter) -> str:
    return f"{_number(characters.identity(fighter)):x}"


def _stamped(table: Table, changed: Iterable[Fighter], now: float, **details: object) -> Table:
    assert table.camp is not None
    stamps = table.camp.stamps | dict.fromkeys(map(_stamp_of, changed), now)
    newest = dict(sorted(stamps.items(), key=lambda stamp: stamp[1])[-_STAMPS:])
    return table.but(camp=table.camp.but(stamps=newest, changed_at=max(now, table.camp.changed_at), **details))


def record(
    party: Encounter, ended: Encounter, now: float, cast: Sequence[Fighter] | None = None
) -> tuple[Outcome, dict[int, int]]:
    """The party with the fight's characters in it, and which member each now is, unless there was no room."""
    cast = characters.of(ended.fight) if cast is None else cast
    rule, known = life_rule(ended), characters.members_for(ended.fight, party.fight.fighters)
    members = {member.id: member for member in party.fight.fighters}
    next_id, recorded = party.table.next_id, {}
    for fighter in cast:
        if fighter.id in known:
            id_ = known[fighter.id].id
        elif len(members) < limits.FIGHTERS:
            id_, next_id = next_id, next_id + 1
        else:
            continue
        [name] = roster.free_names(fighter.name, 1, (other.name for other in members.values() if other.id != id_))
        if fighter.member == id_ and fighter.origin and not fighter.origin.follows:  # a guest's fight was taken over
            fighter = fighter.but(origin=members[id_].origin)
        members[id_] = characters.after_fight(fighter, rule).but(id=id_, member=id_, name=name)
        recorded[fighter.id] = id_
    table: dict[str, object] = {"next_id": next_id}
    if now >= party.camp.changed_at or ended.table.link:
        table |= {"gms": ended.table.gms, "settings": ended.table.handed_on, "injuries": ended.table.injuries}
        table |= {"seats": _seats(party, ended), "standing": _standing_orders(party, ended, recorded)}
        uses = {recorded[id_]: own for id_, own in ended.table.reaction_uses.items() if id_ in recorded}
        table |= {"reaction_uses": party.table.reaction_uses | uses}
    stamped = party.but(table=_stamped(party.table, cast, now))
    return rewrite(stamped, list(members.values()), now, **table), recorded


def _seats(party: Encounter, ended: Encounter) -> dict[int, Seat]:
    """Those who are away. The fight knows best of anyone who was in it."""
    people = (*ended.table.gms, *(fighter.player for fighter in ended.fight.fighters if fighter.player))
    seats = party.table.seats | {user: ended.table.seat(user) for user in people}
    return {user: Seat(away=True, until=seat.until) for user, seat in seats.items() if seat.away}


def _standing_orders(party: Encounter, ended: Encounter, recorded: Mapping[int, int]) -> dict[int, Order]:
    others = {id_: order for id_, order in party.table.standing.items() if id_ not in recorded.values()}
    given = {id_: order for id_, order in ended.table.standing.items() if id_ in recorded}
    return others | {recorded[id_]: order.renumbered(recorded) for id_, order in given.items()}


def merge_from_1_0(party: Encounter | None, released: Encounter, home: int, ended_at: float) -> Outcome | None:
    """Merges in a fight that ended under release 1.0, the later record winning. Doing it again changes nothing."""
    party = party or new_party(released, home)
    stamps = party.camp.stamps
    later = [f for f in characters.of(released.fight) if stamps.get(_stamp_of(f), -1) < ended_at]
    if party.version and not later and ended_at <= party.camp.changed_at:
        return None
    return record(party, released, ended_at, later)[0]


def as_it_stands(party: Encounter, state: PartyState) -> Encounter:
    """With its owners' present sheets, and a note of who is away in a fight."""
    if state.user not in (*party.table.gms, *(member.player for member in party.fight.fighters)):
        state = state.but(sheets={})  # a stranger sees them as they were
    lent = {member.id: channel for member in party.fight.fighters if (channel := state.busy_in(member))}
    members = []
    for member in map(state.recognised, party.fight.fighters):
        present = characters.with_sheet(member, state.sheet_of(member, party.table.gms), life_rule(party))
        # A sheet too small for their wounds would lose some, and that waits for a card to say so.
        whole = characters.shortfall(present) == characters.shortfall(member)
        members.append(present if whole and member.id not in lent else member)
    table = party.table.but(camp=party.camp.but(lent=lent))
    return party.but(fight=party.fight.but(fighters=tuple(members)), table=table)


def act(party: Encounter, action: Action, state: PartyState, actor: Actor, dice: Dice, now: float) -> Outcome:
    """Any action between fights: the engine's own road, past whoever is away in a fight."""
    channel = state.place.channel
    if isinstance(action, WithParty):  # it takes the sheets that it wants for itself
        action, state = action.but(company=state), state.but(sheets={})
    present = as_it_stands(party, state).but(channel=channel)
    performed = engine.perform(present, action, actor, dice, now)
    play = performed.play
    touched = [member for member in present.fight.fighters if _differs(member, play.fight.get(member.id))]
    touched += [member for member in play.fight.fighters if party.fight.get(member.id) is None]
    if busy := next(filter(state.busy_in, touched), None):
        raise Refusal(f"{busy.name} is in an open fight, so do that there or once it has ended. See /party show.")
    if performed.undoable:  # an action may leave what means something only in a fight, such as a turn that is spent
        members = (characters.out_of_fight(member, life_rule(party)) for member in play.fight.fighters)
        kept = (_remembering(party, member, actor.user) for member in members)
        play.fight = play.fight.but(fighters=tuple(sorted(kept, key=lambda member: member.id)))
    elif not isinstance(action, Rewind):
        play.fight = party.fight  # the state must stay that of its snapshot
    play.table = _stamped(play.table, touched, now, lent={}, channel=channel)
    return engine.conclude(performed)


def _remembering(party: Encounter, member: Fighter, user: int | None) -> Fighter:
    """The sheet that they last fought with is the one that a stranger's copy gets."""
    was = party.fight.get(member.id) or member
    played = (was.origin and was.origin.last_played) or was.sheet
    if played == member.sheet:
        return member
    # One whose origin was lost has just been given a sheet by its owner's own action.
    origin = member.origin or Origin(joined_by=member.player, follows=(user,) if user else ())
    return member.but(origin=origin.but(last_played=played))


def _differs(member: Fighter, other: Fighter | None) -> bool:
    """In more than their sheet."""
    if other is None or not characters.same_health(member, other):
        return True
    changed_by_hand = member.sheet == other.sheet and member.max_life != other.max_life
    return changed_by_hand or characters.role_of(member) != characters.role_of(other)


def is_of(fight: Encounter, party: Encounter) -> bool:
    """Whether the fight plays with this party's own members."""
    state = PartyState(place=Place(fight.channel, party.camp.home), party=party)
    return fight.fight.system == party.fight.system and state.owns(fight)
