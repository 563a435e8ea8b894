"""A caster's buttons and menus."""

from rules.core import aiming, spells
from rules.core.system import System
from rules.core.view import View
from rules.embeds.control import MENU_OPTIONS, Control
from rules.model import events as ev
from rules.model.fight import Fight, Fighter
from rules.model.spell import Spell
from rules.refusal import Refusal, listing
from rules.wording.spells import gist
from rules.wording.terms import life

_CASTERS_SHOWN = 2  # of a block, each with a button of their own
_TARGETS_NAMED = 4  # in a button's id; beyond that they are worked out again as it is tapped


def spell_controls(
    fight: Fight, public: View, system: System, ready: list[Fighter], openly: bool
) -> tuple[list[Control], Control | None]:
    """The spells of an NPC, or of one fighter among several, are listed only in private."""
    casters = [fighter for fighter in ready if system.may_cast(fighter) and spells.timely(system, fighter)]
    repeats = [button for caster in casters if (button := _repeat(fight, public, system, caster))]
    buttons = repeats[:_CASTERS_SHOWN]
    if len(ready) == 1 and (sustained := spells.sustained_by(public.fighters, ready[0])):
        buttons.append(Control(f"End {sustained}", "dismiss", emoji="💨"))
    if casters and openly:
        return buttons, spell_menu(public, system, casters[0])
    return [*buttons, Control("Cast a spell", "spells", emoji="📖")] if casters else buttons, None


def _repeat(fight: Fight, public: View, system: System, caster: Fighter) -> Control | None:
    if not (found := aiming.again(fight, public, system, caster)):
        return None
    spell, targets = found
    whom = f" on {listing((target.name for target in targets), most=2)}" if targets else ""
    ids = " ".join(str(target.id) for target in targets) if len(targets) <= _TARGETS_NAMED else ""
    return Control(f"Cast {spell.name}{whom}"[:80], "again", ids, "✨", "success", caster.id)


def spell_menu(seen: View, system: System, caster: Fighter) -> Control:
    known = aiming.likeliest(seen, system, caster)
    if not known:
        raise Refusal(f"{caster.name} has no saved spell with a use left. /character spell saves one.")
    options = tuple((spell.name, spell.name, gist(system, caster, spell)[:100]) for spell in known[:MENU_OPTIONS])
    more = f" ({len(known) - MENU_OPTIONS} more by /cast)" if len(known) > MENU_OPTIONS else ""
    return Control(f"Cast a spell{more}", "spell", fighter=caster.id, options=options)


def target_menu(fight: Fight, seen: View, system: System, caster: Fighter, spell: Spell) -> Control:
    targets = aiming.candidates(fight, seen, system, caster, spell)[:MENU_OPTIONS]
    if not targets:
        raise Refusal(f"{caster.name} can see nobody to cast {spell.name} on. Do something else.")
    options = tuple(
        (target.name, f"{target.id} {spell.name}", f"{target.side} · {life(seen.vitals(target), system)}")
        for target in targets
    )
    most = min(len(options), system.most_targets(caster, spell) or MENU_OPTIONS)
    label = "Pick one target, or several" if most > 1 or len(options) == 1 else "Pick a target"
    return Control(label, "aim", fighter=caster.id, options=options, most=most)


def save_buttons(events: list[ev.Event], entry: int) -> list[Control]:
    unsaved = [event for event in events if isinstance(event, ev.SpellCast) and event.unsaved]
    return [Control(f"Save {event.spell}", "keepspell", str(entry), "💾") for event in unsaved[:1]]
