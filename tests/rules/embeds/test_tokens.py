"""The shapes and lettering that pictures are made of."""

import pytest
from PIL import Image, ImageChops

from rules.embeds.pictures import terrain, tokens
from rules.embeds.pictures.scene import RING, Tag, Token

SIZE = 100


@pytest.fixture(autouse=True)
def drawn_afresh():
    for cached in (tokens._body, tokens._lettering, tokens.mark, terrain.tile):
        cached.cache_clear()


def token(**fields):
    return tokens.token_image(Token(name="Ada", tag=Tag("H"), **{"side": 0} | fields), SIZE, {})


def box_of(image, colour):
    distance = ImageChops.difference(image.convert("RGB"), Image.new("RGB", image.size, colour)).convert("L")
    return distance.point(lambda level: level < 4).getbbox()


def middle(box):
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


@pytest.mark.parametrize("side", range(3))
def test_a_tokens_face_and_its_letters_are_centred_within_its_ring(side):
    image = token(side=side)
    face, ring = box_of(image, tokens._COLOURS[side]), box_of(image, "#8cf29b")
    assert ring[0] < face[0] < face[2] < ring[2]
    assert middle(face) == pytest.approx((50, 50), abs=1) and middle(box_of(image, "white")) == pytest.approx(
        (50, 50), abs=2
    )


def test_the_party_is_round_and_its_foes_are_square():
    assert [token(side=side).getpixel((10, 10))[3] for side in (0, 1)] == [0, 255]


def test_a_ring_runs_clockwise_from_the_top_and_turns_amber_at_half():
    left, top, _, bottom = box_of(token(life=RING // 4), "#ffc05c")
    assert left >= 50 and top < 10 and bottom <= 51
    assert [box_of(token(life=life), "#ffc05c") is not None for life in (RING // 2, RING // 2 + 1)] == [True, False]


def test_a_rider_has_a_horseshoe_in_the_lower_right_corner():
    assert ImageChops.difference(token(mounted=True), token()).getbbox(alpha_only=False) == (60, 60, 100, 100)


@pytest.mark.parametrize(
    ("kind", "colour", "fills_corner"),
    [
        ("horseshoe", tokens.INK, False),
        ("weapon", "#e8edf2", False),
        ("shield", "#4d7a3c", False),
        ("acting", tokens.GOLD, False),
        ("halo", tokens.GOLD, True),
    ],
)
def test_each_mark_has_its_own_look(kind, colour, fills_corner):
    image = tokens.mark(kind, SIZE)
    assert box_of(image, colour) and bool(image.getpixel((90, 90))[3]) == fills_corner


@pytest.mark.parametrize("name", ["Well", "The Watchtower 2", "1234567890"])
def test_a_labels_words_lie_within_its_plaque_and_that_within_its_square(name):
    image = tokens.plaque(name, 60)
    left, top, right, bottom = box_of(image, "#fffcf0")
    assert 0 < left < right < 60 and (top + bottom) / 2 == pytest.approx(30, abs=1)
    words = ImageChops.invert(image.crop((left, top + 3, right, bottom - 3)).convert("L")).point(lambda n: n > 128)
    assert 0 < words.getbbox()[0] < words.getbbox()[2] < words.width
    assert middle(words.getbbox())[1] == pytest.approx(words.height / 2, abs=2)


def test_writing_is_centred_where_it_is_put():
    canvas = Image.new("RGB", (SIZE, SIZE))
    tokens.write(canvas, 50, 50, "HH", 30, "white")
    assert middle(canvas.getbbox()) == pytest.approx((50, 50), abs=2)


def test_over_a_picture_a_wall_hides_more_of_it_than_rough_ground_does():
    bare, wall, rough = (
        terrain.tile(*how).getpixel((2, 2))[3] for how in ((":", 40), ("#", 40, True), (":", 40, True))
    )
    assert bare == 255 > wall > rough
