//! The options that rules share: where from, where to, and what to put out.

use std::num::NonZeroUsize;

use gridford::Network;
use gridford_io::Compression;
use gridford_io::internal::{Distance, Message};

use super::{Destination, FromValue, GivenPlace, Levels, Limit, Output, PairsSource, Value, options};

options! {
    /// Those of every rule.
    pub struct Journey in Journey {
        /// A start: ROW,COL from 0; lonlat:LON,LAT or xy:X,Y; a corner or side such as top-left, left or edge; or a
        /// file of points, lines, polygons or marked cells, as FILE, FILE:LAYER, FILE:COLUMN=VALUE or outline:FILE. May
        /// be repeated [default: a drawing's S, or top-left; a field on a map has none]
        start: Vec<GivenPlace>,
        /// A goal; of several, the best is taken [default: a drawing's G, or bottom-right; none with --field]
        goal: Vec<GivenPlace>,
        /// The column that names the starts and goals in a file [default: name, label, title, id, or one like core_id]
        name: Option<String> as "COLUMN",
        /// Many journeys, from a Moving AI .scen file or a table such as
        /// name,from_lon,from_lat,to_lon,to_lat or from_row,from_col,to_row,to_col
        #[option(excludes = &["start", "goal", "field"])]
        pairs: Option<PairsSource>,
        /// Join the sites of --from by the cheapest spanning tree, each with each, or each with its N nearest. With
        /// --to, join each to all of those, or to the N nearest
        #[option(excludes = &["pairs"])]
        network: Option<Network> as "tree|all|N",
        /// Cells that cannot be stood on; unlike NoData, they make no edge. May be repeated
        avoid: Vec<GivenPlace>,
        /// Move a start or goal that cannot be stood on to the nearest usable cell
        snap: bool,
        /// Reach nothing beyond this value, which is in seconds for a walk or with --speed, and may then be a duration
        /// such as 25h; for a flood, a height such as 2m
        max: Option<Limit>,
        /// Write the polygon of all that is reached within each level to a .gpkg, .geojson or .csv file: isochrones,
        /// flood extents, or with --nearest catchments
        #[option(gives = Some(Output::Contours), excludes = &["pairs"])]
        contours: Option<Destination>,
        /// The values at which to cut the field, as in 1h,2h or 1m,2m, for --contours and for the bands of --picture
        #[option(section = Section::Output, excludes = &["pairs"])]
        levels: Option<Levels> as "LEVELS",
        /// The most threads to use; the output never depends on it [default: all cores]
        threads: Option<NonZeroUsize> as "N",
        /// Write the best value of every cell to a .tif, .asc, .csv or .npy file
        #[option(gives = Some(Output::Field))]
        field: Option<Destination>,
        /// Write the value from each site of --from to each of --to, or else to each other, to a .csv file
        #[option(gives = Some(Output::Matrix), excludes = &["pairs"])]
        matrix: Option<Destination>,
        /// Write how many routes of --network or --pairs pass through each cell, to a file like --field's
        #[option(gives = Some(Output::Density), excludes = &["no_route"])]
        density: Option<Destination>,
        /// Write the route, or all those of --network or --pairs, to a .gpkg, .geojson, .gpx or .csv file. May be
        /// repeated
        #[option(gives = Some(Output::Route), excludes = &["no_route"])]
        route: Vec<Destination>,
        /// Draw the routes, the sites and the map that was asked for in a .png file
        #[option(gives = Some(Output::Picture), excludes = &["no_route"])]
        picture: Option<Destination>,
        /// How to compress each .tif file that is written [default: deflate]
        #[option(section = Section::Output)]
        compress: Option<Compression> as "CODEC",
        /// Give the value only, and skip the work of finding the route
        #[option(section = Section::Output)]
        no_route: bool,
        /// Prove the answer with a checker that knows only the rule's definition
        #[option(section = Section::Output)]
        verify: bool,
    }
}

options! {
    /// For the rules that can map nearest starts.
    pub struct Nearest in Output {
        /// Write the number of each cell's nearest start to a file like --field's. Starts count from 0, but the cells
        /// of a grid's file carry its values
        #[option(gives = Some(Output::Nearest), excludes = &["pairs"])]
        nearest: Option<Destination>,
    }
}

options! {
    /// For the rules that can join a grid's sides.
    pub struct Wrap in Rule {
        /// Join the left and right sides, as they are by default on a map that spans 360°
        #[option(opposite = Some("Keep the sides of such a map apart"))]
        wrap: Option<bool>,
    }
}

options! {
    /// For the rules that walk.
    pub struct Clearing in Rule {
        /// Keep this far from every cell that can never be stood on, as in 200m. A bare number is in cells, or on a
        /// map in metres
        clearance: Option<Distance> as "DISTANCE",
    }
}

impl Journey {
    /// Whether it asks for the values between its sites, in place of the best route from any to any.
    pub fn is_between_sites(&self) -> bool {
        self.matrix.is_some() || self.network.is_some()
    }
}

impl FromValue for Network {
    fn from_value(value: Value) -> Result<Self, Message> {
        let nearest = value.count().and_then(NonZeroUsize::new).map(Self::Nearest);
        match &*value.into_text()?.trim().to_lowercase() {
            "tree" => Ok(Self::Tree),
            "all" => Ok(Self::All),
            _ => nearest.ok_or("give tree, all, or how many of its nearest to join each site with".into()),
        }
    }
}

impl Clearing {
    /// In the grid's lengths.
    pub fn distance(&self) -> f64 {
        self.clearance.map_or(0.0, |distance| distance.in_units_of(1.0))
    }
}

impl Wrap {
    pub fn on(&self, raster: &gridford_io::Raster) -> bool {
        self.wrap.unwrap_or_else(|| raster.spans_the_globe())
    }
}
