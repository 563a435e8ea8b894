"""Each sentence that an action may have, and the figures that it comes to."""

import pytest

from rules import limits
from rules.dice import RandomDice
from rules.files.sheet_files import read_sheets, write_json
from rules.games.fifth.model.describing import multiattack_words
from rules.games.fifth.model.powers import Area, Damage, Infliction
from rules.games.fifth.stat_blocks.sentences.actions import read_attack, read_power
from rules.games.fifth.stat_blocks.sentences.block import Block, Passage, read_block

FIRE, BURNS = "7 (2d6) fire damage", (Damage("2d6", "fire"),)
CUT = "Hit: 5 (1d6 + 2) slashing damage"
CLAW = f"Melee Weapon Attack: +4 to hit, reach 5 ft., one target. {CUT}."
MUST = "must succeed on a DC 12 Wisdom saving throw"
SAVE = "Wisdom Saving Throw: DC 12, one creature within 30 feet. Failure:"
HOWL = f"{SAVE} {FIRE}."
REPEATS = "The target can repeat the saving throw at the end of each of its turns"
EACH_TURN = "at the start of each of its turns"


def effect(name, **terms):
    return Infliction(name=name, **terms)


def some_of(record, figures):
    return {field: getattr(record, field) for field in figures}


def short(value):
    return value[-60:] if isinstance(value, str) else ""


def read(*passages):
    """The sheet, and how far each passage that is not wholly automated is. Each is 'section | heading | text'."""
    block = Block(name="Thing", ac=10, hp=10, passages=tuple(Passage(*each.split(" | ")) for each in passages))
    sheet = read_block(block).sheet
    return sheet, {feature.name: feature.automated for feature in sheet.monster.features}


POISONED, PRONE = effect("Poisoned"), effect("Prone")
A_MINUTE = effect("Poisoned", rounds=10)


