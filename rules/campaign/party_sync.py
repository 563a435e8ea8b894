"""What an action in a fight means for the party: who may come in, and what its end, or its reopening, records."""

from collections.abc import Iterable

from rules.campaign import party_record
from rules.core.fighters import characters
from rules.core.fighters.characters import health
from rules.core.fighters.party import PartyState, life_rule
from rules.core.play import Play, who
from rules.core.view import concerning, in_sight, without_secrets
from rules.engine import Outcome, Performed
from rules.model.events import Event
from rules.model.fight import Fight, Fighter
from rules.model.party import Link
from rules.model.party_events import FreshCopy, Kept, PartyNote
from rules.model.table import Encounter
from rules.refusal import Refusal


def concerns_party(play: Play) -> bool:
    """Asked of every action, so that all the others need neither the party nor its lock."""
    before, after = play.before, _so_far(play)
    if before.table.link is None and play.actor.user is None:  # only a person can say whose thread it is
        return False
    if before.closed != after.closed or before.table.link is not after.table.link:
        return True
    if after.closed:
        return before.table.gms != after.table.gms
    return _who_is_in(before.fight) != _who_is_in(after.fight)


def _so_far(play: Play) -> Encounter:
    return play.before.but(fight=play.fight, table=play.table)


def _who_is_in(fight: Fight) -> tuple[set[object], int]:
    return {(f.id, f.name, f.player, f.member) for f in characters.present(fight)}, len(fight.departed)


def keep_in_step(performed: Performed, state: PartyState) -> Outcome | None:
    """Gives the change to the party, if there is one.

    It refuses an action that would put a character in two fights, or reopen one that they have moved on from.
    """
    play = performed.play
    before, closed = play.before, _so_far(play).closed
    if before.closed and closed:
        return _share_gms(play, state, before.table.gms)
    link = play.table.link or Link(home=state.place.home, private=state.place.private)
    play.change_table(link=link)
    if not state.owns(_so_far(play)):
        if play.fight.phase == "ended":
            play.change_table(link=link.but(claim="guest"))
            _tell(play, PartyNote(note="not_kept"))
        if performed.undoable:
            _note_drawn(play, map(without_secrets, state.members))
        return None
    if closed:
        return _record(play, state, link)
    if before.closed:
        return _reopen(play, state, link)
    if before.table.link and before.table.link is not link:
        return _take_over(play, state)
    if performed.undoable:
        _note_drawn(play, state.members)
    _admit(play, state)
    if performed.undoable:
        _release_the_unchanged(play, state)
    return None


def _tell(play: Play, event: Event) -> None:
    """An action that the channel is not told of stays untold."""
    play.emit(event.but(secret=True) if all(earlier.secret for earlier in play.events) else event)


def _require_free(arrivals: list[Fighter], state: PartyState) -> None:
    for fighter in arrivals:
        if state.busy_in(fighter):
            remedy = "They can come once that one has ended" if fighter.player else "End that one, or use another name"
            raise Refusal(
                f"{fighter.name} is in another open fight of this party, and can be in only one at a time. "
                f"{remedy}. /party show says where it is."
            )


def _newly_drawn(play: Play) -> dict[int, Fighter]:
    """By member."""
    was = {fighter.member for fighter in characters.of(play.before.fight)}
    return {f.member: f for f in characters.of(play.fight) if f.member is not None and f.member not in was}


def _note_drawn(play: Play, members: Iterable[Fighter]) -> None:
    drawn = _newly_drawn(play)
    marks = {member.id: characters.fingerprint(member) for member in members if member.id in drawn}
    play.fight = play.fight.but(drawn=play.fight.drawn | marks)


def _outdated(fight: Fight, brought: Iterable[Fighter], state: PartyState) -> str | None:
    """The name of one whose member has changed since they were brought, or has gone."""
    marks = {member.id: characters.fingerprint(member) for member in state.members}
    return next(
        (f.name for f in brought if f.member is not None and fight.drawn.get(f.member, "") != marks.get(f.member)), None
    )


def _take_over(play: Play, state: PartyState) -> Outcome | None:
    _require_free(characters.of(play.fight), state)
    if name := _outdated(play.fight, characters.of(play.fight), state):
        raise Refusal(f"{name} is a copy that differs from the party's. End this fight, and then take over.")
    return _share_gms(play, state, were=())


