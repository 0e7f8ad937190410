"""Imports run one way, in each crate and in the Python package."""

import ast
import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CRATES = sorted(path.parent.name for path in ROOT.glob("crates/*/src"))


def first_names(path):
    """Those of `a::b`, or of `{a::b, c::{d, e}}`."""
    path = re.sub(r"::\{[^{}]*\}", "", path)
    return [re.match(r"\s*(\w*)", part)[1] for part in path.strip("{}").split(",")]


def rust_imports(crate):
    """For each top-level module, the others that it names, directly or by what `lib.rs` exports of them."""
    source = ROOT / "crates" / crate / "src"
    imports = {path.stem: set() for path in source.iterdir() if path.stem not in ("lib", "main", "tests")}
    exports = re.findall(r"use (\w+)::([^;]*);", (source / "lib.rs").read_text(encoding="utf-8"))
    owners = {name: module for module, names in exports for name in re.findall(r"\w+", names)}
    for file in source.rglob("*.rs"):
        parts = file.relative_to(source).with_suffix("").parts
        code = re.sub(r"//.*", "", file.read_text(encoding="utf-8")).split("#[cfg(test)]\nmod tests")[0]
        root = "super::" * (len(parts) - (file.stem == "mod")) or "crate::"
        paths = re.findall(rf"^(?:pub\S* )?use (?:crate::|{root})([^;]*);", code, re.MULTILINE)
        names = [name for path in paths for name in first_names(path)] + re.findall(r"\bcrate::(\w+)", code)
        modules = {name if name in imports else owners.get(name) for name in names}
        imports.get(parts[0], set()).update(modules & imports.keys() - {parts[0]})
    return imports


def python_imports():
    package, imports = ROOT / "python" / "gridford", {}
    for file in package.rglob("*.py"):
        found = imports[file.parent if file.stem == "__init__" else file.with_suffix("")] = set()
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                names = [node.module] if node.module else [alias.name for alias in node.names]
                found.update(file.parents[node.level - 1].joinpath(*name.split(".")) for name in names)
    return imports


def cycle_in(imports):
    assert any(imports.values())
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return None


@pytest.mark.parametrize("crate", CRATES)
def test_no_modules_of_a_crate_import_each_other(crate):
    assert cycle_in(rust_imports(crate)) is None


def test_no_python_modules_import_each_other():
    assert cycle_in(python_imports()) is None


def test_the_checker_never_leans_on_a_solver():
    imports, used = rust_imports("gridford"), {"proof"}
    for _ in imports:
        used = used.union(*(imports[module] for module in used))
    assert "rules" in used and "solve" in imports["ask"] and "solve" not in used
