"""Quad's opposed roll, in melee and at a distance, and its exact odds."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.core import damage_rules, harm
from rules.core.attacks import weapons_at_hand
from rules.core.effects import helplessness
from rules.core.movement import ground
from rules.core.play import Play, who
from rules.core.system import Blow, Odds, System
from rules.core.veiling import MARGIN
from rules.dice import Part, Parts, nonzero, rolled, total
from rules.games.quad import gear
from rules.games.quad.sheet import QuadKit, QuadSheet, Role
from rules.model.events import Attacked, FighterEvent, Sum, Waived, Working
from rules.model.fight import Fighter
from rules.model.sheet import Lying
from rules.refusal import Refusal
from rules.wording import Line, word
from rules.wording.text import plain

DIE = 6
Manner = Literal["melee", "shot", "thrown"]


class Disarmed(FighterEvent):
    kind: Literal["disarmed"] = "disarmed"
    weapon: str
    holding: str | None


@word.register
def _disarmed(event: Disarmed, system: System) -> Line:
    now = f"now holds the {plain(event.holding)}" if event.holding else "is now empty-handed"
    return Line(f"The {plain(event.weapon)} lies where it fell, and {plain(event.who.name)} {now}")


def sheet_of(fighter: Fighter) -> QuadSheet:
    assert isinstance(fighter.sheet, QuadSheet)
    return fighter.sheet


def kit_of(fighter: Fighter) -> QuadKit:
    assert isinstance(fighter.kit, QuadKit)
    return fighter.kit


def gap(one: Fighter, other: Fighter) -> int:
    return ground.feet(one, other)


def use_of(fighter: Fighter) -> str:
    return "melee" if fighter.weapon is None else sheet_of(fighter).weapons[fighter.weapon].arm.use


def manner_at(fighter: Fighter, feet: int) -> Manner | None:
    """How the weapon in hand attacks at this distance, if it reaches."""
    if feet <= gear.MELEE_FEET:
        return "melee"
    if feet > gear.RANGES[use_of(fighter)]:
        return None
    return "thrown" if use_of(fighter) == "thrown" else "shot"


class Contest(NamedTuple):
    """Both sides' modifiers, before the dice."""

    manner: Manner
    attack: Parts
    defense: Parts
    resisted: bool  # a fighter who is down or helpless rolls no die and hurts nobody

    def margins(self) -> Counter[int]:
        """How many of the equally likely rolls give each margin, in the attacker's favour."""
        edge = total(self.attack) - total(self.defense)
        answers = range(1, DIE + 1) if self.resisted else [0]
        return Counter(edge + own - answer for own in range(1, DIE + 1) for answer in answers)

    @property
    def best_margin(self) -> int:
        return total(self.attack) + DIE - total(self.defense) - self.resisted

    @property
    def risky(self) -> bool:
        return self.manner == "melee" and self.resisted


_sheet_modifiers = lru_cache(maxsize=256)(QuadSheet.modifiers)  # the autopilot weighs each weapon, every turn


def _modifiers(fighter: Fighter, role: Role) -> Parts:
    own = _sheet_modifiers(fighter.sheet, role, fighter.weapon, kit_of(fighter).mounted)
    return own + fighter.effect_modifiers if fighter.effects else own


def contest(
    attacker: Fighter,
    target: Fighter,
    manner: Manner,
    modifier: int = 0,
    improvised: str | None = None,
    covered: bool = False,
) -> Contest:
    melee = manner == "melee"
    attack = _modifiers(attacker.but(weapon=None) if improvised else attacker, "melee" if melee else "shooting")
    if improvised:
        attack += (Part(f"{improvised}, improvised", gear.WEAPON_VALUES["improvised"]),)
    if modifier:
        attack += (Part("modifier", modifier),)
    cover = (Part("cover", gear.COVER),) if covered and not melee else ()
    if not target.standing or helplessness(target):
        return Contest(manner, attack, nonzero(sheet_of(target).armour_against()) + cover, False)
    defense = _modifiers(target, "melee" if melee else "shot at") + target.effect_parts("defense")
    return Contest(manner, attack, defense + cover, True)


def _damage(play: Play, margin: int, striker: Fighter, victim: Fighter, manner: Manner) -> Parts:
    parts = (Part(MARGIN, margin), *victim.effect_parts("armour", -1))
    return damage_rules.between(striker, victim, melee=manner == "melee").applied_to(parts, play.dice)


def _dealt(margins: Mapping[int, int], striker: Fighter, victim: Fighter, manner: Manner) -> dict[int, float]:
    """From how many rolls give each margin in the striker's favour, how many give each amount of damage."""
    armour = total(victim.effect_parts("armour"))
    won = {margin - armour: n for margin, n in margins.items() if margin > 0}
    return damage_rules.between(striker, victim, melee=manner == "melee").spread(won)


def roughly_dealt(margins: Mapping[int, int], striker: Fighter, victim: Fighter, manner: Manner) -> float:
    """The damage of all those rolls together, with an effect's dice at their average."""
    armour = total(victim.effect_parts("armour"))
    average = damage_rules.between(striker, victim, melee=manner == "melee").average
    return sum(n * max(0, average(margin - armour)) for margin, n in margins.items() if margin > 0)


