"""The odds agree with every way that the real rules' dice can fall."""

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from rules import engine
from rules.actions.casting import Cast
from rules.actions.deeds import Attack
from rules.actions.gm import Set
from rules.core.play import Actor
from rules.games.fifth import library
from rules.games.fifth.model.powers import Damage, Power
from rules.insight.forecast import forecast
from tests.support.dice import TooManyWays, every_way
from tests.support.fifth import FIFTH, Fight, hero, taught
from tests.support.game import GM, seeded

HOME_MADE = {"Flame Lick": {"roll": "dex half", "damage": "1d4+6"}}
DAGGER = {"weapon": "Dagger"}


def agree(game, action, odds, name):
    def outcome(dice):
        after = engine.apply(game.encounter, action, Actor(GM), dice, 0).encounter.fight.get(game[name].id)
        return after.taken - game[name].taken, after.life == 0

    ways = every_way(outcome, most=5_000)
    assert odds.damage == pytest.approx(sum(taken * chance for (taken, _), chance in ways.items()))
    assert odds.drop == pytest.approx(sum(chance for (_, dropped), chance in ways.items() if dropped))


@pytest.mark.parametrize(
    ("attacker", "target", "effect"),
    [
        (hero(**DAGGER), "Zombie", None),
        (hero(**DAGGER), "Specter", "Bless"),
        (hero(weapon="Sap", damage="1d2 bludgeoning + 1d2 poison"), "Skeleton", "Poisoned"),
        ("Spider", hero(), None),
    ],
)
def test_an_attacks_odds_are_exact(attacker, target, effect):
    game = Fight(attacker, target)
    first, second = game.order
    game.do(Set(target=second, life=3))
    if effect:
        game.give(first, effect)
    [odds] = FIFTH.odds(game.fight, game[first], game[second], True)
    agree(game, Attack(target=second, by=first, free=True), odds, second)


@pytest.mark.parametrize("spell", ["Vicious Mockery", "Flame Lick", "Magic Missile", "Ray of Frost"])
def test_a_spells_odds_are_exact(spell):
    game = Fight(taught(hero(), spell, **HOME_MADE.get(spell, {})), "Ogre")
    game.do(Set(target="Ogre", life=8))
    odds = FIFTH.spell_odds(game.fight, game["Brenna"], game["Brenna"].sheet.spells[0], game["Ogre"])
    agree(game, Cast(spell=spell, target="Ogre", options={"free": True}), odds, "Ogre")


# Small dice, so that every way can be played.
SAP = hero(weapon="Sap", damage="1d2 bludgeoning").weapons[0].but(adds_modifier=True)
VENOM = Power(save="con", dc=12, half=True, damage=(Damage("3", "poison"),))
WEAPONS = {
    "sap": SAP,
    "sling": SAP.but(reach=None, near=30, far=60),
    "sting": SAP.but(damage=(Damage("4", "piercing"),), follows=VENOM),
    "scythe": SAP.but(damage=(Damage("1", "slashing"),), follows=Power(save="dex", dc=12, also="kill")),
}
SPELLS = {
    "Inflict Wounds": {"damage": "1d2+3"},
    "Acid Arrow": {"damage": "1d2+3"},
    "Guiding Bolt": {"damage": "1d2+1"},
    "Vampiric Touch": {"damage": "1d2"},
    "Sacred Flame": {"damage": "1d2+3"},
    "Burning Hands": {"damage": "1d2+6"},
    "Magic Missile": {},
}
FIGURES = {"Keen": {"modifier": 3}, "Warded": {"defense": 2, "armour": 2}, "Bound": {"helpless": True}}
IN_WORDS = [
    *(
        "+2 damage",
        "+1d2 fire damage",
        "deals half damage",
        "+2 melee damage",
        "advantage on attacks",
        "+d4 on attacks",
    ),
    *(
        "resists slashing",
        "vulnerable to fire",
        "immune to radiant",
        "resists all damage",
        "attackers have disadvantage",
    ),
    *("advantage on Dex saves", "+1 to saves"),
]
FIGURES |= {f"Worded {number}": {"does": words} for number, words in enumerate(IN_WORDS)}
effects = st.lists(st.sampled_from([*FIFTH.effect_names, "Exhaustion 3", *FIGURES]), max_size=3, unique=True)


def bestow(game, bearer, name):
    power = library.spells().get(name)
    if power and power.also == "arm":
        caster = bearer if power.helpful else "Brenna"
        game.do(Cast(spell=name, by=caster, target=bearer, damage="1d2", options={"free": True}))
    else:
        game.give(bearer, name, **FIGURES.get(name, {}))


