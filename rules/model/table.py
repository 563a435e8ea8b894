"""The table around a fight: its people, settings, clock and messages. Undo leaves all this alone."""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated, Literal, NamedTuple

from rules import limits
from rules.model import weekends
from rules.model.declaration import Declaration, RoundCard
from rules.model.fight import Fight, Fighter, InjuryText
from rules.model.party import Key, Link, PartyDetails, PartyKey
from rules.model.question import Question, Suspended
from rules.model.readied import Trigger
from rules.model.record import Record, on_upload, within
from rules.parsing.durations import check_deadline
from rules.parsing.names import key
from rules.parsing.zones import parse_zone
from rules.refusal import Refusal

Pause = Literal["gm", "idle", "unreachable", "gone"]
DamageType = Literal["P", "S", "C"]
Stance = Literal["normal", "defend", "attack"]
OrderedDeed = Literal["attack", "defend", "pass", "cast", "protect", "ready"]
ReactionUse = Literal["ask", "always", "never"]
TurnOrder = Literal["strict", "blocks", "sides", "declared"]
Default = Literal["deadline", "undeclared"]
Percentile = Annotated[int, within(1, 100)]


class Settings(Record):
    deadline: Annotated[int, on_upload(lambda seconds: seconds and check_deadline(seconds, f"{seconds}s"))] = 0
    order: TurnOrder = "strict"
    autopilot: bool = False
    initiative: Literal["once", "each"] = "once"
    foe_life: Literal["words", "numbers"] = "words"
    trust: Literal["strict", "table", "full"] = "table"
    move: Annotated[int, within(1, limits.FEET)] = 30
    game: dict[str, str] = field(default_factory=dict)  # those of the game's own that a GM has changed, as text
    weekends: Annotated[str, on_upload(parse_zone)] = "off"  # or the time zone in whose weekends the clock rests
    reactions: Literal["ask", "auto", "off"] = "ask"

    def due(self, start: float, share: float = 1) -> float:
        """When that share of a turn's time will have run."""
        return weekends.after(start, self.deadline * share, None if self.weekends == "off" else self.weekends)


class Injury(Record):
    """A row of the GM's Grievous Injury table."""

    low: Percentile
    high: Percentile
    result: InjuryText
    damage_type: DamageType | None = None


class Order(Record):
    action: OrderedDeed
    target: int | None = None
    fallback: int | None = None
    weapon: str | None = None
    stance: Stance | None = None
    say: str | None = None
    defend_below: int | None = None
    spell: str | None = None
    turns: int = 1
    played: int = 0
    bloodied: bool = False  # as it was given or last played, since only becoming so stops it
    when: Trigger | None = None  # what an order to ready waits for

    @property
    def waits(self) -> bool:
        """It spends the turn on what an enemy will do."""
        return self.action in ("protect", "ready")

    def renumbered(self, ids: Mapping[int, int]) -> "Order":
        """For where its targets have other ids. One who is not there gives way to whoever is sensible."""
        named = [ids[id_] for id_ in (self.target, self.fallback) if id_ is not None and id_ in ids]
        target, fallback, *_ = (*named, None, None)
        return self.but(target=target, fallback=fallback)


class Seat(Record):
    acted: int = 0  # the version at which this user last spent a turn or an attack
    missed: int = 0  # deadlines, running
    away: bool = False
    until: float | None = None  # when being away ends by itself


class Clock(Record):
    turn: int  # the version that called this turn
    started: float | None = None  # when its ping was delivered
    reminded: bool = False


class History(Record):
    """Step numbers: the oldest that undo can reach, the present one, and the newest that redo can."""

    oldest: int = 0
    current: int = 0
    newest: int = 0
    changed: int = 0  # the version at which `current` last moved


class Tracker(Record):
    message: int | None = None
    pinned: bool = False
    warned: bool = False  # the GM has been told of a missing permission


class Unfinished(Record):
    """Play that has broken off. An answer carries on what is suspended, and the clock what only filled its entry."""

    npcs_until: int | None = None  # the last round in which /gm play is to play NPCs
    skips_until: int | None = None  # the round in which turns stop being lost, and the hindered come up
    overdue: tuple[int, ...] = ()  # fighters whose deadline has passed
    step: "Step | None" = None  # which the rest belongs to, so that one undo takes it all back
    suspended: Suspended | None = None


