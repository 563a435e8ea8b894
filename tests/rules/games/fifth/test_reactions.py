"""Shield, Parry, Hellish Rebuke, Counterspell, declining an opportunity attack, and this game's Ready."""

import pytest

from rules.actions.casting import Dismiss
from rules.actions.deeds import Attack
from rules.actions.gm import Damage
from rules.actions.moving import Walk
from rules.actions.reacting import Protect, Ready
from rules.choices.reacting import readying
from rules.choices.turn import Choices
from rules.games.fifth.combat.economy import slots_left
from rules.games.fifth.model.powers import Power
from rules.games.fifth.model.spell import FifthSpell
from rules.model.events import Attacked
from tests.rules.core.test_reactions import answer
from tests.support.fifth import Fight, hero, monster
from tests.support.game import ANN, GM

PARRY = FifthSpell(name="Parry", defense=2, own=Power(time="reaction", feet=0, helpful=True))


def against(first, second, **options):
    """The first is the GM's, and is up. The second is Ann's."""
    fight = Fight(begin=False, **options)
    return fight.add(first).add(second, ANN).begin()


def labels(fight):
    return [offer.label for offer in fight.table.question.answers]


def test_shield_takes_a_slot_and_lasts_until_their_next_turn():
    fight = against(hero("Orc", attacks=2), hero(spells=["Shield"]))
    fight.attack("Brenna", 14, 8)
    assert labels(fight) == ["Shield (1st-level slot)", "Decline"]
    answer(fight, "Shield")
    assert (fight.effects("Brenna"), slots_left(fight["Brenna"])) == (["Shield"], [3, 3, 2])
    fight.attack("Brenna", 14)
    assert (fight["Brenna"].life, fight.effects("Brenna"), fight["Brenna"].last_spell) == (30, [], None)


@pytest.mark.parametrize("dice", [(15, 8), (20, 4, 4)])
def test_shield_is_not_offered_against_a_roll_that_would_still_hit(dice):
    fight = against(hero("Orc"), hero(spells=["Shield"]))
    fight.attack("Brenna", *dice)
    assert (fight.table.question, fight["Brenna"].life) == (None, 19)


@pytest.mark.parametrize(("spell", "dice"), [("Fire Bolt", (12, 5)), ("Magic Missile", (1, 2, 3))])
def test_shield_stops_a_spells_attack_and_magic_missile(spell, dice):
    fight = against(hero("Witch", spells=[spell]), hero(spells=["Shield"]))
    fight.cast(spell, "Brenna", *dice)
    answer(fight, "Shield")
    assert fight["Brenna"].life == 30


@pytest.mark.parametrize(("weapon", "outcome"), [("Longsword", "miss"), ("Longbow", "hit")])
def test_a_monster_parries_one_melee_attack_by_itself(weapon, outcome):
    fight = Fight(hero(weapon=weapon, dex=16), begin=False).add(monster("Ogre").but(spells=(PARRY,))).begin()
    fight.attack("Ogre", 7, 4)
    assert (fight.event(Attacked).outcome, fight.effects("Ogre")) == (outcome, [])


def test_hellish_rebuke_answers_damage_and_takes_no_entered_die():
    fight = against(hero("Orc"), hero(spells=["Hellish Rebuke"]))
    fight.do(Attack(target="Brenna", rolled="15 2 20 10 10"), dice=[])
    assert fight.table.question.text == "Orc hurts Brenna for 5"
    answer(fight, "Hellish Rebuke", [1, 3, 4])
    assert (fight["Brenna"].life, fight["Orc"].life, slots_left(fight["Brenna"])) == (25, 23, [3, 3, 2])


def test_hellish_rebuke_is_not_offered_against_one_whom_fire_cannot_hurt():
    fight = against(hero("Orc").but(immunities=monster("Hell Hound").immunities), hero(spells=["Hellish Rebuke"]))
    fight.attack("Brenna", 15, 2)
    assert (fight.table.question, fight["Brenna"].life) == (None, 25)


def test_counterspell_stops_a_spell_whose_slot_is_still_spent():
    fight = against(hero("Witch", spells=["Fireball"]), hero(spells=["Counterspell"]))
    fight.cast("Fireball", "Brenna")
    answer(fight, "Counterspell (3rd-level slot)")
    assert (fight["Brenna"].life, fight.up) == (30, ["Brenna"])
    assert slots_left(fight["Witch"]) == slots_left(fight["Brenna"]) == [4, 3, 1]


