//! Moving AI scenarios. A line holds a bucket, a map's name, width and height, two cells as x and y, and a length.

use gridford::Place;

use super::pair::{Pair, whole};
use crate::formats::text::{Commas, Line, NumberReader, Separator, is_numeric, left_out_note, lines};
use crate::prelude::*;

/// The whole numbers between the map's name and the length.
const WHOLES: [&str; 6] =
    ["the width", "the height", "the start's x", "the start's y", "the goal's x", "the goal's y"];

/// With a name of one word.
const WORDS: usize = WHOLES.len() + 3;

/// A table of pairs may have as many columns, so only a version shows a scenario that commas split.
pub(super) fn is_one(text: &str) -> bool {
    let first = lines(text).find(|line| is_version(line) || !(line.is_comment() || is_title(line)));
    first.is_some_and(|first| is_version(&first) || is_journey(&first))
}

/// A spreadsheet may have saved them with another separator, or in quotes.
fn words(line: Line<'_>) -> Vec<&str> {
    let mut words = Vec::with_capacity(WORDS);
    words.extend(Separator::Space.filled(line));
    if words.len() < WORDS && line.words().nth(WORDS - 1).is_none() {
        words = Separator::of(&line).filled(line).collect();
    }
    words
}

fn tokens<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> {
    line.text.split([' ', '\t', ',', ';', '"']).filter(|token| !token.is_empty())
}

fn is_version(line: &Line) -> bool {
    let mut tokens = tokens(line);
    tokens.next().is_some_and(|key| key.eq_ignore_ascii_case("version"))
        && tokens.next().is_some_and(is_numeric)
        && tokens.next().is_none()
}

/// With three numbers, it may be what is left of a journey.
fn is_title(line: &Line) -> bool {
    tokens(line).filter(|token| is_numeric(token)).nth(2).is_none()
}

fn is_journey(line: &Line) -> bool {
    let numeric = Vec::from_iter(Separator::Space.filled(*line).map(is_numeric));
    numeric.len() >= WORDS
        && numeric[0]
        && numeric.iter().rev().take(WHOLES.len() + 1).all(|&is| is)
        && numeric.contains(&false)
}

/// The journeys, and any notes.
pub(super) fn read(text: &str, raster: &Raster) -> Result<(Vec<Pair>, Vec<Message>)> {
    let (mut journeys, mut skipped, mut first_map) = (Vec::new(), Vec::new(), None);
    let mut numbers = NumberReader::new(&[], Commas::DecimalIfProven);
    for line in lines(text).filter(|line| !line.is_filler() && !is_version(line)) {
        if line.is_comment() || (journeys.is_empty() && is_title(&line)) {
            skipped.soft_push(line);
            continue;
        }
        let (map, journey) = journey(line, raster, &mut numbers)?;
        let first = first_map.get_or_insert_with(|| map.clone());
        if *first != map {
            let (map, first) = (quoted(&map), quoted(first));
            let cause = format!("this journey is for the map {map}, but those above are for {first}");
            return Err(line.fault(cause).with_advice("give each map a scenario of its own"));
        }
        journeys.soft_push(journey);
    }
    Ok((journeys, left_out_note(&skipped).into_iter().chain(numbers.finish()?).collect()))
}

/// With the name of its map.
fn journey<'a>(line: Line<'a>, raster: &Raster, numbers: &mut NumberReader<'a>) -> Result<(String, Pair)> {
    // The numbers are counted from the end, since the map's name may hold spaces.
    let words = words(line);
    let Some(([_bucket, map @ ..], [wholes @ .., length])) =
        words.split_last_chunk::<7>().filter(|_| words.len() >= WORDS)
    else {
        let names = "bucket, map, width, height, start x and y, goal x and y, and length";
        let found = counted(words.len(), "value");
        bail_at!(line, "this line has {found}, but a scenario has {WORDS}: {names}");
    };
    let [width, height, start_x, start_y, goal_x, goal_y] =
        std::array::from_fn(|at| whole(line.part(wholes[at]), WHOLES[at], numbers));
    let (width, height, start, goal) = (width?, height?, [start_x?, start_y?], [goal_x?, goal_y?]);
    let (grid, cols, rows) = (&raster.name, raster.grid.cols() as i64, raster.grid.rows() as i64);
    if (width, height) != (cols, rows) {
        let [said, found] = [(width, height), (cols, rows)].map(|(x, y)| format!("{x} wide and {y} high"));
        bail_at!(line, "this journey is for a map {said}, but {grid} is {found}");
    }
    if !is_numeric(length) {
        return Err(line.part(length).must_be("the length", "a number"));
    }
    let published =
        Some(numbers.read(line.part(length))?).filter(|length| (0.0..f64::INFINITY).contains(length));
    let [start, goal] = [start, goal].map(|[x, y]| Place::At(y, x));
    Ok((map.join(" "), Pair { start, goal, name: None, published }))
}
