"""Turns that nobody is there to take: orders, the autopilot, absent players and missed deadlines."""

import math
from collections import Counter
from collections.abc import Callable, Iterator

from rules.core import aiming, closing, ground, speech, spells, turns
from rules.core.attacks import weapons_at_hand
from rules.core.play import Play, who
from rules.core.view import condition, in_sight
from rules.core.walking import Walker
from rules.model.events import Obstacle, OrderDropped, Paused, Reason
from rules.model.fight import Fighter
from rules.model.grid import SQUARE_FEET
from rules.model.spell import Spell
from rules.model.table import Order
from rules.refusal import Refusal

UNATTENDED_ROUNDS = 20  # how long play goes on with no player standing
CASTING_FEET = 30  # how near a caster comes, to get round a wall
_WEAKEST_FIRST = ("bloodied", "hurt", "unhurt")


def carry_on(play: Play) -> None:
    """Plays up to the next human decision, or stops when a whole round has had none."""
    if owed := play.table.unfinished:
        play.change_table(unfinished=None)
        turns.advance(play, owed.skips_until)
        settle_overdue(play, owed.overdue)
        if owed.npcs_until is not None:
            play_npcs(play, owed.npcs_until)
    while play.fight.phase == "fighting" and not (play.table.paused or play.table.rewound or play.fight.decided):
        if play.table.unfinished:
            return
        due = [(fighter, reason) for fighter in play.fight.up if (reason := _reason(play, fighter))]
        if not any(reason == "order" for _, reason in due) and _should_pause(play, bool(due)):
            play.change_table(paused="idle")
            play.emit(Paused(why="idle"))
            play.called.update(fighter.id for fighter in play.fight.up)
        elif due and not play.breaks_off():
            take_turn(play, *due[0])
        else:
            return


def play_npcs(play: Play, last_round: int) -> None:
    """Until no NPC is up."""
    while play.fight.round <= last_round and not play.fight.decided and not play.breaks_off(npcs_until=last_round):
        npc = next((fighter for fighter in play.fight.up if not fighter.player), None)
        if npc is None:
            break
        take_turn(play, npc, "order" if npc.id in play.table.queued else "autopilot")
    play.change_table(attended_round=max(play.table.attended_round, play.fight.round - 1))


def settle_overdue(play: Play, overdue: tuple[int, ...]) -> list[Fighter]:
    """Plays the turns whose deadline has passed, and gives those that no order covered."""
    round_ = play.fight.round
    late: list[Fighter] = []
    for index, id_ in enumerate(overdue):
        if play.breaks_off(overdue=overdue[index:]):
            return late + [f for f in play.fight.up if f.id in overdue[index:] and f.id not in play.table.queued]
        for reason in ("order", "deadline"):
            fighter = play.fight.get(id_)
            if not fighter or fighter.turn != "up" or play.fight.round != round_ or play.fight.decided:
                break
            if reason == "deadline":
                late.append(fighter)
                take_turn(play, fighter, "deadline")
            elif id_ in play.table.queued:
                take_turn(play, fighter, "order")
    return late


def _should_pause(play: Play, due: bool) -> bool:
    """Only where a person is up to carry on. With no player left standing, that is a GM, sooner or later."""
    fight, table = play.fight, play.table
    if not nobody_is_playing(play) or not (due or table.settings.deadline):
        return False
    if any(fighter.player and fighter.standing for fighter in fight.fighters):
        if any(fighter.player for fighter in fight.up):
            return True
    elif not due:
        return True
    return fight.round > table.attended_round + UNATTENDED_ROUNDS


def nobody_is_playing(play: Play) -> bool:
    return play.fight.round > play.table.attended_round + 1


def _reason(play: Play, fighter: Fighter) -> Reason | None:
    table = play.table
    if fighter.id in table.queued and fighter.standing:
        return "order"
    if not fighter.player and table.settings.autopilot:
        return "autopilot"
    users = (fighter.player,) if fighter.player else table.gms
    return "away" if all(user in table.seats and table.seats[user].away for user in users) else None


