"""Effects in words, in Quad, the quint game and any game."""

from dataclasses import fields

import pytest

from rules.actions.casting import Cast
from rules.actions.deeds import Attack, Pass
from rules.actions.gm import Afflict, Damage
from rules.campaign import collection, sheet_forms
from rules.core import damage_rules, vocabulary
from rules.core.view import view
from rules.dice import Part
from rules.dice.notation import parse
from rules.embeds.story import tell
from rules.files.sheet_files import read_sheets, write_csv, write_json
from rules.games.registry import SYSTEMS
from rules.model import does
from rules.model.fight import Effect
from rules.refusal import Refusal, Slip
from rules.wording.spells import spell_figures
from rules.wording.terms import effect_words
from tests.support.game import ANN, GM, any_game, duel, quad, quint, skirmish, statblock


def fight(system, own=None, theirs=None, **options):
    """Ann's Ada is up against an Orc, and each has an effect that does this."""
    game = {
        "quad": lambda: duel(quad("Ada", life=30), quad("Orc", life=30)),
        "quint": lambda: duel(statblock("Ada", damage_type="S"), statblock("Orc")),
        "any": lambda: duel(any_game("Ada", attack="d20", damage="d8 slashing"), any_game("Orc", defense="11")),
    }[system]()
    for target, name, words in (("Ada", "Rage", own), ("Orc", "Ward", theirs)):
        if words:
            game.do(Afflict(target=target, name=name, does=words, **options))
    return game


def told(game, viewer=GM):
    return "\n".join(tell(view(game.encounter, viewer).events(game.log[-1].events), SYSTEMS[game.fight.system]).blocks)


def taught(sheet, spell, **options):
    return collection.teach({sheet.name: sheet}, sheet.name, spell, options)


HITS_FOR_5 = {"quad": [6, 1], "quint": [10, 90, 5], "any": [15, 5]}


@pytest.mark.parametrize("system", HITS_FOR_5)
@pytest.mark.parametrize(
    ("own", "theirs", "more_dice", "damage", "term"),
    [
        ("+3 damage", None, [], 8, "+ 3 (Rage)"),
        ("-9 damage", None, [], 0, "− 9 (Rage)"),
        ("+d6 damage", None, [4], 9, "+ 4 (Rage, d6)"),
        ("deals half damage", None, [], 2, "− 3 (Rage, halved)"),
        ("+2 damage", "resists all damage", [], 3, "− 4 (Ward, resists all damage)"),
        (None, "+1 armour, resists all", [], 2, "− 1 (Ward) − 2"),
        (None, "vulnerable to everything", [], 10, "+ 5 (Ward, vulnerable to all damage)"),
        (None, "resists all, vulnerable to all", [], 4, "+ 2 (Ward, vulnerable"),
        ("+2 damage", "immune to all damage", [], 0, "− 7 (Ward, immune to all damage)"),
    ],
)
def test_each_is_counted_and_named_in_the_sum(system, own, theirs, more_dice, damage, term):
    game = fight(system, own, theirs)
    game.do(Attack(target="Orc"), ANN, HITS_FOR_5[system] + more_dice)
    assert 30 - game["Orc"].life == damage and term in told(game)


@pytest.mark.parametrize("system", ["quint", "any"])
@pytest.mark.parametrize(("words", "damage"), [("resists piercing and slashing", 2), ("immune to piercing", 5)])
def test_a_type_guards_against_only_that_type(system, words, damage):
    game = fight(system, theirs=words)
    game.do(Attack(target="Orc"), ANN, HITS_FOR_5[system])
    game.do(Damage(target="Orc", amount="5", damage_type="Slashing"))
    game.do(Damage(target="Orc", amount="5"))
    assert 30 - game["Orc"].life == 2 * damage + 5


def test_in_quad_a_counter_blow_is_the_defenders_and_a_type_is_a_spells():
    game = fight("quad", "immune to fire, +9 damage", "+2 melee damage, +7 ranged damage")
    game.do(Attack(target="Orc"), ANN, [1, 4])
    game.do(Damage(target="Ada", amount="9", damage_type="Fire"))
    assert (game["Ada"].life, game["Orc"].life) == (25, 30)


@pytest.mark.parametrize(("theirs", "dice", "life"), [(None, [3, 15, 5], 25), ("attackers have disadvantage", [3], 30)])
def test_advantage_in_any_game_is_named_and_can_be_cancelled(theirs, dice, life):
    game = fight("any", "advantage on attacks", theirs)
    game.do(Attack(target="Orc"), ANN, dice)
    assert game["Orc"].life == life and "Advantage: Rage" in told(game)


