"""The game `5e`. Each of its bases is beside the rules that it is about."""

from collections.abc import Sequence
from types import MappingProxyType

from rules import limits
from rules.actions.base import Action
from rules.core.play import Play
from rules.core.system import EDGE_COLUMNS, Blow
from rules.dice import Parts, total
from rules.dice.notation import parse_amount
from rules.games.base import Command, Game
from rules.games.fifth import actions, difficulty, offers, resting, stock, wording  # noqa: F401  (it registers its words)
from rules.games.fifth.combat import (
    areas,
    attack,
    autopilot,
    casting,
    centres,
    conditions,
    movement,
    odds,
    reactions,
    saves,
    traits,
    turn,
    wounds,
)
from rules.games.fifth.combat.state import remark, traits_of
from rules.games.fifth.model import terms
from rules.games.fifth.model.columns import require_one_roll_each
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.rulebook import RULEBOOK
from rules.model.fight import Fighter
from rules.model.sheet import Sheet
from rules.model.transcript import FormFields, Transcript
from rules.parsing.values import Column, one_of, whole, yes_or_no

_SAVES = terms.ABILITY_WORDS | {"death": "death"}
SAVE = Command(
    "save",
    "5e: roll a saving throw, or a death save. A GM may name several with by.",
    {"ability": Column("Ability", one_of(_SAVES, [*terms.ABILITIES, "death"]), about="Which save.")},
    {
        "dc": Column("DC", whole(1, 99), about="The number to reach."),
        "rolled": Column("Rolled", str, about="The d20s that you rolled yourself, in turn order."),
        "advantage": Column("Advantage", yes_or_no, about="Roll twice, and keep the higher."),
        "disadvantage": Column("Disadvantage", yes_or_no, about="Roll twice, and keep the lower. The two cancel."),
        "magical": Column("Magical", yes_or_no, about="It is against magic, so Magic Resistance counts."),
    },
    before_by=("dc",),
)

_FOE_HP = Column(
    "Foe HP",
    one_of({"average": "average", "rolled": "rolled"}, ["average", "rolled"]),
    about="Whether monsters come in with average or rolled hit points.",
)


class Fifth(
    traits.FifthTraits,
    wounds.FifthHarm,
    conditions.FifthEffects,
    autopilot.FifthAutopilot,
    turn.FifthTurns,
    casting.FifthCasting,
    reactions.FifthReactions,
    areas.FifthTargets,
    centres.FifthCentres,
    movement.FifthGround,
    offers.FifthCards,
    odds.FifthOdds,
    Game,
):
    key = "5e"
    title = "5E compatible rules"
    about = "fifth edition, with its monsters and spells"
    modifier_words = "to hit"
    sheet_kinds = MappingProxyType({"5e": FifthSheet})
    damage_types = MappingProxyType({kind: kind for kind in terms.DAMAGE_TYPES})
    foes = stock.FOES
    ready_made = stock.READY_MADE
    rulebook = RULEBOOK
    check_die = "d20"
    check_values = frozenset(
        [*(skill.replace(" ", "_") for skill in terms.SKILLS), *(f"{ability}_save" for ability in terms.ABILITIES)]
    )
    rests = ("long", "short")
    attack_columns = MappingProxyType(
        {
            **EDGE_COLUMNS,
            "extra": Column(
                "Extra", str, about="More damage dice, such as 2d6 or 2d8 radiant.", slip=require_one_roll_each
            ),
        }
    )
    setting_columns = MappingProxyType({"foe_hp": _FOE_HP})
    usual_settings = MappingProxyType({"foe_hp": "average"})
    commands = (SAVE,)
    actions = MappingProxyType({"save": actions.save_command})
    taps = MappingProxyType(offers.TAPS)

    def read_stat_blocks(self, text: str, notes: list[str]) -> Sequence[Sheet]:
        from rules.games.fifth.stat_blocks.importing import read_stat_blocks  # seldom needed, and slow to load

        return read_stat_blocks(text, notes)

    def read_form(self, fields: FormFields) -> Transcript | None:
        from rules.games.fifth.pdf_sheets.transcript import read_form  # seldom needed

        return read_form(fields)

    def find_foes(self, typed: str, among: Sequence[Sheet]) -> list[Sheet]:
        return stock.find(typed, among)

    def check_edge(self, fighter: Fighter, names: Sequence[str]) -> tuple[int, tuple[str, ...]]:
        abilities: dict[str, bool] = dict.fromkeys(filter(None, map(terms.checked_ability, names)), True)
        test = saves.check_test(fighter, (), abilities)
        return (test.edge, test.notes()) if abilities else (0, ())

    def recruited(self, play: Play, fighter: Fighter) -> None:
        dice = traits_of(fighter).hit_dice
        if dice and not fighter.player and self.setting(play.table.settings, "foe_hp") == "rolled":
            parts = parse_amount(dice).roll(play.dice)
            life = max(1, min(total(parts), limits.LIFE))
            play.change(fighter, life=life, max_life=life)
            play.emit(remark(fighter, "rolled life", number=life, parts=parts).but(secret=True))

    def rate(self, party: Sequence[Fighter], foes: Sequence[Fighter]) -> str | None:
        return difficulty.rate(party, foes)

    def rest(self, play: Play, fighter: Fighter, kind: str, healing: Parts | None) -> None:
        resting.rest(play, fighter, kind, healing)

    def attack(self, play: Play, attacker: Fighter, target: Fighter, blow: Blow) -> None:
        attack.with_weapon(play, attacker, target, blow)

    def named_deed(self, what: str) -> Action | None:
        return actions.named_deed(what)
