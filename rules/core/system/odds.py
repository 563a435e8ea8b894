"""A game's part: its exact odds, if it has any."""

from rules.core.system.records import Odds
from rules.core.system.released import ReleasedHooks
from rules.model.fight import Fight, Fighter
from rules.model.spell import Spell
from rules.model.table import Settings
from rules.refusal import Refusal


class OddsRules(ReleasedHooks):
    title: str
    hurt_back_words = "Hurt back"  # what `Odds.hurt_back` is the chance of
    grievous_words = "Injury chance"  # and `Odds.grievous`
    slow_odds = False  # they are worked out in a process of their own

    def attack_odds(
        self, settings: Settings, fight: Fight, attacker: Fighter, target: Fighter, weapon_chosen: bool
    ) -> list[Odds]:
        raise Refusal(f"I have no exact odds for {self.title}. A GM can try /encounter forecast.")

    def spell_odds(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> Odds:
        raise NotImplementedError