def _admit(play: Play, state: PartyState) -> None:
    known = {(f.id, characters.identity(f)) for f in characters.of(play.before.fight)}
    arrivals = [f for f in characters.of(play.fight) if (f.id, characters.identity(f)) not in known]
    _require_free(arrivals, state)
    if name := _outdated(play.fight, _newly_drawn(play).values(), state):  # by an undo or a redo
        raise Refusal(f"{name} has changed since that step, so it cannot be gone back to. See /party show.")
    members = characters.members_for(play.fight, state.members)
    for fighter in arrivals:
        _warn_of_fresh_copy(play, fighter, members.get(fighter.id))


def _release_the_unchanged(play: Play, state: PartyState) -> None:
    """One who has left just as they came is free to go to another fight."""
    members = characters.members_for(play.fight, state.members)
    changed = (f for f in play.fight.departed if f.id not in members or not characters.same_health(f, members[f.id]))
    play.fight = play.fight.but(departed=tuple(changed))


def _warn_of_fresh_copy(play: Play, fighter: Fighter, member: Fighter | None, replaced: bool = False) -> None:
    """If recording this fighter loses something that has befallen the member."""
    if member is None or fighter.member == member.id:
        return
    if characters.differs_from_fresh(member) and not characters.same_health(fighter, member):
        known = in_sight(member) and characters.differs_from_fresh(without_secrets(member))
        warning = FreshCopy(who=who(fighter), member=health(member, play.table), replaced=replaced, secret=not known)
        _tell(play, concerning(fighter, warning))


def _record(play: Play, state: PartyState, link: Link) -> Outcome:
    ended = _so_far(play)
    party = state.party or party_record.new_party(ended, link.home)
    kept, recorded = party_record.record(party, ended, play.now)
    for fighter in characters.of(play.fight):
        member = kept.encounter.fight.get(recorded.get(fighter.id))
        _warn_of_fresh_copy(play, fighter, party.fight.get(recorded.get(fighter.id)), replaced=True)
        if member is None or characters.differs_from_fresh(without_secrets(member)):
            told = Kept(who=who(fighter), health=health(member or fighter, play.table), room=member is not None)
            _tell(play, concerning(fighter, told))
    if any(map(in_sight, kept.encounter.fight.fighters)):
        _tell(play, PartyNote(note="kept"))
    replaced = tuple(member for member in party.fight.fighters if member.id in recorded.values())
    play.change_table(link=link.but(claim="own", recorded=recorded, replaced=replaced))
    return kept


def _reopen(play: Play, state: PartyState, link: Link) -> Outcome | None:
    """The party goes back to what it was, so that undoing further cannot leave an undone wound on it."""
    ended, party = play.before, state.party
    _require_free(characters.of(ended.fight), state)
    play.change_table(link=link.but(recorded={}, replaced=()))
    if party is None:
        return None
    recorded = link.recorded
    if ended.table.link is None:
        recorded = {id_: member.id for id_, member in characters.members_for(ended.fight, state.members).items()}
    for fighter in characters.of(ended.fight):
        if fighter.id in recorded or ended.table.link is None:
            _require_as_recorded(play, fighter, party.fight.get(recorded.get(fighter.id)))
    others = [member for member in state.members if member.id not in recorded.values()]
    return party_record.rewrite(party, [*others, *link.replaced], play.now)


def _require_as_recorded(play: Play, fighter: Fighter, member: Fighter | None) -> None:
    if member is None:
        raise Refusal(
            f"{fighter.name} has left the party since this fight ended, and reopening it would bring them back. "
            "Open a new fight with carry:True."
        )
    if not characters.same_health(member, characters.after_fight(fighter, life_rule(play))):
        raise Refusal(
            f"{member.name} has changed since this fight ended, and reopening it would lose that. "
            "Take that back with /undo, or open a new fight with carry:True."
        )


def _share_gms(play: Play, state: PartyState, were: tuple[int, ...]) -> Outcome | None:
    """A GM who is added to an ended fight, or taken off it, is so for the party too."""
    party, actor = state.party, play.actor
    if party is None:
        return None
    added = [gm for gm in play.table.gms if gm not in were]
    removed = set(were) - set(play.table.gms)
    if not (actor.user in party.table.gms and state.owns(_so_far(play))):
        if not (actor.manages_server and actor.user in added):
            return None
        added, removed = [actor.user], set()
    gms = tuple(gm for gm in dict.fromkeys((*party.table.gms, *added)) if gm not in removed)
    return party_record.rewrite(party, None, play.now, gms=gms) if gms and gms != party.table.gms else None
