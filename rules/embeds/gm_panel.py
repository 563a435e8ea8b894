"""The More panel, laid out for a GM. Whoever is picked is kept in its controls' ids."""

from collections.abc import Sequence

from discord import Embed
from discord.utils import as_chunks

from rules.choices import corrections
from rules.choices.panel import offers_for
from rules.choices.picks import write_picks
from rules.choices.turn import Choices
from rules.core.flow import declared, waiting
from rules.core.system import System
from rules.core.view import View, in_sight
from rules.embeds import status
from rules.embeds.by_post import order_blocks
from rules.embeds.cards import Card
from rules.embeds.control import MENU_OPTIONS, Control, Rows, in_rows, with_extras
from rules.embeds.layout import paged, paginate
from rules.embeds.panel import button_for, heading, last_post, menu_for, to_look_at
from rules.embeds.round_controls import CARRY_ON, RESOLVE
from rules.games.registry import SYSTEMS
from rules.model.fight import Effect, Fighter
from rules.model.table import Encounter
from rules.parsing.names import key
from rules.refusal import counted, listing
from rules.wording.terms import effect_words, life, setting
from rules.wording.text import BLUE, bold, plain, sentence

SIDE = "s"  # starts a side's value in the menu of fighters, and the id of one who is on it follows
_MOST_SIDES = 5
_PAGE = MENU_OPTIONS - _MOST_SIDES
_DESCRIBED = 4  # of those who are picked; more are only named


def gms_panel(encounter: Encounter, seen: View, picked: Sequence[Fighter] = (), page: int | None = None) -> Card:
    """With no `page`, its menu is at the first that has anyone who is picked."""
    fight_row = [button_for(offer) for offer in corrections.for_the_fight(encounter)]
    if encounter.fight.phase == "ended":
        return Card(paged(heading(encounter), ["The fight is over."])[0], controls=[fight_row + to_look_at(encounter)])
    picks, pages = write_picks(fighter.id for fighter in picked), _pages(seen)
    if page is None:
        page = next((n for n, shown in enumerate(pages) if any(fighter in shown for fighter in picked)), 0)
    page %= len(pages)
    menu = [[_fighter_menu(encounter, seen, picked, page)]] if seen.fighters else []
    turner = [Control(f"Next fighters ({page + 1} of {len(pages)})", "gmpanel", f"{page + 1} {picks}")]
    turner = turner if len(pages) > 1 else []
    if picked:
        ways = corrections.for_the_picked(encounter, picked)
        buttons = [Control(way.label, "correct", f"{name} {picks}", way.emoji) for name, way in ways.items()]
        keeping = [button._replace(verb="keeping", argument=f"{picks} {button.argument}") for button in fight_row]
        rows = [*in_rows([*buttons, *turner]), *menu, keeping]
        rows += _fighters_own(encounter, picked[0]) if len(picked) == 1 else []
        return Card(paged(heading(encounter), _described(encounter, seen, picked))[0], controls=rows)
    history, awaited = encounter.table.history, waiting.awaited(encounter.fight, encounter.table)
    redo = [Control("Redo", "now", "redo", "↪️")] if history.current < history.newest else []
    rows = [*menu, fight_row, [*turner, *redo, *to_look_at(encounter)]]
    if declared.is_open(encounter.fight, encounter.table):
        rows[-1] = [_for_the_round(encounter), *rows[-1]]
    if rulings := corrections.rulings(encounter):
        rows.append([menu_for("Still open: rolls and rulings", rulings)])
    if awaited:
        rows += _fighters_own(encounter, min(awaited, key=lambda f: f.player not in (None, seen.viewer)))
    embed = Embed(title=heading(encounter), description=_hint_and_declarations(encounter, seen), colour=BLUE)
    return Card(embed, controls=with_extras(rows, last_post(encounter, seen)))


def _hint_and_declarations(encounter: Encounter, seen: View) -> str:
    hint = "Pick fighters, or a side, to hurt, heal or rule on them." if seen.fighters else "Nobody has joined."
    sealed = order_blocks(encounter, seen, seen.fighters) if declared.is_open(encounter.fight, encounter.table) else []
    shown, *more = paginate([hint, *(f"\n{block}" for block in sealed)])
    return f"{shown}\n\n*…and more, in `/orders show`.*" if more else shown


def _for_the_round(encounter: Encounter) -> Control:
    """It is for the round that the panel shows, so that a second tap cannot play the next one."""
    return CARRY_ON if declared.stunt(encounter.fight, encounter.table) else RESOLVE


def _pages(seen: View) -> list[list[Fighter]]:
    """In order of arrival, which a new round's initiative does not shuffle."""
    fighters = sorted(seen.fighters, key=lambda fighter: fighter.id)
    return list(as_chunks(fighters, _PAGE)) or [[]]


