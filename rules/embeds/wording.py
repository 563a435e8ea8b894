"""Each event, in words."""

from functools import singledispatch
from typing import NamedTuple

from rules.core.system import System
from rules.dice import total
from rules.embeds.layout import (
    AMBER,
    BLUE,
    GREEN,
    GREY,
    PURPLE,
    RED,
    mention,
    number,
    plain,
    sentence,
    signed,
    working,
)
from rules.model import events as ev
from rules.model.fight import Effect
from rules.model.table import STANCE_NAMES
from rules.parsing.durations import spell
from rules.refusal import counted, listing

_OBSTACLES: dict[ev.Obstacle | None, str] = {
    None: "can go no further",
    "target": "is dropped, as its target is gone",
    "weapon": "is dropped, as its weapon is not at hand",
    "hindered": "is dropped, as they cannot act",
    "hopeless": "is dropped, as that attack could not win",
    "finished": "has run out of targets",
}


class Line(NamedTuple):
    text: str
    rolls: tuple[str, ...] = ()  # the arithmetic, which a digest leaves to the log
    colour: int | None = None  # only a line with a colour may be a card's title
    after: tuple[str, ...] = ()  # what follows from it, shown even in a digest
    upshot: str = ""  # how it leaves a fighter, in few enough words to share a line in place of `after`


def life(vitals: ev.Vitals, system: System) -> str:
    """23/30 DP, or just the word where the numbers are veiled."""
    if vitals.life is None:
        return vitals.condition
    numbers = f"{number(vitals.life)}/{vitals.max_life} {system.life_word}"
    return numbers if vitals.condition in ("unhurt", "hurt", "bloodied") else f"{vitals.condition}, {numbers}"


def effect_terms(effect: Effect, system: System | None = None) -> str:
    terms = [f"{signed(effect.modifier)} {system.modifier_words if system else 'to attack'}"] if effect.modifier else []
    terms += [f"{plain(effect.damage)} damage a turn"] if effect.damage else []
    terms += ["loses turns"] * effect.skip
    return ", ".join([*terms, counted(effect.rounds, "round") if effect.rounds else "until cured"])


def round_name(round_: int, system: System) -> str:
    return f"{system.round_word} {round_}" if round_ else "Surprise round"


def side_name(side: str) -> str:
    return f"the {plain(side)}" if side in ("party", "foes") else plain(side)


def arithmetic(work: ev.Working) -> str:
    label = f"**{plain(work.label)}**"
    if isinstance(work, ev.Waived):
        return f"{label} none: {work.cause}"
    if isinstance(work, ev.Sum):
        if len(work.parts) == 1 and work.parts[0].value == work.value:
            return f"{label} {working(work.parts)}"
        raised = f"{number(total(work.parts))}, so " if total(work.parts) != work.value else ""
        return f"{label} {working(work.parts)} = {raised}**{number(work.value)}**"
    verdict = "✓" if work.success else "✗"
    line = f"{label} {work.roll} vs {number(total(work.chance))}% {verdict}"
    if len(work.chance) > 1:
        line += f" · *{working(work.chance)}*"
    elif work.chance[0].label:
        line += f" · *{plain(work.chance[0].label)}*"
    return f"{line}\n✨ A 100: a boon for {side_name(work.boon)}, for the GM to narrate" if work.boon else line


def _state(event: ev.LifeChanged, system: System) -> tuple[str, str]:
    """As a sentence, and as an upshot."""
    icon = {"down": "💤 ", "dead": "💀 "}.get(event.vitals.condition, "")
    told = life(event.vitals, system)
    verb = "has" if event.vitals.condition in ("fled", "surrendered") else "is at" if told[0].isdigit() else "is"
    return f"{icon}{plain(event.who.name)} {verb} {told}", f"{icon}now {told}"


@singledispatch
def word(event: ev.Event, system: System) -> Line:
    raise TypeError(f"no wording for {event.kind}")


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
    notes = [weapon]
    notes += [f"{event.feet} ft"] * (event.feet is not None)
    notes += ["surprise attack"] * event.surprise + ["free attack"] * event.free
    notes += [STANCE_NAMES[event.stance]] if event.stance else []
    return Line(text, (f"*{sentence(' · '.join(notes))}*", *map(arithmetic, event.working)), colour)


@word.register
def _cast(event: ev.SpellCast, system: System) -> Line:
    names = ["themselves" if target.id == event.who.id else plain(target.name) for target in event.targets]
    failed = event.check is not None and not event.check.success
    text = f"{plain(event.who.name)} casts {plain(event.spell)}" + (f" on {listing(names, most=3)}" if names else "")
    rolls = (arithmetic(event.check),) if event.check else ()
    return Line(text + ", and it fails" * failed, rolls, GREY if failed else PURPLE)


