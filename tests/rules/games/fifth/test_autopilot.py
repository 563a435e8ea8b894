"""What the autopilot chooses, and what it reckons each choice to be worth."""

import pytest

from rules.actions.deeds import Pass
from rules.core.autoplay.autopilot import autopilot
from rules.games.fifth.combat import areas, estimates
from rules.games.fifth.model.events import Contested, Manoeuvred, Struggled
from rules.games.fifth.model.monster import Monster
from rules.games.fifth.model.powers import Damage, Power
from rules.games.fifth.model.spell import FifthSpell
from rules.model.events import Attacked, SpellCast
from tests.rules.games.fifth.staging import caused, play_of, staged, walled
from tests.support.classes import Bout, dummy, pc
from tests.support.fifth import FIFTH, Fight, hero, monster

FALLEN = {"life": 0, "status": "down"}


def deeds(game):
    """Of whoever is up, played by the autopilot."""
    play, fighter = play_of(game), game.fight.up[0]
    play.automatic = "autopilot"
    autopilot(play, fighter)
    named = {Attacked: "weapon", SpellCast: "spell", Manoeuvred: "tactic", Contested: "what", Struggled: "effect"}
    return [getattr(e, named[type(e)]) for e in play.events if type(e) in named and e.who.id == fighter.id]


def promise(game, spell, target="Foe"):
    return FIFTH.spell_promise(game.fight, game["Kit"], game["Kit"].sheet.spell(spell), game[target])


def caster(*spells, **options):
    return dummy("Kit", spells, **{"wis": 16, "damage": "1"} | options)


@pytest.mark.parametrize(("life", "worth"), [(11, 4.7), (12, 0)])
def test_sleep_is_worth_a_turns_attacks_if_half_its_pool_would_do(life, worth):
    """The foe hits 55% of the time for 8.5, which is 4.675."""
    game = Bout(caster("Sleep", ac=15), dummy(hp=life, damage="1d8+4"))
    assert promise(game, "Sleep") == pytest.approx(worth, abs=0.03)


@pytest.mark.parametrize(
    ("spell", "borne", "share"),
    [("Hold Person", "Deafened", 2), ("Hold Person", "Stunned", 0), ("Web", "Deafened", 0.6), ("Web", "Restrained", 0)],
)
def test_a_condition_is_worth_the_attacks_that_it_would_cost_over_two_turns(spell, borne, share):
    game = Bout(caster(spell, ac=15), dummy(damage="10")).give("Foe", borne)
    assert promise(game, spell) == pytest.approx(0.6 * share * 0.55 * 10)


def test_one_with_no_weapon_is_reckoned_by_their_fists():
    game = Bout(caster(ac=15), dummy(str=16).but(weapons=()))
    assert FIFTH.attack_promise(game.fight, game["Foe"], game["Kit"]) == pytest.approx(0.55 * 4)


def test_an_attack_is_worth_what_gets_past_an_effects_resistance():
    game = Bout(caster(damage="10 slashing")).give("Foe", "Stoneskin")
    assert estimates.of_attack(game.fight, game["Kit"], game["Foe"], 0) == pytest.approx(0.8 * 5)


@pytest.mark.parametrize(
    ("name", "weapon", "condition", "before", "after"),
    [("Vampire Spawn", 0, "Grappled", 0, 1), ("Giant Spider", 1, "Restrained", 1, 0)],
)
def test_an_attack_may_be_worth_making_only_with_a_condition_or_only_without(name, weapon, condition, before, after):
    game = Fight(name, hero())
    for worthwhile in (before, after):
        assert bool(estimates.of_attack(game.fight, game[name], game["Brenna"], weapon)) == worthwhile
        game.give("Brenna", condition)


