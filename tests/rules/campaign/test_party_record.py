"""What a fight's end writes on the party, and what its GMs share with it."""

import pytest

from rules.actions.arrivals import Join
from rules.actions.gm import Damage, Set
from rules.actions.history import Rewind
from rules.actions.lifecycle import End
from rules.actions.party import Bring
from rules.actions.table import AppointGm
from rules.campaign import party_record
from rules.campaign.attempt import Attempt
from rules.campaign.forgetting import Forget
from rules.core.fighters.party import PartyState
from rules.core.play import Actor
from rules.model.fight import Origin
from rules.model.party import Link, Place
from rules.model.party_events import FreshCopy, Kept
from rules.model.table import Order, Seat
from rules.refusal import Refusal
from tests.support.game import ANN, BEA, CY, GM, STRANGER, Game, seeded, skirmish, statblock

HERE = Place(3, 3)


def ended(**table):
    game = skirmish().begin()
    game.do(Damage(target="Aria", amount="5"))
    game.do(End())
    return game.encounter.but(table=game.table.but(**table))


def party_after(fight, now=100):
    return party_record.record(party_record.new_party(fight, HERE.home), fight, now)[0].encounter


FIGHT = ended(link=None)
PARTY = party_after(FIGHT)


def lives(party):
    return [member.life for member in party.fight.fighters]


@pytest.mark.parametrize(
    ("link", "now", "gms"), [(None, 99, (GM,)), (None, 100, (CY,)), (Link(home=HERE.home), 99, (CY,))]
)
def test_only_an_earlier_fight_of_the_first_release_leaves_the_partys_table_alone(link, now, gms):
    assert party_record.record(PARTY, ended(gms=(CY,), link=link), now)[0].encounter.table.gms == gms


@pytest.mark.parametrize(("ended_at", "merged"), [(99, False), (100, False), (101, True)])
def test_a_fight_of_the_first_release_is_merged_only_if_it_is_the_later(ended_at, merged):
    assert (party_record.merge_from_1_0(PARTY, FIGHT, HERE.home, ended_at) is not None) == merged


def test_an_older_fight_adds_only_those_whom_the_party_has_not_met():
    aria, borin, *_ = FIGHT.fight.fighters
    older = FIGHT.but(fight=FIGHT.fight.but(fighters=(aria.but(life=1), borin.but(name="Cy", player=CY, life=2))))
    assert lives(party_record.merge_from_1_0(PARTY, older, HERE.home, 50).encounter) == [25, 30, 2]


def test_a_later_fight_with_no_characters_still_hands_on_its_gms():
    empty = ended(gms=(CY,), link=None).but(fight=FIGHT.fight.but(fighters=()))
    assert party_record.merge_from_1_0(PARTY, empty, HERE.home, 101).encounter.table.gms == (CY,)


def test_the_fight_knows_best_who_of_its_people_is_away():
    party = PARTY.but(table=PARTY.table.but(seats={ANN: Seat(away=True), CY: Seat(away=True)}))
    fight = ended(seats={BEA: Seat(away=True, until=500, missed=2)})
    seats = party_record.record(party, fight, 200)[0].encounter.table.seats
    assert seats == {CY: Seat(away=True), BEA: Seat(away=True, until=500)}


def test_standing_orders_are_kept_by_member_and_forget_the_foes():
    (aria, borin), (own, _, orc, _) = PARTY.fight.fighters, FIGHT.fight.fighters
    absent = {borin.id + 1: Order(action="pass")}
    party = PARTY.but(table=PARTY.table.but(standing={borin.id: Order(action="defend")} | absent))
    fight = ended(standing={own.id: Order(action="attack", target=orc.id), orc.id: Order(action="pass")})
    assert party_record.record(party, fight, 200)[0].encounter.table.standing == absent | {
        aria.id: Order(action="attack")
    }


def test_a_fight_is_of_the_party_that_has_its_game_and_its_gm():
    other_game = FIGHT.but(fight=FIGHT.fight.but(system="quad"))
    fights = FIGHT, other_game, ended(gms=(STRANGER,), link=None)
    assert [party_record.is_of(fight, PARTY) for fight in fights] == [True, False, False]


def gms_after(action, actor, party=PARTY, claim="own", gms=(GM,)):
    """Of the party, if an action on its ended fight changes them."""
    fight = ended(gms=gms, link=Link(home=HERE.home, claim=claim))
    attempt = Attempt(fight, action, actor, seeded(), 200)
    assert attempt.without_party() is None
    _, changed = attempt.with_party(PartyState(place=HERE, user=actor.user, party=party))
    return changed and changed.encounter.table.gms


