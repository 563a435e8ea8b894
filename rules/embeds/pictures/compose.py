"""What one viewer's picture shows, and the same in words. It starts from their view, so it cannot tell a secret."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import count

from rules.core.view import View, in_sight
from rules.embeds.layout import length
from rules.embeds.pictures.scene import RING, Lying, Scene, Tag, Token, Window
from rules.games.registry import SYSTEMS
from rules.model.events import Vitals
from rules.model.fight import FOES, PARTY, Fighter
from rules.model.grid import Grid
from rules.model.table import Encounter
from rules.parsing.squares import coordinates, square_at

MOST_SHOWN = 20  # squares each way, past which a token's tag cannot be read on a phone
ALT_TEXT = 1_024  # Discord's limit
_LEAST_SHOWN, _MARGIN = 14, 2
_RING_BY_WORD = {"unhurt": RING, "hurt": RING * 3 // 4, "bloodied": RING // 3}


def scene_of(encounter: Encounter, seen: View, whole: bool = False) -> Scene | None:
    """None if there is no map, and nobody is apart."""
    fight = encounter.fight
    grid, present = fight.grid, [fighter for fighter in seen.fighters if not fighter.has_left]
    if not grid and not (SYSTEMS[fight.system].has_line and len({f.position for f in present}) > 1):
        return None
    present.sort(key=lambda fighter: fighter.id)  # not by turn, so that a new order changes no tag
    sides = list(dict.fromkeys([PARTY, FOES, *(f.side for f in sorted(present, key=in_sight, reverse=True))]))
    tags = _tags(present)
    acting = {fighter.id for fighter in seen.up}
    tokens = tuple(
        Token(
            name=fighter.name,
            tag=tags[fighter.id],
            side=sides.index(fighter.side),
            state="up" if fighter.standing else "dead" if fighter.status == "dead" else "down",
            life=_ring(seen.vitals(fighter)),
            square=fighter.square,
            position=fighter.position,
            span=fighter.sheet.span,
            acting=fighter.id in acting,
            striped=not in_sight(fighter),
            mounted=fighter.kit.riding,
            portrait=encounter.table.portrait(fighter),
        )
        for fighter in present
    )
    lying = tuple(
        Lying(fighter.sheet.weapons[dropped.weapon].name, dropped.square, dropped.position)
        for fighter in present
        for dropped in fighter.kit.lying
    )
    if not grid:
        return Scene(tokens=tokens, lying=lying)
    trail = _trail(grid, present)
    entire = whole or fight.phase == "setup"
    return Scene(
        tokens=tokens,
        lying=lying,
        window=Window(0, 0, grid.width, grid.height) if entire else _window(grid, tokens, trail),
        rows=tuple(grid.full_rows()),
        labels=grid.labels,
        trail=trail,
        backdrop=grid.picture,
    )


def _trail(grid: Grid, present: Sequence[Fighter]) -> tuple[str, ...]:
    """The last walk, while whoever made it is seen to stand at its end."""
    trail = grid.trail
    if trail and any((f.id, f.square) == (trail.fighter, trail.squares[-1]) for f in present):
        return trail.squares
    return ()


def _ring(vitals: Vitals) -> int:
    """A veiled ring follows the word, so that it tells no more."""
    if vitals.life is None or vitals.max_life is None:
        return _RING_BY_WORD.get(vitals.condition, 0)
    return max(0, min(RING - (vitals.life < vitals.max_life), math.ceil(RING * vitals.life / vitals.max_life)))


def _tags(fighters: Sequence[Fighter]) -> dict[int, Tag]:
    """No two alike. The hidden choose last, so that a GM's picture has the tags that the players' has."""
    tags: dict[int, Tag] = {}
    for fighter in sorted(fighters, key=in_sight, reverse=True):
        used = set(tags.values())
        tags[fighter.id] = next(tag for tag in _possible_tags(fighter.name) if tag not in used)
    return tags


def _possible_tags(name: str) -> Iterator[Tag]:
    words = re.findall(r"[^\W\d_]+", name) or ["?"]
    first = words[0][0].upper()[0]
    choices = [first + words[-1][0].upper()[0]] if len(words) > 1 else []
    choices += [first + letter for letter in "".join(words)[1:]]
    number = re.search(r"(?<![0-9])[0-9]{1,3}$", name)
    yield from (Tag(letters, number[0] if number else "") for letters in (*choices, first))
    yield from (Tag(first, str(n)) for n in count(2))


def _window(grid: Grid, tokens: Sequence[Token], trail: Sequence[str]) -> Window:
    """Whoever is up, and then as many of those nearest to them as will fit."""
    standing = [token for token in tokens if token.state == "up"] or tokens
    squares = [token.square for token in sorted(standing, key=lambda token: not token.acting) if token.square]
    points = [coordinates(square) for square in (*squares, *trail[:1])] or [(grid.width // 2, grid.height // 2)]
    left, top = right, bottom = centre = points[0]
    for column, row in sorted(points, key=lambda point: math.dist(point, centre)):
        if max(max(right, column) - min(left, column), max(bottom, row) - min(top, row)) < MOST_SHOWN:
            left, top, right, bottom = min(left, column), min(top, row), max(right, column), max(bottom, row)
    (left, columns), (top, rows) = _stretch(left, right, grid.width), _stretch(top, bottom, grid.height)
    return Window(left, top, columns, rows)


def _stretch(first: int, last: int, whole: int) -> tuple[int, int]:
    """Where a window starts along one edge of the map, and its length."""
    if whole <= _LEAST_SHOWN + _MARGIN:
        return 0, whole
    size = max(_LEAST_SHOWN, min(MOST_SHOWN, last - first + 1 + 2 * _MARGIN))
    return max(0, min(whole - size, (first + last + 1 - size) // 2)), size


def describe(scene: Scene) -> str:
    """The picture's alternative text."""
    if scene.window:
        told = [f"A battle map, A1 to {square_at(len(scene.rows[0]) - 1, len(scene.rows) - 1)}"]
    else:
        told = ["The fighters on their line"]
    for token in sorted(scene.tokens, key=lambda token: (not token.acting, token.state != "up")):
        notes = {"up now": token.acting, token.state: token.state != "up", "hidden": token.striped}
        aside = ", ".join(note for note, holds in notes.items() if holds)
        told.append(f"{token.name} at {token.square or f'{token.position} ft'}" + (f" ({aside})" if aside else ""))
    if scene.trail:
        told.append(f"The last move was from {scene.trail[0]} to {scene.trail[-1]}")
    told += [f"A dropped {name} at {square or f'{position} ft'}" for name, square, position in scene.lying]
    told += [f"{name} is {square}" for name, square in scene.labels]
    while length(text := ". ".join(told) + ".") > ALT_TEXT:
        told[-2:] = ["And more"]
    return text
