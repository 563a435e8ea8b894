"""What a spell or a save action does to its targets."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import cycle, islice

from rules import limits
from rules.core import attacks, effects, harm
from rules.core.magic import spells
from rules.core.play import Play, who
from rules.core.reactions import asking, wards
from rules.core.system import Blow
from rules.dice import Part, Parts, spans, total
from rules.dice.notation import parse_amount
from rules.games.fifth.combat import active, attack, conditions, pools, saves, shaping, state, threats, wounds
from rules.games.fifth.combat.conditions import Origin
from rules.games.fifth.combat.damage import DamageRoll, Rolled
from rules.games.fifth.combat.matchup import Threat
from rules.games.fifth.combat.state import change_kit, kit_of, marks_on, remark, sheet_of
from rules.games.fifth.model.effects import SPELLS
from rules.games.fifth.model.events import Saved
from rules.games.fifth.model.grants import Slay
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Infliction, Power
from rules.games.fifth.model.spell import FifthSpell
from rules.model.fight import Fighter
from rules.model.rule import Add, Edge, Maximise, Scale
from rules.model.spell import Spell


def _any_ward(ward: Spell) -> bool:
    return True


def _is_no_parry(ward: Spell) -> bool:
    return state.own(ward).answers != "melee attack"


class _Work:
    def __init__(self, play: Play, caster: Fighter, spell: FifthSpell, power: Power, level: int | None) -> None:
        self.play, self.caster, self.spell, self.power = play, caster, spell, power
        self.level, self.first = level, True  # the first ray has yet to hit
        self.use = pools.use_of(caster, spell)
        self.figures = spells.effect_of(caster, spell)
        plain = self.figures is None or not spell.but(rounds=None, until="bearer", sustained=False).effect_name
        mark = Mark(
            terms=Infliction(name=spell.name),
            cause=spell.name,
            slot=self._slot(),
            swayed=plain and spell.own is None and spell.name in SPELLS,
            save=power.save or power.repeats_with,
            dc=min(threats.dc_of(caster, power), 99),
            magical=power.magical,
            once=power.once,
            adds=power.damage if power.also == "arm" else (),
        )
        self.origin = Origin(caster, mark, power.concentration)

    def _slot(self) -> int | None:
        """A spell's level, or that of the slot which a feature was chosen with beforehand."""
        if self.use and self.use.is_beforehand:
            return self.level
        return None if self.spell.own else self.level or 0

    def affected(self, targets: Sequence[Fighter]) -> list[Fighter]:
        kept, spared = [], shaping.spared(self.caster, self.spell, self.level, targets)
        for target in targets:
            if target in spared:
                self.play.emit(remark(target, "spared", shaping.spares_friends(self.caster, self.spell) or ""))
                continue
            dead = target.status == "dead" and self.power.also != "revive"
            if why := "unaffected" if dead else threats.why_spared(self.caster, self.spell, target):
                self.play.emit(remark(target, why, self.spell.name))
            else:
                kept.append(target)
        return kept

    def by_attack(self, targets: Sequence[Fighter], unseen: bool) -> None:
        play, power = self.play, self.power
        for intended in islice(cycle(targets), power.shots or len(targets)):
            # A ray whose target is already dead goes on to the next.
            target = next((t for t in map(play.current, (intended, *targets)) if t.status != "dead"), None)
            if target is None:
                return
            caster = play.current(self.caster)
            before, target = target, attacks.turned_aside(play, caster, target)
            melee = power.attack == "melee" and not unseen
            suits = _any_ward if melee else _is_no_parry
            wards.attack(play, caster, target, partial(self._attack, target, unseen), suits)
            harm.note_attack(play, target, self.caster)
            self.first = self.first and play.current(target).life == target.life
            if target.id != before.id and target.id not in (named.id for named in targets):
                asking.answer_harm(play, target, caster)
            unseen = False

    def _attack(self, target: Fighter, unseen: bool) -> None:
        play, target = self.play, self.play.current(target)
        known = threats.matchup_of(
            play.fight, play.current(self.caster), target, self.spell, self.power, unseen, self.first
        )
        attack.resolve(play, known, Blow(), take_hold=partial(self.take_hold, target))

    def _threat(self, target: Fighter, darts: int = 0) -> Threat:
        return threats.threat_of(self.play.fight, self.caster, target, self.spell, self.power, darts)

    def by_save(self, targets: Sequence[Fighter]) -> None:
        play, made = self.play, []
        for target in targets:
            threat = self._threat(target)
            save = saves.roll(play, target, self._bent(threat.save, target, targets)) if threat.save else None
            made.append((target, save, threat.damage_if(bool(save and save.success))))
        rolled = self._roll_once([roll for _, _, roll in made])
        for target, save, roll in made:
            if save:
                play.emit(Saved(who=who(target), save=save))
            amount = self._hurt(target, roll, rolled) if roll else 0
            if not (save and save.success):
                self.take_hold(target, amount, saves.margin_of(save))
            elif self.power.once:
                conditions.grant_proof(play, target, self.caster.id, self.spell.name)

    def _bent(self, demand: saves.Demand, target: Fighter, targets: Sequence[Fighter]) -> saves.Demand:
        """By what the caster has done to this one casting."""
        caster = self.caster
        if not (caster.effects and shaping.applies(caster, self.spell)):
            return demand
        friend = target.side == caster.side
        place = [other.id for other in targets if (other.side == caster.side) == friend].index(target.id)
        if friend:
            careful = [care.name for care in active.find(caster, Add, "friends' saves") if place < care.rule.amount]
            return demand._replace(granted=careful[0]) if careful else demand
        edges = tuple((edge.name, edge.rule.sign) for edge in active.find(caster, Edge, "spell save"))
        return demand if place else demand._replace(edges=edges)

    def _roll_once(self, each: Sequence[DamageRoll | None]) -> Rolled:
        """For all the targets. With several, the dice are shown once, and each target's sum starts from their total."""
        roll = next(filter(None, each), None)
        rolled = roll.roll(self.play.dice) if roll else {}
        if not rolled or len(each) == 1:
            return rolled
        parts = tuple(part for own in rolled.values() for part in own)
        self.play.emit(remark(self.caster, "damage rolled", number=total(parts), parts=parts))
        return {kind: (Part(kind or "" if len(rolled) > 1 else "", total(own)),) for kind, own in rolled.items()}

    def by_darts(self, targets: Sequence[Fighter]) -> None:
        aimed = [target.id for target in islice(cycle(targets), self.power.shots)]
        volleys = [self._threat(target, aimed.count(target.id)).damage for target in targets]
        dice = [volley.roll(self.play.dice) for volley in volleys]
        for target, volley, rolled in zip(targets, volleys, dice, strict=True):
            caster, target = self.play.current(self.caster), self.play.current(target)
            wards.attack(self.play, caster, target, partial(self._strike, target, volley, rolled), _is_no_parry)

    def _strike(self, target: Fighter, volley: DamageRoll, rolled: Rolled) -> None:
        if threats.stops(self.play.current(target), self.power):
            self.play.emit(remark(target, "unaffected", self.spell.name))
        else:
            self._hurt(target, volley, rolled)

    def by_pool(self, targets: Sequence[Fighter]) -> None:
        parts = self._amount()
        self.play.emit(remark(self.caster, "pool", self.spell.name, total(parts), parts))
        left = total(parts)
        for target in sorted(targets, key=lambda target: target.life):
            if target.standing and target.life <= left and not threats.stops(target, self.power):
                left -= target.life
                self.take_hold(target, 0)
            else:
                self.play.emit(remark(target, "unaffected", self.spell.name))

    def _amount(self) -> Parts:
        dice = parse_amount(self.power.amount or "0", self.caster.sheet.numbers())
        return dice.roll(self.play.dice) + threats.modifier(self.caster, self.power)

    def give(self, targets: Sequence[Fighter]) -> None:
        play, power, parts = self.play, self.power, self._amount()
        left = total(parts)
        more = shaping.healing(self.caster, self.spell, self.level, "healing given")
        supreme = (
            active.find(self.caster, Maximise, "healing given") if shaping.applies(self.caster, self.spell) else ()
        )
        ceiling = next((rule.factor for rule in (self.use.does if self.use else ()) if isinstance(rule, Scale)), 1)
        for target in map(play.current, targets):
            if power.gives == "temporary":
                play.system.give_temporary_life(play, target, parts)
            elif power.gives == "maximum":
                _aid(play, target, total(parts))
            elif power.gives == "shared healing":
                share = min(left, _room_below(target, ceiling))
                left -= share
                harm.heal(play, target, (Part("", share), *more))
            elif best := active.find(target, Maximise, "healing") or supreme:
                most = spans.span(parse_amount(power.amount or "0", self.caster.sheet.numbers()).terms).most
                harm.heal(play, target, (Part(best[0].told(), int(most)), *threats.modifier(self.caster, power), *more))
            else:
                harm.heal(play, target, parts + more)
        if self.spell.heals and any(target.id != self.caster.id for target in targets):
            self._heal_the_healer()

    def _heal_the_healer(self) -> None:
        caster = self.play.current(self.caster)
        for part in shaping.healing(caster, self.spell, self.level, "healing") if caster.healable else ():
            harm.heal(self.play, caster, (Part("", part.value),), part.label)

    def _hurt(self, target: Fighter, roll: DamageRoll, rolled: Rolled) -> int:
        wound, working = roll.dealt(self.play.current(target), rolled)
        harm.lose(self.play, target, wound, self.caster, working)
        wounds.note_kill(self.play, self.caster, target)
        return wound.amount

    def _destroys(self, target: Fighter) -> bool:
        found, challenge = (
            active.find(self.caster, Slay, "affliction", {self.spell.name: True}),
            sheet_of(target).challenge,
        )
        return challenge is not None and any(Fraction(challenge) <= slay.rule.challenge for slay in found)

    def take_hold(self, target: Fighter, amount: int, margin: int = 0) -> None:
        play, power = self.play, self.power
        if self._destroys(target):
            wounds.kill(play, target)
            return
        if power.cures:
            borne = [name for name in power.cures if any(e.name == name for e in play.current(target).effects)]
            cured = borne[:1] if not (power.amount or power.inflicts) else borne
            effects.end(play, target, lambda effect: effect.name in cured, cured=True)
        conditions.inflict(play, target, power.inflicts, self.origin, margin, self.figures)
        wounds.finish_off(play, target, power, amount)
        target = play.current(target)
        if power.also == "leech" and amount > 1:
            harm.heal(play, self.caster, (Part("", amount // 2),), self.spell.name)
        elif power.also == "stabilise" and target.status == "down":
            wounds.stabilise(play, target)
        elif power.also == "revive" and target.status == "dead":
            wounds.revive(play, target)
        elif power.also in ("stabilise", "revive"):
            play.emit(remark(target, "unaffected", self.spell.name))


def _room_below(target: Fighter, ceiling: float) -> int:
    """Up to that share of their hit points, or of their shape's."""
    life = kit_of(target).borrowed or target.life
    return max(0, int((life + target.healable) * ceiling) - life)


def _aid(play: Play, target: Fighter, amount: int) -> None:
    more = min(max(0, amount - kit_of(target).aided), limits.LIFE - target.max_life)
    change_kit(play, play.change(target, max_life=target.max_life + more), aided=kit_of(target).aided + more)
    play.emit(remark(target, "raised", number=more))
    if more:
        harm.heal(play, target, (Part("", more),))


def work(
    play: Play,
    caster: Fighter,
    spell: FifthSpell,
    power: Power,
    level: int | None,
    targets: Sequence[Fighter],
    unseen: bool,
) -> None:
    job = _Work(play, caster, spell, power, level)
    if power.also == "arm" and power.again:  # the mark moves
        for bearer in play.fight.fighters:
            moved = [e for e, mark in marks_on(bearer) if mark.adds and (e.name, e.caster) == (spell.name, caster.id)]
            effects.end(play, bearer, moved.__contains__)
    if affected := job.affected([play.current(target) for target in targets]):
        if power.attack:
            job.by_attack(affected, unseen)
        elif power.shots:
            job.by_darts(affected)
        elif power.gives == "pool":
            job.by_pool(affected)
        else:
            job.by_save(affected)
        if power.amount and power.gives != "pool":
            job.give(affected)
    if power.automated == "partly" or (power.automated == "no" and (power.inflicts or spell.own)):
        dc = threats.dc_of(caster, power) if power.inflicts else 0
        play.emit(remark(caster, "partly" if power.automated == "partly" else "left to the gm", spell.name, dc))
