"""The shape of the source: imports run one way, readers know no flag, and a type's name means one thing.

These tests only read the source, so they need no build.
"""

import ast
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from os.path import commonprefix
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CRATES = sorted(ROOT.glob("crates/*/src"))

PROSE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|\bb?r(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.[^']*|[^'\\])'""", re.DOTALL
)
TEST_ONLY = re.compile(r"#\[cfg\((?:all\()?(?:doc)?test\b[^\]]*\]")
MODULE = re.compile(r"\bmod (\w+) *([;{])")
USE = re.compile(r"\buse ([\w$:{][^;]*);")
ITEM = re.compile(r"\b(?:struct|enum|trait|type|const fn|fn|const|static|macro_rules!) (\w+)")
# A path, a type, a constant or a call. Any other word may be a variable.
MENTION = re.compile(r"(?<!fn )(?<!::)(?<![^.]\.)\b(\w+(?:::\w+)+|[A-Z]\w*|\w+(?=[(!]|::<))")


def end_of_item(code, start):
    depth = 0
    for mark in re.compile(r"[][(){};]|,$", re.MULTILINE).finditer(code, start):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if depth < 0:
            return mark.start()
        if depth == 0 and mark[0] in "};," and not re.search(r"\bwhere\b[^{]*$", code[start : mark.end()]):
            return mark.end()
    return len(code)


def shipped_code(file):
    """Without comments, strings and what only tests compile."""
    code = PROSE.sub("", file.read_text(encoding="utf-8"))
    while test := TEST_ONLY.search(code):
        code = code[: test.start()] + code[end_of_item(code, test.end()) :]
    return code


def outside_braces(code):
    while "{" in code:
        code = re.sub(r"\{[^{}]*\}", ";", code)
    return code


def leaves(tree):
    """The name and path of each import in `a::{self, b::{c, d as e}}`."""
    while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        paths = [group[1] + leaf.strip() for leaf in group[2].split(",") if leaf.strip()]
        tree = tree[: group.start()] + ",".join(paths) + tree[group.end() :]
    for leaf in tree.split(","):
        path, _, alias = leaf.strip().lstrip("$").partition(" as ")
        path = path.removesuffix("::self").split("::")
        yield alias or path[-1], path


@dataclass(eq=False)
class Module:
    name: str
    file: Path
    parent: "Module | None"
    code: str = ""
    children: dict = field(default_factory=dict)
    items: set = field(default_factory=set)
    imports: list = field(default_factory=list)
    # The paths that it leans on. A `pub use` alone is not one.
    used: list = field(default_factory=list)

    @property
    def root(self):
        return self.parent.root if self.parent else self

    @property
    def path(self):
        return [*self.parent.path, self.name] if self.parent else ["crate"]

    def family(self):
        yield self
        for child in self.children.values():
            yield from child.family()

    def follow(self, path, seen=()):
        """The module that a path ends in, and the item's name there. None if it leads out of the crate."""
        name, *rest = path
        if (self, name) in seen:
            return None
        if module := {"crate": self.root, "self": self, "super": self.parent}.get(name):
            return module.enter(rest, seen)
        if rest and name in self.children:
            return self.children[name].enter(rest, seen)
        if name in self.items:
            return self, name
        for alias, target in self.imports:
            if alias in (name, "*"):
                whole = target + rest if alias == name else target[:-1] + path
                if found := self.follow(whole, (*seen, (self, name))):
                    return found
        return None

    def enter(self, path, seen):
        if not path:
            return None
        found = self.follow(path, seen)
        # What a module neither imports nor visibly defines comes from one of its macros.
        known = path[0] in {"*", "super", *self.children, *dict(self.imports)} or "*" in dict(self.imports)
        return found or (None if known else (self, path[0]))


