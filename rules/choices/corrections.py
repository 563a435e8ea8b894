"""What the More panel offers a GM: for the fighters who are picked, for the fight, and for its settings."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, get_args, get_type_hints

from rules.actions.base import Action
from rules.actions.checks import CallCheck
from rules.actions.deeds import Leave
from rules.actions.gm import Afflict, Cure, Damage, Heal, Remove, Set
from rules.core.flow import waiting
from rules.core.system import Offer
from rules.core.view import in_sight
from rules.games.registry import SYSTEMS
from rules.model.fight import Fighter, Phase
from rules.model.table import Encounter, Settings
from rules.parsing.values import OneOf

Ids = tuple[int, ...]


class Correction(NamedTuple):
    label: str
    emoji: str
    phases: tuple[Phase, ...]
    suits: Callable[[Fighter], bool] = lambda _: True  # it is offered if it suits any who are picked, and is for those
    action: Callable[[Ids], Action] | None = None  # with none, it has something to ask first


CORRECTIONS = {
    "damage": Correction("Damage", "💥", Damage.phases),
    "heal": Correction("Heal", "💚", Heal.phases),
    "effect": Correction("Effect", "✨", Afflict.phases),
    "cure": Correction("Cure", "🩹", Cure.phases, lambda fighter: bool(fighter.effects)),
    "check": Correction("Check", "🎲", CallCheck.phases),
    "flee": Correction("Flee", "🏃", ("fighting",), lambda fighter: fighter.standing, lambda ids: Leave(picked=ids)),
    "surrender": Correction(
        "Surrender", "🏳️", ("fighting",), lambda fighter: fighter.standing, lambda ids: Leave(picked=ids, surrender=True)
    ),
    "hide": Correction("Hide", "🙈", Remove.phases, in_sight, lambda ids: Set(target=ids, hidden=True)),
    "reveal": Correction(
        "Reveal", "👁️", Set.phases, lambda fighter: not in_sight(fighter), lambda ids: Set(target=ids, hidden=False)
    ),
    "remove": Correction("Remove", "🗑️", Remove.phases, action=lambda ids: Remove(target=ids)),
}


def for_the_picked(encounter: Encounter, picked: Sequence[Fighter]) -> dict[str, Correction]:
    phase = encounter.fight.phase
    return {key: way for key, way in CORRECTIONS.items() if phase in way.phases and any(map(way.suits, picked))}


def for_the_fight(encounter: Encounter) -> list[Offer]:
    undo = Offer("Undo", "↩️", "undo")
    if encounter.fight.phase not in ("setup", "fighting"):
        return [undo]
    return [
        Offer("Add foes", "👹", "foes"),
        undo,
        Offer("Resume", "▶️", "resume") if encounter.table.paused else Offer("Pause", "⏸️", "pause"),
        Offer("Settings", "⚙️", "settings"),
        Offer("End the fight", "🏁", "end"),
    ]


def rulings(encounter: Encounter) -> list[Offer]:
    """All that play has gone on without, the latest first. A GM may roll for those who have not."""
    if encounter.fight.phase == "ended":
        return []
    questions = sorted(waiting.left_open(SYSTEMS[encounter.fight.system], encounter.fight), key=lambda q: -q.entry)
    answers = (answer for question in questions for answer in question.answers)
    return list({(answer.verb, answer.argument): answer for answer in answers}.values())


def _values_of(hint: object) -> tuple[bool | str, ...]:
    return (True, False) if hint is bool else get_args(hint)


# Those with a few fixed values, so that a new one needs no line here.
SWITCHES = {
    name: _values_of(hint) for name, hint in get_type_hints(Settings).items() if name != "game" and _values_of(hint)
}


def other_settings(encounter: Encounter) -> list[tuple[str, bool | str]]:
    """Each value that one pick could give a setting, and that it does not have."""
    settings, system = encounter.table.settings, SYSTEMS[encounter.fight.system]
    found = [(name, value) for name, values in SWITCHES.items() for value in values if value != getattr(settings, name)]
    for name, column in system.setting_columns.items():
        if isinstance(column.read, OneOf):
            found += [(name, word) for word in column.read.shown if column.read(word) != system.setting(settings, name)]
    return found
