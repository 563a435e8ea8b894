import pytest

from rules.parsing.zones import parse_zone
from rules.refusal import Refusal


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
