"""Whom a spell would help, whom it is wasted on, and what it does at the edge of that."""

import pytest

from rules.actions.casting import Cast
from rules.actions.gm import Set
from rules.games.fifth.combat import areas, threats
from rules.games.fifth.combat.economy import slots_left
from rules.games.fifth.model.events import Remarked
from rules.grid.board import Spot
from tests.rules.games.fifth.staging import play_of, staged, walled
from tests.support.classes import Bout, dummy, pc
from tests.support.fifth import FIFTH, monster, taught
from tests.support.game import ANN

STATES = {
    "well": {},
    "hurt": {"life": 9},
    "dying": {"life": 0, "status": "down"},
    "dead": {"life": 0, "status": "dead"},
}


def casting(spell, *foes, squares=None, **options):
    """Kit casts at +5 and DC 13."""
    sheet = dummy("Kit", [spell], **{"wis": 16, "slots": "2 2 2 2 2 2 2 2 2"} | options)
    return Bout(sheet, *foes, ally=dummy("Pal"), squares=squares)


def spell_of(game):
    return game["Kit"].sheet.spells[0]


def remarks(game):
    return [remark.what for remark in game.events(Remarked)]


@pytest.mark.parametrize(
    ("spell", "target", "state", "helps", "wasted"),
    [
        ("Cure Wounds", "Pal", "well", False, True),
        ("Cure Wounds", "Pal", "hurt", True, False),
        ("Cure Wounds", "Foe", "hurt", False, False),
        ("Bless", "Pal", "dead", False, True),
        ("Bless", "Pal", "well", True, False),
        ("Bless", "Pal", "Bless", False, False),
        ("Aid", "Pal", "well", True, False),
        ("Lesser Restoration", "Pal", "well", False, True),
        ("Lesser Restoration", "Pal", "Poisoned", True, False),
        ("Spare the Dying", "Pal", "dying", True, False),
        ("Spare the Dying", "Pal", "hurt", False, True),
        ("Revivify", "Pal", "dead", True, False),
        ("Hold Person", "Foe", "well", True, False),
        ("Hold Person", "Foe", "Paralyzed", False, False),
        ("Guiding Bolt", "Foe", "Guiding Bolt", True, False),
        ("Hunter's Mark", "Foe", "Hunter's Mark", False, False),
    ],
)
def test_whom_a_spell_helps_and_whom_it_is_wasted_on(spell, target, state, helps, wasted):
    game = casting(spell)
    game = staged(game, target, **STATES[state]) if state in STATES else game.give(target, state)
    assert FIFTH.would_help(game.fight, game["Kit"], spell_of(game), game[target]) == helps
    assert FIFTH.is_wasted(spell_of(game), game[target]) == wasted


def test_healing_is_no_help_to_a_festering_wound():
    game = casting("Cure Wounds", dummy(spells=["Chill Touch"]))
    game.cast("Chill Touch", "Pal", 19, 1, by="Foe", free=True)
    assert not FIFTH.would_help(game.fight, game["Kit"], spell_of(game), game["Pal"])


@pytest.mark.parametrize(
    ("spell", "target", "life", "immune"),
    [
        ("Power Word Kill", "Ogre", 100, False),
        ("Power Word Kill", "Ogre", 101, True),
        ("Hold Monster", "Animated Armor", 33, True),
    ],
)
def test_whom_a_spell_cannot_affect(spell, target, life, immune):
    game = staged(casting(spell, target), target, life=life)
    assert threats.cannot_affect(game["Kit"], spell_of(game), game[target]) == immune


def test_one_who_is_immune_to_its_condition_rolls_no_save():
    game = casting("Hold Monster", "Animated Armor")
    game.cast("Hold Monster", "Animated Armor")
    assert remarks(game) == ["immune"]


def test_shield_stops_darts_but_not_rays():
    game = casting("Scorching Ray").give("Foe", "Shield")
    assert not threats.cannot_affect(game["Kit"], spell_of(game), game["Foe"])


@pytest.mark.parametrize(("life", "asleep"), [(5, True), (6, False)])
def test_a_pool_reaches_one_with_just_that_much_life(life, asleep):
    game = casting("Sleep", dummy(hp=life))
    game.cast("Sleep", "Foe", 1, 1, 1, 1, 1)
    assert bool(game.effects("Foe")) == asleep


def test_the_sleeping_are_subdued_and_the_poisoned_are_not():
    game = casting("Sleep", dummy(hp=5)).give("Pal", "Poisoned")
    game.cast("Sleep", "Foe", 1, 1, 1, 1, 1)
    assert [FIFTH.is_subdued(game[name]) for name in ("Foe", "Pal")] == [True, False]


def test_the_dying_are_spared_and_the_dead_revived():
    game = staged(casting("Spare the Dying"), "Pal", **STATES["dying"])
    game.cast("Spare the Dying", "Pal")
    assert game["Pal"].kit.stable
    game = staged(casting("Revivify"), "Pal", **STATES["dead"])
    game.cast("Revivify", "Pal")
    assert (game["Pal"].status, game["Pal"].life) == ("up", 1)


