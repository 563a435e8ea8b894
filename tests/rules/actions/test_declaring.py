"""Building a declared turn, taking it back, and what becomes of it when the fight has changed."""

import pytest

from rules import limits
from rules.actions import rehearsal
from rules.actions.casting import Cast
from rules.actions.declaring import Resolve, TakeBack
from rules.actions.deeds import Act, Attack, Engage, Pass
from rules.actions.gm import Afflict, PlayNpcs, Remove, Set, Skip
from rules.actions.history import Rewind
from rules.actions.lifecycle import End
from rules.actions.mapping import Draw
from rules.actions.moving import Walk
from rules.actions.orders import ClearOrders, GiveOrder
from rules.actions.stored import revive
from rules.actions.timers import CarryOn
from rules.core.view import view
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.order_events import OrderCancelled, WordsKept, WordsReturned
from rules.model.question import StoredAction
from rules.model.round_events import DeclarationLapsed, Retargeted, Thwarted, TurnDeclared
from rules.model.table import Order
from rules.refusal import Refusal
from tests.rules.actions.test_declared_rounds import awaited, skirmish, told, zap
from tests.rules.actions.test_slips import card
from tests.support.fifth import Fight, hero, taught
from tests.support.game import ANN, BEA, GM, Game, any_game, quad, statblock


def by_hand():
    """Aria, an Orc, Borin and a Wolf, whom the GM declares for."""
    return skirmish(autopilot=False)


def on_a_map(squares="A1 E1", *others, **aria):
    return Fight(hero("Aria", **aria), "Ogre", *others, squares=squares, begin=False).set(order="declared").begin()


def struck_by(game, name):
    return [event.target.name for event in game.events(ev.Attacked) if event.who.name == name]


def thwarted(game):
    return [(event.verb, event.keeps_safe) for event in game.events(Thwarted)]


@pytest.mark.parametrize(
    ("user", "own_button", "target", "meant"),
    [(GM, False, 4, "Aria"), (GM, True, 4, "Wolf"), (GM, False, 3, "Borin"), (ANN, False, 3, "Borin")],
)
def test_a_shared_button_at_an_npcs_friend_means_its_own_enemy(user, own_button, target, meant):
    game = by_hand()
    game.do(Engage(button=card(game)._replace(fighter=2 if own_button else None), target=target), user)
    assert [named.name for named in game.event(TurnDeclared).named] == [meant]


@pytest.mark.parametrize(("user", "public"), [(ANN, False), (GM, True)])
@pytest.mark.parametrize("earlier", [Pass(say="Mine."), GiveOrder(order=Order(action="pass", say="Mine."))])
def test_a_player_is_told_aloud_only_if_someone_else_replaced_their_turn(earlier, user, public):
    game = by_hand()
    game.do(earlier, ANN)
    game.do(Attack(target="Orc", by="Aria"), user)
    assert game.event(WordsReturned).words == "Mine." and not game.table.queued
    assert bool(game.events(DeclarationLapsed | OrderCancelled)) == bool(game.events(WordsKept)) == public


def test_a_turn_for_an_npc_that_was_left_to_itself_replaces_nothing():
    game = by_hand()
    game.do(PlayNpcs())
    game.refuses(PlayNpcs(), saying="No NPC is awaited")
    game.do(Pass(by="Orc"))
    assert not game.event(TurnDeclared).afresh


def test_one_who_is_going_on_with_a_turn_is_told_why_the_next_deed_does_not_fit():
    game = on_a_map("A1 Z1")
    game.do(Walk(toward="Ogre"), ANN)
    assert "stands" not in game.refuses(Attack(target="Ogre"), ANN, "95 ft")


def test_a_reason_that_is_the_same_either_way_is_given_once():
    game = on_a_map("A1 B1", spells=["Healing Word"])
    game.do(Attack(target="Ogre"), ANN)
    assert "stands" not in game.refuses(Cast(spell="Healing Word", target="Nobody"), ANN, "Nobody")


def test_only_a_turn_to_come_is_skipped_and_only_one_that_is_declared_is_taken_back():
    game = by_hand()
    game.refuses(TakeBack(fighter=1), ANN, "nothing declared")
    game.do(Skip(target="Aria"))
    assert awaited(game) == ["Orc", "Borin", "Wolf"]
    game.do(Set(target="Wolf", status="dead"))
    game.refuses(Skip(target="Wolf"), saying="no such turn")


def test_a_players_undo_is_an_ordinary_one_when_they_have_declared_nothing():
    by_hand().refuses(Rewind(), ANN, "GM can undo")


def test_resolve_is_good_for_its_own_round_only():
    game = by_hand()
    tap = Resolve(button=card(game))
    game.do(tap)
    game.refuses(tap, saying="has been played")


