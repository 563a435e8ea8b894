"""Rolls, rules, odds and forecasts."""

import math
from collections.abc import Sequence
from itertools import groupby

from discord import Embed

from rules.core.system import Odds, System
from rules.dice import Parts, total
from rules.embeds.layout import paged
from rules.insight.forecast import FEW_RUNS, MOST_ROUNDS, Forecast
from rules.insight.lookup import Found, books_of
from rules.model.fight import Fighter
from rules.refusal import counted, listing
from rules.wording.terms import side_name
from rules.wording.text import BLUE, GREEN, PURPLE, number, plain, sentence, working

SOURCES = {"printed": "Printed in the game", "ruling": "Our ruling, not printed", "ours": "Ours, not printed"}
_TOPICS_SHOWN = 4


def roll_card(typed: str, parts: Parts, reason: str | None) -> Embed:
    lines = [plain(reason)] if reason else []
    card = Embed(title=f"🎲 {number(total(parts))}", description="\n".join([*lines, working(parts)]), colour=GREEN)
    return card.set_footer(text=" ".join(typed.split()))


def topic_block(hit: Found) -> str:
    code = f" ({hit.topic.code})" if hit.topic.code else ""
    return f"\n**{hit.topic.title}** · {hit.book.title}\n*{SOURCES[hit.topic.source]}{code}*\n{hit.topic.text}"


def rules_card(found: Sequence[Found]) -> Embed:
    blocks = list(map(topic_block, found[:_TOPICS_SHOWN]))
    if rest := found[_TOPICS_SHOWN:]:
        blocks.append(f"\nAlso see: {listing(dict.fromkeys(hit.topic.title for hit in rest), most=30)}.")
    return paged("Rules", blocks, PURPLE)[0]


def rules_pages(playing: str | None = None) -> list[Embed]:
    """The topics of the game in play, or with none of every game."""
    blocks = ["Look up any of these, or any word on a card, as in `/rules topic:surprise`."]
    for book in books_of(playing):
        sections = groupby(book.topics, key=lambda topic: topic.section)
        lists = [f"**{section}:** {' · '.join(topic.title for topic in topics)}" for section, topics in sections]
        blocks.append("\n".join([f"\n### {book.title}", f"{book.credit} {book.lacking}".strip(), *lists]))
    return paged("Rules", blocks, PURPLE)


def rules_index() -> Embed:
    return rules_pages()[0]


def percent(chance: float) -> str:
    """Never rounds a possibility to 0, nor a doubt to 100."""
    if 1e-12 < chance < 0.0005:
        return "under 0.1%"
    return "over 99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{100 * chance + 1e-9:.1f}%"


def odds_card(attacker: Fighter, target: Fighter, ways: Sequence[Odds], system: System) -> Embed:
    card = Embed(title=f"{plain(attacker.name)} against {plain(target.name)}", colour=BLUE)
    for way in ways:
        lines = ["No attack"]
        if way.hit is not None:
            lines = [f"Hit **{percent(way.hit)}**", f"Expected damage **{way.damage:.1f}**"]
            lines.append(f"Drop them **{percent(way.drop)}**")
        if way.attacks > 1:
            every = "both" if way.attacks == 2 else f"all {way.attacks}"
            lines.append(f"…with {every} attacks **{percent(way.drop_in_turn)}**")
        if way.grievous is not None:
            lines.append(f"{system.grievous_words} **{percent(way.grievous)}**")
        if way.hurt_back is not None:
            lines.append(f"{system.hurt_back_words} **{percent(way.hurt_back)}**")
        if way.assumes:
            lines.append(f"*{plain(way.assumes)}*")
        card.add_field(name=plain(sentence(way.way)), value="\n".join(lines))
    assumed = "It assumes no reaction, readied action or protector."
    return card.set_footer(text=f"Exact, for one attack. A hit is one that gets past their defense. {assumed}")


def forecast_card(forecast: Forecast, system: System) -> Embed:
    rounds = system.round_word.lower()
    side = side_name(forecast.side)
    if forecast.runs < FEW_RUNS:
        text = (
            f"In the few runs that there was time for, {side} won **{forecast.share(forecast.wins)}**: a rough guide."
        )
    else:
        margin = counted(math.ceil(100 * forecast.margin), "point")
        text = f"The chance of victory for {side} is **{forecast.share(forecast.wins)}** (±{margin})."
    if forecast.lengths:
        least, most = forecast.length(0.1), forecast.length(0.9)
        spread = f", and usually between {least} and {most}" if least < most else ""
        text += f" Expect about **{counted(forecast.length(0.5), rounds)}**{spread}."
    if forecast.stalemates:
        text += f" {forecast.share(forecast.stalemates)} were a stalemate, undecided after {MOST_ROUNDS} {rounds}s."
    if forecast.unbound:
        names = listing(map(plain, forecast.unbound), most=5)
        text += f" It has {names} fighting normally, since the stance that they keep would never win."
    if likeliest := sorted(forecast.risks, key=lambda risk: -risk.falls):
        risks = listing((f"{plain(risk.name)} {forecast.share(risk.falls)}" for risk in likeliest), most=20)
        text += f"\n\n**Chance to fall:** {risks}."
    card = Embed(title="Forecast", description=text, colour=PURPLE)
    played = f"Played out {counted(forecast.runs, 'time')}, with the autopilot on every side, saved spells included."
    return card.set_footer(text=played)