@word.register
def _life(event: ev.LifeChanged, system: System) -> Line:
    who, (state, upshot) = plain(event.who.name), _state(event, system)
    if event.working is None:
        return Line(state, colour=None if event.how == "attack" else BLUE, upshot=upshot)
    bare = len(event.working.parts) == 1 and not event.working.parts[0].label
    rolls = () if bare else (arithmetic(event.working),)
    if event.how == "damage":
        cause = f" from {plain(event.cause)}" if event.cause else ""
        return Line(f"{who} takes {event.amount}{cause}", rolls, RED, (state,), upshot)
    if event.vitals.condition == "dead":
        return Line(f"{who} is dead, and past healing", rolls, GREY)
    return Line(f"{who} heals {event.amount}", rolls, GREEN, (state,), upshot)


@word.register
def _injured(event: ev.Injured, system: System) -> Line:
    who, roll = plain(event.who.name), f" (d100: {event.roll})" if event.roll else ""
    if event.result is None:
        return Line(f"{who} escapes injury{roll}")
    full = () if event.recorded else ("It could not be recorded: they have no room for another effect",)
    return Line(f"🩸 {who} suffers: {plain(event.result)}{roll}", colour=RED, after=full)


@word.register
def _joined(event: ev.Joined, system: System) -> Line:
    verb = {"new": "joins", "back": "returns to", "carried": "fights on with"}[event.how]
    notes = [f"initiative {number(event.initiative)}"] if event.initiative is not None else []
    notes += [f"at {number(event.position)} ft"] if event.position is not None else []
    notes += ["hidden"] * event.secret
    text = f"{plain(event.who.name)} {verb} {side_name(event.side)}"
    return Line(text + (f" ({', '.join(notes)})" if notes else ""), colour=GREEN)


@word.register
def _initiative(event: ev.InitiativeSet, system: System) -> Line:
    how = working(event.parts) if event.parts else "given"
    return Line(f"{plain(event.who.name)}: initiative **{number(event.value)}** · *{how}*")


@word.register
def _stance(event: ev.StanceTaken, system: System) -> Line:
    who, stance = plain(event.who.name), STANCE_NAMES[event.stance]
    kept = ", until changed" * event.keep
    if event.booked:
        deed = "will fight normally in" if event.stance == "normal" else f"has {stance} booked for"
        return Line(f"{who} {deed} the next quint{kept}", colour=BLUE)
    if event.stance == "normal":
        return Line(f"{who} fights normally", colour=BLUE)
    gist = "Defense doubled, and no action" if event.stance == "defend" else "+20 to hit, DB twice, and no defense"
    how = "Defense doubled until their next turn" if event.until_turn else f"{gist} this quint"
    return Line(f"{who} takes {stance}{kept}", (f"*{how}*",), BLUE)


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
    weapon = plain(event.weapon) if event.weapon else None
    deed = {"wield": f"wields the {weapon}" if weapon else "fights unarmed", "retrieve": f"retrieves the {weapon}"}
    return Line(f"{plain(event.who.name)} {deed.get(event.action, event.action + 's')}", colour=BLUE)


@word.register
def _corrected(event: ev.Corrected, system: System) -> Line:
    who, value = plain(event.who.name), event.value
    shown = plain(value) if isinstance(value, str) else number(value)
    if event.what == "player":
        player = f"played by {mention(int(value))}" if value else "an NPC"
        return Line(f"{who} changes hands", colour=BLUE, after=(f"{who} is now {player}",))
    special = {"hidden": f"{who} is now hidden", "name": f"{who} is now called {shown}"}
    feet = " ft" * (event.what == "position")
    return Line(special.get(event.what, f"{who}: {event.what} is now {shown}{feet}"), colour=BLUE)


@word.register
def _tally(event: ev.Tallied, system: System) -> Line:
    icon = {"up": "⚔️", "down": "💤", "dead": "💀"}.get(event.status, "🏳️")
    fate = "" if event.status == "up" else f", {event.status}"
    name = f"**{plain(event.who.name)}** ({plain(event.side)}{fate})"
    return Line(f"{icon} {name} dealt {event.dealt}, took {event.taken}")


@word.register
def _ended(event: ev.Ended, system: System) -> Line:
    title = f"The fight is over: victory for {side_name(event.victor)}" if event.victor else "The fight is over"
    lasted = (f"It lasted {counted(event.rounds, system.round_word.lower())}.",) if event.rounds else ()
    return Line(title, colour=PURPLE, after=lasted)


