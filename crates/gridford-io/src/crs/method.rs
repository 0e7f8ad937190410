//! Map projections by their names in PROJ, WKT and GeoTIFF, and their parameters.

type Name = &'static str;

pub(crate) struct Method {
    /// PROJ's name, or one of our own for a variant that PROJ tells by its parameters.
    pub name: Name,
    /// The name in WKT 1.
    pub wkt: Name,
    /// Other names in WKT 1 and 2 and ESRI's dialect, simplified.
    aliases: &'static [Name],
    /// Values of `ProjMethodGeoKey`.
    codes: &'static [u16],
}

const fn method(name: Name, wkt: Name, aliases: &'static [Name], codes: &'static [u16]) -> Method {
    Method { name, wkt, aliases, codes }
}

#[rustfmt::skip]
const METHODS: [Method; 23] = [
    method("tmerc", "Transverse_Mercator", &["gausskruger"], &[1]),
    method("merc", "Mercator_1SP", &["mercator", "mercator2sp", "mercatorvarianta", "mercatorvariantb"], &[7]),
    method("webmerc", "Mercator_Auxiliary_Sphere", &["popularvisualisationpseudomercator"], &[]),
    method("lcc", "Lambert_Conformal_Conic_2SP", &[
        "lambertconformalconic", "lambertconformalconic1sp", "lambertconicconformal1sp", "lambertconicconformal2sp",
    ], &[8, 9]),
    method("laea", "Lambert_Azimuthal_Equal_Area", &[], &[10]),
    method("aea", "Albers_Conic_Equal_Area", &["albers", "albersequalarea"], &[11]),
    method("aeqd", "Azimuthal_Equidistant", &[], &[12]),
    method("eqdc", "Equidistant_Conic", &[], &[13]),
    method("stere", "Stereographic", &[], &[14]),
    method("polar", "Polar_Stereographic", &[
        "stereographicnorthpole", "stereographicsouthpole", "polarstereographicvarianta", "polarstereographicvariantb",
    ], &[15]),
    method("sterea", "Oblique_Stereographic", &["doublestereographic"], &[16]),
    method("eqc", "Equirectangular", &["equidistantcylindrical", "platecarree"], &[17]),
    method("cass", "Cassini_Soldner", &["cassini"], &[18]),
    method("mill", "Miller_Cylindrical", &[], &[20]),
    method("ortho", "Orthographic", &[], &[21]),
    method("poly", "Polyconic", &["americanpolyconic"], &[22]),
    method("robin", "Robinson", &[], &[23]),
    method("sinu", "Sinusoidal", &[], &[24]),
    method("cea", "Cylindrical_Equal_Area", &["lambertcylindricalequalarea"], &[28]),
    method("moll", "Mollweide", &[], &[]),
    method("eqearth", "Equal_Earth", &[], &[]),
    method("omerc", "Hotine_Oblique_Mercator_Azimuth_Center", &["hotineobliquemercatorvariantb"], &[9815]),
    method("hotine", "Hotine_Oblique_Mercator", &[
        "hotineobliquemercatorvarianta", "hotineobliquemercatorazimuthnaturalorigin",
        "rectifiedskeworthomorphicnaturalorigin",
    ], &[3]),
];

impl Method {
    pub fn named(name: &str) -> Option<&'static Self> {
        METHODS.iter().find(|method| method.name == name)
    }

    /// By a simplified name from WKT.
    pub fn of_wkt(name: &str) -> Option<&'static Self> {
        let is_it = |it: &&Self| crate::words::simplified(it.wkt) == name || it.aliases.contains(&name);
        METHODS.iter().find(is_it)
    }

    pub fn of_geokey(code: u16) -> Option<&'static Self> {
        METHODS.iter().find(|method| method.codes.contains(&code))
    }

    /// The projection's part of a PROJ string.
    pub fn as_proj(&self, given: Parameters) -> String {
        let Parameters { mut latitude, longitude, mut parallels, scale, mut azimuth, mut skew, .. } = given;
        let (mut name, mut true_scale) = (self.name, None);
        match self.name {
            "lcc" => parallels[0] = parallels[0].or(latitude),
            // Older writers put the parallel of true scale where the origin belongs.
            "merc" => true_scale = parallels[0].take().or(latitude.take()).filter(|&at| at != 0.0),
            "eqc" | "cea" => true_scale = parallels[0].take(),
            "polar" => {
                let parallel = parallels[0].take().or(latitude).unwrap_or(90.0);
                (name, latitude) = ("stere", Some(90_f64.copysign(parallel)));
                true_scale = Some(parallel).filter(|parallel| parallel.abs() != 90.0);
            }
            "omerc" if azimuth == Some(90.0) && skew.is_none_or(|skew| skew == 90.0) => {
                (name, azimuth, skew) = ("somerc", None, None);
            }
            "hotine" => name = "omerc +no_uoff",
            _ => {}
        }
        let parameters = [
            ("lat_0", latitude),
            (if azimuth.is_some() { "lonc" } else { "lon_0" }, longitude),
            ("lat_1", parallels[0]),
            ("lat_2", parallels[1]),
            ("lat_ts", true_scale),
            ("alpha", azimuth),
            ("gamma", skew),
            ("k_0", scale.filter(|_| true_scale.is_none())),
            ("x_0", given.easting),
            ("y_0", given.northing),
        ];
        let words = parameters.into_iter().filter_map(|(key, value)| Some(format!(" +{key}={}", value?)));
        format!("+proj={name}{}", String::from_iter(words))
    }
}

/// In degrees and metres.
#[derive(Clone, Copy, Default)]
pub(crate) struct Parameters {
    pub latitude: Option<f64>,
    pub longitude: Option<f64>,
    pub parallels: [Option<f64>; 2],
    pub scale: Option<f64>,
    pub azimuth: Option<f64>,
    pub skew: Option<f64>,
    pub easting: Option<f64>,
    pub northing: Option<f64>,
}
