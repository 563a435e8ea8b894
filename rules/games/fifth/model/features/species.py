"""The species' traits."""

from collections.abc import Iterator

from rules.games.fifth.library.tables import tables
from rules.games.fifth.model.grants import Choice, Feature, Figure, Grant, Holder, Pool, Use, idle, move
from rules.games.fifth.model.powers import Area, Damage, Power
from rules.games.fifth.model.spell import FifthSpell
from rules.model.rule import UP, Add, Allow, Edge, Endure, Immune, Reroll, Resist

_ANCESTRY = "Draconic Ancestry"


def _breath(holder: Holder) -> Iterator[Grant]:
    dice = f"{2 + sum(holder.level >= level for level in (6, 11, 16))}d6"
    for kind, shape, feet, save in (tables().ancestries[dragon] for dragon in holder.picked(_ANCESTRY)):
        power = Power(
            feet=0, area=Area(shape, feet), targets=0, save=save, dc=holder.dc("con"), damage=(Damage(dice, kind),)
        )
        yield Use(move("Breath Weapon", "action", power.but(half=True)).but(uses=1, short_rest=True))


def _legacy(holder: Holder) -> Iterator[Grant]:
    if holder.level >= 3:
        yield FifthSpell(name="Hellish Rebuke", uses=1, level=2)
    if holder.level >= 5:
        yield FifthSpell(name="Darkness", uses=1)


SPECIES = {
    "Darkvision": idle("They see in the dark."),
    "Dwarven Resilience": Feature(
        "They resist poison, and have advantage on saves against it.",
        [
            Resist("damage taken", "poison"),
            Edge("save", UP, when=("against poison",)),
            Edge("save", UP, when=("against Poisoned",), unless=("against poison",)),
        ],
    ),
    "Stonecunning": idle("They know stonework."),
    "Dwarven Combat Training": idle("Axes and hammers."),
    "Tool Proficiency": idle("One craft's tools."),
    "Dwarven Toughness": Feature(
        "1 more hit point a level. Those that you give are taken to have it.",
        lambda holder: [Figure("life", holder.level)],
    ),
    "Fey Ancestry": Feature(
        "Advantage on saves against charm, and Sleep passes them by.",
        [Edge("save", UP, when=("against Charmed",)), Immune("affliction", "Sleep")],
    ),
    "Trance": idle("Four hours' reverie serves for sleep."),
    "Keen Senses": idle("Trained in Perception."),
    "Elf Weapon Training": idle("Swords and bows."),
    "High Elf Cantrip": idle("One wizard's cantrip."),
    "Extra Language": idle("One more language."),
    "Brave": Feature("Advantage on saves against fear.", [Edge("save", UP, when=("against Frightened",))]),
    "Halfling Nimbleness": Feature("They can move through a larger creature's square."),
    "Lucky": Feature("A natural 1 on an attack, a save, initiative or a contest is rolled again.", [Reroll("d20", 1)]),
    "Naturally Stealthy": Feature(
        "On a map they can hide beside a larger ally.", [Allow("hiding", when=("beside a larger ally",))]
    ),
    _ANCESTRY: Feature(
        "A choice of dragon, which gives their breath and what they resist.",
        lambda _: [Choice(_ANCESTRY, list(tables().ancestries))],
    ),
    "Breath Weapon": Feature(
        "An action, once between rests: a cone or a line of 2d6, rising to 5d6, with a save for half.", _breath
    ),
    "Damage Resistance": Feature(
        "They resist their dragon's type of damage.",
        lambda holder: [Resist("damage taken", tables().ancestries[dragon][0]) for dragon in holder.picked(_ANCESTRY)],
    ),
    "Gnome Cunning": Feature(
        "Advantage on Intelligence, Wisdom and Charisma saves against magic.",
        [Edge("save", UP, when=(ability, "magical")) for ability in ("int", "wis", "cha")],
    ),
    "Artificer's Lore": idle("They know devices."),
    "Tinker": idle("They make clockwork toys."),
    "Skill Versatility": idle("Two more skills."),
    "Savage Attacks": Feature(
        "A critical hit in melee rolls one more of the weapon's dice.",
        [Add("critical dice", 1, when=("melee", "weapon"))],
    ),
    "Relentless Endurance": Feature(
        "Once a day, a blow that would drop them but not kill them leaves 1 HP.",
        [Pool("Relentless Endurance", 1), Endure("falling", "Relentless Endurance")],
    ),
    "Menacing": idle("Trained in Intimidation."),
    "Hellish Resistance": Feature("They resist fire.", [Resist("damage taken", "fire")]),
    "Infernal Legacy": Feature(
        "Once a day each: Hellish Rebuke at 2nd level from level 3, and Darkness from 5.", _legacy
    ),
}
