"""The one list of what a fighter may do."""

import pytest

from rules.actions.casting import Cast, LearnSpell
from rules.actions.deeds import Act, Attack
from rules.actions.gm import Damage, Set
from rules.choices.turn import Choices, aftercare
from rules.core.view import view
from rules.model.spell import Spell
from tests.support.classes import Bout, pc
from tests.support.fifth import Fight, hero, taught
from tests.support.game import ANN, Game, duel, quad, skirmish, statblock
from tests.support.maps import on_map


def choices(game, name="Aria"):
    return Choices(game.encounter, game[name])


def test_in_a_declared_round_whoever_has_a_turn_to_come_chooses_as_if_it_had():
    game = skirmish(pace="declared").begin()
    game.do(Set(target="Borin", status="down"))
    assert [choices(game, name).has_turn for name in ("Aria", "Borin")] == [True, False]


def test_a_target_has_no_distance_where_none_counts():
    game = skirmish().begin()
    assert [offer.about for offer in choices(game).targets(view(game.encounter))] == ["unhurt", "unhurt"]


def test_only_a_blocks_targets_take_in_one_who_cannot_be_got_at():
    game = on_map("..#.").add(quad("Aria"), ANN, square="A1").add(quad("Orc"), square="B1")
    game.add(quad("Wolf"), square="D1").begin()
    lists = [[offer.label for offer in choices(game).targets(view(game.encounter), block)] for block in (False, True)]
    assert lists == [["Orc"], ["Orc", "Wolf"]]


def test_no_spell_is_offered_between_two_attacks():
    game = duel(taught(statblock("Aria", attacks=2), "Zap", damage="4"), statblock("Orc"))
    assert choices(game).spells
    game.do(Attack(target="Orc"), ANN, [90])
    assert not choices(game).spells


@pytest.mark.parametrize(("count", "named"), [(4, "2 3 4 5"), (5, "")])
def test_the_button_that_repeats_a_spell_names_up_to_four_targets(count, named):
    game = Game("quint").add(taught(statblock("Aria"), "Zap", damage="1"), ANN).add(statblock("Orc"), count=count)
    game.begin().do(Cast(spell="Zap", target="foes"), ANN)
    game.passes(count)
    assert choices(game).repeat.argument == named


@pytest.mark.parametrize(("side", "verbs"), [("party", 1), ("foes", 0)])
def test_aftercare_is_for_the_victors_fallen_and_never_a_healers_own_second_wind(side, verbs):
    game = Bout(pc("Fighter 1"), ally=hero("Borin"))
    game.do(Set(target="Borin", status="down", side=side))
    game.do(Set(target="Foe", status="dead"))
    offers = aftercare(game.encounter)
    assert len(offers) == verbs and all(offer.verb != "tend" for offer in offers)


def test_a_spell_leads_once_there_is_nobody_to_attack():
    game = duel(statblock("Aria"), statblock("Orc"))
    game.do(LearnSpell(fighter=1, spell=Spell(name="Mend", heal="4")), ANN)
    game.do(Damage(target="Aria", amount="5"))
    assert choices(game).ranked()[0].verb == "engage"
    game.do(Set(target="Orc", status="dead"))
    assert choices(game).ranked()[0].verb == "again"


def test_a_cantrip_opens_only_while_there_is_time_for_it_and_no_spell_to_repeat():
    game = Fight(hero("Aria", ["Fire Bolt", "Healing Word"], str=8), "Ogre")
    game.do(Damage(target="Aria", amount="5"))
    assert "Fire Bolt" in choices(game).opening.label
    assert Choices(game.encounter, game["Aria"].but(last_spell="Healing Word")).opening is None
    game.do(Act(what="Dodge"), ANN)
    assert game.up == ["Aria"] and choices(game).opening is None


def test_a_feature_is_in_the_panel_too_since_a_blocks_card_may_have_no_room_for_it():
    assert "Rage" in [offer.label for offer in choices(Bout(pc("Barbarian 1")), "Kit").rare()]


def test_the_first_button_turns_to_another_when_nothing_can_be_done_to_the_last_target():
    game = Game("quad", distance=40).add(quad("Aria", weapon="Mace"), ANN).add(quad("Orc"))
    game.add(quad("Wolf"), position=0).begin()
    aria = game["Aria"].but(last_target=game["Orc"].id)
    assert [Choices(game.encounter, aria.but(committed=moved)).target.name for moved in (False, True)] == [
        "Orc",
        "Wolf",
    ]
