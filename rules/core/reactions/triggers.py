"""What sets off a readied action, and when it, or a protection, is over. `held` plays the action itself."""

from collections.abc import Callable

from rules.core.movement import ground
from rules.core.play import Play, who
from rules.core.reactions import protecting
from rules.core.system import System
from rules.core.view import in_sight
from rules.dice import SampleDice
from rules.model.fight import Fight, Fighter
from rules.model.reaction_events import Lapsed, MadeReady
from rules.model.readied import TRIGGERS, Readied, Trigger
from rules.refusal import Refusal


def possible(system: System, fight: Fight) -> list[Trigger]:
    """Where there are no distances, nobody comes near."""
    return [trigger for trigger in TRIGGERS if trigger != "comes near" or system.measures(fight)]


def make_ready(play: Play, fighter: Fighter, when: str, spell: str | None, target: Fighter | None) -> None:
    """With no spell, it is an attack with the weapon in hand."""
    weapon = None if spell or fighter.weapon is None else fighter.weapon_name
    readied = Readied(when=when, target=target.id if target else None, spell=spell, weapon=weapon, entry=play.version)
    aimed = who(target) if target else None
    play.emit(MadeReady(who=who(fighter), deed=spell or weapon, spell=bool(spell), when=when, target=aimed))
    readied = play.system.hold(play, fighter, readied)
    play.system.after_action(play, play.change(fighter, readied=readied))


def watching(play: Play, doer: Fighter, trigger: Trigger) -> list[Fighter]:
    """Those who have readied something for this deed of theirs."""
    return [
        other
        for other in play.fight.fighters
        if other.readied
        and other.readied.when == trigger
        and (other.side != doer.side if other.readied.target is None else other.readied.target == doer.id)
        and in_sight(doer)
    ]


def set_off(play: Play, doer: Fighter, watchers: list[Fighter]) -> bool:
    """Whether any was released. One that cannot be played stays held. Each is spent before it plays, so chains end."""
    released = False
    for watcher in watchers:
        watcher, doer = play.current(watcher), play.current(doer)
        if not (watcher.readied and doer.standing and play.system.can_release(play.fight, watcher)):
            continue
        savepoint = play.savepoint()
        try:
            with play.own_dice():
                play.system.release(play, watcher, doer, doer)
            released = True
        except Refusal:
            play.restore(savepoint)
    return released


def ahead_of(play: Play, doer: Fighter, watchers: list[Fighter], deed: Callable[[], None]) -> bool:
    """Sets them off before a deed, and says whether any was released. A deed that would be refused sets off none."""
    rehearse(play, deed)
    return set_off(play, doer, watchers)


def rehearse(play: Play, deed: Callable[[], None]) -> None:
    """Raises the deed's refusal, if it has one, and neither changes anything nor rolls a die."""
    savepoint = play.savepoint()
    play.dice = play.bots_dice = SampleDice()
    play.answered, play.watched = None, False
    play.fight = play.fight.but(fighters=tuple(f.but(readied=None, protecting=None) for f in play.fight.fighters))
    try:
        deed()
    finally:
        play.restore(savepoint)


def stops_approach(play: Play, mover: Fighter, before: Fighter) -> bool:
    """After one step, from where `before` stood. True if they can go no further."""
    watchers = watching(play, mover, "comes near")
    neared = [other for other in watchers if ground.feet(mover, other) < ground.feet(before, other)]
    return set_off(play, mover, neared) and not play.system.is_alert(play.fight, play.current(mover))


def is_lost(fighter: Fighter, readied: Readied) -> bool:
    """With the effect that it hung on."""
    return bool(readied.hangs_on) and all(effect.name != readied.hangs_on for effect in fighter.effects)


def lower(play: Play, fighter: Fighter) -> None:
    """Whatever they had readied is no longer held."""
    if readied := play.current(fighter).readied:
        fighter = play.change(fighter, readied=None)
        play.change(fighter, effects=tuple(effect for effect in fighter.effects if effect.name != readied.hangs_on))


def start_turn(play: Play, fighter: Fighter) -> None:
    if fighter.readied:
        play.emit(Lapsed(who=who(fighter), what="ready"))
        lower(play, fighter)
    play.change(fighter, reacted=False, protecting=None)


def end_lapsed(play: Play) -> None:
    """Of those who cannot act, who have left their ally's side, or who have lost the spell that they held."""
    for fighter in [f for f in play.fight.fighters if f.readied or f.protecting is not None]:
        alert = play.fight.phase == "fighting" and play.system.is_alert(play.fight, fighter)
        if fighter.protecting is not None and not (alert and protecting.is_in_place(play, fighter)):
            play.change(fighter, protecting=None)
            _tell(play, Lapsed(who=who(fighter), what="protect"), fighter)
        if (readied := fighter.readied) is None:
            continue
        if is_lost(fighter, readied) or not alert:
            lower(play, fighter)
            _tell(play, Lapsed(who=who(fighter), what="ready"), fighter)


def _tell(play: Play, lapsed: Lapsed, fighter: Fighter) -> None:
    """It goes without saying of the fallen, and once the fight has ended."""
    if fighter.standing and play.fight.phase == "fighting":
        play.emit(lapsed)
