"""What one person may know of a fight. Everything that faces a player starts here."""

import re
from collections.abc import Iterable
from typing import TypeVar

from rules.core.flow import declared
from rules.core.movement import ground
from rules.core.veiling import veiled
from rules.dice import Part
from rules.dice.rolling import Result
from rules.model.check import CheckRow, RollCall
from rules.model.events import CheckCalled, Checked, Event, LifeChanged, Vitals
from rules.model.fight import FOES, PARTY, Effect, Fight, Fighter
from rules.model.table import Encounter, Table
from rules.parsing.names import key, loose_key, pick
from rules.refusal import Refusal

E = TypeVar("E", bound=Event)
Targets = str | tuple[int, ...]  # as typed, or the ids that were picked

_WORD = re.compile(r"[^\W\d_]+|\d+")
_SMALL_WORDS = {"the", "and", "for", "from", "with"}


def condition(fighter: Fighter) -> str:
    if not fighter.standing:
        return fighter.status
    if fighter.life >= fighter.max_life:
        return "unhurt"
    return "bloodied" if fighter.life * 2 <= fighter.max_life else "hurt"


def vitals(fighter: Fighter, table: Table) -> Vitals:
    veiled = table.settings.foe_life == "words" and not fighter.player and fighter.side != PARTY
    return Vitals(condition=condition(fighter), life=fighter.life, max_life=fighter.max_life, veiled=veiled)


def in_sight(fighter: Fighter) -> bool:
    """Whether the whole channel knows of them."""
    return not fighter.hidden


def concerning(fighter: Fighter, event: E) -> E:
    """Whatever happens to a hidden fighter is a secret, which their own player shares."""
    return event.but(secret=True, confidant=fighter.player) if fighter.hidden and not event.secret else event


def may_name(fighter: Fighter, other: Fighter) -> bool:
    """Whether everyone who is shown `fighter`'s action may know of `other`."""
    return not other.hidden or (fighter.hidden and fighter.player in (None, other.player))


def is_secret(effect: Effect) -> bool:
    return effect.hidden


def public_name(effect: Effect) -> str:
    return "something unseen" if effect.hidden else effect.name


def without_secrets(fighter: Fighter) -> Fighter:
    if not any(map(is_secret, fighter.effects)):
        return fighter
    return fighter.but(effects=tuple(effect for effect in fighter.effects if not effect.hidden))


def marked_for_veiling(events: list[Event], *fights: Fight) -> list[Event]:
    """Done once, as they are logged, so that reading a log need not search each event."""
    if not any(effect.hidden for fight in fights for fighter in fight.fighters for effect in fighter.effects):
        return events
    return [event if veiled(event) is event else event.but(veiled=True) for event in events]


def _marks_a_secret_check(event: Event) -> bool:
    return (isinstance(event, CheckCalled) and event.dice is None) or (isinstance(event, Checked) and not event.result)


def _words(text: str) -> list[str]:
    return [loose_key(word) for word in _WORD.findall(text)]


def _names(text: str, name: str, known: list[str]) -> bool:
    """Whether the text has the whole name, or a word of it that no known name has: "troll" names Cave Troll 2."""
    if key(name) in map(key, known):
        return False
    said, own = _words(text), _words(name)
    if not name.isascii() and key(name) in "".join(map(key, text.split())):  # some scripts have no spaces
        return True
    if own and f" {' '.join(own)} " in f" {' '.join(said)} ":
        return True
    telling = {word for word in own if len(word) > 2 and not word.isdigit()} - _SMALL_WORDS
    telling -= set(_words(" ".join(known)))
    return any(word + plural in said for word in telling for plural in ("", "s", "es"))


