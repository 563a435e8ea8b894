"""Effects in words, in fifth edition."""

import pytest

from rules.actions.gm import Damage
from rules.core.view import view
from rules.embeds.story import tell
from rules.games.fifth.combat import space
from rules.games.registry import SYSTEMS
from tests.support.fifth import Fight, hero, taught
from tests.support.game import ANN


@pytest.mark.parametrize(
    ("own", "theirs", "dice", "damage", "term"),
    [
        ("+2 damage", None, [15, 4], 9, "+ 2 (Rage)"),
        ("+2 ranged damage", None, [15, 4], 7, "(Str) = **7**"),
        ("+1d6 fire damage", "immune to fire", [15, 4, 6], 7, "(Ward, immune to fire)"),
        ("advantage on attacks", "resists slashing", [2, 15, 4], 3, "(Ward, resistance to slashing)"),
        ("+d4 on attacks and saves", "vulnerable to slashing", [8, 2, 4], 14, "(Ward, vulnerable to slashing)"),
        (None, "attackers have disadvantage", [15, 2], 0, "disadvantage: Ward"),
        ("advantage in melee", "resists weapons", [2, 15, 4], 3, "(Ward, resistance to slashing)"),
        (None, "resists nonmagical weapons", [15, 4], 3, "(Ward, resistance to slashing)"),
        (None, "+2 AC", [11], 0, "(Ward)"),
    ],
)
def test_each_is_counted_and_named(own, theirs, dice, damage, term):
    game = Fight(hero(), hero("Orc"))
    game.give("Brenna", "Rage", does=own).give("Orc", "Ward", does=theirs).attack("Orc", *dice)
    assert 30 - game["Orc"].life == damage and term in game.told


def test_a_hidden_resistance_halves_once_and_is_not_named_to_players():
    game = Fight(hero(), "Ogre").give("Ogre", "Ward", does="resists fire, half speed", hidden=True)
    game.do(Damage(target="Ogre", amount="20", damage_type="fire"))
    shown = "\n".join(tell(view(game.encounter, ANN).events(game.log[-1].events), SYSTEMS["5e"]).blocks)
    assert (game["Ogre"].life, space.speed(game["Ogre"])) == (49, 20)
    assert "Ward" in game.told and "Ward" not in shown and "resist" not in shown


def test_a_spell_gives_them_and_a_curse_is_for_enemies():
    sheet = taught(taught(hero(), "Fury", does="+2 damage", takes="bonus"), "Doom", does="vulnerable to fire")
    assert sheet.spell("Fury").helpful and sheet.spell("Doom").harmful
    game = Fight(sheet, "Ogre")
    game.cast("Fury", "Brenna")
    game.attack("Ogre", 15, 4)
    assert game["Ogre"].life == 50


def test_a_sheet_shows_what_a_home_made_spell_does():
    sheet = taught(hero(), "War Cry", does="+2 damage, -1 AC, resists weapons", rounds=3)
    assert "−1 defense, +2 damage, resists weapons" in sheet.spell_words(sheet.spell("War Cry"))
