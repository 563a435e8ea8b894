"""Hit points, and what damage breaks."""

import pytest

from rules.actions.gm import Damage
from rules.dice import Part
from rules.games.fifth.actions import RollSave
from rules.games.fifth.combat import (
    damage,
    wounds,
)
from rules.games.fifth.model.events import DeathSaved
from rules.games.fifth.model.monster import Regeneration, Trait
from rules.games.fifth.model.powers import Power
from rules.model.events import LifeChanged
from tests.rules.games.fifth.combat.builders import (
    DEAD,
    FALLEN,
    beast,
    flat,
    mage,
)
from tests.rules.games.fifth.staging import play_of, staged
from tests.support.classes import Bout, dummy, pc
from tests.support.fifth import FIFTH


def test_temporary_hit_points_and_a_beasts_count_toward_what_would_drop_them():
    assert FIFTH.endurance(staged(Bout(mage(hp=20)), "Kit", in_kit={"temporary": 3, "borrowed": 11})["Kit"]) == 34


@pytest.mark.parametrize(("damage_type", "terms"), [(None, []), ("fire", [2])])
def test_only_damage_with_a_type_is_raised_to_0(damage_type, terms):
    game = Bout(mage())
    assert [part.value for part in FIFTH.soak(play_of(game), game["Kit"], (Part("", -2),), damage_type)] == terms


def test_the_dead_lose_no_temporary_hit_points():
    game = staged(Bout(mage()), "Foe", in_kit={"temporary": 5}, **DEAD)
    wounds.hurt(play := play_of(game), game["Foe"], damage.DamageRoll(damage.packs(flat(3))), None, "a fall")
    assert play.current(game["Foe"]).kit.temporary == 5


@pytest.mark.parametrize(("kind", "dice", "effects"), [("cold", [9], []), ("fire", [], ["Bless"])])
def test_only_damage_that_gets_through_tests_concentration(kind, dice, effects):
    game = Bout(mage("Bless", immunities="fire"), ally=dummy("Pal"))
    game.cast("Bless", "Pal")
    game.do(Damage(target="Kit", amount="5", damage_type=kind), dice=dice)
    assert game.effects("Pal") == effects


def test_a_monster_endures_a_blow_that_would_kill_a_character_outright():
    tough = beast(traits=(Trait(name="Relentless", does="endure", amount=20),)).but(life=5)
    game = Bout(mage(), tough)
    game.do(Damage(target="Foe", amount="15"))
    assert game["Foe"].life == 1


@pytest.mark.parametrize(("life", "temporary"), [(4, 4), (5, 0)])
def test_dark_ones_blessing_needs_the_enemy_to_drop(life, temporary):
    game = Bout(pc("Warlock 1"), dummy(hp=life), dummy("Bog"))
    game.attack("Foe", 10, 1)
    assert game["Kit"].kit.temporary == temporary


@pytest.mark.parametrize(("face", "successes"), [(19, 1), (20, 0)])
def test_a_natural_20_is_no_mere_success(face, successes):
    game = staged(Bout(mage(), ally=dummy("Pal")), "Pal", **FALLEN)
    game.do(RollSave(by="Pal", ability=None), dice=[face])
    assert game.event(DeathSaved).successes == successes


def drained(amount, **changes):
    game = staged(Bout(mage(hp=10)), "Kit", **changes)
    wounds.finish_off(play := play_of(game), game["Kit"], Power(also="drain"), amount)
    kit = play.current(game["Kit"])
    return kit.life, kit.max_life, kit.status


def test_a_drain_lowers_life_with_the_maximum_which_stops_at_1():
    assert (drained(4), drained(15), drained(4, **DEAD)) == ((6, 6, "up"), (0, 1, "dead"), (0, 10, "dead"))


@pytest.mark.parametrize(("also", "changes"), [("kill", DEAD), ("drop", FALLEN)])
def test_one_who_is_already_that_far_gone_is_left_as_they_are(also, changes):
    game = staged(Bout(mage()), "Foe", **changes)
    wounds.finish_off(play := play_of(game), game["Foe"], Power(also=also), 0)
    assert not play.events


@pytest.mark.parametrize(("life", "gains"), [(500, []), (499, [1])])
def test_regeneration_is_told_only_when_it_heals(life, gains):
    game = staged(Bout(mage(), beast(regeneration=Regeneration(10))), "Foe", life=life)
    game.passes()
    assert [change.amount for change in game.events(LifeChanged)] == gains


@pytest.mark.parametrize(("life", "told"), [(250, 0), (251, 1)])
def test_exhaustion_tells_of_lost_hit_points_only_above_half(life, told):
    game = staged(Bout(mage()), "Kit", life=life).give("Kit", "Exhaustion 4")
    assert (game["Kit"].life, len(game.events(LifeChanged))) == (250, told)
