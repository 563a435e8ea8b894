"""Writing encounters. Saves that arrive while one commit is under way share the next."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import Integer, bindparam, case, delete, insert, update

from db.database import Database, Write
from db.errors import Conflict
from db.keys import number_of
from db.tables import ENCOUNTERS, LOG, PARTICIPANTS, SNAPSHOTS
from rules.core.consent import followers
from rules.files import codec
from rules.limits import PARTY_LOG, UNDO_STEPS
from rules.model.events import Entry
from rules.model.party import PartyKey
from rules.model.table import Encounter, Step

Statements = list[tuple[Write, dict[str, Any]]]


def slot(step: int) -> int:
    return step % (UNDO_STEPS + 1)


class Save(NamedTuple):
    before: Encounter | None  # none for a new encounter
    after: Encounter
    now: float
    entry: Entry | None = None
    step: Step | None = None
    interaction: int | None = None
    replaces: int | None = None  # the id of the channel's last encounter
    meanwhile: Callable[[], object] | None = None  # called once it is saved


class _Waiting(NamedTuple):
    statements: Statements
    saved: asyncio.Future[None]


_RETIRE = (
    update(ENCOUNTERS)
    .where(ENCOUNTERS.c.id == bindparam("target"))
    .values(channel_id=None, due_at=None, party_key=None, version=ENCOUNTERS.c.version + 1)
)
_DROP_SNAPSHOTS = delete(SNAPSHOTS).where(SNAPSHOTS.c.encounter_id == bindparam("target"))
_DROP_PARTICIPANTS = delete(PARTICIPANTS).where(PARTICIPANTS.c.encounter_id == bindparam("target"))
_CREATE, _LOG, _PARTICIPATE = insert(ENCOUNTERS), insert(LOG), insert(PARTICIPANTS)
_CLOSE = update(ENCOUNTERS).where(ENCOUNTERS.c.id == bindparam("target"))
_PLACE = _CLOSE.values()
_TRIM_LOG = delete(LOG).where(LOG.c.encounter_id == bindparam("target"), LOG.c.number < bindparam("oldest"))
# Compare-and-swap. A batch reports no row counts on PostgreSQL, so a stale version fails loudly, as a null.
_SWAP = (
    update(ENCOUNTERS)
    .where(ENCOUNTERS.c.id == bindparam("target"))
    .values(version=case((ENCOUNTERS.c.version == bindparam("expected"), bindparam("following", type_=Integer))))
)
_SWAP_TABLE = _SWAP.values()  # a statement of its own, as a batch needs the same columns in every row


def _place(encounter: Encounter) -> dict[str, int | None]:
    link = encounter.table.link
    lends = link and link.claim != "guest" and not encounter.closed
    return {
        "listed_in": link.home if link and link.home != encounter.channel and not link.private else None,
        "party_key": number_of(PartyKey(link.home, encounter.fight.system)) if link and lends else None,
    }


def _changed_fight(save: Save) -> str:
    changed = save.step or save.before is None or save.after.fight is not save.before.fight
    return codec.FIGHT.dump(save.after.fight) if changed else ""


def _creating(save: Save, row: dict[str, Any]) -> Statements:
    new = save.after
    names = {"id": new.id, "guild_id": new.guild, "channel_id": number_of(new.key), "version": new.version}
    statements: Statements = [
        (_CREATE, row | names | _place(new) | {"held_in": None if new.table.camp else new.channel})
    ]
    if save.replaces is not None:
        statements += [(s, {"target": save.replaces}) for s in (_RETIRE, _DROP_SNAPSHOTS, _DROP_PARTICIPANTS)]
    return statements


def _updating(before: Encounter, save: Save, row: dict[str, Any]) -> Statements:
    after, own = save.after, {"target": save.after.id}
    versions = {"expected": before.version, "following": after.version}
    statements: Statements = [(_SWAP if "fight" in row else _SWAP_TABLE, row | own | versions)]
    if before.closed != after.closed:
        statements.append((_CLOSE, own | {"closed_at": save.now if after.closed else None}))
    if before.closed != after.closed or before.table.link is not after.table.link:
        statements.append((_PLACE, own | _place(after)))
    if after.table.camp and save.entry:  # a party has no end, so its log must have one
        statements.append((_TRIM_LOG, own | {"oldest": after.version - PARTY_LOG}))
    return statements


class Saver:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._snapshot = database.upsert(SNAPSHOTS)
        self._order = (
            *(_RETIRE, _DROP_SNAPSHOTS, _DROP_PARTICIPANTS),
            *(_CREATE, _SWAP, _SWAP_TABLE, _CLOSE, _PLACE, _TRIM_LOG, _LOG, self._snapshot, _PARTICIPATE),
        )
        self._waiting: list[_Waiting] = []
        self._committing: asyncio.Task[None] | None = None

    async def save(self, save: Save, *also: Save) -> list[int]:
        """Returns once they are on disk, all or none. A channel's lock allows it one save at a time.

        It gives the length of each one's fight as JSON, or 0 where that has not changed.
        """
        saved = asyncio.get_running_loop().create_future()
        fights = [(one, _changed_fight(one)) for one in (save, *also)]
        self._waiting.append(_Waiting([row for one, fight in fights for row in self._statements(one, fight)], saved))
        if self._committing is None:
            self._committing = asyncio.create_task(self._drain())
        await saved
        if save.meanwhile:
            save.meanwhile()
        return [len(fight) for _, fight in fights]

    async def finish(self) -> None:
        if self._committing:
            await self._committing

    def _statements(self, save: Save, fight: str) -> Statements:
        before, after = save.before, save.after
        own, child = {"target": after.id}, {"encounter_id": after.id}
        due = 0.0 if after.table.outbox else after.next_alarm
        row: dict[str, Any] = {"table_state": codec.TABLE.dump(after.table), "due_at": due, "used_at": save.now}
        if fight:
            row["fight"] = fight
        statements = _updating(before, save, row) if before else _creating(save, row)
        if save.entry:
            entry = {"number": save.entry.number, "entry": codec.ENTRY.dump(save.entry)}
            statements.append((_LOG, child | entry | {"interaction_id": save.interaction}))
        if save.step:
            step = {"slot": slot(after.table.history.current), "step": codec.STEP.dump(save.step), "fight": fight}
            statements.append((self._snapshot, child | step))
        if (participants := followers(after)) != (followers(before) if before else frozenset()):
            statements.append((_DROP_PARTICIPANTS, own))
            statements += [(_PARTICIPATE, child | {"user_id": user}) for user in participants]
        return statements

    async def _drain(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._commit(batch)
        finally:
            self._committing = None

    async def _commit(self, batch: list[_Waiting]) -> None:
        fault = None
        rows: dict[Write, list[dict[str, Any]]] = {statement: [] for statement in self._order}
        for one in batch:
            for statement, row in one.statements:
                rows[statement].append(row)
        try:
            await self._database.write_many({statement: its for statement, its in rows.items() if its})
        except Exception as error:
            fault = error
        if isinstance(fault, Conflict) and len(batch) > 1:
            for one in batch:  # so that one channel's conflict fails no other
                await self._commit([one])
            return
        for saved in (one.saved for one in batch):
            if saved.cancelled():
                continue
            if fault:
                saved.set_exception(fault)
            else:
                saved.set_result(None)