def _fighter_menu(encounter: Encounter, seen: View, picked: Sequence[Fighter], page: int) -> Control:
    """Its argument has those who are picked and are not on this page."""
    system, shown = SYSTEMS[encounter.fight.system], _pages(seen)[page]
    options = []
    for side in seen.sides[:_MOST_SIDES]:
        present = [f for f in seen.fighters if f.side == side and f.in_play]
        if present:
            about = f"The whole side: {counted(len(present), 'fighter')}"
            options.append((f"{sentence(side)} (all)", f"{SIDE}{present[0].id}", about))
    for fighter in shown:
        notes = [fighter.side, life(seen.vitals(fighter), system), *([] if in_sight(fighter) else ["hidden"])]
        about = " · ".join([*notes, *(effect.name for effect in fighter.effects)])
        options.append((fighter.name, str(fighter.id), about))
    # A fighter comes before a side of the same name, but in a crowd the sides must not be lost at the foot.
    if len(shown) < _PAGE:
        options.sort(key=lambda option: option[1].startswith(SIDE))
    ids = {fighter.id for fighter in picked}
    here = {fighter.id for fighter in shown}
    return Control(
        "Pick fighters, or a side",
        "picked",
        f"{page} {write_picks(ids - here)}",
        options=tuple(options),
        most=len(options),
        ticked=frozenset(map(str, ids & here)),
    )


def _described(encounter: Encounter, seen: View, picked: Sequence[Fighter]) -> list[str]:
    if len(picked) <= _DESCRIBED:
        return [status.fighter_line(encounter, seen, fighter, detailed=len(picked) == 1) for fighter in picked]
    return [f"**{len(picked)} picked:** {listing((plain(fighter.name) for fighter in picked), most=_PAGE)}"]


def _fighters_own(encounter: Encounter, fighter: Fighter) -> Rows:
    """What their player's panel would have, but for what the GM's has buttons for."""
    offers = [*SYSTEMS[encounter.fight.system].corrections(fighter), *offers_for(Choices(encounter, fighter))]
    offers = [offer for offer in offers if offer.verb not in corrections.CORRECTIONS]
    return [[menu_for(f"For {fighter.name}…", offers, fighter.id)]]


def _asking(question: str, picked: Sequence[Fighter], menus: list[Control], *buttons: Control) -> Card:
    back = Control("Back", "gmpanel", f"0 {write_picks(fighter.id for fighter in picked)}", "⬅️")
    names = listing((bold(fighter.name) for fighter in picked), most=_DESCRIBED)
    return Card(content=f"{names} · {question}", controls=[*([menu] for menu in menus), [*buttons, back]])


def effects_card(system: System, picked: Sequence[Fighter], recent: Sequence[Effect]) -> Card:
    picks = write_picks(fighter.id for fighter in picked)
    own = tuple((effect.name, effect.name, sentence(effect_words(effect, system))) for effect in recent)
    usual = tuple((effect.name, effect.name, _usual_figures(system, effect)) for effect in system.usual_effects)
    menus = [
        Control("Your recent effects", "afflict", f"recent {picks}", options=own[:MENU_OPTIONS]),
        Control("The usual effects", "afflict", f"usual {picks}", options=usual[:MENU_OPTIONS]),
    ]
    other = Control("Another effect", "correct", f"othereffect {picks}", "✍️")
    return _asking("Which effect?", picked, [menu for menu in menus if menu.options], other)


def _usual_figures(system: System, effect: Effect) -> str:
    if effect.name not in system.effect_names:
        return f"Ours: {effect_words(effect, system)}"
    return next((topic.text for topic in system.rulebook.topics if topic.title == effect.name), "")


def cures_card(system: System, picked: Sequence[Fighter]) -> Card:
    borne = {key(effect.name): effect for fighter in picked for effect in fighter.effects}
    options = tuple((e.name, e.name, sentence(effect_words(e, system))) for e in borne.values())
    picks = write_picks(fighter.id for fighter in picked)
    menu = Control("An effect to end", "cure", picks, options=options[:MENU_OPTIONS])
    return _asking("End which effect?", picked, [menu])


def settings_card(encounter: Encounter) -> Card:
    options = tuple(
        (f"{sentence(name.replace('_', ' '))}: {setting(name, value)}", f"{name} {value}", "")
        for name, value in corrections.other_settings(encounter)
    )
    menu = Control("Change a setting", "setting", options=options[:MENU_OPTIONS])
    buttons = [Control("Deadline and others", "now", "typedsettings", "⏳"), Control("Back", "panel", emoji="⬅️")]
    return Card(status.settings_page(encounter).remove_footer(), controls=[[menu], buttons])


def parting_card(blows: Sequence[tuple[Fighter, Fighter]]) -> Card:
    """Grouped by who fled, in as many menus as a card holds."""
    options = [
        (f"{enemy.name} at {target.name}", f"{enemy.id} {target.id}", enemy.weapon_name) for enemy, target in blows
    ]
    lots = list(map(tuple, as_chunks(options, MENU_OPTIONS)))
    menus = [[Control("A parting blow", "blow", str(number), options=lot)] for number, lot in enumerate(lots[:5])]
    return Card(content="Who strikes? It is a free attack, and spends nothing.", controls=menus)
