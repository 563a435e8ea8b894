"""Making a plan of a fight, and setting one against the party."""

import pytest

from rules import limits
from rules.actions.arrivals import AddFoes
from rules.actions.gm import Damage
from rules.campaign import party_record, plans
from rules.core.fighters.party import PartyState
from rules.model.party import Link, Place
from rules.refusal import Refusal
from tests.support.game import GM, seeded, skirmish

FIGHT = skirmish().begin().encounter
PARTY = party_record.record(party_record.new_party(FIGHT, 3), FIGHT, 0)[0].encounter
STATE = PartyState(place=Place(3, 3), user=GM, party=PARTY)


def plan_of(*arrivals):
    plan = plans.begun("Lair", "quint")
    for arrival in arrivals:
        plan = plans.edited(plan, arrival, GM, seeded())
    return plan


def names(encounter):
    return encounter and sorted(f.name for f in encounter.fight.fighters if not f.player)


@pytest.mark.parametrize(("phase", "life"), [("setup", 25), ("fighting", 30)])
def test_a_plan_has_the_npcs_who_are_not_the_partys_and_heals_only_what_was_fought(phase, life):
    aria, _, orc, wolf = FIGHT.fight.fighters
    fight = FIGHT.fight.but(phase=phase, fighters=(aria, orc.but(life=25), wolf.but(member=1)))
    plan = plans.made_of("Lair", fight, FIGHT.table.settings, ())
    assert [(f.name, f.life) for f in plan.fight.fighters] == [("Orc", life)]


@pytest.mark.parametrize(
    ("party", "claim", "system", "life"),
    [
        (PARTY, "own", "quint", 25),
        (None, "own", "quint", 25),
        (PARTY, "guest", "quint", 30),
        (PARTY, "own", "quad", 30),
    ],
)
def test_the_party_is_tried_with_the_wounds_of_its_own_open_fight(party, claim, system, life):
    game = skirmish().begin()
    game.do(Damage(target="Aria", amount="5"))
    here = game.encounter.but(table=game.table.but(link=Link(home=3, claim=claim)))
    assert plans.party_now(STATE.but(party=party), here, plans.begun("Lair", system)).members[0].life == life


def test_a_trial_adds_and_takes_away_one_of_the_commonest_foe():
    tried = plans.trial(plan_of(AddFoes(foe="Knight"), AddFoes(foe="Troll", count=2, hidden=True)), STATE, GM, seeded())
    assert (tried.foe, names(tried.fewer)) == ("Troll", ["Knight", "Troll 1"])
    assert [f.sheet.name for f in tried.more.fight.fighters if f.hidden] == ["Troll"] * 3


def test_a_lone_foe_is_not_taken_away_and_a_full_fight_gets_no_more(monkeypatch):
    monkeypatch.setattr(limits, "FIGHTERS", 3)
    tried = plans.trial(plan_of(AddFoes(foe="Troll")), STATE, GM, seeded())
    assert (tried.more, tried.fewer) == (None, None)


def test_a_trial_needs_a_party_and_a_standing_foe():
    with pytest.raises(Refusal, match="nobody standing"):
        plans.trial(plan_of(AddFoes(foe="Troll")), STATE.but(party=None), GM, seeded())
    idle = plan_of(AddFoes(foe="Knight", side="party"), AddFoes(foe="Troll"), Damage(target="Troll", amount="70"))
    with pytest.raises(Refusal, match="no foes"):
        plans.trial(idle, STATE, GM, seeded())
