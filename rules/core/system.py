"""What the core asks of a game. A game subclasses `rules.games.base.Game`, which has a default for nearly all of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic, Literal, NamedTuple

from typing_extensions import TypeVar

from rules import limits
from rules.core.ground import ANY_DISTANCE
from rules.core.view import without_secrets
from rules.dice import Parts, nonzero
from rules.grid.board import Spot
from rules.model.events import Event
from rules.model.fight import Effect, Fight, Fighter, Status
from rules.model.grid import SQUARE_FEET
from rules.model.record import Record
from rules.model.sheet import Sheet
from rules.model.spell import Spell
from rules.model.table import Button, Order, Settings, Stance
from rules.parsing.names import key as name_key
from rules.parsing.names import suggest
from rules.parsing.values import Column, Columns, Values, yes_or_no
from rules.refusal import Refusal

# The engine's `Play`. It holds its `System`, so importing it here would make a circle.
P = TypeVar("P", default=Any)

TYPED = "typed"  # among a casting's options, if it came from /cast and not from a tap or from automatic play


class Blow(NamedTuple):
    """The circumstances of one attack."""

    modifier: int | None = None
    distance: int | None = None
    surprise: bool = False
    free: bool = False
    improvised: str | None = None  # something picked up for this one attack
    given: Values = MappingProxyType({})  # those of the game's `attack_columns` that were given, read
    unseen: bool = False  # a surprise that comes of hiding or of the GM's word, and not just of the round
    occasion: str = ""  # the game's name for what allowed a free attack

    @property
    def advantage(self) -> bool:
        return bool(self.given.get("advantage"))

    @property
    def disadvantage(self) -> bool:
        return bool(self.given.get("disadvantage"))


PLAIN_BLOW = Blow()

# For the `attack_columns` of any game that has them.
EDGE_COLUMNS: Columns = {
    "advantage": Column("Advantage", yes_or_no, about="Roll the attack twice, and keep the better."),
    "disadvantage": Column("Disadvantage", yes_or_no, about="Roll it twice, and keep the worse. The two cancel."),
}


class Wound(NamedTuple):
    """Damage, once all that lessens it has come off."""

    amount: int
    types: tuple[str, ...] = ()
    critical: bool = False


class Offer(NamedTuple):
    """A button. `System.answer` turns its verb and argument back into an action."""

    label: str
    emoji: str
    verb: str
    argument: str = ""
    shared_label: str = ""  # for when one button stands for several that differ
    menu: Literal["engage", "walk"] | None = None  # a rare one goes in the menu of targets, or that of moves
    about: str = ""  # what it does, which a menu has room to say
    likely: bool = False  # it leads the card, if the usual first button is not possible


class Centre(NamedTuple):
    """A square to aim an area at."""

    square: str
    caught: Sequence[Fighter]


class Odds(NamedTuple):
    """Exact chances, from 0 to 1, for one way of attacking."""

    way: str
    hit: float | None  # none when this way makes no attack
    damage: float = 0
    drop: float = 0
    hurt_back: float | None = 0  # none for a spell
    grievous: float | None = None
    attacks: int = 1
    drop_in_turn: float = 0
    assumes: str = ""


class Topic(NamedTuple):
    """An entry of /rules, and of the manual."""

    section: str
    title: str
    source: Literal["printed", "ruling", "ours"]
    text: str
    code: str = ""


class Rulebook(NamedTuple):
    title: str
    credit: str
    lacking: str
    topics: Sequence[Topic]
    guide: str = ""  # a few lines for /help, on how the game plays here
    listed: Callable[[str], Iterable[Topic]] = lambda typed: ()  # too many to keep, so made for the name that is typed


class System(Generic[P]):
    # All that a game must give.
    key: str
    title: str
    sheet_kinds: Mapping[str, type[Sheet]]

    def attack(self, play: P, attacker: Fighter, target: Fighter, blow: Blow) -> None:
        """Rolls one attack and applies it, or refuses."""
        raise NotImplementedError

    # Its words and its stock.
    about = ""  # a few words, where a GM chooses the game
    life_word = "life"
    round_word = "Round"
    hopeless_words = "could not win"  # why automatic play makes no attack whose `effort` is None
    modifier_words = "to attack"  # what an effect's modifier is added to
    damage_types: Mapping[str, str] = MappingProxyType({})  # names, by the codes that are stored
    foes: Sequence[Sheet] = ()
    ready_made: Sequence[Sheet] = ()
    rulebook = Rulebook("", "", "", ())

    def read_stat_blocks(self, text: str, notes: list[str]) -> Sequence[Sheet]:
        """From text in a layout of its own, or none if it is not. `notes` is told how each was understood."""
        return ()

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

    def check_edge(self, fighter: Fighter, names: Sequence[str]) -> tuple[int, tuple[str, ...]]:
        """Advantage (1) or disadvantage (−1) on a /check that uses these values of their sheet, and why."""
        return 0, ()

    def recruited(self, play: P, fighter: Fighter) -> None:
        """They have just come in, fresh from a sheet."""

    # Life and harm.
    dead_at: int | None = None  # with none, life stops at 0 and only a GM declares a death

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

    def take_damage(self, play: P, victim: Fighter, wound: Wound) -> Sequence[Event]:
        """Takes it off their life. Any events that it gives are told after the damage."""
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

    def tidy(self, play: P) -> None:
        """Ends whatever has lost what it hung on. It is asked after every step."""

    # Turns.
    initiative_die = 20

    def initiative(self, play: P, fighter: Fighter) -> Parts:
        raise NotImplementedError

    def can_act(self, fighter: Fighter) -> bool:
        """Whether their turn comes up, rather than going by."""
        return fighter.status == "up"

    def attacks_a_turn(self, fight: Fight, fighter: Fighter) -> int:
        return 1

    def has_begun(self, fighter: Fighter) -> bool:
        """Whether they have done something with this turn, so that giving up the rest is no pass."""
        return bool(fighter.kit.action_spent or fighter.committed or fighter.moved)

    def begin_turn(self, play: P, fighter: Fighter) -> None:
        """After their effects have struck, whether or not they can act."""

    def finish_turn(self, play: P, fighter: Fighter) -> None:
        """Before their effects age, whether or not they acted."""

    def after_attack(self, play: P, attacker: Fighter) -> None:
        """Ends the turn, or leaves them up with what is left of it."""
        raise NotImplementedError

    def after_action(self, play: P, fighter: Fighter) -> None:
        """The same, for any action but an attack."""
        raise NotImplementedError

    def named_deed(self, what: str) -> Record | None:
        """The action that these words mean, if /act is given the name of one of the game's own."""
        return None

    def guard(self, play: P, fighter: Fighter) -> None:
        """Ends the turn in the safest way."""
        raise NotImplementedError

    # Spells.
    casting_options: Columns = MappingProxyType({})  # further options of /cast, which describe just one casting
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
        only_heals = spell.heals and not spell.effect_name
        return target.status == "dead" or (only_heals and target.life >= target.max_life)

    def centres(self, fight: Fight, seen: Sequence[Fighter], caster: Fighter, spell: Spell) -> list[Centre] | None:
        """Where best to aim it, the likeliest first. None if its targets are picked instead."""
        return None

    def surrounds(self, spell: Spell) -> bool:
        """Whether it strikes every enemy near its caster, and so is not aimed."""
        return False

    def most_targets(self, caster: Fighter, spell: Spell) -> int | None:
        return None

    def aim(self, play: P, caster: Fighter, spell: Spell, options: Mapping[str, object]) -> Sequence[Fighter] | None:
        """The targets of a spell that names none, if the game has a way of its own to find them."""
        return None

    def after_casting(self, play: P, caster: Fighter) -> None:
        self.after_action(play, caster)

    def require_casting(self, play: P, caster: Fighter, spell: Spell, options: Mapping[str, object]) -> None:
        """Refuses a spell that what is left of their turn does not allow."""
        raise NotImplementedError

    def cast(
        self, play: P, caster: Fighter, spell: Spell, targets: Sequence[Fighter], options: Mapping[str, object]
    ) -> None:
        """Spends it, rolls it and applies it."""
        raise NotImplementedError

    def attack_promise(self, fight: Fight, attacker: Fighter, target: Fighter) -> float:
        """The damage to expect of a turn's attacks, which the autopilot weighs spells against."""
        return 0

    def spell_promise(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> float:
        raise NotImplementedError

    # Between fights. What else outlasts one is for a kit to say, in `carried_into`.
    rests: Sequence[str] = ("long",)  # the kinds of /rest, the usual one first

    def rest(self, play: P, fighter: Fighter, kind: str, healing: Parts | None) -> None:
        """For one of the living, whose timed effects have just lapsed. With no `healing`, the GM gave no amount."""
        raise NotImplementedError

    def rate(self, party: Sequence[Fighter], foes: Sequence[Fighter]) -> str | None:
        """How hard a plan is by the game's own reckoning, if it has one."""
        return None

    # Cards and buttons.
    def engage(self, play: P, fighter: Fighter, target: Fighter) -> None:
        """What the first button does: attack, or else get closer."""
        raise NotImplementedError

    def engagement(self, fighter: Fighter, target: Fighter) -> Offer | None:
        """That button, if there is anything that it could do."""
        return Offer("Attack", "⚔️", "engage")

    def offers(self, fight: Fight, fighter: Fighter, target: Fighter | None) -> list[Offer]:
        """The game's further buttons, of those that are possible now."""
        return []

    def passing(self, fighter: Fighter) -> Offer | None:
        """The button that gives up the rest of the turn, if they may."""
        return Offer("Pass", "⏭️", "pass")

    def follow_ups(self, fighters: Sequence[Fighter], entry: int, events: Sequence[Event]) -> list[Offer]:
        """The GM's buttons for what a log entry left open. Several with a `shared_label` fold into one."""
        return []

    def answer(self, verb: str, argument: str, button: Button) -> Record | None:
        """The action that one of those buttons stands for."""
        return None

    def situation(self, fight: Fight, fighter: Fighter, target: Fighter | None) -> list[str]:
        """What the one who is up should know before choosing, a phrase each."""
        return []

    def tags(self, fight: Fight, fighter: Fighter) -> list[str]:
        """A word or two each, for the tracker."""
        return fighter.kit.tags()

    def private_notes(self, fighter: Fighter) -> list[str]:
        """More of the same, on the status card of their own player and of a GM."""
        return []

    # A game may play itself better than by attacking with what is in hand.
    def open_turn(self, play: P, fighter: Fighter, enemy: Callable[[], Fighter | None]) -> bool:
        """Whatever the autopilot does ahead of its attacks. False leaves it to cast as it does in any game."""
        return False

    def effort(self, play: P, fighter: Fighter, target: Fighter, choose_weapon: bool) -> int | None:
        """How far automatic play is from hurting this target: 0 if it can now, None if it should not try."""
        return 0

    def press(self, play: P, fighter: Fighter, target: Fighter, choose_weapon: bool) -> None:
        """One automatic step against a target whose `effort` is not None. It always spends something."""
        self.engage(play, fighter, target)

    # It may have exact odds.
    hurt_back_words = "Hurt back"  # what `Odds.hurt_back` is the chance of
    grievous_words = "Injury chance"  # and `Odds.grievous`

    def odds(self, fight: Fight, attacker: Fighter, target: Fighter, weapon_chosen: bool) -> list[Odds]:
        raise Refusal(f"I have no exact odds for {self.title}. A GM can try /encounter forecast.")

    def spell_odds(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> Odds:
        raise NotImplementedError

    slow_odds = False  # they are worked out in a process of their own

    def odds_under(
        self, settings: Settings, fight: Fight, attacker: Fighter, target: Fighter, weapon_chosen: bool
    ) -> list[Odds]:
        """In place of `odds`, for a game whose settings bear on them."""
        return self.odds(fight, attacker, target, weapon_chosen)

    # It may have positions, a GM's table of injuries, and stances.
    has_positions = False
    has_injuries = False
    stances: Mapping[str, str] = MappingProxyType({})  # names, by the codes that are stored

    @property
    def has_line(self) -> bool:
        """Whether fighters stand on a line when there is no map."""
        return self.has_positions

    def measures(self, fight: Fight) -> bool:
        """Whether distance counts in this fight."""
        return self.has_line or (self.has_positions and fight.grid is not None)

    # With positions, a map decides range and paths. These say how the game uses one.
    def reach(self, fighter: Fighter) -> int:
        """In feet, with the weapon in hand."""
        return SQUARE_FEET

    def approach(self, fighter: Fighter) -> int:
        """How near the first button takes them to a target that is out of reach."""
        return self.reach(fighter)

    def come_within_range(self, play: P, caster: Fighter, spell: Spell, target: Fighter) -> None:
        """For an order to cast, in a game whose casters may move first."""

    def stride(self, fighter: Fighter, settings: Settings) -> int:
        """The feet that they may still move this turn."""
        return max(0, settings.move - fighter.moved) if self.has_positions else ANY_DISTANCE

    def dares_step(self, fight: Fight, fighter: Fighter, onto: Spot) -> bool:
        """Whether a move could begin that way, so that no button offers one that would be refused."""
        return True

    def held_by(self, fighter: Fighter) -> str | None:
        """What keeps them from moving at all."""
        return None

    def stepping(self, play: P, fighter: Fighter, onto: Spot) -> bool:
        """Before each square of a move. False stops it there."""
        return True

    def arrived(self, play: P, fighter: Fighter) -> bool:
        """After a move, which by default leaves the turn as it was. True has the card offer an attack."""
        return False

    def check_order(self, order: Order) -> None:
        """Refuses an order that makes no sense in this game."""
        if order.stance not in (None, "normal", *self.stances):
            raise Refusal(f"That option is for another game, and this fight is in {self.title}. Leave it out.")

    def adopt(self, play: P, fighter: Fighter, stance: Stance) -> None:
        """Takes an order's stance, if it can apply at once."""

    def unbound(self, fighter: Fighter) -> Fighter:
        """Free of any lasting choice that would keep the autopilot from fighting."""
        return fighter
