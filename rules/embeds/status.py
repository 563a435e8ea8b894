"""How a fight stands: the tracker, the private status, and its settings."""

from discord import Embed

from rules.core.movement import ground
from rules.core.view import View, in_sight, view
from rules.embeds.layout import CONTENT, paged, paginate
from rules.embeds.prompt import prompt_lines
from rules.games.registry import SYSTEMS
from rules.insight import scope
from rules.model.events import Vitals
from rules.model.fight import Fight, Fighter
from rules.model.table import Encounter
from rules.refusal import listing
from rules.wording.terms import effect_terms, life, round_name, setting
from rules.wording.text import BLUE, GREY, bold, mention, number, plain

_BAR = 6
_BAR_BY_WORD = {"unhurt": 6, "hurt": 4, "bloodied": 2}
_FATES = {"down": "💤", "dead": "💀", "fled": "🏳️", "surrendered": "🏳️"}
_TURNS = {"up": "🔸", "done": "✔️", "late": "⏳", "waiting": "▫️", "held": "▫️"}
_SETTINGS = {
    "deadline": "how long a turn may take",
    "order": "strict: one by one; blocks: neighbours of one side together; sides: a whole side; declared: all at once",
    "autopilot": "whether NPCs play themselves",
    "initiative": "rolled once, or each round",
    "foe_life": "what players see of foes' life",
    "trust": "strict: players give no numbers; table: modifiers and amounts; full: dice too",
    "move": "how far a move goes",
    "reactions": "ask: players are asked when one would help; auto: it is used by itself; off: none is offered",
    "weekends": "the time zone in whose Saturdays and Sundays the clock rests",
}


def title(encounter: Encounter) -> str:
    fight = encounter.fight
    return plain(fight.name) if fight.name else f"A fight in {SYSTEMS[fight.system].title}"


