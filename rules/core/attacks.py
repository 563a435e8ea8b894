"""What an attack involves in any game, around the game's own rolls."""

from functools import partial

from rules.core import harm
from rules.core.flow import turns
from rules.core.movement import ground
from rules.core.play import Play, who
from rules.core.reactions import asking, protecting, triggers, wards
from rules.core.system import Blow
from rules.core.view import in_sight
from rules.model.events import Revealed
from rules.model.fight import Fighter
from rules.model.reaction_events import Forestalled, Interposed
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
    if not target.in_play:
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
    system = play.system
    if not system.readied_follows and (watchers := triggers.watching(play, attacker, "attacks")):
        if _is_forestalled(play, attacker, target, blow, watchers):
            return
        attacker, target = play.current(attacker), play.current(target)
    if not in_sight(attacker):
        blow, attacker = blow._replace(surprise=True), reveal(play, attacker)
    if blow.surprise:
        blow = blow._replace(unseen=True)
    elif play.fight.ambushes(attacker, target) and not blow.free:
        blow = blow._replace(surprise=True)
    play.require_nameable(attacker, target)
    if blow.distance is None:
        ground.require_clear_line(play.fight, attacker, target)
    outer, play.rolling_for = play.rolling_for, f"attack {attacker.id} {attacker.attacks_made}"
    _land(play, attacker, target, blow)
    play.rolling_for = outer
    if system.readied_follows and (watchers := triggers.watching(play, attacker, "attacks")):
        triggers.set_off(play, attacker, watchers)
    if blow.free:
        return
    attacker = play.change(
        attacker, attacks_made=attacker.attacks_made + 1, committed=True, last_target=target.id, cast_last=False
    )
    system.after_attack(play, attacker)


def _is_forestalled(play: Play, attacker: Fighter, target: Fighter, blow: Blow, watchers: list[Fighter]) -> bool:
    """By the readied actions that it sets off. One whose target they kill may choose another."""
    if not triggers.ahead_of(play, attacker, watchers, lambda: strike(play, attacker, target, blow)):
        return False
    attacker = play.current(attacker)
    able = play.system.is_alert(play.fight, attacker)
    if able and play.current(target).status != "dead":
        return False
    play.emit(Forestalled(who=who(attacker), deed="attack"))
    if attacker.turn == "up" and not blow.free:
        if able:
            play.renewed.add(attacker.id)
        else:
            turns.end_turn(play, attacker)
    return True


def _land(play: Play, attacker: Fighter, target: Fighter, blow: Blow) -> None:
    system = play.system
    if protector := protecting.protector_of(play, target, attacker):
        target, blow = _turn_aside(play, attacker, target, protector, blow)
    if asking.reactions_of(target) or asking.reactions_of(attacker):
        suits = partial(system.ward_suits, play.fight, attacker, target, blow)
        wards.attack(
            play,
            attacker,
            target,
            lambda: system.attack(play, play.current(attacker), play.current(target), blow),
            suits,
        )
        asking.answer_harm(play, target, attacker)
    else:
        system.attack(play, attacker, target, blow)
    harm.note_attack(play, target, attacker)


def _turn_aside(play: Play, attacker: Fighter, ally: Fighter, protector: Fighter, blow: Blow) -> tuple[Fighter, Blow]:
    """The protector is as near as the ally was. It stays aimed at the ally if the game refuses either."""
    feet, aside = ground.feet(attacker, ally), blow
    if blow.distance is None and play.system.measures(play.fight) and ground.feet(attacker, protector) > feet:
        aside = blow._replace(distance=feet)
    try:
        triggers.rehearse(play, lambda: play.system.attack(play, attacker, ally, blow))
        triggers.rehearse(play, lambda: play.system.attack(play, attacker, protector, aside))
    except Refusal:
        return ally, blow
    play.emit(Interposed(who=who(protector), ally=who(ally)))
    return protector, aside


def turned_aside(play: Play, attacker: Fighter, target: Fighter) -> Fighter:
    """Whom a spell's attack roll is made against, in a game that has them."""
    if protector := protecting.protector_of(play, target, attacker):
        play.emit(Interposed(who=who(protector), ally=who(target)))
    return protector or target
