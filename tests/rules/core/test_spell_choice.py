"""Which spell is worth casting, and on whom."""

import pytest

from rules.actions.casting import Cast
from rules.actions.gm import Afflict, Damage
from rules.core.magic import spell_choice, spell_odds, spells
from rules.core.view import view
from rules.dice.notation import parse
from rules.games.registry import SYSTEMS
from rules.model.events import SpellCast
from rules.model.fight import Effect
from rules.model.spell import Spell
from tests.support.classes import Bout, pc
from tests.support.game import ANN, BEA, Game, quad, quint, statblock
from tests.support.maps import on_map

QUINT = SYSTEMS["quint"]
ZAP, MEND = Spell(name="Zap", damage="40"), Spell(name="Mend", heal="5")
HEX, BLESS = Spell(name="Hex", modifier=-10), Spell(name="Bless", modifier=10)
SLEEP = Spell(name="Sleep", skip=True, rounds=2)


def knowing(*known):
    game = Game("quint").add(statblock("Mira").but(spells=known), ANN).add(statblock("Borin"), BEA)
    return game.add(statblock("Orc")).begin()


def asked(game, name="Mira"):
    return game.fight, view(game.encounter), SYSTEMS[game.fight.system], game[name]


@pytest.mark.parametrize(
    ("spell", "borne", "helps"),
    [
        (HEX, None, ["Orc"]),
        (HEX, "Hex", []),
        (HEX.but(damage="1"), "Hex", ["Orc"]),
        (BLESS, None, ["Mira", "Borin"]),
        (Spell(name="Mark", effect="Marked"), None, ["Mira", "Borin", "Orc"]),
    ],
)
def test_whom_a_spell_would_do_its_work_on(spell, borne, helps):
    fighters = [f.but(effects=(Effect(name=borne),) if borne else ()) for f in knowing().fight.fighters]
    assert [f.name for f in fighters if spell_choice.would_help(fighters[0], spell, f)] == helps


def test_help_is_for_oneself_only_with_no_friend_to_give_it_to():
    game = knowing()
    assert [spell_choice.is_for_oneself(*asked(game, name), BLESS) for name in ("Mira", "Orc")] == [False, True]


def test_healing_leads_the_list_only_while_an_ally_needs_it_badly():
    game = knowing(BLESS, MEND, ZAP)
    assert spell_choice.likeliest(*asked(game)[1:]) == [ZAP, BLESS, MEND]
    game.do(Damage(target="Borin", amount="15"))
    assert spell_choice.likeliest(*asked(game)[1:]) == [MEND, ZAP, BLESS]


def test_a_spell_with_no_target_is_repeated_as_it_is_and_a_new_cure_goes_to_one():
    light, game = Spell(name="Light"), knowing(Spell(name="Light"), MEND)
    game.do(Damage(target="party", amount="1"))
    fight, seen, system, mira = asked(game)
    assert spell_choice.again(fight, seen, system, mira.but(last_spell="Light")) == (light, [])
    assert len(spell_choice.again(fight, seen, system, mira.but(last_spell="Mend"))[1]) == 1


def test_a_reaction_is_not_repeated_once_it_is_used():
    mira = knowing(ZAP.but(takes="reaction"))["Mira"].but(last_spell="Zap")
    assert spell_choice.last_spell(QUINT, mira) and not spell_choice.last_spell(QUINT, mira.but(reacted=True))


def test_sleep_promises_nothing_against_one_who_loses_turns_already():
    game = knowing()
    mira, orc = game["Mira"], game["Orc"]
    promised = 2 * QUINT.attack_promise(game.fight, orc, mira)
    assert spell_choice.harm_promised(game.fight, QUINT, mira, SLEEP, orc) == promised > 0
    stunned = orc.but(effects=(Effect(name="Stunned", skip=True),))
    assert spell_choice.harm_promised(game.fight, QUINT, mira, SLEEP, stunned) == 0


