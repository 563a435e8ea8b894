"""Reactions that give defense or armour. The attack is tried with each, on the same dice, to see which would help."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from rules.core.play import Play
from rules.core.reactions import asking
from rules.dice.recorded import RecordedDice, Rolled
from rules.model.events import EffectBegan, Event, SpellCast, Working
from rules.model.fight import Fighter
from rules.model.spell import Spell
from rules.refusal import Refusal


class _Harm(NamedTuple):
    """What an attack did to someone. The lesser is the better."""

    died: bool
    lost: int
    effects: int


_UNHARMED = _Harm(False, 0, 0)


class _Attack:
    """One attack, which can be played again from its start with the same dice."""

    def __init__(self, play: Play, roll: Callable[[], None]) -> None:
        self._play, self._roll, self._start = play, roll, play.savepoint()
        self._entered: tuple[Rolled, ...] = ()
        self._own: tuple[Rolled, ...] = ()

    def take_back(self) -> None:
        self._play.restore(self._start)

    def run(self, asks: bool) -> None:
        """Unless it `asks`, any question of the game's own takes its default."""
        play = self._play
        dice, bots_dice, answered = play.dice, play.bots_dice, play.answered
        play.bots_dice = own = RecordedDice(bots_dice, self._own)
        play.dice = entered = own if dice is bots_dice else RecordedDice(dice, self._entered)
        if not asks:
            play.answered = None
        try:
            self._roll()
        finally:
            self._own, self._entered = own.recorded, entered.recorded
            play.dice, play.bots_dice = dice, bots_dice
            if not asks:
                play.answered = answered

    def harm_with(self, owner: Fighter, ward: Spell) -> _Harm | None:
        """If it works. None if it could not be cast."""
        play = self._play
        self.take_back()
        play.watched = False
        try:
            play.system.cast(play, owner, ward.but(chance=None, heal=None), [owner], {})
            warded = play.current(owner)
            self.run(asks=False)
        except Refusal:
            return None
        return _harm(play, warded)


def _harm(play: Play, before: Fighter) -> _Harm:
    after, endurance = play.current(before), play.system.endurance
    gained = {effect.name for effect in after.effects} - {effect.name for effect in before.effects}
    return _Harm(after.status == "dead", endurance(before) - endurance(after), len(gained))


def attack(
    play: Play, attacker: Fighter, target: Fighter, roll: Callable[[], None], suits: Callable[[Spell], bool]
) -> None:
    """Plays `roll`, which must read its fighters afresh. In some games it is the attacker who may be hurt."""
    held = [
        (owner, wards)
        for owner in (target, attacker)
        if (wards := [spell for spell in asking.at_hand(play, owner) if spell.is_ward])
    ]
    if not held:
        roll()
        return
    blow, first, defaults = _Attack(play, roll), len(play.events), play.defaults_taken
    blow.run(asks=False)
    final = play.defaults_taken == defaults or play.answered is None
    working = rolls_so_far(play.events[first:])

    def may_help(ward: Spell) -> bool:
        return (ward.armour > 0 or not play.system.defense_falls_short(ward, working)) and suits(ward)

    hurt = [
        (owner, likely, harm)
        for owner, wards in held
        if (harm := _harm(play, owner)) > _UNHARMED and (likely := list(filter(may_help, wards)))
    ]
    if final and not hurt:
        return
    unwarded = play.savepoint()
    for owner, wards, harm in hurt:
        helpful = _that_help(blow, owner, wards, harm)
        blow.take_back()
        ways = {play.system.reaction_label(owner, ward): ward for ward in helpful}
        text = (
            f"{attacker.name} is about to hit {owner.name}" if owner is target else f"{owner.name} is about to be hurt"
        )
        if chosen := asking.choose(play, owner, text, {label: ward.name for label, ward in ways.items()}, working):
            _play_with(play, blow, owner, ways[chosen])
            return
    if final:
        play.restore(unwarded)
    else:
        blow.take_back()
        blow.run(asks=True)


def _that_help(blow: _Attack, owner: Fighter, wards: list[Spell], unwarded: _Harm) -> list[Spell]:
    """The one that helps most comes first."""
    tried = [(harm, ward) for ward in wards if (harm := blow.harm_with(owner, ward)) is not None and harm < unwarded]
    return [ward for _, ward in sorted(tried, key=lambda pair: (pair[0], pair[1].uses is not None))]


def _play_with(play: Play, blow: _Attack, owner: Fighter, ward: Spell) -> None:
    first = len(play.events)
    with play.own_dice():
        play.system.cast(play, owner, ward, [owner], {})
    given = [effect for effect in play.current(owner).effects if effect not in owner.effects]
    fleeting = [effect for effect in given if effect.rounds is None]
    play.events[first:] = [
        event.but(targets=()) if isinstance(event, SpellCast) else event
        for event in play.events[first:]
        if not (fleeting and isinstance(event, EffectBegan))
    ]
    play.change(owner, news=owner.news)
    blow.run(asks=True)
    play.change(owner, effects=tuple(effect for effect in play.current(owner).effects if effect not in fleeting))


def rolls_so_far(events: Sequence[Event]) -> list[Working]:
    """An attack's arithmetic, up to its damage."""
    for event in events:
        if isinstance(working := getattr(event, "working", None), tuple):
            return list(takewhile(lambda line: getattr(line, "label", None) != "Damage", working))
    return []
