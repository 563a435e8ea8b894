"""What each condition, spell and trait does, down to its special cases. Taking any rule away fails a test here."""

import ast
import re
from contextlib import suppress
from pathlib import Path

import pytest

from rules.actions.casting import Cast, Dismiss
from rules.actions.checks import CallCheck, RollCheck
from rules.actions.deeds import Act, Attack, Pass
from rules.actions.gm import Damage, Heal, Set
from rules.actions.mapping import Draw
from rules.actions.moving import Walk
from rules.core.view import view
from rules.embeds.story import tell
from rules.games.fifth import combat, library
from rules.games.fifth.actions import RollSave
from rules.games.fifth.model import terms
from rules.games.fifth.model.events import DeathSaved, Saved, Struggled
from rules.model.events import Attacked, Checked
from rules.refusal import Refusal
from tests.support.fifth import FIFTH, Fight, hero
from tests.support.game import ANN


class Tens:
    """A d20 shows 10, and any other die 2."""

    def roll(self, sides):
        return 10 if sides == 20 else 2


def fight(*fighters, **options):
    game = Fight(*fighters, **options).set(reactions="off")
    game.dice = Tens()
    return game


def edge_and_total(parts):
    label = parts[0].label
    return "up" if "higher" in label else "down" if "lower" in label else "", sum(part.value for part in parts)


def swing(game, by, target, **options):
    game.do(Attack(by=by, target=target, free=True, **options))
    return game.event(Attacked)


def cast(game, spell, target=None, by="Brenna"):
    game.do(Cast(spell=spell, target=target, by=by, options={"free": True}))


def save(game, ability, by="Brenna", **options):
    game.do(RollSave(ability=ability, by=by, dc=10, **options))
    parts = game.event(Saved).save.parts
    return edge_and_total(parts) if parts else "fails"


def loss(game, damage_type):
    game.do(Damage(target="Brenna", amount="8", damage_type=damage_type))
    return game["Brenna"].taken


def attacks_allowed(game):
    made = 0
    with suppress(Refusal):
        while game.up == ["Brenna"]:
            game.do(Attack(target="Odo"))
            made += 1
    return made


def reacts(game):
    try:
        game.cast("Shield", by="Brenna")
    except Refusal:
        return False
    return True


def check(game):
    game.do(CallCheck(dice="d20+stealth", who="Brenna"))
    game.do(RollCheck(number=game.fight.checks[-1].number), ANN)
    return "".join(game.event(Checked).notes).partition(":")[0]


def death_save(game):
    game.do(Set(target="Brenna", life=0))
    game.do(RollSave(ability=None, by="Brenna"))
    return edge_and_total(game.event(DeathSaved).parts)


PROBES = {
    "attack": lambda game: edge_and_total(swing(game, "Brenna", "Odo").working[0].parts),
    "damage": lambda game: swing(game, "Brenna", "Odo").damage,
    "attacked": lambda game: edge_and_total(swing(game, "Odo", "Brenna").working[0].parts)[0],
    "shot": lambda game: edge_and_total(swing(game, "Archer", "Brenna").working[0].parts)[0],
    "by undead": lambda game: edge_and_total(swing(game, "Zombie", "Brenna").working[0].parts)[0],
    "ac": lambda game: sum(part.value for part in swing(game, "Odo", "Brenna").working[0].mark),
    "sword": lambda game: swing(game, "Odo", "Brenna").damage,
    "arrow": lambda game: swing(game, "Archer", "Brenna").damage,
    **{ability: lambda game, ability=ability: save(game, ability) for ability in ("str", "dex", "con", "wis")},
    **{kind: lambda game, kind=kind: loss(game, kind) for kind in ("cold", "poison", "slashing", None)},
    "death": death_save,
    "check": check,
    "speed": lambda game: FIFTH.stride(game["Brenna"], game.table.settings),
    "attacks": attacks_allowed,
    "reacts": reacts,
}
UNAFFECTED = {
    "attack": ("", 15), "damage": 5, "attacked": "", "shot": "", "by undead": "", "ac": 10, "sword": 5, "arrow": 2,
    "str": ("", 13), "dex": ("", 12), "con": ("", 10), "wis": ("", 13), "cold": 8, "poison": 8, "slashing": 8, None: 8,
    "death": ("", 10), "check": "", "speed": 30, "attacks": 2, "reacts": True,
}  # fmt: skip


