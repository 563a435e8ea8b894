"""Our rulings for the quint game, by their numbers in the manual."""

import pytest

from rules.actions.casting import Cast
from rules.actions.deeds import Act, Attack, Pass
from rules.actions.gm import Afflict, Heal, Set
from rules.actions.lifecycle import Begin
from rules.dice import total
from rules.games.quad.movement import Move
from rules.games.quint.injuries import Injured, InjuryThreatened, LoadInjuries, RecordInjury
from rules.games.quint.stances import StanceTaken, TakeStance
from rules.model.events import Attacked, SpellCast
from rules.model.table import Injury
from tests.support.game import ANN, BEA, Game, duel, quint, skirmish, statblock
from tests.support.panel import in_the_panel
from tests.support.readings import chances, labels


@pytest.mark.parametrize(("ag", "defense"), [(5, 0), (12, 0), (13, 4), (40, 112)])
def test_p1_defense_is_4_a_point_of_ag_above_12_and_is_not_capped(ag, defense):
    assert total(quint("Ada", ag=ag).defense_parts()) == defense


@pytest.mark.parametrize(("dice", "outcome"), [([50, 1], "defended"), ([51], "miss")])
def test_p1_a_roll_equal_to_the_chance_succeeds(dice, outcome):
    game = duel(statblock("Ada"), ORC)
    game.do(Attack(target="Orc"), ANN, dice)
    assert game.event(Attacked).outcome == outcome


ORC = statblock("Orc")


def test_p1_a_01_is_ordinary_and_defense_is_rolled_even_at_0():
    game = duel(statblock("Ada", hit=1), statblock("Orc", hit=0, defense=0))
    game.do(Attack(target="Orc"), ANN, dice=[1, 1, 3])
    game.do(Attack(target="Ada"), dice=[1])
    assert (game["Orc"].life, game.event(Attacked).outcome) == (27, "miss")


def test_p2_ties_go_to_reaction_then_to_whoever_joined_first():
    game = Game("quint")
    for name, reaction in (("First", 4), ("Second", 4), ("Quick", 5)):
        game.add(statblock(name, reaction=reaction), initiative=None)
    game.do(Begin(), dice=[6, 6, 5])
    assert game.order == ["Quick", "First", "Second"]


@pytest.mark.parametrize(
    ("setting", "dice", "order"), [("once", [], ["Ada", "Orc"]), ("each", [1, 10], ["Orc", "Ada"])]
)
def test_p2_initiative_is_rolled_once_or_each_quint(setting, dice, order):
    game = duel(quint("Ada"), ORC).set(initiative=setting)
    game.do(Pass(), ANN, dice=[])
    game.do(Pass(), dice=dice)
    assert (game.order, game.up) == (order, order[:1])


@pytest.mark.parametrize(("damage_type", "damage"), [("P", 5), ("S", 0), ("C", 1)])
def test_p3_armour_subtracts_its_rating_for_the_type_and_damage_stops_at_0(damage_type, damage):
    game = duel(statblock("Ada", dm=2, damage_type=damage_type), statblock("Orc", armour="2/9/6"))
    game.do(Attack(target="Orc"), ANN, dice=[1, 99, 5])
    assert game["Orc"].life == 30 - damage


@pytest.mark.parametrize(("st", "db"), [(3, -3), (18, -3), (19, -2), (21, -2), (22, -1), (28, 1)])
def test_p4_the_unarmed_bonus_rounds_down(st, db):
    assert quint("Ada", st=st).armament(None).bonus.value == db


def test_p4_attack_only_doubles_a_negative_db_too():
    game = duel(quint("Ada"), ORC)
    game.do(TakeStance(stance="attack"), ANN)
    game.do(Attack(target="Orc"), ANN, dice=[1, 99, 10])
    assert game["Orc"].life == 26


def test_p5_several_attacks_fall_in_one_turn_and_each_is_defended():
    game = Game("quint").add(statblock("Ada", attacks=3), ANN).add(ORC).add(statblock("Wolf")).begin()
    for target in ("Orc", "Orc", "Wolf"):
        assert game.up == ["Ada"]
        game.do(Attack(target=target), ANN, dice=[1, 1])
        assert game.event(Attacked).outcome == "defended"
    assert game.up == ["Orc"]


