"""What the More panel offers for one fighter. To add something, put it in `ENTRIES`."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.actions.deeds import still_to_act
from rules.choices import moves, reacting
from rules.choices.turn import Choices
from rules.core import attacks
from rules.core.flow import waiting
from rules.core.system import Offer
from rules.core.view import in_sight

Entry = Callable[[Choices], list[Offer]]


@dataclass(frozen=True)
class Menu:
    """An entry that asks something first. One of its offers may be a further step: see `step`."""

    key: str
    label: str
    emoji: str
    question: str
    offers: Callable[[Choices, str], list[Offer]]  # given what the last step chose, which at first is ""

    def __call__(self, choices: Choices) -> list[Offer]:
        return [Offer(self.label, self.emoji, "menu", self.key)] if self.offers(choices, "") else []


def step(key: str, label: str, chosen: str, about: str = "") -> Offer:
    """Opens that menu again, with `chosen`."""
    return Offer(label, "", "menu", f"{key} {chosen}", about=about)


def _owed(choices: Choices) -> list[Offer]:
    """The question that play waits on, and the checks that they have yet to roll."""
    encounter = choices.encounter
    questions = [encounter.table.question, *waiting.left_open(choices.system, encounter.fight)]
    own = [q for q in questions if q and q.fighter == choices.fighter.id and not q.for_gm]
    return [answer for question in own for answer in question.answers]


def _off_the_card(choices: Choices) -> list[Offer]:
    return choices.rare() if choices.has_turn else []


def _can_act(choices: Choices) -> bool:
    return choices.has_turn and choices.able and choices.fighter.standing


def _weapons(choices: Choices, _: str) -> list[Offer]:
    if not _can_act(choices):
        return []
    held = attacks.weapons_at_hand(choices.fighter)
    return [Offer(name, "", "wield", name) for name, weapon in held.items() if weapon != choices.fighter.weapon]


def _squares(choices: Choices, column: str) -> list[Offer]:
    """By column first, where there are too many to read."""
    if not _can_act(choices):
        return []
    columns = moves.squares(choices.encounter, choices.system, choices.fighter)
    if column:
        return columns.get(column, [])
    if sum(map(len, columns.values())) <= moves.FEW_SQUARES:
        return [square for squares in columns.values() for square in squares]
    return [
        step("square", f"Column {letters}", letters, f"{squares[0].label} to {squares[-1].label}")
        for letters, squares in columns.items()
    ]


def _hold(choices: Choices) -> list[Offer]:
    later = any(map(in_sight, still_to_act(choices.encounter.fight, choices.fighter)))
    free = choices.has_turn and choices.fighter.standing and not choices.fighter.committed
    return [Offer("Hold", "⏳", "hold", about="Act at the end of this round")] if free and later else []


def _in_words(choices: Choices) -> list[Offer]:
    offer = Offer("Something else", "💬", "words", about="Spend the turn on anything, in your own words")
    return [offer] if choices.has_action else []


def _flee(choices: Choices) -> list[Offer]:
    return [Offer("Flee", "🏃", "flee")] if choices.has_action else []


def _surrender(choices: Choices) -> list[Offer]:
    may = choices.encounter.fight.phase == "fighting" and choices.fighter.standing
    return [Offer("Surrender", "🏳️", "surrender")] if may else []


def _sheet(choices: Choices) -> list[Offer]:
    return [Offer("Sheet", "📄", "ownsheet")]


ENTRIES: tuple[Entry, ...] = (
    _owed,
    lambda choices: reacting.now(choices.fighter),
    _off_the_card,
    Menu("weapon", "Another weapon", "🗡️", "Which weapon? Changing is free.", _weapons),
    Menu("square", "Move to a square", "👣", "To which square?", _squares),
    Menu("ready", "Ready", "⏱️", "Ready what, and for when? It takes your action.", reacting.readying),
    Menu(
        "protect", "Protect", "🛡️", "Whose attackers will you take on? It takes your action.", reacting.allies_to_protect
    ),
    _hold,
    _in_words,
    _flee,
    _surrender,
    Menu("reactions", "Reactions", "⚡", "Be asked about one, or use it always, or never?", reacting.reaction_uses),
    _sheet,
)
MENUS = {entry.key: entry for entry in ENTRIES if isinstance(entry, Menu)}


def offers_for(choices: Choices) -> list[Offer]:
    """Only for their own player or a GM, so these may be secrets."""
    offers = (offer for entry in ENTRIES for offer in entry(choices))
    return list({(offer.verb, offer.argument): offer for offer in offers}.values())
