"""Casting a spell, step by step, and whether it can be done. `paying` has what it costs, and `magic` what it does."""

from collections.abc import Sequence

from rules.core import effects, harm
from rules.core.flow import turns
from rules.core.magic import spells
from rules.core.play import Play
from rules.core.system.magic import FREE, MagicRules
from rules.core.view import in_sight
from rules.games.fifth import library
from rules.games.fifth.combat import (
    active,
    areas,
    centres,
    conditions,
    counterspell,
    economy,
    magic,
    paying,
    pools,
    shaping,
    uses,
)
from rules.games.fifth.combat.active import incapacitated_by
from rules.games.fifth.combat.announcing import announce
from rules.games.fifth.combat.paying import Options
from rules.games.fifth.combat.state import own, remark, sheet_of, strike_with
from rules.games.fifth.model import terms
from rules.games.fifth.model.grants import Use
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Infliction, Power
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
_SPENT = {"bonus": "bonus action", "reaction": "reaction", "free": "free use of it"}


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
        return paying.no_slot(fighter, spell.power.level or 1, None) if economy.takes_slot(fighter, spell) else None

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
        if options.get("level") is None and options.get(spells.PAID) is None:
            cast = economy.at_least_cost(caster, cast)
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


def _as_cast(play: Play, spell: FifthSpell, options: Options) -> FifthSpell:
    if spell.power.level is None and not spell.own and isinstance(level := options.get("level"), int):
        spell = spell.but(level=level)  # a home-made one says its level as it is cast
    return spell.but(damage_type=harm.type_named(play, spell.damage_type)) if spell.damage_type else spell


def _was_just_revealed(play: Play, caster: Fighter) -> bool:
    last = play.events[-1] if play.events else None
    return isinstance(last, Revealed) and last.who.id == caster.id


def _cast(play: Play, caster: Fighter, spell: FifthSpell, targets: Sequence[Fighter], options: Options) -> None:
    unseen = _was_just_revealed(play, caster)
    casting = paying.terms_of(play, caster, spell, options)
    power = areas.scaled(caster, spell, casting.level)
    if power.targets > spell.power.targets:
        paying.pay_for_shaping(play, caster, casting.level, targets)
    if not options.get("at"):
        _require_targets(play.fight, caster, spell.name, power, casting.level, targets)
    if not power.helpful:
        for target in filter(in_sight, targets) if options.get("at") else targets:
            conditions.require_free_to("harm", caster, target)
    untimed = options.get("free") or options.get(spells.READIED)
    crowded = paying.crowds_the_turn(caster, power, casting) and not untimed
    if options.get(spells.PAID) is None:
        paying.pay(play, caster, spell, casting, timed=not untimed and play.fight.phase == "fighting")
    if power.strikes and targets:
        strike_with(play, caster, caster.sheet.weapon_index(power.strikes), targets[0], "legendary action")
        return
    worked = announce(play, caster, spell, targets, casting, options)
    if crowded:
        play.emit(remark(caster, "second spell"))
    if not (spell.feature and spell.helpful):
        active.end(play, caster, "attack or spell")
    if not worked or counterspell.stops(play, caster, spell, casting):
        return
    if power.concentration and not casting.again:
        effects.end_sustained(play, caster)
    in_order = sorted(targets, key=lambda target: target.place) if power.save else targets
    magic.work(play, play.current(caster), spell, power, casting.level, in_order, unseen)
    if power.again and not casting.again:
        _keep_going(play, caster, spell.name, power, casting.level)


def _keep_going(play: Play, caster: Fighter, spell: str, power: Power, level: int | None) -> None:
    """An effect on the caster stands for a spell that can be used again."""
    lasting = Infliction(name=spell, rounds=power.rounds)
    mark = Mark(terms=lasting, gist="they can cast it again for no slot", cause=spell, slot=level, anchor=True)
    origin = conditions.Origin(caster, mark, power.concentration)
    conditions.inflict(play, caster, [lasting], origin)