def attackers_have(edge):
    return {"attacked": edge, "shot": edge, "by undead": edge}


def saves(edge="", more=0):
    return {probe: (edge, UNAFFECTED[probe][1] + more) for probe in ("str", "dex", "con", "wis", "death")}


INCAPACITATED = {"attacks": 0, "reacts": False}
STUNNED = {**INCAPACITATED, **attackers_have("up"), "speed": 0, "str": "fails", "dex": "fails"}
WEARY = {"check": "disadvantage", "speed": 15, "attack": ("down", 15), **saves("down")}
RESISTS_ALL = {"sword": 2, "arrow": 1, "cold": 4, "poison": 4, "slashing": 4, None: 4}
CHANGES = {
    "Blinded": {"attack": ("down", 15), **attackers_have("up")},
    "Charmed": {},
    "Deafened": {},
    "Exhaustion": {"check": "disadvantage"},
    "Exhaustion 2": {"check": "disadvantage", "speed": 15},
    "Exhaustion 3": WEARY,
    "Exhaustion 4": WEARY,
    "Exhaustion 5": WEARY | {"speed": 0},
    "Frightened": {"attack": ("down", 15), "check": "disadvantage"},
    "Grappled": {"speed": 0},
    "Incapacitated": INCAPACITATED,
    "Invisible": {"attack": ("up", 15), **attackers_have("down")},
    "Paralyzed": STUNNED | {"sword": 7},
    "Petrified": STUNNED | RESISTS_ALL | {"poison": 0},
    "Poisoned": {"attack": ("down", 15), "check": "disadvantage"},
    "Prone": {"attack": ("down", 15), **attackers_have("up"), "shot": "down", "speed": 15},
    "Restrained": {"attack": ("down", 15), **attackers_have("up"), "dex": ("down", 12), "speed": 0},
    "Stunned": STUNNED,
    "Unconscious": STUNNED | {"sword": 7, "shot": ""},
    "Bane": {"attack": ("", 13), **saves(more=-2)},
    "Barkskin": {"ac": 16, "sword": 0, "arrow": 0},
    "Beacon of Hope": {"wis": ("up", 13), "death": ("up", 10)},
    "Bless": {"attack": ("", 17), **saves(more=2)},
    "Blur": attackers_have("down"),
    "Branding Smite": {"damage": 9},
    "Divine Favor": {"damage": 7},
    "Enlarge/Reduce": {"str": ("up", 13), "damage": 7},
    "Faerie Fire": attackers_have("up"),
    "Fire Shield": {"cold": 4},
    "Fly": {"speed": 60},
    "Guiding Bolt": attackers_have("up"),
    "Haste": {"ac": 12, "dex": ("up", 12), "speed": 60, "attacks": 3},
    "Longstrider": {"speed": 40},
    "Mage Armor": {"ac": 15, "arrow": 0},
    "Magic Weapon": {"attack": ("", 16), "damage": 6},
    "Protection from Evil and Good": {"by undead": "down"},
    "Protection from Poison": {"poison": 4},
    "Ray of Enfeeblement": {"damage": 2},
    "Ray of Frost": {"speed": 20},
    "Resistance": saves(more=2),
    "Shield": {"ac": 15, "arrow": 0},
    "Shield of Faith": {"ac": 12},
    "Shocking Grasp": {"reacts": False},
    "Slow": {"ac": 8, "dex": ("", 10), "speed": 15, "attacks": 1, "reacts": False},
    "Stinking Cloud": INCAPACITATED,
    "Stoneskin": {"sword": 2, "arrow": 1},
    "True Strike": {"attack": ("up", 15)},
    "Vicious Mockery": {"attack": ("down", 15)},
    "Warding Bond": RESISTS_ALL | {"ac": 11},
}


