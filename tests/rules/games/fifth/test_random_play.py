"""Random commands in random fights: each is done or refused, and leaves a fight that can be shown and stored."""

import os
from contextlib import suppress
from random import Random

import pytest

from rules.actions.casting import Cast, CastAgain, Dismiss
from rules.actions.deeds import Act, Attack, Engage, Hold, Leave, Pass
from rules.actions.gm import Afflict, Cure, Damage, Heal, PlayNpcs, Remove, Set, Skip
from rules.actions.history import Rewind
from rules.actions.mapping import LayMap
from rules.actions.moving import Walk
from rules.actions.orders import GiveOrder
from rules.embeds.cards import result_card
from rules.files.codec import ENTRY
from rules.files.fights import read_fight, write_fight
from rules.games.fifth import library, stock
from rules.games.fifth.actions import Escape, RollSave
from rules.games.fifth.model import terms
from rules.model.events import LifeChanged
from rules.model.table import Order
from rules.refusal import Refusal
from tests.support.fifth import FIFTH, Fight

FIGHTS = int(os.environ.get("QUINTAIN_RANDOM_FIGHTS", "12"))
STEPS = 60


def some_action(game, random):
    pick = random.choice
    one, other = pick(game.fight.fighters), pick(game.fight.fighters)
    up = pick(game.fight.up or [one])
    automated = [name for name, power in library.spells().items() if power.automated != "no"]
    square = f"{pick('ABCDEFGH')}{random.randint(1, 8)}"
    own = pick([spell.name for spell in up.sheet.spells] or automated)
    return pick(
        [
            *(Engage(by=up.name), PlayNpcs(), Pass(by=up.name), CastAgain(), Cast(spell=own, by=up.name)) * 2,
            Attack(target=other.name, weapon=pick([*(arm.name for arm in up.sheet.weapons), "unarmed"]), by=up.name),
            Attack(target=other.name, by=one.name, free=True, improvised=pick([None, "stone"])),
            Cast(spell=pick(automated), target=other.name, by=one.name, options={"free": True}),
            Cast(spell=pick(automated), by=up.name, options=pick([{"at": square}, {"level": 3}, {}])),
            Cast(spell=pick([spell.name for spell in one.sheet.spells] or automated), target=other.name, by=one.name),
            Act(what=pick(["Dodge", "dash", "Disengage", "help", "stand up", "sings"])),
            *(Walk(to=square), Walk(away_from=other.name), Escape(), Dismiss(by=one.name), Hold(), Skip(), Rewind()),
            RollSave(ability=pick([None, None, "dex"]), dc=12, by=pick([up.name, "party"])),
            Afflict(
                target=one.name, name=pick(FIFTH.effect_names), rounds=pick([None, 1]), hidden=random.random() < 0.2
            ),
            Cure(target=one.name, name=one.effects[0].name if one.effects else "Prone"),
            Damage(target=one.name, amount="4d8", damage_type=pick(terms.DAMAGE_TYPES)),
            Heal(target=one.name, amount="2d8", temporary=pick([True, False])),
            GiveOrder(order=pick([Order(action="attack"), Order(action="cast", spell=own)]), by=one.name),
            pick([Set(target=one.name, hidden=not one.hidden), Leave(by=one.name), Remove(target=one.name)]),
        ]
    )


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_random_commands_break_nothing(seed):
    random = Random(seed)
    foes = [sheet.name for sheet in random.sample(stock.monsters(), 3)]
    game = Fight(*random.sample(list(FIFTH.ready_made), 4), *foes, seed=seed, begin=False)
    if seed % 2:
        game.do(LayMap(width=12, height=12))
    game.set(autopilot=seed % 3 == 0, order="blocks" if seed % 5 == 0 else "strict").begin()
    for _ in range(STEPS):
        if not game.fight.fighters or game.fight.phase == "setup":
            return
        with suppress(Refusal):
            entry = game.do(some_action(game, random))
            assert len(result_card(game.encounter, entry, 0).embed) <= 6_000
            assert ENTRY.load(ENTRY.dump(entry)) == entry
            assert all(event.amount >= 0 for event in entry.events if isinstance(event, LifeChanged))
        for fighter in game.fight.fighters:
            assert 0 <= fighter.life <= fighter.max_life
            assert fighter.has_left or (fighter.status == "up") == (fighter.life > 0)
        assert game.fight.up or game.fight.phase == "setup" or not game.fight.standing_sides
    again = read_fight(write_fight(game.encounter)).fight
    assert [(f.kit, f.effects) for f in again.fighters] == [(f.kit, f.effects) for f in game.fight.fighters]
