"""What a fight's picture shows, and to whom."""

import pytest
from PIL import Image, ImageChops

from rules.actions.gm import Damage, Set
from rules.actions.mapping import NamePlace
from rules.actions.moving import Walk
from rules.core.view import view
from rules.embeds.pictures import board, terrain, tokens
from rules.embeds.pictures.compose import MOST_SHOWN, describe, scene_of
from rules.embeds.pictures.drawing import draw
from rules.embeds.pictures.scene import RING, Lying
from rules.model.grid import PLANKS, WATER
from rules.parsing.squares import coordinates
from tests.rules.embeds.states import with_fighter
from tests.support.game import ANN, GM, Game, quad, statblock
from tests.support.maps import field, on_map
from tests.support.pictures import BLUE, RED, halves, is_near, opened, saved


def scene(game, viewer=None, whole=False):
    encounter = game.encounter
    return scene_of(encounter, view(encounter, viewer), whole)


def duel(plan=None, orc="J2"):
    return on_map(plan or field()).add(quad("Ada"), ANN, square="B2").add(quad("Orc"), square=orc).begin()


def test_each_thing_that_a_picture_shows_changes_its_bytes_and_nothing_else_does():
    game = duel()
    first = scene(game)
    ada, orc = first.tokens
    variants = [
        *(first.but(tokens=(ada.but(**{field: value}), orc)) for field, value in (("side", 2), ("acting", False))),
        *(first.but(tokens=(ada, orc.but(**{field: value}))) for field, value in (("life", 9), ("mounted", True))),
        first.but(rows=("#" + first.rows[0][1:], *first.rows[1:])),
        first.but(labels=(("Well", "D4"),)),
        first.but(lying=(Lying("Spear", "D4"),)),
        first.but(trail=("A1", "B2")),
    ]
    assert len({draw(variant, {}) for variant in (first, *variants)}) == len(variants) + 1
    assert draw(scene(duel()), {}) == draw(first, {})


def test_a_hidden_fighter_is_only_in_the_gms_picture_and_leaves_no_trail():
    game = duel()
    game.do(Walk(to="C3"), ANN)
    game.add(quad("Orca"), hidden=True, square="N5").passes()
    before = scene(game)
    game.do(Walk(to="L4"))
    assert scene(game, ANN).but(tokens=()) == before.but(tokens=()) and before.trail == ("B2", "C3")
    assert [(token.tag.letters, token.striped) for token in scene(game, GM).tokens] == [
        ("Ad", False),
        ("Or", False),
        ("Oc", True),
    ]
    game.do(Set(target="Ada", hidden=True))
    assert not scene(game).trail


def test_a_foes_ring_tells_no_more_than_the_word():
    game, rings = duel(), []
    for _ in range(2):
        game.do(Damage(target="Orc", amount="3"))
        rings.append((scene(game).tokens[1].life, scene(game, GM).tokens[1].life))
    assert rings == [(9, 11), (9, 9)] and scene(game).tokens[0].life == RING


def test_a_large_map_is_cropped_to_whoever_is_up_and_those_near():
    game = duel(field(52, 52), "AZ52").add(quad("Wolf"), square="R9")
    window = scene(game).window
    assert max(window.columns, window.rows) <= MOST_SHOWN
    assert [window.holds(*coordinates(square)) for square in ("B2", "R9", "AZ52")] == [True, True, False]
    game.passes()
    assert scene(game).window.holds(51, 51) and scene(game, whole=True).window.columns == 52


def test_a_background_is_stretched_under_the_grid():
    picture = opened(draw(scene(duel()).but(backdrop="key"), {"key": saved(halves(), "JPEG")})).convert("RGB")
    assert is_near(picture.getpixel((70, 270)), RED) and is_near(picture.getpixel((730, 270)), BLUE)


def test_a_portrait_takes_the_place_of_a_tag_unless_it_is_gone():
    plain = scene(duel())
    faced = plain.but(tokens=(plain.tokens[0].but(portrait="key"), plain.tokens[1]))
    assert draw(faced, {"key": saved(halves(160, 160))}) != draw(faced, {}) == draw(plain, {})


def test_a_transparent_portrait_has_a_pale_ground():
    faced = scene(duel()).tokens[0].but(portrait="key")
    token = tokens.token_image(faced, 60, {"key": saved(Image.new("RGBA", (160, 160)))})
    assert token.getpixel((30, 30)) == (0xB5, 0xBA, 0xC1, 255)


