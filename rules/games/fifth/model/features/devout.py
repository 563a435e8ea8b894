"""The cleric, the druid, the paladin and the ranger."""

from collections.abc import Iterator

from rules.games.fifth.library.tables import tables
from rules.games.fifth.model.effects import SPELLS
from rules.games.fifth.model.grants import (
    UNLIMITED,
    AddPerLevel,
    Choice,
    Cleave,
    During,
    Feature,
    Figure,
    Grant,
    Holder,
    Option,
    Pool,
    RegainSlot,
    Slay,
    StrikeBack,
    Sweep,
    TakeShape,
    Use,
    beforehand,
    idle,
    move,
    stance,
)
from rules.games.fifth.model.powers import Area, Damage, Infliction, Kinds, Power
from rules.games.fifth.model.spell import FifthSpell
from rules.games.fifth.model.terms import CREATURE_TYPES, HIGHEST_SLOT, MINUTE, Ability
from rules.model.rule import DOWN, UP, Add, AddDamage, Allow, Cancel, Edge, End, Forbid, Immune, Maximise, Rule, Scale

CHANNEL = "Channel Divinity"
_MOST_SMITE_DICE = 5
_HIGHEST_RECOVERED = 5


def _always_ready(holder: Holder) -> Iterator[Grant]:
    assert holder.table is not None
    return (FifthSpell(name=name) for name, level in holder.table.spells.items() if level <= holder.level)


def _channel_divinity(holder: Holder) -> Iterator[Grant]:
    yield Pool(CHANNEL, holder.column("channel_divinity_charges") if holder.has("Turn Undead") else 1, "short")


def _turning(name: str, holder: Holder, ability: Ability, only: Kinds) -> Use:
    turned = Infliction(name="Turned", rounds=MINUTE, fragile=True)
    power = Power(
        feet=0, area=Area("around", 30), targets=0, only=only, save="wis", dc=holder.dc(ability), inflicts=(turned,)
    )
    return Use(move(name, "action", power.but(magical=True)), CHANNEL)


def _preserve_life(holder: Holder) -> Iterator[Grant]:
    power = Power(
        feet=30, targets=0, spares=("construct", "undead"), amount=str(5 * holder.level), gives="shared healing"
    )
    yield Use(move("Preserve Life", "action", power.but(helpful=True)), CHANNEL, does=(Scale("life", 0.5),))


