"""Plays a fight out many times, with the real engine and the autopilot on every side."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from rules.core.autoplay.autopilot import autopilot
from rules.core.flow import turns
from rules.core.play import Actor, Play
from rules.dice import Dice
from rules.games.registry import SYSTEMS
from rules.model.fight import PARTY, Fight
from rules.model.record import Record
from rules.model.table import Encounter, Table
from rules.refusal import Refusal

MOST_RUNS = 2_000
MOST_ROUNDS = 100  # a fight still undecided by then counts as a stalemate
FEW_RUNS = 50  # below this a percentage would claim more than is known
Z_95 = 1.96


class Risk(Record):
    name: str
    falls: int


class Forecast(Record):
    side: str
    runs: int
    wins: int
    stalemates: int
    lengths: dict[int, int]  # how many of the decided runs took each number of rounds, the present one included
    risks: tuple[Risk, ...]
    unbound: tuple[str, ...] = ()  # fighters played without the stance that they keep

    def share(self, runs: int) -> str:
        return f"{runs} of {self.runs}" if self.runs < FEW_RUNS else f"{runs / self.runs:.0%}"

    @property
    def chance(self) -> float:
        return self.wins / self.runs

    @property
    def margin(self) -> float:
        """The further end of Wilson's 95% interval, which stays honest near 0 and 1."""
        spread = Z_95**2 / self.runs
        centre = (self.chance + spread / 2) / (1 + spread)
        half = math.sqrt(spread * self.chance * (1 - self.chance) + spread**2 / 4) / (1 + spread)
        return abs(centre - self.chance) + half

    def length(self, quantile: float) -> int:
        seen = 0
        for rounds, count in sorted(self.lengths.items()):
            seen += count
            if seen >= quantile * sum(self.lengths.values()):
                return rounds
        return 0


def own_side(fight: Fight) -> str:
    """The party, or else a side with players, or else the first."""
    if len(fight.standing_sides) < 2:
        raise Refusal("A forecast needs two sides standing. Bring fighters in with /join and /gm add.")
    return min(fight.fighters, key=lambda fighter: (fighter.side != PARTY, not fighter.player)).side


def forecast(encounter: Encounter, dice: Dice, out_of_time: Callable[[], bool], most: int = MOST_RUNS) -> Forecast:
    side = own_side(encounter.fight)
    ours = [fighter for fighter in encounter.fight.fighters if fighter.side == side and fighter.standing]
    kept = encounter.fight.fighters
    free = tuple(map(SYSTEMS[encounter.fight.system].free_to_fight, kept))
    unbound = tuple(old.name for old, new in zip(kept, free, strict=True) if old != new and old.standing)
    encounter = encounter.but(fight=encounter.fight.but(fighters=free))
    encounter = encounter.but(table=_on_autopilot(encounter.table))
    runs = wins = 0
    lengths: Counter[int] = Counter()
    falls: Counter[int] = Counter()
    while runs < most and (end := _play_out(encounter, dice, out_of_time)):
        runs += 1
        falls.update(fighter.id for fighter in end.fighters if not fighter.standing)
        if end.decided:
            wins += end.standing_sides == {side}
            lengths[max(1, end.round - max(1, encounter.fight.round) + 1)] += 1
    risks = tuple(Risk(name=fighter.name, falls=falls[fighter.id]) for fighter in ours)
    return Forecast(
        side=side,
        runs=runs,
        wins=wins,
        stalemates=runs - lengths.total(),
        lengths=dict(lengths),
        risks=risks,
        unbound=unbound,
    )


def pooled(shares: Sequence[Forecast]) -> Forecast:
    """Several forecasts of the same fight, as one."""
    each_fighter = zip(*(share.risks for share in shares), strict=True)
    return shares[0].but(
        runs=sum(share.runs for share in shares),
        wins=sum(share.wins for share in shares),
        stalemates=sum(share.stalemates for share in shares),
        lengths=dict(sum((Counter(share.lengths) for share in shares), Counter[int]())),
        risks=tuple(risks[0].but(falls=sum(risk.falls for risk in risks)) for risks in each_fighter),
    )


def _on_autopilot(table: Table) -> Table:
    order = "strict" if table.settings.order == "declared" else table.settings.order  # which is how a round is played
    return table.but(settings=table.settings.but(autopilot=True, order=order), paused=None, rewound=False)


def _play_out(encounter: Encounter, dice: Dice, out_of_time: Callable[[], bool]) -> Fight | None:
    play = Play(encounter, SYSTEMS[encounter.fight.system], Actor(), dice, now=0)
    play.watched = False
    if play.fight.phase == "setup":
        turns.begin(play)
    last_round = play.fight.round + MOST_ROUNDS
    while not play.fight.decided and play.fight.round < last_round:
        if out_of_time():
            return None
        turns.advance(play)
        if not play.fight.decided:
            autopilot(play, play.fight.up[0])
    return play.fight
