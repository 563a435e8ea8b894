"""How effects take hold, what they do each turn, and how they end."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules import limits
from rules.core import effects
from rules.core.play import Play, who
from rules.core.system.harm import HarmRules
from rules.core.view import is_secret, without_secrets
from rules.dice import Parts, total
from rules.games.fifth.combat import active, damage, saves, shapes, space, wounds
from rules.games.fifth.combat.active import incapacitated_by
from rules.games.fifth.combat.damage import DamageRoll, Nature
from rules.games.fifth.combat.state import (
    change_kit,
    change_mark,
    change_turn,
    kit_of,
    marks_on,
    remark,
    sheet_of,
    turn_of,
)
from rules.games.fifth.model.effects import CONDITIONS, POSTURES, SPELLS, entry_named
from rules.games.fifth.model.entries import read_damage, split_damage
from rules.games.fifth.model.events import Saved, Struggled
from rules.games.fifth.model.grants import Inflict
from rules.games.fifth.model.kit import Proof
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Infliction
from rules.games.fifth.model.terms import MELEE_FEET
from rules.model.fight import Effect, Fight, Fighter
from rules.model.rule import Allow, End, Forbid, Hurt, Immune, Rule, TemporaryLife
from rules.refusal import Refusal

_MOST_PROOFS = 20


class Origin(NamedTuple):
    """What an infliction comes from. `mark` has all but its terms."""

    source: Fighter
    mark: Mark
    sustained: bool = False


class FifthEffects(HarmRules[Play]):
    effect_names: Sequence[str] = (*CONDITIONS, *SPELLS)
    usual_effects: Sequence[Effect] = (
        *(Effect(name=name) for name in CONDITIONS),
        *(ours for ours in HarmRules.usual_effects if ours.name in ("Asleep", "Bleeding", "Burning")),
    )

    def plays(self, rule: Rule) -> bool:
        return True

    def resistance(self, victim: Fighter, amount: int, damage_type: str | None) -> Parts:
        """`soak` has counted it, with their sheet's own."""
        return ()

    def adapt_effect(self, play: Play, fighter: Fighter, effect: Effect) -> Effect | None:
        """A condition's name makes it that condition, and a listed spell's with no figures, that spell's effect."""
        name, level = entry_named(effect.name)
        bare = Effect(name=effect.name, rounds=effect.rounds, hidden=is_secret(effect)) == effect
        if name in SPELLS and bare:
            effect = effect.but(name=name, own=Mark(terms=Infliction(name=name), swayed=True))
        elif name in CONDITIONS:
            guarded = any(aura.rule.to == name for aura in space.auras(play.fight, fighter, Immune, "affliction"))
            if guarded or active.is_immune(fighter, name):
                play.emit(remark(fighter, "immune", name).but(secret=is_secret(effect)))
                return None
            effect = effect.but(name=name, own=effect.own or Mark(terms=Infliction(name=name)))
        effect = _typed(_as_own_state(fighter, effect))
        entry, mark = active.entry_of(effect), effect.own
        if entry is None or not isinstance(mark, Mark):
            return effect
        if entry.levels:
            before = next((old.degree or 1 for borne, old in marks_on(fighter) if borne.name == effect.name), 0)
            mark = mark.but(degree=level or min(before + 1, len(entry.levels)))
        skip = effect.skip or Forbid("action") in entry.rules
        return effect.but(own=mark.but(gist=entry.words or mark.gist), skip=skip)

    def is_subdued(self, fighter: Fighter) -> bool:
        asleep = bool(active.find(without_secrets(fighter), End, "wounded"))
        return asleep or super().is_subdued(fighter)

    def end_lapsed(self, play: Play) -> None:
        for fighter in play.fight.fighters:
            if fighter.status != "up":
                continue
            if (kit := kit_of(fighter)).successes or kit.failures or kit.stable:
                wounds.clear_death_saves(play, fighter)
            if fighter.effects and (incapacitated_by(fighter) or active.forbidden_by(fighter, "concentration")):
                effects.end_sustained(play, fighter)
        for fighter in play.fight.fighters:
            if fighter.effects:
                _end_loose(play, fighter)
                wounds.cap_life(play, fighter)
            if (kit := kit_of(fighter)).lent_by:
                _take_back_temporary_life(play, play.current(fighter), kit.lent_by)
            if kit.borrowed or sheet_of(fighter).own_body:
                shapes.settle(play, play.current(fighter))


def _take_back_temporary_life(play: Play, fighter: Fighter, lender: str) -> None:
    if all(effect.name != lender for effect in fighter.effects):
        change_kit(play, fighter, temporary=0, lent_by=None)
        if kit_of(fighter).temporary:
            play.emit(remark(fighter, "temporary gone", lender))


