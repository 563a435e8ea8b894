"""A card follows from an encounter alone, so these put one straight into the state that a test is about."""


def with_table(encounter, **changes):
    return encounter.but(table=encounter.table.but(**changes))


def with_fight(encounter, **changes):
    return encounter.but(fight=encounter.fight.but(**changes))


def with_fighter(encounter, name, /, **changes):
    return with_fight(
        encounter, fighters=tuple(f.but(**changes) if f.name == name else f for f in encounter.fight.fighters)
    )


def named(seen, name):
    return next(fighter for fighter in seen.fighters if fighter.name == name)


def labels(rows):
    return [control.label for row in rows for control in row]


def options_of(rows, label):
    """The labels in the menu whose own starts so."""
    [menu] = [control for row in rows for control in row if control.options and control.label.startswith(label)]
    return [option[0] for option in menu.options]
