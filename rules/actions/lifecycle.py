"""Opening a fight, beginning it and ending it."""

from contextlib import suppress
from typing import Literal

from rules.actions.arrivals import PlayPlan, Reinforce
from rules.actions.base import STALE, Action, WithParty, read_own
from rules.core.fighters import characters, party
from rules.core.fighters.party import PartyState
from rules.core.flow import turns
from rules.core.play import Play, who
from rules.core.view import View
from rules.model.events import Ended, Opened, Tallied
from rules.model.fight import PARTY, Fight, Origin
from rules.model.plan import Plan
from rules.model.table import Encounter, Injury, Settings, Table
from rules.parsing.names import clean_name, key, pick
from rules.refusal import Refusal

ALREADY_OPEN = (
    "This channel already has a fight. Its GM can close it with /encounter end, or you can start yours in a thread."
)
Pace = Literal["live", "post", "declared"]
PACES = {
    "live": {"order": "strict", "deadline": 0},
    "post": {"order": "blocks", "deadline": 86_400},
    "declared": {"order": "declared", "deadline": 86_400},
}


class Opening(WithParty):
    """Starts from a blank encounter. The store fills in the channel's `previous` one."""

    system: str
    previous: Encounter | None = None
    carry: bool = False

    def blank(self, encounter_id: int, guild: int, channel: int, gm: int) -> Encounter:
        fight, table = Fight(system=self.system), Table(gms=(gm,))
        return Encounter(id=encounter_id, guild=guild, channel=channel, fight=fight, table=table)

    def authorise(self, play: Play) -> None:
        if self.previous and self.previous.fight.phase != "ended":
            raise Refusal(ALREADY_OPEN)

    def company_of(self, play: Play) -> PartyState:
        """With no store to keep a party, it is the last fight's."""
        known, last = super().company_of(play), self.previous
        if self.company or not self.carry:
            return known
        if last is None or last.fight.system != self.system:
            raise Refusal(f"This channel has no last fight in {play.system.title} to carry over. Leave out carry.")
        members = (characters.after_fight(f, party.life_rule(play)).but(member=f.id) for f in characters.of(last.fight))
        return known.but(party=last.but(fight=last.fight.but(fighters=tuple(members))))

    def lay_out(self, play: Play, fight: Fight, settings: Settings, injuries: tuple[Injury, ...]) -> None:
        """With `carry`, the party's settings stand wherever the prepared fight has not changed one."""
        if self.carry and (kept := self.company_of(play).party):
            settings, injuries = party.settings_with(kept.table, settings), injuries or kept.table.injuries
        read_own(play, play.system.setting_columns, settings.game)
        play.fight = fight
        next_id = max((fighter.id for fighter in fight.fighters), default=0) + 1
        play.change_table(settings=settings, injuries=injuries, next_id=next_id)


class Open(Opening):
    name: str | None = None
    pace: Pace | None = None
    distance: int = 0
    plan: Plan | None = None
    foes: Reinforce | None = None

    @property
    def private(self) -> bool:
        return self.plan is not None or (self.foes is not None and self.foes.private)

    def against(self, foes: Reinforce) -> "Open":
        """The first plan among them also gives the fight its map and its settings."""
        for place, arrival in enumerate(foes.arrivals):
            if isinstance(arrival, PlayPlan):
                others = foes.arrivals[:place] + foes.arrivals[place + 1 :]
                return self.but(plan=arrival.plan, foes=foes.but(arrivals=others))
        return self.but(foes=foes)

    def perform(self, play: Play) -> None:
        plan, known = self.plan or Plan(name="", fight=play.fight), self.company_of(play)
        if plan.fight.system != self.system:
            raise Refusal(f"That plan is for {plan.fight.system}, not {self.system}. Leave out system.")
        fight = plan.fight.but(name=clean_name(self.name) if self.name else None)
        if self.distance and play.system.has_line:
            fight = _at_distance(fight, self.distance)
        self.lay_out(play, fight, plan.settings, plan.injuries or self._own_injuries(play, known))
        if self.pace:
            play.change_table(settings=play.table.settings.but(**PACES[self.pace]), chosen=tuple(PACES[self.pace]))
        play.emit(Opened())
        party.link_to_party(play, known, self.carry)
        if self.foes:
            self.foes.perform(play)

    def _own_injuries(self, play: Play, known: PartyState) -> tuple[Injury, ...]:
        """A GM's table stays with them, whether or not the party comes."""
        for last in (known.party, self.previous):
            if last and play.actor.user in last.table.gms and play.system.has_injuries:
                return last.table.injuries
        return ()


