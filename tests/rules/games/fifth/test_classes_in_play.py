"""Features under the autopilot, in orders and in the odds."""

import pytest

from rules.actions.deeds import Engage, Pass
from rules.actions.gm import PlayNpcs
from rules.actions.orders import GiveOrder
from rules.actions.reacting import SetReaction
from rules.choices.turn import Choices
from rules.core.view import view
from rules.embeds.turn_controls import controls
from rules.games.fifth.actions import RollSave
from rules.games.fifth.classes.builds import BUILDS
from rules.games.fifth.combat.economy import slots_left
from rules.games.fifth.library.tables import tables
from rules.games.fifth.model.sheet import FifthSheet
from rules.model.events import Attacked
from rules.model.table import Order
from rules.model.training import Training
from rules.refusal import Refusal
from tests.support.classes import Bout, dummy, pc
from tests.support.fifth import FIFTH, Fight
from tests.support.game import ANN

SPECIES = list(tables().species)


def may_attack(fight):
    return Choices(fight.encounter, fight.fight.up[0]).first is not None


def played_by_the_bot(sheet, rounds, squares=None):
    """Against two foes whom a player runs, so that the bot stops for them."""
    fight, places = Fight(begin=False, squares=squares), iter((squares or "").split())
    fight.add(sheet, side="party", square=next(places, None))
    for name in ("Foe", "Other"):
        fight.add(dummy(name, hp=5_000), side="foes", square=next(places, None), player=ANN)
    fight.set(reactions="auto").begin()
    told = []
    while fight.fight.round <= rounds:
        if fight.up == ["Kit"]:
            fight.do(PlayNpcs())
        elif not fight.fight.up[0].standing:
            fight.do(RollSave(by=fight.up[0], ability=None))
        else:
            fight.do(Engage(by=fight.up[0]) if fight.fight.round > 1 and may_attack(fight) else Pass(by=fight.up[0]))
        told.append(fight.told)
    return fight, "\n".join(told)


@pytest.mark.parametrize("level", [1, 5, 11, 20])
@pytest.mark.parametrize("name", BUILDS)
def test_every_class_plays_three_rounds(name, level):
    species = SPECIES[(list(BUILDS).index(name) + level) % len(SPECIES)]
    sheet = FifthSheet.from_training("Kit", Training(name, level, species)).but(life=500)
    fight, _ = played_by_the_bot(sheet, 3, "A1 D1 D2" if level in (5, 20) else None)
    assert fight["Kit"].dealt > 0 or fight.effects("Foe")


@pytest.mark.parametrize(
    ("classes", "words"),
    [
        ("Barbarian 5", ["uses Rage", "uses Reckless Attack"]),
        ("Fighter 5", ["uses Action Surge"]),
        ("Monk 5", ["uses Flurry of Blows", "Stunning Strike"]),
        ("Paladin 5", ["Divine Smite"]),
        ("Rogue 5", ["hides", "Sneak Attack"]),
    ],
)
def test_the_autopilot_uses_features(classes, words):
    _, told = played_by_the_bot(FifthSheet.from_training("Kit", Training(classes)).but(life=500), 2)
    assert [word for word in words if word in told] == words


@pytest.mark.parametrize(
    ("order", "always", "left"),
    [
        (Order(action="attack"), False, 4),
        (Order(action="attack"), True, 2),
        (Order(action="cast", spell="Divine Smite"), False, 3),
    ],
)
def test_an_order_smites_only_if_that_was_chosen_beforehand(order, always, left):
    fight = Bout(pc("Paladin 5", attack="+30"), dummy("Other"), dummy(), seed=1)
    if always:
        fight.do(SetReaction(fighter=fight["Kit"].id, reaction="Divine Smite", use="always"), ANN)
    fight.do(GiveOrder(order=order, target="Foe"), ANN)
    assert [(blow.target.name, blow.outcome) for blow in fight.events(Attacked)] == [("Foe", "hit")] * 2
    assert (slots_left(fight["Kit"])[0], fight.answers) == (left, [])


