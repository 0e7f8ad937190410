//! Positions as charts and passage plans write them, such as `48°42.845'N 11°43.088'W`.

/// The longitude and the latitude. Each ends in the letter of its hemisphere, so they may stand in either order.
pub(super) fn parse(text: &str) -> Option<[f64; 2]> {
    let mut found = [None; 2];
    for part in text.trim_end().split_inclusive(['N', 'S', 'E', 'W']) {
        let (angle, letter) = part.split_at_checked(part.len() - 1)?;
        let (axis, sign, most, digits) = match letter {
            "E" => (0, 1.0, 180.0, 3),
            "W" => (0, -1.0, 180.0, 3),
            "N" => (1, 1.0, 90.0, 2),
            "S" => (1, -1.0, 90.0, 2),
            _ => return None,
        };
        let angle = if found == [None; 2] { angle } else { angle.trim_start().trim_start_matches(',') };
        // More digits are degrees and minutes run together, as in `0045.5N`.
        (angle.trim_start().bytes().take_while(u8::is_ascii_digit).count() <= digits).then_some(())?;
        let degrees = degrees_in(angle).filter(|&degrees| degrees <= most)?;
        // To a centimetre, so that messages show no binary fractions.
        if found[axis].replace(sign * (degrees * 1e7).round() / 1e7 + 0.0).is_some() {
            return None;
        }
    }
    Some([found[0]?, found[1]?])
}

/// Degrees, and then any minutes and seconds. Only the last may have decimals.
fn degrees_in(angle: &str) -> Option<f64> {
    const SIGNS: [&[char]; 3] = [&['°', 'º'], &['\'', '′', '’'], &['"', '″', '”']];
    let (mut rest, mut degrees) = (angle.trim_start(), 0.0);
    for (signs, parts) in SIGNS.into_iter().zip([1.0, 60.0, 3600.0]) {
        let end = rest.find(|symbol: char| !symbol.is_ascii_digit() && symbol != '.').unwrap_or(rest.len());
        let (digits, after) = rest.split_at(end);
        degrees += digits.parse().ok().filter(|&number: &f64| parts == 1.0 || number < 60.0)? / parts;
        rest = after.strip_prefix(signs).unwrap_or(after).trim_start();
        if rest.is_empty() {
            return Some(degrees);
        } else if digits.contains('.') {
            return None;
        }
    }
    None
}
