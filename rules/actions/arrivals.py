"""Coming into a fight: a player who joins, the GM's foes, and a plan's wave."""

from collections.abc import Iterable, Mapping
from dataclasses import field

from rules.actions.base import Action, WithParty
from rules.core import harm
from rules.core.fighters import characters, party, roster
from rules.core.movement import placement
from rules.core.play import Play, who
from rules.core.system import System
from rules.dice import Dice
from rules.dice.notation import parse_amount
from rules.model.events import Corrected, Joined, Mustered
from rules.model.fight import FOES, PARTY, Fighter, Origin
from rules.model.plan import Plan
from rules.model.sheet import Sheet
from rules.parsing.names import clean_name, clean_side, key, pick, suggest
from rules.parsing.values import life_column, read_values
from rules.refusal import Refusal, listing, quote

FOES_LIFE = {"life": life_column(about="Their life when unhurt, if not their usual.")}


class Join(WithParty):
    verb = "joining"
    sheet: Sheet
    side: str | None = None
    initiative: int | None = None
    position: int | None = None
    square: str | None = None

    def perform(self, play: Play) -> None:
        play.require_trust("table", initiative=self.initiative, position=self.position, square=self.square)
        user = play.actor.user
        assert user is not None
        origin = Origin(joined_by=user, follows=(user,))
        if here := _played_as(play, self.sheet.name, play.fight.fighters):
            self._take_up(play, here, origin)
        elif known := self._known_to(play):
            self._bring(play, known, origin)
        else:
            roster.enlist(
                play,
                self.sheet,
                known_side(play, self.side or PARTY),
                name=self.sheet.name,
                player=user,
                initiative=self.initiative,
                position=self.position,
                square=self.square,
                origin=origin,
            )

    def _take_up(self, play: Play, fighter: Fighter, origin: Origin) -> None:
        """They come back if they had left. One who was handed to this player follows their sheet from now on."""
        if not fighter.has_left and self.company_of(play).recognised(fighter).follows_sheet_of(fighter.player):
            raise Refusal(f"{fighter.name} is already in this fight. To run another, /join with another sheet.")
        play.change(fighter, origin=origin)
        if not fighter.has_left:
            play.emit(Corrected(who=who(fighter), what="player", value=fighter.player or 0))
            return
        harm.set_life(play, play.change(fighter, status="up"), fighter.life)
        if self.square is not None:
            play.change(fighter, square=placement.require_square(play, play.current(fighter), self.square))
        play.emit(Joined(who=who(fighter), side=fighter.side, how="back", square=play.current(fighter).square))

    def _bring(self, play: Play, known: Fighter, origin: Origin) -> None:
        placement.require_line(play, self.position)
        given = {
            "origin": origin,
            "side": known_side(play, self.side) if self.side else None,
            "initiative": self.initiative,
            "position": self.position if play.system.has_line else None,
        }
        if self.square is not None:
            given["square"] = placement.require_square(play, known.but(id=play.table.next_id), self.square)
        details = {name: value for name, value in given.items() if value is not None}
        party.bring_one(play, known, self.sheet, known if known in play.fight.departed else None, **details)
        if known not in play.before.fight.departed:
            party.restore_orders_and_absence(play, self.company_of(play), [known])

    def _known_to(self, play: Play) -> Fighter | None:
        """The same character, if they have left this fight or it has sent for them."""
        called = [m for m in party.still_to_come(play, self.company_of(play)) if m.id in play.fight.called]
        living = (member for member in called if member.status != "dead")
        known = _played_as(play, self.sheet.name, (*play.fight.departed, *living))
        return known if self.sheet.system == play.system.key else None


def _played_as(play: Play, sheet_name: str, fighters: Iterable[Fighter]) -> Fighter | None:
    """The actor's own, from the sheet of that name."""
    return next((f for f in fighters if characters.identity(f) == (play.actor.user, key(sheet_name))), None)


class Rename(Action):
    """A player's ready-made fighter becomes a sheet of their own, under another name, just as they stand."""

    verb = "change of name"
    was: str  # the sheet's name
    name: str

    def perform(self, play: Play) -> None:
        fighter = _played_as(play, self.was, play.fight.fighters)
        if fighter is None or not fighter.may_take_from(play.actor.user):
            raise Refusal(f"You have not joined this fight as {self.was}.")
        roster.require_no_namesake(play.view, fighter, self.name)
        roster.make_way(play, [self.name])
        play.emit(Corrected(who=who(fighter), what="name", value=self.name))
        play.change(fighter, name=self.name, sheet=fighter.sheet.but(name=self.name))


def known_side(play: Play, typed: str) -> str:
    """An existing side whatever its spacing, or else a new one."""
    side = clean_side(typed)
    return next((known for known in (PARTY, FOES, *play.view.sides) if key(known) == key(side)), side)


