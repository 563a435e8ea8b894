"""Orders as they are read back, and whom /myturns says that a fight waits on."""

import pytest

from rules.actions.deeds import Act, Attack, Pass
from rules.actions.orders import GiveOrder
from rules.core.view import view
from rules.embeds import by_post
from rules.model.declaration import Declaration
from rules.model.events import Entry, Who
from rules.model.order_events import WordsReturned
from rules.model.table import Clock, Order, Seat, Unfinished
from tests.rules.core.test_reactions import HIT_THAT_A_PARRY_STOPS, ambush
from tests.rules.embeds.states import named, with_fighter, with_table
from tests.support.game import ANN, BEA, GM, skirmish

ARIA, BORIN, ORC = 1, 2, 3
PASS = Order(action="pass")
AWAY = Seat(away=True)
FIGHT = skirmish().begin().encounter
DECLARING = skirmish(pace="declared").begin().encounter
WON = with_fighter(with_fighter(FIGHT, "Orc", status="dead"), "Wolf", status="dead")
ALL_IN = with_table(DECLARING, queued=dict.fromkeys(range(1, 5), PASS))


def declaration(complete=True):
    return Declaration(round=1, release="", player=ANN, complete=complete)


def receipt(before, after, name="Aria", standing=False):
    seen = view(after, GM)
    entry = Entry(number=9, at=0, user=GM, events=())
    return by_post.order_receipt(before, after, entry, seen, named(seen, name), standing).content


@pytest.mark.parametrize(
    ("order", "words"),
    [
        (Order(action="attack"), "attack the obvious target"),
        (Order(action="attack", target=99, fallback=ORC, weapon="Axe"), "attack someone now gone (else Orc) with Axe"),
        (Order(action="cast", spell="Zap"), "cast Zap"),
        (Order(action="cast", spell="Zap", target=ORC, say="Ha"), "cast Zap on Orc saying “Ha”"),
        (Order(action="pass", defend_below=5), "pass but defend below 5 life"),
        (Order(action="defend", turns=3, played=1), "defend · 2 of 3 turns to go"),
    ],
)
def test_an_order_is_read_back_with_all_that_it_holds(order, words):
    encounter = with_table(FIGHT, queued={ARIA: order})
    seen = view(encounter, ANN)
    assert by_post.order_blocks(encounter, seen, seen.fighters) == [f"**Aria**\nNext turn: {words}"]


@pytest.mark.parametrize(("count", "start"), [(1, "No orders are waiting for Aria."), (2, "No orders are waiting.")])
def test_having_no_orders_names_the_fighter_who_was_asked_about(count, start):
    seen = view(FIGHT, GM)
    assert by_post.order_pages(FIGHT, seen, seen.fighters[:count])[0].description.startswith(start)


@pytest.mark.parametrize(
    ("name", "table", "note"),
    [
        ("Aria", {}, "Order taken."),
        ("Aria", {"paused": "gm"}, "Order taken. Automatic play is waiting, so it is not played yet."),
        ("Aria", {"rewound": True}, "Order taken. Automatic play is waiting, so it is not played yet."),
        ("Borin", {"paused": "gm"}, "Order taken."),
        (
            "Aria",
            {"declared": {ARIA: declaration()}},
            "Order taken, for the next round: Aria has declared for this one.",
        ),
        ("Aria", {"declared": {ARIA: declaration(complete=False)}}, "Order taken."),
    ],
)
def test_an_order_that_waits_says_why_if_its_turn_has_come(name, table, note):
    assert receipt(FIGHT, with_table(FIGHT, queued={ARIA: PASS, BORIN: PASS}, **table), name) == note


def test_an_order_that_is_played_says_whether_it_was_at_once_and_will_be_again():
    assert receipt(FIGHT, FIGHT) == "Aria was up, so that order was played at once."
    assert receipt(FIGHT, FIGHT, "Borin") == "Play went on to Borin's turn, so that order has been played."
    assert receipt(FIGHT, with_table(FIGHT, queued={ARIA: PASS.but(turns=2, played=1)})).endswith(
        ", and will be again."
    )


@pytest.mark.parametrize(
    ("say", "standing", "given_back"), [("Ha", False, True), (None, False, False), ("Ha", True, False)]
)
def test_only_the_words_of_an_order_that_is_replaced_are_given_back(say, standing, given_back):
    before, after = (with_table(FIGHT, queued={BORIN: order}) for order in (PASS.but(say=say), PASS))
    assert ("was to say" in receipt(before, after, "Borin", standing)) == given_back


