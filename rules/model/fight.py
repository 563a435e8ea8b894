"""The fight: all that undo takes back."""

from dataclasses import field, fields
from typing import Annotated, Any, Literal

from rules import limits
from rules.dice import Part, Parts
from rules.dice.notation import parse_amount
from rules.model.check import RollCall
from rules.model.does import Does, rules_in
from rules.model.grid import Grid, Square
from rules.model.readied import Readied
from rules.model.record import (
    AnyKind,
    Count,
    FullLife,
    Modifier,
    Name,
    Position,
    Record,
    Snowflake,
    at_most,
    on_upload,
    within,
)
from rules.model.rule import Add, Rule, of_figures
from rules.model.sheet import AnyKit, AnySheet
from rules.parsing.names import clean_side, clean_text

PARTY, FOES = "party", "foes"
SECRET_MARK = "\u2063"  # leads the label of a hidden effect's term. It is invisible, and no name can hold it.
NEWS_NAMES = 4  # one more than a ping lists, so that it knows when there were others

Status = Literal["up", "down", "dead", "fled", "surrendered"]
Phase = Literal["setup", "fighting", "ended", "between"]  # the last is a party's, between its fights
Side = Annotated[str, on_upload(clean_side)]
InjuryText = Annotated[str, on_upload(lambda text: clean_text(text, limits.INJURY_TEXT))]
Amount = Annotated[str, on_upload(lambda text: parse_amount(text) and text)]


class GameEffect(Record):
    """What an effect does that only its game understands."""

    kind: Any

    @property
    def fleeting(self) -> bool:
        """It ends with the fight, though it has no rounds."""
        return False

    def spell(self) -> str | None:
        """What it comes from, if that has another name."""
        return None

    def words(self) -> list[str]:
        """What it does, in plain text."""
        return []

    def lasts(self) -> str | None:
        """How long, if not until it is cured."""
        return None


class NoGameEffect(GameEffect):
    kind: Literal["none"] = "none"


class Effect(Record):
    name: Name
    rounds: Annotated[int, within(1, limits.ROUNDS)] | None = None
    modifier: Modifier = 0
    damage: Amount | None = None
    skip: bool = False
    counting: bool = False  # it was there as the present turn started, so that turn counts
    heal: Amount | None = None
    defense: Modifier = 0
    armour: Modifier = 0
    initiative: Modifier = 0
    helpless: bool = False
    hidden: bool = False
    caster: Count | None = None  # whoever sustains it, or whose turns it counts
    until_caster: bool = False
    sustained: bool = False
    own: Annotated[GameEffect, AnyKind()] | None = None
    does: Does | None = None

    def __repr__(self) -> str:
        """Stored fingerprints hash this, so `does` is in it only where it is given."""
        shown = [field.name for field in fields(self) if field.name != "does" or self.does]
        return f"Effect({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    @property
    def label(self) -> str:
        """Its name, as a term of a sum."""
        return SECRET_MARK + self.name if self.hidden else self.name

    @property
    def rules(self) -> tuple[Rule, ...]:
        """Those that it has in every game."""
        figures = of_figures(self.modifier, self.defense, self.armour, self.initiative, self.helpless)
        return figures + rules_in(self.does) if self.does else figures

    @property
    def lasting(self) -> bool:
        """It outlives the fight."""
        return self.rounds is None and not self.sustained and not (self.own and self.own.fleeting)


class News(Record):
    """What has befallen a player's fighter since they last acted."""

    attacks: Count = 0
    attackers: Annotated[tuple[Name, ...], at_most(NEWS_NAMES)] = ()
    lost: Count = 0
    healed: Count = 0
    effects: Annotated[tuple[Name, ...], at_most(NEWS_NAMES)] = ()


class Origin(Record):
    """Where a fighter came from. Only a user's own command puts them here, whereas anyone can be named a `player`."""

    joined_by: int | None = None  # whose character they are, whoever runs them now
    follows: tuple[int, ...] = ()  # whose saved sheet may be read for them. A list, so that erasure only empties it
    last_played: AnySheet | None = None  # if their sheet has changed between fights


