"""A declaration goes with whoever made it, and others' stay."""

from sqlalchemy import select

from db import erasure
from db.tables import tables_with
from rules.actions.arrivals import Join
from rules.actions.casting import Cast
from rules.actions.deeds import Pass
from rules.actions.table import Configure
from tests.support.game import statblock
from tests.support.store import CHANNEL

WREN, ROOK = 10**18 + 7, 10**18 + 8


async def test_erasure_takes_their_declarations_and_their_name_out_of_others(store):
    await store.fight(player=WREN)
    await store.act(Configure(changes={"order": "declared"}))
    await store.act(Join(sheet=statblock("Borin"), initiative=-5), user=ROOK)
    await store.act(Pass(say="A sealed passage."), user=WREN)
    await store.act(Cast(spell="Mend", target="Aria", heal="3", say="Hold still."), user=ROOK)
    await erasure.erase(store.database, store.encounters, WREN)

    rows = str([tuple(row) for table in tables_with() for row in await store.database.rows(select(table))])
    assert not [trace for trace in (str(WREN), "Aria", "sealed passage") if trace in rows]
    store.now += 2
    [left] = (await store.encounters.get(CHANNEL)).table.declared.values()
    assert left.words == ["Hold still."]
