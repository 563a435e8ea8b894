"""Changing a post on a card that has already been sent, and nothing else on that card."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from discord import Embed

from rules.embeds.layout import length, paginate
from rules.embeds.speech import PARCHMENT, in_order
from rules.model.events import Acted, Said
from rules.model.table import Encounter
from rules.wording.prose import BLANK, RETRACTED, quoted, told
from rules.wording.text import plain

_MESSAGE, _DESCRIPTION = 5_900, 4_000
_MORE = "\n*…and more, in the log.*"
_CUT = re.compile(r"(?:\n+\*…and more[^\n]*)?$")


def with_post_changed(
    encounter: Encounter, embeds: Sequence[Embed], old: Said | Acted, new: Said | Acted
) -> list[Embed] | None:
    """None if these are not the embeds that show it."""
    copies = [_as_sent(embed) for embed in embeds]
    was, now = ("\n".join(_lines(event)) for event in (old, new))
    for embed in reversed(copies):
        if isinstance(old, Said) and isinstance(new, Said) and _is_speech_of(embed, old):
            embed.clear_fields()
            for field in in_order(encounter, [new]).embeds[0].fields:
                embed.add_field(name=field.name, value=field.value, inline=False)
            _fill(embed, copies, "", quoted(new.words), "")
            return copies
        text, names = embed.description or "", f"{embed.title}\n{embed.description}"
        before, found, after = f"\n{text}\n".rpartition(f"\n{was}\n")
        if found and not is_speech(embed) and plain(old.who.name) in names:
            _fill(embed, copies, f"{before}\n", now.split("\n"), f"\n{after}")
            return copies
    return None


def _lines(event: Said | Acted) -> Sequence[str]:
    """As they stand among a card's results."""
    return told(event) if isinstance(event, Said) else [plain(event.what) or RETRACTED]


def is_speech(embed: Embed) -> bool:
    return embed.colour is not None and embed.colour.value == PARCHMENT


def _is_speech_of(embed: Embed, said: Said) -> bool:
    if not is_speech(embed) or embed.author.name != said.who.name:
        return False
    whole, description = "\n".join(quoted(said.words)), embed.description or ""
    shown = _CUT.sub("", description)
    return shown == whole or (shown != description and whole.startswith(shown[: len(shown) // 2]))


def _fill(embed: Embed, card: Sequence[Embed], before: str, lines: Sequence[str], after: str) -> None:
    """With as many of the lines as the card has room for."""
    embed.description = before + after
    room = min(_DESCRIPTION - length(embed.description), _MESSAGE - sum(map(len, card))) - length(_MORE)
    text, *more = paginate(list(lines), max(room, length(_MORE)))
    embed.description = f"{before}{text}{_MORE if more else ''}{after}".strip()


def _as_sent(embed: Embed) -> Embed:
    """Discord gives a picture's address back as a link that expires, where we named an attachment."""
    copy = Embed.from_dict({**embed.to_dict(), "fields": [*embed.to_dict().get("fields", ())]})
    for picture, put in ((embed.thumbnail, copy.set_thumbnail), (embed.image, copy.set_image)):
        if picture.url and not picture.url.startswith("attachment:"):
            put(url=f"attachment://{urlsplit(picture.url).path.rpartition('/')[2]}")
    return copy


def handed_back(words: str) -> Embed:
    return Embed(title="Your words, as you wrote them", description=plain(words)[:_DESCRIPTION])


def words_on(embed: Embed) -> str:
    """Of a speech that is in no log: as they would be typed."""
    lines = (line.removeprefix("> ").replace(BLANK, "") for line in _CUT.sub("", embed.description or "").split("\n"))
    words = re.sub(r"\\([^*_|\\])", r"\1", "\n".join(lines))  # a mark of emphasis stays escaped, except in dice
    return re.sub(r"\[\[.+?\]\]", lambda dice: dice[0].replace("\\", ""), words)


def with_words(embed: Embed, words: str) -> Embed:
    """The same speech, whose rolls stay as they are shown."""
    copy = _as_sent(embed)
    _fill(copy, [copy], "", quoted(words), "")
    return copy