def test_clearing_standing_orders_leaves_a_declaration():
    game = by_hand()
    game.do(Pass(), ANN)
    clears = [
        ClearOrders(kind=kind).clears(game.table, game[name])
        for kind, name in ((None, "Aria"), ("standing", "Aria"), (None, "Borin"))
    ]
    assert clears == [True, False, False]
    game.do(ClearOrders(kind="standing"), ANN)
    assert game.table.declared


def test_the_next_deed_is_chosen_from_where_an_open_turn_has_got_to():
    game = on_a_map()

    def square(carry_on=False):
        return rehearsal.next_to_declare(game.encounter, SYSTEMS["5e"], game["Aria"], carry_on).fight.get(1).square

    game.do(Walk(toward="Ogre"), ANN)
    assert square() == "D1"
    game.do(Attack(target="Ogre"), ANN)
    assert (square(), square(carry_on=True)) == ("A1", "D1")
    game.do(Pass(), ANN)
    assert square(carry_on=True) == "A1"


@pytest.mark.parametrize(
    ("mishap", "say", "why"),
    [
        (Set(target="Aria", status="dead"), None, None),
        (Set(target="Aria", status="dead"), "Ha!", "fallen"),
        (Remove(target="Aria"), "Ha!", "fallen"),
        (End(), None, None),
        (Set(target="Aria", npc=True), None, "handed"),
    ],
)
def test_a_loss_that_is_plain_to_see_is_told_only_if_there_are_words_to_return(mishap, say, why):
    game = by_hand()
    game.do(Pass(say=say), ANN)
    game.do(mishap)
    assert [event.why for event in game.events(DeclarationLapsed)] == ([why] if why else [])


def test_one_who_is_down_when_their_turn_comes_gets_their_words_back():
    game = by_hand()
    game.do(Pass(say="Ha!"), ANN)
    game.do(Set(target="Aria", status="down"))
    assert game.table.declared
    game.do(Resolve())
    assert game.event(DeclarationLapsed).why == "fallen"


def test_a_redo_tells_of_a_declaration_that_was_made_since_the_undo_and_cannot_stand():
    game = by_hand()
    game.do(Pass(), ANN)
    game.do(Set(target="Aria", npc=True))
    game.do(Rewind())
    game.do(Attack(target="Orc"), ANN)
    game.do(Rewind(redo=True))
    assert game.event(DeclarationLapsed).why == "handed"


@pytest.mark.parametrize(("mishap", "gone"), [({"side": "party"}, "Orc"), ({"hidden": True}, None)])
def test_a_blow_turns_from_one_who_has_changed_sides_or_hidden(mishap, gone):
    game = by_hand()
    game.do(Attack(target="Orc"), ANN)
    game.do(Set(target="Orc", **mishap))
    game.do(Resolve())
    [turned] = (event for event in game.events(Retargeted) if event.who.name == "Aria")
    assert (turned.gone and turned.gone.name, struck_by(game, "Aria")) == (gone, ["Wolf"])


def test_one_hidden_fighter_may_still_curse_another():
    game = by_hand().add(statblock("Shade"), hidden=True).add(statblock("Spy"), side="party", hidden=True)
    game.do(Cast(spell="Hex", damage="4", target="Spy", by="Shade"))
    game.do(Resolve())
    assert not game.events(Retargeted) and game.event(ev.SpellCast).targets[0].name == "Spy"


@pytest.mark.parametrize(
    ("spell", "target", "turned_to"), [("Zap", "Orc", ["Wolf"]), ("Zap", "Wolf", []), ("Mend", "Borin", [])]
)
def test_an_order_to_cast_turns_to_another_only_for_harm_whose_target_is_gone(spell, target, turned_to):
    aria = taught(taught(statblock("Aria"), "Zap", damage="4"), "Mend", heal="4")
    game = Game("quint", pace="declared").add(aria, ANN).add(statblock("Borin"), BEA)
    game.add(statblock("Orc")).add(statblock("Wolf")).begin()
    game.do(GiveOrder(order=Order(action="cast", spell=spell), target=target), ANN)
    game.do(Set(target="Orc, Borin", status="down"))
    game.do(Resolve())
    assert [event.target.name for event in game.events(Retargeted)] == turned_to
    assert game.event(ev.SpellCast).targets[0].name == ("Wolf" if spell == "Zap" else "Borin")


def test_an_order_that_would_be_handed_back_keeps_safe_instead():
    game = on_a_map()
    game.do(GiveOrder(order=Order(action="attack", say="Charge!"), target="Ogre"), ANN)
    game.do(Draw(terrain="wall", squares="C1:C20"))
    assert ANN in game.do(Resolve()).pings
    assert thwarted(game) == [("order", True)] and not game.events(ev.OrderDropped)
    assert "Aria dodges" in told(game) and game.event(WordsReturned).words == "Charge!"


