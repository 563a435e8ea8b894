"""The foot of every card: who is up, and what they should know."""

from itertools import groupby

from rules.choices.turn import Choices
from rules.core.autoplay import scheduler
from rules.core.flow import declared, turns
from rules.core.system import System
from rules.core.view import View, view
from rules.embeds import roll_call
from rules.games.registry import SYSTEMS
from rules.model.fight import NEWS_NAMES, Fighter
from rules.model.question import Question
from rules.model.table import Encounter
from rules.refusal import counted, listing
from rules.wording.terms import life, round_name, side_name
from rules.wording.text import bold, plain, sentence, timestamp

NAMES_SHOWN = 8
SITUATIONS_SHOWN = 4
_PAUSES = {
    "gm": "⏸️ Paused: no deadline or automatic play until `/encounter resume`",
    "idle": "⏸️ Take the turn to carry on. So does any order, or the GM's `/encounter resume`",
}


def prompt_lines(encounter: Encounter, seen: View, now: float, undone: bool = False) -> list[str]:
    fight, system = encounter.fight, SYSTEMS[encounter.fight.system]
    if fight.phase == "ended":
        return _dying(seen, system, "Unless they are healed first, a rest begins with their death saves.")
    if fight.phase == "between":
        return []
    if fight.phase == "setup":
        return [*roster(seen), "*Tap Join to take part. The GM taps Add foes, and then Begin or Ambush.*"]
    if question := encounter.table.question:
        return [f"❓ **{round_name(fight.round, system)}** · {_who_is_asked(seen, question)}", *_clock(encounter, now)]
    if encounter.table.unfinished:
        return ["⏩ Play goes on…"]
    if fight.decided:
        return [_verdict(seen), *_dying(seen, system, _help_at_hand(seen, system))]
    if declared.is_open(fight, encounter.table):
        return [*roll_call.lines(encounter), *_clock(encounter, now)]
    lines = []
    if fight.up:
        part_played = _yet_to_act(encounter, seen)
        whole = " · all yet to act" if len(seen.up) > 1 and not part_played else ""
        lines.append(f"▶️ **{round_name(fight.round, system)}** · {_who_is_up(encounter, seen, system)}{whole}")
        lines += [*part_played, *_situation(encounter, seen, system)]
    lines += _clock(encounter, now)
    if is_waiting(encounter, undone):
        lines.append("⏸️ Automatic play waits until someone takes a turn, or the GM taps Resume")
    return lines


def _who_is_asked(seen: View, question: Question) -> str:
    asked = next((bold(fighter.name) for fighter in seen.fighters if fighter.id == question.fighter), "someone")
    return f"{asked} is asked, and play waits for the answer"


def _clock(encounter: Encounter, now: float) -> list[str]:
    lines = []
    if encounter.table.clock:
        deadline = encounter.deadline or encounter.table.settings.due(now)
        lines.append(f"⏳ Due {timestamp(deadline)}, {timestamp(deadline, 'f')}")
    elif encounter.table.paused == "idle" and scheduler.is_deserted(encounter):
        button = "Resolve" if declared.is_open(encounter.fight, encounter.table) else "Resume"
        lines.append(f"⏸️ Nobody is here to take this turn. The GM can tap {button}, to play on for a round")
    elif encounter.table.paused:
        lines.append(_PAUSES.get(encounter.table.paused, "⏸️ Paused, as I could not post here. Any action carries on"))
    return lines


def is_waiting(encounter: Encounter, undone: bool = False) -> bool:
    """Whether a turn that is up would have been played. Orders are private, so they count on the undo's card alone."""
    table, fight = encounter.table, encounter.fight
    if not table.rewound or table.paused or table.question or fight.decided or declared.is_open(fight, table):
        return False
    reasons = {scheduler.why_automatic(table, fighter) for fighter in view(encounter).up or fight.up}
    return any(reason and (undone or reason != "order") for reason in reasons)


def _verdict(seen: View) -> str:
    if len(seen.sides) == 1 and not any(fighter.dealt for fighter in seen.fighters) and seen.victor:
        alone = f"There is nobody for {side_name(seen.victor)} to fight"
        return f"🏁 **{alone}.** Bring in another side with `/gm add` or `/join`. Typed commands work meanwhile."
    won = f"Victory for {side_name(seen.victor)}" if seen.victor else "The fighting has stopped"
    return f"🏁 **{won}.** The GM can end the fight, or bring in more."


