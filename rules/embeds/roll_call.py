"""Who has declared, as the whole channel may know it: people, and never an NPC or a deed."""

from collections.abc import Sequence

from rules.core.flow import declared
from rules.core.view import in_sight
from rules.games.registry import SYSTEMS
from rules.model.fight import Fight, Fighter
from rules.model.table import Encounter, Table
from rules.refusal import listing
from rules.wording.terms import round_name
from rules.wording.text import bold, plain

_NAMES_SHOWN = 10


def lines(encounter: Encounter) -> list[str]:
    fight, table = encounter.fight, encounter.table
    heading = f"**{round_name(fight.round, SYSTEMS[fight.system])}**"
    if stunt := declared.stunt(fight, table):
        whose = f" on what {bold(stunt.name)} did" if in_sight(stunt) else ""
        carry_on = "carry on" if table.rewound else "tap Carry on"  # an undone round has Resolve in its place
        return [f"⚖️ {heading} · the round waits for the GM to rule{whose}, and then {carry_on}"]
    awaited = declared.awaited(fight, table)
    return [
        f"✍️ {heading} · {'everyone declares' if awaited else 'it waits for the GM to tap Resolve'}",
        *(f"{label} {listing(names, most=_NAMES_SHOWN)}" for label, names in _groups(fight, table, awaited) if names),
    ]


def _groups(fight: Fight, table: Table, awaited: Sequence[Fighter]) -> list[tuple[str, list[str]]]:
    to_come = declared.to_come(fight)
    players = [fighter for fighter in to_come if _is_a_players(fighter)]
    waiting = [bold(fighter.name) for fighter in awaited if _is_a_players(fighter)]
    done = [plain(fighter.name) for fighter in players if declared.is_in(table, fighter)]
    if not all(map(_is_a_players, awaited)):
        waiting.append("**the GM**")
    elif any(in_sight(f) and not f.player and declared.is_expected(table, f) for f in to_come):
        done.append("the GM")
    away = [plain(f.name) for f in players if declared.is_away(table, f) and not declared.is_in(table, f)]
    return [("▫️ Waiting for", waiting), ("✔️ Declared:", done), ("🌙 Away:", away)]


def _is_a_players(fighter: Fighter) -> bool:
    return fighter.player is not None and in_sight(fighter)
