"""What a spell does to its targets."""

import pytest

from rules import limits
from rules.actions.casting import Cast
from rules.actions.reacting import Protect
from rules.dice import total
from rules.games.fifth.combat import (
    matchup,
)
from rules.games.fifth.model.powers import Infliction
from rules.games.fifth.model.spell import FifthSpell
from rules.model.events import Attacked, LifeChanged
from tests.rules.games.fifth.combat.builders import (
    FALLEN,
    beast,
    flat,
    knowing,
    mage,
    power,
    remarks,
)
from tests.rules.games.fifth.staging import staged
from tests.support.classes import Bout, dummy, pc
from tests.support.fifth import taught
from tests.support.game import ANN


@pytest.mark.parametrize(("options", "swayed"), [({"rounds": 3}, True), ({"modifier": 2}, False)])
def test_a_listed_spell_keeps_its_rules_with_a_new_duration_but_not_with_new_figures(options, swayed):
    game = Bout(taught(mage(), "Shield of Faith", **options))
    game.cast("Shield of Faith", "Kit")
    assert total(matchup.armour_class(game["Kit"])) == (12 if swayed else 10)


def test_an_effect_that_came_with_no_save_may_still_allow_later_ones():
    game = Bout(mage("Power Word Stun"), dummy(hp=100))
    game.cast("Power Word Stun", "Foe", free=True)
    assert game["Foe"].effects[0].own.save == "con"


@pytest.mark.parametrize(
    ("spell", "hidden", "dice", "outcome"),
    [
        ("Shocking Grasp", False, [6, 1], "miss"),
        ("Fire Bolt", False, [6, 1], "hit"),
        ("Shocking Grasp", True, [6, 6, 1], "hit"),
    ],
)
def test_a_parry_turns_a_spells_touch_that_is_seen_coming(spell, hidden, dice, outcome):
    parry = power("Parry", time="reaction", feet=0, helpful=True).but(defense=2)
    game = staged(Bout(mage(spell), knowing(beast(), parry)), "Kit", hidden=hidden)
    game.cast(spell, "Foe", *dice)
    assert game.event(Attacked).outcome == outcome


def test_a_protector_may_answer_the_spell_that_they_took():
    game = Bout(mage("Hellish Rebuke"), dummy(spells=["Fire Bolt"]), ally=dummy("Pal"))
    game.do(Protect(ally="Pal"), ANN)
    game.cast("Fire Bolt", "Pal", 15, 4, by="Foe", free=True)
    assert game.table.question.text == "Foe hurts Kit for 4"


def test_a_heightened_spell_hinders_the_save_against_a_spell_and_not_a_feature():
    sheet = pc("Sorcerer 3", picks={"Metamagic": "Heightened Spell"}, spells=["Sacred Flame"])
    game = Bout(knowing(sheet, power(save="dex", dc=10, damage=flat(1)))).use("Heightened Spell")
    game.cast("Zap", "Foe", 20, free=True)
    game.cast("Sacred Flame", "Foe", 20, 1, 4)
    assert game.lost() == 4


@pytest.mark.parametrize(
    ("dice", "targets", "labels"),
    [
        (flat(5, "fire"), "Foe", None),
        (flat(5, "fire"), "Foe, Bog", [""]),
        (flat(5, "fire") + flat(2, "cold"), "Foe, Bog", ["fire", "cold"]),
    ],
)
def test_damage_is_shown_once_for_several_targets_and_each_sum_starts_from_it(dice, targets, labels):
    game = Bout(knowing(mage(), power(targets=0, damage=dice)), dummy(), dummy("Bog"))
    game.cast("Zap", targets)
    assert remarks(game) == (["damage rolled"] if labels else [])
    assert [part.label for part in game.events(LifeChanged)[0].working.parts] == (labels or ["fire"])


@pytest.mark.parametrize(
    ("target", "life", "healed"), [("Pal", 50, ["Pal", "Kit"]), ("Pal", 100, ["Pal"]), ("Kit", 50, ["Kit"])]
)
def test_a_blessed_healer_is_healed_only_when_hurt_and_healing_another(target, life, healed):
    game = staged(staged(Bout(pc("Cleric 6"), ally=dummy("Pal")), "Pal", life=1), "Kit", life=life)
    game.cast("Cure Wounds", target, 1)
    assert [change.who.name for change in game.events(LifeChanged)] == healed


@pytest.mark.parametrize(
    ("figures", "left"),
    [({}, ["Deafened"]), ({"amount": "1"}, []), ({"inflicts": (Infliction(name="Calm"),)}, ["Calm"])],
)
def test_a_spell_that_only_cures_ends_one_condition_and_any_other_ends_them_all(figures, left):
    game = Bout(knowing(mage(), power(helpful=True, cures=("Blinded", "Deafened"), **figures)))
    game.give("Kit", "Blinded").give("Kit", "Deafened").cast("Zap", "Kit")
    assert game.effects("Kit") == left


@pytest.mark.parametrize(("also", "amount", "healed"), [("leech", 2, [1]), ("leech", 1, []), (None, 2, [])])
def test_leeching_heals_by_half_if_that_is_anything(also, amount, healed):
    game = staged(Bout(knowing(mage(), power(damage=flat(amount), also=also))), "Kit", life=1)
    game.cast("Zap", "Foe")
    assert [change.amount for change in game.events(LifeChanged) if change.how == "healing"] == healed


@pytest.mark.parametrize(("changes", "remark"), [(FALLEN, "stable"), ({}, "unaffected")])
def test_only_the_fallen_are_stabilised(changes, remark):
    game = staged(Bout(mage("Spare the Dying"), ally=dummy("Pal")), "Pal", **changes)
    game.do(Cast(spell="Spare the Dying", target="Pal", deliberate=True, options={"free": True}))
    assert remarks(game) == [remark]


@pytest.mark.parametrize(
    ("life", "aided", "level", "gained"), [(30, 0, 2, 5), (30, 5, 3, 5), (limits.LIFE - 2, 0, 2, 2)]
)
def test_aid_raises_the_maximum_by_what_an_earlier_casting_did_not(life, aided, level, gained):
    game = staged(Bout(mage("Aid", hp=life)), "Kit", in_kit={"aided": aided})
    game.cast("Aid", "Kit", level=level)
    assert (game["Kit"].max_life, game["Kit"].life) == (life + gained, life + gained)


def test_a_hunters_mark_leaves_its_last_bearer():
    game = Bout(mage("Hunter's Mark"), dummy(), dummy("Bog"))
    game.cast("Hunter's Mark", "Foe", free=True)
    game.cast("Hunter's Mark", "Bog", free=True)
    assert (game.effects("Foe"), game.effects("Bog")) == ([], ["Hunter's Mark"])


@pytest.mark.parametrize(
    ("spell", "said"),
    [
        (power(damage=flat(1)), []),
        (power(damage=flat(1), automated="partly"), ["partly"]),
        (power(automated="no"), ["left to the gm"]),
        (FifthSpell(name="Whim"), []),
    ],
)
def test_the_card_says_what_is_left_to_the_gm(spell, said):
    game = Bout(knowing(mage(), spell))
    game.cast(spell.name, "Foe")
    assert remarks(game) == said
