"""An action that stops at a question, and all that may happen before it is answered."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.actions import stored
from rules.actions.answering import Reply
from rules.actions.casting import Cast
from rules.actions.checks import CallCheck
from rules.actions.deeds import Attack, Engage, Pass
from rules.actions.gm import Afflict, Damage, PlayNpcs, Remove, Set, Skip
from rules.actions.history import AskToUndo, Rewind
from rules.actions.lifecycle import End
from rules.actions.orders import ClearOrders, GiveOrder
from rules.actions.speaking import Speak
from rules.actions.table import Pause, SetAway
from rules.core import harm
from rules.core.autoplay.autopilot import IfPossible
from rules.core.flow import waiting
from rules.core.play import Actor, Play
from rules.files import codec
from rules.files.traces import FightTraces
from rules.games.fifth.model.spell import FifthSpell
from rules.games.quint.system import Quint
from rules.games.registry import SYSTEMS
from rules.model.events import Rewound, UndoAsked
from rules.model.order_events import WordsReturned
from rules.model.question_events import Asked, Withdrawn
from rules.model.table import Button, Order
from rules.refusal import Refusal
from tests.support.fifth import taught
from tests.support.game import ANN, BEA, CY, DAY, GM, Game, seeded, statblock
from tests.support.waiting import assert_someone_will_move_it_on

DODGE, TAKE = 0, 1


class Asking(Quint):
    """Each of two jabs does a d6, unless its target dodges or is Warded."""

    def attack(self, play, attacker, target, blow):
        for _ in range(2):
            damage = play.dice.roll(6)
            if not any(effect.name == "Warded" for effect in target.effects):
                dodged = play.ask(target, f"{attacker.name} jabs for {damage}", ["Dodge", "Take it"]) == "Dodge"
                harm.wound(play, target, 0 if dodged else damage, attacker)


@pytest.fixture(autouse=True, scope="module")
def asking():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(SYSTEMS, "quint", Asking())
        yield


def melee(**settings):
    """An Orc and a Wolf, then Ann's Aria and Bea's Borin."""
    game = Game("quint").set(**settings).add(statblock("Orc")).add(statblock("Wolf"))
    return game.add(statblock("Aria"), ANN).add(statblock("Borin"), BEA)


def reply(game, choice, user=ANN, dice=None):
    return game.do(Reply(entry=game.table.question.entry, choice=choice), user, dice)


def awaited(game):
    return [fighter.name for fighter in waiting.awaited(game.fight, game.table)]


@pytest.fixture
def game():
    """The Orc's first jab at Aria has come up 3."""
    game = melee(deadline=DAY).begin()
    game.before = game.fight
    game.do(Attack(target="Aria", say="Die!"), dice=[3])
    return game


def test_nothing_happens_until_the_last_answer_and_no_die_is_rolled_twice(game):
    assert (game.fight, awaited(game), game.log[-1].pings) == (game.before, ["Aria"], (ANN,))
    assert [event.kind for event in game.log[-1].events] == ["asked"]
    assert reply(game, TAKE, dice=[5]).pings == (ANN,)
    assert (game.event(Asked).text, game.fight) == ("Orc jabs for 5", game.before)
    reply(game, DODGE, GM, dice=[])
    assert (game["Aria"].life, awaited(game)) == (27, ["Wolf"])
    game.do(Rewind())
    assert (game.fight, game.event(Rewound).verb, game.event(Rewound).doer) == (game.before, "attack", "Orc")


def test_only_its_player_or_a_gm_answers_and_only_once(game):
    first = Reply(entry=game.table.question.entry, choice=TAKE)
    game.refuses(first, BEA, "not yours")
    game.do(first, ANN, [5])
    game.refuses(first, ANN, "has been answered")


@pytest.mark.parametrize("deed", [Pass(), Skip(), PlayNpcs(), Attack(by="Borin", target="Orc", free=True)])
def test_other_deeds_wait(game, deed):
    game.refuses(deed, GM, "Aria's answer")


@pytest.mark.parametrize(
    ("action", "user"),
    [
        (Speak(words="Duck!"), BEA),
        (GiveOrder(order=Order(action="pass")), BEA),
        (Damage(target="Wolf", amount="1"), GM),
        (CallCheck(dice="d6", who="Borin"), GM),
    ],
)
def test_speech_orders_and_corrections_leave_the_question_and_its_clock_as_they_were(game, action, user):
    before = game.table
    entry = game.do(action, user, [])
    assert (game.table.suspended, game.table.clock) == (before.suspended, before.clock)
    assert ANN not in entry.pings and not game.events(Asked)


def test_a_correction_is_a_step_of_its_own(game):
    game.do(Damage(target="Wolf", amount="1"))
    reply(game, TAKE, dice=[5])
    reply(game, TAKE)
    game.do(Rewind())
    assert (game["Aria"].life, game["Wolf"].life) == (30, 29)


