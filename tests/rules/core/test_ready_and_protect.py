"""Readied actions and protection, and random play with those and reactions together."""

from typing import ClassVar

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.actions.answering import Reply
from rules.actions.casting import Cast
from rules.actions.deeds import Attack, Engage, Pass
from rules.actions.gm import Afflict, Damage, Heal, PlayNpcs, Remove, Set
from rules.actions.history import Rewind
from rules.actions.mapping import LayMap
from rules.actions.moving import Walk
from rules.actions.reacting import Protect, Ready, Release, SetReaction
from rules.actions.table import SetAway
from rules.campaign import collection
from rules.core.view import view
from rules.embeds.cards import result_card
from rules.files import codec
from rules.files.fights import read_fight, write_fight
from rules.games.quad.movement import Move
from rules.games.quint.system import Quint
from rules.games.registry import SYSTEMS
from rules.model.events import Attacked, Moved
from rules.model.reaction_events import Forestalled, Interposed, Lapsed, Released
from rules.parsing.values import Column, whole
from rules.refusal import Refusal, Slip
from tests.rules.core.test_reactions import taught
from tests.support.fifth import hero
from tests.support.game import ANN, BEA, GM, Game, any_game, quad, skirmish, statblock
from tests.support.waiting import assert_someone_will_move_it_on

HIT = [10, 90, 8]


def caster(name, **spell):
    return collection.teach({name: statblock(name)}, name, "Bolt", spell or {"damage": "30", "uses": 2})


def standoff(**spell):
    """Ann's Mira is up, and then an Orc and a Witch."""
    return Game("quint").add(caster("Mira", **spell), ANN).add(statblock("Orc")).add(caster("Witch")).begin()


def now(game, name):
    return Release(fighter=game[name].id, entry=game[name].readied.entry)


def test_an_attack_with_no_dice_cannot_be_readied():
    game = Game("any").add(any_game("Bo", life=9), ANN).add(any_game("Pirate", life=9)).begin()
    game.refuses(Ready(when="attacks"), ANN, "no dice in hand")


def test_it_comes_first_and_takes_none_of_the_entered_dice():
    game = standoff()
    game.do(Ready(when="attacks"), ANN)
    game.do(Attack(target="Mira", rolled="10 90 3"), dice=HIT)
    assert [(hit.who.name, hit.damage) for hit in game.events(Attacked)] == [("Mira", 8), ("Orc", 3)]
    assert game["Mira"].readied is None


@pytest.mark.parametrize("spell", [{"damage": "30"}, {"effect": "Asleep", "skip": True, "rounds": 2}])
@pytest.mark.parametrize(("when", "deed"), [("attacks", Attack(target="Mira")), ("casts", Cast(spell="Bolt"))])
def test_one_whom_it_drops_loses_the_deed_and_spends_nothing(spell, when, deed):
    game = standoff(**spell)
    game.do(Ready(when=when, spell="Bolt", target="Witch"), ANN)
    game.do(Attack(target="Mira"), dice=[99])
    assert not game.events(Released), "the Orc is not whom she waits for"
    game.do(deed, dice=[])
    assert (game["Mira"].life, game["Witch"].spent, game.up) == (30, {}, ["Mira"]) and game.event(Forestalled)


def test_it_lapses_unspent_as_their_next_turn_starts():
    game = standoff()
    game.do(Ready(when="casts", spell="Bolt"), ANN)
    game.passes(2)
    assert (game["Mira"].readied, game["Mira"].spent, game.event(Lapsed).what) == (None, {}, "ready")


def test_their_own_words_wait_for_now_which_serves_once():
    game = standoff()
    game.do(Ready(when="the door opens", spell="Bolt", target="Witch"), ANN)
    game.do(Attack(target="Mira"), dice=[99])
    tap = now(game, "Mira")
    game.refuses(tap, BEA, "not yours")
    game.do(Set(target="Witch", life=0))
    game.do(Rewind())
    game.do(tap, ANN, [])
    assert game["Witch"].life == 0
    game.refuses(tap, GM, "no longer holds")


def test_slips_are_caught():
    game = standoff()
    for when in ("attack", "comes near"):
        with pytest.raises(Slip):
            game.do(Ready(when=when), ANN)
    with pytest.raises(Slip, match="not on Mira's side"):
        game.do(Protect(ally="Orc"), ANN)
    game.refuses(Protect(ally="Mira"), ANN, "themselves")
    game.refuses(Ready(when="casts", spell="Frost"), ANN, "saved spell")