def test_a_smite_that_is_chosen_beforehand_takes_the_slot_that_was_named():
    fight = Bout(pc("Paladin 5", attack="+30"))
    with pytest.raises(Refusal, match="no 3rd-level slot"):
        fight.cast("Divine Smite", level=3)
    fight.cast("Divine Smite", level=2)
    fight.attack("Foe", 10, 1, 1, 1, 1)
    assert slots_left(fight["Kit"]) == [4, 1]


@pytest.mark.parametrize(("spell", "blows", "ki"), [("Flurry of Blows", 4, 4), (None, 2, 5)])
def test_an_order_uses_a_feature_that_can_only_follow_its_attack(spell, blows, ki):
    fight = Bout(pc("Monk 5"), seed=1)
    fight.do(GiveOrder(order=Order(action="cast" if spell else "attack", spell=spell), target="Foe"), ANN)
    assert (len(fight.events(Attacked)), fight.left("Ki")) == (blows, ki)


def test_whoever_has_just_hit_is_asked_even_by_post():
    fight = Bout(pc("Paladin 5")).set(deadline=86_400)
    fight.attack("Foe", 10)
    assert fight.answers[0] == "Divine Smite (1st-level slot)"


def odds(fight):
    return FIFTH.attack_odds(fight.table.settings, fight.fight, fight["Kit"], fight["Foe"], True)[0]


def test_the_odds_count_rage_a_wider_critical_and_luck():
    assert odds(Bout(pc("Barbarian 1")).use("Rage")).damage == pytest.approx(0.8 * 9.5 + 0.05 * 4.5)
    assert odds(Bout(pc("Fighter 3"), dummy(ac=40))).hit == pytest.approx(0.1)
    assert odds(Bout(pc("Fighter 1", "Halfling"))).hit == pytest.approx(0.8 * 1.05)
    assert "without Divine Smite" in odds(Bout(pc("Paladin 2"))).assumes


def test_the_odds_give_sneak_attack_to_the_first_hit_alone():
    sheet = pc("Rogue 1", weapon="Rapier", attacks=2, attack="+30", damage="1")
    fight = Bout(sheet, dummy(hp=9)).give("Foe", "Restrained")
    hit, critical = 1 - 1 / 400, 39 / 400
    # Only a critical hit's 2d6 can do it: 7 or more with both hits, and 8 or more with one.
    assert odds(fight).drop_in_turn == pytest.approx(critical * (hit * 21 / 36 + 2 * (1 - hit) * 15 / 36))


def test_a_smite_is_not_chosen_beforehand_once_the_attacks_are_spent():
    game = Bout(pc("Paladin 2", spells=["Shield of Faith"]))
    assert "Divine Smite" in [spell.name for spell in Choices(game.encounter, game["Kit"]).spells]
    game.attack("Foe", 1)
    assert [spell.name for spell in Choices(game.encounter, game["Kit"]).spells] == ["Shield of Faith"]
    with pytest.raises(Refusal, match="no attack left for Divine Smite"):
        game.cast("Divine Smite")


@pytest.mark.parametrize(("classes", "first"), [("Wizard 5", "Cast Fire Bolt on Foe"), ("Fighter 5", "Attack Foe")])
def test_the_first_button_is_a_cantrip_only_where_that_beats_the_weapon(classes, first):
    game = Bout(pc(classes, spells=["Fire Bolt"]))
    assert Choices(game.encounter, game["Kit"]).ranked()[0].label == first


def test_a_feature_with_a_button_is_not_in_the_menu_too():
    game = Bout(pc("Fighter 5"))
    laid_out = [control for row in controls(game.encounter, view(game.encounter)) for control in row]
    assert "Action Surge" in [control.label for control in laid_out]
    assert [option[0] for control in laid_out for option in control.options or ()] == ["Second Wind"]
