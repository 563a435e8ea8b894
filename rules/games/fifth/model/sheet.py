"""A character or a monster, as it is made, changed and shown."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Literal, Self

from rules.dice import Dice
from rules.games.fifth import library
from rules.games.fifth.classes import describing, levelling
from rules.games.fifth.classes.builds import BUILDS
from rules.games.fifth.library.tables import tables
from rules.games.fifth.model.arms import arm_cells, armed
from rules.games.fifth.model.columns import COLUMNS, WEAPON_COLUMNS
from rules.games.fifth.model.describing import sheet_notes, spell_words
from rules.games.fifth.model.entries import write_wards
from rules.games.fifth.model.features import ENTRIES
from rules.games.fifth.model.figures import Figures
from rules.games.fifth.model.forms import SHEET_FORM
from rules.games.fifth.model.kit import FifthKit
from rules.games.fifth.model.monster import Monster
from rules.games.fifth.model.powers import Arm
from rules.games.fifth.model.spell import FifthSpell
from rules.games.fifth.model.terms import HIGHEST_LEVEL
from rules.model.spell import Spell
from rules.model.training import Classed, Curriculum, Pick, Training
from rules.parsing.values import Values, as_cells
from rules.refusal import Refusal


class FifthSheet(Figures, Classed):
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
        if self.classes and sheet.level != self.level:  # hit points that come with the level are its total
            levelled = levelling.with_classes(sheet.but(level=self.level, spells=self.spells), None, sheet.level)
            sheet = levelled.revised({o: value for o, value in values.items() if o not in self.weapon_columns})
        return levelling.with_features(self, sheet)

    @classmethod
    def curriculum(cls) -> Curriculum:
        return Curriculum([(name, own.about) for name, own in BUILDS.items()], list(tables().species), HIGHEST_LEVEL)

    @classmethod
    def from_training(cls, name: str, training: Training) -> Self:
        if training.classes is None:
            raise Refusal(f"You have no sheet called {name}. To make one, give its class.")
        return levelling.build(cls, name, training.classes, training.level, training.species)

    def trained(self, training: Training) -> Self:
        return levelling.with_classes(self, *training)

    def training(self) -> Training | None:
        return None if self.monster else Training(", ".join(one.name for one in self.classes), self.level, self.species)

    def picks(self) -> list[Pick]:
        return levelling.picks(self)

    def choosing(self, pick: str, options: Sequence[str]) -> Self:
        return levelling.choose(self, pick, options)

    def gains_since(self, old: Self) -> list[str]:
        return describing.gains(old, self)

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
        power, origin = spell.power, self.features.origins.get(spell.name)
        if origin and not (power.damage or power.amount or power.save or power.cures):
            return ENTRIES[origin].words.rstrip(".")
        return spell_words(self, spell, with_uses=False) or None

    def new_kit(self) -> FifthKit:
        return FifthKit()

    def owners_text(self) -> list[tuple[str, str]]:
        features = self.monster.features if self.monster else ()
        return [(feature.name, feature.text) for feature in features if feature.text and feature.automated != "wholly"]

    def notes(self) -> Mapping[str, list[str]]:
        return sheet_notes(self) | describing.class_notes(self)

    @property
    def rating(self) -> str:
        return f"CR {self.challenge} {self.creature_type}" if self.challenge else ""

    def summary(self) -> str:
        rank = f"CR {self.challenge or 'unknown'} {self.creature_type}" if self.monster else describing.title(self)
        return ", ".join([f"AC {self.ac}", rank, *(arm.name for arm in self.weapons[:3])])
