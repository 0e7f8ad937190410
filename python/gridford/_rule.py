"""What a call must know of a rule. The bindings know its options, and what its values are."""

from collections.abc import Callable
from dataclasses import dataclass

from . import _native, _usage
from ._keywords import Keywords


@dataclass
class Rule:
    name: str
    # That of the "grid", or of the layer of that name.
    usage: Callable[[str, Keywords], _usage.Usage] = lambda name, keywords: _usage.NUMBERS
    # The switch with which a field has a goal.
    goal_switch: str = "corridor"
    has_fields_in_chunks: bool = False
    has_routes_in_chunks: bool = False

    def __post_init__(self) -> None:
        kinds = _native.keywords_by_kind(self.name)
        self.places, self.layers = kinds["places"], kinds["layers"]
        self.classes = kinds["classes"]
        # For each keyword that has many forms in Python, its kind. Some are the only ones of theirs.
        self.kinds = {name: kind for kind, names in kinds.items() for name in names}
        self.kinds |= {name: name for name in ("crs", "model", "burn", "pairs", "links")}
        # The keywords that the bindings cannot take as given. They do take a start that is a string or a cell.
        self.to_translate = {*self.kinds, "nodata", "steps", "table", "time_zone", "last_safe"} - {"start"}
