"""Each sentence that a trait may have, and the figures that it comes to."""

import pytest

from rules.games.fifth.model.monster import Monster, Regeneration, Trait
from rules.games.fifth.model.powers import Area, Damage, Infliction, Power
from rules.games.fifth.stat_blocks.sentences.block import Block, Passage, read_block

GORE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
FIRE, BURNS = "7 (2d6) fire damage", (Damage("2d6", "fire"),)


def read(text, heading="Gift"):
    """The sheet, and how far the trait is automated."""
    passages = (Passage("trait", heading, text), Passage("action", "Gore", GORE))
    sheet = read_block(Block(name="Thing", ac=10, hp=10, passages=passages)).sheet
    return sheet, sheet.monster.features[0].automated


def trait(does, **figures):
    return {"traits": (Trait(name="Gift", does=does, **figures),)}


def save(ability, *conditions, **figures):
    return Power(save=ability, dc=11, inflicts=tuple(Infliction(name=name) for name in conditions), **figures)


REGAINS = "The thing regains 10 hit points at the start of its turn"
STOPS = "If the thing takes {}, this trait doesn't function at the start of the thing's next turn."
CHARGE = (
    "If the thing moves at least 20 feet straight toward a target and then hits it with a gore attack "
    "on the same turn, "
)
OR_PRONE = "must succeed on a DC 11 Strength saving throw or be knocked prone."
OR_POISONED = "that starts its turn within 10 feet of the thing must succeed on a DC 11 Con saving throw or be poisoned"
EMANATES = "The thing emanates an aura in a 20-foot Emanation while it doesn't have the Incapacitated condition. "
ALLY = "is within 5 feet of an ally of the thing that isn't incapacitated"
PLAYED = {
    "The thing has advantage on an attack roll against a creature if at least one of the thing's allies is within "
    "5 feet of the creature and the ally isn't incapacitated.": {"pack_tactics": True},
    "If damage reduces the thing to 0 hit points, it must make a Constitution saving throw with a DC of 5 + the damage "
    "taken, unless the damage is radiant or from a critical hit. On a success, the thing drops to 1 hit point "
    "instead.": {"undead_fortitude": True},
    f"{REGAINS}.": {"regeneration": Regeneration(10)},
    f"{REGAINS}. {STOPS.format('acid or fire damage')} The thing dies only if it starts its turn with 0 hit points "
    "and doesn't regenerate.": {"regeneration": Regeneration(10, ("acid", "fire"))} | trait("rise"),
    "While in sunlight, the thing has disadvantage on attack rolls and ability checks.": trait(
        "disadvantage", rolls=("attack", "check"), given="in sunlight"
    ),
    "The thing has advantage on melee attack rolls against any creature that doesn't have all its hit points.": trait(
        "advantage", rolls=("melee attack",), given="target wounded"
    ),
    "The thing has advantage on saving throws against being charmed, and magic can't put it to sleep.": {
        "traits": (Trait(name="Gift", does="steady", against=("Charmed",)), Trait(name="Gift", does="sleepless"))
    },
    "The thing has advantage on Wisdom saving throws against effects that turn undead.": trait(
        "steady", against=("Turned",), abilities=("wis",)
    ),
    f"{CHARGE}the target takes an extra {FIRE}.": trait("charge", amount=20, weapon="Gore", damage=BURNS),
    f"{CHARGE}that target {OR_PRONE} If the target is prone, the thing can make one gore attack against it as a bonus "
    "action.": trait("charge", amount=20, weapon="Gore", strikes="Gore", power=save("str", "Prone")),
    f"{CHARGE}the target takes an extra {FIRE}. It must succeed on a DC 11 Strength saving throw or be pushed up to 10 "
    "feet away and knocked prone.": trait(
        "charge", amount=20, weapon="Gore", damage=BURNS, power=save("str", "Prone"), pushes=10
    ),
    f"A creature that hits the thing with a melee attack while within 5 feet of it takes {FIRE}.": trait(
        "retort", damage=BURNS, given="close"
    ),
    f"At the start of each of the thing's turns, each creature within 5 feet of it takes {FIRE}.": trait(
        "aura as its turn starts", power=Power(area=Area("sphere", 5), damage=BURNS)
    ),
    "At the end of each of its turns, each creature of its choice in a 10-foot Emanation originating from the thing "
    f"takes {FIRE} unless it has the Incapacitated condition.": trait(
        "aura as its turn ends", power=Power(area=Area("around", 10), damage=BURNS), given="able to act"
    ),
    f"At the start of each of its turns, the thing deals {FIRE} to any creature grappling it.": trait(
        "barbs", power=Power(damage=BURNS)
    ),
    f"Any creature {OR_POISONED}.": trait("presence", power=save("con", "Poisoned", area=Area("sphere", 10))),
    f"Any humanoid {OR_POISONED}.": trait(
        "presence", power=save("con", "Poisoned", area=Area("sphere", 10), only=("humanoid",))
    ),
    f"{EMANATES}Wisdom Saving Throw: DC 11, any enemy that starts its turn in the aura. Failure: {FIRE}.": trait(
        "presence", power=save("wis", area=Area("around", 20), damage=BURNS), given="able to act"
    ),
    **dict.fromkeys(
        (
            "When the thing dies, it explodes, and each creature within 5 feet of it must succeed on a DC 11 Dexterity "
            f"saving throw or take {FIRE}. Flammable objects that aren't being worn or carried in that area are "
            "ignited.",
            "The thing explodes when it dies. Dexterity Saving Throw: DC 11, each creature in a 5-foot Emanation "
            f"originating from the thing. Failure: {FIRE}.",
        ),
        trait("death burst", power=save("dex", area=Area("sphere", 5), damage=BURNS)),
    ),
    "Whenever the thing is subjected to acid damage, it takes no damage and instead regains a number of hit points "
    "equal to the acid damage dealt.": trait("absorption", against=("acid",)),
    "If the thing takes fire damage, it has disadvantage on attack rolls until the end of its next turn.": trait(
        "flinch", against=("fire",), rolls=("attack",)
    ),
    "If the thing takes cold damage, its speed is reduced by 20 feet until the end of its next turn.": trait(
        "flinch", against=("cold",), amount=20
    ),
    f"Once per turn, the thing can deal an extra {FIRE} to a creature it hits with a weapon attack if that creature "
    f"{ALLY}.": trait("extra damage", damage=BURNS, given="ally adjacent"),
    f"The thing deals an extra {FIRE} when it hits a target with a weapon attack and has advantage on the attack roll, "
    f"or when the target {ALLY} and the thing doesn't have disadvantage on the attack roll.": trait(
        "extra damage", damage=BURNS, given="sneaking"
    ),
    "If the thing surprises a creature and hits it with an attack during the first round of combat, the target takes "
    f"an extra {FIRE} from the attack.": trait("extra damage", damage=BURNS, given="target surprised"),
    "Any hit the thing scores against a surprised creature is a critical hit.": trait(
        "critical", given="target surprised"
    ),
    "The thing can take the Disengage or Hide action as a bonus action on each of its turns.": {
        "nimble": ("disengage", "hide")
    },
}
PARTLY = {
    f"{REGAINS} if it has at least 1 hit point and isn't in sunlight or running water.": {
        "regeneration": Regeneration(10)
    },
    f"{REGAINS}. {STOPS.format('radiant damage or damage from holy water')}": {
        "regeneration": Regeneration(10, ("radiant",))
    },
    "The thing is invisible. It hums.": trait("invisible"),
}
LEFT = [
    "The thing has advantage on attack rolls.",
    "While bloodied, the thing has advantage on saving throws.",
    "While in sunlight, the thing has advantage on attack rolls while bloodied.",
    "By night it has the following gifts. The thing is invisible.",
    "The thing can take the Dash action.",
    "If the thing fails a saving throw, it can choose to succeed instead.",
    f"{CHARGE}the target is upset.",
    f"{CHARGE.replace('gore', 'hoof')}the target takes an extra {FIRE}.",
    f"Any sailor {OR_POISONED}.",
    f"Any creature {OR_POISONED.replace('be poisoned', 'be giddy for 1 minute')}.",
    f"{EMANATES}Milk turns sour.",
    "When the thing dies, it explodes. Each creature within 5 feet must succeed on a DC 11 Con saving throw or sneeze.",
]


