//! All the files of an answer. They are checked before the solve, and none is put in place until all are whole.

use std::io::Write;
use std::path::{Path, PathBuf};

use gridford::Field;
use gridford_io::internal::{
    Draft, LayerFile, MatrixFile, OutputPath, Quantity, RouteFile, RouteView, Workers, format_of,
    only_for_geotiff,
};
use gridford_io::{Compression, Error, FieldFile};

use super::{Observer, Request};
use crate::options::Output;
use crate::picture;
use crate::prelude::*;
use crate::problem::{Connections, Measure, Problem};
use crate::report::Finding;

enum OutputFile {
    Areas(LayerFile),
    Map(FieldFile),
    Route(RouteFile),
    Layer(LayerFile),
    Matrix(MatrixFile),
    Picture(OutputPath),
}

impl OutputFile {
    fn prepare(
        output: Output,
        path: &Path,
        inputs: &[PathBuf],
        has_many_routes: bool,
    ) -> Result<Self, Error> {
        Ok(match output {
            Output::Route if RouteFile::is_a_layer(path, has_many_routes)? => {
                Self::Layer(LayerFile::prepare(path, inputs)?)
            }
            Output::Matrix => Self::Matrix(MatrixFile::prepare(path, inputs)?),
            Output::Route => Self::Route(RouteFile::prepare(path, inputs)?),
            Output::Picture => Self::Picture(picture_target(path, inputs)?),
            Output::Contours | Output::Patches | Output::Gaps => {
                Self::Areas(LayerFile::prepare(path, inputs)?)
            }
            Output::LastSafe => Self::Map(field_file(path, inputs)?.with_infinity()?),
            _ => Self::Map(field_file(path, inputs)?),
        })
    }

    fn target(&self) -> &OutputPath {
        match self {
            Self::Areas(file) | Self::Layer(file) => &file.target,
            Self::Map(file) => &file.target,
            Self::Route(file) => &file.target,
            Self::Matrix(file) => &file.target,
            Self::Picture(target) => target,
        }
    }

    fn name(&self) -> String {
        printable(&self.target().given.to_string_lossy())
    }
}

/// Files that are known to be writable.
pub(super) struct OutputFiles(Vec<(Output, OutputFile)>);

impl OutputFiles {
    /// None may be an input, or the same as another. This needs no grid, so it comes before one is read.
    pub fn prepare(request: &Request) -> RunResult<Self> {
        let wanted =
            request.manifest.outputs.iter().filter_map(|(output, path)| Some((*output, path.as_ref()?)));
        let mut wanted = Vec::from_iter(wanted);
        wanted.sort_by_key(|wanted| wanted.0);
        // To list the inputs may open the grid's file.
        let inputs = if wanted.is_empty() { Vec::new() } else { request.input_files() };
        let mut files: Vec<(Output, OutputFile)> = Vec::new();
        for (output, path) in wanted {
            let file = OutputFile::prepare(output, path, &inputs, request.has_many_routes())?;
            if let Some((other, _)) = files.iter().find(|(_, other)| other.target() == file.target()) {
                let [first, second] = [*other, output].map(|output| option(output.option_and_noun().0));
                return Err(match *other == output {
                    true => message!("{} names the same file twice", first).into(),
                    false => message!("{} and {} name the same file", first, second).into(),
                });
            }
            files.push((output, file));
        }
        Ok(Self(files))
    }

    /// Sets the compression of the GeoTIFFs among them, of which there must be one.
    pub fn compress(&mut self, compression: Compression) -> RunResult {
        let is_a_geotiff = |file: &OutputFile| matches!(file, OutputFile::Map(map) if map.is_a_geotiff());
        if !self.0.iter().any(|(_, file)| is_a_geotiff(file)) {
            return Err(only_for_geotiff().into());
        }
        let compressed = |(output, file)| match file {
            OutputFile::Map(map) if map.is_a_geotiff() => {
                Ok((output, OutputFile::Map(map.compress(compression)?)))
            }
            other => Ok((output, other)),
        };
        self.0 = self.0.drain(..).map(compressed).collect::<Result<_, Error>>()?;
        Ok(())
    }

