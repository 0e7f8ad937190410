//! All the files of an answer. They are checked before the solve, and none is put in place until all are whole.

use std::io::Write;
use std::path::{Path, PathBuf};

use gridford::{Answer, Field, Query, Route};

use super::{Effort, Sheet, Story, Way};
use crate::error::Error;
use crate::files::field_file::{FieldFile, Quantity};
use crate::files::route_file::RouteFile;
use crate::files::target::{Draft, Target, format_of};
use crate::front::Notice;
use crate::front::picture::Picture;
use crate::raster::Raster;
use crate::words::printable;

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Field,
    Nearest,
    Corridor,
    Depth,
    LastSafe,
    Route,
    Picture,
}

impl Output {
    fn flag_and_noun(self) -> (&'static str, &'static str) {
        match self {
            Self::Field => ("--field", "field"),
            Self::Nearest => ("--nearest", "map of nearest starts"),
            Self::Corridor => ("--corridor", "corridor"),
            Self::Depth => ("--depth", "depth"),
            Self::LastSafe => ("--last-safe", "map of last safe moments"),
            Self::Route => ("--route", "route"),
            Self::Picture => ("--picture", "picture"),
        }
    }

    fn map(self, answer: &Answer) -> &Field {
        let map = match self {
            Self::Nearest => &answer.nearest,
            Self::Corridor => &answer.corridor,
            Self::Depth => &answer.depth,
            Self::LastSafe => &answer.last_safe,
            _ => &answer.field,
        };
        map.as_ref().expect("the query asked for each output")
    }
}

enum File {
    Map(FieldFile),
    Route(RouteFile),
    Picture(Target),
}

impl File {
    fn target(&self) -> &Target {
        match self {
            Self::Map(file) => &file.target,
            Self::Route(file) => &file.target,
            Self::Picture(target) => target,
        }
    }
}

/// Files that are known to be writable.
pub struct Outputs(Vec<(Output, File)>);

impl Outputs {
    /// None may be one of `inputs`, or the same as another. This needs no grid, so it can come before one is read.
    pub fn prepare(wanted: &[(Output, Option<&Path>)], inputs: &[PathBuf]) -> Result<Self, Error> {
        let mut outputs = Self(Vec::new());
        for &(output, path) in wanted {
            let Some(path) = path else { continue };
            let file = match output {
                Output::Route => File::Route(RouteFile::prepare(path, inputs)?),
                Output::Picture => File::Picture(picture_target(path, inputs)?),
                Output::LastSafe => {
                    File::Map(FieldFile::prepare(path, inputs.iter().map(PathBuf::as_path))?.with_infinity()?)
                }
                _ => File::Map(FieldFile::prepare(path, inputs.iter().map(PathBuf::as_path))?),
            };
            if let Some((other, _)) = outputs.0.iter().find(|(_, other)| other.target() == file.target()) {
                let [first, second] = [*other, output].map(|output| output.flag_and_noun().0);
                return Err(Error::new(format!("{first} and {second} name the same file")));
            }
            outputs.0.push((output, file));
        }
        Ok(outputs)
    }

    /// Checks that each can say where `raster` lies.
    pub fn over(self, raster: &Raster) -> Result<Self, Error> {
        let placed = |(output, file)| match file {
            File::Map(file) => Ok((output, File::Map(file.over(raster)?))),
            File::Route(file) => Ok((output, File::Route(file.over(raster)?))),
            picture => Ok((output, picture)),
        };
        self.0.into_iter().map(placed).collect::<Result<_, _>>().map(Self)
    }