class View:
    """With no viewer, it is what the whole channel may know."""

    def __init__(self, fight: Fight, table: Table, viewer: int | None = None) -> None:
        self._fight, self._table = fight, table
        self.viewer = viewer
        self.is_gm = viewer in table.gms
        self.between_fights = fight.phase == "between"
        self.fighters = [
            fighter
            for fighter in fight.fighters
            if not fighter.hidden or self.is_gm or (viewer is not None and fighter.player == viewer)
        ]

    @property
    def up(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.turn == "up"] if self._fight.phase == "fighting" else []

    @property
    def played(self) -> list[Fighter]:
        """The viewer's own, and for a GM the NPCs too."""
        return [f for f in self.fighters if f.player == self.viewer or (self.is_gm and not f.player)]

    @property
    def declarers(self) -> list[Fighter]:
        """While a round is being declared: the viewer's own who have a turn to come in it, the likeliest first."""
        return declared.declarers(self._fight, self._table, self.viewer)

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(fighter.side for fighter in self.fighters))

    @property
    def victor(self) -> str | None:
        """The one side left standing, unless all of it is hidden."""
        seen = {fighter.side for fighter in self.fighters if fighter.standing}
        return seen.pop() if seen and len(self._fight.standing_sides) == 1 else None

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        """Those who are standing, or failing any, those who will get up again."""
        standing = [other for other in self.fighters if other.status == "up" and other.side != fighter.side]
        return standing or [other for other in self.fighters if other.kit.will_rise and other.side != fighter.side]

    def obvious_target(self, fighter: Fighter) -> Fighter | None:
        """The last one, else the nearest enemy."""
        return min(
            self.enemies(fighter),
            key=lambda enemy: (enemy.id != fighter.last_target, ground.feet(fighter, enemy)),
            default=None,
        )

    def vitals(self, fighter: Fighter) -> Vitals:
        return self._unveiled(vitals(fighter, self._table))

    def events(self, events: Iterable[Event]) -> list[Event]:
        """Of one log entry."""
        events = tuple(events)
        known = [
            self._as_known(event)
            for event in events
            if not event.secret or self.is_gm or (self.viewer is not None and event.confidant == self.viewer)
        ]
        return self._of_a_secret_check(known) if any(map(_marks_a_secret_check, events)) else known

    def _of_a_secret_check(self, events: list[Event]) -> list[Event]:
        """A roller gets their total alone, and whoever gets a result is not also told that a roll was made."""
        shown = {event.who.id for event in events if isinstance(event, Checked) and event.result}
        known: list[Event] = []
        for event in events:
            if not isinstance(event, Checked):
                known.append(event)
            elif event.result and not self.is_gm:
                total_alone = Result((Part("", event.result.total),), counted=event.result.counted)
                known.append(event.but(result=total_alone, notes=()))
            elif event.result or event.who.id not in shown:
                known.append(event)
        return known

    def check_row(self, call: RollCall, row: CheckRow) -> CheckRow:
        fighter = self._fight.get(row.fighter)
        if self.is_gm or row.headline is None:
            return row
        if self.viewer is not None and fighter and fighter.player == self.viewer:
            return row.total_alone() if call.secret else row
        if call.secret or (fighter and fighter.hidden):
            return row.but(headline="rolled", working="", success=None)
        return row

    def hidden_named_in(self, text: str) -> Fighter | None:
        """One whom the viewer knows of and the channel does not, and whom these words would give away."""
        known = [name for fighter in self.fighters if not fighter.hidden for name in (fighter.name, fighter.side)]
        for fighter in self.fighters:
            if fighter.hidden and any(
                _names(text, name, [*known, PARTY, FOES]) for name in (fighter.name, fighter.side)
            ):
                return fighter
        return None

    def _as_known(self, event: Event) -> Event:
        if event.veiled and not self.is_gm:
            event = veiled(event)
        return event.but(vitals=self._unveiled(event.vitals)) if isinstance(event, LifeChanged) else event

    def _unveiled(self, known: Vitals) -> Vitals:
        return known.but(life=None, max_life=None) if known.veiled and not self.is_gm else known

    def find(self, wanted: str | int) -> Fighter:
        """By name, as typed, or by id, from a button."""
        if isinstance(wanted, str):
            return pick(wanted, {fighter.name: fighter for fighter in self.fighters}, "fighter")
        for fighter in self.fighters:
            if fighter.id == wanted:
                return fighter
        raise Refusal("That fighter is no longer here. Choose another.")

    def find_many(self, typed: Targets, gone_too: bool = False) -> list[Fighter]:
        """One fighter, a side, or several of either with commas between. A side's name always means the side."""
        if not isinstance(typed, str):
            return [self.find(id_) for id_ in typed]
        groups = self._groups(gone_too)
        exact = {key(name) for name in groups}
        pieces = [piece for piece in typed.split(",") if piece.strip()] or [typed]
        found: dict[int, Fighter] = {}
        while pieces:
            # A name can hold commas of its own, so the longest run that is one wins.
            run = next((n for n in range(min(len(pieces), 8), 1, -1) if key(",".join(pieces[:n])) in exact), 1)
            found |= {f.id: f for f in self._group(",".join(pieces[:run]), groups)}
            del pieces[:run]
        if not found:
            raise Refusal("Nobody on that side is still in the fight. Name a fighter instead.")
        return list(found.values())

    def _groups(self, gone_too: bool) -> dict[str, list[Fighter]]:
        """Whom each name of a fighter or a side stands for."""
        sides = {key(side) for side in self.sides}
        groups = {fighter.name: [fighter] for fighter in self.fighters if key(fighter.name) not in sides}
        present = [f for f in self.fighters if (gone_too or f.in_play) and f.id not in self._table.lent]
        for side in self.sides:
            groups[side] = [fighter for fighter in present if fighter.side == side]
        if self.between_fights:  # whichever sides they fought on
            groups[PARTY] = present
        return groups

    def find_one_or_many(self, typed: Targets, gone_too: bool = False) -> list[Fighter]:
        """The same, for an option that is mostly given one fighter: their whole name wins over a side's."""
        named = [fighter for fighter in self.fighters if isinstance(typed, str) and key(fighter.name) == key(typed)]
        return named[:1] or self.find_many(typed, gone_too)

    def _group(self, typed: str, groups: dict[str, list[Fighter]]) -> list[Fighter]:
        """A fighter's prefix is tried before a side's, so that it means the same in every command."""
        wanted = key(typed)
        if all(key(name) != wanted for name in groups) and any(key(f.name).startswith(wanted) for f in self.fighters):
            return [self.find(typed)]
        return pick(typed, groups, "fighter or side")


def view(encounter: Encounter, viewer: int | None = None) -> View:
    """For showing. Unlike the rules' own views, its fighters bear only the effects that the viewer knows of."""
    seen = View(encounter.fight, encounter.table, viewer)
    if not seen.is_gm:
        seen.fighters = list(map(without_secrets, seen.fighters))
    return seen


def gives_away(typed: Iterable[str], before: Encounter, after: Encounter, viewer: int) -> bool:
    """Whether a command's options name, whole or by a beginning, a fighter or side that the channel does not know of.

    Only what the viewer knows counts, or a lucky guess would be confirmed by its private answer.
    """

    def names(seen: View) -> set[str]:
        return {key(name) for fighter in seen.fighters for name in (fighter.name, fighter.side)}

    if not any(fighter.hidden for encounter in (before, after) for fighter in encounter.fight.fighters):
        return False
    known = names(view(after))
    secrets = ((names(view(before, viewer)) - names(view(before))) | names(view(after, viewer))) - known
    for text in typed:
        whole = "".join(map(key, text.split()))
        pieces = {key(piece) for piece in text.split(",")} - known - {""}
        if any(secret in whole or any(map(secret.startswith, pieces)) for secret in secrets):
            return True
    return False
