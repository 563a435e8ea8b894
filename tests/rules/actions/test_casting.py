"""Which spell is cast and on whom, and changing the spells of a fighter."""

import pytest

from rules.actions.casting import Cast, CastAgain, LearnSpell
from rules.actions.deeds import Pass
from rules.actions.gm import Damage, Set
from rules.actions.mapping import LayMap
from rules.actions.released import TakeUpSpell
from rules.actions.spellbook import ReviseSpells
from rules.model.events import LeftOut, Revealed, SpellCast
from rules.model.spell import Spell
from tests.rules.actions.test_slips import card, slip
from tests.support.classes import Bout, dummy, pc
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, Game, quint, statblock

ZAP = Spell(name="Zap", damage="3", uses=2)


def caster(*spells):
    """Ann's Mira is up."""
    game = Game("quint").add(quint("Mira").but(spells=spells), ANN).add(statblock("Borin"), BEA)
    return game.add(statblock("Orc")).begin()


def targets(game):
    return [target.name for target in game.event(SpellCast).targets]


def test_a_spell_saved_after_joining_is_taken_up_as_it_is_cast_unless_the_table_is_strict():
    game, cast = caster().set(trust="strict"), Cast(spell="Zap", newly_saved=ZAP)
    game.refuses(cast, ANN, "saved after joining")
    game.set(trust="table").do(cast, ANN)
    assert (game["Orc"].life, game["Mira"].spent) == (27, {"zap": 1})


def test_a_reaction_saved_after_joining_waits_for_no_turn():
    game = caster()
    game.do(Cast(spell="Jab", target="Orc", newly_saved=Spell(name="Jab", damage="2", takes="reaction")), BEA)
    assert (game["Orc"].life, game.up) == (28, ["Mira"])


def test_a_spell_is_learnt_once():
    game = caster()
    game.do(LearnSpell(fighter=1, spell=ZAP), ANN)
    assert (game["Mira"].sheet.spells, game["Mira"].last_spell) == ((ZAP,), "Zap")
    game.refuses(LearnSpell(fighter=1, spell=ZAP), ANN, "already has Zap")


@pytest.mark.parametrize(
    ("saved", "cast", "on"),
    [
        (Spell(name="Hex", modifier=-10), Cast(spell="Hex"), ["Orc"]),
        (Spell(name="Glow", effect="Glowing", heal="2"), Cast(spell="Glow"), ["Mira"]),
        (ZAP, Cast(spell="Frenzy", modifier=-10), ["Mira"]),
        (ZAP, Cast(spell="Zop", effect="Sparkling"), ["Mira"]),
        (ZAP, Cast(spell="Light"), []),
    ],
)
def test_with_no_target_only_a_saved_curse_goes_to_an_enemy(saved, cast, on):
    game = caster(saved)
    game.do(cast.but(deliberate=cast.spell == "Glow"), ANN)
    assert targets(game) == on


def test_a_saved_spell_that_only_leaves_a_name_asks_whom_it_is_for():
    game = caster(Spell(name="Mark", effect="Marked"))
    assert list(slip(game, Cast(spell="Mark"))) == ["On Orc", "On Mira"]
    game.refuses(Cast(spell="Bolt", damage="3"), ANN, "needs a target")


def test_healing_with_an_effect_is_not_wasted_on_the_unhurt():
    game = caster(Spell(name="Bless", heal="2", defense=5, rounds=2))
    game.do(Cast(spell="Bless", target="Borin"), ANN)
    assert [effect.name for effect in game["Borin"].effects] == ["Bless"]


def test_a_hidden_caster_stays_among_the_targets_and_is_shown_only_by_one_in_sight():
    game = caster().add(statblock("Shade"), hidden=True).add(statblock("Wisp"), hidden=True)
    bless = Cast(spell="Bless", modifier=5, by="Shade", options={"free": True})
    game.do(bless.but(target="Shade, Wisp"))
    assert targets(game) == ["Shade", "Wisp"] and not game.events(Revealed)
    game.do(bless.but(target="foes"))
    assert (targets(game), game.event(LeftOut).who.name) == (["Orc", "Shade"], "Wisp")
    assert game.event(Revealed).who.name == "Shade"


