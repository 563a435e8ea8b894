"""The forms of a GM's panel, and the actions that their answers make."""

import pytest

from cogs.ui.gm_forms import FORMS
from rules.refusal import Refusal
from tests.support.game import Game, skirmish

PICKED = skirmish().fight.fighters


def fields(topic, game):
    return {field.id: field for field in FORMS[topic].build(Game(game).encounter, PICKED).fields}


def action(topic, game="any", **answers):
    return FORMS[topic].action(Game(game).encounter, (1,), answers)


def test_a_form_is_titled_for_one_fighter_or_counts_several():
    titles = [FORMS["damage"].build(Game("any").encounter, PICKED[:count]).title for count in (1, 2)]
    assert titles == ["Damage Aria", "Damage 2 fighters"]


def test_a_form_asks_only_what_its_game_has():
    assert (list(fields("heal", "5e")), list(fields("heal", "quint"))) == (["amount", "temporary"], ["amount"])
    assert fields("check", "5e")["dice"].example == "d20 vs 4"
    assert "move" in fields("settings", "quad") and "foe_hp" not in fields("settings", "5e")
    assert "dead_at" in fields("settings", "any") and "critical" not in fields("settings", "any")


def test_a_menu_or_a_field_that_is_left_blank_gives_the_usual_action():
    assert action("damage", amount="3", type="").damage_type is None
    assert [action("heal", amount="3", temporary=word).temporary for word in ("yes", "no")] == [True, False]
    check, secret = action("check", dice="d6", reason=" "), action("check", dice="d6", reason="Luck", secret="yes")
    assert (check.reason, check.secret, secret.reason, secret.secret) == (None, False, "Luck", True)


def test_an_effects_own_field_for_rounds_wins_over_its_figures():
    assert [action("othereffect", name="Ill", figures="for 2 rounds", rounds=r).rounds for r in (" ", "3")] == [2, 3]


def test_only_settings_that_were_changed_are_sent():
    shown = {name: field.value for name, field in fields("settings", "any").items()}
    change = action("settings", **shown | {"deadline": "90s", "dead_at": "-7", "weekends": ""})
    assert (change.changes, change.options) == ({"deadline": 90}, {"dead_at": "-7"})
    with pytest.raises(Refusal, match="as they stand"):
        action("settings", **shown)


@pytest.mark.parametrize(("typed", "rounds"), [("3 rounds", 3), ("for 1 turn", 1), ("until cured", None)])
def test_an_effects_rounds_are_read_as_cards_print_them(typed, rounds):
    assert action("othereffect", name="Ill", rounds=typed).rounds == rounds