def take_turn(play: Play, fighter: Fighter, reason: Reason) -> None:
    """Only a queued order may leave the fighter up, for their player to decide."""
    play.automatic = reason
    turns.note_fighting(play)
    if not fighter.standing:
        play.system.guard(play, fighter)
    elif reason == "order":
        play.change_table(attended_round=play.fight.round)
        _follow_queued(play, fighter)
    elif standing := play.table.standing.get(fighter.id):
        play.automatic = "standing"
        _follow_standing(play, fighter, standing)
    elif fighter.player:
        play.system.guard(play, fighter)
    else:
        autopilot(play, fighter)
    play.automatic = None
    turns.advance(play)


def autopilot(play: Play, fighter: Fighter) -> None:
    with _IfPossible(play):
        if not play.system.open_turn(play, fighter, lambda: _sensible_target(play, play.current(fighter), True)):
            _cast_if_best(play, fighter)
    _fight(play, fighter, lambda me: _sensible_target(play, me, choose_weapon=True), choose_weapon=True)
    _finish(play, fighter)


def _cast_if_best(play: Play, fighter: Fighter) -> None:
    if not (fighter.sheet.spells and _may_cast(play, fighter)):
        return
    if closing.on_map(play.system, play.fight):
        fighter = _find_a_line(play, fighter)
    if _may_cast(play, fighter) and _still_up(play, fighter):
        enemy = _sensible_target(play, fighter, choose_weapon=True)
        with _IfPossible(play):
            if chosen := aiming.choose(play.fight, play.public, play.system, fighter, enemy):
                _cast(play, fighter, *chosen)


def _find_a_line(play: Play, fighter: Fighter) -> Fighter:
    """A caster with a wall before every enemy, and nobody to heal, goes only as far as a clear line."""
    enemies, system = play.public.enemies(fighter), play.system
    if (
        all(ground.walled_off(play.fight, fighter, enemy) for enemy in enemies)
        and any(spell.harmful for spell in spells.castable(system, fighter))
        and not aiming.choose(play.fight, play.public, system, fighter, None)
        and (nearest := next(Walker(play.fight, fighter).by_distance(enemies), None))
    ):
        closing.close_in(play, fighter, nearest, CASTING_FEET)
    return play.current(fighter)


class _IfPossible:
    """A refusal here would fall on whoever acted last, and would stop the fight for good. So it is just not done."""

    def __init__(self, play: Play) -> None:
        self._play, self._fight, self._told = play, play.fight, len(play.events)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if not isinstance(error, Refusal):
            return False
        self._play.fight = self._fight
        del self._play.events[self._told :]
        return True


def _may_cast(play: Play, fighter: Fighter) -> bool:
    return play.system.may_cast(fighter) and not turns.hindrance(fighter)


def _cast(play: Play, fighter: Fighter, spell: Spell, target: Fighter, spread: bool = False) -> None:
    """With `spread`, a game that has areas may find more targets."""
    targets = play.system.aim(play, fighter, spell, {}) if spread and spell.harmful else None
    spells.cast(play, fighter, spell, targets or ([target] if spell.needs_target else []))
    play.system.after_casting(play, play.current(fighter))


def _cast_by_order(play: Play, fighter: Fighter, order: Order) -> Order | None:
    """Gives the order to attack that takes its place, if the spell is spent or needless."""
    spell = fighter.sheet.spell(order.spell or "")
    if spell and spell in spells.timely(play.system, fighter) and _may_cast(play, fighter):
        possible = {f.id: f for f in aiming.candidates(play.fight, play.public, play.system, fighter, spell)}
        named = [possible[id_] for id_ in (order.target, order.fallback) if id_ in possible]
        target = next((f for f in named if aiming.would_work(spell, f)), None)
        if target is None and (order.target is None or play.automatic == "standing"):
            target = aiming.best_target(play.fight, play.public, play.system, fighter, spell)
        if target:
            with _IfPossible(play):
                _cast(play, fighter, spell, target, spread=not named)
                if not _still_up(play, fighter):  # else it took less than the action, and an attack follows
                    return None
    hostile = spell is not None and spell.harmful
    return order.but(action="attack") if hostile else order.but(action="attack", target=None, fallback=None)


