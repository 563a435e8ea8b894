"""A game's part: what a spell costs, whom it may reach, and what it does."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from types import MappingProxyType
from typing import Generic

from rules.core.system.records import Centre, P
from rules.core.system.released import ReleasedHooks
from rules.core.view import is_secret
from rules.model.fight import Fight, Fighter
from rules.model.spell import Spell
from rules.parsing.names import key as name_key
from rules.parsing.values import Column, Columns, yes_or_no

FREE = Column("Free", yes_or_no, about="GM: out of turn, and taking no action.")


def _would_only_repeat(spell: Spell, target: Fighter) -> bool:
    """They openly bear its effect, with the same figures, and no time is running out on that."""
    figures = attrgetter("modifier", "defense", "armour", "skip", "helpless", "does", "sustained")
    return any(
        name_key(effect.name) == name_key(spell.effect_name or "")
        and not (is_secret(effect) or effect.rounds)
        and figures(effect) == figures(spell)
        for effect in target.effects
    )


class MagicRules(ReleasedHooks, Generic[P]):
    casting_options: Columns = MappingProxyType({"free": FREE})  # those of /cast that describe just one casting
    effect_names: Sequence[str] = ()  # those that mean something by their name alone

    def lists_spell(self, name: str) -> bool:
        """Whether the game knows a spell by this name alone."""
        return False

    def uses_left(self, fighter: Fighter, spell: Spell) -> int | None:
        """None if there is no limit."""
        return None if spell.uses is None else max(0, spell.uses - fighter.spent.get(name_key(spell.name), 0))

    def uses_word(self, fighter: Fighter, spell: Spell) -> str:
        """What `uses_left` counts."""
        return "use"

    def may_cast(self, fighter: Fighter) -> bool:
        """Whether what is left of their turn allows a spell."""
        return not (fighter.committed or fighter.kit.bars_other_actions)

    def has_time_for(self, fighter: Fighter, spell: Spell) -> bool:
        """And this one in particular."""
        return True

    def casts_out_of_turn(self, fighter: Fighter, spell: Spell, options: Mapping[str, object]) -> bool:
        return False

    def why_spent(self, fighter: Fighter, spell: Spell) -> str | None:
        """The refusal, if it has no uses left for a reason of the game's own."""
        return None

    def may_target(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> bool:
        """Menus and automatic play offer no others."""
        raise NotImplementedError

    def would_help(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> bool:
        """Whether it would do, to this target, what it is for."""
        raise NotImplementedError

    def is_wasted(self, spell: Spell, target: Fighter) -> bool:
        """Whether it is plain to all that it would do nothing to them."""
        if target.status == "dead":
            return True
        if spell.damage or not spell.effect_name:
            return spell.heals and not spell.effect_name and not target.healable
        if spell.heals:
            return False
        return (spell.harmful and not (target.standing or spell.turn_damage)) or _would_only_repeat(spell, target)

    def centres(self, fight: Fight, seen: Sequence[Fighter], caster: Fighter, spell: Spell) -> list[Centre] | None:
        """Where best to aim it, the likeliest first. None if its targets are picked instead."""
        return None

    def surrounds(self, spell: Spell) -> bool:
        """Whether it strikes every enemy near its caster, and so is not aimed."""
        return False

    def most_targets(self, caster: Fighter, spell: Spell) -> int | None:
        return None

    def default_targets(
        self, play: P, caster: Fighter, spell: Spell, options: Mapping[str, object]
    ) -> Sequence[Fighter] | None:
        """The targets of a spell that names none, if the game has a way of its own to find them."""
        return None

    def after_casting(self, play: P, caster: Fighter) -> None:
        """Ends the turn, or leaves them up with what is left of it."""
        raise NotImplementedError

    def require_casting(self, play: P, caster: Fighter, spell: Spell, options: Mapping[str, object]) -> None:
        """Refuses a spell that what is left of their turn does not allow."""
        raise NotImplementedError

    def cast(
        self, play: P, caster: Fighter, spell: Spell, targets: Sequence[Fighter], options: Mapping[str, object]
    ) -> None:
        """Spends it, rolls it and applies it."""
        raise NotImplementedError
