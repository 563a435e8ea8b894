"""For callers that have yet to move to `rules.core.party`."""

from rules.core.party import PartyState as Company

__all__ = ["Company"]
