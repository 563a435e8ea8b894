import pytest

from rules.campaign import collection
from rules.embeds.sheet_cards import saved_card, sheet_card
from rules.games.quint.form import Answers, options
from rules.refusal import Refusal
from tests.support.game import ScriptedDice, armed, quad, quint

ARIA = quint("Aria", weapon="Sabre", rank=3, db=2, reaction=5, armour="2/4/3")


def write(kind, name, **typed):
    return collection.write({"Aria": ARIA}, kind, name, typed, ScriptedDice())


def test_saving_an_existing_name_changes_only_what_is_given_and_lists_the_changes():
    changed = write("quint", "ARIA", rank=4, dp=33)
    assert changed == ARIA.but(life=33, weapons=(ARIA.weapons[0].but(rank=4),))
    assert saved_card(ARIA, changed).content.split("\n")[1:] == ["DP: 30 → 33", "Rank: 3 → 4"]


@pytest.mark.parametrize(
    ("kind", "name", "typed", "saying"),
    [
        ("quad", "Aria", {}, "is a quint sheet"),
        ("quint", "Bo", {"dx": 10, "dp": 9}, "needs AG and ST"),
        ("statblock", "Bo", {"dp": 9}, "needs Hit %"),
        ("quad", "Bo", {"life": 5, "weapon": "Laser"}, "no Quad weapon called"),
        ("quint", "Aria", {"armour": "2/4"}, "three for P, S and C"),
    ],
)
def test_a_wrong_sheet_is_refused(kind, name, typed, saying):
    with pytest.raises(Refusal, match=saying):
        write(kind, name, **typed)


def test_a_sheet_holds_ten_weapons():
    sheet = quad("Ada")
    for _ in range(10):
        sheet = armed(sheet, "Knife")
    with pytest.raises(Refusal, match="at most 10"):
        armed(sheet, "Knife")


def test_a_sheets_card_shows_how_each_total_is_reached():
    assert "To hit: **63%** · *45 (DX 15×3) + 18 (rank 3×6)*" in sheet_card(ARIA).fields[0].value
    fields = sheet_card(quad("Ada", weapon="Bow", armour="Plate")).fields
    assert (
        fields[0].value == "CRM in melee: **+5** · *4 (Plate) + 1 (Bow, improvised)*\nCRM up to 50 ft: **+2** · *Bow*"
    )


@pytest.mark.parametrize(
    ("attributes", "weapon"),
    [
        ("15 17 15 5", "Sabre, 3, 2, S"),
        ("15/17/15/5", "Sabre 3 +2"),
        ("AG 17, dx15, ST: 15, reaction=5", "Sabre rank 3 DB 2 slashing"),
    ],
)
def test_the_form_reads_short_answers(attributes, weapon):
    typed = options(Answers("Aria", attributes, "30", weapon, "2 4 3"))
    assert collection.write({}, "quint", "Aria", typed, ScriptedDice()) == ARIA


@pytest.mark.parametrize(("attributes", "weapon"), [("15 17 x", ""), ("strong", ""), ("15 17 15", "Sabre, 3, X")])
def test_the_form_does_not_guess(attributes, weapon):
    with pytest.raises(Refusal, match="can't read"):
        options(Answers("Aria", attributes, "30", weapon, ""))
