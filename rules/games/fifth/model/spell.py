"""A spell on a sheet: a listed one by its name, a monster's own power, or a home-made one, or any of them changed."""

import re
from collections.abc import Iterable
from typing import ClassVar, Literal, NamedTuple

from rules.caching import by_identity
from rules.games.fifth import library
from rules.games.fifth.model import terms
from rules.games.fifth.model.entries import split_damage
from rules.games.fifth.model.forms import SPELL_FORM
from rules.games.fifth.model.powers import Area, Damage, Difficulty, Feet, Infliction, Level, Power, Time
from rules.games.fifth.model.terms import Ability
from rules.model.spell import ANY_GAMES_TIME, Spell
from rules.parsing.values import Column, means_nothing, whole
from rules.refusal import Refusal, quote

_SPREADING = (
    "Cloudkill", "Darkness", "Delayed Blast Fireball", "Fireball", "Fog Cloud", "Incendiary Cloud", "Insect Plague",
    "Meteor Swarm", "Stinking Cloud",
)  # fmt: skip
_SHAPES = "sphere|radius|cube|cone|line|around"

Occasion = Literal["attack", "melee attack", "damage", "spell"]
_OCCASIONS: dict[str, Occasion] = {"Shield": "attack", "Hellish Rebuke": "damage", "Counterspell": "spell"}


class Roll(NamedTuple):
    """An attack roll, or a save."""

    save: Ability | None = None
    half: bool = False
    dc: Difficulty | None = None
    melee: bool = False

    def __str__(self) -> str:
        if self.save is None:
            return "melee attack" if self.melee else "attack"
        return " ".join(filter(None, [self.save, "half" if self.half else "", f"dc {self.dc}" if self.dc else ""]))


class Range(NamedTuple):
    feet: Feet
    area: Area | None = None

    def __str__(self) -> str:
        area = f"{self.area.feet} {self.area.shape}" if self.area else ""
        return ", ".join(filter(None, [str(self.feet) if self.feet or not area else "", area]))


def read_roll(text: str) -> Roll | None:
    if means_nothing(text):
        return None
    words = set(re.findall(r"[a-z]+|[0-9]+|[^\s,]", text[:100].lower()))
    if words and words <= {"attack", "melee", "ranged", "spell", "roll"}:
        return Roll(melee="melee" in words)
    saves = [ability for word in words if (ability := terms.ability_named(word))]
    numbers = [int(word) for word in words if re.fullmatch(r"[1-9][0-9]?", word)]
    rest = words - {"half", "for", "save", "saving", "throw", "dc", "none", "negates"}
    if len(saves) != 1 or len(numbers) > 1 or len(rest) != len(saves) + len(numbers):
        raise Refusal(f"I can't read {quote(text)}. Give attack, melee attack, or a save: wis, dex half, con dc 15.")
    return Roll(saves[0], "half" in words, numbers[0] if numbers else None)


def read_range(text: str) -> Range | None:
    if means_nothing(text):
        return None
    plain = re.sub(r"f(?:ee|oo)?t\b\.?|[-,()]", " ", text[:100].lower()).replace("self", "0").replace("touch", "5")
    found = re.fullmatch(rf"(?:([0-9]{{1,4}})(?: |$))?(?:([0-9]{{1,4}}) ?({_SHAPES}))?", " ".join(plain.split()))
    if not found or not any(found.groups()):
        raise Refusal(f"I can't read {quote(text)}. Give feet, an area, or both: 60, or 15 cone, or 150, 20 sphere.")
    area = Area(found[3].replace("radius", "sphere"), int(found[2])) if found[3] else None  # type: ignore[arg-type]
    return Range(int(found[1] or 0), area)


