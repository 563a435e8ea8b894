"""The card that answers an action: what happened, who is up, and their buttons."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import Embed

from rules.choices import consequences, reacting
from rules.core.autoplay import scheduler
from rules.core.flow import declared, waiting
from rules.core.system import Offer
from rules.core.view import View, in_sight, view
from rules.embeds import checks, prompt, round_controls
from rules.embeds.casting import save_buttons
from rules.embeds.control import Control, control_of, with_extras
from rules.embeds.layout import CONTENT, paged, paginate
from rules.embeds.speech import Telling, in_order, in_parts, only_speaks
from rules.embeds.story import tell, without_last_heading
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.order_events import WordsKept
from rules.model.table import Encounter
from rules.refusal import Refusal
from rules.wording.terms import round_name
from rules.wording.text import PURPLE, mention, plain

_FOLLOW_UPS = 3
_NOWS = 4


class Picture(NamedTuple):
    png: bytes
    alt_text: str


class Card(NamedTuple):
    embed: Embed | None = None
    content: str | None = None
    controls: Sequence[Sequence[Control]] = ()
    pings: tuple[int, ...] = ()
    further: tuple[str, ...] = ()  # pings that did not fit, for messages of their own
    picture: Picture | None = None  # shown at the foot of the embed
    prose: Sequence[Embed] = ()  # above `embed`, with the results that came before or between
    before: Sequence["Card"] = ()  # messages that go ahead of this one: the story of a declared round

    @property
    def embeds(self) -> list[Embed]:
        return [*self.prose, self.embed] if self.embed is not None else [*self.prose]


def result_card(encounter: Encounter, entry: ev.Entry, now: float, with_prompt: bool = True) -> Card:
    """What the whole channel sees of a log entry."""
    seen = view(encounter)
    events = seen.events(entry.events)
    if rolls := checks.own_card(encounter, entry.number, events):
        card = Card(rolls[0], controls=rolls[1])
    elif asked := next((event for event in events if isinstance(event, ev.UndoAsked)), None):
        allow = Control("Allow", "allowundo", str(asked.change), "↩️", "primary")
        card = _card(encounter, entry.number, seen, events, now, with_prompt=False)._replace(controls=[[allow]])
    elif with_prompt and opens_a_round(encounter, entry.number):
        story = _card(encounter, entry.number, seen, events, now, with_prompt=False)
        told = [*story.before, story._replace(before=())] if any(map(len, story.embeds)) else []
        card = round_card(encounter, now)._replace(before=told)
    else:
        card = _card(encounter, entry.number, seen, events, now, with_prompt and not only_speaks(encounter, events))
    if not entry.pings:
        return card
    content, *further = paginate([*_calls(encounter, seen, entry), *filter(None, [card.content])], CONTENT)
    return card._replace(content=content, pings=entry.pings, further=tuple(further))


def opens_a_round(encounter: Encounter, entry: int) -> bool:
    """If so, its last message is the round's card."""
    card = encounter.table.round_card
    return card is not None and card.entry == entry and card.stunt is None


def round_card(encounter: Encounter, now: float) -> Card:
    """It is edited as people declare."""
    seen = view(encounter)
    embed = Embed(description="\n".join(prompt.prompt_lines(encounter, seen, now)), colour=PURPLE)
    embed.set_footer(text="Act as usual, in any order. It is sealed until the round is played.")
    return Card(embed, controls=with_extras(round_controls.controls(encounter, seen), _nows(encounter, seen)))


def closed_round_card(encounter: Encounter, round_: int) -> Card:
    """What is left of it above the round's story."""
    return Card(Embed(description=f"**{round_name(round_, SYSTEMS[encounter.fight.system])}**", colour=PURPLE))


def late_card(encounter: Encounter, entry: ev.Entry, now: float) -> Card:
    """For an entry that play may have moved past: it calls only those who are still awaited for that turn."""
    table = encounter.table
    called = [f for f in waiting.awaited(encounter.fight, table) if table.tokens.get(f.id, 0) <= entry.number]
    awaited = {user for fighter in called for user in table.users_for(fighter)}
    if table.round_card and table.round_card.entry <= entry.number:
        awaited = set(waiting.people_awaited(encounter.fight, table))
    elif table.round_card:
        awaited = set()
    awaited |= set(table.gms) if encounter.fight.decided else set()
    pings = tuple(user for user in entry.pings if user in awaited or user in entry.told)
    current = (
        opens_a_round(encounter, entry.number) or not awaited.isdisjoint(pings) or entry.number == max(table.outbox)
    )
    return result_card(encounter, entry.but(pings=pings), now, current)


