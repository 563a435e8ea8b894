"""What is left of a turn, and what the card offers and says of it."""

import pytest

from rules.actions.deeds import Act, Attack
from rules.actions.gm import Damage
from rules.actions.moving import Walk
from rules.actions.reacting import Ready
from rules.games.fifth.actions import ChangeBack, Hide, LegendaryAction, Manoeuvre, RollSave, Wrestle, named_deed
from rules.games.fifth.combat import contests, economy, pushing, space, torch
from rules.games.fifth.model.powers import Arm
from rules.games.fifth.model.powers import Damage as Dice
from rules.model.events import Attacked
from tests.rules.games.fifth.staging import caused, play_of, staged, walled
from tests.support.classes import Bout, dummy, pc
from tests.support.fifth import FIFTH, Fight, hero, monster
from tests.support.game import ANN, GM

ACTED = {"acted": True}


def labels(game, name="Kit", target="Foe"):
    return [offer.label for offer in FIFTH.offers(game.fight, game[name], game[target])]


def with_arm(sheet, **figures):
    return sheet.but(weapons=(*sheet.weapons, Arm(name="Sting", attack=5, damage=(Dice("1"),), **figures)))


@pytest.mark.parametrize(
    ("style", "made", "second"), [("Defense", "Dagger", [2]), ("Defense", "Longsword", []), ("Dueling", "Dagger", [])]
)
def test_the_other_hand_follows_only_a_light_weapon_and_never_a_duellists(style, made, second):
    game = Bout(pc("Fighter 1", picks={"Fighting Style": style}, weapons=["Dagger", "Scimitar"]))
    assert economy.bonus_weapons(staged(game, "Kit", ACTED | {"made": (made,)})["Kit"]) == second


def test_a_frenzied_attack_with_a_light_weapon_is_not_the_off_hands():
    game = Bout(pc("Barbarian 3", weapons=["Dagger", "Scimitar"])).use("Frenzy")
    kit = staged(game, "Kit", ACTED | {"made": ("Dagger",), "bonus": False})["Kit"]
    assert not economy.is_off_hand(kit, kit.sheet.weapons[2])


def test_haste_adds_to_multiattack_and_needs_no_lone_attack_beside_it():
    game = Fight("Brown Bear", hero()).give("Brown Bear", "Haste")
    assert [len(routine) for routine in economy.routines_left(game["Brown Bear"])] == [3]


def test_a_shove_takes_the_place_of_no_part_of_multiattack():
    game = staged(Fight("Brown Bear", hero()), "Brown Bear", {"made": ("Bite",)})
    game.refuses(Wrestle(hold="shove"), GM, "has none left for it")


def test_a_weapon_that_must_recharge_is_not_allowed_and_leaves_the_hand():
    game = Fight(hero(), with_arm(monster("Orc"), recharge=6)).set(reactions="off")
    staged(game, game.order[1], in_kit={"recharging": ("Sting",)}, weapon=2)
    assert list(economy.weapons_allowed(game["Orc"])) == [0, 1, None]
    game.attack("Orc", 1, 5)
    assert game["Orc"].weapon == 0
    game.refuses(Attack(target="Brenna", weapon="Sting", by="Orc"), GM, "has not recharged")


@pytest.mark.parametrize(("recharging", "up"), [((), "Kit"), (("Sting",), "Foe")])
def test_a_turn_waits_for_a_bonus_weapon_that_is_ready_and_takes_it_up(recharging, up):
    game = staged(Bout(with_arm(dummy("Kit"), bonus=True)), "Kit", in_kit={"recharging": recharging})
    game.attack("Foe", 1)
    assert (game.up, game["Kit"].weapon) == ([up], 0 if recharging else 1)


def test_a_bonus_weapon_first_leaves_the_action():
    game = Bout(with_arm(dummy("Kit"), bonus=True))
    game.attack("Foe", 1, weapon="Sting")
    assert (game["Kit"].committed, game["Kit"].weapon) == (False, 0)


@pytest.mark.parametrize("figures", [{"bonus": True}, {"recharge": 5}])
def test_only_an_ordinary_attack_is_readied(figures):
    game = staged(Bout(with_arm(dummy("Kit"), **figures)), "Kit", weapon=1)
    game.refuses(Ready(when="attacks"), ANN, "no ordinary attack")


