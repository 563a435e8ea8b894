"""Where released names have gone. Importing one by its old path gives the same object as its new path."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

# A module or a package, or else one `module:name`. A name is listed under the path that its module has today.
MOVES = {
    "rules.actions.turn": "rules.actions.deeds",
    "rules.attacks": "rules.core.attacks",
    "rules.automatic": "rules.core.autoplay.scheduler",
    "rules.codec": "rules.files.codec",
    "rules.embeds.sheets": "rules.embeds.sheet_cards",
    "rules.files.sheets": "rules.files.sheet_files",
    "rules.forecast": "rules.insight.forecast",
    "rules.harm": "rules.core.harm",
    "rules.injuries": "rules.games.quint.injuries",
    "rules.lookup": "rules.insight.lookup",
    "rules.parsing.notation": "rules.dice.notation",
    "rules.parsing.values:DAMAGE_TYPES": "rules.games.quint.damage",
    "rules.parsing.values:damage_type": "rules.games.quint.damage",
    "rules.percentile": "rules.core.percentile",
    "rules.play": "rules.core.play",
    "rules.quad": "rules.games.quad",
    "rules.quint": "rules.games.quint",
    "rules.registry": "rules.games.registry",
    "rules.roster": "rules.core.fighters.roster",
    "rules.sheets": "rules.campaign.collection",
    "rules.system": "rules.core.system",
    "rules.turns": "rules.core.flow.turns",
    "rules.view": "rules.core.view",
    "rules.embeds.wording": "rules.wording",
    "rules.model.table:STANCE_NAMES": "rules.games.quint.kit",
    "rules.model.events:StanceTaken": "rules.games.quint.stances",
    "rules.actions.gm:RecordInjury": "rules.games.quint.injuries",
    "rules.actions.table:LoadInjuries": "rules.games.quint.injuries",
    "rules.model.events:InjuryThreatened": "rules.games.quint.injuries",
    "rules.model.events:Injured": "rules.games.quint.injuries",
    "rules.model.events:InjuriesLoaded": "rules.games.quint.injuries",
    "rules.wording:life": "rules.wording.terms",
    "rules.wording:effect_terms": "rules.wording.terms",
    "rules.wording:round_name": "rules.wording.terms",
    "rules.wording:side_name": "rules.wording.terms",
    "rules.wording:arithmetic": "rules.wording.terms",
    "rules.wording:setting": "rules.wording.terms",
    "rules.core.harm:add_effect": "rules.core.effects",
    "rules.core.harm:afflict": "rules.core.effects",
    "rules.core.harm:start_effects": "rules.core.effects",
    "rules.core.harm:age_effects": "rules.core.effects",
    "rules.actions.deeds:Cast": "rules.actions.casting",
    **{
        f"rules.embeds.layout:{name}": "rules.wording.text"
        for name in (
            *("AMBER", "BLUE", "GREEN", "GREY", "PURPLE", "RED"),
            *("bold", "mention", "number", "plain", "sentence", "signed", "timestamp", "working"),
        )
    },
    "rules.embeds.prompt:Control": "rules.embeds.control",
    "rules.embeds.prompt:MENU_OPTIONS": "rules.embeds.control",
    "rules.model.party:Camp": "rules.model.party:PartyDetails",
    "rules.actions.base:Button": "rules.model.table",
    "db.encounters:UnreadableFight": "db.errors",
    "rules.embeds.prompt:controls": "rules.embeds.turn_controls",
    "rules.actions.lifecycle:Join": "rules.actions.arrivals",
    "rules.actions.lifecycle:known_side": "rules.actions.arrivals",
    "rules.actions.lifecycle:AddFoes": "rules.actions.arrivals",
    "rules.actions.lifecycle:sheets_on_offer": "rules.actions.arrivals",
    "rules.actions.lifecycle:pick_sheet": "rules.actions.arrivals",
    "rules.embeds.status:order_pages": "rules.embeds.by_post",
    "rules.embeds.status:turns_pages": "rules.embeds.by_post",
    "rules.core.autoplay.scheduler:autopilot": "rules.core.autoplay.autopilot",
    "rules.quad.foes": "rules.games.quad.stock",
    "rules.quint.foes": "rules.games.quint.stock",
    "rules.actions.casting:TakeUpSpell": "rules.actions.released",
    "rules.model.table:Gist": "rules.model.table:SecretStep",
    "rules.model.fight:Particulars": "rules.model.fight:GameEffect",
    "rules.model.fight:NoParticulars": "rules.model.fight:NoGameEffect",
    "rules.embeds.chart": "rules.embeds.pictures.chart",
}
_LOST_NAMES = {old.partition(":")[0] for old in MOVES if ":" in old}


def _moved_module(name: str) -> str | None:
    package, dot, module = name.rpartition(".")
    return MOVES.get(name) or (MOVES[package] + dot + module if package in MOVES else None)


class _Alias(Loader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(_moved_module(module.__name__) or "")


class _Forwarding(SourceFileLoader):
    """Loads a module that is still there, and sends on those who ask it for a name that is not."""

    def exec_module(self, module: ModuleType) -> None:
        def forward(name: str) -> object:
            if not (moved := MOVES.get(f"{module.__name__}:{name}")):
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            home, _, new_name = moved.partition(":")
            return getattr(import_module(home), new_name or name)

        vars(module)["__getattr__"] = forward
        super().exec_module(module)


class Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if _moved_module(name):
            return ModuleSpec(name, _Alias())
        spec = PathFinder.find_spec(name, path) if name in _LOST_NAMES else None
        if spec and spec.origin:
            spec.loader = _Forwarding(name, spec.origin)
        return spec
