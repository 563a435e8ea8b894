"""What each condition, spell and trait does. Each is one entry here, and the combat code names none of them.

`combat.matchup` has the facts of an attack. Those of a save are its ability or "death", and "magical".
"""

import re
from typing import NamedTuple

from rules.games.fifth.model import terms
from rules.games.fifth.model.grants import Option
from rules.games.fifth.model.powers import Infliction
from rules.model.rule import (
    DOWN,
    UP,
    Add,
    AddDamage,
    AddDie,
    Allow,
    AtLeast,
    AtMost,
    Cancel,
    Edge,
    End,
    Forbid,
    Heal,
    Hurt,
    Immune,
    Maximise,
    Resist,
    Retort,
    Rule,
    Scale,
    TemporaryLife,
)
from rules.parsing.names import key


class Entry(NamedTuple):
    rules: list[Rule]
    words: str = ""  # for its bearer's card
    fleeting: bool = False  # it ends with the fight
    levels: tuple[list[Rule], ...] = ()  # what each adds to those below it


_DEFENCELESS = [Edge("attacked", UP), Forbid("save", when=("str",)), Forbid("save", when=("dex",))]
_STUNNED = [Forbid("action"), Scale("speed", 0), *_DEFENCELESS]
_EXPOSED = Allow("critical hit taken", when=("close",))
_LYING = [
    Edge("attacked", UP, when=("close",), label="target is Prone"),
    Edge("attacked", DOWN, unless=("close",), label="target is Prone"),
]
_OTHERWORLDLY = ("aberration", "celestial", "elemental", "fey", "fiend", "undead")

CONDITIONS = {
    "Blinded": Entry([Edge("attack", DOWN), Edge("attacked", UP), Forbid("opportunity attack")]),
    "Charmed": Entry([Forbid("harming the source")], fleeting=True),
    "Deafened": Entry([]),
    "Exhaustion": Entry(
        [],
        levels=(
            [Edge("check", DOWN)],
            [Scale("speed", 0.5)],
            [Edge("attack", DOWN), Edge("save", DOWN)],
            [Scale("life", 0.5)],
            [Scale("speed", 0)],
            [Scale("life", 0)],
        ),
    ),
    "Frightened": Entry(
        [Edge("attack", DOWN, unless=("source out of sight",)), Edge("check", DOWN), Forbid("nearing the source")],
        fleeting=True,
    ),
    "Grappled": Entry(
        [
            Scale("speed", 0),
            Allow("escape by skill"),
            End("any time", when=("source incapacitated",)),
            End("any time", when=("source out of reach",)),
        ],
        fleeting=True,
    ),
    "Incapacitated": Entry([Forbid("action")]),
    "Invisible": Entry(
        [
            Edge("attack", UP),
            Edge("attacked", DOWN, unless=("sensed",)),
            Forbid("drawing an attack"),
            Forbid("being seen"),
        ]
    ),
    "Paralyzed": Entry([*_STUNNED, _EXPOSED]),
    "Petrified": Entry(
        [*_STUNNED, Resist("damage taken"), Immune("damage taken", "poison"), Immune("affliction", "Poisoned")]
    ),
    "Poisoned": Entry([Edge("attack", DOWN), Edge("check", DOWN)]),
    "Prone": Entry([Edge("attack", DOWN), *_LYING, End("standing up")], fleeting=True),
    "Restrained": Entry(
        [Edge("attack", DOWN), Edge("attacked", UP), Edge("save", DOWN, when=("dex",)), Scale("speed", 0)]
    ),
    "Stunned": Entry(_STUNNED),
    "Unconscious": Entry([*_STUNNED, _EXPOSED, *_LYING, Immune("affliction", "pools")]),
}

# These last until their bearer gets up, whatever caused them.
POSTURES = [name for name, entry in CONDITIONS.items() if End("standing up") in entry.rules]