@pytest.mark.parametrize(
    ("squares", "done"),
    [("A1 H1", ["Greataxe"]), ("A1 I1", ["Javelin"]), ("A1 B1", ["Greataxe"])],
)
def test_it_walks_up_with_its_better_weapon_if_its_move_just_allows(squares, done):
    assert deeds(Fight("Orc", hero(), squares=squares)) == done


def test_it_goes_round_a_wall_to_one_who_is_in_range_behind_it():
    game = walled(Fight(hero(weapon="Longbow"), "Ogre", squares="A2 E2"), "wall", (1, 1))
    assert deeds(game) == ["Longbow"]


@pytest.mark.parametrize(("classes", "feet"), [("Rogue 1", None), ("Rogue 2", 125)])
def test_with_no_movement_or_action_left_only_a_quick_dash_closes_in(classes, feet):
    game = Bout(pc(classes, attacks=2), squares="A1 Z1")
    staged(game, "Kit", {"made": ("Longsword",)}, moved=30, committed=True)
    assert FIFTH.feet_to_close(play_of(game), game["Kit"], game["Foe"], True) == feet


@pytest.mark.parametrize("squares", [None, "A1 B1"])
def test_it_does_not_attack_its_charmer(squares):
    game = caused(Fight("Orc", hero(), squares=squares), "Orc", "Charmed", "Brenna")
    assert FIFTH.feet_to_close(play_of(game), game["Orc"], game["Brenna"], True) is None


@pytest.mark.parametrize(("squares", "first"), [("A1 B1", "Longsword"), ("A1 E1", "Restrained")])
def test_it_breaks_free_only_with_nobody_to_attack(squares, first):
    game = Fight(hero(), "Giant Spider", squares=squares)
    game.strike("Giant Spider", "Brenna", *[19] * (2 if squares == "A1 B1" else 1), weapon="Web")
    assert deeds(game)[0] == first


@pytest.mark.parametrize(("life", "reckless"), [(51, True), (50, False)])
def test_the_bloodied_are_not_reckless(life, reckless):
    assert ("Reckless Attack" in deeds(staged(Bout(pc("Barbarian 2")), "Kit", life=life))) == reckless


@pytest.mark.parametrize(("spell", "first"), [("Healing Word", "Healing Word"), ("Cure Wounds", "Bardic Inspiration")])
def test_the_bonus_action_is_kept_for_a_fallen_friend_whom_it_could_get_up(spell, first):
    game = Bout(pc("Bard 1", spells=[spell]), ally=dummy("Pal")).add(dummy("Other"), side="party")
    assert deeds(staged(game, "Pal", **FALLEN))[0] == first


@pytest.mark.parametrize(("squares", "first"), [("A1 H1", "hide"), ("A1 I1", "dash"), ("A1 B1", "Longsword")])
def test_a_rogue_hides_unless_they_are_seen_or_must_dash(squares, first):
    assert deeds(walled(Bout(pc("Rogue 2"), squares=squares), "cover", (0, 0)))[0] == first


def test_an_action_that_heals_leaves_none_to_harm():
    game = staged(Bout(caster("Cure Wounds", "Guiding Bolt"), ally=dummy("Pal")), "Pal", **FALLEN)
    assert deeds(game) == ["Cure Wounds"]


def test_only_a_cantrip_follows_a_spell_that_took_the_bonus_action():
    game = staged(Bout(caster("Healing Word", "Guiding Bolt", "Sacred Flame"), ally=dummy("Pal")), "Pal", **FALLEN)
    assert deeds(game) == ["Healing Word", "Sacred Flame"]


@pytest.mark.parametrize(("blessed", "done"), [(False, "Hold Person"), (True, "Sacred Flame")])
def test_it_keeps_its_concentration(blessed, done):
    game = Bout(caster("Hold Person", "Sacred Flame", "Bless"), dummy(damage="50"))
    if blessed:
        game.cast("Bless", "Kit", free=True)
    assert deeds(game) == [done]


