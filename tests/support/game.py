"""A fight on the bare engine, with scripted dice and no store."""

from random import Random

import pytest

from rules import engine
from rules.actions.arrivals import AddFoes, Join
from rules.actions.deeds import Pass
from rules.actions.history import Rewind
from rules.actions.lifecycle import Begin, Open
from rules.actions.table import Configure
from rules.actions.timers import Alarm
from rules.campaign import collection
from rules.core.play import Actor
from rules.dice import RandomDice
from rules.refusal import Refusal

GM, ANN, BEA, CY, STRANGER = 101, 102, 103, 104, 105
DAY = 86_400


class ScriptedDice:
    def __init__(self, *faces):
        self.left = list(faces)

    def roll(self, sides):
        assert self.left, f"an unscripted d{sides} was rolled"
        assert 1 <= self.left[0] <= sides, f"a d{sides} cannot show {self.left[0]}"
        return self.left.pop(0)


def seeded(seed=0):
    return RandomDice(Random(seed))


def quad(name, **options):
    return collection.write({}, "quad", name, {"life": 20} | options, ScriptedDice())


def quint(name, **options):
    """Unless told otherwise: 45% to hit, 20% Defense."""
    return collection.write({}, "quint", name, {"dx": 15, "ag": 17, "st": 15, "dp": 30} | options, ScriptedDice())


def statblock(name, **options):
    return collection.write({}, "statblock", name, {"hit": 50, "dp": 30, "defense": 20} | options, ScriptedDice())


def any_game(name, **options):
    return collection.write({}, "any", name, {"life": 30} | options, ScriptedDice())


def armed(sheet, weapon, **options):
    return collection.arm({sheet.name: sheet}, sheet.name, {"weapon": weapon} | options)


class Game:
    """Every card is taken to be delivered at once. Fighters act in the order that they were added."""

    def __init__(self, system, seed=0, opening=None, **options):
        self.now, self.dice = 0.0, seeded(seed)
        self.snapshots, self.log = {}, []
        self._initiative = 100
        opening = opening or Open(system=system, **options)
        self.encounter = opening.blank(1, 2, 3, GM)
        self.do(opening)

    def do(self, action, user=GM, dice=None, manages_server=False):
        """With `dice`, exactly those must be rolled."""
        if isinstance(action, Rewind):
            action = action.but(snapshots=self.snapshots)
        script = None if dice is None else ScriptedDice(*dice)
        outcome = engine.apply(self.encounter, action, Actor(user, manages_server), script or self.dice, self.now)
        assert not (script and script.left), f"{script.left} were never rolled"
        self.encounter = engine.delivered(outcome.encounter, {outcome.entry.number: self.now})
        if outcome.step:
            self.snapshots[self.table.history.current] = outcome.step, self.fight
        self.log.append(outcome.entry)
        return outcome.entry

    def refuses(self, action, user=GM, saying=None):
        with pytest.raises(Refusal, match=saying) as refused:
            self.do(action, user)
        return str(refused.value)

    def add(self, sheet, player=None, side=None, **options):
        self._initiative -= 2
        options = {"initiative": self._initiative, "side": side} | options
        if player:
            self.do(Join(sheet=sheet, **options), player)
        else:
            self.do(AddFoes(foe=sheet.name, own_sheets=(sheet,), **options))
        return self

    def begin(self, **options):
        self.do(Begin(**options))
        return self

    def set(self, **changes):
        self.do(Configure(changes=changes))
        return self

    def passes(self, turns=1):
        """The names of those who passed."""
        names = []
        for _ in range(turns):
            names.append(self.up[0])
            self.do(Pass(by=self.up[0]))
        return names

    def ring(self, at, dice=None):
        self.now = at
        return self.do(Alarm(turn=self.table.clock.turn), None, dice)

    def expire(self, dice=None):
        return self.ring(self.encounter.deadline, dice)

    def __getitem__(self, name):
        return next(fighter for fighter in self.fight.fighters if fighter.name == name)

    def events(self, kind):
        """Of the last command."""
        return [event for event in self.log[-1].events if isinstance(event, kind)]

    def event(self, kind):
        [only] = self.events(kind)
        return only

    @property
    def fight(self):
        return self.encounter.fight

    @property
    def table(self):
        return self.encounter.table

    @property
    def up(self):
        return [fighter.name for fighter in self.fight.up]

    @property
    def order(self):
        return [fighter.name for fighter in self.fight.fighters]


def duel(first, second, **options):
    """Ann's fighter is up, against the GM's."""
    return Game(first.system, **options).add(first, ANN).add(second).begin()


def skirmish(**options):
    """Ann's Aria, Bea's Borin, an Orc and a Wolf, in that order, not yet begun."""
    game = Game("quint", **options).add(statblock("Aria"), ANN).add(statblock("Borin"), BEA)
    return game.add(statblock("Orc")).add(statblock("Wolf"))
