"""A clause is automated only if all of it was understood. The rest of its action is still played."""

import pytest

from rules.games.fifth.model.describing import arm_words, multiattack_words, spell_words, trait_words
from rules.games.fifth.stat_blocks.sentences.block import Block, Passage, read_block
from tests.support.fifth import Fight

HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: "
CUT = f"{HIT}5 (1d6 + 2) slashing damage"
SAVE = "Wisdom Saving Throw: DC 12, one creature within 30 feet. "


def read(section="action", **texts):
    passages = tuple(Passage(section, name, text) for name, text in texts.items())
    sheet = read_block(Block(name="Thing", ac=10, hp=10, passages=passages)).sheet
    return sheet, [feature.name for feature in sheet.monster.features if feature.automated != "wholly"]


@pytest.mark.parametrize(
    ("hit", "played", "partly"),
    [
        ("5 (1d6 + 2) piercing and 7 (2d6) poison damage.", "1d6+2 piercing + 2d6 poison", False),
        ("5 (1d6 + 2) piercing, 2 (1d4) fire, and 3 (1d6) cold damage.", "1d6+2 piercing + 1d4 fire + 1d6 cold", False),
        ("5 (1d6 + 2) piercing plus 7 (2d6) poison.", "1d6+2 piercing + 2d6 poison", False),
        ("5 (1d6 + 2) magical piercing damage + 2 (1d4) fire damage.", "1d6+2 piercing + 1d4 fire", False),
        ("5 (1d6 + 2) plus 2 (1d4) fire damage.", "1d6+2 + 1d4 fire", True),
        ("3 (1d6) fire damage, and the target is poisoned. A DC 9 save prevents this.", "1d6 fire", True),
        ("5 (1d6 + 2) damage.", "1d6+2", False),
        ("5 (1d6 + 2) sonic damage.", "1d6+2", True),
        (
            "3 (1d6) fire damage—or 7 (2d6) fire damage if it is dry—plus 2 (1d4) acid damage.",
            "1d6 fire + 1d4 acid",
            True,
        ),
        ("3 (1d6) fire damage plus 7 (2d6) cold damage against giants.", "1d6 fire", True),
        ("3 (1d6) fire damage, and the target is no longer invisible.", "1d6 fire", True),
        ("3 (1d6) fire damage, and the target can't be charmed for 1 minute.", "1d6 fire", True),
        ("3 (1d6) fire damage, and the thing is invisible until the end of its next turn.", "1d6 fire", True),
        ("3 (1d6) fire damage, and the target is blinded or deafened.", "1d6 fire", True),
        ("3 (1d6) fire damage, and the target is stunned for 1d4 rounds.", "1d6 fire", True),
        (
            "3 (1d6) fire damage, and the target is blinded and unable to speak while the thing clings.",
            "1d6 fire",
            True,
        ),
        ("3 (1d6) fire damage, and the target is pushed 10 feet away and knocked prone.", "1d6 fire, Prone", True),
        (
            "3 (1d6) fire damage. The target is grappled (escape DC 9) if it is Small or smaller.",
            "1d6 fire, Grappled (escape DC 9)",
            False,
        ),
        (
            "3 (1d6) fire damage. The target is grappled if a claw is free. Until this grapple ends, it is blinded.",
            "1d6 fire",
            True,
        ),
        ("3 (1d6) fire damage. If it is night, the target is poisoned. The target is also blinded.", "1d6 fire", True),
        (
            "3 (1d6) fire damage. At dawn, the target must succeed on a DC 9 Wisdom saving throw or die.",
            "1d6 fire",
            True,
        ),
        ("3 (1d6) fire damage. The thing must succeed on a DC 9 Wisdom saving throw or be stunned.", "1d6 fire", True),
    ],
)
def test_a_hit(hit, played, partly):
    sheet, left = read(Claw=HIT + hit)
    assert (arm_words(sheet, sheet.weapons[0]), bool(left)) == (f"+4 to hit, {played}", partly)


@pytest.mark.parametrize(
    ("results", "played", "partly"),
    [
        ("Failure: The thing gulps the target, which is no longer Grappled.", "", True),
        ("Failure: 7 (2d6) Acid damage if the target is wet.", "", True),
        ("Failure: 7 (2d6) Acid damage, and the target is immune to the Charmed condition.", ", 2d6 acid", True),
        ("Failure: 7 (2d6) Acid damage. Success: The target moves at half its Speed.", ", 2d6 acid", True),
        (
            "Failure: 7 (2d6) Acid and 3 (1d6) Cold damage. Success: Half damage.",
            " for half, 2d6 acid + 1d6 cold",
            False,
        ),
        (
            "First Failure: The target has the Incapacitated condition until the end of its next turn, when it "
            "repeats the save. Second Failure: The target has the Paralyzed condition. "
            "After 1 minute, it succeeds automatically.",
            ", Incapacitated (1 round)",
            True,
        ),
        (
            f"Failure: The target has the Frightened condition for 1 minute. Second Howl. {SAVE}"
            "Failure: 9 (2d8) Thunder damage. Success: Half damage.",
            ", Frightened (10 rounds)",
            True,
        ),
        (
            "Failure: The target has the Poisoned condition. At the end of each of its turns, the target repeats the "
            "save, ending the effect on itself on a success. After 1 minute, it succeeds automatically.",
            ", Poisoned (10 rounds, save each turn)",
            False,
        ),
    ],
)
def test_a_save(results, played, partly):
    sheet, left = read(Howl=SAVE + results)
    assert (spell_words(sheet, sheet.spells[0]), bool(left)) == (f"DC 12 Wis save{played}", partly)