@pytest.mark.parametrize(("life", "left"), [(100, False), (99, True)])
def test_a_turn_waits_for_second_wind_only_for_the_hurt(life, left):
    game = staged(Bout(dummy("Kit", hp=100).but(spells=pc("Fighter 1").spells)), "Kit", ACTED, life=life)
    assert economy.bonus_left(game["Kit"]) == left


def test_a_spell_that_is_free_to_use_again_keeps_the_turn_open_only_while_it_lasts():
    game = Bout(dummy("Kit", ["Web", "Spiritual Weapon"]))
    game.cast("Spiritual Weapon", "Foe", 1)
    assert not economy.bonus_left(staged(game, "Kit", ACTED)["Kit"])


def test_a_monster_with_no_slots_casts_freely():
    game = Fight(monster("Orc").but(spells=hero(spells=["Bless"]).spells), hero())
    assert FIFTH.uses_left(game["Orc"], game["Orc"].sheet.spells[0]) is None


def test_the_stunned_and_the_surprised_do_not_react():
    game = Fight(hero(), "Orc", hero("Odo"), begin=False).begin(surprise="party").give("Odo", "Stunned")
    assert [FIFTH.can_react(game.fight, game[name]) for name in ("Brenna", "Orc", "Odo")] == [True, False, False]


@pytest.mark.parametrize(("set_upon", "up"), [(False, "Kit"), (True, "Foe")])
def test_a_rogues_turn_waits_for_hiding_only_if_they_could(set_upon, up):
    game = Bout(pc("Rogue 2"))
    staged(game, "Foe", last_target=game["Kit"].id if set_upon else None).attack("Foe", 1)
    assert game.up == [up]
    if not set_upon:
        game.do(Hide(), ANN, [20])
        assert game.effects("Kit") == ["Hiding"]


@pytest.mark.parametrize(("moved", "up"), [(25, "Kit"), (30, "Foe")])
def test_a_turn_waits_for_one_last_square(moved, up):
    game = staged(Bout(dummy("Kit"), squares="A1 B1"), "Kit", moved=moved)
    game.attack("Foe", 1)
    assert game.up == [up]


def test_a_turn_does_not_wait_for_the_dash_of_one_who_is_held():
    game = Bout(pc("Rogue 2"), squares="A1 B1").give("Kit", "Grappled")
    game.attack("Foe", 1)
    assert game.up == ["Foe"]


@pytest.mark.parametrize(("moved", "stands"), [(15, True), (20, False)])
def test_standing_needs_half_their_speed(moved, stands):
    assert space.can_stand(staged(Bout(dummy("Kit")).give("Kit", "Prone"), "Kit", moved=moved)["Kit"]) == stands


@pytest.mark.parametrize(
    ("classes", "turn", "offered"),
    [
        ("Rogue 1", {}, ["Disengage", "Dash"]),
        ("Rogue 1", {"disengaged": True}, ["Dash"]),
        ("Rogue 1", ACTED, []),
        ("Rogue 2", ACTED, ["Disengage", "Dash"]),
    ],
)
def test_the_moves_that_are_offered(classes, turn, offered):
    game = staged(Bout(pc(classes), squares="A1 B1"), "Kit", turn, committed=turn == ACTED)
    assert [label for label in labels(game) if label in ("Disengage", "Dash")] == offered


def test_the_held_are_offered_no_move():
    assert "Dash" not in labels(Bout(dummy("Kit"), squares="A1 B1").give("Kit", "Grappled"))


def test_nothing_is_offered_against_a_charmer():
    game = caused(Bout(pc("Rogue 1", weapons=["Dagger"])), "Kit", "Charmed", "Foe")
    assert (FIFTH.engagement(game["Kit"], game["Foe"]), labels(game)) == (None, ["Hide", "Dodge"])


@pytest.mark.parametrize(("moved", "label"), [(25, "Use Dagger"), (30, "Use Dagger on Near")])
def test_a_weapon_that_falls_short_is_offered_against_whoever_it_reaches_once_they_cannot_move(moved, label):
    game = Bout(pc("Rogue 1", weapons=["Dagger"]), dummy(), dummy("Near"), squares="A1 Z1 C1")
    assert labels(staged(game, "Kit", moved=moved))[0] == label


