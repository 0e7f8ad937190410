//! Gives a grid its spacing.

use gridford::Spacing;
use gridford::internal::part_of;

use super::distortion::Distortion;
use crate::crs::{CellSize, METRES_PER_DEGREE, System};
use crate::prelude::*;
use crate::words::name_the_messages;

const CRS: Mention = option("crs");
const CELL_SIZE: Mention = option("cell_size");

/// How far past a pole a row may lie, in degrees. A cell size cut to four digits drifts less from pole to pole.
const POLE_SLACK: f64 = 0.05;

/// A rotation that moves no cell by this share of a cell is only rounding.
const UPRIGHT: f64 = 1e-3;

/// A user's cell size within this share of the file's own does not contradict it.
const SAME_SIZE: f64 = 1e-3;

/// No survey in metres has cells this fine, while three arc seconds are finer.
const FINEST_METRES: f64 = 1e-3;

/// What [`Raster::measure`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Measured {
    /// Where an option overrode the file. Each names the file.
    pub notes: Vec<String>,
    #[doc(hidden)]
    pub messages: Vec<Message>,
    /// It is empty, since lengths that may be wrong are an error.
    pub warnings: Vec<String>,
    /// Whether the horizontal unit is a foot, which suggests that heights are feet too.
    pub in_feet: bool,
    /// Whether lengths are taken on the ellipsoid, and not from the map.
    pub on_globe: bool,
}

