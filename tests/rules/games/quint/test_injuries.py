"""Recording a Grievous Injury."""

import pytest

from rules import limits
from rules.actions.deeds import Attack
from rules.actions.gm import Afflict, Set
from rules.games.quint.injuries import Injured, LoadInjuries, chances
from rules.model.table import Injury
from tests.support.game import ANN, duel, skirmish, statblock


def injured(result, effects=0):
    game = duel(statblock("Ada"), statblock("Orc"))
    game.do(LoadInjuries(rows=(Injury(low=1, high=100, result=result),)))
    for n in range(effects):
        game.do(Afflict(target="Orc", name=f"Scar {n}"))
    game.do(Attack(target="Orc"), ANN, dice=[1, 99, 7, 50])
    return game.event(Injured), game["Orc"].effects


@pytest.mark.parametrize(("result", "name"), [("x" * 40, "x" * 40), ("x" * 41, "x" * 39 + "…")])
def test_a_long_result_is_told_whole_and_recorded_cut_short(result, name):
    told, [effect] = injured(result)
    assert (told.result, effect.name) == (result, name)


@pytest.mark.parametrize(("borne", "recorded"), [(limits.EFFECTS - 1, True), (limits.EFFECTS, False)])
def test_one_with_no_room_for_an_effect_still_takes_the_blow(borne, recorded):
    told, effects = injured("Cut", borne)
    assert (told.recorded, len(effects)) == (recorded, limits.EFFECTS)


@pytest.mark.parametrize(
    ("entries", "labels"),
    [((5, 6), ["Record injury"] * 2), ((5, 5), ["Record injury: Orc", "Record injury: Wolf"])],
)
def test_a_button_names_its_victim_only_where_one_card_has_several(entries, labels):
    game = skirmish()
    flagged = (game[name].but(injury_chances=(entry,)) for name, entry in zip(("Orc", "Wolf"), entries, strict=True))
    assert [question.answers[0].label for question in chances(game.fight.but(fighters=tuple(flagged)))] == labels


def test_the_dead_have_no_injury_to_record():
    game = duel(statblock("Ada"), statblock("Orc"))
    game.do(Attack(target="Orc"), ANN, dice=[1, 99, 7])
    assert len(chances(game.fight)) == 1
    game.do(Set(target="Orc", life=-10))
    assert chances(game.fight) == []
