"""A sheet's classes and features, as short lines of plain text."""

from rules.games.fifth.classes import levelling
from rules.games.fifth.library.tables import tables
from rules.games.fifth.model.features import ENTRIES, ClassLevel
from rules.games.fifth.model.figures import Figures
from rules.games.fifth.model.grants import UNLIMITED, Pool
from rules.refusal import counted


def _with_subclass(sheet: Figures, taken: ClassLevel) -> str:
    if other := dict(sheet.other_subclasses).get(taken.name):
        return f"{taken} ({other}, whose own features are left to the table)"
    table = tables().classes[taken.name]
    return f"{taken} ({table.subclass})" if taken.level >= table.subclass_level else str(taken)


def title(sheet: Figures) -> str:
    """As in 'Half-Orc Fighter 3 / Rogue 2'."""
    classes = " / ".join(map(str, sheet.classes)) or f"level {sheet.level}"
    return f"{sheet.species} {classes}" if sheet.species else classes


def _pool(pool: Pool) -> str:
    return f"{pool.name}: no limit" if pool.size >= UNLIMITED else f"{pool.name} {pool.size} ({pool.rest} rest)"


def class_notes(sheet: Figures) -> dict[str, list[str]]:
    features = sheet.features
    entries = {name: ENTRIES[name] for name in features.names if name not in features.choices}
    automated = [name for name, entry in entries.items() if entry.grants]
    left = [name for name, entry in entries.items() if not (entry.grants or entry.idle)]
    left += [f"{name} ({entry.left})" for name, entry in entries.items() if entry.left]
    chosen = [f"{pick.name}: {', '.join(pick.chosen) or 'not chosen yet'}" for pick in levelling.picks(sheet)]
    pools = ", ".join(_pool(pool) for pool in features.pools.values() if pool.shown)
    notes = {
        "Class": [", ".join(_with_subclass(sheet, one) for one in sheet.classes), *chosen, pools],
        "Automated features": [", ".join(automated)],
        "Left to the table": ["; ".join(left)],
        "Kept by name only": [", ".join(sheet.imported.by_name)] if sheet.imported else [],
        "Other features": [", ".join(name for name, entry in entries.items() if entry.idle)],
    }
    return {heading: list(filter(None, lines)) for heading, lines in notes.items() if any(lines)}


def _improvements(sheet: Figures) -> int:
    return sum(level <= one.level for one in sheet.classes for level in tables().classes[one.name].improvements)


def gains(old: Figures, new: Figures) -> list[str]:
    was, now = old.features, new.features
    lines = [f"Now {title(new)}."] if (old.classes, old.species) != (new.classes, new.species) else []
    if gained := [name for name in now.names if name not in was.names]:
        lines.append(f"Gained: {', '.join(gained)}.")
    if lost := [name for name in was.names if name not in now.names]:
        lines.append(f"No longer has: {', '.join(lost)}.")
    for name, pool in now.pools.items():
        if name in was.pools and pool != was.pools[name]:
            lines.append(f"{_pool(pool)}, from {was.pools[name].size}")
    if old.classes and not new.built and (more := _improvements(new) - _improvements(old)) > 0:
        lines.append(f"Yours to make, with Edit: {counted(more, 'Ability Score Improvement')}.")
    if lines and (waiting := [pick.name for pick in levelling.picks(new) if len(pick.chosen) < pick.most]):
        lines.append(f"To choose, from the menus: {', '.join(waiting)}.")
    return lines
