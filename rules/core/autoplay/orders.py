"""Following an order: one queued for this turn, or a standing one."""

from collections.abc import Callable

from rules.core import speech
from rules.core.attacks import weapons_at_hand
from rules.core.autoplay.autopilot import IfPossible, cast_at, finish, keep_attacking, may_cast, still_up
from rules.core.autoplay.enemy_choice import first_possible, sensible_target
from rules.core.flow import turns
from rules.core.magic import spell_choice, spells
from rules.core.movement import closing, ground
from rules.core.play import Play, who
from rules.core.reactions import protecting, triggers
from rules.core.view import concerning, condition, in_sight
from rules.model.events import Obstacle, OrderDropped
from rules.model.fight import Fighter
from rules.model.order_events import Cancellation, OrderCancelled
from rules.model.spell import Spell
from rules.model.table import Order


def _cast_by_order(play: Play, fighter: Fighter, order: Order) -> Order | None:
    """Gives the order to attack that takes its place, if the spell is spent or needless."""
    spell = fighter.sheet.spell(order.spell or "")
    if spell and spell in spells.timely(play.system, fighter) and may_cast(play, fighter):
        fighter = _come_within_range(play, fighter, spell, order)
        if not still_up(play, fighter):
            return None
        possible = {f.id: f for f in spell_choice.candidates(play.fight, play.public, play.system, fighter, spell)}
        named = [possible[id_] for id_ in (order.target, order.fallback) if id_ in possible]
        if target := _spell_target(play, fighter, spell, order, named):
            with IfPossible(play):
                cast_at(play, fighter, spell, target, spread=not named)
                if not still_up(play, fighter):  # else it took less than the action, and an attack follows
                    return None
    hostile = spell is not None and (spell.harmful or (spell.is_feature and not spell.needs_target))
    return order.but(action="attack") if hostile else order.but(action="attack", target=None, fallback=None)


def _spell_target(play: Play, caster: Fighter, spell: Spell, order: Order, named: list[Fighter]) -> Fighter | None:
    if spell.is_feature and not spell.needs_target:  # the order's target is that of the attack which follows
        return caster
    target = next((f for f in named if spell_choice.would_work(spell, f)), None)
    if target is None and (order.target is None or play.automatic != "order"):
        return spell_choice.best_target(play.fight, play.public, play.system, caster, spell)
    return target


def _come_within_range(play: Play, caster: Fighter, spell: Spell, order: Order) -> Fighter:
    if not (spell.needs_target and closing.on_map(play.system, play.fight)):
        return caster
    seen, named = play.public, (order.target, order.fallback)
    wanted = [f for id_ in named for f in seen.fighters if f.id == id_ and f.in_play]
    if order.target is None and spell.harmful:
        wanted = sorted(seen.enemies(caster), key=lambda enemy: ground.feet(caster, enemy))
    target = next((f for f in wanted if spell_choice.would_work(spell, f)), None)
    if target and not play.system.may_target(play.fight, caster, spell, target):
        play.system.come_within_range(play, caster, spell, target)
    return play.current(caster)


def follow_queued(play: Play, fighter: Fighter) -> None:
    order, start, bloodied = play.table.queued[fighter.id], len(play.events), condition(fighter) == "bloodied"
    play.used_orders.setdefault(fighter.id, order)
    play.drop_orders(fighter)
    if order.turns > 1 and bloodied and not order.bloodied:
        _hand_back(play, fighter, "bloodied")
        _return_words(play, fighter, order)
        return

    given = order
    if play.given and play.given.order is order and fighter.player and fighter.player == play.actor.user:
        play.change_seat(fighter.player, acted=play.version)  # they are at the table, and have seen the news
        fighter = play.change(fighter, news=None)
    if order.action == "cast":
        order = _cast_by_order(play, fighter, order) or order
        fighter = play.current(fighter)
    if obstacle := _carry_out(play, fighter, order):
        _hand_back(play, fighter, obstacle)
        _return_words(play, fighter, order)
        return
    if order.say:
        speech.lead_with(play, fighter, order.say, start)
    if still_up(play, fighter) and not play.fight.decided:
        _hand_back(play, fighter, "finished")
    elif order.played + 1 < order.turns and not play.fight.decided:
        play.set_order(fighter.id, given.but(played=order.played + 1, bloodied=bloodied, say=None), standing=False)


