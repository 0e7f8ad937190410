//! A layer as a GeoPackage 1.2, written through SQLite. Every value is bound, so none is ever read as SQL.

use std::path::Path;

use rusqlite::types::Value;
use rusqlite::{Connection, OpenFlags, params, params_from_iter};

use crate::formats::wkb;
use crate::prelude::*;
use crate::raster::LayerCrs;
use crate::vector::{Attribute, AttributeType, Bounds, Geometry, GeometryKind, VectorLayer};

/// The tables and rows that the standard requires. A draft needs no journal, since a failure removes it.
const SCHEMA: &str = r#"
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA application_id = 0x47504B47;
PRAGMA user_version = 10200;
BEGIN;
CREATE TABLE gpkg_spatial_ref_sys (
    srs_name TEXT NOT NULL, srs_id INTEGER NOT NULL PRIMARY KEY, organization TEXT NOT NULL,
    organization_coordsys_id INTEGER NOT NULL, definition TEXT NOT NULL, description TEXT);
CREATE TABLE gpkg_contents (
    table_name TEXT NOT NULL PRIMARY KEY, data_type TEXT NOT NULL, identifier TEXT UNIQUE, description TEXT DEFAULT '',
    last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')),
    min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE, srs_id INTEGER REFERENCES gpkg_spatial_ref_sys (srs_id));
CREATE TABLE gpkg_geometry_columns (
    table_name TEXT NOT NULL UNIQUE REFERENCES gpkg_contents (table_name), column_name TEXT NOT NULL,
    geometry_type_name TEXT NOT NULL, srs_id INTEGER NOT NULL REFERENCES gpkg_spatial_ref_sys (srs_id),
    z TINYINT NOT NULL, m TINYINT NOT NULL, PRIMARY KEY (table_name, column_name));
INSERT INTO gpkg_spatial_ref_sys VALUES
    ('Undefined Cartesian SRS', -1, 'NONE', -1, 'undefined', NULL),
    ('Undefined geographic SRS', 0, 'NONE', 0, 'undefined', NULL),
    ('WGS 84', 4326, 'EPSG', 4326, 'GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],'
        || 'PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433],AUTHORITY["EPSG","4326"]]', NULL);
"#;

const NO_SYSTEM: i32 = -1;
/// Where GDAL begins to number the systems that have no code.
const OWN_SYSTEM: i32 = 100_000;

/// A true time would make each run's bytes differ.
const LAST_CHANGE: &str = "1970-01-01T00:00:00.000Z";

/// `path` is an empty file.
pub(crate) fn write(path: &Path, layer: &VectorLayer, crs: Option<&LayerCrs>) -> rusqlite::Result<()> {
    let database = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    database.execute_batch(SCHEMA)?;
    let system = crs.map_or(Ok(NO_SYSTEM), |crs| add_system(&database, crs))?;
    // A layer has one type of geometry.
    let is_in_parts =
        layer.features.iter().any(|it| matches!(it.geometry, Some(Geometry::MultiLineString(_))));
    let kind = match layer.kind {
        GeometryKind::Lines if is_in_parts => "MULTILINESTRING",
        GeometryKind::Lines => "LINESTRING",
        GeometryKind::Polygons => "MULTIPOLYGON",
    };
    add_table(&database, layer, kind, system)?;
    let marks = ", ?".repeat(layer.columns.len());
    let mut insert =
        database.prepare(&format!("INSERT INTO {} VALUES (NULL, ?{marks})", identifier(&layer.name)))?;
    for feature in &layer.features {
        let blob = feature.geometry.as_ref().map(|geometry| blob_of(geometry, system, is_in_parts));
        // SQLite copies it twice.
        soft::expect(2 * blob.as_ref().map_or(0, Vec::len));
        let geometry = blob.map_or(Value::Null, Value::Blob);
        insert
            .execute(params_from_iter([geometry].into_iter().chain(feature.attributes.iter().map(stored))))?;
    }
    database.execute_batch("COMMIT")
}

fn add_system(database: &Connection, LayerCrs { code, wkt }: &LayerCrs) -> rusqlite::Result<i32> {
    let (name, id, organization) = match code.and_then(|code| i32::try_from(code).ok()) {
        Some(code) => (format!("EPSG:{code}"), code, "EPSG"),
        None => ("The grid's system".into(), OWN_SYSTEM, "NONE"),
    };
    let insert = "INSERT OR IGNORE INTO gpkg_spatial_ref_sys VALUES (?1, ?2, ?3, ?2, ?4, NULL)";
    database.execute(insert, params![name, id, organization, wkt]).map(|_| id)
}

fn add_table(database: &Connection, layer: &VectorLayer, kind: &str, system: i32) -> rusqlite::Result<()> {
    let columns = String::from_iter(layer.columns.iter().map(|(name, kind)| {
        let kind = match kind {
            AttributeType::Boolean => "BOOLEAN",
            AttributeType::Integer => "INTEGER",
            AttributeType::Real => "REAL",
            AttributeType::Text => "TEXT",
        };
        format!(", {} {kind}", identifier(name))
    }));
    let (name, key) = (&layer.name, "fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL");
    database.execute(&format!("CREATE TABLE {} ({key}, geom {kind}{columns})", identifier(name)), [])?;
    let Bounds { low, high } = Bounds::of(layer.corners());
    let [west, south, east, north] =
        [low[0], low[1], high[0], high[1]].map(|side| side.is_finite().then_some(side));
    let contents = "INSERT INTO gpkg_contents VALUES (?1, 'features', ?1, '', ?2, ?3, ?4, ?5, ?6, ?7)";
    database.execute(contents, params![name, LAST_CHANGE, west, south, east, north, system])?;
    let geometry = "INSERT INTO gpkg_geometry_columns VALUES (?, 'geom', ?, ?, 0, 0)";
    database.execute(geometry, params![name, kind, system]).map(drop)
}

fn identifier(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

fn stored(attribute: &Attribute) -> Value {
    match *attribute {
        Attribute::Null => Value::Null,
        Attribute::Boolean(value) => Value::Integer(value.into()),
        Attribute::Integer(value) => Value::Integer(value),
        Attribute::Real(value) => Value::Real(value),
        Attribute::Text(ref text) => Value::Text(text.clone()),
    }
}

/// A header with no envelope, and then well-known binary. Both are little-endian.
fn blob_of(geometry: &Geometry, system: i32, is_in_parts: bool) -> Vec<u8> {
    let mut blob = [*b"GP\0\x01", system.to_le_bytes()].concat();
    wkb::append(&mut blob, geometry, is_in_parts);
    blob
}