@pytest.mark.parametrize(
    ("failure", "inflicts", "whole"),
    [
        ("be poisoned for 1 round.", [effect("Poisoned", rounds=1)], True),
        ("be poisoned for 999 rounds.", [effect("Poisoned", rounds=999)], True),
        ("be poisoned for a day.", [POISONED], True),
        ("be poisoned until the start of the thing's next turn.", [effect("Poisoned", rounds=1, until="caster")], True),
        (
            "be blinded until the end of the thing's next turn.",
            [effect("Blinded", rounds=1, until="caster's end")],
            True,
        ),
        ("be poisoned. This effect lasts for 1 minute.", [A_MINUTE], True),
        ("be poisoned and blinded for 1 minute.", [A_MINUTE, effect("Blinded", tied="Poisoned")], True),
        ("fall unconscious and be poisoned for 1 minute.", [effect("Unconscious", rounds=10), A_MINUTE], True),
        ("fall prone and be poisoned for 1 minute.", [PRONE, A_MINUTE], True),
        ("be poisoned until it takes damage.", [effect("Poisoned", fragile=True)], True),
        ("be poisoned until a friend sings.", [POISONED], False),
        ("be poisoned and begins to turn to stone.", [POISONED], True),
        ("gain one level of exhaustion.", [effect("Exhaustion")], True),
        ("be cursed with bad luck.", [effect("Cursed")], False),
        ("contract a disease.", [effect("Diseased")], False),
        ("fall prone, be poisoned, and can't regain hit points.", [PRONE, effect("Poisoned", festers=True)], True),
        (f"be poisoned and take {FIRE} {EACH_TURN}.", [effect("Poisoned", damage=BURNS)], True),
        (f"be poisoned, and {EACH_TURN}, it takes {FIRE}.", [effect("Poisoned", damage=BURNS)], True),
        (f"lose 3 (1d6) hit points {EACH_TURN} due to a wound.", [effect("Wound", damage=(Damage("1d6"),))], True),
        ("be giddy for 1 minute.", [effect("Howl", rounds=10)], False),
        ("its speed is halved.", [effect("Howl")], False),
        ("be poisoned, the thing laughs, and it is blinded.", [POISONED], False),
        ("be poisoned, the thing laughs, and the target is blinded.", [POISONED, effect("Blinded")], False),
        ("be poisoned, and the thing laughs if it can.", [POISONED], False),
        ("be poisoned. After 1 minute, it succeeds automatically.", [POISONED], False),
        ("be poisoned and unable to speak.", [POISONED], False),
        ("be pushed up to 10 feet away and knocked prone.", [PRONE], False),
        ("be pushed up to 10 feet away if it is wet and knocked prone.", [], False),
        (
            f"be poisoned. {REPEATS}. After 1 minute, it succeeds automatically.",
            [A_MINUTE.but(repeat=True)],
            True,
        ),
        (f"be poisoned. {REPEATS}.", [effect("Poisoned", repeat=True)], True),
        (f"be poisoned. {REPEATS}, with advantage in the dark.", [effect("Poisoned", repeat=True)], False),
        (f"fall prone. {REPEATS}.", [PRONE], False),
        ("be poisoned. The target wakes up if it takes damage.", [effect("Poisoned", fragile=True)], True),
        ("be poisoned. As an action, it can make a DC 13 Strength check.", [effect("Poisoned", escape=13)], True),
        ("be poisoned. While poisoned, it is blinded.", [POISONED, effect("Blinded", tied="Poisoned")], True),
        (f"be poisoned. Until the poison ends, it takes {FIRE} {EACH_TURN}.", [POISONED.but(damage=BURNS)], True),
        (f"be poisoned. While poisoned, it takes {FIRE}.", [POISONED], False),
        ("be poisoned. While charmed, it is blinded.", [POISONED], False),
        (
            f"be poisoned, can't regain hit points, and take {FIRE} {EACH_TURN}. {REPEATS}. "
            "While poisoned, it is blinded.",
            [effect("Poisoned", festers=True, damage=BURNS, repeat=True), effect("Blinded", tied="Poisoned")],
            True,
        ),
        (
            f"be poisoned. While poisoned, it is blinded and takes {FIRE} {EACH_TURN}.",
            [effect("Poisoned", damage=BURNS), effect("Blinded", tied="Poisoned")],
            True,
        ),
        *(
            (f"be poisoned. {by} it is {also}.", [POISONED, effect("Stunned", tied="Poisoned", margin=5)], whole)
            for by, also, whole in (
                ("If the saving throw fails by 5 or more,", "also stunned while poisoned in this way", True),
                ("Failure by 5 or More:", "poisoned and stunned", False),
            )
        ),
        (f"take {FIRE}. If the saving throw fails by 5 or more, it is stunned.", [], False),
        (
            "be restrained. It repeats the save at the end of its next turn. On a failure, it is petrified.",
            [effect("Restrained", repeat=True, worsens="Petrified")],
            True,
        ),
        ("be poisoned. On a failure, it is blinded.", [POISONED], False),
        (f"be poisoned. It {MUST} or be blinded. Success: Half damage.", [POISONED], False),
    ],
    ids=short,
)
def test_what_a_failed_save_leaves(failure, inflicts, whole):
    power = read_power("Howl", f"One creature within 30 feet {MUST} or {failure}")
    assert (list(power.inflicts), power.automated == "wholly") == (inflicts, whole)


