"""The party as a fight finds it, and bringing its members in."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import field
from typing import Literal

from rules import limits
from rules.core.fighters import characters, roster
from rules.core.play import Play, who
from rules.core.view import concerning, in_sight, without_secrets
from rules.model.events import SettingChanged
from rules.model.fight import Fighter, Origin
from rules.model.party import Link, Place
from rules.model.party_events import Brought, PartyNote, StayedBehind
from rules.model.record import Record
from rules.model.sheet import Sheet
from rules.model.table import Encounter, Settings, Table
from rules.parsing.names import key

Absence = Literal["waiting", "elsewhere", "dead", "no_room"]


class PartyState(Record):
    """The store reads all this under the party's lock."""

    place: Place
    user: int | None = None  # who is asking
    party: Encounter | None = None
    elsewhere: tuple[tuple[Fighter, int], ...] = ()  # the characters in its other open fights, each with the channel
    sheets: Mapping[tuple[int, str], Sheet] = field(default_factory=dict)  # present ones, by owner and name's key
    joined: frozenset[tuple[int | None, str]] = frozenset()  # who the logs say joined as whom, for `recognised`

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
            return self.is_free or self.is_gm(fight.table.opener)
        return claim == "own"

    def beside(self, fight: Encounter | None, open_fights: Iterable[Encounter]) -> "PartyState":
        """Knowing who is in those that are its own, other than this fight."""
        others = [other for other in open_fights if not other.closed and self.owns(other)]
        if fight:
            others = [other for other in others if other.id != fight.id]
        if fight and not self.members:  # with no party yet, only a shared GM says that two fights are of one group
            others = [other for other in others if other.table.opener in fight.table.gms]
        return self.but(elsewhere=tuple((f, other.channel) for other in others for f in characters.of(other.fight)))

    def busy_in(self, fighter: Fighter) -> int | None:
        return next((channel for other, channel in self.elsewhere if characters.same_character(fighter, other)), None)

    def recognised(self, fighter: Fighter) -> Fighter:
        """A file records no origin, and nor did 1.0 and 1.1. The logs may show that their player joined as them."""
        if fighter.origin is None and fighter.player and characters.identity(fighter) in self.joined:
            return fighter.but(origin=Origin(joined_by=fighter.player, follows=(fighter.player,)))
        return fighter

    def readable_sheets(self, fighters: Iterable[Fighter]) -> set[tuple[int, str]]:
        """All that `sheet_of` could give for these, by owner and name's key."""
        return {
            (owner, key(fighter.sheet.name))
            for fighter in map(self.recognised, fighters)
            for owner in (self.user, *(fighter.origin.follows if fighter.origin else ()))
            if owner
        }

    def sheet_of(self, fighter: Fighter, gms: Sequence[int], on_request: bool = False) -> Sheet:
        """Their player's present one, or for an NPC a GM's. Being named as either is no consent to its being read.

        The fighter must follow that sheet, unless its owner is asking: `on_request`, or for one whose origin is lost.
        """
        fighter = self.recognised(fighter)
        for owner in (fighter.player,) if fighter.player else gms:
            asking = owner == self.user and (on_request or fighter.origin is None)
            sheet = self.sheets.get((owner, key(fighter.sheet.name)))
            if sheet and sheet.system == fighter.sheet.system and (asking or fighter.follows_sheet_of(owner)):
                return sheet
        return fighter.sheet


def life_rule(play: Play) -> characters.LifeRule:
    return characters.life_rule(play.system, play.table)


def _is_guest(play: Play, state: PartyState) -> bool:
    return not state.owns(play.before.but(table=play.table))


