"""Who may declare a turn for this round, and who has yet to.

While a round is being declared nobody is up. Those whose turn is still to come are the ones who may declare.
"""

from rules.model.fight import Fight, Fighter
from rules.model.table import Table


def applies(fight: Fight, table: Table) -> bool:
    """With one side left there is nothing to seal, so turns are taken one by one."""
    return table.settings.order == "declared" and fight.phase == "fighting" and not fight.decided


def is_open(fight: Fight, table: Table) -> bool:
    """Whether a deed is declared now, rather than played."""
    return applies(fight, table) and not table.resolving


def stunt(fight: Fight, table: Table) -> Fighter | None:
    """Whose deed the round has stopped at, for the GM to rule on."""
    return fight.get(fight.stunt) if fight.stunt is not None and is_open(fight, table) else None


def has_turn_to_come(fighter: Fighter) -> bool:
    return fighter.standing and fighter.turn != "done"


def to_come(fight: Fight) -> list[Fighter]:
    return list(filter(has_turn_to_come, fight.fighters))


def is_in(table: Table, fighter: Fighter) -> bool:
    declaration = table.declared.get(fighter.id)
    return fighter.id in table.queued or (declaration is not None and declaration.complete)


def is_away(table: Table, fighter: Fighter) -> bool:
    users = (fighter.player,) if fighter.player else table.gms
    return all(user in table.seats and table.seats[user].away for user in users)


def is_expected(table: Table, fighter: Fighter) -> bool:
    """Whether the round waits for them to declare. It does not if everyone can see that they will lose the turn."""
    if is_away(table, fighter) or (table.settings.autopilot and not fighter.player):
        return False
    return not fighter.plainly_loses_a_turn or fighter.id in table.declared


def awaited(fight: Fight, table: Table) -> list[Fighter]:
    if stunt(fight, table):
        return []
    return [fighter for fighter in to_come(fight) if is_expected(table, fighter) and not is_in(table, fighter)]


def declarers(fight: Fight, table: Table, user: int | None) -> list[Fighter]:
    """Those whom this user declares for without naming them, the likeliest first."""
    if user is None or not is_open(fight, table):
        return []
    own = [f for f in to_come(fight) if f.player == user or (f.player is None and user in table.gms)]
    return sorted(own, key=lambda f: (not is_expected(table, f), is_in(table, f), f.id not in table.declared))
