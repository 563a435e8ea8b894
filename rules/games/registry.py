"""The games that Quintain knows."""

from rules.core.system import System
from rules.games.quad.system import Quad
from rules.games.quint.system import Quint
from rules.model.sheet import Sheet

_GAMES: tuple[System, ...] = (Quad(), Quint())

SYSTEMS = {game.key: game for game in _GAMES}
SHEET_KINDS: dict[str, type[Sheet]] = {kind: cls for game in _GAMES for kind, cls in game.sheet_kinds.items()}