def test_a_gm_added_to_an_ended_fight_is_the_partys_too_if_the_fight_was_its_own():
    adding = AppointGm(member=CY)
    assert gms_after(adding, Actor(GM)) == (GM, CY)
    assert gms_after(adding, Actor(GM), claim="guest") is None
    assert gms_after(adding, Actor(GM), party=None) is None
    assert gms_after(adding, Actor(GM), party=party_after(ended(gms=(GM, CY)))) is None


def test_manage_server_makes_only_its_holder_the_partys_gm():
    assert gms_after(AppointGm(member=CY), Actor(CY, manages_server=True)) == (GM, CY)
    assert gms_after(AppointGm(member=CY), Actor(STRANGER, manages_server=True), gms=(STRANGER,)) is None


def test_the_party_is_never_left_with_no_gm():
    stepping_down = AppointGm(member=GM, remove=True)
    assert gms_after(stepping_down, Actor(GM), party_after(ended(gms=(GM, CY))), gms=(GM, CY)) == (CY,)
    assert gms_after(stepping_down, Actor(GM), gms=(GM, CY)) is None


def test_a_fight_reopens_though_its_party_has_gone():
    game = skirmish().begin()
    game.do(End())
    fight = game.encounter.but(table=game.table.but(link=Link(home=HERE.home, claim="own", recorded={1: 1})))
    attempt = Attempt(fight, Rewind(snapshots=game.snapshots), Actor(GM), seeded(), 200)
    outcome, of_party = attempt.with_party(PartyState(place=HERE, user=GM))
    assert (outcome.encounter.closed, outcome.encounter.table.link.recorded, of_party) == (False, {}, None)


def test_the_bots_own_step_never_ties_a_fight_of_the_first_release_to_a_party():
    game = skirmish().begin()
    released = game.encounter.but(table=game.table.but(link=None))
    forget = Forget(encounter=released.id, user=ANN, fighters=frozenset())
    assert Attempt(released, forget, Actor(), seeded(), 0).without_party().encounter.table.link is None


def test_an_erased_user_loses_their_seat_and_every_fighter_that_was_theirs():
    game = skirmish().begin()
    forget = Forget(encounter=game.encounter.id, user=ANN, fighters=frozenset([game["Orc"].id]))
    game.refuses(forget.but(encounter=99), None, "newer fight")
    game.do(forget, None)
    assert (game.order, game.table.gms, game.log[-1].events[0].no_gm) == (["Borin", "Wolf"], (GM,), False)
    game.do(forget.but(user=GM), None)
    assert (game.table.gms, game.log[-1].events[0].no_gm) == ((), True)


ARIA, BORIN = PARTY.fight.fighters
LEVELLED = ARIA.sheet.but(life=40)


def state_for(user, party=PARTY, busy=(), sheet=LEVELLED):
    """Ann has saved a new sheet for Aria."""
    elsewhere = tuple((member, 9) for member in busy)
    return PartyState(place=HERE, user=user, party=party, elsewhere=elsewhere, sheets={(ANN, "aria"): sheet})


def between_fights(action, state, user=GM):
    return party_record.act(state.party, action, state, Actor(user), seeded(), 200).encounter


@pytest.mark.parametrize(
    ("state", "most"), [(state_for(BEA), 40), (state_for(STRANGER), 30), (state_for(GM, busy=[ARIA]), 30)]
)
def test_a_new_sheet_shows_on_the_party_but_not_to_a_stranger_or_while_they_are_in_a_fight(state, most):
    assert party_record.as_it_stands(PARTY, state).fight.fighters[0].max_life == most


@pytest.mark.parametrize("change", [{"max_life": 31, "life": 26}, {"side": "foes"}, {"life": 1}])
def test_one_who_is_in_a_fight_cannot_be_changed_on_the_party(change):
    between_fights(Set(target="Borin", **change), state_for(GM, busy=[ARIA]))
    with pytest.raises(Refusal, match="in an open fight"):
        between_fights(Set(target="Aria", **change), state_for(GM, busy=[ARIA]))


def test_the_party_remembers_the_sheet_last_fought_with_through_any_number_of_new_ones():
    party = PARTY
    for life in (40, 50):
        party = between_fights(
            Damage(target="Borin", amount="1"), state_for(GM, party, sheet=ARIA.sheet.but(life=life))
        )
    assert [(member.max_life, member.origin.last_played) for member in party.fight.fighters] == [
        (50, ARIA.sheet),
        (30, None),
    ]


