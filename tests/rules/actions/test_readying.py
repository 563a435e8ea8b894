"""What is readied, and whom it is released on."""

import pytest

from rules.actions.casting import Cast
from rules.actions.deeds import Attack
from rules.actions.gm import Afflict, Damage, Set
from rules.actions.lifecycle import End
from rules.actions.mapping import Draw
from rules.actions.moving import Walk
from rules.actions.reacting import Protect, Ready, Release
from rules.actions.spellbook import ReviseSpells
from rules.model.events import Attacked, SpellCast
from rules.model.reaction_events import Forestalled, Lapsed, MadeReady, Released
from rules.model.spell import Spell
from tests.rules.actions.test_slips import slip
from tests.support.classes import Bout, pc
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, Game, armed, duel, quad, statblock
from tests.support.maps import field, on_map

SPELLS = (
    Spell(name="Zap", damage="4"),
    Spell(name="Mend", heal="40"),
    Spell(name="Light"),
    Spell(name="Daze", skip=True, rounds=1),
)


@pytest.fixture
def game():
    game = Game("quint").add(statblock("Aria").but(spells=SPELLS), ANN).add(statblock("Orc"))
    return game.add(statblock("Borin"), BEA).add(statblock("Wolf")).begin()


def now(game, name="Aria"):
    return Release(fighter=game[name].id, entry=game[name].readied.entry)


def cast_on(game):
    return [target.name for target in game.event(SpellCast).targets]


@pytest.mark.parametrize(("words", "is_a_slip"), [("atacks", True), ("attackss", True), ("attacks me", False)])
def test_words_are_taken_for_a_trigger_only_if_they_add_next_to_nothing(game, words, is_a_slip):
    ready = Ready(when=words)
    game.do(slip(game, ready)["I will tap Now"] if is_a_slip else ready, ANN)
    assert game["Aria"].readied.when == words


def test_help_may_be_held_for_oneself_but_nobody_waits_for_their_own_attack(game):
    game.refuses(Ready(when="attacks", spell="Mend", target="Aria"), ANN, "themselves")
    game.do(Ready(when="I am hurt", spell="Mend", target="Aria"), ANN)
    assert game["Aria"].readied.target == game["Aria"].id


@pytest.mark.parametrize(
    ("spell", "target", "on"), [("Mend", "Wolf", ["Wolf"]), ("Light", None, []), ("Zap", None, ["Orc"])]
)
def test_now_goes_to_whom_it_was_held_for_and_help_even_to_the_fallen(game, spell, target, on):
    game.do(Ready(when="the bell rings", spell=spell, target=target), ANN)
    game.do(Set(target="Wolf", side="party", status="down"))
    game.refuses(now(game).but(entry=1), ANN, "no longer holds")
    game.do(now(game), ANN)
    assert cast_on(game) == on


def test_harm_held_for_one_who_has_fallen_is_offered_another(game):
    game.do(Ready(when="the bell rings", spell="Zap", target="Wolf"), ANN)
    game.do(Set(target="Wolf", status="down"))
    game.do(slip(game, now(game))["Orc instead"], ANN)
    assert cast_on(game) == ["Orc"]


def test_help_that_an_enemy_sets_off_goes_to_whoever_needs_it_or_stays_held(game):
    game.do(Ready(when="attacks", spell="Mend"), ANN)
    game.do(Attack(target="Borin"), dice=[99])
    assert game["Aria"].readied and not game.events(Released)
    game.do(Set(target="Borin", life=9))
    game.do(Attack(target="Borin", by="Wolf", free=True), dice=[99])
    assert (cast_on(game), game["Borin"].life) == (["Borin"], 30)


def test_the_weapon_that_was_readied_is_the_one_that_strikes():
    game = Game("quad").add(armed(quad("Aria", weapon="Mace"), "Dagger"), ANN).add(quad("Orc")).begin()
    game.do(Ready(when="the bell rings", weapon="Dagger"), ANN)
    game.do(Attack(target="Orc", by="Aria", weapon="Mace", free=True))
    game.do(now(game), ANN)
    assert game.event(Attacked).weapon == "Dagger"


