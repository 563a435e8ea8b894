"""Parties: finding one, and saving it with the fight that changes it.

A party is stored as an encounter, under a key in place of a channel. Its lock is always taken after a fight's.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from cachetools import LRUCache
from sqlalchemy import ColumnElement, select

from db.database import Database
from db.errors import UnreadableFight
from db.records import aside, encounter_of, readable
from db.saves import Save
from db.sheets import Sheets
from db.tables import ENCOUNTERS
from rules import engine
from rules.actions.base import Action, WithParty
from rules.campaign import party_record, settling
from rules.core import characters
from rules.core.company import Company
from rules.core.play import Actor
from rules.dice import Dice
from rules.engine import Outcome
from rules.games.registry import SYSTEMS
from rules.model.fight import Fighter
from rules.model.party import Place
from rules.model.table import Encounter
from rules.parsing.names import key

if TYPE_CHECKING:
    from db.encounters import Encounters


T = TypeVar("T")

CROWD = 12  # fighters
CLUTTER = 60  # spells and effects, in all


class Played(NamedTuple):
    outcome: Outcome
    also: tuple[Save, ...] = ()  # for the same transaction


class _Stored(NamedTuple):
    party: Encounter | None
    damaged: int | None = None  # the id of a row that cannot be read, which the next record sets aside


def place_of(encounter: Encounter, actor: Actor) -> Place:
    """A caller that does not say where it is asks from a channel of its own."""
    if link := encounter.table.link:
        return Place(encounter.channel, link.home, link.private)
    if camp := encounter.table.camp:
        return actor.place or Place(camp.channel, camp.home)
    return actor.place or Place(encounter.channel, encounter.channel)


def _witnesses(company: Company, fight: Encounter | None) -> ColumnElement[bool]:
    """The fights whose logs can say who joined as whom: the party's, and those that 1.0 kept with no channel."""
    columns, place = ENCOUNTERS.c, company.place
    known = fight or company.party
    assert known is not None
    if not (known.table.camp or company.owns(known)):
        return columns.id == known.id
    here = columns.held_in.in_((place.home, place.channel)) | (columns.listed_in == place.home)
    return (columns.guild_id == known.guild) & (here | columns.held_in.is_(None))


def _is_heavy(encounter: Encounter) -> bool:
    """Whether any step of it could take long enough to hold up other channels."""
    fight = encounter.fight
    if len(fight.fighters) > CROWD or fight.grid or encounter.table.settings.autopilot or encounter.table.unfinished:
        return True
    return sum(len(fighter.sheet.spells) + len(fighter.effects) for fighter in fight.fighters) > CLUTTER


async def _worked_out(step: Callable[[], T], *involved: Encounter | None) -> T:
    heavy = any(_is_heavy(encounter) for encounter in involved if encounter)
    return await asyncio.to_thread(step) if heavy else step()


