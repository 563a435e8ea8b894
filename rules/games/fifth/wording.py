"""The game's own events, in words."""

from rules.core.system import System
from rules.dice import total
from rules.games.fifth.combat.wounds import DEATH_DC
from rules.games.fifth.model import events as ev
from rules.games.fifth.model.terms import ABILITY_NAMES
from rules.refusal import counted
from rules.wording import Line, word
from rules.wording.terms import arithmetic
from rules.wording.text import AMBER, BLUE, GREEN, GREY, RED, bold, number, plain, sentence, tick, working

_PARTS_OF_A_DEED: tuple[ev.Remark, ...] = (
    "absorbed", "damage rolled", "drained", "failed by damage", "fortitude", "left to the gm", "massive", "partly",
    "will rise",
    "no one area", "pool", "proof", "second spell", "unaffected",
    "pushed", "spared", "endured", "borne by the shape", "shape healed", "slot given up",
)  # fmt: skip


def _how(save: ev.Save) -> str:
    return " · ".join(filter(None, [working(save.parts) if save.parts else "", *map(plain, save.notes)]))


def _verdict(save: ev.Save) -> str:
    if not save.parts:
        result = f"no roll{tick(bool(save.success and not save.resisted))}"
    else:
        against = "" if save.dc is None else f" vs DC {save.dc}{tick(bool(save.success and not save.resisted))}"
        result = f"{number(total(save.parts))}{against}"
    return f"{result}, but a Legendary Resistance makes it good" if save.resisted else result


@arithmetic.register
def _save(save: ev.Save) -> str:
    return f"{bold(f'{save.ability.title()} save')} {_verdict(save)} · *{_how(save)}*"


@word.register
def _saved(event: ev.Saved, system: System) -> Line:
    who, save = plain(event.who.name), event.save
    what = f"{ABILITY_NAMES[save.ability]} save"
    if save.success is None:
        return Line(f"{who} rolls {number(total(save.parts))} on a {what}", (arithmetic(save),), BLUE, deed=True)
    if event.asked:
        text = f"{who} {'makes' if save.success else 'fails'} a {what}"
        return Line(text, (arithmetic(save),), GREEN if save.success else RED, deed=True)
    against = f" ({plain(event.against)})" if event.against else ""
    legendary = ", by Legendary Resistance" if save.resisted else ""
    return Line(f"{who} {'saves' if save.success else 'fails the save'}{against}{legendary}", (arithmetic(save),))


@word.register
def _countered(event: ev.Countered, system: System) -> Line:
    rolls = (arithmetic(event.check),) if event.check else ()
    verb = "fails to stop" if event.check and not event.check.success else "stops"
    return Line(f"{plain(event.who.name)} {verb} {plain(event.spell)}", rolls, follows=True)


@word.register
def _death_saved(event: ev.DeathSaved, system: System) -> Line:
    who, rolled = plain(event.who.name), total(event.parts)
    made = event.natural == 20 or (event.natural != 1 and rolled >= DEATH_DC)
    roll = f"{bold('Death save')} {number(rolled)} vs DC {DEATH_DC}{tick(made)} · *{working(event.parts)}*"
    if event.natural == 20:
        return Line(f"{who} rolls a natural 20, and gets back up", (roll,), GREEN, deed=True)
    tally = f"{event.successes} made, {event.failures} failed"
    text = f"{who} {'makes' if made else 'fails'} a death save" + (" twice over" if event.natural == 1 else "")
    return Line(text, (roll,), GREEN if made else RED, (tally,), tally, deed=True)


@word.register
def _manoeuvred(event: ev.Manoeuvred, system: System) -> Line:
    who, other = plain(event.who.name), plain(event.other.name) if event.other else ""
    deed, meaning = {
        "dodge": ("dodges", "attacks on them have disadvantage until their next turn"),
        "dash": ("dashes", "they may move as far again"),
        "disengage": ("disengages", "moving allows no opportunity attack this turn"),
        "help": (f"helps against {other}", "the next ally to attack them has advantage"),
        "stand": ("stands up", "it takes half their movement"),
    }[event.tactic]
    note = f"*{'A bonus action: ' + meaning if event.bonus else sentence(meaning)}*"
    return Line(f"{who} {deed}", () if event.tactic == "stand" else (note,), None if event.tactic == "stand" else BLUE)


@word.register
def _struggled(event: ev.Struggled, system: System) -> Line:
    who, mark = plain(event.who.name), "✓" if event.success else "✗"
    roll = f"{bold('Escape')} {number(total(event.parts))} vs DC {event.dc} {mark} · *{working(event.parts)}*"
    text = f"{who} breaks free" if event.success else f"{who} struggles, and is still {plain(event.effect)}"
    return Line(text, (roll,), GREEN if event.success else GREY, deed=True)


