"""A saved move: a spell, a prayer, a potion or a breath weapon."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Annotated, Any, ClassVar, Literal, Self

from rules import limits
from rules.dice.notation import parse_open
from rules.dice.slips import require_one_roll
from rules.model.does import Does, as_values, clauses, printed, tidy
from rules.model.record import Modifier, Name, Record, on_upload, within
from rules.parsing.answers import AFTER_WORDS, NUMBER, Phrase, Question, Typed
from rules.parsing.names import key
from rules.parsing.values import (
    Column,
    Columns,
    Values,
    as_cells,
    as_fields,
    means_nothing,
    name_or_none,
    one_of,
    whole,
    yes_or_no,
)

MOST_CHANCE = 999
Until = Literal["bearer", "caster"]
_TIMES = ["action", "bonus", "reaction", "free"]
ANY_GAMES_TIME = one_of({time: time for time in _TIMES}, _TIMES)  # the games share the option, and so its choices


def _amount(text: str) -> str:
    parse_open(text)
    return " ".join(text.split())


def amount_or_none(text: str) -> str | None:
    return None if means_nothing(text) else _amount(text)


def _amount_column(title: str, about: str, *aliases: str) -> Column:
    return Column(title, amount_or_none, aliases, about, slip=require_one_roll)


_Amount = Annotated[str, on_upload(_amount)]
_modifier = whole(-limits.MODIFIER, limits.MODIFIER)

# What an effect does to its bearer, whether a spell or the GM put it there.
EFFECT_COLUMNS: Columns = {
    "rounds": Column("Rounds", whole(1, limits.ROUNDS), about="Turns that the effect lasts. Until cured if left out."),
    "modifier": Column("Modifier", _modifier, about="Added to the bearer's attacks."),
    "turn_damage": _amount_column("Turn damage", "Damage as each of the bearer's turns starts."),
    "skip": Column("Skip", yes_or_no, about="The bearer loses their turns."),
    "turn_heal": _amount_column("Turn heal", "Healing as each of the bearer's turns starts."),
    "defense": Column("Defense", _modifier, ("defence",), "Added to the bearer's defense."),
    "armour": Column("Armour", _modifier, ("armor",), "Taken off each hit on the bearer."),
    "helpless": Column("Helpless", yes_or_no, about="The bearer cannot defend."),
}
DOES = Column("Does", tidy, about="In words, such as +2 damage, resists slashing.")
GM_EFFECT_COLUMNS: Columns = {
    **{option.removeprefix("turn_"): column for option, column in EFFECT_COLUMNS.items()},
    "initiative": Column("Initiative", _modifier, about="Added whenever the bearer's initiative is rolled."),
    "hidden": Column("Hidden", yes_or_no, about="Players are not shown its name or figures."),
    "does": DOES,
}
# All that describes one casting.
CAST_COLUMNS: Columns = {
    "chance": Column("Chance", whole(0, MOST_CHANCE, True), about="Percent chance to work. Certain if left out."),
    "damage": _amount_column("Damage", "Dice or a number, such as 2d6+1."),
    "damage_type": Column("Damage type", name_or_none, ("type",), "Its type, so that armour counts."),
    "heal": _amount_column("Heal", "Healing, as dice or a number.", "healing"),
    "effect": Column("Effect", name_or_none, about="The name of an effect that it leaves."),
    **EFFECT_COLUMNS,
    "until": Column(
        "Until",
        one_of({"bearer": "bearer", "caster": "caster"}, ["bearer", "caster"]),
        about="Whose turns the rounds count.",
    ),
    "sustained": Column("Sustained", yes_or_no, about="It ends if the caster falls, or sustains another."),
}
DICE_OPTIONS = ("damage", "heal", "turn_damage", "turn_heal")
_OF_THE_EFFECT = ("effect", *EFFECT_COLUMNS, "until", "sustained", "does")
_FIGURES = tuple(option for option in (*EFFECT_COLUMNS, "does") if option != "rounds")


class _OfRules(Phrase):
    """One that gives a figure is left to that figure's own column."""

    adds = True

    def read(self, columns: Columns, words: str) -> tuple[Typed, str] | None:
        reading = super().read(columns, words)
        return reading if reading and not any(clause.figures for clause in clauses(reading[0]["does"])) else None


