"""The barbarian, the fighter, the monk and the rogue, and the fighting styles."""

from collections.abc import Iterator

from rules.games.fifth.model.grants import (
    EXPERTISE,
    UNLIMITED,
    Choice,
    During,
    Empower,
    Feature,
    Figure,
    Gain,
    Grant,
    Holder,
    Inflict,
    Option,
    Pool,
    Reduce,
    Regain,
    StrikeBack,
    Succeed,
    Use,
    beforehand,
    idle,
    move,
    stance,
)
from rules.games.fifth.model.powers import Damage, Infliction, Power
from rules.games.fifth.model.spell import FifthSpell, Range
from rules.games.fifth.model.terms import DAMAGE_TYPES, MINUTE, SKILLS, WEAPON_TYPES
from rules.model.rule import (
    DOWN,
    UP,
    Add,
    AddDamage,
    Allow,
    AtLeast,
    AtMost,
    Cancel,
    Edge,
    End,
    Endure,
    Forbid,
    Heal,
    Immune,
    Push,
    Reroll,
    Resist,
    Scale,
)


def _rage(holder: Holder) -> Iterator[Grant]:
    bonus = holder.column("rage_damage_bonus")
    rules = [
        Add("damage", bonus, when=("melee", "strength")),
        *(Resist("damage taken", kind) for kind in WEAPON_TYPES),
        Edge("save", UP, when=("str",)),
        Edge("check", UP, when=("str",)),
        Forbid("spell"),
        Forbid("concentration"),
        End("any time", when=("unconscious",)),
        End("turn end", unless=("fought",)),
    ]
    yield Pool("Rage", holder.column("rage_count"))
    yield Use(stance("Rage", "bonus", MINUTE), "Rage", offered="button", automatic="first")
    yield During("Rage", rules, f"+{bonus} melee damage, and resists weapons")


def _frenzy(_: Holder) -> Iterator[Grant]:
    both = Infliction(name="Rage", rounds=MINUTE), Infliction(name="Frenzy", tied="Rage")
    yield Use(move("Frenzy", "bonus", Power(feet=0, helpful=True, inflicts=both)), "Rage")
    exhaustion = Inflict("any time", Power(inflicts=(Infliction(name="Exhaustion"),)), when=("ending",))
    rules = [Allow("bonus attack", when=("melee weapon",)), exhaustion, End("any time", when=("fight over",))]
    yield During("Frenzy", rules, "a melee attack as a bonus action")


def _intimidating_presence(holder: Holder) -> Iterator[Grant]:
    fear = Infliction(name="Frightened", until="caster's end")
    power = Power(feet=30, save="wis", dc=holder.dc("cha"), inflicts=(fear,), once=True)
    yield Use(move("Intimidating Presence", "action", power))


def _unarmored_defense(holder: Holder) -> Iterator[Grant]:
    yield Figure("unarmored ac", holder.modifiers["con" if holder.has("Rage") else "wis"])


def _extra_attack(holder: Holder) -> Iterator[Grant]:
    assert holder.table is not None
    yield Figure("attacks", 1 + (holder.column("extra_attacks") if "extra_attacks" in holder.table.columns else 1))


