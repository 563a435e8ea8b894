"""A plan's forecast, and those with one foe more and one fewer, made by one worker."""

import time
from random import Random
from typing import NamedTuple

from cogs.jobs.forecaster import charted_forecast
from rules.campaign.plans import Trial
from rules.dice import QuickDice
from rules.insight.forecast import Forecast, forecast
from rules.model.table import Encounter

VARIANT_SECONDS = 1.0
VARIANT_RUNS = 500


class Tried(NamedTuple):
    planned: Forecast
    chart: bytes
    more: Forecast | None
    fewer: Forecast | None


def try_out(trial: Trial) -> Tried:
    return Tried(*charted_forecast(trial.planned), _variant(trial.more), _variant(trial.fewer))


def _variant(encounter: Encounter | None) -> Forecast | None:
    if encounter is None:
        return None
    stop = time.monotonic() + VARIANT_SECONDS
    result = forecast(encounter, QuickDice(Random()), lambda: time.monotonic() > stop, VARIANT_RUNS)
    return result if result.runs else None
