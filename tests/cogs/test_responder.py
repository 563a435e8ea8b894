import asyncio
import logging
import sqlite3

import pytest

from bot.demo.stage import controls_of
from cogs.ui import responder
from cogs.ui.responder import APOLOGY, NOT_SAVED
from db.errors import Unavailable
from rules import engine


async def test_an_unexpected_error_gets_an_apology_and_a_logged_traceback(server, monkeypatch, caplog):
    await server.skirmish()
    with monkeypatch.context() as patch:
        patch.setattr(engine, "perform", lambda *_: 1 / 0)
        for line in ("/pass", "tap Pass"):
            await server.refuses("ann", line, APOLOGY)
    errors = [record.exc_info[0] for record in caplog.records if record.levelno == logging.ERROR]
    assert errors == [ZeroDivisionError] * 2
    caplog.clear()
    assert (await server.tap("ann", "Pass")).pings == ["bea"]


async def test_what_cannot_be_saved_is_not_shown_and_can_be_tried_again(server, monkeypatch):
    await server.skirmish()

    async def full_disk(*_):
        raise Unavailable(sqlite3.OperationalError("database or disk is full"))

    with monkeypatch.context() as patch:
        patch.setattr(server.stage.bot.desk.encounters._saver, "save", full_disk)
        await server.refuses("ann", "tap Pass", NOT_SAVED)
    assert (await server.tap("ann", "Pass")).pings == ["bea"]


@pytest.fixture
def slow_store(server, monkeypatch):
    encounters, act = server.stage.bot.desk.encounters, server.stage.bot.desk.encounters.act

    async def slowly(*arguments):
        await asyncio.sleep(0.02)
        return await act(*arguments)

    def slow_down():
        monkeypatch.setattr(responder, "DEFER_AFTER_SECONDS", 0.001)
        monkeypatch.setattr(encounters, "act", slowly)

    return slow_down


async def test_a_late_result_is_a_fresh_public_message_which_can_ping(server, slow_store):
    await server.skirmish()
    slow_store()
    late = await server.say("ann", "/pass")
    assert late.result.response is None and not late.result.followups  # which would show as replies to nothing
    assert late.pings == ["bea"] and "Aria passes" in late.public


async def test_a_late_result_falls_back_on_a_follow_up_where_the_bot_may_not_post(server, slow_store):
    await server.skirmish()
    slow_store()
    server.fail("POST", "/channels/*", 403, 50001)
    [card] = (await server.say("ann", "/pass")).result.followups
    assert not card.ephemeral and card.content == server.people["bea"].mention
    await server.wait(600)
    assert (await server.encounter()).table.paused is None


async def test_a_file_is_uploaded_only_after_the_interaction_is_acknowledged(server):
    await server.skirmish()
    before = len(server.env.http_requests)
    shown = await server.say("gm", "/encounter export")
    acknowledgement, upload = server.env.http_requests[before:]
    assert acknowledgement.json == {"type": 5, "data": {"flags": 64}} and upload.method == "PATCH"
    assert shown.private and shown.file


async def test_a_late_refusal_stays_private(server, slow_store):
    await server.skirmish()
    slow_store()
    late = (await server.stage.type("bea", "/pass")).response
    assert late.ephemeral and "Aria" in late.content


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (500, 0), (429, 0)])
async def test_a_result_whose_answer_fails_is_posted_to_the_channel_once(server, status, code):
    await server.skirmish()
    server.fail("POST", "/interactions/*", status, code, times=1)
    await server.stage.type("ann", "/act what:bars the door")
    await server.wait(600)
    await server.restart()
    [card] = [m for m in server.stage.channel.history() if m.embeds and "bars the door" in str(m.embeds[0].to_dict())]
    assert card.content == server.people["bea"].mention and await server.up() == ["Borin"]


async def test_a_turn_costs_one_reply(server):
    await server.skirmish()
    before = len(server.env.http_requests)
    await server.tap("ann", "Attack Orc")
    reply, tracker_edit = server.env.http_requests[before:]
    assert reply.path.endswith("/callback") and tracker_edit.method == "PATCH"


async def test_an_edit_in_place_keeps_nothing_of_the_old_message(server):
    await server.play("ann: /help")
    start = len(server.env.http_requests)
    card = server.stage.history("ann")[-1]
    menu = next(control for control in controls_of(card) if hasattr(control, "options"))
    await server.pick("ann", menu.options[1].label, card)
    [edit] = [request.json for request in server.env.http_requests[start:] if request.path.endswith("/callback")]
    assert (edit["type"], edit["data"]["content"], edit["data"]["attachments"]) == (7, None, [])