# The lasting effects of listed spells. A casting's own dice, as from a higher slot, replace those given here.
SPELLS = {
    "Bane": Entry([AddDie("attack", -4), AddDie("save", -4)], "−d4 on attacks and saves"),
    "Barkskin": Entry([AtLeast("defense", 16)], "AC at least 16"),
    "Beacon of Hope": Entry(
        [Edge("save", UP, when=("wis",)), Edge("save", UP, when=("death",)), Maximise("healing")],
        "advantage on Wis and death saves, and healing at its most",
    ),
    "Bless": Entry([AddDie("attack", 4), AddDie("save", 4)], "+d4 on attacks and saves"),
    "Blur": Entry([Edge("attacked", DOWN, unless=("blindsight",))], "attackers have disadvantage"),
    "Branding Smite": Entry(
        [AddDamage("damage", (("2d6", "radiant"),), when=("weapon",)), End("hit", when=("weapon",))], "on the next hit"
    ),
    "Divine Favor": Entry([AddDamage("damage", (("1d4", "radiant"),), when=("weapon",))], "on weapon hits"),
    "Enlarge/Reduce": Entry(
        [AddDamage("damage", (("1d4", None),), when=("weapon",)), Edge("save", UP, when=("str",))],
        "on weapon hits, as enlarged",
    ),
    "Expeditious Retreat": Entry([Allow("bonus dash")], "Dash as a bonus action"),
    "Faerie Fire": Entry([Edge("attacked", UP), Cancel("attacked", "Invisible")], "attackers have advantage"),
    "Fire Shield": Entry(
        [Resist("damage taken", "cold"), Retort("hit taken", (("2d8", "fire"),), when=("melee",), unless=("remote",))],
        "to melee attackers, and resists cold",
    ),
    "Fly": Entry([AtLeast("base speed", 60)], "speed 60 ft"),
    "Guiding Bolt": Entry([Edge("attacked", UP), End("attacked")], "the next attacker has advantage"),
    "Haste": Entry(
        [Add("defense", 2), Edge("save", UP, when=("dex",)), Scale("speed", 2), Add("attacks a turn", 1)],
        "+2 AC, one more attack, double speed",
    ),
    "Heroism": Entry(
        [TemporaryLife("turn start", "mod"), Immune("affliction", "Frightened")], "temporary HP each turn, and no fear"
    ),
    "Hunter's Mark": Entry(
        [AddDamage("damage taken", (("1d6", None),), when=("weapon", "by the source"))], "from the hunter's weapons"
    ),
    "Longstrider": Entry([Add("speed", 10)], "+10 ft speed"),
    "Mage Armor": Entry([AtLeast("base defense", 13, plus="dex")], "AC at least 13 + Dex"),
    "Magic Weapon": Entry(
        [Add("attack", 1, when=("weapon",)), Add("damage", 1, when=("weapon",)), Allow("magical weapon")],
        "+1 to hit and to damage",
    ),
    "Protection from Evil and Good": Entry(
        [Edge("attacked", DOWN, when=(f"by {kind}",)) for kind in _OTHERWORLDLY],
        "otherworldly attackers have disadvantage",
    ),
    "Protection from Poison": Entry([Resist("damage taken", "poison")], "resists poison"),
    "Ray of Enfeeblement": Entry([Scale("damage", 0.5, when=("strength",))], "half damage with Strength"),
    "Ray of Frost": Entry([Add("speed", -10)], "−10 ft speed"),
    "Regenerate": Entry([Heal("turn start", 1)], "regains 1 HP a turn"),
    "Resistance": Entry([AddDie("save", 4), End("save")], "+d4 on the next save"),
    "Shield": Entry([Add("defense", 5), Immune("affliction", "darts")], "+5 AC"),
    "Shield of Faith": Entry([Add("defense", 2)], "+2 AC"),
    "Shocking Grasp": Entry([Forbid("reaction"), End("turn start")], "no reactions"),
    "Slow": Entry(
        [
            Add("defense", -2),
            Add("save", -2, when=("dex",)),
            AtMost("attacks a turn", 1),
            Scale("speed", 0.5),
            Forbid("reaction"),
        ],
        "−2 AC and Dex saves, one attack, half speed",
    ),
    "Stinking Cloud": Entry([Forbid("action")], "retching"),
    "Stoneskin": Entry(
        [Resist("damage taken", kind, when=("nonmagical",)) for kind in terms.WEAPON_TYPES],
        "resists nonmagical weapons",
    ),
    "True Strike": Entry([Edge("attack", UP), End("attack")], "advantage on the next attack"),
    "Vicious Mockery": Entry([Edge("attack", DOWN), End("attack")], "disadvantage on the next attack"),
    "Warding Bond": Entry([Add("defense", 1), Resist("damage taken")], "+1 AC, and resists all damage"),
}

