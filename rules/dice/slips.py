"""Freshly typed dice that would give a plausible wrong number. Each is refused, with what it may have meant."""

import difflib
import re
from collections.abc import Collection
from contextlib import suppress

from rules.dice import phrases, reading
from rules.dice.notation import Expression, parse_open
from rules.dice.tree import Term, Twice, Value, dice_in
from rules.refusal import Meaning, Refusal, Slip, quote

_DIE = r"[0-9]*d(?:[0-9]+|%|f\b)"
_ANY_DIE = re.compile(rf"(?<![^\W\d]){_DIE}", re.IGNORECASE)
_FURTHER_DIE = re.compile(rf"(?:[,;&] ?| )(?={_DIE})(?![^\[\]]*\])", re.IGNORECASE)
_JOINS_ON = re.compile(r"(?:[-+−–*×/÷(<>=≤≥]|\b(?:vs\.?|plus|minus|an?|the|my))$", re.IGNORECASE)
_CONJUNCTION = re.compile(r",? (?:and then|and|then|for|&)$|[,;]$", re.IGNORECASE)
_DROP = re.compile(r"d[0-9]+(?![0-9])")
_ENDS_IN_A_TERM = re.compile(r"[-+−–] ?[0-9]+$")
_SPACED_COUNT = re.compile(r"[0-9]+ d", re.IGNORECASE)
_SPACED_REPEAT = re.compile(rf"([0-9]+) ([0-9]+{_DIE}.*)", re.IGNORECASE)
_SIGN_LEFT_OUT = re.compile(rf"({_DIE}) ([0-9]+)", re.IGNORECASE)
_STRANDED = re.compile(rf"(?<![0-9])([-+−–—*×]) ?({_DIE}|[0-9]+\b|[a-z_]+\b)(?![^\[\]]*\])", re.IGNORECASE)
_REROLL = re.compile(r"re-?roll(?:ing)? (?:the |any )?([0-9]+|one)['’]?s?", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"([-+−–]?) ?([0-9]+)((?: ?[<>≤≥#].*| [^-+−–*×/÷].*)?)")
_ONE_DIE = re.compile(r"1?(?P<die>d[0-9]+)(?: ?\+ ?(?P<value>[a-z_]+))?(?P<edge> adv| dis)?")
_BARE_MARK = re.compile(r"(?:dc|vs\.?) ?([0-9]+)", re.IGNORECASE)


def as_meant(
    typed: str, names: Collection[str] = (), check_die: str | None = None, checks: Collection[str] = ()
) -> str:
    """A roll in notation that `parse` reads as its writer meant, or else a slip in the option `dice`.

    `names` are the values of the sheet that it may draw on, and `check_die` is what the game adds one to. One of
    `checks` is added to it even where other dice follow, as in perception+d4.
    """
    reading.require_short(typed)
    text, comment = phrases.apart(" ".join(typed.split()))
    try:
        _require_no_second_roll(text)
        _require_signs(text, check_die)
        text = phrases.in_notation(text, names, check_die)
        _require_idle_comment(text, names, check_die)
        dice = parse_open(text + comment)
        _require_one_d20(text, dice)
        _require_known_names(text, dice, names)
    except Slip as slip:
        raise _with_comment(slip, comment, "dice") from None
    return _with_check_die(text, dice, check_die, checks) + comment


def require_one_roll(typed: str, option: str = "dice") -> None:
    """For an amount that has just been typed: it is one roll, and none of its numbers is lost among its words."""
    reading.require_short(typed)
    text, comment = phrases.apart(" ".join(typed.split()))
    try:
        _require_no_second_roll(text)
        if _is_readable(text):
            _require_nothing_stranded(text)
    except Slip as slip:
        raise _with_comment(slip, comment, option) from None


def _with_comment(slip: Slip, comment: str, option: str) -> Slip:
    meanings = [Meaning(label, {option: f"{changes['dice']}{comment}"}) for label, changes in slip.meanings]
    return Slip(str(slip), *meanings)


