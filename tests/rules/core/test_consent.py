"""Whom a fight may reach outside its own server."""

from rules.actions.gm import Set
from rules.core.consent import followers
from tests.support.game import ANN, BEA, CY, GM, skirmish


def test_one_who_was_only_named_is_not_followed_unless_the_fight_predates_that_record():
    game = skirmish().begin()
    game.do(Set(target="Wolf", player=CY))
    assert followers(game.encounter) == {GM, ANN, BEA}
    older = game.table.but(link=game.table.link.but(opened_by=()))
    assert followers(game.encounter.but(table=older)) == {GM, ANN, BEA, CY}
