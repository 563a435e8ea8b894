"""Which commands and options a game uses. Discord shows every game's in every channel, and /help shows only these."""

from collections.abc import Callable, Mapping
from functools import cache

from rules.campaign.declarations import own_options, owners_label
from rules.games.base import Game
from rules.games.registry import SHEET_KINDS, SYSTEMS
from rules.model.training import Classed
from rules.wording.text import sentence

# Shared commands and options that mean something only where a game has what they need.
_NEEDS: Mapping[str, Callable[[Game], bool]] = {
    "position": lambda game: game.has_line,
    "encounter new distance": lambda game: game.has_line,
    "encounter settings move": lambda game: game.has_line,
    "attack distance": lambda game: game.has_positions,
    "character class": lambda game: any(issubclass(kind, Classed) for kind in game.sheet_kinds.values()),
    "stance": lambda game: bool(game.stances),
    "gm injuries": lambda game: game.has_injuries,
    "gm heal temporary": lambda game: game.has_temporary_life,
    "rest kind": lambda game: len(game.rests) > 1,
}
_ACTION_CHOICES = {"gear action": ("wield",)}  # any choice but these is the name of a game's own action


def only(need: str, text: str) -> str:
    """A description that starts by saying which games it is for."""
    return f"{owners_label(game.key for game in SYSTEMS.values() if _NEEDS[need](game))}: {text}"


def own_commands(game: Game) -> list[str]:
    return [*(f"character {kind}" for kind in game.sheet_kinds), *(command.name for command in game.commands)]


def uses_command(game: Game, command: str) -> bool:
    if any(command in own_commands(other) for other in SYSTEMS.values()):
        return command in own_commands(game)
    return command not in _NEEDS or _NEEDS[command](game)


def uses_choice(game: Game, command: str, option: str, choice: str) -> bool:
    """The choices that name games are left out, since they are not of any one."""
    if common := _ACTION_CHOICES.get(f"{command} {option}"):
        return choice in common or choice in game.actions
    return choice not in SYSTEMS and choice not in SHEET_KINDS


def meaning(game: Game, command: str, option: str, description: str) -> str | None:
    """What the option means in this game, or none if it is only for others."""
    if column := _own_options(game).get(command, {}).get(option):
        return column.about or f"{column.title}."
    if any(option in _own_options(other).get(command, {}) for other in SYSTEMS.values()):
        return None
    need = next((need for need in (f"{command} {option}", option) if need in _NEEDS), None)
    if need is None:
        return description
    bare = description.removeprefix(only(need, ""))
    return sentence(bare) if _NEEDS[need](game) else None


_own_options = cache(own_options)