@pytest.mark.parametrize(
    ("system", "average"),
    [
        ("quad", sum((a - b + more + 2) // 2 for a in range(1, 7) for b in range(1, a) for more in (1, 2)) / 72),
        ("any", sum((face + more + 2) // 2 for face in range(1, 9) for more in (1, 2)) / 16 / 2),
        ("quint", None),
    ],
)
def test_the_odds_and_the_autopilot_count_them(system, average):
    def expected(game):
        rules, pair = SYSTEMS[system], (game["Ada"], game["Orc"])
        odds = rules.attack_odds(game.table.settings.but(game={"critical": "no"}), game.fight, *pair, True)[0]
        return odds, rules.attack_promise(game.fight, *pair)

    odds, _ = expected(fight(system, "+2 damage, +d2 damage", "resists all damage"))
    average = average or odds.hit * sum((face + more + 2) // 2 for face in range(1, 11) for more in (1, 2)) / 20
    assert odds.damage == pytest.approx(average)
    assert expected(fight(system, "+2 damage"))[1] > expected(fight(system))[1]


@pytest.mark.parametrize("system", HITS_FOR_5)
def test_a_hidden_one_counts_and_is_not_named_to_players(system):
    game = fight(system, "+d6 damage, hidden", "resists all damage, hidden")
    assert game.log[-1].events[0].secret and Afflict(target="Orc", name="Ward", does="Hidden").private
    game.do(Attack(target="Orc"), ANN, [*HITS_FOR_5[system], 3])
    assert game["Orc"].life == 26 and "Ward" in told(game)
    assert not any(word in told(game, ANN) for word in ("Rage", "Ward", "resists"))


def test_immunity_to_an_effect_keeps_it_off():
    game = fight("quint", theirs="immune to stunned")
    game.do(Afflict(target="Orc, Ada", name="Stunned", skip=True, rounds=2))
    assert [effect.name for effect in game["Orc"].effects] == ["Ward"] and game["Ada"].effects
    assert "Orc is immune to Stunned (Ward)" in told(game)


@pytest.mark.parametrize("system", SYSTEMS)
def test_whatever_is_suggested_is_taken_and_is_read_back_from_its_card(system):
    rules = SYSTEMS[system]
    for phrase in vocabulary.suggestions(rules, ""):
        vocabulary.require_known(rules, phrase)
        effect = Afflict(target="", name="Odd", does=phrase, rounds=2).effect
        assert effect != Effect(name="Odd", rounds=2)
        assert Afflict(target="", name="Odd", does=effect_words(effect, rules)).effect == effect


@pytest.mark.parametrize(
    ("system", "typed", "meant"),
    [
        ("quint", "+1 armour, +13 damge", "+1 armour, +13 damage"),
        ("quint", "resists bludgeoning", "resists crushing"),
        ("quint", "resits slashing", "resists slashing"),
        ("quint", "+2 melee damage", "+2 damage"),
        ("quad", "immune to fier", "immune to fire"),
        ("any", "advantage on attakcs", "advantage on attacks"),
    ],
)
def test_an_unknown_phrase_is_refused_with_the_nearest(system, typed, meant):
    with pytest.raises(Slip) as slip:
        fight(system, typed)
    assert slip.value.meanings[0].changes == {"does": meant}


@pytest.mark.parametrize("typed", ["advantage on attacks", "resists slashing", "half speed", "sustained", "x" * 999])
def test_what_quad_lacks_is_refused(typed):
    with pytest.raises(Refusal):
        fight("quad", typed)


@pytest.mark.parametrize(
    ("system", "typed"),
    [("quad", "resists weapons"), ("quint", "resists nonmagical weapons"), ("any", "advantage in melee")],
)
def test_what_a_game_cannot_tell_apart_is_refused(system, typed):
    with pytest.raises(Refusal, match="no such thing"):
        fight(system, typed)


def test_a_spell_keeps_its_words_in_files_and_in_its_form():
    sheet = taught(quint("Ada"), "Rage", does="+2 Damage; resistance to slashing and crushing, -10 defense, 3 rounds")
    [spell] = sheet.spells
    assert (spell.does, spell.defense, spell.rounds) == ("+2 damage, resists slashing, resists crushing", -10, 3)
    assert spell.helpful and taught(sheet, "Hex", does="vulnerable to piercing").spell("Hex").harmful
    for write in (write_json, write_csv):
        assert read_sheets(write([sheet]), None).sheets == [sheet]
    for answers in (sheet_forms.spell_answers(spell), {"name": "Rage", "effect": spell_figures(spell, {})}):
        assert sheet_forms.spell_from(quint("Ada"), None, answers) == sheet
    assert taught(sheet, "Rage", does="none").spells[0].does is None


def test_a_spell_leaves_them_and_as_a_reaction_is_used_when_it_helps():
    orc = taught(statblock("Orc"), "Harden", does="resists slashing", takes="reaction")
    game = duel(taught(statblock("Ada", damage_type="S"), "Rage", does="+3 damage"), orc)
    game.do(Cast(spell="Rage", target="Ada"), ANN)
    game.passes()
    game.do(Attack(target="Orc", by="Ada", free=True), GM, [10, 90, 5])
    assert game["Orc"].life == 26 and not game["Orc"].effects


def test_an_effect_with_no_words_is_fingerprinted_as_it_was_released():
    plain = Effect(name="Lame", modifier=-2)
    assert repr(plain).endswith("sustained=False, own=None)") and repr(plain).count("=") == len(fields(Effect)) - 1
    assert repr(plain.but(does=does.tidy("+1 damage"))) != repr(plain)


def test_a_factor_has_no_term_once_nothing_is_left_to_scale():
    halved_twice = damage_rules.Adjustments(factors=(("first", 0.5), ("second", 0.5)))
    assert (halved_twice.scaling(1), halved_twice.scaling(0)) == ((Part("first", -1),), ())


@pytest.mark.parametrize(("critical", "dealt"), [(False, {4: 0.5, 5: 0.5}), (True, {5: 0.25, 6: 0.5, 7: 0.25})])
def test_a_critical_hit_doubles_further_dice_in_the_odds(critical, dealt):
    assert damage_rules.Adjustments(dice=(("Flame", parse("1d2")),)).spread({3: 1}, critical) == dealt


@pytest.mark.parametrize(("damage_type", "dealt"), [("fire", 20), ("cold", 10)])
def test_a_vulnerability_is_to_its_own_type_alone(damage_type, dealt):
    victim = skirmish()["Orc"].but(effects=(Effect(name="Oiled", does="vulnerable to fire"),))
    assert damage_rules.between(None, victim, [damage_type]).dealt(10) == dealt


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("helpless, -3 dam", "helpless, -3 damage"),
        ("+1d8 damage", "+1d8 damage"),
        ("resists slahsing", "resists slashing"),
    ],
)
def test_the_first_suggestion_finishes_the_last_phrase_or_mends_it(typed, first):
    assert vocabulary.suggestions(SYSTEMS["quint"], typed)[0] == first


def test_a_whole_phrase_that_the_game_lacks_is_not_suggested():
    assert "half speed" not in vocabulary.suggestions(SYSTEMS["quint"], "half speed")


@pytest.mark.parametrize(
    ("typed", "way_out"),
    [
        ("helpless, flies", ("Leave it out", {"does": "helpless"})),
        ("flies, swims", ("Leave those out", {"does": None})),
    ],
)
def test_what_is_unknown_can_be_left_out(typed, way_out):
    with pytest.raises(Slip) as slip:
        vocabulary.require_known(SYSTEMS["quint"], typed)
    assert slip.value.meanings[1] == way_out


def test_where_any_word_is_a_type_only_a_misspelt_one_is_refused():
    vocabulary.require_known(SYSTEMS["any"], "resists moonlight")
    with pytest.raises(Slip, match="resists slashing"):
        vocabulary.require_known(SYSTEMS["any"], "resists slahsing")


def test_the_autopilots_average_adds_every_term_before_it_halves():
    more = damage_rules.Adjustments((Part("Rage", 2),), (("Flame", parse("d6")),), (("Ward", 0.5),))
    assert more.average(4.5) == 5


@pytest.mark.parametrize(("system", "kind"), [("quad", "fire"), ("any", "fire"), ("quint", "slashing")])
@pytest.mark.parametrize("way", ["spell", "effect", "gm"])
def test_a_type_that_is_written_after_the_dice_is_resisted(system, kind, way):
    game = fight(system, theirs=f"immune to {kind}")
    if way == "spell":
        game.do(Cast(spell="Zap", target="Orc", damage=f"9 {kind}"), ANN)
    elif way == "effect":
        game.do(Afflict(target="Orc", name="Burning", damage=f"9 {kind}"))
        game.do(Pass(), ANN)
    else:
        game.do(Damage(target="Orc", amount=f"9 {kind}"))
    assert game["Orc"].life == game["Orc"].max_life and f"immune to {kind}" in told(game)