@pytest.mark.parametrize(
    ("action", "user"),
    [
        (Afflict(target="Aria", name="Warded"), GM),
        (SetAway(away=True), ANN),
        (Set(target="Aria", npc=True), GM),
    ],
)
def test_it_is_run_again_with_its_dice_once_nobody_need_be_asked(game, action, user):
    game.do(action, user, [5])
    assert (game["Aria"].life, awaited(game)) == (30, ["Wolf"])


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (Rewind(), "undone"),
        (Set(target="Orc", life=0), "impossible"),
        (Remove(target="Aria"), "impossible"),
        (End(), "impossible"),
    ],
)
def test_it_is_withdrawn_with_its_prose(game, action, why):
    game.do(action, dice=[])
    assert (game.event(Withdrawn).why, game.event(WordsReturned).words) == (why, "Die!")
    assert game.table.unfinished is None


def test_an_undo_takes_back_only_the_suspended_action_and_calls_its_doer_again(game):
    history = game.table.history
    assert game.do(Rewind()).pings == (GM,)
    assert (game.fight, game.table.history, awaited(game)) == (game.before, history, ["Orc"])
    game.do(Engage(button=Button(1, game.encounter.version, game["Orc"].id)), dice=[1])


def test_an_upgrade_withdraws_it_and_leaves_a_check_open(game, monkeypatch):
    game.do(CallCheck(dice="d6", who="Borin"))
    monkeypatch.setattr(waiting, "release", lambda: "99")
    reply(game, TAKE, dice=[])
    assert (game.event(Withdrawn).why, game["Aria"].life, awaited(game)) == ("upgrade", 30, ["Orc"])
    assert [question.fighter for question in waiting.left_open(Asking(), game.fight)] == [game["Borin"].id]


def test_its_deadline_takes_the_default_and_is_no_missed_turn(game):
    assert game.ring(DAY * 3 / 4, []).pings == (ANN,)
    game.expire([5])
    assert game.encounter.deadline == 2 * DAY
    game.expire([])
    assert (game["Aria"].life, awaited(game), game.table.seat(ANN).missed) == (30, ["Wolf"], 0)


def test_a_question_ends_a_card_of_automatic_play_and_its_answer_carries_that_on():
    game = melee(autopilot=True)
    before = game.fight
    game.begin()
    assert (game.fight.phase, game.up, awaited(game)) == ("fighting", ["Orc"], ["Aria"])
    reply(game, TAKE)
    entry = reply(game, TAKE)
    assert game["Aria"].taken and entry.continues and (game.up, awaited(game)) == (["Wolf"], ["Borin"])
    reply(game, DODGE, BEA)
    assert reply(game, DODGE, BEA).pings == (ANN,)
    game.do(Rewind())
    assert game.fight == before


def test_a_run_of_npcs_and_overdue_turns_go_on_after_it():
    for start in (lambda game: game.do(PlayNpcs()), lambda game: game.expire()):
        game = melee(order="blocks", deadline=DAY).begin()
        start(game)
        for _ in range(4):
            reply(game, DODGE, GM)
        assert awaited(game) == ["Aria", "Borin"]


def test_erasure_takes_a_suspended_action_with_it():
    user = 10**17
    game = Game("quint").add(statblock("Aria"), user).add(statblock("Borin"), BEA, "foes").begin()
    game.do(Attack(target="Borin", say="Mine"), user)
    fight, table = (
        shape.adapter.dump_python(part, mode="json")
        for shape, part in ((codec.FIGHT, game.fight), (codec.TABLE, game.table))
    )
    left = str(FightTraces(user, fight, table).table(table))
    assert "Mine" in str(table) and "Mine" not in left and str(user) not in left


def test_a_games_own_kind_of_spell_is_stored_whole():
    cast = Cast(spell="Zap", options={"level": 3}, picked=(2,), newly_saved=FifthSpell(name="Zap", level=2))
    assert stored.revive(stored.store(cast, GM, None)) == cast


def test_a_savepoint_takes_back_all_of_a_play(game):
    play = Play(game.encounter, SYSTEMS["quint"], Actor(GM), seeded(), 0)
    before = repr(vars(play))
    with IfPossible(play):
        play.change_table(paused="gm")
        play.automatic = "order"
        for changed_in_place in (value for value in vars(play).values() if isinstance(value, list | set | dict)):
            if changed_in_place is not play._places:
                getattr(changed_in_place, "extend", getattr(changed_in_place, "update", None))([(1, 1)])
        raise Refusal
    assert repr(vars(play)) == before


STEPS = [
    *(
        lambda game, n=n: Reply(entry=game.table.question.entry if game.table.question else 0, choice=n)
        for n in (0, 1, 0, 1)
    ),
    *(
        lambda game, action=action: action
        for action in (
            *(Engage(), Engage(), Pass(), PlayNpcs(), Rewind(), Rewind(redo=True), Pause()),
            *(SetAway(away=True, member=ANN), SetAway(away=False, member=ANN), Set(target="Aria", hidden=True)),
            *(Set(target="Orc", life=0), Set(target="Borin", life=0), Remove(target="Wolf")),
            GiveOrder(by="Orc", order=Order(action="attack")),
        )
    ),
    None,
]


