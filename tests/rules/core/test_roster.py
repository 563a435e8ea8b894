import pytest

from rules.actions.gm import Damage, Set
from rules.wording.text import plain
from tests.support.game import CY, skirmish, statblock


@pytest.mark.parametrize("twin", ["\u0410ria", "Aria\u3164", "Ar\u200dia"])
def test_a_look_alike_is_numbered_as_a_namesake_is(twin):
    game = skirmish().add(statblock(twin), CY)
    assert game.order[-1] == f"{twin} 2"
    game.refuses(Set(target="Orc", name=twin), saying="already called Aria")


def test_a_fighter_named_for_a_side_does_not_capture_its_name():
    game = skirmish().add(statblock("Foes"), CY)
    game.do(Damage(target="foes", amount="5"))
    assert [game[name].life for name in ("Orc", "Wolf", "Foes")] == [25, 25, 30]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("discord.gg/abc", r"discord\.gg/abc"),
        ("Discord.COM/invite/abc", r"Discord\.COM/invite/abc"),
        ("1. Orc", r"1\. Orc"),
        ("1.5 Orcs of St. Ives", "1.5 Orcs of St. Ives"),
    ],
)
def test_a_name_makes_no_invite_and_no_list(name, shown):
    assert plain(name) == shown
