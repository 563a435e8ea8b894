"""What the core asks of a game, in parts by concern.

A game subclasses `rules.games.base.Game`, which has a default for nearly all of it. A large one gives each part a class
of its own, beside the rules that it is about, and lists those ahead of `Game` as its bases.
"""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from rules.core.system.automatic import AutomaticRules
from rules.core.system.cards import CardRules
from rules.core.system.ground import GroundRules
from rules.core.system.harm import HarmRules
from rules.core.system.magic import MagicRules
from rules.core.system.odds import OddsRules
from rules.core.system.reactions import ReactionRules
from rules.core.system.records import (
    EDGE_COLUMNS,
    PLAIN_BLOW,
    TYPED,
    Blow,
    Centre,
    Odds,
    P,
    Rulebook,
    Topic,
    Wound,
)
from rules.core.system.turns import TurnRules
from rules.dice import Parts
from rules.model.fight import Fighter
from rules.model.offer import Offer
from rules.model.sheet import Sheet
from rules.model.table import Settings
from rules.model.transcript import FormFields, Transcript
from rules.parsing.names import suggest
from rules.parsing.values import Columns

__all__ = [
    "EDGE_COLUMNS", "PLAIN_BLOW", "TYPED", "Blow", "Centre", "Odds", "Offer", "Rulebook", "System", "Topic", "Wound",
]  # fmt: skip


class System(
    HarmRules[P],
    TurnRules[P],
    MagicRules[P],
    ReactionRules[P],
    GroundRules[P],
    AutomaticRules[P],
    CardRules[P],
    OddsRules,
):
    # All that a game must give.
    key: str
    title: str
    sheet_kinds: Mapping[str, type[Sheet]]

    def attack(self, play: P, attacker: Fighter, target: Fighter, blow: Blow) -> None:
        """Rolls one attack and applies it, or refuses."""
        raise NotImplementedError

    # Its words and its stock.
    about = ""  # a few words, where a GM chooses the game
    round_word = "Round"
    modifier_words = "to attack"  # what an effect's modifier is added to
    damage_types: Mapping[str, str] = MappingProxyType({})  # names, by the codes that are stored
    foes: Sequence[Sheet] = ()
    ready_made: Sequence[Sheet] = ()
    rulebook = Rulebook("", "", "", ())

    def read_stat_blocks(self, text: str, notes: list[str]) -> Sequence[Sheet]:
        """From text in a layout of its own, or none if it is not. `notes` is told how each was understood."""
        return ()

    def read_form(self, fields: FormFields) -> Transcript | None:
        """From a PDF's fields, or none if they are not those of a character sheet of this game."""
        return None

    # Its own options on the commands that all games share.
    attack_columns: Columns = MappingProxyType({})  # /attack's, which reach `attack` in `Blow.given`
    setting_columns: Columns = MappingProxyType({})  # /encounter settings'
    usual_settings: Mapping[str, str] = MappingProxyType({})  # each of those, as typed, until a GM changes it
    quick_sheet: type[Sheet] | None = None  # /join and /gm add take its columns, so that nobody needs a sheet first

    def setting(self, settings: Settings, name: str) -> Any:
        return self.setting_columns[name].read(settings.game.get(name) or self.usual_settings[name])

    def find_foes(self, typed: str, among: Sequence[Sheet]) -> list[Sheet]:
        """Those that a GM who has typed this much may mean, the likeliest first."""
        named = {sheet.name: sheet for sheet in among}
        return [named[name] for name in suggest(typed, named)]

    check_die: str | None = None  # what a sheet's value is added to, so that /check can name the value alone
    check_values: frozenset[str] = frozenset()  # those that are never added to any other roll, such as damage

    def check_edge(self, fighter: Fighter, names: Sequence[str]) -> tuple[int, tuple[str, ...]]:
        """Advantage (1) or disadvantage (−1) on a /check that uses these values of their sheet, and why."""
        return 0, ()

    def recruited(self, play: P, fighter: Fighter) -> None:
        """They have just come in, fresh from a sheet."""

    # Between fights. What else outlasts one is for a kit to say, in `carried_into`.
    rests: Sequence[str] = ("long",)  # the kinds of /rest, the usual one first

    def rest(self, play: P, fighter: Fighter, kind: str, healing: Parts | None) -> None:
        """For one of the living, whose timed effects have just lapsed. With no `healing`, the GM gave no amount."""
        raise NotImplementedError

    def rate(self, party: Sequence[Fighter], foes: Sequence[Fighter]) -> str | None:
        """How hard a plan is by the game's own reckoning, if it has one."""
        return None
