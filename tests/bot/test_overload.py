"""More at once than the bot takes on, against it as a real process."""

import asyncio

from cogs.ui.rush import AT_ONCE
from tests.loopback.host import until
from tests.support.sent import is_private


async def test_in_a_rush_each_action_counts_once_unless_discord_said_that_it_failed(host):
    await host.start()
    await host.save_dummy()
    rooms = ["a", "b", "c"]
    for room in rooms:
        await host.open_fight(room)
    asked = [(room, host.scratch(room)) for room in rooms * (AT_ONCE // 3 + 10)]
    expired = asked[-1][1]
    host.api.failing.append((f"POST /interactions/{expired['id']}/", 404, 10062))
    host.api.gate.clear()  # so that none is over before the last has come
    exchanges = [await host.api.deliver(interaction) for _, interaction in asked]
    await host.api.deliver(asked[-2][1])
    await until(lambda: any(asked[0][1]["token"] in line for _, line in host.api.requests))
    host.api.gate.set()

    answers = await asyncio.gather(*[exchange.answer for exchange in exchanges[:-1]])
    assert not any(map(is_private, answers)) and is_private(exchanges[-2].original)
    each = len(asked) // 3
    assert [await host.scratches(room) for room in rooms] == [each, each, each - 1]
    await host.send(host.scratch("c"))
    assert await host.scratches("c") == each
