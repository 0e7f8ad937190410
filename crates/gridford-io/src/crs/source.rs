//! Conversions of a coordinate system from any of the forms in which it is written.

use super::definition::CrsSource;
use super::epsg::code_as_proj;
use super::parse::arc_info_as_proj;
use super::proj::Proj;
use super::wkt::horizontal_part;
use super::wkt_to_proj::wkt_as_proj;

impl CrsSource {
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
            Self::Code(code) => code_as_proj(*code),
            Self::Proj(text) => Ok(text.clone()),
            Self::Wkt(text) => wkt_as_proj(text),
            Self::Prj(text) => arc_info_as_proj(text).ok_or("its .prj file is not WKT".into()),
            Self::Keys(keys) => keys.as_proj(),
        }
    }
}
