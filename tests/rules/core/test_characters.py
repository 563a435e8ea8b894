"""What of a character outlasts a fight, and bringing the party into the next."""

import pytest

from rules import limits
from rules.actions.arrivals import Join
from rules.actions.casting import Cast
from rules.actions.deeds import Attack, Leave, Wield
from rules.actions.gm import Damage, Remove, Set
from rules.actions.orders import GiveOrder
from rules.actions.party import Bring, TakeOver
from rules.core.fighters import characters
from rules.core.fighters.party import PartyState
from rules.games.registry import SYSTEMS
from rules.model.events import SettingChanged
from rules.model.fight import Effect, Origin
from rules.model.party import Place
from rules.model.party_events import Brought, PartyNote, StayedBehind
from rules.model.plan import Plan
from rules.model.table import Injury, Order, Seat, Settings
from rules.refusal import Refusal
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, CY, GM, Game, armed, quad, skirmish, statblock


def with_sheet(game, sheet):
    rule = characters.life_rule(SYSTEMS[game.fight.system], game.table)
    return characters.with_sheet(game["Aria"], sheet, rule)


def spear_fighter():
    aria = armed(quad("Aria", weapon="Spear"), "Mace")
    return Game("quad", distance=10).add(aria, ANN).add(quad("Orc")).begin()


@pytest.mark.parametrize(
    ("wielded", "weapons", "in_hand"),
    [("Mace", ("Mace", "Spear"), "Mace"), ("Mace", ("Dagger",), "Dagger"), ("unarmed", ("Dagger",), "unarmed")],
)
def test_a_new_sheet_leaves_the_same_weapon_in_hand_if_it_can(wielded, weapons, in_hand):
    game, sheet = spear_fighter(), quad("Aria", weapon=weapons[0])
    game.do(Wield(weapon=wielded), ANN)
    assert with_sheet(game, armed(sheet, weapons[1]) if weapons[1:] else sheet).weapon_name == in_hand


def test_one_who_cannot_fight_unarmed_takes_up_their_first_weapon():
    game = Game("quint").add(statblock("Aria").but(weapons=()), ANN)
    assert with_sheet(game, statblock("Aria")).weapon == 0


def test_a_thrown_weapon_stays_on_the_ground_only_while_it_keeps_its_place_on_the_sheet():
    game = spear_fighter()
    game.do(Attack(target="Orc"), ANN)
    assert with_sheet(game, game["Aria"].sheet.but(life=25)).kit.lying
    assert not with_sheet(game, armed(quad("Aria", weapon="Mace"), "Spear")).kit.lying


def test_a_new_sheet_does_not_raise_the_dead():
    game = skirmish()
    game.do(Set(target="Aria", status="dead"))
    assert with_sheet(game, statblock("Aria", dp=300)).status == "dead"


def test_a_member_who_has_gone_over_to_the_foes_is_still_a_character():
    fight = skirmish().fight
    fight = fight.but(fighters=tuple(f.but(member=7) if f.name == "Orc" else f for f in fight.fighters))
    assert [fighter.name for fighter in characters.of(fight)] == ["Aria", "Borin", "Orc"]
    assert characters.members_for(fight, [fight.get(1).but(id=8)]).keys() == {1}, "its own member has left the party"


def test_two_are_the_same_character_by_their_member_or_failing_that_by_their_sheet():
    aria = skirmish()["Aria"]
    pairs = ((7, 7), (7, 8), (7, None), (None, 7))
    assert [characters.same_character(aria.but(member=a), aria.but(member=b)) for a, b in pairs] == [
        True,
        False,
        True,
        True,
    ]


def test_a_detached_copy_follows_no_sheet_and_remembers_whose_it_is():
    aria = skirmish()["Aria"]
    assert characters.detached(aria.but(player=CY)).origin == Origin(joined_by=ANN)
    assert characters.detached(aria.but(origin=None)).origin == Origin(joined_by=ANN)


def test_only_a_players_fighter_with_something_to_remember_is_set_aside():
    game = skirmish()
    game.do(Damage(target="Aria, Orc", amount="1"))
    game.do(Remove(target="party, foes"))
    assert [fighter.name for fighter in game.fight.departed] == ["Aria"]


