"""The buttons for features, grappling, shoving and hiding, and what the status card says of pools."""

from collections.abc import Iterator

from rules.core.system import Offer
from rules.games.fifth.combat import contests, economy, pools, shapes
from rules.games.fifth.combat.state import sheet_of, traits_of, turn_of
from rules.games.fifth.model.grants import TakeShape
from rules.model.fight import Fight, Fighter

_SHAPES_OFFERED = 6


def features(fighter: Fighter) -> Iterator[Offer]:
    """The likeliest have buttons. All are in the menu of spells."""
    sheet = sheet_of(fighter)
    for name, use in sheet.features.uses.items():
        if use.offered != "button" and not use.does:
            continue
        spell = next((spell for spell in sheet.spells if spell.name == name), None)
        if not (spell and economy.has_time(fighter, spell) and economy.uses_left(fighter, spell) != 0):
            continue
        if use.offered == "button":
            yield Offer(name, "⚡", "feature", name, personal=True)
        for rule in use.does:
            for beast in shapes.best_first(rule.beasts)[:_SHAPES_OFFERED] if isinstance(rule, TakeShape) else ():
                about = f"{beast.life} HP, AC {beast.ac}"
                yield Offer(f"{name}: {beast.name}", "🐾", "feature", f"{name}|{beast.name}", menu="more", about=about)
    if sheet.own_body and not turn_of(fighter).bonus:
        yield Offer("Change back", "🐾", "unshape", menu="more", about="A bonus action")


def wrestling(fight: Fight, fighter: Fighter, target: Fighter) -> Iterator[Offer]:
    ways: tuple[tuple[contests.Hold, str, str], ...] = (
        ("grapple", f"Grapple {target.name}", "In place of an attack: their speed is 0"),
        ("shove", f"Shove {target.name} over", "In place of an attack: they fall Prone"),
        ("push", f"Shove {target.name} back", "In place of an attack: 5 ft"),
    )
    for hold, label, about in ways if fight.grid else ways[:2]:
        if not contests.why_not(fight, fighter, target, hold):
            yield Offer(label, "🤼", "wrestle", f"{hold} {target.id}", menu="more", about=about)


def hiding(fight: Fight, fighter: Fighter) -> Iterator[Offer]:
    quick = "hide" in economy.quick_ways(fighter)
    if (quick or not fighter.committed) and not contests.why_seen(fight, fighter):
        offer = Offer("Hide", "🫥", "hide", menu="more", about="Stealth, against their Perception")
        yield offer._replace(menu=None, personal=True) if quick and not traits_of(fighter).nimble else offer


def pools_left(fighter: Fighter) -> list[str]:
    features = sheet_of(fighter).features
    shown = [pool for pool in features.pools.values() if pool.shown and pools.has_limit(fighter, pool.name)]
    own = [spell for spell in sheet_of(fighter).spells if spell.uses and spell.name in features.uses]
    return [
        *(f"{pool.name} {pools.left(fighter, pool.name)}/{pool.size}" for pool in shown),
        *(f"{spell.name} {max(0, (spell.uses or 0) - pools.spent(fighter, spell.name))}/{spell.uses}" for spell in own),
    ]
