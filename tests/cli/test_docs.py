"""The commands in the README and the docs run as written, print what the pages show, and their links lead somewhere."""

import os
import re
import shutil
import subprocess

import pytest
from conftest import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


def blocks_of(page):
    """Each ```sh block, with the ```text block that follows it at once, if there is one.

    Blocks marked `console` need the reader's own files, or build the project. Of those, a line of `scripts/run` is
    run if the page shows its output.
    """
    pattern = r"^```(sh|console)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?"
    for kind, commands, shown in re.findall(pattern, page.read_text(), re.MULTILINE | re.DOTALL):
        if kind == "sh":
            yield commands, shown
        elif shown:
            yield "".join(re.findall(r"^\$ (scripts/run .*\n)", commands, re.MULTILINE)), shown


def assert_shows(output, shown):
    """The page's lines stand in the output, one after another. A line of "…" stands for any number of lines."""
    text = "".join(f"{line.rstrip()}\n" for line in output.splitlines())
    at = 0
    for part in shown.split("…\n"):
        at = text.find(part, at)
        assert at >= 0, f"The page shows:\n{part}\nThe output is:\n{text}"
        at += len(part)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if any(blocks_of(page))], ids=lambda page: page.name)
def test_commands_run_and_print_what_the_page_shows(troupe, page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts/run").symlink_to(troupe.path)
    environment = {**os.environ, "PATH": f"{troupe.path.parent}{os.pathsep}{os.environ['PATH']}"}
    for commands, shown in blocks_of(page):
        script = ["bash", "-eu", "-c", commands]
        done = subprocess.run(
            script,
            cwd=tmp_path,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        assert done.returncode == 0, commands + done.stdout
        assert_shows(done.stdout, shown)


def test_output_that_differs_from_the_page_is_noticed():
    assert_shows("a\nb \nc\n", "a\n…\nc\n")
    for shown in ("a\nc\n", "c\n…\na\n"):
        with pytest.raises(AssertionError):
            assert_shows("a\nb\nc\n", shown)


def test_the_manual_lists_every_page():
    listed = set(re.findall(r"\]\(([^)#]*)", (ROOT / "docs/README.md").read_text()))
    pages = {page.relative_to(ROOT / "docs").as_posix() for page in (ROOT / "docs").rglob("*.md")}
    assert pages - listed == {"README.md"}


@pytest.mark.parametrize("guide", sorted((ROOT / "docs/guides").glob("*.md")), ids=lambda page: page.name)
def test_a_guide_names_only_what_the_studio_shows(guide):
    source = "".join(path.read_text() for path in (ROOT / "apps/studio/src").rglob("*.ts*"))
    steps = guide.read_text().split("## In the studio")[1].split("## With commands")[0]
    labels = re.findall(r"\*\*(.+?)\*\*", " ".join(steps.split()))
    assert labels
    assert [label for label in labels if not re.search(rf'[">]\s*{re.escape(label)}\s*["<]', source)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"
