from sqlalchemy import event
from sqlalchemy.engine import Engine

from db.migrations import open_database
from db.sheets import Sheets
from rules.actions.history import Rewind
from rules.actions.lifecycle import End
from tests.support.game import ANN
from tests.support.store import Store


async def test_starting_playing_the_clock_and_myturns_scan_nothing(sqlite_address):
    queries = set()

    def note(connection, cursor, statement, parameters, *_):
        if statement.startswith("SELECT") and "alembic_version" not in statement:
            queries.add((statement, parameters))

    event.listen(Engine, "before_cursor_execute", note)
    database = await open_database(sqlite_address)
    store = Store(database)
    try:
        encounter = await store.fight(pace="post")
        await store.act(Rewind())
        records = store.encounters.records
        await records.due(store.now)
        await records.involving(ANN, 10)
        await records.has(1)
        await anext(records.newest_first(encounter))
        await Sheets(database).of(ANN)
        await store.act(End())
        await store.open(carry=True)
        await store.history.page(encounter.channel, 0, 10)
        await store.plans.of(ANN)
        event.remove(Engine, "before_cursor_execute", note)
        async with database.writing() as connection:
            plans = [
                (await connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", given)).all() for sql, given in queries
            ]
    finally:
        await store.close()
        await database.close()
    assert len(plans) >= 7
    assert [step.detail for plan in plans for step in plan if step.detail.startswith("SCAN")] == []