class Table(Record):
    gms: tuple[int, ...]
    settings: Settings = Settings()
    injuries: tuple[Injury, ...] = ()
    seats: dict[int, Seat] = field(default_factory=dict)  # by user
    queued: dict[int, Order] = field(default_factory=dict)  # by fighter
    standing: dict[int, Order] = field(default_factory=dict)  # by fighter
    tokens: dict[int, int] = field(default_factory=dict)  # by fighter: buttons older than this version are stale
    portraits: dict[int, str | None] = field(default_factory=dict)  # by fighter: changed since they joined
    unheard: dict[int, str] = field(default_factory=dict)  # by hidden fighter: the square that they gave up
    next_id: int = 1
    paused: Pause | None = None
    rewound: bool = False  # automatic play waits, so as not to redo at once what was undone
    attended_round: int = 0  # the last in which a person acted
    clock: Clock | None = None
    history: History = History()
    outbox: tuple[int, ...] = ()  # public log entries not yet known to have been shown
    tracker: Tracker = Tracker()
    link: Link | None = None  # a fight's, to its party
    camp: PartyDetails | None = None  # a party's own
    unfinished: Unfinished | None = None
    chosen: tuple[str, ...] = ()  # the settings that were given for this fight, which the party's do not replace
    reaction_uses: dict[int, dict[str, ReactionUse]] = field(default_factory=dict)  # by fighter, and a name's key
    predates_reactions: bool = False  # so they began as off, though no GM chose that
    declared: dict[int, Declaration] = field(default_factory=dict)  # by fighter, the latest last
    resolving: Default | None = None  # a declared round is being played, and this is why the missing are played for
    round_card: RoundCard | None = None
    played_card: RoundCard | None = None  # the one before, which is edited to say that it is closed
    writers: tuple[int, ...] = ()  # users who have written prose here, and so may have a post to edit
    undo_asked: int = 0  # the `last_change` that a player has asked a GM to take back

    @property
    def last_change(self) -> int:
        """The version of what an undo would take back: the latest step, or an action that a question holds up."""
        return max(self.history.changed, self.question.entry if self.question else 0)

    @property
    def lent(self) -> dict[int, int]:
        return self.camp.lent if self.camp else {}

    @property
    def opener(self) -> int | None:
        """The one GM whom nobody else can have named. Where no release recorded that, the first."""
        return next(iter((self.link and self.link.opened_by) or self.gms), None)

    @property
    def suspended(self) -> Suspended | None:
        return self.unfinished.suspended if self.unfinished else None

    @property
    def question(self) -> Question | None:
        """The one that holds up play."""
        return self.suspended.question if self.suspended else None

    @property
    def handed_on(self) -> Settings:
        """The settings, as a later fight takes them."""
        unchosen = self.predates_reactions and "reactions" not in self.chosen
        return self.settings.but(reactions="ask") if unchosen else self.settings

    def reaction_use(self, fighter: Fighter, name: str) -> ReactionUse:
        uses = self.reaction_uses.get(fighter.id)
        return uses.get(key(name), "ask") if uses else "ask"

    def seat(self, user: int) -> Seat:
        return self.seats.get(user) or Seat()

    def portrait(self, fighter: Fighter) -> str | None:
        return self.portraits.get(fighter.id, fighter.sheet.portrait)

    def users_for(self, fighter: Fighter) -> tuple[int, ...]:
        """Who is publicly waited for on this fighter's turn."""
        return (fighter.player,) if fighter.player and not fighter.hidden else self.gms


class Encounter(Record):
    id: int
    guild: int
    channel: int
    version: int = 0  # rises with every save, and numbers the log's entries
    fight: Fight
    table: Table

    @property
    def key(self) -> Key:
        """What the store knows it by. Its cards go to `channel`."""
        return PartyKey(self.table.camp.home, self.fight.system) if self.table.camp else self.channel

    @property
    def camp(self) -> PartyDetails:
        assert self.table.camp is not None
        return self.table.camp

    @property
    def closed(self) -> bool:
        return self.fight.phase == "ended" or self.table.paused == "gone"

    @property
    def deadline(self) -> float | None:
        clock = self.table.clock
        return None if clock is None or clock.started is None else self.table.settings.due(clock.started)

    @property
    def turn_alarm(self) -> float | None:
        """When the reminder or, after it, the deadline falls."""
        clock = self.table.clock
        if clock is None or clock.started is None:
            return None
        return self.table.settings.due(clock.started, 1 if clock.reminded else 3 / 4)

    @property
    def next_return(self) -> float | None:
        """When the first of those who are away for a set time is back. Between fights, nobody waits for that."""
        if self.closed or self.table.camp:
            return None
        return min((seat.until for seat in self.table.seats.values() if seat.until is not None), default=None)

    @property
    def next_alarm(self) -> float | None:
        """When the clock must next look at it. Unfinished play is due once its last card is shown."""
        if self.table.unfinished and not self.table.suspended and self.fight.phase == "fighting":
            return None if self.table.outbox or self.table.paused in ("unreachable", "gone") else 0.0
        return min((at for at in (self.turn_alarm, self.next_return) if at is not None), default=None)

    @property
    def participants(self) -> frozenset[int]:
        """The users whose /myturns may list this fight."""
        if self.fight.phase != "fighting" or self.table.paused == "gone":
            return frozenset()
        return frozenset((*self.table.gms, *(fighter.player for fighter in self.fight.fighters if fighter.player)))


class Button(NamedTuple):
    """Which card was tapped, and for whom. With no fighter, it acts for whoever taps it."""

    encounter: int
    version: int
    fighter: int | None = None

    def require_fight(self, encounter: int) -> None:
        if self.encounter != encounter:
            raise Refusal("That button belongs to an earlier fight. /encounter status shows the present one.")


class GivenOrder(Record):
    fighter: int
    standing: bool
    order: Order
    replaced: Order | None = None
    used: bool = False  # played within the same step


class SecretStep(Record):
    """A step as its GM knows it, where the channel knows less."""

    verb: str
    doer: str | None = None
    about: tuple[str, ...] = ()  # those to whom something happened in secret


class Step(Record):
    """What one undoable command was. It is stored with the fight as that command left it."""

    entry: int
    verb: str
    doer: str | None = None  # the fighter's name, unless that is a secret
    used_orders: dict[int, Order] = field(default_factory=dict)
    left_orders: dict[int, Order] = field(default_factory=dict)  # what remains of those that have turns to go
    given: GivenOrder | None = None
    declarations: dict[int, Declaration] = field(default_factory=dict)  # those that it played or dropped
    missed: tuple[int, ...] = ()  # users who let a deadline pass
    marked_away: tuple[int, ...] = ()
    gist: SecretStep | None = None
    undoable_by: tuple[int, ...] = ()  # the player who may take it back unasked. A list, so that erasure empties it