def _require_no_second_roll(text: str) -> None:
    """Notation would read d20+5 d8+3 as d20+5d8+3."""
    for gap in _FURTHER_DIE.finditer(text):
        before, second = text[: gap.start()].rstrip(), text[gap.end() :]
        if not _ANY_DIE.search(before) or _JOINS_ON.search(before):
            continue
        if gap[0] == " " and _DROP.match(second) and _drops_dice(before, second):
            continue
        first = _CONJUNCTION.sub("", before)
        together = [f"{first}+{second}"] if _is_bare_sum(first) and not parse_open(first).verdict else []
        if gap[0] == " " and _ENDS_IN_A_TERM.search(before) and second[0] in "dD":
            if _SPACED_COUNT.match(before):  # they space all their dice, as in 2 d6 + 1 d8
                continue
            together.append(before + second)
        message = f"{quote(text)} looks like two rolls. Make one at a time, or put a + between them to add them up."
        raise _slip(message, first, second, *together)


def require_a_die(text: str, dice: Expression, check_die: str | None = None) -> None:
    """A number by itself would show as if a die had fallen on it. Arithmetic is still worked out."""
    number = _BARE_NUMBER.fullmatch(text)
    if dice.has_dice or dice.names or not number:
        return
    sign, digits, rest = number.groups()
    as_die = [f"d{digits}{rest}"] if not sign and int(digits) > 1 else []
    as_bonus = [f"{check_die or 'd20'}{sign or '+'}{digits}{rest}"] if sign or (check_die and int(digits) < 20) else []
    if meant := list(filter(_is_readable, [*as_die, *as_bonus])):
        raise _slip(f"No die was rolled: {quote(sign + digits)} is only a number. To roll, write {meant[0]}.", *meant)


def as_a_check(typed: str, names: Collection[str], check_die: str | None) -> str:
    """As `as_meant`, for a roll that is asked of others, where a value or a number by itself is no use."""
    text = as_meant(typed, names, check_die, checks=names)
    dice = parse_open(text)
    if dice.has_dice or dice.verdict:
        return text
    if text.partition(" ")[0].isdecimal() and len(dice.terms) == 1:
        meant = [f"{check_die or 'd20'} vs {text}", f"d{text}", *([] if check_die else [f"d100<={text}"])]
    elif dice.names and not check_die:
        meant = [f"d20+{text}", f"d6+{text}", f"d100<={text}"]
    else:
        require_a_die(text, dice, check_die)
        return text
    raise _slip(f"No die would be rolled for {quote(typed)}. Give one, as in {meant[0]}.", *meant)


def _with_check_die(text: str, dice: Expression, check_die: str | None, checks: Collection[str]) -> str:
    first = dice.terms[0]
    is_check = isinstance(first, Value) and first.name.lower() in checks and text.startswith(first.name)
    has_it = any(f"d{handful.sides}" == check_die for handful in dice_in(dice.terms))
    return f"{check_die}+{text}" if check_die and is_check and not has_it else text


def _require_signs(text: str, check_die: str | None) -> None:
    if repeat := _SPACED_REPEAT.fullmatch(text):
        meant = f"{repeat[1]}x{repeat[2]}", f"{repeat[1]}+{repeat[2]}"
        raise _slip(f"To repeat a roll, put an x after the number, as in {quote(meant[0])}.", *meant)
    if bare := _SIGN_LEFT_OUT.fullmatch(text):
        meant = f"{bare[1]}+{bare[2]}", f"{bare[1]} vs {bare[2]}"
        raise _slip(f"{quote(text)} does not say what its last number is for. Put + or vs before it.", *meant)
    if (mark := _BARE_MARK.fullmatch(text)) and not (check_die and text.lower().startswith("dc")):
        raise _slip(f"{quote(text)} has no dice. Give some, as in d20 vs {mark[1]}.", f"d20 vs {mark[1]}")