WHOLLY, PARTLY = {"automated": "wholly"}, {"automated": "partly"}
OR_BURN = f"{MUST} or take {FIRE}."
IF_IT_IS = "The thing glares within 30 feet. If the target is"
HEALS = "regains 9 (2d8) hit points"


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        (f"{SAVE} The target drops to 0 hit points.", {"also": "drop"} | WHOLLY),
        (f"{SAVE} Its hit point maximum decreases by an amount equal to the damage taken.", {"also": "drain"} | WHOLLY),
        (f"{HOWL} Success: The target is immune to this howl for 24 hours.", {"once": True} | WHOLLY),
        (f"{HOWL} The target is poisoned and takes {FIRE}.", {"damage": BURNS, "inflicts": (POISONED,)} | PARTLY),
        (f"{HOWL} If the target is a beast, it is poisoned.", {"inflicts": ()} | PARTLY),
        (f"{HOWL} Later: It dozes. The target is poisoned.", {"inflicts": ()} | PARTLY),
        (f"{SAVE} It sneezes. The target is poisoned.", {"inflicts": (POISONED,)} | PARTLY),
        (f"{SAVE} It is blinded or deafened. The target is poisoned.", {"inflicts": ()} | PARTLY),
        (f"{HOWL} It {MUST} or be blinded. Success: Half damage.", {"half": True} | PARTLY),
        (f"{HOWL} It {MUST}. Success: Half damage.", {"half": False} | PARTLY),
        (f"One creature {MUST}.", PARTLY),
        (f"Wisdom Saving Throw: DC 12, one creature. It shivers. Failure: {FIRE}.", {"damage": BURNS} | PARTLY),
        (f"{IF_IT_IS} a creature other than an elf or undead, it {OR_BURN}", {"spares": ("undead",)}),
        (f"{SAVE} The target is poisoned. Failure: The target is blinded.", {"inflicts": (POISONED,)} | PARTLY),
        (f"{SAVE} The target is poisoned. Second Failure: The target is blinded.", {"inflicts": (POISONED,)} | PARTLY),
        (f"One creature {OR_BURN.replace('Wisdom', 'Wisdom or Charisma')}", {"save": "wis", "feet": 5} | PARTLY),
        (f"While it sings, it glares. One creature {OR_BURN}", PARTLY),
        (f"The thing glares magically. One creature {OR_BURN}", {"magical": True, "spares": ()} | WHOLLY),
        (f"One living creature {OR_BURN}", {"magical": False, "spares": ("construct", "undead")}),
        (f"One Medium or smaller creature {OR_BURN}", {"largest": "medium"} | WHOLLY),
        (f"One prone creature {OR_BURN}", {"needs": "Prone"} | WHOLLY),
        (f"Each creature in a 15-foot cube {OR_BURN}", {"area": Area("cube", 15), "feet": 0}),
        (f"It breathes. Each creature {OR_BURN}", {"area": Area("around", 5), "targets": 0}),
        (f"It picks targets within 30 feet. Each creature {OR_BURN}", {"area": None, "targets": 0, "feet": 30}),
        (f"{IF_IT_IS} a non-undead creature, it {OR_BURN}", {"spares": ("undead",), "threshold": None}),
        (f"{IF_IT_IS} a beast that has 9 hit points or fewer, it {OR_BURN}", {"only": ("beast",), "threshold": 9}),
        (f"{IF_IT_IS} a creature that has 9 hit points or fewer, it {OR_BURN}", {"threshold": 9, "only": ()}),
        (f"{HOWL} The target is poisoned and dies.", {"also": None} | PARTLY),
        (f"The thing {HEALS}.", {"amount": "2d8", "feet": 0, "helpful": True} | WHOLLY),
        (f"It touches a friend. The target magically {HEALS}.", {"feet": 5} | WHOLLY),
        (f"It picks a friend within 30 feet. The target {HEALS}. It is also cheered.", {"feet": 30} | PARTLY),
        (f"It eats a corpse. The thing {HEALS}.", PARTLY),
        (f"It touches a friend when it can. The target {HEALS}.", PARTLY),
    ],
    ids=short,
)
def test_a_powers_figures(text, figures):
    assert some_of(read_power("Howl", text), figures) == figures


@pytest.mark.parametrize("text", [f"The thing {HEALS} if it is wet.", f"When a creature looks at it, it {OR_BURN}"])
def test_what_happens_only_on_a_condition_is_no_power(text):
    assert read_power("Howl", text) is None