    /// Checks that each can say where `raster` lies.
    pub fn place_over(&mut self, raster: &Raster) -> RunResult {
        let placed = |(output, file)| match file {
            OutputFile::Areas(file) => Ok((output, OutputFile::Areas(file.over(raster)?))),
            OutputFile::Map(file) => Ok((output, OutputFile::Map(file.over(raster)?))),
            OutputFile::Route(file) => Ok((output, OutputFile::Route(file.over(raster)?))),
            OutputFile::Layer(file) => Ok((output, OutputFile::Layer(file.over(raster)?))),
            other => Ok((output, other)),
        };
        self.0 = self.0.drain(..).map(placed).collect::<Result<_, Error>>()?;
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Writes them, and returns a sentence for each output. Many routes, and a matrix, need no `finding`.
    pub fn write(
        &self,
        problem: &Problem,
        finding: Option<&Finding>,
        run: &dyn Observer,
    ) -> RunResult<Vec<String>> {
        let workers = Workers { threads: problem.inputs.journey.threads, is_stopped: &|| run.is_stopped() };
        let (mut drafts, diagnostics): (_, &dyn Diagnostics) = (Vec::new(), run);
        let (route, Connections { matrix, density, .. }) =
            (finding.and_then(|it| it.answer.route.as_ref()), &problem.connections);
        let found = || finding.expect("a query was made for each output that needs one");
        for &(output, ref file) in &self.0 {
            let name = file.name();
            match file {
                OutputFile::Areas(file) => {
                    let layer = found().areas.layer(output, problem.raster(), file.has_geometry());
                    drafts.push(file.draft(&layer.expect("each area that is wanted has been found"))?);
                }
                OutputFile::Map(file) => {
                    let quantity = quantity_of(output, problem);
                    let unsaid = quantity.unit.filter(|unit| unit.metres() != 1.0 && !file.is_a_geotiff());
                    let why = "which only a .tif file can say";
                    diagnostics.notes(unsaid.map(|unit| format!("{name}: its values are in {unit}, {why}")));
                    let density = density.as_ref().filter(|_| output == Output::Density);
                    let map = density.unwrap_or_else(|| map_of(output, &found().answer));
                    drafts.extend(file.drafts(map.into(), quantity, workers)?);
                }
                OutputFile::Route(file) => drafts.push(route_draft(file, problem, finding, diagnostics)?),
                OutputFile::Layer(file) => {
                    let layer = route.map_or_else(|| problem.layer_of_links(), |it| problem.layer_of(it));
                    drafts.push(file.draft(&layer)?);
                }
                OutputFile::Matrix(file) => {
                    let matrix = matrix.as_ref().expect("it was asked for");
                    drafts.push(file.draft(problem.sites.labels(), matrix.values())?);
                }
                OutputFile::Picture(target) => {
                    let png = picture::of_run(problem, finding, |words| run.spell(words))?;
                    drafts.push(target.draft(|out| out.write_all(&png))?);
                }
            }
        }
        commit(drafts, workers).map(|()| self.sentences(route))
    }

    /// Only a single journey has a `route`.
    fn sentences(&self, route: Option<&Route>) -> Vec<String> {
        let sentence = |files: &[(Output, OutputFile)]| {
            let names = joined_by_and(&Vec::from_iter(files.iter().map(|(_, file)| file.name())));
            match (files[0].0, route) {
                (Output::Route, None) => format!("The routes are in {names}."),
                (Output::Route, Some(route)) if !route.is_reachable() => {
                    format!("The route in {names} is empty.")
                }
                (output, _) => format!("The {} is in {names}.", output.option_and_noun().1),
            }
        };
        self.0.chunk_by(|a, b| a.0 == b.0).map(sentence).collect()
    }
}

fn map_of(output: Output, answer: &Answer) -> &Field {
    let map = match output {
        Output::Nearest => &answer.nearest,
        Output::Corridor => &answer.corridor,
        Output::Directions => &answer.directions,
        Output::Depth => &answer.depth,
        Output::LastSafe => &answer.last_safe,
        _ => &answer.field,
    };
    map.as_ref().expect("the query asked for each output")
}

fn quantity_of(output: Output, problem: &Problem) -> Quantity {
    let are_heights =
        problem.semantics.measure == Measure::Height && matches!(output, Output::Field | Output::Depth);
    let unit = problem.raster().height_unit.filter(|_| are_heights);
    Quantity { unit, is_on_the_datum: are_heights && output == Output::Field }
}

fn route_draft<'f>(
    file: &'f RouteFile,
    problem: &Problem,
    finding: Option<&Finding>,
    diagnostics: &dyn Diagnostics,
) -> Result<Draft<'f>, Error> {
    let mut notes = Vec::new();
    let draft = if let Some(Finding { answer: Answer { route: Some(route), .. }, tide, .. }) = finding {
        let (heights, stamps) = (problem.heights(route), tide.as_ref().and_then(|tide| tide.stamps(route)));
        let names = problem.sites.names_of(route, problem.raster());
        file.draft(
            RouteView { names, ..problem.view_of(route, heights.as_ref(), stamps.as_deref()) },
            &mut notes,
        )
    } else {
        let links = &problem.connections.links;
        let heights = soft::collect(links.iter().map(|link| problem.heights(&link.route)));
        let tracks = links.iter().zip(&heights).map(|(link, heights)| {
            let view = problem.view_of(&link.route, heights.as_ref(), link.stamps.as_deref());
            (link.name.as_deref(), RouteView { names: link.ends.each_ref().map(|end| Some(&**end)), ..view })
        });
        file.draft_tracks(tracks, &mut notes)
    };
    draft.inspect(|_| diagnostics.notes(notes))
}

