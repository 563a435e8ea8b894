"""A sheet's values as they are read, changed and put in words."""

import pytest

from rules import limits
from rules.games.fifth.classes import describing, levelling
from rules.games.fifth.model import entries, headings
from rules.games.fifth.model.arms import arm_facts, armed
from rules.games.fifth.model.describing import arm_words, power_words, spell_words
from rules.games.fifth.model.powers import Area, Arm, Damage, Infliction, Power, Step
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.model.spell import FifthSpell, Range, read_range, read_roll
from rules.games.fifth.reference import listed
from rules.model.training import Training
from rules.refusal import Refusal
from tests.support.classes import pc
from tests.support.fifth import FIFTH, Fight, hero, monster

FIRE = (Damage("1d6", "fire"),)


@pytest.mark.parametrize(
    ("read", "most", "too_much"),
    [
        (entries.read_damage, "1 fire " * 6, "1 fire " * 7),
        (entries.read_wards, "fire".ljust(400), "fire".ljust(401)),
        (entries.read_wards, "nonmagical slashing unless silvered", "slashing unless silvered"),
        (entries.read_slots, "1 " * 9, "1 " * 10),
        (entries.read_slots, "99", "100"),
        (entries.read_ranges, "60/60", "61/60"),
        (read_roll, "con dc 15", "con dc 15 16"),
        (read_roll, "dex half", "dex quarter"),
        (read_range, "0", "ft"),
        (lambda typed: levelling.read_classes(typed, None, 1), "Monk 3", "Monk 3 4"),
        (lambda typed: levelling.read_classes(typed, None, 1), "Monk 3, Rogue 1", "Monk 3, Rogue"),
    ],
)
def test_what_is_just_read_and_what_is_just_refused(read, most, too_much):
    assert read(most)
    with pytest.raises(Refusal):
        read(too_much)


def test_slots_of_all_nine_levels_are_read_as_they_are_printed():
    assert (
        entries.read_slots("1 1st, 1 2nd, 1 3rd, " + ", ".join(f"2 {n}th" for n in range(4, 10))) == (1,) * 3 + (2,) * 6
    )


@pytest.mark.parametrize("written", ["0", "60", "15 cone", "150, 20 sphere"])
def test_a_range_is_written_as_it_is_read(written):
    assert str(read_range(written)) == written


@pytest.mark.parametrize(
    ("adopt", "heading", "cells", "taken"),
    [
        (headings.creature_types, "type", ["Undead (shapechanger)", "Boss"], ["undead", "Boss"]),
        (headings.creature_types, "type", ["slashng"], None),
        (headings.creature_types, "type", ["Boss"], ()),
        (headings.speeds, "speed", ["fast"], None),
        (headings.speeds, "speed", ["fly"], ()),
        (headings.speeds, "speed", ["10 ft., fly 60 ft.", "swim 40", "25", "burrows"], ["60", "40", "25", "burrows"]),
    ],
)
def test_a_column_of_someone_elses_spreadsheet(adopt, heading, cells, taken):
    assert adopt(heading, cells) == taken


@pytest.mark.parametrize(
    ("figures", "words"),
    [
        ({"damage": FIRE, "shots": 1}, "1d6 fire"),
        ({"damage": FIRE, "shots": 2}, "2 × 1d6 fire"),
        (
            {"area": Area("around", 10), "save": "dex", "dc": 12, "half": True},
            "enemies within 10 ft, DC 12 Dex save for half",
        ),
        ({"strikes": "Tail", "time": "legendary", "cost": 2}, "one Tail attack, 2 legendary actions"),
        ({"amount": "5", "cures": ("Blinded", "Deafened")}, "5 healing, ends Blinded and Deafened"),
        (
            {"also": "kill", "recharge": 6, "after": "Roar", "restricted": True},
            "kills, recharge 6, after Roar, only when the GM picks it",
        ),
        (
            {"inflicts": (Infliction(name="Poisoned", rounds=2, repeat=True, margin=5),)},
            "Poisoned (2 rounds, save each turn, if failed by 5)",
        ),
        (
            {"inflicts": (Infliction(name="Grappled", escape=12, damage=FIRE),)},
            "Grappled (escape DC 12, 1d6 fire a turn)",
        ),
    ],
)
def test_a_power_in_words(figures, words):
    assert power_words(Power(**figures), None, None) == words


