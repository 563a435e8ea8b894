"""Which stored fights bear on a party."""

import pytest

from db.parties import PartyReader
from db.saves import Save, Saver
from rules.core.fighters.party import PartyState
from rules.model.party import Link, Place
from tests.support.exports import without_origins
from tests.support.game import ANN, GM, skirmish
from tests.support.store import GUILD

FIGHT, HOME, THREAD = skirmish().begin().encounter, 70, 71


def fight_in(channel, phase="fighting", link=None, **table):
    fight, table = FIGHT.fight.but(phase=phase), FIGHT.table.but(link=link, **table)
    return FIGHT.but(id=channel, guild=GUILD, channel=channel, fight=fight, table=table)


async def reader_of(database, *fights):
    for fight in fights:
        await Saver(database).save(Save(None, fight.but(fight=FIGHT.fight, table=FIGHT.table), 0))
        await Saver(database).save(Save(FIGHT, fight.but(version=fight.version + 1), 50))
    return PartyReader(database, lambda _: None)


async def test_characters_are_busy_only_in_the_fights_that_draw_on_this_party(database):
    ours, theirs = (fight_in(channel, link=Link(home=home, claim="own")) for channel, home in ((72, HOME), (81, 80)))
    state = await (await reader_of(database, ours, theirs)).state(Place(THREAD, HOME), GM, "quint", None, None)
    assert [(fighter.name, channel) for fighter, channel in state.elsewhere] == [("Aria", 72), ("Borin", 72)]


@pytest.mark.parametrize(
    ("in_thread", "merged"),
    [
        (fight_in(THREAD, "ended"), [HOME, THREAD]),
        (fight_in(THREAD, "ended", Link(home=HOME)), [HOME]),
        (fight_in(THREAD, paused="gone"), [HOME]),
    ],
)
async def test_of_the_first_releases_fights_those_that_ended_are_merged_the_parents_first(database, in_thread, merged):
    reader = await reader_of(database, in_thread, fight_in(HOME, "ended"))
    found = await reader.ended_under_1_0(Place(THREAD, HOME))
    assert [(fight.channel, at) for fight, at in found] == [(channel, 50) for channel in merged]


@pytest.mark.parametrize(("claim", "vouched"), [("own", {(ANN, "aria")}), ("guest", set()), (None, {(ANN, "aria")})])
async def test_a_gms_other_fights_vouch_for_a_player_but_not_in_a_fight_of_copies(store, claim, vouched):
    await store.fight()
    here = fight_in(HOME, link=claim and Link(home=HOME, claim=claim))
    here = here.but(fight=without_origins(here.fight))
    state = PartyState(place=Place(HOME, HOME), user=GM, party=None if claim else here)
    reader = await reader_of(store.database)
    assert (await reader.with_sheets(state, here if claim else None)).joined == vouched
