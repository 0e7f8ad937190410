//! Which member of a zip file is its grid.

use std::collections::HashSet;

use super::recognise::{CONVERT, ending_of};
use crate::encoding::decode;
use crate::formats::zip::{Archive, Member};
use crate::formats::{gzip, raw, ros};
use crate::prelude::*;

/// Files with these endings hold little but grids.
const OF_GRIDS: [&str; 11] = ["tif", "tiff", "asc", "hgt", "xyz", "npy", "nc", "nc4", "cdf", "grd", "map"];

/// Those of levels, and of NetCDF files.
const WITH_LAYERS: [&str; 6] = ["tmx", "tmj", "ldtk", "ldtkl", "nc", "nc4"];

/// Those of side files, of papers, and of the parts of a shapefile.
const OF_NO_GRIDS: &str = "hdr prj xml aux msk ovr rrd stx clr vat sta num omd wld tfw tifw pgw pngw blw bpw bqw ftw jgw \
                           qml sld lyr lyrx md5 sha256 pdf htm html doc docx rtf md url shp shx dbf cpg sbn sbx qix qpj \
                           sgrd mgrd tsx tsj";

/// The member to read, the layer to ask of that one, and a note on any that could have been meant.
pub(super) struct ChosenMember {
    pub member: Member,
    pub layer: Option<String>,
    pub note: Option<Message>,
}

pub(super) fn choose(archive: &mut Archive, options: &ReadOptions) -> Result<ChosenMember> {
    if ["[Content_Types].xml", "content.xml"].iter().any(|part| archive.find(part).is_some()) {
        bail!(
            "this is a spreadsheet or other Office file, which gridford does not read; save the grid as .csv"
        );
    }
    let (likely, others) = candidates(archive, options);
    let grids = if likely.is_empty() { &others } else { &likely };
    let names = Vec::from_iter(grids.iter().map(|member| member.name.clone()));
    let chosen =
        |member, layer: Option<&str>| ChosenMember { member, layer: layer.map(Into::into), note: None };
    if let Some(layer) = options.layer.as_deref() {
        let within =
            layer.rsplit_once(':').and_then(|(name, inner)| Some((named(archive, name, grids)?, inner)));
        return match (named(archive, layer, grids), within, &grids[..]) {
            (Some(member), ..) => Ok(chosen(member, None)),
            (None, Some((member, inner)), _) => Ok(chosen(member, Some(inner))),
            (None, None, [only]) if WITH_LAYERS.contains(&&*ending_of(&only.name)) => {
                Ok(chosen(only.clone(), Some(layer)))
            }
            _ => Err(options.no_such_layer(&names)),
        };
    }
    match &grids[..] {
        [only] => {
            let skipped = (!likely.is_empty() && !others.is_empty()).then(|| {
                let others = listed(others.iter().map(|member| format!("'{}'", printable(&member.name))), 3);
                message!("skipped {others}, beside it in the zip file")
            });
            Ok(ChosenMember { note: skipped, ..chosen(only.clone(), None) })
        }
        [] if archive.members().iter().any(|member| ending_of(&member.name) == "shp") => {
            bail!("this zip file holds a shapefile, which is a place and no grid")
        }
        [] => bail!("this zip file holds no grid"),
        _ if likely.is_empty()
            && names.iter().any(|name| ["adf", "gdbtable"].contains(&&*ending_of(name))) =>
        {
            bail!(
                "this zip file holds an ArcInfo grid or a geodatabase, which gridford does not read; unpack it, and {CONVERT}"
            )
        }
        _ => Err(options.several_layers(&names)),
    }
}

/// The members that are grids by their names, and the others that could be: tables and images, which are as often
/// metadata and previews.
fn candidates(archive: &mut Archive, options: &ReadOptions) -> (Vec<Member>, Vec<Member>) {
    let lower = |member: &Member| gzip::inner_name(&member.name).to_lowercase();
    let headed: HashSet<String> = archive
        .members()
        .iter()
        .filter_map(|member| lower(member).strip_suffix(".hdr").map(Into::into))
        .collect();
    let (mut likely, mut others) = (Vec::new(), Vec::new());
    for member in archive.members().to_vec() {
        let name = lower(&member);
        let (ending, last) = (ending_of(&name), name.rsplit('/').next().unwrap_or_default());
        let is_a_paper = ["readme", "licen", "copying"].iter().any(|opening| last.starts_with(opening));
        if is_a_paper || OF_NO_GRIDS.split(' ').any(|known| known == ending) {
            continue;
        }
        let stem = name.strip_suffix(&format!(".{ending}")).unwrap_or(&name);
        let is_raw = ["", "dat", "img", "dem", "bin", "raw"].contains(&&*ending)
            && (headed.contains(stem) || headed.contains(&name));
        let mut is_a_ros_map =
            || archive.head(&member).is_ok_and(|head| ros::has_header(&decode(&head, options.encoding)));
        if OF_GRIDS.contains(&&*ending)
            || WITH_LAYERS.contains(&&*ending)
            || raw::ENDINGS.contains(&&*ending)
            || is_raw
            || (ending == "yaml" && is_a_ros_map())
        {
            likely.push(member);
        } else {
            others.push(member);
        }
    }
    // The image of a ROS map is a part of it.
    if likely.iter().any(|member| ending_of(&member.name) == "yaml") {
        others.retain(|member| !["pgm", "png"].contains(&&*ending_of(&member.name)));
    }
    (likely, others)
}

/// By its whole name, or else by that without its folders, or one of the `grids` without its ending too.
fn named(archive: &Archive, name: &str, grids: &[Member]) -> Option<Member> {
    let last = |member: &Member| member.name.rsplit('/').next().unwrap_or_default().to_owned();
    let only = |found: Vec<&Member>| found.first().filter(|_| found.len() == 1).map(|&member| member.clone());
    let has_the_stem = |member: &&Member| last(member).rsplit_once('.').is_some_and(|parts| parts.0 == name);
    let by_last = || only(archive.members().iter().filter(|member| last(member) == name).collect());
    archive.find(name).or_else(by_last).or_else(|| only(grids.iter().filter(has_the_stem).collect()))
}
