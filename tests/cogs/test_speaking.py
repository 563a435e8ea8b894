"""/say, Narrate and Add to the story, through the real bot."""

import pytest

from tests.support.forms import filled_in, send_form
from tests.support.pictures import halves, opened, saved
from tests.support.sent import is_private

DAY = 86_400
PROSE = "She *feints* low.\n\nThen the **blade** comes up."
QUOTED = "> She *feints* low.\n> \u200b\n> Then the **blade** comes up."


def choices(form):
    return {option["label"]: option["value"] for option in form.result.modal["components"][1]["component"]["options"]}


async def add_to_story(server, who, message):
    return await server.watch(server.stage.person(who).context_menu(server.stage.channel, "Add to the story", message))


async def post(server, who, text):
    return await server.stage.person(who).send(server.stage.channel, text)


async def test_speech_costs_nothing_pings_nobody_and_is_kept(server):
    await server.skirmish("pace:post")
    before = await server.encounter()
    said = await server.say("bea", "/say words:Hold, @everyone! [[d20+3 stealth]]")
    [embed] = said.card.embeds
    assert (embed.author.name, said.pings, said.labels) == ("Borin", [], [])
    assert embed.description == r"> Hold, \@everyone! \[\[d20+3 stealth\]\]"
    assert embed.fields[0].name == "🎲 d20+3 stealth" and "(d20) + 3" in embed.fields[0].value
    after = await server.encounter()
    assert (after.fight, after.table.clock, after.table.history) == (
        before.fight,
        before.table.clock,
        before.table.history,
    )
    assert "(d20) + 3" in await server.say("ann", "/recap")
    assert "  > Hold" in (await server.say("ann", "/encounter log")).file.decode()


async def test_the_form_keeps_paragraphs_and_the_name_across_a_restart(server):
    await server.skirmish()
    form = await server.say("gm", "/say as:A voice: below")
    await server.restart()
    [embed] = (await send_form(server, "gm", form, words=PROSE)).card.embeds
    assert (embed.author.name, embed.description) == ("A voice: below", QUOTED)
    await server.refuses("ann", "/say as:Orc", "only as their own")


async def test_a_hidden_speaker_gives_away_a_name_and_no_more(server):
    server.files["face.png"] = saved(halves())
    await server.skirmish()
    await server.play("""
        gm: /character portrait character:Orc file:face.png
        gm: /gm add foe:Orc name:Lurker hidden:true initiative:1
    """)
    said = await server.say("gm", "/say as:Lurker words:I see you.")
    assert "I see you" in said.public and "Lurker" in said.public and "hidden" not in said.public
    assert "name is out" in said and not server.stage.channel.history()[-1].attachments
    assert "Lurker" not in await server.say("ann", "/encounter status")
    assert b"data:image/png" in (await server.say("ann", "/encounter log format:story")).file  # the Orc's own
    assert b"picture-" not in (await server.say("ann", "/encounter log format:story")).file.partition(b"<main>")[2]


@pytest.mark.parametrize("forbidden", [False, True])
async def test_a_portrait_set_in_mid_fight_leads_speech_even_by_order(server, forbidden):
    server.files["face.png"] = saved(halves())
    await server.skirmish()
    fight = server.stage.channel
    server.go_to("elsewhere")
    await server.say("ann", "/character portrait character:Aria file:face.png")
    server.stage.channel = fight
    await server.play("gm: /gm damage target:Orc amount:1\ngm: /undo\ngm: /encounter resume")
    assert opened((await server.say("ann", "/say words:Look at me.")).file).size == (160, 160)
    assert (await server.export())["combatants"][0]["sheet"]["portrait"].startswith("picture-")
    if forbidden:  # to attach files, which must not be taken for being shut out
        server.fail("POST", f"/channels/{fight.id}/messages", 403, 50013, times=1)
    await server.say("ann", "/orders next action:attack say:Have at you!")
    await server.wait(1)
    card = fight.history()[-1]
    assert card.embeds[0].description == "> Have at you!" and len(card.attachments) == (0 if forbidden else 1)
    assert not (await server.encounter()).table.paused