def test_a_turn_left_half_declared_ends_with_the_next_order_or_else_in_safety():
    for has_order in (False, True):
        game = on_a_map()
        game.do(Walk(toward="Ogre"), ANN)
        if has_order:
            game.do(GiveOrder(order=Order(action="attack")), ANN)
        game.do(Resolve())
        assert (struck_by(game, "Aria"), "Aria dodges" in told(game)) == (
            (["Ogre"], False) if has_order else ([], True)
        )


def test_a_deed_that_fails_ahead_of_another_is_told_of_and_the_next_is_played():
    game = on_a_map("A1 B1 A2", hero("Borin"), spells=["Healing Word"])
    game.do(Set(target="Borin", life=5))
    game.do(Cast(spell="Healing Word", target="Borin"), ANN)
    game.do(Attack(target="Ogre"), ANN)
    game.do(Remove(target="Borin"))
    game.do(Resolve())
    assert (thwarted(game), struck_by(game, "Aria")) == ([("spell", False)], ["Ogre"])


def test_a_last_deed_that_fails_with_the_action_spent_leaves_nothing_to_keep_safe_with():
    game = on_a_map("A1 B1 A2", hero("Borin"), spells=["Healing Word"])
    game.do(Set(target="Borin", life=5))
    game.do(Attack(target="Ogre"), ANN)
    game.do(Cast(spell="Healing Word", target="Borin"), ANN)
    game.do(Remove(target="Borin"))
    game.do(Resolve())
    assert thwarted(game) == [("spell", False)] and "Aria dodges" not in told(game)


def test_a_target_too_far_off_to_strike_this_turn_is_not_chased():
    game = Game("quad", pace="declared").add(quad("Aria", weapon="Mace"), ANN).add(quad("Orc")).begin()
    game.do(Attack(target="Orc"), ANN)
    game.do(Set(target="Orc", position=100))
    game.do(Resolve())
    assert (game["Aria"].position, thwarted(game)) == (0, [("attack", True)])


def test_a_second_attack_finds_another_enemy_once_the_first_has_fallen():
    game = Game("quint", pace="declared").add(statblock("Aria", attacks=2), ANN)
    game.add(statblock("Orc", dp=1)).add(statblock("Wolf")).begin()
    game.do(Attack(target="Orc"), ANN)
    game.do(Resolve(), dice=[10, 90, 8, 99, 99])
    assert struck_by(game, "Aria") == ["Orc", "Wolf"]


def test_a_round_that_is_won_halfway_is_no_longer_being_played():
    game = Game("quint", pace="declared").add(statblock("Aria"), ANN).add(statblock("Borin"), BEA)
    game.add(statblock("Orc")).begin().do(zap("Orc", 99), ANN)
    game.do(Resolve())
    assert (game.fight.decided, game.table.resolving, game.up) == (True, None, ["Borin"])


def test_closing_in_on_one_who_has_fallen_closes_in_on_another_before_the_action():
    game = on_a_map("A1 E1 A6", "Wolf")
    game.do(Engage(target=2), ANN)
    game.do(Act(what="Dodge"), ANN)
    game.do(Set(target="Ogre", status="dead"))
    game.do(Resolve())
    assert game["Aria"].square[1:] == "5" and "Aria dodges" in told(game)


@pytest.mark.parametrize("say", [None, "Ha!"])
def test_once_the_fight_is_won_the_rest_of_a_turn_is_not_thwarted_and_its_words_come_back(say):
    aria = statblock("Aria", attacks=3)
    game = Game("quint", pace="declared").add(aria, ANN).add(statblock("Orc", dp=1)).begin()
    for _ in range(3):
        game.do(Attack(target="Orc", say=say), ANN)
    game.do(Resolve(), dice=[10, 90, 8])
    assert (thwarted(game), len(game.events(WordsReturned))) == ([], 2 if say else 0)


def test_a_spell_turns_to_an_enemy_whom_no_weapon_of_its_casters_could_hurt():
    game = Game("any", pace="declared").add(any_game("Aria"), ANN).add(any_game("Orc")).add(any_game("Wolf")).begin()
    game.do(zap("Orc", 4), ANN)
    game.do(Set(target="Orc", status="fled"))
    game.do(Resolve())
    assert game["Wolf"].life == 26


def test_a_blow_at_the_last_enemy_in_sight_keeps_safe_once_they_have_hidden():
    game = Game("quint", pace="declared").add(statblock("Aria"), ANN).add(statblock("Orc")).begin()
    game.do(Attack(target="Orc"), ANN)
    game.do(Set(target="Orc", hidden=True))
    game.do(Resolve())
    assert thwarted(game) == [("attack", True)]


