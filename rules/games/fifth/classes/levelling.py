"""A sheet takes its classes, gains levels and makes its choices. The figures that were given stay."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from rules import limits
from rules.games.fifth.classes.builds import BETTER_GEAR, BUILDS, SCORES, SPECIES_PICKS, USUAL_SPECIES
from rules.games.fifth.library.tables import tables
from rules.games.fifth.model import terms
from rules.games.fifth.model.arms import UNARMED
from rules.games.fifth.model.entries import Bonus, read_skills
from rules.games.fifth.model.features import ENTRIES, ClassLevel, Picked
from rules.games.fifth.model.figures import Figures
from rules.games.fifth.model.spell import FifthSpell
from rules.model.training import Pick
from rules.parsing.names import key, resembling
from rules.refusal import Meaning, Refusal, Slip, counted, listing, quote

S = TypeVar("S", bound=Figures)
_LONGEST = 200
_USUAL_SPEED, _HIGHEST_SCORE, _FIRST_ARCANUM = 30, 20, 6
_STRIKE = UNARMED.but(name="Unarmed Strike")


def class_named(typed: str) -> str | None:
    return next((name for name in tables().classes if key(name) == key(typed)), None)


def species_named(typed: str) -> str | None:
    """A kind that is not listed, such as Wood Elf, is its listed species."""
    words = set(re.findall("[a-z]+", typed.lower()))
    within = [name for name in tables().species if words.issuperset(re.findall("[a-z]+", name.lower()))]
    exact = next((name for name in tables().species if key(name) == key(typed)), None)
    return exact or max(within, key=lambda name: (len(name), "Half" in name), default=None)


def _typed_levels(typed: str) -> dict[str, int | None]:
    pieces = [piece.strip() for piece in re.split(r"[,/;+&]|\band\b|(?<=[0-9]) (?=[A-Za-z]+ [0-9])", typed[:_LONGEST])]
    found: dict[str, int | None] = {}
    for piece in filter(None, pieces):
        numbers = re.findall("[0-9]+", piece)
        words = re.sub(r"[0-9]+(?:st|nd|rd|th)?|\blevel\b|[()-]", " ", piece, flags=re.IGNORECASE).strip()
        name = class_named(words)
        if name is None:
            raise _no_such_class(typed, words or piece)
        if name in found or len(numbers) > 1:
            raise Refusal(f"Give {name} once, with its level. Write it like: Fighter 3, Rogue 2.")
        found[name] = int(numbers[0]) if numbers else None
    return found


def read_classes(typed: str, level: int | None, usual: int) -> tuple[ClassLevel, ...]:
    """'Monk', 'Monk 5' or 'Fighter 3, Rogue 2'. A class with no number has what is left of `level`, or else `usual`."""
    found = _typed_levels(typed)
    given, bare = sum(filter(None, found.values())), [name for name, own in found.items() if own is None]
    if not found or len(bare) > 1 or (bare and given and level is None):
        raise Refusal("Give each class with its level, like: Fighter 3, Rogue 2.")
    if not bare and level not in (None, given):
        raise Refusal(f"Those classes come to level {given}, and level is {level}. Leave level out.")
    classes = tuple(ClassLevel(name, (level or usual) - given if own is None else own) for name, own in found.items())
    if min(taken.level for taken in classes) < 1 or sum(taken.level for taken in classes) > terms.HIGHEST_LEVEL:
        raise Refusal(f"Each class needs at least one level, and they can come to {terms.HIGHEST_LEVEL} at most.")
    return classes


def _no_such_class(typed: str, wrong: str) -> Refusal:
    names = list(tables().classes)
    message = f"{quote(wrong)} is not a class. Give {listing(names, 'or', 12)}."
    near = [name for name in names if key(name) in key(wrong) or key(tables().classes[name].subclass) == key(wrong)]
    for name in near or resembling(wrong, names):
        return Slip(message, Meaning(f"Make it {name}", {"classes": typed.replace(wrong, name)}))
    return Refusal(message)


def _read_species(typed: str) -> str:
    if name := species_named(typed[:_LONGEST]):
        return name
    raise Refusal(
        f"{quote(typed)} is not a listed species. Give {listing(tables().species, 'or', 20)}, or leave it out."
    )


def _classes_for(sheet: Figures, typed: str | None, level: int | None) -> tuple[ClassLevel, ...]:
    """A new level for one of several classes goes to the one that is named, or else to the last."""
    had = sheet.classes
    named = typed and class_named(typed)
    if len(had) > 1 and (typed is None or named in dict(had)):
        rising = named or had[-1].name
        typed = ", ".join(taken.name if taken.name == rising else str(taken) for taken in had)
        return read_classes(typed, level or sheet.level, sheet.level)
    if typed is None and not had:
        return ()
    return read_classes(had[0].name if typed is None else typed, level, sheet.level)


def with_classes(
    sheet: S, classes: str | None, level: int | None = None, species: str | None = None, totals: bool = False
) -> S:
    """With `totals`, its figures are already those of this level, and only what is missing is filled in."""
    if sheet.monster:
        raise Refusal(f"{sheet.name} is a monster's stat block, which takes no class. Use another name.")
    taken = _classes_for(sheet, classes, level)
    new = sheet.but(
        classes=taken,
        species=_read_species(species) if species else sheet.species,
        level=sum(one.level for one in taken) or level or sheet.level,
        built=sheet.built and not totals and [one.name for one in taken[:1]] == [one.name for one in sheet.classes[:1]],
    )
    return _settled(sheet, new, totals)


def _settled(old: S, new: S, totals: bool = False) -> S:
    new = _with_possible_picks(new)
    if new.built:
        new = _grown(old, new)
    elif not totals:
        new = _with_gains(old, new)
    return with_features(old, _filled_in(old, new, totals))


def slots_of(classes: Sequence[ClassLevel]) -> tuple[int, ...]:
    """Several casters' levels add up, a paladin's or a ranger's by half. A warlock's slots come on top."""
    listed = tables().classes
    casters = [one for one in classes if listed[one.name].features.get("Spellcasting", 99) <= one.level]
    slots: tuple[int, ...] = ()
    if len(casters) == 1:
        slots = listed[casters[0].name].slots[casters[0].level - 1]
    elif casters:
        level = sum(one.level if listed[one.name].slots[0] else one.level // 2 for one in casters)
        slots = listed["Wizard"].slots[min(level, terms.HIGHEST_LEVEL) - 1]
    return _combined(slots, pact_slots(classes), 1)


def pact_slots(classes: Sequence[ClassLevel]) -> tuple[int, ...]:
    pacts = [one for one in classes if "Pact Magic" in tables().classes[one.name].features]
    return tables().classes[pacts[0].name].slots[pacts[0].level - 1] if pacts else ()


def _combined(slots: Sequence[int], more: Sequence[int], sign: int) -> tuple[int, ...]:
    levels = range(max(len(slots), len(more)))
    counts = [max(0, min(sum(slots[n : n + 1]) + sign * sum(more[n : n + 1]), limits.FIGHTERS)) for n in levels]
    while counts and not counts[-1]:
        counts.pop()
    return tuple(counts)


def usual_life(sheet: Figures) -> int:
    """The first hit die at its most, and each later one at its average."""
    dice = [tables().classes[one.name].hit_die for one in sheet.classes for _ in range(one.level)]
    rolled = sum(dice[:1]) + sum(sides // 2 + 1 for sides in dice[1:])
    return rolled + len(dice) * sheet.modifier("con").value + sheet.features.figure("life")


def usual_speed(sheet: Figures) -> int:
    return (tables().species[sheet.species].speed if sheet.species else _USUAL_SPEED) + sheet.features.figure("speed")


def _between(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))


def _with_gains(old: S, new: S) -> S:
    """A new level adds to the figures that were given. A speed that is not the usual one was given with its class."""
    if old.classes and new.level != old.level:
        new = new.but(life=_between(old.life + usual_life(new) - usual_life(old), 1, limits.LIFE))
    if old.speed == usual_speed(old) or (old.classes and new.species == old.species):
        new = new.but(speed=_between(old.speed + usual_speed(new) - usual_speed(old), 0, limits.FEET))
    return new


def _filled_in(old: S, new: S, totals: bool) -> S:
    """What followed from the old classes, or was never given, follows from the new."""
    if new.species != old.species and new.species:
        new = new.but(size=tables().species[new.species].size)
    if not new.classes:
        return new
    was, now = _of_classes(old), _of_classes(new)
    unset = Figures(kind=None, name="", life=1, ac=0)
    changes = {
        name: value
        for name, value in now.items()
        if getattr(old, name) == getattr(unset, name)
        or (not totals and name in was and getattr(old, name) == was[name])
    }
    if "slots" not in changes and old.classes and not totals:
        changes["slots"] = _combined(_combined(old.slots, slots_of(new.classes), 1), slots_of(old.classes), -1)
    changes.setdefault("attacks", max(old.attacks, new.features.figure("attacks")))
    new = new.but(**changes)
    unarmed = any(key(arm.name).startswith("unarmed") for arm in new.weapons)
    if new.wielded(_STRIKE) != _STRIKE and not unarmed and len(new.weapons) < limits.WEAPONS:
        new = new.putting_weapon(None, _STRIKE)
    return new


def _of_classes(sheet: Figures) -> dict[str, object]:
    if not sheet.classes:
        return {}
    listed = tables().classes
    main = [listed[one.name] for one in sorted(sheet.classes, key=lambda one: -one.level)]
    slots = slots_of(sheet.classes)
    return {
        "hit_die": main[0].hit_die,
        "saves": tuple(map(Bonus, listed[sheet.classes[0].name].saves)),
        "casting": next((table.casting for table in main if table.casting and slots), None),
        "slots": slots,
        "attacks": max(1, sheet.features.figure("attacks")),
    }


def with_features(old: Figures, new: S) -> S:
    """With the spells that its features give as they now are. One that has not changed stays as its owner has it."""
    was, now = _granted(old), _granted(new)
    if was == now:
        return new
    new = new.but(spells=tuple(spell for spell in new.spells if spell.name in now or spell != was.get(spell.name)))
    for name, spell in now.items():
        revised = name in new.features.uses and spell != was.get(name)
        # A tiefling warlock who knows Hellish Rebuke keeps it as a spell that takes slots: see `at_least_cost`.
        replaced = (None,) if spell.uses and any(new.slots) else (None, FifthSpell(name=name))
        has_room = len(new.spells) < limits.SPELLS and new.spell(name) in replaced
        if revised or (name not in was and has_room):
            new = new.putting_spell(spell)
    return new


def _granted(sheet: Figures) -> dict[str, FifthSpell]:
    return {name: use.spell for name, use in sheet.features.uses.items()} | sheet.features.spells


def picks(sheet: Figures) -> list[Pick]:
    return [
        Pick(
            choice.name,
            [(option, _about(choice.name, option)) for option in choice.options],
            choice.most,
            [option for name, option in sheet.picked if name == choice.name],
        )
        for choice in sheet.features.choices.values()
    ]


def _about(choice: str, option: str) -> str:
    if option in tables().ancestries:
        return f"{tables().ancestries[option][0].title()} damage"
    return ENTRIES[option].words if option in ENTRIES else choice


def _with_possible_picks(sheet: S) -> S:
    kept = []
    for pick in picks(sheet):
        offered = [option for option in pick.chosen if option in dict(pick.options)]
        kept += [Picked(pick.name, option) for option in offered[: pick.most]]
    return sheet.but(picked=tuple(kept))


def choose(sheet: S, name: str, options: Sequence[str]) -> S:
    """These take the place of the earliest picks, as far as there is no room for both."""
    pick = next((pick for pick in picks(sheet) if pick.name == name), None)
    if pick is None or not set(options) <= dict(pick.options).keys():
        raise Refusal(f"{sheet.name} no longer has that choice. /character show has their menus as they are now.")
    if len(options) > pick.most:
        raise Refusal(f"{name} allows {counted(pick.most, 'pick')}. Pick fewer.")
    chosen = [*(option for option in pick.chosen if option not in options), *options][-pick.most :]
    others = [picked for picked in sheet.picked if picked.choice != name]
    return _settled(sheet, sheet.but(picked=(*others, *(Picked(name, option) for option in chosen))))


def build(kind: type[S], name: str, classes: str, level: int | None, species: str | None) -> S:
    """A whole character, as our own build of their first class."""
    taken = read_classes(classes, level, 1)
    own = BUILDS[taken[0].name]
    blank = kind(kind=kind.kind, name=name, life=1, ac=0, skills=read_skills(own.skills))
    for weapon in own.weapons.split(", "):
        blank = blank.with_weapon({"weapon": weapon})
    born = _read_species(species) if species else USUAL_SPECIES
    new = _as_built(blank.but(classes=taken, species=born, level=sum(one.level for one in taken), built=True))
    return with_features(blank, _filled_in(blank, new, totals=False))


def _as_built(sheet: S) -> S:
    """With the scores, hit points, AC, speed and spells of our own build, and any open choice made."""
    wanted = [option for one in sheet.classes for option in BUILDS[one.name].picks.split(", ")] + [SPECIES_PICKS]
    for pick in picks(sheet):
        offered = [option for option in dict.fromkeys(wanted) if option in dict(pick.options)]
        more = [option for option in offered if option not in pick.chosen][: pick.most - len(pick.chosen)]
        sheet = sheet.but(picked=(*sheet.picked, *(Picked(pick.name, option) for option in more)))
    sheet = sheet.but(**_usual_scores(sheet))
    armour = BUILDS[sheet.classes[0].name].armour[sheet.level >= BETTER_GEAR]
    dexterity = min(sheet.modifier("dex").value, armour.most_dex) if armour.most_dex else 0
    ac = armour.ac + dexterity + sheet.features.figure("ac" if armour.worn else "unarmored ac")
    spells = tuple({spell.name: spell for spell in _usual_spells(sheet)}.values())
    return sheet.but(life=max(1, usual_life(sheet)), ac=ac, speed=usual_speed(sheet), spells=spells)


def _usual_scores(sheet: Figures) -> dict[str, int]:
    """Each point of an improvement goes to the first score that has room. Another class's best comes second."""
    first, *others = (BUILDS[one.name].abilities.split() for one in sheet.classes)
    order = [
        a
        for name in dict.fromkeys([first[0], *(other[0] for other in others), *first])
        for a in terms.ABILITIES
        if a == name
    ]
    bonuses = tables().species[sheet.species].bonuses if sheet.species else {}
    scores = {ability: score + bonuses.get(ability, 0) for ability, score in zip(order, SCORES, strict=True)}
    for one in sheet.classes:
        for _ in range(2 * sum(level <= one.level for level in tables().classes[one.name].improvements)):
            scores[next(ability for ability in order if scores[ability] < _HIGHEST_SCORE)] += 1
    named = {terms.SCORE_FIELDS[ability]: score for ability, score in scores.items()}
    return {name: score + sheet.features.figure(name) for name, score in named.items()}


