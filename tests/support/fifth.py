"""Sheets and fights of the game `5e`, for its tests."""

from rules.actions.casting import Cast
from rules.actions.deeds import Attack
from rules.actions.gm import Afflict
from rules.actions.mapping import LayMap
from rules.campaign import collection
from rules.embeds.story import tell
from rules.games.fifth.stock import monsters
from rules.games.registry import SYSTEMS
from tests.support.game import ANN, GM, Game, ScriptedDice

FIFTH = SYSTEMS["5e"]


def hero(name="Brenna", spells=(), **options):
    """Unless told otherwise: +5 to hit for 1d8+3, AC 15, and spells at +5 and DC 13."""
    usual = {"hp": 30, "ac": 15, "str": 16, "wis": 16, "weapon": "Longsword", "casting": "wis", "slots": "4 3 2"}
    sheet = collection.write({}, "5e", name, usual | options, ScriptedDice())
    for spell in spells:
        sheet = taught(sheet, spell)
    return sheet


def taught(sheet, spell, **options):
    return collection.teach({sheet.name: sheet}, sheet.name, spell, options)


def monster(name):
    return next(sheet for sheet in monsters() if sheet.name == name)


class Fight(Game):
    """The first is Ann's. A name stands for the listed monster, and the fighters act in the order given."""

    def __init__(self, *fighters, squares=None, seed=0, begin=True):
        super().__init__("5e", seed)
        if squares:
            self.do(LayMap(width=30, height=20))
        for place, fighter in enumerate(fighters):
            where = {"square": squares.split()[place]} if squares else {}
            if isinstance(fighter, str):
                self.add(monster(fighter), **where)
            else:
                self.add(fighter, ANN + sum(bool(f.player) for f in self.fight.fighters), **where)
        if begin:
            self.begin()

    def attack(self, target, *dice, **options):
        return self.do(Attack(target=target, **options), dice=dice)

    def strike(self, by, target, *dice, **options):
        """Out of turn."""
        return self.attack(target, *dice, by=by, free=True, **options)

    def cast(self, spell, target=None, *dice, by=None, user=GM, **options):
        return self.do(Cast(spell=spell, target=target, by=by, options=options), user, dice=dice)

    def give(self, target, name, **options):
        self.do(Afflict(target=target, name=name, **options))
        return self

    def effects(self, name):
        return [effect.name for effect in self[name].effects]

    @property
    def told(self):
        """The last command's card, as a GM would read it."""
        return "\n".join(tell(self.log[-1].events, FIFTH).blocks)
