"""A scene as a PNG. This is the slow part, and loads Pillow: call it off the event loop."""

from rules.embeds.pictures.board import draw_board
from rules.embeds.pictures.scene import Scene
from rules.embeds.pictures.strip import draw_strip
from rules.embeds.pictures.tokens import Pictures, png


def draw(scene: Scene, pictures: Pictures) -> bytes:
    """`pictures` has the stored ones that the scene names, by key. One that is missing is done without."""
    return png(draw_board(scene, scene.window, pictures) if scene.window else draw_strip(scene, pictures))
