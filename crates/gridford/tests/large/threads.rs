//! Threads change no answer, and progress is reported.

use std::sync::{Arc, Mutex};

use gridford::{Cost, Field, Flood, Grid, Jump, Moves, Place, Query, Rule, Spacing, Tide};

const ROWS: usize = 1500;
const COLS: usize = 1430;

/// Rough hills from 1 to about 30, with specks of NoData.
fn hills() -> Grid<'static> {
    let height = |cell: usize| {
        let chance = (cell as u32).wrapping_mul(0x9e37_79b1).rotate_left(15).wrapping_mul(0x85eb_ca6b) >> 24;
        let (row, col) = ((cell / COLS) as f32, (cell % COLS) as f32);
        let wave = 13.0 + 12.0 * (row / 70.0).sin() * (col / 90.0 + row / 300.0).cos();
        if chance == 7 { f32::NAN } else { wave + chance as f32 / 64.0 }
    };
    let grid = Grid::new(ROWS, COLS, Vec::from_iter((0..ROWS * COLS).map(height))).unwrap();
    grid.with_spacing(&Spacing::metres(30.0, 20.0)).unwrap()
}

fn bits(field: &Field) -> Vec<Option<u64>> {
    (0..ROWS * COLS).map(|cell| field.get((cell / COLS, cell % COLS)).map(f64::to_bits)).collect()
}

fn assert_threads_change_nothing(rule: impl Rule, start: Place) {
    let query = Query::new(start).to((ROWS - 200, COLS - 300)).snap(true).keep_field(true);
    let [alone, together] = [Some(1.try_into().unwrap()), None]
        .map(|threads| rule.prepare_on(threads).unwrap().solve(&query).unwrap());
    assert!(alone.route.as_ref().unwrap().is_reachable());
    assert_eq!(alone.route, together.route);
    assert!(bits(&alone.field.unwrap()) == bits(&together.field.unwrap()));
}

#[test]
fn threads_change_no_cost_or_time() {
    let grid = hills();
    assert_threads_change_nothing(Cost::new(&grid).wrap(true), Place::At(300, 40));
    assert_threads_change_nothing(Tide::new(&grid).rise(0.02), Place::TopLeft);
}

#[test]
fn threads_change_no_level_or_count() {
    let grid = hills();
    assert_threads_change_nothing(Flood::new(&grid).moves(Moves::Eight), Place::Edge);
    assert_threads_change_nothing(Jump::new(&grid).ground(">12".parse().unwrap()).gap(60), Place::Top);
}

#[test]
fn progress_comes_near_the_whole_grid() {
    let grid = hills();
    let rules: [&dyn Rule; 3] = [&Flood::new(&grid), &Tide::new(&grid), &Jump::new(&grid)];
    for rule in rules {
        let shares = Arc::new(Mutex::new(Vec::new()));
        let told = shares.clone();
        let rule = rule.prepare().unwrap().report_progress(move |share| told.lock().unwrap().push(share));
        rule.field(Place::Top).unwrap();
        let shares = shares.lock().unwrap();
        let most = shares.iter().copied().fold(0.0, f64::max);
        assert!(shares[0] < 0.5 && (0.95..=1.0).contains(&most), "{shares:?}");
    }
}