class Parties:
    def __init__(self, database: Database, encounters: "Encounters", dice: Dice) -> None:
        self._database, self._encounters, self._dice = database, encounters, dice
        self._sheets = Sheets(database)
        self._adopted: LRUCache[tuple[int, int], None] = LRUCache(1_000)

    async def of(self, place: Place) -> list[Encounter]:
        """One for each game that has been played there, the one used last first."""
        await self.adopt(place)
        found = [await self._readable(party_record.key_of(place.home, system)) for system in SYSTEMS]
        return sorted(filter(None, found), key=lambda party: -party.camp.changed_at)

    async def company(self, place: Place, system: str, fight: Encounter | None, user: int) -> Company:
        """For a look, which takes no lock."""
        await self.adopt(place)
        party = await self._readable(party_record.key_of(place.home, system))
        return await self._company(place, user, system, party, fight)

    async def present(self, party: Encounter, place: Place, user: int | None = None) -> Encounter:
        """As an action would find it."""
        return party_record.as_it_stands(party, await self._company(place, user, party.fight.system, party, party))

    async def adopt(self, place: Place) -> None:
        """A fight that ended under release 1.0 is where its party starts. No lock may be held."""
        for channel in dict.fromkeys((place.home, place.channel)):
            fight = await self._readable(channel)
            if not fight or fight.table.link or fight.fight.phase != "ended" or (fight.id, place.home) in self._adopted:
                continue
            rows = await self._database.rows(select(ENCOUNTERS.c.closed_at).where(ENCOUNTERS.c.id == fight.id))
            party_key = party_record.key_of(place.home, fight.fight.system)
            async with self._encounters.lock(party_key):
                stored = await self._load(party_key)
                if rows and (merged := party_record.adopt(stored.party, fight, place.home, rows[0].closed_at or 0)):
                    await self._encounters.save(self._save(stored, merged))
            self._adopted[fight.id, place.home] = None

    async def adopt_before(self, channel: int, actor: Actor) -> None:
        """For an action in a fight that may be older than its party."""
        fight = await self._encounters.find(channel)
        if fight and actor.user is not None and not (fight.table.link or fight.table.camp):
            await self.adopt(place_of(fight, actor))

    @asynccontextmanager
    async def play(self, before: Encounter, action: Action, actor: Actor, now: float) -> AsyncIterator[Played]:
        """The engine's outcome, with what it means for the party, which stays locked until the caller has saved."""
        system = before.fight.system
        if before.table.camp:
            company = await self._company(place_of(before, actor), actor.user, system, before)
            yield Played(
                await _worked_out(partial(party_record.act, before, action, company, actor, self._dice, now), before)
            )
            return
        outcome = None
        if not isinstance(action, WithParty):
            outcome = await _worked_out(partial(engine.apply, before, action, actor, self._dice, now), before)
            homeless = before.table.link is None and actor.user is None  # only a person can say whose thread it is
            if homeless or not settling.concerns_party(before, outcome.encounter):
                yield Played(outcome)
                return
        place = place_of(before, actor)
        party_key = party_record.key_of(place.home, system)
        async with self._encounters.lock(party_key):
            stored = await self._load(party_key)
            company = await self._company(place, actor.user, system, stored.party, before, sheets=outcome is None)
            if outcome is None:
                step = partial(engine.apply, before, action.but(company=company), actor, self._dice, now)
                outcome = await _worked_out(step, before, stored.party)
            settle = partial(settling.settle, before, outcome, company, actor)
            settled = await _worked_out(settle, outcome.encounter, stored.party)
            yield Played(settled.fight, (self._save(stored, settled.party),) if settled.party else ())

    def _save(self, stored: _Stored, outcome: Outcome) -> Save:
        after, entry, step = outcome
        return Save(stored.party, after, self._encounters.now(), entry, step, replaces=stored.damaged)

    async def _readable(self, channel: int) -> Encounter | None:
        with suppress(UnreadableFight):
            return await self._encounters.find(channel)
        return None

    async def _load(self, party_key: int) -> _Stored:
        try:
            return _Stored(await self._encounters.load(party_key))
        except UnreadableFight as unreadable:
            if unreadable.newer:
                raise
            return _Stored(None, unreadable.encounter_id)

    async def _company(
        self,
        place: Place,
        user: int | None,
        system: str,
        party: Encounter | None,
        fight: Encounter | None = None,
        sheets: bool = True,
    ) -> Company:
        company = Company(place=place, user=user, party=party)
        others = [
            other
            for other in await self._open_fights(place, system)
            if (fight is None or other.id != fight.id)
            and company.owns(other)
            # Until there is a party, two fights are of the same one only if it has the other's opener as a GM.
            and (company.members or fight is None or other.table.opener in fight.table.gms)
        ]
        company = company.but(
            elsewhere=tuple((f, other.channel) for other in others for f in characters.of(other.fight))
        )
        cast: list[Fighter] = [*company.members, *(fight.fight.fighters if fight else ())]
        if not (sheets and cast):
            return company
        if unknown := {f.player for f in cast if f.origin is None and f.player}:
            fights = _witnesses(company, fight)
            company = company.but(joined=await self._encounters.records.joined(unknown, fights))
        wanted = {
            (owner, key(f.sheet.name))
            for f in map(company.recognised, cast)
            for owner in (user, *(f.origin.follows if f.origin else ()))
            if owner
        }
        return company.but(sheets=await self._sheets.named(wanted))

    async def _open_fights(self, place: Place, system: str) -> list[Encounter]:
        """Read past their locks. Who is in them changes only under the party's."""
        columns = ENCOUNTERS.c
        query = select(columns.channel_id).where(columns.party_key == party_record.key_of(place.home, system))
        channels = {row.channel_id for row in await self._database.rows(query)}
        found = []
        for channel in channels | {place.home, place.channel}:  # which may hold a fight of release 1.0
            if self._encounters.holds(channel):
                found.append(await self._encounters.load(channel))
            else:
                query = select(ENCOUNTERS).where(columns.channel_id == channel)
                rows = await self._database.rows(query)
                found += await aside(sum(len(row.fight) for row in rows), partial(readable, encounter_of, rows))
        return [fight for fight in found if fight and not fight.closed and fight.fight.system == system]
