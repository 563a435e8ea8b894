"""Parries, blocks and wards, in the games that print none."""

import json
from random import Random

import pytest

from rules.actions.answering import Reply
from rules.actions.casting import Cast
from rules.actions.deeds import Attack
from rules.actions.gm import Afflict, Damage
from rules.actions.history import AskToUndo, Rewind
from rules.actions.lifecycle import End, Open
from rules.actions.reacting import Protect, Ready, SetReaction
from rules.actions.table import SetAway
from rules.actions.timers import CarryOn
from rules.campaign import collection
from rules.choices.turn import Choices
from rules.dice import QuickDice
from rules.files import codec
from rules.files.fights import read_fight_noting, write_fight
from rules.games.quint.stances import TakeStance
from rules.games.registry import SYSTEMS
from rules.insight.forecast import forecast
from rules.model.events import Attacked, Rewound, SpellCast, UndoAsked
from rules.model.question_events import Asked
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, Game, any_game, quad, quint, statblock
from tests.support.panel import in_the_panel

HIT_THAT_A_PARRY_STOPS = [10, 35, 8]


def taught(sheet, spell="Parry", **options):
    return collection.teach({sheet.name: sheet}, sheet.name, spell, {"takes": "reaction"} | options)


def ambush(player=ANN, settings=None, **ward):
    """An Orc with two attacks is up, against Aria, whose Defense is 20."""
    aria = taught(quint("Aria"), **(ward or {"defense": 30}))
    game = Game("quint").add(statblock("Orc", attacks=2)).add(aria, player, "party")
    return (game.set(**settings) if settings else game).begin()


def answer(game, label, dice=(), user=ANN):
    question = game.table.question
    [choice] = [n for n, offer in enumerate(question.answers) if offer.label.startswith(label)]
    return game.do(Reply(entry=question.entry, choice=choice), user, dice)


def test_the_question_shows_the_rolls_but_no_damage_and_the_parry_lasts_for_that_attack():
    game = ambush()
    assert game.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS).pings == (ANN,)
    assert [line.label for line in game.event(Asked).working] == ["To hit", "Defense"]
    assert [offer.label for offer in game.table.question.answers] == ["Parry", "Decline"]
    answer(game, "Parry")
    assert (game.event(Attacked).outcome, game["Aria"].life, game["Aria"].effects) == ("defended", 30, ())
    game.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS)
    assert (game["Aria"].life, game.table.question) == (22, None), "there is one reaction between turns"
    game.passes()
    game.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS)
    assert game.table.question


@pytest.mark.parametrize(("dice", "life"), [([90], 30), ([10, 15], 30), ([10, 51, 8], 22)])
def test_nobody_is_asked_unless_it_would_change_the_result(dice, life):
    game = ambush()
    game.do(Attack(target="Aria"), dice=dice)
    assert (game.table.question, game["Aria"].life, game["Aria"].reacted) == (None, life, False)


def test_defend_only_doubles_a_parry_and_a_hit_that_it_cannot_stop_is_rolled_once(monkeypatch):
    game = ambush()
    tried = []
    monkeypatch.setattr(SYSTEMS["quint"], "cast", lambda *arguments: tried.append(arguments))
    game.do(Attack(target="Aria"), dice=[10, 51, 1])
    assert not tried
    monkeypatch.undo()
    game = ambush()
    game.do(TakeStance(stance="defend"), ANN)
    game.do(Attack(target="Aria"), dice=[10, 99, 1])
    assert game.table.question


def test_declining_keeps_the_reaction_and_one_undo_takes_it_all_back():
    game = ambush()
    before = game.fight
    game.do(Attack(target="Aria", rolled="10 35 8"), dice=[])
    answer(game, "Decline")
    assert (game["Aria"].life, game["Aria"].reacted) == (22, False)
    game.do(Rewind())
    assert game.fight == before


def test_casting_it_answers_the_question_but_is_refused_with_no_attack():
    game = ambush()
    game.refuses(Cast(spell="Parry"), ANN, "lasts for one attack")
    game.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS)
    game.refuses(Cast(spell="parry"), BEA, "Aria's answer, which their player or a GM can give")
    game.do(Cast(spell="parry"), ANN, [])
    assert game.event(Attacked).outcome == "defended"


def test_armour_with_rounds_spends_a_use_and_stays():
    game = ambush(spell="Ward", armour=3, rounds=1, uses=2)
    game.do(Attack(target="Aria"), dice=[10, 90, 8])
    answer(game, "Ward (2 uses left)")
    game.do(Attack(target="Aria"), dice=[10, 90, 8])
    assert (game["Aria"].life, game["Aria"].spent) == (20, {"ward": 1})


