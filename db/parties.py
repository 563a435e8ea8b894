"""Reading what the rules need to know of a party. Nothing here locks or saves."""

from collections.abc import Callable, Collection, Iterable

from sqlalchemy import ColumnElement, or_, select

from db.database import Database
from db.keys import number_of
from db.records import aside, read_all, read_encounters, readable
from db.sheets import Sheets
from db.tables import ENCOUNTERS, LOG
from rules.core.fighters.party import PartyState
from rules.files import codec
from rules.model.events import Joined
from rules.model.fight import Fighter
from rules.model.party import PartyKey, Place
from rules.model.table import Encounter
from rules.parsing.names import key

_COLUMNS = ENCOUNTERS.c


class PartyReader:
    def __init__(self, database: Database, cached: Callable[[int], Encounter | None]) -> None:
        self._database, self._cached, self._sheets = database, cached, Sheets(database)

    async def state(
        self, place: Place, user: int | None, system: str, party: Encounter | None, fight: Encounter | None
    ) -> PartyState:
        """Its other fights are read past their locks. Who is in them changes only under the party's."""
        drawing_on_it = _COLUMNS.party_key == number_of(PartyKey(place.home, system))
        fights = await self._fights((drawing_on_it | _at(place)) & _COLUMNS.closed_at.is_(None))
        others = [other for other, _ in fights if other.fight.system == system]
        return PartyState(place=place, user=user, party=party).beside(fight, others)

    async def with_sheets(
        self, state: PartyState, fight: Encounter | None, imported: Iterable[Fighter] = ()
    ) -> PartyState:
        """Only those that it has consent to read."""
        fighters = [*state.members, *(fight.fight.fighters if fight else ()), *imported]
        if players := {fighter.player for fighter in fighters if fighter.origin is None and fighter.player}:
            state = state.but(joined=await self._joined(players, await self._witnesses(state, fight)))
        wanted = state.readable_sheets(fighters)
        return state.but(sheets=await self._sheets.named(wanted)) if wanted else state

    async def ended_under_1_0(self, place: Place) -> list[tuple[Encounter, float]]:
        """Each with when it ended, the parent's first."""
        fights = await self._fights(_at(place) & _COLUMNS.closed_at.is_not(None))
        ended = [(fight, at or 0) for fight, at in fights if fight.table.link is None and fight.fight.phase == "ended"]
        return sorted(ended, key=lambda one: one[0].channel != place.home)

    async def _fights(self, which: ColumnElement[bool]) -> list[tuple[Encounter, float | None]]:
        """Each with when it closed."""
        found = []
        for row in await self._database.rows(select(_COLUMNS.id, _COLUMNS.channel_id, _COLUMNS.closed_at).where(which)):
            cached = self._cached(row.channel_id)
            read = [cached] if cached else await read_encounters(self._database, _COLUMNS.id == row.id)
            found += [(fight, row.closed_at) for fight in read]
        return found

    async def _witnesses(self, state: PartyState, fight: Encounter | None) -> list[int]:
        """The fights whose logs may vouch for a fighter: this one, and those that the user has run in this server."""
        found, here = [fight.id] if fight else [], fight or state.party
        if here is None or (fight and not state.owns(fight)):
            return found
        named = _COLUMNS.guild_id == here.guild, _COLUMNS.table_state.contains(str(state.user))
        rows = await self._database.rows(select(_COLUMNS.id, _COLUMNS.table_state).where(*named))

        def run_by_user() -> list[int]:
            tables = ((row.id, table) for row in rows for table in readable(codec.TABLE.load, [row.table_state]))
            return [id_ for id_, table in tables if state.user in table.gms]

        return found + await aside(sum(len(row.table_state) for row in rows), run_by_user)

    async def _joined(self, users: Collection[int], fights: list[int]) -> frozenset[tuple[int | None, str]]:
        """Each of these users, with the key of each name that they themselves joined one of those fights under."""
        theirs = or_(*(LOG.c.entry.contains(f'"user":{user},') for user in users))
        among = LOG.c.encounter_id.in_(fights)
        rows = await self._database.rows(select(LOG.c.entry).where(among, LOG.c.entry.contains('"joined"'), theirs))
        return frozenset(
            (entry.user, key(event.who.name))
            for entry in await read_all(codec.ENTRY, [row.entry for row in rows])
            for event in entry.events
            if isinstance(event, Joined)
        )


def _at(place: Place) -> ColumnElement[bool]:
    """Release 1.0 did not say whose party a fight was of, so its fights are looked for here and in the parent."""
    return _COLUMNS.channel_id.in_((place.home, place.channel))
