"""The quint game as a game: its command, its buttons, and how it plays itself."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal

from rules.actions.base import Action
from rules.core import attacks, damage_rules
from rules.core.play import Play
from rules.core.system import PLAIN_BLOW, Blow, Odds, Offer
from rules.core.usual_effects import usual_effects
from rules.dice import total
from rules.games.base import Command, Game
from rules.games.quint import combat, injuries, stances
from rules.games.quint.combat import kit_of
from rules.games.quint.damage import DAMAGE_TYPES
from rules.games.quint.kit import STANCE_NAMES
from rules.games.quint.odds import odds
from rules.games.quint.rulebook import RULEBOOK
from rules.games.quint.sheet import Character, StatBlock
from rules.games.quint.stock import CASTERS, FOES, OUR_FOES, READY_MADE
from rules.model.events import Check, Working
from rules.model.fight import Fight, Fighter
from rules.model.question import Question
from rules.model.rule import Rule
from rules.model.sheet import Sheet
from rules.model.spell import Spell
from rules.model.table import Button, Order, Settings, Stance
from rules.parsing.values import Column, one_of, yes_or_no
from rules.refusal import Refusal

_STANCE_EMOJI: dict[Stance, str] = {"defend": "🛡️", "attack": "🔥", "normal": "⚖️"}


_STANCE = Command(
    "stance",
    "Quint game: take Defend Only or Attack Only. You need not wait for your turn.",
    needed={
        "mode": Column(
            "Mode",
            one_of({code: code for code in STANCE_NAMES}, list(STANCE_NAMES)),
            about="defend: Defense doubled, but no action. attack: +20 to hit and DB twice, but no defense.",
        )
    },
    optional={"keep": Column("Keep", yes_or_no, about="Repeat it every quint, until you change it.")},
)


def _has_room_for(stance: Stance, fighter: Fighter) -> bool:
    """A caster's card has a further button, and so does an NPC's. Each leaves one stance to the More panel."""
    further = bool(fighter.sheet.spells) + (not fighter.player)
    return further <= {"attack": 0, "defend": 1, "normal": 2}[stance]


def _stance_tapped(button: Button, stance: str) -> Action:
    return stances.TakeStance(button=button, stance=_STANCE.needed["mode"].read(stance))


def _injury_tapped(button: Button, argument: str) -> Action:
    victim, entry, *leaving = map(int, argument.split())
    return injuries.RecordInjury(button=button, victim=victim, entry=entry, leaving=leaving[0] if leaving else None)


def _promise(known: combat.Chances) -> float:
    """The percent chance to hit, times the damage of all the die's faces."""
    added, adjusted = total(known.added), known.adjustments.average
    damage = sum(max(0, adjusted(face + added)) for face in range(1, combat.DIE + 1))
    return max(1, min(100, total(known.to_hit))) * damage