fn field_file(path: &Path, inputs: &[PathBuf]) -> Result<FieldFile, Error> {
    FieldFile::prepare(path, inputs.iter().map(PathBuf::as_path))
}

fn picture_target(path: &Path, inputs: &[PathBuf]) -> Result<OutputPath, Error> {
    format_of(path, "a picture", &[("png", ())]).and_then(|()| OutputPath::check(path, inputs))
}

fn commit(drafts: Vec<Draft>, workers: Workers) -> RunResult {
    workers.check_stop().map_err(|error| RunError::new(format!("{error}; nothing was written")))?;
    Ok(drafts.into_iter().try_for_each(Draft::commit)?)
}

/// Writes a field that comes without its rule. `own` says what its values are, and a `.png` draws it over `raster`.
pub fn write_field(
    path: &Path,
    inputs: &[PathBuf],
    field: FieldView,
    own: &Raster,
    raster: &Raster,
    compression: Option<Compression>,
    workers: Workers,
) -> RunResult {
    let ends_in = |ending| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending));
    if ends_in("png") {
        if compression.is_some() {
            return Err(only_for_geotiff().into());
        }
        // The relief of a grid of depths would be drawn inside out.
        let mut ground = raster.clone();
        ground.count_upwards()?;
        return write_picture(path, inputs, &picture::of_field(&ground, field)?);
    }
    let file =
        compression.into_iter().try_fold(field_file(path, inputs)?, FieldFile::compress)?.over(raster)?;
    // Those two hold bare numbers, and claim nothing of them.
    if own.positive_down() && !(ends_in("csv") || ends_in("npy")) {
        let cause = "the field's depths would be read from it as heights";
        let refusal = file.target.refusal(format!("{cause}; write them negated, with the field as like"));
        return Err(refusal.into());
    }
    commit(file.drafts(field, Quantity { unit: own.height_unit, ..Quantity::UNKNOWN }, workers)?, workers)
}

pub fn write_picture(path: &Path, inputs: &[PathBuf], png: &[u8]) -> RunResult {
    Ok(picture_target(path, inputs)?.draft(|out| out.write_all(png))?.commit()?)
}
