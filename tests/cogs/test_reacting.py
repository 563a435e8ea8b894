"""Ready, Protect and reactions, through the real bot."""


async def test_an_archer_stops_a_charge_in_quad_by_taps(server):
    await server.play("""
        gm: /encounter new system:quad distance:70
        ann: /join character:Hunter initiative:20
        gm: /gm add foe:Goblin initiative:10
        gm: /gm add foe:Ogre initiative:5
        gm: /gm effect target:Hunter name:Keen modifier:9
        gm: /encounter begin
    """)
    await server.tap("ann", "More")
    menu = await server.tap("ann", "Ready")
    menu = await server.pick("ann", "When an enemy comes near", menu.card)
    assert "Hunter readies an attack" in await server.pick("ann", "Attack any enemy", menu.card)
    charge = await server.tap("gm", "Move toward Hunter")
    assert "Goblin moves 20 ft" in charge and "Hunter shoots Goblin" in charge
    goblin = await server.fighter("Goblin")
    assert (goblin.standing, goblin.position, await server.up()) == (False, 50, ["Ogre"])


async def test_a_question_and_a_now_outlive_a_restart_and_a_hidden_fighters_now_is_only_in_the_panel(server):
    readied = await server.play("""
        gm: /encounter new system:quint
        gm: /encounter settings trust:full
        ann: /join character:Duellist initiative:20
        gm: /gm add foe:Troll initiative:15 hidden:True
        gm: /gm add foe:Town Guard initiative:10
        gm: /encounter begin
        ann: /ready when:the bell rings target:Town Guard
    """)
    assert "Now: Duellist's attack" in readied.labels
    hidden = await server.say("gm", "/ready when:she turns by:Troll")
    assert "Troll" not in hidden.public and not any("Troll" in label for label in hidden.labels if "Now" in label)
    asked = await server.say("gm", "/attack target:Duellist rolled:10 40 8")
    assert asked.pings == ["ann"] and asked.labels[:2] == ["Parry", "Decline"] and "Damage" not in asked
    await server.restart()
    await server.refuses("ann", "tap Now", "Duellist's answer")
    assert "Duellist fends off Town Guard" in await server.tap("ann", "Parry", asked.card)
    await server.refuses("ann", "tap Now", "no longer holds")


async def test_the_party_remembers_how_a_reaction_is_set(server):
    await server.play("""
        gm: /encounter new system:quint
        ann: /join character:Duellist initiative:20
        gm: /gm add foe:Town Guard initiative:10
        gm: /encounter begin
        ann: tap More
    """)
    menu = await server.tap("ann", "Reactions")
    assert (await server.pick("ann", "Parry: always", menu.card)).private
    attacked = await server.play("""
        gm: /encounter end
        gm: /encounter new system:quint carry:True
        gm: /gm add foe:Town Guard initiative:99
        gm: /encounter begin
        gm: /attack target:Duellist rolled:10 40 8
    """)
    assert "Duellist uses Parry" in attacked and "fends off" in attacked
