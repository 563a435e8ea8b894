"""Only for games and programs written for 1.0 or 1.1: the hooks' names of then. Nothing in Quintain uses them."""

from collections.abc import Callable
from typing import Any

from rules.model.table import Settings

_RENAMED = {
    "aim": "default_targets",
    "effort": "feet_to_close",
    "odds_under": "attack_odds",
    "press": "attack_or_approach",
    "tidy": "end_lapsed",
    "unbound": "free_to_fight",
}


class ReleasedHooks:
    """Whichever name a class gives a hook, it gets the other too."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        own, more = vars(cls), {}
        if "odds" in own and not own.keys() & {"attack_odds", "odds_under"}:
            more["attack_odds"] = more["odds_under"] = _ignoring_settings(own["odds"])
        for old, new in _RENAMED.items():
            if (old in own) != (new in own):
                more[old] = more[new] = own.get(old) or own[new]
        if "attack_odds" in own and "odds" not in own:
            more["odds"] = _with_usual_settings(own["attack_odds"])
        if own.get("has_positions") is True:
            more["positions"] = "line"  # unless it also has its own `has_line`, which then decides
        for name, value in more.items():
            setattr(cls, name, value)


def _ignoring_settings(odds: Callable[..., Any]) -> Any:
    def attack_odds(self: object, settings: Any, fight: Any, attacker: Any, target: Any, weapon_chosen: bool) -> Any:
        return odds(self, fight, attacker, target, weapon_chosen)

    return attack_odds


def _with_usual_settings(attack_odds: Callable[..., Any]) -> Any:
    def odds(self: object, fight: Any, attacker: Any, target: Any, weapon_chosen: bool) -> Any:
        return attack_odds(self, Settings(), fight, attacker, target, weapon_chosen)

    return odds
