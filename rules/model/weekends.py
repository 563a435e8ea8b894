"""A clock that rests from the first moment of Saturday to the first of Monday, in one time zone."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo


def after(start: float, seconds: float, zone: str | None) -> float:
    """The moment at which the clock has run for that long. With no zone, it never rests."""
    if zone is None:
        return start + seconds
    today = datetime.fromtimestamp(start, ZoneInfo(zone)).date()
    monday = today - timedelta(days=today.weekday())
    while True:
        running = max(0, _midnight(monday + timedelta(days=5), zone) - start)
        if seconds <= running:
            return start + seconds
        seconds -= running
        monday += timedelta(weeks=1)
        start = _midnight(monday, zone)


def _midnight(day: date, zone: str) -> float:
    return datetime.combine(day, time(), ZoneInfo(zone)).timestamp()
