"""A channel and its threads on the real store, with commands routed as the desk routes them."""

import itertools
from typing import NamedTuple

import pytest

from db import routing
from db.sheets import Sheets
from rules.actions.arrivals import Join
from rules.actions.gm import Damage
from rules.actions.lifecycle import End, Open
from rules.core.play import Actor
from rules.core.view import view
from rules.embeds.story import tell
from rules.engine import Outcome
from rules.games.registry import SYSTEMS
from rules.model.party import Place
from rules.refusal import Refusal
from tests.support.game import ANN, BEA, GM, statblock
from tests.support.store import GUILD

_ids = itertools.count(2**61)


class Done(NamedTuple):
    outcome: Outcome
    user: int

    def told(self, viewer=None):
        encounter, entry, _ = self.outcome
        return "\n".join(tell(view(encounter, viewer).events(entry.events), SYSTEMS[encounter.fight.system]).blocks)

    def __contains__(self, words):
        return words in self.told()


class Room:
    def __init__(self, store, home=None, channel=None, private=False):
        channel = channel or next(_ids)
        self.store, self.place = store, Place(channel, home or channel, private)

    def thread(self, **options):
        return Room(self.store, self.place.home, **options)

    def _done(self, outcome, user):
        self.store.now += 1
        if outcome.entry.public:
            self.store.encounters.report(outcome.encounter, outcome.entry.number, delivered=True)
        return Done(outcome, user)

    async def open(self, user=GM, opening=None, system="quint", **options):
        opening, actor = opening or Open(system=system, **options), Actor(user, place=self.place)
        return self._done(await self.store.encounters.open(GUILD, self.place.channel, opening, actor, next(_ids)), user)

    async def do(self, action, user=GM, manages_server=False):
        encounters, actor = self.store.encounters, Actor(user, manages_server, self.place)
        addressee = await routing.addressee(encounters, self.place, action, user)
        return self._done(await encounters.act(addressee.key, action, actor, next(_ids)), user)

    async def refuses(self, action, saying, user=GM):
        before = await self.members(), await self.fighters()
        with pytest.raises(Refusal, match=saying):
            await self.do(action, user)
        assert (await self.members(), await self.fighters()) == before

    async def fight(self):
        return await self.store.encounters.find(self.place.channel)

    async def party(self, system="quint"):
        return next((p for p in await self.store.encounters.parties_at(self.place) if p.fight.system == system), None)

    async def fighters(self):
        fight = await self.fight()
        return {fighter.name: fighter for fighter in fight.fight.fighters} if fight else {}

    async def members(self, system="quint"):
        party = await self.party(system)
        return {member.name: member for member in party.fight.fighters} if party else {}

    async def lives(self):
        return {name: fighter.life for name, fighter in (await self.fighters()).items()}

    async def kept(self, system="quint"):
        return {name: member.life for name, member in (await self.members(system)).items()}

    async def save(self, owner, sheet):
        await Sheets(self.store.database).save(owner, lambda kept: [sheet])

    async def first_fight(self):
        """It leaves Ann's Aria at 18 of 40, and Bea's Borin unhurt at 30."""
        await self.open()
        await self.do(Join(sheet=statblock("Aria", dp=40)), ANN)
        await self.do(Join(sheet=statblock("Borin")), BEA)
        await self.do(Damage(target="Aria", amount="22"))
        await self.do(End())
        return self
