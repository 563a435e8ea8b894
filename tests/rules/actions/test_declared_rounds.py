"""Declared rounds, on the engine."""

import pytest

from rules import limits
from rules.actions.casting import Cast
from rules.actions.declaring import Resolve
from rules.actions.deeds import Act, Attack, Engage, Hold, Leave, Pass, Wield
from rules.actions.gm import Afflict, Damage, Heal, PlayNpcs, Set, Skip
from rules.actions.history import Rewind
from rules.actions.lifecycle import End
from rules.actions.moving import Walk
from rules.actions.orders import ClearOrders, GiveOrder
from rules.actions.reacting import Protect, Ready
from rules.actions.speaking import Improvise, Speak
from rules.actions.table import Pause, Resume, SetAway
from rules.actions.timers import CarryOn
from rules.core.flow import waiting
from rules.core.view import view
from rules.embeds.cards import result_card
from rules.embeds.status import status_pages
from rules.embeds.story import tell
from rules.files.fights import read_fight, read_fight_noting, write_fight
from rules.games.quad.movement import Move
from rules.games.quint.stances import StanceTaken, TakeStance
from rules.games.registry import SYSTEMS
from rules.insight import forecast
from rules.model import events as ev
from rules.model.map_events import Walked
from rules.model.order_events import WordsReturned
from rules.model.round_events import Thwarted, TurnDeclared
from rules.model.spell import Spell
from rules.model.table import Button, Order
from tests.support.classes import dummy, pc
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, CY, GM, Game, any_game, armed, quad, statblock
from tests.support.limits import as_sent, assert_fits


def skirmish(autopilot=True, **orc):
    """Aria, an Orc, Borin and a Wolf, in that order. The foes seldom hit."""
    game = Game("quint", pace="declared").set(autopilot=autopilot)
    game.add(statblock("Aria"), ANN).add(statblock("Orc", hit=1), **orc)
    return game.add(statblock("Borin"), BEA).add(statblock("Wolf", hit=1)).begin()


@pytest.fixture
def game():
    return skirmish()


def awaited(game):
    return [fighter.name for fighter in waiting.awaited(game.fight, game.table)]


def told(game, viewer=None):
    events = view(game.encounter, viewer).events(game.log[-1].events)
    return "\n".join(tell(events, SYSTEMS[game.fight.system], digest=True).blocks)


def read_back(game):
    return list(game.event(TurnDeclared).deeds)


def zap(target, damage, **fields):
    return Cast(spell="Zap", target=target, damage=str(damage), **fields)


def test_a_declaration_rolls_nothing_changes_nothing_and_is_told_to_nobody_else(game):
    assert game.log[-1].pings == (ANN, BEA) and awaited(game) == ["Aria", "Borin"]
    fight, history = game.fight, game.table.history
    entry = game.do(Attack(target="Orc", say="Have at you! [[d20]]"), BEA, dice=[])
    assert (game.fight, game.table.history, entry.public) == (fight, history, False)
    assert not view(game.encounter, ANN).events(entry.events) and awaited(game) == ["Aria"]


def test_the_last_one_in_plays_the_round_in_initiative_order_and_calls_the_next(game):
    game.do(zap("Orc", 3, say="Second."), BEA)
    entry = game.do(zap("Orc", 2, say="First."), ANN)
    deeds = [e.who.name for e in entry.events if isinstance(e, ev.Said | ev.SpellCast | ev.Attacked)]
    assert deeds == ["Aria", "Aria", "Orc", "Borin", "Borin", "Wolf"]
    assert (game["Orc"].life, game.fight.round, entry.pings) == (25, 2, (ANN, BEA))
    assert game.table.clock.turn == entry.number and "Autopilot" not in told(game)


def test_what_could_never_work_is_refused_now_and_what_is_free_acts_at_once(game):
    game.refuses(Attack(target="Aria"), ANN, "cannot attack themselves")
    game.refuses(Attack(target="Orc", weapon="Bow"), ANN, "weapon")
    game.refuses(Attack(target="Orc", by="Borin"), ANN, "not yours")
    assert game.do(Speak(words="Hold!"), ANN).public
    game.do(Attack(target="Orc", by="Aria", free=True))
    assert game.event(ev.Attacked).free and not game.table.declared


