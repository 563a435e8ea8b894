"""Where a picture puts each thing, and what it writes."""

import pytest
from PIL import Image, ImageChops, ImageColor

from rules.core.view import view
from rules.embeds.cards import Picture
from rules.embeds.map_cards import map_card
from rules.embeds.pictures import board, compose, legend, strip, terrain, tokens
from rules.embeds.pictures.scene import Lying, Scene, Tag, Token, Window
from rules.model.events import Vitals
from tests.rules.embeds.states import labels, with_fighter
from tests.support.game import ANN, GM, quad
from tests.support.maps import field, on_map
from tests.support.pictures import BLUE, halves, is_near, saved


class Icon:
    def __init__(self, name, width):
        self.name, self.width = name, width


class Sheet:
    """What was stamped and written, each with its place."""

    def __init__(self, monkeypatch, module):
        self.stamps, self.texts, self.gold = {}, {}, []
        monkeypatch.setattr(module, "stamp", self._stamp)
        monkeypatch.setattr(module, "write", self._write)
        monkeypatch.setattr(module, "token_image", lambda token, size, _: Icon(token.name, size))
        if module is not legend:
            monkeypatch.setattr(module, "mark", Icon)
            monkeypatch.setattr(module, "with_legend", self._legend)

    def _stamp(self, _, image, x, y):
        self.stamps[getattr(image, "name", "label")] = round(x), round(y), image.width

    def _write(self, _, x, y, text, size, colour, *__, **___):
        self.texts[text] = round(x), round(y)
        self.gold += [text] * (colour == tokens.GOLD)

    def _legend(self, canvas, _, __, signs, note=""):
        self.signs, self.note = [text for _, text in signs], note
        return canvas


def token(name, **fields):
    return Token(name=name, tag=Tag("X"), **{"side": 0} | fields)


@pytest.fixture
def on_board(monkeypatch):
    """Ten squares each way, of 72 pixels, from (40, 40). Its window starts at B2, and C3 is cover."""

    def draw(*pieces, **fields):
        sheet, rows = Sheet(monkeypatch, board), ("#" * 12, "." * 12, "..o" + "." * 9, *["." * 12] * 9)
        scene = Scene(tokens=pieces, window=Window(1, 1, 10, 10), rows=rows, **fields)
        sheet.canvas = board.draw_board(scene, scene.window, {})
        return sheet

    return draw


@pytest.fixture
def on_strip(monkeypatch):
    def draw(*pieces, **fields):
        sheet = Sheet(monkeypatch, strip)
        strip.draw_strip(Scene(tokens=pieces, **fields), {})
        return sheet

    return draw


def test_a_token_is_centred_on_its_squares_and_whoever_is_up_has_their_coordinates_lit(on_board):
    sheet = on_board(token("Ada", square="D2", acting=True), token("Ogre", square="E5", span=2))
    assert sheet.stamps == {
        "halo": (220, 76, 80),
        "Ada": (220, 76, 70),
        "acting": (220, 30, 36),
        "Ogre": (328, 328, 142),
    }
    assert sheet.gold == ["D", "2"] and (sheet.texts["D"], sheet.texts["2"]) == ((220, 31), (34, 76))
    assert sheet.canvas.size == (770, 764)


def test_the_fallen_and_a_dropped_weapon_make_way_for_whoever_stands_there(on_board):
    fallen = token("Down", square="B2", state="down"), token("Dead", square="D2", state="dead")
    sheet = on_board(token("Ada", square="B2"), *fallen, lying=(Lying("Axe", "B2"),))
    assert sheet.stamps == {"Dead": (220, 76, 42), "Down": (97, 55, 52), "Ada": (76, 76, 70), "weapon": (54, 98, 42)}
    assert on_board(lying=(Lying("Axe", "B2"),)).stamps == {"weapon": (76, 76, 58)}


@pytest.mark.parametrize(("state", "shown"), [("up", True), ("down", False)])
def test_cover_and_a_horse_are_marked_only_on_someone_standing(on_board, on_strip, state, shown):
    rider = token("Ada", square="C3", state=state, mounted=True)
    sheet = on_board(rider)
    assert sheet.stamps.get("shield") == ((120, 123, 35) if shown else None)
    assert sheet.signs == ["cover", *on_strip(rider).signs] == ["cover", *["mounted"] * shown]


def test_what_is_beyond_the_window_is_only_counted(on_board):
    beyond = token("Ada", square="L2"), token("Orc", square="B12"), token("Dead", square="A1", state="dead")
    sheet = on_board(*beyond, token("Near", square="K11"), lying=(Lying("Axe", "A2"),), labels=(("Well", "B1"),))
    assert list(sheet.stamps) == ["Near"] and sheet.signs == ["cover"]
    assert sheet.note == "Part of a map that runs to L12 · 2 more out of view"


def test_a_trail_is_dotted_from_its_start_as_far_as_the_window_goes(on_board):
    dark = (0x16, 0x17, 0x1A)
    canvas = on_board(trail=("C2", "B2", "A2")).canvas
    assert [canvas.getpixel((x, 76)) == dark for x in (124, 112, 100, 76, 52)] == [True, False, True, True, False]
    assert canvas.getpixel((148, 76)) == (255, 255, 255) != on_board(trail=("A2", "B2")).canvas.getpixel((4, 76))


