from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.model.weekends import after

HOUR, QUARTER = 3_600, 900


def london(moment):
    return datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo("Europe/London")).timestamp()


@pytest.mark.parametrize(
    ("start", "hours", "due"),
    [
        ("2026-03-04 18:00", 24, "2026-03-05 18:00"),
        ("2026-03-06 18:00", 24, "2026-03-09 18:00"),  # from a Friday
        ("2026-03-06 18:00", 6, "2026-03-07 00:00"),  # it runs out just as the weekend starts
        ("2026-03-08 11:00", 24, "2026-03-10 00:00"),  # from a Sunday
        ("2026-03-27 18:00", 24, "2026-03-30 18:00"),  # the clocks go forward that weekend
        ("2026-03-06 18:00", 24 * 6, "2026-03-16 18:00"),
    ],
)
def test_a_deadline_passes_over_weekends(start, hours, due):
    assert after(london(start), hours * HOUR, "Europe/London") == london(due)
    assert after(london(start), hours * HOUR, None) == london(start) + hours * HOUR


@given(
    st.integers(1_950_000, 2_000_000),
    st.integers(1, 900),
    st.sampled_from(["UTC", "America/Santiago", "Asia/Kathmandu", "Africa/Cairo", "Pacific/Auckland"]),
)
def test_it_agrees_with_counting_weekday_quarter_hours(start, quarters, zone):
    moment, left = start * QUARTER, quarters
    while left:
        left -= datetime.fromtimestamp(moment, ZoneInfo(zone)).weekday() < 5
        moment += QUARTER
    assert after(start * QUARTER, quarters * QUARTER, zone) == moment
