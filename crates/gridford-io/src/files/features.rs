//! From a file of features, or a zip that holds one, or Python's geometries, to the reader of their format.

use std::io::Write;
use std::path::Path;

use super::recognise::ending_of;
use crate::encoding::decode;
use crate::formats::folder::within;
use crate::formats::load::OpenFile;
use crate::formats::zip::{Archive, Member};
use crate::formats::{geojson, geopackage, gpx, kml, shapefile, wkb, xml};
use crate::prelude::*;
use crate::vector::{Features, LayerSystem, NamedSite, Selection, sites_of};

/// The endings by which a member of a zip is known to hold features.
const ENDINGS: [&str; 5] = ["shp", "gpkg", "kml", "gpx", "geojson"];

/// Those of features that are not read. A geodatabase is a folder of tables.
const UNREAD_ENDINGS: &str = "fgb gdb gdbtable dxf dwg mif parquet geoparquet geojsonl geojsons pbf";

/// Geometries that are in memory.
#[derive(Clone, Debug)]
pub struct Geometries {
    /// What messages call them.
    pub name: String,
    /// As [`Crs`](crate::Crs) parses it. Without one, they are in the grid's own coordinates.
    pub system: Option<String>,
    /// Each in well-known binary, or empty for a feature that has none.
    pub shapes: Vec<Vec<u8>>,
    /// The name of each, with the values of those that may be asked for.
    pub columns: Vec<(String, Vec<String>)>,
}

impl Geometries {
    /// With the notes on them.
    pub fn sites(
        &self,
        selection: &Selection,
        raster: &Raster,
    ) -> Result<(Vec<NamedSite>, Vec<Message>), Error> {
        let features = self.features(selection).map_err(|fault| fault.in_file(&self.name))?;
        sites_of(&features, &self.name, raster)
    }

    fn features<'s>(&self, selection: &'s Selection) -> Result<Features<'s>> {
        let system = self.system.as_deref().map(str::parse::<crate::Crs>).transpose();
        let system = system.map_err(|error| message!("its system {}", error.message()))?;
        let mut features =
            Features::new(selection, system.map_or(LayerSystem::OfGrid, |crs| LayerSystem::Crs(crs.into())));
        for (at, shape) in self.shapes.iter().enumerate() {
            let attributes =
                self.columns.iter().map(|(name, values)| (&**name, values.get(at).map_or("", |it| it)));
            if features.begin(at + 1, attributes)? && !shape.is_empty() {
                wkb::read(shape, &mut features)?;
            }
        }
        Ok(features)
    }
}

pub(super) fn is_binary(head: &[u8]) -> bool {
    head.starts_with(geopackage::SIGNATURE) || head.starts_with(shapefile::SIGNATURE)
}

pub(super) fn is_text(text: &str) -> bool {
    geojson::is_object(text) || xml::is_markup(text)
}

/// Refuses a place by the `name` of its file, where advice for grids would not fit.
pub(super) fn refuse_ending(name: &str) -> Result<()> {
    let ending = ending_of(name);
    if ["shx", "dbf", "prj", "cpg"].contains(&&*ending) {
        bail!("this only goes with a shapefile; give the .shp file");
    }
    if UNREAD_ENDINGS.split(' ').any(|unread| unread == ending) {
        bail!("gridford does not read .{ending} files; convert the features to a GeoPackage with ogr2ogr");
    }
    Ok(())
}

/// For a file on disk whose head [`is_binary`].
pub(super) fn from_path<'s>(
    path: &Path,
    selection: &'s Selection,
    options: &ReadOptions,
) -> Result<Features<'s>> {
    let opened = OpenFile::new(path)?;
    if opened.head.starts_with(geopackage::SIGNATURE) {
        return geopackage::read(path, selection);
    }
    if selection.layer.is_some() {
        selection.layer_among(&[path.file_stem().unwrap_or_default().to_string_lossy()])?;
    }
    let whole = |opened: OpenFile| opened.whole(&|_| Ok(()), options);
    let beside = |ending: &str| {
        let mut sides =
            [ending.to_owned(), ending.to_uppercase()].into_iter().map(|it| path.with_extension(it));
        let bytes = sides.find(|side| side.is_file()).map(|side| whole(OpenFile::new(&side)?)).transpose();
        bytes.map_err(|fault| within(&format!("its .{ending} file"), fault))
    };
    shapefile::read(&whole(opened)?, beside, options.encoding, selection)
}