def test_with_reactions_off_a_parry_is_cast_ahead_and_lasts_until_its_owners_next_turn():
    game = caster(Spell(name="Parry", takes="reaction", defense=30)).set(reactions="off")
    game.do(Cast(spell="Parry"), ANN)
    [parry] = game["Mira"].effects
    assert (parry.rounds, parry.until_caster, game.up) == (1, True, ["Mira"])


def test_a_spent_spell_is_not_repeated():
    game = caster(ZAP.but(uses=1))
    game.refuses(CastAgain(), ANN, "spent, or has nobody left")
    game.do(Cast(spell="Zap"), ANN)
    game.passes(2)
    game.refuses(CastAgain(), ANN, "spent, or has nobody left")


def test_an_area_is_not_repeated_where_it_could_catch_no_enemy_alone():
    game = Fight(hero(spells=["Fireball"]), "Ogre", squares="A1 M1")
    game.refuses(Cast(spell="Fireball", target="Ogre", options={"at": "M1"}), ANN, "target or at, not both")
    game.do(Cast(spell="Fireball", options={"at": "M1"}), ANN)
    game.passes(2)
    game.do(Set(target="Ogre", status="fled"))
    game.refuses(CastAgain(), ANN, "nobody left")


def revision(*saved, removed=(), sheet="Mira"):
    return ReviseSpells(sheet=sheet, kind=quint("Mira").kind, saved=saved, removed=removed)


@pytest.mark.parametrize(
    ("change", "spells", "spent"),
    [
        (revision(ZAP.but(name="Bolt"), removed=("zap",)), ["Mend", "Bolt"], {"bolt": 1}),
        (revision(ZAP.but(name="Bolt"), removed=("Mend",)), ["Zap", "Bolt"], {"zap": 1}),
        (revision(ZAP.but(name="Bolt"), removed=("Zap", "Mend")), ["Bolt"], {"zap": 1}),
    ],
)
def test_spent_uses_follow_a_spell_that_is_renamed(change, spells, spent):
    game = caster(ZAP, Spell(name="Mend", heal="2"))
    game.do(Cast(spell="Zap"), ANN)
    game.do(change, ANN)
    assert ([spell.name for spell in game["Mira"].sheet.spells], game["Mira"].spent) == (spells, spent)


def test_a_change_of_spells_reaches_only_a_players_own_copy_of_that_sheet():
    game = caster(ZAP)
    game.do(Set(target="Orc", player=ANN))
    mended = revision(ZAP.but(damage="4"))
    for change, user in (
        (revision(ZAP), ANN),
        (mended, BEA),
        (mended.but(sheet="Kit"), ANN),
        (mended.but(kind="quad"), ANN),
        (mended.but(sheet="Orc", kind=game["Orc"].sheet.kind), ANN),
    ):
        game.refuses(change, user, "No fighter of yours")


def test_a_program_written_for_an_older_release_still_brings_a_spell_to_its_fighter():
    game = caster()
    assert not game.do(TakeUpSpell(sheet="Mira", kind=game["Mira"].sheet.kind, spell=ZAP), ANN).public
    assert game["Mira"].sheet.spells == (ZAP,)


@pytest.mark.parametrize(
    ("typed", "given", "cast"),
    [("Za", {}, "Zap"), ("Za", {"damage": "1"}, "Za"), ("Zapp", {"effect": "Dazed"}, "Zapp")],
)
def test_a_name_is_completed_or_queried_only_if_it_comes_with_no_figures(typed, given, cast):
    game = caster(ZAP)
    game.do(Cast(spell=typed, target="Orc", **given), ANN)
    assert game.event(SpellCast).spell == cast