BARBARIAN = {
    "Rage": Feature(
        "A bonus action, for a minute: more damage with Strength in melee, resistance to bludgeoning, piercing and "
        "slashing, advantage on Strength checks and saves, and no spells. It ends if they fall, or end a turn without "
        "having attacked or been hurt since their last.",
        _rage,
    ),
    "Unarmored Defense": Feature(
        "With no armour, AC adds a barbarian's Constitution or a monk's Wisdom. An AC that you give has it already.",
        _unarmored_defense,
    ),
    "Reckless Attack": Feature(
        "Before the turn's first attack: advantage on its melee attacks with Strength, and attackers have advantage "
        "until the next turn.",
        [
            Use(
                stance("Reckless Attack", "free"),
                when=("yet to attack",),
                offered="button",
                automatic="first",
                rash=True,
            )
        ],
    ),
    "Danger Sense": Feature(
        "Advantage on Dexterity saves, unless Blinded, Deafened or incapacitated.",
        [Edge("save", UP, when=("dex",), unless=("Blinded", "Deafened", "incapacitated"))],
    ),
    "Frenzy": Feature(
        "A Rage in which each later turn has a melee attack as its bonus action. Its end gives a level of Exhaustion.",
        _frenzy,
    ),
    "Extra Attack": Feature("Two attacks an action. A fighter has three at level 11, and four at 20.", _extra_attack),
    "Fast Movement": Feature("10 ft more speed.", [Figure("speed", 10)]),
    "Mindless Rage": Feature(
        "In a Rage they cannot be Charmed or Frightened.",
        [During("Rage", [Immune("affliction", "Charmed"), Immune("affliction", "Frightened")])],
        left="setting aside either that came before the Rage",
    ),
    "Feral Instinct": Feature("Advantage on initiative.", [Edge("initiative", UP)], left="raging when surprised"),
    "Brutal Critical": Feature(
        "A critical hit in melee rolls one more of the weapon's dice, two from level 13, and three from 17.",
        lambda holder: [Add("critical dice", holder.column("brutal_critical_dice"), when=("melee", "weapon"))],
    ),
    "Intimidating Presence": Feature(
        "An action: one creature within 30 ft makes a Wisdom save, or is Frightened until the end of their next turn.",
        _intimidating_presence,
    ),
    "Relentless Rage": Feature(
        "Dropped in a Rage, they keep 1 HP on a DC 10 Constitution save. Each try adds 5 to the DC until they rest.",
        [
            Pool("Relentless Rage", UNLIMITED, "short", shown=False),
            During("Rage", [Endure("falling", "Relentless Rage", dc=10, rises=5)]),
        ],
    ),
    "Retaliation": Feature(
        "A reaction, when an attack from within 5 ft hurts them: one melee attack back.",
        [Option("attack taken", (StrikeBack("use"),), reaction=True, when=("close", "hurt"))],
    ),
    "Persistent Rage": Feature("A Rage no longer ends for want of fighting.", [Cancel("turn end", "Rage")]),
    "Indomitable Might": Feature(
        "A Strength check comes to at least the score itself, for grappling, shoving and escaping.",
        [AtLeast("check", 0, plus="strength", when=("str",))],
        left="a /check",
    ),
    "Primal Champion": Feature(
        "Strength and Constitution rise by 4. Scores that you give are taken to have it.",
        [Figure("strength", 4), Figure("constitution", 4)],
    ),
}

STYLES = {
    "Fighting Style": Feature("A choice of one style.", lambda holder: [holder.choice("Fighting Style")]),
    "Additional Fighting Style": Feature("A second style.", lambda holder: [holder.choice("Fighting Style")]),
    "Archery": Feature("+2 to hit with ranged weapons.", [Add("weapon bonus", 2, when=("ranged weapon",))]),
    "Defense": Feature("+1 AC in armour. An AC that you give is taken to have it.", [Figure("ac", 1)]),
    "Dueling": Feature(
        "+2 damage with a one-handed melee weapon. It rules out a second weapon in the other hand.",
        [Add("weapon damage", 2, when=("one-handed",)), Forbid("bonus attack", when=("off hand",))],
    ),
    "Great Weapon Fighting": Feature(
        "A two-handed melee weapon's damage dice are rolled again on a 1 or a 2.",
        [Reroll("damage", 2, when=("melee", "two-handed"))],
        left="a versatile weapon in both hands",
    ),
    "Protection": Feature(
        "A reaction, with a shield: an attack on an ally within 5 ft has disadvantage. It is offered on a hit.",
        [Option("ally hit", (Edge("attack", DOWN),), reaction=True, feet=5, unless=("disadvantage",))],
    ),
    "Two-Weapon Fighting": Feature("The second weapon's damage adds its modifier.", [Allow("off-hand modifier")]),
}


