import re

import pytest

from cogs.ui.options import commands_of
from tests.manual.generate import DOCS, pages
from tests.support.forms import send_form

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]
EXAMPLE = re.compile(r"^```play\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text(page):
    return page.read_text(encoding="utf-8")


async def test_the_generated_pages_are_up_to_date(server):
    for page, expected in pages(server.stage.bot).items():
        assert text(page) == expected, "run python -m tests.manual.generate"


@pytest.mark.parametrize("name", [page.stem for page in PAGES if EXAMPLE.search(text(page))])
async def test_a_pages_examples_play_in_order(server, refusals, name, quick_workers):
    """A line is `who: /command`, `who: tap Label`, `who: write prose`, `(18 hours pass)`, or `> words just shown`."""
    server.files |= {template.name: template.read_bytes() for template in (DOCS / "templates").iterdir()}
    lines = "".join(EXAMPLE.findall(text(DOCS / f"{name}.md"))).splitlines()
    assert lines
    shown = None
    for line in lines:
        if waited := re.fullmatch(r"\((\d+) hours pass\)", line):
            shown = await server.wait(int(waited[1]) * 3_600 + 30)
        elif written := re.fullmatch(r"(\w+): write (.+)", line):
            shown = await send_form(server, written[1], shown, words=written[2])
        elif line.startswith("> "):
            assert line[2:] in shown
        else:
            shown = await server.play(line)
            server.files |= shown.files
        assert not refusals, line


async def test_every_command_and_option_that_the_manual_names_exists(server):
    commands = commands_of(server.stage.bot)
    groups = {name.split()[0] for name in commands}
    for page in PAGES:
        for name, rest in re.findall(r"`/((?:[a-z]+\b(?!:) ?)+)([^`/]*)`", text(page)):
            options = {option.display_name for option in getattr(commands.get(name.strip()), "parameters", ())}
            assert name.strip() in commands.keys() | groups, (page.name, name)
            assert set(re.findall(r"([a-z_]+):", rest)) <= options, (page.name, name)


def test_every_link_within_the_project_leads_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text(page)):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", text(target), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], anchor


def test_the_readmes_table_lists_every_page():
    table = text(PAGES[0]).partition("## Manual")[2]
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in table] == []