HELD = effect("Grappled", escape=12)
GRAPPLES = f"{CLAW} The target is grappled (escape DC 12)"


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        (f"Ranged Weapon Attack: +4 to hit, range 80/320 ft. {CUT}.", {"reach": None, "near": 80, "far": 320}),
        (f"Ranged Spell Attack: +4 to hit, range 30 ft. {CUT}.", {"far": 30, "spell": True, "magical": True}),
        (f"Ranged Weapon Attack: +4 to hit, one target. {CUT}.", {"partly": True, "magical": False}),
        (f"Melee Weapon Attack: +4 to hit, reach 10 ft., range 30 ft. {CUT}.", {"reach": 10, "near": None}),
        (
            f"Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 20/60 ft. {CUT} in melee, "
            f"or {FIRE} at range.",
            {"reach": 5, "near": 20, "at_range": BURNS, "partly": False},
        ),
        (CLAW.replace("to hit", "to hit (+6 with a charm)"), {"partly": True, "restricted": False}),
        (CLAW.replace("one target", "one creature not grappled by it"), {"needs": None}),
        (CLAW.replace(f"{CUT}.", "Hit:"), {"damage": (), "partly": True}),
        (CLAW.replace(CUT, "Hit: The target is poisoned"), {"inflicts": (POISONED,), "partly": False}),
        (CLAW.replace(f"{CUT}.", f"Hit: The target {OR_BURN}"), {"damage": (), "partly": False}),
        (
            f"{GRAPPLES}.".replace("one target", "one Small or smaller creature"),
            {"inflicts": (HELD.but(largest="small"),)},
        ),
        (f"{CLAW} If the target is Huge or smaller, it is knocked prone.", {"inflicts": (PRONE.but(largest="huge"),)}),
        (
            f"{GRAPPLES}. Until this grapple ends, it is blinded.",
            {"inflicts": (HELD, effect("Blinded", tied="Grappled"))},
        ),
        (
            f"{GRAPPLES} and is restrained and blinded until the grapple ends.",
            {"inflicts": (HELD, effect("Restrained", tied="Grappled"), effect("Blinded", tied="Grappled"))},
        ),
        (
            f"{GRAPPLES}, is restrained until the grapple ends, and chokes until it is rescued.",
            {"inflicts": (HELD, effect("Restrained", tied="Grappled")), "partly": True},
        ),
        (f"{CLAW} The target is restrained until the grapple ends.", {"inflicts": (), "partly": True}),
    ],
    ids=short,
)
def test_an_attacks_figures(text, figures):
    assert some_of(read_attack("Claw", text), figures) == figures


ARMS = (
    f"action | Claw | {CLAW}",
    f"action | Bite | {CLAW}",
    f"action | Bow | Ranged Weapon Attack: +4 to hit, range 80/320 ft. {CUT}.",
    f"action | Howl | {HOWL}",
    f"bonus action | Hiss | {HOWL}",
)


@pytest.mark.parametrize(
    ("text", "played", "whole"),
    [
        ("two melee attacks or three ranged attacks.", "2 × Claw or Bite; or 3 × Bow", True),
        ("two melee attacks, each one with a different weapon.", "Claw, Bite", True),
        ("two melee attacks, only one of which can be a bite.", "Claw or Bite, Claw", True),
        ("two Bite attacks, only one of which can be a bite.", "2 × Bite", True),
        ("two Claw attacks. It can use its Bite in place of two Claw attacks.", "2 × Claw; or Bite", True),
        ("two Claw attacks. It can use its Bite in place of any Claw attack.", "2 × Claw or Bite", True),
        ("two Claw attacks. It can use its Bite in place of one Bow attack.", "2 × Claw", True),
        ("two Claw attacks. It can replace one attack with a song.", "2 × Claw", False),
        ("two Claw attacks. It can't make two Bite attacks.", "2 × Claw", False),
        ("two Claw attacks. It can also make one Tail attack.", "2 × Claw", False),
        ("two Claw attacks and casts Light.", "2 × Claw", False),
        ("one Claw attack, two Bite attacks.", "Claw, 2 × Bite", True),
        ("two Claw attacks, each of which it can replace with a song.", "2 × Claw", False),
        ("two Claw attacks and uses Hiss.", "2 × Claw", False),
    ],
    ids=short,
)
def test_the_routines_of_a_multiattack(text, played, whole):
    sheet, left = read(f"action | Multiattack | The thing makes {text}", *ARMS)
    assert (multiattack_words(sheet.monster), not left) == (played, whole)


