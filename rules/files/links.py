"""A link where a file or its text was wanted. The bot fetches none."""

import re

from rules.refusal import Refusal

HOW_TO_EXPORT = (
    "On D&D Beyond, open the character and choose Manage, then Export to PDF. Give that file to /character import."
)
_LINK = re.compile(rb"https?://|www\.|dndbeyond\.com|ddb\.ac/", re.IGNORECASE)
_LONGEST = 2_000


def check_link(data: bytes) -> None:
    """Refuses text that is only links, perhaps with a line of words, as a browser's shortcut is."""
    if len(data) > _LONGEST or data.lstrip().startswith((b"{", b"<")):
        return
    lines = [line for line in data.splitlines() if line.strip()]
    words = [line for line in lines if not _LINK.search(line)]
    is_table = len(lines) > 1 and all(re.search(rb"[,;\t|]", line) for line in lines)
    if len(words) <= 1 and len(words) < len(lines) and not is_table:
        raise Refusal(f"That is a link, and I fetch none. {HOW_TO_EXPORT} For a monster, paste its text instead.")