def _as_own_state(fighter: Fighter, effect: Effect) -> Effect:
    """One that a feature of theirs gives a meaning says what that is."""
    for _, during in sheet_of(fighter).features.during:
        if during.effect == effect.name and during.words and isinstance(effect.own, Mark):
            return effect.but(own=effect.own.but(gist=during.words))
    return effect


def _typed(effect: Effect) -> Effect:
    """Damage each turn that names its type, such as '1d6 fire', meets resistances."""
    parts = split_damage(effect.damage) if effect.damage and not is_secret(effect) else ()
    if not parts or not all(part.type for part in parts):
        return effect
    mark = effect.own if isinstance(effect.own, Mark) else Mark(terms=Infliction(name=effect.name))
    return effect.but(damage=None, own=mark.but(terms=mark.terms.but(damage=read_damage(effect.damage or ""))))


def inflict(
    play: Play,
    victim: Fighter,
    inflictions: Iterable[Infliction],
    origin: Origin,
    margin: int = 0,
    figures: Effect | None = None,
) -> None:
    """`margin` is by how much the save failed. `figures` are a home-made effect's."""
    for infliction in inflictions:
        victim = play.current(victim)
        if victim.status == "dead" or margin < infliction.margin or space.too_large(victim, infliction.largest):
            continue
        if infliction.tied and all(effect.name != infliction.tied for effect in victim.effects):
            continue
        if len(victim.effects) < limits.EFFECTS or any(borne.name == infliction.name for borne in victim.effects):
            effects.afflict(play, victim, _effect_of(infliction, origin, figures or Effect(name="")))


def _effect_of(infliction: Infliction, origin: Origin, figures: Effect) -> Effect:
    if infliction.escape and origin.mark.slot is not None:
        infliction = infliction.but(escape=origin.mark.dc or sheet_of(origin.source).spell_dc)
    until_caster, sourced = infliction.until == "caster", infliction.name not in POSTURES
    rounds = None if infliction.until == "caster's end" else infliction.rounds
    return figures.but(
        name=infliction.name,
        rounds=rounds or (1 if until_caster else None),
        caster=origin.source.id if sourced else None,
        until_caster=until_caster,
        sustained=origin.sustained and sourced,
        own=origin.mark.but(terms=infliction if sourced else Infliction(name=infliction.name)),
    )


def grant_proof(play: Play, fighter: Fighter, source: int, power: str) -> None:
    proofs = (*kit_of(play.current(fighter)).proof, Proof(source, power))
    change_kit(play, fighter, proof=tuple(dict.fromkeys(proofs))[-_MOST_PROOFS:])


def _end_loose(play: Play, fighter: Fighter) -> None:
    facts: active.Facts = {
        "source incapacitated": lambda effect: _has_let_go(play, effect),
        "source out of reach": lambda effect: _is_out_of_reach(play.fight, fighter, effect),
        "unconscious": lambda _: active.is_unconscious(fighter),
        "fight over": lambda _: play.fight.decided or play.fight.phase != "fighting",
    }
    active.end(play, fighter, "any time", facts)
    if fighter.status == "dead" and any(effect.sustained for effect in play.current(fighter).effects):
        play.change(fighter, effects=tuple(e for e in play.current(fighter).effects if not e.sustained))
    names = {effect.name for effect in play.current(fighter).effects}
    loose = [e for e, mark in marks_on(play.current(fighter)) if mark.terms.tied and mark.terms.tied not in names]
    effects.end(play, fighter, loose.__contains__)
    for toll in active.find(fighter, Inflict, "any time", {"ending": True}):
        if toll.effect not in play.current(fighter).effects and play.current(fighter).status != "dead":
            for infliction in toll.rule.power.inflicts:
                effects.afflict(play, fighter, Effect(name=infliction.name))


def _is_out_of_reach(fight: Fight, held: Fighter, effect: Effect) -> bool:
    """Of the attack or the power that took hold, or else of the longest that its source has."""
    source = fight.get(effect.caster)
    if not (fight.grid and source and source.square and held.square):
        return False
    sheet, cause = sheet_of(source), effect.own and effect.own.spell()
    reaches = [arm.furthest for arm in sheet.weapons if arm.name == cause]
    for power in (spell.power for spell in sheet.spells if spell.name == cause):
        reaches.append(space.ANY_RANGE if power.feet is None else power.feet + (power.area.feet if power.area else 0))
    reach = max([MELEE_FEET, *(reaches or (arm.reach or 0 for arm in sheet.weapons))])
    return not space.within(fight, source, held, reach)


