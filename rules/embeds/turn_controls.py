"""The buttons and menus under a card. The obvious thing comes first, and the rare ones go in a menu."""

from rules.core import closing, ground, turns
from rules.core.system import Offer, System
from rules.core.view import View, view
from rules.embeds.casting import spell_controls
from rules.embeds.control import MENU_OPTIONS, Control, as_option, control_of, in_rows
from rules.embeds.move_menu import move_options
from rules.games.registry import SYSTEMS
from rules.model.fight import Fighter
from rules.model.table import Encounter
from rules.wording.terms import life

PATHS_WEIGHED = 8  # a larger block's buttons name no target, as each of its fighters needs a search of the map
_CROWDED = 7  # buttons, after which the map's own goes in the Move menu
_ENDERS_SHOWN = 3  # of a block, each with a button of their own to end a turn that is under way
_SHOW_MAP = Control("Show map", "map", emoji="🗺️", about="In private, and it costs nothing")
_PASS = Offer("Pass", "⏭️", "pass")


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
    return _of_a_turn(encounter, seen)


def _of_a_turn(encounter: Encounter, seen: View) -> list[list[Control]]:
    fight, system = encounter.fight, SYSTEMS[encounter.fight.system]
    # One person's block is played a fighter at a time. Several people's shares one set of buttons.
    shared = len({fighter.player for fighter in seen.up}) > 1
    up = seen.up if shared else seen.up[:1]
    owner = None if shared or not up else up[0].id
    ready = [fighter for fighter in up if not (fighter.standing and turns.hindrance(fighter))]
    # One who has only the rest of a turn to spend must not take the shared buttons from those who have yet to act.
    choosing = [fighter for fighter in ready if not fighter.kit.action_spent] or ready
    buttons, targets = _choices(encounter, seen, choosing) if ready else ([], None)
    buttons, targets = _with_rare_attacks(buttons, targets)
    places = move_options(encounter, system, ready)
    # A card has five rows, so a third menu folds into a button.
    openly = len(ready) == 1 and ready[0].player is not None and not (targets and places)
    casts, spells = spell_controls(fight, view(encounter), system, ready, openly)
    buttons = _in_order(buttons, casts, _endings(system, up), up)
    buttons.append(Control("Narrate", "narrate", emoji="✍️"))
    if not up:
        buttons.insert(0, Control("Open the GM's controls", "page", "status 0", "🎭", "primary"))
    elif not shared and len(seen.up) > 1:
        buttons[0] = buttons[0]._replace(label=f"{buttons[0].label} ({up[0].name})"[:80])
    if ready and all(not fighter.player for fighter in up):
        buttons.append(Control("Autoplay NPCs", "autoplay", emoji="🤖"))
    folded = [button for button in buttons if places and button.menu == "walk"]
    buttons = [button._replace(fighter=button.fighter or owner) for button in buttons if button not in folded]
    if fight.grid and places and len(buttons) >= _CROWDED:
        folded.insert(0, _SHOW_MAP)
    elif fight.grid and len(buttons) < 10:  # it is not worth a third row
        buttons.append(_SHOW_MAP)
    moves = Control("Move…", "walk", options=(*map(as_option, folded), *places)[:MENU_OPTIONS]) if places else None
    # A phone wraps each row by itself, so a button alone in the second would take a line.
    rows = [buttons[:4], buttons[4:]] if len(buttons) == 6 else in_rows(buttons)
    return [*rows, *([menu._replace(fighter=owner)] for menu in (targets, spells, moves) if menu)]


def _endings(system: System, up: list[Fighter]) -> list[Control]:
    """In a block, whoever has a turn to end rather than to pass is told so by name."""
    ways = {fighter.id: system.passing(fighter) for fighter in up}
    if len(set(ways.values())) == 1:
        return [control_of(way) for way in set(ways.values()) if way]
    named = [
        control_of(way._replace(label=f"{way.label} ({fighter.name})"))._replace(fighter=fighter.id)
        for fighter in up
        if (way := ways[fighter.id]) and way != _PASS
    ]
    return [*named[:_ENDERS_SHOWN], control_of(_PASS)]


def _in_order(own: list[Control], casts: list[Control], endings: list[Control], up: list[Fighter]) -> list[Control]:
    """First comes more of what they did last, spell or attack, and once that is spent the end of the turn."""
    buttons = [*own[:1], *casts, *own[1:], *endings]
    attacking = any(button.verb == "engage" for button in own)
    repeat = next((button for button in casts if button.verb == "again"), None)
    if len(up) > 1:
        named = [button for button in endings if button.fighter]
        buttons = [*buttons[:1], *named, *(button for button in buttons[1:] if button not in named)]
    elif repeat and (up[0].cast_last or not attacking):
        return _led_by(repeat, buttons)
    if endings and not (attacking or repeat) and all(fighter.kit.action_spent for fighter in up):
        return _led_by(endings[0], buttons)
    return _led_by(own[0], buttons) if own and not any(fighter.standing for fighter in up) else buttons


def _led_by(first: Control, buttons: list[Control]) -> list[Control]:
    rest = [button._replace(style="secondary") for button in buttons if button != first]
    return [first._replace(style="primary"), *rest]


def _with_rare_attacks(buttons: list[Control], targets: Control | None) -> tuple[list[Control], Control | None]:
    """Moves them to the menu of targets. One alone is not worth a menu of its own."""
    rare = [button for button in buttons if button.menu == "engage"]
    if not rare or (len(rare) == 1 and not targets):
        return buttons, targets
    options = (*(targets.options if targets else ())[: MENU_OPTIONS - len(rare)], *map(as_option, rare))
    label = "Other targets and attacks" if targets else "Other attacks"
    return [button for button in buttons if button not in rare], Control(label, "engage", options=options)


def _choices(encounter: Encounter, seen: View, ready: list[Fighter]) -> tuple[list[Control], Control | None]:
    fight, system = encounter.fight, SYSTEMS[encounter.fight.system]
    public = View(fight, encounter.table)
    first = min(ready, key=lambda fighter: not fighter.standing)
    crowd = fight.grid is not None and len(ready) > PATHS_WEIGHED
    targets = [None if crowd else first_target(encounter, public, fighter) for fighter in ready]
    ways = [
        closing.sure_engagement(system, fight, encounter.table.settings, fighter, target) if target else None
        for fighter, target in zip(ready, targets, strict=True)
    ]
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


def first_target(encounter: Encounter, public: View, fighter: Fighter) -> Fighter | None:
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
