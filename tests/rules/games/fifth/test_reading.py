"""An action's sentences, in either wording: what is automated, and that the rest is owned up to."""

import pytest

from rules.games.fifth.model.describing import arm_words, routine_words, spell_words
from rules.games.fifth.stat_blocks.sentences.block import Block, Passage, read_block

CLAW = "Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Slashing damage"
SPIT = "Dexterity Saving Throw: DC 12, one creature within 30 feet. Failure: 7 (2d6) Acid damage."


def read(**actions):
    passages = tuple(Passage("action", name, text) for name, text in actions.items())
    sheet = read_block(Block(name="Thing", ac=10, hp=10, passages=passages)).sheet
    return sheet, {feature.name: feature.automated for feature in sheet.monster.features}


@pytest.mark.parametrize(
    ("rest", "more", "partly"),
    [
        (" plus 3 (1d6) Fire damage.", " + 1d6 fire", False),
        (", plus 3 (1d6) Fire damage if the roll had Advantage.", "", True),
        (", or 9 (2d6 + 2) Slashing damage if the target is Bloodied.", "", True),
        (", or 2 (1d4) Slashing damage if the thing is Bloodied.", ", 1d4 slashing when bloodied", False),
        (". If the target is Large or smaller, it has the Prone condition.", ", Prone", False),
        (". If the thing ran at it first, the target has the Prone condition.", "", True),
        (
            ". Whenever the target rests, it is subjected to the following effect. "
            "Wisdom Saving Throw: DC 9. Failure: The target has the Stunned condition.",
            "",
            True,
        ),
    ],
)
def test_what_follows_a_hit(rest, more, partly):
    sheet, left = read(Claw=CLAW + rest)
    assert (arm_words(sheet, sheet.weapons[0]), bool(left)) == (f"+4 to hit, 1d6+2 slashing{more}", partly)


def test_a_save_keeps_the_limit_of_the_sentence_that_leads_in_to_it():
    lead_in = ". If the target is a Humanoid, it is subjected to the following effect. "
    sheet, left = read(Claw=CLAW + lead_in + SPIT.replace(", one creature within 30 feet", ""))
    assert (sheet.weapons[0].follows.only, left) == (("humanoid",), {})


def test_a_failure_may_run_on_into_the_next_sentence():
    sheet, left = read(Spit=SPIT + " The target has the Grappled condition (escape DC 11). Success: Half damage.")
    assert spell_words(sheet, sheet.spells[0]) == "DC 12 Dex save for half, 2d6 acid, Grappled (escape DC 11)"
    assert not left


@pytest.mark.parametrize(
    ("text", "routines", "preludes", "partly"),
    [
        ("It makes two Claw attacks and uses Spit.", ["2 × Claw"], ("Spit",), False),
        ("It makes two Claw attacks or uses Spit.", ["2 × Claw"], (), False),
        ("It makes one Claw attack and uses Hum twice.", ["Claw"], (), True),
        (
            "It makes three Claw attacks. It can replace one attack with a Bite attack.",
            ["2 × Claw, Claw or Bite"],
            (),
            False,
        ),
    ],
)
def test_multiattack(text, routines, preludes, partly):
    sheet, left = read(Multiattack=text, Claw=CLAW + ".", Bite=CLAW + ".", Spit=SPIT, Hum="It hums.")
    assert ([*map(routine_words, sheet.routines)], sheet.monster.preludes) == (routines, preludes)
    assert ("Multiattack" in left) == partly


def test_an_innate_spell_may_be_a_higher_version():
    sheet, _ = read(Spellcasting="It casts these (spell save DC 14): 1/Day Each: Fireball (level 5 version), Light")
    assert "10d6 fire" in spell_words(sheet, sheet.spell("Fireball"))


@pytest.mark.parametrize(
    ("rest", "state"),
    [
        (" and uses Spit", None),
        (" and uses Reel", "partly"),
        (" and uses Spit and Reel", "partly"),
        (" and uses Gaze", "partly"),
        (" or uses Reel twice", "partly"),
        (" and uses Spit twice", "partly"),
        (" and uses Spit or Spray", None),
        (" and one Tail attack", "partly"),
    ],
)
def test_a_multiattack_is_wholly_automated_only_if_all_that_it_uses_is(rest, state):
    others = {"Spit": SPIT, "Spray": SPIT, "Gaze": f"{SPIT} It forgets its name.", "Reel": "It hauls in its catch."}
    _, left = read(Multiattack=f"The thing makes two Claw attacks{rest}.", Claw=f"{CLAW}.", **others)
    assert left.get("Multiattack") == state