def test_one_of_several_effects_is_not_played_as_the_only_one():
    sheet, left = read(Rays=f"The thing shoots a ray at random. Dread Ray. {SAVE}Failure: 7 (2d6) Psychic damage.")
    assert (sheet.spells, left) == ((), ["Rays"])


@pytest.mark.parametrize(
    ("text", "played", "partly"),
    [
        ("makes two Claw attacks, or it makes three Claw attacks if it used Hurry.", "2 × Claw", True),
        ("makes two Claw attacks, or three while it is enraged.", "2 × Claw", True),
        ("makes two Claw attacks. When it is hurt, it makes four Claw attacks.", "2 × Claw", True),
        ("makes one Claw attack. If that attack hits, it can make one Bite attack.", "Claw", True),
        ("makes one Bite attack for each of its heads.", "", True),
        ("makes 1d4 Claw attacks.", "4 × Claw", False),
        ("makes 1d4 + 4 Claw attacks.", "", True),
        ("makes 1d4 Claw attacks and one Bite attack.", "", True),
        ("makes 1d4 Claw attacks or two Bite attacks.", "", True),
        ("attacks twice with its claws.", "2 × Claw", False),
        ("attacks three times with its bite.", "3 × Bite", False),
        ("attacks once with its bite and twice with its claws.", "Bite, 2 × Claw", False),
        ("makes two Claw attacks, two Bite attacks, or one of each.", "2 × Claw; or 2 × Bite", True),
        ("makes two Claw attacks. It can also make one Bite attack.", "2 × Claw, Bite", False),
        ("uses Howl and makes two Claw attacks.", "Howl, then 2 × Claw", False),
        ("attacks twice.", "2 × Claw or Bite", False),
        ("makes a bite attack and a claw attack.", "Bite, Claw", False),
        ("makes one Bite attack and uses Howl.", "Bite, then Howl", False),
        ("can use its Howl. It then makes two Claw attacks.", "Howl, then 2 × Claw", False),
        ("makes two Claw attacks and uses Howl if it is night.", "2 × Claw", True),
    ],
)
def test_multiattack(text, played, partly):
    howl = SAVE + "Failure: 7 (2d6) Psychic damage."
    sheet, left = read(Multiattack=f"The thing {text}", Claw=f"{CUT}.", Bite=f"{CUT}.", Howl=howl)
    assert (multiattack_words(sheet.monster), bool(left)) == (played, partly)


@pytest.mark.parametrize("bite_first", [True, False])
def test_a_power_that_follows_the_attacks_can_be_used_once_in_either_order(bite_first):
    howl = SAVE + "Failure: 7 (2d6) Psychic damage."
    text = "The thing makes one Bite attack and uses Howl or Hiss."
    sheet, _ = read(Multiattack=text, Bite=f"{CUT}.", Howl=howl, Hiss=howl)
    game = Fight(sheet, "Ogre")
    steps = [lambda: game.attack("Ogre", 19, 1), lambda: game.cast("Howl", "Ogre", 1, 1, 1)]
    for step in steps if bite_first else reversed(steps):
        assert game.up == ["Thing"]
        step()
    assert (game["Ogre"].taken, game.up) == (5, ["Ogre"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Magic Resistance", "The thing has advantage on saving throws against illusion spells only."),
        ("Magic Resistance", "The thing has advantage on saving throws against spells. This trait fails by day."),
        ("Magic Resistance", "Its rider has advantage on saving throws against spells."),
        ("Pack Tactics", "The thing has advantage on attack rolls while three of its kin can see it."),
        ("Regeneration", "The thing regains 5 hit points at the start of its turn if it stands in mud."),
        ("Undead Fortitude", "The thing has a one in six chance to shrug off a killing blow."),
        ("Slippery", "In fog, the thing can take the Disengage action as a bonus action."),
        ("Heated Body", "A creature that hits the thing with a melee attack takes 3 (1d6) fire damage if it is dry."),
    ],
)
def test_a_trait_that_is_not_all_understood_is_the_gms_whatever_its_name(name, text):
    sheet, left = read("trait", **{name: text})
    assert sheet.monster.but(features=()) == read()[0].monster and left == [name]


def test_a_trait_is_known_by_what_it_says_and_shows_the_figures_that_were_read():
    sheet, left = read(
        "trait", Prickles="A creature that hits the thing with a melee attack takes 3 (1d6) acid damage."
    )
    assert (trait_words(sheet.monster), left) == (["Prickles (1d6 acid)"], [])
