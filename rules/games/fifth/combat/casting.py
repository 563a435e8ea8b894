"""What casting costs, and whether it can be done. `magic` has what it does."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from rules.core import effects, harm, percentile
from rules.core.flow import turns
from rules.core.magic import spells
from rules.core.play import Play
from rules.core.system import TYPED
from rules.core.system.magic import FREE, MagicRules
from rules.dice import Part
from rules.games.fifth import library
from rules.games.fifth.combat import (
    active,
    areas,
    centres,
    conditions,
    counterspell,
    economy,
    magic,
    pools,
    shaping,
    uses,
)
from rules.games.fifth.combat.active import incapacitated_by
from rules.games.fifth.combat.state import (
    change_kit,
    kit_of,
    own,
    remark,
    sheet_of,
    spend_slot,
    strike_with,
    traits_of,
    turn_of,
)
from rules.games.fifth.model import terms
from rules.games.fifth.model.grants import Surcharge, Use
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Infliction, Power, Time
from rules.games.fifth.model.spell import FifthSpell
from rules.model.events import Revealed
from rules.model.fight import Fight, Fighter
from rules.model.spell import Spell
from rules.parsing.values import Column, whole
from rules.refusal import Refusal, counted

OPTIONS = {
    "level": Column("Level", whole(0, terms.HIGHEST_SLOT), about="5e: a higher slot to cast it with."),
    "at": Column("At", str, about="5e, on a map: the square to aim an area at, such as D7."),
    "free": FREE,
}
Options = Mapping[str, object]
_SPENT = {"bonus": "bonus action", "reaction": "reaction", "free": "free use of it"}


class Casting(NamedTuple):
    level: int | None
    again: Mark | None
    time: Time


class FifthCasting(MagicRules[Play]):
    casting_options = OPTIONS

    def lists_spell(self, name: str) -> bool:
        return library.spell_named(name) is not None

    def uses_left(self, fighter: Fighter, spell: Spell) -> int | None:
        return economy.uses_left(fighter, own(spell))

    def uses_word(self, fighter: Fighter, spell: Spell) -> str:
        if (use := pools.use_of(fighter, own(spell))) and use.by_amount:
            return "point"
        return "slot" if economy.takes_slot(fighter, own(spell)) else "use"

    def may_cast(self, fighter: Fighter) -> bool:
        return fighter.standing

    def has_time_for(self, fighter: Fighter, spell: Spell) -> bool:
        return economy.has_time(fighter, own(spell))

    def why_spent(self, fighter: Fighter, spell: Spell) -> str | None:
        spell = own(spell)
        if cause := economy.silenced_by(fighter, spell):
            return f"{fighter.name} cannot cast spells during {cause}. Do something else."
        if (use := pools.use_of(fighter, spell)) and spell.uses is None:
            return _why_feature_is_spent(fighter, use)
        if spell.power.after and not pools.spent(fighter, spell.power.after):
            return f"{spell.name} comes after {spell.power.after}. Use that first."
        if following := next((s.name for s in sheet_of(fighter).spells if s.power.after == spell.name), None):
            return f"{fighter.name} has used {spell.name}, and {following} comes after it."
        if spell.power.recharge and spell.uses is None:
            return f"{spell.name} has not recharged. It is rolled for as each of {fighter.name}'s turns starts."
        return _no_slot(fighter, spell.power.level or 1, None) if economy.takes_slot(fighter, spell) else None

    def casts_out_of_turn(self, fighter: Fighter, spell: Spell, options: Options) -> bool:
        time = economy.time_of(fighter, own(spell))
        return time in ("reaction", "legendary", "free") and not own(spell).feature

    def require_casting(self, play: Play, caster: Fighter, spell: Spell, options: Options) -> None:
        spell = own(spell)
        if not caster.sheet.spell(spell.name) and library.spell_named(spell.name):
            play.require_trust("table", **{"a listed spell that is not on the sheet": True})
        if (use := pools.use_of(caster, spell)) and (why := pools.hindrance(caster, use)):
            raise Refusal(f"{spell.name} {why}, so {caster.name} cannot use it now.")
        if play.fight.phase != "fighting":
            return
        if cause := incapacitated_by(caster) or turns.hindrance(caster):
            raise Refusal(f"{caster.name} cannot cast now: {cause}.")
        if economy.has_no_attack_for(caster, spell):
            raise Refusal(
                f"{caster.name} has no attack left for {spell.name}. Use it before the attack that it is for."
            )
        time, power = economy.time_of(caster, spell), spell.power
        if time == "legendary":
            if (left := economy.legendary_left(caster)) < power.cost:
                raise Refusal(
                    f"{spell.name} costs {power.cost}, and {caster.name} has {counted(left, 'legendary action')} left. "
                    "They come back as its turn starts."
                )
        elif not economy.has_time(caster, spell) or (time == "reaction" and not economy.can_react(play.fight, caster)):
            raise Refusal(
                f"{caster.name} has no {_SPENT.get(time, 'action')} left for {spell.name} until their next turn."
            )

    def cast(self, play: Play, caster: Fighter, spell: Spell, targets: Sequence[Fighter], options: Options) -> None:
        scattered = not (options.get("at") or centres.could_hold(play.fight, caster, own(spell).power, targets))
        cast = _as_cast(play, own(spell), options)
        if cast.helpful and not (targets or cast.needs_target):
            targets = [caster]
        if use := pools.use_of(caster, cast):
            cast, cost = uses.as_used(caster, use, cast, targets)
            if use.pool and not economy.still_lasting(caster, cast):
                pools.spend(play, caster, use.pool, cost)
        _cast(play, caster, cast, targets, options)
        if use:
            uses.perform(play, caster, use, options)
        elif shaping.applies(caster, cast):
            active.use_up(play, play.current(caster), "casting")
        if scattered and not play.automatic:
            play.emit(remark(caster, "no one area", spell.name))


def _why_feature_is_spent(fighter: Fighter, use: Use) -> str:
    if use.pool is None:
        return f"{fighter.name} has no slot that {use.spell.name} could be used on. Do something else."
    rest, left = sheet_of(fighter).features.pools[use.pool].rest, pools.left(fighter, use.pool)
    needs = "" if use.pool == use.spell.name else f", and {use.spell.name} takes {use.cost}"
    return f"{fighter.name} has {left or 'no'} {use.pool} left{needs}. A {rest} /rest brings it back."


def _casting(play: Play, caster: Fighter, spell: FifthSpell, options: Options) -> Casting:
    power, asked = spell.power, options.get("level")
    assert asked is None or isinstance(asked, int)
    if mark := economy.still_lasting(caster, spell):
        return Casting(mark.slot, mark, power.again or power.time)
    if isinstance(paid := options.get(spells.PAID), int):
        return Casting(paid, None, power.time)
    if asked is not None and power.level is None:
        return Casting(asked, None, power.time)
    if asked is not None and (asked < (power.level or 0) or (asked and not power.level)):
        level = f"a {terms.ordinal(power.level)}-level spell" if power.level else "a cantrip, and takes no slot"
        raise Refusal(f"{spell.name} is {level}. Change level, or leave it out.")
    level_ = asked or power.level
    if level_ and economy.takes_slot(caster, spell):
        level_ = _slot_for(caster, level_, exactly=bool(options.get(TYPED)))
    elif asked and asked != power.level:
        play.require_trust("table", **{"a higher level with no slot": asked})
    return Casting(level_, None, economy.time_of(caster, spell))


def _slot_for(caster: Fighter, level: int, exactly: bool) -> int:
    """A tap cannot name a level, so it takes the lowest that is left. So does a warlock, who never has the lower."""
    lowest, sheet = economy.lowest_slot(caster, level), sheet_of(caster)
    skipped = bool(sheet.classes) and not sum(sheet.slots[level - 1 : level])
    if lowest is None or (lowest != level and exactly and not skipped):
        raise Refusal(_no_slot(caster, level, lowest))
    return lowest


def _no_slot(caster: Fighter, level: int, lowest: int | None) -> str:
    if not sheet_of(caster).slots:
        return f"{caster.name} has no spell slots. Give the sheet slots with /character 5e, or give the spell uses."
    advice = f"Cast it with level:{lowest}" if lowest else "Do something else; a long /rest brings them back"
    return f"{caster.name} has no {terms.ordinal(level)}-level slot left. {advice}."


def _require_targets(
    fight: Fight, caster: Fighter, name: str, power: Power, level: int | None, targets: Sequence[Fighter]
) -> None:
    most = areas.most_targets(power, level)
    if most and len(targets) > most:
        higher = ", or cast it at a higher level" if power.more_targets or (power.shots and power.level) else ""
        raise Refusal(
            f"{name} takes at most {counted(most, 'target')}, and that is {len(targets)}. Name fewer{higher}."
        )
    for target in targets:
        if power.feet == 0 and not power.area and not areas.in_range(fight, caster, power, target):
            raise Refusal(f"{name} is cast on the caster alone. Leave out target.")
        if not areas.in_range(fight, caster, power, target):
            raise Refusal(f"{target.name} is beyond the range of {name}, or behind a wall. Move, or choose another.")
        if not power.helpful:
            conditions.require_free_to("harm", caster, target)


def _as_cast(play: Play, spell: FifthSpell, options: Options) -> FifthSpell:
    if spell.power.level is None and not spell.own and isinstance(level := options.get("level"), int):
        spell = spell.but(level=level)  # a home-made one says its level as it is cast
    return spell.but(damage_type=harm.type_named(play, spell.damage_type)) if spell.damage_type else spell


def _pay_for_shaping(play: Play, caster: Fighter, level: int | None, targets: Sequence[Fighter]) -> None:
    for surcharge in active.find(caster, Surcharge, "casting") if len(targets) > 1 else ():
        pool, more = surcharge.rule.pool, max(0, (level or 0) - 1)
        if more > pools.left(caster, pool):
            raise Refusal(f"{surcharge.name} needs {more} more {pool} for that spell. Cast it on one target.")
        pools.spend(play, caster, pool, more)


def _was_just_revealed(play: Play, caster: Fighter) -> bool:
    last = play.events[-1] if play.events else None
    return isinstance(last, Revealed) and last.who.id == caster.id


def _cast(play: Play, caster: Fighter, spell: FifthSpell, targets: Sequence[Fighter], options: Options) -> None:
    unseen = _was_just_revealed(play, caster)
    casting = _casting(play, caster, spell, options)
    power = areas.scaled(caster, spell, casting.level)
    if power.targets > spell.power.targets:
        _pay_for_shaping(play, caster, casting.level, targets)
    if not options.get("at"):
        _require_targets(play.fight, caster, spell.name, power, casting.level, targets)
    untimed = options.get("free") or options.get(spells.READIED)
    crowded = _crowds_the_turn(caster, power, casting) and not untimed
    if options.get(spells.PAID) is None:
        _pay(play, caster, spell, casting, timed=not untimed and play.fight.phase == "fighting")
    if power.strikes and targets:
        strike_with(play, caster, caster.sheet.weapon_index(power.strikes), targets[0], "legendary action")
        return
    worked = _announce(play, caster, spell, targets, casting, options)
    if crowded:
        play.emit(remark(caster, "second spell"))
    if not (spell.feature and spell.helpful):
        active.end(play, caster, "attack or spell")
    if not worked or _is_countered(play, caster, spell, casting):
        return
    if power.concentration and not casting.again:
        effects.end_sustained(play, caster)
    in_order = sorted(targets, key=lambda target: target.place) if power.save else targets
    magic.work(play, play.current(caster), spell, power, casting.level, in_order, unseen)
    if power.again and not casting.again:
        _keep_going(play, caster, spell.name, power, casting.level)


def _is_countered(play: Play, caster: Fighter, spell: FifthSpell, casting: Casting) -> bool:
    """A ward never is: whether one would help is found before it is cast."""
    if spell.own or spell.power.level is None or casting.again or spell.is_ward:
        return False
    return counterspell.stops(play, caster, spell, casting.level or 0, partial(_begin_countering, play))


def _begin_countering(play: Play, caster: Fighter, spell: FifthSpell, level: int) -> bool:
    casting = Casting(level, None, "reaction")
    _pay(play, caster, spell, casting, timed=True)
    worked = _announce(play, caster, spell, (), casting, {})
    active.end(play, caster, "attack or spell")
    return worked and not _is_countered(play, caster, spell, casting)


def _announce(
    play: Play,
    caster: Fighter,
    spell: FifthSpell,
    targets: Sequence[Fighter],
    casting: Casting,
    options: Options,
) -> bool:
    """Whether it works, which only a home-made chance can prevent."""
    check = None
    if spell.chance is not None:
        check = percentile.check(play, "Chance", (Part("", spell.chance),), caster.side, None)
    told = spells.announcement(play, caster, spell, targets).but(
        check=check, used=bool(spell.own or pools.use_of(caster, spell))
    )
    use = pools.use_of(caster, spell)
    if use and not spell.needs_target:
        told = told.but(targets=())
    slotted = economy.takes_slot(caster, spell) or casting.again or (use and spell.uses is None)
    notes = _notes(play.current(caster), spell, casting, options)
    play.emit(told.but(notes=notes, uses_left=None if slotted else told.uses_left))
    return check is None or check.success


def _crowds_the_turn(caster: Fighter, power: Power, casting: Casting) -> bool:
    if power.level is None or casting.again:
        return False
    earlier = turn_of(caster).cast
    return (
        earlier == "levelled"
        if casting.time == "bonus"
        else earlier == "bonus" and casting.time == "action" and power.level > 0
    )


def _pay(play: Play, caster: Fighter, spell: FifthSpell, casting: Casting, timed: bool) -> None:
    kit, power = kit_of(caster), spell.power
    if not casting.again:
        spells.spend(play, caster, spell)
        if casting.level and economy.takes_slot(caster, spell):
            spend_slot(play, caster, casting.level)
        if power.recharge:
            change_kit(play, caster, recharging=(*kit.recharging, power.shares or spell.name))
    if not timed:
        return
    turn = kit.turn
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
    spends = {
        "bonus": {"bonus": True},
        "reaction": {"reacted": True},
        "legendary": {"legendary": turn.legendary + power.cost},
    }
    change_kit(play, caster, turn=turn.but(**spends.get(casting.time, {})))  # type: ignore[arg-type]


def _notes(caster: Fighter, spell: FifthSpell, casting: Casting, options: Options) -> tuple[str, ...]:
    power, notes = spell.power, []
    if casting.again:
        notes.append("again, for no slot")
    elif casting.level and economy.takes_slot(caster, spell):
        left = f", {economy.slots_left(caster)[casting.level - 1]} left" if caster.player else ""
        notes.append(f"{terms.ordinal(casting.level)}-level slot{left}")
    timing = {"bonus": "bonus action", "reaction": "reaction", "legendary": "legendary action"}.get(casting.time)
    notes += filter(None, ["free" if options.get("free") else timing, "concentration" if power.concentration else ""])
    if (use := pools.use_of(caster, spell)) and use.pool and caster.player:
        notes += filter(None, [pools.balance(caster, use.pool)])
    if at := options.get("at"):
        notes.append(f"aimed at {str(at).upper()}")
    if casting.time == "long":
        notes.append("takes longer than a turn, as the GM allows")
    return tuple(notes)


def _keep_going(play: Play, caster: Fighter, spell: str, power: Power, level: int | None) -> None:
    """An effect on the caster stands for a spell that can be used again."""
    lasting = Infliction(name=spell, rounds=power.rounds)
    mark = Mark(terms=lasting, gist="they can cast it again for no slot", cause=spell, slot=level, anchor=True)
    origin = conditions.Origin(caster, mark, power.concentration)
    conditions.inflict(play, caster, [lasting], origin)
