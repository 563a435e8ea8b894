"""What effects do to damage, beyond armour: more of it for whoever strikes, and resistances for whoever is struck."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from rules.dice import Dice, Part, Parts, total
from rules.dice.notation import Expression, parse
from rules.model.does import ALL
from rules.model.fight import Effect, Fighter
from rules.model.rule import Add, AddDamage, Immune, Resist, Rule, Scale


def plays(rule: Rule, facts: Collection[str] = ()) -> bool:
    """Whether a game whose attacks go through `between` has this rule. `facts` are those that it can tell."""
    if rule.at == "damage":
        return all(fact in facts for fact in (*rule.when, *rule.unless))
    return rule.at == "damage taken" and "nonmagical" not in rule.when


class Adjustments(NamedTuple):
    """All that is known of them before the dice. Each comes with its label."""

    added: Parts = ()
    dice: tuple[tuple[str, Expression], ...] = ()
    factors: tuple[tuple[str, float], ...] = ()  # in turn, after armour, and rounding down

    def applied_to(self, parts: Parts, dice: Dice, critical: bool = False) -> Parts:
        """The whole sum, of which `parts` is the weapon's share less armour."""
        if self is NONE:
            return parts
        for label, more in self.dice:
            rolled = (more.doubled() if critical else more).roll(dice)
            parts += tuple(Part(_beside(label, part.label), part.value) for part in rolled)
        parts += self.added
        return parts + self.scaling(total(parts))

    def scaling(self, amount: int) -> Parts:
        """The terms that take `amount` to what gets through."""
        terms = []
        for label, factor in self.factors:
            if amount > 0:
                terms.append(Part(label, int(amount * factor) - amount))
                amount = int(amount * factor)
        return tuple(terms)

    def dealt(self, amount: int) -> int:
        """`amount` has any further dice in it already."""
        amount += total(self.added)
        return max(0, amount + total(self.scaling(amount)))

    def spread(self, amounts: Mapping[int, float], critical: bool = False) -> dict[int, float]:
        """From the chance of each amount after armour, that of each amount dealt."""
        extra: Mapping[int, float] = {0: 1}
        if self.dice:
            from rules.dice.exact import distribution  # it is slow to load, and seldom needed

            together = Expression(tuple(term for _, more in self.dice for term in more.terms))
            extra = distribution(together.doubled() if critical else together)
        dealt: dict[int, float] = {}
        for amount, chance in amounts.items():
            for more, share in extra.items():
                damage = self.dealt(amount + more)
                dealt[damage] = dealt.get(damage, 0) + chance * share
        return dealt

    def average(self, amount: float) -> float:
        """Roughly, since nothing is rounded."""
        if self is NONE:
            return amount
        amount += total(self.added) + sum(more.average for _, more in self.dice)
        for _, factor in self.factors:
            amount *= factor
        return amount


NONE = Adjustments()


def _beside(label: str, die: str) -> str:
    """A hidden effect's mark must lead the label."""
    return f"{label}, {die}"


def between(striker: Fighter | None, victim: Fighter, types: Collection[str] = (), melee: bool = False) -> Adjustments:
    """With no `striker` it is no attack, so only the victim's effects count. `types` are names, in lower case."""
    if not (victim.effects or (striker and striker.effects)):
        return NONE
    dealing = [
        (effect.label, rule)
        for effect, rule in _rules_at(striker, "damage")
        if not (rule.unless if melee else rule.when)
    ]
    halved = [(f"{label}, halved", rule.factor) for label, rule in dealing if isinstance(rule, Scale)]
    found = Adjustments(
        tuple(Part(label, rule.amount) for label, rule in dealing if isinstance(rule, Add)),
        tuple((label, parse(dice)) for label, rule in dealing if isinstance(rule, AddDamage) for dice, _ in rule.dice),
        (*halved[:1], *_resistances(victim, types)),
    )
    return found if any(found) else NONE


def _rules_at(fighter: Fighter | None, at: str) -> Iterator[tuple[Effect, Rule]]:
    for effect in fighter.effects if fighter else ():
        if effect.does:
            yield from ((effect, rule) for rule in effect.rules if rule.at == at)


def _resistances(victim: Fighter, types: Collection[str]) -> list[tuple[str, float]]:
    """Two of a kind count once."""
    found: dict[float, str] = {}
    for effect, rule in _rules_at(victim, "damage taken"):
        if isinstance(rule, Immune) and rule.to in (ALL, *types):
            return [(f"{effect.label}, immune to {rule.to}", 0)]
        if isinstance(rule, Resist) and rule.type in (None, *types):
            found.setdefault(0.5, f"{effect.label}, resists {rule.type or ALL}")
        if isinstance(rule, Scale) and all(kind in types for kind in rule.when):
            found.setdefault(rule.factor, f"{effect.label}, vulnerable to {''.join(rule.when) or ALL}")
    return [(found[factor], factor) for factor in sorted(found)]


def against_type(victim: Fighter, damage_type: str | None, names: Mapping[str, str]) -> Adjustments:
    """For damage from a spell, an effect or the GM. `names` are the game's types, by their codes."""
    return between(None, victim, [names.get(damage_type.upper(), damage_type).lower()] if damage_type else ())
