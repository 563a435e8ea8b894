"""A sheet's figures as short lines of plain text, for its card and for the reply to a pasted stat block."""

from collections import Counter
from collections.abc import Iterable

from rules.dice import total
from rules.games.fifth.model import terms
from rules.games.fifth.model.entries import write_damage, write_wards
from rules.games.fifth.model.figures import Figures
from rules.games.fifth.model.monster import Feature, Monster, Routine, Trait
from rules.games.fifth.model.powers import Arm, Infliction, Power
from rules.games.fifth.model.spell import FifthSpell
from rules.games.fifth.model.traits import LIGHTS
from rules.refusal import counted, listing

_TIMES = {"bonus": "bonus action", "reaction": "reaction", "free": "no action", "long": "longer than a turn"}
_BY_HAND = "only when the GM picks it"
_GIVES = {"pool": "HP of targets", "temporary": "temporary HP", "maximum": "more maximum HP"}
_ALSO = {
    "drain": "lowers maximum HP",
    "leech": "heals the caster by half",
    "stabilise": "stabilises",
    "revive": "revives",
    "drop": "drops to 0 HP",
    "kill": "kills",
    "arm": "on later hits",
}


def _joined(words: Iterable[object], between: str = ", ") -> str:
    return between.join(str(word) for word in words if word)


def _inflicted(infliction: Infliction) -> str:
    terms_ = _joined(
        [
            infliction.rounds and counted(infliction.rounds, "round"),
            infliction.repeat and "save each turn",
            infliction.escape and ("escape" if infliction.escape == 1 else f"escape DC {infliction.escape}"),
            infliction.damage and f"{write_damage(infliction.damage)} a turn",
            infliction.margin and f"if failed by {infliction.margin}",
        ]
    )
    return f"{infliction.name} ({terms_})" if terms_ else infliction.name


def _rolled(power: Power, dc: int | None, attack: int | None) -> str:
    rolled = "" if not power.attack else "an attack roll" if attack is None else f"{attack:+} to hit"
    if power.save:
        save = _joined([(power.dc or dc) and f"DC {power.dc or dc}", power.save.title(), "save"], " ")
        rolled = _joined([rolled, f"{save} for half" if power.half else save])
    return rolled


def power_words(power: Power, dc: int | None, attack: int | None) -> str:
    """With no figures, for no caster in particular."""
    damage = f"{power.shots} × {write_damage(power.damage)}" if power.shots > 1 else write_damage(power.damage)
    area = power.area and (
        f"enemies within {power.area.feet} ft" if power.area.shape == "around" else "{1} ft {0}".format(*power.area)
    )
    return _joined(
        [
            power.strikes and f"one {power.strikes} attack",
            area,
            _rolled(power, dc, attack),
            damage,
            power.amount and f"{power.amount} {_GIVES.get(power.gives, power.gives)}",
            power.cures and f"ends {listing(power.cures, 'and' if power.amount else 'or')}",
            *(map(_inflicted, power.inflicts) if power.automated != "no" else ()),
            power.also and _ALSO[power.also],
            power.recharge and f"recharge {power.recharge}{'–6' if power.recharge < 6 else ''}",
            _TIMES.get(power.time),
            power.after and f"after {power.after}",
            power.restricted and _BY_HAND,
            power.time == "legendary" and counted(power.cost, "legendary action"),
        ]
    )


def arm_words(sheet: Figures, arm: Arm) -> str:
    distance = _joined([arm.reach and f"reach {arm.reach} ft", arm.near and f"range {arm.near}/{arm.far} ft"], " or ")
    return _joined(
        [
            f"{total(sheet.to_hit(arm)):+} to hit",
            write_damage(sheet.damage_of(arm)),
            arm.at_range and f"{write_damage(arm.at_range)} at range",
            arm.when_bloodied and f"{write_damage(arm.when_bloodied)} when bloodied",
            distance if distance != "reach 5 ft" else "",
            arm.magical and "magical",
            *map(_inflicted, arm.inflicts),
            arm.follows and f"then {power_words(arm.follows, sheet.spell_dc, 0)}",
            arm.recharge and f"recharge {arm.recharge}",
            arm.bonus and "bonus action",
            arm.restricted and _BY_HAND,
        ]
    )


def spell_words(sheet: Figures, spell: FifthSpell, with_uses: bool = True) -> str:
    if spell.answers == "melee attack":
        return f"{spell.defense:+} AC against one melee attack, reaction"
    power = spell.power.at(sheet.level if spell.power.level == 0 else spell.power.level or 0)
    level = "" if power.level is None else f"{terms.ordinal(power.level)} level" if power.level else "cantrip"
    if power.adds_modifier and (bonus := sheet.casting_modifier.value):
        damage = tuple(part._replace(dice=f"{part.dice}{bonus:+}") for part in power.damage[:1])
        power = power.but(damage=damage + power.damage[1:], amount=power.amount and f"{power.amount}{bonus:+}")
    if not spell.own:
        held = (i.but(escape=power.dc or sheet.spell_dc) if i.escape else i for i in power.inflicts)
        power = power.but(inflicts=tuple(held))
    said = power_words(power, sheet.spell_dc, total(sheet.spell_attack))
    uses = with_uses and spell.uses and counted(spell.uses, "use")
    return _joined(
        [
            level,
            said,
            *spell.effect_phrases(),
            power.concentration and "concentration",
            uses,
            _beyond_its_figures(spell),
        ]
    )


