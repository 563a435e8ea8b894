"""Every store that the cogs use, on one database."""

from collections.abc import Callable

from db.database import Database
from db.encounters import Encounters
from db.history import History
from db.notices import Notices
from db.pictures import Pictures
from db.plans import Plans
from db.sheets import Sheets
from db.used_effects import UsedEffects
from rules.dice import Dice


class Stores:
    def __init__(self, database: Database, dice: Dice, now: Callable[[], float], linger: float) -> None:
        self.encounters = Encounters(database, dice, now, linger)
        self.history = History(database)
        self.notices = Notices(database)
        self.pictures = Pictures(database)
        self.plans = Plans(database)
        self.sheets = Sheets(database)
        self.used_effects = UsedEffects(database)