class AddFoes(Action):
    verb = "arrival"
    gm_only = True
    foe: str
    own_sheets: tuple[Sheet, ...] = ()
    sheet: Sheet | None = None  # made up for this fight, in place of one on offer
    count: int | str = 1  # or dice for it
    name: str | None = None
    side: str | None = None
    hidden: bool = False
    initiative: int | None = None
    position: int | None = None
    square: str | None = None
    planned: bool = False  # so that a square may wait for a map
    together: bool = False
    fixed: bool = False
    options: Mapping[str, object] = field(default_factory=dict)  # life, or the game's quick sheet's, not yet read

    @property
    def private(self) -> bool:
        return self.hidden or self.name is not None or bool(self.options)  # a disguise, or a foe's numbers

    def perform(self, play: Play) -> None:
        sheet, life = (self.sheet, None) if self.sheet else self._sheet_and_life(play)
        user, own = play.actor.user, any(key(saved.name) == key(sheet.name) for saved in self.own_sheets)
        roster.enlist(
            play,
            sheet,
            known_side(play, self.side or FOES),
            name=clean_name(self.name or sheet.name),
            count=self._count(play, sheet),
            hidden=self.hidden,
            together=self.together,
            fixed=self.fixed,
            initiative=self.initiative,
            position=self.position,
            square=self.square,
            planned=self.planned,
            origin=Origin(follows=(user,) if user and own else ()),
            life=life,
        )

    def _count(self, play: Play, sheet: Sheet) -> int:
        if isinstance(self.count, int):
            return self.count
        result = parse_amount(self.count).resolve(play.dice)
        play.emit(Mustered(name=sheet.name, result=result, secret=self.private))
        return result.total

    def _sheet_and_life(self, play: Play) -> tuple[Sheet, int | None]:
        """A game with a quick sheet reads life as part of that."""
        system, stock, options, life = play.system, tuple(play.system.foes), dict(self.options), None
        if "life" in options and system.quick_sheet is None:
            life = read_values(FOES_LIFE, {"life": options.pop("life")}).get("life")
        return sheet_for(system, self.foe, self.own_sheets, stock, "stock foe or sheet", options, play.dice), life


def sheets_on_offer(own: tuple[Sheet, ...], stock: tuple[Sheet, ...], system: str) -> dict[str, Sheet]:
    """A user's own sheets for this game, then the stock ones whose names they have not taken."""
    offered: dict[str, Sheet] = {}
    for sheet in (*own, *stock):
        if sheet.system == system:
            offered.setdefault(key(sheet.name), sheet)
    return {sheet.name: sheet for sheet in offered.values()}


def pick_sheet(typed: str, own: tuple[Sheet, ...], stock: tuple[Sheet, ...], system: str, what: str) -> Sheet:
    offered = sheets_on_offer(own, stock, system)
    if all(key(name) != key(typed) for name in offered):
        for sheet in own:
            if key(sheet.name) == key(typed):
                raise Refusal(f"{sheet.name} is a {sheet.system} sheet, and this is a {system} fight. Choose another.")
    return pick(typed, offered, what, "You can make one with /character.")


def sheet_for(
    system: System,
    name: str,
    own: tuple[Sheet, ...],
    stock: tuple[Sheet, ...],
    what: str,
    typed: Mapping[str, object],
    dice: Dice,
) -> Sheet:
    """One that is on offer. Typed values change it for this fight alone, or make a new fighter of that name."""
    kind = system.quick_sheet
    if not typed:
        try:
            return pick_sheet(name, own, stock, system.key, what)
        except Refusal as refusal:
            offered = sheets_on_offer(own, stock, system.key)
            named = any(key(sheet.name) == key(name) for sheet in own) or suggest(name, offered)
            if not named and (found := system.find_foes(name, list(offered.values()))):
                names = listing((sheet.name for sheet in found), "or", 25)
                raise Refusal(f"{quote(name)} could be {names}. Say which.") from None
            raise Refusal(f"{refusal} Or give life too, for a new one." if kind else str(refusal)) from None
    if kind is None or not typed.keys() <= kind.columns.keys():
        raise Refusal(f"In {system.title}, {next(iter(typed))} belongs on a sheet. Leave it out, and see /character.")
    values = read_values(kind.columns, typed)
    # With a life of its own it is a new fighter, whatever stock one happens to share its name.
    for sheet in sheets_on_offer(own, () if "life" in values else stock, system.key).values():
        if key(sheet.name) == key(name):
            return sheet.revised(values)
    return kind.create(clean_name(name), values, dice)


class PlayPlan(Action):
    """A plan, brought into a fight that is already open."""

    verb = "arrival"
    gm_only = True
    plan: Plan
    card: int | None = None  # the message whose button was tapped

    @property
    def private(self) -> bool:
        return True

    def perform(self, play: Play) -> None:
        planned = self.plan.fight
        if planned.system != play.system.key:
            raise Refusal(f"That plan is for {planned.system}, and this is a {play.system.key} fight. Choose another.")
        if not planned.fighters:
            raise Refusal("That plan has nobody in it. Fill it with /plan add.")
        if self.card in play.fight.waves:
            raise Refusal("That wave has already come. For another, use /plan play.")
        if self.card:
            play.fight = play.fight.but(waves=(*play.fight.waves, self.card))
        roster.require_room(play, len(planned.fighters))
        grid, own = play.fight.grid, planned.grid
        squares_hold = grid and (own is None or (own.width, own.height) == (grid.width, grid.height))
        packs: dict[int, int] = {}
        for fighter in sorted(planned.fighters, key=lambda fighter: fighter.id):
            if fighter.pack is not None:
                fighter = fighter.but(pack=packs.setdefault(fighter.pack, play.table.next_id))
            if fighter.position == planned.starting_position(fighter.side):
                fighter = fighter.but(position=play.fight.starting_position(fighter.side))
            if not squares_hold:
                fighter = fighter.but(square=None)
            roster.admit(
                play, fighter, lambda f: Joined(who=who(f), side=f.side, initiative=f.initiative, square=f.square)
            )


class Reinforce(Action):
    """Several kinds of foe, in one step."""

    verb = "arrival"
    gm_only = True
    arrivals: tuple[AddFoes | PlayPlan, ...]

    @property
    def private(self) -> bool:
        return any(arrival.private for arrival in self.arrivals)

    def perform(self, play: Play) -> None:
        for arrival in self.arrivals:
            arrival.perform(play)
