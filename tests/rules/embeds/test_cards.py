"""The card that answers an action: whom it calls, what it keeps private, and the buttons that follow from it."""

import pytest

from rules.actions.casting import Cast
from rules.actions.declaring import Resolve
from rules.actions.deeds import Act, Attack, Pass
from rules.actions.gm import Damage, PlayNpcs
from rules.actions.history import Rewind
from rules.actions.reacting import Ready
from rules.actions.speaking import Speak
from rules.embeds.cards import late_card, opens_a_round, receipt_card, result_card, secret_card
from rules.model import events as ev
from rules.model.check import CheckRow, RollCall
from rules.model.declaration import RoundCard
from rules.model.fight import News
from rules.model.table import Seat, Settings
from tests.rules.core.test_reactions import HIT_THAT_A_PARRY_STOPS, ambush
from tests.rules.embeds.states import labels, with_fight, with_fighter, with_table
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, GM, Game, any_game, armed, skirmish, statblock

FIGHT = skirmish().begin().encounter
DECLARING = skirmish(pace="declared").begin().encounter
ARIA, BORIN, ORC = ev.Who(1, "Aria"), ev.Who(2, "Borin"), ev.Who(3, "Orc")
NOW = FIGHT.version
ATTACKED = News(attacks=1, attackers=("Orc",), lost=3)


def entry(*events, number=NOW, **fields):
    return ev.Entry(number=number, at=0, user=None, events=events or (ev.Passed(who=ORC),), **fields)


def last_card(game):
    return result_card(game.encounter, game.log[-1], 0)


def buttons(encounter, *events):
    return labels(result_card(encounter, entry(*events), 0).controls)


def rewound(verb="attack", redo=False):
    return ev.Rewound(redo=redo, entry=1, verb=verb, doer=None)


@pytest.mark.parametrize(("number", "stunt", "opens"), [(5, None, True), (6, None, False), (5, 1, False)])
def test_only_the_entry_that_calls_for_declarations_opens_a_round(number, stunt, opens):
    assert opens_a_round(with_table(DECLARING, round_card=RoundCard(entry=5, round=1, stunt=stunt)), number) == opens


@pytest.mark.parametrize(
    ("pings", "told", "newest", "called", "has_buttons"),
    [
        ((ANN, BEA), (), False, (ANN,), True),
        ((BEA,), (), False, (), False),
        ((BEA,), (BEA,), False, (BEA,), False),
        ((BEA,), (), True, (), True),
    ],
    ids=["still awaited", "no longer awaited", "given news", "the latest"],
)
def test_a_late_card_calls_only_those_whom_it_still_concerns(pings, told, newest, called, has_buttons):
    encounter = with_table(FIGHT, outbox=(NOW,) if newest else (NOW, NOW + 1))
    card = late_card(encounter, entry(pings=pings, told=told), 0)
    assert (card.pings, bool(card.controls)) == (called, has_buttons)


def test_a_late_card_from_before_a_declared_round_leaves_the_calling_to_the_rounds_own():
    opened = DECLARING.table.round_card.entry
    encounter = with_table(DECLARING, outbox=(opened - 1, opened))
    assert [late_card(encounter, entry(number=n, pings=(ANN,)), 0).pings for n in (opened - 1, opened)] == [(), (ANN,)]


def test_a_secret_card_has_only_the_secrets_and_goes_only_to_someone_who_may_know_them():
    mixed = entry(ev.Passed(who=ARIA), ev.Passed(who=ORC, secret=True))
    card = secret_card(FIGHT, mixed, GM, 0)
    assert (card.embed.title, card.embed.description, card.controls) == ("Orc passes", None, [])
    assert secret_card(FIGHT, mixed, ANN, 0) is None and secret_card(FIGHT, entry(), GM, 0) is None


def test_a_secret_card_has_the_turn_of_a_hidden_fighter_who_is_up():
    card = secret_card(with_fighter(FIGHT, "Aria", hidden=True), entry(ev.Passed(who=ORC, secret=True)), GM, 0)
    assert "**Aria** is up" in card.embed.description and "Attack Orc" in labels(card.controls)


def test_a_receipt_tells_the_result_if_its_reader_may_know_of_one():
    secret = entry(ev.Passed(who=ORC, secret=True))
    assert receipt_card(FIGHT, secret, GM, 0).embed.title == "Orc passes"
    assert receipt_card(FIGHT, secret, ANN, 0).content == "Done."


def test_a_declared_rounds_story_leaves_the_next_rounds_name_and_its_now_to_that_rounds_card():
    game = skirmish(pace="declared").begin()
    game.do(Ready(by="Wolf", when="the bell rings"))
    game.do(Resolve())
    card = last_card(game)
    [story] = card.before
    assert "Quint 2" in card.embed.description and "Quint 2" not in story.embed.description
    assert "Now: Wolf's attack" in labels(card.controls) and "Now: Wolf's attack" not in labels(story.controls)


def test_what_is_readied_can_be_released_from_the_card_of_a_speech():
    game = skirmish().begin()
    game.do(Ready(when="Borin shouts"), ANN)
    game.do(Speak(words="Now!"), BEA)
    assert labels(last_card(game).controls) == ["Now: Aria's attack"]