@pytest.fixture(scope="module")
def table():
    brenna = hero(hp=100, ac=10, dex=14, attacks=2, spells=["Shield"])
    game = fight(brenna, hero("Odo", hp=100, ac=5), hero("Archer", weapon="Longbow"), "Zombie")
    return game, game.encounter


@pytest.mark.parametrize("name", dict.fromkeys([*CHANGES, *FIFTH.effect_names]))
def test_an_effect_changes_these_figures_and_no_others(table, name):
    game, game.encounter = table
    borne, found = game.give("Brenna", name).encounter, {}
    for probe, measure in PROBES.items():
        game.encounter = borne
        found[probe] = measure(game)
    assert found == UNAFFECTED | CHANGES.get(name, {})


def duel(*others, **options):
    return fight(hero(hp=100, ac=10, slots="4 3 3 3 3 3 3", **options), *(others or [hero("Odo", hp=100, ac=5)]))


def test_a_helpless_fighter_is_hit_critically_from_beside_them_and_cannot_dodge_a_blast():
    game = duel(hero("Odo"), hero("Archer", weapon="Longbow")).give("Brenna", "Bound", helpless=True)
    sword, arrow = swing(game, "Odo", "Brenna"), swing(game, "Archer", "Brenna")
    assert (sword.damage, arrow.damage, edge_and_total(arrow.working[0].parts)[0]) == (7, 2, "up")
    assert [save(game, ability) for ability in ("str", "dex", "con")] == ["fails", "fails", ("", 10)]


def test_a_gms_figures_count_for_weapons_and_spell_attacks():
    game = duel().give("Brenna", "Keen", modifier=2).give("Odo", "Warded", defense=3, armour=1)
    for attack in (lambda: swing(game, "Brenna", "Odo"), lambda: cast(game, "Inflict Wounds", "Odo")):
        attack()
        roll, damage = game.event(Attacked).working
        assert [(p.label, p.value) for p in (roll.parts[-1], roll.mark[-1], damage.parts[-1])] == [
            ("Keen", 2),
            ("Warded", 3),
            ("Warded", -1),
        ]


def test_a_spells_name_with_figures_of_ones_own_has_only_those():
    game = duel().give("Odo", "Shield", defense=1)
    assert sum(part.value for part in swing(game, "Brenna", "Odo").working[0].mark) == 6


@pytest.mark.parametrize(
    ("name", "use", "no_use"),
    [
        ("True Strike", "attack", "attacked"),
        ("Vicious Mockery", "attack", "wis"),
        ("Guiding Bolt", "attacked", "attack"),
        ("Resistance", "wis", "attack"),
        ("Branding Smite", "attack", "attacked"),
    ],
)
def test_some_effects_are_good_for_one_roll(name, use, no_use):
    game = duel().give("Brenna", name)
    PROBES[no_use](game)
    assert game.effects("Brenna") == [name]
    PROBES[use](game)
    assert game.effects("Brenna") == []


@pytest.mark.parametrize(
    ("spell", "more", "lasts"), [("Branding Smite", 4, False), ("Divine Favor", 2, True), ("Enlarge/Reduce", 2, True)]
)
def test_a_spell_adds_its_dice_to_weapon_hits_alone(spell, more, lasts):
    game = duel()
    cast(game, spell, "Brenna")
    cast(game, "Inflict Wounds", "Odo")
    assert game["Odo"].taken == 6
    assert swing(game, "Brenna", "Odo", modifier=-20).damage == 0
    assert [swing(game, "Brenna", "Odo").damage for _ in range(2)] == [5 + more, 5 + more * lasts]