def _has_let_go(play: Play, effect: Effect) -> bool:
    source = play.fight.get(effect.caster)
    return effect.caster is not None and (source is None or bool(incapacitated_by(source)))


def _start_of_turn(play: Play, fighter: Fighter) -> None:
    for gift in active.find(fighter, TemporaryLife, "turn start"):
        source = play.fight.get(gift.source)
        points = source.sheet.numbers()[gift.rule.value] if source else 0
        if points > kit_of(play.current(fighter)).temporary:
            play.system.give_temporary_life(play, fighter, (gift.term(points),))
            change_kit(play, fighter, lent_by=gift.effect.name if gift.effect else None)
    for hurt in active.find(fighter, Hurt, "turn start"):
        mark = hurt.effect and hurt.effect.own
        roll = DamageRoll(damage.packs(hurt.rule.dice), Nature(spell=isinstance(mark, Mark) and mark.slot is not None))
        if play.current(fighter).status != "dead":
            wounds.hurt(play, play.current(fighter), roll, play.fight.get(hurt.source), hurt.told())
    wounds.regenerate(play, play.current(fighter))


def begin_turn(play: Play, fighter: Fighter) -> None:
    if "turn start" in active.on(fighter):
        active.end(play, fighter, "turn start")
        _start_of_turn(play, play.current(fighter))
    for bearer in [other for other in play.fight.fighters if other.effects]:
        for effect, mark in marks_on(bearer):
            if mark.terms.until == "caster's end" and effect.caster == fighter.id:
                change_mark(play, bearer, effect, mark.but(due=True))


def finish_turn(play: Play, fighter: Fighter) -> None:
    turn = turn_of(fighter)
    active.end(play, fighter, "turn end", {"fought": turn.fought or bool(turn.made)})
    if turn.fought:
        change_turn(play, fighter, fought=False)
    if turn.sheathed:
        play.change(fighter, weapon=fighter.sheet.weapon_index(turn.sheathed))
    for effect, mark in marks_on(fighter):
        if mark.terms.repeat and mark.save and fighter.status != "dead":
            _save_again(play, fighter, effect, mark)
    for bearer in play.fight.fighters:
        if bearer.effects:
            timed = [(e, mark) for e, mark in marks_on(bearer) if mark.terms.until == "caster's end"]
            due = [e for e, mark in timed if (mark.due and e.caster == fighter.id) or not _has_turns(play, e.caster)]
            effects.end(play, bearer, due.__contains__)


def _has_turns(play: Play, fighter_id: int | None) -> bool:
    fighter = play.fight.get(fighter_id)
    return fighter is not None and not fighter.has_left


def _save_again(play: Play, fighter: Fighter, effect: Effect, mark: Mark) -> None:
    assert mark.save is not None
    save = saves.roll(play, fighter, saves.Demand(mark.save, mark.dc, mark.magical, grave=True, against=(effect.name,)))
    play.emit(Saved(who=who(fighter), save=save, against=effect.name))
    if save.success or mark.terms.worsens:
        effects.end(play, fighter, lambda borne: borne.name == effect.name)
    if save.success and mark.once and mark.cause and effect.caster is not None:
        grant_proof(play, fighter, effect.caster, mark.cause)
    elif not save.success and mark.terms.worsens:
        effects.afflict(play, fighter, Effect(name=mark.terms.worsens))


def bond_of(fighter: Fighter) -> tuple[Effect, int] | None:
    """What an action could break them out of, and its DC."""
    return next(((effect, mark.terms.escape) for effect, mark in marks_on(fighter) if mark.terms.escape), None)


def struggle(play: Play, fighter: Fighter, bond: Effect, dc: int) -> None:
    test = saves.check_test(fighter, (sheet_of(fighter).modifier("str"),), {"str": True})
    if Allow("escape by skill") in active.rules_of(bond):
        test = saves.slipping_test(fighter)
    parts = test.roll(play.dice)
    play.emit(Struggled(who=who(fighter), effect=bond.name, parts=parts, dc=dc, success=total(parts) >= dc))
    if total(parts) >= dc:
        effects.end(play, fighter, lambda effect: effect.name == bond.name)
        play.system.end_lapsed(play)


def charmer_of(fighter: Fighter) -> int | None:
    charms = fighter.effects and active.find(fighter, Forbid, "harming the source")
    return charms[0].source if charms else None


def require_free_to(deed: str, fighter: Fighter, target: Fighter) -> None:
    for charm in active.find(fighter, Forbid, "harming the source"):
        if charm.source == target.id:
            raise Refusal(
                f"{fighter.name} is {charm.told()} by {target.name}, and cannot {deed} them. Choose another target."
            )
