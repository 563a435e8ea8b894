"""The private card that holds a fight's picture."""

from rules.core.movement import placement
from rules.core.view import View
from rules.embeds.cards import Card, Picture
from rules.embeds.control import Control
from rules.embeds.layout import paged
from rules.embeds.pictures.scene import Scene
from rules.embeds.status import title
from rules.games.registry import SYSTEMS
from rules.model.table import Encounter
from rules.wording import word
from rules.wording.text import BLUE


def map_card(encounter: Encounter, seen: View, scene: Scene, picture: Picture) -> Card:
    news = placement.unheard(encounter.fight, encounter.table) if seen.is_gm else []
    lines = [word(event, SYSTEMS[encounter.fight.system]).text for event in news]
    secret = any(token.striped for token in scene.tokens)
    note = "Striped tokens are hidden: the channel is not shown them." if secret else ""
    controls = [[Control("Show the whole map", "map", "whole", "🗺️")]] if scene.cropped else []
    return Card(paged(title(encounter), lines, BLUE, note)[0], controls=controls, picture=picture)
