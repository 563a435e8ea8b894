"""The buttons and menus under a card, for one fighter and for a block."""

import pytest

from rules.actions.gm import Damage
from rules.actions.lifecycle import End
from rules.actions.mapping import LayMap
from rules.core.view import view
from rules.embeds.turn_controls import controls, rewinds
from rules.games.fifth.model.marks import Infliction, Mark
from rules.model.fight import Effect
from rules.model.party import Link
from rules.model.table import History, Unfinished
from tests.rules.embeds.states import labels, options_of, with_fighter, with_table
from tests.support.classes import dummy, pc
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, Game, quad, skirmish

FIGHT = skirmish().begin().encounter
STUNNED = (Effect(name="Stunned", skip=True, counting=True),)
BARBARIAN, CASTER = pc("Barbarian 1"), hero(spells=["Fire Bolt", "Bless"])


def rows_of(encounter):
    return controls(encounter, view(encounter))


def buttons(encounter):
    return {c.label: c for row in rows_of(encounter) for c in row if not c.options}


def menus(encounter):
    return [c.label for row in rows_of(encounter) for c in row if c.options]


def leaders(encounter):
    return [label for label, button in buttons(encounter).items() if button.style == "primary"]


def party(*sheets, foes=1, squares=None):
    """They are up together, each with a player of their own."""
    game, places = Game("5e").set(order="blocks"), iter(squares.split() if squares else ())
    if squares:
        game.do(LayMap(width=12, height=10))
    for number, sheet in enumerate(sheets):
        game.add(sheet, ANN + number, square=next(places, None))
    for name in ("Foe", "Fiend")[:foes]:
        game.add(dummy(name), square=next(places, None))
    return game.begin()


def having_acted(game, *names):
    encounter = game.encounter
    for name in names:
        kit = game[name].kit
        encounter = with_fighter(encounter, name, committed=True, kit=kit.but(turn=kit.turn.but(acted=True)))
    return encounter


@pytest.mark.parametrize(("current", "offered"), [(2, ["Redo"]), (3, ["Undo", "Redo"]), (4, ["Undo"])])
def test_undo_and_redo_are_offered_while_there_is_a_step_that_way(current, offered):
    assert labels([rewinds(with_table(FIGHT, history=History(oldest=2, current=current, newest=4)))]) == offered


@pytest.mark.parametrize(("recorded", "offered"), [({1: 1}, ["Show the party", "Rest the party"]), ({}, [])])
def test_an_ended_fight_leads_on_to_the_party_that_it_was_recorded_in(recorded, offered):
    game = skirmish().begin()
    game.do(End())
    assert labels(rows_of(with_table(game.encounter, link=Link(home=3, recorded=recorded)))) == offered


def test_play_that_has_broken_off_has_no_buttons():
    assert rows_of(with_table(FIGHT, unfinished=Unfinished())) == []


def test_a_won_fight_offers_to_tend_the_first_four_of_the_fallen():
    game = Fight(*(hero(name) for name in "ABCDEF"), "Goblin")
    game.do(Damage(target="A, B, C, D, E, Goblin", amount="30"))
    assert labels(rows_of(game.encounter)) == [*(f"Stabilise {name}" for name in "ABCD"), "End the fight", "More"]


@pytest.mark.parametrize(
    ("foes", "squares", "as_a_button"), [(2, None, False), (1, "A1 B1", False), (2, "A1 B1 B2", True)]
)
def test_a_casters_spells_are_a_menu_unless_the_card_has_two_already(foes, squares, as_a_button):
    encounter = party(CASTER, foes=foes, squares=squares).encounter
    assert ("Cast a spell" in buttons(encounter), len(menus(encounter))) == (as_a_button, 2)


def test_a_feature_with_a_button_needs_no_list_of_spells_except_in_a_block():
    assert labels(rows_of(party(BARBARIAN).encounter)) == ["Attack Foe", "Rage", "Dodge", "Pass", "Narrate", "More"]
    assert list(buttons(party(BARBARIAN, hero()).encounter))[:4] == [
        "Attack Foe",
        "Rage (Kit)",
        "Cast a spell",
        "Dodge",
    ]


def test_a_feature_that_a_whole_block_has_is_one_button_for_whoever_taps_it():
    found = buttons(party(BARBARIAN, BARBARIAN.but(name="Kat")).encounter)
    assert [(label, c.fighter) for label, c in found.items() if "Rage" in label] == [("Rage", None)]


def test_the_last_spell_is_offered_again_in_green_and_the_other_spells_after_it():
    game = party(CASTER, foes=2, squares="A1 B1 B2")
    found = buttons(with_fighter(game.encounter, "Brenna", last_spell="Fire Bolt", last_spell_targets=(2,)))
    assert [(c.verb, c.style) for c in found.values()][:4] == [
        ("engage", "primary"),
        ("again", "success"),
        ("spells", "secondary"),
        ("dodge", "secondary"),
    ]


