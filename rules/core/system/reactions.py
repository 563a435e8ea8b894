"""A game's part: what a fighter can do on another's turn, and what that costs."""

from collections.abc import Sequence
from typing import Generic

from rules.core.system.records import Blow, P
from rules.model.events import Working
from rules.model.fight import Fight, Fighter
from rules.model.readied import Readied
from rules.model.spell import Spell


class ReactionRules(Generic[P]):
    readied_follows = False  # a readied action comes after the deed that set it off, and not just before

    def is_alert(self, fight: Fight, fighter: Fighter) -> bool:
        """Able to act on another's turn."""
        return fighter.standing and not any(effect.skip or effect.helpless for effect in fighter.effects)

    def can_react(self, fight: Fight, fighter: Fighter) -> bool:
        return not (fighter.reacted or fighter.kit.bars_other_actions) and self.is_alert(fight, fighter)

    def offered_reactions(self, fight: Fight, fighter: Fighter) -> list[str]:
        """The names of all that they may be asked about. Their player can set each to ask, always or never."""
        return [spell.name for spell in fighter.sheet.spells if spell.is_ward]

    def reaction_label(self, fighter: Fighter, spell: Spell) -> str:
        """Its button: its name, and then what it costs."""
        raise NotImplementedError

    def ward_suits(self, fight: Fight, attacker: Fighter, target: Fighter, blow: Blow, ward: Spell) -> bool:
        """Whether it may be used against this kind of attack. Whether it would help is found by trying it."""
        return True

    def defense_falls_short(self, ward: Spell, working: Sequence[Working]) -> bool:
        """Whether these rolls show that it would not stop the hit. That only saves trying it."""
        return False

    def endurance(self, fighter: Fighter) -> int:
        """Their life, with whatever is lost ahead of it."""
        return fighter.life

    def answer_harm(self, play: P, victim: Fighter, source: Fighter, amount: int) -> None:
        """After an attack or a spell has hurt one who has a reaction among their spells."""

    def hold(self, play: P, fighter: Fighter, readied: Readied) -> Readied:
        """Refuses what cannot be readied, and spends whatever is spent now."""
        return readied

    def is_casting(self, caster: Fighter, spell: Spell) -> bool:
        """Whether using it now sets off what was readied for a casting."""
        return True

    def can_release(self, fight: Fight, fighter: Fighter) -> bool:
        return self.is_alert(fight, fighter)

    def pay_for_release(self, play: P, fighter: Fighter) -> None:
        """As a readied action's moment comes."""

    def held_reach(self, fighter: Fighter) -> int:
        """In feet, of a readied attack with the weapon in hand."""
        raise NotImplementedError

    def release(self, play: P, fighter: Fighter, target: Fighter, cause: Fighter | None) -> None:
        """Plays what they have readied, or refuses. `cause` is whoever set it off."""
        raise NotImplementedError