class Quint(Game):
    key = "quint"
    title = "the quint game"
    life_word = "DP"
    round_word = "Quint"
    hurt_back_words = "Hurt by their next attack"
    grievous_words = "Grievous Injury chance"
    modifier_words = "to hit"
    initiative_die = 10
    dead_at = -10
    about = "percentile"
    damage_types = DAMAGE_TYPES
    stances = STANCE_NAMES
    has_injuries = True
    sheet_kinds: Mapping[str, type[Sheet]] = MappingProxyType({"quint": Character, "statblock": StatBlock})
    foes: Sequence[Sheet] = (*FOES, *OUR_FOES)
    ready_made: Sequence[Sheet] = (*READY_MADE, *CASTERS)
    rulebook = RULEBOOK
    usual_effects = usual_effects(step=10, wound="2")
    commands = (_STANCE,)
    actions = MappingProxyType(
        {"stance": lambda mode, **others: stances.TakeStance(stance=mode, **others), "injuries": injuries.LoadInjuries}
    )
    taps = MappingProxyType({"stance": _stance_tapped, "injury": _injury_tapped})

    def attacks_a_turn(self, fight: Fight, fighter: Fighter) -> int:
        return combat.attacks_a_turn(fight, fighter)

    def attack(self, play: Play, attacker: Fighter, target: Fighter, blow: Blow) -> None:
        combat.attack(play, attacker, target, blow)

    def plays(self, rule: Rule) -> bool:
        return super().plays(rule) or damage_rules.plays(rule)

    def defense_falls_short(self, ward: Spell, working: Sequence[Working]) -> bool:
        match working:
            case [_, Check(roll=roll, chance=chance)] if not ward.guards_in_words:
                doubled = any(part.label == STANCE_NAMES["defend"] for part in chance)
                return roll > total(chance) + ward.defense * (2 if doubled else 1)
        return False

    def attack_odds(
        self, settings: Settings, fight: Fight, attacker: Fighter, target: Fighter, weapon_chosen: bool
    ) -> list[Odds]:
        return odds(fight, attacker, target)

    def offers(self, fight: Fight, fighter: Fighter, target: Fighter | None) -> list[Offer]:
        kit, offers = kit_of(fighter), []
        for stance, emoji in _STANCE_EMOJI.items():
            at_once = stances.applies_at_once(fight, fighter, stance)
            label = "Fight normally" if stance == "normal" else STANCE_NAMES[stance]
            changes_now = at_once and stance != kit.stance
            if stance == "normal":
                worth_it = changes_now or kit.booked is not None
            else:
                worth_it = changes_now or (not at_once and stance != kit.booked)
            if worth_it:
                own = label if changes_now else f"{label} next quint"
                menu: Literal["more"] | None = None if changes_now and _has_room_for(stance, fighter) else "more"
                offers.append(Offer(own, emoji, "stance", stance, f"{label} (next quint, if too late)", menu))
        return offers

    def rulings(self, fight: Fight) -> list[Question]:
        return injuries.chances(fight)

    def begin_turn(self, play: Play, fighter: Fighter) -> None:
        stances.lower_guard(play, fighter)

    def free_to_fight(self, fighter: Fighter) -> Fighter:
        if not fighter.kit.bars_every_turn:
            return fighter
        return fighter.but(kit=kit_of(fighter).but(booked=None, keep=False))

    def attack_promise(self, fight: Fight, attacker: Fighter, target: Fighter) -> float:
        known = combat.chances(self._best_armed(attacker, target), target, PLAIN_BLOW)
        stopped = 0 if known.undefended else max(0, min(100, total(known.defense)))
        return _promise(known) * (100 - stopped) * self.attacks_a_turn(fight, attacker) / (100 * 100 * combat.DIE)

    def feet_to_close(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> int | None:
        """An attack risks nothing here, so one that cannot pierce the armour is only the last choice."""
        armed = self._best_armed(fighter, target) if choose_weapon else fighter
        known = combat.chances(armed, target, PLAIN_BLOW)
        return int(known.adjustments.average(total(known.added) + combat.DIE) <= 0)

    def attack_or_approach(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> None:
        if choose_weapon and (armed := self._best_armed(fighter, target)) is not fighter:
            fighter = play.change(fighter, weapon=armed.weapon)
        attacks.strike(play, fighter, target, PLAIN_BLOW)

    @staticmethod
    def _best_armed(fighter: Fighter, target: Fighter) -> Fighter:
        weapons = len(fighter.sheet.weapons)
        if not weapons or (weapons == 1 and fighter.weapon == 0):
            return fighter
        others = [fighter.but(weapon=n) for n in range(weapons) if n != fighter.weapon]
        return max([fighter, *others], key=lambda armed: _promise(combat.chances(armed, target, PLAIN_BLOW)))

    def guard(self, play: Play, fighter: Fighter) -> None:
        stances.guard(play, fighter)

    def check_order(self, order: Order) -> None:
        if order.stance and (order.action, order.stance) in (("attack", "defend"), ("defend", "attack")):
            raise Refusal(
                f"{STANCE_NAMES[order.stance]} does not allow an order to {order.action}. Change one of them."
            )

    def adopt(self, play: Play, fighter: Fighter, stance: Stance) -> None:
        if stance != kit_of(fighter).stance and stances.applies_at_once(play.fight, fighter, stance):
            stances.adopt(play, fighter, stance)
