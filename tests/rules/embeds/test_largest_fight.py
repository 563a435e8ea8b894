"""The largest fight allowed, with the longest and most awkward names."""

import pytest

from rules import limits
from rules.actions.gm import Afflict, Damage, PlayNpcs, Skip
from rules.actions.lifecycle import Begin, End
from rules.actions.table import AppointGm
from rules.actions.timers import CarryOn
from rules.core.view import view
from rules.embeds.by_post import turns_pages
from rules.embeds.cards import entry_pages, result_card
from rules.embeds.sheet_cards import saved_card, sheet_list
from rules.embeds.status import status_pages, tracker
from rules.files.fights import read_fight, write_fight
from rules.games.registry import SYSTEMS
from rules.wording.text import plain
from tests.support.game import GM, Game, armed, quint
from tests.support.limits import as_sent, assert_fits

FIRST_USER = 2**62


def long_name(number, filler):
    return f"{number:03}".rjust(limits.NAME, filler)


def to_the_end(game, *actions):
    for action in actions:
        yield action
        while game.table.unfinished:
            yield CarryOn()


@pytest.mark.parametrize(("key", "filler", "players"), [("quad", "*", 99), ("quint", "🐉", 50), ("quint", "_", 1)])
def test_every_card_fits_and_paging_leaves_nobody_out(key, filler, players):
    system, game = SYSTEMS[key], Game(key, name=long_name(0, filler), pace="post")
    for number in range(1, limits.GMS):
        game.do(AppointGm(member=FIRST_USER - number))
    for number in range(limits.FIGHTERS):
        sheet = system.ready_made[0].but(name=long_name(number, filler), life=limits.LIFE)
        game.add(sheet, FIRST_USER + number if number < players else None)
    hexes = [Afflict(target="party, foes", name=long_name(n, filler), damage="2d4", rounds=99) for n in range(20)]
    for action in to_the_end(game, *hexes, Begin(), Damage(target="party", amount="9d6"), Skip(), PlayNpcs(), End()):
        entry = game.do(action)
        if action in hexes[1:]:
            continue
        encounter, seen = game.encounter, view(game.encounter, GM)
        card, pages = result_card(encounter, entry, 0), status_pages(encounter, seen, 0)
        rolls = entry_pages(encounter, entry, seen)
        for shown in (card, tracker(encounter, 0)[0], *pages, *rolls, *turns_pages([encounter], GM)):
            assert_fits(shown, encounter)
        everyone, called = "".join(page.description for page in pages), "".join([card.content or "", *card.further])
        assert all(plain(name) in everyone for name in game.order)
        assert all(f"<@{user}>" in called for user in entry.pings)
        assert len(rolls) == 1 or any(words in str(as_sent(card)) for words in ("Read it all", "Show the rolls"))
    assert len(read_fight(write_fight(game.encounter)).fight.fighters) == limits.FIGHTERS


def test_the_largest_sheets_fit():
    sheet = quint(long_name(0, "*"))
    for number in range(limits.WEAPONS):
        sheet = armed(sheet, long_name(number, "_"), rank=999, db=-999, ha=999, unfamiliar=True)
    for shown in (saved_card(quint("Ada"), sheet), *sheet_list([sheet] * limits.SHEETS)):
        assert_fits(shown)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**Bo** _x_ ||s||", r"\*\*Bo\*\* \_x\_ \|\|s\|\|"),
        ("@everyone <@1>", r"\@everyone \<\@1>"),
        ("[a](https://b.c)", r"\[a\](https\://b.c)"),
        ("# Big", r"\# Big"),
    ],
)
def test_users_text_stays_text(typed, shown):
    assert plain(typed) == shown
