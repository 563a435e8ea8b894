"""What each condition, and each spell's lasting effect, does to rolls, turns and movement."""

from typing import NamedTuple

from rules.core.view import is_secret, public_name
from rules.dice import Part
from rules.games.fifth.model import terms
from rules.games.fifth.model.entries import Ward
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.terms import Ability, CreatureType
from rules.model.fight import SECRET_MARK, Effect, Fighter

UP, DOWN = 1, -1
UNSEEN = public_name(Effect(name="", hidden=True))


class Sway(NamedTuple):
    """An edge is advantage (`UP`) or disadvantage (`DOWN`)."""

    words: str = ""
    attacks: int = 0  # an edge on the bearer's attack rolls
    attacked: int = 0  # and on those against them
    against: tuple[CreatureType, ...] = ()  # `attacked` is only for these attackers
    checks: int = 0
    saves: int = 0
    saves_of: tuple[Ability, ...] = terms.ABILITIES  # where `saves` applies
    dex_save: int = 0  # a number added
    attack_die: int = 0  # a d4, added or taken off
    save_die: int = 0
    spent_by: str = ""  # the first "attack", "attacked", "hit" or "save" ends it
    ac: int = 0
    least_ac: int = 0
    weapon: int = 0  # added to weapons' rolls, which it makes magical
    pace: float = 1  # times the speed
    feet: int = 0
    more_attacks: int = 0
    one_attack: bool = False
    no_reactions: bool = False
    incapacitates: bool = False
    fails: bool = False  # Strength and Dexterity saves
    exposed: bool = False  # a hit from within 5 ft is critical
    resists: tuple[Ward, ...] = ()
    resists_all: bool = False  # even damage of no type
    secret: bool = False

    def told(self, name: str) -> str:
        return UNSEEN if self.secret else name

    def term(self, name: str, value: int) -> Part:
        return Part(SECRET_MARK + name if self.secret else name, value)


_STILL = Sway(attacked=UP, pace=0, incapacitates=True, fails=True)
UNCONSCIOUS = _STILL._replace(exposed=True)
CONDITIONS = {
    "Blinded": Sway(attacks=DOWN, attacked=UP),
    "Charmed": Sway(),
    "Deafened": Sway(),
    "Exhaustion": Sway(checks=DOWN),
    "Frightened": Sway(attacks=DOWN, checks=DOWN),
    "Grappled": Sway(pace=0),
    "Incapacitated": Sway(incapacitates=True),
    "Invisible": Sway(attacks=UP, attacked=DOWN),
    "Paralyzed": UNCONSCIOUS,
    "Petrified": _STILL._replace(resists_all=True),
    "Poisoned": Sway(attacks=DOWN, checks=DOWN),
    "Prone": Sway(attacks=DOWN),
    "Restrained": Sway(attacks=DOWN, attacked=UP, saves=DOWN, saves_of=("dex",), pace=0),
    "Stunned": _STILL,
    "Unconscious": UNCONSCIOUS,
}
_WEARY = Sway(checks=DOWN, pace=0.5, attacks=DOWN, saves=DOWN)
_EXHAUSTION = (Sway(checks=DOWN), Sway(checks=DOWN, pace=0.5), _WEARY, _WEARY, _WEARY._replace(pace=0))
_OTHERWORLDLY: tuple[CreatureType, ...] = ("aberration", "celestial", "elemental", "fey", "fiend", "undead")

