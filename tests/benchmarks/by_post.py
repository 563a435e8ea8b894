"""Hours a round, by post, on the real engine: four players and a GM who each look in twice a day."""

import itertools
import statistics
from random import Random
from typing import NamedTuple

from rules.actions.arrivals import AddFoes, Join
from rules.actions.deeds import Engage
from rules.actions.orders import GiveOrder
from rules.actions.table import SetAway
from rules.core.view import view
from rules.games.quint.stock import READY_MADE
from rules.model.table import Order
from tests.benchmarks.aims import finish, report
from tests.support.game import GM, Game

HOUR, FIGHTS = 3_600, 300
PLAYERS = (1, 2, 3, 4)
AUTOMATIC = {"order": "blocks", "autopilot": True}


class Way(NamedTuple):
    settings: dict
    order_turns: int = 0
    missed: float = 0  # the share of their visits that players miss
    named: bool = True  # whether an order names a target and a fallback


WAYS = {
    "strict order": Way({"order": "strict"}),
    "blocks": Way({"order": "blocks"}),
    "blocks and the autopilot": Way(AUTOMATIC),
    "blocks, the autopilot and orders": Way(AUTOMATIC, 1),
    "the same, with orders of three turns": Way(AUTOMATIC, 3),
    "the same, naming no target": Way(AUTOMATIC, 3, named=False),
    "strict order, missed visits and deadlines": Way({"order": "strict", "deadline": 24 * HOUR}, 0, 0.2),
    "orders of three turns, missed visits and deadlines": Way(AUTOMATIC | {"deadline": 24 * HOUR}, 3, 0.2),
}


def visits(seed):
    """(hour, user), for ever. Each has a first hour, and a second 6 to 12 hours on, both kept to within an hour."""
    chance, habits = Random(seed), []
    for user in (GM, *PLAYERS):
        first = chance.uniform(0, 24)
        habits += [(first, user), ((first + chance.uniform(6, 12)) % 24, user)]
    for day in itertools.count():
        yield from sorted((24 * day + min(24, max(0, hour + chance.uniform(-1, 1))), user) for hour, user in habits)


def look_in(game, user, way):
    """Takes every turn that is waiting, and then perhaps queues an attack for the next turns."""
    if game.table.seat(user).away:
        game.do(SetAway(away=False), user)
    while not game.fight.decided and (mine := [f for f in game.fight.up if (f.player or GM) == user]):
        game.do(Engage(by=mine[0].name), user)
    own = next((f for f in game.fight.fighters if f.player == user and f.standing), None)
    waiting = own and game.table.queued.get(own.id)
    if way.order_turns and own and not game.fight.decided and (not waiting or waiting.played):
        seen = view(game.encounter, user)
        target = seen.obvious_target(own)
        fallback = next((enemy.name for enemy in seen.enemies(own) if enemy.id != target.id), None)
        targets = {"target": target.name, "fallback": fallback} if way.named else {}
        game.do(GiveOrder(order=Order(action="attack", turns=way.order_turns), **targets), user)


def play(seed, way):
    """The hours and the rounds that one fight takes."""
    game = Game("quint", seed).set(**way.settings)
    for player, sheet in zip(PLAYERS, READY_MADE, strict=True):
        game.do(Join(sheet=sheet), player)
    game.do(AddFoes(foe="Town Guard", own_sheets=(), count=4))
    game.begin()
    absences = Random(f"absences {seed}")
    for hour, user in visits(seed):
        while (alarm := game.encounter.next_alarm) is not None and alarm <= hour * HOUR:
            game.ring(alarm)
        if not game.fight.decided and (user == GM or absences.random() >= way.missed):
            game.now = hour * HOUR
            look_in(game, user, way)
        if game.fight.decided:
            break
    return game.now / HOUR, game.fight.round


def main():
    paces = []
    for name, way in WAYS.items():
        hours, rounds = zip(*(play(seed, way) for seed in range(FIGHTS)), strict=True)
        paces.append(sum(hours) / sum(rounds))
        print(f"{name}: {paces[-1]:.1f} hours a round; a median fight of {statistics.median(hours) / 24:.1f} days")
    strict, _, _, one_turn, three_turns, *_ = paces
    report("orders, against strict order", f"{one_turn / strict:.0%}", one_turn <= strict / 3, "at most a third")
    report("orders of three turns", f"{three_turns / strict:.1%}", three_turns <= strict / 10, "at most a tenth")
    finish()


if __name__ == "__main__":
    main()
