"""The buttons and menus under a card. The obvious thing comes first, and the rare ones are left to More."""

from typing import NamedTuple

from rules.choices import moves
from rules.choices.turn import Choices, aftercare, is_rare
from rules.core.system import Offer
from rules.core.view import View
from rules.embeds.casting import spell_menu
from rules.embeds.control import MENU_OPTIONS, ROW_WIDTH, Control, control_of, in_rows, menu_of
from rules.embeds.setup import setup_controls
from rules.games.registry import SYSTEMS
from rules.model.spell import Spell
from rules.model.table import Encounter

PATHS_WEIGHED = 8  # a larger block's buttons name no target, as each of its fighters needs a search of the map
_ENDERS_SHOWN = 3  # of a block, each with a button of their own to end a turn that is under way
_CASTERS_SHOWN = 2  # and to repeat a spell
_PERSONAL_SHOWN = 2  # and to use a feature
MORE = Control("More", "more")
_PASS = Offer("Pass", "⏭️", "pass")
_SPELLS = Offer("Cast a spell", "📖", "spells")


class _Turn(NamedTuple):
    """What a card offers, before it is laid out."""

    lead: Offer | None
    offers: list[tuple[Offer, int | None]]  # each with its fighter, if it is not for whoever taps it
    targets: list[Offer]


def rewinds(encounter: Encounter) -> list[Control]:
    history = encounter.table.history
    undo = [Control("Undo", "undo", emoji="↩️")] if history.current > history.oldest else []
    return [*undo, Control("Redo", "redo", emoji="↪️")] if history.current < history.newest else undo


def controls(encounter: Encounter, seen: View) -> list[list[Control]]:
    """Rows of buttons and menus."""
    fight, link = encounter.fight, encounter.table.link
    if fight.phase == "setup":
        return setup_controls(encounter, MORE)
    if fight.phase == "between":
        return [[Control("Show the party", "page", f"party 0 {fight.system}", "⛺"), *rewinds(encounter)]]
    if fight.phase == "ended" and link and link.recorded:
        return [[Control("Show the party", "page", f"party 0 {fight.system}", "⛺"), Control("Rest the party", "rest")]]
    if question := encounter.table.question:
        first, *others = map(control_of, question.answers)
        return in_rows([first._replace(style="primary"), *others, MORE])
    if fight.decided:
        care = [control_of(offer) for offer in aftercare(encounter)[: ROW_WIDTH - 1]]
        return _wrapped([*care, Control("End the fight", "end", emoji="🏁", style="danger"), MORE])
    if not fight.up or encounter.table.unfinished:
        return []
    return _of_a_turn(encounter, seen)


def _of_a_turn(encounter: Encounter, seen: View) -> list[list[Control]]:
    if not seen.up:
        return [[Control("Open the GM's controls", "page", "status 0", "🎭", "primary"), *_always([])]]
    if len({fighter.player for fighter in seen.up}) > 1:  # several people share one set of buttons
        up = [Choices(encounter, fighter) for fighter in seen.up]
        return _laid_out(encounter, _of_a_block(encounter, seen, up), up)
    choices = Choices(encounter, seen.up[0])  # one person's block is played a fighter at a time
    rows = _laid_out(encounter, _of_one(seen, choices), [choices])
    if len(seen.up) > 1:
        rows[0][0] = rows[0][0]._replace(label=f"{rows[0][0].label} ({choices.fighter.name})")
    return [[control._replace(fighter=choices.fighter.id) for control in row] for row in rows]


def _laid_out(encounter: Encounter, turn: _Turn, up: list[Choices]) -> list[list[Control]]:
    ready = [choices for choices in up if choices.able]
    places = moves.places(encounter, SYSTEMS[encounter.fight.system], [choices.fighter for choices in ready])
    offers = [(offer, own) for offer, own in turn.offers if offer is turn.lead or not is_rare(offer)]
    targets = _target_menu(turn)
    others = _spells_without_a_button(ready, offers)
    spells = None if targets and places else _open_spell_menu(encounter, ready, others)  # there is room for two menus
    if others and not spells:
        offers.insert(_after_casts(offers), (_SPELLS, None))
    folded = [offer for offer, _ in offers if places and offer.menu == "walk"]
    buttons = [_button(offer, fighter, offer is turn.lead) for offer, fighter in offers if offer not in folded]
    buttons += _always(ready)
    walks = menu_of("Move…", "walk", [*folded, *places]) if places else None
    return [*_wrapped(buttons), *([menu] for menu in filter(None, (targets, spells, walks)))]


def _spells_without_a_button(ready: list[Choices], offers: list[tuple[Offer, int | None]]) -> list[Spell]:
    on_buttons = {offer.argument for offer, _ in offers if offer.personal and len(ready) == 1}
    return [spell for choices in ready for spell in choices.spells if spell.name not in on_buttons]


def _wrapped(buttons: list[Control]) -> list[list[Control]]:
    """A phone wraps each row by itself, so a button alone in the second would take a line."""
    return [buttons[:4], buttons[4:]] if len(buttons) == ROW_WIDTH + 1 else in_rows(buttons)


def _open_spell_menu(encounter: Encounter, ready: list[Choices], spells: list[Spell]) -> Control | None:
    """The spells of an NPC, or of one fighter among several, are listed only in private."""
    if len(ready) == 1 and ready[0].fighter.player and spells:
        return spell_menu(encounter, ready[0].fighter, spells)
    return None