@pytest.mark.parametrize(("square", "released"), [("P1", True), ("B1", False)])
def test_a_held_area_is_released_only_where_it_spares_its_casters_side(square, released):
    game = Fight(hero("Aria", spells=["Fireball"]), "Ogre", hero("Borin"), squares=f"A1 {square} A3")
    game.do(Ready(when="the bell rings", spell="Fireball"), ANN)
    if released:
        game.do(now(game), ANN)
        assert cast_on(game) == ["Ogre"]
    else:
        game.do(Draw(terrain="wall", squares="D1:D4,A4:C4"))
        game.refuses(now(game), ANN, "cannot catch Ogre and spare")


def test_in_fifth_edition_it_takes_the_reaction():
    game = Fight(hero("Aria"), "Ogre")
    game.do(Ready(when="attacks"), ANN)
    game.do(Afflict(target="Aria", name="Dazed", does="no reactions"))
    game.attack("Aria", 1)
    assert not game.events(Released)


def test_someone_on_another_side_can_be_protected_on_purpose(game):
    game.do(slip(game, Protect(ally="Orc"))["Protect Orc anyway"], ANN)
    assert game["Aria"].protecting == game["Orc"].id


def test_a_held_spell_that_has_been_taken_off_the_sheet_is_not_cast(game):
    game.do(Ready(when="the bell rings", spell="Zap", target="Orc"), ANN)
    game.do(ReviseSpells(sheet="Aria", kind=game["Aria"].sheet.kind, removed=("Zap",)), ANN)
    game.refuses(now(game), ANN, "no longer has Zap")


def test_a_held_spell_waits_for_a_clear_line_and_the_casting_that_it_missed_goes_on():
    game = on_map(".#. .#.").add(quad("Aria").but(spells=SPELLS), ANN, square="A1").add(quad("Orc"), square="C1")
    game.begin().do(Ready(when="casts", spell="Zap", target="Orc"), ANN)
    game.do(Afflict(target="Orc", name="Bound", helpless=True))
    game.do(Cast(spell="Light"))
    assert not game.events(Released) and game.event(SpellCast).spell == "Light"


def test_passing_by_at_the_same_distance_is_not_coming_near():
    game = on_map(field()).add(quad("Aria", weapon="Bow"), ANN, square="A3").add(quad("Orc"), square="F2").begin()
    game.do(Ready(when="comes near"), ANN)
    game.do(Walk(to="F3"))
    assert game["Orc"].square == "F3" and not game.events(Released)


def test_the_end_of_the_fight_says_nothing_of_what_was_held(game):
    game.do(Ready(when="attacks"), ANN)
    game.do(End())
    assert not (game["Aria"].readied or game.events(Lapsed))


def test_a_free_attack_that_is_forestalled_costs_no_turn(game):
    game.do(Ready(when="attacks", spell="Daze"), ANN)
    game.do(Attack(target="Aria", free=True), dice=[])
    assert game.event(Forestalled).who.name == "Orc" and game.up == ["Orc"]


def test_the_card_names_the_weapon_that_is_held_and_bare_hands_are_none():
    for sheet, weapon in ((quad("Aria", weapon="Mace"), "Mace"), (quad("Aria"), None)):
        game = duel(sheet, quad("Orc"))
        game.do(Ready(when="attacks"), ANN)
        assert game.event(MadeReady).deed == game["Aria"].readied.weapon == weapon


def test_help_that_is_held_for_an_ally_goes_to_them_though_another_needs_it_more():
    game = Game("quint").add(statblock("Aria").but(spells=SPELLS), ANN).add(statblock("Borin", dp=90), BEA)
    game.add(statblock("Orc")).begin().do(Damage(target="party", amount="20"))
    entry = game.do(Ready(when="the bell rings", spell="Mend", target="Borin"), ANN)
    game.do(Release(fighter=1, entry=entry.number), ANN)
    assert (game["Aria"].life, game["Borin"].life) == (10, 90)


def test_a_class_feature_is_no_casting_to_wait_for():
    game = Bout(pc("Fighter 2", spells=["Fire Bolt"], casting="int"))
    game.passes()
    game.do(Ready(when="casts"))
    assert game.use("Action Surge")["Foe"].readied
    game.do(Cast(spell="Fire Bolt", target="Foe"), ANN)
    assert game.event(Released).cause.name == "Kit"