@pytest.mark.parametrize(("chance_roll", "life"), [(60, 30), (61, 22)])
def test_its_own_chance_is_rolled_only_once_it_is_chosen_and_never_from_entered_dice(chance_roll, life):
    game = ambush(defense=30, chance=60)
    game.do(Attack(target="Aria", rolled="10 35 8 1"), dice=[])
    answer(game, "Parry", [chance_roll])
    assert (game["Aria"].life, game["Aria"].reacted) == (life, True)


@pytest.mark.parametrize(
    ("player", "settings", "life"),
    [
        (None, {}, 30),
        (ANN, {"reactions": "auto"}, 30),
        (ANN, {"deadline": 3_600}, 30),
        (ANN, {"reactions": "off"}, 22),
    ],
)
def test_who_is_not_asked(player, settings, life):
    game = ambush(player, settings)
    game.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS)
    assert (game.table.question, game["Aria"].life) == (None, life)


@pytest.mark.parametrize(("use", "life"), [("always", 30), ("never", 22)])
def test_a_standing_choice_settles_an_open_question_and_outlives_an_undo(use, life):
    game = ambush()
    game.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS)
    choice = SetReaction(fighter=game["Aria"].id, reaction="parry", use=use)
    game.refuses(choice, BEA, "not yours")
    game.do(choice, ANN, [])
    assert (game.table.question, game["Aria"].life) == (None, life)
    game.do(Rewind())
    game.do(SetAway(away=True), ANN)
    game.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS)
    assert game["Aria"].life == life


def test_the_deadline_uses_it():
    game = ambush(settings={"deadline": 60})
    game.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS)
    game.expire([])
    assert (game["Aria"].life, game["Aria"].reacted, game.table.seat(ANN).missed) == (30, True, 0)


def test_the_sleeping_have_no_reaction():
    game = ambush(spell="Block", armour=5)
    game.do(Afflict(target="Aria", name="Asleep", skip=True))
    game.do(Attack(target="Aria"), dice=[10, 90, 8])
    assert (game.table.question, game["Aria"].life) == (None, 22)


def test_any_other_is_cast_out_of_turn_once_and_ends_nobodys_turn():
    game = ambush(spell="Riposte", damage="3")
    game.do(Cast(spell="Riposte", target="Orc"), ANN)
    assert (game["Orc"].life, game.up, game.event(SpellCast).notes) == (27, ["Orc"], ("reaction",))
    game.refuses(Cast(spell="Riposte", target="Orc"), ANN, "no reaction")
    game.passes()
    game.do(Cast(spell="Riposte", target="Orc"), ANN)
    assert game.up == ["Aria"]


def test_in_quad_a_parry_can_turn_the_exchange_and_a_block_serves_an_attacker_who_loses():
    game = Game("quad").add(quad("Orc")).add(taught(quad("Wren"), defense=2), ANN).begin()
    game.do(Attack(target="Wren"), dice=[4, 3])
    answer(game, "Parry")
    assert (game["Wren"].life, game["Orc"].life) == (20, 19)
    game = Game("quad").add(taught(quad("Wren"), "Block", armour=2), ANN).add(quad("Orc")).begin()
    game.do(Attack(target="Orc"), ANN, [1, 6])
    answer(game, "Block")
    assert game["Wren"].life == 17


def test_in_any_game():
    orc, wren = any_game("Orc", attack="d20", damage="d6"), taught(any_game("Wren", defense="12"), defense=2)
    game = Game("any").add(orc).add(wren, ANN).begin()
    game.do(Attack(target="Wren"), dice=[13, 4])
    answer(game, "Parry")
    assert game.event(Attacked).outcome == "miss"


@pytest.mark.parametrize(("system", "name"), [("quint", "Duellist"), ("quad", "Cutpurse")])
def test_a_ready_made_parry_is_no_spell_for_the_turns_card(system, name):
    [sheet] = [sheet for sheet in SYSTEMS[system].ready_made if sheet.name == name]
    game = Game(system).add(sheet, ANN).add(SYSTEMS[system].foes[0]).begin()
    assert sheet.spell("Parry").is_ward and not Choices(game.encounter, game[name]).spells


def test_the_forecast_plays_them():
    def chance(**settings):
        encounter = ambush(settings=settings, defense=79).encounter
        return forecast(encounter, QuickDice(Random(1)), lambda: False, 150).chance

    assert chance(reactions="ask") > chance(reactions="off") + 0.2


