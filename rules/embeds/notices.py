"""The DM that tells someone of their turn."""

from rules.core.flow import declared, waiting
from rules.core.view import view
from rules.embeds.cards import Card
from rules.model.events import Entry, Reminded
from rules.model.table import Encounter
from rules.refusal import listing
from rules.wording.text import bold, channel_link, mention, timestamp

_NAMES_SHOWN = 5


def turn_notices(encounter: Encounter, entry: Entry, now: float) -> dict[int, Card]:
    """By user, for those still awaited, if the entry started the clock or is its reminder."""
    table, reminds = encounter.table, any(isinstance(event, Reminded) for event in entry.events)
    if table.clock is None or not (table.clock.turn == entry.number or (reminds and table.clock.turn < entry.number)):
        return {}
    names, state = _awaited_by_user(encounter, entry)
    opening = "⏰ Time is running out:" if reminds else "▶️ Your turn:"
    where = f" in {bold(encounter.fight.name)}" if encounter.fight.name else ""
    due = timestamp(encounter.deadline or table.settings.due(now))
    link = channel_link(encounter.guild, encounter.channel)
    return {
        user: Card(
            content=f"{opening} {listing(own, most=_NAMES_SHOWN)} {'is' if len(own) == 1 else 'are'} {state}{where}, "
            f"due {due}.\n{link}\n-# `/notify dm:False` stops these messages."
        )
        for user, own in names.items()
    }


def _awaited_by_user(encounter: Encounter, entry: Entry) -> tuple[dict[int, list[str]], str]:
    """With what they are awaited for."""
    fight, table = encounter.fight, encounter.table
    if not table.question and (stunt := declared.stunt(fight, table)):
        return {gm: [f"{bold(stunt.name)}'s deed"] for gm in table.gms if gm in entry.pings}, "to be ruled on"
    names: dict[int, list[str]] = {}
    for fighter in waiting.awaited(fight, table):
        if any(user in entry.pings for user in table.users_for(fighter)):
            for user in (fighter.player,) if fighter.player else table.gms:
                names.setdefault(user, []).append(bold(fighter.name))
    if table.question:
        return names, "asked"
    return names, "to declare" if declared.is_open(fight, table) else "up"


def closed_card(encounter: Encounter, user: int) -> Card | None:
    """For the fight's channel, unless naming them there would give a hidden fighter away."""
    if user not in encounter.table.gms and all(fighter.player != user for fighter in view(encounter).fighters):
        return None
    return Card(
        content=f"{mention(user)}, your DMs are closed to me, so I have stopped trying. "
        "Allow DMs in this server's privacy settings, then use `/notify dm:True` again."
    )
