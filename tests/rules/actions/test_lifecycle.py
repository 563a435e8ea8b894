import pytest

from rules import limits
from rules.actions.arrivals import AddFoes, Join
from rules.actions.deeds import Attack, Leave
from rules.actions.gm import Afflict, Damage, Remove, Set
from rules.actions.lifecycle import Begin, End, Import, Open, is_ready, reopened
from rules.actions.table import AppointGm
from rules.embeds.cards import result_card
from rules.model.fight import Fight
from rules.model.party import Link
from rules.model.table import Injury, Settings
from rules.refusal import Refusal
from tests.support.game import ANN, BEA, CY, GM, Game, quad, skirmish, statblock


def test_several_foes_are_numbered_and_a_later_namesake_gets_the_next_number():
    game = Game("quint")
    for foe, count in (("Troll", 2), ("Troll", 1), ("Knight", 1), ("Knight", 1)):
        game.do(AddFoes(foe=foe, count=count))
    assert game.order == ["Troll 1", "Troll 2", "Troll 3", "Knight", "Knight 2"]


def test_numbering_gives_no_hidden_fighter_away():
    game = Game("quint")
    game.do(AddFoes(foe="Troll", count=2, hidden=True))
    game.do(AddFoes(foe="Troll", count=2))
    assert [fighter.name for fighter in game.fight.fighters if not fighter.hidden] == ["Troll 1", "Troll 2"]
    assert len(set(game.order)) == 4


def test_a_fight_holds_100_fighters_and_a_fighter_20_effects():
    game = Game("quad")
    game.do(AddFoes(foe="Goblin", count=limits.FIGHTERS, name="x" * limits.NAME))
    assert len(set(game.order)) == 100
    assert max(map(len, game.order)) == limits.NAME
    game.refuses(Join(sheet=quad("Ada")), ANN, "at most 100")
    for number in range(limits.EFFECTS):
        game.do(Afflict(target=game.order[0], name=f"Hex {number}"))
    game.refuses(Afflict(target="foes", name="One more"), GM, "20 effects")


def test_a_sheet_joins_once_and_only_its_own_game():
    game = skirmish()
    game.refuses(Join(sheet=statblock("Aria")), ANN, "already in this fight")
    game.refuses(Join(sheet=quad("Ada")), ANN, "another game")


def test_leaving_before_the_fight_withdraws_and_an_empty_fight_cannot_begin():
    game = Game("quad").add(quad("Ada"), ANN)
    game.do(Leave(), ANN)
    game.refuses(Begin(), GM, "Nobody is here")


def test_the_summary_tells_the_rounds_the_damage_and_who_fell():
    game = skirmish().begin()
    game.do(Attack(target="Orc"), ANN, dice=[1, 99, 6])
    game.passes(3)
    game.do(Damage(target="Orc", amount="24"))
    game.do(Remove(target="Wolf"))
    entry = game.do(End())
    card = result_card(game.encounter, entry, 0)
    assert card.embed.title == "The fight is over: victory for the party"
    for line in ("It lasted 2 quints.", "**Aria** (party) dealt 6, took 0", "**Orc** (foes, down) dealt 0, took 30"):
        assert line in card.embed.description


def test_carry_brings_the_living_party_with_its_wounds_and_injuries_and_the_table():
    last = skirmish(pace="post").add(statblock("Cy"), CY).begin()
    last.do(AppointGm(member=BEA))
    last.do(Damage(target="party", amount="12"))
    last.do(Damage(target="Borin", amount="18"))
    last.do(Damage(target="Cy", amount="99"))
    last.do(Afflict(target="Aria", name="Lost ear"))
    last.do(Afflict(target="Aria", name="Blessed", rounds=3))
    last.do(End())
    game = Game("quint", carry=True, previous=last.encounter)
    assert [(f.name, f.life, f.status, f.player) for f in game.fight.fighters] == [
        ("Aria", 18, "up", ANN),
        ("Borin", 0, "down", BEA),
    ]
    assert [effect.name for effect in game["Aria"].effects] == ["Lost ear"]
    assert (game.table.gms, game.table.settings) == ((GM, BEA), last.table.settings)
    with pytest.raises(Refusal, match="no last fight in Quad"):
        Game("quad", opening=Open(system="quad", carry=True, previous=last.encounter))


@pytest.mark.parametrize(
    ("fields", "phase"), [({}, "setup"), ({"round": 1}, "fighting"), ({"ambushers": "foes"}, "fighting")]
)
def test_an_ended_fight_reopens_where_it_had_got_to(fields, phase):
    assert reopened(Fight(system="quad", phase="ended", **fields)).phase == phase


@pytest.mark.parametrize(
    ("claim", "member", "foes", "ready"),
    [("own", 5, "up", True), ("guest", 5, "up", False), ("own", None, "up", False), ("own", 5, "dead", False)],
)
def test_a_fight_is_ready_with_its_own_party_and_an_enemy(claim, member, foes, ready):
    game = skirmish()
    fighters = tuple(f.but(member=member) if f.player else f.but(status=foes) for f in game.fight.fighters)
    table = game.table.but(link=Link(home=3, claim=claim))
    assert is_ready(game.encounter.but(fight=game.fight.but(fighters=fighters), table=table)) == ready


def test_a_side_springs_an_ambush_even_if_a_fighter_has_its_name():
    game = Game("quint").add(statblock("Foes"), ANN).add(statblock("Orc")).add(statblock("Wolf"))
    game.do(Set(target="Wolf", status="dead"))
    game.do(Begin(surprise="foes"))
    assert (game.fight.ambushers, game.up) == ("foes", ["Orc"])


def test_a_game_keeps_no_distance_and_no_table_of_injuries_that_it_has_no_use_for():
    assert Game("quint", distance=40).fight.distance == 0
    last = Game("quint")
    last.do(End())
    previous = last.encounter.but(table=last.table.but(injuries=(Injury(low=1, high=100, result="A scar"),)))
    assert [bool(Game(system, previous=previous).table.injuries) for system in ("quint", "quad")] == [True, False]


def test_an_imported_fighter_follows_nobodys_sheet():
    fight = skirmish().fight
    fight = fight.but(fighters=tuple(fighter.but(origin=None) for fighter in fight.fighters))
    game = Game("quint", opening=Import(system="quint", fight=fight, settings=Settings(), injuries=()))
    assert not game["Aria"].may_take_from(ANN)