def read_module(file, folder, parent=None, code=None):
    module, code = Module(folder.name, file, parent), shipped_code(file) if code is None else code
    while child := MODULE.search(code):
        name, end = child[1], end_of_item(code, child.start())
        if child[2] == "{":
            module.children[name] = read_module(file, folder / name, module, code[child.end() : end - 1])
        else:
            own = next(path for path in (folder / f"{name}.rs", folder / name / "mod.rs") if path.exists())
            module.children[name] = read_module(own, folder / name, module)
        code = code[: child.start()] + ";" + code[end:]
    for use in USE.finditer(code):
        imports = list(leaves(use[1]))
        module.imports += imports
        if not re.search(r"\bpub(\([^)]*\))? $", code[: use.start()]):
            module.used += [path for _, path in imports]
    module.code = USE.sub(";", code)
    module.items = set(ITEM.findall(outside_braces(module.code)))
    module.used += [path.split("::") for path in set(MENTION.findall(module.code))]
    return module


@cache
def rust_modules(source):
    root = read_module(next(p for p in (source / "lib.rs", source / "main.rs") if p.exists()), source)
    for module in root.family():
        exported = re.findall(r"#\[macro_export\][^!]*! (\w+)", module.code)
        root.imports += [(name, [*module.path, name]) for name in exported]
    return list(root.family())


def rust_imports(source):
    """Each use of a name: the file that uses it, the file that defines it, and the name."""
    for module in rust_modules(source):
        for owner, name in filter(None, map(module.follow, module.used)):
            yield module.file.relative_to(source), owner.file.relative_to(source), name


def python_imports(package):
    def file_of(module):
        files = (module / "__init__.py", module.with_suffix(".py"), module.with_suffix(".pyi"))
        return next((file for file in files if file.exists()), None)

    for file in package.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                base = package.parent
            elif isinstance(node, ast.ImportFrom):
                base = file.parents[node.level - 1] if node.level else package.parent
                base = base.joinpath(*(node.module or "").split("."))
            else:
                continue
            for alias in node.names:
                owner = file_of(base.joinpath(*alias.name.split("."))) or file_of(base)
                if owner and owner.is_relative_to(package):
                    yield file.relative_to(package), owner.relative_to(package), alias.name


def graphs(imports):
    """For each folder, the names that each of its entries takes from each other one."""
    folders = defaultdict(lambda: defaultdict(lambda: defaultdict(set)))
    for user, owner, name in imports:
        if user != owner:
            # The last part stands for a folder's own file, where that is `a.rs` beside `a/`.
            user, owner = ((*file.with_suffix("").parts, "mod") for file in (user, owner))
            depth = len(commonprefix([user, owner]))
            folders["/".join(user[:depth])][user[depth]][owner[depth]].add(name)
    return folders


def circles(imports):
    """A line for each edge of a circle, for one circle in each folder that has any."""
    folders, lines = graphs(imports), []
    assert folders
    for folder, graph in sorted(folders.items()):
        try:
            TopologicalSorter({user: sorted(graph[user]) for user in sorted(graph)}).prepare()
        except CycleError as error:
            for user, owner in pairwise(reversed(error.args[1])):
                lines.append(f"{folder}/: {user} uses {', '.join(sorted(graph[user][owner]))} of {owner}")
    return lines


def expect_none(faults):
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


@pytest.mark.parametrize("source", [*CRATES, ROOT / "bench/src"], ids=lambda source: source.parent.name)
def test_no_rust_files_import_each_other(source):
    expect_none(circles(rust_imports(source)))


def test_no_python_files_import_each_other():
    expect_none(circles(python_imports(ROOT / "python/gridford")))


def test_the_checker_never_leans_on_a_solver():
    graph, used = graphs(rust_imports(ROOT / "crates/gridford/src"))[""], {"proof"}
    for _ in list(graph):
        used = used.union(*(graph[module] for module in used))
    assert "rules" in used and "solve" in {*graph["query"], *graph["ask"]} and "solve" not in used


