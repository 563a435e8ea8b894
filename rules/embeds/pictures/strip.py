"""A fight with no map, as the line that it stands on. It is to scale as far as the tokens leave room."""

from itertools import pairwise

from PIL import Image, ImageDraw

from rules.embeds.pictures.legend import with_legend
from rules.embeds.pictures.scene import Scene, Token
from rules.embeds.pictures.tokens import (
    FAINT,
    INK,
    PAPER,
    Pictures,
    mark,
    shortened,
    stamp,
    token_image,
    width_of,
    write,
)

_WIDTH, _MARGIN, _TOKEN = 770, 56, 60
_MOST_PLACES, _MOST_STACKED = 9, 4
_ROOM = (_WIDTH - 2 * _MARGIN) / (_MOST_PLACES - 1)  # the least between two places


def draw_strip(scene: Scene, pictures: Pictures) -> Image.Image:
    places = _places({token.position for token in scene.tokens} | {lying.position for lying in scene.lying})
    stacks = [
        sorted((t for t in scene.tokens if first <= t.position <= last), key=lambda t: (not t.acting, t.state != "up"))
        for first, last in places
    ]
    line = 34 + (_TOKEN + 4) * min(_MOST_STACKED, max(map(len, stacks)))
    canvas = Image.new("RGB", (_WIDTH, line + 62), PAPER)
    pen, across = ImageDraw.Draw(canvas), _spread(places)
    pen.line((14, line, _WIDTH - 14, line), FAINT, 4)
    for (first, last), x, stack in zip(places, across, stacks, strict=True):
        pen.line((x, line - 8, x, line + 12), INK, 4)
        text = (f"{first} ft" if first == last else f"{first}…{last}").replace("-", "−")
        points = min(26, int(26 * (_ROOM - 6) / width_of(text, 26)))
        write(canvas, x, line + 36, text, points, INK)
        _stack(canvas, stack, x, line - 12, pictures)
        if any(first <= lying.position <= last for lying in scene.lying):
            stamp(canvas, mark("weapon", 40), x + (34 if stack else 0), line - (4 if stack else 30))
    for ((_, last), left), ((first, _), right) in pairwise(zip(places, across, strict=True)):
        if right - left > 190:
            write(canvas, (left + right) / 2, line - 22, f"{first - last} ft apart", 24, FAINT, bold=False)
    signs = [(mark("weapon", 30), f"{shortened(name, 26, 160)} at {feet} ft") for name, _, feet in scene.lying[:4]]
    if any(token.mounted and token.state == "up" for token in scene.tokens):
        signs.append((mark("horseshoe", 30), "mounted"))
    return with_legend(canvas, scene.tokens, pictures, signs)


def _places(positions: set[int]) -> list[tuple[int, int]]:
    """From where to where each runs. If there are too many, the closest become one."""
    places = [(position, position) for position in sorted(positions)]
    while len(places) > _MOST_PLACES:
        index = min(range(len(places) - 1), key=lambda n: places[n + 1][1] - places[n][0])
        places[index : index + 2] = [(places[index][0], places[index + 1][1])]
    return places


def _spread(places: list[tuple[int, int]]) -> list[float]:
    length = max(1, places[-1][0] - places[0][0])
    across = [_MARGIN + (_WIDTH - 2 * _MARGIN) * (first - places[0][0]) / length for first, _ in places]
    for index in range(1, len(across)):
        furthest = _WIDTH - _MARGIN - _ROOM * (len(across) - 1 - index)
        across[index] = min(furthest, max(across[index], across[index - 1] + _ROOM))
    return across


def _stack(canvas: Image.Image, stack: list[Token], x: float, floor: int, pictures: Pictures) -> None:
    """Whoever is up is on top, under their mark."""
    shown = stack if len(stack) <= _MOST_STACKED else stack[: _MOST_STACKED - 1]
    top = floor - (_TOKEN + 4) * min(len(stack), _MOST_STACKED) + _TOKEN / 2 + 4
    for index, token in enumerate(shown):
        y = top + index * (_TOKEN + 4)
        if token.acting:
            stamp(canvas, mark("halo", _TOKEN + 8), x, y)
        stamp(canvas, token_image(token, _TOKEN, pictures), x, y)
    if stack and stack[0].acting:
        stamp(canvas, mark("acting", 28), x, top - _TOKEN * 0.62)
    if len(shown) < len(stack):
        write(canvas, x, floor - _TOKEN / 2, f"+{len(stack) - len(shown)}", 28, INK)
