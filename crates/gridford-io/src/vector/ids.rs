//! The column by which features go where none has a name, such as `core_id`.
//!
//! Numbered by their order, they would be taken for the features that have those numbers in that column.

use std::collections::HashSet;
use std::sync::Arc;

use crate::encoding::UNDECODED;
use crate::prelude::*;

/// Each is kept for every feature.
const MOST_COLUMNS: usize = 4;
const LONGEST_ID: usize = 40;

/// A GIS adds these to every layer, so any that the user made is better.
const AUTOMATIC: [&str; 4] = ["fid", "ogc_fid", "objectid", "oid"];

/// The columns that may tell features apart, each with its value for every feature so far.
#[derive(Default)]
pub(super) struct IdColumns(Vec<(Arc<str>, Vec<String>)>);

impl IdColumns {
    /// An attribute of the feature at this `index` of its file. One that is left out, or empty, rules its column out.
    pub fn add(&mut self, index: usize, column: &str, value: impl FnOnce() -> String) {
        if index == 0 && self.0.len() < MOST_COLUMNS && is_an_id(column) {
            self.0.push((column.into(), Vec::new()));
        }
        let Some((_, values)) = self.0.iter_mut().find(|it| &*it.0 == column && it.1.len() == index) else {
            return;
        };
        let value = value();
        if (1..=LONGEST_ID).contains(&value.len()) && !value.contains(UNDECODED) {
            soft::expect(value.len() + size_of::<String>());
            values.soft_push(value);
        }
    }

    /// The first that has a different value for each of `count` features, unless the one that they are `chosen_by` has.
    pub fn best(&self, count: usize, chosen_by: Option<&str>) -> Option<&(Arc<str>, Vec<String>)> {
        let complete = self.0.iter().filter(|(_, values)| {
            soft::expect(3 * size_of_val(&values[..]));
            HashSet::<&String>::from_iter(values).len() == count
        });
        complete.min_by_key(|(column, _)| {
            (!chosen_by.is_some_and(|it| it.eq_ignore_ascii_case(column)), is_automatic(column))
        })
    }
}

fn is_automatic(column: &str) -> bool {
    AUTOMATIC.iter().any(|it| it.eq_ignore_ascii_case(column))
}

/// As in `core_id`, `Site ID` and `patchId`, but not `grid` or `VALID`.
fn is_an_id(column: &str) -> bool {
    match column.as_bytes() {
        [.., b'_' | b' ' | b'-' | b'.', b'i' | b'I', b'd' | b'D'] | [.., b'a'..=b'z', b'I', b'd' | b'D'] => {
            true
        }
        _ => is_automatic(column),
    }
}
