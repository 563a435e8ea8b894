"""Rules at the very edge of where they apply."""

import pytest

from rules.actions.casting import Cast
from rules.actions.gm import Set
from rules.core.view import view
from rules.embeds.story import tell
from rules.games.fifth.model.events import Remarked
from tests.support.fifth import FIFTH, Fight, hero
from tests.support.game import ANN, GM


@pytest.mark.parametrize(("spell", "remarked"), [("Guiding Bolt", True), ("Sacred Flame", False)])
def test_only_a_cantrip_follows_a_bonus_action_spell_without_remark(spell, remarked):
    game = Fight(hero(spells=["Shield of Faith", spell]), "Ogre")
    game.do(Cast(spell="Shield of Faith", target="Brenna"), ANN)
    game.do(Cast(spell=spell, target="Ogre"), ANN)
    assert ("second spell" in [remark.what for remark in game.events(Remarked)]) == remarked


@pytest.mark.parametrize(("life", "dice"), [(13, [3, 3]), (12, [3])])
def test_a_swarm_weakens_at_exactly_half(life, dice):
    game = Fight("Swarm of Rats", hero())
    game.do(Set(target="Swarm of Rats", life=life))
    game.attack("Brenna", 19, *dice)
    assert game["Brenna"].taken == sum(dice)


def test_a_hidden_effects_share_of_a_sum_is_named_only_to_the_gm():
    game = Fight(hero(), "Ogre").give("Brenna", "Whispers", modifier=2, hidden=True)
    entry = game.attack("Ogre", 15, 4)
    told = {who: "".join(tell(view(game.encounter, who).events(entry.events), FIFTH).blocks) for who in (GM, ANN)}
    assert "Whispers" in told[GM] and "Whispers" not in told[ANN]
