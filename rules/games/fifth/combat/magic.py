"""What a spell or a save action does to its targets."""

from collections.abc import Sequence
from itertools import cycle, islice

from rules import limits
from rules.core import effects, harm, spells
from rules.core.play import Play, who
from rules.core.system import Blow, Wound
from rules.dice import Part, Parts, nonzero, spans, total
from rules.dice.notation import parse_amount, parse_open
from rules.games.fifth.combat import aim, attack, conditions, damage, saves, space, wounds
from rules.games.fifth.combat.conditions import Origin
from rules.games.fifth.combat.damage import Nature, Pack, Rolled
from rules.games.fifth.combat.state import change_kit, kit_of, marks_on, remark, sheet_of
from rules.games.fifth.combat.sways import SPELLS, bears
from rules.games.fifth.model.events import Save, Saved
from rules.games.fifth.model.kit import Proof
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Arm, Infliction, Power
from rules.games.fifth.model.spell import FifthSpell
from rules.games.fifth.model.terms import MELEE_FEET
from rules.model.events import Sum, Working
from rules.model.fight import Fight, Fighter


def dc_of(caster: Fighter, power: Power) -> int:
    return max(1, power.dc or sheet_of(caster).spell_dc)


def _modifier(caster: Fighter, power: Power) -> Parts:
    return nonzero(sheet_of(caster).casting_modifier) if power.adds_modifier else ()


def packs_of(caster: Fighter, power: Power) -> list[Pack]:
    if power.also == "arm":
        return []
    # A home-made spell's dice may name its caster's values.
    numbers = caster.sheet.numbers() if any(parse_open(part.dice).names for part in power.damage) else None
    bonus = _modifier(caster, power)
    return [Pack(parse_amount(d.dice, numbers), d.type, () if n else bonus) for n, d in enumerate(power.damage)]


def nature_of(spell: FifthSpell) -> Nature:
    return Nature(spell=spell.own is None)


def as_arm(name: str, power: Power) -> Arm:
    feet = limits.FEET if power.feet is None else max(power.feet, MELEE_FEET)
    melee = power.attack == "melee"
    return Arm(name=name, spell=True, magical=True, reach=feet if melee else None, near=feet, far=feet)


def cover_against(fight: Fight, spell: FifthSpell, target: Fighter) -> Parts:
    return () if spell.name == "Sacred Flame" else space.cover(fight, target)


def is_proof(caster: Fighter, name: str, power: Power, target: Fighter) -> bool:
    return power.once and Proof(caster.id, name) in kit_of(target).proof


def is_unmoved(power: Power, target: Fighter) -> bool:
    """By its type, size or strength, or because it lacks the condition that the power needs."""
    asleep = power.gives == "pool" and any(infliction.name == "Unconscious" for infliction in power.inflicts)
    lacking = power.needs is not None and not bears(target, power.needs)
    return attack.unaffected(target, power) or lacking or (asleep and conditions.is_immune(target, "Charmed"))


