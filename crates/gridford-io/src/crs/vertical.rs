//! Vertical systems: the zero from which a grid's values count, their unit, and whether they count downwards.

use std::ops::RangeInclusive;

use crate::units::{FOOT, US_FOOT};
use crate::words::{printable, simplified};

/// Runs of EPSG codes. All here are as of version 11 of its database.
type Codes = [RangeInclusive<u32>];

const IN_FEET: [u32; 9] = [5614, 5754, 6130, 6131, 6132, 8050, 8051, 8228, 8897];
const IN_US_FEET: [u32; 6] = [5702, 6358, 6359, 6360, 8052, 8053];
#[rustfmt::skip]
const DEPTHS: &Codes = &[
    5336..=5336, 5612..=5612, 5614..=5614, 5706..=5706, 5715..=5715, 5734..=5734, 5739..=5739, 5789..=5789,
    5831..=5831, 5861..=5867, 5873..=5873, 6357..=6359, 7976..=7976, 8051..=8051, 8053..=8053, 8358..=8358,
    8378..=8378, 8897..=8897, 9287..=9288, 9672..=9672, 10150..=10151, 10349..=10349, 10364..=10364,
    10370..=10379, 10547..=10552, 10649..=10650, 10678..=10678,
];
/// GeoTIFF 1.0 names an ellipsoid or a datum where a system belongs, and those have no unit.
const WITHOUT_UNIT: RangeInclusive<u32> = 5001..=5106;

/// The datums that tide tables name. Each has its spellings, of which the first is shown, and the codes of itself
/// and of the vertical and compound systems on it.
#[rustfmt::skip]
const DATUMS: &[(&[&str], &Codes)] = &[
    (&["MSL", "mean sea level", "LMSL", "local mean sea level", "AMSL"],
        &[5100..=5100, 5714..=5715, 8050..=8053, 9288..=9288, 10150..=10150]),
    (&["MTL", "mean tide level"], &[]),
    (&["LAT", "lowest astronomical tide"], &[1080..=1080, 5861..=5861, 9287..=9287]),
    (&["chart datum", "CD", "ACD", "admiralty chart datum"], &[9672..=9672, 10151..=10151]),
    (&["LLWLT", "lower low water large tide"], &[5862..=5862]),
    (&["ISLW", "Indian spring low water"], &[5863..=5863]),
    (&["MLLWS", "mean lower low water spring tides", "mean lower low water springs"], &[5864..=5864]),
    (&["MLWS", "mean low water spring tides", "mean low water springs"], &[5865..=5865]),
    (&["MLLW", "mean lower low water"], &[1089..=1089, 5866..=5866]),
    (&["MLW", "mean low water"], &[5867..=5867]),
    (&["MHW", "mean high water"], &[5868..=5868]),
    (&["MHHW", "mean higher high water"], &[5869..=5869]),
    (&["MHWS", "mean high water spring tides", "mean high water springs"], &[5870..=5870]),
    (&["HHWLT", "higher high water large tide"], &[5871..=5871]),
    (&["HAT", "highest astronomical tide"], &[5872..=5872]),
    (&["NAVD88", "NAVD", "NAVD 1988", "North American Vertical Datum 1988"],
        &[5103..=5103, 5498..=5500, 5703..=5703, 6349..=6349, 6357..=6358, 6360..=6360, 8228..=8228, 8700..=8815]),
    (&["NGVD29", "NGVD", "NGVD 1929", "National Geodetic Vertical Datum 1929"],
        &[5102..=5102, 5702..=5702, 6359..=6359, 7406..=7407, 7968..=7968]),
    (&["IGLD85", "IGLD", "IGLD 1985", "International Great Lakes Datum 1985"], &[5609..=5609]),
    (&["CGVD28", "Canadian Geodetic Vertical Datum 1928"], &[5713..=5713]),
    (&["CGVD2013", "Canadian Geodetic Vertical Datum 2013"], &[6647..=6647, 6649..=6665]),
    (&["ODN", "Ordnance Datum Newlyn", "Newlyn"], &[5101..=5101, 5701..=5701, 7405..=7405]),
    (&["NAP", "Normaal Amsterdams Peil"], &[5709..=5709, 7408..=7408, 7415..=7415]),
    (&["TAW", "Ostend", "Oostende"], &[5710..=5710, 6190..=6190, 8370..=8370]),
    (&["NHN", "Normalhöhennull", "DHHN92", "DHHN2016", "Deutsches Haupthoehennetz 1992", "Deutsches Haupthoehennetz 2016"],
        &[5554..=5556, 5783..=5783, 5832..=5835, 7837..=7837]),
    (&["DVR90", "Dansk Vertikal Reference 1990"], &[4097..=4100, 5799..=5799, 7416..=7420]),
    (&["NN2000", "Norway Normal Null 2000"], &[5941..=5942, 5945..=5976]),
    (&["IGN69", "NGF-IGN69", "Nivellement General de la France - IGN69"], &[5698..=5698, 5720..=5720]),
    (&["AHD", "Australian Height Datum"], &[5711..=5711]),
    (&["NZVD2016", "New Zealand Vertical Datum 2016"], &[7839..=7839]),
    (&["EGM96", "EGM96 geoid"], &[5773..=5773]),
    (&["EGM2008", "EGM2008 geoid"], &[3855..=3855, 6871..=6871, 6893..=6893]),
    (&["WGS 84 ellipsoid"], &[4979..=4979, 5030..=5030]),
];

