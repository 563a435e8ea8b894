"""The bard, the sorcerer, the warlock and the wizard."""

from collections.abc import Iterator

from rules.games.fifth.library.tables import tables
from rules.games.fifth.model.features.devout import choice_of, recovery
from rules.games.fifth.model.grants import (
    Choice,
    During,
    Feature,
    Figure,
    Grant,
    Holder,
    Inflict,
    Option,
    Pool,
    Regain,
    RegainSlot,
    SpendSlot,
    Surcharge,
    Use,
    idle,
    move,
    stance,
)
from rules.games.fifth.model.powers import Area, Damage, Infliction, Power
from rules.games.fifth.model.spell import FifthSpell
from rules.games.fifth.model.terms import DAMAGE_TYPES, MINUTE, WEAPON_TYPES
from rules.model.rule import (
    DOWN,
    Add,
    AddDamage,
    AddDie,
    Allow,
    AtLeast,
    Edge,
    End,
    Maximise,
    Push,
    Resist,
    Rule,
    Scale,
)

INSPIRATION, POINTS = "Bardic Inspiration", "Sorcery Points"


def _inspiration(holder: Holder) -> Iterator[Grant]:
    die = Infliction(name=f"{INSPIRATION} (d{holder.column('bardic_inspiration_die')})", rounds=10 * MINUTE)
    yield Pool(INSPIRATION, holder.at_least_one("cha"))
    power = Power(feet=60, helpful=True, inflicts=(die,))
    yield Use(move(INSPIRATION, "bonus", power), INSPIRATION, for_another=True, automatic="first")


def _cutting_words(holder: Holder) -> Iterator[Grant]:
    die = AddDie("attack", -holder.column("bardic_inspiration_die"))
    yield Option("ally hit", (die,), INSPIRATION, reaction=True, feet=60, unless=("by one immune to Charmed",))
    yield Option("hit taken", (die,), INSPIRATION, reaction=True, unless=("by one immune to Charmed",))


_COUNTERCHARM = Power(
    feet=30, targets=0, helpful=True, inflicts=(Infliction(name="Countercharm", until="caster's end"),)
)

