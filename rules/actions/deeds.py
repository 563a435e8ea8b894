"""What a fighter can do with a turn, in any game."""

from rules import limits
from rules.actions.base import FighterAction, require_standing, require_unhindered, require_whole_action
from rules.core import attacks, closing, harm, percentile, turns
from rules.core.play import Play, who
from rules.core.system import Blow
from rules.core.view import in_sight
from rules.dice import Part
from rules.dice.notation import parse_amount
from rules.model.events import Acted, GearUsed, Held, Left, LeftOut, SpellCast
from rules.model.fight import Effect, Fighter
from rules.parsing.names import clean_name, clean_text
from rules.refusal import Refusal


class Attack(FighterAction):
    verb = "attack"
    target: str | int
    weapon: str | None = None
    modifier: int | None = None
    distance: int | None = None
    surprise: bool = False
    free: bool = False
    rolled: str | None = None
    improvised: str | None = None

    def needs_turn(self, play: Play) -> bool:
        return not self.free

    def act(self, play: Play, fighter: Fighter) -> None:
        if (self.free or self.surprise) and not play.is_gm:
            raise Refusal("Only a GM may grant a free or a surprise attack. Leave that option out, or ask them.")
        play.require_trust("table", modifier=self.modifier, distance=self.distance)
        require_standing(fighter)
        if not self.free:
            require_unhindered(fighter)
        target = play.view.find(self.target)
        if self.weapon is not None and self.improvised is not None:
            raise Refusal("Give weapon or improvised, not both.")
        if self.weapon is not None:
            fighter = play.change(fighter, weapon=attacks.find_weapon(fighter, self.weapon))
        improvised = None if self.improvised is None else clean_name(self.improvised)
        with play.dice_by_hand(fighter, self.rolled):
            blow = Blow(self.modifier, self.distance, self.surprise, self.free, improvised)
            attacks.strike(play, fighter, target, blow)


class Engage(FighterAction):
    """The first button and the target menu. With no target, it is the obvious one."""

    verb = "action"
    target: int | None = None

    def act(self, play: Play, fighter: Fighter) -> None:
        require_unhindered(fighter)
        if self.target is None:
            target = closing.obvious_target(play.system, play.fight, play.public, fighter)
        else:
            target = play.view.find(self.target)
        if target is None:
            raise Refusal(f"{fighter.name} sees no enemy standing. Use Pass, or name a target with /attack.")
        attacks.require_target(fighter, target)
        closing.engage(play, fighter, target)


class Wield(FighterAction):
    verb = "change of weapon"
    weapon: str | None

    def act(self, play: Play, fighter: Fighter) -> None:
        require_unhindered(fighter)
        if self.weapon is None:
            raise Refusal(f"Say what to wield, with weapon: {', '.join(attacks.weapons_at_hand(fighter))}.")
        weapon = attacks.find_weapon(fighter, self.weapon)
        if weapon == fighter.weapon:
            raise Refusal(f"That is already how {fighter.name} is armed. Carry on with the turn.")
        fighter = play.change(fighter, weapon=weapon)
        play.emit(GearUsed(who=who(fighter), action="wield", weapon=None if weapon is None else fighter.weapon_name))


