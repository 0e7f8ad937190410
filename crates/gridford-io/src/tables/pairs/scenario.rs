//! Moving AI scenarios. A line holds a bucket, a map's name, width and height, two cells as x and y, and a length.

use gridford::Place;
use gridford::internal::soft::Grow;

use super::{Pair, Pairs, whole};
use crate::error::ParseError;
use crate::formats::text::{Commas, Line, NumberReader, is_numeric};
use crate::raster::Raster;
use crate::tables::table::{comments_and_content, left_out_note};
use crate::words::{counted, quoted};

/// The whole numbers between the map's name and the length.
const WHOLES: [&str; 6] =
    ["the width", "the height", "the start's x", "the start's y", "the goal's x", "the goal's y"];

/// With a name of one word.
const WORDS: usize = WHOLES.len() + 3;

pub(super) fn is_one(text: &str) -> bool {
    let (_, content) = comments_and_content(text);
    let first = content.iter().find(|line| line.words().any(|word| is_numeric(word.text)));
    first.is_some_and(|first| is_version(first) || is_journey(first))
}

fn is_version(line: &Line) -> bool {
    let words = Vec::from_iter(line.words().take(3).map(|word| word.text));
    matches!(words[..], [key, number] if key.eq_ignore_ascii_case("version") && is_numeric(number))
}

fn is_journey(line: &Line) -> bool {
    let numeric = Vec::from_iter(line.words().map(|word| is_numeric(word.text)));
    numeric.len() >= WORDS
        && numeric[0]
        && numeric.iter().rev().take(WHOLES.len() + 1).all(|&is| is)
        && numeric.contains(&false)
}

pub(super) fn read(text: &str, raster: &Raster) -> Result<Pairs, ParseError> {
    let (mut skipped, content) = comments_and_content(text);
    let (title, body) =
        content.split_at(content.iter().take_while(|line| !is_version(line) && !is_journey(line)).count());
    skipped.extend(title);
    let mut notes = Vec::from_iter(left_out_note(&skipped));
    let mut numbers = NumberReader::new(&[], Commas::DecimalIfProven);
    let (mut journeys, mut first_map) = (Vec::new(), None);
    for line in body.iter().filter(|line| !is_version(line)) {
        let words = Vec::from_iter(line.words());
        if words.len() < WORDS {
            return Err(line.fault(format!(
                "this line has {}, but a scenario has {WORDS}: bucket, map, width, height, start x and y, \
                 goal x and y, and length",
                counted(words.len(), "value")
            )));
        }
        // The numbers are counted from the end, since the map's name may hold spaces.
        let (name, tail) = words[1..].split_at(words.len() - WORDS + 1);
        journeys.soft_push(journey(tail, raster, &mut numbers)?);
        let name = Vec::from_iter(name.iter().map(|word| word.text)).join(" ");
        let first = first_map.get_or_insert_with(|| name.clone());
        if *first != name {
            return Err(line.fault(format!(
                "this journey is for the map {}, but those above are for {}; give each map a scenario of its own",
                quoted(&name),
                quoted(first)
            )));
        }
    }
    notes.extend(numbers.finish()?);
    Ok(Pairs { journeys, notes, messages: Vec::new() })
}

fn journey<'a>(
    words: &[Line<'a>],
    raster: &Raster,
    numbers: &mut NumberReader<'a>,
) -> Result<Pair, ParseError> {
    let mut values = [0; WHOLES.len()];
    for (index, what) in WHOLES.into_iter().enumerate() {
        values[index] = whole(words[index], what, numbers)?;
    }
    let [width, height, start_x, start_y, goal_x, goal_y] = values;
    let (cols, rows) = (raster.grid.cols(), raster.grid.rows());
    if (width, height) != (cols as i64, rows as i64) {
        return Err(words[0].fault(format!(
            "this journey is for a map {width} wide and {height} high, but {} is {cols} wide and {rows} high",
            raster.name
        )));
    }
    let length = words[WHOLES.len()];
    if !is_numeric(length.text) {
        return Err(length.fault(format!("the length must be a number, not {}", quoted(length.text))));
    }
    let published = Some(numbers.read(length)?).filter(|length| (0.0..f64::INFINITY).contains(length));
    Ok(Pair { start: Place::At(start_y, start_x), goal: Place::At(goal_y, goal_x), published })
}
