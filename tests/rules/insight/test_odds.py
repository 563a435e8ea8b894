"""The exact odds, against every roll played through the real engine."""

from collections import Counter
from fractions import Fraction

import pytest

from rules import engine
from rules.actions.deeds import Attack
from rules.actions.gm import Afflict, Set
from rules.core.play import Actor
from rules.games.quint.injuries import InjuryThreatened
from rules.games.quint.stances import TakeStance
from rules.games.registry import SYSTEMS
from rules.model.events import Attacked
from tests.support.game import ANN, GM, Game, armed, duel, quad, quint, statblock


class NeedsDie(Exception):
    pass


class Prefix:
    def __init__(self, faces):
        self._faces = iter(faces)

    def roll(self, sides):
        if (face := next(self._faces, None)) is None:
            raise NeedsDie(sides)
        return face


def every_outcome(encounter, action, faces=(), chance=Fraction(1)):
    try:
        outcome = engine.apply(encounter, action, Actor(GM), Prefix(faces), 0)
    except NeedsDie as needed:
        [sides] = needed.args
        for face in range(1, sides + 1):
            yield from every_outcome(encounter, action, (*faces, face), chance / sides)
    else:
        yield chance, outcome


def enumerated(game, attack):
    before, sums = game[attack.target], Counter()
    for chance, (encounter, entry, _) in every_outcome(game.encounter, attack):
        after = encounter.fight.get(before.id)
        [blow] = [event for event in entry.events if isinstance(event, Attacked)]
        sums["hit"] += chance * (blow.outcome == "hit")
        sums["damage"] += chance * (before.life - after.life)
        sums["hurt"] += chance * (after.life < before.life)
        sums["drop"] += chance * (before.standing and not after.standing)
        sums["hurt_back"] += chance * (blow.outcome == "countered")
        sums["grievous"] += chance * any(isinstance(event, InjuryThreatened) for event in entry.events)
    return {name: float(value) for name, value in sums.items()}


def odds(game):
    return {way.way: way for way in SYSTEMS[game.fight.system].odds(game.fight, game["Ada"], game["Orc"], False)}


def assert_same(way, counted, *measures):
    assert {m: getattr(way, m) for m in measures} == pytest.approx({m: counted[m] for m in measures}, abs=1e-12)


@pytest.mark.parametrize("life", [3, 0])
@pytest.mark.parametrize(("distance", "how"), [(0, "in melee"), (15, "at 15 ft")])
@pytest.mark.parametrize("weapon", ["Spear", "Cross Bow"])
def test_quad_for_each_weapon(weapon, distance, how, life):
    ada = armed(quad("Ada", weapon="Spear", armour="Leather", strength="good"), "Cross Bow")
    game = duel(ada, quad("Orc", weapon="Mace", armour="average", shield=True), distance=distance)
    game.do(Set(target="Orc", life=life))
    game.do(Afflict(target="Ada", name="Blessed", modifier=1))
    counted = enumerated(game, Attack(target="Orc", weapon=weapon))
    if (weapon, distance) == ("Cross Bow", 0):
        how += ", as an improvised club"
    assert_same(odds(game)[f"{weapon} {how}"], counted, "hit", "damage", "drop", "hurt_back")


# Low chances to hit and high Defense keep the tree of rolls small.
@pytest.mark.parametrize(("stance", "way", "dx"), [("normal", "normal", 3), ("attack", "Attack Only", 0)])
@pytest.mark.parametrize(("player", "foe_stance"), [(ANN, "normal"), (None, "defend"), (ANN, "attack")])
def test_the_quint_game_for_each_stance(stance, way, dx, player, foe_stance):
    game = Game("quint").add(quint("Ada", dx=dx, weapon="Sabre", db=2), player, "party")
    game.add(statblock("Orc", dp=8, defense=45 if foe_stance == "defend" else 90, armour="3")).begin()
    game.do(TakeStance(by="Orc", stance=foe_stance))
    expected = odds(game)[way]
    game.do(TakeStance(stance=stance))
    assert_same(expected, enumerated(game, Attack(target="Orc")), "hit", "damage", "drop", "grievous")


@pytest.mark.parametrize(
    ("stance", "way"), [("normal", "normal"), ("attack", "Attack Only"), ("defend", "Defend Only")]
)
def test_the_chance_to_be_hurt_by_the_foes_next_attack(stance, way):
    game = duel(quint("Ada", ag=24, armour="4"), statblock("Orc", hit=4, dm=1))
    expected = odds(game)[way].hurt_back
    game.do(TakeStance(stance=stance), ANN)
    assert expected == pytest.approx(enumerated(game, Attack(by="Orc", target="Ada", free=True))["hurt"])


def test_a_surprise_attack():
    game = (
        Game("quint").add(statblock("Ada", hit=70, attacks=2), ANN).add(statblock("Orc", dp=6)).begin(surprise="party")
    )
    assert_same(odds(game)["normal"], enumerated(game, Attack(target="Orc")), "hit", "damage", "drop", "grievous")
    assert odds(game)["normal"].attacks == 1


def test_the_chance_to_drop_with_all_of_a_turns_attacks():
    game = duel(statblock("Ada", hit=30, attacks=2), statblock("Orc", dp=9))
    game.do(TakeStance(by="Orc", stance="attack"))
    lives, after = Counter(), {}
    for chance, (encounter, _, _) in every_outcome(game.encounter, Attack(target="Orc")):
        life = encounter.fight.get(game["Orc"].id).life
        lives[life] += chance
        after[life] = encounter
    expected = odds(game)["normal"].drop_in_turn
    dropped = 0
    for life, chance in lives.items():
        game.encounter = after[life]
        dropped += chance * (1 if life <= 0 else enumerated(game, Attack(target="Orc"))["drop"])
    assert expected == pytest.approx(dropped)
