//! `gridford tide`

use std::path::PathBuf;

use gridford::{Corners, Curve, Moves};
use gridford_io::internal::{
    CORNERS, CURVES, Distance, MOVES, Rate, Settings, Speed, TableSettings, TableSource, TideSettings,
};
use gridford_io::{DateOrder, HeightUnit, TideOptions};

use crate::journey::{Files, Journey, OUTPUT};
use crate::status::Outcome;
use crate::values::one_of;

const TABLE: &str = "A tide table";

#[derive(clap::Args)]
pub struct Arguments {
    /// The water level at time 0 [default: 0]
    #[arg(long, value_name = "HEIGHT", allow_hyphen_values = true)]
    level: Option<Distance>,
    /// How far the water rises in the time of one side step [default: 1]; with --speed, a rate such as 0.3m/h.
    /// It may be 0
    #[arg(long, value_name = "RATE", allow_hyphen_values = true)]
    rise: Option<Rate>,
    /// As in 5kn or 4km/h; a bare number is lengths per second. Time is then in seconds, not in steps
    #[arg(long, allow_hyphen_values = true)]
    speed: Option<Speed>,
    /// The depth that the boat needs [default: 1]
    #[arg(long, value_name = "DEPTH", allow_hyphen_values = true)]
    draft: Option<Distance>,
    /// Walk, so that cells close as the water rises
    #[arg(long)]
    on_foot: bool,
    /// The depth that a walker can wade [default: 0]
    #[arg(long, value_name = "DEPTH", allow_hyphen_values = true)]
    wade: Option<Distance>,
    /// The clearance to keep: it is added to the draft, or taken off the wading depth [default: 0]
    #[arg(long, value_name = "DEPTH", allow_hyphen_values = true)]
    margin: Option<Distance>,
    /// The grid holds depths, which count downwards. Water levels still count upwards
    #[arg(long)]
    positive_down: bool,
    /// For a walker, a grid of the second at which each cell floods; NoData there never floods
    #[arg(long, value_name = "GRID")]
    closes: Option<PathBuf>,
    /// The unit of the grid's heights, and of bare numbers, such as m, cm, ft or us-ft [default: the file's, or m]
    #[arg(long, value_name = "UNIT")]
    height_unit: Option<HeightUnit>,
    /// The neighbours of a cell; a diagonal step takes longer [default: 4; 8 on a map]
    #[arg(long, value_name = "N", value_parser = one_of(MOVES))]
    moves: Option<Moves>,
    /// How many of the two cells beside a diagonal step must be open [default: one; both on Moving AI maps]
    #[arg(long, value_name = "RULE", value_parser = one_of(CORNERS))]
    corners: Option<Corners>,
    /// Search without A*, to measure what it gains
    #[arg(long)]
    no_heuristic: bool,
    #[command(flatten)]
    table: Table,
    #[command(flatten)]
    journey: Journey,
    /// Write the latest moment at which a walker can leave each cell and still reach a goal, to a .tif, .csv or
    /// .npy file. It needs no start
    #[arg(long, value_name = "OUT", conflicts_with = "pairs", help_heading = OUTPUT)]
    last_safe: Option<PathBuf>,
}

#[derive(clap::Args)]
struct Table {
    /// The water's level over time, as in NOAA's files or two columns. It needs --speed, and --depart or
    /// --arrive-by. A planning aid, not for navigation
    #[arg(long, value_name = "FILE", help_heading = TABLE)]
    table: Option<PathBuf>,
    /// The earliest time to leave, as in '2026-06-01 06:00'. Without a zone, it is on the table's own clock
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, help_heading = TABLE)]
    depart: Option<String>,
    /// Find the latest departure that arrives by this time
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, help_heading = TABLE)]
    arrive_by: Option<String>,
    /// List the spans of departure in which the route can be followed without a stop
    #[arg(long, help_heading = TABLE)]
    windows: bool,
    /// The height of the table's zero above the grid's zero: level on the grid = table level + offset. It is
    /// needed if the two name different datums [default: 0]
    #[arg(long, value_name = "HEIGHT", allow_hyphen_values = true, help_heading = TABLE)]
    datum_offset: Option<Distance>,
    /// How the level runs between two rows [default: cosine for highs and lows, linear for plain readings]
    #[arg(long, value_parser = one_of(CURVES), help_heading = TABLE)]
    curve: Option<Curve>,
    /// The column that holds the level [default: the prediction]
    #[arg(long, value_name = "NAME", help_heading = TABLE)]
    table_column: Option<String>,
    /// The unit of the table's levels, such as m, cm, ft or us-ft [default: the file's]
    #[arg(long, value_name = "UNIT", help_heading = TABLE)]
    table_unit: Option<HeightUnit>,
    /// Whether the day or the month comes first in a date such as 03/04/2026
    #[arg(long, value_name = "dmy|mdy", help_heading = TABLE)]
    date_order: Option<DateOrder>,
    /// The zone of the table's times, as in Pacific/Honolulu, UTC or +10:00 [default: the file's]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true, help_heading = TABLE)]
    time_zone: Option<String>,
}

impl Table {
    fn settings(&self) -> TableSettings {
        let mut reading = TideOptions::default();
        reading.column = self.table_column.clone();
        reading.unit = self.table_unit;
        reading.date_order = self.date_order;
        reading.time_zone = self.time_zone.clone();
        TableSettings {
            source: self.table.clone().map(TableSource::File),
            reading,
            curve: self.curve,
            datum_offset: self.datum_offset,
            depart: self.depart.clone(),
            arrive_by: self.arrive_by.clone(),
            windows: self.windows,
        }
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    let tide = TideSettings {
        level: arguments.level,
        rise: arguments.rise,
        speed: arguments.speed,
        draft: arguments.draft,
        on_foot: arguments.on_foot,
        wade: arguments.wade,
        margin: arguments.margin,
        positive_down: arguments.positive_down,
        height_unit: arguments.height_unit,
        moves: arguments.moves,
        corners: arguments.corners,
        no_heuristic: arguments.no_heuristic,
        closes: arguments.closes.is_some(),
        last_safe: arguments.last_safe.is_some(),
        table: Box::new(arguments.table.settings()),
    };
    let files = Files {
        last_safe: arguments.last_safe.as_deref(),
        second: arguments.closes.as_deref(),
        table: arguments.table.table.as_deref(),
        ..Files::default()
    };
    arguments.journey.answer(Settings::Tide(tide), &files)
}
