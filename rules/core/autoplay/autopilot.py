"""A turn played with no instructions, and the steps of one that orders share."""

from collections.abc import Callable

from rules.core.autoplay.enemy_choice import sensible_target
from rules.core.flow import turns
from rules.core.magic import spell_choice, spells
from rules.core.movement import closing, ground
from rules.core.movement.walking import Walker
from rules.core.play import Play
from rules.model.fight import Fighter
from rules.model.spell import Spell
from rules.refusal import Refusal

CASTING_FEET = 30  # how near a caster comes, to get round a wall


def autopilot(play: Play, fighter: Fighter) -> None:
    with IfPossible(play):
        if not play.system.open_turn(play, fighter, lambda: sensible_target(play, play.current(fighter), True)):
            _cast_if_best(play, fighter)
    keep_attacking(play, fighter, lambda me: sensible_target(play, me, choose_weapon=True), choose_weapon=True)
    finish(play, fighter)


def _cast_if_best(play: Play, fighter: Fighter) -> None:
    if not (fighter.sheet.spells and may_cast(play, fighter)):
        return
    if closing.on_map(play.system, play.fight):
        fighter = _find_a_line(play, fighter)
    if may_cast(play, fighter) and still_up(play, fighter):
        enemy = sensible_target(play, fighter, choose_weapon=True)
        with IfPossible(play):
            if chosen := spell_choice.choose(play.fight, play.public, play.system, fighter, enemy):
                cast_at(play, fighter, *chosen)


def _find_a_line(play: Play, fighter: Fighter) -> Fighter:
    """A caster with a wall before every enemy, and nobody to heal, goes only as far as a clear line."""
    enemies, system = play.public.enemies(fighter), play.system
    if (
        all(ground.walled_off(play.fight, fighter, enemy) for enemy in enemies)
        and any(spell.harmful for spell in spells.castable(system, fighter))
        and not spell_choice.choose(play.fight, play.public, system, fighter, None)
        and (nearest := next(Walker(play.fight, fighter).by_distance(enemies), None))
    ):
        closing.close_in(play, fighter, nearest, CASTING_FEET)
    return play.current(fighter)


class IfPossible:
    """A refusal here would fall on whoever acted last, and would stop the fight for good. So it is just not done."""

    def __init__(self, play: Play) -> None:
        self._play, self._savepoint = play, play.savepoint()

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if not isinstance(error, Refusal):
            return False
        self._play.restore(self._savepoint)
        return True


def may_cast(play: Play, fighter: Fighter) -> bool:
    return play.system.may_cast(fighter) and not turns.hindrance(fighter)


def cast_at(play: Play, fighter: Fighter, spell: Spell, target: Fighter, spread: bool = False) -> None:
    """With `spread`, a game that has areas may find more targets."""
    targets = play.system.default_targets(play, fighter, spell, {}) if spread and spell.harmful else None
    spells.cast(play, fighter, spell, targets or ([target] if spell.needs_target else []))
    play.system.after_casting(play, play.current(fighter))


def still_up(play: Play, fighter: Fighter) -> bool:
    fighter = play.current(fighter)
    return fighter.turn == "up" and play.system.can_act(fighter)


def keep_attacking(
    play: Play, fighter: Fighter, choose: Callable[[Fighter], Fighter | None], choose_weapon: bool
) -> None:
    while still_up(play, fighter) and not turns.hindrance(me := play.current(fighter)) and (target := choose(me)):
        play.system.attack_or_approach(play, me, target, choose_weapon)


def finish(play: Play, fighter: Fighter) -> None:
    if still_up(play, fighter) and not play.fight.decided:
        turns.pass_turn(play, fighter)