def _follow_queued(play: Play, fighter: Fighter) -> None:
    order, start, bloodied = play.table.queued[fighter.id], len(play.events), condition(fighter) == "bloodied"
    play.used_orders.setdefault(fighter.id, order)
    play.drop_orders(fighter)
    if order.turns > 1 and bloodied and not order.bloodied:
        _hand_back(play, fighter, "bloodied")
        return

    given = order
    if order.action == "cast":
        order = _cast_by_order(play, fighter, order) or order

    def target(me: Fighter) -> Fighter | None:
        if order.target is None:
            return _sensible_target(play, me, choose_weapon=False)
        return _first_possible(play, me, order.target, order.fallback)

    if order.action == "attack":
        armed = _armed(fighter, order)
        if armed is None or turns.hindrance(fighter) or target(armed) is None:
            _hand_back(play, fighter, _obstacle(play, fighter, order))
            return
        play.change(fighter, weapon=armed.weapon)
    if order.stance:
        play.system.adopt(play, play.current(fighter), order.stance)
    if order.action == "attack":
        _fight(play, fighter, target, choose_weapon=False)
    elif _still_up(play, fighter):
        _stand_by(play, fighter, order)
    if order.say:
        speech.lead_with(play, fighter, order.say, start)
    if _still_up(play, fighter) and not play.fight.decided:
        _hand_back(play, fighter, "finished")
    elif order.played + 1 < order.turns and not play.fight.decided:
        play.set_order(fighter.id, given.but(played=order.played + 1, bloodied=bloodied, say=None), standing=False)


def _obstacle(play: Play, fighter: Fighter, order: Order) -> Obstacle:
    if turns.hindrance(fighter):
        return "hindered"
    if _armed(fighter, order) is None:
        return "weapon"
    named = [other for other in play.public.fighters if other.id in (order.target, order.fallback)]
    targets = play.public.enemies(fighter) if order.target is None else named
    standing = [target for target in targets if target.standing]
    if standing and closing.on_map(play.system, play.fight):
        reach = play.system.reach(_armed(fighter, order) or fighter)
        if not any(closing.can_close(play.fight, fighter, target, reach) for target in standing):
            return "path"
    return "hopeless" if standing else "target"


def _hand_back(play: Play, fighter: Fighter, why: Obstacle) -> None:
    play.emit(OrderDropped(who=who(fighter), why=why))
    play.called.add(fighter.id)


def _follow_standing(play: Play, fighter: Fighter, order: Order) -> None:
    if order.defend_below is not None and fighter.life < order.defend_below:
        play.system.guard(play, fighter)
    elif order.action == "cast":
        if instead := _cast_by_order(play, fighter, order):
            _follow_standing(play, fighter, instead)
        _finish(play, fighter)
    elif order.action != "attack":
        _stand_by(play, fighter, order)
    else:
        play.change(fighter, weapon=(_armed(fighter, order) or fighter).weapon)
        _fight(
            play,
            fighter,
            lambda me: _first_possible(play, me, order.target) or _sensible_target(play, me, choose_weapon=False),
            choose_weapon=False,
        )
        _finish(play, fighter)


def _stand_by(play: Play, fighter: Fighter, order: Order) -> None:
    if order.action == "defend":
        play.system.guard(play, play.current(fighter))
    else:
        turns.pass_turn(play, fighter)


