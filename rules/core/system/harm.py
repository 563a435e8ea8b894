"""A game's part: what life, damage and effects mean."""

from collections.abc import Mapping, Sequence
from typing import Generic

from rules import limits
from rules.core import damage_rules
from rules.core.system.records import P, Wound
from rules.core.system.released import ReleasedHooks
from rules.core.usual_effects import usual_effects
from rules.core.view import without_secrets
from rules.dice import Parts, nonzero
from rules.model.events import Event
from rules.model.fight import Effect, Fighter, Status
from rules.model.offer import Offer
from rules.model.rule import Rule
from rules.model.table import Settings
from rules.refusal import Refusal


class HarmRules(ReleasedHooks, Generic[P]):
    title: str
    damage_types: Mapping[str, str]
    life_word = "life"
    has_injuries = False  # a GM may load a table of them
    dead_at: int | None = None  # with none, life stops at 0 and only a GM declares a death
    usual_effects: Sequence[Effect] = usual_effects(step=2, wound="1d4")  # which a GM's panel offers

    def plays(self, rule: Rule) -> bool:
        """Whether an effect can be given this rule in words, with `does`. Shared code plays these."""
        return rule.at in ("initiative", "affliction")

    def settle_life(self, fighter: Fighter, life: int, settings: Settings) -> tuple[int, Status]:
        """What it means for this fighter to come to this much life."""
        if life > 0:
            return life, "up"
        if self.dead_at is None:
            return 0, "dead" if fighter.status == "dead" else "down"
        return max(life, -limits.LIFE), "dead" if life <= self.dead_at else "down"

    def soak(self, play: P, victim: Fighter, parts: Parts, damage_type: str | None) -> Parts:
        """The terms that come off damage from a spell, an effect or the GM."""
        if not damage_type:
            return ()
        armour = victim.sheet.armour_against(damage_type)
        return nonzero(armour._replace(value=-armour.value))

    def resistance(self, victim: Fighter, amount: int, damage_type: str | None) -> Parts:
        """The terms by which their effects change what is left of that damage."""
        return damage_rules.against_type(victim, damage_type, self.damage_types).scaling(amount)

    def take_damage(self, play: P, victim: Fighter, wound: Wound) -> Sequence[Event]:
        """Takes it off their life. Any events that it gives are told after the damage."""
        raise NotImplementedError

    def take_healing(self, play: P, fighter: Fighter, amount: int) -> Sequence[Event]:
        """Likewise, for one who is not dead."""
        raise NotImplementedError

    def healing_terms(self, fighter: Fighter, parts: Parts) -> Parts:
        """Whatever changes the healing that they are given."""
        return ()

    has_temporary_life = False

    def give_temporary_life(self, play: P, fighter: Fighter, parts: Parts) -> None:
        raise Refusal(f"There is no temporary {self.life_word} in {self.title}. Leave that option out.")

    def after_damage(self, play: P, before: Fighter, amount: int, damage_type: str | None) -> None:
        """`before` is the victim as they were."""

    def adapt_effect(self, play: P, fighter: Fighter, effect: Effect) -> Effect | None:
        """The effect as it takes hold, or none if it does not."""
        return effect

    def is_subdued(self, fighter: Fighter) -> bool:
        """Whether all can see that they are no threat for now, so that others are attacked first."""
        return any(effect.skip for effect in without_secrets(fighter).effects)

    def first_aid(self, fighter: Fighter) -> Offer | None:
        """If they are dying, the button that stops it once no enemy is left."""
        return None

    def end_lapsed(self, play: P) -> None:
        """Ends whatever has lost what it hung on. It is asked after every step."""
