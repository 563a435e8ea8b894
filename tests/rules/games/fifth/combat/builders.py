"""Sheets, and readings of a fight, that the tests of combat share."""

from rules.core.system import Blow
from rules.games.fifth.combat import matchup
from rules.games.fifth.model.events import Remarked
from rules.games.fifth.model.monster import Monster
from rules.games.fifth.model.powers import Arm, Damage, Power
from rules.games.fifth.model.spell import FifthSpell
from rules.model.events import Attacked
from tests.support.classes import dummy

FALLEN = {"life": 0, "status": "down"}
DEAD = {"life": 0, "status": "dead"}


def mage(*spells, **options):
    """Kit, who casts at +5 and DC 13, with two slots of every level."""
    return dummy("Kit", spells, **{"wis": 16, "slots": "2 2 2 2 2 2 2 2 2"} | options)


def flat(amount, kind=None):
    return (Damage(str(amount), kind),)


def sting(name="Sting", **figures):
    """Unless told otherwise: +5 to hit, for 1."""
    return Arm(name=name, **{"attack": 5, "damage": flat(1)} | figures)


def power(name="Zap", **figures):
    return FifthSpell(name=name, own=Power(**figures))


def wielding(sheet, *arms):
    return sheet.but(weapons=arms)


def knowing(sheet, *spells):
    return sheet.but(spells=(*sheet.spells, *spells))


def beast(name="Foe", **traits):
    """A dummy that is a monster."""
    return dummy(name).but(monster=Monster(**traits))


def spell_of(game, name, caster="Kit"):
    return game[caster].sheet.spell(name)


def known(game, attacker="Kit", target="Foe", weapon=0, **blow):
    return matchup.of_weapon(game.fight, game[attacker], game[target], game[attacker].sheet.arm(weapon), Blow(**blow))


def remarks(game):
    return [remark.what for remark in game.events(Remarked)]


def attacked(game):
    return [attack.target.name for attack in game.events(Attacked)]


def names(fighters):
    return [fighter.name for fighter in fighters]
