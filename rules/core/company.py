"""The party as a fight finds it, and bringing its members in."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field
from typing import Literal

from rules import limits
from rules.core import characters, roster
from rules.core.play import Play, who
from rules.core.system import System
from rules.core.view import concerning, in_sight, without_secrets
from rules.model.fight import Fighter
from rules.model.party import Link, Place
from rules.model.party_events import Brought, PartyNote, StayedBehind
from rules.model.record import Record
from rules.model.sheet import Sheet
from rules.model.table import Encounter
from rules.parsing.names import key

Absence = Literal["waiting", "elsewhere", "dead", "no_room"]


class Company(Record):
    """The store reads all this under the party's lock."""

    place: Place
    party: Encounter | None = None
    elsewhere: tuple[tuple[Fighter, int], ...] = ()  # the characters in its other open fights, each with the channel
    sheets: Mapping[tuple[int, str], Sheet] = field(default_factory=dict)  # present ones, by owner and name's key

    @property
    def members(self) -> tuple[Fighter, ...]:
        return self.party.fight.fighters if self.party else ()

    @property
    def is_free(self) -> bool:
        """With no members, or no GM left, it goes to whoever next ends a fight."""
        return self.party is None or not (self.members and self.party.table.gms)

    def is_gm(self, user: int | None) -> bool:
        return self.party is not None and user in self.party.table.gms

    def owns(self, fight: Encounter) -> bool:
        """Whether the fight plays with the members themselves, and so will be recorded."""
        claim = fight.table.link.claim if fight.table.link else "unsettled"
        if claim == "unsettled":
            return self.is_free or any(map(self.is_gm, fight.table.gms))
        return claim == "own"

    def busy_in(self, fighter: Fighter) -> int | None:
        return next((channel for other, channel in self.elsewhere if characters.same_character(fighter, other)), None)

    def sheet_of(self, fighter: Fighter, system: System, gms: Sequence[int], any_owner: bool = False) -> Sheet:
        """Their player's present one, or for an NPC a GM's. `any_owner` is for one whom a GM may have handed over."""
        name = key(fighter.sheet.name)
        owners = [fighter.player] if fighter.player else []
        if any_owner or not fighter.player:
            owners += gms
        kept = (self.sheets.get((owner, name)) for owner in owners)
        return next((sheet for sheet in kept if sheet and sheet.system == system.key), fighter.sheet)


def rule(play: Play) -> characters.LifeRule:
    return characters.life_rule(play.system, play.table)


def _is_guest(play: Play, company: Company) -> bool:
    return not company.owns(play.before.but(table=play.table))


def meet(play: Play, company: Company, carry: bool) -> None:
    """A fight that has just opened brings the party, or says who is waiting."""
    party, trusted = company.party, company.is_gm(play.actor.user)
    claim: Literal["own", "guest", "unsettled"] = "own" if trusted else "unsettled" if company.is_free else "guest"
    if claim == "guest":
        play.emit(PartyNote(note="guest"))
    elif any(map(company.busy_in, characters.of(play.fight))):
        claim = "guest"
        play.emit(PartyNote(note="copies"))
    play.change_table(link=Link(home=company.place.home, private=company.place.private, claim=claim))
    if carry:
        if party:
            play.change_table(gms=tuple(dict.fromkeys((*play.table.gms, *party.table.gms))))
        if not bring(play, company, _known(play, company), afresh=True):
            play.emit(PartyNote(note="nobody"))
        return
    waiting = [member for member in company.members if in_sight(member) and not _absence(play, company, member)]
    play.change_table(link=play.table.link and play.table.link.but(waiting=tuple(member.id for member in waiting)))
    _tell_of(play, "waiting", waiting)


def _known(play: Play, company: Company) -> list[Fighter]:
    """Anyone may open a fight, and must not learn the party's secrets by it."""
    if _is_guest(play, company) and not all(map(company.is_gm, play.table.gms)):
        return [without_secrets(member) for member in company.members if in_sight(member)]
    return list(company.members)


def still_to_come(play: Play, company: Company) -> list[Fighter]:
    """Those whom the actor may bring: for a GM everyone, and for a player their own."""
    here = {fighter.member for fighter in play.fight.fighters}
    return [m for m in _known(play, company) if m.id not in here and (play.is_gm or m.player == play.actor.user)]


