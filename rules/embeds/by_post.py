"""The private cards of play by post: orders, and whom each fight waits on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from discord import Embed

from rules.core.system import System
from rules.core.view import View, view
from rules.embeds.cards import Card
from rules.embeds.layout import paged
from rules.embeds.status import title
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.fight import Fighter
from rules.model.table import Encounter, Order
from rules.refusal import listing
from rules.wording import word
from rules.wording.terms import round_name
from rules.wording.text import bold, channel_link, plain, sentence, timestamp


def _order(order: Order, seen: View, system: System) -> str:
    names = {fighter.id: plain(fighter.name) for fighter in seen.fighters}
    words: list[str] = [order.action]
    if order.action == "attack":
        words.append("the obvious target" if order.target is None else names.get(order.target, "someone now gone"))
    elif order.action == "cast":
        words.append(plain(order.spell or ""))
        words += [] if order.target is None else [f"on {names.get(order.target, 'someone now gone')}"]
    words += [f"(else {names.get(order.fallback, 'someone now gone')})"] if order.fallback is not None else []
    words += [f"with {plain(order.weapon)}"] if order.weapon else []
    words += [f"in {system.stances.get(order.stance, order.stance)} stance"] if order.stance else []
    words += [f"but defend below {order.defend_below} life"] if order.defend_below is not None else []
    words += [f"saying “{plain(order.say)}”"] if order.say else []
    if order.turns > 1:
        words.append(f"· {order.turns - order.played} of {order.turns} turns to go")
    return " ".join(words)


def order_pages(encounter: Encounter, seen: View, fighters: Sequence[Fighter]) -> list[Embed]:
    system, blocks = SYSTEMS[encounter.fight.system], []
    for fighter in fighters:
        kinds = (("Next turn", encounter.table.queued), ("If time runs out, or away", encounter.table.standing))
        lines = [
            f"{label}: {_order(orders[fighter.id], seen, system)}" for label, orders in kinds if fighter.id in orders
        ]
        if lines:
            blocks.append("\n".join([bold(fighter.name), *lines]))
    none = "No orders are waiting. Give one with `/orders next` or `/orders standing`."
    return paged("Orders", blocks or [none], footer="Other players cannot see these.")


def order_receipt(encounter: Encounter, entry: ev.Entry, seen: View, fighter: Fighter, standing: bool) -> Card:
    """Says what became of an order: it waits, was played at once, or was dropped."""
    table = encounter.table
    if standing or fighter.id in table.queued:
        held = not standing and fighter.turn == "up" and (table.paused or table.rewound)
        note = "Order taken. Automatic play is waiting, so it is not played yet." if held else "Order taken."
        if not standing and table.queued[fighter.id].played:
            note = f"{plain(fighter.name)} was up, so that order was played at once, and will be again."
        return Card(order_pages(encounter, seen, [fighter])[0], note)
    own = [e for e in entry.events if isinstance(e, ev.OrderDropped) and e.who.id == fighter.id]
    if own:
        return Card(content=f"{word(own[0], SYSTEMS[encounter.fight.system]).text}.")
    return Card(content=f"{plain(fighter.name)} was up, so that order was played at once.")


class Wait(NamedTuple):
    """One fight, as /myturns lists it."""

    urgency: tuple[bool, float]
    block: str


def wait_in(encounter: Encounter, user: int) -> Wait | None:
    seen, decided = view(encounter, user), encounter.fight.decided
    mine = [] if decided else [f for f in seen.up if f.player == user or (seen.is_gm and not f.player)]
    if not (mine or seen.is_gm or (encounter.table.seat(user).away and not decided)):
        return None
    return Wait((not (mine or decided), encounter.deadline or float("inf")), _turn_block(encounter, seen, mine))


def wait_pages(waits: Iterable[Wait | None], note: str = "") -> list[Embed]:
    """Those that wait on the user come first, the most urgent at the top."""
    blocks = [wait.block for wait in sorted(filter(None, waits), key=lambda wait: wait.urgency)]
    return paged("Your turns", blocks or ["No fight is waiting on you."], footer=note)


def turns_pages(encounters: Sequence[Encounter], user: int, note: str = "") -> list[Embed]:
    return wait_pages((wait_in(encounter, user) for encounter in encounters), note)


def _turn_block(encounter: Encounter, seen: View, mine: list[Fighter]) -> str:
    fight = encounter.fight
    link = channel_link(encounter.guild, encounter.channel)
    stage = "Decided" if fight.decided else round_name(fight.round, SYSTEMS[fight.system])
    lines = [f"\n**{title(encounter)}** · {stage} · {link}"]
    if mine:
        lines.append(f"▶️ Your move: {listing((bold(fighter.name) for fighter in mine), most=100)}")
    if seen.viewer and encounter.table.seat(seen.viewer).away:
        lines.append("🌙 You are marked away, so your turns are played for you. `/back` there ends that")
    if seen.is_gm and not fight.decided and (others := [plain(f.name) for f in seen.up if f.player and f not in mine]):
        lines.append(f"Waiting on {listing(others, most=100)}")
    if fight.decided:
        lines.append("🏁 One side is left, and the GM can end it")
    elif encounter.deadline:
        lines.append(f"⏳ Due {timestamp(encounter.deadline)}")
    elif encounter.table.paused:
        cause = ", as I cannot post there" if encounter.table.paused == "unreachable" else ""
        lines.append(sentence(f"paused{cause}"))
    return "\n".join(lines)
