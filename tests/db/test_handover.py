"""What is in a user's copy of their data."""

import io
import json
import zipfile

from db import handover
from db.notices import Notices
from rules.actions.gm import Afflict

WREN = 10**18 + 7


async def copy_for(store, user):
    [part] = [zipfile.ZipFile(io.BytesIO(part)) async for part in handover.archives(store.database, user)]
    return {name: json.loads(part.read(name)) for name in part.namelist()}


async def test_only_a_number_that_a_reader_of_json_could_round_goes_as_text(store):
    notices = Notices(store.database)
    await notices.start(WREN)
    await notices.note_channel(WREN, 2**53)
    assert await copy_for(store, WREN) == {"notice/1.json": {"user_id": str(WREN), "channel_id": 2**53}}


async def test_a_players_fighter_comes_without_the_effects_that_are_hidden_from_them(store):
    await store.fight(player=WREN)
    await store.act(Afflict(target="Aria", name="Limp"))
    await store.act(Afflict(target="Aria", name="Doom", hidden=True))
    copy = str(await copy_for(store, WREN))
    assert "Limp" in copy and "Doom" not in copy
