"""What happened, as numbers and their labelled parts. `rules.wording` finds the words, and a game may add events."""

from typing import Annotated, Any, Literal, NamedTuple

from rules.dice import Parts
from rules.dice.rolling import Result
from rules.model.fight import Effect, Status
from rules.model.record import AnyKind, Record
from rules.model.table import Pause, Stance

# "overdue" is a standing order, by deadline. "undeclared" is a missing player's turn in a declared round.
Reason = Literal["order", "standing", "autopilot", "deadline", "away", "overdue", "declared", "undeclared"]
Obstacle = Literal["target", "weapon", "hindered", "hopeless", "path", "finished", "bloodied", "apart", "spent"]


class Who(NamedTuple):
    """A fighter, under the name that they had then."""

    id: int
    name: str


class Vitals(Record):
    condition: str
    life: int | None
    max_life: int | None
    veiled: bool = False  # only a GM may see the numbers


class Working(Record):
    """One line of an event's arithmetic."""

    kind: Any


class Check(Working):
    """A d100 against a chance."""

    kind: Literal["check"] = "check"
    label: str
    roll: int
    chance: Parts
    success: bool
    boon: str | None = None  # the side that a 100 favoured


class Sum(Working):
    kind: Literal["sum"] = "sum"
    label: str
    parts: Parts
    value: int  # may be above the parts' total, since damage is never below 0


class Waived(Working):
    """A roll that was not made."""

    kind: Literal["waived"] = "waived"
    label: str
    cause: str


class Versus(Working):
    """A total against a mark, such as an armour class."""

    kind: Literal["versus"] = "versus"
    label: str
    parts: Parts
    against: str
    mark: Parts
    success: bool


class Tested(Working):
    """Typed dice, with their verdict if they have one."""

    kind: Literal["tested"] = "tested"
    label: str
    result: Result
    against: str = ""  # what the mark is called
    overruled: bool = False  # it succeeds whatever its total


AnyWorking = Annotated[Working, AnyKind()]


class Event(Record):
    kind: Any
    secret: bool = False  # for GMs, and the confidant
    confidant: int | None = None  # a hidden fighter's own player
    automatic: Reason | None = None
    veiled: bool = False  # its arithmetic has terms that only a GM may see apart


class FighterEvent(Event):
    who: Who


AnyEvent = Annotated[Event, AnyKind()]


class Opened(Event):
    kind: Literal["opened"] = "opened"
    imported: bool = False


class Joined(FighterEvent):
    kind: Literal["joined"] = "joined"
    side: str
    how: Literal["new", "back", "carried"] = "new"
    initiative: int | None = None
    position: int | None = None
    square: str | None = None


class Mustered(Event):
    """The roll for how many of a foe there are."""

    kind: Literal["mustered"] = "mustered"
    name: str
    result: Result


class Began(Event):
    kind: Literal["began"] = "began"


class Ambushed(Event):
    kind: Literal["ambushed"] = "ambushed"
    side: str
    some: bool = False  # not all of it


class Forewarned(FighterEvent):
    """They act in another side's surprise round."""

    kind: Literal["forewarned"] = "forewarned"


class InitiativeSet(FighterEvent):
    kind: Literal["initiative"] = "initiative"
    value: int
    parts: Parts = ()  # none when it was given


class RoundBegan(Event):
    kind: Literal["round"] = "round"
    number: int
    quiet: bool = False  # there is nobody to fight, so it goes untold


class FoughtOn(Event):
    """A fight with one side standing has two again, in a round that began quietly."""

    kind: Literal["fought_on"] = "fought_on"
    number: int


class Seated(FighterEvent):
    """When a latecomer first acts."""

    kind: Literal["seated"] = "seated"
    round: int
    after_all: bool = False


class Attacked(FighterEvent):
    kind: Literal["attacked"] = "attacked"
    target: Who
    weapon: str
    outcome: Literal["hit", "miss", "defended", "tie", "countered"]
    damage: int = 0
    working: tuple[AnyWorking, ...]
    manner: Literal["melee", "shot", "thrown"] = "melee"
    feet: int | None = None
    surprise: bool = False
    free: bool = False
    stance: Stance | None = None
    notes: tuple[str, ...] = ()  # the game's names for whatever else bore on it


class SpellCast(FighterEvent):
    kind: Literal["cast"] = "cast"
    spell: str
    targets: tuple[Who, ...]
    check: Check | None = None
    uses_left: int | None = None
    notes: tuple[str, ...] = ()  # the game's words for how it was cast
    used: bool = False  # it is no spell, but a breath or the like
    unsaved: dict[str, str] | None = None  # its options, if it is not on the caster's sheet


class LeftOut(FighterEvent):
    """A hidden fighter whom a spell would have given away."""

    kind: Literal["left_out"] = "left_out"


class CheckCalled(Event):
    kind: Literal["check_called"] = "check_called"
    dice: str | None  # none when they are the GM's secret
    reason: str | None = None


class Checked(FighterEvent):
    kind: Literal["checked"] = "checked"
    check: int  # the log entry that called it
    reason: str | None = None
    result: Result | None  # none in what the channel is told of a secret one
    by_gm: bool = False  # for an absent player
    notes: tuple[str, ...] = ()  # what gave it advantage or disadvantage


