"""The game `5e`, as the core asks for it."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from rules import limits
from rules.actions.base import Action
from rules.core.ground import ANY_DISTANCE
from rules.core.play import Play
from rules.core.system import EDGE_COLUMNS, Blow, Centre, Odds, Offer, Wound
from rules.core.view import in_sight, without_secrets
from rules.dice import Parts, nonzero, total
from rules.dice.notation import parse_amount
from rules.games.base import Command, Game
from rules.games.fifth import actions, difficulty, library, offers, resting, stock, wording  # noqa: F401  (it registers its words)
from rules.games.fifth.combat import (
    active,
    areas,
    attack,
    autopilot,
    casting,
    centres,
    conditions,
    damage,
    economy,
    estimates,
    odds,
    saves,
    space,
    turn,
    wounds,
)
from rules.games.fifth.combat.casting import own
from rules.games.fifth.combat.state import is_dying, remark, sheet_of, traits_of, turn_of
from rules.games.fifth.model import terms
from rules.games.fifth.model.effects import CONDITIONS, SPELLS
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.rulebook import RULEBOOK
from rules.grid.board import Spot
from rules.model.events import Event
from rules.model.fight import Effect, Fight, Fighter, Status
from rules.model.rule import End
from rules.model.sheet import Sheet
from rules.model.spell import Spell
from rules.model.table import Settings
from rules.parsing.values import Column, one_of, whole, yes_or_no

Options = Mapping[str, object]

_SAVES = {word: ability for ability, name in terms.ABILITY_NAMES.items() for word in (ability, name)} | {
    "death": "death"
}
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


class Fifth(Game):
    key = "5e"
    title = "5E compatible rules"
    about = "fifth edition, with its monsters and spells"
    life_word = "HP"
    modifier_words = "to hit"
    sheet_kinds = MappingProxyType({"5e": FifthSheet})
    damage_types = MappingProxyType({kind: kind for kind in terms.DAMAGE_TYPES})
    foes = stock.FOES
    ready_made = stock.READY_MADE
    rulebook = RULEBOOK
    effect_names = (*CONDITIONS, *SPELLS)
    hurt_back_words = "Hurt by their next attack"
    check_die = "d20"
    has_positions = True
    has_temporary_life = True
    rests = ("long", "short")
    casting_options = casting.OPTIONS
    attack_columns = MappingProxyType(
        {**EDGE_COLUMNS, "extra": Column("Extra", str, about="More damage dice, such as 2d6 or 2d8 radiant.")}
    )
    setting_columns = MappingProxyType({"foe_hp": _FOE_HP})
    usual_settings = MappingProxyType({"foe_hp": "average"})
    slow_odds = True
    commands = (SAVE,)
    actions = MappingProxyType({"save": actions.save_command})
    taps = MappingProxyType(offers.TAPS)

    @property
    def has_line(self) -> bool:
        return False

    def read_stat_blocks(self, text: str, notes: list[str]) -> Sequence[Sheet]:
        from rules.games.fifth.pasted.stat_blocks import read_stat_blocks  # seldom needed, and slow to load

        return read_stat_blocks(text, notes)

    def find_foes(self, typed: str, among: Sequence[Sheet]) -> list[Sheet]:
        return stock.find(typed, among)

    def check_edge(self, fighter: Fighter, names: Sequence[str]) -> tuple[int, tuple[str, ...]]:
        test = saves.check_test(fighter, ())
        return (test.edge, test.notes()) if any(map(terms.is_checked, names)) else (0, ())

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

    def settle_life(self, fighter: Fighter, life: int, settings: Settings) -> tuple[int, Status]:
        return wounds.settle(fighter, life)

    def soak(self, play: Play, victim: Fighter, parts: Parts, damage_type: str | None) -> Parts:
        return damage.soak(victim, parts, damage_type)

    def take_damage(self, play: Play, victim: Fighter, wound: Wound) -> Sequence[Event]:
        return wounds.take(play, victim, wound)

    def after_damage(self, play: Play, before: Fighter, amount: int, damage_type: str | None) -> None:
        wounds.after_damage(play, before, amount)

    def healing_terms(self, fighter: Fighter, parts: Parts) -> Parts:
        return wounds.healing_terms(fighter, parts)

    def give_temporary_life(self, play: Play, fighter: Fighter, parts: Parts) -> None:
        wounds.give_temporary(play, fighter, parts)

    def adapt_effect(self, play: Play, fighter: Fighter, effect: Effect) -> Effect | None:
        return conditions.adapt(play, fighter, effect)

    def is_subdued(self, fighter: Fighter) -> bool:
        asleep = bool(active.find(without_secrets(fighter), End, "wounded"))
        return asleep or super().is_subdued(fighter)

    def first_aid(self, fighter: Fighter) -> Offer | None:
        return offers.first_aid(fighter) if is_dying(fighter) else None

    def tidy(self, play: Play) -> None:
        conditions.end_lapsed(play)

    def initiative(self, play: Play, fighter: Fighter) -> Parts:
        return saves.check_test(fighter, nonzero(fighter.sheet.quickness)).roll(play.dice)

    def can_act(self, fighter: Fighter) -> bool:
        return fighter.status == "up" or (is_dying(fighter) and (fighter.turn != "up" or turn_of(fighter).dying))

    def attacks_a_turn(self, fight: Fight, fighter: Fighter) -> int:
        return fighter.attacks_made + max(1, economy.attacks_left(fighter) if fighter.standing else 0)

    def has_begun(self, fighter: Fighter) -> bool:
        return offers.has_begun(fighter)

    def begin_turn(self, play: Play, fighter: Fighter) -> None:
        turn.begin(play, fighter)

    def finish_turn(self, play: Play, fighter: Fighter) -> None:
        with play.own_dice():
            conditions.finish_turn(play, fighter)
            table = play.table
            if table.settings.autopilot and not (table.paused or table.rewound) and fighter.status != "dead":
                autopilot.use_legendary_actions(play, play.current(fighter))

    def after_attack(self, play: Play, attacker: Fighter) -> None:
        turn.after_attack(play, attacker)

    def after_action(self, play: Play, fighter: Fighter) -> None:
        turn.spend_action(play, fighter)

    def after_casting(self, play: Play, caster: Fighter) -> None:
        turn.carry_on(play, caster)

    def named_deed(self, what: str) -> Action | None:
        return actions.named_deed(what)

    def guard(self, play: Play, fighter: Fighter) -> None:
        turn.guard(play, fighter)

    def uses_left(self, fighter: Fighter, spell: Spell) -> int | None:
        return economy.uses_left(fighter, own(spell))

    def lists_spell(self, name: str) -> bool:
        return library.spell_named(name) is not None

    def uses_word(self, fighter: Fighter, spell: Spell) -> str:
        return "slot" if economy.takes_slot(fighter, own(spell)) else "use"

    def why_spent(self, fighter: Fighter, spell: Spell) -> str | None:
        return casting.why_spent(fighter, own(spell))

    def may_cast(self, fighter: Fighter) -> bool:
        return fighter.standing

    def has_time_for(self, fighter: Fighter, spell: Spell) -> bool:
        return economy.has_time(fighter, own(spell))

    def casts_out_of_turn(self, fighter: Fighter, spell: Spell, options: Options) -> bool:
        return casting.is_out_of_turn(fighter, own(spell), options)

    def require_casting(self, play: Play, caster: Fighter, spell: Spell, options: Options) -> None:
        casting.require_time(play, caster, own(spell), options)

    def aim(self, play: Play, caster: Fighter, spell: Spell, options: Options) -> Sequence[Fighter] | None:
        return areas.unnamed_targets(play, caster, own(spell), options)

    def may_target(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> bool:
        return areas.may_target(fight, caster, own(spell), target)

    def would_help(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> bool:
        return areas.could_help(fight, caster, own(spell), target)

    def is_wasted(self, spell: Spell, target: Fighter) -> bool:
        return areas.is_wasted(own(spell), target)

    def centres(self, fight: Fight, seen: Sequence[Fighter], caster: Fighter, spell: Spell) -> list[Centre] | None:
        return centres.best(fight, seen, caster, own(spell))

    def surrounds(self, spell: Spell) -> bool:
        area = own(spell).power.area
        return area is not None and area.shape == "around"

    def most_targets(self, caster: Fighter, spell: Spell) -> int | None:
        return casting.most_targets(*areas.power_now(caster, own(spell)))

    def cast(self, play: Play, caster: Fighter, spell: Spell, targets: Sequence[Fighter], options: Options) -> None:
        scattered = not (options.get("at") or centres.could_hold(play.fight, caster, own(spell).power, targets))
        casting.cast(play, caster, own(spell), targets, options)
        if scattered and not play.automatic:
            play.emit(remark(caster, "no one area", spell.name))

    def attack_promise(self, fight: Fight, attacker: Fighter, target: Fighter) -> float:
        return estimates.of_turn(fight, attacker, target)

    def spell_promise(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> float:
        return estimates.of_spell(fight, caster, own(spell), areas.power_now(caster, own(spell))[0], target)

    def engage(self, play: Play, fighter: Fighter, target: Fighter) -> None:
        actions.engage(play, fighter, target)

    def engagement(self, fighter: Fighter, target: Fighter) -> Offer | None:
        return offers.engagement(fighter, target)

    def offers(self, fight: Fight, fighter: Fighter, target: Fighter | None) -> list[Offer]:
        return offers.offers(fight, fighter, target)

    def passing(self, fighter: Fighter) -> Offer | None:
        return offers.passing(fighter)

    def follow_ups(self, fighters: Sequence[Fighter], entry: int, events: Sequence[Event]) -> list[Offer]:
        return offers.follow_ups(fighters, events)

    def situation(self, fight: Fight, fighter: Fighter, target: Fighter | None) -> list[str]:
        return offers.situation(fight, fighter, target)

    def tags(self, fight: Fight, fighter: Fighter) -> list[str]:
        return offers.tags(fighter)

    def private_notes(self, fighter: Fighter) -> list[str]:
        return offers.private_notes(fighter)

    def open_turn(self, play: Play, fighter: Fighter, enemy: Callable[[], Fighter | None]) -> bool:
        autopilot.open_turn(play, fighter, enemy)
        return True

    def effort(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> int | None:
        return autopilot.feet_to_close(play, fighter, target, choose_weapon)

    def press(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> None:
        autopilot.attack_or_approach(play, fighter, target, choose_weapon)

    def odds(self, fight: Fight, attacker: Fighter, target: Fighter, weapon_chosen: bool) -> list[Odds]:
        return odds.of_attacks(fight, attacker, target, weapon_chosen, not in_sight(attacker))

    def spell_odds(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> Odds:
        return odds.of_spell(fight, caster, own(spell), target)

    def reach(self, fighter: Fighter) -> int:
        """Long range counts only once they cannot move nearer. With no attack left, only a dash is for closing in."""
        if not (turn_of(fighter).dashes or economy.weapons_allowed(fighter)):
            return ANY_DISTANCE
        arm = sheet_of(fighter).arm(fighter.weapon)
        moving = space.stride(fighter) >= terms.MELEE_FEET
        return autopilot.comfortable(arm) if moving else arm.furthest

    def come_within_range(self, play: Play, caster: Fighter, spell: Spell, target: Fighter) -> None:
        autopilot.come_within_range(play, caster, own(spell), target)

    def stride(self, fighter: Fighter, settings: Settings) -> int:
        return space.stride(fighter)

    def dares_step(self, fight: Fight, fighter: Fighter, onto: Spot) -> bool:
        return turn.fear_ahead(fight, fighter, onto) is None

    def held_by(self, fighter: Fighter) -> str | None:
        return space.held_by(fighter)

    def stepping(self, play: Play, fighter: Fighter, onto: Spot) -> bool:
        return turn.step(play, fighter, onto)

    def arrived(self, play: Play, fighter: Fighter) -> bool:
        turn.after_move(play, fighter)
        return False
