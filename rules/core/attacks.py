"""What an attack involves in any game, around the game's own rolls."""

from rules.core import harm
from rules.core.flow import turns
from rules.core.movement import ground
from rules.core.play import Play, who
from rules.core.system import Blow
from rules.core.view import in_sight
from rules.model.events import Revealed
from rules.model.fight import Fighter
from rules.parsing.names import pick
from rules.refusal import Refusal


def weapons_at_hand(fighter: Fighter) -> dict[str, int | None]:
    """By name. Of two alike, the one already in hand."""
    weapons: dict[str, int | None] = {}
    for index, weapon in enumerate(fighter.sheet.weapons):
        if fighter.kit.carries(index) and (weapon.name not in weapons or index == fighter.weapon):
            weapons[weapon.name] = index
    if fighter.sheet.fights_unarmed:
        weapons["unarmed"] = None
    return weapons


def find_weapon(fighter: Fighter, typed: str) -> int | None:
    thrown = not all(map(fighter.kit.carries, range(len(fighter.sheet.weapons))))
    hint = "To attack with something just picked up, use /attack with improvised instead."
    if thrown:
        hint = "A thrown weapon must be fetched first, with /gear action:retrieve."
    if spell := fighter.sheet.spell(typed):
        hint = f"{spell.name} is used with /cast."
    return pick(typed, weapons_at_hand(fighter), f"weapon at hand for {fighter.name}", hint)


def require_target(attacker: Fighter, target: Fighter) -> None:
    if target.id == attacker.id:
        raise Refusal(f"{attacker.name} cannot attack themselves. Choose another target.")
    if target.status not in ("up", "down"):
        state = "is dead" if target.status == "dead" else f"has {target.status}"
        raise Refusal(f"{target.name} {state}. Choose another target.")


def reveal(play: Play, fighter: Fighter) -> Fighter:
    fighter = play.change(fighter, hidden=False)
    play.emit(Revealed(who=who(fighter)))
    return fighter


def strike(play: Play, attacker: Fighter, target: Fighter, blow: Blow) -> None:
    attacker = play.current(attacker)
    require_target(attacker, target)
    turns.note_fighting(play)
    if not in_sight(attacker):
        blow, attacker = blow._replace(surprise=True), reveal(play, attacker)
    if blow.surprise:
        blow = blow._replace(unseen=True)
    elif play.fight.ambushes(attacker, target) and not blow.free:
        blow = blow._replace(surprise=True)
    play.require_nameable(attacker, target)
    if blow.distance is None:
        ground.require_clear_line(play.fight, attacker, target)
    play.system.attack(play, attacker, target, blow)
    harm.note_attack(play, target, attacker)
    if blow.free:
        return
    attacker = play.change(
        attacker, attacks_made=attacker.attacks_made + 1, committed=True, last_target=target.id, cast_last=False
    )
    play.system.after_attack(play, attacker)