def test_a_blocks_first_button_names_a_target_only_if_they_all_have_the_same():
    encounter = skirmish().set(order="blocks").begin().encounter
    assert leaders(encounter) == ["Attack Orc"]
    assert leaders(with_fighter(encounter, "Borin", last_target=4)) == ["Attack your own target"]


@pytest.mark.parametrize(("count", "first"), [(8, "Shoot Orc"), (9, "Attack or close on your own target")])
def test_a_crowd_on_a_map_is_given_no_target(count, first):
    game = Game("quad").set(order="blocks")
    game.do(LayMap(width=9, height=9))
    for number in range(count):
        game.add(quad(f"Archer {number}", weapon="Bow"), ANN + number, square=f"A{number + 1}")
    assert leaders(game.add(quad("Orc"), square="I5").begin().encounter) == [first]


def archers():
    game = Game("quad", distance=40).set(order="blocks")
    game.add(quad("Ada", weapon="Bow"), ANN).add(quad("Bo", weapon="Bow"), BEA)
    return game.add(quad("Orc")).add(quad("Wolf"), position=50).begin().encounter


def test_a_block_shares_what_each_could_do_about_their_target():
    assert list(buttons(archers())) == ["Shoot Orc", "Move toward Orc", "Pass", "Narrate", "More"]


def test_a_blocks_targets_are_placed_and_one_fighters_are_measured():
    alone = with_fighter(archers(), "Bo", effects=STUNNED)
    assert [rows_of(encounter)[-1][0].options for encounter in (archers(), alone)] == [
        (("Wolf", "4", "unhurt · at 50 ft"),),
        (("Wolf", "4", "unhurt · 50 ft away · shoot"),),
    ]


def test_someone_who_has_acted_takes_no_button_from_the_rest_and_has_their_own_to_end_the_turn():
    game = party(hero(), hero("Cole"))
    assert list(buttons(game.encounter)) == ["Attack Foe", "Dodge", "Pass", "Narrate", "More"]
    found = buttons(having_acted(game, "Brenna"))
    assert list(found) == ["Attack Foe", "End turn (Brenna)", "Dodge", "Pass", "Narrate", "More"]
    assert found["End turn (Brenna)"].fighter == game["Brenna"].id


def test_ending_the_turn_leads_once_the_whole_block_has_acted():
    found = buttons(having_acted(party(BARBARIAN, BARBARIAN.but(name="Kat")), "Kit", "Kat"))
    assert [(label, c.style) for label, c in found.items() if "End" in label] == [("End turn", "primary")]
    assert next(iter(found)) == "End turn" and "Rage" in found


def test_nothing_leads_a_block_that_can_only_pass():
    encounter = archers()
    for name in ("Ada", "Bo"):
        encounter = with_fighter(encounter, name, effects=STUNNED)
    assert list(buttons(encounter)) == ["Pass", "Narrate", "More"] and not leaders(encounter)


def test_the_dying_have_their_button_after_those_of_the_standing_and_lead_if_nobody_stands():
    game = party(hero(), hero("Cole"), hero("Dara"), foes=2, squares="A1 L1 L2 A2 K1")
    one = with_fighter(game.encounter, "Brenna", status="down", life=0)
    assert [label for label in buttons(one) if label in ("Dodge", "Death save")] == ["Dodge", "Death save"]
    assert options_of(rows_of(one), "Attack someone else") == ["Fiend", "Foe"], "the nearest to someone standing"
    both = with_fighter(with_fighter(one, "Cole", status="down", life=0), "Dara", turn="done")
    assert leaders(both) == ["Death save"]


def test_a_stance_is_left_to_more_if_it_is_too_late_for_anyone_in_the_block():
    encounter = skirmish().set(order="blocks").begin().encounter
    assert "Attack Only" in buttons(encounter)
    late = with_fighter(encounter, "Borin", attacks_made=1, committed=True)
    assert not [label for label in buttons(late) if "Only" in label]


@pytest.mark.parametrize(("dc", "label"), [(12, "Escape (DC 12)"), (14, "Escape")])
def test_a_shared_button_gives_a_figure_only_if_it_is_everyones(dc, label):
    encounter = party(hero(), hero("Cole")).encounter
    for name, escape in (("Brenna", 12), ("Cole", dc)):
        held = Effect(name="Grappled", own=Mark(terms=Infliction(name="Grappled", escape=escape)))
        encounter = with_fighter(encounter, name, effects=(held,))
    assert label in buttons(encounter)


def test_ending_the_turn_does_not_lead_a_block_in_which_a_spell_can_be_cast_again():
    game = party(hero(spells=["Healing Word"], hp=30), hero("Cole"))
    encounter = with_fighter(having_acted(game, "Brenna", "Cole"), "Cole", life=5)
    encounter = with_fighter(encounter, "Brenna", last_spell="Healing Word", last_spell_targets=(2,))
    assert "again" in [button.verb for button in buttons(encounter).values()] and not leaders(encounter)
