"""The menus that give a sheet its class, level and species, and those that make its choices."""

from rules.campaign.collection import digest
from rules.embeds.cards import Card
from rules.embeds.control import MENU_OPTIONS, Control
from rules.model.sheet import Sheet
from rules.model.training import Classed, Curriculum, Pick, Training

NEW = "new"  # in place of a sheet, for one who is yet to be made


def packed(whose: str, training: Training) -> str:
    return "|".join([whose, *(str(part or "") for part in training)])


def unpacked(argument: str) -> tuple[str, Training]:
    whose, classes, level, species = argument.split("|")
    return whose, Training(classes or None, int(level) if level else None, species or None)


def class_menus(curriculum: Curriculum, whose: str, shown: Training, kept: Training) -> list[list[Control]]:
    """Each option asks for what is `kept`, and one thing more."""
    classes = [(name, kept._replace(classes=name), about) for name, about in curriculum.classes]
    levels = [(f"Level {n}", kept._replace(level=n), "") for n in range(1, curriculum.highest_level + 1)]
    species = [(name, kept._replace(species=name), "") for name in curriculum.species]
    menus = (
        ("Class", shown.classes, classes),
        ("Level", shown.level, levels),
        ("Species", shown.species, species),
    )
    return [
        [
            Control(
                f"{title}: {value}" if value else f"Pick a {title.lower()}",
                "train",
                title,
                options=tuple((label, packed(whose, asked), about) for label, asked, about in options[:MENU_OPTIONS]),
            )
        ]
        for title, value, options in menus
    ]


def new_character_card(curriculum: Curriculum, training: Training) -> Card:
    rows = class_menus(curriculum, NEW, training, training)
    if training.classes is None:
        return Card(content="Pick a class. The character comes with scores, gear and spells.", controls=rows)
    who = " ".join(filter(None, [f"level {training.level or 1}", training.species, training.classes]))
    done = Control("Name them and join", "form", f"classed {packed(NEW, training)}", "✏️", "success")
    return Card(content=f"A {who}. Change anything, or carry on.", controls=[*rows, [done]])


def class_button(sheet: Sheet) -> list[Control]:
    if not (isinstance(sheet, Classed) and (training := sheet.training())):
        return []
    return [Control("Class and level" if training.classes else "Choose a class", "classes", digest(sheet.name), "🎓")]


def _pick_menu(sheet: Sheet, pick: Pick) -> Control:
    whose = digest(sheet.name)
    options = tuple((name, f"{whose}|{pick.name}|{name}", about) for name, about in pick.options[:MENU_OPTIONS])
    label = f"{pick.name}: {', '.join(pick.chosen) or (f'pick {pick.most}' if pick.most > 1 else 'pick one')}"
    return Control(label, "choose", pick.name, options=options, most=pick.most)


def pick_menus(sheet: Sheet, room: int, first: str = "") -> list[list[Control]]:
    """Those still to be made come first. If there are more than `room`, the last menu brings up any of the rest."""
    if not isinstance(sheet, Classed) or room < 1:
        return []
    picks = sorted(sheet.picks(), key=lambda pick: (pick.name != first, len(pick.chosen) >= pick.most))
    if len(picks) <= room:
        return [[_pick_menu(sheet, pick)] for pick in picks]
    rest = tuple((p.name, f"{digest(sheet.name)}|{p.name}|", ", ".join(p.chosen)) for p in picks[room - 1 :])
    return [
        *([_pick_menu(sheet, pick)] for pick in picks[: room - 1]),
        [Control("Other choices", "choose", options=rest)],
    ]
