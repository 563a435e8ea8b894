import io
import zipfile

from sqlalchemy import select

from db.notices import Notices
from db.tables import DEPARTURES, GUESTS, NOTES, tables_with

# Ann and the GM leave a trace in every table, and every word of theirs ends in "qq".
TRACES = """
    gm: /encounter new system:quint name:Titlegmqq
    gm: /encounter gm member:cy
    ann: /character statblock name:Heroannqq hit:60 dp:600 weapon:Bladeannqq
    ann: /character statblock name:Goneannqq hit:60 dp:600
    bea: /character statblock name:Borin hit:60 dp:600
    ann: /plan add plan:Planannqq system:quint foe:Heroannqq
    ann: /join character:Goneannqq
    ann: /leave
    ann: /join character:Heroannqq initiative:30
    bea: /join initiative:20
    gm: /gm add foe:Troll initiative:10
    gm: /gm add foe:Troll name:Lurker hidden:true initiative:1
    gm: /encounter begin
    ann: /attack target:Borin say:shoutannqq
    gm: /undo
    ann: /attack target:Borin say:againannqq
    ann: /orders next action:attack target:Borin say:orderannqq
    gm: /orders next action:attack target:Heroannqq by:Troll say:ordergmqq
    bea: /attack target:Troll say:Borin's own words
    gm: /gm effect target:Troll name:Slow
    gm: /gm effect target:Heroannqq name:Doom hidden:true
    gm: /undo
    gm: /redo
    gm: /gm skip
    ann: /orders next action:pass say:lateannqq
    ann: /say words:speechannqq [[d6 rollannqq]]
    gm: /check dice:d20 reason:ordergmqq
    ann: tap Roll
    ann: /away
"""


async def everything(server):
    rows = {table.name: await server.stage.database.rows(select(table)) for table in tables_with()}
    return "\n".join(f"{name} {tuple(row)}" for name, its in rows.items() for row in its)


def unzipped(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return "\n".join(archive.read(name).decode(errors="replace") for name in archive.namelist())


async def erase(server, who):
    copy = (await server.play(f"{who}: /privacy\n{who}: tap Erase my data")).file
    assert "Erased" in await server.tap(who, "Erase everything")
    return unzipped(copy)


async def test_no_table_keeps_an_erased_users_id_or_words(server):
    await server.play(TRACES)
    ann = server.people["ann"].id
    await server.stage.bot.desk.pictures.put(ann, b"faceannqq", now=0)
    posted = await server.people["ann"].send(server.stage.channel, "filedannqq")
    await server.people["cy"].context_menu(server.stage.channel, "Add to the story", posted)
    await Notices(server.stage.database).start(ann)
    for table in set(tables_with()) - {DEPARTURES, GUESTS, NOTES}:
        assert await server.stage.database.rows(select(table)), f"add a line to TRACES that fills {table.name}"
    for who in ("ann", "gm"):
        traces = (str(server.people[who].id), f"{who}qq" if who == "ann" else "ordergmqq")
        before = await everything(server)
        assert all(trace in before for trace in traces)
        await erase(server, who)
        after = await everything(server)
        assert not [line for line in after.splitlines() if any(trace in line for trace in traces)]
    assert "Borin's own words" in (await server.say("bea", "/encounter log")).file.decode()


async def test_the_copy_has_her_sheets_and_words_and_nobodys_secrets(server):
    await server.play(TRACES)
    copy = unzipped((await server.play("ann: /privacy\nann: tap Get a copy")).file)
    assert all(f"{word}annqq" in copy for word in ("Hero", "Gone", "Blade", "shout", "order", "late"))
    assert "Lurker" not in copy and "Doom" not in copy and "Borin's own words" not in copy
    assert await server.fighter("Heroannqq")


async def test_the_fight_goes_on_and_undo_cannot_bring_her_back(server):
    await server.skirmish()
    await erase(server, "ann")
    await server.wait(1)
    assert await server.up() == ["Borin"]
    assert server.people["bea"].mention in server.stage.channel.history()[-1].content
    assert "Aria" not in server.trackers()[0].embeds[0].description
    await server.refuses("gm", "/undo", "nothing more to undo")
    await server.play("bea: /pass\ngm: /undo")
    assert [fighter.name for fighter in (await server.encounter()).fight.fighters] == ["Borin", "Orc", "Wolf"]
    assert "nothing of yours" in await server.play("ann: /privacy\nann: tap Erase my data")


async def test_a_fight_outlives_its_only_gm_unless_nobody_else_is_in_it(server):
    await server.skirmish("name:Titlegmqq")
    shared = server.stage.channel
    server.go_to("prepared")
    await server.play("gm: /encounter new system:quad\ngm: /gm add foe:Bandit")
    assert "Titlegmqq" in await erase(server, "gm")
    assert await server.encounter() is None and "gmqq" not in await everything(server)
    server.stage.channel = shared
    await server.wait(1)
    assert "It now has no GM" in shared.history()[-1].embeds[0].description
    await server.play("ann: /pass\nbea: /pass")
    assert await server.up() == ["Aria"]


async def test_she_goes_from_the_party_and_its_fights_and_the_others_stay(server):
    await server.play(TRACES)
    await server.play(
        """
        gm: /encounter end
        gm: /gm damage target:Heroannqq amount:1
        ann: /say words:campannqq
        gm: /encounter new system:quint
        gm: /encounter end
        gm: /encounter new system:quint carry:true
        gm: /gm remove target:Heroannqq
        """
    )
    await erase(server, "ann")
    traces = ("annqq", str(server.people["ann"].id))
    assert not [line for line in (await everything(server)).splitlines() if any(trace in line for trace in traces)]
    await server.say("gm", "/encounter end")
    assert "Borin" in await server.say("bea", "/party show")


async def test_erasure_is_not_offered_if_the_copy_did_not_arrive(server, monkeypatch):
    def unreadable(*_):
        raise OSError

    await server.skirmish()
    await server.say("ann", "/privacy")
    monkeypatch.setattr("discord.File.__init__", unreadable)
    await server.stage.tap("ann", "Erase my data")
    assert not [message for message in server.stage.history("ann") if "cannot be undone" in message.content]
