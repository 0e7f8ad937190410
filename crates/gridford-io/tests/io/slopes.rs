//! Tables of slopes against speeds or costs.

use gridford_io::internal::read_slopes;

use crate::support::said_of_file;

/// What it holds, with its first row and its last; or the error.
fn table(text: &str) -> String {
    said_of_file(text, |path| match read_slopes(path, None) {
        Ok((table, _)) => {
            format!("{:?} {:.3?} {:.3?}", table.holds, table.rows[0], table.rows.last().unwrap())
        }
        Err(error) => error.to_string(),
    })
}

#[test]
fn a_unit_is_in_the_name_of_its_column_or_after_its_numbers() {
    for text in [
        "slope (%),speed (km/h)\n-100,3.6\n50,1.8\n",
        "Walking speed in km per h;Note;Grade_percent\n1,8;up;50\n3,6;down;-100\n3,6;again;-100\n",
        "gradient (rise/run)\tvelocity_ms\n-1\t1\n0.5\t0.5\n",
        "Our mule\nslope,speed\n-100%,1 m/s\n50%,0.5 m/s\n",
        "slope angle [°],speed_mps\n-45,1\n26.565,0.5\n",
    ] {
        assert_eq!(table(text), "MetresPerSecond (-1.000, 1.000) (0.500, 0.500)", "{text}");
    }
    assert_eq!(table("slope %,pace (min/km)\n-10,10\n10,inf\n"), "Seconds (-0.100, 0.600) (0.100, inf)");
    assert_eq!(table("slope %,cost\n-10,0\n10,2\n"), "Cost (-0.100, 0.000) (0.100, 2.000)");
    assert!(table("slope %,energy (J/kg/m)\n-10,1\n10,5\n").starts_with("JoulesPerKilogram"));
}

#[test]
fn a_table_that_is_in_doubt_is_refused() {
    for (text, words) in [
        ("-10,3\n10,2\n", "needs a header"),
        ("slope (%),cost\n", "needs a header"),
        ("slope,cost\n-10,3\n10,2\n", "line 1: the column 'slope' has no unit; name it slope (deg), "),
        ("slope,cost\n-10%,3\n10,2\n", "the column 'slope' has no unit"),
        ("slope (%),speed\n-10,3\n10,2\n", "the column 'speed' has no unit"),
        ("slope (%),cost (kcal/km)\n-10,3\n10,2\n", "has no unit that is known"),
        ("slope (%),cost,speed (m/s)\n-10,3,1\n10,2,1\n", "do not show which one column"),
        ("slope (deg),cost\n-10,3\n10%,2\n", "line 3: '10%' is not in the unit of its column"),
        ("slope (deg),cost\n-10,3\n100,2\n", "an angle must be from -90 to 90"),
        ("slope (%),cost\n0,3\n10,2\n", "no row says what it is to go downhill"),
        ("slope (%),cost\n-5,3\n10,2\n-5,4\n", "line 4: the slope '-5' has another cost on line 2"),
        ("slope (%),cost\n-5,3\n10,\n", "with inf for a barrier"),
        ("slope (%),speed (m/s)\n-5,-3\n10,1\n", "with 0 for a barrier"),
    ] {
        assert!(table(text).contains(words), "{text}: {}", table(text));
    }
}