@pytest.mark.parametrize(("chosen", "next_fights"), [(None, "ask"), ("off", "off"), ("auto", "auto")])
def test_a_fight_from_before_them_has_them_off_and_hands_on_only_what_a_gm_chose(chosen, next_fights):
    game = ambush()
    stored = json.loads(codec.TABLE.dump(game.table)) | {"format": 2}
    del stored["data"]["settings"]["reactions"]
    game.encounter = game.encounter.but(table=codec.TABLE.load(json.dumps(stored)))
    assert game.table.settings.reactions == "off"
    if chosen:
        game.set(reactions=chosen)
    game.do(End())
    later = Game("quint", opening=Open(system="quint", carry=True, previous=game.encounter))
    assert later.table.settings.reactions == next_fights


@pytest.mark.parametrize(("effect", "alert"), [({}, True), ({"skip": True}, False), ({"helpless": True}, False)])
def test_only_an_effect_that_stops_them_acting_stops_them_being_alert(effect, alert):
    game = ambush()
    game.do(Afflict(target="Aria", name="Hexed", **effect))
    assert SYSTEMS["quint"].is_alert(game.fight, game["Aria"]) == alert


def test_a_ward_that_would_make_no_difference_is_not_offered():
    game = ambush(spell="Ward", does="resists piercing", rounds=1)
    game.do(Attack(target="Aria"), dice=[10, 90, 8])
    assert (game.table.question, game["Aria"].life) == (None, 22)


def test_one_who_may_only_attack_has_no_reaction_and_no_spell():
    game = ambush()
    aria = game["Aria"].but(kit=game["Aria"].kit.but(stance="attack"))
    assert not SYSTEMS["quint"].can_react(game.fight, aria) and not SYSTEMS["quint"].may_cast(aria)


def test_the_clock_does_not_carry_on_past_a_question_and_its_doer_is_offered_no_deed():
    game = ambush()
    game.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS)
    game.refuses(CarryOn(), None, "Nothing is due")
    assert "Flee" not in in_the_panel(game, "Orc")


def test_a_request_to_undo_is_about_a_correction_that_came_after_the_question():
    game = ambush()
    game.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS)
    game.do(Damage(target="Orc", amount="1"))
    game.do(AskToUndo(), ANN)
    assert game.event(UndoAsked).verb == "damage"


def test_a_parry_is_offered_against_a_blow_that_would_kill():
    game = Game("quint").add(statblock("Orc", dm=90)).add(taught(quint("Aria"), defense=30), ANN).begin()
    game.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS)
    answer(game, "Parry")
    assert game["Aria"].life == 30


def test_a_blow_that_does_no_harm_is_not_answered():
    game = Fight("Ogre", hero(spells=["Hellish Rebuke"]))
    game.attack("Brenna", 2)
    assert game.table.question is None and not game.events(SpellCast)


def test_a_casting_that_is_no_answer_is_told_how_to_give_one():
    game = ambush()
    game.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS)
    game.refuses(Cast(spell="Parry", say="Not today"), ANN, "so first tap Parry or Decline")


def _guarded():
    """Borin is up, and then an Orc, and then Aria, who has a parry."""
    game = Game("quint").add(statblock("Borin"), BEA).add(statblock("Orc"))
    return game.add(taught(quint("Aria"), defense=30), ANN).begin()


def test_the_dice_that_were_shown_stand_though_a_correction_takes_away_what_came_before():
    game = _guarded()
    game.do(Ready(when="attacks"), BEA)
    game.do(Attack(target="Aria"), dice=[45, 90, 3, *HIT_THAT_A_PARRY_STOPS])
    assert game.event(Asked).lead_up == ("Borin's readied action comes first, and is told with the answer.",)
    game.do(Afflict(target="Borin", name="Stun", skip=True, rounds=1), dice=[])
    answer(game, "Decline")
    assert (game["Aria"].life, game["Orc"].life) == (22, 30)


def test_a_protector_who_is_asked_is_told_why():
    game = Game("quint").add(taught(quint("Aria"), defense=30), ANN).add(statblock("Orc"))
    game.add(statblock("Borin"), BEA).begin().do(Protect(ally="Borin"), ANN)
    game.do(Attack(target="Borin"), dice=HIT_THAT_A_PARRY_STOPS)
    assert game.event(Asked).lead_up == ("Aria has stepped in front of Borin.",)


def test_a_correction_that_settles_a_question_is_not_undone_as_the_attackers():
    game = ambush()
    game.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS)
    game.do(Afflict(target="Aria", name="Stun", skip=True))
    game.do(Rewind())
    assert (game.event(Rewound).doer, game.event(Rewound).verb) == (None, "effect")


def test_an_import_says_that_a_question_was_open():
    game = ambush()
    game.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS)
    [note] = read_fight_noting(write_fight(game.encounter))[1]
    assert "Orc is about to hit Aria" in note and "has not happened" in note