def _armed(fighter: Fighter, order: Order) -> Fighter | None:
    """The fighter holding the order's weapon, unless it is no longer at hand."""
    if order.weapon is None:
        return fighter
    weapons = weapons_at_hand(fighter)
    return fighter.but(weapon=weapons[order.weapon]) if order.weapon in weapons else None


def _still_up(play: Play, fighter: Fighter) -> bool:
    fighter = play.current(fighter)
    return fighter.turn == "up" and play.system.can_act(fighter)


def _fight(play: Play, fighter: Fighter, choose: Callable[[Fighter], Fighter | None], choose_weapon: bool) -> None:
    while _still_up(play, fighter) and not turns.hindrance(me := play.current(fighter)) and (target := choose(me)):
        play.system.press(play, me, target, choose_weapon)


def _finish(play: Play, fighter: Fighter) -> None:
    if _still_up(play, fighter) and not play.fight.decided:
        turns.pass_turn(play, fighter)


def _first_possible(play: Play, fighter: Fighter, *wanted: int | None) -> Fighter | None:
    for target in map(play.fight.get, wanted):
        if (
            target
            and target.standing
            and in_sight(target)
            and play.system.effort(play, fighter, target, False) is not None
        ):
            return target
    return None


def _by_preference(play: Play, fighter: Fighter) -> Iterator[Fighter]:
    """The enemies, from what anyone can see: not yet beset by their share, already engaged, weakest."""
    enemies, engaged = [], None
    marks: list[int | None] = []  # each ally's last target
    for other in play.fight.fighters:
        if other.status == "up" and in_sight(other):
            if other.side != fighter.side:
                enemies.append(other)
                if other.id == fighter.last_target:
                    engaged = other
            elif other.id != fighter.id:
                marks.append(other.last_target)
    share = math.ceil((len(marks) + 1) / (len(enemies) or 1))
    kept_to = engaged if engaged and marks.count(engaged.id) < share else None
    if kept_to:
        yield kept_to  # as a rule that settles it, and the rest need not be ranked
    beset = Counter(marks)

    def rank(enemy: Fighter) -> tuple[int, ...]:
        attackers = beset.get(enemy.id, 0)
        return attackers >= share, enemy is not engaged, _WEAKEST_FIRST.index(condition(enemy)), attackers

    yield from sorted([enemy for enemy in enemies if enemy is not kept_to], key=rank)


def _sensible_target(play: Play, fighter: Fighter, choose_weapon: bool) -> Fighter | None:
    """The first who can be hurt now, or else whoever is nearest to it."""
    ranked = _by_preference(play, fighter)
    if closing.on_map(play.system, play.fight):
        return _target_on_map(play, fighter, ranked, choose_weapon)
    best: tuple[int, Fighter] | None = None
    for enemy in ranked:
        effort = play.system.effort(play, fighter, enemy, choose_weapon)
        if effort == 0:
            return enemy
        if effort is not None and (best is None or effort < best[0]):
            best = effort, enemy
    return best[1] if best else None


def _target_on_map(play: Play, fighter: Fighter, ranked: Iterator[Fighter], choose_weapon: bool) -> Fighter | None:
    """The first who can be hurt from here, or else the nearest by path. The rest are never weighed."""
    system, weapons = play.system, weapons_at_hand(fighter).values() if choose_weapon else [fighter.weapon]
    reach = max(system.reach(fighter.but(weapon=weapon)) for weapon in weapons)
    enemies = []
    for enemy in ranked:
        enemies.append(enemy)
        if (
            ground.reaches(play.fight, fighter, enemy, reach)
            and system.effort(play, fighter, enemy, choose_weapon) == 0
        ):
            return enemy
    if system.stride(fighter, play.table.settings) < SQUARE_FEET:
        return None
    nearest_first = Walker(play.fight, fighter).by_distance(enemies)
    return next((e for e in nearest_first if system.effort(play, fighter, e, choose_weapon) is not None), None)