async def test_narrate_leads_the_first_buttons_action_and_is_undone_with_it(server):
    await server.skirmish()
    form = await server.tap("ann", "Narrate")
    assert list(choices(form))[:5] == ["Attack Orc", "Defend Only", "Attack Only", "Pass", "Attack: Wolf"]
    await server.restart()
    told = await send_form(server, "ann", form, words=PROSE)
    prose, result = told.card.embeds
    assert (prose.author.name, prose.description) == ("Aria", QUOTED)
    assert "Orc" in result.title and "To hit" in result.description and told.pings == ["bea"]
    await server.say("gm", "/undo")
    assert "feints" not in await server.say("bea", "/recap")


@pytest.mark.parametrize(
    ("deed", "shows", "up"),
    [
        ("Attack: Wolf", "Wolf", "Borin"),
        ("Defend Only", "takes Defend Only", "Borin"),
        ("Spend the turn on what I wrote", "Aria acts", "Borin"),
        ("Only speak, and keep the turn", "feints", "Aria"),
    ],
)
async def test_narrate_does_whatever_is_chosen(server, deed, shows, up):
    await server.skirmish()
    form = await server.tap("ann", "Narrate")
    told = await send_form(server, "ann", form, words=PROSE, deed=choices(form)[deed])
    assert shows in told.public and "feints" in told.public and await server.up() == [up]


async def test_in_a_block_each_narrates_their_own_fighter_and_nobody_elses(server):
    await server.skirmish("pace:post")
    await server.refuses("cy", "tap Narrate", "not yours")
    anns, beas = await server.tap("ann", "Narrate"), await server.tap("bea", "Narrate")
    first = await send_form(server, "bea", beas, words="Borin roars.")
    assert first.card.embeds[0].author.name == "Borin" and "Yet to act: Aria · ✔️ Borin" in first
    assert (await send_form(server, "ann", anns, words=PROSE)).card.embeds[0].author.name == "Aria"
    gms = await server.tap("gm", "Narrate")
    await server.say("gm", "/pass by:Orc")
    assert (await send_form(server, "gm", gms, words="The orc snarls.")).private and await server.up() == ["Wolf"]
    assert (await server.tap("gm", "Use these words")).result.modal["title"] == "Speak as Orc"


@pytest.mark.parametrize("meanwhile", ["gm: /gm skip", "ann: /away", "gm: /encounter end"])
async def test_prose_for_a_turn_that_has_gone_is_handed_back_to_be_used_again(server, meanwhile):
    await server.skirmish()
    form, words = await server.tap("ann", "Narrate"), PROSE + " C:\\ <b> 1. https://example.com"
    await server.play(meanwhile)
    before = (await server.encounter()).fight
    returned = await send_form(server, "ann", form, words=words)
    assert "feints" in returned and "feints" not in returned.public and (await server.encounter()).fight == before
    await server.restart()
    again = await server.tap("ann", "Use these words")
    assert filled_in(again) == {"words": words}
    assert "feints" in (await send_form(server, "ann", again)).public


async def test_prose_with_unreadable_dice_is_handed_back_and_the_turn_kept(server):
    await server.skirmish()
    await server.say("ann", "/say words:Only talk [[dd]]")
    assert (await server.tap("ann", "Use these words")).result.modal["title"] == "Speak as Aria"
    refused = await send_form(server, "ann", await server.tap("ann", "Narrate"), words="She leaps [[dd]]")
    assert refused.private and "She leaps" in refused and await server.up() == ["Aria"]
    await send_form(server, "ann", await server.tap("ann", "Use these words"), words="She leaps [[d6]]")
    assert await server.up() == ["Borin"]


async def test_a_message_is_added_once_by_its_author_or_a_gm(server):
    await server.skirmish()
    message = await post(server, "bea", "Borin *spits*. [[a wiki link]]")
    assert "Only its author" in await add_to_story(server, "ann", message)
    added = await add_to_story(server, "bea", message)
    assert "Added to the story" in added.public and "spits" not in added and not added.labels
    await server.restart()
    assert "already" in await add_to_story(server, "gm", message)
    assert (await server.say("ann", "/recap")).text.count("Borin spits") == 1
    assert "My own cards" in await add_to_story(server, "gm", added.card)
    assert "no fighter here" in await add_to_story(server, "cy", await post(server, "cy", "Me too!"))


