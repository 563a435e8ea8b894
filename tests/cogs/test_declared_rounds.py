"""Declared rounds, through the real bot."""

from tests.support.forms import send_form
from tests.support.game import DAY


async def declaring(server):
    await server.skirmish("pace:declared")
    return await server.say("gm", "/encounter settings autopilot:true")


def round_cards(server):
    """What each now says, the oldest first."""
    embeds = (message.embeds[0] for message in server.stage.channel.history() if message.embeds)
    cards = (embed for embed in embeds if not (embed.author.name or embed.title))
    return [embed.description for embed in cards if embed.description.removeprefix("✍️ ").startswith("**Quint")]


async def test_a_round_is_sealed_edited_in_place_and_told_as_one_story(server):
    opening = await server.skirmish("pace:declared")
    assert opening.pings == ["ann", "bea", "gm"] and "Resolve" in opening.labels
    assert "Waiting for **Aria**, **Borin** and **the GM**" in round_cards(server)[-1]

    receipt = await send_form(server, "bea", await server.tap("bea", "Narrate"), words="The floor shakes.")
    assert receipt.private and "The floor shakes." in receipt and "Borin attacks Orc" in receipt
    assert "Declared: Borin" in round_cards(server)[-1] and len(round_cards(server)) == 1
    assert (await server.export())["turn"] == ["Aria", "Orc", "Wolf"]
    for line in ("/orders show", "/recap", "/encounter status", "/encounter log", "/encounter log format:story"):
        shown = await server.say("ann", line)
        assert "shakes" not in shown.text + str(shown.files) and "Borin attacks" not in shown.text + str(shown.files)
    assert "shakes" not in await server.tap("ann", "More") and "shakes" in await server.tap("gm", "More")

    await server.restart()
    assert "Orc's turn" in await server.tap("gm", "My turn")
    assert "Next, Wolf" in await server.tap("gm", "Attack Aria")
    assert (await server.tap("gm", "Autoplay NPCs")).private
    assert "Declared: Borin and the GM" in round_cards(server)[-1]
    played = await server.say("ann", "/attack target:Wolf say:Light splits the dark.")
    assert played.public.index("Light splits") < played.public.index("floor shakes") < played.public.index("Quint 2")
    assert played.pings == ["ann", "bea", "gm"] and "Show the rolls" in played.labels
    assert round_cards(server)[0] == "**Quint 1**"

    undone = await server.say("gm", "/undo")
    assert "undid the round" in undone and "Resolve" in undone.labels and not undone.pings
    assert "Your move, as GM" in await server.say("gm", "/myturns")
    await server.refuses("ann", "tap Resolve", "GM")
    assert "floor shakes" in (await server.tap("gm", "Resolve")).public


async def test_deadlines_carry_on_for_a_vanished_player_and_for_the_gm(server):
    await declaring(server)
    await server.say("gm", "/notify dm:true")
    await server.say("ann", "/act what:topples the brazier")
    await server.restart()
    assert (await server.wait(DAY * 3 / 4 + 60)).pings == ["bea"]
    stopped = await server.wait(DAY / 4)
    assert stopped.pings == ["gm"] and {"Carry on", "Rule on it"} <= set(stopped.labels)
    assert "to be ruled on" in stopped and "tap Carry on" in await server.say("gm", "/myturns")
    await server.wait(DAY * 3 / 4 + 60)
    played = await server.wait(DAY / 4)
    assert "Borin takes Defend Only" in played and played.pings == ["ann", "bea"]


async def test_a_move_and_a_blow_are_declared_by_taps_and_can_be_taken_back(server):
    await server.play("""
        gm: /fight foes:bandit system:quad pace:declared
        gm: /map new width:10 height:10
        gm: /gm set target:Bandit square:D1 initiative:1
        ann: /character quad name:Aria life:20 weapon:Long Sword
        ann: /join square:A1 initiative:9
        gm: /encounter begin
    """)
    moved = await server.tap("ann", "Move toward Bandit")
    assert moved.private and "not in yet" in moved and moved.labels[0] == "Attack Bandit"
    assert "Aria attacks Bandit" in await server.tap("ann", "Attack Bandit")
    assert "Taken back" in await server.tap("ann", "Start again")
    assert (await server.export())["turn"] == ["Aria", "Bandit"]
    await server.say("ann", "/move to:C1")
    await server.say("ann", "/attack target:Bandit")
    assert (await server.fighter("Aria")).square == "A1"
    assert "Aria moves to C1" in (await server.tap("gm", "Resolve")).public


async def test_one_fighters_orders_stay_theirs_alone_on_the_next_page(server):
    await server.skirmish("pace:declared")
    await server.say("bea", "/act what:bars the door")
    await send_form(server, "ann", await server.tap("ann", "Narrate"), words="`" * 1_990)
    await server.say("gm", "/orders show by:Aria")
    turned = await server.tap("gm", "Next page")
    assert "Aria attacks" in turned and "Borin" not in turned
