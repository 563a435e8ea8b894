"""Every event's words are as they were last read and approved, for each value of each of its choices.

After a change, read the difference, and approve it with APPROVE=1 pytest tests/rules/wording/test_approved.py.
"""

import os
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

from rules.dice import Part
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.wording import word
from rules.wording.terms import arithmetic

APPROVED = Path(__file__).with_name("approved.txt")
BY_TYPE = {
    ev.Who: [ev.Who(2, "Orc")],
    Part: [Part("bonus", 3)],
    ev.Vitals: [
        ev.Vitals(condition="hurt", life=20, max_life=30),
        ev.Vitals(condition="bloodied", life=None, max_life=None),
        ev.Vitals(condition="down", life=0, max_life=30),
        ev.Vitals(condition="dead", life=None, max_life=None),
        ev.Vitals(condition="surrendered", life=None, max_life=None),
    ],
    ev.Working: [ev.Sum(label="Damage", parts=(Part("d10", 4), Part("DB", 3)), value=7)],
    bool: [False, True],
    int: [7],
    float: [1_800_000_000.0],
    NoneType: [None],
}
FILLED = ("name", "amount", "damage", "target")  # though they have defaults, since most wordings use them
BY_NAME = {"who": [ev.Who(1, "Aria")], "side": ["party"], "does": ["+2 damage, resists fire"]}


def kinds_of(base):
    found = [kind for child in base.__subclasses__() for kind in (child, *kinds_of(child))]
    own = {kind for kind in found if "kind" in vars(kind) and kind.__module__.startswith("rules.")}
    return sorted(own, key=lambda kind: kind.kind)


def samples(hint, name):
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return samples(arguments[0], name)
    if origin is Literal:
        return list(arguments)
    if origin in (Union, UnionType):
        return [value for argument in arguments for value in samples(argument, name)]
    if origin is tuple and arguments[-1] is not ...:
        return [tuple(samples(argument, name)[0] for argument in arguments)]
    if origin is tuple:
        return [(value,) for value in samples(arguments[0], name)]
    if origin in (dict, Mapping):
        return [{}]
    if hint in (ev.Who, str):
        return BY_NAME.get(name) or BY_TYPE.get(hint) or [f"«{name}»"]
    if hint in BY_TYPE:
        return BY_TYPE[hint]
    if is_dataclass(hint):
        concrete = [hint] if "kind" in vars(hint) or not kinds_of(hint) else kinds_of(hint)
        return [variant for kind in concrete for variant in variants(kind)]
    return [hint(*(samples(its, field)[0] for field, its in get_type_hints(hint).items()))]


def variants(kind):
    """The plainest, and then one for each other value of each field."""
    hints = get_type_hints(kind)
    own = [field for field in fields(kind) if field.name not in ev.Event.__dataclass_fields__]
    choices = {field.name: samples(hints[field.name], field.name) for field in own}
    needed = [field.name for field in own if field.default is MISSING and field.default_factory is MISSING]
    needed += [name for name in FILLED if name in choices and issubclass(kind, ev.Event)]
    plainest = kind(**{name: choices[name][0] for name in needed})
    return [plainest, *(plainest.but(**{name: value}) for name, values in choices.items() for value in values)]


def card(event):
    package = type(event).__module__.rpartition(".")[0]
    game = next((game for game in SYSTEMS.values() if type(game).__module__.startswith(package)), SYSTEMS["quint"])
    line = word(event, game)
    return " ⏎ ".join([line.text, *line.rolls, *line.after]).replace("\n", " ⏎ ")


def test_every_event_has_an_approved_card():
    lines = [f"{kind.kind}: {text}" for kind in kinds_of(ev.Event) for text in dict.fromkeys(map(card, variants(kind)))]
    lines += [
        f"{kind.kind}: {text!r}"
        for kind in kinds_of(ev.Working)
        for text in dict.fromkeys(map(arithmetic, variants(kind)))
    ]
    if os.environ.get("APPROVE"):
        APPROVED.write_text("\n".join([*lines, ""]), encoding="utf-8")
    assert lines == APPROVED.read_text(encoding="utf-8").splitlines()
