"""Each System Reference Document's licence asks for a statement of its own, word for word."""

from pathlib import Path

import pytest

from rules.embeds.insight import rules_pages

ROOT = Path(__file__).parents[4]
STATEMENTS = (
    "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of the Coast LLC "
    "and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the "
    "Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode.",
    "This work includes material from the System Reference Document 5.2 (“SRD 5.2”) by Wizards of the Coast LLC, "
    "available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed under the Creative Commons Attribution 4.0 "
    "International License, available at https://creativecommons.org/licenses/by/4.0/legalcode.",
)


@pytest.mark.parametrize("statement", STATEMENTS, ids=["5.1", "5.2"])
def test_the_statement_is_in_the_bot_the_notice_and_the_manual(statement):
    assert any(statement in page.description for page in rules_pages("5e"))
    for path in ("rules/games/fifth/library/NOTICE.md", "docs/fifth-edition.md"):
        text = (ROOT / path).read_text(encoding="utf-8").replace("<", "").replace(">", "")
        assert statement in " ".join(text.split())