def test_so_many_who_have_left_are_kept_and_no_more():
    game = skirmish()
    game.do(Damage(target="party", amount="1"))
    departed = tuple(game["Orc"].but(id=id_) for id_ in range(100, 99 + limits.FIGHTERS))
    game.encounter = game.encounter.but(fight=game.fight.but(departed=departed))
    game.do(Leave(), ANN)
    game.refuses(Leave(), BEA, "at most 100 who have left")


def company(dead=(), busy=(), **table):
    """The GM's party of Aria and Borin, who are members 51 and 52."""
    last = skirmish().encounter
    members = tuple(
        f.but(id=50 + f.id, member=50 + f.id, status="dead" if f.name in dead else "up")
        for f in last.fight.fighters[:2]
    )
    party = last.but(fight=last.fight.but(phase="between", fighters=members), table=last.table.but(**table))
    return PartyState(place=Place(3, 3), party=party, elsewhere=tuple((m, 9) for m in members if m.name in busy))


def behind(game):
    return {event.why: [member.name for member in event.members] for event in game.events(StayedBehind)}


def test_only_those_who_could_come_are_said_to_be_waiting():
    game = Game("quint", company=company(dead=["Aria"]))
    assert (game.table.link.waiting, behind(game)) == ((52,), {"waiting": ["Borin"]})
    game.refuses(Bring(company=company(dead=["Aria"])), ANN, "Aria cannot come")


@pytest.mark.parametrize(("gms", "order"), [((GM,), ["Borin"]), ((CY,), ["Aria", "Borin"])])
def test_a_member_in_another_fight_stays_there_but_a_guest_plays_with_a_copy(gms, order):
    assert Game("quint", company=company(busy=["Aria"], gms=gms), carry=True).order == order


def test_a_party_with_no_gm_left_goes_to_whoever_comes():
    assert Game("quint", company=company(gms=())).table.link.claim == "unsettled"


def test_a_fight_that_opens_with_someone_who_is_busy_elsewhere_plays_with_copies_until_it_is_taken_over():
    game = Game("quint", company=company(busy=["Aria"]), plan=Plan(name="", fight=skirmish().fight))
    assert (game.table.link.claim, game.event(PartyNote).note) == ("guest", "copies")
    game.do(TakeOver(), manages_server=True)
    with pytest.raises(Refusal, match="already a GM"):
        game.do(TakeOver(), manages_server=True)


def test_a_full_fight_leaves_the_rest_behind():
    game = Game("quint").add(statblock("Rat"), count=limits.FIGHTERS - 1)
    game.do(Bring(company=company()))
    assert behind(game) == {"no_room": ["Borin"]}


def test_members_keep_their_standing_orders_their_reactions_and_an_absence_that_is_not_over():
    state = company(
        standing={51: Order(action="defend")},
        reaction_uses={52: {"parry": "never"}},
        seats={ANN: Seat(away=True, until=0.0), BEA: Seat(away=True, until=1.0)},
    )
    table = Game("quint", company=state, carry=True).table
    assert (table.standing, table.reaction_uses) == ({1: Order(action="defend")}, {2: {"parry": "never"}})
    assert (table.seat(ANN).away, table.seat(BEA).away) == (False, True)


def test_a_fresh_copy_keeps_its_own_standing_order_when_its_member_is_brought():
    game = Game("quint").add(statblock("Aria"), ANN)
    game.do(GiveOrder(order=Order(action="pass"), standing=True), ANN)
    game.do(Bring(company=company(standing={51: Order(action="defend")})))
    assert game.table.standing == {1: Order(action="pass")}


def test_a_fresh_copy_that_withdrew_is_brought_back_with_both_its_wounds_and_its_members():
    state, game = company(), Game("quint").add(statblock("Aria"), ANN)
    hurt = tuple(member.but(life=20) for member in state.members)
    game.do(Damage(target="Aria", amount="4"))
    game.do(Leave(), ANN)
    game.do(Bring(company=state.but(party=state.party.but(fight=state.party.fight.but(fighters=hurt)))), ANN)
    assert (game["Aria"].life, game["Aria"].member) == (16, 51)


@pytest.mark.parametrize(("gms", "carry", "kept"), [((GM,), False, True), ((CY,), False, False), ((CY,), True, True)])
def test_a_table_of_injuries_stays_with_its_gm_and_comes_with_the_party(gms, carry, kept):
    state = company(gms=gms, injuries=(Injury(low=1, high=100, result="A scar"),))
    assert bool(Game("quint", company=state, carry=carry).table.injuries) == kept