def _button(offer: Offer, fighter: int | None, leads: bool) -> Control:
    return control_of(offer, "primary" if leads else "success" if offer.verb == "again" else "secondary", fighter)


def _always(ready: list[Choices]) -> list[Control]:
    narrate = Control("Narrate", "narrate", emoji="✍️")
    npcs = ready and not any(choices.fighter.player for choices in ready)
    return [narrate, Control("Autoplay NPCs", "autoplay", emoji="🤖"), MORE] if npcs else [narrate, MORE]


def _after_casts(offers: list[tuple[Offer, int | None]]) -> int:
    """Which is after the first button, and after any that are one fighter's own."""
    casts = [n for n, (offer, own) in enumerate(offers) if own or offer.verb in ("engage", "again")]
    return max(casts, default=0) + 1


def _of_one(seen: View, choices: Choices) -> _Turn:
    lead, offers = choices.ranked()
    return _Turn(lead, [(offer, None) for offer in offers], choices.targets(seen))


def _of_a_block(encounter: Encounter, seen: View, up: list[Choices]) -> _Turn:
    """A button acts for whoever taps it, so must be possible for them all."""
    ready = [choices for choices in up if choices.able]
    # One who has only the rest of a turn to spend must not take the shared buttons from those who have yet to act.
    choosing = [choices for choices in ready if not choices.fighter.kit.action_spent] or ready
    own = _possible_for_all(encounter, choosing)
    repeats = _casts(ready)
    named, endings = _endings(up)
    lead = next((offer for offer in own if offer.verb == "engage" or offer.likely), None)
    if not (lead or repeats) and all(choices.fighter.kit.action_spent for choices in up):
        lead = next(iter([*(offer for offer, _ in named), *endings]), None)
    shared = [(offer, None) for offer in own]
    personal = [*named, *repeats, *_personal(ready, own)]
    offers = [*shared[:1], *personal, *shared[1:], *((offer, None) for offer in endings)]
    offers.sort(key=lambda entry: entry[0] is not lead)
    nearest = min(choosing, key=lambda choices: not choices.fighter.standing, default=None)
    return _Turn(lead, offers, nearest.targets(seen, for_a_block=len(choosing) > 1) if nearest else [])


def _possible_for_all(encounter: Encounter, choosing: list[Choices]) -> list[Offer]:
    crowd = encounter.fight.grid is not None and len(choosing) > PATHS_WEIGHED
    first = _first_for_all(encounter, choosing, crowd)
    offers = [first] if first else []
    for standing in (True, False):  # the fallen have nothing in common with the rest, and need their button too
        group = [choices.deeds(aimed=not crowd) for choices in choosing if choices.fighter.standing == standing]
        offers += _common(group) if group else []
    return offers


def _casts(ready: list[Choices]) -> list[tuple[Offer, int]]:
    return [(choices.repeat, choices.fighter.id) for choices in ready if choices.repeat][:_CASTERS_SHOWN]


def _personal(ready: list[Choices], shared: list[Offer]) -> list[tuple[Offer, int]]:
    """Each fighter's first comes ahead of anyone's second. The More panel has them all."""
    found = [
        (place, offer._replace(label=f"{offer.label} ({choices.fighter.name})"), choices.fighter.id)
        for choices in ready
        if choices.fighter.player
        for place, offer in enumerate(o for o in choices.deeds(aimed=False) if o.personal and o not in shared)
    ]
    return [(offer, id_) for _, offer, id_ in sorted(found, key=lambda entry: entry[0])[:_PERSONAL_SHOWN]]


def _first_for_all(encounter: Encounter, choosing: list[Choices], crowd: bool) -> Offer | None:
    if not crowd and len(firsts := {choices.first for choices in choosing}) < 2:
        return next(iter(firsts), None)
    verb = "Attack or close on" if SYSTEMS[encounter.fight.system].measures(encounter.fight) else "Attack"
    return Offer(f"{verb} your own target", "⚔️", "engage")


def _endings(up: list[Choices]) -> tuple[list[tuple[Offer, int]], list[Offer]]:
    """Whoever has a turn to end, while others have one to pass, is told so by name."""
    if len(ways := {choices.ending for choices in up}) == 1:
        return [], [way for way in ways if way]
    named = [
        (way._replace(label=f"{way.label} ({choices.fighter.name})"), choices.fighter.id)
        for choices in up
        if (way := choices.ending) and way != _PASS
    ]
    return named[:_ENDERS_SHOWN], [_PASS]


def _target_menu(turn: _Turn) -> Control | None:
    named = {offer.argument for offer, _ in turn.offers if offer.verb == "engage"}
    others = [target for target in turn.targets if target.argument not in named]
    more = f" ({len(others) - MENU_OPTIONS} more by /attack)" if len(others) > MENU_OPTIONS else ""
    return menu_of(f"Attack someone else{more}", "engage", others) if others else None


def _common(offers: list[list[Offer]]) -> list[Offer]:
    """A shared button must be possible for all. Where it would do different things, its label says so."""
    shared = []
    for offer in offers[0]:
        alike = [next((o for o in own if (o.verb, o.argument) == offer[2:4]), None) for own in offers]
        labels = {other.label for other in alike if other}
        if all(alike):
            offer = next((other for other in alike if other and is_rare(other)), offer)
            shared.append(offer._replace(label=offer.shared_label or offer.label) if len(labels) > 1 else offer)
    return shared
