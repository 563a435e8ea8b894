"""On a map, a tap aims an area at a square, and it catches whoever is there."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.actions.casting import CastAgain
from rules.actions.gm import Set
from rules.choices.spells import without_asking
from rules.choices.turn import Choices
from rules.choices.verbs import action_for
from rules.core.view import view
from rules.embeds.casting import target_menu
from rules.grid import areas
from rules.grid.board import Board, Spot, spot_of
from rules.model.events import SpellCast
from rules.model.table import Button
from tests.support.fifth import FIFTH, Fight, hero
from tests.support.game import ANN


def menu(fight, spell, caster="Brenna"):
    return target_menu(fight.encounter, fight[caster], fight[caster].sheet.spell(spell))[1]


def card(fight):
    return Button(fight.encounter.id, fight.encounter.version)


def caught(fight):
    return {target.name for target in fight.event(SpellCast).targets}


@pytest.mark.parametrize("spell", ["Fireball", "Burning Hands", "Lightning Bolt", "Thunderwave", "Sleep"])
def test_each_entry_catches_just_those_whom_it_names(spell):
    fight = Fight(hero(spells=[spell]), hero("Corin"), "Ogre", "Orc", "Wolf", squares="H8 J8 K8 K7 H6")
    offered, before = menu(fight, spell), fight.encounter
    assert offered.most == 1 and len(offered.options) > 1
    for label, value, about in offered.options:
        fight.encounter = before
        fight.do(action_for(FIFTH, offered.verb, value, card(fight)), ANN)
        assert label.startswith("Aim at ")
        assert caught(fight) == {fighter.name for fighter in fight.fight.fighters if fighter.name in about}
        assert ("⚠️" in about) == bool(caught(fight) & {"Brenna", "Corin"})


def test_the_likeliest_centre_is_on_nobody_and_spares_the_friend_beside_them():
    fight = Fight(hero(spells=["Fireball"]), hero("Corin"), "Orc", "Wolf", squares="A10 N10 O6 O14")
    assert menu(fight, "Fireball").options[0][::2] == ("Aim at S10", "Catches Orc and Wolf")


def test_a_hidden_foe_moves_no_entry():
    fight = Fight(hero(spells=["Fireball"]), "Orc", "Wolf", squares="A10 O6 O14")
    fight.do(Set(target="Wolf", hidden=True))
    assert [about for _, _, about in menu(fight, "Fireball").options] == ["Catches Orc"]


def test_a_repeat_aims_afresh_and_is_not_offered_where_it_must_catch_a_friend():
    fight = Fight(hero(spells=["Shatter"]), hero("Corin"), "Ogre", "Troll", squares="A1 A2 H2 H4")
    fight.cast("Shatter", None, 1, 1, 1, 1, 1, at="H3")
    fight.passes(4)
    fight.do(Set(target="Troll", square="Z19"))
    before, ids = fight.encounter, (fight["Ogre"].id, fight["Troll"].id)
    assert Choices(fight.encounter, fight["Brenna"]).repeat.label == "Cast Shatter on Ogre"
    fight.do(CastAgain(button=card(fight), picked=ids), ANN)
    assert caught(fight) == {"Ogre"}
    fight.encounter = before
    fight.do(Set(target="Ogre", square="N1"))
    fight.do(Set(target="Corin", square="M2"))
    assert Choices(fight.encounter, fight["Brenna"]).repeat is None


@pytest.mark.parametrize(("squares", "said"), [("A10 H2 H19", True), ("A10 H6 H14", False)])
def test_typed_targets_still_work_and_the_card_says_if_no_area_holds_them(squares, said):
    fight = Fight(hero(spells=["Fireball"]), "Orc", "Wolf", squares=squares)
    fight.cast("Fireball", "Orc, Wolf", *[1] * 10)
    assert caught(fight) == {"Orc", "Wolf"}
    assert ("No one area" in fight.told) == said


@pytest.mark.parametrize(("spell", "asks"), [("Spirit Guardians", False), ("Mage Armor", False), ("Fireball", True)])
def test_a_spell_that_can_mean_only_one_thing_asks_nothing(spell, asks):
    fight = Fight(hero(spells=[spell]), hero("Corin"), "Orc", squares="A1 K9 B2")
    caster = fight["Brenna"]
    assert (
        without_asking(fight.fight, view(fight.encounter), FIFTH, caster, caster.sheet.spell(spell)) is None
    ) == asks


tokens = st.builds(Spot, st.integers(0, 9), st.integers(0, 9), st.integers(1, 3))


@given(
    st.sampled_from(["sphere", "cube", "cone", "line"]), st.sampled_from([5, 10, 15, 20]), st.lists(tokens, max_size=3)
)
def test_placings_agree_with_the_area_itself_on_open_ground(shape, size, standing):
    board, caster = Board(12, 12, ("." * 12,) * 12), Spot(5, 5)
    found = {
        at: group for group, squares in areas.placings(board, shape, size, caster, standing).items() for at in squares
    }
    for at in found if shape in ("cone", "line") else map(spot_of, board.footing(1).fits):
        cells = areas.area(board, shape, size, caster, at)
        assert found.get(at, ()) == tuple(n for n, token in enumerate(standing) if areas.caught(cells, token))


def test_the_first_entry_spares_a_friend_even_where_burning_them_would_catch_more():
    fight = Fight(
        hero(spells=["Fireball"]), hero("Corin"), "Ogre", "Troll", "Orc", "Wolf", squares="B16 C3 A2 D2 C2 Q16"
    )
    first, *others = (about for _, _, about in menu(fight, "Fireball").options)
    assert "Corin" not in first
    assert any(all(name in about for name in ("Corin", "Ogre", "Troll", "Orc")) for about in others)
