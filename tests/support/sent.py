"""Reading a message as the bot sent it, in Discord's JSON."""

import re

from tests.support.limits import controls_in, embed_texts

PRIVATE = 64


def is_private(message):
    return bool((message.get("flags") or 0) & PRIVATE)


def text_of(message):
    """All that a reader sees, without emphasis or escapes."""
    parts = [message.get("content")]
    parts += [text for embed in message.get("embeds") or () for _, text, _ in embed_texts(embed)]
    for control in controls_in(message):
        parts += [control.get("label"), control.get("placeholder")]
        parts += [f"{option['label']} {option.get('description', '')}" for option in control.get("options", ())]
    return re.sub(r"[*`\\]", "", "\n".join(filter(None, parts)))


def pinged_by(message):
    allowed = message.get("allowed_mentions")
    assert allowed is not None and not allowed.get("parse"), "a message may ping only the users that it lists"
    named = set(map(int, re.findall(r"<@(\d+)>", message.get("content") or "")))
    return set() if is_private(message) else named & set(map(int, allowed.get("users", ())))