def test_a_line_is_to_scale_but_keeps_its_tokens_apart(on_strip):
    sheet = on_strip(
        *(token(name, position=feet) for name, feet in (("A", -10), ("B", -9), ("C", 40), ("D", 89), ("E", 90)))
    )
    assert [sheet.stamps[name][0] for name in "ABCDE"] == [56, 138, 385, 632, 714]
    assert sheet.texts["−10 ft"] == (56, 134) and [text for text in sheet.texts if "apart" in text] == ["49 ft apart"]
    assert sheet.texts["49 ft apart"] == (508, 76)


@pytest.mark.parametrize(("more", "joined"), [([], []), ([41], ["40…41"])])
def test_beyond_nine_places_the_closest_become_one(on_strip, more, joined):
    sheet = on_strip(*(token(str(feet), position=feet) for feet in (*range(0, 90, 10), *more)))
    assert [text for text in sheet.texts if "…" in text] == joined and len(sheet.stamps) == 9 + len(more)


@pytest.mark.parametrize(("count", "shown", "rest"), [(4, ["3", "1", "2", "0"], None), (5, ["4", "1", "2"], "+2")])
def test_a_stack_has_whoever_is_up_on_top_and_counts_those_who_do_not_fit(on_strip, count, shown, rest):
    sheet = on_strip(*(token(str(n), acting=n == count - 1, state="up" if n else "down") for n in range(count)))
    assert [sheet.stamps[name][1] for name in shown] == [56, 120, 184, 248][: len(shown)]
    assert (sheet.stamps["halo"], sheet.stamps["acting"]) == ((56, 56, 68), (56, 19, 28))
    assert {text: at for text, at in sheet.texts.items() if "+" in text} == ({rest: (56, 248)} if rest else {})


@pytest.mark.parametrize(("feet", "place"), [(0, (90, 94, 40)), (30, (714, 68, 40))])
def test_a_weapon_on_the_line_lies_beside_whoever_is_there(on_strip, feet, place):
    sheet = on_strip(token("Ada"), lying=(Lying("Axe", None, feet),))
    assert sheet.stamps["weapon"] == place and "acting" not in sheet.stamps and sheet.signs == [f"Axe at {feet} ft"]


def test_the_key_names_the_living_and_wraps_within_the_picture(monkeypatch):
    sheet = Sheet(monkeypatch, legend)
    monkeypatch.setattr(legend, "width_of", lambda *_, **__: 100)
    pieces = [token("A", acting=True), token("B", state="down"), token("C", striped=True), token("D", state="dead")]
    canvas = legend.with_legend(Image.new("RGB", (344, 100)), pieces, {}, note="Note")
    assert sheet.texts == {"A": (61, 129), "B (down)": (230, 129), "C (hidden)": (61, 175), "Note": (14, 221)}
    assert sheet.stamps["A"] == (34, 129, 40) and sheet.gold == ["A"] and canvas.height == 252


@pytest.mark.parametrize(("count", "named"), [(12, 12), (13, 1)])
def test_the_key_of_a_crowd_names_one_of_each_kind(monkeypatch, count, named):
    sheet = Sheet(monkeypatch, legend)
    legend.with_legend(Image.new("RGB", (700, 1)), [token(f"Orc {n}") for n in range(count)], {})
    assert len(sheet.texts) == named


def test_the_key_of_a_crowd_names_whoever_is_up(monkeypatch):
    sheet = Sheet(monkeypatch, legend)
    legend.with_legend(Image.new("RGB", (700, 1)), [token(f"Orc {n}", acting=n == 7) for n in range(13)], {})
    assert sheet.gold == ["Orc 7"]


@pytest.mark.parametrize(("life", "ring"), [(100, 12), (99, 11), (50, 6), (1, 1), (0, 0), (-9, 0)])
def test_a_ring_is_whole_only_unhurt_and_gone_only_at_no_life(life, ring):
    assert compose._ring(Vitals(condition="hurt", life=life, max_life=100)) == ring


@pytest.mark.parametrize(
    ("across", "squares", "columns"),
    [
        (16, ("A1", "B1"), (0, 16)),
        (17, ("A1", "B1"), (0, 14)),
        (40, ("F1", "Y1"), (5, 20)),
        (40, ("K1", "AE1"), (3, 14)),
        (40, ("AN1", "AM1"), (26, 14)),
    ],
)
def test_a_window_is_from_fourteen_to_twenty_squares_and_stays_on_the_map(across, squares, columns):
    game = on_map(field(across, 2)).add(quad("Ada"), ANN, square=squares[0]).add(quad("Orc"), square=squares[1]).begin()
    window = compose.scene_of(game.encounter, view(game.encounter)).window
    assert (window.left, window.columns) == columns


