"""How effects take hold, what they do each turn, and how they end."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules import limits
from rules.core import effects, harm
from rules.core.play import Play, who
from rules.core.system import Wound
from rules.core.view import is_secret, public_name
from rules.dice import Part, total
from rules.games.fifth.combat import damage, saves, wounds
from rules.games.fifth.combat.state import change_kit, kit_of, marks_on, remark, sheet_of
from rules.games.fifth.combat.sways import CONDITIONS, SPELLS, bears, incapacitated_by
from rules.games.fifth.model import terms
from rules.games.fifth.model.entries import read_damage, split_damage
from rules.games.fifth.model.events import Saved, Struggled
from rules.games.fifth.model.kit import Proof
from rules.games.fifth.model.marks import DEADLY_EXHAUSTION, Mark
from rules.games.fifth.model.powers import Infliction
from rules.model.events import Sum
from rules.model.fight import Effect, Fighter
from rules.parsing.names import key

_NAMES = {key(name): name for name in (*CONDITIONS, *SPELLS)} | {"paralysed": "Paralyzed", "exhausted": "Exhaustion"}
_WARDED_BY = {"Frightened": "Heroism", "Poisoned": "Petrified"}
_MOST_PROOFS = 20
_HALVING_EXHAUSTION = 4


class Origin(NamedTuple):
    """What an infliction comes from. `mark` has all but its terms."""

    source: Fighter
    mark: Mark
    sustained: bool = False


def is_immune(fighter: Fighter, name: str) -> bool:
    if name in sheet_of(fighter).condition_immunities:
        return True
    return name in _WARDED_BY and bears(fighter, _WARDED_BY[name]) is not None


def adapt(play: Play, fighter: Fighter, effect: Effect) -> Effect | None:
    """A condition's name makes it that condition, and a listed spell's, with no figures given, that spell's effect."""
    degree = re.fullmatch(r"exhaustion(?:level)?\(?([1-6])\)?", key(effect.name))
    name = "Exhaustion" if degree else _NAMES.get(key(effect.name))
    bare = Effect(name=effect.name, rounds=effect.rounds, hidden=is_secret(effect)) == effect
    if name in SPELLS and bare:
        effect = effect.but(name=name, own=Mark(terms=Infliction(name=name), swayed=True))
    elif name in CONDITIONS:
        if is_immune(fighter, name):
            play.emit(remark(fighter, "immune", name).but(secret=is_secret(effect)))
            return None
        effect = effect.but(name=name, own=effect.own or Mark(terms=Infliction(name=name)))
    effect = _typed(effect)
    if not isinstance(mark := effect.own, Mark):
        return effect
    if effect.name == "Exhaustion":
        before = next((old.degree or 1 for borne, old in marks_on(fighter) if borne.name == effect.name), 0)
        return effect.but(own=mark.but(degree=int(degree[1]) if degree else min(before + 1, DEADLY_EXHAUSTION)))
    sway = CONDITIONS.get(effect.name) or (SPELLS.get(effect.name) if mark.swayed else None)
    if sway and sway.words:
        effect = effect.but(own=mark.but(gist=sway.words))
    return effect.but(skip=True) if sway and sway.incapacitates else effect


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
        if victim.status == "dead" or margin < infliction.margin or too_large(victim, infliction.largest):
            continue
        if infliction.tied and all(effect.name != infliction.tied for effect in victim.effects):
            continue
        if infliction.escape and origin.mark.slot is not None:
            infliction = infliction.but(escape=origin.mark.dc or sheet_of(origin.source).spell_dc)
        lasting = infliction.name != "Prone"
        effect = (figures or Effect(name="")).but(
            name=infliction.name,
            rounds=None if infliction.until == "caster's end" else infliction.rounds,
            caster=origin.source.id if lasting else None,
            until_caster=infliction.until == "caster",
            sustained=origin.sustained and lasting,
            own=origin.mark.but(terms=infliction if lasting else Infliction(name="Prone")),
        )
        if effect.until_caster and not effect.rounds:
            effect = effect.but(rounds=1)
        if len(victim.effects) < limits.EFFECTS or any(borne.name == effect.name for borne in victim.effects):
            effects.afflict(play, victim, effect)


def too_large(fighter: Fighter, largest: terms.Size | None) -> bool:
    return largest is not None and terms.SIZES.index(sheet_of(fighter).size) > terms.SIZES.index(largest)


def grant_proof(play: Play, fighter: Fighter, source: int, power: str) -> None:
    proofs = (*kit_of(play.current(fighter)).proof, Proof(source, power))
    change_kit(play, fighter, proof=tuple(dict.fromkeys(proofs))[-_MOST_PROOFS:])


