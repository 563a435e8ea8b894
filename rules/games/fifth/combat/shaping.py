"""What a caster's features do to a spell: its range and targets, its damage and healing, and whom it spares."""

from collections.abc import Sequence

from rules import limits
from rules.dice import Part, Parts, spans, total
from rules.dice.notation import parse_amount
from rules.games.fifth.combat import active
from rules.games.fifth.combat.damage import DamageRoll
from rules.games.fifth.combat.state import sheet_of
from rules.games.fifth.library.tables import tables
from rules.games.fifth.model.grants import AddPerLevel
from rules.games.fifth.model.powers import Power
from rules.games.fifth.model.spell import FifthSpell
from rules.games.fifth.model.terms import MELEE_FEET, MINUTE
from rules.model.fight import Fighter
from rules.model.rule import Add, Allow, AtLeast, Maximise, Moment, Scale

# The moments at which `shaped` and `damage` look for rules.
_SHAPING: frozenset[Moment] = frozenset({"spell range", "spell targets", "half on a save", "spell duration"})
_HARMING: frozenset[Moment] = frozenset({"spell damage", "spell rerolls"})


def applies(caster: Fighter, spell: FifthSpell) -> bool:
    return spell.power.level is not None and not spell.own and bool(sheet_of(caster).classes)


def _facts(spell: FifthSpell) -> active.Facts:
    power = spell.power
    return {
        spell.name: True,
        "evocation": spell.name in tables().evocations,
        "cantrip": power.level == 0,
        "touch": power.feet == MELEE_FEET,
        "of 1st to 5th level": 1 <= (power.level or 0) <= 5,
        **{part.type: True for part in power.damage if part.type},
    }


def shaped(caster: Fighter, spell: FifthSpell, power: Power) -> Power:
    if _SHAPING.isdisjoint(active.on(caster)) or not applies(caster, spell):
        return power
    facts = _facts(spell)
    if feet := power.feet:
        for scale in active.find(caster, Scale, "spell range", facts):
            feet = int(feet * scale.rule.factor)
        floors = (least.rule.amount for least in active.find(caster, AtLeast, "spell range", facts))
        power = power.but(feet=max([feet, *floors]))
    if power.targets == 1 and power.feet and not power.area:
        power = power.but(targets=1 + total(active.terms(caster, "spell targets", facts)))
    if power.save and active.find(caster, Allow, "half on a save", facts):
        power = power.but(half=True)
    for scale in active.find(caster, Scale, "spell duration", facts):
        longer = (i.but(rounds=_longer(i.rounds, scale.rule.factor)) for i in power.inflicts)
        power = power.but(inflicts=tuple(longer), rounds=_longer(power.rounds, scale.rule.factor))
    return power


def _longer(rounds: int | None, factor: float) -> int | None:
    return min(int(rounds * factor), limits.ROUNDS) if rounds and rounds >= MINUTE else rounds


def damage(caster: Fighter, spell: FifthSpell, roll: DamageRoll, first: bool) -> DamageRoll:
    """What is added once goes with the `first` ray or dart."""
    if _HARMING.isdisjoint(active.on(caster)) or not (roll.packs and applies(caster, spell)):
        return roll
    facts, packs = _facts(spell), roll.packs
    for best in active.find(caster, Maximise, "spell damage", facts):
        most = (parse_amount(str(int(spans.span(pack.dice.terms).most))) for pack in packs)
        packs = tuple(pack._replace(dice=dice, label=best.told()) for pack, dice in zip(packs, most, strict=True))
    added = [add for add in active.find(caster, Add, "spell damage", facts) if first or not add.rule.once]
    bonus = packs[0].bonus + tuple(add.term(add.rule.amount) for add in added if add.rule.amount)
    rerolls = total(active.terms(caster, "spell rerolls", facts)) if first else 0
    return roll._replace(packs=(packs[0]._replace(bonus=bonus), *packs[1:]), rerolls=rerolls)


def healing(caster: Fighter, spell: FifthSpell, level: int | None, at: Moment) -> Parts:
    if not (level and applies(caster, spell)):
        return ()
    return tuple(Part(add.name, add.rule.amount + level) for add in active.find(caster, AddPerLevel, at))


def spares_friends(caster: Fighter, spell: FifthSpell) -> str | None:
    """The feature that keeps this spell's area off them, if any does."""
    if not (spell.power.area and spell.power.save and applies(caster, spell)):
        return None
    return next((allowed.name for allowed in active.find(caster, Allow, "sparing friends", _facts(spell))), None)


def spared(caster: Fighter, spell: FifthSpell, level: int | None, targets: Sequence[Fighter]) -> list[Fighter]:
    """The weakest first. It is for others, and never the caster."""
    if not spares_friends(caster, spell):
        return []
    friends = [target for target in targets if target.side == caster.side and target.id != caster.id]
    return sorted(friends, key=lambda friend: friend.life)[: 1 + (level or 0)]
