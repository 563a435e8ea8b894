"""What a spell on a sheet comes to, from its listed figures and the values that it was given."""

import pytest

from rules.games.fifth import library
from rules.games.fifth.model.powers import Power
from rules.games.fifth.model.spell import FifthSpell, Roll, read_roll
from tests.support.fifth import hero, taught


def spell(name, **options):
    return taught(hero(), name, **options).spells[0]


def test_a_wizards_name_in_front_of_a_listed_spell_is_ignored():
    assert library.spell_named("Melf's Acid Arrow") == "Acid Arrow"


@pytest.mark.parametrize(("typed", "melee"), [("ranged spell attack roll", False), ("melee spell attack", True)])
def test_an_attack_may_be_written_out(typed, melee):
    assert read_roll(typed) == Roll(melee=melee)


@pytest.mark.parametrize(("name", "harmful"), [("Fire Bolt", True), ("Bless", False), ("Mage Hand", False)])
def test_a_spell_that_is_left_to_the_gm_is_not_taken_for_harm(name, harmful):
    assert spell(name).harmful == harmful


def test_a_spell_whose_damage_is_a_mishap_needs_no_target():
    assert spell("Fire Bolt").needs_target and not spell("Dimension Door").needs_target


@pytest.mark.parametrize(
    ("figures", "idle"),
    [
        ({"name": "Haste", "rounds": 2}, None),
        ({"name": "Glow", "rounds": 2, "own": Power()}, None),
        ({"name": "Glow", "rounds": 2}, "Glow"),
        ({"name": "Haste", "effect": "Glow"}, "Glow"),
    ],
)
def test_a_new_duration_is_an_idle_effect_only_on_a_home_made_spell(figures, idle):
    assert FifthSpell(**figures).idle_effect([]) == idle


@pytest.mark.parametrize(
    ("name", "own", "spreads"), [("Fireball", None, True), ("Shatter", None, False), ("Fireball", Power(), False)]
)
def test_only_the_listed_spells_that_say_so_spread_round_corners(name, own, spreads):
    assert FifthSpell(name=name, own=own).power.spreads == spreads


def test_new_dice_leave_a_listed_spell_its_effects():
    listed, changed = spell("Guiding Bolt").power, spell("Guiding Bolt", damage="1d6").power
    assert listed.inflicts and changed.inflicts == listed.inflicts


@pytest.mark.parametrize(
    ("figures", "helpful"),
    [({"defense": 2}, True), ({"defense": -2}, False), ({"defense": -2, "does": "+2 damage"}, True)],
)
def test_a_home_made_spell_that_weakens_is_harm_unless_that_is_the_price_of_a_boon(figures, helpful):
    assert FifthSpell(name="Mood", **figures).helpful == helpful


@pytest.mark.parametrize(("name", "gives"), [("False Life", "temporary"), ("Fire Bolt", "healing")])
def test_a_new_amount_gives_what_the_listed_one_did_or_else_heals(name, gives):
    assert spell(name, heal="7").power.gives == gives


def test_a_damage_type_alone_does_not_make_a_home_made_spell_one_that_is_played():
    assert FifthSpell(name="Glow", damage_type="fire").power.automated == "no"