@word.register
def _rewound(event: ev.Rewound, system: System) -> Line:
    what = f"{plain(event.doer)}'s {event.verb}" if event.doer else f"the {event.verb}"
    if event.verb == "step":
        what = "a step"
    about = [plain(name) for name in event.about if name != event.doer]
    concerning = f", which concerned {listing(about, most=5)}" if about else ""
    return Line(f"The GM {'redid' if event.redo else 'undid'} {what}{concerning}", colour=AMBER)


@word.register
def _setting(event: ev.SettingChanged, system: System) -> Line:
    return Line(
        f"{sentence(event.setting.replace('_', ' '))} is now {setting(event.setting, event.value)}", colour=BLUE
    )


def setting(name: str, value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int):
        return spell(value) if name == "deadline" else f"{value} ft"
    return str(value)


@word.register
def _paused(event: ev.Paused, system: System) -> Line:
    texts = {
        None: "Play resumes",
        "gm": "The GM has paused the clock",
        "idle": "⏸️ Play has paused here, since a whole round has passed with nobody acting",
    }
    return Line(texts.get(event.why, "Paused: I could not post in this channel"), colour=AMBER)


@word.register
def _seat(event: ev.SeatChanged, system: System) -> Line:
    title, detail = {
        "gm": ("A GM joins the table", "is now a GM of this fight"),
        "not_gm": ("A GM steps down", "is no longer a GM of this fight"),
        "away": ("Away for now", "will not be waited for, until they act or say `/back`"),
        "missing": ("Marked away", "missed two deadlines, and will not be waited for until they act or say `/back`"),
        "back": ("Back at the table", "will be waited for again"),
    }[event.change]
    return Line(title, colour=BLUE, after=(f"{mention(event.user)} {detail}",))


@word.register
def _simple_fighter_event(event: ev.FighterEvent, system: System) -> Line:
    who = plain(event.who.name)
    match event:
        case ev.DiceEntered(numbers=numbers):
            return Line(f"🎲 Rolled by hand: {', '.join(map(str, numbers))}")
        case ev.Said(words=words):
            return Line(f"💬 {who}: “{plain(words)}”")
        case ev.Acted(what=what):
            return Line(f"{who} acts", colour=BLUE, after=(plain(what),))
        case ev.InjuryThreatened():
            return Line(f"⚠️ Chance of a Grievous Injury for {who}")
        case ev.EffectBegan(effect=effect):
            return Line(f"{who} gains {plain(effect.name)} ({effect_terms(effect, system)})", colour=PURPLE)
        case ev.EffectEnded(name=name, cured=True):
            return Line(f"{who} is cured of {plain(name)}", colour=GREEN)
        case ev.EffectEnded(name=name):
            return Line(f"{plain(name)} ends on {who}")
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
            return Line(f"{who}'s order {_OBSTACLES[why]}, so the turn is theirs to play")
        case ev.OrderReturned():
            return Line(f"📜 {who}'s order is waiting again, and will be played when automatic play carries on")
        case ev.LeftOut():
            return Line(f"{who} is hidden, so the spell leaves them out. `/gm damage`, `heal` and `effect` reach them")
        case ev.Seated(after_all=True):
            return Line(f"{who} acts this {system.round_word.lower()} after all")
        case ev.Seated(round=round_):
            return Line(
                f"{who} has missed this {system.round_word.lower()}, and first acts in {round_name(round_, system)}"
            )
        case ev.Disarmed(weapon=weapon, holding=holding):
            now = f"now holds the {plain(holding)}" if holding else "is now empty-handed"
            return Line(f"The {plain(weapon)} lies where it fell, and {who} {now}")
    raise TypeError(f"no wording for {event.kind}")


@word.register
def _simple_event(
    event: ev.Opened
    | ev.Began
    | ev.Ambushed
    | ev.RoundBegan
    | ev.FoughtOn
    | ev.InjuriesLoaded
    | ev.Reconnected
    | ev.Reminded,
    system: System,
) -> Line:
    match event:
        case ev.Opened(imported=imported):
            return Line(f"{'A prepared' if imported else 'A new'} fight in {system.title}", colour=PURPLE)
        case ev.Began():
            return Line("The fight begins", colour=PURPLE)
        case ev.Ambushed(side=side):
            return Line(f"Surprise! A round for {side_name(side)} alone")
        case ev.RoundBegan() | ev.FoughtOn():
            return Line(f"__{round_name(event.number, system)}__")
        case ev.InjuriesLoaded(rows=rows):
            loaded = f"Your injury table is loaded, with {counted(rows, 'row')}"
            return Line(loaded if rows else "The injury table is cleared", colour=BLUE)
        case ev.Reconnected():
            return Line(
                "⚠️ I could not post here, so the clock had stopped; `/recap` has what was missed. GM: I need View "
                "Channel, Send Messages (in Threads) and Embed Links, and a thread must not be locked."
            )
    return Line("⏰ Time is running out", colour=AMBER)