@word.register
def _contested(event: ev.Contested, system: System) -> Line:
    who, other, contest = plain(event.who.name), plain(event.other.name) if event.other else "", event.contest
    won, lost = {
        "grapple": (f"grapples {other}", f"fails to grapple {other}"),
        "shove": (f"shoves {other} over", f"fails to shove {other}"),
        "push": (f"shoves {other} back", f"fails to shove {other}"),
        "hide": ("hides", "fails to hide"),
    }[event.what]
    if contest is None:
        return Line(f"{who} {won}", (f"*{other} cannot resist*",), GREEN, deed=True)
    against = " ".join(filter(None, [contest.against, number(total(contest.mark))]))
    how = working(contest.parts) + (f", against {working(contest.mark)}" if other else "")
    verdict = f"{number(total(contest.parts))} vs {against}{tick(contest.success)}"
    rolls = (f"{bold(contest.label)} {verdict} · *{how}*", *(["*A bonus action*"] if event.bonus else []))
    return Line(f"{who} {won if contest.success else lost}", rolls, GREEN if contest.success else GREY, deed=True)


@word.register
def _tended(event: ev.Tended, system: System) -> Line:
    who, patient = plain(event.who.name), plain(event.patient.name)
    verdict = f"{number(total(event.parts))} vs DC {DEATH_DC}{tick(event.success)}"
    roll = (f"{bold('Medicine')} {verdict} · *{working(event.parts)}*",) if event.parts else ()
    text = f"{who} tends to {patient}" if event.success else f"{who} fails to stabilise {patient}"
    return Line(text, roll, GREEN if event.success else GREY, deed=True)


@word.register
def _remarked(event: ev.Remarked, system: System) -> Line:
    who, name, count = plain(event.who.name), plain(event.name), event.number
    how = f" · *{working(event.parts)}*" if any(part.label for part in event.parts) else ""
    dc = f" If it allows a save, the DC is {count}" if count else ""
    texts: dict[ev.Remark, str] = {
        "immune": f"{who} is immune to being {name}",
        "unaffected": f"{name} does not affect {who}",
        "proof": f"{who} is already proof against {name}",
        "absorbed": f"Temporary HP take {count} of it",
        "temporary": f"{who} has {count} temporary HP",
        "drained": f"{who}'s maximum HP falls by {count}, until a long rest",
        "raised": f"{who}'s maximum HP rises by {count}, until a long rest",
        "scorched": f"{who}'s Regeneration does nothing this turn",
        "will rise": f"{who} is not dead yet, and will rise as its turn starts unless it takes {name} damage",
        "fortitude": f"Undead Fortitude keeps {who} standing",
        "massive": f"Massive damage: {count} past 0 kills {who} outright",
        "failed by damage": f"Damage at 0 HP: {who} has now failed {counted(count, 'death save')}",
        "stable": f"{who} is stable",
        "recharged": f"{who}'s {name} recharges",
        "not recharged": f"{who}'s {name} does not recharge",
        "attacks rolled": f"{who} has {counted(count, 'attack')} this turn",
        "left to the gm": f"*{name} is not automated: what it does is the GM's to rule.{dc}*",
        "partly": f"*{name} does more than this, which is the GM's to rule*",
        "exhausted": f"Exhaustion kills {who}",
        "eased": f"{who}'s Exhaustion eases to level {count}",
        "pool": f"{name} reaches {count} HP of targets, the weakest first",
        "second spell": "*By the book, a turn with a bonus-action spell allows only a cantrip beside it*",
        "no one area": f"*No one area of {name} could hold all of those targets*",
        "damage rolled": f"{bold('Damage')} {number(count)}",
        "pushed": f"{name or 'The shove'} pushes {who} {count} ft" if count else f"{who} has no room to be pushed",
        "spared": f"{name} spares {who}",
        "endured": f"{name} keeps {who} standing",
        "borne by the shape": f"The {name} takes {count} of it",
        "shape healed": f"It goes to the {name}, which has {count} HP",
        "slot regained": f"{who} regains a {name}",
        "slot given up": f"{who} gives up a {name}",
        "regained": f"{who} regains {count} {name}",
        "temporary gone": f"{who}'s temporary HP go with {name}",
        "rolled life": f"{who} has {count} HP",
        "hit dice": f"{who} has {count or 'no'} hit {'die' if count == 1 else 'dice'} left ({name})",
    }
    colour = {"immune": GREY, "temporary": GREEN, "exhausted": AMBER}.get(event.what)
    return Line(texts[event.what] + how, colour=colour, follows=event.what in _PARTS_OF_A_DEED)