class RolledInSecret(Event):
    kind: Literal["rolled_in_secret"] = "rolled_in_secret"
    name: str | None = None


class SecretResult(Event):
    kind: Literal["secret_result"] = "secret_result"
    name: str | None = None
    dice: str
    reading: str = ""
    reason: str | None = None
    results: tuple[Result, ...]


class DiceEntered(FighterEvent):
    kind: Literal["entered"] = "entered"
    numbers: tuple[int, ...]


class InlineRoll(NamedTuple):
    """Dice in double brackets."""

    typed: str
    results: tuple[Result, ...]
    reading: str = ""
    covered: bool = False  # it was inside a spoiler before an edit


class Said(FighterEvent):
    kind: Literal["said"] = "said"
    words: str  # none once it has been retracted
    rolls: tuple[InlineRoll, ...] = ()
    portrait: str | None = None
    message: int | None = None  # an ordinary one, added to the story
    author: int | None = None  # that message's


class NameGiven(FighterEvent):
    """A hidden fighter has spoken."""

    kind: Literal["name_given"] = "name_given"


class Acted(FighterEvent):
    kind: Literal["acted"] = "acted"
    what: str


class LifeChanged(FighterEvent):
    kind: Literal["life"] = "life"
    how: Literal["attack", "damage", "healing", "set"]
    amount: int = 0
    vitals: Vitals
    working: Sum | None = None
    cause: str | None = None


class EffectBegan(FighterEvent):
    kind: Literal["effect"] = "effect"
    effect: Effect


class EffectEnded(FighterEvent):
    kind: Literal["effect_ended"] = "effect_ended"
    name: str
    cured: bool = False


class Moved(FighterEvent):
    kind: Literal["moved"] = "moved"
    feet: int
    toward: bool
    other: Who
    gap: int
    may_attack: bool
    to_weapon: bool = False  # `other` then names a thrown weapon, under its owner's id


class GearUsed(FighterEvent):
    kind: Literal["gear"] = "gear"
    action: Literal["wield", "retrieve", "mount", "dismount"]
    weapon: str | None = None


class Passed(FighterEvent):
    kind: Literal["passed"] = "passed"
    skipped: bool = False
    spent: bool = False  # they had acted, and only ended their turn


class TurnLost(FighterEvent):
    kind: Literal["turn_lost"] = "turn_lost"
    cause: str


class Held(FighterEvent):
    kind: Literal["held"] = "held"
    after: Who


class Left(FighterEvent):
    kind: Literal["left"] = "left"
    how: Literal["fled", "surrendered", "removed", "withdrew"]


class Revealed(FighterEvent):
    kind: Literal["revealed"] = "revealed"


class Corrected(FighterEvent):
    kind: Literal["corrected"] = "corrected"
    what: str
    value: int | str


class OrderDropped(FighterEvent):
    kind: Literal["order_dropped"] = "order_dropped"
    why: Obstacle | None = None


class OrderReturned(FighterEvent):
    kind: Literal["order_returned"] = "order_returned"


class Tallied(FighterEvent):
    """A line of the closing summary."""

    kind: Literal["tally"] = "tally"
    side: str
    status: Status
    dealt: int
    taken: int


class Ended(Event):
    kind: Literal["ended"] = "ended"
    rounds: int
    victor: str | None


class Rewound(Event):
    kind: Literal["rewound"] = "rewound"
    redo: bool
    entry: int
    verb: str
    doer: str | None
    about: tuple[str, ...] = ()
    by_player: bool = False
    past_speech: bool = False  # something was said since that step


class UndoAsked(Event):
    kind: Literal["undo_asked"] = "undo_asked"
    user: int
    change: int  # the table's `last_change`, which is what they mean
    verb: str
    doer: str | None


class SettingChanged(Event):
    kind: Literal["setting"] = "setting"
    setting: str
    value: bool | int | str


class Paused(Event):
    kind: Literal["paused"] = "paused"
    why: Pause | None  # none when play resumes


class Reconnected(Event):
    """Someone has acted in a fight that stopped because its channel could not be written to."""

    kind: Literal["reconnected"] = "reconnected"


class SeatChanged(Event):
    kind: Literal["seat"] = "seat"
    user: int
    change: Literal["gm", "not_gm", "away", "missing", "back"]
    until: float | None = None
    fighter: Who | None = None  # one of theirs, to name them by where a mention would show as a number


class Forgotten(Event):
    """Someone here has been erased."""

    kind: Literal["forgotten"] = "forgotten"
    no_gm: bool = False


class Reminded(Event):
    kind: Literal["reminded"] = "reminded"


class Entry(Record):
    """One command in the log, with all that followed from it."""

    number: int
    at: float
    user: int | None
    events: tuple[AnyEvent, ...]
    pings: tuple[int, ...] = ()
    public: bool = False
    channel: int | None = None  # between fights: which of those that share the party it was done in
    told: tuple[int, ...] = ()  # those of `pings` who are given news, whether or not they are awaited
    continues: int | None = None  # the entry whose automatic play this carries on
    messages: tuple[int, ...] = ()  # those that showed it, if it has prose that an edit would change
