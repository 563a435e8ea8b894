"""Time zones, by the names that people know."""

import re
from functools import cache
from importlib import resources

from rules.parsing.names import key, loose_key, suggest
from rules.refusal import Meaning, Refusal, Slip, listing, quote

_NONE = ("off", "none", "never", "no", "false")
# What people call a zone, and the places that they may mean by it, likeliest first.
_NICKNAMES = {
    "et est edt": ("America/New_York",),
    "ct cst cdt": ("America/Chicago", "Asia/Shanghai"),
    "mt mst mdt": ("America/Denver", "America/Phoenix"),
    "pt pst pdt": ("America/Los_Angeles",),
    "akst akdt": ("America/Anchorage",),
    "hst": ("Pacific/Honolulu",),
    "ast adt": ("America/Halifax", "Asia/Riyadh"),
    "brt": ("America/Sao_Paulo",),
    "gmt bst uk": ("Europe/London", "UTC"),
    "wet west": ("Europe/Lisbon",),
    "cet cest": ("Europe/Berlin", "Europe/Paris"),
    "eet eest": ("Europe/Athens", "Europe/Helsinki"),
    "msk": ("Europe/Moscow",),
    "sast": ("Africa/Johannesburg",),
    "ist": ("Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"),
    "sgt": ("Asia/Singapore",),
    "jst": ("Asia/Tokyo",),
    "kst": ("Asia/Seoul",),
    "awst": ("Australia/Perth",),
    "acst acdt": ("Australia/Adelaide",),
    "aet aest aedt": ("Australia/Sydney", "Australia/Brisbane"),
    "nzst nzdt": ("Pacific/Auckland",),
}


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
    if not (close := suggest_zones(typed)):
        raise Refusal(f"I know no time zone called {quote(typed)}. Name a large city, as in Europe/London, or say off.")
    meanings = [Meaning(name, {"weekends": name}) for name in close]
    raise Slip(
        f"I know time zones by their cities, and none is {quote(typed)}. Try {listing(close, 'or', 5)}.", *meanings
    )


def suggest_zones(typed: str) -> list[str]:
    """Those that it is a nickname of, then those with a word that begins with it."""
    wanted = typed.strip().replace(" ", "_")
    meant = [name for nicknames, names in _NICKNAMES.items() if key(typed) in nicknames.split() for name in names]
    word = re.compile(rf"(^|[/_-]){re.escape(loose_key(wanted))}", re.IGNORECASE)
    begun = [name for name in suggest(wanted, ("off", *zone_names())) if word.search(name)]
    return list(dict.fromkeys([*meant, *begun]))
