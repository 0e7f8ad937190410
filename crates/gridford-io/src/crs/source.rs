//! Conversions of a coordinate system from any of the forms in which it is written.

use super::definition::CrsSource;
use super::epsg::definition;
use super::parse::{arc_info_as_proj, value_in};
use super::proj::Proj;
use super::wkt::horizontal_part;
use super::wkt_to_proj::wkt_as_proj;
use super::wkt_tree::Node;

/// How the names begin of projections that serve only a small region, in PROJ, WKT and ArcInfo.
const REGIONAL: [&str; 10] = [
    "nzmg",
    "newzealand",
    "labrd",
    "laborde",
    "krovak",
    "transversemercatorsouth",
    "tunisia",
    "local",
    "stateplane",
    "utm",
];

impl CrsSource {
    /// Whether its kind alone shows that its metres are close to the ground's.
    pub fn is_true_to_scale(&self) -> bool {
        let name = match self {
            Self::Code(_) | Self::Proj(_) => {
                self.as_proj().ok().and_then(|it| Proj(&it).get("proj").map(str::to_owned))
            }
            Self::Wkt(text) => {
                Node::parse(text).and_then(|it| it.method().map(Node::name)).or(Some("local".into()))
            }
            Self::Prj(text) => value_in(&text.to_ascii_lowercase(), "projection").map(str::to_owned),
            Self::Keys(keys) => {
                let Some(keys_in_full) = keys.parsed() else { return false };
                let coded = keys_in_full.epsg().filter(|&code| definition(code).is_some()).map(Self::Code);
                let other = coded.or_else(|| keys.cited_wkt().map(Self::Wkt));
                return other.map_or_else(|| keys_in_full.are_true_to_scale(), |it| it.is_true_to_scale());
            }
        };
        name.is_some_and(|name| REGIONAL.iter().any(|known| name.starts_with(known)))
    }

    /// That of its globe, in metres.
    pub fn radius(&self) -> Option<f64> {
        Some(Proj(&self.as_proj().ok()?).ellipsoid().ok()?.radius)
    }

    /// The map alone.
    pub fn without_vertical_system(&self) -> Self {
        let part_of = |wkt: &str| Some(Self::Wkt(horizontal_part(wkt)?.into()));
        match self {
            Self::Wkt(text) => part_of(text).unwrap_or_else(|| self.clone()),
            Self::Keys(keys) => (keys.cited_wkt().as_deref().and_then(part_of))
                .unwrap_or_else(|| Self::Keys(keys.without_vertical_system())),
            Self::Proj(text) => Self::Proj(text.replace("axis=end", "axis=enu")),
            Self::Code(_) | Self::Prj(_) => self.clone(),
        }
    }

    /// The system as a PROJ string, whose unit is not to be trusted: [`System`](super::System) has that.
    ///
    /// An error is a clause on why there is none.
    pub fn as_proj(&self) -> Result<String, String> {
        match self {
            Self::Code(code) => definition(*code).ok_or(format!("EPSG:{code} is not known")),
            Self::Proj(text) => Ok(text.clone()),
            Self::Wkt(text) => wkt_as_proj(text),
            Self::Prj(text) => arc_info_as_proj(text).ok_or("its .prj file is not WKT".into()),
            Self::Keys(keys) => keys.as_proj(),
        }
    }
}
