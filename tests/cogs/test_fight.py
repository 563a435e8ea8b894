"""/fight, the setup card's menus, the ways to join, and a player's undo."""

from bot.demo.stage import controls_of
from tests.support.forms import send_form


async def names(server):
    return sorted(fighter.name for fighter in (await server.encounter()).fight.fighters)


def menu_of(shown):
    return shown.result.response.message


def seen_by(server, who):
    return str([(m.content, [embed.to_dict() for embed in m.embeds]) for m in server.stage.history(who)])


def offered(card):
    return [option.label for control in controls_of(card) for option in getattr(control, "options", ())]


async def test_a_channel_learns_its_game_and_party_and_then_one_line_starts_a_fight(server):
    games = await server.say("gm", "/fight foes:2 guards pace:post")
    await server.restart()
    guards = await server.pick("gm", "The quint game", games.card)
    assert games.private and guards.private and await server.encounter() is None
    opened = await server.pick("gm", "Town Guard", guards.card)
    assert {"Join", "Begin", "Add foes", "Ambush"} <= set(opened.labels)
    await server.play("""
        ann: /join character:Warden
        gm: /gm damage target:Warden amount:6
        gm: /encounter end
    """)
    await server.refuses("gm", "/fight foes:a knight and 2 snarks", "“snarks”")
    assert await server.suggest("gm", "fight", "foes", "knight and 2 hidden tro") == ["knight and 2 hidden Troll"]

    begun = await server.say("gm", "/fight foes:two knights")
    encounter = await server.encounter()
    assert "30/36" in begun.public and "The fight begins" in begun.public and len(begun.messages) == 1
    assert encounter.table.settings.order == "blocks" and begun.pings
    await server.restart()
    assert not (await server.wait(60)).messages  # both of its steps count as shown

    await server.refuses("ann", "/fight foes:troll", "already has a fight")
    await server.refuses("gm", "/fight foes:a hidden troll", "already has a fight")
    assert "Troll" not in (await server.tap("gm", "Bring them in")).public
    assert await names(server) == ["Knight 1", "Knight 2", "Troll", "Warden"]
    assert "Ambush" in (await server.play("gm: /undo\ngm: /undo")).labels

    await server.play("gm: /encounter end\ngm: /encounter new carry:true")
    assert await names(server) == ["Warden"]
    await server.play("gm: /encounter end\nbea: /fight foes:troll")
    assert (await server.encounter()).fight.phase == "setup"  # the party is not hers


async def test_what_was_typed_and_picked_outlives_restarts_and_counts_once(server):
    asked = await server.say("gm", "/fight foes:2 guards, knights, a hidden guard system:quint name:The *Gate*")
    for answer in ("Town Guard", "3 × Knight", "Elite Guard"):
        await server.restart()
        asked = await server.pick("gm", answer, asked.card)
    assert await names(server) == ["Elite Guard", "Knight 1", "Knight 2", "Knight 3", "Town Guard 1", "Town Guard 2"]
    assert (await server.encounter()).fight.name == "The *Gate*"

    offer = await server.say("gm", "/fight foes:d1+1 trolls")
    await server.restart()
    assert "2 × Troll · 1 (d1) + 1" in (await server.tap("gm", "Bring them in", offer.card)).public
    assert "counts once. If it was undone" in await server.tap("gm", "Bring them in", offer.card)
    assert (await names(server))[-3:] == ["Town Guard 2", "Troll 1", "Troll 2"]


async def test_dice_for_hidden_foes_are_a_secret(server):
    opened = await server.say("gm", "/fight foes:1d4 hidden wolves system:quad")
    assert f"{len(await names(server))} × Wolf" in opened
    await server.wait(30)
    assert "Wolf" not in seen_by(server, "ann")


async def test_an_ended_fights_log_is_whole(server):
    await server.skirmish()
    assert "so far" in await server.say("gm", "/encounter log")
    await server.say("gm", "/encounter end")
    assert "The whole fight" in await server.say("gm", "/encounter log")
    assert "The whole story" in await server.say("gm", "/encounter log format:story")


async def test_a_plan_says_its_game_and_neither_it_nor_a_hidden_foe_is_named_in_public(server):
    await server.say("gm", "/plan add plan:Toll Gate system:quad foe:Bandit count:2")
    opened = await server.say("gm", "/fight foes:the toll gate, a hidden bear")
    assert opened.result.response.ephemeral and await names(server) == ["Bandit 1", "Bandit 2", "Bear"]
    public = opened.public + (await server.wait(30)).public
    assert "Bandit 2" in public and "Bear" not in public and "Toll" not in public