def test_the_hidden_set_nothing_off_and_keep_their_readiness_secret():
    game = standoff()
    game.do(Ready(when="attacks"), ANN)
    game.do(Set(target="Orc", hidden=True))
    game.do(Set(target="Witch", hidden=True))
    game.do(Attack(target="Mira"), dice=[99])
    assert game["Mira"].readied
    entry = game.do(Ready(when="she turns her back"))
    card = result_card(game.encounter, entry, 0)
    assert all("Witch" not in repr(event) for event in view(game.encounter).events(entry.events))
    assert not any(control.verb == "release" for row in card.controls for control in row)


def test_a_chain_through_the_largest_fight_ends():
    game = Game("quint")
    for number in range(100):
        game.add(statblock(f"Fighter {number}", hit=1), side="ab"[number % 2])
    game.begin()
    for _ in range(99):
        game.do(Ready(when="attacks"))
    game.do(Attack(target="Fighter 0"))
    assert len(game.events(Released)) == 99


def archery(life, on_a_map=False):
    game = Game("quad", distance=70)
    squares = [{"square": "A1"}, {"square": "O1"}] if on_a_map else [{}, {}]
    if on_a_map:
        game.do(LayMap(width=20, height=5))
    game.add(quad("Wren", weapon="Bow"), ANN, **squares[0]).add(quad("Orc", life=life), **squares[1]).begin()
    game.do(Ready(when="comes near"), ANN)
    return game


