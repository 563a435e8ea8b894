"""The More panel, laid out for a player or a stranger, and the parts that a GM's shares."""

from collections.abc import Sequence

from discord import Embed
from discord.utils import as_chunks

from rules.choices.panel import Menu, offers_for
from rules.choices.turn import Choices
from rules.core.system import Offer
from rules.core.view import View
from rules.embeds.cards import Card
from rules.embeds.control import MENU_OPTIONS, ROW_WIDTH, ROWS, Control, control_of, in_rows
from rules.embeds.declarations import read_back
from rules.embeds.layout import paged
from rules.embeds.setup import JOIN
from rules.embeds.status import fighter_line, title
from rules.model.fight import Fighter
from rules.model.table import Encounter
from rules.refusal import Refusal
from rules.wording.text import bold

SHOW_MAP = Offer("Show map", "🗺️", "map")
STATUS = Offer("Status", "📋", "page", "status 0")
_MOST_BUTTONS = 2 * ROW_WIDTH  # of a fighter's own, after which the rest go in a menu


def _deed(offer: Offer) -> str:
    return f"{offer.verb} {offer.argument}".strip()


def button_for(offer: Offer, fighter: int | None = None) -> Control:
    """Its verb is wrapped in `now`, which takes the fight as it stands when tapped, so that it never goes stale."""
    return control_of(offer)._replace(verb="now", argument=_deed(offer), fighter=fighter)


def menu_for(label: str, offers: Sequence[Offer], fighter: int | None = None, number: int = 0) -> Control:
    """The same, for a menu. Two on one card need different `number`s."""
    options = tuple((offer.label, _deed(offer)[:100], offer.about) for offer in offers[:MENU_OPTIONS])
    return Control(label, "now", str(number), fighter=fighter, options=options)


def to_look_at(encounter: Encounter) -> list[Control]:
    if encounter.fight.phase == "between":
        return [Control("Show the party", "page", f"party 0 {encounter.fight.system}", "⛺")]
    return [*([control_of(SHOW_MAP)] if encounter.fight.grid else []), control_of(STATUS)]


def last_post(encounter: Encounter, seen: View) -> list[Control]:
    return [Control("Edit my last post", "editpost", emoji="✏️")] if seen.viewer in encounter.table.writers else []


def heading(encounter: Encounter) -> str:
    return "The party" if encounter.fight.phase == "between" else title(encounter)


def players_panel(encounter: Encounter, seen: View, wanted: int | None = None) -> Card:
    """For the fighter who is `wanted`, if that is one of the reader's own, or else the likeliest that is."""
    own = [fighter for fighter in seen.fighters if fighter.player == seen.viewer]
    if not own:
        return _strangers_panel(encounter)
    fighter = min(own, key=lambda fighter: (fighter.id != wanted, fighter.turn != "up", not fighter.standing))
    choices = choices_of(encounter, fighter)
    lines = [fighter_line(encounter, seen, fighter, detailed=True)]
    if encounter.fight.phase == "fighting" and fighter.standing and not choices.has_turn:
        lines.append("*There is more here on your turn.*")
    if declaration := encounter.table.declared.get(fighter.id):
        lines += ["\n**Declared**", *read_back(declaration, with_prose=False)]
    offers = offers_for(choices)
    buttons = [button_for(offer, fighter.id) for offer in offers[:_MOST_BUTTONS]]
    rows = in_rows([*buttons, *last_post(encounter, seen), *to_look_at(encounter)])
    if rest := offers[_MOST_BUTTONS:]:
        rows.append([menu_for("And also…", rest, fighter.id)])
    if others := [other for other in own if other is not fighter]:
        options = tuple((other.name, str(other.id), "") for other in others[:MENU_OPTIONS])
        rows.append([Control("Another of your fighters", "panel", options=options)])
    return Card(paged(heading(encounter), lines)[0], controls=rows)


def choices_of(encounter: Encounter, seen_as: Fighter) -> Choices:
    """A view's fighter lacks their hidden effects, which still bear on what they can do."""
    return Choices(encounter, encounter.fight.get(seen_as.id) or seen_as)


def _strangers_panel(encounter: Encounter) -> Card:
    join = [] if encounter.closed or encounter.fight.phase == "between" else [JOIN]
    embed = Embed(title=heading(encounter), description="You have no fighter here.")
    return Card(embed, controls=[[*join, *to_look_at(encounter)]])


def menu_card(choices: Choices, menu: Menu, chosen: str) -> Card:
    fighter, offers = choices.fighter, menu.offers(choices, chosen)
    if not offers:
        raise Refusal(f"That is not open to {fighter.name} just now. Tap More for what is.")
    lots = list(as_chunks(offers, MENU_OPTIONS))[: ROWS - 1]
    labels = [menu.label] if len(lots) == 1 else [f"{lot[0].label} to {lot[-1].label}" for lot in lots]
    rows = [[menu_for(labels[number], lot, fighter.id, number)] for number, lot in enumerate(lots)]
    back = Control("Back", "panel", emoji="⬅️", fighter=fighter.id)
    the_map = [control_of(SHOW_MAP)] if choices.encounter.fight.grid else []
    return Card(content=f"{bold(fighter.name)} · {menu.question}", controls=[*rows, [back, *the_map]])
