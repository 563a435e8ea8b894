"""What a monster's sheet has and a character's lacks."""

from typing import Annotated, Literal, NamedTuple

from rules import limits
from rules.games.fifth.model.columns import read_challenge
from rules.games.fifth.model.powers import Damages, Difficulty, Feet, Few, Power
from rules.games.fifth.model.terms import Ability, DamageType
from rules.model.fight import Amount
from rules.model.record import FullLife, Modifier, Name, Record, at_most, on_upload, within
from rules.parsing.names import clean_text

MOST_FEATURES = 40
FEATURE_TEXT = 2_000
MOST_ROUTINES = 12

Section = Literal["trait", "action", "bonus action", "reaction", "legendary action"]
Choice = Annotated[tuple[Name, ...], at_most(limits.WEAPONS, 1)]
Circumstance = Literal[
    "always", "in sunlight", "in bright light", "bloodied", "close", "able to act", "target wounded",
    "target surprised", "target yet to act", "target in its grip", "ally adjacent", "sneaking",
]  # fmt: skip
Routine = Annotated[tuple[Choice, ...], at_most(limits.ATTACKS, 1)]  # for each attack, the weapons that may make it


class Feature(NamedTuple):
    """A trait, or an action that is not wholly automated. Only a pasted one has text, which is its owner's."""

    name: Name
    section: Section
    automated: Literal["wholly", "partly", "no"]
    text: Annotated[str, on_upload(lambda text: text and clean_text(text, FEATURE_TEXT))] = ""


class Regeneration(NamedTuple):
    amount: FullLife
    stopped_by: Annotated[tuple[DamageType, ...], at_most(13)] = ()


class Trait(Record):
    """The figures of a trait that is automated. `model.traits` has the rules that each kind comes to."""

    name: Name
    does: Literal[
        "advantage", "disadvantage", "extra damage", "critical", "charge", "retort", "absorption", "flinch",
        "aura as its turn starts", "aura as its turn ends", "presence", "death burst", "barbs",
        "steady", "sleepless", "evasion", "endure", "rise", "reckless", "elusive", "invisible", "unhealing",
    ]  # fmt: skip
    rolls: Annotated[tuple[Literal["attack", "melee attack", "save", "check"], ...], at_most(4)] = ()
    given: Circumstance = "always"
    against: Annotated[tuple[Name, ...], at_most(20)] = ()  # conditions, types of damage, or "magic"
    abilities: Annotated[tuple[Ability, ...], at_most(6)] = ()  # the saves that it is for, if not all
    amount: Feet = 0  # of a run-up, of speed lost, or of damage survived
    damage: Damages = ()
    weapon: Name | None = None  # that a charge is made with
    strikes: Name | None = None  # that follows it, on a target who is prone
    power: Power | None = None
    pushes: Feet = 0  # a target who fails the save of that power


class Monster(Record):
    challenge: Annotated[str, on_upload(read_challenge)] | None = None
    hit_dice: Amount | None = None
    initiative: Modifier | None = None  # where it is not Dexterity
    routines: Annotated[tuple[Routine, ...], at_most(MOST_ROUTINES)] = ()  # the ways to use Multiattack
    preludes: Annotated[tuple[Name, ...], at_most(5)] = ()  # powers that are part of Multiattack
    sequels: Annotated[tuple[Name, ...], at_most(5)] = ()  # those of them that may come after its attacks
    one_prelude: bool = False  # it chooses among them
    rolled_attacks: Annotated[int, within(2, limits.ATTACKS)] | None = None  # the die that says how many
    spell_dc: Difficulty | None = None
    spell_attack: Modifier | None = None
    legendary_actions: Few = 0
    legendary_resistances: Few = 0
    regeneration: Regeneration | None = None
    pack_tactics: bool = False
    magic_resistance: bool = False
    undead_fortitude: bool = False
    nimble: Annotated[tuple[Literal["dash", "disengage", "hide"], ...], at_most(3)] = ()  # as a bonus action
    blindsight: Feet = 0  # or truesight
    traits: Annotated[tuple[Trait, ...], at_most(2 * MOST_FEATURES)] = ()
    features: Annotated[tuple[Feature, ...], at_most(MOST_FEATURES)] = ()
