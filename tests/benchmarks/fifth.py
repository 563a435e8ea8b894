"""The game `5e`: its library's size, autocomplete, and an attack beside the quint game's. It measures CPU time."""

import statistics
import time
import tracemalloc

from rules import engine
from rules.actions.arrivals import sheets_on_offer
from rules.actions.deeds import Attack
from rules.core.play import Actor
from rules.embeds.cards import result_card
from rules.files.codec import ENCOUNTER, ENTRY, FIGHT
from rules.games.fifth import library, stock
from rules.games.fifth.model.sheet import FifthSheet
from rules.model.training import Training
from rules.parsing.names import suggest
from tests.benchmarks.aims import finish, report
from tests.support.fifth import FIFTH, Fight, hero, taught
from tests.support.game import GM, Game, quint, seeded, statblock


def cost(work, times):
    start = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - start) / times


def the_library():
    untouched = not (stock.monsters.cache_info().currsize or library.spells.cache_info().currsize)
    report("the library before its first use", "unread" if untouched else "read", untouched, "unread")
    seconds = cost(lambda: (stock.monsters(), library.spells(), library.weapons()), 1)
    report("its first use", f"{seconds * 1e3:.0f} ms", seconds < 0.25, "under 250 ms")
    for loader in (stock.monsters, library.spells, library.weapons):
        loader.cache_clear()
    tracemalloc.start()
    stock.monsters(), library.spells(), library.weapons()
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    report("its memory, at the peak of loading", f"{megabytes:.1f} MB", megabytes < 15, "under 15 MB")


def autocomplete():
    def foes(typed):
        return lambda: FIFTH.find_foes(typed, list(sheets_on_offer((), FIFTH.foes, "5e").values()))

    searches = [*map(foes, ("", "g", "dragon cr 10", "undead")), lambda: suggest("fire", library.spells())]
    slowest = max(cost(search, 30) for search in searches)
    report("the slowest autocomplete", f"{slowest * 1e3:.1f} ms", slowest < 0.01, "under 10 ms")


def an_attack():
    """All the work of one that depends on the game: the rules, what is stored, and the card."""

    def attacking(game):
        action, dice = Attack(target=game.order[-1]), seeded()

        def work():
            encounter, entry, _ = engine.apply(game.encounter, action, Actor(GM), dice, 0)
            ENCOUNTER.dump(encounter), FIGHT.dump(encounter.fight), ENTRY.dump(entry)
            result_card(encounter, entry, 0)

        return work

    def quint_fight(spells):
        game = Game("quint")
        for number in range(4):
            sheet = quint(f"Hero {number}", weapon="Sword", rank=3)
            for spell in range(spells):
                sheet = taught(sheet, f"Spell {spell}", damage="1d6", uses=2)
            game.add(sheet, 200 + number)
        return game.add(statblock("Orc"), count=4).begin()

    classes = [
        FifthSheet.from_training(name, Training(name, 5)) for name in ("Barbarian", "Paladin", "Rogue", "Wizard")
    ]
    parties = {
        "an attack": [hero(f"Hero {n}") for n in range(4)],
        "a barbarian's, beside a card with as many spells as they have features": classes,
    }
    for what, party in parties.items():
        new, old = Fight(*party, *["Orc"] * 4), quint_fight(len(party[0].spells))
        pairs = [(cost(attacking(new), 300), cost(attacking(old), 300)) for _ in range(7)]
        ratio, mine = statistics.median(a / b for a, b in pairs), statistics.median(a for a, _ in pairs)
        report(what, f"{mine * 1e3:.2f} ms, {ratio:.2f}× the quint game's", ratio <= 1.5, "at most 1.5×")


if __name__ == "__main__":
    the_library()
    autocomplete()
    an_attack()
    finish()
