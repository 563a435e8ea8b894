"""The foot of every card: who is up, and what they can tap."""

from itertools import groupby

from rules.core import closing, ground, turns
from rules.core.system import Offer, System
from rules.core.view import View, view
from rules.embeds.casting import spell_controls
from rules.embeds.control import MENU_OPTIONS as MENU_OPTIONS
from rules.embeds.control import Control as Control
from rules.embeds.control import control_of, in_rows
from rules.embeds.layout import bold, plain, sentence, timestamp
from rules.embeds.move_menu import move_options
from rules.games.registry import SYSTEMS
from rules.model.fight import NEWS_NAMES, Fighter
from rules.model.table import Encounter
from rules.refusal import counted, listing
from rules.wording.terms import life, round_name, side_name

NAMES_SHOWN = 8
PATHS_WEIGHED = 8  # a larger block's buttons name no target, as each of its fighters needs a search of the map
_SHOW_MAP = Control("Show map", "map", emoji="🗺️")
SITUATIONS_SHOWN = 4
_PASS = Offer("Pass", "⏭️", "pass")
_PAUSES = {
    "gm": "⏸️ Paused: no deadline or automatic play until `/encounter resume`",
    "idle": "⏸️ Take the turn to carry on. So does any order, or the GM's `/encounter resume`",
}


def prompt_lines(encounter: Encounter, seen: View, now: float, undone: bool = False) -> list[str]:
    fight, system = encounter.fight, SYSTEMS[encounter.fight.system]
    if fight.phase in ("ended", "between"):
        return []
    if fight.phase == "setup":
        return [*roster(seen), "*Tap Join to take part. The GM adds foes with* `/gm add` *and taps Begin.*"]
    if encounter.table.unfinished:
        return ["⏩ Play goes on…"]
    if fight.decided:
        return [_verdict(seen)]
    lines = []
    if fight.up:
        part_played = _yet_to_act(encounter, seen)
        whole = " · all yet to act" if len(seen.up) > 1 and not part_played else ""
        lines.append(f"▶️ **{round_name(fight.round, system)}** · {_who_is_up(encounter, seen, system)}{whole}")
        lines += [*part_played, *_situation(encounter, seen, system)]
    if encounter.table.clock:
        deadline = encounter.deadline or encounter.table.settings.due(now)
        lines.append(f"⏳ Due {timestamp(deadline)}, {timestamp(deadline, 'f')}")
    elif encounter.table.paused:
        lines.append(_PAUSES.get(encounter.table.paused, "⏸️ Paused, as I could not post here. Any action carries on"))
    if is_waiting(encounter, undone):
        lines.append("⏸️ Automatic play waits until someone takes a turn, or the GM taps Resume")
    return lines


def is_waiting(encounter: Encounter, undone: bool = False) -> bool:
    """Whether to say so. After the undo's own card, only where all can see that something would be played."""
    table, fight = encounter.table, encounter.fight
    expected = undone or table.settings.autopilot or any(seat.away for seat in table.seats.values())
    return expected and table.rewound and fight.phase == "fighting" and not (fight.decided or table.paused)


def _verdict(seen: View) -> str:
    if len(seen.sides) == 1 and not any(fighter.dealt for fighter in seen.fighters) and seen.victor:
        alone = f"There is nobody for {side_name(seen.victor)} to fight"
        return f"🏁 **{alone}.** Bring in another side with `/gm add` or `/join`. Typed commands work meanwhile."
    won = f"Victory for {side_name(seen.victor)}" if seen.victor else "The fighting has stopped"
    return f"🏁 **{won}.** The GM can end the fight, or bring in more."


def _yet_to_act(encounter: Encounter, seen: View) -> list[str]:
    if encounter.table.settings.order != "blocks" or not seen.up:
        return []
    runs = (list(run) for _, run in groupby((f for f in seen.fighters if f.standing), lambda fighter: fighter.side))
    block = next((run for run in runs if seen.up[0] in run), [])
    done = [plain(fighter.name) for fighter in block if fighter.turn == "done" and not fighter.late]
    if not done:
        return []
    waiting = listing((plain(fighter.name) for fighter in seen.up), most=NAMES_SHOWN)
    return [f"▫️ Yet to act: {waiting} · ✔️ {listing(done, most=3)}"]


def _situation(encounter: Encounter, seen: View, system: System) -> list[str]:
    public, lines = View(encounter.fight, encounter.table), []
    for fighter in seen.up[:SITUATIONS_SHOWN]:
        if notes := system.situation(encounter.fight, fighter, _first_target(encounter, public, fighter)):
            whose = f"{fighter.name}: " if len(seen.up) > 1 else ""
            lines.append(f"📏 {plain(whose + sentence(' · '.join(notes)))}")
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


def rewinds(encounter: Encounter) -> list[Control]:
    history = encounter.table.history
    undo = [Control("Undo", "undo", emoji="↩️")] if history.current > history.oldest else []
    return [*undo, Control("Redo", "redo", emoji="↪️")] if history.current < history.newest else undo


