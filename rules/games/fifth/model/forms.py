"""The forms for a sheet and for a spell, with the words in which their cards give the same values."""

from rules.games.fifth.model import terms
from rules.games.fifth.model.arms import listed_arm
from rules.model.spell import HEALING, USES, Spell
from rules.parsing.answers import NUMBER, Phrase, Question, Typed
from rules.parsing.values import Columns

_FEET = "[0-9]+ ft"
_TYPE = terms.ANY_DAMAGE_TYPE
_TYPED_DAMAGE = rf"[^, ]+ (?:{_TYPE})(?: \+ [^, ]+ (?:{_TYPE}))*"


class _OfAnUnlistedWeapon(Phrase):
    def read(self, columns: Columns, words: str) -> tuple[Typed, str] | None:
        reading = super().read(columns, words)
        return None if reading and listed_arm(reading[0]["weapon"]) else reading


SHEET_FORM = (
    Question(
        "body",
        "HP, AC and level",
        ("hp", "ac", "level"),
        ("speed", "attacks"),
        "12 16 1",
        phrases=(
            Phrase("(?P<attacks>[0-9]+) attacks an action"),
            Phrase(r"hit die (?P<hit_die>\w+)"),
            Phrase("(?P<size>[a-z]+)"),
            Phrase("cr (?:unknown|(?P<challenge>[0-9/]+))(?: (?P<creature_type>[a-z]+))?"),
        ),
    ),
    Question(
        "abilities",
        "Str, Dex, Con, Int, Wis and Cha",
        terms.ABILITIES,
        example="16 12 14 8 10 10",
        phrases=(Phrase(rf"(?P<rest>[^,]*[0-9]) \({NUMBER}\)"),),
    ),
    Question(
        "weapon",
        "Weapons, one a line",
        ("weapon", "attack", "damage", "damage_type"),
        ("magical",),
        "Longsword",
        named=True,
        phrases=(
            Phrase(f"(?:(?P<weapon>[^,]+?):? )?(?P<attack>{NUMBER}) to hit"),
            Phrase(f"(?P<damage>{_TYPED_DAMAGE})"),
            Phrase("(?P<range>(?:reach|range) [^,]+)"),
            # Magic gives up to +3. Any other plus, or one that dice follow at once, is the bonus to hit.
            Phrase(r"(?P<weapon>[^,]+) (?P<attack>\+[04-9])(?: (?P<rest>[^,]+))?"),
            Phrase(r"(?P<weapon>[^,]+) (?P<attack>\+[1-3]) (?P<rest>[0-9]*d[0-9][^,]*)"),
            # So is one on a weapon that is not listed, where only its damage follows: "Bite +3, 1d6+1".
            _OfAnUnlistedWeapon(
                rf"(?P<weapon>[^,]+) (?P<attack>\+[1-3]), (?!.*(?:to hit|attack|, {NUMBER}))(?P<rest>[0-9]*d[0-9].*)",
            ),
        ),
    ),
    Question(
        "casting",
        "Casting ability, and slots by level",
        ("casting", "slots"),
        example="wis, 4 3 2",
        phrases=(Phrase("(?:(?P<casting>[a-z]+),? )??(?:slots:? )?(?P<slots>[0-9]+ [1-9][a-z]{2}(?:, [0-9].*)?)"),),
    ),
)

_AREA = (
    Phrase(f"(?P<range>{_FEET} [a-z]+)"),
    Phrase(f"enemies within (?P<feet>{_FEET})", range="{feet} around"),
)
SPELL_FORM = (
    Question(
        "casting",
        "Level, and uses if it takes no slot",
        ("level", "uses"),
        ("takes",),
        "2nd level, bonus action",
        phrases=(
            USES,
            Phrase("(?P<level>[1-9])(?:st|nd|rd|th)(?:[ -]level)?"),
            Phrase("cantrip", level="0"),
            Phrase("(?P<takes>bonus) action"),
            Phrase("(?P<takes>action|reaction)"),
            Phrase("no action", takes="free"),
            Phrase("concentration", sustained="yes"),
        ),
    ),
    Question(
        "roll",
        "Its roll: attack, or a save",
        ("roll",),
        example="dex half",
        phrases=(Phrase(f"{NUMBER} to hit|an attack roll", roll="attack"), *_AREA, Phrase("(?P<roll>[^,]+)")),
    ),
    Question(
        "damage",
        "Damage, and its type",
        ("damage", "damage_type"),
        ("heal",),
        "3d6 fire",
        phrases=(
            *HEALING,
            Phrase(f"(?P<shots>[0-9]+) × (?P<dice>[^, ]+) (?P<damage_type>{_TYPE})", damage="{shots}*({dice})"),
            Phrase(f"(?P<damage>[^, ]+) (?P<damage_type>{_TYPE})(?: damage)?"),
            Phrase(f"(?P<damage>{_TYPED_DAMAGE})"),
        ),
    ),
    Spell.form[-1],
)
