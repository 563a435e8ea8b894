"""An upload is held to each bound, which includes its ends. What is already stored is not."""

from typing import Annotated

import pytest
from pydantic import TypeAdapter, ValidationError

from rules.model.does import Does
from rules.model.grid import Grid
from rules.model.picture import PictureKey, key_for
from rules.model.record import UPLOADED, at_most, on_upload, within

ROW = '{"width": 9, "height": 1, "rows": ["%s"]}'


@pytest.mark.parametrize(
    ("hint", "allowed", "refused"),
    [
        (Annotated[int, within(1, 3)], ["1", "3"], ["0", "4", "true"]),
        (Annotated[tuple[int, ...], at_most(2, least=1)], ["[0]", "[0, 0]"], ["[]", "[0, 0, 0]"]),
        (Annotated[bool, on_upload(bool)], ["true"], []),
        (Does, ['"+2 damage"'], ['"+2 defense"', '"none"']),
        (PictureKey, [f'"{key_for(1, b"a face")}"'], ['"picture-1"']),
        (Grid, [ROW % "#o:.~="], [ROW % "#x"]),
    ],
)
def test_a_bound(hint, allowed, refused):
    adapter = TypeAdapter(hint)
    for text in allowed:
        adapter.validate_json(text, context=UPLOADED)
    for text in refused:
        adapter.validate_json(text)
        with pytest.raises(ValidationError):
            adapter.validate_json(text, context=UPLOADED)


def test_a_map_has_just_as_many_rows_as_it_is_high():
    assert Grid(width=2, height=3, rows=("#",)).full_rows() == ["#.", "..", ".."]
