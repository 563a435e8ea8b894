"""The figures and bars in the pictures of a forecast and of a roll's chances."""

import pytest
from PIL import Image, ImageChops, ImageColor, ImageDraw

from rules.embeds.pictures import chart, histogram
from rules.insight.chance import Row
from rules.insight.forecast import Forecast, Risk
from tests.support.pictures import opened


@pytest.fixture
def written(monkeypatch):
    """Each text with where it is, and none is really set."""
    texts = []
    monkeypatch.setattr(ImageDraw.ImageDraw, "text", lambda _, place, text, **__: texts.append((text, *place)))
    return texts


def forecast(runs=100, wins=60, stalemates=0, lengths=None, risks=()):
    return Forecast(
        side="party", runs=runs, wins=wins, stalemates=stalemates, lengths=lengths or {}, risks=tuple(risks)
    )


def texts(written):
    return [text for text, *_ in written]


def run_of(png, y, colour):
    """How many pixels of that line have the colour."""
    picture = opened(png).convert("RGB")
    return [picture.getpixel((x, y)) for x in range(picture.width)].count(ImageColor.getrgb(colour))


def test_a_histogram_counts_down_from_certainty_and_rounds_no_doubt_away(written):
    histogram.draw([Row(1, 1, 0.0004, None), Row(2, 3, 0.0005, None), Row(4, 4, 0.9991, None)])
    assert texts(written) == [
        *("Total", "Chance", "At least"),
        *("1", "<0.1%", "100.0%"),
        *("2 to 3", "0.1%", ">99.9%"),
        *("4", "99.9%", "99.9%"),
    ]


def test_a_histograms_columns_run_from_left_to_right_inside_its_margins(written):
    histogram.draw([Row(1, 1, 1, None)])
    (_, total, heading), (_, chance, _), (_, at_least, _), (_, _, first_row) = written[:4]
    assert total == chart.MARGIN + histogram.font(24).getlength("Total")
    assert (chance, at_least, heading, first_row) == (576, 688, 34, 68)


def test_a_histograms_bars_are_to_scale_and_coloured_as_far_as_they_succeed():
    png = histogram.draw([Row(1, 1, 0.25, 0), Row(2, 3, 0.5, 0.25), Row(4, 4, 0.25, None)])
    bars = [[run_of(png, y, colour) for colour in (chart.WIN, chart.STALE)] for y in (68, 102, 136)]
    quarter = bars[0][1]
    assert quarter > 150 and bars == [[0, quarter], [quarter, pytest.approx(quarter, abs=2)], [quarter, 0]]


@pytest.mark.parametrize(
    ("wins", "stalemates", "shares"),
    [(60, 0, ["Win 60%", "Lose 40%"]), (0, 25, ["Win 0%", "Stalemate 25%", "Lose 75%"])],
)
def test_a_forecast_names_stalemates_only_if_there_were_any(written, wins, stalemates, shares):
    png = chart.draw(forecast(wins=wins, stalemates=stalemates), "Round")
    assert texts(written) == ["How it ends", *shares]
    assert run_of(png, 90, chart.WIN) == int(656 * wins / 100)


@pytest.mark.parametrize(("count", "heading"), [(10, "Chance to fall"), (11, "Chance to fall (likeliest 10 of 11)")])
def test_a_forecast_has_room_for_the_ten_likeliest_to_fall(written, count, heading):
    chart.draw(forecast(risks=(Risk(name=f"Guard {n}", falls=n) for n in range(count))), "Round")
    assert texts(written)[3:6] == [heading, f"Guard {count - 1}", f"{count - 1}%"] and len(written) == 24


def test_a_long_name_is_cut_in_its_middle_and_keeps_clear_of_its_bar(written):
    chart.draw(forecast(risks=[Risk(name="W" * 37 + " 12", falls=1)]), "Round")
    name = texts(written)[4]
    assert "W…" in name and name.endswith(" 12") and 200 < histogram.font(22).getlength(name) < 248


@pytest.mark.parametrize(
    ("lengths", "columns"),
    [
        ({2: 10, 4: 39}, ["10", "2", "0", "3", "39", "4"]),
        ({2: 10, 3: 40}, ["20%", "2", "80%", "3"]),
        ({20: 10, 21: 40}, ["20%", "20", "80%", "21"]),
        ({3: 25, 17: 25}, ["50%", "3+", *(text for n in range(5, 17, 2) for text in ("0%", f"{n}+")), "50%", "17+"]),
    ],
)
def test_lengths_are_counts_of_a_few_runs_and_share_columns_beyond_fourteen(written, lengths, columns):
    chart.draw(forecast(sum(lengths.values()), 0, lengths=lengths), "Quad")
    assert texts(written)[3:] == ["Quads still to play", *columns]


def box_of(png, colour):
    """Round all that has the colour: its left, top, right and bottom pixel."""
    picture = opened(png).convert("RGB")
    distance = ImageChops.difference(picture, Image.new("RGB", picture.size, colour)).convert("L")
    left, top, right, bottom = distance.point(lambda level: level == 0).getbbox()
    return left, top, right - 1, bottom - 1


def test_a_histograms_longest_bar_is_centred_on_its_row_and_ends_short_of_the_figures():
    for succeeding, colour in ((0, chart.STALE), (1, chart.WIN)):
        assert box_of(histogram.draw([Row(1, 1, 1, succeeding)]), colour)[1:] == (55, 464, 81)


def test_a_chance_to_fall_fills_its_share_of_the_track_between_its_name_and_its_figure(written):
    png = chart.draw(forecast(wins=100, risks=[Risk(name="Aria", falls=25)]), "Round")
    assert (box_of(png, chart.LOSS), box_of(png, chart.TRACK)) == ((280, 226, 356, 254), (357, 226, 584, 254))
    assert [place for _, *place in written] == [[32, 44], [32, 136], [688, 136], [32, 198], [32, 240], [688, 240]]
    assert opened(png).height == 290


def test_a_lengths_column_has_its_share_above_it_and_its_rounds_below(written):
    png = chart.draw(forecast(60, 60, lengths={2: 40, 3: 20}), "Round")
    assert box_of(png, chart.FAINT) == (35, 246, 247, 356) and opened(png).height == 412
    assert [(round(x), y) for _, x, y in written[4:]] == [(87, 232), (87, 376), (196, 287), (196, 376)]
