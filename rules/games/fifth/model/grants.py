"""What a feature of a class or a species can give. `features` has the entries, and the combat code names none."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from rules.games.fifth.library.tables import ClassTable
from rules.games.fifth.model.powers import Infliction, Power, Time
from rules.games.fifth.model.spell import FifthSpell
from rules.games.fifth.model.terms import Ability
from rules.model.rule import End, Rule

UNLIMITED = 999
EXPERTISE = "Expertise"  # the choice whose options are skills


class Inflict(Rule):
    """A power takes hold, on whoever was just hit unless the moment has another in mind."""

    power: Power


class Option(Rule):
    """What its bearer may choose once the roll is seen. The rules in `then` hold if they do."""

    then: tuple[Rule, ...]
    pool: str | None = None
    cost: int = 1
    slot: int = 0  # the level of the spell slot that it takes
    reaction: bool = False
    note: str = ""  # what tells it from its namesakes


class Reduce(Rule):
    """These dice come off the damage."""

    dice: str


class Succeed(Rule):
    """The roll that failed does not."""


class StrikeBack(Rule):
    """One melee attack on the attacker."""


class Gain(Rule):
    """More of a turn."""

    what: Literal["action", "unarmed strike", "dodge", "dash", "disengage"]
    count: int = 1


class Sweep(Rule):
    """One attack on each enemy within `within` feet: of the bearer in melee, or else of their target."""

    within: int
    melee: bool


class Cleave(Rule):
    """One more attack, on another enemy within 5 ft of the target."""


class Regain(Rule):
    pool: str
    amount: int
    if_empty: bool = False


class RegainSlot(Rule):
    """Spent slots come back for points of a pool, at the price listed for each level."""

    pool: str
    prices: tuple[int, ...]


class SpendSlot(Rule):
    """A slot becomes as many points of a pool as its level."""

    pool: str


class Surcharge(Rule):
    """A point of a pool for each of the spell's levels above the first."""

    pool: str


class AddPerLevel(Rule):
    """So much, and the level of the spell."""

    amount: int


class Slay(Rule):
    """A monster of this challenge rating or less dies."""

    challenge: float


class TakeShape(Rule):
    """Of one of these beasts."""

    beasts: tuple[str, ...]


class Empower(Rule):
    """A weapon may use Dexterity, and this die if its own is smaller."""

    sides: int


class Pool(NamedTuple):
    name: str
    size: int
    rest: Literal["short", "long"] = "long"
    shown: bool = True


class Use(NamedTuple):
    """What is chosen before a roll. It is saved among the sheet's spells, and so is cast, aimed and ordered as one."""

    spell: FifthSpell
    pool: str | None = None
    cost: int = 1
    does: tuple[Rule, ...] = ()
    when: tuple[str, ...] = ()  # facts of the turn; `combat.pools` has them
    for_another: bool = False
    by_amount: bool = False  # it takes from its pool as much as it heals
    # On the turn's card: a button; an entry in a menu; or nothing, for what only chooses an `Option` beforehand.
    offered: Literal["button", "menu", "no"] = "menu"
    automatic: Literal["first", "last", "never"] = "never"  # the autopilot uses it before its attacks, or after
    rash: bool = False  # the autopilot does without it when badly hurt

    @property
    def is_beforehand(self) -> bool:
        return self.offered == "no"


class During(NamedTuple):
    """Rules that hold while their bearer has the effect of this name."""

    effect: str
    rules: Sequence[Rule]
    words: str = ""  # for its bearer's card


class Figure(NamedTuple):
    """A change to the sheet itself, made as the feature is gained. Of "attacks" only the most counts."""

    name: Literal["attacks", "speed", "life", "ac", "unarmored ac", "strength", "constitution", "slots"]
    amount: int = 0


class Choice(NamedTuple):
    """Options that are entries themselves give what those do."""

    name: str
    options: Sequence[str]
    most: int = 1


Grant = Rule | Pool | Use | During | Figure | Choice | FifthSpell


class Holder(NamedTuple):
    """Whoever has a feature, as far as its figures depend on them."""

    level: int  # in the class that gives it
    table: ClassTable | None  # none for a species
    modifiers: Mapping[Ability, int]
    proficiency: int
    choices: Sequence[tuple[str, str]]

    def column(self, name: str) -> int:
        return int(self.fraction(name))

    def fraction(self, name: str) -> float:
        assert self.table is not None
        return self.table.columns[name][self.level - 1]

    def has(self, feature: str) -> bool:
        return self.table is not None and self.table.features.get(feature, UNLIMITED) <= self.level

    def dc(self, ability: Ability) -> int:
        return 8 + self.proficiency + self.modifiers[ability]

    def at_least_one(self, ability: Ability) -> int:
        return max(1, self.modifiers[ability])

    def picked(self, choice: str) -> list[str]:
        return [option for name, option in self.choices if name == choice]

    def choice(self, name: str, count: int = 1) -> Choice:
        assert self.table is not None
        return Choice(
            name, [option for option, level in self.table.options[name].items() if level <= self.level], count
        )


class Feature(NamedTuple):
    words: str  # what the bot does, or with no `grants` what the table must
    grants: Sequence[Grant] | Callable[[Holder], Iterable[Grant]] = ()
    left: str = ""  # the part that is left to the table
    idle: bool = False  # it has no bearing on a fight's numbers

    @property
    def automated(self) -> Literal["wholly", "partly", "no"]:
        return "no" if not self.grants else "partly" if self.left else "wholly"


def idle(words: str) -> Feature:
    return Feature(words, idle=True)


def move(name: str, time: Time, power: Power | None = None) -> FifthSpell:
    """With no power, it is for its user alone, and does only what its `Use` does."""
    return FifthSpell(name=name, feature=True, own=(power or Power(feet=0, helpful=True)).but(time=time))


def stance(name: str, time: Time, rounds: int | None = None, *also: str) -> FifthSpell:
    """It leaves its user an effect of the same name: for so many rounds, or else until their next turn."""
    lasting = (Infliction(name=n, rounds=rounds, until="bearer" if rounds else "caster") for n in (*also, name))
    return move(name, time, Power(feet=0, helpful=True, inflicts=tuple(lasting)))


def beforehand(name: str) -> list[Grant]:
    """For an order or a declaration, in which nobody is asked: the first hit of the turn takes the `Option`."""
    return [Use(stance(name, "free"), offered="no"), During(name, [End("turn end")], "on this turn's next hit")]
