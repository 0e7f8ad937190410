"""A public function declares its keywords, and a call works only on those that were given."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast

from ._keywords import Keywords
from ._rule import Rule

_Declared = TypeVar("_Declared", bound=Callable[..., Any])


def runs(call: Callable[[Rule, Keywords], Any], rule: Rule) -> Callable[[_Declared], _Declared]:
    """Gives a body to a function that has only a signature and a docstring.

    `call` gets the arguments that were given, and no defaults, since the application has the same ones. To fill in
    and collect thirty of them would take as long as to solve a small grid.
    """

    def with_body(declared: _Declared) -> _Declared:
        first, *others = inspect.signature(declared).parameters
        keywords = frozenset(others)

        @functools.wraps(declared)
        def function(*by_position: Any, **arguments: Any) -> Any:
            if len(by_position) != 1 or not keywords.issuperset(arguments):
                # Python refuses what does not fit, in its usual words.
                declared(*by_position, **arguments)
            if by_position:
                arguments[first] = by_position[0]
            return call(rule, arguments)

        return cast(_Declared, function)

    return with_body


def checked(function: Callable[..., Any], grid: object, options: Keywords) -> Keywords:
    """The arguments of a function that takes the keywords of this one."""
    return inspect.signature(function).bind(grid, **options).arguments