@pytest.mark.parametrize(
    ("players", "hit", "defense", "dice", "outcome"),
    [
        ((ANN, None), 5, 200, [100, 4], "hit"),
        ((ANN, None), 50, 200, [1, 100, 4], "hit"),
        ((None, ANN), 115, 0, [100], "miss"),
        ((None, ANN), 50, 0, [1, 100], "defended"),
        ((ANN, BEA), 5, 200, [100, 4], "hit"),
        ((ANN, BEA), 50, 0, [1, 100], "defended"),
        ((None, None), 99, 0, [100], "miss"),
        ((None, None), 100, 99, [100, 100, 4], "hit"),
        ((None, None), 100, 100, [100, 100], "defended"),
    ],
)
def test_p6_whom_a_100_favours(players, hit, defense, dice, outcome):
    game = Game("quint").add(statblock("Red", hit=hit), players[0], "red")
    game.add(statblock("Blue", defense=defense), players[1], "blue").begin()
    game.do(Attack(target="Blue"), dice=dice)
    assert (game.event(Attacked).outcome, game["Blue"].life) == (outcome, 26 if outcome == "hit" else 30)


def test_p6_an_npc_shares_the_boon_of_its_sides_players():
    game = Game("quint").add(statblock("Squire"), side="party").add(quint("Ada"), ANN).add(ORC).begin()
    game.do(Attack(target="Orc"), dice=[100, 4])
    assert game["Orc"].life == 26


def orc_first():
    return Game("quint").add(statblock("Orc", attacks=2)).add(statblock("Ada"), ANN).add(statblock("Wolf")).begin()


def test_p7_a_stance_declared_early_applies_at_once_and_defend_only_uses_the_turn():
    game = orc_first()
    game.do(TakeStance(stance="defend"), ANN)
    game.do(Attack(target="Ada"), dice=[1, 40])
    assert chances(game) == [50, 40]
    game.do(Pass())
    assert game.up == ["Wolf"]


def test_p7_after_acting_a_stance_is_booked_for_the_next_quint_only():
    game = duel(statblock("Ada"), ORC)
    game.do(Pass(), ANN)
    game.do(TakeStance(stance="attack"), ANN)
    assert game.event(StanceTaken).booked
    stances = [game["Ada"].kit.stance]
    for turns in (1, 2):
        game.passes(turns)
        stances.append(game["Ada"].kit.stance)
    assert stances == ["normal", "attack", "normal"]


@pytest.mark.parametrize(
    ("earlier", "dice", "wanted", "booked"),
    [
        (None, [99], "attack", False),
        (None, [1, 1], "attack", True),
        (None, [1, 1], "defend", False),
        ("defend", [99], "normal", False),
        ("defend", [1, 1], "normal", True),
        ("attack", [99], "defend", False),
        ("attack", [1, 3], "defend", True),
    ],
)
def test_p7_a_stance_is_booked_once_a_roll_has_depended_on_the_last_choice(earlier, dice, wanted, booked):
    game = orc_first()
    if earlier:
        game.do(TakeStance(stance=earlier), ANN)
    game.do(Attack(target="Ada"), dice=dice)
    game.do(TakeStance(stance=wanted), ANN)
    assert game.event(StanceTaken).booked == booked
    assert game["Ada"].kit.stance == ((earlier or "normal") if booked else wanted)


def test_p7_a_button_says_when_it_can_only_book():
    game = orc_first()
    game.do(Attack(target="Ada"), dice=[1, 1])
    game.do(Pass())
    assert "Defend Only" in labels(game) and "Attack Only next quint" in in_the_panel(game, "Ada")


def test_p7_keep_repeats_a_stance_until_it_is_changed():
    game = orc_first()
    game.do(TakeStance(stance="defend", keep=True), ANN)
    assert game.passes(6) == ["Orc", "Wolf"] * 3
    game.do(TakeStance(stance="normal"), ANN)
    assert game.passes(6) == ["Orc", "Ada", "Wolf"] * 2


def test_p8_a_surprise_round_gives_each_ambusher_one_undefended_attack_or_another_action():
    game = Game("quint").add(statblock("Ada", armour="2"), ANN).add(statblock("Orc", attacks=2)).add(statblock("Wolf"))
    game.begin(surprise="foes")
    game.do(Attack(target="Ada"), dice=[1, 5])
    assert (game["Ada"].life, game.fight.round, game.up) == (27, 0, ["Wolf"])
    game.do(Act(what="howls"))
    assert (game.fight.round, game.up) == (1, ["Ada"])


def test_p8_a_hidden_fighters_first_attack_is_a_surprise_and_reveals_them():
    game = Game("quint").add(statblock("Orc", attacks=2), hidden=True).add(statblock("Ada"), ANN).begin()
    game.do(Attack(target="Ada"), dice=[1, 5])
    assert (game["Ada"].life, game["Orc"].hidden) == (25, False)
    game.do(Attack(target="Ada"), dice=[1, 1])
    assert game.event(Attacked).outcome == "defended"