def tidy(play: Play) -> None:
    """Ends whatever has lost what it hung on."""
    for fighter in play.fight.fighters:
        if fighter.status != "up":
            continue
        if (kit := kit_of(fighter)).successes or kit.failures or kit.stable:
            change_kit(play, fighter, successes=0, failures=0, stable=False)
        if fighter.effects and incapacitated_by(fighter):
            effects.end_sustained(play, fighter)
    for fighter in play.fight.fighters:
        if not fighter.effects:
            continue
        effects.end(play, fighter, lambda effect: effect.name == "Grappled" and _has_let_go(play, effect))
        if fighter.status == "dead" and any(effect.sustained for effect in play.current(fighter).effects):
            play.change(fighter, effects=tuple(e for e in play.current(fighter).effects if not e.sustained))
        names = {effect.name for effect in play.current(fighter).effects}
        loose = [e for e, mark in marks_on(play.current(fighter)) if mark.terms.tied and mark.terms.tied not in names]
        effects.end(play, fighter, loose.__contains__)
        _halve_maximum(play, fighter)
        if fighter.status in ("up", "down") and any(mark.degree == DEADLY_EXHAUSTION for _, mark in marks_on(fighter)):
            play.emit(remark(fighter, "exhausted"))
            wounds.kill(play, fighter)


def _halve_maximum(play: Play, fighter: Fighter) -> None:
    """The fourth level of Exhaustion, as a cap that needs no undoing."""
    most = max(1, fighter.max_life // 2)
    if fighter.life > most and any((mark.degree or 0) >= _HALVING_EXHAUSTION for _, mark in marks_on(fighter)):
        harm.set_life(play, fighter, most)
        wounds.tell_life(play, fighter)


def _has_let_go(play: Play, grapple: Effect) -> bool:
    holder = play.fight.get(grapple.caster)
    return grapple.caster is not None and (holder is None or bool(incapacitated_by(holder)))


def begin_turn(play: Play, fighter: Fighter) -> None:
    for effect, mark in marks_on(fighter):
        now = play.current(fighter)
        if mark.terms.damage and now.status != "dead":
            rolled = damage.roll(play.dice, damage.packs(mark.terms.damage))
            parts, amount, types = damage.dealt(now, rolled, damage.Nature(spell=mark.slot is not None))
            working = Sum(label="Damage", parts=parts, value=amount)
            harm.lose(play, now, Wound(amount, types), play.fight.get(effect.caster), working, public_name(effect))
        elif mark.swayed and effect.name == "Heroism" and (caster := play.fight.get(effect.caster)):
            bonus = sheet_of(caster).casting_modifier.value
            if bonus > kit_of(now).temporary:
                wounds.give_temporary(play, now, (Part(effect.name, bonus),))
        elif mark.swayed and effect.name == "Regenerate" and now.status != "dead" and now.life < now.max_life:
            harm.heal(play, now, (Part("", 1),), effect.name)
    for bearer in [other for other in play.fight.fighters if other.effects]:
        for effect, mark in marks_on(bearer):
            if mark.terms.until == "caster's end" and effect.caster == fighter.id:
                _replace(play, bearer, effect, effect.but(own=mark.but(due=True)))


def _replace(play: Play, bearer: Fighter, old: Effect, new: Effect) -> None:
    play.change(bearer, effects=tuple(new if effect is old else effect for effect in play.current(bearer).effects))


def finish_turn(play: Play, fighter: Fighter) -> None:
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
    save = saves.roll(play, fighter, mark.save, mark.dc, mark.magical, grave=True)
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
    sheet = sheet_of(fighter)
    bonus = (sheet.modifier("str"),)
    if bond.name == "Grappled":
        bonus = max(sheet.skill("athletics"), sheet.skill("acrobatics"), key=total)  # type: ignore[assignment]
    parts = saves.check_test(fighter, bonus).roll(play.dice)
    play.emit(Struggled(who=who(fighter), effect=bond.name, parts=parts, dc=dc, success=total(parts) >= dc))
    if total(parts) >= dc:
        effects.end(play, fighter, lambda effect: effect.name == bond.name)
        tidy(play)


def give_away(play: Play, fighter: Fighter) -> None:
    """They have attacked, or cast a spell."""
    if fighter.effects:
        effects.end(play, fighter, lambda effect: isinstance(effect.own, Mark) and effect.own.terms.shy)


def charmer_of(fighter: Fighter) -> int | None:
    charm = bears(fighter, "Charmed") if fighter.effects else None
    return charm.caster if charm else None
