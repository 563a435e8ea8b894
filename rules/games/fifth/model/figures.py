"""A sheet's figures, and all that is worked out from them."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, TypeVar

from rules import limits
from rules.caching import by_identity
from rules.dice import Part, Parts, nonzero, total
from rules.games.fifth.model import terms
from rules.games.fifth.model.arms import UNARMED, arm_facts, empowered
from rules.games.fifth.model.columns import HIT_DICE
from rules.games.fifth.model.entries import Bonus, Ward
from rules.games.fifth.model.features import NO_FEATURES, ClassLevel, Features, Picked, Species, features_of
from rules.games.fifth.model.grants import EXPERTISE, Empower
from rules.games.fifth.model.imported import Imported
from rules.games.fifth.model.monster import Monster, Routine
from rules.games.fifth.model.powers import Arm, Damage, Feet, Few
from rules.games.fifth.model.spell import FifthSpell
from rules.games.fifth.model.terms import Ability, Condition, CreatureType, Size
from rules.model.record import Name, Record, at_most, within
from rules.model.rule import Add, Moment, Rule
from rules.model.sheet import SPELL_BOUNDS, Sheet

Score = Annotated[int, within(1, 30)]
Wards = Annotated[tuple[Ward, ...], at_most(30)]


@cache
def _modifier(ability: Ability, score: int) -> Part:
    return Part(ability.title(), terms.ability_modifier(score))


R = TypeVar("R", bound=Rule)


class Body(Record):
    """What a beast's shape takes the place of."""

    weapons: Annotated[tuple[Arm, ...], at_most(limits.WEAPONS)]
    ac: Annotated[int, within(0, 99)]
    strength: Score
    dexterity: Score
    constitution: Score
    speed: Feet
    attacks: Annotated[int, within(1, limits.ATTACKS)]
    size: Size
    monster: Monster | None


