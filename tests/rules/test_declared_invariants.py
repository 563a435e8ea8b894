"""Seeded random play of declared rounds, in every game, by the choices that their cards offer."""

from contextlib import suppress
from random import Random

import pytest

from rules.actions.arrivals import AddFoes, Join
from rules.actions.declaring import Resolve
from rules.actions.deeds import Act, Hold
from rules.actions.gm import Afflict, Damage, Heal, PlayNpcs
from rules.actions.history import Rewind
from rules.actions.mapping import LayMap
from rules.actions.orders import GiveOrder
from rules.actions.table import Configure, SetAway
from rules.actions.timers import CarryOn
from rules.choices.turn import Choices
from rules.choices.verbs import action_for
from rules.core.flow import declared, waiting
from rules.core.view import view
from rules.embeds import declarations
from rules.embeds.cards import result_card
from rules.files import codec
from rules.games.registry import SYSTEMS
from rules.model.events import Said
from rules.model.order_events import WordsReturned
from rules.model.table import Button, Order
from rules.refusal import Refusal
from tests.support.game import ANN, BEA, GM, Game
from tests.support.limits import assert_fits

FOES = {"quad": "Bandit", "quint": "Town Guard", "any": "Footpad", "5e": "Orc"}


def begun(key, chance):
    game = Game(key, chance.random(), pace="declared").set(autopilot=chance.random() < 0.5)
    if chance.random() < 0.5:
        game.do(LayMap(width=8, height=8))
    for player, sheet in zip((ANN, BEA), chance.sample(list(SYSTEMS[key].ready_made), 2), strict=True):
        game.do(Join(sheet=sheet), player)
    game.do(AddFoes(foe=FOES[key], own_sheets=(), count=2))
    game.do(AddFoes(foe=FOES[key], own_sheets=(), hidden=True))
    return game.begin()


def a_deed(game, chance, words):
    fighter = chance.choice(waiting.awaited(game.fight, game.table) or game.fight.fighters)
    button = Button(game.encounter.id, game.encounter.version, fighter.id)
    offers = Choices(game.encounter, fighter).all() if declared.has_turn_to_come(fighter) else []
    offered = [action_for(SYSTEMS[game.fight.system], o.verb, o.argument, button) for o in offers]
    offered = list(filter(None, offered))
    deed = chance.choice([*offered[:1] * 8, *offered[:8], Act(what="leaps", button=button), Hold(button=button)])
    return deed.but(say=words), fighter.player or GM


def anything_else(game, chance):
    name, player = chance.choice(game.order), chance.choice((ANN, BEA))
    return chance.choice(
        [
            *[(Resolve(), GM), (Rewind(), GM)] * 2,
            (Rewind(redo=True), GM),
            (PlayNpcs(), GM),
            (Damage(target=name, amount="9"), GM),
            (Heal(target=name, amount="9"), GM),
            (Afflict(target=name, name="Dazed", skip=True, rounds=1), GM),
            (GiveOrder(order=Order(action="attack", turns=2)), player),
            (GiveOrder(order=Order(action="protect"), target=name), player),
            (GiveOrder(order=Order(action="ready", when="attacks"), standing=True), player),
            (SetAway(away=not game.table.seat(player).away), player),
            (Configure(changes={"initiative": "each"}), GM),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("key", FOES)
def test_no_round_stalls_leaks_or_loses_a_word(key, seed):
    chance, written = Random(f"{key} {seed}"), set()
    game = begun(key, chance)
    for number in range(50):
        if game.fight.decided or game.fight.phase != "fighting":
            break
        words, before, roll = f"Passage {number}.", len(game.log), chance.random()
        action, user = a_deed(game, chance, words) if roll < 0.7 else anything_else(game, chance)
        with suppress(Refusal):
            game.expire() if roll > 0.95 and game.encounter.deadline else game.do(action, user)
            written |= {words} if roll < 0.7 else set()
        while game.table.unfinished and not game.table.question:
            game.do(CarryOn(), None)
        if len(game.log) > before:
            check(game, user, written)


def check(game, user, written):
    encounter, table, entry = game.encounter, game.table, game.log[-1]
    assert codec.TABLE.load(codec.TABLE.dump(table)) == table and not table.resolving
    if declared.is_open(game.fight, table):
        assert not game.fight.up
        assert table.paused or (table.clock and (table.rewound or waiting.people_awaited(game.fight, table)))
    card = result_card(encounter, entry, 0)
    for message in filter(None, (*card.before, card, declarations.receipt(encounter, entry, user))):
        assert_fits(message, encounter)
    sealed = {deed.prose for kept in table.declared.values() for deed in kept.deeds[kept.played :]}
    events = [event for entry in game.log for event in entry.events]
    spoken = {event.words for event in events if isinstance(event, Said)}
    returned = " ".join(event.words for event in events if isinstance(event, WordsReturned))
    assert all(words in sealed or words in spoken or words in returned for words in written)
    public = repr(view(encounter).events(entry.events)) + repr([embed.to_dict() for embed in card.embeds])
    assert not any(words in public for words in written - spoken)
