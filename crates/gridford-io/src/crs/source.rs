//! A coordinate system as its file or its user spelled it, so that outputs can repeat it.

use super::definition::placed_definition;
use super::prj::arc_info_as_proj;
use super::proj::Proj;
use super::wkt::horizontal_part;
use super::wkt_to_proj::wkt_as_proj;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CrsSource {
    Code(u32),
    Proj(String),
    Wkt(String),
    /// A `.prj` file that is not WKT: ArcInfo's older form, or something that cannot be made out.
    Prj(String),
    Keys(GeoKeys),
}

/// The three tags in which a GeoTIFF holds its system.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GeoKeys {
    pub directory: Vec<u16>,
    /// The bits of each, so that keys with a NaN equal themselves.
    pub doubles: Vec<u64>,
    pub text: String,
}

impl GeoKeys {
    pub fn without_vertical_system(&self) -> Self {
        const VERTICAL: std::ops::RangeInclusive<u16> = 4096..=4099;

        let Some((&[version, revision, minor, count], keys)) = self.directory.split_first_chunk() else {
            return self.clone();
        };
        // Other keys may point to values after the last key, so those stay where they are.
        let (keys, values) = keys.split_at(keys.len().min(4 * usize::from(count)));
        let kept =
            Vec::from_iter(keys.chunks(4).filter(|key| !VERTICAL.contains(&key[0])).flatten().copied());
        let padding = vec![0; if values.is_empty() { 0 } else { keys.len() - kept.len() }];
        let header = [version, revision, minor, (kept.len() / 4) as u16];
        Self { directory: [&header, &kept[..], &padding, values].concat(), ..self.clone() }
    }
}

impl CrsSource {
    /// That of its globe, in metres.
    pub fn radius(&self) -> Option<f64> {
        Some(Proj(&self.as_proj().ok()?).ellipsoid().ok()?.radius)
    }

    /// The map alone.
    pub fn without_vertical_system(&self) -> Self {
        let part_of = |wkt: &str| Some(Self::Wkt(horizontal_part(wkt)?.into()));
        let flat = match self {
            Self::Wkt(text) => part_of(text),
            Self::Keys(keys) => keys
                .cited_wkt()
                .as_deref()
                .and_then(part_of)
                .or(Some(Self::Keys(keys.without_vertical_system()))),
            Self::Proj(text) => Some(Self::Proj(text.replace("axis=end", "axis=enu"))),
            Self::Code(_) | Self::Prj(_) => None,
        };
        flat.unwrap_or_else(|| self.clone())
    }

    /// The system as a PROJ string, whose unit is not to be trusted: [`System`](super::System) has that.
    ///
    /// An error is a clause on why there is none.
    pub fn as_proj(&self) -> Result<String, String> {
        match self {
            Self::Code(code) => placed_definition(*code)
                .map(|proj| proj.0.to_owned())
                .ok_or(format!("gridford has no sound definition of EPSG:{code}")),
            Self::Proj(text) => Ok(text.clone()),
            Self::Wkt(text) => wkt_as_proj(text),
            Self::Prj(text) => arc_info_as_proj(text).ok_or("its .prj file is not WKT".into()),
            Self::Keys(keys) => keys.as_proj(),
        }
    }
}
