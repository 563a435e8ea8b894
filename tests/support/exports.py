def without_origins(fight):
    """A file does not say whose saved sheets its fighters follow."""
    return fight.but(fighters=tuple(fighter.but(origin=None) for fighter in fight.fighters))