def recovery(name: str, holder: Holder) -> Iterator[Grant]:
    yield Pool(name, (holder.level + 1) // 2)
    yield RegainSlot("short rest", name, tuple(range(1, _HIGHEST_RECOVERED + 1)))


CLERIC = {
    "Spellcasting": Feature(
        "Spell slots, by level. Save the spells themselves with /character spell.", [Figure("slots")]
    ),
    "Domain Spells": Feature("The Life domain's spells are added to the sheet.", _always_ready),
    "Bonus Proficiency": idle("Heavy armour."),
    "Disciple of Life": Feature("A healing spell gives 2 + its level more.", [AddPerLevel("healing given", 2)]),
    CHANNEL: Feature(
        "Back with any rest: one use, or for a cleric two from level 6 and three from 18.", _channel_divinity
    ),
    "Turn Undead": Feature(
        "Channel Divinity, as an action: undead within 30 ft make a Wisdom save, or are Turned for a minute. They lose "
        "their turns until they are hurt.",
        lambda holder: [_turning("Turn Undead", holder, "wis", ("undead",))],
        left="where they flee to",
    ),
    "Preserve Life": Feature(
        "Channel Divinity, as an action: five times their level is shared among those within 30 ft, in the order "
        "named, and lifts none above half their hit points.",
        _preserve_life,
    ),
    "Destroy Undead": Feature(
        "Turn Undead destroys those of CR 1/2 or less, rising to CR 4 at level 17.",
        lambda holder: [Slay("affliction", holder.fraction("destroy_undead_cr"), when=("Turn Undead",))],
    ),
    "Blessed Healer": Feature(
        "A spell that heals another heals them too, by 2 + its level.", [AddPerLevel("healing", 2)]
    ),
    "Divine Strike": Feature(
        "Once on each of their turns, a weapon's hit adds 1d8 radiant, or 2d8 from level 14.",
        lambda holder: [
            AddDamage(
                "damage", (("2d8" if holder.level >= 14 else "1d8", "radiant"),), once=True, when=("weapon", "own turn")
            )
        ],
    ),
    "Divine Intervention": Feature("An action calls on their god, who answers on a d100 of their level or less."),
    "Supreme Healing": Feature("Their healing spells' dice show their most.", [Maximise("healing given")]),
}


def _wild_shape(holder: Holder) -> Iterator[Grant]:
    most, may_swim, may_fly = (holder.fraction(f"wild_shape_{name}") for name in ("max_cr", "swim", "fly"))
    beasts = tuple(
        name
        for name, (challenge, swims, flies) in tables().beasts.items()
        if challenge <= most and (may_swim or not swims) and (may_fly or not flies)
    )
    yield Pool("Wild Shape", 2, "short")
    yield Use(move("Wild Shape", "action"), "Wild Shape", does=(TakeShape("use", beasts),), when=("in a fight",))
    yield During("Wild Shape", [Forbid("spell"), End("any time", when=("unconscious",))])


DRUID = {
    "Druidic": idle("The druids' own language."),
    "Wild Shape": Feature(
        "An action, twice between rests: they take a beast's body, AC and attacks, and cast no spells. Damage and "
        "healing go to its hit points, and at 0 they change back, as they do when the fight ends. CR 1/4 at first, CR "
        "1/2 and swimmers from level 4, and CR 1 and fliers from 8.",
        _wild_shape,
    ),
    "Bonus Cantrip": idle("One more cantrip."),
    "Natural Recovery": Feature(
        "Short rests bring back spent slots of 5th level or lower, the highest first: half their level in all, a day.",
        lambda holder: recovery("Natural Recovery", holder),
    ),
    "Land's Stride": Feature("Undergrowth neither slows nor hurts them, and they resist plants that magic moves."),
    "Nature's Ward": Feature(
        "Immune to poison, and to being Poisoned.",
        [Immune("damage taken", "poison"), Immune("affliction", "Poisoned")],
        left="the charms and fear of elementals and fey",
    ),
    "Nature's Sanctuary": Feature("A beast or a plant must make a Wisdom save to attack them."),
    "Beast Spells": Feature("They can cast in a beast's shape.", [Cancel("spell", "Wild Shape")]),
    "Archdruid": Feature("Wild Shape has no limit.", [Pool("Wild Shape", UNLIMITED, "short")]),
}


def _lay_on_hands(holder: Holder) -> Iterator[Grant]:
    touch, size = Power(feet=5, helpful=True, spares=("construct", "undead")), 5 * holder.level
    yield Pool("Lay on Hands", size)
    yield Use(move("Lay on Hands", "action", touch.but(amount=str(size))), "Lay on Hands", by_amount=True)
    yield Use(move("Lay on Hands (cure)", "action", touch.but(cures=("Poisoned", "Diseased"))), "Lay on Hands", 5)


def _divine_smite(_: Holder) -> Iterator[Grant]:
    for slot in range(1, HIGHEST_SLOT + 1):
        count = min(slot + 1, _MOST_SMITE_DICE)
        dice: tuple[Rule, ...] = (
            AddDamage("damage", ((f"{count}d8", "radiant"),), unless=("against fiend", "against undead")),
            AddDamage("damage", ((f"{count + 1}d8", "radiant"),), when=("against fiend",)),
            AddDamage("damage", ((f"{count + 1}d8", "radiant"),), when=("against undead",)),
        )
        yield Option("hit", dice, slot=slot, when=("melee", "weapon"))
    yield from beforehand("Divine Smite")


def _sacred_weapon(holder: Holder) -> Iterator[Grant]:
    bonus = holder.at_least_one("cha")
    rules = [Add("attack", bonus, when=("weapon",)), Allow("magical weapon"), End("any time", when=("unconscious",))]
    yield Use(stance("Sacred Weapon", "action", MINUTE), CHANNEL)
    yield During("Sacred Weapon", rules, f"+{bonus} to hit, and magical")


def _holy_nimbus(_: Holder) -> Iterator[Grant]:
    light = Power(
        feet=0, area=Area("around", 30), targets=0, damage=(Damage("10", "radiant"),), rounds=MINUTE, again="free"
    )
    yield Use(move("Holy Nimbus", "action", light).but(uses=1))


PALADIN = {
    "Divine Sense": idle("They sense celestials, fiends and undead nearby."),
    "Lay on Hands": Feature(
        "An action and a touch heal from a pool of five times their level, or spend 5 of it on a poison or a disease. "
        "A tap heals all that it can; /cast with heal gives an amount.",
        _lay_on_hands,
    ),
    "Divine Smite": Feature(
        "On a melee weapon's hit, a slot adds 2d8 radiant, and 1d8 for each level above 1st, up to 5d8. A fiend or an "
        "undead takes 1d8 more.",
        _divine_smite,
    ),
    "Divine Health": Feature("Immune to disease.", [Immune("affliction", "Diseased")]),
    "Oath Spells": Feature("The Oath of Devotion's spells are added to the sheet.", _always_ready),
    "Sacred Weapon": Feature(
        "Channel Divinity, as an action: for a minute their weapon adds Charisma to hit, and is magical.",
        _sacred_weapon,
    ),
    "Turn the Unholy": Feature(
        "Channel Divinity, as Turn Undead, but against fiends too.",
        lambda holder: [_turning("Turn the Unholy", holder, "cha", ("fiend", "undead"))],
        left="where they flee to",
    ),
    "Aura of Protection": Feature(
        "While conscious, they and allies within 10 ft add their Charisma to saves. It is 30 ft from level 18.",
        lambda holder: [
            Add("save", holder.at_least_one("cha"), feet=holder.column("aura_range"), unless=("given", "unconscious"))
        ],
    ),
    "Aura of Devotion": Feature(
        "Within their aura, they and their allies cannot be Charmed.",
        lambda holder: [Immune("affliction", "Charmed", feet=holder.column("aura_range"), unless=("unconscious",))],
    ),
    "Aura of Courage": Feature(
        "Within their aura, they and their allies cannot be Frightened.",
        lambda holder: [Immune("affliction", "Frightened", feet=holder.column("aura_range"), unless=("unconscious",))],
    ),
    "Improved Divine Smite": Feature(
        "Every melee weapon's hit adds 1d8 radiant.",
        [AddDamage("damage", (("1d8", "radiant"),), when=("melee", "weapon"))],
    ),
    "Cleansing Touch": Feature("An action and a touch end a spell, as often a day as their Charisma modifier."),
    "Purity of Spirit": Feature(
        "Always under Protection from Evil and Good.",
        SPELLS["Protection from Evil and Good"].rules,
        left="those creatures' charms and fear",
    ),
    "Holy Nimbus": Feature(
        "An action, once a day: for a minute, each turn's free use of it deals 10 radiant to enemies within 30 ft.",
        _holy_nimbus,
        left="advantage against the spells of fiends and undead",
    ),
}


def _foe_slayer(holder: Holder) -> Iterator[Grant]:
    yield Choice("Foe Slayer", [kind.title() for kind in CREATURE_TYPES], holder.column("favored_enemies"))
    for kind in holder.picked("Foe Slayer") if holder.modifiers["wis"] > 0 else ():
        yield AddDamage("damage", ((str(holder.modifiers["wis"]), None),), once=True, when=(f"against {kind.lower()}",))


def choice_of(name: str, words: str) -> Feature:
    return Feature(words, lambda holder: [holder.choice(name)])


RANGER = {
    "Favored Enemy": idle("They track and recall some kinds of creature well."),
    "Natural Explorer": idle("They travel well in some kinds of country."),
    "Primeval Awareness": idle("A slot senses strange creatures for miles around."),
    "Hunter's Prey": choice_of("Hunter's Prey", "A choice of Colossus Slayer, Giant Killer or Horde Breaker."),
    "Colossus Slayer": Feature(
        "Once a turn, a weapon's hit on a wounded target adds 1d8.",
        [AddDamage("damage", (("1d8", None),), once=True, when=("weapon", "target wounded"))],
    ),
    "Giant Killer": Feature(
        "A reaction, when a Large or larger creature attacks from within 5 ft: one attack back.",
        [Option("attack taken", (StrikeBack("use"),), reaction=True, when=("close", "by a large creature"))],
    ),
    "Horde Breaker": Feature(
        "Once a turn, an attack is followed by one on another enemy within 5 ft of its target, or with no map on any.",
        [Cleave("attack", once=True)],
    ),
    "Defensive Tactics": choice_of(
        "Defensive Tactics", "A choice of Escape the Horde, Multiattack Defense or Steel Will."
    ),
    "Escape the Horde": Feature(
        "Opportunity attacks on them have disadvantage.", [Edge("attacked", DOWN, when=("opportunity",))]
    ),
    "Multiattack Defense": Feature("+4 AC against the rest of a turn's attacks by a creature that has hit them."),
    "Steel Will": Feature("Advantage on saves against fear.", [Edge("save", UP, when=("against Frightened",))]),
    "Hide in Plain Sight": idle("A minute's camouflage gives +10 to Stealth, while they keep still."),
    "Multiattack": choice_of("Multiattack", "A ranger's choice of Volley or Whirlwind Attack."),
    "Volley": Feature(
        "An action: one shot at their target, and at each enemy within 10 ft of it. With no map it is two enemies.",
        [Use(move("Volley", "action"), does=(Sweep("use", 10, melee=False),), when=("in a fight",))],
    ),
    "Whirlwind Attack": Feature(
        "An action: one melee attack on each enemy within 5 ft. With no map it is two enemies.",
        [Use(move("Whirlwind Attack", "action"), does=(Sweep("use", 5, melee=True),), when=("in a fight",))],
    ),
    "Vanish": Feature("Hide as a bonus action.", [Allow("bonus hide")]),
    "Superior Hunter's Defense": choice_of(
        "Superior Hunter's Defense", "A choice of Evasion, Stand Against the Tide or Uncanny Dodge."
    ),
    "Stand Against the Tide": Feature("A reaction turns a melee attack that missed them on another creature."),
    "Feral Senses": Feature("Attacks on those whom they cannot see have no disadvantage.", [Allow("unseen target")]),
    "Foe Slayer": Feature(
        "Once a turn, a hit on a favored enemy adds Wisdom to its damage.", _foe_slayer, left="adding it to hit instead"
    ),
}
