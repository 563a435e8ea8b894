"""A character or a monster."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar, Literal, Self

from rules import limits
from rules.dice import Dice, Part, Parts, nonzero, total
from rules.games.fifth import library
from rules.games.fifth.model import terms
from rules.games.fifth.model.arms import UNARMED, arm_cells, armed
from rules.games.fifth.model.columns import COLUMNS, HIT_DICE, WEAPON_COLUMNS
from rules.games.fifth.model.describing import sheet_notes, spell_words
from rules.games.fifth.model.entries import Bonus, Ward, write_wards
from rules.games.fifth.model.forms import SHEET_FORM
from rules.games.fifth.model.kit import FifthKit
from rules.games.fifth.model.monster import Monster, Routine
from rules.games.fifth.model.powers import Arm, Damage, Feet, Few
from rules.games.fifth.model.spell import FifthSpell
from rules.games.fifth.model.terms import Ability, Condition, CreatureType, Size
from rules.model.record import at_most, within
from rules.model.sheet import SPELL_BOUNDS, Sheet
from rules.model.spell import Spell
from rules.parsing.values import Values, as_cells

Score = Annotated[int, within(1, 30)]
Wards = Annotated[tuple[Ward, ...], at_most(30)]


class FifthSheet(Sheet):
    system = "5e"
    about = "Make a 5E compatible character, or change one."
    columns: ClassVar = COLUMNS
    option_names = tuple(o for o in COLUMNS if o not in ("size", "creature_type", "challenge", "range"))
    noun = "5e character"
    form = SHEET_FORM
    weapon_kind = Arm
    weapon_columns = tuple(WEAPON_COLUMNS)
    telltale_columns = ("ac",)
    listed_weapons = library.WEAPON_NAMES
    spell_kind = FifthSpell

    kind: Literal["5e"] = "5e"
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

    @classmethod
    def create(cls, name: str, values: Values, dice: Dice) -> Self:
        cls.check_complete(values)
        return cls(name=name, life=values["hp"], ac=values["ac"]).revised(values)

    def revised(self, values: Values) -> Self:
        sheet = super().revised({o: value for o, value in values.items() if o not in ("immunities", "challenge")})
        if wards := values.get("immunities"):
            sheet = sheet.but(immunities=wards.damage, condition_immunities=wards.conditions)
        if "challenge" in values and (values["challenge"] or sheet.monster):
            sheet = sheet.but(monster=(sheet.monster or Monster()).but(challenge=values["challenge"]))
        if sheet.monster and (sheet.attacks != self.attacks or not sheet._has_its_routines()):
            sheet = sheet.but(monster=sheet.monster.but(routines=(), rolled_attacks=None))
        return sheet

    def without_weapon(self, index: int) -> Self:
        return super().without_weapon(index).revised({})

    def _has_its_routines(self) -> bool:
        named = {name for routine in self.routines for choices in routine for name in choices}
        return named <= {arm.name for arm in self.weapons}

    def _changing_weapon(self, index: int | None, values: Values) -> Self:
        """A new name is a new weapon, since the old one's dice would not suit it."""
        old = None if index is None else self.weapons[index]
        name = values.get("weapon") or (old.name if old else "Weapon")
        return self.putting_weapon(index, armed(name, old if self.weapon_index(name) is not None else None, values))

    def cells(self) -> list[dict[str, str]]:
        own = as_cells(self.own_columns(), self)
        own["immunities"] = write_wards(self.immunities, self.condition_immunities)
        return [own, *map(arm_cells, self.weapons)]

    def listed_spells(self) -> Iterable[str]:
        return library.spells()

    def new_spell(self, name: str) -> FifthSpell:
        return FifthSpell(name=library.spell_named(name) or name)

    def spell_words(self, spell: Spell) -> str | None:
        assert isinstance(spell, FifthSpell)
        return spell_words(self, spell, with_uses=False) or None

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
        return Part(ability.title(), getattr(self, terms.ABILITY_NAMES[ability].lower()) // 2 - 5)

    def _bonus(self, ability: Ability, name: str, label: str, trained: tuple[Bonus, ...]) -> Parts:
        for bonus in trained:
            if bonus.name == name and bonus.value is None:
                return nonzero(self.modifier(ability), self.proficiency)
            if bonus.name == name:
                return nonzero(Part(label, bonus.value or 0))
        return nonzero(self.modifier(ability))

    def save(self, ability: Ability) -> Parts:
        return self._bonus(ability, ability, f"{ability.title()} save", self.saves)

    def skill(self, skill: str) -> Parts:
        return self._bonus(terms.SKILLS[skill], skill, skill.capitalize(), self.skills)

    def arm(self, weapon: int | None) -> Arm:
        return UNARMED if weapon is None else self.weapons[weapon]

    def _arm_modifier(self, arm: Arm) -> Part:
        if arm.uses == "either":
            return max(self.modifier("str"), self.modifier("dex"), key=lambda part: part.value)
        return self.modifier(arm.uses)

    def to_hit(self, arm: Arm) -> Parts:
        if arm.attack is not None:
            return nonzero(Part(arm.name, arm.attack))
        return nonzero(self._arm_modifier(arm), self.proficiency, Part("magic", arm.plus))

    def damage_bonus(self, arm: Arm) -> Parts:
        return nonzero(self._arm_modifier(arm), Part("magic", arm.plus)) if arm.adds_modifier else ()

    def damage_of(self, arm: Arm) -> tuple[Damage, ...]:
        """As it would be written, with its bonus."""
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
    def spell_attack(self) -> Parts:
        if self.monster and self.monster.spell_attack is not None:
            return nonzero(Part("spell attack", self.monster.spell_attack))
        return nonzero(self.casting_modifier, self.proficiency)

    @property
    def spell_dc(self) -> int:
        return (self.monster and self.monster.spell_dc) or 8 + self.casting_modifier.value + self.proficiency.value

    @property
    def resting_die(self) -> int:
        """With none given, the die whose usual hit points at this level come nearest."""
        from_dice = self.life - self.level * self.modifier("con").value
        return self.hit_die or min(HIT_DICE, key=lambda n: abs(n + (self.level - 1) * (n // 2 + 1) - from_dice))

    @property
    def quickness(self) -> Part:
        if self.monster and self.monster.initiative is not None:
            return Part("initiative", self.monster.initiative)
        return self.modifier("dex")

    @property
    def span(self) -> int:
        return max(1, terms.SIZES.index(self.size) - 1)

    def new_kit(self) -> FifthKit:
        return FifthKit()

    def owners_text(self) -> list[tuple[str, str]]:
        features = self.monster.features if self.monster else ()
        return [(feature.name, feature.text) for feature in features if feature.text and feature.automated != "wholly"]

    def notes(self) -> Mapping[str, list[str]]:
        return sheet_notes(self)

    @property
    def rating(self) -> str:
        return f"CR {self.challenge} {self.creature_type}" if self.challenge else ""

    def summary(self) -> str:
        rank = f"CR {self.challenge or 'unknown'} {self.creature_type}" if self.monster else f"level {self.level}"
        return ", ".join([f"AC {self.ac}", rank, *(arm.name for arm in self.weapons[:3])])
