"""Has mypy check the keywords of `Record.but`, and of functions that pass theirs on to it, against the fields."""

from functools import partial

from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, CallExpr
from mypy.plugin import Plugin
from mypy.types import Instance, TypeVarType, get_proper_type

RECORD = "rules.model.record.Record"
PASS_ON = {
    "rules.core.play.Play.change": "rules.model.fight.Fighter",
    "rules.core.play.Play.change_table": "rules.model.table.Table",
    "rules.core.play.Play.change_seat": "rules.model.table.Seat",
    "rules.core.play.Play.owe": "rules.model.table.Unfinished",
    "rules.core.play.Play.breaks_off": "rules.model.table.Unfinished",
    "rules.games.fifth.combat.state.change_kit": "rules.games.fifth.model.kit.FifthKit",
    "rules.games.fifth.combat.state.change_turn": "rules.games.fifth.model.kit.Turn",
}


def with_fields(record, ctx):
    """Only the fields that the call names become arguments, so that `**changes` can still be passed through."""
    signature, call = ctx.default_signature, ctx.context
    if not isinstance(call, CallExpr):
        return signature
    fields = (
        {field["name"] for field in record.metadata["dataclass"]["attributes"]}
        if "dataclass" in record.metadata
        else ()
    )
    *leading, rest = zip(signature.arg_names, signature.arg_kinds, signature.arg_types, strict=True)
    named = [(name, ARG_NAMED_OPT, record.get(name).type) for name in call.arg_names if name in fields]
    arguments = [*leading, *named, *([rest] if ARG_STAR2 in call.arg_kinds else [])]
    names, kinds, types = zip(*arguments, strict=True) if arguments else ((), (), ())
    return signature.copy_modified(arg_names=list(names), arg_kinds=list(kinds), arg_types=list(types))


def with_own_fields(ctx):
    own = get_proper_type(ctx.type)
    own = get_proper_type(own.upper_bound) if isinstance(own, TypeVarType) else own
    is_record = isinstance(own, Instance) and own.type.has_base(RECORD)
    return with_fields(own.type, ctx) if is_record else ctx.default_signature


class Records(Plugin):
    def get_function_signature_hook(self, fullname):
        return (
            partial(with_fields, self.lookup_fully_qualified(PASS_ON[fullname]).node) if fullname in PASS_ON else None
        )

    def get_method_signature_hook(self, fullname):
        return with_own_fields if fullname.endswith(".but") else self.get_function_signature_hook(fullname)


def plugin(version):
    return Records
