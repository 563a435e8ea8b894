"""Hours a round, by post, on the real engine: four players and a GM who each look in twice a day."""

import itertools
import statistics
from random import Random

from rules.actions.deeds import Engage
from rules.actions.lifecycle import AddFoes, Join
from rules.actions.orders import GiveOrder
from rules.core.view import view
from rules.games.quint.foes import READY_MADE
from rules.model.table import Order
from tests.benchmarks.aims import finish, report
from tests.support.game import GM, Game

HOUR, FIGHTS = 3_600, 300
PLAYERS = (1, 2, 3, 4)
WAYS = {
    "strict order": ({"order": "strict"}, False),
    "blocks": ({"order": "blocks"}, False),
    "blocks and the autopilot": ({"order": "blocks", "autopilot": True}, False),
    "blocks, the autopilot and orders": ({"order": "blocks", "autopilot": True}, True),
}


def visits(seed):
    """(hour, user), for ever. Each has a first hour, and a second 6 to 12 hours on, both kept to within an hour."""
    chance, habits = Random(seed), []
    for user in (GM, *PLAYERS):
        first = chance.uniform(0, 24)
        habits += [(first, user), ((first + chance.uniform(6, 12)) % 24, user)]
    for day in itertools.count():
        yield from sorted((24 * day + min(24, max(0, hour + chance.uniform(-1, 1))), user) for hour, user in habits)


def look_in(game, user, gives_orders):
    """Takes every turn that is waiting, and then perhaps queues an attack for the next."""
    while not game.fight.decided and (mine := [f for f in game.fight.up if (f.player or GM) == user]):
        game.do(Engage(by=mine[0].name), user)
    own = next((f for f in game.fight.fighters if f.player == user and f.standing), None)
    if gives_orders and own and not game.fight.decided and own.id not in game.table.queued:
        seen = view(game.encounter, user)
        target = seen.obvious_target(own)
        fallback = next((enemy.name for enemy in seen.enemies(own) if enemy.id != target.id), None)
        game.do(GiveOrder(order=Order(action="attack"), target=target.name, fallback=fallback), user)


def play(seed, settings, gives_orders):
    """The hours and the rounds that one fight takes."""
    game = Game("quint", seed).set(**settings)
    for player, sheet in zip(PLAYERS, READY_MADE, strict=True):
        game.do(Join(sheet=sheet), player)
    game.do(AddFoes(foe="Town Guard", own_sheets=(), count=4))
    game.begin()
    for hour, user in visits(seed):
        game.now = hour * HOUR
        look_in(game, user, gives_orders)
        if game.fight.decided:
            break
    return game.now / HOUR, game.fight.round


def main():
    paces = []
    for way, (settings, gives_orders) in WAYS.items():
        hours, rounds = zip(*(play(seed, settings, gives_orders) for seed in range(FIGHTS)), strict=True)
        paces.append(sum(hours) / sum(rounds))
        print(f"{way}: {paces[-1]:.1f} hours a round; a median fight of {statistics.median(hours) / 24:.1f} days")
    report("against strict order", f"{paces[-1] / paces[0]:.0%}", paces[-1] <= paces[0] / 3, "at most a third")
    finish()


if __name__ == "__main__":
    main()