def _help_at_hand(seen: View, system: System) -> str:
    sides = {fighter.side for fighter in seen.fighters if system.first_aid(fighter)}
    if any(fighter.standing and fighter.side in sides for fighter in seen.fighters):
        return "Anyone can heal or stabilise them now, out of turn."
    return "No friend is standing, so what becomes of them is for the GM to say."


def _dying(seen: View, system: System, advice: str) -> list[str]:
    names = [bold(fighter.name) for fighter in seen.fighters if system.first_aid(fighter)]
    return (
        [f"🩸 {listing(names, most=NAMES_SHOWN)} {'is' if len(names) == 1 else 'are'} dying. {advice}"] if names else []
    )


def _yet_to_act(encounter: Encounter, seen: View) -> list[str]:
    if encounter.table.settings.order not in ("blocks", "sides") or not seen.up:
        return []
    runs = (list(run) for _, run in groupby((f for f in seen.fighters if f.standing), lambda fighter: fighter.side))
    block = next((run for run in runs if seen.up[0] in run), [])
    done = [plain(fighter.name) for fighter in block if fighter.turn == "done" and not fighter.late]
    if not done:
        return []
    waiting = listing((plain(fighter.name) for fighter in seen.up), most=NAMES_SHOWN)
    return [f"▫️ Yet to act: {waiting} · ✔️ {listing(done, most=3)}"]


def _situation(encounter: Encounter, seen: View, system: System) -> list[str]:
    lines = []
    mark = "📏" if system.measures(encounter.fight) else "💡"
    for fighter in seen.up[:SITUATIONS_SHOWN]:
        if notes := system.situation(encounter.fight, fighter, Choices(encounter, fighter).target):
            whose = f"{fighter.name}: " if len(seen.up) > 1 else ""
            lines.append(f"{mark} {plain(whose + sentence(' · '.join(notes)))}")
    return lines


def roster(seen: View) -> list[str]:
    sides = seen.sides
    lines = [
        f"{bold(sentence(side))}: {listing((plain(f.name) for f in seen.fighters if f.side == side), most=NAMES_SHOWN)}"
        for side in sides[:3]
    ]
    if len(sides) > 3:
        lines.append(f"…and {counted(len(sides) - 3, 'more side')}: see `/encounter status`")
    return lines


def _who_is_up(encounter: Encounter, seen: View, system: System) -> str:
    up, fight = seen.up, encounter.fight
    if not up:
        return "the GM is up"
    if len(up) > 1:
        return f"{listing((bold(fighter.name) for fighter in up), most=NAMES_SHOWN)} are up, in any order"
    fighter, attacks = up[0], system.attacks_a_turn(fight, up[0])
    notes = [life(seen.vitals(fighter), system)] if fighter.player else []
    if attacks > 1 and not fighter.kit.action_spent:
        notes.append(f"attack {fighter.attacks_made + 1} of {attacks}")
    if not system.has_line:  # there, the situation has a line of its own
        notes += system.tags(fight, fighter)[:2]
    if fighter.standing and (cause := turns.hindrance(fighter)):
        notes.append(f"can only pass: {plain(cause)}")
    text = f"{bold(fighter.name)} is up" + (f" ({', '.join(notes)})" if notes else "")
    others = [f for f in seen.fighters if system.can_act(f) and f.id != fighter.id]
    following = next((f for f in others if f.turn != "done"), None)
    return f"{text}, then {plain(following.name)}" if following else text


def news(fighter: Fighter, system: System) -> str | None:
    """What has happened to a player's fighter since they last acted."""
    if not (since := fighter.news):
        return None
    told = []
    if since.attacks:
        times = {1: "once", 2: "twice"}.get(since.attacks, f"{since.attacks} times")
        told.append(f"attacked {times} by {_some_of(since.attackers)}")
    if since.lost or since.attacks:
        told.append(f"lost {since.lost} {system.life_word}" if since.lost else "unharmed")
    if since.healed:
        told.append(f"healed {since.healed}")
    if since.effects:
        told.append(f"gained {_some_of(since.effects)}")
    return f"{plain(fighter.name)} since you last acted: {', '.join(told)}."


def _some_of(names: tuple[str, ...]) -> str:
    shown = list(map(plain, names))
    return listing(shown if len(shown) < NEWS_NAMES else [*shown[1 - NEWS_NAMES :], "others"])