def test_a_deed_that_fits_is_added_and_one_that_does_not_starts_afresh():
    game = Fight(hero("Aria", spells=["Healing Word"]), hero("Borin"), "Ogre", squares="A1 A2 E1", begin=False)
    game.set(order="declared", autopilot=True).begin()
    game.do(Pass(), BEA)
    game.refuses(Attack(target="Ogre"), ANN)
    game.do(Walk(toward="Ogre", say="She runs."), ANN)
    assert awaited(game) == ["Aria"], "a move alone leaves the turn open, even for the last one in"
    game.do(ClearOrders(), BEA)
    game.do(Attack(target="Ogre"), ANN)
    assert read_back(game) == ["Aria moves to D1, next to Ogre", "Aria attacks Ogre with Longsword"]
    game.do(Act(what="Dodge"), ANN)
    assert len(read_back(game)) == 1 and game.event(WordsReturned).words == "She runs."
    assert not game.log[-1].public


def test_a_turn_holds_only_so_many_deeds():
    game = Game("quad", pace="declared").add(armed(quad("Aria", weapon="Dagger"), "Long Sword"), ANN)
    game.add(quad("Orc")).begin()
    for number in range(limits.DECLARED_DEEDS):
        game.do(Wield(weapon=("unarmed", "Dagger")[number % 2]), ANN)
    game.refuses(Pass(), ANN, "at most")


def test_a_second_attack_follows_the_first_unless_it_is_declared_too():
    for second, struck in ((None, ["Orc", "Orc"]), ("Wolf", ["Orc", "Wolf"])):
        game = Game("quint", pace="declared").add(statblock("Aria", attacks=2, hit=1), ANN)
        game.add(statblock("Orc")).add(statblock("Wolf")).begin()
        for target in filter(None, ("Orc", second)):
            game.do(Attack(target=target), ANN)
        game.do(Resolve())
        assert [e.target.name for e in game.events(ev.Attacked) if e.who.name == "Aria"] == struck


def test_an_attack_follows_a_target_who_has_moved_off():
    game = Fight(hero("Aria"), "Ogre", squares="A1 B1", begin=False).set(order="declared").begin()
    game.do(Attack(target="Ogre"), ANN)
    game.do(Set(target="Ogre", square="E1"))
    game.do(Pass())
    assert game["Aria"].square == "D1" and "Ogre" in told(game) and "no longer" not in told(game)


def test_closing_in_never_becomes_a_blow_when_the_action_is_meant_for_something_else():
    game = Fight(hero("Aria"), "Ogre", squares="A1 E1", begin=False).set(order="declared").begin()
    game.do(Engage(say="She edges forward."), ANN)
    game.do(Act(what="Dodge"), ANN)
    game.do(Set(target="Ogre", square="B1"))
    game.do(Pass())
    assert "edges forward" in told(game) and "Aria dodges" in told(game) and not game.events(ev.Attacked)


def test_a_gm_still_routs_a_whole_side_at_once(game):
    game.do(Pass(say="Unsaid."), ANN)
    game.do(Leave(by="foes"))
    assert game.fight.decided and "Unsaid" in told(game, ANN)
    game.do(Rewind())
    assert awaited(game) == ["Borin"]


def test_a_surprise_round_waits_only_for_those_who_act_in_it():
    game = Game("quint", pace="declared").set(autopilot=True).add(statblock("Aria"), ANN).add(statblock("Orc", hit=1))
    game.begin(surprise="foes")
    assert game.event(ev.Attacked).surprise and (game.fight.round, awaited(game)) == (1, ["Aria"])


def test_a_target_who_is_gone_gives_way_to_a_sensible_enemy_or_the_fallback(game):
    game.do(zap("Orc", 4), BEA)
    game.do(zap("Orc", 99), ANN)
    assert "With Orc out of it, Borin turns to Wolf" in told(game) and game["Wolf"].life == 26

    game = skirmish()
    game.do(GiveOrder(order=Order(action="attack"), target="Orc", fallback="Wolf"), BEA)
    game.do(zap("Orc", 99), ANN)
    assert "Borin turns to Wolf, their fallback" in told(game)