def agree_under_effects(way, foe, life, mine, theirs):
    sheet = taught(hero(), way, **SPELLS[way]) if way in SPELLS else hero().but(weapons=(WEAPONS[way],))
    game = Fight(hero("Odo"), sheet.but(slots=(9, 9, 9, 9)), foe, "Wolf")
    game.do(Set(target=foe, life=life))
    for bearer, name in [*(("Brenna", name) for name in mine), *((foe, name) for name in theirs)]:
        bestow(game, bearer, name)
    if way in SPELLS:
        odds = FIFTH.spell_odds(game.fight, game["Brenna"], sheet.spells[0], game[foe])
        action = Cast(spell=way, by="Brenna", target=foe, options={"free": True})
    else:
        [odds] = FIFTH.odds(game.fight, game["Brenna"], game[foe], True)
        action = Attack(by="Brenna", target=foe, free=True)
    agree(game, action, odds, foe)


@pytest.mark.parametrize(
    "case",
    [
        ("Magic Missile", "Ogre", 5, [], ["Shield"]),
        ("Acid Arrow", "Ogre", 5, [], ["Warded"]),
        ("Vampiric Touch", "Ogre", 2, ["Divine Favor"], ["Fire Shield"]),
        ("sting", "Ogre", 4, ["Ray of Enfeeblement"], ["Hunter's Mark"]),
        ("scythe", "Ogre", 9, [], []),
        ("scythe", "Ogre", 9, ["Worded 0", "Worded 1"], ["Worded 6", "Worded 7"]),
        ("sap", "Ogre", 9, ["Worded 0", "Worded 4"], ["Worded 7"]),
        ("sting", "Ogre", 9, ["Worded 2", "Worded 3", "Worded 5"], ["Worded 9"]),
        ("sap", "Ogre", 9, ["Worded 2"], ["Worded 9", "Worded 10"]),
        ("Burning Hands", "Ogre", 9, ["Worded 0"], ["Worded 7", "Worded 11", "Worded 12"]),
        ("Sacred Flame", "Ogre", 4, [], ["Worded 8"]),
    ],
    ids=str,
)
def test_the_odds_agree_with_the_engine_where_effects_meet(case):
    agree_under_effects(*case)


@settings(max_examples=settings().max_examples // 4)
@given(
    st.sampled_from([*WEAPONS, *SPELLS]),
    st.sampled_from(["Ogre", "Zombie", "Imp", "Skeleton"]),
    st.integers(1, 9),
    effects,
    effects,
)
def test_the_odds_agree_with_the_engine_under_any_effects(way, foe, life, mine, theirs):
    try:
        agree_under_effects(way, foe, life, mine, theirs)
    except TooManyWays:
        reject()


def test_a_casting_gives_the_invisible_away_before_its_roll_and_a_hidden_caster_is_unseen():
    game = Fight(hero(spells=["Fire Bolt", "Invisibility"]), "Ogre")

    def chance():
        return FIFTH.spell_odds(game.fight, game["Brenna"], game["Brenna"].sheet.spell("Fire Bolt"), game["Ogre"]).hit

    game.cast("Invisibility", "Brenna", free=True)
    assert chance() == pytest.approx(0.75)
    game.do(Set(target="Brenna", hidden=True))
    assert chance() == pytest.approx(1 - 0.25**2)


def test_an_effect_that_is_good_for_one_roll_counts_once_in_a_turns_odds():
    game = Fight(hero(attacks=2), "Ogre").give("Ogre", "Guiding Bolt")
    game.do(Set(target="Ogre", life=1))
    [odds] = FIFTH.odds(game.fight, game["Brenna"], game["Ogre"], True)
    assert odds.drop_in_turn == pytest.approx(1 - 0.25**3)


def test_a_legendary_resistance_leaves_a_grave_spell_no_chance():
    game = Fight(hero(spells=["Hold Monster"]), "Adult Red Dragon")
    assert (
        FIFTH.spell_odds(game.fight, game["Brenna"], game["Brenna"].sheet.spells[0], game["Adult Red Dragon"]).hit == 0
    )


def test_the_forecast_tells_an_easy_fight_from_a_hopeless_one():
    def chance(*foes):
        game = Fight(*FIFTH.ready_made[:4], *foes, begin=False)
        return forecast(game.encounter, seeded(), lambda: False, most=20).chance

    assert chance("Goblin") > 0.9 and chance("Young Red Dragon") < 0.1
