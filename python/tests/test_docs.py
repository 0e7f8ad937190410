"""Runs the examples in docstrings, the README and the manual."""

import doctest
import pkgutil
import re
import subprocess
import sys
from importlib import import_module

import gridford
import pytest

MODULES = ["gridford", *(f"gridford.{module.name}" for module in pkgutil.iter_modules(gridford.__path__))]


def test_every_public_function_has_an_example_that_holds(repository):
    assert sum(doctest.testmod(import_module(name)).failed for name in MODULES) == 0
    assert all(">>>" in getattr(gridford, name).__doc__ for name in gridford.__all__ if name != "Raster")


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/tides.md", "docs/dask.md"])
def test_the_examples_of_a_page_hold(repository, page, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(repository / "examples")
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", (repository / page).read_text(), re.DOTALL))
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, page, page, 0))
    assert results.attempted > 0 and results.failed == 0


def test_numpy_is_all_that_it_imports():
    code = "import sys, gridford; gridford.cost([[1]]); print({'dask', 'xarray', 'scipy', 'typing_extensions'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