def test_an_impossible_deed_keeps_safe_spends_nothing_and_returns_its_words():
    game = Fight(hero("Aria", spells=["Cure Wounds"]), hero("Borin"), "Ogre", begin=False)
    game.set(order="declared").begin().do(Damage(target="Borin", amount="5"))
    game.do(Cast(spell="Cure Wounds", target="Borin", say="Be whole."), ANN)
    game.do(Heal(target="Borin", amount="5"))
    slots = game["Aria"].kit.slots
    game.do(Resolve())
    assert "Aria's spell is no longer possible, so they keep safe" in told(game) and "Aria dodges" in told(game)
    assert game["Aria"].kit.slots == slots
    assert "Be whole" not in told(game) and "Be whole" in told(game, ANN)


@pytest.mark.parametrize(
    "mishap", [Damage(target="Borin", amount="99"), Afflict(target="Borin", name="Stunned", skip=True, rounds=1), End()]
)
def test_words_that_are_never_played_are_handed_back_to_their_writer_alone(game, mishap):
    game.do(Act(what="bars the door"), BEA)
    game.do(mishap)
    if game.table.declared:
        game.do(Pass(), ANN)
    assert "bars the door" in told(game, BEA) and "bars the door" not in told(game, ANN)
    assert BEA in game.log[-1].pings and not game.table.declared


def test_a_new_player_does_not_inherit_a_sealed_turn(game):
    game.do(Pass(say="A secret."), BEA)
    game.do(Set(target="Borin", player=CY))
    assert not game.table.declared and "A secret" in told(game, BEA) and "A secret" not in told(game, CY)


def test_a_stunt_stops_the_round_until_the_gm_or_the_deadline_carries_on(game):
    game.do(Improvise(say="She cuts the rope."), ANN)
    assert game.do(zap("Wolf", 4), BEA).pings == (GM,)
    assert game["Wolf"].life == 30 and not awaited(game)
    game.refuses(Resolve(), ANN, "GM")
    game.refuses(Pass(), ANN, "no turn left")
    game.do(Damage(target="Orc", amount="5"))
    game.do(Rewind())
    assert game.fight.stunt, "undoing a ruling leaves the round stopped"
    game.expire()
    assert (game["Wolf"].life, game.fight.round, game.table.seat(BEA).missed) == (26, 2, 0)


def test_undo_takes_back_one_go_and_gives_its_declarations_back(game):
    game.do(zap("Orc", 2), ANN)
    game.do(GiveOrder(order=Order(action="pass")), BEA)
    game.do(Pass(say="Too soon."), ANN)
    game.do(Rewind())
    assert (game["Orc"].life, game.fight.round, awaited(game)) == (30, 1, [])
    assert "Too soon" in told(game, ANN) and game.event(ev.Rewound).verb == "round"
    game.do(Rewind(redo=True))
    assert (game["Orc"].life, awaited(game)) == (28, ["Aria", "Borin"]) and not game.events(WordsReturned)
    game.do(Rewind())
    game.do(Speak(words="Wait."))
    assert game.fight.round == 1
    game.do(zap("Orc", 7), ANN)
    assert (game["Orc"].life, game.fight.round) == (23, 2)
    game.do(Rewind())
    game.do(GiveOrder(order=Order(action="defend")), BEA)
    assert game.fight.round == 2


def test_a_players_undo_takes_back_their_declaration(game):
    game.do(Pass(say="No, wait."), ANN)
    assert not game.do(Rewind(), ANN).public
    assert awaited(game) == ["Aria", "Borin"] and game.event(WordsReturned).words == "No, wait."


def test_a_rounds_buttons_are_good_until_it_is_played(game):
    button = Button(game.encounter.id, game.encounter.version)
    for action, user in ((Pass, ANN), (Engage, ANN), (Engage, BEA)):
        game.do(action(button=button), user)
    game.refuses(Engage(button=button), BEA, "out of date")
    game.refuses(Resolve(button=button), GM, "has been played")


def test_the_missing_get_their_default_and_are_marked_away_at_the_second_deadline(game):
    game.do(GiveOrder(order=Order(action="attack"), standing=True), BEA)
    for missed in (1, 2):
        game.do(Pass(), ANN)
        assert awaited(game) == ["Borin"]
        assert game.ring(game.encounter.turn_alarm).pings == (BEA,)
        game.expire()
        assert "Time ran out · 📜 By standing order" in told(game) and game.table.seat(BEA).missed == missed
    assert awaited(game) == ["Aria"]
    game.do(Pass(), BEA)
    assert not game.table.seat(BEA).away


