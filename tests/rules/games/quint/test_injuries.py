"""Recording a Grievous Injury."""

import pytest

from rules import limits
from rules.actions.deeds import Attack
from rules.actions.gm import Afflict, PlayNpcs, Set
from rules.core.view import view
from rules.embeds.cards import follow_ups_card
from rules.games.quint.injuries import Injured, LoadInjuries, chances
from rules.games.registry import SYSTEMS
from rules.model.table import Button, Injury
from tests.support.game import ANN, GM, Game, duel, skirmish, statblock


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


def hit_twice():
    """Two grievous hits on Ada, in one log entry."""
    game = Game("quint").add(statblock("Orc", attacks=2)).add(statblock("Ada"), ANN).begin()
    game.do(PlayNpcs(), dice=[1, 99, 7] * 2)
    return game


def tap(game, argument):
    return SYSTEMS["quint"].answer("injury", argument, Button(game.encounter.id, game.encounter.version))


def buttons(game):
    return {offer.label: tap(game, offer.argument) for question in chances(game.fight) for offer in question.answers}


def test_each_hit_of_one_turn_has_its_own_chance_and_a_second_tap_records_no_more():
    game = hit_twice()
    for injuries in (1, 2):
        game.do(record := buttons(game)["Record injury"])
        game.refuses(record, saying="has been recorded")
        assert len(game["Ada"].effects) == injuries
    assert buttons(game) == {}


@pytest.mark.parametrize("taps", [["Record 2 injuries"], ["Record injury", "Record 2 injuries"]])
def test_two_hits_come_to_two_injuries_at_most(taps):
    game = hit_twice()
    card = buttons(game)
    for label in taps:
        game.do(card[label])
    for record in card.values():
        game.refuses(record, saying="has been recorded")
    assert len(game["Ada"].effects) == 2


def test_recording_one_entrys_injury_leaves_those_of_another():
    game = hit_twice()
    earlier = buttons(game)["Record injury"]
    game.passes()
    later = game.do(Attack(target="Ada"), dice=[1, 99, 7]).number
    game.do(earlier)
    assert game["Ada"].injury_chances == (earlier.entry, later)


def test_an_older_button_records_one_injury_once():
    game = hit_twice()
    game.do(record := tap(game, f"{game['Ada'].id} {game.log[-1].number}"))
    game.refuses(record, saying="has been recorded")
    assert len(game["Ada"].effects) == 1


def test_what_is_still_open_from_the_card_counts_down():
    game = hit_twice()
    entry = game.log[-1]

    def labels():
        card = follow_ups_card(game.encounter, entry, view(game.encounter, GM))
        return [control.label for row in card.controls for control in row]

    assert labels() == ["Record injury", "Record 2 injuries"]
    game.do(buttons(game)["Record injury"])
    assert labels() == ["Record injury"]
