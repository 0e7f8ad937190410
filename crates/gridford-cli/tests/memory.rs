//! Under any cap on its memory, a job gives its answer or is refused. It never panics, aborts or leaves a file.
//!
//! Each job runs under caps a few megabytes apart, from the least at which the program starts to the first that is
//! enough. `GRIDFORD_MEMORY_STEP` sets another step, in kilobytes.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output};
use std::sync::LazyLock;

use tempfile::TempDir;

/// A million cells, so that four bytes for each outweigh the margin that is kept for small allocations.
const SIDE: usize = 1024;

/// In kilobytes, as `ulimit` has it.
const STEP: usize = 6000;

fn noise(row: usize, col: usize) -> u8 {
    let mixed = ((row * SIDE + col) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    1 + ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 56) as u8 % 200
}

/// One corridor, with walls of 0, that winds through every `pitch`-th row.
fn maze(pitch: usize) -> impl Fn(usize, usize) -> u8 {
    move |row, col| {
        let turn = if (row / pitch).is_multiple_of(2) { SIDE - 1 } else { 0 };
        u8::from(row.is_multiple_of(pitch) || col == turn)
    }
}

fn cells(value: impl Fn(usize, usize) -> u8) -> Vec<u8> {
    Vec::from_iter((0..SIDE * SIDE).map(|cell| value(cell / SIDE, cell % SIDE)))
}

fn pgm(value: impl Fn(usize, usize) -> u8) -> Vec<u8> {
    [format!("P5 {SIDE} {SIDE} 255\n").into_bytes(), cells(value)].concat()
}

fn text(value: impl Fn(usize, usize) -> u8, between: &str) -> String {
    let line = |row: &[u8]| Vec::from_iter(row.iter().map(u8::to_string)).join(between) + "\n";
    cells(value).chunks(SIDE).map(line).collect()
}

fn input(name: &str) -> Option<Vec<u8>> {
    let asc = format!("ncols {SIDE}\nnrows {SIDE}\nxllcorner 500000\nyllcorner 4000000\ncellsize 10\n");
    let pair = |number| format!("0,{number},1020,{}\n", 1000 - number);
    let tide = |minutes: usize| format!("{},{}\n", minutes * 60, (minutes % 720).abs_diff(360) as f64 / 1.2);
    Some(match name {
        "noise.pgm" => pgm(noise),
        "maze.pgm" => pgm(maze(2)),
        "halves.pgm" => pgm(|row, _| u8::from(row.abs_diff(SIDE / 2) > 3)),
        "islands.pgm" => pgm(|row, col| u8::from(noise(row, col) < 90 || row.min(col) % (SIDE - 1) == 0)),
        "starts.pgm" => pgm(|row, col| if (row + col) % 2 == 1 { noise(col, row) } else { 0 }),
        "hops.pgm" => pgm(|row, col| 1 + noise(row, col) % 3),
        "noise.csv" => text(noise, ".5,").into(),
        "maze.asc" => (asc + &text(maze(12), " ")).into(),
        "maze.txt" => text(maze(2), "").replace('0', "#").replace('1', ".").into(),
        "pairs.csv" => {
            ("from_row,from_col,to_row,to_col\n".to_owned() + &String::from_iter((0..3).map(pair))).into()
        }
        "points.csv" => ("row,col\n".to_owned() + &"5,7\n".repeat(50_000)).into(),
        "tides.csv" => {
            ("seconds,level (m)\n".to_owned() + &String::from_iter((0..1500).step_by(10).map(tide))).into()
        }
        "pool.csv" => "-5,-5\n-5,-5\n".into(),
        "gauge.csv" => {
            ("s,m\n".to_owned() + &String::from_iter((0..100_000).map(|it| format!("{it},1\n")))).into()
        }
        _ => return None,
    })
}