@pytest.mark.parametrize("across", [10, 20, 52])
def test_a_label_keeps_to_its_own_square_and_the_key_names_it(monkeypatch, across):
    keys = []
    monkeypatch.setattr(board, "with_legend", lambda canvas, _, __, signs, note: keys.append(signs) or canvas)
    plain = scene(duel(field(across, 8)), whole=True)
    bare, walled, labelled = (
        board.draw_board(variant, plain.window, {})
        for variant in (
            plain,
            plain.but(rows=(*plain.rows[:3], "...#".ljust(across, "."), *plain.rows[4:])),
            plain.but(labels=(("The Old Watchtower", "D4"),)),
        )
    )
    square, label = (ImageChops.difference(bare, other).getbbox() for other in (walled, labelled))
    assert square[0] <= label[0] and square[1] <= label[1] and label[2] <= square[2] and label[3] <= square[3]
    assert [text for _, text in keys[-1]] == ["D4: The Old Watchtower"]


def test_no_line_on_a_token_reads_as_a_square(monkeypatch):
    written = []
    monkeypatch.setattr(tokens, "write", lambda image, x, y, text, *_: written.append(text))
    game = on_map(field()).add(quad("Footman"), count=2).add(quad("Fox"), count=2).add(quad("X1"))
    for token in scene(game).tokens:
        tokens.token_image(token, 48, {})
    assert written == ["Fo", "1", "Fo", "2", "Fx", "1", "Fx", "2", "X", "1"]


def test_the_line_is_drawn_only_in_a_game_with_one_and_when_someone_in_sight_is_apart():
    game = Game("quad").add(quad("Ada"), ANN).add(quad("Orc")).add(quad("Lurker"), hidden=True, position=40)
    assert scene(game) is None and scene(Game("quint").add(statblock("Ada"), ANN)) is None
    assert describe(scene(game, GM)).endswith("Orc at 0 ft. Lurker at 40 ft (hidden).")
    assert opened(draw(scene(game, GM), {})).width == 770


@pytest.mark.parametrize("plan", [None, field(52, 2), field(2, 52)])
def test_a_crowd_with_awkward_names_is_drawn_and_described_within_the_limits(plan):
    game = on_map(plan) if plan else Game("quad")
    for number, name in enumerate(["W" * 40, "🐉", "7", "Жук", "龍", "ß", "-", "😀" * 37]):
        where = {} if plan else {"position": number * number * 150 - 50}
        game.add(quad(name), count=12, side=f"side {number}", **where)
    if plan:
        game.do(NamePlace(name="M" * 40, square="A1"))
    whole = scene(game)
    assert len({token.tag for token in whole.tokens}) == 96
    assert len(describe(whole).encode("utf-16-le")) // 2 <= 1_024
    assert len(draw(whole, {})) < 500_000


def test_a_cropped_map_leaves_two_squares_beyond_the_outermost_fighters():
    game = on_map(field(40, 40)).add(quad("Ada"), ANN, square="F10").add(quad("Orc"), square="R23").begin()
    assert scene(game).window == (3, 7, 17, 18)


@pytest.mark.parametrize("mark", ["#", ":", "o", WATER, PLANKS])
def test_every_terrain_has_a_pattern_and_open_ground_has_none(mark):
    assert len(terrain.tile(mark, 40).getcolors(2_000)) > 1 == len(terrain.tile(".", 40).getcolors(2_000))


def test_the_dead_are_told_from_those_who_are_down():
    game = duel()
    for status in ("down", "dead"):
        encounter = with_fighter(game.encounter, "Orc", status=status)
        assert [token.state for token in scene_of(encounter, view(encounter)).tokens] == ["up", status]


def test_a_large_map_is_shown_whole_until_the_fight_begins_and_then_round_those_who_stand():
    game = on_map(field(50, 2)).add(quad("Ada"), ANN, square="A1").add(quad("Orc"), square="B1")
    assert scene(game.add(quad("Rat"), square="AX1")).window.columns == 50
    encounter = with_fighter(game.begin().encounter, "Rat", status="dead")
    assert scene_of(encounter, view(encounter)).window.holds(0, 0)


def test_with_nobody_standing_a_large_map_is_shown_round_the_fallen_or_else_its_middle():
    encounter = duel(field(50, 2)).encounter
    for status, column in (("down", 1), ("fled", 25)):
        over = with_fighter(with_fighter(encounter, "Ada", status=status), "Orc", status=status)
        assert scene_of(over, view(over)).window.holds(column, 1)
