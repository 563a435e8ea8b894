"""Editing and retracting a post, and prose and dice with no fight, through the real bot."""

from unittest.mock import AsyncMock

from tests.cogs.test_privacy import unzipped
from tests.support.forms import filled_in, send_form
from tests.support.panel import by_panel
from tests.support.pictures import halves, saved


def on_show(server):
    """Every card of the channel's, as it now stands."""
    cards = [embed for m in server.stage.history("gm") if not m.flags.ephemeral for embed in m.embeds]
    return "\n".join(f"{card.description}\n{[(f.name, f.value) for f in card.fields]}" for card in cards)


async def edit(server, who, words, options=""):
    return await send_form(server, who, await server.say(who, f"/say edit:true {options}"), words=words)


async def copies(server, who="ann"):
    log, story = [(await server.say(who, f"/encounter log {how}")).file.decode() for how in ("", "format:story")]
    return on_show(server), log, story, unzipped((await server.play(f"{who}: /privacy\n{who}: tap Get a copy")).file)


async def test_an_edit_changes_every_copy_and_leaves_the_dice(server):
    server.files["face.png"] = saved(halves())
    await server.skirmish("pace:post")
    await server.say("ann", "/character portrait character:Aria file:face.png")
    assert "Edit my last post" not in (await by_panel(server, "ann")).labels
    said = await server.say("ann", "/say words:Her swrod ||[[d1000+5000]]||")
    [roll] = said.card.embeds[0].fields
    await server.say("bea", "/say words:Mind it.")
    form = await by_panel(server, "ann", "Edit my last post")
    assert filled_in(form) == {"words": "Her swrod ||[[d1000+5000]]||"}
    await server.restart()
    assert "only text" in await send_form(server, "ann", form, words="Her sword [[d1000+5000]] [[d6]]")
    card, log, story, _ = everywhere = await copies(server)
    assert all("Her sword" in copy and "swrod" not in copy for copy in everywhere)
    assert str([(roll.name, roll.value)]) in card and "🎲 ||d1000" in log
    assert "Rolled in a spoiler" in story and '<span class="roll">' not in story

    assert "retracted" in await edit(server, "ann", "")
    card, *_ = everywhere = await copies(server)
    assert not any("Her sword" in copy for copy in everywhere)
    assert "*Retracted.*" in card and str([(roll.name, roll.value)]) in card and "Mind it." in card
    await server.refuses("ann", "/say edit:true", "You have no post")


async def test_a_gm_retracts_anyones_and_nobody_rewords_anothers(server):
    await server.skirmish()
    await server.say("ann", "/attack target:Orc say:Something rude [[d6 ruder]]")
    await server.refuses("bea", "/say edit:true as:Aria", "no post that you can change")
    refused = await edit(server, "gm", "Something kind", "as:Aria")
    assert "not reword" in refused and "Something kind" in refused
    await edit(server, "gm", "", "as:Aria")
    assert "rude" not in on_show(server) and "To hit" in on_show(server)
    assert "rude" not in await server.say("gm", "/recap")


async def test_an_act_rolls_its_dice_and_can_be_edited_and_undo_says_what_it_passes(server):
    await server.skirmish()
    assert "at most 50" in await server.say("ann", "/act what:kicks the barrels [[d100<=50]]")
    await server.say("bea", "/act what:bars the dor")
    await server.say("bea", "/say edit:true words:bars the door")
    assert "bars the door" in on_show(server)
    assert "stays" not in await server.say("gm", "/undo")
    await server.say("bea", "/say words:Wait!")
    assert "What was said since then stays" in await server.say("gm", "/undo")


async def test_prose_of_a_declared_turn_is_edited_while_sealed_and_once_played(server):
    await server.skirmish("pace:declared")
    assert "kicks" in await server.say("bea", "/act what:kicks [[d6]]")
    assert "rules on it: shoves" in await edit(server, "bea", "shoves")
    await server.say("bea", "/attack target:Orc say:Borin's draft")
    sealed = await edit(server, "bea", "Borin's wrods")
    assert sealed.private and "> Borin's wrods" in sealed
    await server.say("ann", "/attack target:Orc say:Aria's words")
    await server.tap("gm", "Resolve")
    await server.wait(5)
    assert "wrods" in on_show(server) and "draft" not in on_show(server)
    await edit(server, "bea", "Borin's words")
    assert "wrods" not in on_show(server) and "Borin's words" in on_show(server) and "Aria's words" in on_show(server)


async def test_with_no_fight_a_user_speaks_and_rolls_from_their_own_sheets(server):
    assert "no sheet" in await server.say("ann", "/say words:Hello")
    await server.say("ann", "/character quint name:Aria dx:15 ag:17 st:14 dp:40")
    said = await server.say("ann", "/say words:An *ael*. [[d100<=AG*3]]")
    assert "Aria" in said.public and "51" in said.public
    form = await server.say("ann", "/say edit:true")
    assert filled_in(form) == {"words": "An *ael*. [[d100<=AG*3]]"}
    await send_form(server, "ann", form, words="An ale.")
    assert "> An ale." in on_show(server) and "51" in on_show(server)

    await server.say("ann", "/character quad name:Zed life:9")
    assert "51" in (await server.say("ann", "/roll dice:d100<=AG*3")).public
    assert (await server.say("ann", "/say words:Mine too.")).private
    assert "Zed" in (await server.tap("ann", "Zed")).public
    await server.say("ann", "/character quint name:Mira dx:15 ag:10 st:14 dp:40")
    assert (await server.say("ann", "/roll dice:d100<=AG*3")).labels == ["Aria", "Mira"]
    assert "AG is 10" in await server.tap("ann", "Mira")
    assert await server.suggest("ann", "roll", "by", "z") == await server.suggest("ann", "say", "as", "z") == ["Zed"]