@pytest.mark.parametrize(("uses", "one"), [("Howl or Hoot", True), ("Howl and Hoot", False), ("Howl or hums", False)])
def test_a_multiattack_chooses_among_its_powers_only_if_it_says_so(uses, one):
    sheet, _ = read(
        f"action | Multiattack | It makes one Claw attack and uses {uses}.", *ARMS, f"action | Hoot | {HOWL}"
    )
    assert sheet.monster.one_prelude == one


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("The thing makes one Claw attack.", {"strikes": "Claw"} | WHOLLY),
        ("The thing makes a melee attack with its claws.", {"strikes": "Claw"} | WHOLLY),
        ("The thing makes one Claw attack with disadvantage.", {"strikes": "Claw"} | PARTLY),
        ("The thing makes one Claw attack against a prone creature.", {"strikes": "Claw"} | PARTLY),
        ("The thing uses Howl.", {"damage": BURNS, "time": "legendary"} | WHOLLY),
        ("The thing moves, and uses Howl.", {"damage": BURNS} | PARTLY),
        ("The thing uses Roar.", {"automated": "no"}),
        ("The thing licks a claw.", {"automated": "no"}),
    ],
    ids=short,
)
def test_a_legendary_action_may_be_an_ordinary_one_that_needs_no_recharge(text, figures):
    sheet, _ = read(f"legendary action | Lash | {text}", *ARMS, f"action | Roar (Recharge 6) | {HOWL}")
    assert some_of(sheet.spell("Lash").power, figures) == figures


def test_a_legendary_action_is_told_from_its_namesake_within_the_limit_of_a_name():
    name = "H" * limits.NAME
    sheet, _ = read(f"action | {name} | {HOWL}", f"legendary action | {name} | {HOWL}")
    assert [spell.name for spell in sheet.spells] == [name, "H" * 28 + " (legendary)"]


@pytest.mark.parametrize(
    "text",
    [
        "The thing adds 2 to its AC against one melee attack that would hit it.",
        "Trigger: The thing is hit by a melee attack roll while holding a weapon. "
        "Response: The thing adds 2 to its AC against that attack, possibly causing it to miss.",
    ],
    ids=["2014", "2024"],
)
def test_a_parry_is_a_reaction(text):
    assert read(f"reaction | Parry | {text}")[0].spell("Parry").defense == 2
    assert read(f"reaction | Parry | {text} It then hums.")[1] == {"Parry": "no"}


def test_a_quick_way_to_move_may_be_listed_under_bonus_actions():
    assert read("bonus action | Scurry | The thing takes the Dash action.")[0].monster.nimble == ("dash",)


def test_a_charge_within_an_attack_is_played_only_if_it_is_understood():
    charge = "If the target is a Large or smaller creature and the thing moved 20+ feet straight toward it immediately"
    [played] = read(f"action | Gore | {CLAW} {charge} before the hit, it takes an extra {FIRE}.")[0].monster.traits
    assert (played.amount, played.damage, played.power.largest) == (20, BURNS, "large")
    assert not read(f"action | Gore | {CLAW} {charge} before the hit, it is upset.")[0].monster.traits


def test_what_cannot_be_played_is_still_counted_if_it_has_uses():
    sheet, left = read("action | Hum (2/Day) | It hums.", f"action | Claw (Only When Wet) | {CLAW}")
    assert (sheet.spell("Hum").uses, left) == (2, {"Hum": "no", "Claw": "partly"})


