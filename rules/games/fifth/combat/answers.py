"""The features that answer an attack roll: by turning a miss or a hit, or by adding to a hit or softening it."""

from typing import NamedTuple

from rules.core.play import Play, who
from rules.dice import Part, Parts, total
from rules.dice.notation import parse_amount
from rules.games.fifth.combat import active, conditions, damage, matchup, options, pushing, saves, space, wounds
from rules.games.fifth.combat.damage import DamageRoll
from rules.games.fifth.combat.matchup import Matchup
from rules.games.fifth.combat.options import Taken
from rules.games.fifth.combat.state import sheet_of, strike_with
from rules.games.fifth.model.events import Saved
from rules.games.fifth.model.grants import Inflict, Reduce, Succeed
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Infliction, Power
from rules.model.events import Versus
from rules.model.fight import Fight, Fighter
from rules.model.rule import AddDamage, AddDie, Push, Rule, Scale


class Roll(NamedTuple):
    """An attack roll, as it stands."""

    known: Matchup
    parts: Parts
    notes: tuple[str, ...] = ()
    granted: bool = False  # it hits, whatever it came to

    @property
    def natural(self) -> int:
        return self.parts[0].value

    @property
    def is_sure(self) -> bool:
        return self.natural >= self.known.test.critical

    @property
    def margin(self) -> int:
        return total(self.parts) - total(self.known.ac)

    @property
    def hits(self) -> bool:
        return self.granted or self.is_sure or (self.natural != 1 and self.margin >= 0)

    @property
    def working(self) -> Versus:
        return Versus(label="To hit", parts=self.parts, against="AC", mark=self.known.ac, success=self.hits)


def anyone_could(fight: Fight, known: Matchup) -> bool:
    """Most attacks have no feature to answer them, and this is quicker than looking for each."""
    side, own = known.target.side, active.on(known.attacker)
    if "hit" in own or "miss" in own or "hit taken" in active.on(known.target):
        return True
    return any(f.side == side and sheet_of(f).classes and "ally hit" in active.on(f) for f in fight.fighters)


def _changed(play: Play, roll: Roll, taken: Taken) -> Roll:
    rule, parts = taken.rules[0], roll.parts
    if isinstance(rule, AddDie):
        face = play.dice.roll(abs(rule.sides))
        parts += (Part(f"d{abs(rule.sides)}, {taken.name}", face if rule.sides > 0 else -face),)
    elif not isinstance(rule, Succeed):  # disadvantage, after the fact
        other = play.dice.roll(20)
        parts = Part(f"d20, lower of {roll.natural} and {other}", min(roll.natural, other)), *parts[1:]
    return Roll(roll.known, parts, (*roll.notes, taken.note), roll.granted or isinstance(rule, Succeed))


def turn_the_roll(play: Play, roll: Roll) -> Roll:
    """The attacker may save a miss, and then the target's friends may spoil a hit."""
    attacker, target, facts = roll.known.attacker, roll.known.target, roll.known.facts

    def saves_it(rule: Rule) -> bool:
        return not roll.hits and (not isinstance(rule, AddDie) or (roll.natural != 1 and roll.margin + rule.sides >= 0))

    def spoils_it(rule: Rule) -> bool:
        if isinstance(rule, AddDie):
            return roll.hits and not (roll.is_sure or roll.granted) and roll.margin + rule.sides < 0
        return roll.hits and not (roll.granted or roll.known.test.edge or isinstance(rule, Reduce | Scale))

    if not roll.hits:
        text = f"{attacker.name} is about to miss {target.name}"
        for taken in options.offer(play, attacker, "miss", facts, text, [roll.working], saves_it):
            roll = _changed(play, roll, taken)
    if roll.hits and attacker.side != target.side:
        text, working = f"{attacker.name} is about to hit {target.name}", [roll.working]
        with play.own_dice():
            for taken in options.offer(play, target, "hit taken", facts, text, working, spoils_it):
                roll = _changed(play, roll, taken)
            for taken in options.offer_nearby(play, target, "ally hit", facts, text, working, spoils_it):
                roll = _changed(play, roll, taken)
    return roll