@pytest.mark.parametrize(("squares", "menu"), [("A1 B1", "more"), ("A1 C1", None)])
def test_a_bow_has_a_button_only_if_the_sword_falls_short(squares, menu):
    game = Bout(pc("Rogue 1", weapons=["Shortbow"]), squares=squares)
    assert FIFTH.offers(game.fight, game["Kit"], game["Foe"])[0].menu == menu


@pytest.mark.parametrize(("squares", "offered"), [("A1 B1 Z1", True), ("A1 C1 Z1", False)])
def test_first_aid_is_offered_beside_the_patient(squares, offered):
    game = staged(Bout(dummy("Kit"), ally=dummy("Pal"), squares=squares), "Pal", life=0, status="down")
    assert ("Stabilise Pal" in labels(game)) == offered


def test_a_feature_that_is_spent_has_no_button():
    game = Bout(pc("Barbarian 1"))
    assert "Rage" in labels(game) and "Rage" not in labels(staged(game, "Kit", spent={"rage": 2}))


def test_changing_back_takes_the_bonus_action():
    game = Bout(pc("Druid 2"), squares="A1 Z1").use("Wild Shape")
    assert "Change back" in labels(game) and "Change back" not in labels(staged(game, "Kit", {"bonus": True}))
    game.refuses(ChangeBack(), ANN, "takes a bonus action")


def test_a_goblins_hiding_stays_in_the_menu():
    game = Fight("Goblin", hero())
    assert [o.menu for o in FIFTH.offers(game.fight, game["Goblin"], None) if o.label == "Hide"] == ["more"]


@pytest.mark.parametrize(
    ("weapons", "turn", "squares", "said"),
    [
        ([], {}, None, []),
        (["Dagger"], {}, None, ["attacks with Longsword"]),
        (["Dagger"], ACTED, None, ["action used"]),
        (
            ["Dagger", "Club"],
            ACTED | {"made": ("Dagger",)},
            None,
            ["action used", "attacks with Longsword", "bonus action left"],
        ),
        ([], {}, "A1 B1", ["30 ft to move"]),
        ([], {}, "A1 C1", ["30 ft to move", "Foe is 10 ft away"]),
    ],
)
def test_what_the_card_says_of_a_turn(weapons, turn, squares, said):
    game = staged(Bout(pc("Rogue 1", weapons=weapons), squares=squares), "Kit", turn)
    assert FIFTH.situation(game.fight, game["Kit"], game["Foe"]) == said


def test_only_a_monsters_temporary_hit_points_are_kept_from_the_table():
    game = Fight(hero(), "Orc", monster("Wolf"), "Ogre")
    for name in game.order:
        staged(game, name, in_kit={"temporary": 4}, **({"status": "dead"} if name == "Ogre" else {}))
    assert [FIFTH.tags(game.fight, f) for f in game.fight.fighters] == [
        ["4 temporary HP"],
        ["temporary HP"],
        ["4 temporary HP"],
        [],
    ]
    assert [FIFTH.private_notes(game[name])[1] for name in ("Brenna", "Orc")] == ["slots 4/4 3/3 2/2", "4 temporary HP"]


def test_a_pool_with_no_limit_and_a_spell_that_is_no_feature_are_not_counted():
    game = Bout(pc("Druid 20", species="Tiefling"))
    assert FIFTH.private_notes(game["Kit"])[2:] == ["Natural Recovery 10/10"]


@pytest.mark.parametrize(
    ("name", "changes", "offered"),
    [
        ("Unicorn", {}, 3),
        ("Unicorn", {"status": "down"}, 0),
        ("Brenna", {"status": "down"}, 0),
        ("Brenna", {"turn": "done"}, 0),
    ],
)
def test_legendary_actions_are_offered_on_anothers_turn_while_there_is_a_fight(name, changes, offered):
    game = staged(Fight(hero(), "Unicorn", "Orc"), name, **changes)
    assert len(FIFTH.follow_ups(game.fight.fighters, 0, [])) == offered