@pytest.mark.parametrize("on_a_map", [False, True])
@pytest.mark.parametrize(("life", "feet"), [(7, 50), (20, 40)])
def test_an_archer_shoots_at_the_first_step_in_range_and_stops_a_charge_that_it_drops(life, feet, on_a_map):
    game = archery(life, on_a_map)
    game.do(Engage(), dice=[6, 1])
    orc = game["Orc"]
    assert game.event(Attacked).feet == 50 and game.up == ["Wren"]
    assert (orc.square == "ABCDEFGHIJK"[feet // 5] + "1") if on_a_map else (orc.position == feet)


def test_neither_a_refused_deed_nor_a_retreat_sets_it_off():
    game = Game("quad", distance=30).add(quad("Wren", weapon="Bow"), ANN).add(quad("Orc", life=1)).begin()
    game.do(Ready(when="attacks"), ANN)
    game.refuses(Attack(target="Wren"), GM, "30 ft away")
    game.passes()
    game.do(Ready(when="comes near"), ANN)
    game.do(Move(away_from="Wren", feet=5), dice=[])
    assert game.event(Moved).gap == 35


def guarded():
    """Aria and Borin each protect the other, and the Orc is up."""
    game = skirmish().begin()
    game.do(Protect(ally="Borin"), ANN)
    game.do(Protect(ally="Aria"), BEA)
    return game


def test_an_attack_is_turned_aside_once():
    game = guarded()
    game.do(Attack(target="Borin"), dice=HIT)
    assert (game["Aria"].life, game["Borin"].life, game.event(Interposed).who.name) == (22, 30, "Aria")


@pytest.mark.parametrize(
    "change",
    [Set(target="Aria", hidden=True), Set(target="Aria", life=0), Afflict(target="Aria", name="Held", skip=True)],
)
def test_never_onto_the_hidden_or_one_who_cannot_act(change):
    game = guarded()
    game.do(change)
    game.do(Attack(target="Borin"), dice=HIT)
    assert game["Borin"].life == 22


def test_nor_onto_the_attacker_and_one_who_fell_does_not_take_it_up_again():
    game = guarded()
    game.do(Attack(by="Aria", target="Borin", free=True), dice=HIT)
    game.do(Set(target="Aria", life=0))
    game.do(Heal(target="Aria", amount="5"))
    assert (game["Borin"].life, game["Aria"].protecting) == (22, None)


def test_they_must_stay_adjacent_but_need_not_be_in_the_attackers_reach():
    game = Game("quad", distance=10).add(quad("Wren"), ANN).add(quad("Pike"), BEA).add(quad("Orc")).begin()
    game.do(Set(target="Pike", position=10))
    game.refuses(Protect(ally="Pike"), ANN, "beside them")
    game.do(Set(target="Pike", position=5))
    game.do(Protect(ally="Pike"), ANN)
    game.do(Attack(by="Orc", target="Pike", free=True), dice=[6, 1])
    assert game["Wren"].life == 15
    game.do(Move(toward="Orc"), BEA)
    assert (game["Wren"].protecting, game.event(Lapsed).what) == (None, "protect")


def sheet_for(system, name):
    if system == "5e":
        return hero(name, ["Shield", "Hellish Rebuke", "Counterspell"], hp=20).putting_spell(
            hero(name, ["Scorching Ray"]).spells[0].but(name="Bolt", damage="d6", level=1)
        )
    sheet = {
        "quint": lambda: statblock(name, hit=90, dp=15),
        "quad": lambda: quad(name, life=8, weapon="Spear"),
        "any": lambda: any_game(name, life=10, attack="d20", damage="d6", defense="5"),
    }[system]()
    sheet = collection.teach({name: sheet}, name, "Bolt", {"damage": "d6"})
    return taught(sheet, defense=40 if system == "quint" else 3, armour=1)


def _reply(choice):
    return lambda game: Reply(entry=game.table.question.entry if game.table.question else 0, choice=choice)


def _now(game):
    return next((now(game, f.name) for f in game.fight.fighters if f.readied), Pass())


FIXED = (
    *(Engage(), Engage(), Engage(), Cast(spell="Bolt"), PlayNpcs(), Rewind(), Rewind(redo=True), Walk(to="A1")),
    *(
        Ready(when=when, spell=spell)
        for when in ("attacks", "casts", "comes near", "I say")
        for spell in (None, "Bolt")
    ),
    *(Protect(ally="Aria"), Protect(ally="Orc"), Remove(target="Wolf"), Set(target="Aria", hidden=True)),
    *(SetAway(away=True, member=ANN), SetReaction(fighter=2, reaction="Parry", use="never")),
)
STEPS = [_reply(0), _reply(0), _reply(1), _now, None, *(lambda game, action=action: action for action in FIXED)]


@pytest.mark.parametrize("system", ["quint", "quad", "any", "5e"])
@given(st.booleans(), st.booleans(), st.integers(0, 9), st.lists(st.sampled_from(STEPS), min_size=8, max_size=20))
def test_random_play_never_leaves_a_question_that_nobody_can_answer(system, autopilot, mapped, seed, steps):
    game = Game(system, seed).set(autopilot=autopilot, deadline=60)
    if mapped:
        game.do(LayMap(width=6, height=4))
    for name, player in (("Aria", ANN), ("Borin", BEA), ("Orc", None), ("Wolf", None)):
        game.add(sheet_for(system, name), player)
    game.begin()
    for step in steps:
        try:
            game.do(step(game)) if step else game.table.clock and game.expire()
        except Refusal:
            continue
        assert_someone_will_move_it_on(game.encounter)
        if game.table.question:  # as after a restart
            game.encounter = codec.ENCOUNTER.load(codec.ENCOUNTER.dump(game.encounter))
    for _ in range(30):
        if game.table.question:
            game.do(_reply(0)(game))
    assert game.table.question is None
    assert read_fight(write_fight(game.encounter)).fight.fighters[0].readied == game.fight.fighters[0].readied


class Channelling(Quint):
    """Every spell must be given a power."""

    casting_options: ClassVar = {"power": Column("Power", whole(1, 9))}

    def cast(self, play, caster, spell, targets, options):
        if options.get("power", 0) not in range(1, 4):
            raise Refusal("Give a power of up to 3.")
        super().cast(play, caster, spell, targets, options)


def test_a_spell_that_sets_one_off_is_judged_with_its_own_options(monkeypatch):
    monkeypatch.setitem(SYSTEMS, "quint", Channelling())
    game = standoff()
    game.do(Ready(when="casts"), ANN)
    game.passes()
    game.refuses(Cast(spell="Bolt", options={"power": 4}), saying="up to 3")
    game.do(Cast(spell="Bolt", options={"power": 3}), dice=HIT)
    assert (game["Witch"].life, game["Mira"].life) == (22, 0)


def test_the_hidden_do_not_set_off_help_either():
    game = standoff(heal="5")
    game.do(Damage(target="Mira", amount="5"))
    game.do(Ready(when="attacks", spell="Bolt"), ANN)
    game.do(Set(target="Orc", hidden=True))
    game.do(Attack(target="Mira"), dice=[99])
    assert game["Mira"].readied


def test_protection_lasts_until_the_protectors_next_turn():
    game = skirmish().begin()
    game.do(Protect(ally="Borin"), ANN)
    game.passes(2)
    assert game["Aria"].protecting == game["Borin"].id
    game.passes()
    assert game["Aria"].protecting is None


def test_a_protector_who_stands_behind_their_ally_is_still_in_reach():
    game = Game("quad").add(quad("Aria"), ANN, position=10).add(quad("Borin"), BEA, position=5)
    game.add(quad("Orc", weapon="Mace"), position=0).begin().do(Protect(ally="Borin"), ANN)
    game.passes()
    game.do(Attack(target="Borin"))
    assert game.event(Attacked).target.name == "Aria"


def test_one_whose_target_dies_by_their_own_readied_attack_may_choose_another():
    game = (
        Game("quad")
        .add(quad("Mule", life=1), side="party")
        .add(quad("Orc", weapon="Mace"))
        .add(quad("Aria"), ANN)
        .begin()
    )
    game.do(Ready(when="attacks"))
    game.do(Attack(target="Mule"), dice=[1, 6])
    assert (game["Mule"].status, game.event(Forestalled).who.name, game.up) == ("dead", "Orc", ["Orc"])