@pytest.mark.parametrize(("marker", "marks"), [("Kit", False), ("Pal", True)])
def test_a_hunter_whose_mark_is_on_someone_does_not_move_it(marker, marks):
    game = Bout(caster("Hunter's Mark"), dummy(), dummy("Other"), ally=dummy("Pal", ["Hunter's Mark"]))
    game.cast("Hunter's Mark", "Foe", by=marker, free=True)
    assert ("Hunter's Mark" in deeds(game)) == marks


@pytest.mark.parametrize(("squares", "done"), [("A1 H1", "Longsword"), ("A1 I1", "Sacred Flame")])
def test_a_weak_spell_beats_a_weapon_that_cannot_be_brought_to_bear(squares, done):
    assert deeds(Bout(caster("Sacred Flame", damage="20"), squares=squares)) == [done]


def test_a_spell_that_promises_nothing_is_not_cast():
    assert deeds(Bout(caster("Sleep"), squares="A1 Q1")) == ["dash"]


def test_a_plan_leaves_out_whoever_is_beyond_range():
    game = Bout(caster("Sacred Flame"), squares="A1 N1")
    assert areas.plan(game.fight, play_of(game).public, game["Kit"], game["Kit"].sheet.spells[0], None) == areas.Plan(
        0, []
    )


def legend(name, damage, cost=1, **options):
    return FifthSpell(name=name, own=Power(time="legendary", cost=cost, damage=(Damage(damage),)), **options)


@pytest.mark.parametrize(
    ("powers", "condition", "lost"),
    [
        ([legend("Jab", "1"), legend("Smash", "9", uses=1)], "Deafened", 1),
        ([legend("Jab", "1"), legend("Smash", "9", cost=3)], "Deafened", 9),
        ([legend("Jab", "1"), legend("Smash", "9", cost=4)], "Deafened", 1),
        ([legend("Jab", "1")], "Stunned", 0),
    ],
)
def test_it_takes_the_best_legendary_action_that_it_can(powers, condition, lost):
    boss = monster("Unicorn").but(spells=tuple(powers))
    game = Bout(dummy("Kit"), boss, ally=dummy("Pal")).set(autopilot=True).give("Unicorn", condition)
    staged(game, "Unicorn", spent={"smash": 1}).do(Pass(by="Kit"))
    assert game.lost("Kit") == lost


def test_it_stops_casting_once_the_fight_is_won():
    game = Bout(caster("Spiritual Weapon", "Cure Wounds", wis=30), dummy(hp=1).but(monster=monster("Orc").monster))
    assert set(deeds(staged(game, "Kit", life=1))) == {"Spiritual Weapon"}


@pytest.mark.parametrize(("weapon", "used"), [(1, "Javelin"), (None, "unarmed")])
def test_an_order_keeps_to_the_weapon_in_hand(weapon, used):
    game = staged(Fight("Orc", hero()), "Orc", weapon=weapon)
    play = play_of(game)
    FIFTH.attack_or_approach(play, game["Orc"], game["Brenna"], choose_weapon=False)
    assert play.events[0].weapon == used


@pytest.mark.parametrize(("moved", "feet"), [(25, 125), (30, None)])
def test_one_square_of_movement_is_worth_closing_in_with(moved, feet):
    game = staged(Bout(dummy("Kit", attacks=2), squares="A1 Z1"), "Kit", moved=moved, committed=True)
    assert FIFTH.feet_to_close(play_of(game), game["Kit"], game["Foe"], True) == feet


def test_a_caster_who_is_in_range_stays_where_they_are():
    game = Bout(caster("Sacred Flame"), squares="A1 M1")
    play = play_of(game)
    autopilot(play, game["Kit"])
    assert play.current(game["Kit"]).square == "A1"


def test_it_takes_no_legendary_action_that_would_do_nothing():
    game = Bout(dummy("Kit"), "Unicorn", ally=dummy("Pal"), squares="A1 A2 Z1").set(autopilot=True)
    game.do(Pass(by="Kit"))
    assert game["Unicorn"].kit.turn.legendary == 0