def _at_distance(fight: Fight, feet: int) -> Fight:
    """Those who stood at their side's starting place go with it."""
    moved = fight.but(distance=feet)
    fighters = (
        f.but(position=moved.starting_position(f.side)) if f.position == fight.starting_position(f.side) else f
        for f in fight.fighters
    )
    return moved.but(fighters=tuple(fighters))


class Import(Opening):
    rouses = False
    calls_everyone = True
    fight: Fight
    settings: Settings
    injuries: tuple[Injury, ...]
    map_picture: bytes | None = None  # as it came in the file, for the caller to clean and store
    plan: str | None = None  # the name of the plan that the file was made from, which is no title for a fight

    @property
    def private(self) -> bool:
        return True

    def perform(self, play: Play) -> None:
        recognised = map(self.company_of(play).recognised, self.fight.fighters)
        fight = self.fight.but(
            fighters=tuple(f.but(injury_chances=(), origin=f.origin or Origin()) for f in recognised)
        )
        self.lay_out(play, reopened(fight), self.settings, self.injuries)
        play.change_table(attended_round=fight.round, rewound=True)
        play.sort()
        play.called.update(fighter.id for fighter in play.fight.up)
        play.emit(Opened(imported=True))
        party.link_to_party(play, self.company_of(play), self.carry)


def reopened(fight: Fight) -> Fight:
    if fight.phase != "ended":
        return fight
    return fight.but(phase="fighting" if fight.round or fight.ambushers else "setup")


def is_ready(opened: Encounter) -> bool:
    """Whether it has its opener's own party, with someone standing, and an enemy for them."""
    link, fight = opened.table.link, opened.fight
    brought = any(fighter.standing and fighter.member is not None for fighter in fight.fighters)
    return link is not None and link.claim == "own" and brought and len(fight.standing_sides) > 1


class Begin(Action):
    verb = "start of the fight"
    wakes = True
    gm_only = True
    phases = ("setup",)
    surprise: str | None = None

    def perform(self, play: Play) -> None:
        if not play.fight.standing_sides:
            raise Refusal("Nobody is here to fight yet. Players tap Join, and you tap Add foes.")
        if self.button and self.surprise is not None:  # the menu may be from before a side left
            require_two_sides(play.view)
        turns.begin(play, None if self.surprise is None else _set_ambush(play, self.surprise))


def require_two_sides(seen: View) -> None:
    if len(seen.sides) < 2:
        raise Refusal("An ambush needs two sides. Players tap Join, and you tap Add foes.")


def _set_ambush(play: Play, typed: str) -> str:
    """The side that springs it, which is the first one named. Those who differ from their own side are marked."""
    sides = {key(side): side for side in play.view.sides}
    with suppress(Refusal):
        if not any(key(fighter.name) == key(typed) for fighter in play.fight.fighters) or key(typed) in sides:
            return pick(typed, {side: side for side in sides.values()}, "side")
    named = play.view.find_many(typed)
    side = next((sides[piece] for piece in map(key, typed.split(",")) if piece in sides), named[0].side)
    acting = {fighter.id for fighter in named}
    if all(fighter.id in acting for fighter in play.fight.fighters if fighter.standing):
        raise Refusal("That leaves nobody to be surprised. Name only those who strike first, or saw it coming.")
    for fighter in play.fight.fighters:
        if fighter.standing and (fighter.id in acting) != (fighter.side == side):
            play.change(fighter, alert=fighter.id in acting)
    return side


class End(Action):
    verb = "end of the fight"
    gm_only = True

    def perform(self, play: Play) -> None:
        if self.button and not play.fight.decided:
            raise Refusal(STALE)
        rounds = play.fight.round if play.fight.fought is None else play.fight.fought
        play.emit(Ended(rounds=rounds, victor=play.public.victor if play.fight.decided else None))
        for f in sorted(play.fight.fighters, key=lambda fighter: (fighter.side != PARTY, fighter.side, -fighter.dealt)):
            play.emit(Tallied(who=who(f), side=f.side, status=f.status, dealt=f.dealt, taken=f.taken))
        play.fight = play.fight.but(phase="ended")