def link_to_party(play: Play, state: PartyState, carry: bool) -> None:
    """A fight that has just opened brings the party, or says who is waiting."""
    party, place, trusted = state.party, state.place, state.is_gm(play.actor.user)
    claim: Literal["own", "guest", "unsettled"] = "own" if trusted else "unsettled" if state.is_free else "guest"
    if claim == "guest":
        play.emit(PartyNote(note="guest"))
    elif any(map(state.busy_in, characters.of(play.fight))):
        claim = "guest"
        play.emit(PartyNote(note="copies"))
    link = Link(home=place.home, private=place.private, claim=claim, opened_by=play.table.gms)
    play.change_table(link=link)
    if carry:
        if party:
            play.change_table(gms=tuple(dict.fromkeys((*play.table.gms, *party.table.gms))))
        if not bring(play, state, _members_on_offer(play, state), afresh=True):
            play.emit(PartyNote(note="nobody"))
        return
    waiting = [member for member in state.members if in_sight(member) and not _absence(play, state, member)]
    play.change_table(link=link.but(waiting=tuple(member.id for member in waiting)))
    _tell_of(play, "waiting", waiting)


def _members_on_offer(play: Play, state: PartyState) -> list[Fighter]:
    """Anyone may open a fight, and must not learn the party's secrets by it."""
    if _is_guest(play, state) and not all(map(state.is_gm, play.table.gms)):
        return [_for_strangers(play, member) for member in state.members if in_sight(member)]
    return [state.recognised(member) for member in state.members]


def _for_strangers(play: Play, member: Fighter) -> Fighter:
    """As the channel last saw them fight: nothing that their owner has saved since, or will."""
    if member.origin and member.origin.last_played:
        member = characters.with_sheet(member, member.origin.last_played, life_rule(play))
    return characters.detached(without_secrets(member))


def still_to_come(play: Play, state: PartyState) -> list[Fighter]:
    """Those whom the actor may bring: for a GM everyone, and for a player their own."""
    here = {fighter.member for fighter in play.fight.fighters}
    return [
        m for m in _members_on_offer(play, state) if m.id not in here and (play.is_gm or m.player == play.actor.user)
    ]


def _absence(play: Play, state: PartyState, member: Fighter) -> Absence | None:
    if member.status == "dead":
        return "dead"
    return "elsewhere" if state.busy_in(member) and not _is_guest(play, state) else None


def _tell_of(play: Play, why: Absence, members: Iterable[Fighter]) -> None:
    for seen in (True, False):
        if told := tuple(characters.health(member, play.table) for member in members if in_sight(member) == seen):
            play.emit(StayedBehind(why=why, members=told, secret=not seen))


def bring(play: Play, state: PartyState, members: Sequence[Fighter], afresh: bool = False) -> int:
    """How many came. A copy that is already here takes on the member's wounds: in place of its own, if `afresh`."""
    play.fight = play.fight.but(called=tuple(dict.fromkeys((*play.fight.called, *(member.id for member in members)))))
    here = {member.id: id_ for id_, member in characters.members_for(play.fight, state.members).items()}
    gms = state.party.table.gms if state.party else ()
    behind: dict[Absence, list[Fighter]] = {}
    for member in members:
        copy = play.fight.get(here.get(member.id))
        why = _absence(play, state, member)
        if why or (copy is None and len(play.fight.fighters) >= limits.FIGHTERS):
            behind.setdefault(why or "no_room", []).append(member)
            continue
        sheet = state.sheet_of(member, gms)
        if copy:
            _merge(play, copy, characters.with_sheet(member, sheet, life_rule(play)), afresh)
        else:
            departed = next((f for f in play.fight.departed if f.id == here.get(member.id)), None)
            bring_one(play, member, sheet, departed)
    _find_casters(play)
    restore_orders_and_absence(play, state, members)
    for why, absent in behind.items():
        _tell_of(play, why, absent)
    return len(members) - sum(map(len, behind.values()))