class Fighter(Record):
    id: Count
    name: Name
    side: Side
    life: Annotated[int, within(-limits.LIFE, limits.LIFE)]
    max_life: FullLife
    status: Status = "up"
    effects: Annotated[tuple[Effect, ...], at_most(limits.EFFECTS)] = ()
    player: Snowflake | None = None
    hidden: bool = False
    member: int | None = None  # which of the party's they were brought as
    origin: Origin | None = None  # releases 1.0 and 1.1 did not record it
    initiative: Modifier | None = None
    pack: Count | None = None  # those with the same one share an initiative roll
    fixed: bool = False  # their initiative is never rolled again
    position: Position = 0
    square: Square | None = None  # on a map
    sheet: AnySheet
    kit: AnyKit
    weapon: Count | None = None  # which of the sheet's is in hand

    # "held" is a turn that has started and is set aside; `held_place` sorts it for this round.
    turn: Literal["waiting", "up", "held", "done"] = "waiting"
    held_place: Annotated[tuple[int, ...], at_most(1_000)] | None = None
    late: bool = False  # arrived after their place had passed, so "done" without having acted
    alert: bool | None = None  # whether they act in the surprise round, if that is not as their side does
    attacks_made: Count = 0
    moved: Count = 0  # feet, this turn
    committed: bool = False  # only attacks are left of this turn
    last_target: Count | None = None

    # Until their next turn starts.
    reacted: bool = False  # a game whose kit counts the reaction leaves this alone
    readied: Readied | None = None
    protecting: Count | None = None  # whom

    spent: Annotated[dict[str, Count], at_most(2 * limits.SPELLS)] = field(default_factory=dict)  # by a spell's key
    last_spell: Name | None = None
    last_spell_targets: Annotated[tuple[Count, ...], at_most(limits.FIGHTERS)] = ()
    cast_last: bool = False  # they have not attacked since their last spell

    dealt: Count = 0
    taken: Count = 0
    news: News | None = None
    injury_chances: Annotated[tuple[Count, ...], at_most(5)] = ()  # the log entries that flagged one

    @property
    def standing(self) -> bool:
        return self.status == "up"

    @property
    def healable(self) -> int:
        """The most that healing could give them."""
        of_shape = self.kit.wounds_of_shape
        return max(0, self.max_life - self.life) if of_shape is None else of_shape

    @property
    def in_play(self) -> bool:
        """Standing or down: neither dead nor gone."""
        return self.status in ("up", "down")

    @property
    def has_left(self) -> bool:
        return self.status in ("fled", "surrendered")

    @property
    def plainly_loses_a_turn(self) -> bool:
        """By a cause that the whole channel knows of."""
        return self.kit.bars_coming_turn or any(effect.skip and not effect.hidden for effect in self.effects)

    @property
    def place(self) -> tuple[int, ...]:
        """Sorts the turn order."""
        if self.held_place is not None:
            return self.held_place
        if self.initiative is None:
            return (1, 0, 0, self.id)
        return (0, -self.initiative, -self.sheet.quickness.value, self.id)

    @property
    def weapon_name(self) -> str:
        return "unarmed" if self.weapon is None else self.sheet.weapons[self.weapon].name

    def follows_sheet_of(self, user: int | None) -> bool:
        return self.origin is not None and user in self.origin.follows

    def may_take_from(self, user: int | None) -> bool:
        """Whether this user's own command, given where the fighter is, may bring them something of their sheet's."""
        return self.follows_sheet_of(user) or (self.origin is None and self.player == user)

    @property
    def effect_modifiers(self) -> Parts:
        return self.effect_parts("modifier")

    def effect_parts(self, figure: Literal["modifier", "defense", "armour", "initiative"], sign: int = 1) -> Parts:
        """One term for each effect that has this figure."""
        if not self.effects:
            return ()
        moment = "attack" if figure == "modifier" else figure
        return tuple(
            Part(effect.label, sign * rule.amount)
            for effect in self.effects
            for rule in effect.rules
            if rule.at == moment and isinstance(rule, Add)
        )


class Fight(Record):
    system: str
    name: Name | None = None
    phase: Phase = "setup"
    round: Count = 0  # before the fight, and in its surprise round, 0
    fought: Count | None = None  # the last round in which anyone had an enemy to act against
    distance: Annotated[int, within(0, limits.FEET)] = 0
    grid: Grid | None = None
    ambushers: Side | None = None
    fighters: Annotated[tuple[Fighter, ...], at_most(limits.FIGHTERS)] = ()  # in turn order
    checks: tuple[RollCall, ...] = ()  # the latest few
    departed: tuple[Fighter, ...] = ()  # characters who were taken out, and whose wounds are not forgotten by it
    called: tuple[int, ...] = ()  # the party's members who have been sent for, and so never join as fresh copies
    drawn: dict[int, str] = field(default_factory=dict)  # by member, a mark of how they were when they came
    stunt: int | None = None  # the fighter at whose deed a declared round has stopped, for the GM to rule on it
    waves: tuple[int, ...] = ()  # the plans' cards that have been played into it, so that a second tap is refused

    @property
    def up(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.turn == "up"] if self.phase == "fighting" else []

    @property
    def standing_sides(self) -> set[str]:
        return {f.side for f in self.fighters if f.status == "up" or (f.status == "down" and f.kit.will_rise)}

    @property
    def decided(self) -> bool:
        """Fewer than two sides are standing."""
        first = None
        for fighter in self.fighters:
            if fighter.status == "up" or (fighter.status == "down" and fighter.kit.will_rise):
                if first is None:
                    first = fighter.side
                elif fighter.side != first:
                    return False
        return self.phase == "fighting"

    @property
    def surprise_round(self) -> bool:
        return self.phase == "fighting" and self.round == 0

    def is_surprised(self, fighter: Fighter) -> bool:
        """Whether the surprise round is under way, and passes them by."""
        return self.surprise_round and not (fighter.side == self.ambushers if fighter.alert is None else fighter.alert)

    def ambushes(self, attacker: Fighter, target: Fighter) -> bool:
        """Whether the round itself makes this a surprise attack."""
        return self.surprise_round and attacker.side == self.ambushers and not target.alert

    def get(self, fighter_id: int | None) -> Fighter | None:
        for fighter in self.fighters:
            if fighter.id == fighter_id:
                return fighter
        return None

    def has_players(self, side: str) -> bool:
        return any(fighter.side == side and fighter.player for fighter in self.fighters)

    def starting_position(self, side: str) -> int:
        return 0 if side == PARTY else self.distance