    pub fn wants(&self, output: Output) -> bool {
        self.0.iter().any(|wanted| wanted.0 == output)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Makes the query ask for all that the files need.
    pub fn asked_by(&self, query: Query) -> Query {
        query
            .keep_field([Output::Field, Output::Depth, Output::Picture].into_iter().any(|it| self.wants(it)))
            .keep_ends(self.wants(Output::Picture))
            .nearest(self.wants(Output::Nearest))
            .corridor(self.wants(Output::Corridor))
            .depth(self.wants(Output::Depth))
            .last_safe(self.wants(Output::LastSafe))
    }

    /// Writes them, and returns a sentence for each.
    pub fn write(
        &self,
        story: Story,
        raster: &Raster,
        answer: &Answer,
        effort: Effort,
        tell: &mut dyn FnMut(Notice),
    ) -> Result<Vec<String>, Error> {
        let no_route = Route::default();
        let route = answer.route.as_ref().unwrap_or(&no_route);
        let stamps = story.voyage.map(|voyage| voyage.stamps(route));
        let heights = story.heights(route);
        let way = Way {
            rule: story.rule(),
            cells: route.cells(),
            values: route.values(),
            pass: route.pass(),
            heights: heights.as_ref(),
            stamps: stamps.as_deref(),
        };
        let (mut drafts, mut sentences) = (Vec::new(), Vec::new());
        for (output, file) in &self.0 {
            match file {
                File::Map(file) => {
                    let are_heights =
                        story.rule() == "flood" && matches!(output, Output::Field | Output::Depth);
                    let unit = raster.height_unit.filter(|_| are_heights);
                    if let Some(unit) = unit.filter(|unit| unit.metres() != 1.0 && !file.can_name_a_unit()) {
                        let name = printable(&file.target.given.to_string_lossy());
                        tell(Notice::Note(format!(
                            "{name}: its values are in {unit}, which only a .tif file can say"
                        )));
                    }
                    let quantity =
                        Quantity { unit, is_on_the_datum: are_heights && *output == Output::Field };
                    drafts.extend(file.drafts(output.map(answer).into(), quantity, effort)?);
                }
                File::Route(file) => {
                    let mut notes = Vec::new();
                    drafts.push(file.draft(way, &mut notes)?);
                    notes.iter().map(crate::front::with_flags).map(Notice::Note).for_each(&mut *tell);
                }
                File::Picture(target) => {
                    let png = picture(story, raster, answer)?;
                    drafts.push(target.draft(|out| out.write_all(&png))?);
                }
            }
            let name = printable(&file.target().given.to_string_lossy());
            sentences.push(match output {
                Output::Route if !route.is_reachable() => format!("The route in {name} is empty."),
                _ => format!("The {} is in {name}.", output.flag_and_noun().1),
            });
        }
        commit(drafts, effort).map(|()| sentences)
    }
}

fn picture_target(path: &Path, inputs: &[PathBuf]) -> Result<Target, Error> {
    format_of(path, "a picture", &[("png", ())]).and_then(|()| Target::check(path, inputs))
}

fn commit(drafts: Vec<Draft>, effort: Effort) -> Result<(), Error> {
    effort.go_on().map_err(|error| Error::new(format!("{error}; nothing was written")))?;
    drafts.into_iter().try_for_each(Draft::commit)
}

/// The PNG of an answer that kept its ends. It shows the depth, or else the field, or else the last safe moments.
pub fn picture(story: Story, raster: &Raster, answer: &Answer) -> Result<Vec<u8>, Error> {
    let shown = match answer {
        Answer { depth: Some(_), .. } => Output::Depth,
        Answer { field: Some(_), .. } => Output::Field,
        _ => Output::LastSafe,
    };
    Picture::of_answer(story, raster, answer, shown.map(answer).into()).png()
}

/// Writes a field that comes without its rule. `own` says what its values are, and a `.png` draws it over `raster`.
pub fn write_sheet(
    path: &Path,
    inputs: &[PathBuf],
    sheet: Sheet,
    own: &Raster,
    raster: &Raster,
    effort: Effort,
) -> Result<(), Error> {
    let ends_in = |ending| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending));
    if ends_in("png") {
        // The relief of a grid of depths would be drawn inside out.
        let mut ground = raster.clone();
        ground.count_upwards()?;
        return write_picture(path, inputs, &Picture::of_field(&ground, sheet).png()?);
    }
    let file = FieldFile::prepare(path, inputs.iter().map(PathBuf::as_path))?.over(raster)?;
    // Those two hold bare numbers, and claim nothing of them.
    if own.holds_depths() && !(ends_in("csv") || ends_in("npy")) {
        let cause = "the field's depths would be read from it as heights";
        return Err(file.target.refusal(format!("{cause}; write them negated, with the field as like")));
    }
    commit(file.drafts(sheet, Quantity { unit: own.height_unit, ..Quantity::UNKNOWN }, effort)?, effort)
}

pub fn write_picture(path: &Path, inputs: &[PathBuf], png: &[u8]) -> Result<(), Error> {
    picture_target(path, inputs)?.draft(|out| out.write_all(png))?.commit()
}

/// Only where `raster` lies matters, not its cells.
pub fn write_route(
    path: &Path,
    inputs: &[PathBuf],
    way: Way,
    raster: &Raster,
    tell: &mut dyn FnMut(Notice),
) -> Result<(), Error> {
    let mut notes = Vec::new();
    RouteFile::prepare(path, inputs)?.over(raster)?.draft(way, &mut notes)?.commit()?;
    notes.iter().map(crate::front::with_flags).map(Notice::Note).for_each(tell);
    Ok(())
}
