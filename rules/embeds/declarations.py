"""The private cards of a declared round: a turn read back, with buttons for what could come next."""

from collections.abc import Sequence

from rules.actions import rehearsal
from rules.core.flow import declared
from rules.core.view import View, view
from rules.embeds import turn_controls
from rules.embeds.cards import Card
from rules.embeds.control import Control, with_extras
from rules.embeds.layout import paged
from rules.embeds.round_controls import RESOLVE
from rules.games.registry import SYSTEMS
from rules.model.declaration import Declaration
from rules.model.events import Entry
from rules.model.fight import Fighter
from rules.model.order_events import WordsReturned
from rules.model.round_events import TurnDeclared
from rules.model.table import Encounter
from rules.refusal import Refusal
from rules.wording.prose import quoted
from rules.wording.text import PURPLE, bold, plain

_SEALED = "Sealed: only its player and the GM can see this."


def read_back(declaration: Declaration, with_prose: bool = True) -> list[str]:
    lines = []
    for deed in declaration.deeds[declaration.played :]:
        if with_prose and deed.prose:
            lines += quoted(deed.prose)
        lines.append(f"▸ {deed.told}")
    return lines or ["▸ Left to play itself"]


def receipt(encounter: Encounter, entry: Entry, viewer: int) -> Card | None:
    """The answer to a declaration, if that is what the entry is."""
    seen = view(encounter, viewer)
    events = [event for event in seen.events(entry.events) if isinstance(event, TurnDeclared)]
    if not events:
        return None
    first = events[0]
    returned = [e.words for e in seen.events(entry.events) if isinstance(e, WordsReturned) and e.who == first.who]
    kept = [line for words in returned for line in ("", "**Your words, handed back:**", plain(words))]
    fighter = encounter.fight.get(first.who.id)
    if len(events) > 1 or fighter is None or (first.deeds and fighter.id not in encounter.table.declared):
        lines = [f"▸ {deed}" for event in events for deed in event.deeds]
        note = ["The round is played in the channel."] if entry.public else []
        return _card("Declared", [*lines, *note], kept, [])
    card = turn_card(encounter, seen, fighter, kept)
    if first.afresh:
        return card._replace(content="That did not fit what was left of the turn, so it starts the turn afresh.")
    return card if first.deeds else card._replace(content="Taken back.")


def my_turn(encounter: Encounter, seen: View) -> Card:
    if not declared.is_open(encounter.fight, encounter.table):
        raise Refusal("No round is being declared just now. /encounter status shows how things stand.")
    if not seen.declarers:
        raise Refusal("You have no fighter with a turn to come in this round. /join brings one in.")
    return turn_card(encounter, seen, seen.declarers[0])


def turn_card(encounter: Encounter, seen: View, fighter: Fighter, kept: Sequence[str] = ()) -> Card:
    """Once their turn is in, its buttons are for the next fighter whom the reader has yet to declare for."""
    table = encounter.table
    declaration = table.declared.get(fighter.id)
    lines = read_back(declaration) if declaration else []
    if declaration is None:
        lines.append("An order stands for this round." if fighter.id in table.queued else "Nothing is declared yet.")
    awaited = {other.id for other in declared.awaited(encounter.fight, table)}
    following = next((other for other in seen.declarers if other.id in awaited), fighter)
    extras = [Control("Start again", "undeclare", str(fighter.id), "↩️")] if declaration else []
    if declaration and not declared.is_in(table, fighter):
        following = fighter
        lines.append("\n**The turn is not in yet.** Add its action, or pass the rest.")
    elif following.id != fighter.id:
        lines.append(f"\nNext, {bold(following.name)}:")
    elif declaration:
        lines.append("\nIt is in. You can add to it, or change it, until the round is played.")
    rows = _buttons(encounter, seen, following)
    return _card(f"{fighter.name}'s turn", lines, kept, with_extras(rows, [*extras, *[RESOLVE] * seen.is_gm]))


def _buttons(encounter: Encounter, seen: View, fighter: Fighter) -> list[list[Control]]:
    if encounter.table.unfinished or not declared.has_turn_to_come(fighter):
        return []
    begun = rehearsal.next_to_declare(encounter, SYSTEMS[encounter.fight.system], fighter, carry_on=True)
    return turn_controls.controls(begun, view(begun, seen.viewer))


def _card(title: str, lines: list[str], kept: Sequence[str], rows: Sequence[Sequence[Control]]) -> Card:
    page, *more = paged(plain(title), [*lines, *kept], PURPLE)
    if more:
        rows = with_extras(rows, [Control("Read it all", "page", "orders 0", "📜")])
    return Card(page.set_footer(text=_SEALED), controls=rows)