def test_turning_is_worth_the_turn_that_it_costs():
    """A skeleton fails DC 13 on a 13 or less, and hits AC 15 half the time for 5.5."""
    assert promise(Bout(pc("Cleric 2"), "Skeleton"), "Turn Undead", "Skeleton") == pytest.approx(0.65 * 0.5 * 5.5)


def test_it_burns_a_fallen_troll_before_anything_else():
    game = staged(Bout(caster(), "Troll", dummy()), "Troll", in_kit={"rising": True}, **FALLEN)
    play = play_of(game)
    FIFTH.open_turn(play, game["Kit"], lambda: game["Foe"])
    assert play.current(game["Troll"]).status == "dead"


@pytest.mark.parametrize(("life", "first"), [(250, "Cure Wounds"), (251, "Longsword")])
def test_it_heals_a_friend_only_once_they_are_bloodied(life, first):
    assert deeds(staged(Bout(caster("Cure Wounds"), ally=dummy("Pal")), "Pal", life=life))[0] == first


def test_with_nobody_fallen_the_bonus_action_is_not_kept_for_healing():
    assert deeds(Bout(pc("Barbarian 1, Cleric 1", spells=["Healing Word"]), ally=dummy("Pal")))[0] == "Rage"


def test_a_rogue_who_is_seen_still_opens_with_their_other_features():
    game = Bout(pc("Barbarian 2, Rogue 2"), squares="A1 B1")
    assert deeds(staged(game, "Kit", spent={"rage": 2})) == ["Reckless Attack", "Longsword"]


def test_with_no_map_it_takes_up_its_better_weapon():
    sheet = caster().with_weapon({"weapon": "Greataxe"})
    assert deeds(Bout(sheet)) == ["Greataxe"]


def moves(game, choose_weapon=True):
    """Where one step of automatic play leaves Kit, and what they did."""
    play = play_of(game)
    play.automatic = "autopilot"
    FIFTH.attack_or_approach(play, game["Kit"], game["Foe"], choose_weapon)
    done = [e.weapon if isinstance(e, Attacked) else e.tactic for e in play.events if type(e) in (Attacked, Manoeuvred)]
    return play.current(game["Kit"]).square, done


def test_an_order_keeps_to_bare_hands():
    assert moves(staged(Bout(caster()), "Kit", weapon=None), choose_weapon=False) == (None, ["unarmed"])


@pytest.mark.parametrize(
    ("squares", "moved", "outcome"),
    [("A1 B1", 0, ("A1", ["Longsword"])), ("A1 C1", 25, ("B1", [])), ("A1 Z1", 0, ("M1", ["dash"]))],
)
def test_it_stays_steps_or_dashes_as_the_distance_needs(squares, moved, outcome):
    game = staged(Bout(caster(), squares=squares), "Kit", moved=moved)
    assert bool(FIFTH.feet_to_close(play_of(game), game["Kit"], game["Foe"], True)) == (outcome[0] != "A1")
    assert moves(game) == outcome


@pytest.mark.parametrize(("moved", "weapon"), [(25, "Greataxe"), (30, "Sling")])
def test_a_last_square_of_movement_brings_the_better_weapon_to_bear(moved, weapon):
    sheet = hero("Kit", weapon="Sling").with_weapon({"weapon": "Greataxe"})
    assert deeds(staged(Bout(sheet, squares="A1 C1"), "Kit", moved=moved)) == [weapon]


def test_it_shoots_rather_than_walk_toward_one_whom_it_cannot_reach():
    sheet = hero("Kit", weapon="Greataxe").with_weapon({"weapon": "Sling"})
    assert deeds(Bout(sheet, squares="A1 N1")) == ["Sling"]


def test_one_who_is_held_out_of_reach_has_nobody_to_close_on():
    game = Bout(caster(), squares="A1 D1").give("Kit", "Restrained")
    assert moves(game) == ("A1", [])


