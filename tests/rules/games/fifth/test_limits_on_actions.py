"""Whom a stat block's action is for, and when it may be used: played if understood, and otherwise the GM's."""

import pytest

from rules.games.fifth.combat import estimates
from rules.games.fifth.stat_blocks.importing import read_stat_blocks
from rules.refusal import Refusal
from tests.support.classes import dummy, pc
from tests.support.fifth import Fight

HEAD = "Hob\nLarge fey\nArmor Class 13\nHit Points 60\nSpeed 40 ft.\nChallenge 3\nActions\n"
CLAW = "Claw. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 7 (1d6 + 4) slashing damage."
OR_DIE = "The target must succeed on a DC 13 Wisdom saving throw or die."
JOLT = "must succeed on a DC 13 Dexterity saving throw or take 7 (2d6) lightning damage."


def read(actions):
    notes = []
    return read_stat_blocks(HEAD + actions, notes)[0], notes[0]


@pytest.mark.parametrize(
    "action",
    [
        f"Gaze. The hob targets one sleeping creature within 30 feet. {OR_DIE}",
        f"Gaze (Only When Bloodied). The hob targets one creature within 30 feet. {OR_DIE}",
        f"Gaze (1/Week). The hob targets one creature within 30 feet. {OR_DIE}",
        "Gaze. Wisdom Saving Throw: DC 13, one creature within 30 feet that has 0 Hit Points. Failure: It dies.",
        f"Gaze. Each creature wearing metal armor within 30 feet {JOLT}",
    ],
)
def test_a_power_with_a_limit_that_was_not_understood_is_only_for_the_gm_to_pick(action):
    sheet, reply = read(action)
    assert "only when the GM picks it" in reply
    assert "part of Gaze" in reply
    game = Fight(dummy(), begin=False)
    game.add(sheet)
    gaze = sheet.spell("Gaze")
    assert estimates.of_spell(game.fight, game["Hob"], gaze, gaze.power, game["Foe"]) == 0
    assert estimates.of_spell(game.fight, game["Hob"], gaze, gaze.power.but(restricted=False), game["Foe"]) > 0


def test_so_is_an_attack():
    sheet, _ = read(CLAW.replace("one target", "one creature that it has swallowed"))
    game = Fight(dummy(), begin=False)
    game.add(sheet)
    assert estimates.of_attack(game.fight, game["Hob"], game["Foe"], 0) == 0


@pytest.mark.parametrize(
    ("action", "figures"),
    [
        (
            f"Gaze. The hob targets one creature within 30 feet that has 20 hit points or fewer. {OR_DIE}",
            {"threshold": 20},
        ),
        (f"Gaze. The hob targets two creatures within 30 feet. Each target {JOLT}", {"targets": 2, "feet": 30}),
        (
            f"Gaze. Each creature within 30 feet other than undead and constructs {JOLT}",
            {"spares": ("construct", "undead")},
        ),
        (
            f"Gaze. Each creature within 10 feet of a point it can see within 90 feet {JOLT}",
            {"area": ("sphere", 10), "feet": 90},
        ),
        (f"Gaze (Recharges 5-6). Each creature in a 30' cone {JOLT}", {"recharge": 5, "area": ("cone", 30)}),
        (f"Gaze (2/Short Rest). Each creature in a 30-foot cone {JOLT}", {"short_rest": True}),
    ],
)
def test_a_limit_that_was_understood_is_played(action, figures):
    power = read(action)[0].spell("Gaze").power
    assert {field: getattr(power, field) for field in figures} == figures
    assert (power.automated, power.restricted) == ("wholly", False)


@pytest.mark.parametrize(
    "rider",
    [
        "If the target is a creature that isn't wearing metal, it must succeed on a DC 10 Wisdom saving throw or die.",
        "The target is stunned until the end of its next turn. This only happens on a critical hit.",
    ],
)
def test_a_hit_keeps_only_its_damage_if_the_rest_hangs_on_something_unknown(rider):
    arm = read(f"{CLAW} {rider}")[0].weapons[0]
    assert (len(arm.damage), arm.follows, arm.inflicts, arm.partly) == (1, None, (), True)


@pytest.mark.parametrize("opening", ["Multiattack. At night the hob", "Multiattack (Enraged Only). The hob"])
def test_a_multiattack_on_a_condition_is_not_always_made(opening):
    assert read(f"{opening} makes three claw attacks.\n{CLAW}")[0].attacks == 1


def test_a_form_is_named_for_the_gm():
    sheet, reply = read(CLAW.replace("Claw", "Claw (Cat Form Only)"))
    assert "Claw is marked “cat form only”" in reply
    assert not sheet.weapons[0].restricted


@pytest.mark.parametrize(("species", "effects"), [("Elf", []), ("High Elf", []), ("Dwarf", ["Paralyzed"])])
def test_a_ghoul_does_not_paralyse_an_elf(species, effects):
    game = Fight("Ghoul", pc("Fighter 1", species))
    game.attack("Kit", 15, 1, 1, *[1, 1] * len(effects), weapon="Claws")
    assert game.effects("Kit") == effects


def test_a_pounce_names_its_save():
    game = Fight("Lion", dummy())
    game.attack("Foe", 15, 1, 20, weapon="Claw")
    assert "Pounce" in next(line for line in game.told.splitlines() if "Str save" in line)


def test_roars_come_each_in_its_turn():
    save = "Wisdom Saving Throw: DC 20, each enemy in a 60-foot Emanation originating from the hob. Failure:"
    sheet, _ = read(
        f"Howl (2/Day). Each howl differs. First Howl. {save} The target has the Prone condition. "
        f"Second Howl. {save} 5 Thunder damage."
    )
    game = Fight(begin=False)
    game.add(sheet)
    game.add(dummy(), 1)
    game.begin()
    with pytest.raises(Refusal, match="comes after Howl"):
        game.cast("Second Howl", "Foe")
    game.cast("Howl", "Foe", 1)
    assert (game.effects("Foe"), game["Foe"].life) == (["Prone"], 500)
    game.passes()
    with pytest.raises(Refusal, match="Second Howl comes after it"):
        game.cast("Howl", "Foe")
    game.cast("Second Howl", "Foe", 1)
    assert game["Foe"].life == 495