fn under(cap: &str, job: &str, folder: &Path) -> Output {
    let script = format!(r#"ulimit -c 0; ulimit -v {cap}; exec "$0" {job}"#);
    Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_gridford")])
        .current_dir(folder)
        .output()
        .unwrap()
}

/// With less, the system cannot load the program.
static LEAST_CAP: LazyLock<usize> = LazyLock::new(|| {
    let starts = |cap: &usize| under(&cap.to_string(), "jump --help", Path::new(".")).status.success();
    (1000..1_000_000).step_by(1000).find(starts).unwrap()
});

fn folder_for(job: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in job.split(' ').filter_map(|word| Some((word, input(word)?))) {
        fs::write(folder.path().join(name), content).unwrap();
    }
    folder
}

/// Returns the kilobytes that were enough, beside the program itself.
fn sweep_in(folder: &Path, job: &str) -> usize {
    let step = std::env::var("GRIDFORD_MEMORY_STEP").map_or(STEP, |step| step.parse().unwrap());
    let files = || fs::read_dir(folder).unwrap().count();
    let inputs = files();
    for room in (0..).step_by(step) {
        let run = under(&(*LEAST_CAP + room).to_string(), job, folder);
        let stderr = String::from_utf8_lossy(&run.stderr);
        if let Some(0 | 1) = run.status.code() {
            assert!(room > 0 && !run.stdout.is_empty(), "{job}, with {room} kB: {stderr}");
            return room;
        }
        let last_line = stderr.lines().last().unwrap_or_default();
        let is_polite = last_line.starts_with("error: ") && last_line.contains("memory");
        assert!(run.status.code() == Some(2) && is_polite, "{job}, with {room} kB: {}: {stderr}", run.status);
        assert_eq!(files(), inputs, "{job}, with {room} kB, left a file");
    }
    unreachable!("the caps rise without end")
}

/// Each job comes with the megabytes in which it fits comfortably.
fn sweep(jobs: &[(usize, &str)]) {
    if is_skipped() {
        return;
    }
    for &(megabytes, job) in jobs {
        let enough = sweep_in(folder_for(job).path(), job);
        println!("{enough} kB: {job}");
        assert!(enough <= megabytes * 1000, "{job} was refused below {enough} kB");
    }
}

fn is_skipped() -> bool {
    if cfg!(not(target_os = "linux")) {
        // Unlike `eprintln!`, this is not captured by the test harness.
        let _ = writeln!(std::io::stderr(), "skipped: a test caps memory as only Linux does");
    }
    cfg!(not(target_os = "linux"))
}

#[test]
fn costs_run_out_of_memory_politely() {
    sweep(&[
        (90, "cost halves.pgm --nodata 0 --to 500,1000 --corridor c.tif --verify"),
        (80, "cost noise.pgm --moves 4 --from starts.pgm --nearest n.csv"),
        (110, "cost maze.pgm --nodata 0 --to 1022,0 --route r.csv --json"),
        (40, "cost noise.pgm --walk --cell-size 900m --moves 16 --from 0,0 --to 200,200 --slowdown hops.pgm"),
        (60, "cost halves.pgm --nodata 0"),
    ]);
}

#[test]
fn floods_run_out_of_memory_politely() {
    sweep(&[
        (50, "flood noise.pgm --from edge --max 150 --depth d.asc --verify"),
        (110, "flood noise.pgm --from starts.pgm --nearest n.npy --verify"),
        (80, "flood maze.pgm --nodata 0 --to 100,0 --ridge --picture p.png"),
        (50, "flood maze.asc --crs EPSG:32616 --nodata 0 --from 0,0 --to 1020,0 --route r.geojson"),
    ]);
}

#[test]
fn jumps_run_out_of_memory_politely() {
    sweep(&[
        (150, "jump islands.pgm --gap 1 --from islands.pgm --nearest n.npy --verify"),
        (80, "jump maze.pgm --gap 0 --to 1022,0 --json --verify"),
        (90, "jump islands.pgm --gap 40 --field f.npy --from points.csv"),
        (40, "jump halves.pgm --gap 1"),
    ]);
}

#[test]
fn areas_run_out_of_memory_politely() {
    sweep(&[
        (60, "jump noise.pgm --ground 1,2,3,4 --gap 3 --patches p.gpkg --gaps g.csv"),
        (60, "flood noise.pgm --from edge --levels 90 --contours c.gpkg"),
    ]);
}

#[test]
fn teleports_run_out_of_memory_politely() {
    sweep(&[
        (80, "teleport noise.pgm --field f.npy --verify"),
        (70, "teleport hops.pgm --leads step --avoid starts.pgm --verify"),
    ]);
}

#[test]
fn tides_run_out_of_memory_politely() {
    sweep(&[
        (70, "tide noise.pgm --verify"),
        (90, "tide pool.csv --cell-size 1m --table gauge.csv --depart 0 --speed 5kn --from 0,0 --to 0,1"),
        (90, "tide noise.pgm --positive-down --on-foot --level -300 --to edge --last-safe s.npy --verify"),
        (
            120,
            "tide maze.asc --crs EPSG:32616 --nodata 0 --from 0,0 --to 1020,0 --table tides.csv --depart 0 --speed 40m/s --route r.gpx",
        ),
        (
            160,
            "tide noise.pgm --cell-size 1m --table tides.csv --depart 0 --speed 5kn --from 0,0 --max 2min --field f.npy --verify",
        ),
    ]);
}

#[test]
fn pairs_take_fewer_threads_where_memory_is_short() {
    sweep(&[
        (36, "cost noise.pgm --moves 4 --pairs pairs.csv"),
        (90, "jump maze.pgm --gap 0 --pairs pairs.csv"),
        (60, "cost noise.pgm --from 0,0 --from 99,0 --from 0,99 --network all --matrix m.csv --route r.gpkg"),
    ]);
}

#[test]
fn readers_run_out_of_memory_politely() {
    sweep(&[(40, "info noise.csv"), (30, "info maze.txt"), (30, "info maze.asc")]);
    if is_skipped() {
        return;
    }
    let job = "flood noise.pgm --from edge --field f.tif --nearest n.npy";
    let folder = folder_for(job);
    assert!(under("$(ulimit -v)", job, folder.path()).status.success());
    for file in ["f.tif", "n.npy"] {
        assert!(sweep_in(folder.path(), &format!("info {file}")) <= 30_000);
    }
}
