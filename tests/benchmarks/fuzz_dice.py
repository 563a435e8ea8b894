"""Fuzzes the dice language under a cap on time and memory: python -m tests.benchmarks.fuzz_dice [seconds] [seed]."""

import resource
import sys
import time
from collections import Counter
from contextlib import contextmanager, suppress
from random import Random

from rules.dice import RandomDice, exact, slips
from rules.dice.notation import parse
from rules.embeds.rolls import results_card
from rules.refusal import Refusal
from tests.support.dice import TOKENS, forget, repetitive
from tests.support.limits import assert_fits

MEGABYTES = 400  # of address space
SHEET = {"dx": 15, "dex": 2, "dex_save": 5, "sleight_of_hand": 3}
CAPS = {
    "phrases": 0.05,
    "read": 0.02,
    "roll": 0.1,
    "average": 0.1,
    "quick odds": 0.2,
    "patient odds": 10,
}  # seconds of CPU


def well_formed(random):
    def number():
        return random.choice([1, 1, 2, 2, 3, 4, 6, 8, 10, 20, 50, 100, 999])

    def atom():
        rules = ["k", "kl", "dl", "dh", "!", "!!", "!>", "!!>", "r", "rr<", "ro>", "min", "max", "t", "t2f"]
        modifiers = "".join(f"{random.choice(rules)}{number()}" for _ in range(random.choice([0, 1, 1, 2, 3])))
        return random.choice([f"{number()}d{random.choice([number(), number(), 'F'])}{modifiers}"] * 4 + ["DX", "99"])

    text = atom()
    for _ in range(random.choice([0, 0, 0, 1, 1, 2, 12])):
        text = f"{random.choice([text, f'({text})'])}{random.choice('++-*/')}{atom()}"
    return random.choice(["", "", "5x"]) + text + random.choice(["", "", " adv", f" vs {atom()}"])


def jumbled(random):
    text = random.choice(["", well_formed(random)])
    for _ in range(random.randint(1, 6)):
        at = random.randint(0, len(text))
        text = text[:at] + random.choice(TOKENS) + text[at + random.randint(0, 1) :]
    return text


def main(seconds=60, seed=0):
    resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES << 20, MEGABYTES << 20))
    random, slowest, reached = Random(seed), dict.fromkeys(CAPS, (0, "")), Counter()

    @contextmanager
    def timed(stage):
        start = time.process_time()
        reached[stage] += 1
        try:
            yield
        finally:
            slowest[stage] = max(slowest[stage], (time.process_time() - start, typed))

    while time.process_time() < seconds:
        typed = random.choice([well_formed, jumbled, jumbled, repetitive])(random)
        try:
            with suppress(Refusal), timed("phrases"):
                slips.as_a_check(typed, SHEET, "d20")
            forget()
            with suppress(Refusal):
                with timed("read"):
                    dice = parse(typed, SHEET)
                with timed("roll"):
                    assert_fits(results_card(typed, dice, dice.doubled().results(RandomDice()), None))
                with timed("average"):
                    assert abs(dice.average) < 10**9
                stage, steps = (
                    ("patient odds", exact.PATIENT) if random.random() < 0.03 else ("quick odds", exact.QUICK)
                )
                with timed(stage):
                    assert abs(sum(exact.prospects(dice, steps).chances.values()) - 1) < 1e-6
        except Exception as error:
            error.add_note(f"The dice were {typed!r}.")
            raise
    for stage, (took, text) in slowest.items():
        print(f"{stage}: {reached[stage]:,} tried, the slowest {took:.3f} s of {CAPS[stage]} allowed: {text}")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB")
    return any(took > CAPS[stage] for stage, (took, _) in slowest.items())


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