def test_a_bonus_action_spell_is_cast_from_where_it_stands():
    spark = FifthSpell(name="Spark", own=Power(time="bonus", feet=5, damage=(Damage("9"),)))
    game = Bout(caster().but(spells=(spark,)), squares="A1 D1")
    play = play_of(game)
    FIFTH.open_turn(play, game["Kit"], lambda: game["Foe"])
    assert play.current(game["Kit"]).square == "A1"


def test_it_casts_at_the_obvious_enemy_when_it_has_nobody_to_attack():
    game = Bout(caster("Fire Bolt"))
    play = play_of(game)
    FIFTH.open_turn(play, game["Kit"], lambda: None)
    assert [event.spell for event in play.events if isinstance(event, SpellCast)] == ["Fire Bolt"]


@pytest.mark.parametrize(("table", "lost"), [({}, 5), ({"paused": True}, 0), ({"rewound": True}, 0)])
def test_no_legendary_action_is_taken_in_a_pause_or_just_after_an_undo(table, lost):
    zap = FifthSpell(name="Zap", own=Power(time="legendary", cost=1, damage=(Damage("5"),)))
    game = Bout(caster(), dummy().but(monster=Monster(legendary_actions=3), spells=(zap,))).set(autopilot=True)
    game.encounter = game.encounter.but(table=game.table.but(**table))
    play = play_of(game)
    FIFTH.finish_turn(play, game["Kit"])
    assert 500 - play.current(game["Kit"]).life == lost


def opened(game, enemy="Foe"):
    play = play_of(game)
    play.automatic = "autopilot"
    FIFTH.open_turn(play, game["Kit"], lambda: game[enemy])
    return play


def test_it_does_not_burn_its_charmer():
    game = staged(Bout(caster(), "Troll", dummy()), "Troll", in_kit={"rising": True}, **FALLEN)
    assert opened(caused(game, "Kit", "Charmed", by="Troll")).current(game["Troll"]).status == "down"


def test_its_second_spell_is_for_another_enemy_once_the_first_has_fallen():
    spark = FifthSpell(name="Spark", own=Power(time="bonus", damage=(Damage("9"),)))
    blast = FifthSpell(name="Blast", own=Power(feet=5, damage=(Damage("9"),)))
    game = Bout(caster().but(spells=(spark, blast)), dummy(hp=9), dummy("Bog"), squares="A1 A3 F1")
    play = opened(game)
    assert (play.current(game["Kit"]).square, play.current(game["Bog"]).life) == ("E1", 491)


def test_it_does_not_walk_for_a_spell_that_is_no_better_than_its_weapon():
    touch = FifthSpell(name="Touch", own=Power(feet=5, attack="melee", damage=(Damage("1"),)))
    game = Bout(caster().but(spells=(touch,)), squares="A1 D1")
    assert opened(game).current(game["Kit"]).square == "A1"


def test_an_order_for_multiattack_begins_with_the_routines_first_attack():
    game = Fight("Brown Bear", dummy())
    play = play_of(staged(game, "Brown Bear", weapon=1))
    FIFTH.attack_or_approach(play, game["Brown Bear"], game["Foe"], False)
    assert [event.weapon for event in play.events if isinstance(event, Attacked)] == ["Bite"]


def test_a_weapon_that_one_move_cannot_bring_to_bear_gives_way_to_one_in_range():
    sheet = hero("Kit", weapon="Greataxe").with_weapon({"weapon": "Shortbow"})
    assert moves(Bout(sheet, squares="A1 N1")) == ("A1", ["Shortbow"])


def test_an_archer_steps_round_a_wall_without_dashing():
    game = walled(Bout(hero("Kit", weapon="Shortbow"), squares="B2 F2"), "wall", (2, 1))
    assert deeds(game) == ["Shortbow"]
