//! `--pairs`: many journeys on one grid, a line for each.

use std::path::Path;
use std::time::{Duration, Instant};

use gridford::{Error, Places, Prepared};
use gridford_io::internal::report::{Story, Voyages};
use gridford_io::internal::{Failure, QuerySettings, Scene, check_snaps, printable, snap_in_words};
use gridford_io::read_pairs;

use crate::report::number::{counted, grouped};
use crate::report::{Manner, json, words};
use crate::status::{Outcome, Status};
use crate::{progress, terminal};

/// Journeys are solved at most this many at a time, so that their routes never fill the memory.
pub const LARGEST_BATCH: usize = 512;

/// The first batch has this many for each core, which keeps all busy for most of it.
const FIRST_PER_CORE: usize = 8;

/// Lines are printed when their batch ends, or when they have come to so many bytes.
const MOST_UNPRINTED: usize = 1 << 16;

/// Batches grow while they take less than this, so that lines appear early and the count moves.
const BRISK: Duration = Duration::from_millis(500);

pub fn answer(
    path: &Path,
    scene: &Scene,
    rule: &Prepared,
    avoid: &Places,
    manner: Manner,
    asking: QuerySettings,
) -> Outcome {
    let pairs = read_pairs(path, &scene.raster)?;
    pairs.messages.iter().map(gridford_io::internal::with_flags).for_each(|note| terminal::note(&note));
    let file = printable(&path.to_string_lossy());

    let mut voyages = Voyages::new(scene, avoid, asking.max);
    if let Some(assumptions) = voyages.assumptions().filter(|_| !manner.json) {
        terminal::print_plain(&(assumptions + "\n"))?;
    }

    let mut status = Status::Answer;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (all, mut first, mut size) = (pairs.journeys.len(), 0, LARGEST_BATCH.min(FIRST_PER_CORE * cores));
    let mut largest = LARGEST_BATCH;
    while first < all && !terminal::is_closed() {
        let (batch, began) = (&pairs.journeys[first..all.min(first + size)], Instant::now());
        progress::share(
            first as f64 / all as f64,
            &format!("{} of {}", grouped(first), counted(all, "journey")),
        );
        let queries = Vec::from_iter(
            batch.iter().map(|pair| asking.query(pair.start.clone().into()).to(pair.goal.clone())),
        );
        let answers = rule.solve_all(&queries);
        if batch.len() > 1 && answers.iter().any(|answer| matches!(answer, Err(Error::OutOfMemory { .. }))) {
            // Fewer routes are then held at a time.
            (size, largest) = (batch.len() / 2, batch.len() / 2);
            continue;
        }
        let mut lines = String::new();
        for (index, answer) in (first..).zip(answers) {
            let answer = match answer {
                Ok(answer) => check_snaps(&answer.snaps, &scene.raster).map(|()| answer),
                Err(error @ (Error::Unusable { .. } | Error::Unproven(_))) => Err(Failure::of_pair(error)),
                Err(error) => return Err(scene.failure(error)),
            };
            let line = match answer {
                Ok(answer) => {
                    voyages.check(&answer)?;
                    for snap in &answer.snaps {
                        let moved = snap_in_words(snap, &scene.raster);
                        terminal::note(&format!("{file}, journey {index}: the {} {moved}", snap.role));
                    }
                    status = status.max(Status::of(&answer));
                    let voyage = voyages.of(&answer, &mut |notice| {
                        terminal::notice(notice.about(&format!("{file}, journey {index}")));
                    });
                    let manner =
                        &Manner { story: Story { voyage: voyage.as_ref(), ..manner.story }, ..manner };
                    if manner.json {
                        json::answer(manner, &answer, Some(index))
                    } else {
                        words::pair(manner, &answer, index)
                    }
                }
                Err(failure) => {
                    terminal::error(&format!("{file}, journey {index}: {}", failure.message));
                    status = status.max(Status::of_failure(&failure));
                    if manner.json {
                        json::failed_pair(&manner, index, failure.message)
                    } else {
                        format!("{index}: No answer.\n")
                    }
                }
            };
            if lines.len() + line.len() <= MOST_UNPRINTED {
                lines += &line;
            } else {
                [std::mem::take(&mut lines), line].iter().try_for_each(|text| terminal::print_plain(text))?;
            }
        }
        terminal::print_plain(&lines)?;
        first += batch.len();
        if began.elapsed() < BRISK {
            size = largest.min(2 * size);
        }
    }
    voyages.finish(&mut terminal::notice);
    Ok(status)
}