def test_hunters_mark_serves_only_the_hunters_weapons():
    game = duel(hero("Odo", hp=100, ac=5), hero("Cy"))
    cast(game, "Hunter's Mark", "Odo")
    pairs = [("Brenna", "Odo"), ("Cy", "Odo"), ("Odo", "Cy"), ("Brenna", "Cy")]
    assert [swing(game, *pair).damage for pair in pairs] == [7, 5, 5, 5]
    cast(game, "Inflict Wounds", "Odo")
    assert game.event(Attacked).damage == 6


def test_fire_shield_burns_whoever_hits_in_melee_and_adds_nothing_to_its_bearers_hits():
    game = duel(hero("Odo"), hero("Archer", weapon="Longbow"))
    cast(game, "Fire Shield")
    swing(game, "Odo", "Brenna", modifier=-20)
    swing(game, "Archer", "Brenna")
    cast(game, "Fire Bolt", "Brenna", by="Archer")
    assert game["Odo"].taken == game["Archer"].taken == 0
    swing(game, "Odo", "Brenna")
    assert game["Odo"].taken == 4 and "Fire Shield" in game.told
    assert swing(game, "Brenna", "Odo").damage == 5


@pytest.mark.parametrize(("spell", "burnt"), [("Inflict Wounds", 4), ("Spiritual Weapon", 0)])
def test_fire_shield_burns_a_spells_touch_but_not_the_caster_of_a_conjured_blade(spell, burnt):
    game = duel().give("Brenna", "Fire Shield")
    cast(game, spell, "Brenna", by="Odo")
    assert game["Odo"].taken == burnt


def test_fire_shields_card_says_whom_its_dice_are_for():
    game = duel()
    cast(game, "Fire Shield")
    assert "+2d8 fire to melee attackers" in game.told


def test_shocking_grasp_ends_as_its_victims_turn_starts():
    game = duel()
    cast(game, "Shocking Grasp", "Odo")
    assert game["Odo"].effects
    game.do(Pass())
    assert game["Odo"].turn == "up" and not game["Odo"].effects


def test_a_higher_slots_dice_replace_the_entrys():
    game = duel()
    game.do(Cast(spell="Branding Smite", options={"level": 3}))
    assert swing(game, "Brenna", "Odo").damage == 5 + 6


@pytest.mark.parametrize("name", ["Fire Shield", "Regenerate", "Beacon of Hope", "Divine Favor"])
def test_a_hidden_spell_works_without_being_named(name):
    game = duel().give("Odo", name, hidden=True)
    swing(game, "Brenna", "Odo")
    swing(game, "Odo", "Brenna")
    game.passes()
    cast(game, "Cure Wounds", "Odo")
    told = "".join(tell(view(game.encounter).events(e for entry in game.log for e in entry.events), FIFTH).blocks)
    assert "something unseen" in told and name not in told


def test_the_combat_code_names_no_condition_spell_or_trait():
    traits = {feature.name for sheet in FIFTH.foes for feature in sheet.monster.features if feature.section == "trait"}
    names = re.compile(rf"\b({'|'.join(map(re.escape, {*terms.CONDITIONS, *library.spells(), *traits}))})\b")
    found = set()
    for path in Path(combat.__file__).parent.glob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
        found |= {(path.name, name) for text in texts for name in names.findall(text)}
    assert found == set()


def test_heroism_gives_temporary_hit_points_each_turn_and_keeps_fear_off():
    game = duel()
    cast(game, "Heroism", "Odo")
    game.give("Odo", "Frightened").passes()
    assert game["Odo"].kit.temporary == 3 and game.effects("Odo") == ["Heroism"]


def test_the_petrified_cannot_be_poisoned():
    assert duel().give("Odo", "Petrified").give("Odo", "Poisoned").effects("Odo") == ["Petrified"]


