"""How hard a plan is, by its foes' XP against the party's levels.

The budgets are those of System Reference Document 5.2 (CC-BY-4.0), as 5.1 prints none.
"""

from collections.abc import Sequence

from rules.games.fifth.combat.state import sheet_of
from rules.games.fifth.model.terms import XP
from rules.model.fight import Fighter

WORDS = ("low", "moderate", "high")
# For one character of each level.
BUDGETS = (
    (50, 75, 100), (100, 150, 200), (150, 225, 400), (250, 375, 500), (500, 750, 1_100),
    (600, 1_000, 1_400), (750, 1_300, 1_700), (1_000, 1_700, 2_100), (1_300, 2_000, 2_600), (1_600, 2_300, 3_100),
    (1_900, 2_900, 4_100), (2_200, 3_700, 4_700), (2_600, 4_200, 5_400), (2_900, 4_900, 6_200), (3_300, 5_400, 7_800),
    (3_800, 6_100, 9_800), (4_500, 7_200, 11_700), (5_000, 8_700, 14_200), (5_500, 10_700, 17_200),
    (6_400, 13_200, 22_000),
)  # fmt: skip


def rate(party: Sequence[Fighter], foes: Sequence[Fighter]) -> str | None:
    ratings = [sheet_of(foe).challenge for foe in foes]
    if not any(ratings):
        return None
    xp = sum(XP[rating] for rating in ratings if rating)
    levels = [sheet.level for sheet in map(sheet_of, party) if not sheet.monster]
    unrated = f", leaving out {ratings.count(None)} with no challenge rating" if None in ratings else ""
    if not levels:
        return f"{xp:,} XP{unrated}"
    budgets = [sum(BUDGETS[level - 1][step] for level in levels) for step in range(len(WORDS))]
    word = next((word for word, budget in zip(WORDS, budgets, strict=True) if xp <= budget), "beyond high")
    scale = ", ".join(f"{name} {budget:,}" for name, budget in zip(WORDS, budgets, strict=True))
    return f"{word} difficulty: {xp:,} XP{unrated}, against budgets of {scale}"