@pytest.mark.parametrize(("dice", "stopped"), [([11], True), ([10, 1], False)])
def test_a_higher_spell_needs_a_check_or_a_slot_as_high(dice, stopped):
    witch, brenna = hero("Witch", ["Hold Person"], slots="1 1 1 1"), hero(spells=["Counterspell"], slots="1 1 1 1")
    fight = against(witch, brenna)
    fight.cast("Hold Person", "Brenna", level=4)
    assert labels(fight) == ["Counterspell (4th-level slot)", "Counterspell (3rd-level slot, DC 14 check)", "Decline"]
    answer(fight, "Counterspell (3rd", dice + ([] if stopped else [1]))
    assert ("Paralyzed" not in fight.effects("Brenna")) == stopped


def test_a_counterspell_can_be_countered_and_nobody_wastes_one_on_a_cantrip():
    witch = hero("Witch", ["Counterspell", "Fire Bolt"])
    fight = Fight(hero(spells=["Counterspell", "Fire Bolt", "Magic Missile"]), begin=False).add(witch).begin()
    fight.cast("Fire Bolt", "Witch", 15, 4)
    fight.passes()
    fight.cast("Magic Missile", "Witch")
    assert fight.table.question.text == "Witch is casting Counterspell"
    answer(fight, "Counterspell", [1, 1, 1])
    assert (fight["Witch"].life, slots_left(fight["Witch"])) == (20, [4, 3, 1])


@pytest.mark.parametrize(("label", "dice", "life"), [("Opportunity attack", [15, 4], 52), ("Decline", [], 59)])
def test_an_opportunity_attack_can_be_declined(label, dice, life):
    fight = Fight(hero(), "Ogre", squares="E5 F5")
    fight.passes()
    fight.do(Walk(to="K5"), dice=[])
    answer(fight, label, dice)
    assert (fight["Ogre"].life, fight["Ogre"].square) == (life, "K5")


def test_a_readied_attack_follows_the_deed_and_takes_the_reaction():
    fight = Fight(hero(spells=["Shield"]), "Ogre").set(reactions="off")
    fight.do(Ready(when="attacks"), ANN)
    fight.attack("Brenna", 15, 1, 1, 15, 4, by="Ogre", free=True)
    assert [attack.who.name for attack in fight.events(Attacked)] == ["Ogre", "Brenna"]
    assert fight["Brenna"].kit.turn.reacted


def test_a_held_spell_spends_its_slot_at_once_and_only_once():
    fight = Fight(hero(spells=["Magic Missile"], slots="1"), "Ogre")
    fight.do(Ready(when="attacks", spell="Magic Missile"), ANN)
    assert (slots_left(fight["Brenna"]), fight.effects("Brenna")) == ([0], ["Held spell"])
    fight.attack("Brenna", 2, 1, 1, 1)
    assert (fight["Ogre"].life, fight.effects("Brenna")) == (53, [])


@pytest.mark.parametrize(
    ("action", "user", "dice"), [(Damage(target="Brenna", amount="1"), GM, [1]), (Dismiss(), ANN, [])]
)
def test_a_held_spell_goes_with_concentration(action, user, dice):
    fight = Fight(hero(spells=["Magic Missile"]), "Ogre")
    fight.do(Ready(when="attacks", spell="Magic Missile"), ANN)
    fight.do(action, user, dice)
    assert (fight["Brenna"].readied, slots_left(fight["Brenna"])) == (None, [3, 3, 2])


def test_protect_turns_a_spells_attack_but_not_an_area():
    fight = Fight(hero("Guard"), hero(), begin=False).add(hero("Witch", ["Fire Bolt", "Burning Hands"])).begin()
    fight.do(Protect(ally="Brenna"), ANN)
    fight.cast("Fire Bolt", "Brenna", 15, 4, by="Witch", free=True)
    fight.cast("Burning Hands", "Brenna", 1, 2, 2, 2, by="Witch", free=True)
    assert (fight["Guard"].life, fight["Brenna"].life) == (26, 24)


def test_the_panel_offers_only_what_can_be_readied():
    fight = Fight(hero(spells=["Healing Word", "Shield", "Fire Bolt"]), "Ogre")
    offers = readying(Choices(fight.encounter, fight["Brenna"]), "0")
    assert [offer.label for offer in offers] == ["Attack any enemy", "Fire Bolt on any enemy"]