@pytest.mark.parametrize(("life", "after"), [(50, 51), (0, 1), (100, 100)])
def test_regenerate_heals_one_a_turn_even_the_fallen(life, after):
    game = duel(hero("Odo", hp=100), "Orc").give("Odo", "Regenerate")
    game.do(Set(target="Odo", life=life))
    game.passes()
    assert game["Odo"].life == after


def test_beacon_of_hope_makes_a_spells_healing_its_most():
    game = duel().give("Odo", "Beacon of Hope")
    game.do(Set(target="Odo", life=10))
    cast(game, "Cure Wounds", "Odo")
    assert game["Odo"].life == 10 + 8 + 3


@pytest.mark.parametrize(
    ("ac", "effects", "result"),
    [(18, ["Mage Armor"], 18), (10, ["Mage Armor", "Shield"], 18), (10, ["Barkskin", "Shield"], 16)],
)
def test_mage_armor_is_a_base_and_barkskin_a_floor(ac, effects, result):
    game = duel(hero("Odo", ac=ac))
    for name in effects:
        game.give("Odo", name)
    assert sum(part.value for part in swing(game, "Brenna", "Odo").working[0].mark) == result


def test_enfeeblement_spares_dexterity_and_spells():
    game = duel(weapon="Longbow").give("Brenna", "Ray of Enfeeblement")
    assert swing(game, "Brenna", "Odo").damage == 2
    cast(game, "Inflict Wounds", "Odo")
    assert game.event(Attacked).damage == 6


def test_magic_weapon_gets_past_resistance_and_does_nothing_for_spells():
    game = duel().give("Brenna", "Magic Weapon").give("Odo", "Stoneskin")
    assert swing(game, "Brenna", "Odo").damage == 6
    cast(game, "Inflict Wounds", "Odo")
    assert (edge_and_total(game.event(Attacked).working[0].parts), game.event(Attacked).damage) == (("", 15), 6)


@pytest.mark.parametrize(("spell", "total"), [("Sacred Flame", 10), ("Acid Splash", 12)])
def test_cover_is_no_help_against_sacred_flame(spell, total):
    game = fight(hero(), hero("Odo"), squares="A1 E1")
    game.do(Draw(terrain="cover", squares="E1"))
    cast(game, spell, "Odo")
    assert edge_and_total(game.event(Saved).save.parts) == ("", total)


@pytest.mark.parametrize("kind", terms.CREATURE_TYPES)
def test_protection_from_evil_hinders_only_the_otherworldly(kind):
    game = duel(hero("Odo").but(creature_type=kind)).give("Brenna", "Protection from Evil and Good")
    otherworldly = kind in ("aberration", "celestial", "elemental", "fey", "fiend", "undead")
    assert PROBES["attacked"](game) == ("down" if otherworldly else "")


@pytest.mark.parametrize("weapon", ["Mace", "Spear", "Longsword"])
def test_stoneskin_halves_each_kind_of_weapon_unless_it_is_magical(weapon):
    game = duel(hero("Odo", weapon=weapon), hero("Cy", weapon=f"{weapon} +1")).give("Brenna", "Stoneskin")
    assert [swing(game, by, "Brenna").damage for by in ("Odo", "Cy")] == [2, 6]


def test_the_unconscious_lie_prone_and_the_card_says_so_once():
    game = duel(hero("Odo"), hero("Archer", weapon="Longbow")).give("Brenna", "Unconscious")
    for _ in range(2):
        assert swing(game, "Odo", "Brenna").notes[0] == "advantage: target is Unconscious, target is Prone"
        assert swing(game, "Archer", "Brenna").notes == (
            "advantage: target is Unconscious, cancelled by disadvantage: target is Prone",
        )
        game.give("Brenna", "Prone")


def test_a_troll_that_is_knocked_out_does_not_regenerate():
    game = duel("Troll", "Orc")
    game.do(Set(target="Troll", status="down"))
    game.passes(2)
    assert game["Troll"].life == 0