def test_p9_actual_damage_is_after_armour_and_for_each_hit():
    game = duel(statblock("Ada", attacks=2), statblock("Orc", armour="4"))
    for _ in range(2):
        game.do(Attack(target="Orc"), ANN, dice=[1, 99, 10])
        assert not game.events(InjuryThreatened)
    assert game["Orc"].life == 18


def test_p9_the_gm_records_a_flagged_injury_once_as_a_lasting_effect():
    game = duel(statblock("Ada"), ORC)
    record = RecordInjury(victim=game["Orc"].id, entry=game.do(Attack(target="Orc"), ANN, dice=[1, 99, 7]).number)
    assert game.up == ["Orc"]
    game.refuses(record, ANN, "GM")
    game.do(record)
    assert [(effect.name, effect.rounds) for effect in game["Orc"].effects] == [("Grievous Injury", None)]
    game.refuses(record, saying="has been recorded")


@pytest.mark.parametrize(("roll", "result"), [(20, "Cut"), (21, None), (95, None), (96, "Lost ear"), (100, "Lost ear")])
def test_p9_the_gms_own_table_is_rolled_for_them(roll, result):
    game = duel(statblock("Ada", damage_type="S"), ORC)
    cut, rib = (
        Injury(low=1, high=20, result="Cut", damage_type="S"),
        Injury(low=1, high=30, result="Rib", damage_type="C"),
    )
    game.do(LoadInjuries(rows=(rib, cut, Injury(low=96, high=100, result="Lost ear"))))
    game.do(Attack(target="Orc"), ANN, dice=[1, 99, 7, roll])
    assert game.event(Injured).result == result
    assert [effect.name for effect in game["Orc"].effects] == ([result] if result else [])


def test_p10_the_unconscious_get_no_turn_and_no_defense_and_do_not_bleed():
    game = skirmish().begin()
    game.do(Set(target="Orc", life=0))
    game.do(Attack(target="Orc"), ANN, dice=[1, 3])
    assert game.passes(5) == ["Borin", "Wolf", "Aria", "Borin", "Wolf"]
    assert game["Orc"].life == -3


@pytest.mark.parametrize(
    ("life", "amount", "healed", "status"),
    [(-3, 3, 0, "down"), (-3, 4, 1, "up"), (25, 9, 30, "up"), (-10, 50, -10, "dead")],
)
def test_p10_healing_wakes_above_0_stops_at_full_and_does_nothing_for_the_dead(life, amount, healed, status):
    game = skirmish().begin()
    game.do(Set(target="Orc", life=life))
    game.do(Heal(target="Orc", amount=str(amount)))
    assert (game["Orc"].life, game["Orc"].status) == (healed, status)
    assert game.passes(3)[2] == ("Orc" if status == "up" else "Wolf")


@pytest.mark.parametrize(
    ("options", "dice", "life"),
    [
        ({}, [5], 24),
        ({"damage_type": "C"}, [5], 27),
        ({"chance": 40}, [40, 5], 24),
        ({"chance": 40}, [41], 30),
        ({"chance": 40}, [100, 5], 24),
    ],
)
def test_p11_a_spell_allows_no_defense_and_armour_counts_only_with_a_type(options, dice, life):
    game = duel(quint("Ada"), statblock("Orc", armour="3", defense=200))
    game.do(Cast(spell="Bolt", target="Orc", damage="d6+1", effect="Singed", rounds=2, **options), ANN, dice)
    assert (game["Orc"].life, bool(game["Orc"].effects), game.up) == (life, life < 30, ["Orc"])


def test_p11_a_foes_spell_fails_on_100():
    game = orc_first()
    game.do(Cast(spell="Hex", target="Ada", chance=115, damage="5"), dice=[100])
    assert not game.event(SpellCast).check.success


def test_p12_positions_are_ignored():
    game = Game("quint", distance=500).add(statblock("Ada"), ANN).add(ORC, position=900).begin()
    game.refuses(Move(toward="Orc"), ANN, "Quad's")
    game.do(Attack(target="Orc", distance=400), ANN, dice=[1, 99, 4])
    assert game["Orc"].life == 26


def test_an_effects_modifier_adds_to_the_chance_to_hit_and_not_to_defense():
    game = duel(statblock("Ada"), ORC)
    game.do(Afflict(target="Ada, Orc", name="Blessed", modifier=10))
    game.do(Attack(target="Orc", modifier=-3), ANN, dice=[1, 1])
    assert chances(game) == [57, 20]
