import pytest

from rules.campaign import collection, declarations, offstage, training
from rules.embeds.sheet_cards import saved_card, sheet_card
from rules.games.quint.form import Answers, options
from rules.games.registry import SYSTEMS
from rules.model.spell import Spell
from rules.model.training import Training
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


def test_a_button_finds_its_sheet_by_any_spelling_until_it_is_gone():
    kept = {"Bo": quad("Bo"), "Aria": ARIA}
    assert collection.by_digest(kept, collection.digest("ARIA")) is ARIA
    with pytest.raises(Refusal, match="is gone"):
        collection.by_digest(kept, collection.digest("Cy"))
    with pytest.raises(Refusal, match="already have a sheet called Aria"):
        collection.require_new_name(kept, "aria")


@pytest.mark.parametrize(("own", "portrait"), [(None, "old"), ("new", "new")])
def test_an_import_keeps_the_old_portrait_unless_it_has_one(own, portrait):
    [adopted] = collection.adopt({"Aria": ARIA.but(portrait="old")}, [quint("Aria").but(portrait=own)])
    assert adopted == quint("Aria").but(portrait=portrait)


def test_an_import_never_replaces_a_sheet_of_another_game():
    with pytest.raises(Refusal, match="Rename one of them"):
        collection.adopt({"Aria": ARIA}, [quad("Aria")])


@pytest.mark.parametrize(("sheet", "stored"), [(ARIA, "C"), (quad("Aria"), "crushing")])
def test_a_damage_type_is_the_games_own_if_it_has_any(sheet, stored):
    taught = collection.teach({"Aria": sheet}, "Aria", "Zap", {"damage": "1", "damage_type": "crushing"})
    assert taught.spell("Zap").damage_type == stored


def test_a_plain_spell_is_saved_as_the_sheets_own_kind():
    sheet = SYSTEMS["5e"].ready_made[0]
    saved = collection.with_spell(sheet, Spell(name="Zap", heal="3")).spell("Zap")
    assert (type(saved), saved.heal) == (sheet.spell_kind, "3")


def test_outside_a_fight_the_only_sheet_needs_no_naming():
    assert offstage.sheet_meant([ARIA], None, "as", "by") is ARIA
    for own, saying in (([], "no sheet"), ([ARIA, quad("Bo")], "Aria or Bo")):
        with pytest.raises(Refusal, match=saying):
            offstage.sheet_meant(own, None, "as", "by")


def test_a_sheet_of_a_game_with_no_classes_takes_none():
    for attempt in (
        lambda: training.train({"Aria": ARIA}, "aria", Training(level=2)),
        lambda: training.choose(ARIA, "Style", []),
        lambda: training.training_of(ARIA),
    ):
        with pytest.raises(Refusal, match="Aria is a quint sheet"):
            attempt()


def test_a_monster_has_no_class_though_its_game_does():
    with pytest.raises(Refusal, match="has a class"):
        training.training_of(SYSTEMS["5e"].foes[0])


def test_a_weapons_options_leave_its_name_to_the_command():
    assert "damage" in declarations.weapon_options() and "weapon" not in declarations.weapon_options()