/// What a coordinate system says of a grid's values.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Vertical {
    pub datum: Option<String>,
    /// The metres in its unit.
    pub unit: Option<f64>,
    pub points_down: bool,
}

impl Vertical {
    /// The system with this EPSG code. `name` is any that its file gives it.
    pub fn with_code(code: u32, name: Option<&str>) -> Self {
        let unit = match code {
            _ if IN_FEET.contains(&code) => Some(FOOT),
            _ if IN_US_FEET.contains(&code) => Some(US_FOOT),
            _ => (!WITHOUT_UNIT.contains(&code)).then_some(1.0),
        };
        Self { datum: Some(datum_of(code, name)), unit, points_down: holds(DEPTHS, code) }
    }

    /// A system that has only a name, such as `Harbour depth`.
    pub fn named(name: &str) -> Self {
        Self { datum: datum_named(name), unit: None, points_down: words(name).any(is_depth) }
    }
}

fn holds(codes: &Codes, code: u32) -> bool {
    codes.iter().any(|run| run.contains(&code))
}

/// The datum of a vertical or compound system, by its code, or else by the `name` that its file gives it.
pub(super) fn datum_of(code: u32, name: Option<&str>) -> String {
    let known = DATUMS.iter().find(|datum| holds(datum.1, code)).map(|datum| datum.0[0].to_owned());
    known.or_else(|| datum_named(name?)).unwrap_or_else(|| format!("EPSG:{code}"))
}

/// The datum in a name such as `NAVD88 height (ftUS)` or `Mean_Sea_Level`, in its usual spelling.
pub(super) fn datum_named(name: &str) -> Option<String> {
    let name = name.split('(').next().unwrap_or(name);
    let mut own = Vec::from_iter(words(name));
    own.pop_if(|last| is_depth(last) || simplified(last).starts_with("height"));
    let key = letters_of(&own.join(" "));
    if ["", "unknown", "unnamed", "unspecified", "userdefined"].contains(&&*key) {
        return None;
    }
    Some(known_datum(&key).map_or_else(|| printable(&own.join(" ")), str::to_owned))
}

fn known_datum(letters: &str) -> Option<&'static str> {
    Some(DATUMS.iter().find(|datum| datum.0.iter().any(|spelling| letters_of(spelling) == letters))?.0[0])
}

/// The well-known datum with which a text begins, as in `Chart Datum at Liverpool`.
pub(crate) fn datum_opening(text: &str) -> Option<&'static str> {
    /// That of the longest name.
    const MOST_WORDS: usize = 7;

    let words =
        Vec::from_iter(words(text).skip_while(|word| word.eq_ignore_ascii_case("the")).take(MOST_WORDS));
    (1..=words.len()).rev().find_map(|count| known_datum(&letters_of(&words[..count].join(" "))))
}

/// Whether two names are those of one vertical datum, as `MSL` and `mean sea level` are.
///
/// Chart datum is not taken for the tide that it follows, since that differs from one country to the next.
pub fn same_datum(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|name| letters_of(datum_named(name).as_deref().unwrap_or(name)));
    a == b
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split([' ', '_']).filter(|word| !word.is_empty())
}

fn is_depth(word: &str) -> bool {
    matches!(&*simplified(word), "depth" | "depths")
}

/// Some write "Datum of 1988", and some "Datum 1988".
fn letters_of(name: &str) -> String {
    words(name).map(simplified).filter(|word| word != "of").collect()
}

#[test]
fn a_datum_is_known_by_its_usual_spellings() {
    let spellings = [
        ["MSL", "Mean_Sea_Level", "MSL depth (ft)"],
        ["mllw", "Mean Lower Low Water", "mean lower-low water (MLLW)"],
        ["MLW", "Mean Low Water", "M.L.W."],
        ["NAVD", "NAVD 88", "North American Vertical Datum of 1988"],
        ["LAT", "Lowest Astronomical Tide", "LAT depth"],
        ["CD", "Chart Datum", "chart_datum"],
        ["Harbour datum", "HARBOUR DATUM", "Harbour_Datum_height"],
    ];
    for (row, ours) in spellings.iter().enumerate() {
        for (other_row, theirs) in spellings.iter().enumerate() {
            for (a, b) in ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b))) {
                assert_eq!(same_datum(a, b), row == other_row, "{a} and {b}");
            }
        }
    }
}