def shape_the_hit(play: Play, roll: Roll) -> tuple[Roll, list[Taken]]:
    """With its damage as the two of them choose to make it, and what the attacker chose."""
    known = roll.known
    attacker, target, hurt = known.attacker, known.target, known.on_hit

    def adds(rule: Rule) -> bool:
        if isinstance(rule, Inflict):
            borne = any(active.bears(target, infliction.name) for infliction in rule.power.inflicts)
            return not (borne or matchup.is_spared(target, rule.power) or matchup.is_futile(target, rule.power))
        return target.standing

    working = [roll.working]
    chosen = list(
        options.offer(play, attacker, "hit", known.facts, f"{attacker.name} hits {target.name}", working, adds)
    )
    for taken in chosen:
        for rule in taken.rules:
            if isinstance(rule, AddDamage) and active.Active(rule, taken.name).holds(known.facts):
                hurt = hurt._replace(packs=hurt.packs + damage.packs(rule.dice, label=taken.name))

    def softens(rule: Rule) -> bool:
        return isinstance(rule, Reduce | Scale) and hurt.average(target) > 0

    text = f"{attacker.name} is about to hit {target.name}"
    softened = list(options.offer(play, target, "hit taken", known.facts, text, working, softens))
    for taken in softened:
        if isinstance(rule := taken.rules[0], Reduce):
            less = Part(f"{rule.dice}, {taken.name}", -total(parse_amount(rule.dice).roll(play.bots_dice)))
            hurt = hurt._replace(armour=(*hurt.armour, less))
        else:
            hurt = hurt._replace(halved=taken.name)
    notes = (*roll.notes, *(taken.note for taken in (*chosen, *softened)))
    return roll._replace(known=known._replace(on_hit=hurt), notes=notes), chosen


def follow_through(play: Play, known: Matchup, chosen: list[Taken]) -> None:
    """What a hit does beyond its damage. A save that is made stops the rest of that feature."""
    attacker, target = known.attacker, known.target
    pushes = [Taken(push.name, (push.rule,), "") for push in active.find(attacker, Push, "hit", known.facts)]
    for taken in (*chosen, *pushes):
        for rule in taken.rules:
            if isinstance(rule, Push):
                pushing.push(play, attacker, target, rule.distance, taken.name)
            elif isinstance(rule, Inflict) and not _takes_hold(play, attacker, target, taken.name, rule.power):
                break


def _takes_hold(play: Play, attacker: Fighter, target: Fighter, name: str, power: Power) -> bool:
    if play.current(target).status == "dead":
        return False
    if power.save:
        demand = saves.Demand(power.save, power.dc, grave=bool(power.inflicts), against=saves.at_stake(power))
        save = saves.roll(play, target, demand)
        play.emit(Saved(who=who(target), save=save, against=name))
        if save.success:
            return False
    if power.damage:
        wounds.hurt(play, play.current(target), DamageRoll(damage.packs(power.damage)), attacker, name)
    origin = conditions.Origin(attacker, Mark(terms=Infliction(name=name), cause=name))
    conditions.inflict(play, target, power.inflicts, origin)
    return True


def strike_back(play: Play, known: Matchup, hurt: bool) -> None:
    if "attack taken" not in active.on(known.target):
        return
    attacker, target = play.current(known.attacker), play.current(known.target)
    sheet = sheet_of(target)
    if not attacker.standing or attacker.side == target.side or conditions.charmer_of(target) == attacker.id:
        return
    melee = [n for n, arm in enumerate(sheet.weapons) if arm.reach]
    weapon = target.weapon if target.weapon in melee else next(iter(melee), None)
    if not space.within(play.fight, target, attacker, sheet.arm(weapon).reach):
        return
    facts, text = {**known.facts, "hurt": hurt}, f"{attacker.name} has attacked {target.name}"
    for taken in options.offer(play, target, "attack taken", facts, text, ()):
        with play.own_dice():
            strike_with(play, target, weapon, attacker, taken.note)
