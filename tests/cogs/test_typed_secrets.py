"""Anyone can open the options of a command whose first answer is public."""

import pytest

from tests.support.sent import is_private


async def lurking(server):
    await server.skirmish()
    await server.say("gm", "/gm add foe:Knight name:Lurker side:cabal hidden:true initiative:1")
    await server.say("gm", "/gm effect target:Aria name:Muddy")


@pytest.mark.parametrize(
    "line",
    [
        "/gm add foe:Troll name:Old Beggar",
        "/gm cure target:Aria, Lurker name:Muddy",
        "/gm cure target:Aria, lur name:Muddy",
        "/gm cure target:Aria, cabal name:Muddy",
    ],
)
async def test_options_that_give_a_secret_away_are_answered_in_private_and_posted_apart(server, line):
    await lurking(server)
    shown = await server.say("gm", line)
    assert is_private(shown.messages[0]) and not shown.result.followups
    assert shown.public and not any(secret in shown.public for secret in ("Troll", "Lurker", "cabal"))


async def test_a_players_lucky_guess_is_answered_like_any_other(server):
    await lurking(server)
    assert not is_private((await server.say("ann", "/act what:looks for a Lurker")).messages[0])


async def test_the_gm_is_told_of_a_hidden_target_that_a_spell_leaves_out(server):
    await lurking(server)
    shown = await server.say("gm", "/cast spell:Fire target:Orc, Lurker damage:3")
    assert "Lurker is hidden, so the spell leaves them out" in shown and "Lurker" not in shown.public


async def test_undoing_a_secret_step_tells_the_gm_what_it_was(server):
    await lurking(server)
    await server.say("gm", "/gm damage target:Lurker amount:3")
    shown = await server.say("gm", "/undo")
    assert "undid the damage, which concerned Lurker" in shown and "55/55" in shown
    assert "Lurker" not in shown.public and "damage" not in shown.public


async def test_an_import_says_what_it_opened(server):
    await lurking(server)
    server.files["fight.json"] = (await server.say("gm", "/encounter export")).file
    server.go_to("elsewhere")
    shown = await server.say("gm", "/encounter import file:fight.json")
    assert is_private(shown.messages[0]) and "Lurker" in shown and "Lurker" not in shown.public
