from rules.actions.arrivals import AddFoes
from rules.actions.deeds import Pass
from rules.actions.lifecycle import Begin
from rules.files.fights import read_fight, write_fight
from tests.support.game import Game


def initiatives(game):
    return {fighter.name: fighter.initiative for fighter in game.fight.fighters}


def test_a_pack_shares_every_roll_and_a_fixed_initiative_is_rolled_once():
    game = Game("quint").set(initiative="each")
    game.do(AddFoes(foe="Town Guard", name="Guard", count=2, together=True))
    game.do(AddFoes(foe="Troll", name="Rockfall", fixed=True))
    game = Game("quint", opening=read_fight(write_fight(game.encounter)))
    game.do(Begin(), dice=[3, 2])
    assert initiatives(game) == {"Rockfall": 10, "Guard 1": 7, "Guard 2": 7}
    game.passes(2)
    game.do(Pass(), dice=[9])
    assert initiatives(game) == {"Guard 1": 13, "Guard 2": 13, "Rockfall": 10}
    game.do(AddFoes(foe="Town Guard", name="Guard", count=2, together=True), dice=[1])
    assert (game["Guard 3"].initiative, game["Guard 4"].initiative) == (5, 5)