def test_what_a_sheet_has_no_room_for_is_kept_as_text():
    claws = [f"action | Claw {number} | {CLAW}" for number in range(limits.WEAPONS + 1)]
    assert read(*claws)[1] == {"Claw 10": "no"}
    assert read(*ARMS, *ARMS)[1] == dict.fromkeys(("Claw", "Bite", "Bow", "Howl", "Hiss"), "no")
    assert read(f"action | Claw | {CLAW.replace('1d6', '500d6')}")[1] == {"Claw": "no"}


def test_breaths_share_their_headings_recharge_and_howls_in_turn_do_not():
    breaths = f"It uses one of the following. Fire Breath. {HOWL} Warm Breath. {HOWL}"
    howls = f"It is magic. First Howl. {HOWL} Second Howl. "
    sheet, _ = read(f"action | Breaths (Recharge 5) | {breaths}", f"action | Howl (2/Day) | {howls}{HOWL}")
    shared = [(spell.power.shares, spell.power.magical) for spell in sheet.spells]
    assert shared == [("Breaths", False), ("Breaths", False), (None, True), (None, True)]
    assert len(read(f"action | Howl (2/Day) | {howls}It hums.")[0].spells) == 1


@pytest.mark.parametrize(
    ("text", "spells", "state"),
    [
        ("At will: light 2/day each: sleep, web", {"Light": None, "Sleep": 2, "Web": 2}, "wholly"),
        ("It can innately cast sleep, with no components.", {"Sleep": 1}, "wholly"),
        (
            "It can cast light and web at will and has these: 2/day: sleep",
            {"Sleep": 2, "Light": None, "Web": None},
            "wholly",
        ),
        ("At will: light, web* * The thing casts this early.", {"Light": None, "Web": None}, "wholly"),
        ("At will: light, hum", {"Light": None}, "partly"),
        ("At will: hum", {}, "no"),
        ("It hums.", {}, "no"),
    ],
    ids=short,
)
def test_innate_spells_have_the_uses_of_their_list_or_heading(text, spells, state):
    sheet, left = read(f"trait | Innate Spellcasting (1/Day) | {text}")
    assert {spell.name: spell.uses for spell in sheet.spells if spell.innate} == spells
    assert left == {"Innate Spellcasting": state}


@pytest.mark.parametrize("ability", ["Its spellcasting ability is Wisdom", "It casts using Wisdom as the spellcasting"])
def test_a_second_list_of_spells_leaves_the_figures_of_the_first(ability):
    first = f"It is a 5th-level spellcaster. {ability} (spell save DC 13, +5 to hit). 2nd level (3 slots): web"
    sheet, _ = read(f"trait | Spellcasting | {first}", "trait | Innate Spellcasting | At will: light")
    assert (sheet.level, sheet.casting, sheet.slots, sheet.spell("Web").innate) == (5, "wis", (0, 3), False)
    assert (sheet.monster.spell_dc, sheet.monster.spell_attack) == (13, 5)


def test_a_multiattack_is_whole_though_its_weapon_does_more_than_is_played():
    sheet, left = read(
        "action | Multiattack | It makes two attacks with the dagger.", f"action | Dagger | {CLAW} It hums."
    )
    assert (sheet.attacks, left) == (2, {"Dagger": "partly"})


@pytest.mark.parametrize(
    ("text", "attacks", "state"),
    [
        ("five Claw attacks and five Bite attacks.", 10, None),
        ("six Claw attacks and five Bite attacks.", 10, "partly"),
        ("nine Claw attacks. It can also make one Bite attack.", 10, None),
        ("ten Claw attacks. It can also make one Bite attack.", 10, "partly"),
        ("twelve Claw attacks and one Bite attack.", 1, "no"),
        ("one Bite attack and fifteen Claw attacks.", 1, "no"),
    ],
)
def test_more_attacks_than_a_turn_holds_are_named_for_the_gm(text, attacks, state):
    sheet, left = read(f"action | Multiattack | The thing makes {text}", *ARMS)
    assert (sheet.attacks, left.get("Multiattack")) == (attacks, state)


