"""What each kind of monster's trait does, as rules. A sheet keeps only a trait's figures."""

from collections.abc import Callable, Iterable, Iterator

from rules.games.fifth.model.effects import CONDITIONS
from rules.games.fifth.model.grants import Inflict
from rules.games.fifth.model.monster import Circumstance, Monster, Trait
from rules.games.fifth.model.powers import Infliction, Power
from rules.model.fight import Effect
from rules.model.rule import (
    DOWN,
    UP,
    Absorb,
    Add,
    AddDamage,
    Allow,
    Edge,
    Endure,
    Forbid,
    Heal,
    Immune,
    Moment,
    Push,
    Retort,
    Rule,
    Survive,
)
from rules.parsing.names import key


class Strike(Rule):
    """One more attack on the same target, as a bonus action."""

    weapon: str


# The bot sees no light, so these hold while the monster bears an effect of one of these names.
LIGHTS: dict[Circumstance, tuple[str, ...]] = {
    "in sunlight": ("Sunlight",),
    "in bright light": ("Bright Light", "Sunlight"),
}
QUICK_WAYS: dict[str, Moment] = {"dash": "bonus dash", "disengage": "bonus disengage", "hide": "bonus hide"}
_ROLLS: dict[str, Moment] = {"attack": "attack", "melee attack": "attack", "save": "save", "check": "check"}


def _facts(trait: Trait) -> tuple[str, ...]:
    """`combat.charging` has those that only traits ask about."""
    return () if trait.given == "always" or trait.given in LIGHTS else (trait.given,)


def _edges(trait: Trait, sign: int) -> list[Rule]:
    melee = {"melee attack": ("melee",)}
    return [Edge(_ROLLS[roll], sign, when=(*melee.get(roll, ()), *_facts(trait))) for roll in trait.rolls]


def _extra_damage(trait: Trait) -> list[Rule]:
    if trait.given == "target surprised":
        return [AddDamage("damage", trait.damage, when=_facts(trait))]
    if trait.given != "sneaking":
        return [AddDamage("damage", trait.damage, when=("weapon", *_facts(trait)), once=True)]
    return [
        AddDamage("damage", trait.damage, when=("weapon", "advantage"), once=True),
        AddDamage(
            "damage", trait.damage, when=("weapon", "ally adjacent"), unless=("advantage", "disadvantage"), once=True
        ),
    ]


def _charge(trait: Trait) -> list[Rule]:
    charged = ("charged", f"with {trait.weapon}")
    rules: list[Rule] = [AddDamage("damage", trait.damage, when=charged)] if trait.damage else []
    if trait.power:
        rules.append(Inflict("hit", trait.power, when=charged))
    if trait.pushes:
        rules.append(Push("failed save", trait.pushes, when=charged))
    if trait.strikes:
        rules.append(Strike("hit", trait.strikes, when=(*charged, "target prone")))
    return rules


def _steady(trait: Trait) -> list[Rule]:
    facts = ["magical" if what == "magic" else f"against {what}" for what in trait.against]
    if trait.abilities:
        return [Edge("save", UP, when=(ability, fact)) for fact in facts for ability in trait.abilities]
    return [Edge("save", UP, when=(fact,)) for fact in facts]


def _going_off(at: Moment, *when: str) -> Callable[[Trait], list[Rule]]:
    return lambda trait: [Inflict(at, trait.power, when=(*when, *_facts(trait)))] if trait.power else []


def _flinch(trait: Trait) -> list[Rule]:
    power = Power(inflicts=(Infliction(name=trait.name, rounds=1),))
    return [Inflict("wounded", power, when=(kind,)) for kind in trait.against]


def _barbs(trait: Trait) -> list[Rule]:
    grips = ("gripping it", *_facts(trait))
    return [Inflict("turn start", trait.power, when=(grip,)) for grip in grips] if trait.power else []


ENTRIES: dict[str, Callable[[Trait], list[Rule]]] = {
    "advantage": lambda trait: _edges(trait, UP),
    "disadvantage": lambda trait: _edges(trait, DOWN),
    "extra damage": _extra_damage,
    "critical": lambda trait: [Allow("critical dice", when=_facts(trait))],
    "charge": _charge,
    "retort": lambda trait: [Retort("hit taken", trait.damage, when=("melee", *_facts(trait)), unless=("remote",))],
    "absorption": lambda trait: [Absorb("damage taken", kind) for kind in trait.against],
    "flinch": _flinch,
    "aura as its turn starts": _going_off("turn start"),
    "aura as its turn ends": _going_off("turn end"),
    "presence": _going_off("turn start nearby"),
    "death burst": _going_off("death"),
    "barbs": _barbs,
    "steady": _steady,
    "sleepless": lambda _: [Immune("affliction", "Sleep")],
    "evasion": lambda _: [Allow("evasion")],
    "endure": lambda trait: [Endure("falling", trait.name, most=trait.amount)],
    "rise": lambda _: [Forbid("death")],
    "reckless": lambda _: [],
    "elusive": lambda _: [Forbid("drawing an attack")],
    "invisible": lambda _: CONDITIONS["Invisible"].rules,
    "unhealing": lambda _: [Forbid("healing"), Immune("affliction", "temporary life")],
}
# What a trait does while its monster bears the effect that is named after it.
_SET_OFF: dict[str, Callable[[Trait], list[Rule]]] = {
    "flinch": lambda trait: [*_edges(trait, DOWN), *([Add("speed", -trait.amount)] if trait.amount else [])],
    "reckless": lambda _: [Edge("attack", UP, when=("melee", "weapon")), Edge("attacked", UP)],
}


def _plain(monster: Monster) -> Iterator[tuple[str, list[Rule]]]:
    """Those that have a field of their own."""
    if monster.pack_tactics:
        yield "Pack Tactics", [Edge("attack", UP, when=("ally beside the target",))]
    if monster.magic_resistance:
        yield "Magic Resistance", [Edge("save", UP, when=("magical",))]
    if monster.undead_fortitude:
        yield "Undead Fortitude", [Survive("falling", "con", 5, unless=("critical", "radiant"))]
    if monster.regeneration:
        rises = any(trait.does == "rise" for trait in monster.traits)
        states = ("standing", "rising") if rises else ("standing",)
        yield "Regeneration", [Heal("turn start", *monster.regeneration, when=(state,)) for state in states]
    if monster.nimble:
        yield "Nimble", [Allow(QUICK_WAYS[way]) for way in monster.nimble]


def of(monster: Monster, effects: Iterable[Effect]) -> dict[str, list[Rule]]:
    """By the trait's name."""
    found = dict(_plain(monster))
    borne = {key(effect.name) for effect in effects} if monster.traits else set()
    for trait in monster.traits:
        rules = found.setdefault(trait.name, [])
        if trait.given not in LIGHTS or any(key(light) in borne for light in LIGHTS[trait.given]):
            rules += ENTRIES[trait.does](trait)
        if trait.does in _SET_OFF and key(trait.name) in borne:
            rules += _SET_OFF[trait.does](trait)
    return found
