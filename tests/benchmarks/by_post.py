"""Hours a round, by post, on the real engine: four players and a GM who each look in twice a day."""

import itertools
import statistics
from collections import Counter
from random import Random
from typing import NamedTuple

from rules.actions.arrivals import AddFoes, Join
from rules.actions.deeds import Engage
from rules.actions.table import SetAway
from rules.core.flow import waiting
from rules.games.quint.stock import READY_MADE
from tests.benchmarks.aims import finish, report
from tests.support.game import GM, Game

HOUR, FIGHTS = 3_600, 300
PLAYERS = (1, 2, 3, 4)
NEAR_ENOUGH = 1.1


class Way(NamedTuple):
    order: str
    autopilot: bool
    missed: float = 0  # the share of their visits that players miss. If any, there is a deadline

    @property
    def people(self):
        return PLAYERS if self.autopilot else (GM, *PLAYERS)


WAYS = {
    "declared, the autopilot plays the foes": Way("declared", True),
    "declared, the GM plays the foes": Way("declared", False),
    "sides, the autopilot plays the foes": Way("sides", True),
    "sides, the GM plays the foes": Way("sides", False),
    "blocks, the autopilot plays the foes": Way("blocks", True),
    "blocks, the GM plays the foes": Way("blocks", False),
    "strict order, the GM plays the foes": Way("strict", False),
    "declared and the autopilot, with missed visits and deadlines": Way("declared", True, 0.2),
}


class Fight(NamedTuple):
    hours: float
    rounds: int
    visits: Counter  # by user: those on which something was waiting for them
    taps: Counter


def visits(seed):
    """(hour, user), for ever. Each has a first hour, and a second 6 to 12 hours on, both kept to within an hour."""
    chance, habits = Random(seed), []
    for user in (GM, *PLAYERS):
        first = chance.uniform(0, 24)
        habits += [(first, user), ((first + chance.uniform(6, 12)) % 24, user)]
    for day in itertools.count():
        yield from sorted((24 * day + min(24, max(0, hour + chance.uniform(-1, 1))), user) for hour, user in habits)


def limit(seed, people, rounds):
    """The hours in which each of them looks in once a round, with no game at all.

    Whoever looks in last sees the next round open, so that visit counts for both.
    """
    waited_for = set(people)
    for hour, user in visits(seed):
        waited_for.discard(user)
        if not waited_for:
            if not (rounds := rounds - 1):
                return hour
            waited_for = set(people) - {user}
    raise AssertionError("the visits never end")


def look_in(game, user):
    """Chooses every turn that is waiting, as the fight then stands. Gives the number of taps."""
    taps = 0
    if game.table.seat(user).away:
        game.do(SetAway(away=False), user)
        taps += 1
    while not game.fight.decided:
        mine = [fighter for fighter in waiting.awaited(game.fight, game.table) if (fighter.player or GM) == user]
        if not mine:
            break
        game.do(Engage(by=mine[0].name), user)
        taps += 1
    return taps


def play(seed, way):
    game = Game("quint", seed).set(order=way.order, autopilot=way.autopilot, deadline=24 * HOUR if way.missed else 0)
    game.set(reactions="auto")  # as they are wherever the deadline is an hour or more
    for player, sheet in zip(PLAYERS, READY_MADE, strict=True):
        game.do(Join(sheet=sheet), player)
    game.do(AddFoes(foe="Town Guard", own_sheets=(), count=4))
    game.begin()
    absences, needed, taps = Random(f"absences {seed}"), Counter(), Counter()
    for hour, user in visits(seed):
        while (alarm := game.encounter.next_alarm) is not None and alarm <= hour * HOUR:
            game.ring(alarm)
        if not game.fight.decided and (user == GM or absences.random() >= way.missed):
            game.now = hour * HOUR
            tapped = look_in(game, user)
            taps[user] += tapped
            needed[user] += bool(tapped)
        if game.fight.decided:
            break
    return Fight(game.now / HOUR, game.fight.round, needed, taps)


def effort(fights, people):
    """Of each of these people, a round."""
    rounds = sum(fight.rounds for fight in fights) * len(people)
    needed = sum(fight.visits[user] for fight in fights for user in people)
    taps = sum(fight.taps[user] for fight in fights for user in people)
    return f"{needed / rounds:.1f} visits and {taps / rounds:.1f} taps"


def main():
    for name, way in WAYS.items():
        fights = [play(seed, way) for seed in range(FIGHTS)]
        rounds = sum(fight.rounds for fight in fights)
        pace, days = sum(fight.hours for fight in fights) / rounds, statistics.median(f.hours for f in fights) / 24
        print(f"{name}: {pace:.1f} hours a round; a median fight of {days:.1f} days")
        print(f"  a round takes a player {effort(fights, PLAYERS)}, and the GM {effort(fights, [GM])}")
        if way.order == "declared" and not way.missed:
            least = sum(limit(seed, way.people, fight.rounds) for seed, fight in enumerate(fights)) / rounds
            print(f"  the limit, in which each of {len(way.people)} people looks in once: {least:.1f} hours a round")
            report(name, f"{pace / least:.2f} times its limit", pace <= NEAR_ENOUGH * least, f"at most {NEAR_ENOUGH}")
    finish()


if __name__ == "__main__":
    main()