def restore_orders_and_absence(play: Play, state: PartyState, members: Sequence[Fighter]) -> None:
    """Those of these who are now here keep their standing orders, and their players stay away if they were."""
    if state.party is None or _is_guest(play, state):
        return
    kept = state.party.table
    ids = {fighter.member: fighter.id for fighter in play.fight.fighters if fighter.member is not None}
    arrived = [member for member in members if member.id in ids]
    for member in arrived:
        if (order := kept.standing.get(member.id)) and ids[member.id] not in play.table.standing:
            play.set_order(ids[member.id], order.renumbered(ids), standing=True)
        if uses := kept.reaction_uses.get(member.id):
            play.change_table(reaction_uses={ids[member.id]: uses} | play.table.reaction_uses)
    _stay_away(play, kept, (*play.table.gms, *(member.player for member in arrived if member.player)))


def _stay_away(play: Play, party: Table, users: Iterable[int]) -> None:
    here_already = {play.actor.user, *play.table.seats, *(fighter.player for fighter in play.before.fight.fighters)}
    for user in users:
        seat = party.seat(user)
        if seat.away and user not in here_already and (seat.until is None or seat.until > play.now):
            play.change_seat(user, away=True, until=seat.until)


def settings_with(party: Table, own: Settings, chosen: Collection[str] = ()) -> Settings:
    """The party's stand, wherever a fight has not `chosen` or changed one."""
    usual = Settings()
    kept = {name: value for name, value in vars(own).items() if name in chosen or value != getattr(usual, name)}
    return party.handed_on.but(**kept | {"game": party.settings.game | own.game})


def take_settings(play: Play, state: PartyState) -> None:
    """As `carry` would have, while the fight has not begun."""
    if state.party is None or play.fight.phase != "setup" or _is_guest(play, state):
        return
    old = play.table.settings
    new = settings_with(state.party.table, old, play.table.chosen)
    play.change_table(settings=new)
    was = vars(old) | old.game
    for setting, value in (vars(new) | new.game).items():
        if setting != "game" and value != was.get(setting):
            play.emit(SettingChanged(setting=setting, value=value))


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
    fighter = characters.out_of_fight(characters.with_sheet(known, sheet, life_rule(play)), life_rule(play))
    if departed:
        play.fight = play.fight.but(departed=tuple(f for f in play.fight.departed if f.id != departed.id))
        fighter = fighter.but(dealt=departed.dealt, taken=departed.taken)
        if departed.member is None and character is not departed:
            fighter = _with_wounds_of(play, fighter, character)
    fighter = fighter.but(position=play.fight.starting_position(str(details.get("side", fighter.side))))
    roster.admit(
        play, fighter.but(**details), lambda f: arrival_event(play, f, "back" if departed else "brought", known.sheet)
    )


def _with_wounds_of(play: Play, copy: Fighter, member: Fighter) -> Fighter:
    """A fresh copy, with the member's wounds beside those that it has taken since."""
    borne = {key(effect.name) for effect in member.effects}
    effects = (*member.effects, *(effect for effect in copy.effects if key(effect.name) not in borne))
    burdened = copy.but(member=member.id, effects=effects[: limits.EFFECTS], kit=member.kit.carried_into(copy.kit))
    if not copy.follows_sheet_of(copy.player):
        burdened = burdened.but(origin=characters.fresh_copy(member).origin)
    burdened = burdened.but(spent=dict(Counter(copy.spent) + Counter(member.spent)))
    return characters.short_by(burdened, characters.shortfall(copy) + characters.shortfall(member), life_rule(play))


def _merge(play: Play, copy: Fighter, member: Fighter, afresh: bool) -> None:
    was = copy.sheet
    if afresh:
        copy = copy.but(life=copy.max_life, status="up", effects=(), spent={})
    merged = _with_wounds_of(play, characters.with_sheet(copy, member.sheet, life_rule(play)), member)
    play.emit(arrival_event(play, play.change(copy, **vars(merged)), "merged", was))


def arrival_event(
    play: Play, fighter: Fighter, how: Literal["brought", "back", "merged", "refreshed"], old_sheet: Sheet
) -> Brought:
    health = characters.health(fighter, play.table)
    told = Brought(who=who(fighter), how=how, side=fighter.side, health=health, new_sheet=fighter.sheet != old_sheet)
    return concerning(fighter, told)
