"""Making and changing plans, and setting one against the party."""

from collections import Counter
from typing import NamedTuple

from rules import engine, limits
from rules.actions.arrivals import AddFoes
from rules.actions.base import Action
from rules.actions.gm import Remove
from rules.actions.lifecycle import Open
from rules.campaign import party_record
from rules.core.fighters import characters
from rules.core.fighters.party import PartyState
from rules.core.play import Actor
from rules.core.view import in_sight
from rules.dice import Dice
from rules.model.fight import Fight, Fighter
from rules.model.plan import Plan
from rules.model.table import Encounter, Injury, Settings
from rules.parsing.names import clean_name
from rules.refusal import Refusal


def begun(name: str, system: str) -> Plan:
    return Plan(name=clean_name(name), fight=Fight(system=system))


def edited(plan: Plan, action: Action, owner: int, dice: Dice) -> Plan:
    """Whatever can be done to a fight before it begins can be done to a plan."""
    if isinstance(action, AddFoes):
        action = action.but(planned=True)
    after = engine.apply(plan.staged(owner), action, Actor(owner), dice, 0).encounter
    return plan.but(fight=after.fight, settings=after.table.settings, injuries=after.table.injuries)


def made_of(name: str, fight: Fight, settings: Settings, injuries: tuple[Injury, ...]) -> Plan:
    """Its NPCs, but for the party's own: just as they were set up, or if it has begun, made whole again."""
    npcs = [characters.detached(f) for f in fight.fighters if not f.player and f.member is None]
    if fight.phase != "setup":
        npcs = sorted((_made_whole(fight, fighter) for fighter in npcs), key=lambda fighter: fighter.place)
    grid = fight.grid and fight.grid.but(trail=None)
    unplayed = Fight(system=fight.system, distance=fight.distance, grid=grid, fighters=tuple(npcs))
    return Plan(name=clean_name(name), fight=unplayed, settings=settings, injuries=injuries)


def _made_whole(fight: Fight, fighter: Fighter) -> Fighter:
    return characters.fresh_copy(fighter).but(
        position=fight.starting_position(fighter.side),
        square=fighter.square,
        initiative=fighter.initiative if fighter.fixed else None,
        pack=fighter.pack,
        fixed=fighter.fixed,
    )


def party_now(state: PartyState, here: Encounter | None, plan: Plan) -> PartyState:
    """As it would be if this channel's open fight ended now."""
    if here is None or here.closed or here.fight.system != plan.fight.system or not state.owns(here):
        return state
    party = state.party or party_record.new_party(here, state.place.home)
    return state.but(party=party_record.record(party, here, party.camp.changed_at)[0].encounter)


class Trial(NamedTuple):
    """A plan against the party, and the same with one more and one fewer of its commonest foe."""

    planned: Encounter
    party: list[Fighter]
    foes: list[Fighter]
    foe: str
    more: Encounter | None
    fewer: Encounter | None


def trial(plan: Plan, state: PartyState, owner: int, dice: Dice) -> Trial:
    def apply(encounter: Encounter, action: Action) -> Encounter:
        return engine.apply(encounter, action, Actor(owner), dice, 0).encounter

    opening = Open(system=plan.fight.system, plan=plan, carry=True, company=state.but(elsewhere=()))
    planned = apply(opening.blank(0, 0, 0, owner), opening)
    party = [fighter for fighter in planned.fight.fighters if fighter.member is not None]
    if not any(member.standing for member in party):
        raise Refusal(
            f"This channel has nobody standing in a {plan.fight.system} party to set it against. "
            "Try it where your group plays, once they have joined a fight there. /party show lists who is kept."
        )
    ours = {member.side for member in party}
    foes = [fighter for fighter in planned.fight.fighters if fighter.side not in ours and fighter.standing]
    if not foes:
        raise Refusal("That plan has no foes for the party to fight. Add some with /plan add.")
    kinds = Counter(foe.sheet.name for foe in foes)
    usual = max(foes, key=lambda foe: (kinds[foe.sheet.name], -foe.max_life, foe.id))
    more = fewer = None
    if len(planned.fight.fighters) < limits.FIGHTERS:
        another = AddFoes(
            foe=usual.sheet.name,
            own_sheets=(usual.sheet,),
            side=usual.side,
            hidden=not in_sight(usual),
            initiative=usual.initiative,
            position=None if planned.fight.grid else usual.position,
        )
        more = apply(planned, another)
    if len(foes) > 1:
        fewer = apply(planned, Remove(target=usual.name))
    return Trial(planned, party, foes, usual.sheet.name, more, fewer)
