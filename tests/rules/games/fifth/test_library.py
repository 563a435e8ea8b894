"""Everything that is listed loads, survives a file, and plays."""

import json
from importlib.resources import files

import pytest

from rules.actions.arrivals import AddFoes
from rules.actions.casting import Cast
from rules.actions.deeds import Attack
from rules.actions.gm import Damage, PlayNpcs
from rules.embeds.story import tell
from rules.files.codec import FIGHT
from rules.files.fights import read_fight, write_fight
from rules.games.fifth import library, stock
from rules.games.fifth.model.describing import arm_words, spell_words
from rules.insight.lookup import search
from rules.model.events import Attacked, LifeChanged, SpellCast
from tests.library.share import shares, traits_left
from tests.support.fifth import FIFTH, Fight, hero, monster

PARTS = 4


def test_the_library_has_the_whole_source_and_names_the_commits_that_it_read():
    assert (len(stock.monsters()), len(library.spells()), len(library.weapons())) == (334, 319, 37)
    sources = json.loads(files(library).joinpath("sources.json").read_text())
    assert [len(source["commit"]) for source in sources] == [40, 40]
    assert not any(feature.text for sheet in stock.monsters() for feature in sheet.monster.features)


@pytest.mark.parametrize("part", range(PARTS))
def test_every_monster_plays_three_rounds(part):
    """Every other one is on a map."""
    for number, sheet in list(enumerate(stock.monsters()))[part::PARTS]:
        game = Fight(sheet.name, squares="B2" if number % 8 < PARTS else None, seed=number, begin=False)
        dummy = hero("Dummy", hp=9_999, ac=12, weapon="Club", str=1)
        game.do(AddFoes(foe="Dummy", own_sheets=(dummy,), side="party", initiative=1))
        game.begin().do(Damage(target="foes", amount="0"))
        while game.fight.round <= 3 and not game.fight.decided:
            game.do(PlayNpcs())
        events = [event for entry in game.log for event in entry.events]
        assert tell(events, FIFTH).blocks
        acted = any(isinstance(e, Attacked | SpellCast) and e.who.name == sheet.name for e in events)
        assert acted or not sheet.weapons or game.fight.grid, sheet.name


def test_every_monster_can_be_imported_again():
    for start in range(0, len(stock.monsters()), 100):
        game = Fight(hero(), begin=False)
        one = game.fight.fighters[0]
        sheets = enumerate(stock.monsters()[start : start + 100])
        fight = game.fight.but(fighters=tuple(one.but(id=n, name=s.name, sheet=s, weapon=None) for n, s in sheets))
        written = write_fight(game.encounter.but(fight=fight))
        assert [f.sheet for f in read_fight(written).fight.fighters] == [f.sheet for f in fight.fighters]


def test_every_spell_is_cast_and_spends_its_slot():
    sheet = hero(level=17, hp=900, slots="9 9 9 9 9 9 9 9 9")
    start = Fight(sheet, hero("Odo", hp=200), "Bandit", "Tarrasque")
    start.do(Damage(target="Odo", amount="50"))
    encounter = start.encounter
    for name, power in library.spells().items():
        start.encounter = encounter
        target = None if power.feet == 0 and not power.area else "Odo" if power.helpful else "Bandit"
        entry = start.do(Cast(spell=name, target=target, by="Brenna"))
        assert name in start.told
        assert sum(start["Brenna"].kit.slots) == min(1, power.level), name
        if power.automated == "no":
            assert name in start.effects(target or "Brenna") and "not automated" in start.told
        elif power.damage and not (power.attack or power.save or power.also):
            assert any(isinstance(event, LifeChanged) for event in entry.events), name
        if power.inflicts:
            assert FIGHT.load(FIGHT.dump(start.fight)) == start.fight


@pytest.mark.parametrize(
    ("name", "weapon", "words"),
    [
        ("Wolf", "Bite", "+4 to hit, 2d4+2 piercing, then DC 11 Str save, Prone"),
        ("Assassin", "Shortsword", "+6 to hit, 1d6+3 piercing, then DC 15 Con save for half, 7d6 poison"),
        ("Azer", "Warhammer", "+5 to hit, 1d8+3 bludgeoning + 1d6 fire"),
        ("Bugbear", "Javelin", "+4 to hit, 2d6+2 piercing, 1d6+2 piercing at range, reach 5 ft or range 30/120 ft"),
        ("Crocodile", "Bite", "+4 to hit, 1d10+2 piercing, Grappled (escape DC 12), Restrained"),
        ("Swarm of Bats", "Bites", "+4 to hit, 2d4 piercing, 1d4 piercing when bloodied"),
        (
            "Purple Worm",
            "Tail Stinger",
            "+14 to hit, 3d6+9 piercing, reach 10 ft, then DC 19 Con save for half, 12d6 poison",
        ),
    ],
)
def test_attacks_are_read_from_their_sentences(name, weapon, words):
    sheet = monster(name)
    assert arm_words(sheet, sheet.weapons[sheet.weapon_index(weapon)]) == words


def test_the_sources_traps_are_settled():
    assert [monster(name).ac for name in ("Mage", "Ankheg", "Basilisk")] == [12, 14, 15]
    assert [monster(name).attacks for name in ("Hydra", "Veteran", "Brown Bear")] == [5, 3, 2]
    assert all(arm.damage or arm.inflicts or arm.follows or arm.partly for s in stock.monsters() for arm in s.weapons)
    dragon = monster("Adult Brass Dragon")
    assert (
        spell_words(dragon, dragon.spell("Fire Breath"))
        == "60 ft line, DC 18 Dex save for half, 13d6 fire, recharge 5–6"
    )


@pytest.mark.parametrize(
    ("typed", "first", "all_are"),
    [
        ("gob", "Goblin", lambda sheet: "gob" in sheet.name.lower()),
        ("undead", "Ghast", lambda sheet: sheet.creature_type == "undead"),
        ("CR 1/4", "Acolyte", lambda sheet: sheet.challenge == "1/4"),
        ("0.5 beasts", "Ape", lambda sheet: (sheet.challenge, sheet.creature_type) == ("1/2", "beast")),
        ("red dragon cr10", "Young Red Dragon", lambda sheet: sheet.name == "Young Red Dragon"),
    ],
)
def test_foes_are_found_by_name_type_or_challenge(typed, first, all_are):
    found = FIFTH.find_foes(typed, FIFTH.foes)
    assert found[0].name == first and all(map(all_are, found))


def test_the_manual_gives_the_shares_that_the_command_prints():
    page = (files("tests").parent / "docs" / "fifth-edition.md").read_text(encoding="utf-8")
    assert shares() in page and traits_left() in page


def test_the_rules_give_a_listed_things_figures():
    texts = [search(typed, "5e")[0].topic.text for typed in ("owlbear", "Fireball", "longbow")]
    assert "Multiattack: Beak, Claws" in texts[0] and "8d6 fire" in texts[1] and "150/600" in texts[2]


def test_a_refusal_leads_to_the_foe_or_the_breath_that_was_meant():
    game = Fight("Young Red Dragon", hero())
    game.refuses(AddFoes(foe="undead 1/4"), saying="could be Skeleton or Zombie")
    game.refuses(Attack(target="Brenna", weapon="fire breath"), saying="Fire Breath is used with /cast")
