import json
from contextlib import suppress
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import limits
from rules.actions.deeds import Engage
from rules.actions.gm import Afflict, PlayNpcs, Skip
from rules.actions.orders import GiveOrder
from rules.actions.table import AppointGm
from rules.core.view import view
from rules.embeds.cards import result_card
from rules.embeds.status import status_pages
from rules.files import export_shape
from rules.files.export_shape import Shape
from rules.files.fights import read_fight, read_fight_noting, write_fight
from rules.files.writing import without_defaults
from rules.model.fight import Effect
from rules.model.table import Order
from rules.refusal import Refusal
from tests.support.exports import without_origins
from tests.support.game import ANN, BEA, CY, GM, Game, armed, duel, quad, skirmish
from tests.support.limits import assert_fits


def exported(game=None):
    return json.loads(write_fight((game or skirmish().begin()).encounter))


def imported(found):
    opening = read_fight(json.dumps(found).encode())
    return Game(opening.system, opening=opening)


def test_an_export_has_the_promised_keys_and_no_orders_or_gms():
    game = skirmish().begin()
    game.do(AppointGm(member=CY))
    game.do(GiveOrder(order=Order(action="pass", say="my secret")), BEA)
    game.do(Afflict(target="Aria", name="Limp"))
    found = exported(game)
    promised = {"format": 3, "system": "quint", "phase": "fighting", "round": 1, "turn": ["Aria"]}
    assert promised.items() <= found.items()
    first = found["combatants"][0]
    assert {"name": "Aria", "side": "party", "life": 30, "max_life": 30, "status": "up"}.items() <= first.items()
    assert first["effects"][0]["name"] == "Limp"
    assert "my secret" not in json.dumps(found)
    assert imported(found).table.gms == (GM,)


EXACT = 1456074443980812345


@pytest.mark.parametrize(
    ("edit", "player"),
    [
        ({"player": 1456074443980812300}, EXACT),  # as JSON.stringify writes it
        ({"player": int(float(EXACT))}, EXACT),
        ({"player": float(EXACT)}, EXACT),
        ({"player": EXACT + 1}, EXACT + 1),
        ({"player": None}, None),
    ],
)
def test_a_rounded_player_is_made_exact_again_and_an_edited_one_is_obeyed(edit, player):
    found = exported(Game("quad").add(quad("Wren"), EXACT))
    assert (found["combatants"][0]["player"], found["combatants"][0]["player_id"]) == (EXACT, str(EXACT))
    found["combatants"][0] |= edit
    assert imported(found)["Wren"].player == player


@pytest.mark.parametrize("shape", [shape for shape in vars(export_shape).values() if isinstance(shape, Shape)])
def test_every_field_is_exported_or_listed_as_left_out(shape):
    declared = sorted((*shape.keys, *shape.left_out))
    assert declared == sorted(field.name for field in fields(shape.record)), "see rules/files/export_shape.py"


def test_a_field_that_is_left_out_is_neither_written_nor_read():
    shape = Shape(Effect, keys=("name",), left_out={"skip": "for the test"})
    assert shape.write([{"name": "Hex", "skip": True}]) == [{"name": "Hex"}]
    with pytest.raises(Refusal, match="At skip: I don't know"):
        shape.check({"name": "Hex", "skip": True})


@pytest.mark.parametrize("even_on_one_line", [False, True])
def test_an_export_too_large_to_upload_is_made_smaller_and_loses_nothing(monkeypatch, even_on_one_line):
    game = skirmish().begin()
    whole = write_fight(game.encounter)
    on_one_line = len(json.dumps(json.loads(whole), separators=(",", ":")))
    monkeypatch.setattr(limits, "UPLOAD_BYTES", (on_one_line if even_on_one_line else len(whole)) - 1)
    assert read_fight(write_fight(game.encounter)).fight == without_origins(game.fight)


def test_the_smallest_export_still_has_the_portraits_that_were_given_in_the_fight(monkeypatch):
    encounter = skirmish().begin().encounter
    encounter = encounter.but(table=encounter.table.but(portraits={encounter.fight.fighters[0].id: "a" * 32}))
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 1)
    assert json.loads(write_fight(encounter))["combatants"][0]["sheet"]["portrait"] == "a" * 32


def test_an_older_exports_player_is_kept_exact_or_said_to_look_rounded():
    found = exported(Game("quad").add(quad("Wren"), EXACT))
    del found["combatants"][0]["player_id"]
    text = json.dumps(found)
    opening, notes = read_fight_noting(text.replace(str(EXACT), f"{EXACT}.0").encode())
    assert (opening.fight.fighters[0].player, notes) == (EXACT, [])
    assert "Wren looks rounded" in read_fight_noting(text.replace("812345", "812300").encode())[1][0]


def test_a_combatant_can_be_renamed_by_hand_even_when_up():
    found = exported()
    found["combatants"][0]["name"] = "Zoë"
    assert imported(found).up == ["Zoë"]


