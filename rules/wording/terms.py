"""Life, effects, rounds, settings and arithmetic, as every card says them."""

from functools import singledispatch

from rules.core.system import System
from rules.core.view import is_secret
from rules.dice import total
from rules.model import events as ev
from rules.model.does import printed
from rules.model.fight import FOES, PARTY, Effect
from rules.parsing.durations import spell
from rules.refusal import counted
from rules.wording.text import bold, number, plain, signed, tick, working


def life(vitals: ev.Vitals, system: System) -> str:
    """23/30 DP, or just the word where the numbers are veiled."""
    if vitals.life is None:
        return vitals.condition
    numbers = f"{number(vitals.life)}/{vitals.max_life} {system.life_word}"
    return numbers if vitals.condition in ("unhurt", "hurt", "bloodied") else f"{vitals.condition}, {numbers}"


def effect_terms(effect: Effect, system: System | None = None) -> str:
    return plain(effect_words(effect, system))


def effect_words(effect: Effect, system: System | None = None) -> str:
    """As plain text."""
    figures = {
        system.modifier_words if system else "to attack": effect.modifier,
        "defense": effect.defense,
        "armour": effect.armour,
        "initiative": effect.initiative,
    }
    others = {
        f"{effect.damage} damage a turn": effect.damage,
        f"heals {effect.heal} a turn": effect.heal,
        "loses turns": effect.skip,
        "helpless": effect.helpless,
        "hidden": is_secret(effect),
        "sustained": effect.sustained,
    }
    terms = [f"{signed(value)} {words}" for words, value in figures.items() if value]
    terms += printed(effect.does)
    terms += [words for words, holds in others.items() if holds]
    terms += effect.own.words() if effect.own else []
    if lasts := effect.own and not effect.rounds and effect.own.lasts():
        terms.append(lasts)
    elif effect.until_caster:
        terms.append(
            "until the caster's next turn" if effect.rounds == 1 else f"for {effect.rounds} of the caster's turns"
        )
    elif effect.rounds or not effect.sustained:
        terms.append(counted(effect.rounds, "round") if effect.rounds else "until cured")
    return ", ".join(terms)


def round_name(round_: int, system: System) -> str:
    return f"{system.round_word} {round_}" if round_ else "Surprise round"


def side_label(side: str) -> str:
    """For a menu, where Markdown's escapes would show."""
    return f"the {side}" if side in (PARTY, FOES) else side


def side_name(side: str) -> str:
    return plain(side_label(side))


def setting(name: str, value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int):
        return spell(value) if name == "deadline" else f"{value} ft"
    return plain(str(value))


@singledispatch
def arithmetic(work: ev.Working) -> str:
    """One line of an event's working. A game with another kind of roll registers its own."""
    raise TypeError(f"no wording for {work.kind}")


@arithmetic.register
def _waived(work: ev.Waived) -> str:
    return f"{bold(work.label)} none: {plain(work.cause)}"


@arithmetic.register
def _sum(work: ev.Sum) -> str:
    if len(work.parts) == 1 and work.parts[0].value == work.value:
        return f"{bold(work.label)} {working(work.parts)}"
    raised = f"{number(total(work.parts))}, so " if total(work.parts) != work.value else ""
    return f"{bold(work.label)} {working(work.parts)} = {raised}**{number(work.value)}**"


@arithmetic.register
def _versus(work: ev.Versus) -> str:
    line = f"{bold(work.label)} {number(total(work.parts))} vs {plain(work.against)} {number(total(work.mark))}"
    mark = f" against {working(work.mark)}" if len(work.mark) > 1 else ""
    return f"{line}{tick(work.success)} · *{working(work.parts)}{mark}*"


@arithmetic.register
def _check(work: ev.Check) -> str:
    line = f"{bold(work.label)} {work.roll} vs {number(total(work.chance))}%{tick(work.success)}"
    if len(work.chance) > 1:
        line += f" · *{working(work.chance)}*"
    elif work.chance[0].label:
        line += f" · *{plain(work.chance[0].label)}*"
    return f"{line}\n✨ A 100: a boon for {side_name(work.boon)}, for the GM to narrate" if work.boon else line
