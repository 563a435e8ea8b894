"""The private cards of play by post: orders, and whom each fight waits on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from discord import Embed

from rules.core.autoplay import scheduler
from rules.core.flow import declared, waiting
from rules.core.system import System
from rules.core.view import View, view
from rules.embeds.cards import Card
from rules.embeds.declarations import read_back
from rules.embeds.layout import paged
from rules.embeds.status import title
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.fight import Fighter
from rules.model.order_events import OrderCancelled, WordsReturned
from rules.model.table import Encounter, Order, Table
from rules.refusal import listing
from rules.wording import word
from rules.wording.terms import round_name
from rules.wording.text import bold, channel_link, plain, timestamp

_GONE = "someone now gone"


def _order(order: Order, seen: View, system: System) -> str:
    names = {fighter.id: plain(fighter.name) for fighter in seen.fighters}

    def name(id_: int | None, otherwise: str = _GONE) -> str:
        return otherwise if id_ is None else names.get(id_, _GONE)

    words: list[str] = [order.action]
    if order.action == "attack":
        words.append(name(order.target, "the obvious target"))
    elif order.action == "cast":
        words.append(plain(order.spell or ""))
        words += [] if order.target is None else [f"on {name(order.target)}"]
    elif order.action == "protect":
        words.append(name(order.target))
    elif order.action == "ready":
        words.append(f"{plain(order.spell or 'an attack')} for when {name(order.target, 'any enemy')} {order.when}")
    words += [f"(else {name(order.fallback)})"] if order.fallback is not None else []
    words += [f"with {plain(order.weapon)}"] if order.weapon else []
    words += [f"in {system.stances.get(order.stance, order.stance)} stance"] if order.stance else []
    words += [f"but defend below {order.defend_below} life"] if order.defend_below is not None else []
    words += [f"saying “{plain(order.say)}”"] if order.say else []
    if order.turns > 1:
        words.append(f"· {order.turns - order.played} of {order.turns} turns to go")
    return " ".join(words)


def order_blocks(encounter: Encounter, seen: View, fighters: Sequence[Fighter]) -> list[str]:
    system, blocks = SYSTEMS[encounter.fight.system], []
    for fighter in fighters:
        kinds = (("Next turn", encounter.table.queued), ("If time runs out, or away", encounter.table.standing))
        lines = [
            f"{label}: {_order(orders[fighter.id], seen, system)}" for label, orders in kinds if fighter.id in orders
        ]
        if declaration := encounter.table.declared.get(fighter.id):
            lines = [*read_back(declaration), *lines]
        if lines:
            blocks.append("\n".join([bold(fighter.name), *lines]))
    return blocks


def order_pages(
    encounter: Encounter, seen: View, fighters: Sequence[Fighter], unspoken: Sequence[WordsReturned] = ()
) -> list[Embed]:
    whose = f" for {plain(fighters[0].name)}" if len(fighters) == 1 else ""
    none = f"No orders are waiting{whose}. Give one with `/orders next` or `/orders standing`."
    blocks = order_blocks(encounter, seen, fighters) or [none]
    blocks += [f"\n{bold(event.who.name)} was to say:\n{plain(event.words)}" for event in unspoken]
    return paged("Orders", blocks, footer="Only their player and the GM can see these.")


def order_receipt(
    before: Encounter, encounter: Encounter, entry: ev.Entry, seen: View, fighter: Fighter, standing: bool
) -> Card:
    """Says what became of an order: it waits, was played at once, or was dropped."""
    table, name = encounter.table, plain(fighter.name)
    was_up = any(other.id == fighter.id for other in before.fight.up)
    played = (
        f"{name} was up, so that order was played at once"
        if was_up
        else f"Play went on to {name}'s turn, so that order has been played"
    )
    if standing:
        return Card(order_pages(encounter, seen, [fighter])[0], "Order taken.")
    if order := table.queued.get(fighter.id):
        note = f"{played}, and will be again." if order.played else _taken(table, fighter)
        if (replaced := before.table.queued.get(fighter.id)) and replaced.say:
            note += f"\nThe one that it replaces was to say: {plain(replaced.say)}"
        return Card(order_pages(encounter, seen, [fighter])[0], note)
    own = [
        e
        for e in entry.events
        if isinstance(e, ev.OrderDropped | OrderCancelled | WordsReturned) and e.who.id == fighter.id
    ]
    lines = [word(event, SYSTEMS[encounter.fight.system]).text for event in own]
    return Card(content="\n".join(lines) or f"{played}.")


def _taken(table: Table, fighter: Fighter) -> str:
    if (declaration := table.declared.get(fighter.id)) and declaration.complete:
        return f"Order taken, for the next round: {plain(fighter.name)} has declared for this one."
    held = fighter.turn == "up" and (table.paused or table.rewound)
    return "Order taken. Automatic play is waiting, so it is not played yet." if held else "Order taken."


def clearing_receipt(before: Encounter, after: Encounter, seen: View, cleared: Sequence[Fighter]) -> Card:
    """Says whose orders went, gives their words back, and shows those that are left."""
    lines = [f"Cleared the orders of {listing(bold(fighter.name) for fighter in cleared)}."]
    for fighter in cleared:
        order = before.table.queued.get(fighter.id)
        if order and order.say and fighter.id not in after.table.queued:
            lines.append(f"{plain(fighter.name)}'s was to say: {plain(order.say)}")
        if (declaration := before.table.declared.get(fighter.id)) and fighter.id not in after.table.declared:
            lines += [f"{plain(fighter.name)} was to say: {plain(words)}" for words in declaration.words]
    if left := order_blocks(after, seen, readable(seen)):
        lines += ["\nStill waiting:", *left]
    return Card(paged("Orders", lines)[0])


def readable(seen: View) -> list[Fighter]:
    """Those whose orders the viewer may see."""
    return [fighter for fighter in seen.fighters if seen.is_gm or fighter.player == seen.viewer]


class Wait(NamedTuple):
    """One fight, as /myturns lists it."""

    urgency: tuple[bool, float]
    block: str


def wait_in(encounter: Encounter, user: int) -> Wait | None:
    seen, decided = view(encounter, user), encounter.fight.decided and not encounter.table.question
    awaited = _awaited(encounter, seen)
    mine = [] if decided else [fighter for fighter in seen.played if fighter in awaited]
    if not (mine or seen.is_gm or (encounter.table.seat(user).away and not decided)):
        return None
    needed = mine or decided or (seen.is_gm and (scheduler.is_deserted(encounter) or _is_the_gms(encounter)))
    return Wait((not needed, encounter.deadline or float("inf")), _turn_block(encounter, seen, awaited, mine))


def _is_the_gms(encounter: Encounter) -> bool:
    """A declared round that waits for no declaration: it has stopped at a stunt, or has been undone."""
    fight, table = encounter.fight, encounter.table
    return declared.is_open(fight, table) and not (table.unfinished or declared.awaited(fight, table))


def _awaited(encounter: Encounter, seen: View) -> list[Fighter]:
    ids = {fighter.id for fighter in waiting.awaited(encounter.fight, encounter.table)}
    return [fighter for fighter in seen.fighters if fighter.id in ids]


def wait_pages(waits: Iterable[Wait | None], note: str = "") -> list[Embed]:
    """Those that wait on the user come first, the most urgent at the top."""
    blocks = [wait.block for wait in sorted(filter(None, waits), key=lambda wait: wait.urgency)]
    return paged("Your turns", blocks or ["No fight is waiting on you."], footer=note)


def turns_pages(encounters: Sequence[Encounter], user: int, note: str = "") -> list[Embed]:
    return wait_pages((wait_in(encounter, user) for encounter in encounters), note)


def _turn_block(encounter: Encounter, seen: View, awaited: list[Fighter], mine: list[Fighter]) -> str:
    fight = encounter.fight
    link = channel_link(encounter.guild, encounter.channel)
    stage = "Decided" if fight.decided else round_name(fight.round, SYSTEMS[fight.system])
    lines = [f"\n**{title(encounter)}** · {stage} · {link}"]
    if mine:
        lines.append(f"▶️ Your move: {listing((bold(fighter.name) for fighter in mine), most=100)}")
    if seen.viewer and encounter.table.seat(seen.viewer).away:
        lines.append("🌙 You are marked away, so your turns are played for you. `/back` there ends that")
    if seen.is_gm and (line := _for_the_gm(encounter, awaited, mine)):
        lines.append(line)
    if fight.decided:
        lines.append("🏁 One side is left, and the GM can end it")
    elif encounter.deadline:
        lines.append(f"⏳ Due {timestamp(encounter.deadline)}")
    elif encounter.table.paused:
        cause = ", as I cannot post there" if encounter.table.paused == "unreachable" else ""
        lines.append(f"Paused{cause}")
    return "\n".join(lines)


def _for_the_gm(encounter: Encounter, awaited: list[Fighter], mine: list[Fighter]) -> str | None:
    if _is_the_gms(encounter):
        button = "Carry on" if declared.stunt(encounter.fight, encounter.table) else "Resolve"
        return f"▶️ Your move, as GM: the round waits for you to tap {button}"
    if not mine and scheduler.is_deserted(encounter):
        absent = listing((plain(fighter.name) for fighter in awaited), most=100)
        return f"▶️ Your move, as GM: nobody is there to play {absent}. `/encounter resume` carries on"
    others = [plain(fighter.name) for fighter in awaited if fighter not in mine]
    return f"Waiting on {listing(others, most=100)}" if others and not encounter.fight.decided else None