def test_a_fight_that_nobody_plays_pauses(game):
    game.expire()
    assert game.table.paused == "idle" and game.table.clock is None
    game.do(Pass(), ANN)
    assert game.table.paused is None and game.table.clock and game.log[-1].pings == (BEA,)
    game.do(SetAway(away=True), ANN)
    game.do(SetAway(away=True), BEA)
    assert game.table.paused == "idle" and game.fight.round <= 4


def test_a_paused_round_waits_even_with_everyone_in(game):
    game.do(Pause())
    game.do(Pass(), ANN)
    game.do(Pass(), BEA)
    assert game.fight.round == 1
    game.do(Resume())
    assert game.fight.round == 2


def test_an_order_after_a_declaration_is_for_the_next_round_and_one_before_it_is_replaced(game):
    game.do(GiveOrder(order=Order(action="defend")), ANN)
    game.do(zap("Orc", 2), ANN)
    assert not game.table.queued
    game.do(GiveOrder(order=Order(action="pass")), ANN)
    game.do(Skip())
    assert (game["Orc"].life, game.fight.round, awaited(game)) == (28, 2, ["Borin"])


def test_the_gm_is_awaited_for_npcs_only_with_the_autopilot_off():
    game = skirmish(autopilot=False)
    assert game.log[-1].pings == (ANN, GM, BEA) and awaited(game) == ["Aria", "Orc", "Borin", "Wolf"]
    game.do(Pass(), ANN)
    game.do(Pass(), BEA)
    game.do(zap("Aria", 3))
    assert awaited(game) == ["Wolf"]
    game.do(PlayNpcs())
    assert [event.who.name for event in game.events(ev.Attacked)] == ["Wolf"] and game.fight.round == 2


def test_a_hidden_foe_is_on_no_card_until_it_strikes():
    game = skirmish(autopilot=False, hidden=True)
    opening = str(as_sent(result_card(game.encounter, game.log[-1], 0)))
    assert "the GM" in opening and "Orc" not in opening
    game.refuses(Attack(target="Orc"), ANN)
    game.do(Act(what="lurks", by="Orc"))
    game.do(Resolve())
    card = result_card(game.encounter, game.log[-1], 0)
    assert "Carry on" in str(as_sent(card)) and "Orc" not in str(as_sent(card))


def test_a_stance_is_taken_as_the_round_starts_and_a_hold_keeps_the_rest_of_the_turn(game):
    for action, user in ((TakeStance(stance="attack"), BEA), (Engage(), BEA), (Hold(), ANN), (zap("Orc", 1), ANN)):
        assert game.fight.round == 1 and game["Borin"].kit.stance == "normal"
        game.do(action, user)
    story = told(game)
    assert story.index("Borin takes Attack Only") < story.index("Orc") < story.index("Aria casts")
    assert story.index("Wolf") < story.index("Aria casts")


def test_protecting_is_declared_like_any_deed_and_a_reaction_is_automatic():
    game = Fight(hero("Aria"), hero("Borin", spells=["Shield"]), "Ogre", begin=False).set(order="declared").begin()
    game.set(deadline=0).do(Attack(target="Aria"))
    game.do(Pass(), ANN)
    game.do(Set(target="Borin", initiative=200))
    game.do(Protect(ally="Aria"), BEA, dice=[10, 4, 4])
    assert "Shield" in told(game) and game.table.question is None and game.fight.round == 2


def test_an_upgrade_keeps_a_declaration_that_still_reads_and_hands_back_one_that_does_not(game):
    game.do(Pause())
    game.do(zap("Orc", 2), ANN)
    game.do(Pass(say="Kept safe."), BEA)
    arias, borins = (declaration.but(release="0.9") for declaration in game.table.declared.values())
    [deed] = borins.deeds
    borins = borins.but(deeds=(deed.but(action=deed.action._replace(fields='{"gone": 1}')),))
    declared = {game["Aria"].id: arias, game["Borin"].id: borins}
    game.encounter = game.encounter.but(table=game.table.but(declared=declared))
    game.do(Resume())
    assert awaited(game) == ["Borin"] and "Kept safe" in told(game, BEA)
    game.do(Pass(), BEA)
    assert game["Orc"].life == 28


