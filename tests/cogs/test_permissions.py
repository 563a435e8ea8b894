"""One walk over every command: what a bystander, a player whose turn it is, and a GM may each do."""

from cogs.ui.options import commands_of

EVERYONE, PLAYERS, GMS = {"bystander", "ann", "gm"}, {"ann", "gm"}, {"gm"}
SHEET = "{who}: /character quad name:Wren"
QUAD = """
    gm: /encounter new system:quad distance:90
    ann: /join character:Hunter initiative:9
    gm: /gm add foe:Bandit initiative:1
"""
QUAD_BEGUN = QUAD + "gm: /encounter begin"
MAPPED = QUAD_BEGUN + "\ngm: /map new preset:bridge"
QUINT = """
    gm: /encounter new system:quint
    ann: /join character:Warden initiative:9
    gm: /gm add foe:Troll initiative:1
    gm: /encounter begin
"""
BETWEEN = QUINT + "gm: /gm damage target:Warden amount:5\ngm: /encounter end\n"
# A command with its options, who may use it, and what comes before.
WALK = [
    ("/encounter new system:quad", EVERYONE, ""),
    ("/fight foes:2 goblins system:quad", EVERYONE, ""),
    ("/encounter import file:fight.json", EVERYONE, ""),
    ("/encounter begin", GMS, QUAD),
    ("/encounter status", EVERYONE, QUINT),
    ("/encounter log", EVERYONE, QUINT),
    ("/encounter end", GMS, QUINT),
    ("/encounter settings", GMS, QUINT),
    ("/encounter settings trust:full", GMS, QUINT),
    ("/encounter pause", GMS, QUINT),
    ("/encounter resume", GMS, QUINT + "gm: /encounter pause"),
    ("/encounter gm member:cy", GMS, QUINT),
    ("/encounter export", GMS, QUINT),
    ("/encounter forecast", GMS, QUINT),
    ("/character quad name:Ash", EVERYONE, ""),
    ("/character quint name:Birch dx:9 ag:9 st:9 dp:9", EVERYONE, ""),
    ("/character statblock name:Cedar hit:9 dp:9", EVERYONE, ""),
    ("/character class character:Gorse class:Monk", EVERYONE, ""),
    ("/character form", EVERYONE, ""),
    ("/character paste", EVERYONE, ""),
    ("/character spell character:Wren spell:Spark damage:1", EVERYONE, SHEET),
    ("/dismiss by:Warden", PLAYERS, QUINT + "ann: /cast spell:Ward sustained:true"),
    ("/character weapon character:Wren weapon:Bow", EVERYONE, SHEET),
    ("/character list", EVERYONE, SHEET),
    ("/character show name:Wren", EVERYONE, SHEET),
    ("/character delete name:Wren", EVERYONE, SHEET),
    ("/character erase", EVERYONE, SHEET),
    ("/character export", EVERYONE, SHEET),
    ("/character import file:foes.csv", EVERYONE, ""),
    ("/join character:Soldier", EVERYONE, QUAD),
    ("/attack target:Troll", PLAYERS, QUINT),
    ("/attack target:Troll modifier:5", PLAYERS, QUINT),
    ("/attack target:Troll modifier:5", GMS, QUINT + "gm: /encounter settings trust:strict"),
    ("/attack target:Troll rolled:50", GMS, QUINT),
    ("/attack target:Troll rolled:50", PLAYERS, QUINT + "gm: /encounter settings trust:full"),
    ("/attack target:Troll free:true", GMS, QUINT),
    ("/attack target:Troll surprise:true", GMS, QUINT),
    ("/attack target:Warden by:Troll", GMS, QUINT + "gm: /gm skip"),
    ("/stance mode:defend", PLAYERS, QUINT),
    ("/cast spell:Spark target:Troll damage:d6", PLAYERS, QUINT),
    ("/move toward:Bandit", PLAYERS, QUAD_BEGUN),
    ("/gear action:wield weapon:Broad Sword", PLAYERS, QUAD_BEGUN),
    ("/act what:bars the door", PLAYERS, QUINT),
    ("/pass", PLAYERS, QUINT),
    ("/hold", PLAYERS, QUINT),
    ("/ready when:attacks", PLAYERS, QUINT),
    ("/protect ally:Knight", PLAYERS, QUINT + "gm: /gm add foe:Knight side:party initiative:0"),
    ("/leave", PLAYERS, QUINT),
    ("/gm add foe:Knight", GMS, QUINT),
    ("/gm damage target:Troll amount:1", GMS, QUINT),
    ("/gm heal target:Warden amount:1", GMS, QUINT + "gm: /gm damage target:Warden amount:5"),
    ("/gm effect target:Troll name:Slow", GMS, QUINT),
    ("/gm cure target:Warden name:Slow", GMS, QUINT + "gm: /gm effect target:Warden name:Slow"),
    ("/gm set target:Warden life:9", GMS, QUINT),
    ("/gm remove target:Troll", GMS, QUINT),
    ("/gm skip", GMS, QUINT),
    ("/gm play", GMS, QUINT + "gm: /gm skip"),
    ("/gm injuries", GMS, QUINT),
    ("/gm injuries file:injuries.csv", GMS, QUINT),
    ("/gm heal target:Warden amount:1", GMS, BETWEEN),
    ("/cast spell:Mend heal:1", {"ann"}, BETWEEN),
    ("/party show", EVERYONE, BETWEEN),
    ("/party bring", PLAYERS, BETWEEN + "gm: /encounter new system:quint"),
    ("/party remove target:Warden", GMS, BETWEEN),
    ("/party claim", set(), BETWEEN),
    ("/rest", GMS, BETWEEN),
    ("/encounter history", EVERYONE, BETWEEN),
    ("/plan add plan:Lair system:quint foe:Troll", EVERYONE, ""),
    ("/plan save plan:Keep", GMS, QUINT),
    ("/plan show plan:Lair", EVERYONE, ""),
    ("/plan forecast plan:Lair", set(), ""),  # it has no party to be set against
    ("/plan play plan:Lair", GMS, QUINT),
    ("/plan export plan:Lair", EVERYONE, ""),
    ("/plan import file:fight.json plan:Copy", EVERYONE, ""),
    ("/plan remove plan:Lair target:Troll", EVERYONE, ""),
    ("/plan delete plan:Lair", EVERYONE, ""),
    ("/map new width:9 height:9", GMS, QUINT),
    ("/map draw what:wall squares:A1", GMS, MAPPED),
    ("/map label name:Oak square:A1", GMS, MAPPED),
    ("/map remove", GMS, MAPPED),
    ("/map show", EVERYONE, MAPPED),
    ("/move to:Bridge", PLAYERS, MAPPED),
    ("/undo", GMS, QUINT),
    ("/redo", GMS, QUINT + "gm: /undo"),
    ("/orders next action:pass by:Warden", PLAYERS, QUINT + "gm: /gm skip"),
    ("/orders standing action:defend by:Warden", PLAYERS, QUINT),
    ("/orders show by:Warden", PLAYERS, QUINT),
    ("/orders clear by:Warden", PLAYERS, QUINT + "ann: /orders standing action:defend"),
    ("/away", PLAYERS, QUINT),
    ("/away member:gm", GMS, QUINT),
    ("/back member:ann", PLAYERS, QUINT + "ann: /away"),
    ("/notify dm:false", EVERYONE, ""),
    ("/say words:Hail", PLAYERS, QUINT),
    ("/say words:Hail as:Troll", GMS, QUINT),
    ("/character portrait character:Wren remove:true", EVERYONE, SHEET),
    ("/myturns", EVERYONE, QUINT),
    ("/recap", EVERYONE, QUINT),
    ("/odds target:Troll", GMS, QUINT),
    ("/odds target:Troll", PLAYERS, QUINT + "gm: /encounter settings foe_life:numbers"),
    ("/roll dice:d6", EVERYONE, ""),
    ("/roll dice:d6 secret:true", EVERYONE, QUINT),
    ("/check dice:d6", GMS, QUINT),
    ("/character 5e name:Fir hp:9 ac:9", EVERYONE, ""),
    ("/save ability:dex by:Rogue", PLAYERS, "gm: /encounter new system:5e\nann: /join character:Rogue"),
    ("/character any name:Elm life:9", EVERYONE, ""),
    ("/chance dice:d6", EVERYONE, ""),
    ("/rules", EVERYONE, ""),
    ("/privacy", EVERYONE, ""),
    ("/help", EVERYONE, ""),
    ("/gm refresh target:Troll", GMS, QUINT + "gm: /character statblock name:Troll hit:9 dp:99"),
]


