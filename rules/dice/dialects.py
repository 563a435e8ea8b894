"""What other dice tools take and we do not, each refused by name with the form that we do take."""

import re

from rules.refusal import Refusal, quote

EXAMPLE = "Try something like 2d6+3, d% or 4d6kh3."
_END = r"(?![^\W\d])"

# Each is tried at the place where reading stopped.
_FOREIGN = [
    (re.compile(pattern, re.IGNORECASE), advice)
    for pattern, advice in (
        (r"(?<=!)p" + _END, "I don't take penetrating dice. The nearest is exploding dice, as in 5d6!."),
        (r"ie[0-9]*" + _END, "I don't take ie. To explode again and again, write 3d6! or 3d6e6."),
        (r"ir[0-9]", "I don't take ir. To reroll until a die is above 2, write 4d6rr<=2."),
        (r"ra[0-9<>=]", "I don't take ra, to reroll and add. The nearest is exploding dice, as in d6e6."),
        (r"r[or]?[hl][0-9]", "I can't reroll the highest or lowest die. Name the faces, as in 2d6ro<3."),
        (r"p[hl]?[0-9<>]", "I don't take p for dropping dice. Write dh1 or dl1, as in 4d6dl1."),
        (r"b[0-9]", "I don't take b for botches. With f1, each 1 takes a success off, as in 5d10 t8 f1."),
        (r"c[sf](?:[0-9<>=]|$)", "I don't take cs and cf for critical ranges. Leave them out: every die is shown."),
        (r"s[ad]?$", "I don't take s for sorting or shortening. Leave it out: every die is shown, as it fell."),
        (r"p$", "I don't take p for a private roll. Use /roll with private:True."),
        (r"uo?$", "I don't take u for unique dice. The nearest is a reroll of given faces, as in 2d6r1."),
        (r"e(?:$|\s*[-+*/])", "e needs a face to explode on. Write 3d6e6, or 3d6! for the highest."),
        (r"r[or]?(?:$|\s*[-+*/])", "A reroll needs its faces. Write r1 or rr<3 until it is not, or ro<3 for once."),
        (r"[tf]$", "t and f need a number, as in 5d10 t8 f1."),
        (r"x\s*[0-9(]", "x goes first, to repeat a roll, as in 3x2d6. To multiply, write 2d6*3."),
        (r"(?<=f)\.[0-9]", "I take only the usual Fate dice. Write 4dF."),
        (r"[.,][0-9]", "I take whole numbers only, with no commas or decimals. For one and a half times, write *3/2."),
        (r"//", "I don't take // for division. Write /, which rounds down, as in 15/2."),
        (r"%", "I don't take % for a remainder. I take + - * / and brackets, and d% for a d100."),
        (r"\^|(?<=\*)\*", "I don't take powers. I take + - * / and brackets."),
        (r";", "I don't take several rolls with ; between. Roll them one by one, or repeat one, as in 6x4d6kh3."),
        (r"[{}]", "I don't take groups in braces. Use round brackets for sums, and 4d6kh3 or adv to keep the best."),
        (r",.*\)", "I don't take sets with commas. Keep the best of like dice, as in 4d6kh3, or use adv."),
        (r"(?<=\))d[0-9%f]|d\(", "I can't work out how many dice to roll, or their sides. Write numbers, as in 24d6."),
        (r"(?<=\))(?:[kd][hl]?[0-9]|!)", "A modifier goes straight after its dice, not after brackets, as in 4d6kh3."),
        (r"(?:floor|ceil|round|abs|min|max)\(", "I don't take functions such as floor(). Division rounds down itself."),
        (r"d\s*-[0-9]", "A die cannot have a negative number of sides. " + EXAMPLE),
        (r"(?:cod|wod|sr)[0-9]*$", "I don't take a game's shorthand. Write its dice, as in 4d10e10 t8 or 6d6 t5."),
        (r"dndstats$", "I don't take a game's shorthand. For six ability scores, write 6x4d6kh3."),
    )
]
_SPACED_REPEAT = re.compile(r"([0-9]{1,2}) ([0-9]+d[0-9].*)", re.IGNORECASE)


def advice(text: str, at: int) -> str | None:
    """If another tool's notation starts here."""
    return next((words for pattern, words in _FOREIGN if pattern.match(text, at)), None)


def fault(text: str, at: int, expected: str, hint: str = EXAMPLE) -> Refusal:
    at = len(text) - len(text[at:].lstrip())
    where = f"at {quote(text[at:], 15)} (character {at + 1})" if text[at:] else "at the end"
    named = advice(text, at)
    if not named and (repeat := _SPACED_REPEAT.fullmatch(text)):
        named = f"To repeat a roll, put an x after the number, as in {repeat[1]}x4d6."
    if named:
        return Refusal(f"I can't read {quote(text)} as dice, {where}. {named}")
    return Refusal(f"I can't read {quote(text)} as dice: I expected {expected} {where}. {hint}")
