from db.notices import Notices
from tests.support.game import ANN, BEA, CY


async def test_each_user_has_their_own_wish_and_their_own_dm_channel(database):
    notices = Notices(database)
    for user in (ANN, BEA):
        await notices.start(user)
    await notices.note_channel(ANN, 7)
    assert await notices.wanted([ANN, BEA, CY]) == {ANN: 7, BEA: None}
    assert [await notices.stop(ANN) for _ in range(2)] == [True, False]
    assert await notices.wanted([ANN, BEA]) == {BEA: None}