async def test_the_walk_leaves_out_no_command(server):
    server.files |= dict.fromkeys(("fight.json", "foes.csv", "injuries.csv"), b"")
    assert {server.stage.parse(line)[0] for line, _, _ in WALK} == commands_of(server.stage.bot).keys()


async def test_who_may_use_each_command(server, refusals, quick_workers):
    await server.play(QUINT)
    server.files["fight.json"] = (await server.say("gm", "/encounter export")).file
    server.files |= {"foes.csv": b"Name,Hit,DP\nOrc,70,40\n", "injuries.csv": b"01-50,Cracked rib\n"}

    async def set_up(before, who):
        server.go_to("a-step")
        if before:
            await server.play(before.format(who=who))
        assert not refusals, before

    for line, allowed, before in WALK:
        # A refusal changes nothing, so those who are refused share a channel with the first who is not.
        first, *others = sorted(allowed) or ["gm"]
        await set_up(before, first)
        for who in sorted(EVERYONE - allowed):
            await server.refuses(who, line, "")
            assert line.startswith(("/say", "/undo")) or refusals, (who, line)  # these refuse with their own cards
            refusals.clear()
        for who in sorted(allowed):
            if who in others:
                await set_up(before, who)
            await server.say(who, line)
            assert not refusals, (who, line)
