"""Whatever a card prints for a value, the form for that value reads."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rules.campaign.sheet_forms import sheet_from, spell_from
from rules.core.magic.spells import effect_of
from rules.dice import total
from rules.embeds.sheet_cards import one_line
from rules.games.any.sheet import DiceSheet, DiceWeapon
from rules.games.fifth.model import terms
from rules.games.fifth.model.powers import Area
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.model.spell import FifthSpell, Range, Roll
from rules.games.quad import gear
from rules.games.quad.sheet import QuadSheet, QuadWeapon
from rules.games.quint.sheet import Character, StatBlock, StatWeapon, TrainedWeapon
from rules.games.registry import SYSTEMS
from rules.model.spell import Spell
from rules.wording.spells import effect_label, figures_on, gist
from tests.support.game import ANN, Game, seeded
from tests.support.strategies import flag, maybe, one

numbers, bonuses, life = st.integers(1, 99), st.integers(-30, 30), st.integers(1, 300)
amounts = one("3", "1d4", "2d6+2", "d10-1", "2d6 + 1", "(1d4+1)*2", "4d6kh3")
plain_dice = one("1d4", "2d6+2", "1d8-1")
effect_names = one("Asleep", "Iron skin", "Mage armour", "Marked for Death", "Bane (lesser)")
weapon_names = one(
    "Sword", "Sword +1", "Hand & Half", "Sneak Attack (rapier)", "Rank Dagger", "+2 Mace", "Axe of a King"
)
ratings = st.tuples(*[st.integers(0, 12)] * 3)
effects = st.fixed_dictionaries(
    {},
    optional={"effect": effect_names, "rounds": numbers, "turn_damage": amounts, "turn_heal": amounts}
    | dict.fromkeys(("modifier", "defense", "armour"), bonuses)
    | dict.fromkeys(("skip", "helpless", "sustained"), flag),
) | st.fixed_dictionaries({"rounds": numbers, "until": st.just("caster")}, optional={"effect": effect_names})


def typed_in(sheet, **answers):
    return spell_from(sheet, None, {"name": "Zap", **answers}).spell("Zap")


def made_from(kind, **answers):
    return sheet_from({}, kind, None, {"name": "A", **answers}, seeded())


def terms_of(sheet):
    """The pieces of a card's first line. A card escapes its Markdown, and a reader sees none of that."""
    return one_line(sheet).replace("\\", "").split(", ")


@pytest.mark.parametrize("game", ["quad", "quint", "any"])
@given(data=st.data())
def test_a_spells_card(game, data):
    system = SYSTEMS[game]
    sheet = system.ready_made[0]
    types = one(*system.damage_types or ["fire", "holy light"])
    by_question = {
        "casting": data.draw(st.fixed_dictionaries({}, optional={"uses": numbers, "chance": st.integers(0, 120)})),
        "damage": data.draw(st.fixed_dictionaries({"damage": amounts}, optional={"damage_type": types})),
        "heal": {"heal": data.draw(amounts)},
        "effect": data.draw(effects),
    }
    for question, values in by_question.items():
        spell = Spell(name="Zap", **values)
        if spell.given():
            assert typed_in(sheet, **{question: figures_on(sheet, spell, system.damage_types)}) == spell


@pytest.mark.parametrize("game", SYSTEMS)
@given(values=effects, name=effect_names)
def test_an_effect_as_a_fight_words_it(game, values, name):
    system = SYSTEMS[game]
    [caster] = Game(game).add(system.ready_made[0], ANN).fight.fighters
    effect = effect_of(caster, Spell(name="Zap", **values | {"effect": name}))
    label = effect_label(effect, system)
    if label.endswith(")"):  # a menu cuts a long one short
        assert effect_of(caster, typed_in(caster.sheet, effect=label)) == effect


@given(
    casting=st.fixed_dictionaries(
        {"level": st.integers(0, 9)}, optional={"uses": numbers, "takes": one("bonus", "reaction", "free")}
    ),
    roll=st.just(Roll()) | st.builds(Roll, one(*terms.ABILITIES), flag, st.integers(8, 25), st.just(False)),
    area=maybe(st.builds(Area, one("sphere", "cube", "cone", "line", "around"), st.integers(5, 60))),
    damage=st.fixed_dictionaries({"damage": plain_dice}, optional={"damage_type": one(*terms.DAMAGE_TYPES)}),
    heal=plain_dice,
    effect=st.fixed_dictionaries({"effect": effect_names}, optional={"rounds": numbers, "sustained": flag}),
)
def test_a_fifth_edition_spells_card(casting, roll, area, damage, heal, effect):
    sheet = SYSTEMS["5e"].ready_made[3]
    aimed = {"roll": roll, "range": area and Range(0, area)}
    asked = [("casting", casting), ("roll", aimed), ("damage", damage), ("damage", {"heal": heal}), ("effect", effect)]
    for question, values in asked:
        spell = FifthSpell(name="Zap", **values)
        assert typed_in(sheet, **{question: figures_on(sheet, spell, {})}) == spell


