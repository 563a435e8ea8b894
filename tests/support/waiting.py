"""A fight by post never stalls."""

from rules.embeds.by_post import wait_in


def assert_someone_will_move_it_on(encounter):
    """A clock runs, or /myturns calls on someone who is there. With no GM there, it may be a GM who is away."""
    fight, table = encounter.fight, encounter.table
    if fight.phase != "fighting" or fight.decided or table.unfinished or encounter.deadline is not None:
        return
    if not encounter.participants:  # all of them have been erased
        return
    there = {user for user in encounter.participants if not table.seat(user).away}
    able = there if there.intersection(table.gms) else there.union(table.gms)
    waits = filter(None, (wait_in(encounter, user) for user in able))
    assert any("Your move" in wait.block for wait in waits), "the fight waits on nobody who is there"
