"""Any game as a game: its options and settings, its buttons, and how it plays itself."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import cast

from rules import limits
from rules.actions.base import Action
from rules.core import attacks, damage_rules
from rules.core.play import Play
from rules.core.system import EDGE_COLUMNS, PLAIN_BLOW, Blow, Odds, Offer
from rules.dice import Parts, SampleDice, nonzero, spans, total
from rules.dice.notation import parse, parse_amount
from rules.games.any import combat, rulings
from rules.games.any.contest import Contest, adjustments_of, armour_of, contest_of, damage_dice, sheet_of, weapon_of
from rules.games.any.rulebook import RULEBOOK
from rules.games.any.sheet import ATTACK, DAMAGE, MOST_BONUS, DiceSheet
from rules.games.any.stock import FOES, READY_MADE
from rules.games.base import Game
from rules.model.fight import Fight, Fighter, Status
from rules.model.question import Question
from rules.model.readied import Readied
from rules.model.rule import Edge, Rule
from rules.model.sheet import Sheet
from rules.model.table import Button, Settings
from rules.parsing.names import key
from rules.parsing.values import Column, means_nothing, one_of, whole
from rules.refusal import Refusal, quote

_MOST_INITIATIVE = limits.MODIFIER - MOST_BONUS
_TRIALS, _DICE_TRIED = 60, 3_000


def _read_initiative(text: str) -> str:
    least, most = spans.span(parse_amount(text).terms)
    if max(-least, most) > _MOST_INITIATIVE:
        raise Refusal(f"{quote(text)} could come to more than {_MOST_INITIATIVE}. Use smaller dice, such as d20.")
    return " ".join(text.split())


def _read_dead_at(text: str) -> int | None:
    if key(text) in ("never", "off") or means_nothing(text):
        return None
    try:
        return whole(-limits.LIFE, 0)(text)
    except Refusal:
        raise Refusal(f"{quote(text)} is no life to die at. Give 0 or less, such as -10, or never.") from None


_SETTINGS = {
    "initiative_dice": Column("Initiative dice", _read_initiative, about="What is rolled for initiative, such as 2d6."),
    "dead_at": Column(
        "Dead at",
        _read_dead_at,
        about="The life at which a fighter dies, such as 0 or -10. Or never.",
        write=lambda life: "never" if life is None else str(life),
    ),
    "critical": Column(
        "Critical",
        one_of(
            dict.fromkeys(("on", "true", "yes", "20"), True) | dict.fromkeys(("off", "false", "no"), False),
            ["on", "off"],
        ),
        about="Whether a natural 20 always hits, and doubles the damage dice.",
        write=lambda critical: "on" if critical else "off",
        suggest=lambda: ("on", "off"),
    ),
}


def _ruling_tapped(button: Button, argument: str) -> Action:
    word, *numbers = argument.split()
    ruling, (target, entry, *blow) = cast(rulings.Ruling, word), map(int, numbers)
    return rulings.RuleOnBlow(button=button, ruling=ruling, target=target, entry=entry, blow=tuple(blow))


class AnyGame(Game):
    key = "any"
    title = "a game of your own"
    about = "bring your own dice"
    hopeless_words = "needs the GM's ruling"
    hurt_back_words = "Hurt by their next attack"
    sheet_kinds: Mapping[str, type[Sheet]] = MappingProxyType({"any": DiceSheet})
    quick_sheet = DiceSheet
    foes: Sequence[Sheet] = FOES
    ready_made: Sequence[Sheet] = READY_MADE
    rulebook = RULEBOOK
    attack_columns = MappingProxyType(
        {
            **EDGE_COLUMNS,
            "attack": ATTACK._replace(about="Dice to hit, for this attack alone."),
            "damage": DAMAGE._replace(about="Damage dice, for this attack alone."),
        }
    )
    setting_columns = MappingProxyType(_SETTINGS)
    usual_settings = MappingProxyType({"initiative_dice": "d20", "dead_at": "never", "critical": "off"})
    taps = MappingProxyType({"ruling": _ruling_tapped})
    slow_odds = True

    def attack(self, play: Play, attacker: Fighter, target: Fighter, blow: Blow) -> None:
        combat.attack(play, attacker, target, blow)

    def attacks_a_turn(self, fight: Fight, fighter: Fighter) -> int:
        return sheet_of(fighter).attacks

    def initiative(self, play: Play, fighter: Fighter) -> Parts:
        dice = parse(self.setting(play.table.settings, "initiative_dice"))
        return dice.roll(play.dice) + nonzero(fighter.sheet.quickness)

    def settle_life(self, fighter: Fighter, life: int, settings: Settings) -> tuple[int, Status]:
        if life > 0 or (dead_at := self.setting(settings, "dead_at")) is None:
            return super().settle_life(fighter, life, settings)
        return max(life, dead_at), "dead" if life <= dead_at or fighter.status == "dead" else "down"

    def engagement(self, fighter: Fighter, target: Fighter) -> Offer | None:
        return super().engagement(fighter, target) if weapon_of(fighter).has_dice else None

    def hold(self, play: Play, fighter: Fighter, readied: Readied) -> Readied:
        if not (readied.spell or weapon_of(fighter).has_dice):
            raise Refusal(
                f"{fighter.name} has no dice in hand, so that could never be rolled. Say it with /act instead."
            )
        return readied

    def situation(self, fight: Fight, fighter: Fighter, target: Fighter | None) -> list[str]:
        if not weapon_of(fighter).has_dice:
            return ["no dice in hand: /attack takes attack and damage"]
        if target and contest_of(fighter, target).undecided:
            return [f"{target.name} has no defense, so the GM rules on that attack"]
        return []

    def rulings(self, fight: Fight) -> list[Question]:
        return rulings.questions(fight)

    def feet_to_close(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> int | None:
        return 0 if _usable(fighter, target, choose_weapon) else None

    def attack_or_approach(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> None:
        usable = _usable(fighter, target, choose_weapon)
        best = max(usable, key=lambda armed: promise(armed, target)) if len(usable) > 1 else usable[0]
        if best is not fighter:
            fighter = play.change(fighter, weapon=best.weapon)
        attacks.strike(play, fighter, target, PLAIN_BLOW)

    def plays(self, rule: Rule) -> bool:
        edge = isinstance(rule, Edge) and rule.at in ("attack", "attacked") and not rule.when
        return edge or super().plays(rule) or damage_rules.plays(rule)

    def attack_promise(self, fight: Fight, attacker: Fighter, target: Fighter) -> float:
        best = max((promise(armed, target) for armed in _usable(attacker, target, choose_weapon=True)), default=0)
        return best * sheet_of(attacker).attacks

    def attack_odds(
        self, settings: Settings, fight: Fight, attacker: Fighter, target: Fighter, weapon_chosen: bool
    ) -> list[Odds]:
        from rules.games.any.odds import odds  # only the worker needs icepool

        ways = [attacker] if weapon_chosen else _each_weapon(attacker)
        return [odds(armed, target, self.setting(settings, "critical")) for armed in ways]


def _each_weapon(fighter: Fighter) -> list[Fighter]:
    """The one in hand first."""
    return [fighter, *(fighter.but(weapon=n) for n in range(len(fighter.sheet.weapons)) if n != fighter.weapon)]


def _usable(fighter: Fighter, target: Fighter, choose_weapon: bool) -> list[Fighter]:
    """The ways of attacking that need no word from the GM."""
    ways = _each_weapon(fighter) if choose_weapon else [fighter]
    return [armed for armed in ways if weapon_of(armed).damage and not contest_of(armed, target).undecided]


def promise(attacker: Fighter, target: Fighter) -> float:
    """About how much damage one attack does."""
    chance, margin = _tried(contest_of(attacker, target))
    typed = weapon_of(attacker).damage
    average = damage_dice(attacker, typed, margin, critical=False).average + total(armour_of(target))
    return chance * max(0.1, adjustments_of(attacker, target, typed).average(average))


@lru_cache(maxsize=512)
def _tried(contest: Contest) -> tuple[float, int]:
    """How often it hits, and its usual margin, over the same few trials every time."""
    dice, margins, trials = SampleDice(), [], 0
    while trials < _TRIALS and dice.rolled < _DICE_TRIED:
        trials += 1
        rolled = contest.attack.resolve(dice) if contest.attack else None
        if not (rolled and rolled.success is False) and not (contest.dodge and contest.dodge.resolve(dice).success):
            margins.append(contest.margin(rolled))
    return len(margins) / trials, sum(margins) // (len(margins) or 1)