@pytest.mark.parametrize(
    ("figures", "words"),
    [
        ({"near": 20, "far": 60, "at_range": FIRE}, "1d6 fire at range, reach 5 ft or range 20/60 ft"),
        ({"when_bloodied": FIRE, "magical": True}, "1d6 fire when bloodied, magical"),
        ({"follows": Power(save="con", dc=11), "recharge": 6}, "then DC 11 Con save, recharge 6"),
        ({"bonus": True, "restricted": True}, "bonus action, only when the GM picks it"),
    ],
)
def test_a_weapon_in_words(figures, words):
    assert arm_words(hero(), Arm(name="Sting", attack=1, **figures)) == f"+1 to hit, {words}"


@pytest.mark.parametrize(
    ("name", "wisdom", "words"),
    [
        ("Cure Wounds", 16, "1st level, 1d8+3 healing, 2 uses"),
        ("Cure Wounds", 10, "1st level, 1d8 healing, 2 uses"),
        (
            "Entangle",
            16,
            "1st level, 20 ft cube, DC 13 Str save, Restrained (10 rounds, escape DC 13), concentration, 2 uses",
        ),
    ],
)
def test_a_spell_in_words_has_its_casters_figures(name, wisdom, words):
    assert spell_words(hero(wis=wisdom), FifthSpell(name=name, uses=2)) == words


def test_a_listed_spell_keeps_what_was_not_changed():
    assert FifthSpell(name="Fire Bolt", damage="2d6").power.damage == (Damage("2d6", "fire"),)
    assert FifthSpell(name="Fire Bolt", damage_type="cold").power.at(5).damage == (Damage("2d10", "cold"),)
    assert FifthSpell(name="Hold Person", rounds=2).power.inflicts == (
        Infliction(name="Paralyzed", rounds=2, repeat=True),
    )
    assert [i.name for i in FifthSpell(name="Hold Person", effect="Stunned").power.inflicts] == ["Stunned"]
    assert FifthSpell(name="Light", damage="1d6", range=Range(30)).power.automated == "wholly"


@pytest.mark.parametrize(("effect", "harmful"), [("poisoned", True), ("invisible", False)])
def test_a_home_made_condition_is_for_enemies_unless_it_is_welcome(effect, harmful):
    assert FifthSpell(name="Hex", effect=effect).harmful == harmful


@pytest.mark.parametrize(("name", "answers"), [("Parry", "melee attack"), ("Deflect", "attack")])
def test_only_a_parry_is_kept_to_melee(name, answers):
    assert FifthSpell(name=name, defense=2, own=Power(time="reaction", feet=0, helpful=True)).answers == answers


def test_a_home_made_weapon_has_what_its_figures_show():
    assert "finesse or ranged" in arm_facts(Arm(name="Fang", uses="either"))
    assert "finesse or ranged" not in arm_facts(Arm(name="Mace", uses="either"))
    assert armed("Blaster", None, {"damage": FIRE, "range": entries.Ranges(None, 30, 90)}).uses == "dex"


def test_a_challenge_rating_makes_a_monster_and_a_new_count_of_attacks_ends_its_multiattack():
    assert (hero().revised({"challenge": "2"}).challenge, hero().revised({"challenge": None}).monster) == ("2", None)
    bear = monster("Brown Bear")
    assert bear.revised({"challenge": None}).summary() == "AC 11, CR unknown beast, Bite, Claws"
    assert [bool(bear.revised({"attacks": attacks}).routines) for attacks in (2, 3)] == [True, False]


@pytest.mark.parametrize(("typed", "meant"), [("Champion", "Fighter"), ("Figther", "Fighter")])
def test_a_class_is_guessed_from_its_subclass_or_a_misspelling(typed, meant):
    with pytest.raises(Refusal) as slip:
        levelling.read_classes(typed, None, 1)
    assert slip.value.meanings[0].label == f"Make it {meant}"


