"""Discord's documented limits on what a bot sends. Each function yields what is wrong."""

from cogs.ui.messages import arguments, further_cards
from rules.embeds.cards import Card


def embed_texts(embed):
    yield "title", embed.get("title") or "", 256
    yield "description", embed.get("description") or "", 4096
    yield "footer", embed.get("footer", {}).get("text", ""), 2048
    yield "author", embed.get("author", {}).get("name", ""), 256
    for field in embed.get("fields", ()):
        yield "field name", field["name"], 256
        yield "field value", field["value"], 1024


def controls_in(message):
    return [control for row in message.get("components") or () for control in row["components"]]


def message_faults(message):
    embeds, rows = message.get("embeds") or [], message.get("components") or []
    texts = [text for embed in embeds for text in embed_texts(embed)]
    ids = [control["custom_id"] for control in controls_in(message)]
    menus = [control["options"] for control in controls_in(message) if "options" in control]
    broken = {
        "content over 2000": len(message.get("content") or "") > 2000,
        "embeds over 6000": sum(len(text) for _, text, _ in texts) > 6000,
        "an empty embed": any(not any(text for _, text, _ in embed_texts(embed)) for embed in embeds),
        "over 25 fields": any(len(embed.get("fields", ())) > 25 for embed in embeds),
        "over 5 rows": len(rows) > 5,
        "a row without 1 to 5 controls": any(not 1 <= len(row["components"]) <= 5 for row in rows),
        "an id repeated, or over 100": len(set(ids)) < len(ids) or any(len(id_) > 100 for id_ in ids),
        "a label over 80": any(len(control.get("label", "")) > 80 for control in controls_in(message)),
        "a menu without 1 to 25 options": any(not 1 <= len(options) <= 25 for options in menus),
        "an option over 100": any(len(str(text)) > 100 for menu in menus for one in menu for text in one.values()),
    }
    yield from (fault for fault, present in broken.items() if present)
    yield from (f"{part} over {most}" for part, text, most in texts if len(text) > most)


def _children(node):
    return [*node.get("options", ()), *node.get("choices", ())]


def _size(node):
    return sum(len(str(node.get(key, ""))) for key in ("name", "description", "value")) + sum(
        map(_size, _children(node))
    )


def command_faults(node):
    if _size(node) > 8000 or len(_children(node)) > 25 or len(node.get("description", "")) > 100:
        yield f"{node['name']} is over 8000 characters, 25 options or a description of 100"
    for child in _children(node):
        yield from command_faults(child)


def as_sent(card, encounter=None):
    options = arguments(card, encounter)
    return {
        "content": options.get("content"),
        "embeds": [embed.to_dict() for embed in options.get("embeds", ())],
        "components": options["view"].to_components() if "view" in options else [],
    }


def assert_fits(shown, encounter=None):
    """A card or an embed."""
    card = shown if isinstance(shown, Card) else Card(shown)
    for part in (card, *further_cards(card)):
        assert not list(message_faults(as_sent(part, encounter)))
