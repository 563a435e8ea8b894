"""The library's monsters, spells, weapons and classes as entries of /rules, each made only when it is asked for."""

from collections.abc import Iterator
from itertools import groupby

from rules.core.system import Topic
from rules.games.fifth import library, stock
from rules.games.fifth.library.tables import ClassTable, SpeciesTable, tables
from rules.games.fifth.model.describing import arm_words, power_words, spell_words
from rules.games.fifth.model.effects import SPELLS
from rules.games.fifth.model.entries import write_damage
from rules.games.fifth.model.features import ENTRIES
from rules.games.fifth.model.grants import Feature
from rules.games.fifth.model.powers import Arm, Power
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.model.terms import ordinal
from rules.parsing.names import key

_MOST = 8
_LONGEST = 1_500
_ABILITIES = {"str": "Strength", "dex": "Dexterity", "either": "Strength or Dexterity"}


def _monster(sheet: FifthSheet) -> str:
    notes = sheet.notes()
    lines = [f"{sheet.life} HP, AC {sheet.ac}, {sheet.rating}", *notes["Abilities"], *notes.get("Attacks", ())]
    lines += [f"{spell.name}: {spell_words(sheet, spell)}" for spell in sheet.spells if spell.own]
    if listed := [spell.name for spell in sheet.spells if not spell.own]:
        lines.append(f"Spells, at DC {sheet.spell_dc}: {', '.join(listed)}")
    lines += [
        f"{heading}: {notes[heading][0]}" for heading in ("Automated traits", "Left to the GM") if heading in notes
    ]
    return "\n".join(lines)


def _spell(name: str, power: Power) -> str:
    level = f"{ordinal(power.level)} level" if power.level else "Cantrip"
    reach = {None: "any range", 0: "from the caster", 5: "touch"}.get(power.feet, f"{power.feet} ft")
    does = [power_words(power, None, None), power.adds_modifier and "plus the casting modifier"]
    does += [name in SPELLS and SPELLS[name].words, power.concentration and "concentration"]
    left = {"wholly": "", "partly": " It does more, for the GM to rule.", "no": " What it does is the GM's to rule."}
    return (
        ", ".join(words for words in (level, reach, *does) if isinstance(words, str) and words)
        + f".{left[power.automated]}"
    )


def _weapon(arm: Arm) -> str:
    distances = arm_words(FifthSheet(name="", life=1, ac=0), arm.but(damage=())).partition(", ")[2]
    return ", ".join(filter(None, [write_damage(arm.damage), _ABILITIES[arm.uses], distances])) + "."


def _feature(feature: Feature) -> str:
    if feature.idle:
        return f"{feature.words} It changes no roll that the bot makes."
    left = {"wholly": "", "partly": f" Left to the table: {feature.left}.", "no": " It is left to the table."}
    return feature.words + left[feature.automated]


def _class(table: ClassTable) -> str:
    saves = " and ".join(save.title() for save in table.saves)
    levels = groupby(table.features, key=table.features.__getitem__)
    gains = (f"{level}: {', '.join(names)}" for level, names in levels)
    return "\n".join([f"Hit die d{table.hit_die}, {saves} saves. Its subclass is {table.subclass}.", *gains])


def _species(table: SpeciesTable) -> str:
    bonuses = (f"{ability.title()} {bonus:+}" for ability, bonus in table.bonuses.items())
    return ", ".join([table.size.title(), f"speed {table.speed} ft", *bonuses, *table.traits]) + "."


def listed(typed: str) -> Iterator[Topic]:
    """Those whose names begin so, an exact one first."""
    wanted = key(typed.removesuffix(" (5E compatible rules)"))
    entries: list[tuple[str, str, object]] = [
        *(("Monsters", sheet.name, sheet) for sheet in stock.monsters()),
        *(("Spells", name, power) for name, power in library.spells().items()),
        *(("Weapons", arm.name, arm) for arm in library.weapons()),
        *(("Classes", name, table) for name, table in tables().classes.items()),
        *(("Species", name, table) for name, table in tables().species.items()),
        *(("Features", name, feature) for name, feature in ENTRIES.items()),
    ]
    found = sorted((entry for entry in entries if key(entry[1]).startswith(wanted)), key=lambda entry: len(entry[1]))
    for section, name, entry in found[:_MOST] if wanted else ():
        if isinstance(entry, FifthSheet):
            yield Topic(section, name, "printed", _monster(entry)[:_LONGEST])
        elif isinstance(entry, Power):
            yield Topic(section, name, "printed", _spell(name, entry))
        elif isinstance(entry, Arm):
            yield Topic(section, name, "printed", _weapon(entry))
        elif isinstance(entry, ClassTable):
            yield Topic(section, name, "printed", _class(entry))
        elif isinstance(entry, SpeciesTable):
            yield Topic(section, name, "printed", _species(entry))
        elif isinstance(entry, Feature):
            yield Topic(section, name, "printed", _feature(entry))
