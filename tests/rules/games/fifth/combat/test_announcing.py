"""What the line for a casting says."""

from rules.games.fifth.actions import UseFeature
from rules.model.events import SpellCast
from tests.rules.games.fifth.combat.builders import mage, names
from tests.rules.games.fifth.staging import staged
from tests.support.classes import Bout, dummy, pc


def told(game):
    cast = game.event(SpellCast)
    return cast.used, names(cast.targets), cast.uses_left, cast.notes


def test_a_feature_with_uses_is_used_on_nobody_and_counts_them():
    game = staged(Bout(pc("Fighter 1")), "Kit", life=50).use("Second Wind", 5)
    assert told(game) == (True, [], 0, ("bonus action",))


def test_a_feature_with_a_pool_gives_its_balance_once():
    assert told(Bout(pc("Barbarian 1")).use("Rage")) == (True, [], None, ("bonus action", "Rage: 1 left"))


def test_a_feature_names_whom_it_is_for():
    game = staged(Bout(pc("Paladin 2"), ally=dummy("Pal")), "Pal", life=497)
    game.cast("Lay on Hands", "Pal")
    assert told(game) == (True, ["Pal"], None, ("Lay on Hands: 7 left",))


def test_an_npcs_pool_is_kept_from_the_table():
    game = Bout(mage(), pc("Barbarian 1", name="Foe"))
    game.passes()
    game.do(UseFeature(name="Rage"))
    assert told(game)[3] == ("bonus action",)


def test_a_spell_that_takes_longer_than_a_turn_says_so():
    game = staged(Bout(mage("Prayer of Healing")), "Kit", life=1)
    game.cast("Prayer of Healing", "Kit", 1, 1)
    assert told(game) == (
        False,
        ["Kit"],
        None,
        ("2nd-level slot, 1 left", "takes longer than a turn, as the GM allows"),
    )
