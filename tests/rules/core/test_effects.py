"""What effects do, how long they last, and who may know of them."""

import pytest

from rules.actions.casting import Cast, Dismiss
from rules.actions.deeds import Attack, Leave, Pass
from rules.actions.gm import Afflict, Cure, Damage, Remove, Set
from rules.core import harm
from rules.core.view import view
from rules.embeds.cards import entry_pages
from rules.embeds.status import status_pages
from rules.games.quint.stances import TakeStance
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.events import LifeChanged
from tests.support.game import ANN, BEA, GM, Game, duel, quad, quint, skirmish, statblock
from tests.support.readings import card_text, chances, values


def names(game, fighter):
    return [effect.name for effect in game[fighter].effects]


def test_defense_is_added_before_defend_only_doubles_it():
    game = duel(statblock("Aria"), statblock("Orc"))
    game.do(Afflict(target="Orc", name="Blur", defense=10))
    game.do(TakeStance(stance="defend", by="Orc"))
    game.do(Attack(target="Orc"), ANN, dice=[1, 60])
    assert chances(game)[1] == 60 and "10 (Blur)" in card_text(game)


def test_in_quad_defense_counts_only_for_the_one_attacked():
    game = duel(quad("Ada"), quad("Orc"))
    game.do(Afflict(target="Ada, Orc", name="Blur", defense=2))
    game.do(Attack(target="Orc"), ANN, dice=[3, 3])
    assert values(game) == [3, 5]


@pytest.mark.parametrize(("dice", "lives"), [([6, 1], (20, 17)), ([1, 6], (17, 20)), ([2, 1], (20, 20))])
def test_in_quad_armour_comes_off_whichever_blow_lands(dice, lives):
    game = duel(quad("Ada"), quad("Orc"))
    game.do(Afflict(target="Ada, Orc", name="Bark", armour=2))
    assert SYSTEMS["quad"].odds(game.fight, game["Ada"], game["Orc"], True)[0].damage == pytest.approx(10 / 36)
    game.do(Attack(target="Orc"), ANN, dice=dice)
    assert (game["Ada"].life, game["Orc"].life) == lives and "2 (Bark)" in card_text(game)


@pytest.mark.parametrize(("dice", "lives"), [([6, 1], (20, 16)), ([1, 6], (18, 20))])
def test_in_quad_the_armour_that_counts_is_that_of_whoever_is_hurt(dice, lives):
    game = duel(quad("Ada"), quad("Orc"))
    game.do(Afflict(target="Ada", name="Bark", armour=3))
    game.do(Afflict(target="Orc", name="Mud", armour=1))
    game.do(Attack(target="Orc"), ANN, dice=dice)
    assert (game["Ada"].life, game["Orc"].life) == lives


@pytest.mark.parametrize(("damage_type", "life"), [(None, 25), ("slashing", 28)])
def test_armour_counts_against_other_damage_only_where_worn_armour_does(damage_type, life):
    game = duel(statblock("Aria"), statblock("Orc", armour="1"))
    game.do(Afflict(target="Orc", name="Bark", armour=2))
    game.do(Damage(target="Orc", amount="5", damage_type=damage_type))
    assert game["Orc"].life == life


def test_the_helpless_roll_no_defense_and_in_quad_hurt_nobody():
    game = duel(statblock("Aria"), statblock("Orc"))
    game.do(Afflict(target="Orc", name="Bound", helpless=True))
    game.do(Attack(target="Orc"), ANN, dice=[1, 4])
    assert game["Orc"].life == 26 and "helpless (Bound)" in card_text(game)
    game = duel(quad("Ada"), quad("Orc", armour="Plate", shield=True, weapon="Halberd"))
    game.do(Afflict(target="Orc", name="Bound", helpless=True, defense=9))
    game.do(Attack(target="Orc"), ANN, dice=[1])
    assert (game.event(ev.Attacked).working[1].value, game["Ada"].life) == (4, 20)


def test_healing_as_a_turn_starts_wakes_its_bearer_in_time_for_it():
    game = skirmish().begin()
    game.do(Damage(target="Borin", amount="31"))
    game.do(Afflict(target="Borin", name="Knitting", heal="3"))
    game.do(Pass(), ANN)
    assert (game.up, game["Borin"].life) == (["Borin"], 2) and "heals 3 from Knitting" in card_text(game)


def test_initiative_is_added_whenever_it_is_rolled():
    game = duel(quint("Aria"), statblock("Orc")).set(initiative="each")
    game.do(Afflict(target="Orc", name="Haste", initiative=50))
    game.passes(2)
    assert game.up == ["Orc"] and "50 (Haste)" in card_text(game)


@pytest.mark.parametrize("fate", [None, Damage(target="Borin", amount="99"), Remove(target="Borin")])
@pytest.mark.parametrize("rounds", [1, 2])
def test_until_caster_ends_as_the_casters_turn_starts_or_would_have(rounds, fate):
    game = skirmish().begin()
    game.passes()
    game.do(Cast(spell="Glimmer", target="Wolf", rounds=rounds, options={"until": "caster"}), BEA)
    if fate:
        game.do(fate)
    while (game.fight.round, game.up) != (1 + rounds, ["Aria"]):
        game.passes()
    assert names(game, "Wolf") == ["Glimmer"]
    game.passes()
    assert names(game, "Wolf") == []