BARD = {
    INSPIRATION: Feature(
        "A bonus action gives an ally a die, from d6 to d12, which is offered when it could save a miss or a failed "
        "save. There are as many uses a day as their Charisma modifier.",
        _inspiration,
        left="adding it to a check",
    ),
    "Jack of All Trades": Feature(
        "Half their proficiency on initiative, and on untrained grappling, shoving, hiding and escaping.",
        lambda holder: [Add("check", holder.proficiency // 2, unless=("trained",))],
    ),
    "Song of Rest": Feature(
        "In a short rest, each ally's first hit die heals a further die, from d6 to d12.",
        lambda holder: [AddDie("hit die", holder.column("song_of_rest_die"))],
    ),
    "Bonus Proficiencies": idle("Three more skills."),
    "Cutting Words": Feature(
        "A reaction and a use of Bardic Inspiration take its die off an enemy's hit within 60 ft.",
        _cutting_words,
        left="taking it off damage or a check",
    ),
    "Font of Inspiration": Feature(
        "Bardic Inspiration comes back with any rest.",
        lambda holder: [Pool(INSPIRATION, holder.at_least_one("cha"), "short")],
    ),
    "Countercharm": Feature(
        "An action: those named within 30 ft have advantage against charm and fear, until the end of the next turn.",
        [Use(move("Countercharm", "action", _COUNTERCHARM))],
    ),
    "Additional Magical Secrets": idle("Two spells of any class."),
    "Magical Secrets": idle("Spells of any class."),
    "Peerless Skill": idle("They may add Bardic Inspiration to a check of their own."),
    "Superior Inspiration": Feature(
        "With no Bardic Inspiration left, rolling initiative gives one.",
        [Regain("initiative", INSPIRATION, 1, if_empty=True)],
    ),
}


def _font_of_magic(holder: Holder) -> Iterator[Grant]:
    yield Pool(POINTS, holder.column("sorcery_points"))
    yield Use(move("Create a Slot", "bonus"), does=(RegainSlot("use", POINTS, tables().slot_costs),))
    yield Use(move("Convert a Slot", "bonus"), does=(SpendSlot("use", POINTS),))


def _shaping(name: str, cost: int, *rules: Rule, pool: str = POINTS) -> list[Grant]:
    """It is chosen first, and shapes the next spell of that turn."""
    lasting = During(name, [*rules, End("casting"), End("turn end")], "on this turn's next spell")
    return [Use(stance(name, "free"), pool, cost, when=("a spell to come",)), lasting]


def _metamagic(name: str, cost: int, words: str, *rules: Rule) -> Feature:
    return Feature(words, _shaping(name, cost, *rules))


def _elemental_affinity(holder: Holder) -> Iterator[Grant]:
    for dragon in holder.picked("Dragon Ancestor"):
        yield Add("spell damage", holder.modifiers["cha"], once=True, when=(tables().ancestries[dragon][0],))


def _draconic_presence(holder: Holder) -> Iterator[Grant]:
    fear = Infliction(name="Frightened", rounds=MINUTE)
    power = Power(
        feet=0, area=Area("around", 60), targets=0, save="wis", dc=holder.dc("cha"), inflicts=(fear,), once=True
    )
    yield Use(move("Draconic Presence", "action", power.but(concentration=True, rounds=MINUTE)), POINTS, 5)


SORCERER = {
    "Dragon Ancestor": choice_of("Dragon Ancestor", "A choice of dragon, whose type of damage later features use."),
    "Draconic Resilience": Feature(
        "1 more hit point a level, and AC 13 + Dexterity with no armour. Figures that you give are taken to have it.",
        lambda holder: [Figure("life", holder.level), Figure("unarmored ac", 3)],
    ),
    "Font of Magic": Feature(
        "A sorcery point for each level, a day. As a bonus action, Create a Slot buys back a spent one, and Convert a "
        "Slot turns one into points. A tap takes the lowest, and /cast with level any other.",
        _font_of_magic,
        left="more slots than the sheet has",
    ),
    "Metamagic": Feature(
        "A choice of two ways to shape a spell, and more at levels 10 and 17. Each is used just before the spell.",
        lambda holder: [holder.choice("Metamagic", holder.column("metamagic_known"))],
    ),
    "Careful Spell": Feature(
        "1 point: as many allies as their Charisma modifier make the spell's save.",
        lambda holder: _shaping("Careful Spell", 1, Add("friends' saves", holder.at_least_one("cha"))),
    ),
    "Distant Spell": _metamagic(
        "Distant Spell",
        1,
        "1 point: twice the range, or 30 ft for a touch.",
        Scale("spell range", 2),
        AtLeast("spell range", 30, when=("touch",)),
    ),
    "Empowered Spell": Feature(
        "1 point: damage dice below their average are rolled again, up to as many as their Charisma modifier.",
        lambda holder: _shaping("Empowered Spell", 1, Add("spell rerolls", holder.at_least_one("cha"))),
    ),
    "Extended Spell": _metamagic(
        "Extended Spell", 1, "1 point: a spell of a minute or more lasts twice as long.", Scale("spell duration", 2)
    ),
    "Heightened Spell": _metamagic(
        "Heightened Spell", 3, "3 points: the first enemy's save has disadvantage.", Edge("spell save", DOWN)
    ),
    "Quickened Spell": _metamagic(
        "Quickened Spell", 2, "2 points: a spell of one action takes a bonus action.", Allow("bonus casting")
    ),
    "Subtle Spell": Feature("1 point: the spell has no words or gestures, so nobody can counter it."),
    "Twinned Spell": _metamagic(
        "Twinned Spell",
        1,
        "A point for each of its levels, and at least 1: a spell for one target takes a second.",
        Add("spell targets", 1),
        Surcharge("casting", POINTS),
    ),
    "Elemental Affinity": Feature(
        "A spell of their dragon's type adds Charisma to one damage roll.",
        _elemental_affinity,
        left="buying resistance",
    ),
    "Dragon Wings": idle("They fly, as fast as they walk."),
    "Draconic Presence": Feature(
        "5 points and an action: enemies within 60 ft make a Wisdom save, or are Frightened while they concentrate.",
        _draconic_presence,
        left="charming instead, and those who come near later",
    ),
    "Sorcerous Restoration": Feature("A short rest gives back 4 sorcery points.", [Regain("short rest", POINTS, 4)]),
}


def _fiendish_resilience(holder: Holder) -> Iterator[Grant]:
    yield Choice("Fiendish Resilience", [kind.title() for kind in DAMAGE_TYPES])
    for kind in map(str.lower, holder.picked("Fiendish Resilience")):
        yield Resist("damage taken", kind, when=("nonmagical",) if kind in WEAPON_TYPES else ())


def _at_will(spell: str) -> Feature:
    return Feature(f"{spell} at will, for no slot.", [FifthSpell(name=spell, innate=True)])


def _once_a_day(spell: str) -> Feature:
    return Feature(f"{spell} is added to the sheet.", [FifthSpell(name=spell)], left="that it is once a day")


_BLAST = ("Eldritch Blast",)
_HELL = Power(
    spares=("fiend",),
    damage=(Damage("10d10", "psychic"),),
    inflicts=(Infliction(name="Incapacitated", until="caster's end"),),
)

WARLOCK = {
    "Pact Magic": Feature("A few slots, all of one level, which come back with any rest.", [Figure("slots")]),
    "Dark One's Blessing": Feature(
        "Dropping an enemy gives temporary hit points: Charisma + their level.",
        lambda holder: [Add("temporary life", max(1, holder.modifiers["cha"] + holder.level), when=("kill",))],
    ),
    "Eldritch Invocations": Feature(
        "A choice of two invocations, rising to eight. The menu has those that bear on a fight.",
        lambda holder: [holder.choice("Eldritch Invocations", holder.column("invocations_known"))],
    ),
    "Agonizing Blast": Feature(
        "Each beam of Eldritch Blast adds Charisma.",
        lambda holder: [Add("spell damage", holder.modifiers["cha"], when=_BLAST)],
    ),
    "Armor of Shadows": _at_will("Mage Armor"),
    "Eldritch Spear": Feature("Eldritch Blast reaches 300 ft.", [AtLeast("spell range", 300, when=_BLAST)]),
    "Fiendish Vigor": _at_will("False Life"),
    "Repelling Blast": Feature("On a map, each beam of Eldritch Blast pushes 10 ft.", [Push("hit", 10, when=_BLAST)]),
    "Thief of Five Fates": _once_a_day("Bane"),
    "Mire the Mind": _once_a_day("Slow"),
    "Sign of Ill Omen": _once_a_day("Bestow Curse"),
    "Thirsting Blade": Feature("Two attacks an action.", [Figure("attacks", 2)]),
    "Lifedrinker": Feature(
        "A melee weapon's hit adds Charisma, as necrotic damage.",
        lambda holder: [
            AddDamage("damage", ((str(holder.at_least_one("cha")), "necrotic"),), when=("melee", "weapon"))
        ],
    ),
    "Pact Boon": choice_of("Pact Boon", "A choice of blade, chain or tome."),
    "Pact of the Blade": Feature("Their melee weapon is magical.", [Allow("magical weapon", when=("melee weapon",))]),
    "Pact of the Chain": idle("A familiar, which a GM can add to the fight."),
    "Pact of the Tome": idle("Three more cantrips."),
    "Dark One's Own Luck": Feature(
        "Once between rests, a d10 is added to a failed save.",
        [Pool("Dark One's Own Luck", 1, "short"), Option("failed save", (AddDie("save", 10),), "Dark One's Own Luck")],
        left="adding it to a check",
    ),
    "Fiendish Resilience": Feature("A choice of one type of damage to resist.", _fiendish_resilience),
    "Mystic Arcanum": idle("One spell each of 6th to 9th level, once a day. Save each with uses:1."),
    "Hurl Through Hell": Feature(
        "Once a day, a hit deals 10d10 psychic to any but a fiend, and it loses its turns until the end of their next.",
        [Pool("Hurl Through Hell", 1), Option("hit", (Inflict("hit", _HELL),), "Hurl Through Hell")],
        left="that it is gone meanwhile",
    ),
    "Eldritch Master": idle("Once a day, a minute's plea brings back their slots."),
}

_OVERCHANNEL = Maximise("spell damage", when=("of 1st to 5th level",))

WIZARD = {
    "Arcane Recovery": Feature(
        "Short rests bring back spent slots of 5th level or lower, the highest first: half their level in all, a day.",
        lambda holder: recovery("Arcane Recovery", holder),
    ),
    "Evocation Savant": idle("Evocations are cheaper to copy."),
    "Sculpt Spells": Feature(
        "An evocation's area spares allies: one more than the spell's level.",
        [Allow("sparing friends", when=("evocation",))],
    ),
    "Potent Cantrip": Feature(
        "A save against a cantrip still takes half.", [Allow("half on a save", when=("cantrip",))]
    ),
    "Empowered Evocation": Feature(
        "An evocation adds Intelligence to one damage roll.",
        lambda holder: [Add("spell damage", holder.modifiers["int"], once=True, when=("evocation",))],
    ),
    "Overchannel": Feature(
        "Once a day, used just before a spell of 1st to 5th level: its damage dice show their most.",
        [Pool("Overchannel", 1), *_shaping("Overchannel", 1, _OVERCHANNEL, pool="Overchannel")],
        left="further uses, and their harm",
    ),
    "Spell Mastery": idle("A 1st-level and a 2nd-level spell at will. Save each with uses:999."),
    "Signature Spell": idle("Two 3rd-level spells, each once between rests for no slot."),
}