SPELLS = {
    "Bane": Sway("−d4 on attacks and saves", attack_die=-1, save_die=-1),
    "Barkskin": Sway("AC at least 16", least_ac=16),
    "Beacon of Hope": Sway("advantage on Wis and death saves, and healing at its most", saves=UP, saves_of=("wis",)),
    "Bless": Sway("+d4 on attacks and saves", attack_die=1, save_die=1),
    "Blur": Sway("attackers have disadvantage", attacked=DOWN),
    "Branding Smite": Sway("on the next hit", spent_by="hit"),
    "Divine Favor": Sway("on weapon hits"),
    "Enlarge/Reduce": Sway("on weapon hits, as enlarged", saves=UP, saves_of=("str",)),
    "Expeditious Retreat": Sway("Dash as a bonus action"),
    "Faerie Fire": Sway("attackers have advantage", attacked=UP),
    "Fire Shield": Sway("resists cold, and burns melee attackers", resists=(Ward("cold"),)),
    "Fly": Sway("speed 60 ft"),
    "Guiding Bolt": Sway("the next attacker has advantage", attacked=UP, spent_by="attacked"),
    "Haste": Sway("+2 AC, one more attack, double speed", ac=2, saves=UP, saves_of=("dex",), pace=2, more_attacks=1),
    "Heroism": Sway("temporary HP each turn, and no fear"),
    "Hunter's Mark": Sway("from the hunter's weapons"),
    "Longstrider": Sway("+10 ft speed", feet=10),
    "Mage Armor": Sway("AC at least 13 + Dex"),
    "Magic Weapon": Sway("+1 to hit and to damage", weapon=1),
    "Protection from Evil and Good": Sway(
        "otherworldly attackers have disadvantage", attacked=DOWN, against=_OTHERWORLDLY
    ),
    "Protection from Poison": Sway("resists poison", resists=(Ward("poison"),)),
    "Ray of Enfeeblement": Sway("half damage with Strength"),
    "Ray of Frost": Sway("−10 ft speed", feet=-10),
    "Regenerate": Sway("regains 1 HP a turn"),
    "Resistance": Sway("+d4 on the next save", save_die=1, spent_by="save"),
    "Shield": Sway("+5 AC", ac=5),
    "Shield of Faith": Sway("+2 AC", ac=2),
    "Shocking Grasp": Sway("no reactions", no_reactions=True),
    "Slow": Sway(
        "−2 AC and Dex saves, one attack, half speed", ac=-2, dex_save=-2, pace=0.5, one_attack=True, no_reactions=True
    ),
    "Stinking Cloud": Sway("retching", incapacitates=True),
    "Stoneskin": Sway("resists nonmagical weapons", resists=tuple(Ward(kind, True) for kind in terms.WEAPON_TYPES)),
    "True Strike": Sway("advantage on the next attack", attacks=UP, spent_by="attack"),
    "Vicious Mockery": Sway("disadvantage on the next attack", attacks=DOWN, spent_by="attack"),
    "Warding Bond": Sway("+1 AC, and resists all damage", ac=1, resists_all=True),
}


def sway_of(effect: Effect) -> Sway | None:
    mark = effect.own if isinstance(effect.own, Mark) else None
    if mark and mark.degree:
        return _EXHAUSTION[min(mark.degree, len(_EXHAUSTION)) - 1]
    if mark and mark.swayed and effect.name in SPELLS:
        return SPELLS[effect.name]
    return CONDITIONS.get(effect.name) or (Sway(attacked=UP, fails=True, exposed=True) if effect.helpless else None)


def sways_on(fighter: Fighter) -> dict[str, Sway]:
    """By name. The fallen are unconscious."""
    found = {
        effect.name: sway._replace(secret=True) if is_secret(effect) else sway
        for effect in fighter.effects
        if (sway := sway_of(effect)) is not None
    }
    return found | {"Unconscious": UNCONSCIOUS} if fighter.status == "down" else found


def incapacitated_by(fighter: Fighter) -> str | None:
    if fighter.status != "up":
        return fighter.status
    if not fighter.effects:
        return None
    return next((sway.told(name) for name, sway in sways_on(fighter).items() if sway.incapacitates), None)


def bears(fighter: Fighter, name: str) -> Effect | None:
    """The condition or the listed spell's effect of this name."""
    return next((effect for effect in fighter.effects if effect.name == name and sway_of(effect) is not None), None)