def controls(encounter: Encounter, seen: View) -> list[list[Control]]:
    """Rows of buttons and menus."""
    fight, link = encounter.fight, encounter.table.link
    if fight.phase == "setup":
        row = [Control("Join", "join", emoji="➕", style="success"), Control("Begin", "begin", "", "▶️", "primary")]
        if link and not set(link.waiting) <= set(fight.called):
            row.insert(0, Control("Bring the party", "bring", emoji="⛺", style="success"))
        return [[*row, _SHOW_MAP] if fight.grid else row]
    if fight.phase == "between":
        return [[Control("Show the party", "page", f"party 0 {fight.system}", "⛺"), *rewinds(encounter)]]
    if fight.phase == "ended" and link and link.recorded:
        return [[Control("Show the party", "page", f"party 0 {fight.system}", "⛺"), Control("Rest the party", "rest")]]
    if fight.decided:
        return [[Control("End the fight", "end", emoji="🏁", style="danger")]]
    if not fight.up or encounter.table.unfinished:
        return []
    # One person's block is played a fighter at a time. Several people's shares one set of buttons.
    shared = len({fighter.player for fighter in seen.up}) > 1
    up = seen.up if shared else seen.up[:1]
    owner = None if shared or not up else up[0].id
    ready = [fighter for fighter in up if not (fighter.standing and turns.hindrance(fighter))]
    buttons, menu = _choices(encounter, seen, ready) if ready else ([], None)
    moves = move_options(encounter, SYSTEMS[fight.system], ready)
    # A card has five rows, so a third menu folds into a button.
    openly = len(ready) == 1 and ready[0].player is not None and not (menu and moves)
    casts, spell_menu = spell_controls(fight, view(encounter), SYSTEMS[fight.system], ready, openly)
    buttons[1:1] = casts
    passing = {SYSTEMS[fight.system].passing(fighter) for fighter in up}
    if passing != {None}:
        buttons.append(control_of(passing.pop() or _PASS) if len(passing) == 1 else control_of(_PASS))
    buttons.append(Control("Narrate", "narrate", emoji="✍️"))
    if not up:
        buttons.insert(0, Control("Open the GM's controls", "page", "status 0", "🎭", "primary"))
    elif not shared and len(seen.up) > 1:
        buttons = [button._replace(label=f"{button.label} ({up[0].name})"[:80]) for button in buttons[:1]] + buttons[1:]
    if ready and all(not fighter.player for fighter in up):
        buttons.append(Control("Autoplay NPCs", "autoplay", emoji="🤖"))
    owned = [button._replace(fighter=button.fighter or owner) for button in buttons]
    if fight.grid and len(owned) < 10:  # it is not worth a third row
        owned.append(_SHOW_MAP)
    menus = [menu, spell_menu, Control("Move…", "walk", options=tuple(moves)) if moves else None]
    return [*in_rows(owned), *([menu._replace(fighter=owner)] for menu in menus if menu)]


def _choices(encounter: Encounter, seen: View, ready: list[Fighter]) -> tuple[list[Control], Control | None]:
    fight, system = encounter.fight, SYSTEMS[encounter.fight.system]
    public = View(fight, encounter.table)
    first = min(ready, key=lambda fighter: not fighter.standing)
    crowd = fight.grid is not None and len(ready) > PATHS_WEIGHED
    targets = [None if crowd else _first_target(encounter, public, fighter) for fighter in ready]
    ways = [_engagement(encounter, f, t) if t else None for f, t in zip(ready, targets, strict=True)]
    buttons = []
    if targets[0] and ways[0] and len({(way, t and t.id) for way, t in zip(ways, targets, strict=True)}) == 1:
        buttons.append(Control(f"{ways[0].label} {targets[0].name}"[:80], "engage", str(targets[0].id), ways[0].emoji))
    elif crowd or any(ways):
        verb = "Attack or close on" if system.measures(fight) else "Attack"
        buttons.append(Control(f"{verb} your own target", "engage", emoji="⚔️"))
    named = buttons[0].argument if buttons else ""
    buttons = [button._replace(style="primary") for button in buttons]
    offers = [system.offers(fight, fighter, target) for fighter, target in zip(ready, targets, strict=True)]
    able = [own for own, fighter in zip(offers, ready, strict=True) if fighter.standing]
    # The fallen have nothing in common with the rest of a block, and need their own button all the same.
    fallen = [own for own, fighter in zip(offers, ready, strict=True) if not fighter.standing]
    buttons += [control_of(offer) for group in (able, fallen) if group for offer in _common(group)]

    options = []
    enemies = sorted(public.enemies(first), key=lambda enemy: ground.feet(first, enemy))
    for enemy in enemies:
        way = _engagement(encounter, first, enemy)
        if str(enemy.id) != named and (way or len(ready) > 1):
            about = [life(seen.vitals(enemy), system)]
            if system.measures(fight) and way and len(ready) == 1:
                about += [f"{ground.feet(first, enemy)} ft away", way.label.removesuffix(" at").lower()]
            elif system.measures(fight):
                about.append(f"at {enemy.square}" if enemy.square else f"at {enemy.position} ft")
            options.append((enemy.name, str(enemy.id), " · ".join(about)[:100]))
    more = f" ({len(options) - MENU_OPTIONS} more by /attack)" if len(options) > MENU_OPTIONS else ""
    menu = Control(f"Attack someone else{more}", "engage", options=tuple(options[:MENU_OPTIONS]))
    return buttons, menu if options else None


def _engagement(encounter: Encounter, fighter: Fighter, target: Fighter) -> Offer | None:
    fight = encounter.fight
    return closing.engagement(SYSTEMS[fight.system], fight, encounter.table.settings, fighter, target)


def _first_target(encounter: Encounter, public: View, fighter: Fighter) -> Fighter | None:
    fight = encounter.fight
    return closing.first_target(SYSTEMS[fight.system], fight, encounter.table.settings, public, fighter)


def _common(offers: list[list[Offer]]) -> list[Offer]:
    """A shared button must be possible for all. Where it would do different things, its label says so."""
    shared = []
    for offer in offers[0]:
        alike = [next((o for o in own if (o.verb, o.argument) == offer[2:4]), None) for own in offers]
        labels = {other.label for other in alike if other}
        if all(alike):
            shared.append(offer._replace(label=offer.shared_label or offer.label) if len(labels) > 1 else offer)
    return shared