def attack(play: Play, attacker: Fighter, target: Fighter, blow: Blow) -> None:
    feet = gap(attacker, target) if blow.distance is None else blow.distance
    manner = _improvised_manner(target, feet) if blow.improvised else manner_at(attacker, feet)
    if manner is None:
        raise out_of_reach(attacker, target, feet)
    odds = contest(attacker, target, manner, blow.modifier or 0, blow.improvised, ground.covered(play.fight, target))
    own = (rolled(play.dice, DIE), *odds.attack)
    answer = (rolled(play.dice, DIE), *odds.defense) if odds.resisted else odds.defense
    rolls = total(own), total(answer)
    margin = rolls[0] - rolls[1]
    outcome = _outcome(margin, odds.risky)
    victim, striker = (attacker, target) if outcome == "countered" else (target, attacker)
    parts = _damage(play, abs(margin), striker, victim, manner) if outcome in ("hit", "countered") else ()
    damage = max(0, total(parts))
    if play.watched:
        working: list[Working] = [
            Sum(label=attacker.name, parts=own, value=rolls[0]),
            Sum(label=target.name, parts=answer, value=rolls[1]),
        ]
        if target.standing and (cause := helplessness(target)):
            working.append(Waived(label="Their die", cause=f"helpless ({cause})"))
        if len(parts) > 1:
            working.append(Sum(label="Damage", parts=parts, value=damage))
        play.emit(
            Attacked(
                who=who(attacker),
                target=who(target),
                weapon=blow.improvised or attacker.weapon_name,
                outcome=outcome,
                damage=damage,
                working=tuple(working),
                manner=manner,
                feet=feet if manner != "melee" or blow.distance is not None else None,
                surprise=blow.surprise,
                free=blow.free and not blow.occasion,
            )
        )
    harm.wound(play, victim, damage, striker)
    if manner == "thrown" and not blow.improvised:
        _let_go(play, attacker, target)


def _outcome(margin: int, risky: bool) -> Literal["hit", "tie", "countered", "miss"]:
    if margin > 0:
        return "hit"
    if not risky:
        return "miss"
    return "countered" if margin else "tie"


def _improvised_manner(target: Fighter, feet: int) -> Manner:
    if feet > gear.RANGES["thrown"]:
        raise Refusal(f"{target.name} is {feet} ft away, and a throw reaches {gear.RANGES['thrown']} ft. Use /move.")
    return "melee" if feet <= gear.MELEE_FEET else "thrown"


def reach_of(fighter: Fighter) -> str:
    held = "bare hands reach" if fighter.weapon is None else f"the {fighter.weapon_name} reaches"
    return f"{held} {gear.RANGES[use_of(fighter)]} ft"


def out_of_reach(attacker: Fighter, target: Fighter, feet: int) -> Refusal:
    longer = [name for name, n in weapons_at_hand(attacker).items() if manner_at(attacker.but(weapon=n), feet)]
    advice = f"Attack with weapon:{longer[0]}, or use /move." if longer else f"Use /move toward:{target.name} first."
    return Refusal(f"{target.name} is {feet} ft away, and {reach_of(attacker)}. {advice}")


def _let_go(play: Play, thrower: Fighter, target: Fighter) -> None:
    assert thrower.weapon is not None
    kit = kit_of(thrower)
    kit = kit.leaving([*kit.lying, Lying(thrower.weapon, target.position, target.square)])
    count = len(thrower.sheet.weapons)
    following = ((thrower.weapon + step) % count for step in range(1, count))
    after = play.change(thrower, kit=kit, weapon=next(filter(kit.carries, following), None))
    holding = None if after.weapon is None else after.weapon_name
    play.emit(Disarmed(who=who(thrower), weapon=thrower.weapon_name, holding=holding))


def odds(
    attacker: Fighter, target: Fighter, weapon_chosen: bool, covered: bool = False, walled_off: bool = False
) -> list[Odds]:
    """Each weapon from where the fighter stands, or from as near as it needs."""
    weapons = {attacker.weapon_name: attacker.weapon} if weapon_chosen else weapons_at_hand(attacker)
    feet, found = gap(attacker, target), []
    for name, weapon in weapons.items():
        armed = attacker.but(weapon=weapon)
        reach = gear.RANGES[use_of(armed)]
        manner = manner_at(armed, min(feet, reach))
        assert manner is not None
        rolls = contest(armed, target, manner, covered=covered)
        margins = rolls.margins()
        blows = _dealt(margins, armed, target, manner).items()
        lost = {-margin: n for margin, n in margins.items() if rolls.risky}
        answered = [n for dealt, n in _dealt(lost, target, armed, manner).items() if dealt]
        assumes = f"Out of reach now: {target.name} is {feet} ft away" if feet > reach else ""
        found.append(
            Odds(
                way=f"{name} {_way(armed, manner, feet, walled_off)}",
                hit=sum(n for margin, n in margins.items() if margin > 0) / margins.total(),
                damage=sum(n * dealt for dealt, n in blows) / margins.total(),
                drop=sum(n for dealt, n in blows if dealt >= target.life > 0) / margins.total(),
                hurt_back=sum(answered) / margins.total(),
                assumes="Out of reach now: a wall is in the way" if walled_off else assumes,
            )
        )
    return found


def _way(armed: Fighter, manner: Manner, feet: int, walled_off: bool) -> str:
    reach = gear.RANGES[use_of(armed)]
    where = "in melee" if manner == "melee" else f"at {min(feet, reach)} ft"
    if feet > reach:
        return f"{where}, after closing in"
    if walled_off:
        return f"{where}, given a clear line"
    if manner == "melee" and use_of(armed) == "ranged":
        return f"{where}, as an improvised club"
    return where
