"""The forecast's process: an encounter comes in, and a line of JSON and a PNG go out."""

import os
import sys
import time
from random import Random

from rules.dice import RandomDice
from rules.embeds.chart import draw
from rules.files import codec
from rules.games.registry import SYSTEMS
from rules.insight.forecast import forecast

SECONDS = 2.5


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    encounter = codec.ENCOUNTER.load(sys.stdin.buffer.read().decode())
    stop = time.monotonic() + SECONDS
    result = forecast(encounter, RandomDice(Random()), lambda: time.monotonic() > stop)
    chart = draw(result, SYSTEMS[encounter.fight.system].round_word) if result.runs else b""
    sys.stdout.buffer.write(codec.FORECAST.dump(result).encode() + b"\n" + chart)


if __name__ == "__main__":
    main()
