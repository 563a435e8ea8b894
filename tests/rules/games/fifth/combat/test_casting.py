"""Whether a spell can be cast, and the steps of casting it."""

import pytest

from rules.actions.casting import Cast
from rules.actions.gm import Set
from rules.actions.reacting import Ready
from rules.games.fifth.actions import UseFeature
from rules.games.fifth.model.events import Remarked
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Area, Infliction
from rules.games.fifth.model.spell import FifthSpell
from rules.model.events import Attacked
from rules.model.fight import Effect
from rules.refusal import Refusal
from tests.rules.games.fifth.combat.builders import (
    flat,
    knowing,
    mage,
    power,
    spell_of,
)
from tests.rules.games.fifth.staging import caused, play_of, staged
from tests.support.classes import Bout, dummy, pc
from tests.support.fifth import FIFTH
from tests.support.game import ANN


@pytest.mark.parametrize(
    ("spell", "changes", "why"),
    [
        (power(recharge=5), {}, "has not recharged"),
        (power(recharge=5).but(uses=1), {}, None),
        (power(after="Roar"), {}, "comes after Roar"),
        (power(after="Roar").but(uses=1), {"spent": {"roar": 1}}, None),
    ],
)
def test_why_a_power_is_spent(spell, changes, why):
    said = FIFTH.why_spent(staged(Bout(knowing(mage(), spell)), "Kit", **changes)["Kit"], spell)
    assert why in said if why else said is None


def test_a_feature_with_uses_of_its_own_is_refused_for_want_of_those():
    game = staged(Bout(pc("Fighter 2")), "Kit", life=1).use("Second Wind", 1)
    game.round().refuses(UseFeature(name="Second Wind"), saying="no uses of Second Wind left")


def test_a_strict_table_allows_an_unlisted_spell_that_is_not_on_the_sheet():
    game = Bout(mage()).set(trust="strict")
    FIFTH.require_casting(play_of(game), game["Kit"], FifthSpell(name="Whim"), {})
    with pytest.raises(Refusal, match="not on the sheet"):
        FIFTH.require_casting(play_of(game), game["Kit"], FifthSpell(name="Fire Bolt"), {})


def test_one_whose_turn_is_lost_cannot_cast():
    game = Bout(mage("Fire Bolt"))
    staged(game, "Kit", effects=(Effect(name="Dazed", skip=True, counting=True),))
    with pytest.raises(Refusal, match="cannot cast now"):
        FIFTH.require_casting(play_of(game), game["Kit"], spell_of(game, "Fire Bolt"), {})


def test_losing_the_reaction_bars_only_a_reaction():
    game = Bout(mage("Fire Bolt", "Hellish Rebuke")).give("Kit", "Slow")
    game.refuses(Cast(spell="Hellish Rebuke", target="Foe"), saying="no reaction left")
    game.cast("Fire Bolt", "Foe", 10, 4)
    assert game.lost() == 4


def test_the_charmed_may_help_their_charmer_but_not_harm_them():
    game = caused(Bout(mage("Fire Bolt", "Bless")), "Kit", "Charmed", by="Foe")
    game.refuses(Cast(spell="Fire Bolt", target="Foe"), saying="cannot harm")
    game.cast("Bless", "Foe")
    assert game.effects("Foe") == ["Bless"]


def test_a_hidden_caster_is_unseen_for_the_first_ray_alone():
    game = Bout(mage("Scorching Ray"))
    game.do(Set(target="Kit", hidden=True))
    game.cast("Scorching Ray", "Foe", 2, 2, 2, 2)
    assert [ray.notes for ray in game.events(Attacked)] == [("advantage: unseen",), (), ()]


@pytest.mark.parametrize(
    ("classes", "spell", "target", "dice", "unseen"),
    [
        ("Barbarian 1", "Rage", None, [], True),
        ("Barbarian 10", "Intimidating Presence", "Foe", [20], False),
        ("Cleric 1", "Bless", "Kit", [], False),
    ],
)
def test_only_a_helpful_feature_leaves_them_invisible(classes, spell, target, dice, unseen):
    shy = Effect(name="Invisible", own=Mark(terms=Infliction(name="Invisible", shy=True)))
    game = staged(Bout(pc(classes)), "Kit", effects=(shy,))
    game.cast(spell, target, *dice)
    assert ("Invisible" in game.effects("Kit")) == unseen


def test_using_a_spell_again_neither_ends_it_nor_makes_it_last_longer():
    game = Bout(mage("Flame Blade"))
    game.cast("Flame Blade", "Foe", 2)
    [before] = game.round()["Kit"].effects
    game.cast("Flame Blade", "Foe", 2, free=True)
    assert game["Kit"].effects == (before,)


def test_a_held_spell_takes_no_action_as_it_is_released():
    game = Bout(mage("Fire Bolt"))
    game.do(Ready(when="attacks", spell="Fire Bolt"), ANN)
    staged(game, "Kit", {"acted": False})
    game.attack("Kit", 2, 10, 4)
    assert (game.lost(), game["Kit"].kit.turn.acted) == (4, False)


def test_a_monsters_readied_power_takes_no_action_as_it_is_released():
    game = Bout(knowing(mage(), power(damage=flat(4))))
    game.do(Ready(when="attacks", spell="Zap"), ANN)
    staged(game, "Kit", {"acted": False}).attack("Kit", 2)
    assert (game.lost(), game["Kit"].kit.turn.acted) == (4, False)


def test_automatic_play_is_not_told_that_its_targets_are_scattered():
    zap = power(feet=60, area=Area("sphere", 5), targets=0, damage=flat(5))
    game = Bout(knowing(mage(), zap), dummy(), dummy("Bog"), squares="A1 H1 A9")
    play = play_of(game)
    play.automatic = "declared"
    FIFTH.cast(play, game["Kit"], zap, [game["Foe"], game["Bog"]], {})
    assert [event.what for event in play.events if isinstance(event, Remarked)] == ["damage rolled"]


def test_twinning_costs_nothing_more_for_a_spell_that_it_does_not_change():
    sheet = pc("Sorcerer 3", picks={"Metamagic": "Twinned Spell"}, spells=["Aid"])
    game = Bout(sheet, ally=dummy("Pal")).use("Twinned Spell")
    game.cast("Aid", "Kit, Pal")
    assert game.left("Sorcery Points") == 2