DOES_PHRASE = _OfRules("(?:does:? )?(?P<does>[^,]+ [^,]+)")

USES = Phrase("(?P<uses>[0-9]+) uses?(?: left)?")
HEALING = (Phrase("heals (?P<heal>[^,]+)"), Phrase("(?P<heal>[^,]+) healing"))
_CASTING = (
    USES,
    Phrase(f"{AFTER_WORDS}(?P<takes>action|reaction)"),
    Phrase("(?P<chance>[0-9]+ ?%)(?: chance)?(?: (?P<rest>.+))?"),
    Phrase("(?P<uses>[0-9]+) uses? (?P<rest>[0-9].*)"),
    # Nobody means a chance as small as this, unless they say so.
    Phrase("(?P<uses>[1-9]|10)"),
    Phrase("(?P<uses>[1-9]|10) (?P<chance>[0-9]{2,3}%?)"),
)
_DAMAGE = (
    Phrase(r"(?P<damage>[^,]*?[^-+*×/, ]),? (?P<damage_type>[^\W\d][^\d,]*) damage"),
    Phrase("(?P<damage>[^,]+) damage"),
)
_LASTS = "for (?P<rounds>[0-9]+)"
_EFFECT = (
    Phrase("an effect|until cured"),
    Phrase(f"{AFTER_WORDS}{_LASTS} (?:turns?|rounds?)"),
    Phrase(f"{AFTER_WORDS}{_LASTS} (?:turns? of the caster['’]s|of the caster['’]s turns)", until="caster"),
    Phrase("until the caster['’]s next turn", until="caster", rounds="1"),
    Phrase(f"{AFTER_WORDS}(?P<rounds>[0-9]+) (?:turns?|rounds?)"),
    Phrase(f"{AFTER_WORDS}(?P<modifier>{NUMBER}) to (?:attack|hit|combat rolls)"),
    Phrase(f"{AFTER_WORDS}loses turns", skip="yes"),
    Phrase("concentration", sustained="yes"),
    Phrase("(?P<rest>[^,0-9]*[a-z]) (?P<turn_damage>d?[0-9][^,]*) damage a turn"),
    Phrase("(?P<turn_damage>[^,]+) damage a turn"),
    Phrase(f"{AFTER_WORDS}heals (?P<turn_heal>[^,]+) a turn"),
    DOES_PHRASE,
)