def test_the_order_can_change_either_way_in_mid_round():
    game = skirmish().set(order="strict")
    game.passes()
    game.set(order="declared")
    assert awaited(game) == ["Borin"]
    game.do(Pause())
    game.do(Pass(say="Later."), BEA)
    game.set(order="strict")
    assert game.up == ["Borin"] and "Later" in told(game, BEA)


def test_a_newcomer_declares_for_this_round_whatever_their_initiative(game):
    game.add(statblock("Cade"), CY, initiative=500)
    assert awaited(game) == ["Cade", "Aria", "Borin"]


def test_an_export_holds_no_declaration_and_opens_again(game):
    game.do(Pass(say="Sealed."), ANN)
    file = write_fight(game.encounter)
    assert b"Sealed" not in file
    assert awaited(Game("quint", opening=read_fight(file))) == ["Aria", "Borin"]
    assert forecast._play_out(game.encounter.but(table=forecast._on_autopilot(game.table)), game.dice, bool).decided


def test_a_round_of_the_most_fighters_is_told_whole_within_discords_limits():
    game = Game("quint", pace="declared").set(autopilot=True)
    writers = range(2**62, 2**62 + 30)
    for number in range(limits.FIGHTERS):
        sheet = statblock(f"{number:03}".rjust(limits.NAME, "*"), dp=999, attacks=2)
        game.add(sheet, writers[number] if number < len(writers) else None)
    game.begin()
    for writer in writers:
        entries = [game.do(Engage(say=f"Passage {writer}. ".ljust(limits.PROSE, "o")), writer)]
    encounters = [game.encounter]
    while game.table.unfinished:
        entries.append(game.do(CarryOn(), None))
        encounters.append(game.encounter)
    story = ""
    for encounter, entry in zip(encounters, entries, strict=True):
        card = result_card(encounter, entry, 0)
        for message in (*card.before, card):
            assert_fits(message, encounter)
            story += str(as_sent(message))
    assert all(f"Passage {writer}" in story for writer in writers) and "and more" not in story
    assert game.fight.round == 2
    game.do(Rewind())
    assert game.fight.round == 1 and len(game.table.declared) == len(writers)


def knight(classes, squares=None):
    game = Fight(squares=squares, begin=False).set(order="declared")
    here, there = squares.split() if squares else (None, None)
    game.add(pc(classes), ANN, square=here).add(dummy(), square=there).begin()
    return game


def blows(game):
    return sum(event.who.name == "Kit" for event in game.events(ev.Attacked))


@pytest.mark.parametrize(
    ("classes", "attacks", "feature", "made"),
    [("Fighter 5", 1, "Second Wind", 2), ("Fighter 5", 2, "Action Surge", 4), ("Paladin 5", 1, "Divine Smite", 2)],
)
def test_attacks_that_are_left_are_made_even_if_a_feature_was_declared_last(classes, attacks, feature, made):
    game = knight(classes)
    game.do(Damage(target="Kit", amount="5"))
    for _ in range(attacks):
        game.do(Attack(target="Foe"), ANN)
    game.do(Cast(spell=feature), ANN)
    game.do(Resolve())
    assert blows(game) == made


@pytest.mark.parametrize(("square", "made"), [("B1", 2), ("A5", 1)])
def test_one_who_strikes_and_moves_stays_where_they_chose(square, made):
    game = knight("Fighter 5", "A1 B2")
    game.do(Attack(target="Foe"), ANN)
    game.do(Walk(to=square), ANN)
    game.do(Resolve())
    walks = [event for event in game.events(Walked) if event.who.name == "Kit"]
    assert (blows(game), len(walks)) == (made, 1)


def test_a_fighters_own_effect_is_no_news_to_them():
    game = knight("Barbarian 5")
    game.do(Cast(spell="Rage"), ANN)
    game.do(Attack(target="Foe"), ANN)
    game.do(Resolve())
    assert [effect.name for effect in game["Kit"].effects] == ["Rage"]
    assert game["Kit"].news.attacks == 1 and not game["Kit"].news.effects


def test_a_deed_that_neither_fits_nor_could_start_afresh_says_both():
    game = Game("quad", pace="declared", distance=50).add(quad("Aria"), ANN).add(quad("Orc")).begin()
    game.do(Move(toward="Orc"), ANN)
    game.refuses(Attack(target="Orc"), ANN, "Nothing is left of Aria's turn. What is declared stands. Nor could")