def test_the_autopilot_keeps_up_one_sustained_spell_and_takes_the_first_of_two_alike():
    blaze = Spell(name="Blaze", damage="50", turn_damage="1", sustained=True)
    game = knowing(ZAP, ZAP.but(name="Zip"), blaze, BLESS.but(sustained=True))
    assert spell_choice.choose(*asked(game), game["Orc"])[0] == blaze
    game.do(Cast(spell="Bless"), ANN)
    assert spell_choice.choose(*asked(game), game["Orc"])[0] == ZAP


def test_the_autopilot_casts_only_on_those_whom_no_wall_hides():
    game = on_map("..#.. ..#.. ..#..").add(quad("Mira").but(spells=(MEND, ZAP)), ANN, square="A1")
    game.add(quad("Borin"), BEA, square="E1").add(quad("Orc"), square="E3").add(quad("Wolf"), square="A3")
    game.begin().do(Damage(target="Borin", amount="15"))
    game.do(Damage(target="Mira", amount="1"))
    assert spell_choice.choose(*asked(game), game["Orc"]) == (ZAP, game["Wolf"])


def test_the_odds_of_a_sure_spell_that_does_no_damage():
    game = knowing()
    odds = spell_odds.exact(game.fight, QUINT, game["Mira"], SLEEP, game["Orc"])
    assert (odds.hit, odds.damage, odds.drop, odds.assumes) == (1, 0, 0, "It leaves Sleep")


def test_a_spells_effect_takes_its_casters_values_and_lasts_a_round_of_theirs_unless_told():
    caster = Game("quint").add(quint("Mira"), ANN)["Mira"]
    effect = spells.effect_of(caster, Spell(name="Leech", turn_damage="DX", turn_heal="AG", until="caster"))
    assert (parse(effect.damage).average, parse(effect.heal).average, effect.rounds) == (15, 17, 1)


def test_a_100_on_an_npcs_spell_with_no_target_favours_the_players():
    game = knowing()
    game.do(Cast(spell="Light", chance=100, by="Orc", options={"free": True}), dice=[100])
    assert (game.event(SpellCast).check.boon, game.event(SpellCast).check.success) == ("party", False)


def test_the_last_spell_leads_the_list():
    _, seen, system, mira = asked(knowing(ZAP, BLESS))
    assert spell_choice.likeliest(seen, system, mira.but(last_spell="Bless")) == [BLESS, ZAP]


def test_harm_lists_an_enemy_who_bears_it_already_ahead_of_any_friend():
    game = knowing()
    game.do(Afflict(target="Orc", name="Hex"))
    assert [fighter.name for fighter in spell_choice.candidates(*asked(game), HEX)] == ["Orc", "Borin"]


def test_a_spell_promises_what_gets_through_armour_and_nothing_for_an_effect_that_is_borne():
    game, rot = knowing(), Spell(name="Rot", damage="10", damage_type="piercing", turn_damage="2", rounds=2)

    def promised(*effects):
        return spell_choice.harm_promised(game.fight, QUINT, game["Mira"], rot, game["Orc"].but(effects=effects))

    assert (promised(), promised(Effect(name="Bark", armour=3)), promised(Effect(name="Rot"))) == (14, 11, 10)


@pytest.mark.parametrize(("damage_type", "soaked"), [("piercing", 1), ("Slashing", 2), ("c", 3), (None, 0)])
def test_a_spell_meets_the_armour_of_its_own_type(damage_type, soaked):
    orc = knowing()["Orc"]
    armoured = orc.but(sheet=orc.sheet.but(armour=(1, 2, 3)))
    assert spell_choice.soaked(QUINT, ZAP.but(damage_type=damage_type), armoured) == soaked


@pytest.mark.parametrize(("life", "offered"), [(100, False), (50, True)])
def test_healing_for_oneself_alone_is_repeated_only_while_hurt(life, offered):
    fight, seen, system, kit = asked(Bout(pc("Fighter 1")), "Kit")
    assert bool(spell_choice.again(fight, seen, system, kit.but(last_spell="Second Wind", life=life))) == offered
