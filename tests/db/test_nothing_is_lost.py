"""No sequence of commands loses a wound, an injury or a character, unless its card says so."""

import asyncio
import itertools
from collections import Counter
from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from db.migrations import open_database
from rules.actions.arrivals import AddFoes, Join
from rules.actions.deeds import Leave
from rules.actions.gm import Afflict, Cure, Damage, Heal, Remove, Set
from rules.actions.history import Rewind
from rules.actions.lifecycle import Begin, End
from rules.actions.party import Bring, Refresh, RemoveMember, Rest
from rules.files.fights import read_fight, write_fight
from rules.model.events import Rewound
from rules.refusal import Refusal
from tests.support.campaign import Room
from tests.support.game import ANN, BEA, GM, STRANGER, Game, statblock
from tests.support.store import Store

PLAYERS = {"Aria": ANN, "Borin": BEA}
PREPARED = read_fight(write_fight(Game("quint").add(statblock("Aria", dp=900), ANN).add(statblock("Orc")).encounter))
_injuries = itertools.count()

COMMANDS = {
    "open": lambda room, name: room.open(),
    "carry": lambda room, name: room.open(carry=True),
    "import": lambda room, name: room.open(opening=PREPARED.but(carry=name == "Aria")),
    "guest": lambda room, name: open_as_a_guest(room),
    "join": lambda room, name: room.do(Join(sheet=statblock(name, dp=900), side="heroes"), PLAYERS[name]),
    "bring": lambda room, name: room.do(Bring(), GM if name == "Aria" else BEA),
    "leave": lambda room, name: room.do(Leave(surrender=True), PLAYERS[name]),
    "take out": lambda room, name: room.do(Remove(target=name)),
    "add": lambda room, name: room.do(AddFoes(foe="Troll")),
    "begin": lambda room, name: room.do(Begin()),
    "wound": lambda room, name: room.do(Damage(target=name, amount="d6")),
    "injure": lambda room, name: room.do(Afflict(target=name, name=f"Scar #{next(_injuries)}.")),
    "heal": lambda room, name: room.do(Heal(target=name, amount="2")),
    "cure": lambda room, name: room.do(Cure(target=name, name="Scar")),
    "turn coat": lambda room, name: room.do(Set(target=name, side="foes")),
    "level": lambda room, name: room.save(PLAYERS[name], statblock(name, dp=800 + int(room.store.now) % 200)),
    "refresh": lambda room, name: room.do(Refresh(target=name)),
    "rest": lambda room, name: room.do(Rest(target=name, amount="1")),
    "remove": lambda room, name: room.do(RemoveMember(target=name)),
    "end": lambda room, name: room.do(End()),
    "undo": lambda room, name: room.do(Rewind()),
    "redo": lambda room, name: room.do(Rewind(redo=True)),
    "restart": lambda room, name: room.store.restart(),
}
_OFTEN = ["open", "carry", "join", "wound", "injure", "end", "undo", "undo", "leave"]
_STEP = [(command, where, name) for command in (*COMMANDS, *_OFTEN * 2) for where in (0, 0, 1) for name in PLAYERS]
# Drawn from a seed, since Hypothesis's own lists repeat themselves too much to get far into a campaign.
STEPS = st.integers(0, 2**32).map(lambda seed: Random(seed).choices(_STEP, k=100))


async def open_as_a_guest(room):
    return await room.open(STRANGER, carry=True) if await room.members() else None


async def possessions(rooms):
    """All that there is to lose, wherever it is kept. A member who has been brought is counted in their fight."""
    fights = [fight for room in rooms if (fight := await room.fight()) and not fight.closed]
    fights = [fight.fight for fight in fights if fight.table.link.claim != "guest"]
    afield = [f for fight in fights for f in (*fight.fighters, *fight.departed) if f.player]
    assert len({f.player for f in afield}) == len(afield), "a character is in two places"
    members = (await rooms[0].members()).values()
    found = Counter((member.sheet.name, "membership") for member in members)
    for character in (*afield, *(m for m in members if m.id not in {f.member for f in afield})):
        found[character.sheet.name, "wounds"] += character.max_life - character.life
        found.update((character.sheet.name, effect.name) for effect in character.effects)
    return found


def is_said(name, what, card):
    if f"{name} is removed from the party" in card:
        return True
    if f"{name} was a fresh copy, and replaces" in card:
        return what == "wounds" or what in card
    return f"{name} heals" in card if what == "wounds" else f"{name} is cured of {what}" in card


async def play(address, steps):
    store = Store(await open_database(address))
    try:
        home = Room(store)
        rooms, changes = (home, home.thread()), {}
        for command in ("open", "join", "wound", "injure", "end"):
            for name in PLAYERS if command not in ("open", "end") else [None]:
                done = await COMMANDS[command](home, name)
                changes[done.outcome.encounter.id, done.outcome.entry.number] = None
        for command, where, name in steps:
            before, done = await possessions(rooms), None
            with suppress(Refusal):
                done = await COMMANDS[command](rooms[where], name)
            after = await possessions(rooms)
            lost = before - after
            if done:
                encounter, entry, _ = done.outcome
                changes[encounter.id, entry.number] = lost, after - before
                if rewound := next((event for event in entry.events if isinstance(event, Rewound)), None):
                    # It may take only what the step that it names gave, or on a redo, took.
                    known = changes[encounter.id, rewound.entry]
                    lost = lost - known[not rewound.redo] if known else Counter()
            card = done.told(GM) if done else ""
            assert not [thing for thing in lost if not is_said(*thing, card)], (command, card)
    finally:
        await store.close()
        await store.database.close()


@settings(max_examples=settings.default.max_examples // 5)
@given(steps=STEPS)
def test_nothing_is_lost_unless_a_card_says_so(tmp_path, steps):
    asyncio.run(play(f"sqlite:///{tmp_path}/bot.db", steps))