class FifthSpell(Spell):
    columns: ClassVar = {
        **Spell.columns,
        "level": Column("Spell level", whole(0, terms.HIGHEST_SLOT), about="The slot that it takes."),
        "roll": Column("Roll", read_roll, about="An attack, or a save such as dex half.", write=str),
        "takes": Column("Takes", ANY_GAMES_TIME, about="What casting takes."),
        "range": Column("Spell range", read_range, about="Such as 60, or 150, 20 sphere.", write=str),
    }

    saved_only: ClassVar = ("uses", "takes", "range")
    form: ClassVar = SPELL_FORM

    level: Level | None = None
    roll: Roll | None = None
    takes: Time | None = None  # type: ignore[assignment]  # this game has more kinds
    range: Range | None = None
    short_rest: bool = False  # which restores its uses
    innate: bool = False  # it needs no slot
    feature: bool = False  # it comes from a class or a species
    own: Power | None = None  # a monster's, in place of the listed one

    @property
    @by_identity
    def power(self) -> Power:
        """What it does: its own figures or the listed ones, under whatever values it was given."""
        return _power(self)

    @property
    def harmful(self) -> bool:
        power = self.power
        return not (power.helpful or power.incidental) and power.automated != "no"

    @property
    def helpful(self) -> bool:
        return self.power.helpful

    @property
    def is_feature(self) -> bool:
        return self.feature

    @property
    def is_reaction(self) -> bool:
        return self.power.time == "reaction"

    @property
    def answers(self) -> Occasion | None:
        """What it is offered against, if it is a reaction that is offered."""
        if not self.is_reaction:
            return None
        if super().is_ward:
            return "melee attack" if self.own and self.name == "Parry" else "attack"
        return None if self.own else _OCCASIONS.get(library.spell_named(self.name) or "")

    @property
    def is_ward(self) -> bool:
        return self.answers in ("attack", "melee attack")

    @property
    def is_fleeting(self) -> bool:
        return self.is_ward and all(given.rounds is None for given in self.power.inflicts)

    @property
    def heals(self) -> bool:
        power = self.power
        return power.helpful and power.amount is not None and "healing" in power.gives

    @property
    def needs_target(self) -> bool:
        return (self.power.feet != 0 or self.power.area is not None) and not self.power.incidental

    def idle_effect(self, meaningful: Iterable[str]) -> str | None:
        """A new duration alone keeps a listed spell's own effects."""
        if self.effect is None and (self.own or library.spell_named(self.name)):
            return None
        return super().idle_effect(meaningful)


def _power(spell: FifthSpell) -> Power:
    listed = library.spell_named(spell.name)
    power = spell.own or (library.spells()[listed] if listed else Power(targets=0, magical=True))
    home_made = not (spell.own or listed)
    changes = _how_it_is_cast(spell) | _what_it_does(spell, power)
    if listed in _SPREADING and not spell.own:
        changes["spreads"] = True
    described = changes.keys() & {"damage", "amount", "inflicts", "attack"}
    if home_made and not described:
        changes |= {"automated": "no", "feet": 0}
    elif described and (home_made or power.automated == "no"):
        changes.setdefault("inflicts", ())
        changes |= {"helpful": not _does_harm(spell), "automated": "wholly"}
    return power.but(**changes) if changes else power


def _does_harm(spell: FifthSpell) -> bool:
    hurts = spell.damage or spell.roll or spell.skip or spell.helpless or spell.turn_damage or spell.is_curse
    weakens = min(spell.modifier, spell.defense, spell.armour) < 0 and not spell.is_boon
    return bool(hurts or weakens or (spell.effect or "").title() in _HARMFUL)


def _how_it_is_cast(spell: FifthSpell) -> dict[str, object]:
    changes: dict[str, object] = {}
    if spell.level is not None:
        changes["level"] = spell.level
    if spell.takes:
        changes["time"] = spell.takes
    if spell.range:
        changes |= {"feet": spell.range.feet, "area": spell.range.area}
    if spell.roll:
        attack = None if spell.roll.save else "melee" if spell.roll.melee else "ranged"
        changes |= {"attack": attack, "save": spell.roll.save, "half": spell.roll.half, "dc": spell.roll.dc}
    if spell.short_rest:
        changes["short_rest"] = True
    if spell.sustained:
        changes["concentration"] = True
    return changes


def _what_it_does(spell: FifthSpell, power: Power) -> dict[str, object]:
    changes: dict[str, object] = {}
    if spell.damage:
        changes |= {"damage": _damage(spell, power), "steps": (), "adds_modifier": False, "shots": 0}
    elif spell.damage_type and power.damage:
        steps = tuple(step._replace(damage=_retyped(step.damage, spell.damage_type)) for step in power.steps)
        changes |= {"damage": _retyped(power.damage, spell.damage_type), "steps": steps}
    if spell.heal:
        changes |= {"amount": spell.heal, "steps": (), "adds_modifier": False}
        if not power.amount:
            changes["gives"] = "healing"
    if name := spell.effect_name:
        changes["inflicts"] = _inflicts(spell, name, power)
    return changes


_HARMFUL = set(terms.CONDITIONS) - {"Invisible"}


def _inflicts(spell: FifthSpell, name: str, power: Power) -> tuple[Infliction, ...]:
    """A new duration alone keeps the spell's own effects."""
    if power.inflicts and not spell.but(rounds=None, until="bearer", sustained=False).effect_name:
        return tuple(i if i.tied else i.but(rounds=spell.rounds, until=spell.until) for i in power.inflicts)
    return (Infliction(name=name, rounds=spell.rounds, until=spell.until),)


def _damage(spell: FifthSpell, power: Power) -> tuple[Damage, ...]:
    usual = spell.damage_type or (power.damage[0].type if power.damage else None)
    kind = terms.damage_type(usual)
    return tuple(Damage(part.dice, part.type or kind) for part in split_damage(spell.damage or ""))


def _retyped(damage: tuple[Damage, ...], typed: str) -> tuple[Damage, ...]:
    return tuple(Damage(part.dice, terms.damage_type(typed)) for part in damage)
