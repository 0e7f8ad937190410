//! Numbers as people read them.

/// Outside this range, a number is shorter with an exponent.
const WITHOUT_EXPONENT: std::ops::Range<f64> = 1e-5..1e16;

/// A longer number that `f32` holds exactly was hardly typed that way.
const LONGEST_TYPED: usize = 12;

/// The shortest text for a cell's value. One that came from an `f32` shows as 0.7, not 0.699999988079071.
pub fn plain(value: f64) -> String {
    let narrow = value as f32;
    let is_narrow = f64::from(narrow) == value;
    if value != 0.0 && !WITHOUT_EXPONENT.contains(&value.abs()) {
        if is_narrow { format!("{narrow:e}") } else { format!("{value:e}") }
    } else if is_narrow && value.fract() != 0.0 && value.to_string().len() > LONGEST_TYPED {
        narrow.to_string()
    } else {
        value.to_string()
    }
}

/// A computed value, to three decimals, or to four figures if it is small.
pub fn rounded(value: f64) -> String {
    let text = if value.abs() < 1.0 { format!("{value:.3e}") } else { format!("{value:.3}") };
    plain(text.parse().unwrap_or(value))
}

/// "42.5 s", "3 min 20 s", "26 h 5 min"
pub fn duration(seconds: f64) -> String {
    const LONGEST_IN_HOURS: f64 = 1e12;
    let (whole, minutes) = (seconds.round() as usize, (seconds / 60.0).round() as usize);
    match whole {
        60..3600 => format!("{} min {} s", whole / 60, whole % 60),
        3600.. if seconds < LONGEST_IN_HOURS => format!("{} h {} min", grouped(minutes / 60), minutes % 60),
        _ => format!("{} s", rounded(seconds)),
    }
}

/// "1,234,567"
pub fn grouped(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// "1 jump", "2 jumps"
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_shows_as_its_file_would_show_it() {
        let values = [0.7_f32.into(), 0.1 + 0.2, 2147483648.0, 1048576.125, f32::MIN.into(), f64::INFINITY];
        let texts = ["0.7", "0.30000000000000004", "2147483648", "1048576.125", "-3.4028235e38", "inf"];
        assert_eq!(values.map(plain), texts);
    }

    #[test]
    fn a_duration_shows_its_two_largest_units() {
        let texts = ["42.5 s", "1 min 0 s", "59 min 59 s", "1 h 0 min", "2 h 0 min", "1e30 s"];
        assert_eq!([42.5, 59.7, 3599.4, 3599.6, 7190.0, 1e30].map(duration), texts);
    }

    #[test]
    fn a_computed_value_keeps_its_leading_figures() {
        assert_eq!(
            [2.0_f64.sqrt(), 13.0, 0.000123456, 2e9 + 0.5].map(rounded),
            ["1.414", "13", "0.0001235", "2000000000.5"]
        );
    }
}