def test_a_legendary_action_that_is_no_longer_there_is_refused():
    game = Fight(hero(), "Unicorn")
    game.refuses(LegendaryAction(fighter=game["Unicorn"].id, spell=len(game["Unicorn"].sheet.spells)), GM, "moved on")


@pytest.mark.parametrize(("weapon", "spell", "staple"), [("5", "Fire Bolt", True), ("1d10", "Fire Bolt", False)])
def test_a_cantrip_leads_only_if_it_does_more_than_the_weapon(weapon, spell, staple):
    assert bool(FIFTH.staple(Bout(dummy("Kit", [spell], damage=weapon))["Kit"])) == staple


@pytest.mark.parametrize(
    ("what", "deed"),
    [
        ("Grapple the Orc", Wrestle(hold="grapple", target="Orc")),
        ("Dodge against Orc", None),
        ("help against Orc", Manoeuvre(tactic="help", other="Orc")),
    ],
)
def test_a_deed_by_its_name(what, deed):
    assert named_deed(what) == deed


@pytest.mark.parametrize(
    ("what", "saying"),
    [
        ("Grapple Kit", "someone else who is standing"),
        ("Help against Fallen", "an enemy who is standing"),
        ("Help against Far", "within 5 ft"),
        ("Shove Foe", "already Prone"),
        ("Stabilise Foe", "is not dying"),
        ("Wild Shape", "has no Wild Shape"),
    ],
)
def test_a_deed_that_cannot_be_done_says_why(what, saying):
    game = Bout(dummy("Kit"), dummy(), dummy("Fallen"), dummy("Far"), squares="A1 B1 A2 Z1").give("Foe", "Prone")
    staged(game, "Fallen", life=0, status="down").refuses(Act(what=what), ANN, saying)


@pytest.mark.parametrize(
    ("squares", "condition", "seen"),
    [("A1 B1", "Deafened", True), ("A1 C1", "Deafened", False), ("A1 B1", "Stunned", False)],
)
def test_cover_hides_nobody_from_an_alert_enemy_beside_them(squares, condition, seen):
    game = walled(Bout(dummy("Kit"), squares=squares), "cover", (0, 0)).give("Foe", condition)
    assert bool(contests.why_seen(game.fight, game["Kit"])) == seen


@pytest.mark.parametrize(("changes", "adjacent"), [({}, True), ({"cast_last": True}, False)])
def test_with_no_map_an_ally_is_adjacent_if_the_target_has_struck_them(changes, adjacent):
    game = Bout(dummy("Kit"), ally=dummy("Pal"))
    staged(game, "Foe", last_target=game["Pal"].id, **changes)
    assert space.has_ally_adjacent(game.fight, game["Kit"], game["Foe"]) == adjacent
    assert not space.has_ally_adjacent(game.give("Pal", "Stunned").fight, game["Kit"], game["Foe"])


@pytest.mark.parametrize(
    ("foe", "charmed", "drawn"),
    [
        (monster("Orc"), False, True),
        (monster("Orc"), True, False),
        (monster("Orc").but(weapons=()), False, False),
        (dummy("Orc").but(weapons=()), False, True),
        (with_arm(monster("Orc").but(weapons=()), recharge=5), False, False),
    ],
)
def test_who_makes_an_opportunity_attack(foe, charmed, drawn):
    game = Bout(dummy("Kit"), foe, squares="B1 A1")
    if charmed:
        caused(game, "Orc", "Charmed", "Kit")
    game.do(Walk(to="D1"), ANN)
    assert bool(game.events(Attacked)) == drawn


def test_the_frightened_may_step_aside():
    game = caused(Bout(dummy("Kit"), squares="A1 E1"), "Kit", "Frightened", "Foe")
    game.do(Walk(to="A2"), ANN)
    assert game["Kit"].square == "A2"


def test_a_druid_who_loses_their_shape_as_they_react_is_not_left_holding_its_claws():
    game = Fight(pc("Druid 8"), "Azer", squares="A1 C1").set(reactions="off")
    Bout.use(game, "Wild Shape", shape="Brown Bear")
    staged(game, "Kit", in_kit={"borrowed": 1}, weapon=1).passes()
    game.set(reactions="auto").do(Walk(to="F1"), dice=[19, 1, 1, 5])
    assert game["Kit"].weapon_name == "Longsword"