def _ignored(text: str, advice: str, *meant: str) -> Slip:
    """The last of its meanings is that the words were only a comment after all."""
    dice, verdict, rest = reading.sections(text)
    message = f"After the dice, {quote(rest.strip(), 30)} is only a comment, and would count for nothing. {advice}"
    return _slip(message, *meant, f"{dice}{verdict} # {rest}")


def _require_nothing_stranded(text: str, names: Collection[str] = ()) -> None:
    dice, verdict, words = reading.sections(text)
    if stranded := [term for term in _STRANDED.finditer(words) if _is_a_term(term[2], names)]:
        added = "".join(term[1].replace("—", "-") + term[2] for term in stranded)
        for term in stranded:
            words = words.replace(term[0], " ", 1)
        raise _ignored(text, "Put words last.", f"{dice}{added}{verdict} {words}")


def _require_idle_comment(text: str, names: Collection[str], check_die: str | None) -> None:
    """A comment changes nothing, so it must not look as if it does."""
    _require_nothing_stranded(text, names)
    dice, verdict, rest = reading.sections(text)
    words = rest.strip()
    if reroll := _REROLL.fullmatch(words):
        face = reroll[1].lower().replace("one", "1")
        meant = [phrases.with_rule(dice, rule + face) + verdict for rule in ("ro", "r")]
        raise _ignored(text, f"Write ro{face} to reroll once, or r{face} until it is not.", *meant)
    named = phrases.with_whole_names(words.strip("()"), names).lower().removesuffix(" check")
    check = _ONE_DIE.fullmatch(dice.lower())
    if not check or check["die"] != check_die or named not in names or named == check["value"]:
        return
    if check["value"] is None or check["value"] in names:
        meant_check = f"{check_die}+{named}{check['edge'] or ''}{verdict}"
        raise _ignored(text, f"To add it, write {check_die}+{named}.", meant_check)


def _require_one_d20(text: str, dice: Expression) -> None:
    if isinstance(first := dice.terms[0], Twice) and first.dice == Term(1, 2, 20, 2):
        one, both = (re.sub("2 ?d ?20", new, text, count=1, flags=re.IGNORECASE) for new in ("d20", "(2d20)"))
        message = f"{quote(text)} would roll four dice and add two. For one d20 rolled twice, leave out the 2."
        raise _slip(message, one, both)


def _require_known_names(text: str, dice: Expression, names: Collection[str]) -> None:
    """`parse` refuses a name that is like none of them."""
    known = {name.lower().replace("_", ""): name for name in names}
    for name in dice.names:
        folded = name.lower().replace("_", "")
        begun = [other for other in known if other.startswith(folded)] if len(folded) > 2 else []
        if folded not in known and (near := begun or difflib.get_close_matches(folded, known, 3, 0.75)):
            meant = [re.sub(rf"\b{name}\b", known[other], text) for other in near]
            raise _slip(f"{quote(name, 20)} is no value of the sheet. Did you mean {known[near[0]]}?", *meant)


def _drops_dice(before: str, second: str) -> bool:
    """Whether the d after a space drops dice, as in 4d6 d1."""
    if _ENDS_IN_A_TERM.search(before) or not _is_bare_sum(before) or parse_open(before).verdict:
        return False
    return _is_readable(f"{before} {second}")


def _is_a_term(word: str, names: Collection[str]) -> bool:
    return word.isdecimal() or bool(_ANY_DIE.fullmatch(word)) or word.lower() in names


def _is_readable(text: str) -> bool:
    with suppress(Refusal):
        return bool(parse_open(text))
    return False


def _is_bare_sum(text: str) -> bool:
    return _is_readable(text) and not parse_open(text).comment


def _slip(message: str, *meant: str) -> Slip:
    readable = filter(_is_readable, dict.fromkeys(" ".join(text.split()) for text in meant))
    return Slip(message, *(Meaning(f"Roll {text}", {"dice": text}) for text in readable))
