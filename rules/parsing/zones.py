"""Time zones, by the names that people know."""

from functools import cache
from importlib import resources

from rules.parsing.names import key, suggest
from rules.refusal import Refusal, listing, quote

_NONE = ("off", "none", "never", "no", "false")


@cache
def zone_names() -> tuple[str, ...]:
    """UTC and the places. `EST` would ignore summer time, and `Etc/GMT+5` means the opposite of what it says."""
    listed = resources.files("tzdata").joinpath("zones").read_text().split()
    return ("UTC", *sorted(name for name in listed if "/" in name and not name.startswith("Etc/")))


def parse_zone(typed: str) -> str:
    """Europe/London, or just London. Or off."""
    wanted = key(typed.replace("_", " "))
    if wanted in _NONE:
        return "off"
    spelt = {name: key(name.replace("_", " ")) for name in zone_names()}
    if found := [name for name, whole in spelt.items() if wanted in (whole, whole.rpartition("/")[2])]:
        return found[0]
    close = suggest_zones(typed)
    raise Refusal(
        f"I know no time zone called {quote(typed)}. "
        + (f"Try {listing(close, 'or', 5)}." if close else "Name a large city, as in Europe/London, or say off.")
    )


def suggest_zones(typed: str) -> list[str]:
    return suggest(typed.strip().replace(" ", "_"), ("off", *zone_names()))