@pytest.mark.parametrize(
    ("text", "figures", "state"),
    [
        *((text, figures, "wholly") for text, figures in PLAYED.items()),
        *((text, figures, "partly") for text, figures in PARTLY.items()),
        *((text, {}, "no") for text in LEFT),
    ],
    ids=lambda value: value[:60] if isinstance(value, str) else "",
)
def test_a_trait_is_played_as_far_as_it_is_understood(text, figures, state):
    sheet, automated = read(text)
    assert (sheet.monster.but(features=()), automated) == (Monster(**figures), state)


@pytest.mark.parametrize(
    ("uses", "traits", "state"), [(1, trait("endure", amount=7)["traits"], "wholly"), (2, (), "no")]
)
def test_enduring_a_blow_is_played_only_if_it_has_one_use(uses, traits, state):
    text = "If the thing takes 7 damage or less that would reduce it to 0 hit points, it is reduced to 1 hit point"
    sheet, automated = read(f"{text} instead.", f"Gift ({uses}/Day)")
    assert (sheet.monster.traits, automated) == (traits, state)


def test_a_trait_can_make_every_weapon_magical():
    assert read("The thing's weapon attacks are magical.")[0].weapons[0].magical


def test_recklessness_is_something_that_it_may_choose_on_its_turn():
    sheet, _ = read(
        "At the start of its turn, the thing can gain advantage on all melee weapon attack rolls during that turn, "
        "but attack rolls against it have advantage until the start of its next turn."
    )
    assert sheet.spell("Gift").power.time == "free"
