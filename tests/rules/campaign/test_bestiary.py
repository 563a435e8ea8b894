"""Reading a list of foes."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.actions.arrivals import AddFoes
from rules.campaign import plans
from rules.campaign.bestiary import Bestiary
from rules.games.registry import SYSTEMS
from rules.parsing.foe_lists import last_item, name_and_count
from rules.refusal import Refusal, Unclear
from tests.support.game import GM, quad, seeded, statblock

IRREGULAR = {
    "Wolf": "Wolves",
    "Werewolf": "Werewolves",
    "Footman": "Footmen",
    "Homunculus": "Homunculi",
    "Fungus": "Fungi",
    "Djinni": "Djinn",
    "Efreeti": "Efreet",
    "Pegasus": "Pegasi",
    "Gynosphinx": "Gynosphinges",
    "Lamia": "Lamiae",
    "Succubus/Incubus": "Succubi/Incubi",
    "Octopus": "Octopodes",
    **{same: same for same in ("Deer", "Elk", "Drow", "Duergar", "Merfolk", "Lizardfolk", "Erinyes", "Triceratops")},
}


def plurals(name):
    """The regular one, and any other."""
    before, noun, after = re.fullmatch(r"(.*?)(\S+)((?: of .*| \(.*)?)", name).groups()
    regular = re.sub(r"(?<=[^aeiou])y$", "ie", noun) + ("es" if re.search(r"(s|x|z|ch|sh)$", noun) else "s")
    return {before + form + after for form in (regular, IRREGULAR.get(noun, regular))}


def bestiary(system, *own, **plans):
    return Bestiary(SYSTEMS[system], own, plans)


def unclear(foes, typed, settled=None):
    with pytest.raises(Unclear) as asked:
        foes.read(typed, settled or {})
    return {label: changes["settled"] for label, changes in asked.value.meanings}


@pytest.mark.parametrize("system", ["quad", "quint", "any", "5e"])
def test_every_stock_foe_is_read_alone_and_in_the_plural(system):
    foes = bestiary(system)
    assert len(foes.names) >= (334 if system == "5e" else 4)
    for name in foes.names:
        assert foes.read(name, {}) == [(name, 1, False)]
        for plural in plurals(name):
            assert foes.read(f"3 {plural.lower()}", {}) == [(name, 3, False)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("two wolves and a hidden troll", [("Wolf", 2, False), ("Troll", 1, True)]),
        ("goblin x4, ogre", [("Goblin", 4, False), ("Ogre", 1, False)]),
        ("4x Goblin; orc ×2 + ogre (3)", [("Goblin", 4, False), ("Orc", 2, False), ("Ogre", 3, False)]),
        ("an orc, a wolf, and the ogre.", [("Orc", 1, False), ("Wolf", 1, False), ("Ogre", 1, False)]),
        ("a dozen rats led by a wererat", [("Rat", 12, False), ("Wererat", 1, False)]),
        ("half a dozen kobolds\na pair of hidden spies", [("Kobold", 6, False), ("Spy", 2, True)]),
        ("twenty-one zombies & ghoul x2 (hidden)", [("Zombie", 21, False), ("Ghoul", 2, True)]),
        ("a swarm of rats, 2 will o wisps", [("Swarm of Rats", 1, False), ("Will-o'-Wisp", 2, False)]),
        ("2 succubi, 3 deep gnomes", [("Succubus/Incubus", 2, False), ("Deep Gnome (Svirfneblin)", 3, False)]),
        ("a pack of 5 direwolves", [("Dire Wolf", 5, False)]),
        ("1d4 goblins and 2D6 + 1 hidden rats", [("Goblin", "1d4", False), ("Rat", "2d6+1", True)]),
        (
            "orc x d3+1+ogre, wolf x2+3 rats",
            [("Orc", "d3+1", False), ("Ogre", 1, False), ("Wolf", 2, False), ("Rat", 3, False)],
        ),
    ],
)
def test_a_list_is_read_as_people_type_it(typed, meant):
    assert bestiary("5e").read(typed, {}) == meant


def test_a_gms_own_names_may_look_like_lists_and_numbers():
    names = ["Hide and Seek", "Hidden One", "Two Face", "Unit 7", "Grim, the Elder", "Troll", "Ölf"]
    foes = bestiary("quint", *map(statblock, names))
    for name in names:
        assert foes.read(f"knight, {name} and 2 hidden {name}", {})[1:] == [(name, 1, False), (name, 2, True)]
    assert foes.read("2 olfs", {}) == [("Ölf", 2, False)]
    assert foes.sheets["Troll"].life == 30


def test_each_unclear_name_and_number_is_asked_about_in_turn():
    foes, typed = bestiary("quint"), "2 hidden guards, a trol and knights"
    guards = unclear(foes, typed)
    assert set(guards) == {"Town Guard", "Elite Guard"}
    trolls = unclear(foes, typed, guards["Elite Guard"])
    knights = unclear(foes, typed, trolls["Troll"])
    assert foes.read(typed, knights["4 × Knight"]) == [
        ("Elite Guard", 2, True),
        ("Troll", 1, False),
        ("Knight", 4, False),
    ]
    assert "3 × Town Guard" in unclear(foes, "guards", unclear(foes, "guards")["Town Guard"])


def test_a_plan_is_meant_only_by_its_whole_name():
    foes = bestiary("quad", Goblins=5, Watchtower=2)
    assert foes.read("the goblins, 3 goblins", {}) == [("Goblins", 1, False), ("Goblin", 3, False)]
    assert list(unclear(foes, "tower")) == ["Watchtower"]


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("2 guards, a jabberwock and 3 snarks", "“jabberwock” or “snarks”"),
        ("0 trolls", "from 1 to 100"),
        ("troll x101", "from 1 to 100"),
        (" , ", "at least one"),
        ("troll, " * 80, "at most 500"),
        ("2 wrens", "Wren is a quad sheet"),
    ],
)
def test_what_cannot_be_read_is_named(typed, saying):
    with pytest.raises(Refusal, match=saying):
        bestiary("quint", quad("Wren")).read(typed, {})


@given(st.lists(st.sampled_from([*"2 ,x×()-&²٣İſ\n", "a ", "hidden ", " and ", "troll", "s", "twenty", "ſix "])))
def test_any_text_is_read_or_refused(pieces):
    try:
        assert all(1 <= foe.number <= 100 for foe in bestiary("quint").read("".join(pieces), {}))
    except Refusal as refusal:
        assert str(refusal)


@pytest.mark.parametrize(
    ("before", "name"), [("", ""), ("2 ", ""), ("ogre, two hidden ", "tow"), ("ogre and ", ""), ("", "a")]
)
def test_autocomplete_replaces_only_the_last_name(before, name):
    assert last_item(before + name) == (before, name)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Cultist x3", ("Cultist", 3)), ("The Hidden One x2", ("The Hidden One", 2)), ("The Unit 7", ("The Unit 7", 1))],
)
def test_a_new_name_loses_only_its_count(typed, meant):
    assert name_and_count(typed) == meant


def test_the_likeliest_are_those_met_lately_then_the_gms_own_for_this_game():
    foes = bestiary("quint", quad("Troll"), statblock("Imp"), Lair=2)
    assert foes.likeliest(["Knight", "Long gone"])[:4] == ["Knight", "Imp", "Lair", "Common Fighter"]
    assert foes.about("Imp").startswith("30 DP, Weapon 50%") and foes.about("Lair") == "Your plan, of 2 fighters"


def test_a_plan_comes_as_many_times_as_is_asked_but_takes_no_dice():
    foes, lair = (
        bestiary("quint", Lair=1),
        plans.edited(plans.begun("Lair", "quint"), AddFoes(foe="Troll"), GM, seeded()),
    )
    *waves, knight = foes.arrivals(foes.read("2 hidden Lair, knight", {}), {"Lair": lair})
    assert ([wave.plan.fight.fighters[0].hidden for wave in waves], knight.foe) == ([True, True], "Knight")
    with pytest.raises(Refusal, match="has its own numbers"):
        foes.arrivals(foes.read("d4 Lair", {}), {"Lair": lair})
