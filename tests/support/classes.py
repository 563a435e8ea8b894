"""Characters with classes, for the tests of their features."""

from rules.actions.party import Rest
from rules.games.fifth.actions import RollSave, UseFeature
from rules.games.fifth.combat import pools
from rules.model.training import Training
from tests.rules.core.test_reactions import answer
from tests.support.fifth import Fight, hero, monster
from tests.support.game import ANN, BEA

PROVEN = set()  # the features whose figures have a test


def proves(*names):
    PROVEN.update(names)
    return lambda test: test


def pc(classes, species=None, picks=None, spells=(), weapons=(), name="Kit", **options):
    """100 HP, AC 15, a longsword, and +3 in every ability."""
    scores = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 16)
    sheet = hero(name, spells, **{"hp": 100, "slots": "none", "casting": "none"} | scores | options)
    for weapon in weapons:
        sheet = sheet.with_weapon({"weapon": weapon})
    sheet = sheet.trained(Training(classes, None, species))
    for pick, option in (picks or {}).items():
        sheet = sheet.choosing(pick, option.split(", "))
    return sheet


def dummy(name="Foe", spells=(), **options):
    """500 HP, AC 10, +0 on every save, +5 to hit for 1d8+3, and spells at DC 10."""
    usual = {"hp": 500, "ac": 10, "str": 10, "wis": 10, "attack": "+5", "damage": "1d8+3"}
    return hero(name, spells, **usual | options)


class Bout(Fight):
    """Ann's Kit is up, then any ally of Bea's, then the foes."""

    def __init__(self, sheet, *foes, ally=None, squares=None, seed=0):
        super().__init__(squares=squares, seed=seed, begin=False)
        places = iter(squares.split() if squares else ())
        joining = [(sheet, ANN), *([(ally, BEA)] if ally else []), *((foe, None) for foe in foes or [dummy()])]
        for one, player in joining:
            self.add(monster(one) if isinstance(one, str) else one, player, square=next(places, None))
        self.begin()

    def use(self, name, *dice, shape=""):
        self.do(UseFeature(name=name, shape=shape), ANN, dice)
        return self

    def answer(self, label, *dice, user=ANN):
        answer(self, label, dice, user)
        return self

    def save(self, ability, *dice, by="Kit", dc=15, **options):
        self.do(RollSave(by=by, ability=ability, dc=dc, **options), dice=dice)

    def rest(self, kind):
        """As between fights."""
        self.encounter = self.encounter.but(fight=self.fight.but(phase="setup"))
        self.do(Rest(kind=kind))
        return self

    def round(self):
        """On to Kit's next turn."""
        self.passes()
        while self.up != ["Kit"]:
            self.passes()
        return self

    def lost(self, name="Foe"):
        return self[name].max_life - self[name].life

    def left(self, pool):
        return pools.left(self["Kit"], pool)

    @property
    def answers(self):
        return [offer.label for offer in self.table.question.answers] if self.table.question else []
