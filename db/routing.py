"""Whether a command is meant for a channel's fight, or for its party."""

from db.encounters import Encounters, NoFight
from rules.actions.base import NOT_NOW, Action
from rules.actions.history import Rewind
from rules.campaign import party_record
from rules.model.party import Place
from rules.model.table import Button, Encounter
from rules.refusal import Refusal


def _is_open(fight: Encounter | None) -> bool:
    return fight is not None and fight.fight.phase != "ended"


def likeliest(parties: list[Encounter], fight: Encounter | None, system: str | None = None) -> Encounter | None:
    """That of the game named, or else of the channel's last fight, or else the one that was used last."""
    last = fight.fight.system if fight else None
    wanted = system or (last if _is_open(fight) else None)
    choices = [party for party in parties if wanted in (None, party.fight.system)]
    return min(choices, key=lambda party: (not party.fight.fighters, party.fight.system != last), default=None)


async def at_hand(encounters: Encounters, place: Place, button: Button | None = None) -> Encounter:
    """What a button came from. Else the open fight, or the party, or the fight that has ended."""
    fight = await encounters.find(place.channel)
    if fight and (button.encounter == fight.id if button else _is_open(fight)):
        return fight
    parties = await encounters.parties_at(place)
    if button:
        party = next((party for party in parties if party.id == button.encounter), None)
    else:
        party = likeliest([party for party in parties if party.fight.fighters], fight)
    if found := party or fight:
        return found
    raise NoFight


async def as_it_stands(encounters: Encounters, party: Encounter, place: Place, user: int) -> Encounter:
    """The party as this user's action would find it."""
    return party_record.as_it_stands(party, await encounters.party_state(place, user, party.fight.system))


async def addressee(
    encounters: Encounters, place: Place, action: Action, user: int, system: str | None = None
) -> Encounter:
    if "between" not in action.phases:
        return await encounters.get(place.channel)
    if action.button:
        return await at_hand(encounters, place, action.button)
    fight = await encounters.find(place.channel)
    if isinstance(action, Rewind):
        if party := await _to_rewind(encounters, place, fight, user, action.redo):
            return party
    elif fight and action.phases != ("between",) and (_is_open(fight) or "ended" in action.phases):
        return fight
    elif (party := likeliest(await encounters.parties_at(place), fight, system)) and party.fight.fighters:
        return party
    elif _is_open(fight):
        raise Refusal("Nobody is in the party until a fight has ended. /gm remove takes someone out of this one.")
    elif fight:
        raise Refusal(f"{NOT_NOW['ended']} Nobody is in this channel's party.")
    if fight is None:
        raise NoFight
    return fight


async def _to_rewind(
    encounters: Encounters, place: Place, fight: Encounter | None, user: int, redo: bool
) -> Encounter | None:
    """The party, if its step comes before the fight's. Steps are undone newest first, and so redone oldest first."""

    def concerns_user(party: Encounter) -> bool:
        plays = any(member.player == user for member in party.fight.fighters)
        return (
            fight is None or user in party.table.gms or (plays and not _is_open(fight) and user not in fight.table.gms)
        )

    parties = list(filter(concerns_user, await encounters.parties_at(place)))
    candidates = [party for party in reversed(parties) if _can_rewind(party, redo)]
    if not candidates:
        return None if fight else likeliest(parties, None)
    if fight and (_can_rewind(fight, redo) or not redo):  # even its opening hides the party's earlier steps
        # Oldest first, for a tie: an open fight's steps are newer than the party's, and an ended one's are older.
        candidates.insert(len(candidates) if _is_open(fight) else 0, fight)
    steps = []
    for order, encounter in enumerate(candidates):
        entry = await encounters.records.entry_of_step(encounter.id, encounter.table.history.current + redo)
        # An open fight's GM does not mean what was done to the party in some other thread.
        if entry and (encounter is fight or not _is_open(fight) or entry.channel == place.channel):
            steps.append((entry.at, order))
    if not steps:
        return None
    _, first = min(steps) if redo else max(steps)
    return None if candidates[first] is fight else candidates[first]


def _can_rewind(encounter: Encounter, redo: bool) -> bool:
    history = encounter.table.history
    return history.current < history.newest if redo else history.current > history.oldest
