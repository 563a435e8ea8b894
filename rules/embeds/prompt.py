"""The foot of every card: who is up, and what they can tap."""

from typing import Literal, NamedTuple

from rules.core import turns
from rules.core.system import Offer, System
from rules.core.view import View
from rules.embeds.layout import bold, plain, sentence, timestamp
from rules.embeds.wording import life, round_name, side_name
from rules.games.registry import SYSTEMS
from rules.model.fight import Fighter
from rules.model.table import Encounter
from rules.refusal import counted, listing

MENU_OPTIONS = 25
NAMES_SHOWN = 8
_PAUSES = {
    "gm": "⏸️ Paused: no deadline or automatic play until `/encounter resume`",
    "idle": "⏸️ Any action, or `/encounter resume`, carries on",
}


class Control(NamedTuple):
    """A button, or with `options` a menu of (label, value, description)."""

    label: str
    verb: str
    argument: str = ""
    emoji: str | None = None
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    fighter: int | None = None
    options: tuple[tuple[str, str, str], ...] = ()


def prompt_lines(encounter: Encounter, seen: View, now: float) -> list[str]:
    fight, system = encounter.fight, SYSTEMS[encounter.fight.system]
    if fight.phase == "ended":
        return []
    if fight.phase == "setup":
        return [*_roster(seen), "*Tap Join to take part. The GM adds foes with* `/gm add` *and taps Begin.*"]
    lines = []
    if fight.decided:
        left = f"Only {side_name(seen.victor)} left standing" if seen.victor else "The fighting has stopped"
        lines.append(f"🏁 **{left}.** The GM can end the fight, or bring in more.")
    if fight.up:
        lines.append(f"▶️ **{round_name(fight.round, system)}** · {_who_is_up(encounter, seen, system)}")
    if encounter.table.clock:
        deadline = encounter.deadline or now + encounter.table.settings.deadline
        lines.append(f"⏳ Due {timestamp(deadline)}, {timestamp(deadline, 'f')}")
    elif encounter.table.paused:
        lines.append(_PAUSES.get(encounter.table.paused, "⏸️ Paused, as I could not post here. Any action carries on"))
    return lines


def _roster(seen: View) -> list[str]:
    sides = seen.sides
    lines = [
        f"{bold(sentence(side))}: {listing((plain(f.name) for f in seen.fighters if f.side == side), most=NAMES_SHOWN)}"
        for side in sides[:3]
    ]
    return lines + [f"…and {counted(len(sides) - 3, 'more side')}: see `/encounter status`"] * (len(sides) > 3)


def _who_is_up(encounter: Encounter, seen: View, system: System) -> str:
    up, fight = seen.up, encounter.fight
    if not up:
        return "the GM is up"
    if len(up) > 1:
        return f"{listing((bold(fighter.name) for fighter in up), most=NAMES_SHOWN)} are up, in any order"
    fighter, attacks = up[0], system.attacks_a_turn(fight, up[0])
    notes = [life(seen.vitals(fighter), system)] if fighter.player else []
    notes += [f"attack {fighter.attacks_made + 1} of {attacks}"] * (attacks > 1)
    notes += fighter.kit.tags()[:2]
    if cause := turns.hindrance(fighter):
        notes.append(f"can only pass: {plain(cause)}")
    text = f"{bold(fighter.name)} is up" + (f" ({', '.join(notes)})" if notes else "")
    others = [f for f in seen.fighters if f.standing and f.id != fighter.id]
    following = next((f for f in others if f.turn != "done"), None)
    return f"{text}, then {plain(following.name)}" if following and not fight.decided else text


def news(fighter: Fighter, system: System) -> str | None:
    """What has happened to a player's fighter since they last acted."""
    if not (since := fighter.news):
        return None
    told = []
    if since.attacks:
        times = {1: "once", 2: "twice"}.get(since.attacks, f"{since.attacks} times")
        told.append(f"attacked {times} by {listing(map(plain, since.attackers))}")
    told += [f"lost {since.lost} {system.life_word}"] if since.lost else ["unharmed"] * bool(since.attacks)
    told += [f"healed {since.healed}"] * bool(since.healed)
    told += [f"gained {listing(map(plain, since.effects))}"] * bool(since.effects)
    return f"{plain(fighter.name)} since you last acted: {', '.join(told)}."