def test_faerie_fire_shows_the_invisible():
    game = duel().give("Brenna", "Invisible").give("Brenna", "Faerie Fire")
    assert PROBES["attacked"](game) == "up"


def test_shield_stops_darts():
    game = duel().give("Odo", "Shield")
    cast(game, "Magic Missile", "Odo")
    assert game["Odo"].taken == 0 and "does not affect Odo" in game.told


def test_expeditious_retreat_makes_dash_a_bonus_action():
    game = fight(hero(), "Orc", squares="A1 Z1").give("Brenna", "Expeditious Retreat")
    game.do(Act(what="Dash"))
    assert (game["Brenna"].kit.turn.bonus, game["Brenna"].kit.turn.acted) == (True, False)


@pytest.mark.parametrize(("name", "way"), [("Goblin", "Disengage"), ("Spy", "Dash"), ("Spy", "Disengage")])
def test_a_nimble_monster_gets_away_as_a_bonus_action(name, way):
    game = fight(name, hero(), squares="A1 Z1")
    game.do(Act(what=way))
    assert (game[name].kit.turn.bonus, game[name].kit.turn.acted) == (True, False)


def test_fear_hinders_only_while_its_source_stands_and_bars_the_way_to_it():
    game = fight(hero(), hero("Odo", ac=5), "Mage", "Orc", squares="C1 B1 G1 Z9")
    cast(game, "Fear", "Brenna", by="Mage")
    assert PROBES["attack"](game) == ("down", 15)
    game.refuses(Walk(to="D1"), saying="Brenna is Frightened, and cannot move nearer to Mage")
    game.do(Draw(terrain="wall", squares="E1-E20"))
    assert PROBES["attack"](game) == ("", 15)


def test_the_charmed_cannot_harm_their_charmer():
    game = duel("Mage", hero("Odo", ac=5), wis=8)
    cast(game, "Charm Person", "Brenna", by="Mage")
    game.refuses(Attack(target="Mage"), saying="Brenna is Charmed by Mage, and cannot attack")
    game.refuses(Cast(spell="Fire Bolt", target="Mage"), saying="Brenna is Charmed by Mage, and cannot harm")
    game.do(Attack(target="Odo"))


@pytest.mark.parametrize(
    ("bearer", "name", "drawn"), [("Orc", "Deafened", 1), ("Orc", "Blinded", 0), ("Brenna", "Invisible", 0)]
)
def test_an_opportunity_attack_needs_sight(bearer, name, drawn):
    game = fight(hero(), "Orc", squares="B1 A1").give(bearer, name)
    game.do(Walk(to="D1"))
    assert len(game.events(Attacked)) == drawn


def test_being_knocked_prone_is_not_kept_up_by_its_cause_and_standing_ends_it():
    game = duel(hero("Odo", wis=3))
    cast(game, "Hideous Laughter", "Odo")
    game.do(Dismiss(by="Brenna"))
    assert game.effects("Odo") == ["Prone"]
    game.passes()
    game.do(Act(what="stand up"))
    assert game.effects("Odo") == [] and game["Odo"].moved == 15


@pytest.mark.parametrize(("holder", "weapon", "total"), [("Giant Crab", "Claw", 14), ("Giant Spider", "Web", 9)])
def test_only_a_grapple_can_be_slipped_by_skill(holder, weapon, total):
    game = duel(holder, str=8, dex=18)
    swing(game, holder, "Brenna", weapon=weapon)
    game.do(Act(what="escape"))
    assert edge_and_total(game.event(Struggled).parts)[1] == total


def test_a_grapple_ends_when_its_holder_cannot_act():
    game = duel("Giant Crab")
    swing(game, "Giant Crab", "Brenna")
    assert game.effects("Brenna") == ["Grappled"]
    assert game.give("Giant Crab", "Stunned").effects("Brenna") == []


