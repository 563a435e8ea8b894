"""A GM's earlier effects, which /gm effect and the panel both offer again."""

from contextlib import suppress
from typing import Any

from cogs.ui.desk import Desk
from db.errors import Unavailable
from rules.model.fight import Effect
from rules.model.spell import GM_EFFECT_COLUMNS


def figures_of(effect: Effect) -> dict[str, Any]:
    return {option: getattr(effect, option) for option in GM_EFFECT_COLUMNS}


async def remember(desk: Desk, user: int, effect: Effect) -> None:
    with suppress(Unavailable):  # the effect is on, and only its suggestion is lost
        await desk.used_effects.note(user, effect, desk.encounters.now())
