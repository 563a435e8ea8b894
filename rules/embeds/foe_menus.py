"""The private menus behind Add foes and Ambush."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

from rules.actions.lifecycle import require_two_sides
from rules.campaign.bestiary import Bestiary
from rules.campaign.collection import digest
from rules.core.view import View, in_sight
from rules.embeds.cards import Card
from rules.embeds.control import MENU_OPTIONS, Control
from rules.embeds.setup import AMBUSH, BEGIN
from rules.model.fight import FOES
from rules.model.table import Encounter
from rules.refusal import listing, quote
from rules.wording.terms import side_label
from rules.wording.text import plain, sentence

LONGEST_SEARCH = 40


class FoeMenuState(NamedTuple):
    """What the Add foes menu is showing. Its controls carry this, as text."""

    in_secret: bool = False
    search: str = ""

    @classmethod
    def read(cls, text: str) -> Self:
        how, _, search = text.partition(" ")
        return cls(how == "hidden", search)

    def __str__(self) -> str:
        return f"{'hidden' if self.in_secret else 'shown'} {self.search}".strip()


def foe_card(encounter: Encounter, seen: View, bestiary: Bestiary, names: Sequence[str], state: FoeMenuState) -> Card:
    options = tuple((name, f"{digest(name)} {state}", bestiary.about(name)) for name in names[:MENU_OPTIONS])
    lines = [f"**Add foes.** Each pick adds one{', hidden' if state.in_secret else ''}.", _so_far(seen)]
    if state.search:
        more = f", of which these are the first {MENU_OPTIONS}" if len(names) > MENU_OPTIONS else ""
        lines.append(f"Found {len(names) or 'nothing'} for {plain(quote(state.search))}{more}.")
    whole = str(state._replace(search=""))
    ways = [
        Control("Search", "form", f"foesearch {whole}", "🔍"),
        Control("Type a list", "form", f"foelist {whole}", "⌨️"),
        Control("Make one up", "form", f"madeup {whole}", "✏️"),
    ]
    toggle = "Add them in sight" if state.in_secret else "Add them hidden"
    others = [Control(toggle, "foemenu", str(state._replace(in_secret=not state.in_secret)), "👁️")]
    if state.search:
        others.append(Control("The likeliest", "foemenu", whole))
    if encounter.fight.phase == "setup":
        others += [BEGIN, AMBUSH]
    menu = [[Control("Pick a foe", "foe", options=options)]] if options else []
    return Card(content="\n".join(filter(None, lines)), controls=[*menu, ways, others])


def _so_far(seen: View) -> str:
    kinds = Counter((f.sheet.name, in_sight(f)) for f in seen.fighters if f.side == FOES and f.standing)
    counts = (f"{n} × {plain(name)}{'' if shown else ' (hidden)'}" for (name, shown), n in kinds.items())
    return f"So far: {listing(counts, most=8)}." if kinds else ""


def ambush_card(seen: View) -> Card:
    require_two_sides(seen)
    options = [(sentence(side_label(side)), side, "All of them") for side in seen.sides]
    fighters = sorted((f for f in seen.fighters if f.standing and f.name not in seen.sides), key=lambda f: not f.player)
    options += [(fighter.name, fighter.name, sentence(side_label(fighter.side))) for fighter in fighters]
    shown = tuple(options[:MENU_OPTIONS])
    text = "**Who strikes first?** Pick a side, and anyone who saw it coming. The fight begins with a round for them."
    return Card(content=text, controls=[[Control("Pick who acts", "spring", options=shown, most=len(shown))]])
