"""Which controls the More panel, a declared turn and a caster's menus have."""

import pytest

from rules.actions.declaring import TakeBack
from rules.actions.deeds import Attack, Wield
from rules.actions.gm import Damage
from rules.actions.history import Rewind
from rules.choices.panel import Menu
from rules.core.system import Offer
from rules.core.view import view
from rules.embeds import casting, declarations, gm_panel, panel, round_controls
from rules.embeds.setup import setup_controls
from rules.games.registry import SYSTEMS
from rules.model.fight import Effect
from rules.model.table import Order, Unfinished
from rules.refusal import Refusal
from tests.rules.embeds.states import labels, named, options_of, with_fight, with_fighter, with_table
from tests.support.classes import pc
from tests.support.fifth import Fight, hero, taught
from tests.support.game import ANN, BEA, GM, STRANGER, Game, any_game, armed, duel, skirmish, statblock
from tests.support.maps import field, on_map

FIGHT = skirmish().begin().encounter
DECLARING = skirmish(pace="declared").begin().encounter
PASS = Order(action="pass")


def players(encounter, viewer=ANN, wanted=None):
    return panel.players_panel(encounter, view(encounter, viewer), wanted)


def gms(encounter, *names, page=None):
    seen = view(encounter, GM)
    return gm_panel.gms_panel(encounter, seen, [named(seen, name) for name in names], page)


def horde(size):
    return Game("quint").add(statblock("Orc"), count=size).encounter


@pytest.mark.parametrize(
    ("phase", "controls"), [("fighting", ["Join", "Status"]), ("ended", ["Status"]), ("between", ["Show the party"])]
)
def test_a_stranger_may_join_only_an_open_fight(phase, controls):
    assert labels(players(with_fight(FIGHT, phase=phase), STRANGER).controls) == controls


@pytest.mark.parametrize(
    ("encounter", "viewer", "told"),
    [
        (FIGHT, ANN, False),
        (FIGHT, BEA, True),
        (with_fighter(FIGHT, "Borin", status="down"), BEA, False),
        (skirmish().encounter, BEA, False),
    ],
)
def test_a_player_is_told_of_more_to_come_only_if_a_turn_will(encounter, viewer, told):
    assert ("more here on your turn" in players(encounter, viewer).embed.description) == told


def test_a_player_of_several_is_shown_the_one_they_want_or_else_one_who_is_up_or_standing():
    both = with_fighter(FIGHT, "Borin", player=ANN)
    fallen = with_fighter(both, "Aria", turn="done", status="down")
    others = [
        options_of(card.controls, "Another of") for card in (players(both), players(both, wanted=2), players(fallen))
    ]
    assert others == [["Borin"], ["Aria"], ["Aria"]]


def test_only_someone_who_has_written_can_edit_a_post():
    written = with_table(FIGHT, writers=(ANN,))
    assert ["Edit my last post" in labels(players(written, viewer).controls) for viewer in (ANN, BEA)] == [True, False]


@pytest.mark.parametrize(
    ("count", "menus"),
    [(25, ["Where"]), (26, ["0 to 24", "25 to 25"]), (101, ["0 to 24", "25 to 49", "50 to 74", "75 to 99"])],
)
def test_a_long_menu_is_split_and_leaves_a_row_for_back(count, menus):
    menu = Menu("where", "Where", "", "?", lambda *_: [Offer(str(n), "", "walk") for n in range(count)])
    assert labels(panel.menu_card(panel.choices_of(FIGHT, FIGHT.fight.get(1)), menu, "").controls) == [*menus, "Back"]


def test_the_gm_has_redo_only_after_an_undo():
    game = skirmish().begin()
    game.do(Damage(target="Orc", amount="1"))
    assert "Redo" not in labels(gms(game.encounter).controls)
    game.do(Rewind())
    assert "Redo" in labels(gms(game.encounter).controls)


def test_the_gms_panel_plays_an_npc_who_is_awaited_before_a_players_fighter():
    assert "For Aria…" in labels(gms(FIGHT).controls)
    assert {"For Orc…", "Resolve"} <= set(labels(gms(DECLARING).controls))
    assert "Carry on" in labels(gms(with_fight(DECLARING, stunt=1)).controls)
    assert labels(gms(with_fight(FIGHT, phase="ended")).controls) == ["Undo", "Status"]


def test_one_who_is_picked_has_their_own_menu_and_more_than_four_are_only_named():
    crowd, names = horde(5), [f"Orc {n}" for n in range(1, 6)]
    assert ["For Orc 1…" in labels(gms(crowd, *names[:n]).controls) for n in (1, 2)] == [True, False]
    assert ["unarmed" in (text := gms(crowd, *names[:n]).embed.description) or "Weapon" in text for n in (1, 2)] == [
        True,
        False,
    ]
    assert ["picked:" in gms(crowd, *names[:n]).embed.description for n in (4, 5)] == [False, True]


