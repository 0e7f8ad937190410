"""Runs the examples in docstrings, the README and the manual."""

import doctest
import pkgutil
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import gridford
import pytest

MODULES = ["gridford", *(f"gridford.{module.name}" for module in pkgutil.iter_modules(gridford.__path__))]
ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for pattern in ("README.md", "docs/*.md", "examples/README.md", "crates/*/README.md")
    for path in sorted(ROOT.glob(pattern))
}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
# How each line of an `sh` block opens, and the file that runs it.
RUNNERS = {"./check": ".ci/run", "python examples/": "python/tests/chunks/test_example.py"}
# It takes most of an hour. `bench/tests` runs its Rust half on small grids.
TOO_LONG = "bench/run"


def test_every_public_function_has_an_example_that_holds(repository):
    assert sum(doctest.testmod(import_module(name)).failed for name in MODULES) == 0
    assert all(">>>" in getattr(gridford, name).__doc__ for name in gridford.__all__ if name != "Raster")


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if "```pycon" in text])
def test_the_examples_of_a_page_hold(repository, page, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(repository / "examples")
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", PAGES[page], re.DOTALL))
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, page, page, 0))
    assert results.attempted > 0 and results.failed == 0


@pytest.mark.parametrize("page", PAGES)
def test_every_block_of_code_is_of_a_kind_that_is_run(page):
    for kind, code in BLOCK.findall(PAGES[page]):
        assert kind in ("console", "pycon", "sh", "text") or (kind == "rust" and page.endswith("README.md"))
        assert kind != "console" or (
            code.startswith("$ ") and page.startswith(("README", "docs/", "crates/gridford-cli/"))
        )
        for line in set(code.splitlines()) - {TOO_LONG} if kind == "sh" else []:
            assert any(line.startswith(it) and it in (ROOT / RUNNERS[it]).read_text() for it in RUNNERS), line


@pytest.mark.parametrize("page", PAGES)
def test_every_link_finds_its_file_and_its_heading(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', BLOCK.sub("", PAGES[page])):
        file, _, anchor = link.partition("#")
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), link
        if anchor:
            headings = re.findall(
                r"^#+ (.*)", BLOCK.sub("", target.read_text(encoding="utf-8")), re.MULTILINE
            )
            assert anchor in [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings], link


def test_the_readme_lists_every_page():
    assert all(f"]({page}) |" in PAGES["README.md"] for page in PAGES if page.startswith("docs/"))


def test_an_option_is_in_the_few_files_that_the_manual_lists():
    section = PAGES["docs/contributing.md"].partition("## Adding an option")[2].partition("##")[0]
    listed = {ROOT / path for path in re.findall(r"(?m)^\| `(\S+)` \|", section)}
    assert len(listed) <= 5 and all("heuristic" in path.read_text(encoding="utf-8") for path in listed)
    sources = [*ROOT.glob("crates/*/src/**/*.rs"), *ROOT.glob("python/gridford/**/*.py")]
    naming = {path for path in sources if re.search("no.heuristic", path.read_text(encoding="utf-8"))}
    # `tide` has an option of the same name.
    assert {path.stem.strip("_") for path in naming - listed} == {"tide"}


def test_numpy_is_all_that_it_imports():
    code = "import sys, gridford; gridford.cost([[1]]); print({'dask', 'xarray', 'scipy', 'typing_extensions'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
