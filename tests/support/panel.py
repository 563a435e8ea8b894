"""Using the More panel, whose controls are found by their labels."""

from bot.demo.stage import controls_of
from rules.choices.panel import offers_for
from rules.choices.turn import Choices


def in_the_panel(game, name):
    """On the bare engine."""
    return [offer.label for offer in offers_for(Choices(game.encounter, game[name]))]


def newest_private(server, who):
    return next(m for m in server.stage.newest_first(who) if m.flags.ephemeral and m.components)


async def choose(server, who, *labels):
    """On their newest private card: a button, or entries of one menu."""
    card, person = newest_private(server, who), server.stage.person(who)
    for control in controls_of(card):
        if (getattr(control, "label", None),) == labels:
            return await server.watch(person.click(card, custom_id=control.custom_id))
        values = {option.label: option.value for option in getattr(control, "options", ())}
        if values and set(labels) <= set(values):
            picked = [values[label] for label in labels]
            return await server.watch(person.select(card, picked, custom_id=control.custom_id))
    raise AssertionError(f"{labels} is not on the panel")


async def by_panel(server, who, *steps):
    """Taps More, and then each step. A tuple is several entries of a menu."""
    shown = await server.tap(who, "More")
    for step in steps:
        shown = await choose(server, who, *((step,) if isinstance(step, str) else step))
    return shown