@pytest.mark.parametrize(("count", "left"), [(12, {}), (13, {"Multiattack": "partly"})])
def test_more_routines_than_a_sheet_holds_are_named_for_the_gm(count, left):
    ways = [f"It makes {number} {arm} attacks." for arm in ("Claw", "Bite") for number in range(2, 9)]
    assert read(f"action | Multiattack | {' '.join(ways[:count])}", *ARMS)[1] == left


@pytest.mark.parametrize(("count", "left"), [(5, {}), (6, {"Multiattack": "partly"})])
def test_more_powers_than_a_multiattack_holds_are_named_for_the_gm(count, left):
    names = ["Hoot", "Hum", "Yap", "Yell", "Wail", "Moan"][:count]
    multiattack = f"action | Multiattack | It makes two Claw attacks and uses {' and '.join(names)}."
    assert read(multiattack, *ARMS, *(f"action | {name} | {HOWL}" for name in names))[1] == left


AILS = ["poisoned", "blinded", "deafened", "charmed", "frightened", "stunned", "restrained"]
RUNS_UP = "If the target is a Large or smaller creature and the thing moved 20+ feet straight toward it"
RUNS_UP += " immediately before the hit"


def burns(count):
    return " plus ".join([FIRE] * count)


def ails(count, first=0):
    return " and ".join(AILS[first:count])


WITH_PARTS = {
    "a hit's damage": lambda count: f"{CLAW[:-1]} plus {burns(count - 1)}.",
    "damage at range": lambda count: f"{CLAW[:-1]} in melee, or {FIRE} at range plus {burns(count - 1)}.",
    "a hit's conditions": lambda count: f"{CLAW} The target is {ails(count)}.",
    "a charge's damage": lambda count: f"{CLAW} {RUNS_UP}, the target takes an extra {burns(count)}.",
    "a charge's conditions": lambda count: f"{CLAW} {RUNS_UP}, the target is {ails(count)}.",
    "a save's damage": lambda count: f"{SAVE} {burns(count)}.",
    "a save's conditions": lambda count: f"{SAVE} The target is {ails(count)}.",
    "a second sentence": lambda count: f"{SAVE} The target is poisoned. The target is {ails(count, 1)}.",
    "while it lasts": lambda count: f"{SAVE} The target is poisoned. While poisoned, it is {ails(count, 1)}.",
    "a bad failure": lambda count: f"{SAVE} The target is poisoned. Failure by 5 or More: It is {ails(count, 1)}.",
}


@pytest.mark.parametrize("where", WITH_PARTS)
@pytest.mark.parametrize(("count", "left"), [(6, {}), (7, {"Maul": "partly"})])
def test_more_parts_than_an_action_holds_are_named_for_the_gm(where, count, left):
    sheet, found = read(f"action | Maul | {WITH_PARTS[where](count)}")
    assert found == left
    assert read_sheets(write_json([sheet]), RandomDice()).sheets == [sheet]


@pytest.mark.parametrize(
    ("count", "state"), [("one", "wholly"), ("ten", "wholly"), ("twelve", "partly"), ("3", "partly")]
)
def test_a_number_of_targets_that_is_not_read_is_named_for_the_gm(count, state):
    whom = "creature" if count == "one" else "creatures"
    assert read_power("Howl", f"Up to {count} {whom} within 30 feet {OR_BURN}").automated == state


def test_a_save_that_a_sentence_leads_in_to_is_only_for_those_that_it_names():
    lead = "If the target is a beast, it is subjected to the following effect."
    assert read_attack("Claw", f"{CLAW} {lead} Wisdom Saving Throw: DC 12. Failure: {FIRE}.").follows.only == ("beast",)


def test_whom_a_save_spares_may_be_said_after_its_aim():
    lead = "if the target is a non-undead creature that has 9 hit points or fewer, it"
    power = read_power("Howl", f"{lead} {OR_BURN}")
    assert (power.spares, power.threshold) == (("undead",), 9)


def test_a_multiattack_that_only_swaps_one_attack_for_another_is_not_played():
    assert read("action | Multiattack | It makes one Bite attack instead of moving.", *ARMS)[1] == {"Multiattack": "no"}