class Figures(Sheet):
    weapons: Annotated[tuple[Arm, ...], at_most(limits.WEAPONS)] = ()
    spells: Annotated[tuple[FifthSpell, ...], *SPELL_BOUNDS] = ()
    ac: Annotated[int, within(0, 99)]
    level: Annotated[int, within(1, terms.HIGHEST_LEVEL)] = 1  # a monster's is its level as a caster
    strength: Score = 10
    dexterity: Score = 10
    constitution: Score = 10
    intelligence: Score = 10
    wisdom: Score = 10
    charisma: Score = 10
    saves: Annotated[tuple[Bonus, ...], at_most(len(terms.ABILITIES))] = ()
    skills: Annotated[tuple[Bonus, ...], at_most(len(terms.SKILLS))] = ()
    speed: Feet = 30
    attacks: Annotated[int, within(1, limits.ATTACKS)] = 1
    casting: Ability | None = None
    slots: Annotated[tuple[Few, ...], at_most(terms.HIGHEST_SLOT)] = ()
    hit_die: Annotated[int, within(4, 20)] | None = None
    resistances: Wards = ()
    immunities: Wards = ()
    vulnerabilities: Wards = ()
    condition_immunities: Annotated[tuple[Condition, ...], at_most(len(terms.CONDITIONS))] = ()
    size: Size = "medium"
    creature_type: CreatureType = "humanoid"
    monster: Monster | None = None
    classes: Annotated[tuple[ClassLevel, ...], at_most(12)] = ()
    species: Species | None = None
    picked: Annotated[tuple[Picked, ...], at_most(40)] = ()
    other_subclasses: Annotated[tuple[tuple[Name, Name], ...], at_most(12)] = ()  # by class, any that is not listed
    imported: Imported | None = None
    built: bool = False  # its scores, gear and spells came with its class, and so grow with its level
    own_body: Body | None = None  # while they are in a beast's shape

    @property
    @by_identity
    def features(self) -> Features:
        if not (self.classes or self.species):
            return NO_FEATURES
        modifiers = tuple(self.modifier(ability).value for ability in terms.ABILITIES)
        return features_of(
            self.classes,
            self.species,
            self.picked,
            self.other_subclasses,
            modifiers,
            self.level,
            self.proficiency.value,
        )

    def _of_arm(self, kind: type[R], at: Moment, arm: Arm) -> Iterator[tuple[str, R]]:
        """The features' rules that bear on this weapon's own figures."""
        for name, rule in self.features.rules if not self.own_body else ():
            if rule.at == at and isinstance(rule, kind) and arm_facts(arm).issuperset(rule.when):
                yield name, rule

    def _added(self, at: Moment, arm: Arm) -> Parts:
        return tuple(Part(name, rule.amount) for name, rule in self._of_arm(Add, at, arm)) if self.classes else ()

    def wielded(self, arm: Arm) -> Arm:
        """As it is in their hands."""
        for _, rule in self._of_arm(Empower, "weapon damage", arm) if self.classes else ():
            return empowered(arm, rule.sides)
        return arm

    @by_identity
    def numbers(self) -> Mapping[str, int]:
        """An ability stands for its modifier."""
        numbers: dict[str, int] = {ability: self.modifier(ability).value for ability in terms.ABILITIES}
        numbers |= {f"{ability}_save": total(self.save(ability)) for ability in terms.ABILITIES}
        numbers |= {skill.replace(" ", "_"): total(self.skill(skill)) for skill in terms.SKILLS}
        numbers |= {name.lower(): numbers[ability] for ability, name in terms.ABILITY_NAMES.items()}
        return numbers | {"prof": self.proficiency.value, "level": self.level, "mod": self.casting_modifier.value}

    @property
    def routines(self) -> tuple[Routine, ...]:
        return self.monster.routines if self.monster else ()

    @property
    def challenge(self) -> str | None:
        return self.monster.challenge if self.monster else None

    @property
    def proficiency(self) -> Part:
        challenge = self.challenge
        rank = self.level if challenge is None else int(challenge) if challenge.isdigit() else 1
        return Part("proficiency", 2 + (max(rank, 1) - 1) // 4)

    def modifier(self, ability: Ability) -> Part:
        return _modifier(ability, getattr(self, terms.SCORE_FIELDS[ability]))

    def _bonus(self, ability: Ability, name: str, label: str, trained: tuple[Bonus, ...]) -> Parts:
        for bonus in trained:
            if bonus.name == name and bonus.value is None:
                return nonzero(self.modifier(ability), self.proficiency)
            if bonus.name == name:
                return nonzero(Part(label, bonus.value or 0))
        return nonzero(self.modifier(ability))

    def save(self, ability: Ability) -> Parts:
        return self._bonus(ability, ability, f"{ability.title()} save", self.saves)

    def has_expertise(self, skill: str) -> bool:
        return (EXPERTISE, skill.capitalize()) in self.picked

    def skill(self, skill: str) -> Parts:
        ability, label = terms.SKILLS[skill], skill.capitalize()
        if self.has_expertise(skill) and dict(self.skills).get(skill) is None:
            return nonzero(self.modifier(ability), self.proficiency, Part(EXPERTISE, self.proficiency.value))
        return self._bonus(ability, skill, label, self.skills)

    def arm(self, weapon: int | None) -> Arm:
        return UNARMED if weapon is None else self.weapons[weapon]

    def arm_modifier(self, arm: Arm) -> Part:
        arm = self.wielded(arm)
        if arm.uses == "either":
            return max(self.modifier("str"), self.modifier("dex"), key=lambda part: part.value)
        return self.modifier(arm.uses)

    def to_hit(self, arm: Arm) -> Parts:
        if arm.attack is not None:
            return nonzero(Part(arm.name, arm.attack))
        return nonzero(self.arm_modifier(arm), self.proficiency, Part("magic", arm.plus)) + self._added(
            "weapon bonus", arm
        )

    def damage_bonus(self, arm: Arm) -> Parts:
        if not arm.adds_modifier:
            return ()
        return nonzero(self.arm_modifier(arm), Part("magic", arm.plus)) + self._added("weapon damage", arm)

    def damage_of(self, arm: Arm) -> tuple[Damage, ...]:
        """As it would be written, with its bonus."""
        arm = self.wielded(arm)
        if not arm.damage or not (bonus := total(self.damage_bonus(arm))):
            return arm.damage
        return (arm.damage[0]._replace(dice=f"{arm.damage[0].dice}{bonus:+}"), *arm.damage[1:])

    @property
    def casting_modifier(self) -> Part:
        """With no casting ability given, the best of the three that can be one."""
        if self.casting:
            return self.modifier(self.casting)
        return max(self.modifier("int"), self.modifier("wis"), self.modifier("cha"), key=lambda part: part.value)

    @property
    @by_identity
    def spell_attack(self) -> Parts:
        if self.monster and self.monster.spell_attack is not None:
            return nonzero(Part("spell attack", self.monster.spell_attack))
        other = Part("other", self.imported.spell_attack if self.imported else 0)
        return nonzero(self.casting_modifier, self.proficiency, other)

    @property
    @by_identity
    def spell_dc(self) -> int:
        if self.monster and self.monster.spell_dc:
            return self.monster.spell_dc
        return (
            8 + self.casting_modifier.value + self.proficiency.value + (self.imported.spell_dc if self.imported else 0)
        )

    @property
    def resting_die(self) -> int:
        """With none given, the die whose usual hit points at this level come nearest."""
        from_dice = self.life - self.level * self.modifier("con").value
        return self.hit_die or min(HIT_DICE, key=lambda n: abs(n + (self.level - 1) * (n // 2 + 1) - from_dice))

    @property
    def quickness(self) -> Part:
        if self.monster and self.monster.initiative is not None:
            return Part("initiative", self.monster.initiative)
        if self.imported and self.imported.initiative:
            return Part("initiative", self.modifier("dex").value + self.imported.initiative)
        return self.modifier("dex")

    @property
    def span(self) -> int:
        return max(1, terms.SIZES.index(self.size) - 1)
