"""Fencing: a d6 of 4 or more is a touch, for a d4. Its target may parry, and so halve it."""

from typing import ClassVar, Literal

from rules.core import harm
from rules.dice import rolled
from rules.games.base import Game
from rules.model.events import Sum
from rules.model.sheet import Sheet
from rules.parsing.values import life_column


class Fencer(Sheet):
    system = "fence"
    columns: ClassVar = {"poise": life_column("Poise")}
    kind: Literal["fence"] = "fence"


class Fencing(Game):
    key, title, life_word = "fence", "Fencing", "poise"
    sheet_kinds: ClassVar = {"fence": Fencer}
    foes = (Fencer(name="Rival", life=20),)

    def attack(self, play, attacker, target, blow):
        lunge = rolled(play.dice, 6)
        if lunge.value >= 4:
            so_far = [Sum(label="Lunge", parts=(lunge,), value=lunge.value)]
            answer = play.ask(target, f"{attacker.name} is about to touch {target.name}", ["Parry", "Take it"], so_far)
            harm.wound(play, target, play.dice.roll(4) // (2 if answer == "Parry" else 1), attacker)
