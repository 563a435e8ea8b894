"""What fighters do, and what befalls them."""

from rules.core.system import System
from rules.model import events as ev
from rules.model.effect_events import Unaffected
from rules.refusal import counted, listing
from rules.wording.line import Line, word
from rules.wording.terms import arithmetic, effect_terms, life, round_name, side_name
from rules.wording.text import AMBER, BLUE, GREEN, GREY, PURPLE, RED, mention, number, plain, sentence, working

_OBSTACLES: dict[ev.Obstacle | None, str] = {
    None: "can go no further",
    "target": "is dropped, as its target is gone",
    "weapon": "is dropped, as its weapon is not at hand",
    "hindered": "is dropped, as they cannot act",
    "hopeless": "is dropped, as that attack {}",
    "path": "is dropped, as there is no way through to its target",
    "apart": "is dropped, as they are not beside that ally",
    "spent": "is dropped, as that can no longer be readied",
    "finished": "has run out of targets",
    "bloodied": "stops, as they are bloodied",
}


def _state(event: ev.LifeChanged, system: System) -> tuple[str, str]:
    """As a sentence, and as an upshot."""
    icon = {"down": "💤 ", "dead": "💀 "}.get(event.vitals.condition, "")
    told = life(event.vitals, system)
    verb = "has" if event.vitals.condition in ("fled", "surrendered") else "is at" if told[0].isdigit() else "is"
    return f"{icon}{plain(event.who.name)} {verb} {told}", f"{icon}now {told}"


@word.register
def _attacked(event: ev.Attacked, system: System) -> Line:
    who, target, weapon = plain(event.who.name), plain(event.target.name), plain(event.weapon)
    hit, miss = {
        "melee": (f"hits {target}", f"misses {target}"),
        "shot": (f"shoots {target}", f"shoots at {target} and misses"),
        "thrown": (f"hits {target} with a thrown {weapon}", f"throws the {weapon} at {target} and misses"),
    }[event.manner]
    text, colour = {
        "hit": (f"{who} {hit} for {event.damage}", RED),
        "miss": (f"{who} {miss}", GREY),
        "defended": (f"{target} fends off {who}", BLUE),
        "tie": (f"{who} and {target} tie: nobody is hurt", GREY),
        "countered": (f"{who} attacks, but {target} strikes back for {event.damage}", AMBER),
    }[event.outcome]
    if event.outcome == "hit" and not event.damage:
        text, colour = f"{who} {hit}, but does no damage", GREY
    circumstances = {
        f"{event.feet} ft": event.feet is not None,
        "surprise attack": event.surprise,
        "free attack": event.free,
        system.stances.get(event.stance or "", ""): event.stance,
    }
    notes = [weapon, *(note for note, holds in circumstances.items() if holds), *map(plain, event.notes)]
    about = [f"*{sentence(told)}*"] if (told := " · ".join(filter(None, notes))) else []
    return Line(text, (*about, *map(arithmetic, event.working)), colour, deed=True)


@word.register
def _cast(event: ev.SpellCast, system: System) -> Line:
    names = ["themselves" if target.id == event.who.id else plain(target.name) for target in event.targets]
    failed = event.check is not None and not event.check.success
    deed = f"{'uses' if event.used else 'casts'} {plain(event.spell)}"
    text = f"{plain(event.who.name)} {deed}" + (f" on {listing(names, most=3)}" if names else "")
    rolls: tuple[str, ...] = (arithmetic(event.check),) if event.check else ()
    if event.notes:
        rolls += (f"*{sentence(' · '.join(map(plain, event.notes)))}*",)
    if event.uses_left is not None:
        rolls += (f"*{counted(event.uses_left, 'use')} left*" if event.uses_left else "*That was its last use*",)
    return Line(f"{text}, and it fails" if failed else text, rolls, GREY if failed else PURPLE, deed=True)


@word.register
def _life(event: ev.LifeChanged, system: System) -> Line:
    who, (state, upshot) = plain(event.who.name), _state(event, system)
    if event.working is None:
        if event.how == "set" and event.cause:
            state += f", from {plain(event.cause)}"
        return Line(state, colour=None if event.how == "attack" or event.cause else BLUE, upshot=upshot)
    bare = len(event.working.parts) == 1 and not event.working.parts[0].label
    rolls = () if bare else (arithmetic(event.working),)
    cause = f" from {plain(event.cause)}" if event.cause else ""
    if event.how == "damage":
        return Line(f"{who} takes {event.amount}{cause}", rolls, RED, (state,), upshot)
    if event.vitals.condition == "dead":
        return Line(f"{who} is dead, and past healing", rolls, GREY)
    return Line(f"{who} heals {event.amount}{cause}", rolls, GREEN, (state,), upshot)


@word.register
def _joined(event: ev.Joined, system: System) -> Line:
    verb = {"new": "joins", "back": "returns to", "carried": "fights on with"}[event.how]
    notes = [f"initiative {number(event.initiative)}"] if event.initiative is not None else []
    notes += [f"at {number(event.position)} ft"] if event.position is not None else []
    notes += [f"at {event.square}"] if event.square else []
    if event.secret:
        notes.append("hidden")
    text = f"{plain(event.who.name)} {verb} {side_name(event.side)}"
    return Line(text + (f" ({', '.join(notes)})" if notes else ""), colour=GREEN)


