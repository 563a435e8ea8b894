"""The games that Quintain knows. Only this module imports one."""

from rules.games.any.system import AnyGame
from rules.games.base import Game
from rules.games.fifth.system import Fifth
from rules.games.quad.system import Quad
from rules.games.quint.system import Quint
from rules.model.sheet import Sheet

SYSTEMS: dict[str, Game] = {}
SHEET_KINDS: dict[str, type[Sheet]] = {}


def register(game: Game) -> None:
    """It must come before the cogs are imported, since their commands list the games."""
    SYSTEMS[game.key] = game
    SHEET_KINDS.update(game.sheet_kinds)


register(Quad())
register(Quint())
register(AnyGame())
register(Fifth())
