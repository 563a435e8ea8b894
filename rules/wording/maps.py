"""What happens on a battle map, in words."""

from rules.core.system import System
from rules.model.grid import SQUARE_FEET
from rules.model.map_events import GaveWay, MapDrawn, MapLabelled, MapLaid, MapRemoved, Walked
from rules.refusal import counted
from rules.wording.line import Line, word
from rules.wording.text import BLUE, GREEN, plain


@word.register
def _laid(event: MapLaid, system: System) -> Line:
    size = f"{event.width} by {event.height} squares of {SQUARE_FEET} ft"
    how = "Move with `/move to:`, or the Move menu. `/map show` draws it"
    if not system.has_positions:
        how += ". In this game a move is free on your own turn, and nobody is out of reach"
    return Line(f"The GM lays a map{f': the {event.preset}' if event.preset else ''}", (), GREEN, (f"{size}. {how}.",))


@word.register
def _removed(event: MapRemoved, system: System) -> Line:
    after = ("Everyone is back where they stood on the line.",) if system.has_line else ()
    return Line("The GM takes the map away", colour=BLUE, after=after)


@word.register
def _drawn(event: MapDrawn, system: System) -> Line:
    squares = counted(event.squares, "square")
    what = "rough ground" if event.terrain == "rough" else event.terrain
    return Line(f"The GM clears {squares}" if what == "clear" else f"The GM draws {what} on {squares}", colour=BLUE)


@word.register
def _labelled(event: MapLabelled, system: System) -> Line:
    name = plain(event.name)
    return Line(f"{event.square} is now called {name}" if event.square else f"{name} is off the map", colour=BLUE)


@word.register
def _walked(event: Walked, system: System) -> Line:
    text = f"{plain(event.who.name)} moves to {event.end}"
    if event.heading:
        way = "away from" if event.away else "toward" if event.short else "in range of" if event.in_range else "next to"
        text += f", {way} {plain(event.heading)}"
    notes = [f"{event.feet} ft from {event.start}" + (f", {event.rough} of it for rough ground" if event.rough else "")]
    if event.short:
        notes.append(f"That is as far as they can go: {event.short} ft short")
    if event.covered:
        notes.append("In cover")
    if event.may_attack:
        notes.append("In melee, with an attack left")
    return Line(text, (". ".join(notes),), BLUE)


@word.register
def _gave_way(event: GaveWay, system: System) -> Line:
    if event.earlier:
        return Line(f"👁️ {plain(event.who.name)} was stepped on at {event.start}, and gave way: now at {event.end}")
    why = "is a wall" if event.walled else "is taken"
    return Line(f"{plain(event.who.name)} gives way to {event.end}, as {event.start} {why}")