async def test_does_is_suggested_mended_by_a_tap_and_exported(server):
    await server.skirmish()
    assert await server.suggest("gm", "gm effect", "does", "+2 damage, resists sl") == ["+2 damage, resists slashing"]
    await server.refuses("gm", "/gm effect target:Orc name:Rage does:+2 damge", "The nearest is “+2 damage”")
    assert "Orc gains Rage (+2 damage, until cured)" in await server.tap("gm", "Use +2 damage")
    await server.say("ann", "/character spell character:Aria spell:Ward does:resists slashng")
    assert "resists slashing" in await server.tap("ann", "Use resists slashing")
    server.files["fight.json"] = (await server.say("gm", "/encounter export")).file
    server.go_to("elsewhere")
    await server.say("gm", "/encounter import file:fight.json")
    assert (await server.fighter("Orc")).effects[0].does == "+2 damage"


async def test_the_gms_form_for_an_effect_reads_the_same_words(server):
    await server.skirmish()
    form = await by_panel(server, "gm", "Orc", "Effect", "Another effect")
    shown = await send_form(server, "gm", form, name="Rage", figures="+2 damage, -1 to attack, resists crushing")
    assert "(−1 to hit, +2 damage, resists crushing, until cured)" in shown


async def test_an_undone_round_gives_its_words_back_as_they_were_last_edited(server):
    await server.skirmish("pace:declared")
    await server.say("bea", "/orders next action:attack target:Orc say:A rude remark.")
    await server.say("ann", "/act what:topples the brasier")
    await server.tap("gm", "Resolve")
    await edit(server, "ann", "topples the brazier")
    await server.tap("gm", "Carry on")
    await edit(server, "gm", "", "as:Borin")
    undone = await server.say("gm", "/undo")
    assert "Resolve" in undone.labels and "tap Carry on" not in undone
    await server.say("gm", "/undo")
    given_back = await server.say("gm", "/orders show")
    assert "brazier" in given_back and "attack Orc" in given_back
    assert "brasier" not in given_back and "rude" not in given_back

    assert "Sealed" in await edit(server, "ann", "topples the statue")
    assert "topples the statue" in (await server.tap("gm", "Resolve")).public
    await edit(server, "ann", "")
    await server.say("gm", "/undo")
    replayed = (await server.tap("gm", "Resolve")).public
    assert "waits for the GM to rule" in replayed and "topples" not in replayed


async def test_a_name_picks_among_posts_and_a_form_is_refused_once_its_post_or_its_right_has_gone(server):
    await server.skirmish()
    await server.play("gm: /say as:Orc words:Grr.\ngm: /say as:Wolf words:Awoo.\nann: /say words:Shoo.")
    assert filled_in(await server.say("gm", "/say edit:true as:Orc")) == {"words": "Grr."}
    await server.refuses("ann", "/say edit:true as:Borin", "no post that you can change")
    as_gm, own = await server.say("gm", "/say edit:true as:Aria"), await server.say("ann", "/say edit:true")
    await server.play("gm: /encounter gm member:bea\nbea: /encounter gm member:gm remove:true")
    assert "no longer here" in await send_form(server, "gm", as_gm, words="")

    server.fail("GET", "/channels/*", 403, 50001)
    assert "The post is changed. I could not change its card" in await send_form(server, "ann", own, words="Begone.")
    assert "Begone." in await server.say("bea", "/recap") and "Shoo." in on_show(server)
    own = await server.say("ann", "/say edit:true")
    await edit(server, "ann", "")
    late = await send_form(server, "ann", own, words="Too late.")
    assert "no longer here" in late and "Too late." in late


async def test_an_edit_that_loses_a_race_hands_its_words_back_and_a_members_own_message_needs_no_card(server):
    await server.skirmish()
    ann, records = server.stage.person("ann"), server.stage.bot.desk.encounters.records
    await ann.context_menu(server.stage.channel, "Add to the story", await ann.send(server.stage.channel, "She waits."))
    assert (await edit(server, "ann", "She sighs.")).text == "The post is changed."
    records.rewrite = AsyncMock(return_value=False)
    lost = await edit(server, "ann", "She yawns.")
    assert "Try again" in lost and "She yawns." in lost


async def test_a_sealed_turns_words_are_found_only_by_their_writer_and_only_while_they_are_there(server):
    await server.skirmish("pace:declared")
    await server.play("ann: /say words:Ready.\nbea: /attack target:Orc say:Charge!\nann: /pass")
    assert filled_in(await server.say("ann", "/say edit:true")) == {"words": "Ready."}
    form = await server.say("bea", "/say edit:true")
    await server.say("bea", "/orders clear")
    late = await send_form(server, "bea", form, words="Onward!")
    assert "declared afresh" in late and "Onward!" in late


async def test_with_no_fight_a_post_is_only_its_card_and_words_that_cannot_go_on_it_are_handed_back(server):
    await server.play("ann: /character quad name:Zed life:9\nann: /say words:First.\nann: /say words:Second.")
    second = await server.say("ann", "/say edit:true")
    assert "retracted" in await edit(server, "ann", "")
    assert "no longer here" in await send_form(server, "ann", second, words="Back.")
    for method in ("GET", "PATCH"):
        first = await server.say("ann", "/say edit:true")
        assert filled_in(first) == {"words": "First."}
        server.fail(method, "/channels/*", 403, 50001, times=1)
        refused = await send_form(server, "ann", first, words="Third.")
        assert "could not change its card" in refused and "Third." in refused

    bare = (await server.say("ann", "/say words:Fourth.")).card
    server.env.backend.get_message(server.stage.channel.id, bare.id).embeds = []
    await server.refuses("ann", "/say edit:true", "could not change its card")
