"""Saving throws, and the checks that conditions bear on."""

from rules.core.play import Play
from rules.dice import Parts, total
from rules.games.fifth.combat.d20 import Test
from rules.games.fifth.combat.state import change_kit, kit_of, sheet_of, traits_of
from rules.games.fifth.combat.sways import UP, Sway, incapacitated_by, sway_of, sways_on
from rules.games.fifth.model.events import Save
from rules.games.fifth.model.terms import Ability
from rules.model.fight import Fighter


def is_dodging(fighter: Fighter) -> bool:
    return (
        kit_of(fighter).turn.dodging
        and not incapacitated_by(fighter)
        and all(s.pace for s in sways_on(fighter).values())
    )


def doomed_by(fighter: Fighter, ability: Ability) -> str | None:
    """What makes this save fail without a roll."""
    if ability not in ("str", "dex"):
        return None
    return next((sway.told(name) for name, sway in sways_on(fighter).items() if sway.fails), None)


def save_test(fighter: Fighter, ability: Ability, magical: bool = False, cover: Parts = ()) -> Test:
    sways = sways_on(fighter)
    bonus = sheet_of(fighter).save(ability)
    edges = [(sway.told(name), sway.saves) for name, sway in sways.items() if sway.saves and ability in sway.saves_of]
    if magical and traits_of(fighter).magic_resistance:
        edges.append(("Magic Resistance", UP))
    if ability == "dex":
        bonus += (*cover, *(sway.term(name, sway.dex_save) for name, sway in sways.items() if sway.dex_save))
        if is_dodging(fighter):
            edges.append(("Dodge", UP))
    return Test(bonus, tuple(edges), _fours(sways))


def death_test(fighter: Fighter) -> Test:
    sways = sways_on(fighter)
    edges = [
        (s.told(name), s.saves) for name, s in sways.items() if s.saves and (len(s.saves_of) > 1 or "wis" in s.saves_of)
    ]
    return Test((), tuple(edges), _fours(sways))


def check_test(fighter: Fighter, bonus: Parts) -> Test:
    return Test(bonus, tuple((sway.told(name), sway.checks) for name, sway in sways_on(fighter).items() if sway.checks))


def _fours(sways: dict[str, Sway]) -> tuple[tuple[str, int], ...]:
    return tuple((sway.told(name), sway.save_die) for name, sway in sways.items() if sway.save_die)


def chance_to_fail(fighter: Fighter, ability: Ability, dc: int, magical: bool, cover: Parts = ()) -> float:
    return 1 if doomed_by(fighter, ability) else 1 - save_test(fighter, ability, magical, cover).chances(dc)[0]


def resistances_left(fighter: Fighter) -> int:
    return max(0, traits_of(fighter).legendary_resistances - kit_of(fighter).resisted)


def roll(
    play: Play,
    fighter: Fighter,
    ability: Ability,
    dc: int | None,
    magical: bool = False,
    grave: bool = False,
    cover: Parts = (),
    edge: tuple[tuple[str, int], ...] = (),
) -> Save:
    """A `grave` failure is worth a legendary resistance."""
    fighter = play.current(fighter)
    if cause := doomed_by(fighter, ability):
        save = Save(ability=ability, dc=dc, parts=(), success=False, notes=(cause,))
    else:
        test = save_test(fighter, ability, magical, cover)
        test = test._replace(edges=test.edges + edge)
        parts = test.roll(play.dice)
        success = None if dc is None else total(parts) >= dc
        save = Save(ability=ability, dc=dc, parts=parts, success=success, notes=test.notes())
        spend(play, fighter, "save")
    if grave and save.success is False and resistances_left(fighter):
        change_kit(play, fighter, resisted=kit_of(fighter).resisted + 1)
        return save.but(success=True, resisted=True)
    return save


def spend(play: Play, fighter: Fighter, moment: str) -> None:
    """Ends the effects that were good for one such roll. The roll's own line has named them."""
    if fighter.effects:
        borne = play.current(fighter).effects
        play.change(fighter, effects=tuple(e for e in borne if (sway_of(e) or Sway()).spent_by != moment))
