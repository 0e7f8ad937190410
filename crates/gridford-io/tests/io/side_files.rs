//! World files, masks and auxiliary files beside a grid.

use crate::images::{ROS_IMAGE, ROS_MAP, grey_png};
use crate::support::{measures, read_among, shown};
use crate::tiff::Tiff;

pub const WORLD: &[u8] = b"10\r\n0\r\n0\r\n-20,0\r\n105\r\n890\r\n";

#[test]
fn a_world_file_gives_the_centre_of_the_first_cell() {
    let (tiff, png) = (Tiff::small().bytes(), grey_png());
    for (grid, world) in
        [(("g.tif", &tiff), "g.tfw"), (("g.tiff", &tiff), "g.tiffw"), (("g.png", &png), "g.PGW")]
    {
        let raster = read_among(&[(grid.0, grid.1), (world, WORLD), ("g.prj", b"EPSG:32633")]).unwrap();
        let place = raster.georeference.unwrap();
        assert_eq!((place.transform, place.epsg), ([100.0, 10.0, 0.0, 900.0, 0.0, -20.0], Some(32633)));
    }
}

#[test]
fn a_tiffs_own_georeference_comes_first() {
    let tiff = Tiff::small().projected(32632).bytes();
    let place =
        read_among(&[("g.tif", &tiff), ("g.tfw", WORLD), ("g.prj", b"4326")]).unwrap().georeference.unwrap();
    assert_eq!((place.transform[0], place.epsg), (500.0, Some(32632)));
}

#[test]
fn a_bad_world_file_is_an_error() {
    let error = read_among(&[("g.png", &grey_png()), ("g.wld", b"1\n0\n0\n-1\nx\n0")]).unwrap_err();
    assert_eq!(error, "g.png: its world file g.wld, line 5: 'x' is not a number; mend or remove that file");
}

#[test]
fn a_mask_file_hides_its_zeros() {
    let mask = Tiff::of_bytes(&[255, 0, 255, 255]).bytes();
    let raster = read_among(&[("g.tif", &Tiff::small().bytes()), ("g.tif.msk", &mask)]).unwrap();
    assert_eq!(shown(&raster.grid), "1 _ / 3 -9");
}

#[test]
fn an_auxiliary_file_of_statistics_changes_nothing() {
    for xml in ["", "<PAMDataset><PAMRasterBand band='1'><Histograms/></PAMRasterBand></PAMDataset>"] {
        let raster =
            read_among(&[("g.tif", &Tiff::small().bytes()), ("g.tif.aux.xml", xml.as_bytes())]).unwrap();
        assert_eq!((&*shown(&raster.grid), raster.notes.len()), ("1 2 / 3 -9", 0));
    }
}

#[test]
fn an_auxiliary_file_gives_nodata_before_its_scale() {
    let xml = b"<PAMDataset><PAMRasterBand band='2'><NoDataValue>1</NoDataValue></PAMRasterBand>\
        <PAMRasterBand band='1'><NoDataValue>2.0E+00</NoDataValue><Scale>2</Scale></PAMRasterBand></PAMDataset>";
    let raster = read_among(&[("g.tif", &Tiff::small().scaled(5.0, 7.0).bytes()), ("g.tif.aux.xml", xml)]);
    assert_eq!(shown(&raster.unwrap().grid), "2 _ / 6 -18");
    let raster = read_among(&[("g.pgm", b"P2 3 1 9 1 2 3"), ("g.pgm.aux.xml", xml)]);
    assert_eq!(shown(&raster.unwrap().grid), "2 _ 6");
}

#[test]
fn arcgis_keeps_the_system_in_a_part_of_its_own() {
    let xml = b"<PAMDataset><Metadata domain='xml:ESRI' format='xml'><GeodataXform><SpatialReference>\
        <WKT>LOCAL_CS[&quot;site&quot;,UNIT[&quot;foot&quot;,0.3048]]</WKT></SpatialReference></GeodataXform></Metadata></PAMDataset>";
    let raster = read_among(&[("g.png", &grey_png()), ("g.pgw", WORLD), ("g.png.aux.xml", xml)]).unwrap();
    measures(raster, 3.048, 6.096);
}

#[test]
fn a_bad_auxiliary_file_is_an_error() {
    let attributes = String::from_iter((0..300).map(|number| format!(" a{number}=''")));
    for (xml, cause) in [
        ("<PAMDataset><SRS>", "this is not valid XML"),
        (&"<a>".repeat(100_000), "this is not valid XML"),
        (&format!("<a{attributes}/>"), "it has a tag with more than 256 attributes"),
        ("<a><GeoTransform>1,0,0,1,0,0</GeoTransform></a>", "its GeoTransform, '1,0,0,1,0,0', is not six"),
        (
            "<a><PAMRasterBand band='1'><Scale>x</Scale></PAMRasterBand></a>",
            "its Scale, 'x', is not a number",
        ),
    ] {
        let error = read_among(&[("g.png", &grey_png()), ("g.png.aux.xml", xml.as_bytes())]).unwrap_err();
        assert!(error.starts_with(&format!("g.png: its side file g.png.aux.xml: {cause}")), "{error}");
    }
}

#[test]
fn a_robots_image_points_to_its_map() {
    let notes = read_among(&[ROS_IMAGE, ("m.yaml", ROS_MAP.as_bytes())]).unwrap().notes;
    assert_eq!(notes, ["m.pgm: read its bare pixels; give m.yaml to read it as a ROS map"]);
}