@pytest.mark.parametrize(
    ("size", "first", "turns"), [(19, "Orc 1", False), (20, "Foes (all)", False), (21, "Foes (all)", True)]
)
def test_twenty_fighters_fill_a_page_whose_sides_then_lead(size, first, turns):
    controls = gms(horde(size)).controls
    assert options_of(controls, "Pick fighters")[0] == first and ("Next fighters (1 of 2)" in labels(controls)) == turns


def test_the_menu_opens_at_whoever_is_picked_and_turns_round_to_the_first_page():
    crowd = horde(21)
    assert options_of(gms(crowd, "Orc 21").controls, "Pick fighters") == ["Orc 21", "Foes (all)"]
    assert "Orc 1" in options_of(gms(crowd, "Orc 21", page=2).controls, "Pick fighters")


def test_a_side_is_offered_only_while_some_of_it_are_left():
    encounter = with_fighter(with_fighter(FIGHT, "Orc", status="dead"), "Wolf", status="fled")
    assert options_of(gms(encounter).controls, "Pick fighters")[4:] == ["Party (all)"]


def test_a_games_own_effect_is_told_by_its_rule_and_any_other_as_ours():
    aria = FIGHT.fight.get(1)
    fifth, quint = (gm_panel.effects_card(SYSTEMS[game], [aria], []).controls for game in ("5e", "quint"))
    about = {name: text for rows in (quint, fifth) for name, _, text in rows[0][0].options}
    assert "advantage" in about["Prone"] and about["Bleeding"].startswith("Ours: ")
    assert (
        labels(gm_panel.effects_card(SYSTEMS["quint"], [aria], [Effect(name="Ill")]).controls)[0]
        == "Your recent effects"
    )


def test_the_setup_card_shows_a_map_only_if_there_is_one():
    assert labels(setup_controls(Game("quad").encounter)[:1]) == ["Join"]
    assert labels(setup_controls(on_map(field()).encounter)[:1]) == ["Join", "Show map"]


def turn(encounter, viewer):
    return declarations.my_turn(encounter, view(encounter, viewer))


def test_my_turn_needs_a_round_and_a_fighter_in_it():
    for encounter, viewer, saying in ((FIGHT, ANN, "No round"), (DECLARING, STRANGER, "no fighter")):
        with pytest.raises(Refusal, match=saying):
            turn(encounter, viewer)


def test_a_declared_turn_says_how_far_it_has_got():
    game = Game("any", pace="declared").add(armed(armed(any_game("Aria"), "Axe", damage="d6"), "Bow", damage="d6"), ANN)
    game.add(armed(any_game("Orc"), "Axe", damage="d6"), count=2).begin()
    assert turn(game.encounter, ANN).embed.description == "Nothing is declared yet."
    assert (
        turn(with_table(game.encounter, queued={1: PASS}), ANN).embed.description == "An order stands for this round."
    )
    steps = [
        (Wield(weapon="Bow"), ANN, "or pass the rest.", None),
        (Attack(target="Orc 1"), ANN, "until the round is played.", None),
        (TakeBack(fighter=1), ANN, "Nothing is declared yet.", "Taken back."),
        (Attack(target="Aria", by="Orc 1"), GM, "Next, **Orc 2**:", None),
    ]
    for action, user, ending, content in steps:
        entry = game.do(action, user)
        card = declarations.receipt(game.encounter, entry, user)
        assert card.embed.description.endswith(ending) and card.content == content
        assert ("Resolve" in labels(card.controls), "Start again" in labels(card.controls)) == (user == GM, not content)


def test_nothing_more_can_be_declared_while_play_is_unfinished_or_once_the_turn_is_done():
    for encounter in (with_table(DECLARING, unfinished=Unfinished()), with_fighter(DECLARING, "Aria", turn="done")):
        seen = view(encounter, ANN)
        assert not declarations.turn_card(encounter, seen, named(seen, "Aria")).controls


def test_a_rounds_card_has_the_buttons_of_the_players_whom_its_reader_knows():
    def buttons(encounter, viewer=None, undone=False):
        return labels(round_controls.controls(encounter, view(encounter, viewer), undone))

    hidden = with_fighter(with_fighter(DECLARING, "Aria", hidden=True), "Borin", status="down")
    assert buttons(hidden) == buttons(DECLARING, STRANGER) == ["My turn", "Resolve", "More"]
    assert buttons(hidden, ANN)[0] == buttons(DECLARING, GM)[0] == "Attack Orc"
    stopped = with_fight(DECLARING, stunt=1)
    assert (buttons(stopped), buttons(stopped, undone=True)) == (["Carry on", "More"], ["Resolve", "More"])
    assert not buttons(with_table(DECLARING, unfinished=Unfinished()))


