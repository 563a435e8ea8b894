"""What a weapon, a spell or a breath does, in figures."""

from typing import Annotated, Literal, NamedTuple

from rules import limits
from rules.games.fifth.model.terms import HIGHEST_SLOT, MELEE_FEET, Ability, CreatureType, DamageType, Size
from rules.model.fight import Amount
from rules.model.record import Modifier, Name, Record, at_most, within
from rules.model.sheet import Weapon

MOST_PARTS = 6

Feet = Annotated[int, within(0, limits.FEET)]
Difficulty = Annotated[int, within(1, 99)]
Few = Annotated[int, within(0, limits.FIGHTERS)]
Face = Annotated[int, within(1, 6)]
Level = Annotated[int, within(0, HIGHEST_SLOT)]
Kinds = Annotated[tuple[CreatureType, ...], at_most(14)]
Time = Literal["action", "bonus", "reaction", "free", "legendary", "long"]


class Damage(NamedTuple):
    dice: Amount
    type: DamageType | None = None

    def __str__(self) -> str:
        return f"{self.dice} {self.type}" if self.type else self.dice


Damages = Annotated[tuple[Damage, ...], at_most(MOST_PARTS)]


class Area(NamedTuple):
    shape: Literal["sphere", "cube", "cone", "line", "around"]  # the last is every enemy within so many feet
    feet: Feet


class Step(NamedTuple):
    """A spell's figures from a slot's level up, or for a cantrip its caster's."""

    level: Annotated[int, within(1, 20)]
    damage: Damages = ()
    amount: Amount | None = None
    shots: Few = 0


class Infliction(Record):
    """An effect to come: a condition, or anything else with a name."""

    name: Name
    rounds: Annotated[int, within(1, limits.ROUNDS)] | None = None
    until: Literal["bearer", "caster", "caster's end"] = "bearer"  # whose turns the rounds count
    repeat: bool = False  # the save comes again as each turn ends
    worsens: Name | None = None  # what it becomes when that save fails
    escape: Difficulty | None = None  # an action and a check end it; for a spell, any number is the caster's DC
    fragile: bool = False  # damage ends it
    shy: bool = False  # the bearer's own attack or spell ends it
    tied: Name | None = None  # it ends with this other effect
    damage: Damages = ()  # as each turn starts
    festers: bool = False  # the bearer regains no hit points
    margin: Few = 0  # only on a save that fails by this much
    largest: Size | None = None


Inflictions = Annotated[tuple[Infliction, ...], at_most(MOST_PARTS)]


class Power(Record):
    """A spell, a save action, or the save that follows a hit."""

    level: Level | None = None  # none for what is not a spell
    time: Time = "action"
    cost: Few = 0  # in legendary actions
    strikes: Name | None = None  # it is one attack with this weapon
    recharge: Face | None = None
    shares: Name | None = None  # powers with the same name here recharge together
    short_rest: bool = False  # which restores its uses
    after: Name | None = None  # another power, which must have been used first
    restricted: bool = False  # a GM judges when and on whom, so automatic play never picks it

    feet: Feet | None = None  # its range; 0 is the caster alone, or an area that starts there
    area: Area | None = None
    spreads: bool = False  # round corners
    targets: Few = 1  # 0 is any number
    more_targets: Few = 0  # for each level above its own
    only: Kinds = ()
    spares: Kinds = ()
    spares_species: Annotated[tuple[Name, ...], at_most(MOST_PARTS)] = ()
    largest: Size | None = None
    needs: Name | None = None  # a condition that its target must have
    threshold: Annotated[int, within(1, limits.LIFE)] | None = None  # the most hit points that its target may have

    attack: Literal["melee", "ranged"] | None = None
    shots: Few = 0  # rays or darts, shared among its targets
    save: Ability | None = None
    dc: Difficulty | None = None  # none for the caster's own
    half: bool = False  # of the damage, on a save or a miss
    regardless: bool = False  # a save does nothing against the damage
    repeats_with: Ability | None = None  # the save that ends its effect, where none stops it at first
    magical: bool = False
    once: bool = False  # whoever saves, or shakes it off, is proof against it afterwards

    damage: Damages = ()
    amount: Amount | None = None
    gives: Literal["healing", "temporary", "maximum", "pool", "shared healing"] = "healing"  # what `amount` is
    adds_modifier: bool = False
    steps: Annotated[tuple[Step, ...], at_most(HIGHEST_SLOT)] = ()
    inflicts: Inflictions = ()
    cures: Annotated[tuple[Name, ...], at_most(MOST_PARTS)] = ()
    also: Literal["drain", "leech", "stabilise", "revive", "drop", "kill", "arm"] | None = None

    concentration: bool = False
    rounds: Annotated[int, within(1, limits.ROUNDS)] | None = None  # how long it lasts
    again: Time | None = None  # what it takes to use it once more while it lasts, for no slot
    helpful: bool = False
    incidental: bool = False  # its damage is a mishap or a side use, dealt only to targets that are named
    automated: Literal["wholly", "partly", "no"] = "wholly"

    def at(self, level: int) -> "Power":
        """With the figures of this slot's level, or for a cantrip of this caster's."""
        step = next((step for step in reversed(self.steps) if step.level <= level), None)
        if step is None:
            return self
        return self.but(
            damage=step.damage or self.damage, amount=step.amount or self.amount, shots=step.shots or self.shots
        )


class Arm(Weapon):
    """Any attack: a listed weapon, a home-made one, or a monster's bite."""

    attack: Modifier | None = None  # none to derive it
    uses: Literal["str", "dex", "either"] = "str"
    damage: Damages = ()
    adds_modifier: bool = False
    plus: Annotated[int, within(0, 9)] = 0  # added to whatever is derived
    magical: bool = False
    spell: bool = False
    bonus: bool = False  # it takes the bonus action
    reach: Feet | None = 5
    near: Feet | None = None
    far: Feet | None = None
    at_range: Damages = ()  # where that differs
    when_bloodied: Damages = ()  # a swarm's
    needs: Name | None = None  # a condition that its target must have
    recharge: Face | None = None
    inflicts: Inflictions = ()
    follows: Power | None = None
    partly: bool = False  # it does more than is automated
    restricted: bool = False  # as a power may be

    @property
    def furthest(self) -> int:
        """In feet, long range included."""
        return max(self.reach or 0, self.far or 0)

    @property
    def comfortable(self) -> int:
        """How near its wielder likes to be."""
        return self.reach or self.near or MELEE_FEET
