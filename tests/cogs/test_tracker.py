import discord
import pytest

from bot.demo.stage import controls_of

EDITS, PINS = r"/channels/\d+/messages/\d+", r"/channels/\d+/(messages/)?pins/\d+"


async def test_one_tracker_is_pinned_edited_in_place_and_unpinned_at_the_end(server):
    await server.skirmish()
    await server.play("gm: /gm damage target:Aria amount:9\nann: /pass")
    await server.restart()
    await server.say("gm", "/gm effect target:Orc name:Burning")
    [tracker] = server.trackers()
    assert [message.id for message in server.stage.channel.pinned_messages()] == [tracker.id]
    assert all(text in tracker.embeds[0].description for text in ("51/60", "**Borin** is up", "Burning"))
    await server.say("gm", "/encounter end")
    assert not server.stage.channel.pinned_messages()


async def test_what_changes_nothing_on_it_costs_no_edit(server):
    await server.skirmish()
    await server.play("gm: /encounter settings trust:full\nbea: /orders standing action:defend")
    assert not server.requests("PATCH", EDITS)


async def test_a_deleted_tracker_is_posted_again(server):
    await server.skirmish()
    server.env.backend.delete_message(server.stage.channel.id, server.trackers()[0].id)
    await server.say("ann", "/pass")
    [tracker] = server.trackers()
    assert tracker.pinned and "**Borin** is up" in tracker.embeds[0].description


async def test_a_tracker_too_old_to_edit_is_replaced(server):
    await server.skirmish()
    [old] = server.trackers()
    server.fail("PATCH", f"/channels/*/messages/{old.id}", 400, 30046)
    await server.say("ann", "/pass")
    [new] = server.trackers()
    assert new.id != old.id and new.pinned


@pytest.mark.parametrize(
    ("method", "status", "code", "saying"),
    [("PUT", 403, 50013, "Pin Messages"), ("PUT", 400, 30003, "Unpin one"), ("POST", 403, 50013, "Send Messages")],
)
async def test_the_gm_is_told_once_what_is_missing_and_play_goes_on(server, monkeypatch, method, status, code, saying):
    monkeypatch.setattr("cogs.ui.tracker.FIRST_RETRY_SECONDS", 600)  # too far off for simcord to wait for
    server.fail(method, "/channels/*", status, code)
    begun = await server.skirmish()
    assert saying in begun and saying not in begun.public
    await server.restart()
    for _ in range(8):
        skipped = await server.say("gm", "/gm skip")
        assert skipped.public and saying not in skipped
        await server.wait(1)
    assert len(server.requests(method, "/channels/.*")) <= 3


async def test_a_tracker_catches_up_by_itself_after_a_passing_fault(server, monkeypatch):
    monkeypatch.setattr("cogs.ui.tracker.FIRST_RETRY_SECONDS", 600)
    await server.skirmish()
    server.fail("PATCH", "/channels/*", 502, times=2)
    await server.say("ann", "/pass")
    await server.wait(3_600)
    assert "**Borin** is up" in server.trackers()[0].embeds[0].description
    assert len(server.requests("PATCH", EDITS)) == 3


async def test_a_rate_limit_that_is_not_for_its_age_is_waited_out(server, monkeypatch):
    async def limited(*_, **__):
        raise discord.RateLimited(900)

    await server.skirmish()
    [old] = server.trackers()
    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessage, "edit", limited)
        await server.say("ann", "/pass")
    await server.wait(800)
    assert not server.requests("PATCH", EDITS)
    await server.wait(101)
    [tracker] = server.trackers()
    assert tracker.id == old.id and "**Borin** is up" in tracker.embeds[0].description


async def test_the_newest_message_of_a_fight_that_begins_or_is_imported_has_the_buttons(server):
    def newest_label():
        return next(controls_of(server.stage.channel.history()[-1])).label

    await server.skirmish()
    assert server.trackers()[0].pinned and newest_label() == "Attack Orc"
    server.files["fight.json"] = (await server.say("gm", "/encounter export")).file
    server.go_to("elsewhere")
    await server.say("gm", "/encounter import file:fight.json")
    assert server.trackers()[0].pinned and newest_label() == "Attack Orc"
