"""Numbers and labels read off a sheet, a fight or its last attack."""

from rules.core.view import view
from rules.dice import total
from rules.embeds.cards import result_card
from rules.embeds.turn_controls import controls
from rules.model.events import Attacked, Check
from tests.support.game import quad
from tests.support.limits import as_sent
from tests.support.sent import text_of


def labels(game):
    return [control.label for row in controls(game.encounter, view(game.encounter)) for control in row]


def card_text(game):
    """What the channel is shown of the last command."""
    return text_of(as_sent(result_card(game.encounter, game.log[-1], 0)))


def crm(role="melee", **options):
    sheet = quad("Ada", **options)
    return total(sheet.modifiers(role, 0 if sheet.weapons else None, sheet.mounted))


def values(game):
    return [line.value for line in game.event(Attacked).working]


def chances(game):
    return [total(line.chance) for line in game.event(Attacked).working if isinstance(line, Check)]
