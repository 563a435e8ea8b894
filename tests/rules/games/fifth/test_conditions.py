"""What conditions do outside an attack."""

import pytest

from rules.actions.checks import CallCheck
from rules.actions.gm import Damage, Heal, Set
from rules.games.fifth.actions import RollSave
from rules.model.events import Checked
from tests.support.fifth import FIFTH, Fight, hero


@pytest.mark.parametrize("dice", ["d20+stealth", "d20+dex dc:10", "1d20 + Sleight_of_Hand"])
def test_a_condition_gives_a_called_check_disadvantage(dice):
    game = Fight(hero(), "Orc").give("Orc", "Poisoned")
    game.do(CallCheck(dice=dice, who="Orc"), dice=[18, 4])
    assert game.event(Checked).result.total == 5
    assert "disadvantage: Poisoned" in game.told


@pytest.mark.parametrize("dice", ["d20+dex_save", "d20+1", "d8+dex"])
def test_other_dice_are_no_ability_check(dice):
    game = Fight(hero(), "Orc").give("Orc", "Poisoned")
    game.do(CallCheck(dice=dice, who="Orc"), dice=[4])
    assert game.event(Checked).notes == ()


def test_the_petrified_resist_damage_of_no_type():
    game = Fight(hero(), "Ogre").give("Ogre", "Petrified")
    game.do(Damage(target="Ogre", amount="9"))
    assert game["Ogre"].life == 59 - 4 and "resistance to all damage" in game.told


def test_death_saves_are_forgotten_as_soon_as_they_are_healed():
    game = Fight("Orc", hero(), hero("Odo"))
    game.do(Damage(target="Brenna", amount="30"))
    game.do(RollSave(ability=None, by="Brenna"), dice=[1])
    game.do(Heal(target="Brenna", amount="1"))
    game.do(Set(target="Brenna", life=0))
    assert (game["Brenna"].status, game["Brenna"].kit.failures) == ("down", 0)


def test_a_presence_is_not_offered_against_one_who_is_proof_against_it():
    game = Fight("Adult Red Dragon", hero(), hero("Odo"))
    game.cast("Frightful Presence", "Brenna", 20)
    dragon = game["Adult Red Dragon"]
    presence = dragon.sheet.spell("Frightful Presence")
    assert [FIFTH.would_help(game.fight, dragon, presence, game[name]) for name in ("Brenna", "Odo")] == [False, True]