def test_a_picture_is_described_from_whoever_is_up():
    pieces = token("Dead", square="A1", state="dead"), token("Orc", square="B1"), token("Ada", square="C2", acting=True)
    scene = Scene(
        tokens=pieces, window=Window(0, 0, 3, 2), rows=("...",) * 2, trail=("A2", "C2"), lying=(Lying("Axe", "B2"),)
    )
    assert compose.describe(scene) == (
        "A battle map, A1 to C2. Ada at C2 (up now). Orc at B1. Dead at A1 (dead). "
        "The last move was from A2 to C2. A dropped Axe at B2."
    )


@pytest.mark.parametrize(
    ("across", "viewer", "controls", "striped"), [(14, GM, [], True), (30, ANN, ["Show the whole map"], False)]
)
def test_a_maps_card_offers_the_rest_of_it_and_explains_any_stripes(across, viewer, controls, striped):
    game = on_map(field(across, 2)).add(quad("Ada"), ANN, square="A1").add(quad("Orc"), square="B1").begin()
    encounter = with_fighter(game.encounter, "Orc", hidden=True)
    seen = view(encounter, viewer)
    card = map_card(encounter, seen, compose.scene_of(encounter, seen), Picture(b"", ""))
    assert (labels(card.controls), bool(card.embed.footer.text)) == (controls, striped)


def test_terrain_and_the_grid_are_drawn_on_their_own_squares(on_board):
    sheet = on_board()
    pixel, ground = sheet.canvas.getpixel, ImageColor.getrgb(terrain.GROUND)
    assert [pixel(place) != ground for place in ((148, 148), (76, 148), (148, 76))] == [True, False, False]
    across = [x for x in range(40, 760) if pixel((x, 700)) != ground]
    down = [y for y in range(40, 760) if pixel((700, y)) != ground]
    assert across == down == [edge + shift for edge in range(112, 760, 72) for shift in (-1, 0)]
    assert pixel((760, 112)) == pixel((112, 760)) == ImageColor.getrgb(tokens.PAPER)
    assert [text for text in sheet.texts if text.isdigit()] == [str(row) for row in range(2, 12)]


def test_a_narrow_map_is_centred_and_a_cropped_one_has_its_own_part_of_the_backdrop(monkeypatch):
    sheet = Sheet(monkeypatch, board)
    scene = Scene(tokens=(token("Ada", square="G2"),), window=Window(6, 1, 2, 2), rows=("." * 8,) * 3, backdrop="key")
    canvas = board.draw_board(scene, scene.window, {"key": saved(halves())})
    assert sheet.stamps["Ada"] == (364, 76, 70) and canvas.width == 770
    assert all(is_near(canvas.getpixel(corner), BLUE) for corner in ((329, 41), (470, 182)))
    assert canvas.getpixel((473, 100)) == ImageColor.getrgb(tokens.PAPER)


def test_a_dead_token_is_crossed_out_and_only_one_standing_in_sight_shows_a_portrait():
    def image(pictures, **fields):
        return tokens.token_image(token("Ada", portrait="key", **fields), 40, pictures)

    face = {"key": saved(halves(160, 160))}
    assert image({}, state="dead").getpixel((15, 15))[:3] == ImageColor.getrgb(tokens.INK)
    cases = ({}, {"state": "down"}, {"striped": True})
    assert [image(face, **fields) != image({}, **fields) for fields in cases] == [True, False, False]
    assert image({}, state="down", mounted=True) == image({}, state="down")


def test_a_weapon_lies_in_the_middle_of_a_square_that_nobody_is_on(on_board):
    assert on_board(token("Ada", square="D2"), lying=(Lying("Axe", "B2"),)).stamps["weapon"] == (76, 76, 58)


def test_a_trail_down_the_map_is_dotted_along_the_way_and_the_row_of_whoever_is_up_is_lit(on_board):
    sheet = on_board(token("Ada", square="B4", acting=True), trail=("B3", "B4"))
    assert sheet.gold == ["B", "4"]
    assert [sheet.canvas.getpixel((76, y)) == ImageColor.getrgb(tokens.DARK) for y in (124, 172)] == [False, True]


def test_a_backdrop_covers_its_map_and_nothing_below():
    scene = Scene(window=Window(0, 0, 2, 2), rows=("..",) * 2, tokens=(token("Ada", square="A1"),), backdrop="key")
    plain, covered = (board.draw_board(scene, scene.window, found) for found in ({}, {"key": saved(halves())}))
    assert ImageChops.difference(plain, covered).getbbox() == (328, 40, 472, 184)


def test_the_feet_under_a_line_are_inside_its_picture(monkeypatch):
    sheet = Sheet(monkeypatch, strip)
    canvas = strip.draw_strip(Scene(tokens=(token("Ada"),)), {})
    assert sheet.texts["0 ft"][1] + 13 < canvas.height


@pytest.mark.parametrize(("width", "row"), [(344, 129), (343, 175)])
def test_a_name_in_the_key_moves_down_rather_than_into_the_margin(monkeypatch, width, row):
    sheet = Sheet(monkeypatch, legend)
    monkeypatch.setattr(legend, "width_of", lambda *_, **__: 100)
    legend.with_legend(Image.new("RGB", (width, 100)), [token("A"), token("B")], {})
    assert sheet.texts["B"][1] == row
