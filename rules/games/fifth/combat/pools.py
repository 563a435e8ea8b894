"""What is left of a fighter's pools, and whether a feature that draws on one can be used now."""

from rules.core.play import Play
from rules.games.fifth.combat.state import sheet_of, turn_of
from rules.games.fifth.model.grants import UNLIMITED, RegainSlot, SpendSlot, Use
from rules.games.fifth.model.spell import FifthSpell
from rules.model.fight import Fighter
from rules.parsing.names import key

_NEEDS = {
    "yet to attack": "comes before the turn's first attack",
    "attacked": "comes after an attack",
    "on a map": "needs a map",
    "in a fight": "is for their turn in a fight",
    "a spell to come": "comes before a spell",
}


def spent(fighter: Fighter, pool: str) -> int:
    return fighter.spent.get(key(pool), 0)


def left(fighter: Fighter, pool: str) -> int:
    """A monster's trait has no pool on its sheet, and one use."""
    known = sheet_of(fighter).features.pools.get(pool)
    return max(0, (known.size if known else 1) - spent(fighter, pool))


def spend(play: Play, fighter: Fighter, pool: str, amount: int = 1) -> None:
    """Less than nothing is given back."""
    fighter = play.current(fighter)
    others = {name: count for name, count in fighter.spent.items() if name != key(pool)}
    count = spent(fighter, pool) + amount
    play.change(fighter, spent=others | {key(pool): count} if count > 0 else others)


def has_limit(fighter: Fighter, pool: str) -> bool:
    known = sheet_of(fighter).features.pools.get(pool)
    return known is None or known.size < UNLIMITED


def balance(fighter: Fighter, pool: str) -> str:
    return f"{pool}: {left(fighter, pool)} left" if has_limit(fighter, pool) else ""


def use_of(fighter: Fighter, spell: FifthSpell) -> Use | None:
    return sheet_of(fighter).features.uses.get(spell.name)


def hindrance(fighter: Fighter, use: Use) -> str | None:
    """Why it cannot be used now, its time and its pool apart."""
    turn, power = turn_of(fighter), use.spell.power
    state = power.inflicts[0].name if power.feet == 0 and power.helpful and power.inflicts else None
    if any(effect.name == state for effect in fighter.effects):
        return f"adds nothing to the {state} that they have"
    facts = {
        "yet to attack": not (fighter.attacks_made or turn.acted),
        "attacked": bool(turn.made),
        "on a map": fighter.square is not None,
        "in a fight": fighter.turn == "up",
        "a spell to come": not (turn.acted and turn.bonus),
    }
    return next((_NEEDS[fact] for fact in use.when if not facts[fact]), None)


def slots_to_trade(fighter: Fighter, rule: RegainSlot | SpendSlot, slots_left: list[int]) -> list[int]:
    """The levels that could be bought back, or else sold."""
    if isinstance(rule, SpendSlot):
        return [level for level, count in enumerate(slots_left, 1) if count and spent(fighter, rule.pool)]
    rows = zip(sheet_of(fighter).slots, slots_left, rule.prices, strict=False)
    return [
        level for level, (had, count, price) in enumerate(rows, 1) if count < had and price <= left(fighter, rule.pool)
    ]