async def test_an_author_who_is_up_gets_their_buttons_and_no_more_time(server):
    await server.skirmish("pace:post")
    deadline = (await server.encounter()).deadline
    await server.wait(60)
    added = await add_to_story(server, "gm", await post(server, "ann", "Aria lunges at the orc."))
    assert added.pings == ["ann"] and (await server.encounter()).deadline == deadline
    await server.tap("ann", "Attack", added.card)
    assert await server.up() == ["Borin"]


async def test_between_fights_the_whole_party_can_speak_in_the_channel_or_a_thread(server):
    await server.skirmish()
    await server.play("""
        gm: /encounter end
        gm: /encounter new system:quint
        ann: /join
        gm: /encounter end
        ann: /say words:Where were you?
        bea: /say words:Asleep.
    """)
    assert "Borin\n> Asleep." in await server.say("ann", "/recap")
    parent = server.stage.channel
    await server.go_to_thread(parent)
    assert "Borin" in (await server.say("bea", "/say words:By the fire.")).public
    assert "By the fire" in await server.say("ann", "/recap")
    assert b"By the fire" in (await server.say("ann", "/encounter log format:story")).file
    await server.go_to_thread(parent)
    assert "By the fire" not in await server.say("ann", "/recap")
    server.stage.channel = parent
    await server.say("gm", "/undo")  # speech is no step, so this reopens the fight
    assert (await server.encounter()).fight.phase == "setup"


async def test_a_caster_can_narrate_a_saved_spell(server):
    await server.play("""
        gm: /encounter new system:quint pace:post
        ann: /character statblock name:Aria hit:60 dp:60
        ann: /character spell character:Aria spell:Fire Dart damage:7
        ann: /join initiative:30
        bea: /join character:Warden initiative:20
        gm: /gm add foe:Troll initiative:10
        gm: /encounter begin
    """)
    assert "Cast Fire Dart on Troll" not in choices(await server.tap("bea", "Narrate"))
    form = await server.tap("ann", "Narrate")
    told = await send_form(server, "ann", form, words=PROSE, deed=choices(form)["Cast Fire Dart on Troll"])
    assert "feints" in told.public and (await server.fighter("Troll")).life == 63


async def test_narrate_closes_the_distance_in_quad_as_the_first_button_does(server):
    await server.play("""
        gm: /encounter new system:quad distance:90
        ann: /join character:Soldier initiative:9
        gm: /gm add foe:Bandit initiative:1
        gm: /encounter begin
    """)
    told = await send_form(server, "ann", await server.tap("ann", "Narrate"), words=PROSE)
    assert "feints" in told.public and "toward Bandit" in told.public


async def test_a_gm_narrates_for_a_hidden_fighter_in_secret(server):
    await server.skirmish()
    await server.play("gm: /gm add foe:Orc name:Lurker hidden:true initiative:25\nann: /pass")
    await server.refuses("bea", "tap Narrate", "not yours")
    form = await server.tap("gm", "Narrate")
    told = await send_form(server, "gm", form, words="It waits.", deed=choices(form)["Pass"])
    assert "It waits" in told and "waits" not in told.public and "Lurker" not in told.public


async def test_the_longest_words_are_handed_back_whole_however_much_escaping_they_need(server):
    await server.skirmish()
    words = "[[dd]]" + "😀*" * 997
    await server.say("ann", f"/say words:{words}")
    assert filled_in(await server.tap("ann", "Use these words")) == {"words": words}


async def test_narrating_for_a_hidden_fighter_says_which_choice_is_not_secret(server):
    await server.skirmish()
    await server.play("gm: /gm add foe:Orc name:Lurker hidden:true initiative:25\nann: /pass")
    assert choices(await server.tap("gm", "Narrate"))["Only speak, aloud: everyone will see their name"] == "speak"


async def test_each_is_offered_only_the_voices_that_are_theirs(server):
    await server.skirmish()
    assert await server.suggest("gm", "say", "as") == ["Orc", "Wolf", "The GM"]
    assert await server.suggest("ann", "say", "as") == ["Aria"]


async def test_only_a_hidden_author_who_is_up_is_sent_their_buttons_in_private(server):
    await server.skirmish()
    for hidden in (False, True):
        await server.say("gm", f"/gm set target:Aria hidden:{hidden}")
        added = await add_to_story(server, "ann", await post(server, "ann", "She creeps on."))
        assert any(is_private(message) and message.get("components") for message in added.messages) == hidden
