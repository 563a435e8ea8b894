"""What an attack or a spell is known to be, before its dice."""

import pytest

from rules.dice import total
from rules.games.fifth.combat import (
    matchup,
    threats,
)
from rules.games.fifth.model.powers import Infliction, Power
from rules.games.fifth.model.spell import FifthSpell
from tests.rules.games.fifth.combat.builders import (
    flat,
    known,
    mage,
    power,
    sting,
    wielding,
)
from tests.rules.games.fifth.staging import staged
from tests.support.classes import Bout, pc
from tests.support.fifth import hero


@pytest.mark.parametrize(
    ("figures", "grave"),
    [
        ({"damage": flat(5)}, False),
        ({"inflicts": (Infliction(name="Stunned"),)}, True),
        ({"damage": flat(5), "inflicts": (Infliction(name="Stunned"),)}, False),
        ({"also": "kill"}, True),
        ({"damage": flat(5), "also": "drop"}, True),
    ],
)
def test_which_spells_are_worth_a_legendary_resistance(figures, grave):
    game, spell = Bout(mage()), power(save="con", **figures)
    assert threats.threat_of(game.fight, game["Kit"], game["Foe"], spell, spell.power).save.grave == grave


@pytest.mark.parametrize(("also", "grave"), [(None, False), ("drain", True)])
def test_so_is_a_save_after_a_hit_that_does_more_than_damage(also, grave):
    game = Bout(wielding(mage(), sting(follows=Power(save="con", dc=10, also=also))))
    assert known(game).follow_up.save.grave == grave


@pytest.mark.parametrize(
    ("spell", "spared"), [(FifthSpell(name="Sleep"), True), (power("Sleep", damage=flat(1)), False)]
)
def test_an_elf_is_spared_the_spell_sleep_and_not_a_power_of_that_name(spell, spared):
    game = Bout(pc("Fighter 1", "High Elf"))
    assert bool(threats.why_spared(game["Foe"], spell, game["Kit"])) == spared


@pytest.mark.parametrize(("save", "evaded"), [("dex", "Evasion"), ("con", "")])
def test_evasion_is_for_dexterity_saves(save, evaded):
    assert matchup.evasion(Bout(pc("Rogue 7"))["Kit"], Power(save=save, half=True)) == evaded


def test_mage_armor_counts_with_no_other_rule_for_ac():
    assert total(matchup.armour_class(Bout(mage()).give("Kit", "Mage Armor")["Kit"])) == 13


def test_a_weapon_may_be_magical_with_no_rule_for_its_damage():
    assert known(Bout(pc("Warlock 3", picks={"Pact Boon": "Pact of the Blade"}))).on_hit.nature.weapon is None


def test_a_great_weapon_rolls_a_low_die_again():
    game = Bout(pc("Fighter 1", picks={"Fighting Style": "Great Weapon Fighting"}, weapon="Greataxe"))
    game.attack("Foe", 10, 2, 9)
    assert game.lost() == 9 + 3


@pytest.mark.parametrize(
    ("given", "facts"),
    [({}, (False, False)), ({"advantage": True}, (True, False)), ({"disadvantage": True}, (False, True))],
)
def test_a_plain_roll_has_neither_advantage_nor_disadvantage(given, facts):
    found = known(Bout(mage()), given=given).facts
    assert (found["advantage"], found["disadvantage"]) == facts


def test_whose_turn_it_is_and_what_allowed_the_attack():
    game = Bout(mage())
    own, other = known(game).facts, known(game, "Foe", "Kit", free=True, occasion="opportunity attack").facts
    assert (own["own turn"], own["opportunity"], other["own turn"], other["opportunity"]) == (True, False, False, True)


@pytest.mark.parametrize(("strikes", "free", "flurry"), [(1, False, True), (0, False, False), (1, True, False)])
def test_only_the_strikes_that_ki_paid_for_are_a_flurry(strikes, free, flurry):
    game = staged(Bout(pc("Monk 3")), "Kit", {"acted": True, "strikes": strikes})
    assert known(game, free=free).facts["flurry"] == flurry


@pytest.mark.parametrize(("life", "wounded"), [(500, False), (499, True)])
def test_any_damage_is_a_wound(life, wounded):
    assert known(staged(Bout(mage()), "Foe", life=life)).facts["target wounded"] == wounded


@pytest.mark.parametrize(("effect", "unseen"), [("Invisible", True), ("Deafened", False)])
def test_the_invisible_attack_unseen(effect, unseen):
    assert known(Bout(mage()).give("Kit", effect)).facts["unseen"] == unseen


@pytest.mark.parametrize(
    ("weapon", "scores", "strength"),
    [("Rapier", {"str": 16}, True), ("Rapier", {"dex": 16}, False), ("Longbow", {"str": 16}, False)],
)
def test_a_finesse_weapon_uses_strength_if_that_is_the_better(weapon, scores, strength):
    game = Bout(hero("Kit", weapon=weapon, **{"str": 10} | scores))
    assert known(game).facts["strength"] == strength


def test_a_half_orcs_critical_hit_rolls_one_more_die():
    game = Bout(pc("Fighter 1", "Half-Orc"))
    game.attack("Foe", 20, 1, 2, 4)
    assert game.lost() == 1 + 2 + 4 + 3


def test_a_helpful_spell_is_not_ruled_out_by_an_immunity_to_its_condition():
    game = Bout(mage(immunities="invisible"))
    assert not threats.cannot_affect(game["Kit"], FifthSpell(name="Invisibility"), game["Kit"])
