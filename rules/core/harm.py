"""Life, and the effects that ride on a fighter."""

from typing import Literal

from rules import limits
from rules.core.play import Play, who
from rules.core.view import vitals
from rules.dice import Parts, total
from rules.dice.notation import parse
from rules.model.events import EffectBegan, EffectEnded, LifeChanged, Sum
from rules.model.fight import NEWS_NAMES, Effect, Fighter, News, Status
from rules.parsing.names import clean_name, key
from rules.parsing.values import Column, coded, read_values
from rules.refusal import Refusal


def status_at(life: int, dead_at: int) -> Status:
    return "up" if life > 0 else "dead" if life <= dead_at else "down"


def set_life(play: Play, fighter: Fighter, life: int) -> Fighter:
    fighter = play.current(fighter)
    life, status = play.system.settle_life(fighter, min(life, fighter.max_life), play.table.settings)
    return play.change(fighter, life=life, status=fighter.status if fighter.has_left else status)


def type_named(play: Play, typed: str | None) -> str | None:
    """The code of one of the game's damage types. A game that has none takes any word, which lets armour count."""
    if typed is None or not play.system.damage_types:
        return typed and clean_name(typed)
    code: str = read_values({"": Column("damage_type", coded(play.system.damage_types))}, {"": typed})[""]
    return code


def wound(play: Play, victim: Fighter, amount: int, source: Fighter, damage_type: str | None = None) -> None:
    """Damage from an attack, whose own event has shown the working."""
    if amount:
        _lose(play, victim, amount, source, "attack", damage_type)


def damage(
    play: Play, victim: Fighter, parts: Parts, damage_type: str | None, cause: str | None, source: Fighter | None = None
) -> None:
    parts += play.system.soak(play, play.current(victim), parts, damage_type)
    amount = max(0, total(parts))
    _lose(play, victim, amount, source, "damage", damage_type, Sum(label="Damage", parts=parts, value=amount), cause)


def _lose(
    play: Play,
    victim: Fighter,
    amount: int,
    source: Fighter | None,
    how: Literal["attack", "damage"],
    damage_type: str | None,
    working: Sum | None = None,
    cause: str | None = None,
) -> None:
    before = play.current(victim)
    victim = set_life(play, victim, before.life - amount)
    play.change(victim, taken=victim.taken + amount)
    if source:
        play.change(source, dealt=play.current(source).dealt + amount)
    if victim.player and amount:
        news = victim.news or News()
        play.change(victim, news=news.but(lost=news.lost + amount))
    now = vitals(victim, play.table)
    play.emit(LifeChanged(who=who(victim), how=how, amount=amount, vitals=now, working=working, cause=cause))
    play.system.after_damage(play, before, amount, damage_type)


def heal(play: Play, fighter: Fighter, parts: Parts) -> None:
    before, offered = play.current(fighter), max(0, total(parts))
    after = before if before.status == "dead" else set_life(play, before, before.life + offered)
    gained = after.life - before.life
    if after.player and gained:
        news = after.news or News()
        play.change(after, news=news.but(healed=news.healed + gained))
    working = Sum(label="Healing", parts=parts, value=offered)
    play.emit(
        LifeChanged(who=who(after), how="healing", amount=gained, vitals=vitals(after, play.table), working=working)
    )


def note_attack(play: Play, target: Fighter, attacker: Fighter) -> None:
    if target.player:
        news = play.current(target).news or News()
        attackers = tuple(dict.fromkeys((*news.attackers, attacker.name)))[-NEWS_NAMES:]
        play.change(target, news=news.but(attacks=news.attacks + 1, attackers=attackers))


def add_effect(play: Play, fighter: Fighter, effect: Effect) -> None:
    fighter = play.current(fighter)
    others = tuple(e for e in fighter.effects if key(e.name) != key(effect.name))
    if len(others) >= limits.EFFECTS:
        raise Refusal(f"{fighter.name} has {limits.EFFECTS} effects, the most allowed. A GM can /gm cure one first.")
    play.change(fighter, effects=(*others, effect))
    if fighter.player:
        news = fighter.news or News()
        play.change(fighter, news=news.but(effects=tuple(dict.fromkeys((*news.effects, effect.name)))[-NEWS_NAMES:]))


def afflict(play: Play, fighter: Fighter, effect: Effect) -> None:
    if taken := play.system.adapt_effect(play, play.current(fighter), effect):
        add_effect(play, fighter, taken)
        play.emit(EffectBegan(who=who(fighter), effect=taken))


def start_effects(play: Play, fighter: Fighter) -> None:
    if not fighter.effects:
        return
    play.change(fighter, effects=tuple(effect.but(counting=True) for effect in fighter.effects))
    for effect in fighter.effects:
        if effect.damage and play.current(fighter).status != "dead":
            damage(play, fighter, parse(effect.damage).roll(play.dice), None, effect.name)


def age_effects(play: Play, fighter: Fighter) -> None:
    if not fighter.effects:
        return
    kept = []
    for effect in fighter.effects:
        if not effect.counting:
            kept.append(effect)
        elif effect.rounds == 1:
            play.emit(EffectEnded(who=who(fighter), name=effect.name))
        else:
            kept.append(effect.but(counting=False, rounds=effect.rounds and effect.rounds - 1))
    play.change(fighter, effects=tuple(kept))