class Cast(FighterAction):
    verb = "spell"
    spell: str
    target: str | None = None
    chance: int | None = None
    damage: str | None = None
    damage_type: str | None = None
    heal: str | None = None
    effect: str | None = None
    rounds: int | None = None
    modifier: int | None = None
    rolled: str | None = None

    def act(self, play: Play, fighter: Fighter) -> None:
        require_whole_action(fighter)
        play.require_trust("table", damage=self.damage, heal=self.heal, modifier=self.modifier)
        spell = clean_name(self.spell)
        damage = parse_amount(self.damage) if self.damage is not None else None
        healing = parse_amount(self.heal) if self.heal is not None else None
        effect = self._effect(spell)
        targets = self._targets(play, fighter, needed=bool(healing or effect))
        if not in_sight(fighter) and any(map(in_sight, targets)):
            fighter = attacks.reveal(play, fighter)
            targets = [play.current(target) for target in targets]
        for target in targets:
            play.require_nameable(fighter, target)
        with play.dice_by_hand(fighter, self.rolled):
            check = None
            if self.chance is not None:
                others = targets or [f for f in play.public.fighters if f.player]
                opposed = next((other.side for other in others if other.side != fighter.side), None)
                check = percentile.check(play, "Chance", (Part("", self.chance),), fighter.side, opposed)
            play.emit(SpellCast(who=who(fighter), spell=spell, targets=tuple(map(who, targets)), check=check))
            if check is None or check.success:
                hurt, mended = (amount.roll(play.dice) if amount else () for amount in (damage, healing))
                for target in targets:
                    if hurt:
                        harm.damage(play, target, hurt, harm.type_named(play, self.damage_type), None, fighter)
                    if mended:
                        harm.heal(play, target, mended)
                    if effect:
                        harm.afflict(play, target, effect)
        play.system.after_action(play, play.current(fighter))

    def _effect(self, spell: str) -> Effect | None:
        if self.effect is None and self.rounds is None and self.modifier is None:
            return None
        return Effect(name=clean_name(self.effect or spell), rounds=self.rounds, modifier=self.modifier or 0)

    def _targets(self, play: Play, fighter: Fighter, needed: bool) -> list[Fighter]:
        if self.target is None:
            if self.damage is not None:
                raise Refusal("A spell that does damage needs a target. Name one.")
            return [fighter] if needed else []
        targets = play.view.find_many(self.target)
        if any(map(in_sight, targets)):
            for target in targets:
                if not in_sight(target) and target.id != fighter.id:
                    play.emit(LeftOut(who=who(target)))
            targets = [target for target in targets if in_sight(target) or target.id == fighter.id]
        if gone := next((target for target in targets if target.has_left), None):
            raise Refusal(f"{gone.name} has {gone.status}. Choose another target.")
        return targets


class Act(FighterAction):
    verb = "action"
    what: str

    def act(self, play: Play, fighter: Fighter) -> None:
        require_whole_action(fighter)
        play.emit(Acted(who=who(fighter), what=clean_text(self.what, limits.SPEECH)))
        play.system.after_action(play, fighter)


class Pass(FighterAction):
    verb = "pass"

    def act(self, play: Play, fighter: Fighter) -> None:
        turns.pass_turn(play, fighter)


class Hold(FighterAction):
    """With nobody named, to the end of the round."""

    verb = "hold"
    after: str | None = None

    def act(self, play: Play, fighter: Fighter) -> None:
        if fighter.committed:
            raise Refusal(f"{fighter.name} has already started to act. Finish with /attack, or /pass.")
        later = [f for f in play.public.fighters if f.standing and f.turn in ("waiting", "held")]
        if self.after is None and not later:
            raise Refusal("Nobody else is still to act this round. Act now, or /pass.")
        leader = later[-1] if self.after is None else play.other(fighter, self.after)
        if leader.turn == "up" and leader.id != fighter.id:
            raise Refusal(f"{fighter.name} and {leader.name} are up together, and may act in any order. Just wait.")
        if not leader.standing or leader.turn not in ("waiting", "held"):
            raise Refusal(f"{leader.name} has no turn to come this round. Hold until after someone who has.")
        play.change(fighter, turn="held", held_place=(*leader.place, play.version))
        play.sort()
        play.emit(Held(who=who(fighter), after=who(leader)))


class Leave(FighterAction):
    """Fleeing takes the turn. Anyone may surrender, or withdraw before the fight, at any time."""

    verb = "leaving"
    phases = ("setup", "fighting")
    surrender: bool = False

    def needs_turn(self, play: Play) -> bool:
        return play.fight.phase == "fighting" and not (self.surrender or play.is_gm)

    def act(self, play: Play, fighter: Fighter) -> None:
        if play.fight.phase == "setup":
            play.emit(Left(who=who(fighter), how="withdrew"))
            play.fight = play.fight.but(fighters=tuple(f for f in play.fight.fighters if f.id != fighter.id))
            return
        require_standing(fighter)
        if self.needs_turn(play):
            require_whole_action(fighter)
        play.emit(Left(who=who(fighter), how="surrendered" if self.surrender else "fled"))
        play.change(fighter, status="surrendered" if self.surrender else "fled")
        if fighter.turn in ("up", "held"):
            turns.end_turn(play, fighter)