HIDING = "Hiding"
HOLDS = {"grapple": "Grappled", "shove": "Prone"}  # what each leaves its loser


def _inspired(sides: int) -> Entry:
    die = (AddDie("attack", sides),)
    return Entry([Option("miss", die), Option("failed save", die)], "for a miss or a failed save")


# What features and deeds leave on anyone. They end with the fight. A character's own states are with their features.
STATES = {
    **{f"Bardic Inspiration (d{sides})": _inspired(sides) for sides in (6, 8, 10, 12)},
    "Countercharm": Entry(
        [Edge("save", UP, when=("against Charmed",)), Edge("save", UP, when=("against Frightened",))],
        "advantage against charm and fear",
    ),
    HIDING: Entry(
        [
            Edge("attack", UP),
            Edge("attacked", DOWN, unless=("sensed",)),
            Forbid("drawing an attack"),
            Forbid("being seen"),
            End("attack or spell"),
            End("hit taken"),
        ],
        "advantage on their next attack, and attackers have disadvantage",
    ),
    "Quivering Palm": Entry([]),
    "Reckless Attack": Entry(
        [Edge("attack", UP, when=("melee", "strength", "own turn")), Edge("attacked", UP)],
        "advantage in melee, and attackers have advantage",
    ),
    "Staggered": Entry([Forbid("reaction")], "no reactions"),
    "Turned": Entry([Forbid("action")], "fleeing"),
}

# What holds for a listed spell's targets, as it is cast.
CASTINGS: dict[str, list[Rule]] = {
    "Sacred Flame": [Forbid("cover")],
    "Sleep": [Forbid("affliction", when=("immune to Charmed",))],
}

# What a fighter's state amounts to, with no effect of its own.
FALLEN = {"Unconscious": CONDITIONS["Unconscious"].rules}
DODGING: dict[str, list[Rule]] = {
    "Dodge": [Edge("attacked", DOWN, unless=("unseen",)), Edge("save", UP, when=("dex",))]
}
HELPLESS = [*_DEFENCELESS, _EXPOSED]


def of_terms(infliction: Infliction) -> list[Rule]:
    """What an effect does beyond its entry, by the terms that it was inflicted on."""
    possible = [
        (Hurt("turn start", infliction.damage), infliction.damage),
        (End("wounded"), infliction.fragile),
        (End("attack or spell"), infliction.shy),
        (Forbid("healing"), infliction.festers),
    ]
    return [rule for rule, given in possible if given]


_NAMES = {key(name): name for name in (*CONDITIONS, *SPELLS)} | {"paralysed": "Paralyzed", "exhausted": "Exhaustion"}


def entry_named(typed: str) -> tuple[str | None, int | None]:
    """Its own name, and the level if one was typed."""
    if level := re.fullmatch(r"exhaustion(?:level)?\(?([1-6])\)?", key(typed)):
        return "Exhaustion", int(level[1])
    return _NAMES.get(key(typed)), None
