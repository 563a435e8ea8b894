"""Moving along the line, fetching a thrown weapon, and horses."""

from rules import limits
from rules.actions.base import NOT_NOW, FighterAction, require_whole_action
from rules.actions.gm import GmAction
from rules.actions.moving import Walk
from rules.core.flow import turns
from rules.core.movement import ground, walking
from rules.core.play import Play, who
from rules.core.reactions import triggers
from rules.core.view import Targets
from rules.games.quad import gear
from rules.games.quad.combat import gap, kit_of, sheet_of
from rules.model.events import GearUsed, Moved, Who
from rules.model.fight import PARTY, Fighter
from rules.model.sheet import Lying
from rules.model.table import Settings
from rules.parsing.names import pick
from rules.refusal import Refusal


def move(play: Play, fighter: Fighter, other: Fighter, toward: bool = True, feet: int | None = None) -> None:
    play.require_nameable(fighter, other)
    if other.id == fighter.id:
        raise Refusal(f"Name someone other than {fighter.name} to move toward or away from.")
    if toward and other.position == fighter.position:
        raise Refusal(f"{fighter.name} is already beside {other.name}. Use /attack, or do something else.")
    _walk(play, fighter, who(other), other.position, toward, feet)


def fetch(play: Play, fighter: Fighter, lying: Lying, feet: int | None = None) -> None:
    name = fighter.sheet.weapons[lying.weapon].name
    if lying.position == fighter.position:
        raise Refusal(f"The {name} is at {fighter.name}'s feet. Pick it up with /gear action:retrieve.")
    _walk(play, fighter, Who(fighter.id, name), lying.position, True, feet)


def _walk(play: Play, fighter: Fighter, mark: Who, position: int, toward: bool, feet: int | None) -> None:
    require_whole_action(fighter)
    most = speed(fighter, play.table.settings)
    if feet is not None and feet > most:
        raise Refusal(f"{fighter.name} can move at most {most} ft in a turn. Give fewer feet, or leave that out.")
    offset = position - fighter.position
    if toward:
        step = min(feet or most, abs(offset)) * (1 if offset > 0 else -1)
    else:
        step = (feet or most) * (-1 if offset > 0 or (not offset and fighter.side == PARTY) else 1)
    stopped_at = _go_to(play, fighter, max(-limits.FEET, min(limits.FEET, fighter.position + step)))
    moved, told = play.current(fighter), len(play.events)
    engaged = stopped_at is None and in_melee(play, moved)
    play.emit(
        Moved(
            who=who(fighter),
            feet=gap(fighter, moved),
            toward=toward,
            other=mark,
            gap=abs(moved.position - position),
            may_attack=engaged,
            to_weapon=mark.id == fighter.id,
        )
    )
    if stopped_at is None:
        finish_move(play, moved, engaged)
    else:
        walking.cut_short(play, moved, stopped_at, told)


def _go_to(play: Play, fighter: Fighter, end: int) -> int | None:
    """A step at a time, if anyone is ready for them. If that stops them, the place among the events where it did."""
    if triggers.watching(play, fighter, "comes near"):
        step = gear.MELEE_FEET if end > fighter.position else -gear.MELEE_FEET
        for position in (*range(fighter.position + step, end, step), end):
            before, fighter, told = fighter, play.change(fighter, position=position), len(play.events)
            if triggers.stops_approach(play, fighter, before):
                return told
    play.change(fighter, position=end)
    return None


def speed(fighter: Fighter, settings: Settings) -> int:
    return settings.move * (2 if kit_of(fighter).mounted else 1)


def in_melee(play: Play, fighter: Fighter) -> bool:
    return any(gap(fighter, enemy) <= gear.MELEE_FEET for enemy in play.public.enemies(fighter))


def finish_move(play: Play, fighter: Fighter, engaged: bool) -> None:
    """A move is the turn's action, but one that ends in melee leaves an attack."""
    if engaged:
        play.change(fighter, committed=True)
        play.renewed.add(fighter.id)
    else:
        turns.end_turn(play, fighter)


def thrown(fighter: Fighter) -> dict[str, Lying]:
    """The fighter's weapons on the ground, nearest first. Of two alike, the nearer."""
    found: dict[str, Lying] = {}
    for lying in sorted(kit_of(fighter).lying, key=lambda lying: ground.feet_to(fighter, lying)):
        found.setdefault(fighter.sheet.weapons[lying.weapon].name, lying)
    return found


