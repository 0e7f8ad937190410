"""The provably best way across a grid.

Each rule has two functions. `flood` finds a `Route`, and `flood_field` the best value of every cell:

>>> import gridford
>>> heights = [[1, 9, 2], [3, 5, 4]]
>>> gridford.flood(heights, start=(0, 0), goal=(0, 2)).value
5.0
>>> gridford.flood_field(heights, start=(0, 0))
array([[1., 9., 5.],
       [3., 5., 5.]])

The rules are `jump`, `teleport`, `tide`, `flood` and `cost`, and `custom` takes steps of your own.
A grid is an array, a masked array, nested lists, a `DataArray`, or a file, by its path or from `read`.
NaN and masked cells are NoData, on which no one stands.
A Dask array, or a DataArray on one, is solved in chunks by `flood`, `cost` and `jump_field`, at any size.
`write` saves a field for a GIS, and a `Route` can `write` itself and draw its `picture`.
Between many sites, `cost_matrix` gives a `Matrix` and `cost_network` a `Network`, and so on for each rule.
`cost_contours` and its like, `jump_patches` and `jump_gaps` give polygons and lines, as a `Layer`.
`cost_picture` and its like draw a map for a report.
`judge` answers a contest problem.

The functions of every rule take these keywords, which are the command line's flags:

start, goal
    A `(row, col)` cell, a name such as "top-left", "left" or "edge", coordinates as in "lonlat:-84.2,36.6"
    or "xy:512300,4023150", a file of points, lines or polygons, a GeoDataFrame, a Shapely geometry in the
    grid's own coordinates, a mask, or a list of those.
    Several mean "from any" and "to the best". The default journey is top-left to bottom-right.
    On a map, whose cells have a size, a field needs a start.
name
    The column that names the starts and goals in a file or a frame.
avoid
    Places that cannot be stood on. Unlike NoData, they make no "edge".
clearance
    For `cost`, `jump` and `tide`: keep this far from every cell that can never be stood on, as in "200m". A bare
    number is in cells, or on a map in metres.
snap
    Move a start or goal that cannot be stood on to the nearest usable cell.
max
    Reach nothing beyond this value. Where values are seconds, it may be a duration, as in `max="25h"`.
    For a flood, it may have a unit of length, as in `max="2m"`.
nodata
    A further value that is NoData, or several. "none" drops the grid's own.
encoding
    That of each text file with no byte order mark, as in "windows-1252". The default is UTF-8.
crs, cell_size
    What the grid lacks, or has wrong, about lengths: `crs=4326`, `cell_size="30m"`, `cell_size=(10, 20)`.
verify
    Prove the answer with a checker that knows only the rule's definition.
threads
    The most threads to use. The default is all cores, and no answer depends on it.

Those that find a route also take:

pairs
    Many journeys, as `[(start, goal), ...]`, `{name: (start, goal)}`, an array with four columns, a data frame
    or a file. An end is a cell, or coordinates such as "lonlat:8.5,47". The result is then a list.
no_route
    Find the value only, and leave the cells out.
"""

from . import _native
from ._areas import (
    cost_contours,
    flood_contours,
    jump_contours,
    jump_gaps,
    jump_patches,
    teleport_contours,
    tide_contours,
)
from ._connections import Matrix, Network
from ._cost import cost, cost_field
from ._custom import custom, custom_field
from ._flood import flood, flood_depth, flood_field
from ._judge import judge
from ._jump import jump, jump_field
from ._layer import Layer
from ._pictures import cost_picture, flood_picture, jump_picture, teleport_picture, tide_picture
from ._plan import Clearance, Leg, Plan, Wait
from ._raster import Raster
from ._read import read
from ._route import Route
from ._sites import (
    cost_matrix,
    cost_network,
    flood_matrix,
    flood_network,
    jump_matrix,
    jump_network,
    teleport_matrix,
    teleport_network,
    tide_matrix,
    tide_network,
)
from ._teleport import teleport, teleport_field
from ._tide import tide, tide_field
from ._write import write

__version__: str = _native.VERSION

__all__ = [
    "Clearance",
    "Layer",
    "Leg",
    "Matrix",
    "Network",
    "Plan",
    "Raster",
    "Route",
    "Wait",
    "cost",
    "cost_contours",
    "cost_field",
    "cost_matrix",
    "cost_network",
    "cost_picture",
    "custom",
    "custom_field",
    "flood",
    "flood_contours",
    "flood_depth",
    "flood_field",
    "flood_matrix",
    "flood_network",
    "flood_picture",
    "judge",
    "jump",
    "jump_contours",
    "jump_field",
    "jump_gaps",
    "jump_matrix",
    "jump_network",
    "jump_patches",
    "jump_picture",
    "read",
    "teleport",
    "teleport_contours",
    "teleport_field",
    "teleport_matrix",
    "teleport_network",
    "teleport_picture",
    "tide",
    "tide_contours",
    "tide_field",
    "tide_matrix",
    "tide_network",
    "tide_picture",
    "write",
]
