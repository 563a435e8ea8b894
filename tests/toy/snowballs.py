"""Snowballs: a d20 against Dodge. Heroes sit it out at 0 warmth, and snowmen melt."""

from typing import ClassVar, Literal

from rules.core import harm
from rules.core.play import who
from rules.games.base import Game
from rules.model.events import FighterEvent, Who
from rules.model.sheet import Sheet
from rules.parsing.values import Column, life_column, whole
from rules.wording import Line, word
from rules.wording.text import BLUE, plain


class Thrower(Sheet):
    system = "snow"
    columns: ClassVar = {"warmth": life_column("Warmth"), "dodge": Column("Dodge", whole(1, 20))}
    kind: Literal["snow"] = "snow"
    dodge: int = 11


class Pelted(FighterEvent):
    kind: Literal["pelted"] = "pelted"
    target: Who
    roll: int
    dodge: int


@word.register
def _pelted(event: Pelted, system) -> Line:
    verb = "pelts" if event.roll >= event.dodge else "lobs one past"
    text = f"{plain(event.who.name)} {verb} {plain(event.target.name)}"
    return Line(text, (f"Threw {event.roll} against Dodge {event.dodge}",), BLUE, deed=True)


class Snowballs(Game):
    key, title, life_word, round_word = "snow", "Snowballs", "warmth", "Volley"
    sheet_kinds: ClassVar = {"snow": Thrower}
    damage_types: ClassVar = {"ice": "ice", "fire": "fire"}
    foes = (Thrower(name="Snowman", life=4),)

    def attack(self, play, attacker, target, blow):
        roll = play.dice.roll(20) + (blow.modifier or 0)
        play.emit(Pelted(who=who(attacker), target=who(target), roll=roll, dodge=target.sheet.dodge))
        if roll >= target.sheet.dodge:
            harm.wound(play, target, 1, attacker)

    def settle_life(self, fighter, life, settings):
        return (life, "up") if life > 0 else (0, "down" if fighter.player else "dead")
