"""Moving on a map: how far, what bars a step, and the attacks that it draws."""

from rules.core.movement import closing, ground
from rules.core.movement.ground import ANY_DISTANCE
from rules.core.play import Play
from rules.core.reactions import asking
from rules.core.system.ground import GroundRules
from rules.core.view import in_sight
from rules.games.fifth.combat import active, areas, conditions, economy, space, turn
from rules.games.fifth.combat.active import incapacitated_by
from rules.games.fifth.combat.reactions import OPPORTUNITY
from rules.games.fifth.combat.state import change_turn, own, sheet_of, strike_with, turn_of
from rules.games.fifth.model.terms import MELEE_FEET
from rules.grid.board import Spot, feet
from rules.model.fight import Fight, Fighter
from rules.model.rule import Forbid, Scale
from rules.model.spell import Spell
from rules.model.table import Settings
from rules.refusal import Refusal


class FifthGround(GroundRules[Play]):
    positions = "map"

    def reach(self, fighter: Fighter) -> int:
        """Long range counts only once they cannot move nearer. With no attack left, only a dash is for closing in."""
        if not (turn_of(fighter).dashes or economy.weapons_allowed(fighter)):
            return ANY_DISTANCE
        arm = sheet_of(fighter).arm(fighter.weapon)
        moving = space.stride(fighter) >= MELEE_FEET
        return arm.comfortable if moving else arm.furthest

    def come_within_range(self, play: Play, caster: Fighter, spell: Spell, target: Fighter) -> None:
        """Only if this turn's move can do it."""
        reach = areas.reach_of(areas.power_now(caster, own(spell))[0]) or ground.ANY_DISTANCE
        if ground.feet(caster, target) - space.stride(caster) <= reach:
            closing.close_in(play, caster, target, reach)

    def stride(self, fighter: Fighter, settings: Settings) -> int:
        return space.stride(fighter)

    def dares_step(self, fight: Fight, fighter: Fighter, onto: Spot) -> bool:
        return _fear_ahead(fight, fighter, onto) is None

    def held_by(self, fighter: Fighter) -> str | None:
        return next((scale.told() for scale in active.find(fighter, Scale, "speed") if not scale.rule.factor), None)

    def stepping(self, play: Play, fighter: Fighter, onto: Spot) -> bool:
        """Before one square of a move: getting up, fear, and the attacks that leaving someone's reach allows."""
        if fighter.effects:
            turn.stand(play, fighter)
            fighter = play.current(fighter)
            if fear := _fear_ahead(play.fight, fighter, onto):
                started = play.before.fight.get(fighter.id)
                if turn.by_hand(play) and started and started.square == fighter.square:
                    name, feared = fear
                    raise Refusal(f"{fighter.name} is {name}, and cannot move nearer to {feared.name}. Go another way.")
                return False
        if turn_of(fighter).disengaged or not in_sight(fighter) or active.forbidden_by(fighter, "drawing an attack"):
            return True
        here = ground.footprint(fighter)
        for enemy in space.seen(play.fight):
            if enemy.side == fighter.side or not enemy.standing or turn_of(enemy).reacted:
                continue
            there = ground.footprint(enemy)
            if (now := feet(here, there)) < (then := feet(onto, there)):
                _seize_opportunity(play, enemy, fighter, now, then)
                if incapacitated_by(fighter := play.current(fighter)) or space.feet_left(fighter) < MELEE_FEET:
                    return False
        return not space.is_lying(fighter)

    def arrived(self, play: Play, fighter: Fighter) -> bool:
        """Automatic play looks at its own turn again, and may yet dash on."""
        if turn.by_hand(play):
            turn.carry_on(play, fighter)
        return False


def _fear_ahead(fight: Fight, fighter: Fighter, onto: Spot) -> tuple[str, Fighter] | None:
    """What keeps them from this step, and whom it would bring them nearer to."""
    for fear in active.find(fighter, Forbid, "nearing the source"):
        feared = fight.get(fear.source)
        if (
            feared
            and feared.standing
            and in_sight(feared)
            and feet(onto, ground.footprint(feared)) < ground.feet(fighter, feared)
        ):
            return fear.told(), feared
    return None


def _seize_opportunity(play: Play, enemy: Fighter, fighter: Fighter, now: int, then: int) -> None:
    sheet = sheet_of(enemy)
    melee = [n for n, arm in enumerate(sheet.weapons) if arm.reach and arm.damage and not (arm.needs or arm.recharge)]
    weapon = enemy.weapon if enemy.weapon in melee else next(iter(melee), None)
    if not now <= (sheet.arm(weapon).reach or 0) < then or (weapon is None and sheet.monster):
        return
    unable = (
        not economy.can_react(play.fight, enemy)
        or active.forbidden_by(enemy, "opportunity attack")
        or conditions.charmer_of(enemy) == fighter.id
    )
    if unable or ground.walled_off(play.fight, enemy, fighter):
        return
    if not asking.choose(play, enemy, f"{fighter.name} is leaving {enemy.name}'s reach", {OPPORTUNITY: OPPORTUNITY}):
        return
    strike_with(play, change_turn(play, enemy, reacted=True), weapon, fighter, "opportunity attack")
