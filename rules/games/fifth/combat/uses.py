"""What a feature that is chosen before a roll costs, and what it does beyond its power."""

from collections.abc import Mapping, Sequence

from rules.core import attacks
from rules.core.movement import ground
from rules.core.play import Play
from rules.core.system import Blow
from rules.games.fifth.combat import conditions, economy, pools, shapes, space
from rules.games.fifth.combat.state import change_turn, remark, sheet_of, spend_slot, turn_of
from rules.games.fifth.model import terms
from rules.games.fifth.model.grants import Gain, RegainSlot, SpendSlot, Sweep, TakeShape, Use
from rules.games.fifth.model.spell import FifthSpell
from rules.model.fight import Fighter
from rules.refusal import Refusal, listing

SHAPE = "shape"  # among a casting's options: the beast
_SWEPT_WITH_NO_MAP = 2


def as_used(fighter: Fighter, use: Use, spell: FifthSpell, targets: Sequence[Fighter]) -> tuple[FifthSpell, int]:
    """With what it takes from its pool. One that heals by amount takes no more than does any good."""
    if use.for_another and any(target.id == fighter.id for target in targets):
        raise Refusal(f"{spell.name} is for someone else. Name an ally.")
    if not (use.by_amount and use.pool):
        return spell, use.cost
    left = pools.left(fighter, use.pool)
    if spell.heal and not (spell.heal.isdecimal() and 0 < int(spell.heal) <= left):
        raise Refusal(f"{fighter.name} has {left} left of {use.pool}. Give heal as a number from 1 to {left}.")
    wounds = max((target.healable for target in targets), default=0)
    amount = min(int(spell.heal or left), max(1, wounds))
    return spell.but(heal=str(amount)), amount


def perform(play: Play, fighter: Fighter, use: Use, options: Mapping[str, object]) -> None:
    for rule in use.does:
        fighter = play.current(fighter)
        if isinstance(rule, Gain):
            _gain(play, fighter, rule)
        elif isinstance(rule, RegainSlot | SpendSlot):
            _trade(play, fighter, rule, options.get("level"))
        elif isinstance(rule, TakeShape):
            shapes.take(play, fighter, rule.beasts, str(options.get(SHAPE) or "") or None)
        elif isinstance(rule, Sweep):
            _sweep(play, fighter, rule, use.spell.name)


def _gain(play: Play, fighter: Fighter, gain: Gain) -> None:
    turn = turn_of(fighter)
    changes: dict[str, dict[str, object]] = {
        "action": {"surges": turn.surges + gain.count},
        "unarmed strike": {"strikes": turn.strikes + gain.count},
        "dodge": {"dodging": True},
        "dash": {"dashes": turn.one_more_dash},
        "disengage": {"disengaged": True},
    }
    change_turn(play, fighter, **changes[gain.what])


def _trade(play: Play, fighter: Fighter, rule: RegainSlot | SpendSlot, asked: object) -> None:
    possible = pools.slots_to_trade(fighter, rule, economy.slots_left(fighter))
    level = asked if isinstance(asked, int) else min(possible, default=0)
    if level not in possible:
        levels = listing(map(str, possible), "or") or "none"
        raise Refusal(
            f"{fighter.name} cannot do that with a slot of level {level}. The levels that they can: {levels}."
        )
    buying = isinstance(rule, RegainSlot)
    spend_slot(play, fighter, level, -1 if buying else 1)
    pools.spend(play, fighter, rule.pool, rule.prices[level - 1] if isinstance(rule, RegainSlot) else -level)
    said = f"{terms.ordinal(level)}-level slot. {pools.balance(play.current(fighter), rule.pool)}"
    play.emit(remark(fighter, "slot regained" if buying else "slot given up", said))


def _sweep(play: Play, fighter: Fighter, rule: Sweep, name: str) -> None:
    sheet, fight = sheet_of(fighter), play.fight
    suited = [n for n, arm in enumerate(sheet.weapons) if (arm.reach if rule.melee else arm.near)]
    target, charmer = play.public.obvious_target(fighter), conditions.charmer_of(fighter)
    centre = fighter if rule.melee else target
    if not suited or centre is None:
        raise Refusal(f"{name} needs an enemy, and a {'melee' if rule.melee else 'ranged'} weapon.")
    weapon = fighter.weapon if fighter.weapon in suited else suited[0]
    enemies = [
        enemy
        for enemy in sorted(
            play.public.enemies(fighter), key=lambda enemy: (ground.feet(centre, enemy), enemy != target)
        )
        if enemy.id != charmer
        and space.within(fight, centre, enemy, rule.within)
        and space.within(fight, fighter, enemy, sheet.arm(weapon).furthest)
    ]
    if not enemies:
        raise Refusal(f"No enemy is within reach of {name}. Move first.")
    for enemy in enemies if fight.grid else enemies[:_SWEPT_WITH_NO_MAP]:
        if play.current(fighter).standing and play.current(enemy).standing:
            attacks.strike(
                play, play.change(fighter, weapon=weapon), play.current(enemy), Blow(free=True, occasion=name)
            )
