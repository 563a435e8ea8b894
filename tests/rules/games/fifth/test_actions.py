"""Who may ask for the game's own actions, and what becomes of their turn."""

import pytest

from rules.actions.gm import Damage, Set
from rules.games.fifth.actions import LegendaryAction, RollSave, Stabilise, Wrestle, named_deed
from rules.games.fifth.model.events import DeathSaved, Saved, Tended
from rules.model.events import Passed, Revealed
from rules.model.table import Button
from tests.rules.games.fifth.staging import staged
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, CY, GM, STRANGER


def bleeding(won=False):
    """Ann's Dara is up. Bea's Corin is next, and Cy's Brenna is dying."""
    game = Fight(hero("Dara"), hero("Corin"), hero(), "Goblin")
    game.do(Damage(target="Brenna, Goblin" if won else "Brenna", amount="30"))
    return game


@pytest.mark.parametrize("hidden", [False, True])
def test_a_grapple_gives_away_one_who_was_hidden(hidden):
    game = Fight("Orc", hero())
    game.do(Set(target="Orc", hidden=hidden, life=9))
    game.do(Wrestle(hold="grapple", target="Brenna"), dice=[1, 20])
    assert (game["Orc"].hidden, len(game.events(Revealed))) == (False, hidden)


@pytest.mark.parametrize(("user", "by", "tender"), [(ANN, None, "Dara"), (BEA, None, "Corin"), (GM, "Corin", "Corin")])
def test_after_the_fight_first_aid_comes_from_the_askers_own_fighter_or_the_one_named(user, by, tender):
    game = bleeding(won=True)
    game.do(Stabilise(by=by), user)
    assert game.event(Tended).who.name == tender


@pytest.mark.parametrize("user", [CY, STRANGER])
def test_one_with_nobody_standing_gives_no_first_aid(user):
    bleeding(won=True).refuses(Stabilise(), user, "no fighter here")


@pytest.mark.parametrize("change", [Set(target="Dara", hidden=True), Set(target="Corin", player=GM)])
def test_a_gms_first_aid_comes_from_one_in_sight_and_their_own_if_they_have_one(change):
    game = bleeding(won=True)
    game.do(Set(target="Dara", npc=True))
    game.do(change)
    game.do(Stabilise())
    assert game.event(Tended).who.name == "Corin"


@pytest.mark.parametrize(("typed", "shape"), [("Wild Shape", ""), ("I wild shape into a wolf.", "wolf")])
def test_a_wild_shape_may_name_its_beast(typed, shape):
    assert named_deed(typed).shape == shape


def test_at_a_strict_table_a_player_saves_but_gives_themselves_no_advantage():
    game = Fight(hero(), "Goblin").set(trust="strict")
    game.refuses(RollSave(ability="dex", advantage=True), ANN, "only a GM may give advantage")
    game.do(RollSave(ability="dex"), ANN, dice=[10])


def test_a_gm_who_names_nobody_saves_for_whoever_is_up():
    game = Fight("Goblin", hero())
    game.do(RollSave(ability="dex"), dice=[10])
    assert game.event(Saved).who.name == "Goblin"


def test_one_who_makes_no_death_saves_is_told_why():
    game = bleeding()
    game.do(Damage(target="Goblin", amount="1"))
    staged(game, "Goblin", life=0, status="down").refuses(RollSave(by="Goblin", ability=None), saying="is not dying")
    staged(game, "Brenna", in_kit={"stable": True}).refuses(RollSave(ability=None), CY, "is stable")


def test_a_death_save_waits_for_its_turn_only_in_a_fight():
    bleeding().refuses(RollSave(ability=None), CY, "on their own turn")
    game = Fight(hero(), hero("Corin"), "Goblin", begin=False)
    game.do(Damage(target="Brenna", amount="30"))
    game.do(RollSave(ability=None), ANN, dice=[10])
    assert game.event(DeathSaved).successes == 1


@pytest.mark.parametrize(("die", "up"), [(19, "Goblin"), (20, "Brenna")])
def test_a_death_save_ends_the_turn_unless_it_revives(die, up):
    game = bleeding()
    game.passes(2)
    game.do(RollSave(ability=None), CY, dice=[die])
    assert game.up == [up]
    assert not game.events(Passed)


def test_a_legendary_action_from_an_older_card_is_refused():
    game = Fight(hero(), hero("Corin"), "Unicorn")
    button = Button(game.encounter.id, game.encounter.version)
    game.passes()
    game.refuses(LegendaryAction(button=button, fighter=game["Unicorn"].id, spell=0), saying="moved on")
