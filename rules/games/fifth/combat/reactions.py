"""The reaction, and what it is spent on: Shield and Parry, Hellish Rebuke, and a readied action."""

from collections.abc import Sequence

from rules.core import effects
from rules.core.magic import spells
from rules.core.play import Play
from rules.core.reactions import asking
from rules.core.system import Blow
from rules.core.system.reactions import ReactionRules
from rules.core.view import in_sight
from rules.dice import total
from rules.games.fifth.combat import active, areas, attack, conditions, economy, matchup, pools, threats
from rules.games.fifth.combat.state import change_turn, endurance, own, sheet_of, spend_slot
from rules.games.fifth.model import terms
from rules.games.fifth.model.effects import SPELLS
from rules.games.fifth.model.grants import Option
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Infliction
from rules.model.events import Versus, Working
from rules.model.fight import Effect, Fight, Fighter
from rules.model.readied import Readied
from rules.model.rule import Add
from rules.model.spell import Spell
from rules.refusal import Refusal, counted

OPPORTUNITY = "Opportunity attack"


class FifthReactions(ReactionRules[Play]):
    readied_follows = True

    def is_alert(self, fight: Fight, fighter: Fighter) -> bool:
        return economy.is_alert(fight, fighter)

    def can_react(self, fight: Fight, fighter: Fighter) -> bool:
        return economy.can_react(fight, fighter)

    def offered_reactions(self, fight: Fight, fighter: Fighter) -> list[str]:
        names = [spell.name for spell in sheet_of(fighter).spells if spell.answers]
        names += dict.fromkeys(o.name for at in active.on(fighter) for o in active.every(fighter, Option, at))
        return [*names, OPPORTUNITY] if fight.grid else names

    def reaction_label(self, fighter: Fighter, spell: Spell) -> str:
        spell = economy.at_least_cost(fighter, own(spell))
        if slot := lowest_slot(fighter, spell):
            return f"{spell.name} ({terms.ordinal(slot)}-level slot)"
        left = economy.uses_left(fighter, spell)
        return spell.name if left is None else f"{spell.name} ({counted(left, 'use')} left)"

    def ward_suits(self, fight: Fight, attacker: Fighter, target: Fighter, blow: Blow, ward: Spell) -> bool:
        if own(ward).answers != "melee attack":
            return True
        arm = attack.arm_for(attacker, blow)
        return not blow.unseen and matchup.of_weapon(fight, attacker, target, arm, blow).melee

    def defense_falls_short(self, ward: Spell, working: Sequence[Working]) -> bool:
        listed = SPELLS[ward.name].rules if ward.name in SPELLS else ()
        bonus = ward.defense or sum(rule.amount for rule in listed if isinstance(rule, Add) and rule.at == "defense")
        match working:
            case [Versus(parts=parts, mark=ac), *_] if bonus and not ward.guards_in_words:
                return total(parts) >= total(ac) + bonus
        return False

    def endurance(self, fighter: Fighter) -> int:
        return endurance(fighter)

    def answer_harm(self, play: Play, victim: Fighter, source: Fighter, amount: int) -> None:
        if source.side == victim.side or not (source.standing and in_sight(source)):
            return
        ways = {
            self.reaction_label(victim, spell): spell
            for spell in map(own, asking.at_hand(play, victim))
            if spell.answers == "damage"
            and areas.in_range(play.fight, victim, spell.power, source)
            and conditions.charmer_of(victim) != source.id
            and not threats.cannot_affect(victim, spell, source)
            and play.system.spell_promise(play.fight, victim, spell, source) > 0
        }
        text = f"{source.name} hurts {victim.name} for {amount}"
        if chosen := asking.choose(play, victim, text, {label: spell.name for label, spell in ways.items()}):
            play.system.cast(play, victim, ways[chosen], [source], {})

    def hold(self, play: Play, fighter: Fighter, readied: Readied) -> Readied:
        """A spell is cast now, and held by concentration. A monster's own power is neither."""
        if not economy.is_alert(play.fight, fighter):
            raise Refusal(f"{fighter.name} cannot act now. Use /pass.")
        if readied.spell is None:
            arm = sheet_of(fighter).arm(fighter.weapon)
            if arm.recharge or arm.bonus:
                raise Refusal(f"{arm.name} is no ordinary attack, and cannot be readied. Choose another weapon.")
            return readied
        spell = own(next(spell for spell in fighter.sheet.spells if spell.name == readied.spell))
        if economy.time_of(fighter, spell) != "action":
            raise Refusal(f"Only a spell that takes an action can be readied, and {spell.name} does not.")
        if spell.own or economy.still_lasting(fighter, spell):
            return readied
        spell = economy.at_least_cost(fighter, spell)
        slot = lowest_slot(fighter, spell)
        spells.spend(play, fighter, spell)
        if slot:
            spend_slot(play, fighter, slot)
        effects.end_sustained(play, fighter)
        mark = Mark(terms=Infliction(name="Held spell"), cause=spell.name)
        effects.add_effect(play, fighter, Effect(name="Held spell", caster=fighter.id, sustained=True, own=mark))
        return readied.but(slot=slot or spell.power.level or 0, hangs_on="Held spell")

    def is_casting(self, caster: Fighter, spell: Spell) -> bool:
        """Not a feature, a monster's own action, or another use of a spell that still lasts."""
        spell = own(spell)
        is_action = spell.feature or pools.use_of(caster, spell) or (spell.own and spell.power.level is None)
        return not (is_action or economy.still_lasting(caster, spell))

    def can_release(self, fight: Fight, fighter: Fighter) -> bool:
        return economy.can_react(fight, fighter)

    def pay_for_release(self, play: Play, fighter: Fighter) -> None:
        change_turn(play, fighter, reacted=True)

    def held_reach(self, fighter: Fighter) -> int:
        return sheet_of(fighter).arm(fighter.weapon).furthest


def lowest_slot(fighter: Fighter, spell: Spell) -> int | None:
    """None if it takes no slot."""
    spell = own(spell)
    return economy.lowest_slot(fighter, spell.power.level or 1) if economy.takes_slot(fighter, spell) else None