class _Work:
    def __init__(self, play: Play, caster: Fighter, spell: FifthSpell, power: Power, level: int | None) -> None:
        self.play, self.caster, self.spell, self.power = play, caster, spell, power
        self.packs, self.nature = packs_of(caster, power), nature_of(spell)
        self.figures = spells.effect_of(caster, spell)
        plain = self.figures is None or not spell.but(rounds=None, until="bearer", sustained=False).effect_name
        mark = Mark(
            terms=Infliction(name=spell.name),
            cause=spell.name,
            slot=None if spell.own else level or 0,
            swayed=plain and spell.own is None and spell.name in SPELLS,
            save=power.save or power.repeats_with,
            dc=min(dc_of(caster, power), 99),
            magical=power.magical,
            once=power.once,
            adds=power.damage if power.also == "arm" else (),
        )
        self.origin = Origin(caster, mark, power.concentration)

    def affected(self, targets: Sequence[Fighter]) -> list[Fighter]:
        kept = []
        for target in targets:
            if target.status == "dead" and self.power.also != "revive":
                self.play.emit(remark(target, "unaffected", self.spell.name))
            elif is_proof(self.caster, self.spell.name, self.power, target):
                self.play.emit(remark(target, "proof", self.spell.name))
            elif is_unmoved(self.power, target):
                self.play.emit(remark(target, "unaffected", self.spell.name))
            else:
                kept.append(target)
        return kept

    def by_attack(self, targets: Sequence[Fighter], unseen: bool) -> None:
        play, power, arm = self.play, self.power, as_arm(self.spell.name, self.power)
        for intended in islice(cycle(targets), power.shots or len(targets)):
            # A ray whose target is already dead goes on to the next.
            target = next((t for t in map(play.current, (intended, *targets)) if t.status != "dead"), None)
            if target is None:
                return
            caster = play.current(self.caster)
            known = aim.aim(play.fight, caster, target, arm, sheet_of(caster).spell_attack, Blow(unseen=unseen))
            hit = attack.roll_to_hit(play, caster, target, known)
            working: list[Working] = [hit.working]
            wound, unseen = Wound(0), False
            if self.packs and (hit.working.success or power.half):
                rolled = damage.roll(play.dice, self.packs, hit.critical)
                halved = "" if hit.working.success else "half on a miss"
                dealt = damage.dealt(target, rolled, self.nature, halved, aim.armour_terms(target))
                working.append(Sum(label="Damage", parts=dealt.parts, value=dealt.amount))
                wound = Wound(dealt.amount, dealt.types, hit.critical)
            play.emit(attack.announcement(caster, target, arm.name, known, hit, wound, working, Blow()))
            harm.note_attack(play, target, caster)
            if wound.amount:
                harm.lose(play, target, wound, caster)
            if hit.working.success:
                self.take_hold(target, wound.amount)

    def by_save(self, targets: Sequence[Fighter]) -> None:
        play, power = self.play, self.power
        made = [(target, self._save(target)) for target in targets]
        hurt = any(power.half or power.regardless or not (save and save.success) for _, save in made)
        rolled = damage.roll(play.dice, self.packs) if hurt else {}
        if rolled and len(made) > 1:  # the dice are shown once
            parts = tuple(part for own in rolled.values() for part in own)
            play.emit(remark(self.caster, "damage rolled", number=total(parts), parts=parts))
            rolled = {kind: (Part(kind or "" if len(rolled) > 1 else "", total(own)),) for kind, own in rolled.items()}
        for target, save in made:
            saved = bool(save and save.success)
            if save:
                play.emit(Saved(who=who(target), save=save))
            amount = 0
            if rolled and (power.half or power.regardless or not saved):
                amount = self._hurt(target, rolled, "saved for half" if saved and power.half else "")
            if not saved:
                self.take_hold(target, amount, attack.margin_of(save) if save else 0)
            elif power.once:
                conditions.grant_proof(play, target, self.caster.id, self.spell.name)

    def _save(self, target: Fighter) -> Save | None:
        power = self.power
        futile = not power.damage and power.inflicts and conditions.is_immune(target, power.inflicts[0].name)
        if not power.save or futile:
            return None
        cover = cover_against(self.play.fight, self.spell, target)
        grave = bool(power.inflicts and not power.damage) or power.also in ("kill", "drop")
        return saves.roll(self.play, target, power.save, dc_of(self.caster, power), power.magical, grave, cover)

    def by_darts(self, targets: Sequence[Fighter]) -> None:
        aimed = [target.id for target in islice(cycle(targets), self.power.shots)]
        volleys = [(t, [pack for _ in range(aimed.count(t.id)) for pack in self.packs]) for t in targets]
        for target, rolled in [(target, damage.roll(self.play.dice, packs)) for target, packs in volleys]:
            if bears(target, "Shield"):
                self.play.emit(remark(target, "unaffected", self.spell.name))
            else:
                self._hurt(target, rolled, "")

    def by_pool(self, targets: Sequence[Fighter]) -> None:
        parts = self._amount()
        self.play.emit(remark(self.caster, "pool", self.spell.name, total(parts), parts))
        left = total(parts)
        for target in sorted(targets, key=lambda target: target.life):
            if target.standing and target.life <= left and not bears(target, "Unconscious"):
                left -= target.life
                self.take_hold(target, 0)
            else:
                self.play.emit(remark(target, "unaffected", self.spell.name))

    def _amount(self) -> Parts:
        dice = parse_amount(self.power.amount or "0", self.caster.sheet.numbers())
        return dice.roll(self.play.dice) + _modifier(self.caster, self.power)

    def give(self, targets: Sequence[Fighter]) -> None:
        play, power, parts = self.play, self.power, self._amount()
        left = total(parts)
        for target in map(play.current, targets):
            if power.gives == "temporary":
                wounds.give_temporary(play, target, parts)
            elif power.gives == "maximum":
                _aid(play, target, total(parts))
            elif power.gives == "shared healing":
                share = min(left, target.max_life - target.life)
                left -= share
                harm.heal(play, target, (Part("", share),))
            elif bears(target, "Beacon of Hope"):
                most = spans.span(parse_amount(power.amount or "0", self.caster.sheet.numbers()).terms).most
                harm.heal(play, target, (Part("Beacon of Hope", int(most)), *_modifier(self.caster, power)))
            else:
                harm.heal(play, target, parts)

    def _hurt(self, target: Fighter, rolled: Rolled, halved: str) -> int:
        target = self.play.current(target)
        dealt = damage.dealt(target, rolled, self.nature, halved)
        working = Sum(label="Damage", parts=dealt.parts, value=dealt.amount)
        harm.lose(self.play, target, Wound(dealt.amount, dealt.types), self.caster, working)
        return dealt.amount

    def take_hold(self, target: Fighter, amount: int, margin: int = 0) -> None:
        play, power = self.play, self.power
        if power.cures:
            borne = [name for name in power.cures if any(e.name == name for e in play.current(target).effects)]
            cured = borne[:1] if not (power.amount or power.inflicts) else borne
            effects.end(play, target, lambda effect: effect.name in cured, cured=True)
        conditions.inflict(play, target, power.inflicts, self.origin, margin, self.figures)
        attack.finish_off(play, target, power, amount)
        target = play.current(target)
        if power.also == "leech" and amount > 1:
            harm.heal(play, self.caster, (Part("", amount // 2),), self.spell.name)
        elif power.also == "stabilise" and target.status == "down":
            wounds.stabilise(play, target)
        elif power.also == "revive" and target.status == "dead":
            wounds.revive(play, target)
        elif power.also in ("stabilise", "revive"):
            play.emit(remark(target, "unaffected", self.spell.name))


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
        dc = dc_of(caster, power) if power.inflicts else 0
        play.emit(remark(caster, "partly" if power.automated == "partly" else "left to the gm", spell.name, dc))