def _second_wind(holder: Holder) -> Iterator[Grant]:
    heal = f"1d10+{holder.level}"
    yield Use(FifthSpell(name="Second Wind", heal=heal, uses=1, takes="bonus", range=Range(0), short_rest=True))


def _half_proficiency(holder: Holder) -> Iterator[Grant]:
    for ability in ("str", "dex", "con"):
        yield Add("check", (holder.proficiency + 1) // 2, when=(ability,), unless=("trained",))


FIGHTER = {
    "Second Wind": Feature("A bonus action, once between rests: heals 1d10 + their level.", _second_wind),
    "Action Surge": Feature(
        "One more action this turn, once between rests, or twice from level 17.",
        lambda holder: [
            Pool("Action Surge", holder.column("action_surges"), "short"),
            Use(
                move("Action Surge", "free"),
                "Action Surge",
                does=(Gain("use", "action"),),
                offered="button",
                automatic="last",
            ),
        ],
    ),
    "Improved Critical": Feature(
        "A weapon's 19 is a critical hit too.", [AtMost("critical roll", 19, when=("weapon",))]
    ),
    "Remarkable Athlete": Feature(
        "Half their proficiency, rounded up, on initiative and on untrained grappling, shoving, hiding and escaping.",
        _half_proficiency,
    ),
    "Indomitable": Feature(
        "A failed save is rolled again: once a day, twice from level 13, and three times from 17.",
        lambda holder: [
            Pool("Indomitable", holder.column("indomitable_uses")),
            Option("failed save", (Reroll("save"),), "Indomitable"),
        ],
    ),
    "Superior Critical": Feature(
        "A weapon's 18 is a critical hit too.", [AtMost("critical roll", 18, when=("weapon",))]
    ),
    "Survivor": Feature(
        "With half their hit points or fewer, they regain 5 + Constitution as each turn starts.",
        lambda holder: [Heal("turn start", 5 + holder.modifiers["con"], when=("standing", "bloodied"))],
    ),
}


def _open_hand(holder: Holder) -> Iterator[Grant]:
    dc = holder.dc("wis")
    trip = Power(save="dex", dc=dc, inflicts=(Infliction(name="Prone"),))
    stagger = Power(inflicts=(Infliction(name="Staggered", until="caster's end"),))
    yield Option("hit", (Inflict("hit", trip),), when=("flurry",), note="knock Prone")
    yield Option("hit", (Inflict("hit", stagger),), when=("flurry",), note="no reactions")
    shove = Inflict("hit", Power(save="str", dc=dc)), Push("hit", 15)
    yield Option("hit", shove, when=("flurry", "on a map"), note="push 15 ft")


def _stunning_strike(holder: Holder) -> Iterator[Grant]:
    stun = Power(save="con", dc=holder.dc("wis"), inflicts=(Infliction(name="Stunned", until="caster's end"),))
    yield Option("hit", (Inflict("hit", stun),), "Ki", when=("melee", "weapon"))
    yield from beforehand("Stunning Strike")


def _quivering_palm(holder: Holder) -> Iterator[Grant]:
    tremors = Power(inflicts=(Infliction(name="Quivering Palm"),))
    yield Option("hit", (Inflict("hit", tremors),), "Ki", 3, when=("unarmed",))
    ending = Power(
        needs="Quivering Palm",
        cures=("Quivering Palm",),
        save="con",
        dc=holder.dc("wis"),
        damage=(Damage("10d10", "necrotic"),),
        regardless=True,
        also="drop",
    )
    yield Use(move("Quivering Palm", "action", ending))


def _step_of_the_wind(_: Holder) -> Iterator[Grant]:
    for way in ("dash", "disengage"):
        spell = move(f"Step of the Wind ({way.title()})", "bonus")
        yield Use(spell, "Ki", does=(Gain("use", way),), when=("on a map",))


def _diamond_soul(holder: Holder) -> Iterator[Grant]:
    yield Add("save", holder.proficiency, unless=("trained",))
    yield Option("failed save", (Reroll("save"),), "Ki")


def _wholeness_of_body(holder: Holder) -> Iterator[Grant]:
    power = Power(feet=0, helpful=True, amount=str(3 * holder.level))
    yield Use(move("Wholeness of Body", "action", power).but(uses=1))


MONK = {
    "Martial Arts": Feature(
        "Unarmed strikes and monk weapons may use Dexterity, and a die that grows from d4 to d10. After attacking with "
        "one, an unarmed strike is a bonus action.",
        lambda holder: [
            Empower("weapon damage", holder.column("martial_arts_die"), when=("monk",)),
            Allow("bonus attack", when=("unarmed", "after a monk weapon")),
        ],
    ),
    "Ki": Feature(
        "A point for each level, back with any rest. Its saves are against 8 + proficiency + Wisdom.",
        lambda holder: [Pool("Ki", holder.column("ki_points"), "short")],
    ),
    "Flurry of Blows": Feature(
        "1 ki and a bonus action, after the attack action: two unarmed strikes.",
        [
            Use(
                move("Flurry of Blows", "bonus"),
                "Ki",
                does=(Gain("use", "unarmed strike", 2),),
                when=("attacked",),
                offered="button",
                automatic="last",
            )
        ],
    ),
    "Patient Defense": Feature(
        "1 ki: Dodge as a bonus action.", [Use(move("Patient Defense", "bonus"), "Ki", does=(Gain("use", "dodge"),))]
    ),
    "Step of the Wind": Feature("1 ki: Dash or Disengage as a bonus action.", _step_of_the_wind),
    "Unarmored Movement": Feature(
        "From 10 to 30 ft more speed.", lambda holder: [Figure("speed", holder.column("unarmored_movement"))]
    ),
    "Deflect Missiles": Feature(
        "A reaction: a ranged weapon's hit does 1d10 + Dexterity + their level less.",
        lambda holder: [
            Option(
                "hit taken",
                (Reduce("damage taken", f"1d10{holder.modifiers['dex'] + holder.level:+}"),),
                reaction=True,
                when=("weapon",),
                unless=("melee",),
            )
        ],
        left="throwing it back",
    ),
    "Open Hand Technique": Feature(
        "A hit in a Flurry of Blows may knock Prone (Dexterity save), push 15 ft (Strength save), or stop reactions.",
        _open_hand,
    ),
    "Slow Fall": idle("A reaction takes five times their level off a fall's damage."),
    "Stunning Strike": Feature(
        "1 ki, on a melee hit: a Constitution save, or Stunned until the end of the monk's next turn.", _stunning_strike
    ),
    "Ki Empowered Strikes": Feature("Unarmed strikes are magical.", [Allow("magical weapon", when=("unarmed",))]),
    "Wholeness of Body": Feature("An action, once a day: heals three times their level.", _wholeness_of_body),
    "Evasion": Feature("A Dexterity save for half damage gives none, and failing it gives half.", [Allow("evasion")]),
    "Stillness of Mind": Feature(
        "An action: no longer Charmed, or no longer Frightened.",
        [Use(move("Stillness of Mind", "action", Power(feet=0, helpful=True, cures=("Charmed", "Frightened"))))],
    ),
    "Purity of Body": Feature(
        "Immune to poison, and to being Poisoned.", [Immune("damage taken", "poison"), Immune("affliction", "Poisoned")]
    ),
    "Tranquility": Feature("Each day begins under the spell Sanctuary."),
    "Tongue of the Sun and Moon": idle("They understand all speech, and are understood."),
    "Diamond Soul": Feature("Proficient in every save, and for 1 ki a failed one is rolled again.", _diamond_soul),
    "Timeless Body": idle("Age hardly touches them."),
    "Quivering Palm": Feature(
        "3 ki, on an unarmed hit. A later action drops that creature to 0 HP, or on a Constitution save does 10d10.",
        _quivering_palm,
    ),
    "Empty Body": Feature(
        "4 ki and an action: for a minute they are Invisible, and resist all damage but force.",
        [
            Use(stance("Empty Body", "action", MINUTE, "Invisible"), "Ki", 4),
            During(
                "Empty Body",
                [Resist("damage taken", kind) for kind in DAMAGE_TYPES if kind != "force"],
                "resists all but force",
            ),
        ],
    ),
    "Perfect Self": Feature("With no ki, rolling initiative gives 4.", [Regain("initiative", "Ki", 4, if_empty=True)]),
}


def _sneak_attack(holder: Holder) -> Iterator[Grant]:
    dice = ((f"{holder.column('sneak_attack_dice')}d6", None),)
    yield AddDamage("damage", dice, once=True, when=("finesse or ranged", "advantage"))
    yield AddDamage(
        "damage", dice, once=True, when=("finesse or ranged", "ally adjacent"), unless=("advantage", "disadvantage")
    )


def _expertise(holder: Holder) -> Iterator[Grant]:
    again = 6 if holder.has("Sneak Attack") else 10  # a rogue's level, or a bard's
    yield Choice(EXPERTISE, [skill.capitalize() for skill in SKILLS], 4 if holder.level >= again else 2)


ROGUE = {
    EXPERTISE: Feature(
        "Twice their proficiency in two skills, and later in four. A whole bonus that you give is taken to have it.",
        _expertise,
    ),
    "Sneak Attack": Feature(
        "Once a turn, a finesse or ranged weapon adds a d6 for every two levels: with advantage, or with an ally "
        "adjacent to the target and no disadvantage.",
        _sneak_attack,
    ),
    "Thieves' Cant": idle("A secret way of speaking."),
    "Cunning Action": Feature(
        "Dash, Disengage or Hide as a bonus action.",
        [Allow("bonus dash"), Allow("bonus disengage"), Allow("bonus hide")],
    ),
    "Fast Hands": idle("A bonus action picks a pocket or a lock, or uses an object."),
    "Second-Story Work": idle("They climb at full speed, and jump further."),
    "Uncanny Dodge": Feature(
        "A reaction: a hit from an attacker whom they can see does half its damage.",
        [Option("hit taken", (Scale("damage taken", 0.5),), reaction=True, unless=("unseen", "Blinded"))],
    ),
    "Supreme Sneak": Feature(
        "Advantage on hiding, having moved no more than half their speed.",
        [Edge("check", UP, when=("stealth", "slow"))],
    ),
    "Reliable Talent": Feature(
        "In a trained skill the d20 counts as at least 10, for grappling, shoving, hiding and escaping.",
        [AtLeast("check die", 10, when=("trained",))],
        left="a /check",
    ),
    "Use Magic Device": idle("Any magic item works for them."),
    "Blindsense": idle("They know where anything unseen within 10 ft is."),
    "Slippery Mind": Feature(
        "Proficient in Wisdom saves.",
        lambda holder: [Add("save", holder.proficiency, when=("wis",), unless=("trained",))],
    ),
    "Thief's Reflexes": Feature("A second turn in the first round, 10 lower in the order."),
    "Elusive": Feature(
        "No attack has advantage against them, unless they are incapacitated.",
        [Forbid("advantage against", unless=("incapacitated",))],
    ),
    "Stroke of Luck": Feature(
        "Once between rests, a miss becomes a hit.",
        [Pool("Stroke of Luck", 1, "short"), Option("miss", (Succeed("attack"),), "Stroke of Luck")],
        left="a failed check",
    ),
}