@pytest.mark.parametrize("spell", ["Spare the Dying", "Revivify"])
def test_neither_does_anything_to_one_who_is_up(spell):
    game = casting(spell)
    play = play_of(game)
    FIFTH.cast(play, game["Kit"], spell_of(game), [game["Pal"]], {})
    assert (play.events[-1].what, play.current(game["Pal"])) == ("unaffected", game["Pal"])


def test_a_vampiric_touch_heals_by_half_its_damage():
    game = staged(casting("Vampiric Touch"), "Kit", life=10)
    game.cast("Vampiric Touch", "Foe", 19, 3, 3, 3)
    assert game["Kit"].life == 14


def test_a_word_that_stuns_is_saved_against_only_later():
    game = casting("Power Word Stun", dummy(hp=100))
    game.cast("Power Word Stun", "Foe")
    assert game["Foe"].effects[0].own.words() == ["from Power Word Stun", "DC 13 Con save each turn"]


def test_moving_a_mark_leaves_another_hunters():
    game = casting("Hunter's Mark", dummy(), dummy("Other"))
    game.cast("Hunter's Mark", "Foe", by="Pal", free=True)
    game.cast("Hunter's Mark", "Other")
    assert game.effects("Foe") == game.effects("Other") == ["Hunter's Mark"]


def test_a_spell_around_its_caster_catches_only_enemies_who_are_near():
    game = casting("Spirit Guardians", dummy(), dummy("Far"), squares="A1 B1 D1 E1")
    caught = areas.caught(game.fight, game.fight.fighters, game["Kit"], spell_of(game).power, Spot(0, 0))
    assert [fighter.name for fighter in caught] == ["Foe"]


def test_an_area_is_not_aimed_behind_a_wall():
    game = walled(casting("Fireball", squares="A2 A9 K2"), "wall", *((3, row) for row in range(20)))
    game.refuses(Cast(spell="Fireball", options={"at": "K2"}), ANN, "behind a wall")


@pytest.mark.parametrize(("spell", "cast"), [("Spirit Guardians", True), ("Burning Hands", False)])
def test_only_a_spell_that_can_be_used_again_is_cast_with_nobody_in_range(spell, cast):
    game = casting(spell, squares="A1 A2 Z1")
    if cast:
        game.cast(spell)
        assert game.effects("Kit") == [spell]
    else:
        game.refuses(Cast(spell=spell), ANN, "No enemy is within range")


@pytest.mark.parametrize(
    ("spell", "level", "saying"), [("Fire Bolt", 1, "is a cantrip"), ("Fireball", 2, "is a 3rd-level spell")]
)
def test_a_level_that_the_spell_cannot_have_is_refused(spell, level, saying):
    casting(spell).refuses(Cast(spell=spell, target="Foe", options={"level": level}), ANN, saying)


@pytest.mark.parametrize(("spell", "higher"), [("Scorching Ray", True), ("Eldritch Blast", False)])
def test_too_many_targets_suggest_a_higher_slot_only_where_that_gives_more(spell, higher):
    game = casting(spell, *(dummy(name) for name in "WXYZ"))
    assert ("higher level" in game.refuses(Cast(spell=spell, target="W, X, Y, Z"), ANN, "at most")) == higher


def test_a_spell_for_its_caster_alone_takes_no_other_target():
    casting("False Life").refuses(Cast(spell="False Life", target="Pal"), ANN, "caster alone")


def test_a_second_spell_that_the_gm_grants_draws_no_remark():
    game = casting("Shield of Faith")
    game.cast("Shield of Faith", "Kit")
    game.cast("Bless", "Kit", by="Kit", free=True)
    assert remarks(game) == []


@pytest.mark.parametrize(("roll", "lost"), [(50, 3), (51, 0)])
def test_a_home_made_chance_can_stop_a_spell(roll, lost):
    game = Bout(taught(dummy("Kit"), "Zap", damage="3", chance=50))
    game.cast("Zap", "Foe", roll)
    assert game.lost() == lost


@pytest.mark.parametrize(("spent", "cast"), [(0, True), (1, False)])
def test_twinning_may_take_the_last_point_and_no_more(spent, cast):
    sheet = pc("Sorcerer 3", picks={"Metamagic": "Twinned Spell"}, spells=["Hold Person"])
    game = staged(Bout(sheet, dummy(), dummy("Other")), "Kit", spent={"sorcerypoints": 1 + spent}).use("Twinned Spell")
    twinned = Cast(spell="Hold Person", target="Foe, Other")
    if cast:
        game.do(twinned, ANN)
        assert (game.left("Sorcery Points"), slots_left(game["Kit"])) == (0, [4, 1])
    else:
        game.refuses(twinned, ANN, "needs 1 more")


def test_a_twinned_spell_on_one_target_costs_no_more():
    game = Bout(pc("Sorcerer 3", picks={"Metamagic": "Twinned Spell"}, spells=["Hold Person"])).use("Twinned Spell")
    game.cast("Hold Person", "Foe", 20)
    assert game.left("Sorcery Points") == 2