def test_a_spell_menu_is_named_for_what_it_holds():
    encounter = Fight(pc("Paladin 1", spells=["Bless"]), "Goblin").encounter
    caster = encounter.fight.get(1)
    spell, feature = caster.sheet.spell("Bless"), caster.sheet.spell("Lay on Hands")
    menus = [
        casting.spell_menu(encounter, caster, known)
        for known in ([feature], [spell, feature], [spell] * 25, [spell] * 27)
    ]
    assert labels([menus]) == [
        "Use a feature",
        "Cast a spell, or use a feature",
        "Cast a spell",
        "Cast a spell (2 more by /cast)",
    ]
    with pytest.raises(Refusal, match="no saved spell"):
        casting.spell_menu(FIGHT, FIGHT.fight.get(1))


def test_a_target_menu_takes_as_many_as_the_spell_does():
    encounter = Fight(hero(spells=["Fire Bolt", "Magic Missile"]), "Goblin", "Wolf").encounter
    caster = encounter.fight.get(1)
    one, several = (casting.target_menu(encounter, caster, spell)[1] for spell in caster.sheet.spells)
    assert (one.label, one.most, several.label) == ("Pick a target", 1, "Pick one target, or several")


def test_a_spell_with_nobody_in_sight_is_refused():
    encounter = with_fighter(
        duel(taught(any_game("Zed"), "Zap", damage="d4"), any_game("Orc")).encounter, "Orc", hidden=True
    )
    zed = encounter.fight.get(1)
    with pytest.raises(Refusal, match="nobody to cast"):
        casting.target_menu(encounter, zed, zed.sheet.spells[0])


def test_next_fighters_turns_to_the_next_page_and_an_empty_fight_has_none():
    [turner] = [control for row in gms(horde(21)).controls for control in row if control.verb == "gmpanel"]
    assert turner.argument.startswith("1 ")
    empty = gms(Game("quint").encounter)
    assert empty.embed.description == "Nobody has joined." and "Next" not in str(labels(empty.controls))


def test_a_players_choices_are_those_of_the_fighter_with_their_hidden_effects():
    cursed = with_fighter(FIGHT, "Aria", effects=(Effect(name="Hex", hidden=True),))
    seen_as = named(view(cursed, ANN), "Aria")
    assert not seen_as.effects and panel.choices_of(cursed, seen_as).fighter.effects
    assert panel.choices_of(Game("quint").encounter, seen_as).fighter is seen_as


def test_a_declaration_is_read_back_with_its_prose_and_a_new_start_hands_that_back():
    game = skirmish(pace="declared").begin()
    game.do(Attack(target="Orc", say="Steel rings."), ANN)
    declaration = game.table.declared[1]
    assert declarations.read_back(declaration)[0] == "> Steel rings."
    assert len(declarations.read_back(declaration, with_prose=False)) == 1
    assert declarations.read_back(declaration.but(deeds=())) == ["▸ Left to play itself"]
    entry = game.do(TakeBack(fighter=1), ANN)
    assert declarations.receipt(game.encounter, entry, ANN).embed.description.endswith("handed back:**\nSteel rings.")


def test_the_last_declaration_of_a_round_is_told_that_it_is_played():
    game = Game("quint", pace="declared").set(autopilot=True).add(statblock("Aria"), ANN).add(statblock("Orc", hit=1))
    entry = game.begin().do(Attack(target="Orc"), ANN)
    assert declarations.receipt(game.encounter, entry, ANN).embed.description.endswith("played in the channel.")


def test_one_persons_fighters_are_declared_one_at_a_time():
    both = with_table(with_fighter(DECLARING, "Borin", player=ANN), queued={1: PASS})
    assert [round_controls.controls(e, view(e))[0][0].fighter for e in (both, DECLARING)] == [2, None]
    assert "My turn" not in labels(round_controls.controls(FIGHT, view(FIGHT)))


def test_a_gms_menu_for_a_fighter_has_their_own_choices_but_none_that_is_a_button_already():
    offered = options_of(gms(FIGHT, "Aria").controls, "For Aria")
    assert "Sheet" in offered and not {"Flee", "Surrender"} & set(offered)


def test_a_declaration_without_prose_is_read_back_without_any():
    game = skirmish(pace="declared").begin()
    game.do(Attack(target="Orc"), ANN)
    [line] = declarations.read_back(game.table.declared[1])
    assert line.startswith("▸ Aria attacks Orc")