@pytest.mark.parametrize(
    "ending",
    [
        Damage(target="Aria", amount="30"),
        Remove(target="Aria"),
        Leave(by="Aria", surrender=True),
        Dismiss(by="Aria"),
        Cast(spell="Other", target="Aria", options={"sustained": True}),
    ],
)
def test_a_sustained_spell_ends_with_its_caster_or_at_their_word(ending):
    game = skirmish().begin()
    game.do(Cast(spell="Ward", target="Borin, Orc", options={"sustained": True}), ANN)
    game.passes(3)
    assert names(game, "Borin") == ["Ward"]
    game.do(ending)
    assert names(game, "Borin") == names(game, "Orc") == []


def test_only_its_caster_ends_a_sustained_spell():
    game = skirmish().begin()
    game.do(Cast(spell="Ward", target="Borin", options={"sustained": True}), ANN)
    game.refuses(Dismiss(), BEA, "sustaining no spell")


def known_to(game, viewer):
    seen = view(game.encounter, viewer)
    pages = [page for entry in game.log for page in entry_pages(game.encounter, entry, seen)]
    return "\n".join(page.description or "" for page in [*pages, *status_pages(game.encounter, seen, 0)])


def test_a_hidden_effects_name_and_figures_are_the_gms_and_the_sums_still_add_up():
    game = Game("quint", pace="post").add(statblock("Orc", dm=3)).add(quint("Aria", armour="1"), ANN).begin()
    game.do(Afflict(target="Aria", name="Curse", hidden=True, defense=-7, armour=-5, damage="2", skip=True, rounds=2))
    game.do(Attack(target="Aria"), dice=[1, 50, 4])
    assert "Defense 50 vs 13% ✗\nDamage 4 (d10) + 7 (everything else) = 11" in card_text(game)
    assert "Aria is at 17/30 DP" in card_text(game) and "goes by: something unseen" in card_text(game)
    assert "Curse" not in known_to(game, ANN)
    game.do(Cure(target="Aria", name="Curse"))
    assert "Curse" not in known_to(game, ANN) and "Curse) = **11**" in known_to(game, GM)


def test_in_quad_hidden_armour_leaves_the_margin_and_the_damage_in_step():
    game = duel(quad("Ada"), quad("Orc"))
    game.do(Afflict(target="Orc", name="Bark", armour=2, hidden=True))
    game.do(Attack(target="Orc"), ANN, dice=[6, 1])
    assert "Damage 5 (margin) − 2 (everything else) = 3" in card_text(game) and "Bark" not in card_text(game)


@pytest.mark.parametrize(("life", "status"), [(1, "up"), (0, "down"), (-9, "down"), (-10, "dead")])
def test_the_status_at_each_life(life, status):
    assert harm.status_at(life, dead_at=-10) == status


def test_an_effect_neither_heals_the_unhurt_nor_hurts_the_dead():
    game = skirmish().begin()
    game.do(Afflict(target="Borin", name="Mending", heal="2"))
    game.do(Afflict(target="Orc", name="Burning", damage="2"))
    game.do(Set(target="Orc", status="dead"))
    for _ in range(2):
        game.passes()
        assert not game.events(LifeChanged)


def test_immunity_to_one_effect_keeps_off_no_other():
    game = skirmish()
    game.do(Afflict(target="Aria", name="Brave", does="immune to frightened"))
    game.do(Afflict(target="Aria", name="Prone"))
    assert [effect.name for effect in game["Aria"].effects] == ["Brave", "Prone"]


def test_a_hidden_effect_on_a_foe_is_told_only_as_their_condition_changes():
    game, told = skirmish().begin(), []
    game.do(Afflict(target="Orc", name="Venom", damage="5", hidden=True))
    game.passes()
    for _ in range(3):
        game.passes()
        told += [event.vitals.condition for event in game.events(LifeChanged) if not event.secret]
        game.passes(3)
    assert told == ["hurt", "bloodied"]


def test_each_effect_counts_the_turns_of_its_own_clock():
    game = skirmish().begin()
    game.do(Afflict(target="Borin", name="Slow", rounds=3))
    game.do(Cast(spell="Bless", target="Borin", options={"modifier": 5, "rounds": 3, "until": "caster"}), ANN)
    game.passes()
    assert [(effect.name, effect.rounds) for effect in game["Borin"].effects] == [("Slow", 2), ("Bless", 3)]


def test_removing_one_caster_leaves_the_clock_of_anothers_spell():
    game = skirmish().begin()
    for user, spell in ((ANN, "Bless"), (BEA, "Guard")):
        game.do(Cast(spell=spell, target="Wolf", options={"modifier": 5, "rounds": 3, "until": "caster"}), user)
    game.do(Remove(target="Aria"))
    assert [(effect.caster, effect.rounds) for effect in game["Wolf"].effects] == [(2, 3), (2, 3)]


def test_a_lost_turn_is_never_the_one_that_is_under_way():
    game = skirmish().begin()
    game.do(Afflict(target="Aria", name="Asleep", skip=True, rounds=1))
    game.do(Attack(target="Orc"), ANN, [90])


def test_one_who_can_only_pass_may_still_be_granted_a_free_attack():
    game = skirmish()
    game.do(Afflict(target="party, foes", name="Asleep", skip=True))
    game.begin().refuses(Attack(target="Orc"), ANN, "Asleep costs Aria this turn")
    game.do(Attack(target="Orc", free=True), dice=[90])


def test_what_was_timed_by_a_caster_who_is_removed_on_their_turn_still_lasts_a_round():
    game = skirmish().begin()
    game.do(Cast(spell="Hex", effect="Hexed", target="Orc", options={"until": "caster", "free": True}))
    game.do(Remove(target="Aria"))
    game.passes(2)
    assert names(game, "Orc") == ["Hexed"]
    game.passes()
    assert names(game, "Orc") == []