@given(st.booleans(), st.sampled_from(["strict", "blocks"]), st.lists(st.sampled_from(STEPS), max_size=25))
def test_whatever_happens_a_question_can_be_stored_and_answered(autopilot, order, steps):
    game = melee(autopilot=autopilot, order=order, deadline=DAY).begin()
    for step in steps:
        try:
            game.do(step(game)) if step else game.table.clock and game.expire()
        except Refusal:
            continue
        assert codec.TABLE.load(codec.TABLE.dump(game.table)) == game.table
        assert game.table.question or not game.table.unfinished
        assert_someone_will_move_it_on(game.encounter)
        if question := game.table.question:
            asked = game.fight.get(question.fighter)
            assert not (asked.hidden or game.table.seat(asked.player).away)
            assert game.encounter.deadline or game.table.paused


def test_an_answer_that_comes_after_the_last_question_is_refused(game):
    reply(game, DODGE)
    last = Reply(entry=game.table.question.entry, choice=DODGE)
    game.do(last, ANN)
    game.refuses(last, ANN, "has been answered")


def test_a_second_question_in_the_same_words_is_asked_afresh(game):
    entry = reply(game, TAKE, dice=[3])
    assert (game.event(Asked).text, game.table.question.entry) == ("Orc jabs for 3", entry.number)


def test_a_redo_does_not_withdraw_it(game):
    game.refuses(Rewind(redo=True), saying="nothing to redo")


def ordered_jab():
    game = melee().begin()
    game.do(GiveOrder(by="Orc", order=Order(action="attack"), target="Aria"), dice=[3])
    return game


def test_a_question_that_a_correction_has_reworded_is_asked_again():
    game = ordered_jab()
    game.do(Set(target="Orc", name="Grub"), dice=[])
    assert game.event(Asked).text == "Grub jabs for 3"


@pytest.mark.parametrize("mishap", [Set(target="Orc", life=0), Set(target="party", side="foes")])
def test_an_automatic_turn_is_withdrawn_if_its_fighter_falls_or_has_no_enemy_left(mishap):
    game = ordered_jab()
    game.do(mishap, dice=[])
    assert game.event(Withdrawn).why == "impossible"


@pytest.mark.parametrize(("cleared", "life", "up"), [(False, 27, "Wolf"), (True, 30, "Orc")])
def test_an_ordered_turn_goes_on_only_while_its_order_stands(cleared, life, up):
    game = ordered_jab()
    if cleared:
        game.do(ClearOrders(by="Orc"))
    for choice in (TAKE,) if cleared else (TAKE, DODGE):
        reply(game, choice)
    assert (game["Aria"].life, game.up, bool(game.events(Withdrawn))) == (life, [up], cleared)


def test_taking_back_a_hidden_fighters_wordless_action_names_nobody():
    game = melee().begin()
    game.do(Set(target="Orc", hidden=True))
    game.do(Attack(target="Aria"))
    game.do(AskToUndo(), ANN)
    assert (game.event(UndoAsked).doer, game.event(UndoAsked).verb) == (None, "step")
    game.do(Rewind())
    assert game.event(Withdrawn).doer is None and not game.events(WordsReturned)


def test_one_with_an_attack_left_has_a_whole_deadline_from_the_last_answer():
    game = Game("quint").set(deadline=DAY).add(statblock("Orc", attacks=2)).add(statblock("Aria"), ANN).begin()
    game.do(Attack(target="Aria"))
    reply(game, DODGE)
    game.now = 500
    reply(game, DODGE)
    assert (game.up, game.encounter.deadline) == (["Orc"], DAY + 500)


def test_all_of_a_block_have_missed_the_deadline_though_a_question_holds_up_the_first():
    game = Game("quint", pace="post").add(statblock("Aria"), ANN).add(statblock("Borin"), BEA)
    game.add(statblock("Cade"), CY, "foes").begin()
    game.do(GiveOrder(order=Order(action="attack"), standing=True), ANN)
    game.expire()
    assert (awaited(game), [game.table.seat(user).missed for user in (ANN, BEA, CY)]) == (["Cade"], [1, 1, 0])


def test_a_games_own_question_is_still_asked_of_one_who_has_a_ward():
    aria = taught(statblock("Aria"), "Parry", takes="reaction", defense=30)
    game = Game("quint").add(statblock("Orc")).add(aria, ANN).begin()
    game.do(Attack(target="Aria"), dice=[3, 5])
    assert game.event(Asked).text == "Orc jabs for 3"
    reply(game, TAKE, dice=[])
    reply(game, DODGE, dice=[])
    assert game["Aria"].life == 27


def test_an_answer_that_only_leads_to_another_question_is_no_part_of_the_step_before():
    game = melee(autopilot=True).begin()
    assert reply(game, TAKE).continues is None