def test_a_card_has_text_of_its_own_only_for_a_mention():
    assert result_card(FIGHT, entry(), 0).content is None
    handed = entry(ev.Corrected(who=ORC, what="player", value=BEA))
    assert result_card(FIGHT, handed, 0).content == f"<@{BEA}> now plays Orc."


def test_only_a_card_that_leaves_out_arithmetic_offers_to_show_it():
    game = Game("quint").add(statblock("Aria"), ANN).add(statblock("Orc")).begin()
    game.do(Attack(target="Orc"), ANN, dice=[99])
    assert "Show the rolls" not in labels(last_card(game).controls)
    game.do(PlayNpcs(), dice=[99])
    assert "Show the rolls" in labels(last_card(game).controls)


@pytest.mark.parametrize(("away", "offered"), [(True, True), (False, False)])
def test_resume_is_offered_where_play_has_stopped_with_nobody_there(away, offered):
    assert ("Resume" in buttons(with_table(FIGHT, paused="idle", seats={ANN: Seat(away=away)}))) == offered


def test_a_round_undone_to_its_stunt_is_resolved_again_and_one_redone_is_carried_on():
    game = skirmish(pace="declared").begin()
    game.do(Act(what="bars the door"), ANN)
    game.do(Pass(), BEA)
    game.do(Resolve())
    assert labels(last_card(game).controls)[0] == "Carry on"
    game.do(Resolve())
    game.do(Rewind())
    assert labels(last_card(game).controls)[0] == "Resolve"
    assert [buttons(game.encounter, event)[0] for event in (rewound("round", True), rewound())] == ["Carry on"] * 2


def injuries(flagged, named, hidden=None):
    """The buttons for the chances that were flagged, by name and entry, on a card that names those fighters."""
    encounter = with_fighter(FIGHT, hidden, hidden=True)
    for name, number in flagged.items():
        encounter = with_fighter(encounter, name, injury_chances=(number,))
    return [label for label in buttons(encounter, *(ev.Passed(who=who) for who in named)) if "injur" in label]


def test_a_card_offers_the_rulings_that_it_left_open_on_those_whom_it_shows():
    assert injuries({"Orc": NOW}, [ORC]) == ["Record injury"]
    assert injuries({"Orc": NOW - 1}, [ORC]) == []
    assert injuries({"Orc": NOW}, [ARIA]) == []
    assert injuries({"Orc": NOW}, [ORC], hidden="Orc") == []


def test_several_rulings_of_a_kind_fold_into_one_button():
    assert injuries({"Orc": NOW, "Borin": NOW}, [ORC, BORIN]) == ["Record injuries"]


def test_one_open_blow_has_its_three_answers_and_more_are_folded_away():
    orc = armed(any_game("Orc"), "Axe", attack="d20", damage="d6")
    game = Game("any", pace="declared").add(orc).add(orc.but(name="Rat")).add(any_game("Aria"), ANN).begin()
    for name in ("Orc", "Rat"):
        game.do(Attack(by=name, target="Aria"))
    game.do(Resolve(), dice=[10, 4, 10, 5])
    assert "Settle what is open" in labels(last_card(game).before[-1].controls)
    game.do(Attack(by="Orc", target="Aria", free=True), dice=[10, 6])
    assert labels(last_card(game).controls)[-3:] == ["Apply 6", "Half: 3", "Miss"]


def test_an_undo_offers_again_the_roll_that_a_player_owes_but_no_ruling():
    call = RollCall(number=1, dice="d6", reason="Luck", rows=(CheckRow(fighter=1, name="Aria"),))
    encounter = with_fighter(with_fight(FIGHT, checks=(call,)), "Orc", injury_chances=(1,))
    assert buttons(encounter, rewound()) == [*buttons(encounter), "Roll: Luck"]


def test_only_a_spell_that_is_not_on_the_sheet_can_be_saved_from_its_card():
    known, made_up = Fight(hero(spells=["Bless"]), "Goblin"), skirmish().begin()
    known.cast("Bless", "Brenna")
    made_up.do(Cast(spell="Zap", target="Orc", damage="1"), ANN)
    assert "Save Bless" not in labels(last_card(known).controls) and "Save Zap" in labels(last_card(made_up).controls)


def gives_news(encounter, **settings):
    encounter = with_table(with_fighter(encounter, "Aria", news=ATTACKED), settings=Settings(**settings))
    return "since you last acted" in result_card(encounter, entry(pings=(ANN,)), 0).content


@pytest.mark.parametrize(("settings", "given"), [({}, False), ({"deadline": 60}, True), ({"order": "blocks"}, True)])
def test_a_ping_gives_the_news_only_in_a_slow_game(settings, given):
    assert gives_news(FIGHT, **settings) == given


def test_a_ping_gives_no_news_in_the_middle_of_a_turn_with_a_question_or_once_the_fight_is_won():
    asked, won = ambush(), skirmish().begin()
    asked.do(Attack(target="Aria"), dice=HIT_THAT_A_PARRY_STOPS)
    won.do(Damage(target="foes", amount="99"))
    for encounter in (with_fighter(FIGHT, "Aria", committed=True), asked.encounter, won.encounter):
        assert not gives_news(encounter, deadline=60)