def life_bar(vitals: Vitals) -> str:
    """A veiled bar follows the word, so that it tells no more."""
    if vitals.life is None or vitals.max_life is None:
        full = _BAR_BY_WORD.get(vitals.condition, 0)
    else:
        full = 0 if vitals.life <= 0 else max(1, _BAR * vitals.life // vitals.max_life)
    return "▰" * full + "▱" * (_BAR - full)


def fighter_line(encounter: Encounter, seen: View, fighter: Fighter, detailed: bool) -> str:
    system, vitals = SYSTEMS[encounter.fight.system], seen.vitals(fighter)
    fighting = encounter.fight.phase == "fighting" and not encounter.fight.decided
    mark = _FATES.get(fighter.status) or _TURNS["late" if fighter.late else fighter.turn if fighting else "waiting"]
    order = "" if fighter.initiative is None else f"`{number(fighter.initiative):>2}` "
    name = bold(fighter.name) if fighter.standing else f"~~{plain(fighter.name)}~~"
    line = f"{mark} {order}{life_bar(vitals)} {name} · {life(vitals, system)}"
    notes = _notes(encounter, seen, fighter, detailed, fighting)
    return f"{line}\n\u2003\u2003*{' · '.join(notes)}*" if notes else line


def _notes(encounter: Encounter, seen: View, fighter: Fighter, detailed: bool, fighting: bool) -> list[str]:
    system = SYSTEMS[encounter.fight.system]
    notes = [] if in_sight(fighter) else ["hidden"]
    notes += [plain(fighter.side)] if detailed or len(seen.sides) > 2 else []
    notes += ["away"] if fighter.player and encounter.table.seat(fighter.player).away else []
    notes += [plain(fighter.weapon_name)] if detailed else []
    if place := _whereabouts(encounter.fight, seen, fighter):
        notes.append(place)
    notes += _waiting_notes(seen, fighter, detailed)
    if fighter.late and fighter.standing and fighting:
        notes.append(f"acts from {round_name(encounter.fight.round + 1, system)}")
    notes += map(plain, system.tags(encounter.fight, fighter))
    if detailed and (seen.is_gm or fighter.player == seen.viewer):
        notes += map(plain, system.private_notes(fighter))
    for effect in fighter.effects:
        terms = effect_terms(effect, system) if detailed else effect.rounds
        notes.append(plain(effect.name) + (f" ({terms})" if terms else ""))
    return notes


def _whereabouts(fight: Fight, seen: View, fighter: Fighter) -> str | None:
    if fighter.square and not fighter.has_left:
        return f"at {fighter.square}, in cover" if ground.covered(fight, fighter) else f"at {fighter.square}"
    if not fight.grid and SYSTEMS[fight.system].has_line and len({f.position for f in seen.fighters}) > 1:
        return f"at {number(fighter.position)} ft"
    return None


def _waiting_notes(seen: View, fighter: Fighter, detailed: bool) -> list[str]:
    notes = ["holding"] if fighter.turn == "held" and fighter.held_place else []
    names = {other.id: plain(other.name) for other in seen.fighters} if fighter.readied or fighter.protecting else {}
    if (readied := fighter.readied) and detailed:
        whose = "" if readied.by_hand else f"{names.get(readied.target or 0, 'an enemy')} "
        notes.append(f"Ready: {plain(readied.spell or 'an attack')}, when {whose}{plain(readied.when)}")
    elif readied:
        notes.append("Ready")
    if fighter.protecting in names:
        notes.append(f"protects {names[fighter.protecting]}")
    return notes


def status_pages(encounter: Encounter, seen: View, now: float, detailed: bool = True) -> list[Embed]:
    fight = encounter.fight
    head = {"setup": ["Not begun yet."], "ended": ["The fight is over."]}.get(fight.phase)
    rows = [fighter_line(encounter, seen, fighter, detailed) for fighter in seen.fighters] or ["Nobody has joined."]
    blocks = [*(head or prompt_lines(encounter, seen, now)), "", *rows]
    legend = "🔸 up · ✔️ has acted · ▫️ still to come" if fight.up and not fight.decided else ""
    return paged(title(encounter), blocks, GREY if fight.phase == "ended" else BLUE, legend)


def people(encounter: Encounter, seen: View) -> str:
    """Who is who. It goes above the status, since inside an embed many readers would see only ids."""
    fighters: dict[int, list[str]] = {}
    for fighter in seen.fighters:
        if fighter.player:
            fighters.setdefault(fighter.player, []).append(plain(fighter.name))
    gms = listing(map(mention, encounter.table.gms)) or "nobody"
    players = [f"{listing(names, most=3)}: {mention(user)}" for user, names in fighters.items()]
    shown, *more = paginate([f"-# GM: {gms}", *(f"· {player}" for player in players)], CONTENT)
    return shown.replace("\n", " ") + (" …" if more else "")


def tracker(encounter: Encounter, now: float) -> tuple[Embed, bool]:
    """The first page, which says who is up, and whether there are more."""
    pages = status_pages(encounter, view(encounter), now, detailed=False)
    return pages[0].set_author(name="Tracker"), len(pages) > 1


def settings_page(encounter: Encounter) -> Embed:
    settings = encounter.table.settings
    system = SYSTEMS[encounter.fight.system]
    used = {
        name: about for name, about in _SETTINGS.items() if scope.meaning(system, "encounter settings", name, about)
    }
    lines = [f"`{name}` **{setting(name, getattr(settings, name))}**\n*{about}*" for name, about in used.items()]
    for name, column in system.setting_columns.items():
        about = f"{column.about[:1].lower()}{column.about[1:].removesuffix('.')}"
        lines.append(f"`{name}` **{plain(column.write(system.setting(settings, name)))}**\n*{about}*")
    return paged("Settings", lines, footer="A GM changes one with /encounter settings and its option.")[0]


def injury_pages(encounter: Encounter) -> list[Embed]:
    types, rows = SYSTEMS[encounter.fight.system].damage_types, []
    for row in encounter.table.injuries:
        kind = f" ({types.get(row.damage_type, row.damage_type)})" if row.damage_type else ""
        rows.append(f"`{row.low:02}–{row.high:02}` {plain(row.result)}{kind}")
    none = "No table is loaded. Give `file` a CSV whose rows are like `01-20,Cracked rib,C`. The type is optional."
    return paged("Injuries", rows or [none])