def _usual_spells(sheet: Figures) -> Iterator[FifthSpell]:
    for one in sheet.classes:
        table = tables().classes[one.name]
        highest = len(table.slots[one.level - 1])
        for level, names in enumerate(BUILDS[one.name].spells):
            arcanum = table.columns.get(f"mystic_arcanum_level_{level}") if level >= _FIRST_ARCANUM else None
            if level <= highest or (arcanum and arcanum[one.level - 1]):
                yield from (FifthSpell(name=name, uses=1 if arcanum else None) for name in names.split(", ") if name)


def _grown(old: S, new: S) -> S:
    """By as much as our own build grows, so that its owner's changes stay."""
    was, now = _as_built(old), _as_built(new)
    bounds = dict.fromkeys(terms.SCORE_FIELDS.values(), (1, 30)) | {
        "life": (1, limits.LIFE),
        "ac": (0, 99),
        "speed": (0, limits.FEET),
    }
    figures = {
        name: _between(getattr(old, name) + getattr(now, name) - getattr(was, name), *bound)
        for name, bound in bounds.items()
    }
    kept = [spell for spell in old.spells if spell not in was.spells or spell in now.spells]
    learnt = [spell for spell in now.spells if spell not in was.spells and not old.spell(spell.name)]
    return new.but(picked=now.picked, spells=(*kept, *learnt)[: limits.SPELLS], **figures)
