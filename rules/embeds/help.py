"""/help: a short path for each kind of newcomer, and any command's options."""

from collections.abc import Mapping
from typing import Any

from discord import Embed
from discord.app_commands import Command

from rules.embeds.insight import topic_block
from rules.embeds.layout import PURPLE, paged
from rules.insight.lookup import search
from rules.insight.matching import query
from rules.parsing.names import key, suggest
from rules.refusal import Refusal, listing, quote

PATHS = {
    "player": (
        "To play",
        "1. Tap **Join** on the fight's card, and pick a fighter.\n"
        "2. When you are pinged, tap a button. That is your whole turn.\n"
        "3. For anything else there is `/attack`, `/cast`, `/move` and `/act`.\n\n"
        "Make your own fighter with `/character form`. `/encounter status` shows the field.",
    ),
    "gm": (
        "To run a fight",
        "1. `/encounter new` opens one in this channel or thread.\n"
        "2. `/gm add` brings in foes while the players join.\n"
        "3. Tap **Begin**. Play foes with the same buttons, or tap **Autoplay NPCs**.\n\n"
        "`/undo` takes back any mistake, `/gm set` corrects anything, and `/encounter forecast` says how it may go.",
    ),
    "maps": (
        "To fight on a map",
        "`/map new` lays a grid, with your own picture or a preset. `/map draw` adds walls, cover and rough ground, "
        "and `/map label` names a place.\n"
        "Move with the first button, the **Move** menu or `/move to:D7`. The tracker and `/map show` have the picture.",
    ),
    "campaign": (
        "To run a campaign",
        "Ending a fight keeps the party, wounds and all. **Bring the party** or `carry:True` brings it to the next. "
        "Meanwhile `/party show`, `/cast` and `/rest` work on it.\n"
        "`/plan add` prepares a fight in private, `/plan forecast` says how hard it is, and `/encounter new plan:` "
        "opens it.",
    ),
    "by post": (
        "To play by post",
        "`/encounter new pace:post` gives each turn a day, and lets allies act together. "
        "`/encounter settings autopilot:True` plays the foes.\n"
        "`/orders next` plays your turn the moment that it comes, and `/away` keeps anyone from waiting for you. "
        "`/myturns` and `/recap` catch you up, and `/notify` sends a DM when you are up.\n"
        "Tap **Narrate** to tell your turn in prose, and use `/say` to speak at any time. "
        "`/encounter log format:story` makes a page of it all.",
    ),
    "dice": (
        "To roll dice",
        "`/roll` rolls them, and `/chance` gives their exact odds.\n"
        "**Keep** `4d6kh3` `2d20kl1` `4d6d1` `d20+5 adv`\n"
        "**Explode** `3d6!` `3d6!!` `3d6!>=5` · **Reroll** `2d6r1` `2d6ro<3` `8d6min2`\n"
        "**Count** `8d10>=7` `5d10 t8 f1` · **Succeed or fail** `d20+5 vs 15` `d100<=DX*3`\n"
        "**More** `(2d6+3)/2` `4dF` `6x4d6kh3` `2d6[fire] and a comment`",
    ),
}
_TOPICS_SHOWN, _COMMANDS_SHOWN = 2, 6
_MORE = "/help also takes a command's name, or permissions to check this channel. /rules looks up a rule."


def commands_about(topic: str, commands: Mapping[str, Command[Any, ..., Any]]) -> list[str]:
    """Those whose descriptions hold the words, and then those whose options do."""
    wanted = query(topic)
    about = {name: f"{name} {command.description}" for name, command in commands.items()}
    options = {
        name: " ".join(f"{o.display_name} {o.description} {[c.name for c in o.choices]}" for o in command.parameters)
        for name, command in commands.items()
    }
    ways = ((about, False), (options, False), (about, True))
    found = (name for texts, loosely in ways for name, text in texts.items() if wanted.is_in(text, loosely))
    return list(dict.fromkeys(found))[:_COMMANDS_SHOWN]


def help_card(topic: str | None, commands: Mapping[str, Command[Any, ..., Any]], playing: str | None = None) -> Embed:
    if topic is None:
        return paged("Quintain", [f"\n**{title}**\n{text}" for title, text in PATHS.values()], PURPLE, _MORE)[0]
    wanted = topic.strip().removeprefix("/")
    named = [name for name in suggest(wanted, commands) if key(name) == key(wanted)]
    paths = [] if named or topic.startswith("/") else suggest(wanted, PATHS)
    related = named or suggest(wanted, commands)
    topics = [] if named or paths or topic.startswith("/") else search(wanted, playing)[:_TOPICS_SHOWN]
    topics[1:] = [hit for hit in topics[1:] if query(wanted).is_in(hit.topic.title)]
    if len(wanted) < 3 and topics:  # such as HA, which is also in "character"
        related = []
    related = related or ([] if paths else commands_about(wanted, commands))
    if len(related) == 1 and not paths and not topics:
        command = commands[related[0]]
        options = [f"`{o.display_name}`{' (needed)' if o.required else ''} {o.description}" for o in command.parameters]
        return paged(f"/{related[0]}", [command.description, "", *options], PURPLE)[0]
    if not (paths or related or topics):
        raise Refusal(f"I have no help on {quote(topic)}. Try {listing(PATHS, 'or')}, a command's name, or /rules.")
    title, text = PATHS[paths[0]] if paths else ("Help", "\n".join(map(topic_block, topics)))
    return paged(title, [text, "", *(f"`/{name}` {commands[name].description}" for name in related)], PURPLE, _MORE)[0]