def test_a_round_that_fills_its_entry_is_played_on_in_the_next_and_takes_no_deed_meanwhile(monkeypatch):
    game = by_hand()
    game.do(Pass(), BEA)
    monkeypatch.setattr(limits, "ENTRY_EVENTS", 1)
    game.do(Resolve())
    assert game.table.resolving and not struck_by(game, "Orc")
    game.refuses(Pass(), BEA, "being played")
    game.refuses(TakeBack(fighter=3), BEA, "nothing declared")
    game.refuses(Rewind(), BEA, "GM can undo")
    monkeypatch.undo()
    game.do(CarryOn(), None)
    assert (game.fight.round, game.table.resolving, bool(struck_by(game, "Orc"))) == (2, None, True)


def test_an_undo_to_before_the_fight_hands_a_surprise_rounds_declaration_back():
    game = Game("quint", pace="declared").add(statblock("Aria"), ANN).add(statblock("Borin"), BEA)
    game.add(statblock("Orc")).begin(surprise="party").do(Pass(), ANN)
    game.do(Rewind())
    assert game.event(DeclarationLapsed).why == "undone"


def test_an_undo_gives_a_lapsed_declaration_back_and_a_redo_takes_it_quietly():
    game = by_hand()
    game.do(Pass(), BEA)
    game.do(Set(target="Borin", status="dead"))
    game.do(Rewind())
    assert 3 in game.table.declared
    game.do(Rewind(redo=True))
    assert 3 not in game.table.declared and not game.events(DeclarationLapsed)


def test_a_stored_action_of_a_kind_that_is_gone_is_refused():
    with pytest.raises(Refusal, match="no longer exists"):
        revive(StoredAction("rules.actions.deeds.Juggle", "{}", ANN, "action", None))


def test_a_gms_undo_is_an_ordinary_one_though_a_fighter_of_their_own_has_declared():
    game = by_hand().add(statblock("Sage"), GM)
    game.do(Set(target="Orc", life=5))
    game.do(Pass(by="Sage"))
    game.do(Rewind())
    assert game["Orc"].life == 30 and game.table.declared


def test_a_gm_declares_first_for_an_npc_whose_turn_is_begun_and_last_for_one_who_will_lose_theirs():
    game = on_a_map("A1 J1 J5 J9", "Wolf", "Goblin")
    game.do(Afflict(target="Ogre", name="Asleep", skip=True, rounds=1))
    game.do(Walk(by="Goblin", toward="Aria"))
    assert [fighter.name for fighter in view(game.encounter, GM).declarers] == ["Goblin", "Wolf", "Ogre"]
    game.do(Afflict(target="Goblin", name="Asleep", skip=True, rounds=1))
    assert awaited(game) == ["Aria", "Wolf", "Goblin"]


@pytest.mark.parametrize(("ogre", "square"), [("up", "G1"), ("dead", "A1")])
def test_closing_in_goes_on_past_another_enemy_but_never_becomes_a_blow_at_them(ogre, square):
    game = on_a_map("A1 J1 Z9", "Wolf", hp=200)
    game.do(Engage(target=2), ANN)
    game.do(Act(what="Dodge"), ANN)
    game.do(Set(target="Wolf", square="A2"))
    game.do(Set(target="Ogre", status=ogre))
    game.do(Skip())
    assert (game["Aria"].square[0], struck_by(game, "Aria")) == (square[0], [])


@pytest.mark.parametrize(("first", "struck"), [("Borin", ["Borin"]), ("Orc", ["Orc", "Wolf"])])
def test_attacks_that_are_left_look_for_an_enemy_only_if_the_first_was_at_one(first, struck):
    game = Game("quint", pace="declared").add(statblock("Aria", attacks=2, hit=200, dm=99), ANN)
    game.add(statblock("Borin", defense=0), BEA).add(statblock("Orc", defense=0)).add(statblock("Wolf")).begin()
    game.do(Attack(target=first), ANN)
    game.do(Resolve())
    assert struck_by(game, "Aria") == struck


def test_a_deed_that_is_thwarted_after_an_attack_leaves_no_action_to_keep_safe_with():
    aria = statblock("Aria", attacks=2, hit=200, dm=99)
    game = Game("quint", pace="declared").add(aria, ANN).add(statblock("Borin"), BEA).add(statblock("Orc")).begin()
    game.do(Attack(target="Borin"), ANN)
    game.do(Attack(target="Borin"), ANN)
    game.do(Set(target="Borin", life=1))
    game.do(Afflict(target="Borin", name="Bound", helpless=True))
    game.do(Resolve())
    assert thwarted(game) == [("attack", False)]
