"""What one user saves or deletes never touches what another keeps under the same name."""

from db import used_effects
from db.plans import Plans
from db.sheets import Sheets
from rules.campaign import plans
from rules.model.fight import Effect
from tests.support.game import ANN, GM, statblock


async def test_plans(database):
    kept = Plans(database)
    for owner, game in ((GM, "quint"), (ANN, "quad")):
        await kept.save(owner, "Lair", lambda old, game=game: old or plans.begun("Lair", game))
    assert [(await kept.get(owner, "Lair")).fight.system for owner in (GM, ANN)] == ["quint", "quad"]
    await kept.delete(GM, "Lair")
    assert (await kept.of(GM), await kept.of(ANN)) == ([], [("Lair", "quad", 0)])


async def test_a_full_shelf_of_plans_can_still_be_edited_and_is_no_bar_to_others(database, monkeypatch):
    monkeypatch.setattr("rules.limits.PLANS", 1)
    kept = Plans(database)
    for owner, game in ((GM, "quint"), (GM, "quad"), (ANN, "any")):
        await kept.save(owner, "Lair", lambda _, game=game: plans.begun("Lair", game))
    assert (await kept.of(GM), await kept.of(ANN)) == ([("Lair", "quad", 0)], [("Lair", "any", 0)])


async def test_sheets(database):
    kept = Sheets(database)
    for owner, hit in ((GM, 10), (ANN, 20)):
        await kept.save(owner, lambda _, hit=hit: [statblock("Orc", hit=hit)])
    await kept.delete(GM, "Orc")
    assert (await kept.of(GM), await kept.of(ANN)) == ((), (statblock("Orc", hit=20),))


async def test_used_effects(database, monkeypatch):
    monkeypatch.setattr(used_effects, "KEPT", 2)
    kept = used_effects.UsedEffects(database)
    for now, (owner, name) in enumerate([(ANN, "Hexed"), (GM, "Hexed"), (GM, "Slowed"), (GM, "Blessed")]):
        await kept.note(owner, Effect(name=name), now)
    assert [[effect.name for effect in await kept.of(owner)] for owner in (GM, ANN)] == [
        ["Blessed", "Slowed"],
        ["Hexed"],
    ]
