"""Keeps a map in order: everyone has a square, nobody is in a wall, and a square holds one standing fighter."""

from rules.core.movement.ground import footprint
from rules.core.play import Play, who
from rules.grid.board import Board, Spot, board_of, feet, spot, under
from rules.grid.formation import fall_in, free_near, muster
from rules.model.events import Joined
from rules.model.fight import PARTY, Fight, Fighter
from rules.model.grid import SQUARE_FEET
from rules.model.map_events import GaveWay
from rules.model.table import Table
from rules.refusal import Refusal


def require_square(play: Play, fighter: Fighter, typed: str) -> str:
    """The square, if the fighter could be put on it. Only those whom everyone can see are in the way."""
    grid = play.fight.grid
    if grid is None:
        raise Refusal("This fight has no map. Leave out square, or have the GM lay one with /map new.")
    board, wanted = board_of(grid), spot(grid.read(typed), fighter.sheet.span)
    if not board.fits(wanted):
        if wanted.span == 1:
            raise Refusal(f"{wanted.square} is a wall. Choose another square: /map show has them all.")
        size = f"{wanted.span} by {wanted.span} squares"
        raise Refusal(f"{fighter.name} takes {size}, which do not fit from {wanted.square}. Choose another square.")
    for other in play.public.fighters if fighter.standing else ():
        if other.standing and other.square and other.id != fighter.id and not feet(wanted, footprint(other)):
            raise Refusal(f"{other.name} is standing on {wanted.square}. Choose a free square.")
    return wanted.square


def require_line(play: Play, position: int | None) -> None:
    if position is not None and play.fight.grid:
        raise Refusal("This fight is on a map, so give square, such as D7, in place of position.")


def settle(play: Play, staying: Fighter | None = None, gap: int | None = None) -> None:
    """Whoever must give way, it is not `staying`. `gap` is how many feet apart new sides start."""
    grid = play.fight.grid
    if grid is None:
        # Squares that came with a plan wait for a map only until the fight begins.
        if play.fight.phase == "fighting" and [fighter for fighter in play.fight.fighters if fighter.square]:
            play.fight = play.fight.but(fighters=tuple(f.but(square=None) for f in play.fight.fighters))
        return
    if grid.decides != play.system.has_positions:
        play.fight = play.fight.but(grid=grid.but(decides=play.system.has_positions))
    board, present = board_of(grid), [fighter for fighter in play.fight.fighters if not fighter.has_left]
    if _in_order(board, present):
        return
    seen = {fighter.id for fighter in play.public.fighters}
    stood = {(f.id, f.square) for f in play.before.fight.fighters if f.standing}
    present.sort(key=lambda f: (not staying or f.id != staying.id, (f.id, f.square) not in stood, f.id))
    placer = _Placer(play, board, gap or play.fight.distance)
    # The hidden come after everyone else, so that they change nobody else's place.
    placer.place([fighter for fighter in present if fighter.id in seen], in_the_open=True)
    placer.place([fighter for fighter in present if fighter.id not in seen], in_the_open=False)


def unheard(fight: Fight, table: Table) -> list[GaveWay]:
    """Discord lets a bot whisper only in an answer, so this waits for a GM's next command."""
    return [
        GaveWay(who=who(fighter), start=start, end=fighter.square, earlier=True, secret=True)
        for fighter in fight.fighters
        if (start := table.unheard.get(fighter.id)) and fighter.square and fighter.square != start
    ]


def tell_the_gm(play: Play) -> None:
    if play.table.unheard and play.is_gm:
        play.events += unheard(play.fight, play.table)
        play.change_table(unheard={})


def _in_order(board: Board, present: list[Fighter]) -> bool:
    cells: list[int] = []
    for fighter in present:
        if fighter.square is None or not board.fits(token := footprint(fighter)):
            return False
        if fighter.status == "up":
            cells += under(token)
    return len(cells) == len(set(cells))


class _Placer:
    def __init__(self, play: Play, board: Board, gap: int) -> None:
        self._play, self._board, self._gap = play, board, -(-gap // SQUARE_FEET) or None
        self._standing: list[tuple[str, Spot]] = []  # by side

    def place(self, fighters: list[Fighter], in_the_open: bool) -> None:
        homeless, taken = [], self._taken(1)
        for fighter in fighters:
            token = footprint(fighter) if fighter.square else None
            if not (token and self._board.fits(token)) or (fighter.standing and not taken.isdisjoint(under(token))):
                homeless.append(fighter)
            elif fighter.standing:
                taken.update(under(token))
                self._standing.append((fighter.side, token))
        for fighter in homeless:
            self._house(fighter, in_the_open)

    def _taken(self, span: int) -> set[int]:
        return {cell for _, token in self._standing for cell in under(token, span)}

    def _house(self, fighter: Fighter, in_the_open: bool) -> None:
        board, play, span = self._board, self._play, fighter.sheet.span
        was = footprint(fighter) if fighter.square and board.holds(footprint(fighter)) else None
        found = free_near(board, was, self._taken(span)) if was else self._with_their_side(fighter)
        if found is None and was and board.fits(was):
            return  # on a full map, sharing a square beats refusing to heal someone
        if found is None and not (in_the_open and fighter.standing):
            found = free_near(board, was or Spot(0, 0, span), set())
        if found is None:
            raise Refusal(f"The map has no room for {fighter.name}. A GM can clear some with /map draw, or /map new.")
        play.change(fighter, square=found.square)
        if fighter.standing:
            self._standing.append((fighter.side, found))
        for index, event in enumerate(play.events):
            if isinstance(event, Joined) and event.who.id == fighter.id:
                play.events[index] = event.but(square=found.square)
                return
        if was:
            play.emit(GaveWay(who=who(fighter), start=was.square, end=found.square, walled=not board.fits(was)))
            if not (in_the_open or play.is_gm):
                play.change_table(unheard=play.table.unheard | {fighter.id: was.square})

    def _with_their_side(self, fighter: Fighter) -> Spot | None:
        board, span = self._board, fighter.sheet.span
        enemies = [token for side, token in self._standing if side != fighter.side]
        sides = list(dict.fromkeys([PARTY, *(side for side, _ in self._standing), fighter.side]))
        number = sides.index(fighter.side)
        own, opposite = (muster(board, side, self._gap, span) for side in (number, 0 if number else 1))
        if own is None or opposite is None:
            return None

        def room(token: Spot) -> int:
            return min((feet(token, enemy) for enemy in enemies), default=0)

        if allies := [token._replace(span=span) for side, token in self._standing if side == fighter.side]:
            leader = allies[0]
        else:
            leader = opposite if number < 2 and room(opposite) > room(own) else own
        facing = min(enemies, key=lambda enemy: feet(enemy, leader), default=opposite)
        return fall_in(board, leader, facing, self._taken(span))
