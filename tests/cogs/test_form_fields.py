"""How a form's fields, and a question that /fight asks, are put to Discord and read back."""

from types import SimpleNamespace

import pytest

from cogs.sheet_form import _field, _listed
from cogs.ui.controls import Tap
from cogs.ui.fight_line import FightLine, question_card, reinforcements_card
from cogs.ui.forms import Field, Form, modal
from rules import limits
from rules.model.table import Button
from rules.parsing.answers import Question
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("last", "shown"), [(46, ("a" * 51 + ", " + "b" * 46 + ".", "")), (47, ("a" * 51 + "…", "… " + "b" * 47))]
)
def test_choices_that_overflow_a_fields_note_go_on_in_its_example(last, shown):
    assert _listed(["a" * 51, "b" * last]) == shown


@pytest.mark.parametrize(
    ("id_", "label", "options", "most", "long", "note"),
    [
        ("scores", "Scores", 6, 600, False, ""),
        ("scores", "Scores", 7, 600, True, ""),
        ("weapon", "Weapons", 1, 200 * limits.WEAPONS, True, "One weapon a line."),
        ("weapon", "Weapons, one a line", 1, 200 * limits.WEAPONS, True, ""),
    ],
)
def test_a_field_has_room_for_all_that_its_question_asks(id_, label, options, most, long, note):
    field = _field(Question(id_, label, ("x",) * options, (), "such as"), {}, "")
    assert (field.most, field.long, field.note, field.example) == (most, long, note, "such as")


async def test_a_form_opens_with_its_earlier_answers_however_long():
    fields = [
        Field("a", "A", most=3),
        Field("b", "B", example="x", note="y"),
        Field("c", "C", "1", options=[("One", "1"), ("Two", "2")]),
    ]
    long, blank, menu = modal(Form("Form", fields), "topic", "", 1, {"a": "longer", "c": "2"}).children
    assert (long.component.default, long.component.max_length, long.component.placeholder) == ("longer", 6, None)
    assert (blank.component.default, long.description, blank.description) == (None, None, "y")
    assert [option.default for option in menu.component.options] == [False, True]


@pytest.mark.parametrize(
    "line", [FightLine(7, None, None, None, None), FightLine(7, "2 *orcs*", "quad", "post", "Raid", "abcdef")]
)
def test_a_fight_line_comes_back_whole_from_its_card(line):
    def read(card, picked):
        [[control]] = card.controls
        arguments = (control.options[0][1], control.argument) if picked else (control.argument,)
        return FightLine.read(SimpleNamespace(embeds=card.embeds), Tap(1, "fight", Button(0, 0), *arguments))

    assert read(question_card("Which?", line, [("This", line, "")]), picked=True) == line
    assert read(reinforcements_card(line), picked=False) == line._replace(system=None, picks="")


def test_a_list_of_foes_is_asked_about_twelve_times_at_most():
    line = FightLine(7, "orcs", None, None, None)
    for _ in range(12):
        line = line.with_pick("Orc")
    with pytest.raises(Refusal, match="Too much"):
        line.with_pick("Orc")
