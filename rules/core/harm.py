"""Losing and regaining life."""

from typing import Literal

from rules.core.play import Play, who
from rules.core.system import System, Wound
from rules.core.view import vitals
from rules.dice import Parts, total
from rules.dice.notation import Expression
from rules.model.events import LifeChanged, Sum
from rules.model.fight import NEWS_NAMES, Fighter, News, Status
from rules.parsing.names import clean_name, key
from rules.parsing.values import Column, coded, read_values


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


def type_code(system: System, word: str | None) -> str | None:
    """That of the game's damage type of this name, if it has one."""
    return next((code for code, name in system.damage_types.items() if word and key(name) == key(word)), None)


def word_in(amount: Expression) -> str | None:
    """The word that follows all of its dice. It may be a type, which effects can resist in any game."""
    *earlier, last = amount.terms
    word = key(last.label or amount.comment or "").removesuffix("damage")
    return word if word and not any(term.label for term in earlier) else None


def wound(play: Play, victim: Fighter, amount: int, source: Fighter | None, damage_type: str | None = None) -> None:
    """Damage from an attack, whose own event has shown the working."""
    if amount:
        lose(play, victim, Wound(amount, _types(damage_type)), source)


def damage(
    play: Play,
    victim: Fighter,
    parts: Parts,
    damage_type: str | None,
    cause: str | None,
    source: Fighter | None = None,
    word: str | None = None,
) -> None:
    parts += play.system.soak(play, play.current(victim), parts, damage_type)
    if damage_type:
        parts += play.current(victim).effect_parts("armour", -1)
    parts += play.system.resistance(play.current(victim), total(parts), damage_type or word)
    amount = max(0, total(parts))
    working = Sum(label="Damage", parts=parts, value=amount)
    lose(play, victim, Wound(amount, _types(damage_type)), source, working, cause)


def _types(damage_type: str | None) -> tuple[str, ...]:
    return (damage_type,) if damage_type else ()


def lose(
    play: Play,
    victim: Fighter,
    wound: Wound,
    source: Fighter | None,
    working: Sum | None = None,
    cause: str | None = None,
) -> None:
    """With no `working`, it is from an attack."""
    before, amount = play.current(victim), wound.amount
    told = play.system.take_damage(play, before, wound)
    if play.watched:
        victim = _tally(play, play.current(victim), amount, source)
        how: Literal["damage", "attack"] = "damage" if working else "attack"
        now = vitals(victim, play.table)
        play.emit(LifeChanged(who=who(victim), how=how, amount=amount, vitals=now, working=working, cause=cause))
        for event in told:
            play.emit(event)
    play.system.after_damage(play, before, amount, wound.types[0] if wound.types else None)


def _tally(play: Play, victim: Fighter, amount: int, source: Fighter | None) -> Fighter:
    news = victim.news
    if victim.player and amount:
        news = news.but(lost=news.lost + amount) if news else News(lost=amount)
    if source:
        play.change(source, dealt=play.current(source).dealt + amount)
    return play.change(victim, taken=victim.taken + amount, news=news)


def heal(play: Play, fighter: Fighter, parts: Parts, cause: str | None = None) -> None:
    parts += play.system.healing_terms(play.current(fighter), parts)
    before, offered = play.current(fighter), max(0, total(parts))
    told = () if before.status == "dead" else play.system.take_healing(play, before, offered)
    after = play.current(before)
    gained = before.healable - after.healable
    if after.player and gained:
        news = after.news or News()
        play.change(after, news=news.but(healed=news.healed + gained))
    working = Sum(label="Healing", parts=parts, value=offered)
    play.emit(
        LifeChanged(
            who=who(after), how="healing", amount=gained, vitals=vitals(after, play.table), working=working, cause=cause
        )
    )
    for event in told:
        play.emit(event)


def note_attack(play: Play, target: Fighter, attacker: Fighter) -> None:
    if target.player and play.watched:
        news = play.current(target).news or News()
        attackers = tuple(dict.fromkeys((*news.attackers, attacker.name)))[-NEWS_NAMES:]
        play.change(target, news=news.but(attacks=news.attacks + 1, attackers=attackers))
