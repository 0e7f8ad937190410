//! Links as a table of pairs, which may have the columns `cost` and `one_way` too.

use gridford::Link;

use super::pair::Pair;
use super::table;
use crate::formats::text::{Line, NumberReader, RESAVE_ADVICE, Record};
use crate::prelude::*;
use crate::tables::table::{Table, key, number_in};

const YES: [&str; 6] = ["true", "yes", "1", "1.0", "t", "y"];
const NO: [&str; 7] = ["false", "no", "0", "0.0", "f", "n", ""];

/// Names under which a link's terms might be given, and would be passed over.
const LIKE_COST: [&str; 9] =
    ["costs", "price", "weight", "time", "seconds", "minutes", "duration", "jumps", "fare"];
const LIKE_ONE_WAY: [&str; 6] = ["twoway", "bothways", "directed", "direction", "bidirectional", "isoneway"];

/// The links, and any notes.
pub(super) fn read(text: &str, raster: &Raster) -> Result<(Vec<Link>, Vec<Message>)> {
    let table = table::parse(text)?;
    if table.header.is_none() && table.rows.is_empty() {
        bail!("the file holds no links; write each on a line, as from_row,from_col,to_row,to_col");
    }
    let (pairs, mut notes) = table::pairs_in(&table, raster, "link")?;
    let (cost, one_way) = (column(&table, "cost", &LIKE_COST)?, column(&table, "one_way", &LIKE_ONE_WAY)?);
    let (mut numbers, mut links) = (table.numbers(), soft::with_capacity(pairs.len()));
    for (row, pair) in table.rows.iter().zip(&pairs) {
        let mut link = between(pair, row, raster)?;
        if let Some(field) = cost.map(|at| row.get(at)).filter(|field| !field.text.is_empty()) {
            link = link.cost(cost_in(field, &mut numbers)?);
        }
        links.push(link.one_way(one_way.map_or(Ok(false), |at| is_yes(row.get(at)))?));
    }
    notes.extend(numbers.finish_beyond_doubt(RESAVE_ADVICE)?);
    notes.dedup();
    Ok((links, notes))
}

/// That of this `name`. Without one, a column of a `like` name is refused, since the default would overrule it.
fn column(table: &Table, name: &str, like: &[&str]) -> Result<Option<usize>> {
    let Some(header) = &table.header else { return Ok(None) };
    let called = |names: &[&str]| header.columns(|it| names.contains(&&*key(it)));
    match (&called(&[&simplified(name)])[..], called(like).first()) {
        (&[only], _) => Ok(Some(only)),
        ([], None) => Ok(None),
        ([], Some(&at)) => {
            let cause = format!("it has a column {}, but none called {name}", header.get(at).quoted());
            bail_at!(header.line, "{cause}; rename that, or add {name}")
        }
        _ => bail_at!(header.line, "it has several columns called {name}; keep one"),
    }
}

fn between(pair: &Pair, row: &Record, raster: &Raster) -> Result<Link> {
    let [from, to] = [&pair.start, &pair.goal].map(|end| {
        raster.cell_of(end).ok_or_else(|| row.line.fault(format!("the link's end {end} is outside the grid")))
    });
    Ok(Link::new(from?, to?))
}

fn cost_in<'a>(field: Line<'a>, numbers: &mut NumberReader<'a>) -> Result<f64> {
    let cost = number_in(field, "the cost", false, numbers)?;
    if cost < 0.0 { Err(field.must_be("the cost", "0 or more")) } else { Ok(cost) }
}

fn is_yes(field: Line) -> Result<bool> {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(field.text));
    match (is_among(&YES), is_among(&NO)) {
        (false, false) => Err(field.must_be("one_way", "true or false")),
        (is_yes, _) => Ok(is_yes),
    }
}
