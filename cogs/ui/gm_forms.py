"""The forms of a GM's panel, and the action that each one's answers make."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cogs.ui.forms import Answers, Field, Form
from rules import limits
from rules.actions.base import Action
from rules.actions.checks import CallCheck
from rules.actions.gm import Afflict, Damage, Heal
from rules.actions.table import Configure
from rules.choices.corrections import Ids
from rules.dice.slips import require_one_roll
from rules.games.registry import SYSTEMS
from rules.insight import scope
from rules.model.fight import Fighter
from rules.model.spell import DOES_PHRASE, GM_EFFECT_COLUMNS
from rules.model.table import Encounter
from rules.parsing.answers import NUMBER, Phrase, Question, read_answer
from rules.parsing.durations import parse_deadline
from rules.parsing.values import Column, OneOf, read_values, whole
from rules.parsing.zones import parse_zone
from rules.refusal import Refusal, counted
from rules.wording.terms import setting

_AMOUNT = Field("amount", "How much", example="2d6+1", needed=True, note="Dice or a number, rolled once for all.")
_LASTS = (Phrase("(?:for )?(?P<rounds>[0-9]+) (?:turns?|rounds?|quints?)"), Phrase("until cured"))
_ROUNDS = Question("rounds", "How many rounds", ("rounds",), example="Until cured, if left out", phrases=_LASTS)
_FIGURES = Question(
    "figures",
    "What it does",
    (),
    tuple(GM_EFFECT_COLUMNS),
    "-2 to attack, 1d4 damage a turn, loses turns",
    phrases=(
        Phrase(f"(?P<modifier>{NUMBER}) to (?:attacks?|hit|combat rolls)"),
        Phrase("(?P<damage>[^,]+) damage a turn"),
        Phrase("heals (?P<heal>[^,]+) a turn"),
        Phrase("loses turns", skip="yes"),
        *_LASTS,
        DOES_PHRASE,
    ),
)
_TYPED_SETTINGS = {
    "deadline": Column("Deadline", parse_deadline, about="How long a turn may take, such as 90s or 24h. Or off."),
    "weekends": Column("Weekends", parse_zone, about="A time zone in whose weekends the clock rests. Or off."),
    "move": Column("Move", whole(1, limits.FEET), about="How many feet a move covers on foot."),
}


class GmForm(NamedTuple):
    build: Callable[[Encounter, Sequence[Fighter]], Form]
    action: Callable[[Encounter, Ids, Answers], Action]


def _whom(picked: Sequence[Fighter]) -> str:
    return picked[0].name if len(picked) == 1 else counted(len(picked), "fighter")


def _damage_form(encounter: Encounter, picked: Sequence[Fighter]) -> Form:
    types = [(name.capitalize(), code) for code, name in SYSTEMS[encounter.fight.system].damage_types.items()]
    kind = Field("type", "Its type", note="So that what guards against it counts.", options=types)
    return Form(f"Damage {_whom(picked)}", [_AMOUNT, kind] if types else [_AMOUNT])


def _damage(_: Encounter, ids: Ids, answers: Answers) -> Damage:
    require_one_roll(answers["amount"], "amount")
    return Damage(target=ids, amount=answers["amount"], damage_type=answers.get("type") or None)


def _heal_form(encounter: Encounter, picked: Sequence[Fighter]) -> Form:
    system = SYSTEMS[encounter.fight.system]
    kind = Field("temporary", "As", "no", options=[("Healing", "no"), (f"Temporary {system.life_word}", "yes")])
    return Form(f"Heal {_whom(picked)}", [_AMOUNT, kind] if system.has_temporary_life else [_AMOUNT])


def _heal(_: Encounter, ids: Ids, answers: Answers) -> Heal:
    require_one_roll(answers["amount"], "amount")
    return Heal(target=ids, amount=answers["amount"], temporary=answers.get("temporary") == "yes")


def _check_form(encounter: Encounter, picked: Sequence[Fighter]) -> Form:
    example = f"{SYSTEMS[encounter.fight.system].check_die or 'd6'} vs 4"
    note = "Values come from each one's sheet."
    fields = [
        Field("dice", "What each rolls", example=example, most=200, needed=True, note=note),
        Field("reason", "What it is for", example="Morale", most=limits.CHECK_REASON),
        Field("secret", "Who sees the results", "no", options=[("Everyone", "no"), ("Only the GM", "yes")]),
    ]
    return Form(f"A check for {_whom(picked)}", fields)


def _check(_: Encounter, ids: Ids, answers: Answers) -> CallCheck:
    reason = answers.get("reason", "").strip() or None
    return CallCheck(dice=answers["dice"], who=ids, reason=reason, secret=answers.get("secret") == "yes")


def _effect_form(_: Encounter, picked: Sequence[Fighter]) -> Form:
    note = "Or: +1 defense, +2 armour, heals 1 a turn, helpless, hidden."
    fields = [
        Field("name", "Its name", example="Cursed", most=limits.NAME, needed=True),
        Field(_ROUNDS.id, _ROUNDS.label, example=_ROUNDS.example, most=20),
        Field(_FIGURES.id, _FIGURES.label, example=_FIGURES.example, most=300, note=note),
    ]
    return Form(f"An effect on {_whom(picked)}", fields)


def _effect(_: Encounter, ids: Ids, answers: Answers) -> Afflict:
    typed = read_answer(_FIGURES, GM_EFFECT_COLUMNS, answers.get(_FIGURES.id, ""))
    if rounds := answers.get(_ROUNDS.id, "").strip():
        typed |= read_answer(_ROUNDS, GM_EFFECT_COLUMNS, rounds)
    return Afflict(target=ids, name=answers["name"], **read_values(GM_EFFECT_COLUMNS, typed))


def _typed_settings(encounter: Encounter) -> list[Field]:
    """Those that no menu could list."""
    settings, system = encounter.table.settings, SYSTEMS[encounter.fight.system]
    now = {
        "deadline": setting("deadline", settings.deadline),
        "weekends": settings.weekends,
        "move": str(settings.move),
    }
    fields = [
        Field(name, column.title, now[name], note=column.about)
        for name, column in _TYPED_SETTINGS.items()
        if scope.meaning(system, "encounter settings", name, column.about)
    ]
    for name, column in system.setting_columns.items():
        if not isinstance(column.read, OneOf):
            fields.append(Field(name, column.title, column.write(system.setting(settings, name)), note=column.about))
    return fields[:5]


def _settings(encounter: Encounter, _: Ids, answers: Answers) -> Configure:
    given = ((field, answers.get(field.id, "").strip()) for field in _typed_settings(encounter))
    typed = {field.id: text for field, text in given if text and text != field.value}
    if not typed:
        raise Refusal("Those are the settings as they stand, so nothing has changed.")
    shared = {name: typed.pop(name) for name in _TYPED_SETTINGS if name in typed}
    return Configure(changes=read_values(_TYPED_SETTINGS, shared), options=typed)


FORMS = {
    "damage": GmForm(_damage_form, _damage),
    "heal": GmForm(_heal_form, _heal),
    "check": GmForm(_check_form, _check),
    "othereffect": GmForm(_effect_form, _effect),
    "settings": GmForm(lambda encounter, _: Form("Settings", _typed_settings(encounter)), _settings),
}