def controls(encounter: Encounter, seen: View) -> list[list[Control]]:
    """Rows of buttons and menus."""
    fight = encounter.fight
    if fight.phase == "setup":
        return [[Control("Join", "join", emoji="➕", style="success"), Control("Begin", "begin", "", "▶️", "primary")]]
    rows = [[Control("End the fight", "end", emoji="🏁", style="danger")]] if fight.decided else []
    if not fight.up:
        return rows
    # One person's block is played a fighter at a time. Several people's shares one set of buttons.
    shared = len({fighter.player for fighter in seen.up}) > 1
    up = seen.up if shared else seen.up[:1]
    owner = None if shared or not up else up[0].id
    ready = [] if fight.decided else [fighter for fighter in up if not turns.hindrance(fighter)]
    buttons, menu = _choices(encounter, seen, ready) if ready else ([], None)
    buttons.append(Control("Pass", "pass", emoji="⏭️"))
    if not up:
        buttons.insert(0, Control("Open the GM's controls", "page", "status 0", "🎭", "primary"))
    elif not shared and len(seen.up) > 1:
        buttons = [button._replace(label=f"{button.label} ({up[0].name})"[:80]) for button in buttons[:1]] + buttons[1:]
    if ready and all(not fighter.player for fighter in up):
        buttons.append(Control("Autoplay NPCs", "autoplay", emoji="🤖"))
    owned = [button._replace(fighter=owner) for button in buttons]
    return [*rows, owned[:5], *[owned[5:]] * (len(owned) > 5), *([[menu._replace(fighter=owner)]] if menu else [])]


def _choices(encounter: Encounter, seen: View, ready: list[Fighter]) -> tuple[list[Control], Control | None]:
    fight, system = encounter.fight, SYSTEMS[encounter.fight.system]
    public = View(fight, encounter.table)
    first = ready[0]
    targets = [_first_target(system, public, fighter) for fighter in ready]
    ways = [system.engagement(f, t) if t else None for f, t in zip(ready, targets, strict=True)]
    buttons = []
    if targets[0] and ways[0] and len({(way, t and t.id) for way, t in zip(ways, targets, strict=True)}) == 1:
        buttons.append(Control(f"{ways[0].label} {targets[0].name}"[:80], "engage", str(targets[0].id), ways[0].emoji))
    elif any(ways):
        verb = "Attack or close on" if system.has_positions else "Attack"
        buttons.append(Control(f"{verb} your own target", "engage", emoji="⚔️"))
    named = buttons[0].argument if buttons else ""
    buttons = [button._replace(style="primary") for button in buttons]
    offers = [system.offers(fight, fighter, target) for fighter, target in zip(ready, targets, strict=True)]
    buttons += [Control(o.label[:80], o.verb, o.argument, o.emoji) for o in _common(offers)]

    options = []
    enemies = sorted(public.enemies(first), key=lambda enemy: abs(enemy.position - first.position))
    for enemy in enemies:
        way = system.engagement(first, enemy)
        if str(enemy.id) != named and (way or len(ready) > 1):
            about = [life(seen.vitals(enemy), system)]
            if system.has_positions and way and len(ready) == 1:
                about += [f"{abs(enemy.position - first.position)} ft away", way.label.removesuffix(" at").lower()]
            elif system.has_positions:
                about.append(f"at {enemy.position} ft")
            options.append((enemy.name, str(enemy.id), " · ".join(about)[:100]))
    more = f" ({len(options) - MENU_OPTIONS} more by /attack)" * (len(options) > MENU_OPTIONS)
    menu = Control(f"Attack someone else{more}", "engage", options=tuple(options[:MENU_OPTIONS]))
    return buttons, menu if options else None


def _first_target(system: System, public: View, fighter: Fighter) -> Fighter | None:
    obvious = public.obvious_target(fighter)
    if obvious is None or system.engagement(fighter, obvious):
        return obvious
    return next((enemy for enemy in public.enemies(fighter) if system.engagement(fighter, enemy)), None)


def _common(offers: list[list[Offer]]) -> list[Offer]:
    """A shared button must be possible for all. Where it would do different things, its label says so."""
    shared = []
    for offer in offers[0]:
        alike = [next((o for o in own if (o.verb, o.argument) == offer[2:]), None) for own in offers]
        labels = sorted({other.label for other in alike if other}, key=len)
        if all(alike):
            shared.append(offer._replace(label=labels[0] + " (next quint, if too late)" * (len(labels) > 1)))
    return shared
