"""Events made by hand, for the tests of how a run of them is told."""

from rules.model import events as ev

ARIA, ORC = ev.Who(1, "Aria"), ev.Who(3, "Orc")


def blow(damage=2, outcome="hit", **fields):
    return ev.Attacked(who=ORC, target=ARIA, weapon="Axe", outcome=outcome, damage=damage, working=(), **fields)


def wound(condition="hurt", **fields):
    return ev.LifeChanged(who=ARIA, how="attack", vitals=ev.Vitals(condition=condition, life=9, max_life=30), **fields)


def damage(cause=None, **fields):
    """A GM's, or with a cause an effect's."""
    return wound(amount=1, cause=cause, working=ev.Sum(label="Damage", parts=(), value=1), **fields).but(how="damage")


def passes(name="Orc", **fields):
    return ev.Passed(who=ev.Who(3, name), **fields)


def says(words="Ha!"):
    return ev.Said(who=ARIA, words=words)
