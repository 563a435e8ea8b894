"""python -m tests.library PATH_TO_5E_DATABASE PATH_TO_OPEN5E_API"""

import argparse
import json
import sys
from pathlib import Path

from pydantic import TypeAdapter

from rules.games.fifth import library
from rules.games.fifth.model.powers import Arm, Power
from rules.games.fifth.model.sheet import FifthSheet
from tests.library import classes, crosscheck, monsters, sources, spells, weapons

FOLDER = Path(library.__file__).parent


def _compact(shape, value):
    return TypeAdapter(shape).dump_json(value, exclude_defaults=True).decode()


def _write(name, lines, brackets="[]"):
    """One entry a line, so that a change reads well in a diff."""
    (FOLDER / f"{name}.json").write_text(f"{brackets[0]}\n" + ",\n".join(lines) + f"\n{brackets[1]}\n", "utf-8")


def main():
    parser = argparse.ArgumentParser(description="Rebuild the 5e library from clones of its two sources.")
    parser.add_argument("database", help="a clone of 5e-bits/5e-database")
    parser.add_argument("open5e", help="a clone of open5e/open5e-api")
    paths = parser.parse_args()
    first, second = sources.main_source(paths.database), sources.second_source(paths.open5e)

    arms, powers = weapons.weapons(first), spells.spells(first)
    _write("weapons", (_compact(Arm, arm) for arm in arms))
    _write("spells", (f"{json.dumps(name)}:{_compact(Power, power)}" for name, power in powers.items()), "{}")
    sheets = monsters.monsters(first)
    _write("monsters", (_compact(FifthSheet, sheet) for sheet in sheets))
    (FOLDER / "classes.json").write_text(classes.text(first), "utf-8")
    (FOLDER / "sources.json").write_text(json.dumps([first.record(), second.record()], indent=2) + "\n")

    unsettled = crosscheck.unsettled(first, second, sheets, powers, arms)
    print(f"{len(sheets)} monsters, {len(powers)} spells, {len(arms)} weapons; {len(unsettled)} unsettled differences")
    print(*unsettled, sep="\n")
    return bool(unsettled)


sys.exit(main())
