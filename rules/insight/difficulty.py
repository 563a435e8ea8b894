"""A forecast, in one word."""

from rules.insight.forecast import Forecast

# The least chance of victory that earns each word.
_WORDS = ((0.95, "easy"), (0.80, "fair"), (0.50, "hard"), (0.10, "deadly"), (0.0, "hopeless"))
_SAFE = 0.05  # if nobody is likelier to fall than this, an easy fight is trivial


def difficulty(forecast: Forecast) -> str:
    word = next(word for least, word in _WORDS if forecast.chance >= least)
    safe = all(risk.falls < _SAFE * forecast.runs for risk in forecast.risks)
    return "trivial" if word == "easy" and safe else word