def test_sculpting_never_spares_the_caster():
    game = Bout(pc("Wizard 5", spells=["Fireball"]))
    game.cast("Fireball", "Kit", 1, *[1] * 8)
    assert game.lost("Kit") == 8


@pytest.mark.parametrize(
    ("squares", "hidden", "asked"), [("A1 M1", None, True), ("A1 N1", None, False), ("A1 M1", "Kit", False)]
)
def test_counterspell_needs_its_range_and_does_not_give_away_the_hidden(squares, hidden, asked):
    game = Bout(dummy("Kit", ["Counterspell"]), dummy(spells=["Bless"]), squares=squares)
    if hidden:
        game.do(Set(target=hidden, hidden=True))
    game.cast("Bless", "Foe", by="Foe", free=True)
    assert (bool(game.answers), game.effects("Foe")) == (asked, [] if asked else ["Bless"])


def test_a_spell_that_is_left_to_the_gm_says_so_with_its_dc():
    game = casting("Animal Messenger")
    game.cast("Animal Messenger", "Foe")
    assert [(r.what, r.number) for r in game.events(Remarked)] == [("left to the gm", 13)]


def test_a_monsters_power_that_is_left_to_the_gm_says_so():
    game = Bout(monster("Unicorn"))
    game.cast("Teleport")
    assert remarks(game) == ["left to the gm"]


@pytest.mark.parametrize(("foe", "status"), [("Shadow", "dead"), ("Ghoul", "up")])
def test_turning_destroys_up_to_its_challenge_rating(foe, status):
    game = Bout(pc("Cleric 5"), foe, "Ogre")
    game.cast("Turn Undead", foe, 1)
    assert game[foe].status == status


def test_a_careful_spell_saves_no_more_friends_than_their_charisma():
    sheet = pc("Sorcerer 3", picks={"Metamagic": "Careful Spell"}, spells=["Burning Hands"], cha=12)
    game = Bout(sheet, ally=dummy("Pal")).add(dummy("Other"), side="party").use("Careful Spell")
    game.cast("Burning Hands", "Pal, Other", 1, 2, 2, 2)
    assert (game.lost("Pal"), game.lost("Other")) == (3, 6)


def test_an_extended_spell_of_less_than_a_minute_is_no_longer():
    game = Bout(pc("Sorcerer 3", picks={"Metamagic": "Extended Spell"}, spells=["Chill Touch"])).use("Extended Spell")
    assert areas.power_now(game["Kit"], game["Kit"].sheet.spell("Chill Touch"))[0].inflicts[0].rounds == 1


def test_a_slot_is_sold_only_for_points_that_were_spent():
    game = Bout(pc("Sorcerer 3"))
    game.refuses(Cast(spell="Convert a Slot"), ANN, "has no slot that Convert a Slot could be used on")
    staged(game, "Kit", spent={"sorcerypoints": 1})
    game.refuses(Cast(spell="Convert a Slot", options={"level": 3}), ANN, "that they can: 1 or 2")


@pytest.mark.parametrize(("square", "walked"), [("G1", True), ("H1", True), ("I1", False)])
def test_a_caster_walks_into_range_only_if_one_move_will_do(square, walked):
    game = casting("Shocking Grasp", squares=f"A1 A9 {square}")
    play = play_of(game)
    FIFTH.come_within_range(play, game["Kit"], spell_of(game), game["Foe"])
    assert (play.current(game["Kit"]).square != "A1") == walked


def test_a_spell_with_no_area_or_with_a_count_of_targets_has_no_squares_to_aim_at():
    for spell in ("Fire Bolt", "Slow"):
        game = casting(spell, squares="A1 A2 F1")
        assert FIFTH.centres(game.fight, game.fight.fighters, game["Kit"], spell_of(game)) is None


@pytest.mark.parametrize(("level", "label"), [(3, "Counterspell"), (4, "Counterspell (DC 14 check)")])
def test_a_counterspell_with_uses_needs_a_check_only_above_its_own_level(level, label):
    game = Bout(taught(dummy("Kit"), "Counterspell", uses=1), dummy(spells=["Bless"], slots="1 1 1 1"))
    game.cast("Bless", "Foe", by="Foe", free=True, level=level)
    assert game.answers == [label, "Decline"]


def test_a_hidden_casters_spell_is_not_countered():
    game = staged(Bout(dummy("Kit", ["Counterspell"]), dummy(spells=["Bless"])), "Foe", hidden=True)
    game.cast("Bless", "Foe", by="Foe", free=True)
    assert game.effects("Foe") == ["Bless"]


def test_a_legendary_resistance_shows_the_roll_that_it_made_good():
    game = casting("Hold Monster", "Adult Red Dragon")
    game.cast("Hold Monster", "Adult Red Dragon", 1)
    assert "8 vs DC 13 ✗, but a Legendary Resistance makes it good" in game.told