@pytest.mark.parametrize(("cast", "on"), [(Cast(spell="Mend"), "Borin"), (Cast(spell="Patch", heal="2"), "Mira")])
def test_only_saved_healing_looks_for_a_hurt_ally(cast, on):
    game = caster(Spell(name="Mend", heal="2"))
    game.do(Set(target="Borin", life=9))
    game.do(cast, ANN)
    assert targets(game) == [on]


def test_after_a_victory_healing_that_is_not_saved_still_waits_for_its_turn():
    game = caster()
    game.do(Set(target="Orc", status="dead"))
    game.refuses(Cast(spell="Patch", heal="2"), BEA, "not Borin's turn")


def test_an_old_button_still_casts_while_any_of_its_targets_stands():
    game = caster(ZAP).add(statblock("Wolf"))
    tap = Cast(button=card(game), spell="Zap", picked=(3, 4))
    game.do(Set(target="Orc", status="down"))
    game.do(tap, ANN)
    assert game["Wolf"].life == 27


def test_a_reaction_on_ones_own_turn_leaves_it_but_renews_its_buttons():
    game = caster(ZAP.but(takes="reaction"))
    old = Pass(button=card(game))
    game.do(Cast(spell="Zap", target="Orc"), ANN)
    game.refuses(old, ANN, "out of date")
    game.do(Pass(button=card(game)), ANN)


@pytest.mark.parametrize("caster_hidden", [False, True])
def test_an_area_with_only_the_hidden_in_it_leaves_them_out_unless_its_caster_is_hidden_too(caster_hidden):
    game = Bout(hero("Kit"), dummy("Mage", ["Shatter"]), dummy("Spy"), squares="A9 A1 H1")
    game.do(Set(target="Mage, Spy" if caster_hidden else "Spy", hidden=True))
    game.passes()
    game.do(Cast(spell="Shatter", by="Mage", options={"at": "H1"}))
    assert (bool(game.events(LeftOut)), game.lost("Spy") > 0) == (not caster_hidden, caster_hidden)


@pytest.mark.parametrize(
    ("spell", "target", "remembered"),
    [
        (ZAP, "Orc", (True, "Zap", 3)),
        (ZAP, "Borin", (True, "Zap", None)),
        (ZAP.but(takes="reaction"), "Orc", (False, None, 3)),
    ],
)
def test_the_next_turns_buttons_remember_no_reaction_and_no_friend(spell, target, remembered):
    game = caster(spell)
    game.do(Cast(spell="Zap", target=target), ANN)
    assert (game["Mira"].cast_last, game["Mira"].last_spell, game["Mira"].last_target) == remembered


def test_nor_do_they_remember_a_class_feature():
    game = Bout(pc("Barbarian 1")).use("Rage")
    assert (game["Kit"].cast_last, game["Kit"].last_spell) == (False, None)


def test_only_a_tap_takes_a_higher_slot_unasked():
    game = Fight(hero(spells=["Magic Missile"], slots="1 1"), "Ogre")
    game.do(Cast(spell="Magic Missile", target="Ogre"), ANN)
    game.passes()
    game.refuses(Cast(spell="Magic Missile", target="Ogre"), ANN, "level:2")
    game.do(Cast(spell="Magic Missile", picked=(2,)), ANN)


def test_an_area_is_not_repeated_where_it_would_catch_its_caster():
    game = Fight(hero(spells=["Shatter"]), "Bugbear", squares="A1 H1")
    game.do(Cast(spell="Shatter", options={"at": "H1"}), ANN)
    game.passes(2)
    game.do(LayMap(width=2, height=1))
    game.refuses(CastAgain(), ANN, "nobody left")


def test_after_a_victory_a_helpful_reaction_uses_no_reaction():
    game = caster(Spell(name="Mend", heal="2", takes="reaction"))
    game.do(Damage(target="Borin", amount="9"))
    game.do(Set(target="Orc", status="dead"))
    game.do(Cast(spell="Mend"), ANN)
    assert (game["Borin"].life, game["Mira"].reacted) == (23, False)