/// For bytes that are [`is_binary`] or [`is_text`], and have nothing beside them.
pub(super) fn from_bytes<'s>(
    bytes: &[u8],
    selection: &'s Selection,
    options: &ReadOptions,
) -> Result<Features<'s>> {
    if bytes.starts_with(shapefile::SIGNATURE) {
        bail!("a shapefile needs the files beside it, so give its path, or a zip of them all");
    }
    if bytes.starts_with(geopackage::SIGNATURE) {
        // SQLite reads only files.
        let mut copy = tempfile::NamedTempFile::new()?;
        copy.write_all(bytes)?;
        return geopackage::read(copy.path(), selection);
    }
    let text = decode(bytes, xml::declared_encoding(bytes).or(options.encoding));
    if !xml::is_markup(&text) {
        return selection.refuse_layer().and_then(|()| geojson::read(&text, selection));
    }
    let document = xml::parse(&text)?;
    let root = document.root_element();
    match root.tag_name().name() {
        "kml" | "Document" | "Folder" | "Placemark" => kml::read(root, selection),
        "gpx" => gpx::read(root, selection),
        other => {
            bail!("this XML opens with {}, so it is not KML or GPX; convert it with ogr2ogr", quoted(other))
        }
    }
}

/// Those that hold features, by their endings.
pub(super) fn members_of(archive: &Archive) -> Vec<Member> {
    let has_ending = |member: &&Member| ENDINGS.iter().any(|it| parts_of(member).1.eq_ignore_ascii_case(it));
    archive.members().iter().filter(has_ending).cloned().collect()
}

/// Its name without its ending, and that.
fn parts_of(member: &Member) -> (&str, &str) {
    member.name.rsplit_once('.').unwrap_or((&member.name, ""))
}

/// The layers of a zip are its `members`, by their bare names. If it has one, and that is no shapefile, they are that
/// one's. Of the two selections, the second is the first without its layer.
pub(super) fn from_zip<'s>(
    mut archive: Archive,
    mut members: Vec<Member>,
    [selection, of_member]: [&'s Selection; 2],
    options: &ReadOptions,
) -> Result<Features<'s>> {
    // GDAL gives each layer of a KMZ a file of its own, and puts only links to them into the main one.
    if let Some(main) =
        members.iter().position(|member| member.name == "doc.kml").filter(|_| members.len() > 1)
        && memchr::memmem::find(&archive.unpack(&members[main], options)?, b"Placemark").is_none()
    {
        members.remove(main);
    }
    let is_a_shapefile = |member| parts_of(member).1.eq_ignore_ascii_case("shp");
    let (member, selection) = match &members[..] {
        [only] if !is_a_shapefile(only) => (only, selection),
        _ => {
            let mut names =
                Vec::from_iter(members.iter().map(|it| parts_of(it).0.rsplit('/').next().unwrap_or("")));
            if names.iter().collect::<std::collections::HashSet<_>>().len() < names.len() {
                names = members.iter().map(|member| &*member.name).collect();
            }
            (&members[selection.layer_among(&names)?], of_member)
        }
    };
    let mut unpack = |name: &str| {
        let bytes = archive.find(name).map(|member| archive.unpack(&member, options)).transpose();
        bytes.map_err(|fault| within(name, fault))
    };
    let bytes = unpack(&member.name)?.unwrap_or_default();
    if !bytes.starts_with(shapefile::SIGNATURE) {
        return from_bytes(&bytes, selection, options).map_err(|fault| within(&member.name, fault));
    }
    shapefile::read(
        &bytes,
        |ending| unpack(&format!("{}.{ending}", parts_of(member).0)),
        options.encoding,
        selection,
    )
}
