import pytest

from rules.insight.difficulty import difficulty
from rules.insight.forecast import Forecast, Risk


@pytest.mark.parametrize(
    ("wins", "falls", "word"),
    [(99, 4, "trivial"), (95, 5, "easy"), (94, 0, "fair"), (79, 50, "hard"), (49, 90, "deadly"), (9, 99, "hopeless")],
)
def test_the_word_follows_the_chance_of_victory_and_of_falling(wins, falls, word):
    risks = (Risk(name="Aria", falls=0), Risk(name="Borin", falls=falls))
    assert difficulty(Forecast(side="party", runs=100, wins=wins, stalemates=0, lengths={}, risks=risks)) == word