def secret_card(encounter: Encounter, entry: ev.Entry, viewer: int, now: float) -> Card | None:
    """What the one who acted may know of it, and the channel may not."""
    if not any(event.secret for event in entry.events):
        return None
    seen = view(encounter, viewer)
    events = [event for event in seen.events(entry.events) if event.secret]
    if not events:
        return None
    card = _card(encounter, entry.number, seen, events, now, with_prompt=not all(map(in_sight, seen.up)))
    assert card.embed is not None
    card.embed.set_footer(text="A secret: the channel is not shown this.")
    return card


def receipt_card(encounter: Encounter, entry: ev.Entry, viewer: int, now: float) -> Card:
    """The private answer to a command whose options are a secret. The channel's card is posted apart."""
    seen = view(encounter, viewer)
    if not (events := without_last_heading(seen.events(entry.events))):
        return Card(content="Done.")
    card = _card(encounter, entry.number, seen, events, now, with_prompt=False)
    embed = card.embed
    assert embed is not None
    if isinstance(events[0], ev.Opened):
        embed.description = "\n".join([embed.description or "", *prompt.roster(seen)]).strip() or None
    return Card(embed.set_footer(text="The channel is shown the result, but not what you typed."), prose=card.prose)


def _card(encounter: Encounter, entry: int, seen: View, events: list[ev.Event], now: float, with_prompt: bool) -> Card:
    is_a_round = any(event.automatic == "declared" for event in events)
    if with_prompt or is_a_round:
        events = without_last_heading(events)  # the prompt names the round
    undone = any(isinstance(event, ev.Rewound) for event in events)
    foot = "\n".join(prompt.prompt_lines(encounter, seen, now, undone)) if with_prompt else ""
    *earlier, latest = in_parts(encounter, events) if is_a_round else [events]
    tellings = [*(in_order(encounter, part) for part in earlier), in_order(encounter, latest, foot)]
    extras = _nows(encounter, seen) if with_prompt or not opens_a_round(encounter, entry) else []
    extras += _in_full(tellings, entry)
    extras += _folded(_follow_ups(encounter, seen, entry, events), entry) + _order_buttons(events)
    extras += map(control_of, consequences.after(encounter, seen, entry, events))
    if undone:
        extras += _reopened(encounter)
    extras += save_buttons(events, entry)
    if with_prompt and _needs_resuming(encounter, undone):
        extras.append(Control("Resume", "resume", emoji="▶️"))
    rows = round_controls.controls(encounter, seen, _undoes_a_round(events)) if with_prompt else []
    *before, card = (Card(told.embeds[-1], prose=told.embeds[:-1]) for told in tellings)
    content = paginate([mention for told in tellings for mention in told.mentions], CONTENT)[0] or None
    return card._replace(content=content, controls=with_extras(rows, extras), before=before)


def _in_full(tellings: list[Telling], entry: int) -> list[Control]:
    cut_short = any(told.cut_short for told in tellings)
    if not (cut_short or any(told.abridged for told in tellings)):
        return []
    return [Control("Read it all" if cut_short else "Show the rolls", "page", f"entry 0 {entry}", "🎲")]


def _needs_resuming(encounter: Encounter, undone: bool) -> bool:
    if declared.is_open(encounter.fight, encounter.table):
        return False  # it has Resolve
    return prompt.is_waiting(encounter, undone) or scheduler.is_deserted(encounter)


def _undoes_a_round(events: list[ev.Event]) -> bool:
    return any(isinstance(event, ev.Rewound) and event.verb == "round" and not event.redo for event in events)


