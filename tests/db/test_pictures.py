import pytest

from db import pictures as module
from db.pictures import Pictures, prune_pictures
from db.sheets import Sheets
from rules import limits
from rules.refusal import Refusal
from tests.support.game import ANN, BEA, DAY, quad


async def test_each_owner_has_their_own_copy_within_their_own_limit(database, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_PICTURE_BYTES", 10)
    pictures = Pictures(database)
    anns, again, beas = [await pictures.put(owner, b"a face", 0) for owner in (ANN, ANN, BEA)]
    assert anns == again != beas
    assert await pictures.get([anns, None, "gone"]) == {anns: b"a face"}
    with pytest.raises(Refusal, match="of your pictures"):
        await pictures.put(ANN, b"another", 0)


async def test_a_picture_is_pruned_a_month_after_anything_last_named_it(database, monkeypatch):
    monkeypatch.setattr(module, "_CHUNK", 2)
    pictures, sheets = Pictures(database), Sheets(database)
    keys = [await pictures.put(ANN, bytes([n]), 0) for n in range(8)]
    await sheets.save(ANN, lambda _: [quad(f"Ada {n}").but(portrait=key) for n, key in enumerate(keys[:5])])
    await prune_pictures(database, 40 * DAY)
    assert set(await pictures.get(keys)) == set(keys[:5])
    await sheets.delete(ANN, "Ada 0")
    await prune_pictures(database, 69 * DAY)
    assert set(await pictures.get(keys)) == set(keys[:5])
    await prune_pictures(database, 71 * DAY)
    assert set(await pictures.get(keys)) == set(keys[1:5])


async def test_a_user_may_fill_their_room_for_pictures_to_the_last_byte(database, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_PICTURE_BYTES", 3)
    pictures = Pictures(database)
    keys = [await pictures.put(ANN, picture, 0) for picture in (b"ab", b"c")]
    await prune_pictures(database, module.UNUSED_DAYS * DAY)
    assert len(await pictures.get(keys)) == 2
