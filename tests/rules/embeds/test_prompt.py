"""The foot of a card: who is up, and what they should know."""

import pytest

from rules.actions.deeds import Attack
from rules.actions.gm import Damage
from rules.core.view import view
from rules.embeds import prompt
from rules.games.quint.stances import TakeStance
from rules.games.registry import SYSTEMS
from rules.model.fight import News
from rules.model.table import Order, Seat, Settings
from tests.rules.core.test_reactions import HIT_THAT_A_PARRY_STOPS, ambush
from tests.rules.embeds.states import with_fighter, with_table
from tests.support.classes import Bout, pc
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, CY, Game, duel, quad, skirmish, statblock

FIGHT = skirmish().begin().encounter


def lines(encounter):
    return [line.replace("**", "") for line in prompt.prompt_lines(encounter, view(encounter), 0)]


def who_is_up(encounter):
    return lines(encounter)[0].partition(" · ")[2]


def test_whoever_is_up_is_followed_by_the_next_who_has_yet_to_act():
    game = skirmish().begin()
    told = []
    for _ in range(4):
        told.append(who_is_up(game.encounter))
        game.passes()
    assert told == [
        "Aria is up (30/30 DP), then Borin",
        "Borin is up (30/30 DP), then Orc",
        "Orc is up, then Wolf",
        "Wolf is up",
    ]


def test_attacks_are_counted_for_someone_who_has_several_and_may_still_make_them():
    game = duel(statblock("Aria", attacks=2), statblock("Orc"))
    assert "attack 1 of 2" in who_is_up(game.encounter)
    game.do(Attack(target="Orc"), ANN, dice=[99])
    assert "attack 2 of 2" in who_is_up(game.encounter)
    bout = Bout(pc("Fighter 5"))
    bout.attack("Foe", 1)
    bout.attack("Foe", 1)
    assert who_is_up(bout.encounter) == "Kit is up (100/100 HP), then Foe"


def test_a_stance_is_named_beside_whoever_is_up_but_on_a_line_nothing_is():
    game = skirmish().begin()
    game.do(TakeStance(stance="attack"), ANN)
    assert who_is_up(game.encounter) == "Aria is up (30/30 DP, Attack Only), then Borin"
    assert "mounted" not in who_is_up(duel(quad("Ada", mounted=True), quad("Orc")).encounter)


@pytest.mark.parametrize("order", ["blocks", "sides"])
def test_a_block_says_who_in_it_has_acted(order):
    game = Game("quint").set(order=order).add(statblock("Orc"))
    game.add(statblock("Aria"), ANN).add(statblock("Borin"), BEA).add(statblock("Cole"), CY).begin().passes()
    assert lines(game.encounter) == ["▶️ Quint 1 · Aria, Borin and Cole are up, in any order · all yet to act"]
    game.passes()
    assert lines(game.encounter) == [
        "▶️ Quint 1 · Borin and Cole are up, in any order",
        "▫️ Yet to act: Borin and Cole · ✔️ Aria",
    ]
    assert len(lines(with_fighter(game.encounter, "Aria", late=True))) == 1, "a latecomer has not acted"


def test_turns_taken_one_by_one_have_no_list_of_who_has_acted():
    game = skirmish().begin()
    game.passes()
    assert len(lines(game.encounter)) == 1


def test_a_question_names_whoever_is_asked_unless_they_are_hidden():
    game = ambush()
    game.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS)
    assert who_is_up(game.encounter).startswith("Aria is asked")
    assert who_is_up(with_fighter(game.encounter, "Aria", hidden=True)).startswith("someone is asked")


@pytest.mark.parametrize(
    ("paused", "away", "told"),
    [("idle", True, "Nobody is here"), ("idle", False, "Take the turn to carry on"), ("gm", True, "Paused: no")],
)
def test_a_pause_says_what_will_end_it(paused, away, told):
    assert told in lines(with_table(FIGHT, paused=paused, seats={ANN: Seat(away=away)}))[-1]


def test_after_an_undo_a_private_order_is_said_to_wait_only_on_the_undos_own_card():
    undone = with_table(FIGHT, rewound=True)
    ordered, away = (
        with_table(undone, queued={1: Order(action="pass")}),
        with_table(undone, seats={ANN: Seat(away=True)}),
    )
    assert [prompt.is_waiting(encounter, undone=True) for encounter in (undone, ordered, away)] == [False, True, True]
    assert [prompt.is_waiting(encounter) for encounter in (undone, ordered, away)] == [False, False, True]


def test_after_an_undo_a_hidden_fighters_automatic_turn_waits_but_no_declared_round_does():
    hidden = with_fighter(FIGHT, "Aria", hidden=True, player=None)
    assert prompt.is_waiting(with_table(hidden, rewound=True, settings=Settings(autopilot=True)))
    stopped = with_fighter(skirmish(pace="declared").set(autopilot=True).begin().encounter, "Orc", turn="up")
    assert not prompt.is_waiting(with_table(stopped, rewound=True))


def test_a_side_that_is_alone_is_told_to_find_an_enemy_only_while_it_stands():
    game = skirmish().begin()
    alone = with_fighter(with_fighter(game.encounter, "Orc", side="party"), "Wolf", side="party")
    assert "There is nobody for the party to fight" in lines(alone)[0]
    for name in game.order:
        alone = with_fighter(alone, name, status="down")
    assert "The fighting has stopped" in lines(alone)[0]


@pytest.mark.parametrize(("felled", "advice"), [("Brenna, Goblin", "Anyone can heal"), ("party", "No friend is")])
def test_the_dying_can_be_helped_only_if_a_friend_is_standing(felled, advice):
    game = Fight(hero(), hero("Cole"), "Goblin")
    game.do(Damage(target=felled, amount="30"))
    assert advice in lines(game.encounter)[1]


@pytest.mark.parametrize(("sides", "rest"), [(3, []), (4, ["…and 1 more side: see `/encounter status`"])])
def test_a_roster_lists_three_sides_and_counts_the_rest(sides, rest):
    game = Game("quint")
    for side in ("red", "blue", "green", "grey")[:sides]:
        game.add(statblock(f"{side} knight"), side=side)
    assert prompt.roster(view(game.encounter))[3:] == rest


@pytest.mark.parametrize(
    ("news", "told"),
    [
        (News(attacks=2, attackers=("Orc",)), "attacked twice by Orc, unharmed"),
        (News(lost=4), "lost 4 DP"),
        (News(healed=3), "healed 3"),
    ],
)
def test_the_news_says_unharmed_only_of_someone_who_was_attacked(news, told):
    aria = FIGHT.fight.fighters[0].but(news=news)
    assert prompt.news(aria, SYSTEMS["quint"]) == f"Aria since you last acted: {told}."
