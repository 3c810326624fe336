import re
from pathlib import Path

from bot.manual import commands_page
from pipeline.settings import Settings

ROOT = Path(__file__).parents[1]


def test_the_list_of_commands_is_current():
    assert (ROOT / "docs/commands.md").read_text("utf-8") == commands_page()


def test_every_setting_is_in_the_manual():
    page = (ROOT / "docs/hosting.md").read_text("utf-8")
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in page] == []


def test_links_and_pictures_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