def _absence(play: Play, company: Company, member: Fighter) -> Absence | None:
    if member.status == "dead":
        return "dead"
    return "elsewhere" if company.busy_in(member) and not _is_guest(play, company) else None


def _tell_of(play: Play, why: Absence, members: Iterable[Fighter]) -> None:
    for seen in (True, False):
        if told := tuple(characters.health(member, play.table) for member in members if in_sight(member) == seen):
            play.emit(StayedBehind(why=why, members=told, secret=not seen))


def bring(play: Play, company: Company, members: Sequence[Fighter], afresh: bool = False) -> int:
    """How many came. A copy that is already here takes on the member's wounds: in place of its own, if `afresh`."""
    play.fight = play.fight.but(called=tuple(dict.fromkeys((*play.fight.called, *(member.id for member in members)))))
    here = {member.id: id_ for id_, member in characters.members_for(play.fight, company.members).items()}
    gms = company.party.table.gms if company.party else ()
    behind: dict[Absence, list[Fighter]] = {}
    for member in members:
        copy = play.fight.get(here.get(member.id))
        why = _absence(play, company, member)
        if why or (copy is None and len(play.fight.fighters) >= limits.FIGHTERS):
            behind.setdefault(why or "no_room", []).append(member)
            continue
        sheet = company.sheet_of(member, play.system, gms)
        if copy:
            _merge(play, copy, characters.with_sheet(member, sheet, rule(play)), afresh)
        else:
            departed = next((f for f in play.fight.departed if f.id == here.get(member.id)), None)
            bring_one(play, member, sheet, departed)
    _find_casters(play)
    for why, absent in behind.items():
        _tell_of(play, why, absent)
    return len(members) - sum(map(len, behind.values()))


def _find_casters(play: Play) -> None:
    """A spell that was cast between fights knows its caster as a member."""
    ids: dict[int | None, int] = {
        f.member: f.id for f in play.fight.fighters if f.member and not play.fight.get(f.member)
    }
    for fighter in play.fight.fighters:
        if any(effect.caster in ids for effect in fighter.effects):
            play.change(fighter, effects=tuple(e.but(caster=ids.get(e.caster, e.caster)) for e in fighter.effects))


def bring_one(play: Play, character: Fighter, sheet: Sheet, departed: Fighter | None = None, **details: object) -> None:
    """Brings a member in. One who has `departed` from this very fight comes back as they left it instead."""
    known = departed or character
    fighter = characters.out_of_fight(characters.with_sheet(known, sheet, rule(play)), rule(play))
    if departed:
        play.fight = play.fight.but(departed=tuple(f for f in play.fight.departed if f.id != departed.id))
        fighter = fighter.but(dealt=departed.dealt, taken=departed.taken)
        if departed.member is None and character is not departed:
            fighter = _burdened(play, fighter, character)
    fighter = fighter.but(position=play.fight.starting_position(str(details.get("side", fighter.side))))
    roster.admit(
        play, fighter.but(**details), lambda f: arrival(play, f, "back" if departed else "brought", known.sheet)
    )


def _burdened(play: Play, copy: Fighter, member: Fighter) -> Fighter:
    """A fresh copy, with the member's wounds beside those that it has taken since."""
    borne = {key(effect.name) for effect in member.effects}
    effects = (*member.effects, *(effect for effect in copy.effects if key(effect.name) not in borne))
    burdened = copy.but(member=member.id, effects=effects[: limits.EFFECTS], kit=member.kit.carried_into(copy.kit))
    burdened = burdened.but(spent=dict(Counter(copy.spent) + Counter(member.spent)))
    return characters.short_by(burdened, characters.shortfall(copy) + characters.shortfall(member), rule(play))


def _merge(play: Play, copy: Fighter, member: Fighter, afresh: bool) -> None:
    was = copy.sheet
    if afresh:
        copy = copy.but(life=copy.max_life, status="up", effects=(), spent={})
    merged = _burdened(play, characters.with_sheet(copy, member.sheet, rule(play)), member)
    play.emit(arrival(play, play.change(copy, **vars(merged)), "merged", was))


def arrival(
    play: Play, fighter: Fighter, how: Literal["brought", "back", "merged", "refreshed"], old_sheet: Sheet
) -> Brought:
    health = characters.health(fighter, play.table)
    told = Brought(who=who(fighter), how=how, side=fighter.side, health=health, new_sheet=fighter.sheet != old_sheet)
    return concerning(fighter, told)
