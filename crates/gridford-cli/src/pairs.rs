//! `--pairs`: many journeys on one grid, a line for each.

use std::path::Path;

use gridford::{Error, Place, Prepared, Query};
use gridford_io::front::{Failure, Scene, snap_in_words};
use gridford_io::{printable, read_pairs};

use crate::report::{Manner, json, words};
use crate::status::{Outcome, Status};
use crate::terminal;

/// Journeys are solved this many at a time, so that lines appear early and their routes never fill the memory.
const BATCH: usize = 512;

/// `query` makes the query for a start and a goal.
pub fn answer(
    path: &Path,
    scene: &Scene,
    rule: &Prepared,
    manner: &Manner,
    query: impl Fn(Place, Place) -> Query,
) -> Outcome {
    let pairs = read_pairs(path, &scene.raster)?;
    pairs.notes.iter().for_each(|note| terminal::note(note));
    let file = printable(&path.to_string_lossy());

    let mut status = Status::Answer;
    for (batch, first) in pairs.journeys.chunks(BATCH).zip((0..).step_by(BATCH)) {
        let queries = Vec::from_iter(batch.iter().map(|pair| query(pair.start.clone(), pair.goal.clone())));
        let mut lines = String::new();
        for (index, answer) in (first..).zip(rule.solve_all(&queries)) {
            match answer {
                Ok(answer) => {
                    for snap in &answer.snaps {
                        let moved = snap_in_words(snap, &scene.raster);
                        terminal::note(&format!("{file}, journey {index}: the {} {moved}", snap.role));
                    }
                    status = status.max(Status::of(&answer));
                    lines += &if manner.json {
                        json::answer(manner, &answer, Some(index))
                    } else {
                        words::pair(manner, &answer, index)
                    };
                }
                Err(error @ (Error::Unusable { .. } | Error::Unproven(_))) => {
                    let failure = Failure::of_pair(error);
                    terminal::error(&format!("{file}, journey {index}: {}", failure.message));
                    status = status.max(Status::of_failure(&failure));
                    lines += &if manner.json {
                        json::failed_pair(manner, index, failure.message)
                    } else {
                        format!("{index}: No answer.\n")
                    };
                }
                Err(error) => return Err(scene.failure(error)),
            }
        }
        terminal::print_plain(&lines)?;
    }
    Ok(status)
}
