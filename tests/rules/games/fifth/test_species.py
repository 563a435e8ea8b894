"""The species' traits."""

import pytest

from rules.actions.gm import Damage
from rules.games.fifth.actions import Hide
from rules.games.fifth.combat.economy import uses_left
from tests.support.classes import Bout, dummy, pc, proves
from tests.support.game import ANN

RED = {"Draconic Ancestry": "Red"}


@proves("Dwarven Resilience", "Damage Resistance", "Hellish Resistance", "Fiendish Resilience", "Draconic Ancestry")
@pytest.mark.parametrize(
    ("sheet", "kind"),
    [
        (pc("Fighter 1", "Dwarf"), "poison"),
        (pc("Fighter 1", "Dragonborn", RED), "fire"),
        (pc("Fighter 1", "Tiefling"), "fire"),
        (pc("Warlock 10", picks={"Fiendish Resilience": "Cold"}), "cold"),
    ],
)
def test_a_resistance(sheet, kind):
    fight = Bout(sheet)
    for dealt in (kind, "acid"):
        fight.do(Damage(target="Kit", amount="10", damage_type=dealt))
    assert fight.lost("Kit") == 15


def test_a_dwarf_has_advantage_against_a_venomous_bite():
    fight = Bout(pc("Fighter 1", "Dwarf"), "Giant Spider")
    fight.strike("Giant Spider", "Kit", 19, 1, 2, 19, 1, 1)
    assert "advantage: Dwarven Resilience" in fight.told


def test_sleep_passes_an_elf_by():
    fight = Bout(pc("Fighter 1", "Elf", hp=5), dummy(spells=["Sleep"]))
    fight.cast("Sleep", "Kit", by="Foe", free=True)
    assert fight.effects("Kit") == []


@proves("Lucky")
def test_lucky_rolls_one_natural_one_again():
    fight = Bout(pc("Fighter 1", "Halfling"))
    fight.strike("Kit", "Foe", 1, 1)
    fight.strike("Kit", "Foe", 1, 10, 5)
    assert fight.lost() == 8 and "Lucky" in fight.told


@proves("Naturally Stealthy")
def test_a_lightfoot_hides_behind_a_friend():
    Bout(pc("Rogue 2", "Halfling"), ally=dummy("Pal"), squares="A1 B1 F1").refuses(Hide(), ANN, "can see Kit clearly")
    fight = Bout(pc("Rogue 2", "Lightfoot Halfling"), ally=dummy("Pal"), squares="A1 B1 F1")
    fight.do(Hide(), ANN, [10])
    assert fight.effects("Kit") == ["Hiding"]


@proves("Breath Weapon")
@pytest.mark.parametrize(("level", "dice", "dc"), [(1, 2, 13), (6, 3, 14), (16, 5, 16)])
def test_breath_weapon(level, dice, dc):
    fight = Bout(pc(f"Rogue {level}", "Dragonborn", RED))
    fight.cast("Breath Weapon", "Foe", dc - 1, *[2] * dice)
    assert fight.lost() == 2 * dice and f"DC {dc}" in fight.told
    assert fight["Kit"].spent and not fight.rest("short")["Kit"].spent


@proves("Relentless Endurance")
@pytest.mark.parametrize(("blows", "status"), [([150], "up"), ([150, 1], "down"), ([200], "dead")])
def test_relentless_endurance(blows, status):
    fight = Bout(pc("Fighter 1", "Half-Orc"))
    for amount in blows:
        fight.do(Damage(target="Kit", amount=str(amount)))
    assert (fight["Kit"].status, fight["Kit"].life) == (status, status == "up")


@proves("Infernal Legacy")
def test_infernal_legacy():
    fight = Bout(pc("Fighter 3", "Tiefling"))
    fight.strike("Foe", "Kit", 15, 1)
    assert fight.answer("Hellish Rebuke", 1, 2, 2, 2).lost() == 6
    assert uses_left(fight["Kit"], fight["Kit"].sheet.spell("Hellish Rebuke")) == 0


def test_a_warlock_who_knows_the_same_spell_has_the_free_casting_and_then_slots():
    fight = Bout(pc("Warlock 5", "Tiefling", spells=["Hellish Rebuke"]))
    fight.strike("Foe", "Kit", 15, 1)
    assert fight.answers[0] == "Hellish Rebuke (1 use left)"
    assert fight.answer("Hellish Rebuke", 1, 2, 2, 2).lost() == 6 and not any(fight["Kit"].kit.slots)
    fight.round().strike("Foe", "Kit", 15, 1)
    assert fight.answers[0] == "Hellish Rebuke (3rd-level slot)"