def at_feet(fighter: Fighter) -> list[Lying]:
    return [lying for lying in kit_of(fighter).lying if ground.feet_to(fighter, lying) <= gear.MELEE_FEET]


class QuadAction(FighterAction):
    def authorise(self, play: Play) -> None:
        super().authorise(play)
        if play.system.key != "quad":
            raise Refusal("Positions, thrown weapons and horses are Quad's. In this game, describe it with /act.")


class Move(QuadAction):
    """With nobody named, toward the obvious target."""

    verb = "move"
    toward: str | int | None = None
    away_from: str | None = None
    feet: int | None = None

    def act(self, play: Play, fighter: Fighter) -> None:
        if isinstance(self.toward, int):
            self.require_still_a_foe(play, fighter, play.view.find(self.toward))
        if play.fight.grid:
            Walk(toward=self.toward, away_from=self.away_from, feet=self.feet).act(play, fighter)
            return
        if self.toward is not None and self.away_from is not None:
            raise Refusal("Give toward or away_from, not both.")
        named = self.away_from if self.toward is None else self.toward
        other: Fighter | Lying | None
        if isinstance(self.toward, str) and (weapons := thrown(fighter)):
            marks: dict[str, Fighter | Lying] = {**{f.name: f for f in play.view.fighters}, **weapons}
            other = pick(self.toward, marks, "fighter or thrown weapon")
        else:
            other = play.public.obvious_target(fighter) if named is None else play.view.find(named)
        if other is None:
            raise Refusal("Say whom to move toward, or away from.")
        if isinstance(other, Lying):
            fetch(play, fighter, other, self.feet)
        else:
            move(play, fighter, other, self.away_from is None, self.feet)


class Retrieve(QuadAction):
    verb = "action"
    weapon: str | None = None

    def act(self, play: Play, fighter: Fighter) -> None:
        require_whole_action(fighter)
        kit = kit_of(fighter)
        if not kit.dropped:
            raise Refusal(f"{fighter.name} has thrown nothing. To change weapons, use /gear action:wield.")
        named = thrown(fighter)
        lying = next(iter(named.values())) if self.weapon is None else pick(self.weapon, named, "thrown weapon")
        name = fighter.sheet.weapons[lying.weapon].name
        if lying not in at_feet(fighter):
            feet = ground.feet_to(fighter, lying)
            raise Refusal(f"The {name} lies {feet} ft away. Go there first, with /move toward:{name}.")
        play.change(fighter, kit=kit.leaving([other for other in kit.lying if other != lying]), weapon=lying.weapon)
        play.emit(GearUsed(who=who(fighter), action="retrieve", weapon=name))
        turns.end_turn(play, fighter)


class Unhorse(GmAction):
    target: Targets

    def perform(self, play: Play) -> None:
        named = play.view.find_one_or_many(self.target)
        if not (riders := [fighter for fighter in named if kit_of(fighter).mounted]):
            raise Refusal(f"{named[0].name} is already on foot. Do something else.")
        for rider in riders:
            play.change(rider, kit=kit_of(rider).but(mounted=False))
            play.emit(GearUsed(who=who(rider), action="dismount"))


class Ride(QuadAction):
    """A GM's dismount of one who has no action to spend on it unhorses them."""

    verb = "action"
    phases = ("setup", "fighting")
    mount: bool

    def is_declared(self, play: Play) -> bool:
        return not (play.is_gm and self.by and not self.mount)

    def perform(self, play: Play) -> None:
        if play.is_gm and self.by and not self.mount:
            rider, *others = play.view.find_one_or_many(self.by)
            if others or rider not in play.fight.up or rider.committed or turns.hindrance(rider):
                Unhorse(target=self.by).perform(play)
                return
        if play.fight.phase == "setup":
            raise Refusal(NOT_NOW["setup"])
        super().perform(play)

    def act(self, play: Play, fighter: Fighter) -> None:
        require_whole_action(fighter)
        kit = kit_of(fighter)
        if not sheet_of(fighter).mounted:
            raise Refusal(f"{fighter.name} has no horse. A sheet gets one with /character quad mounted:True.")
        if kit.mounted == self.mount:
            raise Refusal(
                f"{fighter.name} is already {'on horseback' if self.mount else 'on foot'}. Do something else."
            )
        play.change(fighter, kit=kit.but(mounted=self.mount))
        play.emit(GearUsed(who=who(fighter), action="mount" if self.mount else "dismount"))
        turns.end_turn(play, fighter)