@pytest.mark.parametrize(("level", "life"), [(3, 100), (4, 50), (5, 50), (6, 0)])
def test_deep_exhaustion_halves_hit_points_and_then_kills(level, life):
    game = duel(hero("Odo"), "Orc").give("Brenna", f"Exhaustion {level}")
    assert (game["Brenna"].life, game["Brenna"].status) == (life, "up" if life else "dead")


def test_sleep_passes_over_the_unconscious_and_those_who_cannot_be_charmed():
    elf = hero("Elf", hp=1, immunities="charmed")
    game = duel(elf, hero("Odo", hp=6), hero("Cy", hp=7)).give("Odo", "Unconscious")
    cast(game, "Sleep", "Elf, Odo, Cy")
    assert (game.effects("Elf"), game.effects("Cy")) == ([], ["Unconscious"])


def test_invisibility_ends_with_an_attack():
    game = duel()
    cast(game, "Invisibility", "Brenna")
    assert PROBES["attack"](game) == ("up", 15) and game.effects("Brenna") == []


def test_a_festering_wound_allows_no_healing():
    game = duel()
    cast(game, "Chill Touch", "Odo")
    game.do(Heal(target="Odo", amount="5"))
    assert game["Odo"].life == 98 and "Chill Touch allows no healing" in game.told


def test_an_effects_own_damage_comes_as_the_turn_starts_and_is_its_casters():
    game = duel()
    cast(game, "Acid Arrow", "Odo")
    game.passes()
    assert game["Odo"].taken == game["Brenna"].dealt == 8 + 4


def test_sleep_ends_with_damage():
    game = duel(hero("Odo", hp=9))
    cast(game, "Sleep", "Odo")
    game.do(Damage(target="Odo", amount="1"))
    assert game.effects("Odo") == []


@pytest.mark.parametrize(("damage_type", "life"), [("cold", 84 - 20 + 10), ("fire", 84 - 20)])
def test_regeneration_misses_a_turn_after_its_bane(damage_type, life):
    game = duel("Troll")
    game.do(Damage(target="Troll", amount="20", damage_type=damage_type))
    game.passes()
    assert game["Troll"].life == life
    game.passes(2)
    assert game["Troll"].life == life + 10


@pytest.mark.parametrize(("magical", "edge"), [(True, "up"), (False, "")])
def test_magic_resistance(magical, edge):
    assert save(duel("Imp"), "con", "Imp", magical=magical)[0] == edge


@pytest.mark.parametrize(("squares", "edge"), [("B2 A1 C3", "up"), ("B2 A1 H8", ""), (None, "")])
def test_pack_tactics(squares, edge):
    game = fight(hero(), "Wolf", "Orc", squares=squares)
    assert edge_and_total(swing(game, "Wolf", "Brenna").working[0].parts)[0] == edge


@pytest.mark.parametrize(
    ("effect", "damage_type", "life"), [("Deafened", "fire", 1), ("Deafened", "radiant", 0), ("Paralyzed", None, 0)]
)
def test_undead_fortitude_fails_against_radiance_and_critical_hits(effect, damage_type, life):
    game = duel("Zombie").give("Zombie", effect)
    game.do(Set(target="Zombie", life=2))
    game.do(Damage(target="Zombie", amount="5", damage_type=damage_type) if damage_type else Attack(target="Zombie"))
    assert game["Zombie"].life == life


@pytest.mark.parametrize(("effect", "edge"), [("Deafened", "down"), ("Grappled", ""), ("Incapacitated", "")])
def test_dodging_needs_the_freedom_to_move(effect, edge):
    game = duel()
    game.do(Act(what="Dodge"))
    game.give("Brenna", effect)
    assert (PROBES["attacked"](game), save(game, "dex")[0], save(game, "con")[0]) == (edge, edge and "up", "")
    assert edge_and_total(swing(game, "Odo", "Brenna", surprise=True).working[0].parts)[0] == "up"