@pytest.mark.parametrize(
    ("burner", "troll", "square", "burns"),
    [
        (hero(), {}, "H1", True),
        (hero(), {}, "I1", False),
        (monster("Wolf"), {}, "C1", False),
        (hero(), {"resistances": hero(resistances="fire").resistances}, "C1", False),
    ],
)
def test_a_torch_needs_hands_a_troll_that_burns_and_the_move_to_get_there(burner, troll, square, burns):
    game = Bout(burner, monster("Troll").but(**troll), squares=f"A1 {square}")
    game.do(Damage(target="Troll", amount="84"))
    assert bool(torch.to_burn(game.fight, game[burner.name])) == burns


@pytest.mark.parametrize("made", [(), ("Bite",)])
def test_a_power_that_opens_multiattack_cannot_close_it(made):
    game = staged(Fight("Adult Red Dragon", hero()), "Adult Red Dragon", {"made": made, "acted": bool(made)})
    dragon = game["Adult Red Dragon"]
    assert economy.has_time(dragon, dragon.sheet.spell("Frightful Presence")) == (not made)


def test_a_flurry_is_finished_before_a_surges_action_begins():
    game = staged(Bout(pc("Monk 2, Fighter 2")), "Kit", ACTED | {"surges": 1, "strikes": 2, "bonus": True}, weapon=1)
    game.attack("Foe", 1)
    assert (game["Kit"].kit.turn.surges, game["Kit"].kit.turn.strikes) == (1, 1)


@pytest.mark.parametrize(("changes", "dodges"), [({}, True), ({"committed": True}, False)])
def test_a_deadline_dodges_only_with_the_action_to_spare(changes, dodges):
    game = staged(Bout(dummy("Kit")), "Kit", **changes)
    play = play_of(game)
    FIFTH.guard(play, game["Kit"])
    assert play.current(game["Kit"]).kit.turn.dodging == dodges


def test_initiative_refills_only_a_pool_that_is_empty():
    game = staged(Bout(pc("Monk 20")), "Kit", spent={"ki": 19})
    play = play_of(game)
    FIFTH.initiative(play, game["Kit"])
    assert play.current(game["Kit"]).spent == {"ki": 19}


def test_no_opportunity_attack_comes_through_a_wall():
    game = walled(Bout(dummy("Kit"), dummy(weapon="Pike"), squares="C2 A2"), "wall", *((1, row) for row in range(5)))
    game.do(Walk(to="E2"), ANN, [])
    assert game["Kit"].square == "E2"


def test_the_dead_are_not_pushed():
    game = staged(Bout(dummy("Kit"), squares="A1 B1"), "Foe", status="dead")
    play = play_of(game)
    pushing.push(play, game["Kit"], game["Foe"], 10, "")
    assert play.events == []


@pytest.mark.parametrize(("start", "end"), [("E4", "F4"), ("D5", "D6")])
def test_a_push_from_a_knights_move_away_goes_along_its_longer_side(start, end):
    game = Bout(dummy("Kit"), squares=f"C3 {start}")
    play = play_of(game)
    pushing.push(play, game["Kit"], game["Foe"], 5, "")
    assert play.current(game["Foe"]).square == end


@pytest.mark.parametrize(("changes", "saying"), [({"stable": True}, "is stable"), ({}, "on their own turn")])
def test_a_death_save_out_of_place_is_refused(changes, saying):
    game = staged(Fight("Orc", hero(), hero("Odo")), "Brenna", in_kit=changes, life=0, status="down")
    game.refuses(RollSave(ability=None), ANN, saying)
    game.refuses(RollSave(ability=None, by="Odo"), GM, "is not dying")


def test_only_a_save_that_the_gm_asked_for_is_followed_up():
    game = Bout(dummy("Kit", ["Sacred Flame"]))
    game.cast("Sacred Flame", "Foe", 1, 1)
    assert FIFTH.failed_saves(game.log[-1].events) == []
    game.save("dex", 1)
    assert FIFTH.failed_saves(game.log[-1].events) == [game["Kit"].id]