def test_a_spent_slot_is_something_that_has_befallen_a_character():
    game = Fight(hero(spells=["Magic Missile"]), "Ogre")
    assert not characters.differs_from_fresh(game["Brenna"])
    game.do(Cast(spell="Magic Missile", target="Ogre"), ANN)
    assert characters.differs_from_fresh(game["Brenna"])


def changed(state, name, **changes):
    fighters = tuple(member.but(**changes) if member.name == name else member for member in state.members)
    return state.but(party=state.party.but(fight=state.party.fight.but(fighters=fighters)))


def test_of_two_members_from_one_sheet_a_fresh_copy_is_the_one_of_its_own_name():
    fight = skirmish().fight
    twins = [fight.get(1).but(id=8, name="Twin"), fight.get(1).but(id=9)]
    assert characters.members_for(fight, twins)[1].id == 9


def test_a_fresh_copy_takes_on_its_members_effects_and_spent_uses_beside_its_own():
    game = Game("quint").add(statblock("Aria"), ANN)
    own = game["Aria"].but(effects=(Effect(name="Lame"), Effect(name="Wet")), spent={"zap": 1})
    game.encounter = game.encounter.but(fight=game.fight.but(fighters=(own,)))
    game.do(
        Bring(company=changed(company(), "Aria", effects=(Effect(name="Lame"),), spent={"zap": 2}, origin=Origin()))
    )
    aria = game["Aria"]
    assert ([effect.name for effect in aria.effects], aria.spent) == (["Lame", "Wet"], {"zap": 3})
    assert aria.follows_sheet_of(ANN)
    assert [(told.health.spent, told.new_sheet) for told in game.events(Brought)] == [(True, False), (False, False)]


def test_a_spell_that_was_cast_between_fights_finds_its_caster():
    state = changed(company(), "Borin", effects=(Effect(name="Blessed", sustained=True, caster=51),))
    game = Game("quint", company=state, carry=True)
    assert [effect.caster for effect in game["Borin"].effects] == [game["Aria"].id]


def test_a_member_who_was_sent_for_and_joins_later_has_their_standing_order():
    game = Game("quint", company=company(busy=["Aria"]), carry=True)
    game.do(Join(sheet=statblock("Aria"), company=company(standing={51: Order(action="defend")})), ANN)
    assert game.table.standing == {game["Aria"].id: Order(action="defend")}


def test_the_partys_own_gm_can_bring_a_hidden_member_into_a_fight_of_copies():
    state = changed(company(busy=["Aria"]), "Borin", hidden=True)
    game = Game("quint", company=state, plan=Plan(name="", fight=Game("quint").add(statblock("Aria"), ANN).fight))
    game.do(Bring(company=state, target="Aria, Borin"))
    assert game.table.link.claim == "guest" and game["Borin"].hidden


@pytest.mark.parametrize(("gms", "told"), [((GM,), ["autopilot"]), ((CY,), [])])
def test_bringing_the_party_tells_of_the_settings_that_it_changes_and_a_guest_takes_none(gms, told):
    state = company(gms=gms, settings=Settings(autopilot=True))
    game = Game("quint", company=state)
    game.do(Bring(company=state))
    assert [event.setting for event in game.events(SettingChanged)] == told


def test_a_member_is_busy_only_in_another_of_the_partys_open_fights():
    state = company()
    here = Game("quint", company=state, carry=True).encounter
    other = here.but(id=2, channel=9, table=here.table.but(gms=(CY,), link=here.table.link.but(opened_by=(CY,))))
    ended = other.but(fight=other.fight.but(phase="ended"))
    assert [state.beside(here, [fight]).busy_in(state.members[0]) for fight in (here, other, ended)] == [None, 9, None]


@pytest.mark.parametrize(
    ("user", "origin", "on_request", "read"),
    [(ANN, None, False, True), (ANN, Origin(), True, True), (ANN, Origin(), False, False), (GM, None, True, False)],
)
def test_a_sheet_that_is_not_followed_is_read_only_for_its_owner(user, origin, on_request, read):
    saved = statblock("Aria", dp=50)
    state = PartyState(place=Place(3, 3), user=user, sheets={(ANN, "aria"): saved})
    assert (state.sheet_of(skirmish()["Aria"].but(origin=origin), (GM,), on_request) is saved) == read
