"""What a casting takes: which slot, which uses, and what part of the turn."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.core.magic import spells
from rules.core.play import Play
from rules.core.system import TYPED
from rules.games.fifth.combat import active, economy, pools
from rules.games.fifth.combat.state import change_kit, kit_of, sheet_of, spend_slot, traits_of, turn_of
from rules.games.fifth.model import terms
from rules.games.fifth.model.grants import Surcharge
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Power, Time
from rules.games.fifth.model.spell import FifthSpell
from rules.model.fight import Fighter
from rules.refusal import Refusal

Options = Mapping[str, object]


class Casting(NamedTuple):
    level: int | None
    again: Mark | None
    time: Time


def terms_of(play: Play, caster: Fighter, spell: FifthSpell, options: Options) -> Casting:
    power, asked = spell.power, options.get("level")
    assert asked is None or isinstance(asked, int)
    if mark := economy.still_lasting(caster, spell):
        return Casting(mark.slot, mark, power.again or power.time)
    if isinstance(paid := options.get(spells.PAID), int):
        return Casting(paid, None, power.time)
    if asked is not None and power.level is None:
        beforehand = (use := pools.use_of(caster, spell)) and use.is_beforehand
        return Casting(_slot_for(caster, asked, exactly=True) if asked and beforehand else asked, None, power.time)
    if asked is not None and (asked < (power.level or 0) or (asked and not power.level)):
        level = f"a {terms.ordinal(power.level)}-level spell" if power.level else "a cantrip, and takes no slot"
        raise Refusal(f"{spell.name} is {level}. Change level, or leave it out.")
    chosen = asked or power.level
    if chosen and economy.takes_slot(caster, spell):
        chosen = _slot_for(caster, chosen, exactly=bool(options.get(TYPED)))
    elif asked and asked != power.level:
        play.require_trust("table", **{"a higher level with no slot": asked})
    return Casting(chosen, None, economy.time_of(caster, spell))


def _slot_for(caster: Fighter, level: int, exactly: bool) -> int:
    """A tap cannot name a level, so it takes the lowest that is left. So does a warlock, who never has the lower."""
    lowest, sheet = economy.lowest_slot(caster, level), sheet_of(caster)
    skipped = bool(sheet.classes) and not sum(sheet.slots[level - 1 : level])
    if lowest is None or (lowest != level and exactly and not skipped):
        raise Refusal(no_slot(caster, level, lowest))
    return lowest


def no_slot(caster: Fighter, level: int, lowest: int | None) -> str:
    if not sheet_of(caster).slots:
        return f"{caster.name} has no spell slots. Give the sheet slots with /character 5e, or give the spell uses."
    advice = f"Cast it with level:{lowest}" if lowest else "Do something else; a long /rest brings them back"
    return f"{caster.name} has no {terms.ordinal(level)}-level slot left. {advice}."


def pay_for_shaping(play: Play, caster: Fighter, level: int | None, targets: Sequence[Fighter]) -> None:
    for surcharge in active.find(caster, Surcharge, "casting") if len(targets) > 1 else ():
        pool, more = surcharge.rule.pool, max(0, (level or 0) - 1)
        if more > pools.left(caster, pool):
            raise Refusal(f"{surcharge.name} needs {more} more {pool} for that spell. Cast it on one target.")
        pools.spend(play, caster, pool, more)


def crowds_the_turn(caster: Fighter, power: Power, casting: Casting) -> bool:
    if power.level is None or casting.again:
        return False
    earlier = turn_of(caster).cast
    if casting.time == "bonus":
        return earlier == "levelled"
    return earlier == "bonus" and casting.time == "action" and power.level > 0


def pay(play: Play, caster: Fighter, spell: FifthSpell, casting: Casting, timed: bool) -> None:
    kit, power = kit_of(caster), spell.power
    if not casting.again:
        spells.spend(play, caster, spell)
        if casting.level and economy.takes_slot(caster, spell):
            spend_slot(play, caster, casting.level)
        if power.recharge:
            change_kit(play, caster, recharging=(*kit.recharging, power.shares or spell.name))
    if timed:
        _spend_time(play, caster, spell, casting)


def _spend_time(play: Play, caster: Fighter, spell: FifthSpell, casting: Casting) -> None:
    turn, power = kit_of(caster).turn, spell.power
    if power.level and not casting.again and casting.time == "action":
        turn = turn.but(cast="levelled")
    elif power.level is not None and not casting.again and casting.time == "bonus":
        turn = turn.but(cast="bonus")
    prelude = spell.name in traits_of(caster).preludes
    if casting.time == "free" or power.again == "free" or prelude:
        turn = turn.but(repeated=(*turn.repeated, spell.name))
    if casting.time in ("action", "long"):
        turn = turn.but(acted=turn.acted or not prelude)
        play.change(caster, committed=True)
    elif casting.time == "bonus":
        turn = turn.but(bonus=True)
    elif casting.time == "reaction":
        turn = turn.but(reacted=True)
    elif casting.time == "legendary":
        turn = turn.but(legendary=turn.legendary + power.cost)
    change_kit(play, caster, turn=turn)