@pytest.mark.parametrize("crate", ["gridford", "gridford-io"])
def test_the_libraries_spell_no_flag(crate):
    flag = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
    flags = set(flag.findall((ROOT / "interface/flags.txt").read_text(encoding="utf-8")))
    assert "--from" in flags
    expect_none(
        [
            f"{file.relative_to(ROOT)}:{number}: {line.strip()}"
            for file in sorted((ROOT / "crates" / crate / "src").rglob("*.rs"))
            for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
            if flags.intersection(flag.findall(line))
        ]
    )


def type_names(module):
    """But for Python's classes, which bear the name of what they wrap, and associated types."""
    code = re.sub(r"#\[pyclass\b.*?\b(struct|enum) ", "", module.code, flags=re.DOTALL)
    aliases = re.findall(r"\btype (\w+)", outside_braces(code))
    return {*re.findall(r"\b(?:struct|enum|trait) (\w+)", code), *aliases}


def test_no_type_name_means_two_things():
    files = defaultdict(list)
    for module in (module for source in CRATES for module in rust_modules(source)):
        for name in type_names(module) - {"Error"}:
            files[name].append(str(module.file.relative_to(ROOT / "crates")))
    assert "Grid" in files
    expect_none([f"{name}: {', '.join(files[name])}" for name in sorted(files) if len(files[name]) > 1])


def tree(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def with_a_as(text, folder):
    """In `x/`, `mod.rs` uses `a`, and so does `b`. `y` uses `x`. Whatever `a` takes from them is a circle."""
    files = {
        "lib.rs": "mod x; mod y; pub use x::B as Renamed; pub use y::*;",
        "x/mod.rs": "mod a; mod b; mod c; pub use {b::B, c::C}; pub fn run() { a::start() }",
        "x/a.rs": f"pub struct A; pub fn start() {{}} {text}",
        "x/b.rs": "use super::a::A; pub struct B;",
        "x/c.rs": "pub struct C;",
        "y.rs": "use crate::x::C; pub struct Y;",
    }
    return sorted(circles(rust_imports(tree(folder, files))))


@pytest.mark.parametrize(
    "text",
    [
        "use super::b::B;",
        "use super::B;",
        "use crate::Renamed;",
        "use crate::{x::{c::C, b::{self, B as _}}};",
        "use super::b; fn f(_: b::B) {}",
        "use super::*; fn f(_: B) {}",
        "fn f() { crate::x::b::B::new() }",
        "pub use super::B; fn f(_: B) {}",
        "mod inner { use super::super::B; }",
        "#[cfg(test)] fn f() { '}'; } use self::super::B;",
    ],
)
def test_a_circle_of_siblings_is_found_however_it_is_spelt(text, tmp_path):
    assert with_a_as(text, tmp_path) == ["x/: a uses B of b", "x/: b uses A of a"]


def test_a_circle_through_a_folder_s_own_file_is_found(tmp_path):
    assert with_a_as("use super::run;", tmp_path) == ["x/: a uses run of mod", "x/: mod uses start of a"]


def test_a_subfolder_counts_as_one_file(tmp_path):
    assert with_a_as("use crate::Y;", tmp_path) == ["/: x uses Y of y", "/: y uses C of x"]


@pytest.mark.parametrize(
    "text",
    [
        "use super::C;",
        "pub use super::B;",
        'fn f() { "super::B"; } // use super::B;',
        "#[cfg(test)] mod tests { use super::super::B; }",
    ],
)
def test_exports_comments_and_tests_make_no_circle(text, tmp_path):
    assert with_a_as(text, tmp_path) == []


def test_a_circle_in_python_is_found(tmp_path):
    files = {"a.py": "from .sub import name", "sub/__init__.py": "", "sub/b.py": "def f(): from .. import a"}
    found = circles(python_imports(tree(tmp_path / "package", files)))
    assert sorted(found) == ["/: a uses name of sub", "/: sub uses a of a"]
