"""The road that every form takes, tried with a topic of the tests' own."""

import asyncio

from cogs.ui import responder
from cogs.ui.forms import Field, Form, FormTopic, modal
from rules.embeds.cards import Card
from rules.embeds.control import Control
from rules.refusal import Refusal
from tests.support.forms import filled_in, send_form


def install(server, delay=0):
    desk = server.stage.bot.desk

    async def build(interaction, argument):
        await asyncio.sleep(delay)
        mood = Field("mood", "Mood", "grim", options=[("Grim", "grim"), ("Merry", "merry")])
        return Form("A toast", [Field("words", "Words", long=True), mood])

    async def submit(interaction, argument, answers):
        if not answers["words"].endswith("!"):
            raise Refusal("Say it with feeling.")
        await desk.show(interaction, Card(content=f"{argument}: {answers['words']} ({answers['mood']})"))

    async def offer(interaction, index, argument):
        await desk.show(interaction, Card(content="Well?", controls=[[Control("Toast", "form", "toast the queen")]]))

    desk.forms["toast"] = FormTopic(build, submit)
    return offer


async def opened(server, monkeypatch, delay=0):
    offer = install(server, delay)
    monkeypatch.setattr(server.stage.bot.get_cog("CharacterCommands"), "_show_list", offer)
    await server.say("ann", "/character list")
    return await server.tap("ann", "Toast")


async def test_a_form_is_sent_after_a_restart(server, monkeypatch):
    form = await opened(server, monkeypatch)
    await server.restart()
    install(server)
    assert "the queen: Hail! (merry)" in await send_form(server, "ann", form, words="Hail!", mood="merry")


async def test_a_refused_form_opens_again_as_it_was_filled_in(server, monkeypatch):
    refused = await send_form(server, "ann", await opened(server, monkeypatch), words="Hail", mood="merry")
    assert refused.private and "with feeling" in refused
    assert filled_in(await server.tap("ann", "Fix it")) == {"words": "Hail", "mood": "merry"}


async def test_a_form_that_is_too_late_to_open_is_offered_by_a_button(server, monkeypatch):
    monkeypatch.setattr(responder, "DEFER_AFTER_SECONDS", 0.01)
    assert (await opened(server, monkeypatch, delay=0.05)).labels == ["Open the form"]
    monkeypatch.setattr(responder, "DEFER_AFTER_SECONDS", 5)
    assert filled_in(await server.tap("ann", "Open the form")) == {"words": "", "mood": "grim"}


async def test_a_title_is_cut_to_fit_only_when_it_must_be():
    titles = [modal(Form("x" * length, []), "toast", "", 1, {}).title for length in (45, 46)]
    assert titles == ["x" * 45, "x" * 44 + "…"]


async def test_a_form_of_a_topic_that_this_release_lacks_is_refused(server, monkeypatch):
    form = await opened(server, monkeypatch)
    await server.restart()
    assert "from a newer Quintain" in await send_form(server, "ann", form, words="Hail!")