impl Raster<'_> {
    /// Whether its cells have a size on the ground, from its georeference or from [`ReadOptions::cell_size`].
    pub fn is_map(&self) -> bool {
        self.georeference.is_some() || self.srs.is_uneven || self.srs.cell_size.is_some()
    }

    /// Gives [`grid`](Self::grid) its spacing, so that steps are measured in metres. A plain grid gets none.
    ///
    /// ```
    /// use gridford_io::{ReadOptions, read_bytes};
    ///
    /// let mut options = ReadOptions::default();
    /// options.cell_size = Some("10x20m".parse()?);
    /// let mut raster = read_bytes(b"3,5,4\n".to_vec(), "friction.csv", &options)?;
    /// raster.measure()?;
    /// assert_eq!(raster.grid.cell_size(), Some((10.0, 20.0)));
    /// # Ok::<(), gridford_io::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the file and the options fix no lengths on the Earth, as with coordinates that look like degrees
    /// and have no system, or a projection that cannot be undone. The grid is then unchanged.
    pub fn measure(&mut self) -> Result<Measured, Error> {
        let mut measured = Measured { in_feet: self.is_in_feet(), ..Measured::default() };
        self.set_spacing(&mut measured).map_err(|fault| fault.in_file(&self.name))?;
        measured.notes = name_the_messages(&mut measured.messages, &self.name);
        Ok(measured)
    }

    /// Whether the columns cover 360° of longitude, so that the left and right sides meet.
    ///
    /// Coordinates that have no system count if they look like degrees.
    pub fn spans_the_globe(&self) -> bool {
        let Some(extent) = self.extent() else { return false };
        let system = self.srs.system.or(extent.looks_like_degrees().then_some(System::DEGREES));
        system.is_some_and(|system| extent.spans_the_globe(system))
    }

    /// A cell's width and height for a picture, and whether those are metres that hold all over the grid.
    #[doc(hidden)]
    pub fn drawn_sides(&self) -> ([f64; 2], bool) {
        /// Over more degrees of latitude than this, no one scale is true.
        const REGIONAL: f64 = 10.0;
        let Some(extent) = self.extent().filter(|_| self.srs.cell_size.is_none()) else {
            let given = self.srs.cell_size.map(|size| size.metres(1.0));
            let size = self.grid.cell_size().map(<[f64; 2]>::from).or(given);
            return (size.unwrap_or([1.0; 2]), size.is_some());
        };
        let ([width, height], [.., top, _, y_per_row]) = (extent.place.sides(), extent.place.transform);
        let latitude = |row: f64| self.srs.system?.latitude_at(top + row * y_per_row);
        match (self.srs.system, latitude(0.0).zip(latitude(extent.rows as f64))) {
            (Some(System::Plane { metres }), _) => match self.distortion() {
                Ok(Distortion::Slight) => ([width * metres, height * metres], true),
                // A scale bar runs along a row. The picture keeps the map's own proportions.
                Ok(Distortion::Even(cell)) => ([cell.width, cell.width * height / width], true),
                _ => ([width, height], false),
            },
            (Some(system), Some((first, last))) if extent.is_upright() && (first - last).abs() < REGIONAL => {
                let across = system.longitude_across(width).unwrap_or(width)
                    * libm::cos(first.midpoint(last).to_radians());
                let down = (first - last).abs() / extent.rows as f64;
                ([across * METRES_PER_DEGREE, down * METRES_PER_DEGREE], true)
            }
            _ => ([width, height], false),
        }
    }

    /// The unit of its coordinates, for a picture, if it is a usual one.
    #[doc(hidden)]
    pub fn unit_of_coordinates(&self) -> Option<&'static str> {
        match self.srs.system? {
            System::DEGREES => Some("degrees"),
            system if system.is_in_feet() => Some("feet"),
            system => (system.metres() == Some(1.0)).then_some("metres"),
        }
    }

    fn extent(&self) -> Option<Extent> {
        let (rows, cols) = self.size();
        Some(Extent { place: self.georeference.clone()?, rows, cols })
    }

    fn set_spacing(&mut self, measured: &mut Measured) -> Result<()> {
        let Some(whole) = self.spacing(measured)? else { return Ok(()) };
        let Cell { row, col } = self.whole.map_or(Cell { row: 0, col: 0 }, |whole| whole.corner);
        let spacing = part_of(&whole, row..row + self.grid.rows(), col);
        self.grid = self.take_grid().with_spacing(&spacing)?;
        Ok(())
    }

    /// That of all the grid that it describes.
    pub(super) fn spacing(&self, measured: &mut Measured) -> Result<Option<Spacing>> {
        let system = self.srs.system;
        Ok(Some(match (self.extent(), self.srs.cell_size) {
            (None, None) if self.srs.is_uneven => {
                let why = self.srs.doubt.as_deref().unwrap_or("its coordinates are not evenly spaced");
                bail!("{why}; resample it, or give {}", CELL_SIZE);
            }
            (None, None) if system.is_none() => {
                let Some(why) = &self.srs.doubt else { return Ok(None) };
                bail!("{why}; or give {}", CELL_SIZE);
            }
            (None, size) => unplaced(system, size, self.origin())?,
            (Some(extent), Some(size)) => {
                measured.messages.extend(extent.contradiction(system, size, self.origin()));
                rectangles(size.metres(1.0))?
            }
            (Some(extent), None) => match system {
                Some(system) => self.on_the_ground(&extent, system, measured)?,
                None => {
                    self.refusal(&extent).map_or(Ok(()), |why| Err(ParseError::new(why)))?;
                    extent.on_a_plane(1.0)?
                }
            },
        }))
    }

    fn on_the_ground(&self, extent: &Extent, system: System, measured: &mut Measured) -> Result<Spacing> {
        if let Some(why) = self.other_planet() {
            bail!("{why}; give the size of its cells with {}", CELL_SIZE);
        }
        let is_a_plane = matches!(system, System::Plane { .. });
        measured.on_globe = true;
        let own = extent.on_a_plane(system.metres().unwrap_or(METRES_PER_DEGREE))?;
        if !is_a_plane && extent.is_upright() {
            return extent.on_the_globe(system);
        }
        let why = match self.distortion() {
            Ok(Distortion::Slight) if is_a_plane => {
                measured.on_globe = false;
                return Ok(own);
            }
            Ok(Distortion::Even(cell)) => return tried(Spacing::skewed(cell.sides()[0], cell.sides()[1])),
            Ok(Distortion::Uneven(ground)) => {
                let by_rows = extent.is_upright().then(|| ground.by_rows()).flatten();
                return Ok(by_rows.unwrap_or_else(|| ground.by_cells()));
            }
            Ok(Distortion::Slight) => "its rows do not run along parallels".into(),
            Err(why) => why,
        };
        bail!(
            "its lengths on the ground are not known, since {why}; name its system with {}, reproject it, \
             or give all cells one size with {}",
            CRS,
            CELL_SIZE
        )
    }

    /// Why coordinates in no known system give no lengths that can be trusted, and what to do.
    fn refusal(&self, extent: &Extent) -> Option<Message> {
        let size = || message!("the size of a cell with {}", CELL_SIZE);
        match &self.srs.doubt {
            Some(doubt) => Some(message!(
                "{doubt}, so its lengths are not known; give the system with {}, or {}",
                CRS,
                size()
            )),
            None => extent.looks_like_degrees().then(|| {
                message!(
                    "it names no coordinate system, and its coordinates look like degrees; if they are, \
                     give {}, and if not, give {}",
                    CRS.word("EPSG:4326"),
                    size()
                )
            }),
        }
    }
}

/// A grid that refuses a spacing is lost with it, so a stand-in of one row tries it first.
fn tried(spacing: Spacing) -> Result<Spacing> {
    let refusal =
        |error| ParseError::from(error).with_advice(message!("give the true size with {}", CELL_SIZE));
    Grid::new(1, 1, vec![0_u8])?.with_spacing(&spacing).map_err(refusal)?;
    Ok(spacing)
}

fn rectangles([width, height]: [f64; 2]) -> Result<Spacing> {
    tried(Spacing::metres(width, height))
}

