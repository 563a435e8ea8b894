import pytest

from rules.parsing.durations import parse_absence, parse_deadline, spell
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        *[(typed, 86_400) for typed in ("24h", "1 day", "a day", " 24 Hours ", "1D")],
        *[(typed, 129_600) for typed in ("1d 12h", "1d12h", "1.5 days", "1 day, 12 hours", "1 day and 12 hrs")],
        ("90 min", 5_400),
        ("10s", 10),
        ("30d", 2_592_000),
        ("OFF", 0),
    ],
)
def test_durations_are_read_as_people_type_them(typed, seconds):
    assert parse_deadline(typed) == seconds == parse_deadline(spell(seconds))


@pytest.mark.parametrize("typed", ["", "soon", "24", "-5m", "9s", "31d", "1 month", "1,5h", "1h " * 99, "9" * 99 + "d"])
def test_nonsense_gets_an_example(typed):
    with pytest.raises(Refusal, match="24h"):
        parse_deadline(typed)


def test_days_are_spelt_from_two_up():
    assert (spell(47 * 3_600), spell(48 * 3_600)) == ("47h", "2d")


def test_an_absence_is_from_a_second_to_ninety_days():
    assert (parse_absence("1s"), parse_absence("90d")) == (1, 90 * 86_400)
    with pytest.raises(Refusal, match="up to 90d"):
        parse_absence("90d 1s")


def test_a_length_of_time_has_at_most_a_hundred_characters():
    assert parse_deadline("1h" * 50) == 50 * 3_600
    with pytest.raises(Refusal, match="can't read"):
        parse_deadline("1h" * 49 + "10h")


def test_nothing_is_no_length_of_time():
    with pytest.raises(Refusal, match="can't read"):
        parse_absence(" ")
