"""An attack with nothing to roll against waits for the GM's word, while play goes on."""

from collections import Counter
from typing import Literal

from rules.actions.base import Action
from rules.core import harm
from rules.core.play import Play, who
from rules.core.system import Offer, System
from rules.core.view import in_sight
from rules.games.any.sheet import MOST_OPEN_BLOWS, DiceKit, OpenBlow
from rules.model.events import AnyWorking, Attacked, FighterEvent, Who
from rules.model.fight import Fight, Fighter
from rules.model.question import Question
from rules.refusal import Refusal
from rules.wording import Line, word
from rules.wording.terms import arithmetic
from rules.wording.text import AMBER, GREY, RED, plain, sentence

Ruling = Literal["apply", "half", "miss"]


class BlowLeftOpen(FighterEvent):
    kind: Literal["blow_open"] = "blow_open"
    target: Who
    weapon: str
    damage: int
    working: tuple[AnyWorking, ...]


class BlowRuled(FighterEvent):
    """`who` is the target."""

    kind: Literal["blow_ruled"] = "blow_ruled"
    attacker: Who | None  # none once they have left the fight, or gone into hiding
    ruling: Ruling
    damage: int


def _kit(fighter: Fighter) -> DiceKit:
    assert isinstance(fighter.kit, DiceKit)
    return fighter.kit


def leave_open(play: Play, attack: Attacked) -> None:
    target = play.view.find(attack.target.id)
    blows = (*_kit(target).open_blows, OpenBlow(entry=play.version, attacker=attack.who.id, damage=attack.damage))
    play.change(target, kit=_kit(target).but(open_blows=blows[-MOST_OPEN_BLOWS:]))
    play.emit(
        BlowLeftOpen(
            who=attack.who, target=attack.target, weapon=attack.weapon, damage=attack.damage, working=attack.working
        )
    )
    if not play.is_gm:
        play.summoned += play.table.gms


def questions(fight: Fight) -> list[Question]:
    """Blows that are alike share one, which is answered once for each. Where a card left several, each says which."""
    on_card = Counter(blow.entry for target in fight.fighters for blow in _kit(target).open_blows)
    return [
        _question(target, blow, _named(fight, target, blow, alike) if on_card[blow.entry] > 1 else "")
        for target in fight.fighters
        for blow, alike in Counter(_kit(target).open_blows).items()
    ]


def _named(fight: Fight, target: Fighter, blow: OpenBlow, alike: int) -> str:
    attacker = fight.get(blow.attacker)
    whose = f"{attacker.name} on" if attacker and in_sight(attacker) else "on"
    return f" ({whose} {target.name}{f', 1 of {alike}' if alike > 1 else ''})"


def _question(target: Fighter, blow: OpenBlow, named: str) -> Question:
    ways = (
        (f"Apply {blow.damage}", "💥", "apply"),
        (f"Half: {blow.damage // 2}", "➗", "half"),
        ("Miss", "💨", "miss"),
    )
    which = f"{target.id} {blow.entry} {blow.attacker} {blow.damage}"
    answers = tuple(Offer(label + named, emoji, "ruling", f"{way} {which}") for label, emoji, way in ways)
    return Question(entry=blow.entry, fighter=target.id, answers=answers, for_gm=True)


class RuleOnBlow(Action):
    verb = "ruling"
    gm_only = True
    phases = ("fighting",)
    ruling: Ruling
    target: int
    entry: int
    blow: tuple[int, ...] = ()  # its attacker and damage, since a declared round leaves several in one entry

    def perform(self, play: Play) -> None:
        target = play.view.find(self.target)
        left = list(_kit(target).open_blows)
        blow = next((b for b in left if b.entry == self.entry and self.blow in ((), (b.attacker, b.damage))), None)
        if blow is None:
            raise Refusal(
                "That attack has been settled, or undone. /undo takes back a ruling, and /gm damage adds one."
            )
        left.remove(blow)
        play.change(target, kit=_kit(target).but(open_blows=tuple(left)))
        attacker = next((fighter for fighter in play.public.fighters if fighter.id == blow.attacker), None)
        damage = {"apply": blow.damage, "half": blow.damage // 2, "miss": 0}[self.ruling]
        play.emit(
            BlowRuled(who=who(target), attacker=who(attacker) if attacker else None, ruling=self.ruling, damage=damage)
        )
        harm.wound(play, target, damage, attacker)


@word.register
def _left_open(event: BlowLeftOpen, system: System) -> Line:
    text = f"{plain(event.who.name)} attacks {plain(event.target.name)}, for {event.damage} if it hits"
    weapon = [f"*{sentence(plain(event.weapon))}*"] if event.weapon else []
    rolls = (*weapon, *map(arithmetic, event.working))
    return Line(text, rolls, AMBER, ("With no defense to beat, the GM decides. Play goes on meanwhile.",), deed=True)


@word.register
def _ruled(event: BlowRuled, system: System) -> Line:
    blow, target = f"{plain(event.attacker.name)}'s attack" if event.attacker else "An attack", plain(event.who.name)
    if event.ruling == "miss":
        return Line(f"{blow} misses {target}, by the GM's ruling", colour=GREY)
    half = "half: " if event.ruling == "half" else ""
    return Line(f"{blow} hits {target} for {half}{event.damage}, by the GM's ruling", colour=RED)
