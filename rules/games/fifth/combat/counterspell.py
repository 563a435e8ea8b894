"""Stopping a spell as it is cast."""

from rules.core.play import Play, who
from rules.core.reactions import asking
from rules.core.view import in_sight
from rules.dice import Part, nonzero, total
from rules.games.fifth.combat import active, areas, economy, paying, saves
from rules.games.fifth.combat.announcing import announce
from rules.games.fifth.combat.paying import Casting
from rules.games.fifth.combat.state import own, sheet_of
from rules.games.fifth.model import terms
from rules.games.fifth.model.events import Countered
from rules.games.fifth.model.spell import FifthSpell
from rules.model.events import Versus
from rules.model.fight import Fighter

BASE_DC = 10


def stops(play: Play, caster: Fighter, spell: FifthSpell, casting: Casting) -> bool:
    """Each enemy who can is offered it, until one succeeds. A cantrip is stopped only by choice.

    A ward never is: whether one would help is found before it is cast.
    """
    if spell.own or spell.power.level is None or casting.again or spell.is_ward or not in_sight(play.current(caster)):
        return False
    level = casting.level or 0
    for other in [f for f in play.fight.fighters if f.side != caster.side and f.sheet.spells and in_sight(f)]:
        other = play.current(other)
        counter = next((known for known in map(own, asking.at_hand(play, other)) if known.answers == "spell"), None)
        if counter is None or not areas.in_range(play.fight, other, counter.power, play.current(caster)):
            continue
        ways = _ways(other, counter, level)
        text = f"{caster.name} is casting {spell.name}"
        if chosen := asking.choose(play, other, text, dict.fromkeys(ways, counter.name), sparing=not level):
            with play.own_dice():
                if _is_cast(play, other, counter, ways[chosen]) and _overcomes(play, other, ways[chosen], spell, level):
                    return True
    return False


def _is_cast(play: Play, caster: Fighter, counter: FifthSpell, level: int) -> bool:
    """And not stopped in its turn."""
    casting = Casting(level, None, "reaction")
    paying.pay(play, caster, counter, casting, timed=True)
    worked = announce(play, caster, counter, (), casting, {})
    active.end(play, caster, "attack or spell")
    return worked and not stops(play, caster, counter, casting)


def _ways(fighter: Fighter, counter: FifthSpell, level: int) -> dict[str, int]:
    """Its own level, by label: the lowest that is sure to work, and then the lowest of all."""
    least = counter.power.level or 0
    if not economy.takes_slot(fighter, counter):
        return {counter.name if level <= least else f"{counter.name} (DC {BASE_DC + level} check)": least}
    ways = {}
    for slot in filter(None, (economy.lowest_slot(fighter, max(level, least)), economy.lowest_slot(fighter, least))):
        check = f", DC {BASE_DC + level} check" if slot < level else ""
        ways[f"{counter.name} ({terms.ordinal(slot)}-level slot{check})"] = slot
    return ways


def _overcomes(play: Play, fighter: Fighter, slot: int, spell: FifthSpell, level: int) -> bool:
    check = None
    if slot < level:
        parts = saves.check_test(fighter, nonzero(sheet_of(fighter).casting_modifier)).roll(play.dice)
        dc = BASE_DC + level
        check = Versus(label="Check", parts=parts, against="DC", mark=(Part("DC", dc),), success=total(parts) >= dc)
    play.emit(Countered(who=who(fighter), spell=spell.name, check=check))
    return check is None or check.success