def _carry_out(play: Play, fighter: Fighter, order: Order) -> Obstacle | None:
    """Or else says what stops it, with nothing done."""
    if order.waits:
        return _wait_by_order(play, fighter, order)

    def target(me: Fighter) -> Fighter | None:
        if order.target is None:
            return sensible_target(play, me, choose_weapon=False)
        return first_possible(play, me, order.target, order.fallback)

    if order.action == "attack":
        armed = _armed(fighter, order)
        if armed is None or turns.hindrance(fighter) or target(armed) is None:
            return _obstacle(play, fighter, order)
        play.change(fighter, weapon=armed.weapon)
    if order.stance:
        play.system.adopt(play, play.current(fighter), order.stance)
    if order.action == "attack":
        keep_attacking(play, fighter, target, choose_weapon=False)
        if (now := play.current(fighter)).square != fighter.square and not now.attacks_made:
            finish(play, fighter)  # getting nearer was all that this turn could do
    elif still_up(play, fighter):
        _stand_by(play, fighter, order)
    return None


def _wait_by_order(play: Play, fighter: Fighter, order: Order) -> Obstacle | None:
    """Protects, or readies, and ends the turn."""
    if not (turns.has_whole_action(fighter) and play.system.is_alert(play.fight, fighter)):
        return "hindered"
    named = [f for id_ in (order.target, order.fallback) for f in play.public.fighters if f.id == id_]
    return (_protect_by_order if order.action == "protect" else _ready_by_order)(play, fighter, order, named)


def _protect_by_order(play: Play, fighter: Fighter, order: Order, named: list[Fighter]) -> Obstacle | None:
    if not (allies := [ally for ally in named if ally.in_play]):
        return "target"
    if (armed := _armed(fighter, order)) is None:
        return "weapon"
    ally = next((ally for ally in allies if protecting.is_beside(play.system, play.fight, fighter, ally)), None)
    if ally is None:
        return "apart"
    return _spend_turn(play, armed, lambda me: protecting.take_up(play, me, ally))


def _ready_by_order(play: Play, fighter: Fighter, order: Order, named: list[Fighter]) -> Obstacle | None:
    target = next((enemy for enemy in named if enemy.standing), None)
    if target is None and order.target is not None:
        return "target"
    if (armed := _armed(fighter, order)) is None:
        return "weapon"
    spent = order.spell and fighter.sheet.spell(order.spell) not in spells.castable(play.system, fighter)
    if spent or order.when not in triggers.possible(play.system, play.fight):
        return "spent"
    return _spend_turn(play, armed, lambda me: triggers.make_ready(play, me, str(order.when), order.spell, target))


def _spend_turn(play: Play, armed: Fighter, deed: Callable[[Fighter], None]) -> Obstacle | None:
    with IfPossible(play):
        deed(play.change(armed, weapon=armed.weapon))
        finish(play, armed)
        return None
    return "spent"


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


def _return_words(play: Play, fighter: Fighter, order: Order) -> None:
    speech.return_words(play, fighter, [order.say] if order.say else [])


def tell_player(play: Play, fighter: Fighter) -> None:
    """Pings them, unless that would give a hidden fighter away."""
    if fighter.player and in_sight(fighter):
        play.summoned.append(fighter.player)


def tell_of_loss(play: Play, fighter: Fighter, order: Order, why: Cancellation) -> None:
    """An NPC's order is the GMs' own affair, so they only get its words back."""
    if fighter.player:
        play.emit(concerning(fighter, OrderCancelled(who=who(fighter), why=why)))
        tell_player(play, fighter)
    _return_words(play, fighter, order)


def drop_lapsed(play: Play, the_fallen_too: bool = False) -> None:
    """Queued orders that no turn will now come for. An undo gives them back.

    In a declared round one is a declaration, and so does not outlast a round that its fighter ends down.
    """
    for id_, order in play.table.queued.items():
        present = play.fight.get(id_)
        out = present is None or not (present.standing if the_fallen_too else present.in_play)
        over = play.fight.phase == "ended" and order.say  # all can see the end, so only words are worth a ping
        if (out or over) and (fighter := present or play.before.fight.get(id_)):
            play.used_orders.setdefault(id_, order)
            play.drop_orders(fighter)
            tell_of_loss(play, fighter, order, "out" if out else "over")


def follow_standing(play: Play, fighter: Fighter, order: Order) -> None:
    if order.defend_below is not None and fighter.life < order.defend_below:
        play.system.guard(play, fighter)
    elif order.action == "cast":
        if instead := _cast_by_order(play, fighter, order):
            follow_standing(play, fighter, instead)
        finish(play, fighter)
    elif order.waits:
        if _wait_by_order(play, fighter, order):
            play.system.guard(play, fighter)
    elif order.action != "attack":
        _stand_by(play, fighter, order)
    else:
        play.change(fighter, weapon=(_armed(fighter, order) or fighter).weapon)
        keep_attacking(
            play,
            fighter,
            lambda me: first_possible(play, me, order.target) or sensible_target(play, me, choose_weapon=False),
            choose_weapon=False,
        )
        finish(play, fighter)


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
