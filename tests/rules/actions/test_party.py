"""Refreshing a sheet, and resting."""

import pytest

from rules.actions.deeds import Attack
from rules.actions.gm import Set
from rules.actions.party import Refresh, Rest
from rules.core.fighters.party import PartyState
from rules.model.party import Place
from rules.model.party_events import Brought, Rested
from tests.support.game import ANN, CY, GM, duel, skirmish, statblock


def saved(owner, sheet):
    return PartyState(place=Place(3, 3), user=GM, sheets={(owner, sheet.name.lower()): sheet})


def test_a_fighter_who_was_handed_over_takes_the_gms_sheet_only_if_named_alone():
    game, state = skirmish(), saved(GM, statblock("Orc", dp=50))
    game.do(Set(target="Orc", player=CY))
    game.refuses(Refresh(target="foes", company=state), saying="no newer sheet")
    game.do(Refresh(target="Orc", company=state))
    assert game["Orc"].max_life == 50 and game.event(Brought).new_sheet


def test_a_sheet_with_fewer_attacks_leaves_one_to_a_fighter_in_mid_turn():
    game = duel(statblock("Aria", attacks=3), statblock("Orc"))
    for _ in range(2):
        game.do(Attack(target="Orc"), ANN, [90])
    game.do(Refresh(target="Aria", company=saved(ANN, statblock("Aria", attacks=2))))
    assert (game.up, game["Aria"].attacks_made) == (["Aria"], 1)


@pytest.mark.parametrize(("target", "secret"), [("Aria", True), ("party", False)])
def test_a_rest_is_a_secret_only_if_all_who_take_it_are_hidden(target, secret):
    game = skirmish()
    game.do(Set(target="Aria", hidden=True))
    game.do(Rest(target=target))
    assert game.event(Rested).secret == secret