@pytest.mark.parametrize(
    ("other", "left"),
    [
        (f"action | Hum | {HOWL}", None),
        (f"action | Hum | {HOWL} It then dozes.", "partly"),
    ],
)
def test_a_multiattack_is_whole_only_if_the_power_that_it_uses_is(other, left):
    found = read("action | Multiattack | It makes two Claw attacks and uses Hum.", *ARMS, other)[1]
    assert found.get("Multiattack") == left


@pytest.mark.parametrize(("text", "state"), [(HOWL, "partly"), ("It hums.", "no")])
def test_a_limit_in_its_heading_makes_no_action_more_automated(text, state):
    assert read(f"action | Hum (1/Day, Only When Wet) | {text}")[1] == {"Hum": state}


def test_a_breath_that_an_action_only_mentions_is_no_option_of_it():
    sheet, _ = read(f"action | Howl | {HOWL} Fire Breath. It is warm.")
    assert [spell.name for spell in sheet.spells] == ["Howl"]


def test_howls_in_turn_follow_each_other_within_the_limit_of_a_name():
    name = "H" * limits.NAME
    turns = " ".join(f"{turn} {name}. {HOWL}" for turn in ("First", "Second", "Third"))
    sheet, _ = read(f"action | {name} (3/Day) | It howls. {turns}")
    first, second, third = sheet.spells
    assert [spell.power.after for spell in (first, second, third)] == [None, first.name, second.name]


def test_a_spell_that_a_sheet_has_no_room_for_is_named_for_the_gm(monkeypatch):
    monkeypatch.setattr(limits, "SPELLS", 1)
    assert read(f"action | Howl | {HOWL}", f"action | Hoot | {HOWL}")[1] == {"Hoot": "no"}


def test_a_sheets_spells_are_in_the_order_of_its_block():
    sheet, _ = read("trait | Spellcasting | At will: light", f"action | Howl | {HOWL}")
    assert [spell.name for spell in sheet.spells] == ["Light", "Howl"]


@pytest.mark.parametrize(("heading", "level"), [("2/day:", 3), ("1st level (2 slots):", None)])
def test_only_a_spell_that_takes_no_slot_is_fixed_at_a_higher_level(heading, level):
    sheet, _ = read(f"trait | Spellcasting | {heading} sleep (level 3 version)")
    assert sheet.spell("Sleep").level == level


@pytest.mark.parametrize(
    "text",
    [
        "The thing makes one bite attack and either two claw attacks or one tail attack.",
        "The thing makes one attack with its bite, and either two with its claws or one with its tail.",
    ],
)
def test_what_comes_before_either_goes_with_each_way(text):
    sheet, left = read(
        *(f"action | {name} | {CLAW}" for name in ("Bite", "Claw", "Tail")), f"action | Multiattack | {text}"
    )
    assert (multiattack_words(sheet.monster), left) == ("Bite, 2 × Claw; or Bite, Tail", {})


def test_words_before_a_list_of_spells_name_no_spell():
    assert read("trait | Spellcasting | It can cast the following spells. At will: light")[1] == {
        "Spellcasting": "wholly"
    }


@pytest.mark.parametrize("then", ["", ", ending the effect on itself on a success", ". It then dozes"])
def test_a_second_save_that_leads_to_nothing_worse_is_named_for_the_gm(then):
    save = f"{MUST} or be restrained. It repeats the save at the end of its next turn{then}."
    left = read(f"action | Howl | One creature {save}", f"action | Claw | {CLAW} The target {save}")[1]
    assert left == {"Howl": "partly", "Claw": "partly"}


@pytest.mark.parametrize("aim", ["One creature with {}", f"{IF_IT_IS} a creature that has {{}}, it"])
def test_a_power_that_is_only_for_the_dying_is_not_played_on_anyone(aim):
    power = read_power("Howl", f"{aim.format('0 hit points or fewer')} {OR_BURN}")
    assert power is None or power.restricted