class Spell(Record):
    """A game whose spells have more to them subclasses this, and names the subclass as its sheet's `spell_kind`."""

    columns: ClassVar[Columns] = {
        "uses": Column("Uses", whole(1, limits.USES), about="Casts between rests. No limit if left out."),
        **CAST_COLUMNS,
        "does": DOES,
        "takes": Column(
            "Takes",
            one_of({"action": "action", "reaction": "reaction"}, ["action", "reaction"]),
            about="What casting takes. A reaction is for others' turns, as a parry is.",
            takes=ANY_GAMES_TIME,
        ),
    }
    saved_only: ClassVar[tuple[str, ...]] = ("uses", "takes", "does")  # the columns that /cast does not take
    form: ClassVar[tuple[Question, ...]] = (
        Question(
            "casting", "Percent chance, and uses", ("chance", "uses"), ("takes",), "70%, 2 uses", phrases=_CASTING
        ),
        Question(
            "damage", "Damage, and its type if armour counts", ("damage", "damage_type"), (), "2d6+2", phrases=_DAMAGE
        ),
        Question("heal", "Healing", ("heal",), example="1d8+1", phrases=HEALING),
        Question(
            "effect",
            "An effect that it leaves",
            ("effect",),
            _OF_THE_EFFECT[1:],
            "Asleep for 2 turns, loses turns, helpless",
            named=True,
            phrases=_EFFECT,
        ),
    )

    name: Name
    uses: Annotated[int, within(1, limits.USES)] | None = None
    chance: Annotated[int, within(0, MOST_CHANCE)] | None = None
    damage: _Amount | None = None
    damage_type: Name | None = None
    heal: _Amount | None = None
    effect: Name | None = None
    rounds: Annotated[int, within(1, limits.ROUNDS)] | None = None
    modifier: Modifier = 0
    skip: bool = False
    defense: Modifier = 0
    armour: Modifier = 0
    helpless: bool = False
    turn_damage: _Amount | None = None
    turn_heal: _Amount | None = None
    until: Until = "bearer"
    sustained: bool = False
    takes: Literal["action", "reaction"] | None = None
    does: Does | None = None

    def revised(self, values: Values) -> Self:
        """With only the given values changed."""
        if values.get("does"):
            values = {**values, **as_values(values["does"])}
        return self.but(**as_fields(self.columns, values))

    def given(self) -> dict[str, Any]:
        """The values that are not as they would be if left out, by option."""
        usual = {field.name: field.default for field in fields(self)}
        kept_as = {option: column.field or option for option, column in self.columns.items()}
        return {option: getattr(self, name) for option, name in kept_as.items() if getattr(self, name) != usual[name]}

    def cells(self) -> dict[str, str]:
        """Those values as text."""
        return as_cells({option: self.columns[option] for option in self.given()}, self)

    @property
    def harmful(self) -> bool:
        """It is meant for an enemy."""
        weakens = self.modifier + self.defense + self.armour < 0 and not self.is_boon
        hinders = self.skip or self.helpless or self.turn_damage or weakens
        return bool(self.damage or ((hinders or self.is_curse) and not self.heal))

    def effect_phrases(self) -> list[str]:
        """What its effect does, in the words of `does`."""
        numbers = {"to attack": self.modifier, "defense": self.defense, "armour": self.armour}
        others = {
            "loses turns": self.skip,
            "helpless": self.helpless,
            f"{self.turn_damage} damage a turn": self.turn_damage,
            f"heals {self.turn_heal} a turn": self.turn_heal,
        }
        signed = (f"{number:+} {words}".replace("-", "−") for words, number in numbers.items() if number)
        return [*signed, *printed(self.does), *(words for words, given in others.items() if given)]

    @property
    def is_boon(self) -> bool:
        """Its effect's words help its bearer, though perhaps at a price, as a rage does."""
        return any(clause.helps for clause in clauses(self.does))

    @property
    def is_curse(self) -> bool:
        """They do only harm."""
        return bool(self.does) and not self.is_boon and max(self.modifier, self.defense, self.armour) <= 0

    @property
    def helpful(self) -> bool:
        gives = self.heal or self.turn_heal or self.modifier or self.defense or self.armour or self.does
        return not self.harmful and bool(gives)

    @property
    def is_feature(self) -> bool:
        """It comes with a class, and is used rather than cast."""
        return False

    @property
    def is_reaction(self) -> bool:
        return self.takes == "reaction"

    @property
    def is_ward(self) -> bool:
        """A reaction that is offered when an attack is about to hurt its owner."""
        return self.is_reaction and (self.defense > 0 or self.armour > 0 or self.guards_in_words) and not self.damage

    @property
    def guards_in_words(self) -> bool:
        helpful = (rule for clause in clauses(self.does) if clause.helps for rule in clause.rules)
        return any(rule.at in ("attacked", "damage taken") for rule in helpful)

    @property
    def is_fleeting(self) -> bool:
        """A ward that lasts for just that attack."""
        return self.rounds is None and self.until == "bearer" and self.is_ward

    @property
    def heals(self) -> bool:
        return bool(self.heal) and not self.harmful

    @property
    def needs_target(self) -> bool:
        return bool(self.damage or self.heal or self.effect_name)

    @property
    def effect_name(self) -> str | None:
        """The effect that it leaves, if any. One with figures but no name of its own takes the spell's."""
        if all(getattr(self, option) == getattr(Spell, option) for option in _OF_THE_EFFECT):
            return None
        return self.effect or self.name

    def idle_effect(self, meaningful: Iterable[str]) -> str | None:
        """The name of its effect, if that is all there is to it, and is none of those that the game gives a meaning."""
        name = self.effect_name
        if name is None or any(getattr(self, option) for option in _FIGURES) or key(name) in map(key, meaningful):
            return None
        return name