/// The spacing of a grid whose file does not say where it lies.
fn unplaced(system: Option<System>, size: Option<CellSize>, origin: &str) -> Result<Spacing> {
    match (system.unwrap_or(System::plane(1.0)), size) {
        (System::Plane { metres }, Some(size)) => rectangles(size.metres(metres)),
        (_, Some(size)) if !size.is_bare() => rectangles(size.metres(1.0)),
        (System::Plane { .. }, None) => {
            bail!("neither {origin} nor {} says how large its cells are; give {} too", CRS, CELL_SIZE)
        }
        (system, _) => bail!(
            "by {} its coordinates are {}, but {origin} does not say at which latitudes it lies; \
             give {} with a unit, as in 30m, or save the grid as GeoTIFF or .asc",
            CRS,
            system.in_words(),
            CELL_SIZE
        ),
    }
}

/// A grid with a transform.
struct Extent {
    place: Georeference,
    rows: usize,
    cols: usize,
}

impl Extent {
    fn is_upright(&self) -> bool {
        let t = self.place.transform.map(f64::abs);
        t[2] * self.rows as f64 <= UPRIGHT * t[1] && t[4] * self.cols as f64 <= UPRIGHT * t[5]
    }

    fn spans_the_globe(&self, system: System) -> bool {
        let closes = |per_col: f64| (per_col * self.cols as f64 - 360.0).abs() < 0.5 * per_col;
        self.is_upright() && system.longitude_across(self.place.transform[1].abs()).is_some_and(closes)
    }

    fn looks_like_degrees(&self) -> bool {
        let [width, height] = self.place.sides();
        let side = width.max(height);
        let corners = self.place.corners(self.rows, self.cols);
        let fits = |&[x, y]: &[f64; 2]| x.abs() <= 360.0 + width && y.abs() <= 90.0 + height;
        // Made-up grids have a corner, or the centre of a corner cell, at 0,0 or 1,1.
        let is_origin = |&[x, y]: &[f64; 2]| x.abs() <= side && (x.abs() - y.abs()).abs() < 1e-3 * side;
        let is_made_up = corners.iter().any(is_origin) && side >= FINEST_METRES;
        corners.iter().all(fits) && !is_made_up && (side <= 1.0 || self.spans_the_globe(System::DEGREES))
    }

    fn on_a_plane(&self, metres: f64) -> Result<Spacing> {
        let t = self.place.transform.map(|number| number * metres);
        tried(Spacing::skewed([t[1], t[4]], [t[2], t[5]]))
    }

    /// It must be upright.
    fn on_the_globe(&self, system: System) -> Result<Spacing> {
        let [_, x_per_col, _, top, _, y_per_row] = self.place.transform;
        let latitude = |row: usize| match system.latitude_at(top + (row as f64 + 0.5) * y_per_row) {
            Some(latitude) if latitude.abs() <= 90.0 + POLE_SLACK => Ok(latitude.clamp(-90.0, 90.0)),
            beyond => bail!(
                "its coordinates are said to be {}, but row {row} would lie at latitude {}, beyond a pole; \
                 give the right system with {}",
                system.in_words(),
                beyond.unwrap_or(f64::NAN).to_string(),
                CRS
            ),
        };
        soft::expect(3 * self.rows * size_of::<f64>());
        let latitudes: Vec<f64> = (0..self.rows).map(latitude).collect::<Result<_, _>>()?;
        let degrees_per_col = system.longitude_across(x_per_col).unwrap_or(f64::NAN);
        tried(Spacing::globe(vec![0.0], degrees_per_col))?;
        Ok(Spacing::globe(latitudes, degrees_per_col))
    }

    /// A note, if `size` is not what the file says.
    fn contradiction(&self, system: Option<System>, size: CellSize, origin: &str) -> Option<Message> {
        let is_same =
            |a: [f64; 2], b: [f64; 2]| (0..2).all(|axis| (a[axis] / b[axis] - 1.0).abs() < SAME_SIZE);
        let shown = |[width, height]: [f64; 2]| format!("{} by {}", width as f32, height as f32);
        let (given, sides) = (size.metres(1.0), self.place.sides());
        let own = match system {
            // The option only supplies the unit that the file lacks.
            None if is_same(sides, size.numbers()) || is_same(sides, given) => return None,
            None => format!("its cells are {}", shown(sides)),
            Some(System::Plane { metres }) => {
                let own = Some(sides.map(|side| side * metres)).filter(|&own| !is_same(own, given))?;
                format!("its cells are {} m", shown(own))
            }
            Some(system) => format!("its coordinates are {}", system.in_words()),
        };
        Some(message!("took cells of {} m from {}, though {origin} says that {own}", shown(given), CELL_SIZE))
    }
}