def test_a_level_with_no_class_named_goes_to_the_last_and_a_new_class_replaces_them():
    both = pc("Fighter 2, Rogue 1")
    assert describing.title(both.trained(Training(None, 4))) == "Fighter 2 / Rogue 2"
    assert describing.title(both.trained(Training("Monk", None))) == "Monk 3"
    assert describing.title(hero()) == "level 1"


def test_a_level_keeps_figures_that_their_owner_gave():
    grown = pc("Wizard 1").revised({"slots": (5,), "hit_die": 12}).trained(Training(None, 2))
    assert (grown.slots, grown.hit_die) == ((6,), 12)


def test_a_monk_with_no_room_for_it_gets_no_unarmed_strike():
    laden = hero().but(weapons=tuple(Arm(name=f"Stick {n}") for n in range(limits.WEAPONS)))
    assert laden.trained(Training("Monk")).weapons == laden.weapons


@pytest.mark.parametrize(
    ("options", "saying"), [(["Flailing"], "no longer has that choice"), (["Archery", "Defense"], "allows 1 pick")]
)
def test_a_choice_that_is_not_theirs_is_refused(options, saying):
    with pytest.raises(Refusal, match=saying):
        pc("Fighter 1").choosing("Fighting Style", options)


@pytest.mark.parametrize(
    ("classes", "lines"),
    [
        ("Fighter 2", ["Fighter 2", "Fighting Style: not chosen yet", "Action Surge 1 (short rest)"]),
        ("Rogue 3", ["Rogue 3 (Thief)", "Expertise: not chosen yet"]),
        ("Druid 20", ["Druid 20 (Land)", "Wild Shape: no limit, Natural Recovery 10 (long rest)"]),
    ],
)
def test_a_class_in_words(classes, lines):
    assert pc(classes).notes()["Class"] == lines


@pytest.mark.parametrize(
    ("level", "lines"),
    [(4, ["Yours to make, with Edit: 1 Ability Score Improvement."]), (6, ["Rage 4 (long rest), from 3"])],
)
def test_a_level_tells_of_an_improvement_or_a_larger_pool_only_where_it_brings_one(level, lines):
    gains = describing.gains(pc(f"Barbarian {level - 1}"), pc(f"Barbarian {level}"))
    assert [line for line in gains if not line.startswith(("Now", "Gained"))] == lines


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Bless", "+d4 on attacks and saves, concentration"),
        ("Cure Wounds", "1d8 healing, plus the casting modifier."),
        ("Rogue", "Hit die d8, Dex and Int saves. Its subclass is Thief.\n1: "),
    ],
)
def test_an_entry_of_the_rules(name, words):
    assert words in next(listed(name)).text


def test_a_higher_slot_keeps_the_figures_that_it_does_not_raise():
    power = Power(amount="5", shots=2, steps=(Step(2, FIRE),)).at(2)
    assert (power.damage, power.amount, power.shots) == (FIRE, "5", 2)


def test_a_new_class_keeps_a_built_character_from_growing_as_the_old():
    built = FifthSheet.from_training("Kit", Training("Fighter", 1))
    assert [built.trained(Training(classes)).built for classes in ("Fighter 2", "Monk 2")] == [True, False]


@pytest.mark.parametrize(("picks", "reminded"), [({}, True), ({"Fighting Style": "Defense"}, False)])
def test_a_level_reminds_only_of_a_choice_that_is_open(picks, reminded):
    gains = describing.gains(pc("Fighter 1", picks=picks), pc("Fighter 2", picks=picks))
    assert ("To choose, from the menus: Fighting Style." in gains) == reminded


@pytest.mark.parametrize(
    ("party", "foes", "rating"), [([hero()], [hero("Odo")], None), ([monster("Wolf")], [monster("Orc")], "100 XP")]
)
def test_difficulty_needs_ratings_and_levels(party, foes, rating):
    first, second = Fight(*party, *foes).fight.fighters
    assert FIFTH.rate([first], [second]) == rating
