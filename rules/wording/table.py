"""What happens to the fight as a whole, and at its table."""

from rules.core.system import System
from rules.model import events as ev
from rules.refusal import counted, listing
from rules.wording.line import Line, word
from rules.wording.terms import round_name, setting, side_name
from rules.wording.text import AMBER, BLUE, PURPLE, mention, plain, sentence, timestamp

_MEANINGS = {
    ("order", "blocks"): "allies act together",
    ("order", "sides"): "each side acts together",
    ("order", "declared"): "everyone declares, and the round plays at once",
    ("order", "strict"): "one turn at a time",
    ("autopilot", "on"): "NPCs play themselves",
    ("initiative", "once"): "it is never rolled again",
    ("initiative", "each"): "it is rolled every round",
    ("reactions", "ask"): "players are asked when one would help",
    ("reactions", "auto"): "each is used whenever it would help",
    ("reactions", "off"): "none is offered",
    ("trust", "strict"): "players give no numbers",
    ("trust", "table"): "players may give modifiers and amounts",
    ("trust", "full"): "players may give their own dice",
}


@word.register
def _ended(event: ev.Ended, system: System) -> Line:
    title = f"The fight is over: victory for {side_name(event.victor)}" if event.victor else "The fight is over"
    lasted = (f"It lasted {counted(event.rounds, system.round_word.lower())}.",) if event.rounds else ()
    return Line(title, colour=PURPLE, after=lasted)


def _step(event: ev.Rewound | ev.UndoAsked) -> str:
    if event.verb == "step":
        return "a step"
    return f"{plain(event.doer)}'s {event.verb}" if event.doer else f"the {event.verb}"


@word.register
def _undo_asked(event: ev.UndoAsked, system: System) -> Line:
    return Line(f"May {_step(event)} be taken back?", colour=AMBER, mention=f"{mention(event.user)} asks the GM.")


@word.register
def _forewarned(event: ev.Forewarned, system: System) -> Line:
    return Line(f"{plain(event.who.name)} saw it coming, and acts too")


@word.register
def _rewound(event: ev.Rewound, system: System) -> Line:
    about = [plain(name) for name in event.about if name != event.doer]
    concerning = f", which concerned {listing(about, most=5)}" if about else ""
    deed = "A player took back" if event.by_player else f"The GM {'redid' if event.redo else 'undid'}"
    stays = ("What was said since then stays. `/say edit:True` changes a speech, or retracts it.",)
    return Line(f"{deed} {_step(event)}{concerning}", colour=AMBER, after=stays if event.past_speech else ())


@word.register
def _setting(event: ev.SettingChanged, system: System) -> Line:
    if event.setting == "weekends":
        rests = "runs through weekends" if event.value == "off" else f"rests at weekends, in {plain(str(event.value))}"
        return Line(f"The clock now {rests}", colour=BLUE)
    value = setting(event.setting, event.value)
    meaning = _MEANINGS.get((event.setting, value))
    text = f"{sentence(event.setting.replace('_', ' '))} is now {value}"
    return Line(f"{text}: {meaning}" if meaning else text, colour=BLUE)


@word.register
def _paused(event: ev.Paused, system: System) -> Line:
    texts = {
        None: "Play resumes",
        "gm": "The GM has paused the clock",
        "idle": "⏸️ Play has paused here, since a whole round has passed with nobody acting",
    }
    return Line(texts.get(event.why, "Paused: I could not post in this channel"), colour=AMBER)


@word.register
def _forgotten(event: ev.Forgotten, system: System) -> Line:
    after = ["Their fighters and words are gone from this fight, and `/undo` cannot reach back past here."]
    if event.no_gm:
        after.append("It now has no GM. Anyone with Manage Server can take it over, with `/encounter gm`.")
    return Line("Someone has had their data erased", colour=AMBER, after=tuple(after))


@word.register
def _seat(event: ev.SeatChanged, system: System) -> Line:
    title, state, detail = {
        "gm": ("A GM joins the table", "is now a GM of this fight", ""),
        "not_gm": ("A GM steps down", "is no longer a GM of this fight", ""),
        "away": ("Away for now", "is away", "will not be waited for, until they act or say `/back`"),
        "missing": (
            "Marked away",
            "is marked away",
            "missed two deadlines, and will not be waited for until they act or say `/back`",
        ),
        "back": ("Back at the table", "is back", "will be waited for again"),
    }[event.change]
    if event.until:
        detail = f"will not be waited for until {timestamp(event.until, 'f')}, unless they act or say `/back` sooner"
    person = f"{plain(event.fighter.name)}'s player" if event.fighter else "They"
    after = (f"{person} {detail}",) if detail else ()
    return Line(title, colour=BLUE, after=after, mention=f"{mention(event.user)} {state}.")


@word.register
def _simple_event(
    event: ev.Opened | ev.Began | ev.Ambushed | ev.RoundBegan | ev.FoughtOn | ev.Reconnected | ev.Reminded,
    system: System,
) -> Line:
    match event:
        case ev.Opened(imported=imported):
            return Line(f"{'A prepared' if imported else 'A new'} fight in {system.title}", colour=PURPLE)
        case ev.Began():
            return Line("The fight begins", colour=PURPLE)
        case ev.Ambushed(side=side, some=True):
            return Line(f"Surprise! A round for some of {side_name(side)}")
        case ev.Ambushed(side=side):
            return Line(f"Surprise! A round for {side_name(side)} alone")
        case ev.RoundBegan() | ev.FoughtOn():
            return Line(f"__{round_name(event.number, system)}__")
        case ev.Reconnected():
            return Line(
                "⚠️ I could not post here, so the clock had stopped; `/recap` has what was missed. GM: "
                "`/help topic:permissions` says what I lack, and a thread must not be locked."
            )
    return Line("⏰ Time is running out", colour=AMBER)
