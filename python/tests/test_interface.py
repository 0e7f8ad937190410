"""Compares the package's interface with its snapshot, so that no change to it goes unseen."""

import dataclasses
import inspect
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gridford
from gridford import _types

SPECIAL = ("__array__", "__bool__", "__geo_interface__")


def with_choices(annotation: object) -> str:
    """An annotation as it is written, but with the words that an alias for a `Literal` stands for."""

    def spelt_out(name: re.Match[str]) -> str:
        alias = getattr(_types, name[0], None)
        is_choice = str(alias).startswith("typing.Literal[")
        return str(alias).removeprefix("typing.") if is_choice else name[0]

    return re.sub(r"\w+", spelt_out, str(annotation))


def of_function(name: str, function: Callable[..., Any]) -> Iterator[str]:
    signature = inspect.signature(function)
    yield f"{name}() returns {signature.return_annotation}"
    for position, parameter in enumerate(it for it in signature.parameters.values() if it.name != "self"):
        place = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"argument {position + 1}"
        default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
        yield f"{name}() {place} {parameter.name}: {with_choices(parameter.annotation)}{default}"


def of_class(name: str, kind: Any) -> Iterator[str]:
    yield f"{name} is a class"
    fields = {field.name: field.type for field in dataclasses.fields(kind)}
    for member in {*fields, *dir(kind)}:
        if member.startswith("_") and member not in SPECIAL:
            continue
        if member in fields:
            yield f"{name}.{member}: {fields[member]}"
        elif isinstance(value := getattr(kind, member), property):
            yield f"{name}.{member}: {value.fget.__annotations__['return']}"
        else:
            yield from of_function(f"{name}.{member}", value)


def interface() -> Iterator[str]:
    yield f"__version__: {type(gridford.__version__).__name__}"
    for name in gridford.__all__:
        value = getattr(gridford, name)
        yield from (of_class if inspect.isclass(value) else of_function)(name, value)


def test_the_package_has_the_recorded_signatures(repository: Path) -> None:
    path, found = repository / "interface" / "python.txt", set(interface())
    if os.environ.get("RENEW_INTERFACE") == "1":
        path.write_text("".join(f"{line}\n" for line in sorted(found)))
    promised = set(path.read_text().splitlines())
    changes = [f"- {line}\n" for line in sorted(promised - found)]
    changes += [f"+ {line}\n" for line in sorted(found - promised)]
    assert not changes, (
        f"the interface differs from interface/python.txt:\n{''.join(changes)}"
        "A line with - is a promise that is gone, which may break users: see docs/interface.md.\n"
        "To record a change that breaks no one, run RENEW_INTERFACE=1 ./check"
    )


def test_every_name_without_an_underscore_is_listed() -> None:
    assert {name for name in dir(gridford) if not name.startswith("_")} == set(gridford.__all__)