@word.register
def _initiative(event: ev.InitiativeSet, system: System) -> Line:
    how = working(event.parts) if event.parts else "given"
    return Line(f"{plain(event.who.name)}: initiative **{number(event.value)}** · *{how}*")


@word.register
def _moved(event: ev.Moved, system: System) -> Line:
    mark = f"the {plain(event.other.name)}" if event.to_weapon else plain(event.other.name)
    text = f"{plain(event.who.name)} moves {event.feet} ft {'toward' if event.toward else 'away from'} {mark}"
    if event.to_weapon:
        gap = f"It lies {event.gap} ft off" if event.gap else "It lies at their feet"
    else:
        gap = f"They are {event.gap} ft apart" if event.gap else "They are side by side"
    return Line(text, (f"{gap}. In melee, with an attack left" if event.may_attack else gap,), BLUE)


@word.register
def _gear(event: ev.GearUsed, system: System) -> Line:
    deed = f"{event.action}s the {plain(event.weapon)}" if event.weapon else f"{event.action}s"
    return Line(f"{plain(event.who.name)} {'fights unarmed' if deed == 'wields' else deed}", colour=BLUE)


@word.register
def _corrected(event: ev.Corrected, system: System) -> Line:
    who, value = plain(event.who.name), event.value
    shown = plain(value) if isinstance(value, str) else number(value)
    if event.what == "player":
        if not value:
            return Line(f"{who} changes hands", colour=BLUE, after=(f"{who} is now an NPC",))
        return Line(f"{who} changes hands", colour=BLUE, mention=f"{mention(int(value))} now plays {who}.")
    special = {"hidden": f"{who} is now hidden", "name": f"{who} is now called {shown}"}
    feet = " ft" if event.what == "position" else ""
    return Line(special.get(event.what, f"{who}: {event.what} is now {shown}{feet}"), colour=BLUE)


@word.register
def _tally(event: ev.Tallied, system: System) -> Line:
    icon = {"up": "⚔️", "down": "💤", "dead": "💀"}.get(event.status, "🏳️")
    fate = "" if event.status == "up" else f", {event.status}"
    name = f"**{plain(event.who.name)}** ({plain(event.side)}{fate})"
    return Line(f"{icon} {name} dealt {event.dealt}, took {event.taken}")


@word.register
def _unaffected(event: Unaffected, system: System) -> Line:
    return Line(f"{plain(event.who.name)} is immune to {plain(event.name)} ({plain(event.cause)})")


@word.register
def _simple_fighter_event(event: ev.FighterEvent, system: System) -> Line:
    who = plain(event.who.name)
    match event:
        case ev.DiceEntered(numbers=numbers):
            return Line(f"🎲 Rolled by hand: {', '.join(map(str, numbers))}")
        case ev.Acted(what=what):
            return Line(f"{who} acts", colour=BLUE, after=(plain(what),) if what else ())
        case ev.EffectBegan(effect=effect):
            return Line(f"{who} gains {plain(effect.name)} ({effect_terms(effect, system)})", colour=PURPLE)
        case ev.EffectEnded(name=name, cured=True):
            return Line(f"{who} is cured of {plain(name)}", colour=GREEN)
        case ev.EffectEnded(name=name):
            return Line(f"{plain(name)} ends on {who}")
        case ev.Passed(skipped=False, spent=True):
            return Line(f"{who} ends their turn", colour=GREY)
        case ev.Passed(skipped=skipped):
            return Line(f"The GM skips {who}" if skipped else f"{who} passes", colour=GREY)
        case ev.TurnLost(cause=cause):
            return Line(f"{who}'s turn goes by: {plain(cause)}")
        case ev.Held(after=after):
            return Line(f"{who} holds until after {plain(after.name)}", colour=BLUE)
        case ev.Left(how=how):
            deed = {"fled": "flees", "surrendered": "surrenders", "removed": "is removed", "withdrew": "withdraws"}
            return Line(f"{who} {deed[how]}", colour=AMBER)
        case ev.Revealed():
            return Line(f"👁️ {who} comes out of hiding")
        case ev.OrderDropped(why=why):
            return Line(f"{who}'s order {_OBSTACLES[why].format(system.hopeless_words)}, so the turn is theirs to play")
        case ev.OrderReturned():
            return Line(f"📜 {who}'s order is waiting again, and will be played unless it is cleared")
        case ev.LeftOut():
            return Line(f"{who} is hidden, so the spell leaves them out. `/gm damage`, `heal` and `effect` reach them")
        case ev.Seated(after_all=True):
            return Line(f"{who} acts this {system.round_word.lower()} after all")
        case ev.Seated(round=round_):
            return Line(
                f"{who} has missed this {system.round_word.lower()}, and first acts in {round_name(round_, system)}"
            )
    raise TypeError(f"no wording for {event.kind}")
