"""A caster's menus."""

from collections.abc import Sequence

from rules.choices.spells import at_centre, on_target
from rules.core.magic import spell_choice
from rules.core.system import Offer
from rules.core.view import view
from rules.embeds.control import MENU_OPTIONS, Control, menu_of
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.fight import Fighter
from rules.model.spell import Spell
from rules.model.table import Encounter
from rules.refusal import Refusal
from rules.wording.spells import gist


def spell_menu(encounter: Encounter, caster: Fighter, known: Sequence[Spell] = ()) -> Control:
    system = SYSTEMS[encounter.fight.system]
    known = known or spell_choice.likeliest(view(encounter), system, caster)
    if not known:
        raise Refusal(f"{caster.name} has no saved spell with a use left. /character spell saves one.")
    offers = [Offer(s.name, "", "spell", s.name, about=gist(system, caster, s)) for s in known[:MENU_OPTIONS]]
    more = f" ({len(known) - MENU_OPTIONS} more by /cast)" if len(known) > MENU_OPTIONS else ""
    features = sum(spell.is_feature for spell in known)
    label = (
        "Use a feature" if features == len(known) else "Cast a spell, or use a feature" if features else "Cast a spell"
    )
    return menu_of(f"{label}{more}", "spell", offers)._replace(fighter=caster.id)


def target_menu(encounter: Encounter, caster: Fighter, spell: Spell) -> tuple[str, Control]:
    """With the question that it answers."""
    fight, seen, system = encounter.fight, view(encounter), SYSTEMS[encounter.fight.system]
    if (centres := system.centres(fight, seen.fighters, caster, spell)) is not None:
        if not centres:
            raise Refusal(f"{spell.name} can catch no enemy from here. Move first, or give /cast a square with at.")
        offers = [at_centre(caster, spell, centre) for centre in centres]
        return "Where? /cast takes any other square.", menu_of("Pick a square", "aim", offers)._replace(
            fighter=caster.id
        )
    targets = spell_choice.candidates(fight, seen, system, caster, spell)[:MENU_OPTIONS]
    if not targets:
        raise Refusal(f"{caster.name} can see nobody to cast {spell.name} on. Do something else.")
    most = min(len(targets), system.most_targets(caster, spell) or MENU_OPTIONS)
    label = "Pick one target, or several" if most > 1 else "Pick a target"
    offers = [on_target(seen, system, caster, spell, target) for target in targets]
    return "On whom?", menu_of(label, "aim", offers)._replace(fighter=caster.id, most=most)


def save_buttons(events: list[ev.Event], entry: int) -> list[Control]:
    unsaved = [event for event in events if isinstance(event, ev.SpellCast) and event.unsaved]
    return [Control(f"Save {event.spell}", "keepspell", str(entry), "💾") for event in unsaved[:1]]