async def test_a_gm_sets_up_an_ambush_by_taps(server):
    await server.play("gm: /fight system:5e\nann: /join character:Rogue\nbea: /join character:Wizard")
    await server.refuses("ann", "tap Add foes", "Only this fight's GM")
    await server.refuses("ann", "tap Ambush", "Only this fight's GM")
    menu = menu_of(await server.tap("gm", "Add foes"))
    assert offered(menu)[:2] == ["Goblin", "Bandit"]
    once = await server.pick("gm", "Goblin", menu)
    await server.restart()
    added = await server.pick("gm", "Goblin", menu_of(once))
    assert "2 × Goblin" in added and "Goblin 2 joins" in added.public and menu_of(added).id == menu.id

    await server.tap("gm", "Add them hidden")
    found = await send_form(server, "gm", await server.tap("gm", "Search"), search="undead 1/4")
    assert offered(menu_of(found)) == ["Skeleton", "Zombie"]
    await server.pick("gm", "Zombie", menu_of(found))
    await server.tap("gm", "Add them in sight")
    which = await send_form(server, "gm", await server.tap("gm", "Type a list"), foes="orc, 2 bears")
    await server.pick("gm", "Brown Bear", which.card)
    assert await names(server) == [
        *("Brown Bear 1", "Brown Bear 2", "Goblin", "Goblin 2", "Orc", "Rogue", "Wizard", "Zombie")
    ]

    card = (await server.tap("gm", "Ambush")).card
    [who] = controls_of(card)
    sprung = await server.watch(server.stage.person("gm").select(card, ["foes", "Rogue"], custom_id=who.custom_id))
    assert "Rogue saw it coming" in sprung.public and "Zombie" not in seen_by(server, "ann")
    fight = (await server.encounter()).fight
    assert [fighter.name for fighter in fight.fighters if fight.is_surprised(fighter)] == ["Wizard"]


async def test_a_foe_is_made_up_and_players_come_by_every_way(server):
    await server.play("gm: /fight system:quint\ngm: tap Add foes")
    form = await server.tap("gm", "Make one up")
    await send_form(server, "gm", form, name="Cultist x2", weapon="Kris, 45, 1, P", dp="11")
    assert (await server.fighter("Cultist 2")).life == 11
    assert "Cultist 2 joins" in seen_by(server, "ann") and "Kris" not in seen_by(server, "ann")
    assert "no sheets" in await server.say("gm", "/character list")

    await send_form(server, "ann", await server.play("ann: tap Join\nann: tap Rename"), name="Kit", which="Mage")
    await server.play("bea: /join character:Warden\ngm: /gm damage target:Warden amount:6")
    form = await server.play("bea: tap Join\nbea: tap Rename")
    assert "already called Kit" in await send_form(server, "bea", form, name="kit")
    await send_form(server, "bea", await server.tap("bea", "Fix it"), name="Bran")
    assert (await server.fighter("Bran")).life == 30 and (await server.fighter("Kit")).sheet.spell("Ember")
    sheets = await server.say("bea", "/character list")
    assert "Bran" in sheets and "kit" not in sheets

    assert "Make my own" in (await server.tap("cy", "Join")).labels
    assert "Join" not in (await server.say("cy", "/character quad name:Wren")).labels
    saved = await server.say("cy", "/character quint name:Zed dx:15 ag:15 st:15 dp:30")
    assert "Zed joins" in (await server.tap("cy", "Join", saved.card)).public
    assert "Join" not in (await server.say("cy", "/character show name:Zed")).labels


async def test_a_player_takes_back_a_pass_and_asks_for_an_attack_across_restarts(server):
    await server.skirmish()
    assert "A player took back Aria's" in (await server.play("ann: /pass\nann: /undo")).public
    await server.say("ann", "/attack target:Orc")
    assert not (await server.say("cy", "/undo")).labels
    await server.refuses("ann", "/undo", "rolled no die")
    await server.restart()
    asked = await server.tap("ann", "Ask the GM")
    assert asked.pings == ["gm"] and asked.labels == ["Allow"] and "Aria's attack" in asked.public
    await server.refuses("ann", "tap Allow", "Only this fight's GM")
    await server.restart()
    await server.tap("gm", "Allow")
    assert await server.up() == ["Aria"]


async def test_between_fights_a_player_takes_back_their_own_spell(server):
    await server.play("""
        gm: /fight system:quad
        ann: /join character:Priest
        gm: /encounter end
        ann: /cast spell:Blessing target:Priest
    """)
    assert "took back Priest's spell" in await server.say("ann", "/undo")
    assert (await server.encounter()).fight.phase == "ended"


async def test_the_menu_leads_with_the_foes_of_earlier_fights_and_its_hiding_covers_a_typed_list(server):
    await server.play("""
        gm: /fight system:5e foes:zombie
        gm: /gm add foe:Orc side:party
        gm: /encounter end
        gm: /encounter new system:5e
        gm: /gm add foe:Skeleton
    """)
    await server.say("gm", "/encounter status")
    assert offered(menu_of(await server.tap("gm", "Add foes")))[:2] == ["Zombie", "Goblin"]
    await server.tap("gm", "Add them hidden")
    await send_form(server, "gm", await server.tap("gm", "Type a list"), foes="goblin")
    assert (await server.fighter("Goblin")).hidden


async def test_a_foe_of_the_channels_game_wins_over_a_plan_of_its_name_and_a_player_brings_no_more(server):
    await server.play("""
        gm: /plan add plan:Troll system:quad foe:Bandit
        gm: /encounter new system:quint
        gm: /encounter end
        gm: /fight foes:troll
    """)
    assert ((await server.encounter()).fight.system, await names(server)) == ("quint", ["Troll"])
    await server.refuses("ann", "/fight foes:troll", "already")