def test_a_block_that_is_set_aside_for_declaring_is_not_shown_as_holding():
    game = skirmish().set(order="sides").set(order="declared")
    assert game["Aria"].turn == "held"
    assert "holding" not in status_pages(game.encounter, view(game.encounter), 0)[0].description


def test_a_declared_pass_is_told(game):
    game.do(Pass(), ANN)
    game.do(Pass(), BEA)
    assert [event.who.name for event in game.events(ev.Passed)] == ["Aria", "Borin"]


def test_a_stance_is_taken_once_ahead_of_every_turn(game):
    game.do(TakeStance(stance="attack"), BEA)
    game.do(zap("Orc", 1), ANN)
    game.do(Resolve())
    assert [event.who.name for event in game.events(StanceTaken | ev.SpellCast)][:2] == ["Borin", "Aria"]
    assert [event.stance for event in game.events(StanceTaken)].count("attack") == 1
    assert not game.events(Thwarted)


def test_an_entry_ends_with_the_last_speech_that_it_has_room_for(game, monkeypatch):
    monkeypatch.setattr(limits, "ENTRY_SPEECHES", 1)
    game.do(Pass(say="First."), ANN)
    game.do(Pass(say="Second."), BEA)
    assert game.event(ev.Said).words == "First."
    game.do(CarryOn(), None)
    assert game.event(ev.Said).words == "Second."


def test_a_dying_player_is_not_blamed_for_declaring_nothing():
    game = Fight(hero("Aria"), hero("Borin"), "Ogre", begin=False).set(order="declared").begin()
    game.do(Set(target="Aria", status="down"))
    entry = game.do(Skip())
    assert {event.automatic for event in entry.events if getattr(event, "who", None) == (1, "Aria")} == {"declared"}


def test_one_who_keeps_defend_only_is_not_waited_for_in_the_next_round(game):
    game.do(TakeStance(stance="defend", keep=True), BEA)
    game.do(Pass(), ANN)
    assert [fighter.name for fighter in waiting.awaited(game.fight, game.table)] == ["Aria"]


def test_the_order_of_one_who_is_down_as_the_round_ends_is_handed_back(game):
    game.do(GiveOrder(order=Order(action="attack", say="My last words")), BEA)
    game.do(Set(target="Borin", life=0, status="down"))
    game.do(Pass(), ANN)
    assert game.event(WordsReturned).words == "My last words" and not game.table.queued


def test_a_hold_is_refused_now_if_nobody_comes_after():
    game = Game("quint", pace="declared").add(statblock("Orc")).add(statblock("Aria"), ANN).begin()
    game.refuses(Hold(), ANN, "Nobody else is still to act")
    game.refuses(Hold(after="Orc"), ANN, "no turn to come")


def test_a_trigger_in_ones_own_words_is_read_back(game):
    game.do(Ready(when="the bell rings"), ANN)
    assert game.event(TurnDeclared).deeds == ("Aria readies an attack, for when: the bell rings",)


def test_a_weapon_with_no_name_is_left_out_of_what_is_read_back():
    game = Game("any", pace="declared").add(any_game("Aria", attack="d20", damage="d6"), ANN)
    game.add(any_game("Rat", defense=5)).begin().do(Attack(target="Rat"), ANN)
    assert game.event(TurnDeclared).deeds == ("Aria attacks Rat",)


def test_a_reaction_that_is_cast_is_sealed_and_comes_first():
    zap = Spell(name="Zap", takes="reaction", damage="3")
    game = Game("quint", pace="declared").set(autopilot=True).add(statblock("Orc", hit=1))
    game.add(statblock("Aria").but(spells=(zap,)), ANN).begin().do(Cast(spell="Zap", target="Orc"), ANN)
    assert game["Orc"].life == 30 and not game.log[-1].public
    game.do(Pass(), ANN)
    deeds = [event.who.name for event in game.log[-1].events if isinstance(event, ev.SpellCast | ev.Attacked)]
    assert game["Orc"].life == 27 and deeds == ["Aria", "Orc"]


def test_an_import_says_that_a_ruling_was_owed(game):
    game.do(Act(what="pulls the rug"), ANN)
    game.do(Pass(), BEA)
    [note] = read_fight_noting(write_fight(game.encounter))[1]
    assert "What comes of Aria's deed?" in note
