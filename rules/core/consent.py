"""Whom a fight may reach outside its own server. Anyone can be named a player or a GM, so that is not enough."""

from rules.model.table import Encounter


def followers(encounter: Encounter) -> frozenset[int]:
    """Those of its participants who opened it, brought a fighter of their own, or have taken a turn in it."""
    table, named = encounter.table, encounter.participants
    if not (named and table.link and table.link.opened_by):  # releases 1.0 and 1.1 did not record who came by choice
        return named
    brought = {user for fighter in encounter.fight.fighters if fighter.origin for user in fighter.origin.follows}
    played = {user for user, seat in table.seats.items() if seat.acted}
    return named & {*table.link.opened_by, *brought, *played}
