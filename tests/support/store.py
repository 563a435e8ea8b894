"""The real store, with no Discord."""

import itertools
from contextlib import asynccontextmanager

from sqlalchemy import select, update

from db.encounters import Encounters
from db.history import History
from db.migrations import open_database
from db.pictures import Pictures
from db.plans import Plans
from db.tables import ENCOUNTERS
from rules.actions.arrivals import AddFoes, Join
from rules.actions.gm import Damage
from rules.actions.lifecycle import Begin, Open
from rules.core.play import Actor
from rules.files import codec
from tests.support.exports import without_origins
from tests.support.game import ANN, GM, seeded, statblock

GUILD, CHANNEL = 2**62 + 1, 2**62 + 2
LIFE = 9_000
SCRATCH = Damage(target="Orc", amount="1")
_interactions = itertools.count(2**62)


class Store:
    def __init__(self, database):
        self.database, self.now = database, 1_000.0
        self.history, self.pictures, self.plans = History(database), Pictures(database), Plans(database)
        self.encounters = self._start()

    def _start(self):
        return Encounters(self.database, seeded(), lambda: self.now, linger=0)

    async def restart(self):
        await self.close()
        self.encounters = self._start()

    async def close(self):
        await self.encounters.close()

    async def forget_origins(self):
        """Leaves every fighter as 1.1 would have stored them."""
        await self.restart()
        for row in await self.database.rows(select(ENCOUNTERS)):
            fight = codec.FIGHT.dump(without_origins(codec.FIGHT.load(row.fight)))
            async with self.database.writing() as connection:
                await connection.execute(update(ENCOUNTERS).where(ENCOUNTERS.c.id == row.id).values(fight=fight))

    async def open(self, channel=CHANNEL, guild=GUILD, **options):
        opening = Open(system="quint", **options)
        return self._shown(await self.encounters.open(guild, channel, opening, Actor(GM), next(_interactions)))

    async def act(self, action, channel=CHANNEL, user=GM, interaction=None):
        return self._shown(await self.encounters.act(channel, action, Actor(user), interaction or next(_interactions)))

    def _shown(self, outcome):
        if outcome.entry.public:
            self.encounters.report(outcome.encounter, outcome.entry.number, delivered=True)
        return outcome.encounter

    async def fight(self, channel=CHANNEL, guild=GUILD, player=ANN, **options):
        """Aria is up, against an Orc."""
        await self.open(channel, guild, **options)
        await self.act(Join(sheet=statblock("Aria", dp=LIFE), initiative=9), channel, player)
        await self.act(AddFoes(foe="Orc", own_sheets=(statblock("Orc", dp=LIFE),), initiative=1), channel)
        return await self.act(Begin(), channel)

    async def scratches(self, channel=CHANNEL):
        return LIFE - (await self.encounters.get(channel)).fight.fighters[1].life

    async def stored_scratches(self, channel=CHANNEL):
        return await Store(self.database).scratches(channel)


@asynccontextmanager
async def fight_on(address):
    database = await open_database(address)
    store = Store(database)
    try:
        await store.fight()
        await store.restart()
        yield store
    finally:
        await store.close()
        await database.close()
