"""Long and short rests, and hit dice."""

import pytest

from rules.actions.gm import Damage
from rules.actions.party import Rest
from rules.games.fifth.model.events import Remarked
from rules.games.fifth.resting import SpendHitDie
from rules.model.events import LifeChanged
from rules.model.party_events import UsesRestored
from tests.rules.games.fifth.staging import staged
from tests.support.classes import pc
from tests.support.fifth import FIFTH, Fight, hero
from tests.support.game import ANN, BEA, GM


def camp(*fighters, **wounds):
    game = Fight(*fighters, begin=False)
    for name, amount in wounds.items():
        game.do(Damage(target=name, amount=str(amount)))
    return game


def remarks(game, what):
    return [(event.name, event.number) for event in game.events(Remarked) if event.what == what]


def buttons(game):
    return [offer.label for offer in FIFTH.follow_ups(game.fight.fighters, 0, game.log[-1].events)]


def test_the_unhurt_are_neither_offered_a_hit_die_nor_healed():
    game = camp(hero())
    game.do(Rest(kind="short"))
    assert (remarks(game, "hit dice"), buttons(game)) == ([], [])
    game.refuses(SpendHitDie(), ANN, "no wounded")
    game.do(Rest(kind="long"))
    assert len(game.log[-1].events) == 1


def test_only_a_card_that_tells_of_hit_dice_has_their_button():
    game = camp(pc("Monk 2"), hero(), Brenna=1)
    game.do(Rest(kind="short"))
    assert buttons(game) == ["Spend a hit die"]
    staged(game, "Kit", spent={"ki": 1}).do(Rest(kind="short", target="Kit"))
    assert (remarks(game, "regained"), buttons(game)) == ([("Ki", 1)], [])


def test_a_short_rest_tells_only_of_what_it_gives_back():
    game = staged(camp(pc("Monk 2, Barbarian 1")), "Kit", spent={"ki": 2, "rage": 1})
    game.do(Rest(kind="short"))
    assert (remarks(game, "regained"), game["Kit"].spent) == ([("Ki", 2)], {"rage": 1})


def test_a_short_rest_restores_a_boars_endurance_and_not_a_half_orcs():
    game = camp(pc("Fighter 1", "Half-Orc"), "Boar")
    staged(game, "Kit", spent={"relentlessendurance": 1})
    staged(game, "Boar", spent={"relentless": 1}).do(Rest(kind="short", target="Kit, Boar"))
    assert (game["Kit"].spent, game["Boar"].spent) == ({"relentlessendurance": 1}, {})


def test_a_bard_who_is_down_sings_no_song_of_rest():
    game = camp(hero(), pc("Bard 2"), Brenna=20)
    game.do(Rest(kind="short"))
    staged(game, "Kit", in_kit={"stable": True}, life=0, status="down").do(SpendHitDie(), ANN, dice=[4])
    assert game["Brenna"].life == 14


@pytest.mark.parametrize(("user", "lives"), [(ANN, (26, 10)), (BEA, (25, 11)), (GM, (25, 11))])
def test_a_hit_die_is_the_tappers_own_and_a_gms_tap_serves_the_worst_wounded(user, lives):
    game = camp(hero(), hero("Corin"), Brenna=5, Corin=20)
    game.do(Rest(kind="short"))
    game.do(SpendHitDie(), user, dice=[1])
    assert (game["Brenna"].life, game["Corin"].life) == lives


def test_a_gm_who_also_plays_spends_their_own_first():
    game = camp(hero(), Brenna=20).add(hero("Corin"), GM)
    game.do(Damage(target="Corin", amount="5"))
    game.do(Rest(kind="short"))
    game.do(SpendHitDie(), dice=[1])
    assert (game["Brenna"].life, game["Corin"].life) == (10, 26)


@pytest.mark.parametrize(("kit", "most"), [({}, 30), ({"drained": 8}, 22), ({"aided": 5}, 35)])
def test_a_long_rest_restores_the_maximum_and_heals_just_what_is_missing(kit, most):
    game = staged(camp(hero()), "Brenna", in_kit=kit, max_life=most, life=10)
    game.do(Rest(kind="long"))
    assert (game["Brenna"].life, game["Brenna"].max_life) == (30, 30)
    assert game.event(LifeChanged).working.value == 20


def test_a_long_rest_eases_exhaustion_by_a_level():
    game = camp(hero())
    for _ in range(3):
        game.give("Brenna", "Exhaustion")
    game.do(Rest(kind="long"))
    assert (remarks(game, "eased"), game["Brenna"].effects[0].own.degree) == ([("", 2)], 2)


@pytest.mark.parametrize("kit", [{"slots": (1,)}, {"resisted": 1}])
def test_a_long_rest_tells_that_slots_or_legendary_resistances_are_back(kit):
    game = staged(camp(hero()), "Brenna", in_kit=kit)
    game.do(Rest(kind="long"))
    assert game.events(UsesRestored)