@pytest.mark.parametrize(
    ("top", "first", "saying"),
    [
        ({"gms": [CY]}, {}, "At gms: I don't know that key"),
        ({"format": 99}, {}, "newer Quintain"),
        ({"fighters": []}, {}, "At fighters: I don't know that key"),
        ({}, {"effects": [{"name": "Hex", "hue": 1}]}, "At combatant 1 › effects › number 1 › hue: I don't know"),
        ({}, {"player_id": "Ann"}, "At combatant 1 › player_id"),
        ({"system": "chess"}, {}, "At system"),
        ({"turn": ["Orc"]}, {}, 'At turn.*"up": Aria'),
        ({"settings": {"deadline": 1}}, {}, "At settings › deadline"),
        ({"combatants": [{}] * 101}, {}, "at most 100"),
        ({}, {"name": "Orc"}, "another combatant has this name"),
        ({}, {"name": "x" * 41}, "At combatant 1 › name"),
        ({}, {"life": 31}, "above max_life"),
        ({}, {"life": 0}, 'status must be "down"'),
        ({}, {"life": True}, "must be a number"),
        ({}, {"weapon": 1}, "not one that they carry"),
        ({}, {"initiative": None}, "needs everyone's initiative"),
        ({}, {"attacks_made": 1}, "leaves no attack"),
        ({"phase": "between"}, {}, "At phase"),
        ({}, {"square": "A1"}, "the fight has no grid"),
        ({"grid": {"width": 5, "height": 5}}, {"square": "F5"}, "F5 is off the map"),
        ({"grid": {"width": 5, "height": 5}}, {"square": "E6"}, "E6 is off the map"),
        ({"grid": {"width": 5, "height": 5, "rows": ["." * 6]}}, {}, "must fit 5 by 5"),
        ({"grid": {"width": 5, "height": 5, "rows": ["."] * 6}}, {}, "must fit 5 by 5"),
        ({"map_picture": 5}, {}, "a picture in base64"),
        ({}, {"weapon": 7}, "not one that they carry"),
        ({}, {"effects": [{"name": "Hex", "damage": "1d"}]}, "can't read"),
    ],
)
def test_a_wrong_file_is_refused_whole_naming_the_place(top, first, saying):
    found = exported()
    found["combatants"][0] |= first
    with pytest.raises(Refusal, match=saying):
        imported(found | top)


def test_a_map_may_be_drawn_and_stood_on_up_to_its_edges():
    found = exported() | {"grid": {"width": 5, "height": 5, "rows": ["." * 5] * 5}}
    found["combatants"][0]["square"] = "E5"
    assert read_fight(json.dumps(found).encode()).fight.fighters[0].square == "E5"


@pytest.mark.parametrize(("spare", "kept"), [(0, True), (-1, False)])
def test_a_maps_picture_is_exported_only_if_it_fits(monkeypatch, spare, kept):
    encounter = skirmish().begin().encounter
    found = json.loads(write_fight(encounter, b"x" * 30_000))
    for combatant, fighter in zip(found["combatants"], encounter.fight.fighters, strict=True):
        combatant["sheet"] = without_defaults(fighter.sheet)
    monkeypatch.setattr(limits, "UPLOAD_BYTES", len(json.dumps(found, separators=(",", ":"))) + spare)
    assert ("map_picture" in json.loads(write_fight(encounter, b"x" * 30_000))) == kept


def test_an_id_that_is_given_exactly_is_not_said_to_look_rounded():
    assert not read_fight_noting(write_fight(Game("quad").add(quad("Wren"), 10**18).encounter))[1]


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


ODD = [None, True, -1, 0, 1, 999, 2**70, 1.5, "", "up", "held", "quad", "@everyone" * 4, "\ud800", [], [0], {}]


@settings(max_examples=400)
@given(st.booleans(), st.lists(st.tuples(st.integers(0, 500), st.sampled_from(ODD)), min_size=1, max_size=2))
def test_a_tampered_file_is_refused_or_else_plays(is_quad, edits):
    thrower = armed(quad("Ada", weapon="Spear"), "Bow")
    game = duel(thrower, quad("Orc"), distance=10) if is_quad else skirmish().begin()
    game.do(Afflict(target="Orc", name="Hex", damage="d4", rounds=2))
    game.do(Engage(), ANN)
    found = exported(game)
    for index, value in edits:
        spots = list(places(found))
        node, key = spots[index % len(spots)]
        node[key] = json.loads(json.dumps(value))
    with suppress(Refusal):
        game = imported(found)
        for action in (Engage(), Skip(), PlayNpcs(), Skip(), Engage()):
            with suppress(Refusal):
                entry = game.do(action)
                assert_fits(result_card(game.encounter, entry, 0), game.encounter)
        assert_fits(status_pages(game.encounter, view(game.encounter, GM), 0)[0])


def test_before_the_fight_nobody_is_up_and_a_square_needs_no_map_yet():
    found = exported(skirmish())
    found["combatants"][0]["square"] = "A1"
    assert read_fight(json.dumps(found).encode()).fight.phase == "setup"
    with pytest.raises(Refusal, match='"up": nobody'):
        imported(found | {"turn": ["Orc"]})


def test_a_weapon_that_was_thrown_cannot_be_in_hand():
    game = duel(armed(quad("Ada", weapon="Spear"), "Bow"), quad("Orc", life=50), distance=10)
    game.do(Engage(), ANN)
    assert not game["Ada"].kit.carries(0)
    found = exported(game)
    found["combatants"][0]["weapon"] = 0
    with pytest.raises(Refusal, match="not one that they carry"):
        imported(found)
