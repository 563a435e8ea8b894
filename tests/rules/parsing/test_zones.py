import pytest

from rules.parsing.zones import _NICKNAMES, parse_zone, zone_names
from rules.refusal import Refusal, Slip


@pytest.mark.parametrize(
    ("typed", "zone"),
    [("europe/LONDON", "Europe/London"), ("new york", "America/New_York"), ("utc", "UTC"), ("None", "off")],
)
def test_a_zone_is_known_by_its_name_or_its_city(typed, zone):
    assert parse_zone(typed) == zone


@pytest.mark.parametrize(("typed", "saying"), [("Lond", "Try Europe/London"), ("../zones", "large city")])
def test_an_unknown_zone_is_refused(typed, saying):
    with pytest.raises(Refusal, match=saying):
        parse_zone(typed)


@pytest.mark.parametrize(
    ("typed", "zone"), [("EST", "America/New_York"), ("pdt", "America/Los_Angeles"), ("york", "America/New_York")]
)
def test_a_nickname_or_a_words_beginning_is_offered_its_zone(typed, zone):
    with pytest.raises(Slip) as slip:
        parse_zone(typed)
    assert slip.value.meanings[0].changes == {"weekends": zone} and "Bucharest" not in str(slip.value)


def test_every_nickname_stands_for_zones_that_exist():
    assert {name for names in _NICKNAMES.values() for name in names} <= set(zone_names())


def test_an_offset_that_means_its_opposite_is_no_zone():
    assert "Etc/GMT+5" not in zone_names()
