"""The games that Quintain knows."""

from rules.model.sheet import Sheet
from rules.quad.system import Quad
from rules.quint.system import Quint
from rules.system import System

_GAMES: tuple[System, ...] = (Quad(), Quint())

SYSTEMS = {game.key: game for game in _GAMES}
SHEET_KINDS: dict[str, type[Sheet]] = {kind: cls for game in _GAMES for kind, cls in game.sheet_kinds.items()}
