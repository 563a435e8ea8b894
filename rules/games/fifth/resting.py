"""Long and short rests, and hit dice."""

from rules import limits
from rules.actions.base import Action
from rules.core import effects, harm
from rules.core.play import Play, who
from rules.dice import Part, Parts, nonzero, rolled
from rules.games.fifth.classes.levelling import pact_slots
from rules.games.fifth.combat import active, economy, pools, turn, wounds
from rules.games.fifth.combat.state import (
    change_kit,
    change_mark,
    change_turn,
    is_dying,
    kit_of,
    marks_on,
    remark,
    sheet_of,
    spend_slot,
)
from rules.games.fifth.model.grants import RegainSlot
from rules.games.fifth.model.kit import FifthKit, Turn
from rules.games.fifth.model.terms import ordinal
from rules.model.fight import Fighter
from rules.model.party_events import UsesRestored
from rules.model.rule import AddDie, Endure
from rules.parsing.names import key
from rules.refusal import Refusal


def hit_dice_left(fighter: Fighter) -> int:
    return max(0, sheet_of(fighter).level - kit_of(fighter).hit_dice)


def may_spend(fighter: Fighter) -> bool:
    wounded = fighter.status != "dead" and fighter.life < fighter.max_life
    return kit_of(fighter).resting and wounded and hit_dice_left(fighter) > 0


def rest(play: Play, fighter: Fighter, kind: str, healing: Parts | None) -> None:
    """The dying first live or die, unless the GM's own amount heals them."""
    while healing is None and is_dying(play.current(fighter)):
        wounds.death_save(play, play.current(fighter))
    if (fighter := play.current(fighter)).status != "dead":
        (_short_rest if kind == "short" else _long_rest)(play, fighter, healing)


def _short_rest(play: Play, fighter: Fighter, healing: Parts | None) -> None:
    back = {key(spell.name) for spell in sheet_of(fighter).spells if spell.power.short_rest}
    known = sheet_of(fighter).features.pools
    back |= {key(pool.name) for pool in known.values() if pool.rest == "short"}
    back |= {key(e.rule.pool) for e in active.every(fighter, Endure, "falling") if e.rule.pool not in known}
    play.change(fighter, spent={name: count for name, count in fighter.spent.items() if name not in back})
    change_kit(play, fighter, resting=True, turn=Turn())
    for name in (pool.name for pool in known.values() if pool.shown and key(pool.name) in back):
        if count := pools.spent(fighter, name):
            play.emit(remark(fighter, "regained", name, count))
    turn.regain(play, play.current(fighter), "short rest")
    _recover_slots(play, play.current(fighter))
    if healing is not None:
        harm.heal(play, fighter, healing)
    if (fighter := play.current(fighter)).life < fighter.max_life:
        play.emit(remark(fighter, "hit dice", f"d{sheet_of(fighter).resting_die}", hit_dice_left(fighter)))


def _recover_slots(play: Play, fighter: Fighter) -> None:
    """A warlock's all come back, and others as far as a pool allows, the highest first."""
    for level, count in enumerate(pact_slots(sheet_of(fighter).classes), 1):
        for _ in range(min(count, sum(kit_of(fighter).slots[level - 1 : level]))):
            spend_slot(play, fighter, level, -1)
            play.emit(remark(fighter, "slot regained", f"{ordinal(level)}-level slot"))
    for recovery in active.find(fighter, RegainSlot, "short rest"):
        rule = recovery.rule
        while levels := pools.slots_to_trade(now := play.current(fighter), rule, economy.slots_left(now)):
            spend_slot(play, fighter, levels[-1], -1)
            pools.spend(play, fighter, rule.pool, rule.prices[levels[-1] - 1])
            play.emit(remark(fighter, "slot regained", f"{ordinal(levels[-1])}-level slot, by {recovery.name}"))


def _song(play: Play, fighter: Fighter) -> Parts:
    """What a friend adds to the first hit die of a rest."""
    friends = (friend for friend in play.fight.fighters if friend.side == fighter.side and friend.standing)
    song = max(
        (s for f in friends for s in active.find(f, AddDie, "hit die")), key=lambda s: s.rule.sides, default=None
    )
    if song is None or song.name in kit_of(fighter).turn.used:
        return ()
    change_turn(play, fighter, used=(song.name,))
    return (Part(f"d{song.rule.sides}, {song.name}", play.dice.roll(song.rule.sides)),)


def _long_rest(play: Play, fighter: Fighter, healing: Parts | None) -> None:
    kit, used = kit_of(fighter), fighter.spent
    spells = [effect for effect, mark in marks_on(fighter) if mark.slot is not None or mark.degree == 1]
    effects.end(play, fighter, spells.__contains__)
    for effect, mark in marks_on(play.current(fighter)):
        if mark.degree:
            change_mark(play, fighter, effect, mark.but(degree=mark.degree - 1))
            play.emit(remark(fighter, "eased", number=mark.degree - 1))
    most = max(1, min(limits.LIFE, fighter.max_life + kit.drained - kit.aided))
    fresh = FifthKit(hit_dice=max(0, kit.hit_dice - max(1, sheet_of(fighter).level // 2)))
    fighter = play.change(fighter, kit=fresh, spent={}, max_life=most, life=min(fighter.life, most))
    if fighter.life < most:
        harm.heal(play, fighter, (Part("", most - fighter.life),) if healing is None else healing)
    if used or any(kit.slots) or kit.resisted:
        play.emit(UsesRestored(who=who(fighter)))


class SpendHitDie(Action):
    """For the worst wounded of the tapper's own characters. A GM's tap also serves the party's NPCs, then anyone."""

    verb = "hit die"
    phases = ("setup", "between")

    def perform(self, play: Play) -> None:
        seen = play.view
        ready = [f for f in seen.fighters if may_spend(f) and (f.player == seen.viewer or seen.is_gm)]
        ready = [fighter for fighter in ready if fighter.id not in play.table.lent]
        if not ready:
            raise Refusal("You have no wounded character with a hit die left in this rest. A long /rest restores them.")
        fighter = min(ready, key=lambda f: (f.player != seen.viewer, f.player is not None, f.life / f.max_life))
        play.doer, sheet = fighter, sheet_of(fighter)
        parts = rolled(play.dice, sheet.resting_die), *nonzero(sheet.modifier("con"))
        harm.heal(play, fighter, parts + _song(play, fighter))
        fighter = change_kit(play, fighter, hit_dice=kit_of(fighter).hit_dice + 1)
        play.emit(remark(fighter, "hit dice", f"d{sheet.resting_die}", hit_dice_left(fighter)))