def test_a_fight_that_reopens_puts_back_the_members_that_it_replaced():
    game = skirmish().begin()
    game.do(Damage(target="Aria", amount="9"))
    open_fight = game.encounter.but(table=game.table.but(link=Link(home=HERE.home, claim="own")))
    ending, recorded = Attempt(open_fight, End(), Actor(GM), seeded(), 200).with_party(state_for(GM))
    assert lives(recorded.encounter) == [21, 30]
    [warned] = [event for event in ending.entry.events if isinstance(event, FreshCopy)]
    assert (warned.who.name, warned.replaced, warned.secret) == ("Aria", True, False)
    snapshots = game.snapshots | {ending.encounter.table.history.current: (ending.step, ending.encounter.fight)}
    undo = Attempt(ending.encounter, Rewind(snapshots=snapshots), Actor(GM), seeded(), 300)
    assert undo.with_party(state_for(GM, recorded.encounter))[1].encounter.fight == PARTY.fight


def test_a_fresh_copy_that_is_hurt_just_as_the_member_was_loses_nothing_and_is_not_warned_of():
    game = skirmish().begin()
    game.do(Damage(target="Aria", amount="5"))
    open_fight = game.encounter.but(table=game.table.but(link=Link(home=HERE.home, claim="own")))
    ending, _ = Attempt(open_fight, End(), Actor(GM), seeded(), 200).with_party(state_for(GM))
    told = [event for event in ending.entry.events if isinstance(event, FreshCopy | Kept)]
    assert [(type(event), event.who.name) for event in told] == [(Kept, "Aria")]


@pytest.mark.parametrize(("follows", "kept"), [((), ARIA.origin), ((CY,), Origin(joined_by=ANN, follows=(CY,)))])
def test_a_guests_copy_that_comes_to_count_does_not_cut_the_member_off_from_their_sheet(follows, kept):
    copy = FIGHT.fight.fighters[0].but(member=ARIA.id, origin=Origin(joined_by=ANN, follows=follows))
    assert party_record.record(PARTY, FIGHT, 200, [copy])[0].encounter.fight.get(ARIA.id).origin == kept


def test_a_member_whose_origin_was_lost_follows_the_sheet_that_their_owner_has_just_given_them():
    party = PARTY.but(fight=PARTY.fight.but(fighters=(ARIA.but(origin=None),)), table=PARTY.table.but(gms=(ANN,)))
    [aria] = between_fights(Damage(target="Aria", amount="1"), state_for(ANN, party), ANN).fight.fighters
    assert (aria.max_life, aria.origin) == (40, Origin(joined_by=ANN, follows=(ANN,), last_played=ARIA.sheet))


def test_a_fight_of_the_first_release_is_not_reopened_for_one_who_has_left_the_party():
    game = skirmish().begin()
    game.do(End())
    party = party_after(game.encounter)
    without_borin = party.but(fight=party.fight.but(fighters=party.fight.fighters[:1]))
    released = game.encounter.but(table=game.table.but(link=None))
    undo = Attempt(released, Rewind(snapshots=game.snapshots), Actor(GM), seeded(), 200)
    assert undo.without_party() is None
    with pytest.raises(Refusal, match="Borin has left the party"):
        undo.with_party(state_for(GM, without_borin))


def test_only_those_who_arrive_are_held_to_the_party_and_a_member_is_no_fresh_copy():
    def step(fight, action, user, state):
        attempt = Attempt(fight, action, Actor(user), seeded(), 200)
        assert attempt.without_party() is None
        return attempt.with_party(state)[0]

    empty = Game("quint").encounter
    brought = step(empty.but(table=empty.table.but(link=Link(home=HERE.home, claim="own"))), Bring(), GM, state_for(GM))
    assert not [event for event in brought.entry.events if isinstance(event, FreshCopy)]
    assert Attempt(brought.encounter, Damage(target="Aria", amount="1"), Actor(GM), seeded(), 200).without_party()

    changed = PARTY.but(fight=PARTY.fight.but(fighters=(ARIA.but(life=1), BORIN)))
    cy = Join(sheet=statblock("Cy"))
    joined = step(brought.encounter, cy, CY, state_for(CY, changed, busy=[ARIA])).encounter
    assert joined.fight.drawn == brought.encounter.fight.drawn
    elsewhere = next(fighter for fighter in joined.fight.fighters if fighter.name == "Cy")
    with pytest.raises(Refusal, match="Cy is in another open fight"):
        step(brought.encounter, cy, CY, state_for(CY, busy=[elsewhere]))
