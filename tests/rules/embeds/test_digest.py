"""Automatic turns, as a card tells them."""

from rules.actions.gm import PlayNpcs
from tests.support.game import ANN, Game, quad, statblock
from tests.support.readings import card_text

HIT, UNDEFENDED, MISS = 1, 99, 99


def ambushed(attacks, life=30):
    return Game("quint").add(statblock("Orc", attacks=attacks)).add(statblock("Aria", dp=life), ANN).begin()


def test_hits_in_a_row_share_a_line_and_a_miss_parts_them():
    game = ambushed(attacks=5)
    game.do(PlayNpcs(), dice=[HIT, UNDEFENDED, 2, HIT, UNDEFENDED, 3, HIT, UNDEFENDED, 4, MISS, HIT, UNDEFENDED, 5])
    told = "Orc hits Aria for 2, 3 and 4 · now 21/30 DP\nOrc misses Aria\nOrc hits Aria for 5 · now 16/30 DP"
    assert told in card_text(game)


def test_the_shared_line_still_tells_of_a_fall():
    game = ambushed(attacks=2, life=5)
    game.do(PlayNpcs(), dice=[HIT, UNDEFENDED, 2, HIT, UNDEFENDED, 3])
    assert "Orc hits Aria for 2 and 3 · 💤" in card_text(game)


def test_a_counter_blow_says_who_was_hurt():
    game = Game("quad").add(quad("Orc")).add(quad("Aria"), ANN).begin()
    game.do(PlayNpcs(), dice=[1, 6])
    assert "Aria strikes back for 5 · Orc is hurt" in card_text(game)
