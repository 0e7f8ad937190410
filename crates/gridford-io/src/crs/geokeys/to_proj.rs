//! Geokeys as they are stored, and as a PROJ string. What is not understood is refused, since it may move the map.

use geotiff_reader::geokeys::{
    GEODETIC_CITATION, GEODETIC_CRS_TYPE, GEODETIC_DATUM, GeoKeyDirectory, PROJ_COORD_TRANS, PROJECTION,
};

use super::{Keys, SEMI_MAJOR_AXIS};
use crate::crs::datum::{datum_of_code, datum_of_name, datum_of_numbers};
use crate::crs::epsg::code_as_proj;
use crate::crs::method::{Method, Parameters};
use crate::crs::wkt_to_proj::wkt_as_proj;
use crate::crs::{CrsSource, GeoKeys, System};

const PRIME_MERIDIAN: u16 = 2051;
const ELLIPSOID: u16 = 2056;
const MERIDIAN_LONGITUDE: u16 = 2061;
const TO_WGS_84: u16 = 2062;

const GREENWICH: u16 = 8901;
/// The ellipsoids of GRS 1980 and WGS 84.
const MODERN: [u16; 2] = [7019, 7030];

impl GeoKeys {
    pub(crate) fn parsed(&self) -> Option<Keys> {
        GeoKeyDirectory::parse(&self.directory, &self.doubles, &self.text).map(Keys)
    }

    pub(crate) fn without_vertical_system(&self) -> Self {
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

    pub(crate) fn cited_wkt(&self) -> Option<String> {
        self.parsed()?.cited_wkt().map(str::to_owned)
    }

    /// The projection that they spell out beside their EPSG code, on the datum of that code.
    pub(crate) fn spelled_beside_code(&self) -> Option<CrsSource> {
        let keys = self.parsed()?;
        Some(CrsSource::Proj(format!("{} {}", keys.projection().ok()?, datum_of_code(keys.epsg()?)?)))
    }

    /// An error is a clause on why there is none.
    pub(crate) fn as_proj(&self) -> Result<String, String> {
        let keys = self.parsed().ok_or("its geokeys cannot be read")?;
        let coded = keys.epsg().map(code_as_proj);
        match (coded, keys.cited_wkt()) {
            (Some(Ok(proj)), _) => Ok(proj),
            (_, Some(wkt)) => wkt_as_proj(wkt).or_else(|why| keys.spelled().map_err(|_| why)),
            (Some(Err(why)), None) => keys.spelled().map_err(|_| why),
            (None, None) => keys.spelled(),
        }
    }
}

impl Keys {
    fn spelled(&self) -> Result<String, String> {
        let projection = if self.is_geographic() { "+proj=longlat".into() } else { self.projection()? };
        Ok(format!("{projection} {}", self.datum()?))
    }

    fn projection(&self) -> Result<String, String> {
        let code = match (self.code(PROJ_COORD_TRANS), self.code(PROJECTION)) {
            (_, Some(code @ 16001..=16060)) => return Ok(format!("+proj=utm +zone={}", code - 16000)),
            (_, Some(code @ 16101..=16160)) => return Ok(format!("+proj=utm +zone={} +south", code - 16100)),
            (Some(code), _) => code,
            (None, _) => return Err("its geokeys do not spell out its projection".into()),
        };
        let method = if self.is_web_mercator() { Method::named("webmerc") } else { Method::of_geokey(code) };
        let method = method.ok_or(format!("its projection, number {code} in GeoTIFF, is not known"))?;
        if self.angles().is_some_and(|unit| unit != System::DEGREES) {
            // Writers disagree on whether that unit applies to the parameters.
            return Err("its projection is not given in degrees".into());
        }
        // A parameter has one key at the natural origin, one at the false origin, and one at the centre.
        let first = |keys: &[u16]| keys.iter().find_map(|&key| self.number(key));
        let length = |keys| first(keys).map(|length| length * self.metres().unwrap_or(1.0));
        let is_conic = code == 8;
        Ok(method.as_proj(Parameters {
            latitude: first(if is_conic { &[3085, 3081, 3089] } else { &[3081, 3085, 3089] }),
            longitude: first(if is_conic { &[3084, 3080, 3088] } else { &[3095, 3080, 3084, 3088] }),
            parallels: [self.number(3078), self.number(3079)],
            scale: first(&[3092, 3093]),
            azimuth: self.number(3094),
            skew: self.number(3096),
            easting: length(if is_conic { &[3086, 3082, 3090] } else { &[3082, 3090, 3086] }),
            northing: length(if is_conic { &[3087, 3083, 3091] } else { &[3083, 3091, 3087] }),
        }))
    }

    fn datum(&self) -> Result<String, String> {
        let shift = self.0.get_double(TO_WGS_84).unwrap_or_default();
        // These datums' codes are 2000 above those of their geographic systems.
        let of_datum =
            self.code(GEODETIC_DATUM).filter(|code| (6120..7000).contains(code)).map(|code| code - 2000);
        let coded = self.code(GEODETIC_CRS_TYPE).or(of_datum).and_then(|code| datum_of_code(code.into()));
        let cited = || self.0.get_ascii(GEODETIC_CITATION)?.split_once("Datum = ")?.1.split('|').next();
        let has_axes = self.size(SEMI_MAJOR_AXIS).is_some();
        let is_modern = self.code(ELLIPSOID).is_some_and(|code| MODERN.contains(&code));
        let text = match coded.or_else(|| datum_of_name(cited()?)) {
            Some(known) if shift.is_empty() || !has_axes => known,
            _ if has_axes || is_modern => datum_of_numbers(self.ellipsoid(), shift),
            _ => return Err("its geokeys name no datum that gridford knows".into()),
        };
        let is_in_degrees = self.angles().is_none_or(|unit| unit == System::DEGREES);
        match (self.number(MERIDIAN_LONGITUDE), self.code(PRIME_MERIDIAN)) {
            _ if text.contains("+pm=") => Ok(text),
            (Some(0.0), _) | (None, None | Some(GREENWICH)) => Ok(text),
            (Some(longitude), _) if is_in_degrees => Ok(format!("{text} +pm={longitude}")),
            _ => Err("its prime meridian is not known".into()),
        }
    }
}