def test_clearing_gives_back_the_words_of_what_went_and_shows_what_is_left():
    game = skirmish(pace="declared").begin()
    game.do(Act(what="bars the door"), ANN)
    game.do(GiveOrder(order=PASS.but(say="Later")), ANN)
    before, seen = game.encounter, view(game.encounter, ANN)

    def text(**left):
        return by_post.clearing_receipt(
            before, with_table(before, **left), seen, [named(seen, "Aria")]
        ).embed.description

    assert text(queued={}, declared={}).splitlines()[1:] == [
        "Aria's was to say: Later",
        "Aria was to say: bars the door",
    ]
    assert "was to say" not in text() and "Still waiting:" in text()


@pytest.mark.parametrize(
    ("encounter", "user", "needed", "lines"),
    [
        (FIGHT, ANN, True, ["▶️ Your move: **Aria**"]),
        (FIGHT, BEA, None, None),
        (FIGHT, GM, False, ["Waiting on Aria"]),
        (with_table(FIGHT, seats={BEA: AWAY}), BEA, False, ["🌙"]),
        (with_table(FIGHT, clock=Clock(turn=1, started=50)), ANN, True, ["▶️", "⏳ Due <t:50:R>"]),
        (with_table(FIGHT, paused="unreachable"), GM, False, ["Waiting on Aria", "Paused, as I cannot post there"]),
        (
            with_table(FIGHT, paused="idle", seats={ANN: AWAY}),
            GM,
            True,
            ["▶️ Your move, as GM: nobody is there", "Paused"],
        ),
        (with_table(FIGHT, paused="idle", seats={ANN: AWAY, BEA: AWAY}), BEA, False, ["🌙", "Paused"]),
        (WON, GM, True, ["🏁"]),
        (WON, ANN, None, None),
        (with_table(WON, seats={ANN: AWAY}), ANN, None, None),
        (
            with_table(DECLARING, clock=None),
            GM,
            True,
            ["▶️ Your move: **Orc** and **Wolf**", "Waiting on Aria and Borin"],
        ),
        (with_table(ALL_IN, clock=None), GM, True, ["▶️ Your move, as GM: the round waits for you to tap Resolve"]),
        (with_table(ALL_IN, clock=None, unfinished=Unfinished()), GM, False, []),
    ],
)
def test_myturns_lists_a_fight_for_those_who_bear_on_it_and_says_whether_they_are_needed(
    encounter, user, needed, lines
):
    wait = by_post.wait_in(encounter, user)
    if lines is None:
        assert wait is None
        return
    shown = wait.block.strip().splitlines()[1:]
    assert wait.urgency[0] != needed and len(shown) == len(lines) and all(map(str.startswith, shown, lines))


def test_myturns_puts_the_users_own_turns_first_by_their_deadlines():
    game = skirmish().begin()
    game.do(Pass(), ANN)
    others = with_table(game.encounter, seats={ANN: AWAY}, clock=Clock(turn=1, started=1))
    soon, late = (with_table(FIGHT, clock=Clock(turn=1, started=at)) for at in (50, 90))
    fights = [fight.but(channel=channel) for channel, fight in enumerate((others, FIGHT, late, soon))]
    lines = by_post.turns_pages(fights, ANN)[0].description.splitlines()
    assert [line[-1] for line in lines if "https" in line] == list("3210")
    assert by_post.turns_pages(fights, BEA)[0].description.count("https") == 1
    assert by_post.turns_pages([], ANN)[0].description == "No fight is waiting on you."


def test_an_order_that_is_dropped_says_so_and_tells_of_nobody_elses():
    events = tuple(
        WordsReturned(who=Who(id=id_, name=name), words=f"{name}s line") for id_, name in ((1, "Aria"), (2, "Borin"))
    )
    seen, entry = view(FIGHT, GM), Entry(number=9, at=0, user=GM, events=events)
    text = by_post.order_receipt(FIGHT, FIGHT, entry, seen, named(seen, "Aria"), False).content
    assert "Arias line" in text and "Borin" not in text


def test_an_open_question_waits_on_its_player_though_one_side_is_left():
    game = ambush()
    game.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS)
    assert "Aria" in by_post.wait_in(with_fighter(game.encounter, "Orc", side="party"), ANN).block
