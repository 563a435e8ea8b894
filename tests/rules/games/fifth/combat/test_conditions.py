"""How effects take hold, and how they end."""

import pytest

from rules.games.fifth.actions import Escape
from rules.games.fifth.combat import (
    conditions,
)
from rules.games.fifth.model.events import Struggled
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Infliction
from rules.model.fight import Effect
from tests.rules.games.fifth.combat.builders import (
    DEAD,
    flat,
    mage,
    names,
    sting,
    wielding,
)
from tests.rules.games.fifth.staging import play_of, staged
from tests.support.classes import Bout, dummy, pc
from tests.support.fifth import FIFTH


def test_a_spells_effect_keeps_its_own_words_where_its_entry_has_none():
    game = Bout(mage())
    held = Effect(name="Restrained", own=Mark(terms=Infliction(name="Restrained"), gist="by vines"))
    assert FIFTH.adapt_effect(play_of(game), game["Foe"], held).own.gist == "by vines"


def test_a_features_state_says_what_it_does():
    game = Bout(pc("Barbarian 1")).use("Rage").give("Kit", "Poisoned")
    assert [effect.own.gist for effect in game["Kit"].effects] == ["+2 melee damage, and resists weapons", ""]


def test_one_whom_a_gms_effect_puts_to_sleep_is_subdued():
    game = Bout(mage(), dummy(), dummy("Bog")).give("Foe", "Asleep", skip=True, helpless=True)
    assert (FIFTH.is_subdued(game["Foe"]), FIFTH.is_subdued(game["Bog"])) == (True, False)


def test_a_rage_ends_concentration_and_another_effect_does_not():
    game = Bout(pc("Barbarian 1, Cleric 1", spells=["Bless"]), squares="A1 B1")
    game.cast("Bless", "Kit")
    assert game.give("Kit", "Poisoned").effects("Kit") == ["Bless", "Poisoned"]
    assert game.use("Rage").effects("Kit") == ["Poisoned", "Rage"]


def test_a_hidden_effects_damage_stays_with_it():
    [effect] = Bout(mage()).give("Foe", "Curse", damage="2 fire", hidden=True)["Foe"].effects
    assert (effect.damage, effect.own) == ("2 fire", None)


def test_an_attacks_escape_dc_is_its_own_and_is_met_by_reaching_it():
    game = Bout(mage(), "Giant Scorpion")
    game.strike("Giant Scorpion", "Kit", 15, 1)
    game.do(Escape(), dice=[12])
    assert (game.event(Struggled).dc, game.event(Struggled).success, game.effects("Kit")) == (12, True, [])


@pytest.mark.parametrize(("cause", "held"), [("Claw", False), ("Tail", True), (None, True)])
def test_a_grip_holds_as_far_as_the_attack_that_made_it_or_else_the_longest(cause, held):
    game = Bout(mage(), wielding(dummy(), sting("Claw"), sting("Tail", reach=15)), squares="A1 D1")
    grip = Effect(name="Grappled", caster=game["Foe"].id, own=Mark(terms=Infliction(name="Grappled"), cause=cause))
    assert ("Grappled" in staged(game, "Kit", effects=(grip,)).give("Foe", "Deafened").effects("Kit")) == held


@pytest.mark.parametrize(("slot", "lost"), [(2, 4), (None, 8)])
def test_damage_each_turn_is_a_spells_only_if_a_spell_left_it(slot, lost):
    acid = Effect(name="Acid", own=Mark(terms=Infliction(name="Acid", damage=flat(8, "acid")), slot=slot))
    game = staged(Bout(mage(), dummy(resistances="spells")), "Foe", effects=(acid,))
    game.passes()
    assert game.lost() == lost


def test_an_effect_until_its_sources_next_turn_ends_is_not_hastened_by_anothers_turn():
    game = Bout(mage(), dummy(), dummy("Bog"))
    terms = Infliction(name="Chill", until="caster's end")
    staged(game, "Foe", effects=(Effect(name="Chill", caster=game["Kit"].id, own=Mark(terms=terms)),))
    assert game.round().effects("Foe") == ["Chill"]
    game.passes()
    assert game.effects("Foe") == []


@pytest.mark.parametrize(("made", "effects"), [(("Longsword",), ["Rage"]), ((), [])])
def test_a_rage_outlasts_a_turn_only_if_they_attacked(made, effects):
    game = staged(Bout(pc("Barbarian 1")).use("Rage"), "Kit", {"made": made})
    game.passes()
    assert game.effects("Kit") == effects


def test_heroisms_temporary_hit_points_last_as_long_as_it_does():
    game = Bout(mage("Heroism"))
    game.cast("Heroism", "Kit", free=True)
    assert game.round()["Kit"].kit.temporary == 3
    game.cast("Bless", "Kit", free=True)
    assert game["Kit"].kit.temporary == 0


def test_the_dead_repeat_no_saves():
    held = Effect(name="Stunned", own=Mark(terms=Infliction(name="Stunned", repeat=True), save="con", dc=10))
    game = staged(Bout(mage()), "Foe", effects=(held,), **DEAD)
    conditions.finish_turn(play := play_of(game), game["Foe"])
    assert not play.events


def test_an_effect_that_comes_on_its_sources_turn_outlasts_that_turn_whoever_else_began_one():
    game = Bout(mage(), dummy(), dummy("Bog"))
    chill = Effect(name="Chill", caster=game["Kit"].id, own=Mark(terms=Infliction(name="Chill", until="caster's end")))
    play = play_of(staged(game, "Foe", effects=(chill,)))
    conditions.begin_turn(play, game["Bog"])
    conditions.finish_turn(play, game["Kit"])
    assert names(play.current(game["Foe"]).effects) == ["Chill"]
