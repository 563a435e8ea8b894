"""The foes that one GM can call on in one game: their own sheets, their plans, and the game's stock."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rules.actions.arrivals import AddFoes, PlayPlan, sheets_on_offer
from rules.games.base import Game
from rules.model.plan import Plan
from rules.model.sheet import Sheet
from rules.parsing import foe_lists
from rules.parsing.foe_lists import Found, Item
from rules.parsing.names import key
from rules.refusal import Meaning, Refusal, Unclear, counted, listing, quote

_NAMED, _OWN_OFFERED, _PLANS_OFFERED = 12, 10, 3
_USUAL_COUNTS = (*range(1, 11), 12, 15, 20)

Settled = Mapping[int, Item]  # by their place in a list, the items whose meaning has been picked from a menu


class Wanted(NamedTuple):
    name: str  # just as it is on offer
    number: int | str = 1  # or dice for it
    in_secret: bool = False


class Bestiary:
    def __init__(self, game: Game, own: tuple[Sheet, ...], plans: Mapping[str, int]) -> None:
        """`plans` has those for this game, with how many fighters each holds. A sheet hides a plan of its name."""
        self.game, self._own = game, own
        self.sheets = sheets_on_offer(own, tuple(game.foes), game.key)
        taken = set(map(key, self.sheets))
        self.plans = {name: size for name, size in plans.items() if key(name) not in taken}
        self.names = [*self.sheets, *self.plans]

    def about(self, name: str) -> str:
        if name in self.plans:
            return f"Your plan, of {counted(self.plans[name], 'fighter')}"
        sheet = self.sheets[name]
        return sheet.rating or f"{sheet.life} {self.game.life_word}, {sheet.summary()}"

    def likeliest(self, recent: Iterable[str] = ()) -> list[str]:
        """Those met lately, then some of the GM's own, then the stock."""
        own = [sheet.name for sheet in self._own if sheet.system == self.game.key]
        stock = [sheet.name for sheet in self.game.find_foes("", self.game.foes)]
        names = (*recent, *own[:_OWN_OFFERED], *list(self.plans)[:_PLANS_OFFERED], *stock, *self.names)
        return [name for name in dict.fromkeys(names) if name in self.sheets or name in self.plans]

    def search(self, typed: str) -> list[str]:
        if not typed.strip():
            return self.likeliest()
        found = foe_lists.find(typed, self.names)
        described = [sheet.name for sheet in self.game.find_foes(typed, list(self.sheets.values()))]
        return list(dict.fromkeys([*found.names, *described] if found.sure else [*described, *found.names]))

    def read(self, typed: str, settled: Settled) -> list[Wanted]:
        """What is unclear is refused with its meanings, each of which changes the request's `settled`."""
        items = [settled.get(place, item) for place, item in enumerate(foe_lists.read_list(typed, self.names))]
        if unknown := [item.name for item in items if not self.search(item.name)]:
            raise self._unknown(unknown)
        return [self._wanted(item, place, settled) for place, item in enumerate(items)]

    def _find(self, item: Item) -> Found:
        """A plan is meant only by its whole name, and gives way to a foe of whom several are wanted."""
        foes = foe_lists.find(item.name, self.sheets)
        plans = [name for name in self.plans if key(name) == key(item.name)]
        several = item.number not in (None, 1)
        return Found(plans, sure=True) if plans and not (several and foes.sure) else foes

    def _wanted(self, item: Item, place: int, settled: Settled) -> Wanted:
        def meaning(label: str, meant: Item) -> Meaning:
            return Meaning(label, {"settled": {**settled, place: meant}})

        found = self._find(item)
        if not found.sure or len(found.names) > 1:
            names = found.names if found.sure else self.search(item.name)
            count = item.number if item.number or found.plural else 1
            raise Unclear(
                f"Which do you mean by {quote(item.name)}?"
                if found.sure
                else f"No foe is called {quote(item.name)}. Do you mean one of these?",
                *(meaning(name, item._replace(name=name, number=count or 0)) for name in names),
                about={name: self.about(name) for name in names},
            )
        [name] = found.names
        if item.number == 0 or (item.number is None and found.plural):  # a pick leaves 0 where no number was said
            counts = (meaning(f"{n} × {name}", item._replace(name=name, number=n)) for n in _USUAL_COUNTS)
            raise Unclear(f"How many of {quote(name)}?", *counts)
        return Wanted(name, item.number or 1, item.in_secret)

    def _unknown(self, typed: Sequence[str]) -> Refusal:
        game = self.game
        for sheet in self._own:
            if sheet.system != game.key and foe_lists.whole_names(typed[0], [sheet.name]):
                return Refusal(f"{sheet.name} is a {sheet.system} sheet, and this is for {game.title}. Choose another.")
        known = f" It has {listing(self.likeliest(), most=_NAMED)}." if self.names else ""
        return Refusal(
            f"There is no foe called {listing(map(quote, typed), 'or', 5)} in {game.title}.{known} "
            "Add foes, on a fight's card, can also make one up."
        )

    def arrivals(self, wanted: Iterable[Wanted], plans: Mapping[str, Plan]) -> tuple[AddFoes | PlayPlan, ...]:
        """`plans` has each that is wanted."""
        arrivals: list[AddFoes | PlayPlan] = []
        for name, count, hidden in wanted:
            if name not in plans:
                arrivals.append(AddFoes(foe=name, own_sheets=self._own, count=count, hidden=hidden))
            elif isinstance(count, int):
                arrivals += [PlayPlan(plan=_hiding(plans[name]) if hidden else plans[name])] * count
            else:
                raise Refusal(f"{name} is a plan, which has its own numbers. Leave out the {count}.")
        return tuple(arrivals)


def _hiding(plan: Plan) -> Plan:
    return plan.but(fight=plan.fight.but(fighters=tuple(f.but(hidden=True) for f in plan.fight.fighters)))
