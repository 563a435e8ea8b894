"""What undo must know of a step, beside the fight as that step left it."""

from rules import limits
from rules.core.play import Play
from rules.core.view import in_sight, is_secret, vitals
from rules.model.events import DiceEntered, FighterEvent, Passed
from rules.model.fight import Fighter
from rules.model.table import History, SecretStep, Step


def extend(play: Play, begun: Step) -> Step:
    play.change_table(history=play.table.history.but(changed=play.version))
    given, used = begun.given, dict(play.used_orders)
    if given and not given.standing and used.pop(given.fighter, None):
        given = given.but(used=True)
    declarations = play.used_declarations | begun.declarations
    return begun.but(used_orders=used | begun.used_orders, given=given, declarations=declarations)


def record(play: Play, verb: str, private: bool) -> Step:
    history = play.table.history
    number = history.current + 1 if play.before.version else 0
    oldest = max(history.oldest, number - limits.UNDO_STEPS)
    play.change_table(history=History(oldest=oldest, current=number, newest=number, changed=play.version))
    was, played_a_round = play.before.table, any(event.automatic == "declared" for event in play.events)
    given = None if played_a_round else play.given  # the last order in is a declaration, so is given back as one
    missed = tuple(user for user, seat in play.table.seats.items() if seat.missed > was.seat(user).missed)
    step = Step(
        entry=play.version,
        verb=verb,
        used_orders={n: o for n, o in play.used_orders.items() if played_a_round or was.queued.get(n) is o},
        left_orders={id_: order for id_, order in play.table.queued.items() if id_ in play.used_orders},
        given=given and given.but(used=play.used_orders.get(given.fighter) is given.order),
        declarations=play.used_declarations,
        missed=missed,
        marked_away=tuple(user for user in missed if play.table.seat(user).away),
    )
    return (
        step.but(verb="round")
        if played_a_round and play.before.fight.phase == "fighting"
        else _named(play, step, private)
    )


def free_to_undo(play: Play) -> tuple[int, ...]:
    """The player who took this step, in which the bot rolled no die, unless they could have learned something by it."""
    user = play.actor.user
    if user is None or play.is_gm or play.before.table.unfinished or play.table.unfinished:
        return ()  # play that has broken off keeps its dice from an earlier step, or for a later one
    if any(event.automatic or isinstance(event, DiceEntered) for event in play.events):
        return ()
    return () if any(_gave_away(play, fighter) for fighter in play.before.fight.fighters) else (user,)


def _gave_away(play: Play, was: Fighter) -> bool:
    """Whether the step showed them, an effect of theirs that was hidden, or how much life they have."""
    now = play.fight.get(was.id)
    if now is was or now is None:
        return False
    if in_sight(now) != in_sight(was):
        return in_sight(now)
    if sum(map(is_secret, now.effects)) < sum(map(is_secret, was.effects)):
        return True
    before, after = vitals(was, play.table), vitals(now, play.table)
    return after.veiled and after.condition not in (before.condition, "hurt")


def _named(play: Play, step: Step, private: bool) -> Step:
    """The channel is told what an undone step was only if it saw it done."""
    doer = (play.fight.get(play.doer.id) or play.doer) if play.doer else None
    name = doer.name if doer else None
    if step.verb == "pass" and next((event.spent for event in play.events if isinstance(event, Passed)), False):
        step = step.but(verb="end of turn")
    told = not private and any(not event.secret for event in play.events[:1]) and (not doer or in_sight(doer))
    about = tuple(dict.fromkeys(e.who.name for e in play.events if isinstance(e, FighterEvent) and e.secret))
    gist = SecretStep(verb=step.verb, doer=name, about=about)
    return step.but(doer=name, gist=gist if about else None) if told else step.but(verb="step", gist=gist)