def _beyond_its_figures(spell: FifthSpell) -> str:
    if spell.answers == "spell":
        return "stops a spell"
    return "for the GM to rule" if spell.power.automated == "no" and (spell.own or spell.power.inflicts) else ""


def routine_words(routine: Routine) -> str:
    counts = Counter(" or ".join(choices) for choices in routine)
    return ", ".join(name if count == 1 else f"{count} × {name}" for name, count in counts.items())


def multiattack_words(monster: Monster) -> str:
    between = " or " if monster.one_prelude else ", then "
    first = between.join(name for name in monster.preludes if name not in monster.sequels)
    ways = "; or ".join(map(routine_words, monster.routines))
    return _joined([first, ways, between.join(monster.sequels)], ", then ")


def _trait_figures(trait: Trait) -> str:
    power = trait.power
    area = power and power.area and f"within {power.area.feet} ft"
    return _joined(
        [
            trait.does == "charge" and f"{trait.weapon} after {trait.amount} ft",
            trait.damage and write_damage(trait.damage),
            area,
            power and power_words(power.but(area=None), None, None),
            trait.pushes and f"pushed {trait.pushes} ft",
            trait.strikes and f"then {trait.strikes}",
            trait.given in LIGHTS and f"while it has an effect named {LIGHTS[trait.given][0]}",
        ]
    )


def trait_words(monster: Monster) -> list[str]:
    """Each that is automated, with the figures that were read."""
    figures = {feature.name: list[str]() for feature in monster.features if feature.automated == "wholly"}
    for trait in monster.traits:
        figures.setdefault(trait.name, []).append(_trait_figures(trait))
    return [f"{name} ({said})" if (said := _joined(each, "; ")) else name for name, each in figures.items()]


def feature_name(feature: Feature) -> str:
    name = feature.name if feature.section in ("trait", "action") else f"{feature.name} ({feature.section})"
    return f"part of {name}" if feature.automated == "partly" else name


def sheet_notes(sheet: Figures) -> dict[str, list[str]]:
    notes = {
        "Abilities": _abilities(sheet),
        "Attacks": [*_attack_action(sheet), *(f"{arm.name}: {arm_words(sheet, arm)}" for arm in sheet.weapons)],
    }
    if sheet.casting or sheet.slots:
        slots = _joined(f"{count} {terms.ordinal(level)}" for level, count in enumerate(sheet.slots, 1) if count)
        figures = f"Save DC {sheet.spell_dc}, {total(sheet.spell_attack):+} to hit"
        notes["Casting"] = [figures + (f". Slots: {slots}" if slots else "")]
    if sheet.monster:
        features = sheet.monster.features
        notes["Automated traits"] = [_joined(trait_words(sheet.monster))]
        notes["Left to the GM"] = [_joined(feature_name(f) for f in features if f.automated != "wholly")]
    return {heading: lines for heading, lines in notes.items() if any(lines)}


def _abilities(sheet: Figures) -> list[str]:
    scores = [
        f"{ability.title()} {getattr(sheet, name.lower())} ({sheet.modifier(ability).value:+})"
        for ability, name in terms.ABILITY_NAMES.items()
    ]
    saves = [f"{a.title()} {total(sheet.save(a)):+}" for a in terms.ABILITIES if a in dict(sheet.saves)]
    trained = [s for s in terms.SKILLS if s in dict(sheet.skills) or sheet.has_expertise(s)]
    skills = [f"{s.capitalize()} {total(sheet.skill(s)):+}" for s in trained]
    labelled = {
        "Saves": ", ".join(saves),
        "Skills": ", ".join(skills),
        "Resists": write_wards(sheet.resistances),
        "Immune to": write_wards(sheet.immunities, sheet.condition_immunities),
        "Vulnerable to": write_wards(sheet.vulnerabilities),
    }
    body = [sheet.size.title(), f"speed {sheet.speed} ft", f"proficiency {sheet.proficiency.value:+}"]
    return [
        ", ".join(scores),
        _joined([*body, not sheet.monster and f"hit die d{sheet.resting_die}"]),
        *(f"{label}: {text}" for label, text in labelled.items() if text),
    ]


def _attack_action(sheet: Figures) -> list[str]:
    if sheet.monster and sheet.routines:
        return [f"Multiattack: {multiattack_words(sheet.monster)}"]
    return [f"{sheet.attacks} attacks an action"] if sheet.attacks > 1 else []