@given(
    st.builds(
        QuadSheet,
        name=st.just("A"),
        life=life,
        weapons=st.lists(st.builds(QuadWeapon, name=one(*gear.ARMS)), max_size=2).map(tuple),
        armour=one(*gear.ARMOUR),
        **dict.fromkeys(("strength", "agility", "body"), st.integers(-2, 2)),
        **dict.fromkeys(("shield", "mounted"), flag),
    ),
    one(", ", " and "),
)
def test_a_quad_card(sheet, between):
    life, *rest = terms_of(sheet)
    grades = sum(map(bool, (sheet.strength, sheet.agility, sheet.body)))
    armed = grades + max(1, len(sheet.weapons))
    answers = {"grades": ", ".join(rest[:grades]), "weapon": "\n".join(rest[grades:armed])}
    assert made_from(QuadSheet, life=life, gear=between.join(rest[armed:]), **answers) == sheet


quint = {"name": st.just("A"), "life": life, "reaction": bonuses, "armour": ratings, "attacks": st.integers(1, 4)}
held = {"name": weapon_names, "damage_type": one(*"PSC")}


@given(
    st.builds(
        Character,
        **quint | dict.fromkeys(("dx", "ag", "st"), numbers),
        weapons=st.tuples(st.builds(TrainedWeapon, **held, rank=numbers, db=bonuses)),
    )
)
def test_a_quint_characters_card(sheet):
    life, name, dx, ag, strength, reaction, armour, *attacks = terms_of(sheet)
    to_hit, damage = sheet.explain()[:2]
    weapon = f"{name}, {to_hit.parts[1].label}, {damage.label}: {total(damage.parts):+}"
    attributes = ", ".join([dx, ag, strength, reaction, *attacks])
    assert made_from(Character, dp=life, attributes=attributes, weapon=weapon, armour=armour) == sheet


@given(
    st.builds(
        StatBlock, **quint, defense=numbers, weapons=st.tuples(st.builds(StatWeapon, **held, hit=numbers, dm=bonuses))
    )
)
def test_a_stat_blocks_card(sheet):
    life, weapon, defense, reaction, armour, *attacks = terms_of(sheet)
    totals = ", ".join([defense, reaction, *attacks])
    assert made_from(StatBlock, dp=life, weapon=weapon, totals=totals, armour=armour) == sheet


rolls = one("d20+5", "d100<=45", "6d10>=7", "2d6")


@given(
    st.builds(
        DiceSheet,
        name=st.just("A"),
        life=life,
        weapons=st.tuples(st.builds(DiceWeapon, name=weapon_names, attack=maybe(rolls), damage=maybe(plain_dice))),
        defense=one("14", "d100<=30", "d20+2"),
        armour=st.integers(0, 5),
        initiative_bonus=bonuses,
        attacks=st.integers(1, 4),
    )
)
def test_a_card_of_any_game(sheet):
    life, weapon, defense, *others = terms_of(sheet)
    assume(weapon != "Sword +1 2d6")  # which is also how one gives +1 to hit, for 2d6
    assert made_from(DiceSheet, life=life, weapon=weapon, defense=defense, others=", ".join(others)) == sheet


@given(
    st.builds(
        FifthSheet,
        name=st.just("A"),
        life=life,
        ac=st.integers(5, 25),
        level=st.integers(1, 20),
        speed=st.integers(0, 80),
        size=one(*terms.SIZES),
        hit_die=one(6, 8, 10, 12),
        attacks=st.integers(1, 3),
        slots=st.builds(lambda low, top: (*low, top), st.lists(st.integers(0, 4), max_size=8), st.integers(1, 3)),
        **{name.lower(): st.integers(10, 30) for name in terms.ABILITY_NAMES.values()},
    ),
    one(*FifthSheet.listed_weapons, "Longsword +1", "Silvered dagger"),
)
def test_a_fifth_edition_card(sheet, weapon):
    armed = sheet.with_weapon({"weapon": weapon})
    notes = armed.notes()
    scores, body = notes["Abilities"]
    body = [words for words in body.split(", ") if "proficiency" not in words]  # which follows from the level
    *attacks, arm = notes["Attacks"]
    made = made_from(
        FifthSheet,
        body=", ".join([*terms_of(sheet), *body, *attacks]),
        abilities=scores,
        weapon=arm,
        casting=notes["Casting"][0].partition(". ")[2],
    )
    assert made.but(weapons=()) == sheet and made.notes() == notes


def test_a_menu_counts_shared_slots_as_slots_and_a_spells_own_as_uses():
    system = SYSTEMS["5e"]
    fighter, magus = Game("5e").add(system.ready_made[0], ANN).add(system.ready_made[-1]).fight.fighters
    assert gist(system, magus, magus.sheet.spell("Magic Missile")).startswith("9 slots left")
    assert gist(system, fighter, fighter.sheet.spell("Second Wind")).startswith("1 use left")
