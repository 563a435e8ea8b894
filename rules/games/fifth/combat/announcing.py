"""The line that tells of a casting, and of what it took."""

from collections.abc import Sequence

from rules.core import percentile
from rules.core.magic import spells
from rules.core.play import Play
from rules.dice import Part
from rules.games.fifth.combat import economy, pools
from rules.games.fifth.combat.paying import Casting, Options
from rules.games.fifth.combat.state import own
from rules.games.fifth.model import terms
from rules.games.fifth.model.spell import FifthSpell
from rules.model.fight import Fighter


def announce(
    play: Play, caster: Fighter, spell: FifthSpell, targets: Sequence[Fighter], casting: Casting, options: Options
) -> bool:
    """Whether it works, which only a home-made chance can prevent."""
    check = None
    if spell.chance is not None:
        check = percentile.check(play, "Chance", (Part("", spell.chance),), caster.side, None)
    use = pools.use_of(caster, spell)
    told = spells.announcement(play, caster, spell, targets).but(check=check, used=bool(spell.own or use))
    if use and not spell.needs_target:
        told = told.but(targets=())
    slotted = _is_saved_with_slots(caster, spell) or casting.again or (use and spell.uses is None)
    notes = _notes(play.current(caster), spell, casting, options)
    play.emit(told.but(notes=notes, uses_left=None if slotted else told.uses_left))
    return check is None or check.success


def _is_saved_with_slots(caster: Fighter, spell: FifthSpell) -> bool:
    """Though this casting may be a free one."""
    return economy.takes_slot(caster, own(caster.sheet.spell(spell.name) or spell))


def _notes(caster: Fighter, spell: FifthSpell, casting: Casting, options: Options) -> tuple[str, ...]:
    power, notes = spell.power, []
    if casting.again:
        notes.append("again, for no slot")
    elif casting.level and economy.takes_slot(caster, spell):
        left = f", {economy.slots_left(caster)[casting.level - 1]} left" if caster.player else ""
        notes.append(f"{terms.ordinal(casting.level)}-level slot{left}")
    elif spell.uses and _is_saved_with_slots(caster, spell):
        notes.append("the day's free casting")
    timing = {"bonus": "bonus action", "reaction": "reaction", "legendary": "legendary action"}.get(casting.time)
    notes += filter(None, ["free" if options.get("free") else timing, "concentration" if power.concentration else ""])
    if (use := pools.use_of(caster, spell)) and use.pool and caster.player:
        notes += filter(None, [pools.balance(caster, use.pool)])
    if at := options.get("at"):
        notes.append(f"aimed at {str(at).upper()}")
    if casting.time == "long":
        notes.append("takes longer than a turn, as the GM allows")
    return tuple(notes)