def _follow_ups(encounter: Encounter, seen: View, entry: int, events: list[ev.Event]) -> list[Offer]:
    """The answers to what these events left for the GM, and then the game's own buttons."""
    system = SYSTEMS[encounter.fight.system]
    rulings = [q for q in waiting.left_open(system, encounter.fight) if q.for_gm and q.entry == entry]
    if rulings:
        told = {named.id for event in events for named in vars(event).values() if isinstance(named, ev.Who)}
        rulings = [q for q in rulings if q.fighter in told and any(f.id == q.fighter for f in seen.fighters)]
    return [*(offer for q in rulings for offer in q.answers), *system.follow_ups(seen.fighters, entry, events)]


def _nows(encounter: Encounter, seen: View) -> list[Control]:
    """For what is readied until a moment that only a person can tell. Any more, and the hidden's, are in the panel."""
    holding = [] if encounter.table.question else [f for f in seen.fighters if f.readied and in_sight(f)]
    return [control_of(offer) for fighter in holding for offer in reacting.now(fighter)][:_NOWS]


def _reopened(encounter: Encounter) -> list[Control]:
    """For the card of an undo, which may have taken back a player's answer after its own card had closed."""
    fight = encounter.fight
    questions = [q for q in waiting.left_open(SYSTEMS[fight.system], fight) if not q.for_gm]
    return [control_of(offer) for q in questions[-1:] for offer in q.answers if fight.phase != "ended"]


def _folded(offers: list[Offer], entry: int) -> list[Control]:
    """So that the GM's business does not crowd a player's turn."""
    if len(offers) > _FOLLOW_UPS or (len(offers) > 1 and offers[0].shared_label):
        label = offers[0].shared_label or "Settle what is open"
        return [Control(label, "page", f"open 0 {entry}", offers[0].emoji)]
    return list(map(control_of, offers))


def follow_ups_card(encounter: Encounter, entry: ev.Entry, seen: View) -> Card:
    offers = _follow_ups(encounter, seen, entry.number, seen.events(entry.events))
    if not offers:
        raise Refusal("All that was open on that card has been settled, or undone.")
    return Card(content="Still open from that card:", controls=with_extras([], list(map(control_of, offers))))


def _order_buttons(events: list[ev.Event]) -> list[Control]:
    returned = [event.who for event in events if isinstance(event, ev.OrderReturned)]
    buttons = [Control(f"Clear {who.name}'s order", "unorder", str(who.id), "📜") for who in returned[:3]]
    if any(isinstance(event, WordsKept) for event in events):
        buttons.append(Control("Get my words back", "page", "orders 0", "📜"))
    return buttons


def _calls(encounter: Encounter, seen: View, entry: ev.Entry) -> list[str]:
    """At a live table everyone has just watched it happen, so only a slower game is told the news."""
    settings, system = encounter.table.settings, SYSTEMS[encounter.fight.system]
    slow = (settings.deadline or settings.order != "strict") and not encounter.fight.decided
    hurt = {event.who.id for event in entry.events if isinstance(event, ev.LifeChanged)}
    calls, asked = [], encounter.table.question
    awaited = {fighter.id for fighter in waiting.awaited(encounter.fight, encounter.table)}
    for user in entry.pings:
        own = [fighter for fighter in seen.fighters if fighter.player == user]
        told = [prompt.news(f, system) for f in own if slow and f.id in awaited and not (f.committed or asked)]
        if user in entry.told:
            told += [f"{plain(f.name)} is {f.status}." for f in own if f.id in hurt and f.status in ("down", "dead")]
        calls.append(" ".join([mention(user), *list(filter(None, told))[:2]]))
    bare = [mention(user) for user in entry.pings]
    return [" ".join(bare)] if calls == bare else calls


def entry_pages(encounter: Encounter, entry: ev.Entry, seen: View) -> list[Embed]:
    blocks = tell(without_last_heading(seen.events(entry.events)), SYSTEMS[encounter.fight.system]).blocks
    return paged(f"Every roll{f' · {plain(encounter.fight.name)}' if encounter.fight.name else ''}", blocks, PURPLE)


def bare_card(pings: tuple[int, ...]) -> Card:
    """With no user's text in it, for when Discord refuses the real card."""
    note = "Something happened in the fight, but Discord would not show its card. See `/recap` and `/encounter status`."
    content, *further = paginate([note, *map(mention, pings)], CONTENT)
    return Card(content=content, pings=pings, further=tuple(further))
