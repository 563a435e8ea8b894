"""An embed names a portrait by its key. Whoever sends it attaches the picture."""

from discord import Embed

from rules.model.picture import KEY


def file_name(key: str) -> str:
    return f"{key}.png"


def address(key: str | None) -> str | None:
    return f"attachment://{file_name(key)}" if key else None


def portrait_on(embed: Embed) -> str | None:
    found = KEY.search(embed.thumbnail.url or "")
    return found[0] if found else None
