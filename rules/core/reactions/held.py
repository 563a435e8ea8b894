"""Playing a readied action, when its moment has come."""

from collections.abc import Sequence

from rules.core import attacks
from rules.core.magic import spell_choice, spells
from rules.core.movement import ground
from rules.core.play import Play, who
from rules.core.reactions import triggers
from rules.core.system import Blow
from rules.model.fight import Fighter
from rules.model.reaction_events import Released
from rules.model.readied import Readied
from rules.model.spell import Spell
from rules.refusal import Refusal


def release(play: Play, fighter: Fighter, target: Fighter, cause: Fighter | None) -> None:
    readied = fighter.readied
    assert readied is not None
    if triggers.is_lost(fighter, readied):
        raise Refusal(f"{fighter.name} has lost the spell that they held.")
    triggers.lower(play, fighter)
    play.system.pay_for_release(play, fighter)
    play.emit(Released(who=who(fighter), when=readied.when, cause=who(cause) if cause else None))
    if readied.spell:
        _cast(play, play.current(fighter), readied, target)
        return
    weapon = fighter.weapon if readied.weapon is None else attacks.find_weapon(fighter, readied.weapon)
    fighter = play.change(fighter, weapon=weapon)
    feet, reach = ground.feet(fighter, target), play.system.held_reach(fighter)
    if play.system.measures(play.fight) and feet > reach:
        raise Refusal(f"{target.name} is {feet} ft away, and that attack reaches {reach} ft. It is still held.")
    attacks.strike(play, fighter, target, Blow(free=True, occasion="readied"))


def _cast(play: Play, caster: Fighter, readied: Readied, target: Fighter) -> None:
    if (spell := caster.sheet.spell(readied.spell or "")) is None:
        raise Refusal(f"{caster.name} no longer has {readied.spell}.")
    targets, square = _aim(play, caster, spell, target)
    options: dict[str, object] = {spells.READIED: True, spells.PAID: readied.slot, "at": square}
    spells.cast(play, caster, spell, targets, options)


def _aim(play: Play, caster: Fighter, spell: Spell, target: Fighter) -> tuple[Sequence[Fighter], str | None]:
    """Its targets, and the square at which an area is aimed. Help that an enemy sets off goes to whoever needs it."""
    fight, system = play.fight, play.system
    if not spell.needs_target:
        return [], None
    if spell.helpful and target.side != caster.side:
        if friend := spell_choice.best_target(fight, play.public, system, caster, spell):
            return [friend], None
        raise Refusal(f"{spell.name} would help nobody just now. It is still held.")
    if (centres := system.centres(fight, play.public.fighters, caster, spell)) is not None:
        catching = [centre for centre in centres if any(caught.id == target.id for caught in centre.caught)]
        if centre := spell_choice.safe_centre(catching, caster):
            return centre.caught, centre.square
        raise Refusal(f"{spell.name} cannot catch {target.name} and spare {caster.name}'s side. It is still held.")
    if not system.may_target(fight, caster, spell, target):
        raise Refusal(f"{spell.name} cannot reach {target.name} now. It is still held.")
    around = system.default_targets(play, caster, spell, {}) if fight.grid and system.surrounds(spell) else None
    return around or [target], None
