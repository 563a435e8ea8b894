"""The effects that ride on a fighter: how they begin, strike, age and end."""

from collections.abc import Callable

from rules import limits
from rules.core import harm
from rules.core.play import Play, who
from rules.core.view import is_secret, public_name, vitals
from rules.dice.notation import parse
from rules.model.effect_events import Unaffected
from rules.model.events import EffectBegan, EffectEnded, LifeChanged
from rules.model.fight import NEWS_NAMES, Effect, Fighter, News
from rules.model.rule import Forbid, Immune
from rules.parsing.names import key
from rules.refusal import Refusal


def add_effect(play: Play, fighter: Fighter, effect: Effect) -> None:
    fighter = play.current(fighter)
    others = tuple(e for e in fighter.effects if key(e.name) != key(effect.name))
    if len(others) >= limits.EFFECTS:
        raise Refusal(f"{fighter.name} has {limits.EFFECTS} effects, the most allowed. A GM can /gm cure one first.")
    play.change(fighter, effects=(*others, effect))
    if fighter.player and not is_secret(effect):
        news = fighter.news or News()
        play.change(fighter, news=news.but(effects=tuple(dict.fromkeys((*news.effects, effect.name)))[-NEWS_NAMES:]))


def afflict(play: Play, fighter: Fighter, effect: Effect) -> None:
    if guard := _immunity(play.current(fighter), effect):
        play.emit(Unaffected(who=who(fighter), name=effect.name, cause=public_name(guard), secret=is_secret(effect)))
    elif taken := play.system.adapt_effect(play, play.current(fighter), effect):
        add_effect(play, fighter, taken)
        play.emit(EffectBegan(who=who(fighter), effect=taken, secret=is_secret(taken)))


def _immunity(fighter: Fighter, effect: Effect) -> Effect | None:
    immune = Immune("affliction", effect.name.title())
    return next((borne for borne in fighter.effects if borne.does and immune in borne.rules), None)


def end(play: Play, fighter: Fighter, which: Callable[[Effect], bool], cured: bool = False) -> None:
    borne = play.current(fighter).effects
    if ending := [effect for effect in borne if which(effect)]:
        play.change(fighter, effects=tuple(effect for effect in borne if effect not in ending))
    for effect in ending:
        play.emit(EffectEnded(who=who(fighter), name=effect.name, cured=cured, secret=is_secret(effect)))


def end_sustained(play: Play, caster: Fighter) -> None:
    for bearer in play.fight.fighters:
        if bearer.effects:
            end(play, bearer, lambda effect: effect.sustained and effect.caster == caster.id)


def helplessness(fighter: Fighter) -> str | None:
    """The name of whatever keeps them from defending."""
    for effect in fighter.effects:
        if Forbid("defense") in effect.rules:
            return public_name(effect)
    return None


def start_effects(play: Play, fighter: Fighter) -> None:
    if not (borne := play.current(fighter).effects):
        return
    play.change(fighter, effects=tuple(effect.but(counting=True) for effect in borne))
    for effect in borne:
        if effect.damage or effect.heal:
            _strike(play, fighter, effect)


def _strike(play: Play, bearer: Fighter, effect: Effect) -> None:
    first, before = len(play.events), vitals(play.current(bearer), play.table)
    if effect.damage and play.current(bearer).status != "dead":
        caster = None if is_secret(effect) else play.fight.get(effect.caster)
        amount = parse(effect.damage)
        harm.damage(play, bearer, amount.roll(play.dice), None, effect.name, caster, harm.word_in(amount))
    if effect.heal and (now := play.current(bearer)).status != "dead" and now.healable:
        harm.heal(play, bearer, parse(effect.heal).roll(play.dice), effect.name)
    if is_secret(effect):
        play.events[first:] = [event.but(secret=True, confidant=None) for event in play.events[first:]]
        after = vitals(play.current(bearer), play.table)
        if before.condition != after.condition if after.veiled else before != after:
            play.emit(LifeChanged(who=who(bearer), how="set", vitals=after, cause=public_name(effect)))


def age_effects(play: Play, fighter: Fighter) -> None:
    """As the bearer's turn ends."""
    if fighter.effects:
        _count_down(play, fighter, lambda effect: effect.counting and not effect.until_caster)
        play.change(fighter, effects=tuple(effect.but(counting=False) for effect in play.current(fighter).effects))


def age_castings(play: Play, caster: Fighter) -> None:
    """As the caster's turn starts, or would have."""
    for bearer in play.fight.fighters:
        if bearer.effects:
            _count_down(play, bearer, lambda effect: effect.until_caster and effect.caster == caster.id)


def _count_down(play: Play, bearer: Fighter, counts: Callable[[Effect], bool]) -> None:
    end(play, bearer, lambda effect: effect.rounds == 1 and counts(effect))
    borne = play.current(bearer).effects
    if any(effect.rounds and counts(effect) for effect in borne):
        play.change(bearer, effects=tuple(e.but(rounds=e.rounds - 1) if e.rounds and counts(e) else e for e in borne))


def follow_casters(play: Play) -> None:
    """Ends what a fallen or absent caster sustained, and finds a clock for what was timed by one who was removed."""
    for bearer in [f for f in play.fight.fighters if f.effects and any(e.caster is not None for e in f.effects)]:
        standing = {fighter.id for fighter in play.fight.fighters if fighter.standing}
        end(play, bearer, lambda effect: effect.sustained and effect.caster not in standing)  # noqa: B023
        borne = play.current(bearer).effects
        if any(effect.until_caster and not play.fight.get(effect.caster) for effect in borne):
            play.change(bearer, effects=tuple(_timed_by_another(play, effect) for effect in borne))


def _timed_by_another(play: Play, effect: Effect) -> Effect:
    """The turn of whoever is next in the order starts just when the caster's would have."""
    if not effect.until_caster or play.fight.get(effect.caster):
        return effect
    fighters, caster = play.fight.fighters, play.before.fight.get(effect.caster)
    if caster is None or effect.rounds is None:
        return effect.but(until_caster=False, caster=None)
    heir = next((fighter for fighter in fighters if fighter.place > caster.place), fighters[0])
    too_soon = caster.turn != "waiting" and heir.turn == "waiting"
    return effect.but(caster=heir.id, rounds=min(effect.rounds + too_soon, limits.ROUNDS))
