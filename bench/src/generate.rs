//! Seeded grids, row after row.

use std::f64::consts::TAU;

use fastrand::Rng;
use rustfft::FftPlanner;
use rustfft::num_complex::Complex64;

const SEED: u64 = 1;

/// The grid with this name, if there is a recipe for it.
pub fn by_name(name: &str, side: usize) -> Option<Vec<f64>> {
    let wall_is_nodata = |height: f64| if height > 500.0 { f64::NAN } else { height };
    Some(match name {
        "terrain" => fractal(side, 1.6),
        "noise" | "row" | "column" | "strip" | "pillar" => noise(side),
        "plateau" => vec![100.0; side * side],
        "terraces" => fractal(side, 1.6).into_iter().map(|height| (height / 100.0).floor() * 100.0).collect(),
        "spiral" => spiral(side),
        "chequers" => chequers(side),
        "snake" => snake(side),
        "maze" => snake(side).into_iter().map(wall_is_nodata).collect(),
        "labyrinth" => labyrinth(side),
        "halls" => halls(side),
        "lace" => lace(side),
        "islands" => islands(side),
        "stones" => ground(side, &noise(side), |height| height < 300.0),
        "long_room" => long_room(side),
        _ => return None,
    })
}

/// The rows and columns of a grid with so many cells as a square of this side.
pub fn size_of(name: &str, side: usize) -> (usize, usize) {
    let cells = side * side;
    match name {
        "row" => (1, cells),
        "column" => (cells, 1),
        "strip" => (4, cells / 4),
        "pillar" => (cells / 4, 4),
        _ => (side, side),
    }
}

/// Square rings of low ground between high walls, each with one door, and all falling towards the middle.
fn spiral(side: usize) -> Vec<f64> {
    let height = |index: usize| {
        let (row, col) = (index / side, index % side);
        let ring = row.min(col).min(side - 1 - row).min(side - 1 - col);
        let is_door = col == side / 2 && (row < side / 2) == (ring % 4 == 1);
        if ring % 2 == 1 && !is_door { 1000.0 } else { 400.0 * (1.0 - 2.0 * ring as f64 / side as f64) }
    };
    (0..side * side).map(height).collect()
}

/// Noise in which one cell of every four is a pit, which is as many as there can be.
fn chequers(side: usize) -> Vec<f64> {
    let raised = |index: usize| if index / side % 2 == 1 || index % side % 2 == 1 { 500.0 } else { 0.0 };
    noise(side).iter().enumerate().map(|(index, height)| height / 2.0 + raised(index)).collect()
}

fn noise(side: usize) -> Vec<f64> {
    let mut rng = Rng::with_seed(SEED);
    (0..side * side).map(|_| rng.f64() * 1000.0).collect()
}

/// Heights from 0 to 1000, whose waves fade as their frequency to the power `-decay`.
fn fractal(side: usize, decay: f64) -> Vec<f64> {
    let mut rng = Rng::with_seed(SEED);
    let cycles = |index: usize| index.min(side - index) as f64;
    let wave = |index: usize| {
        let gaussian = Complex64::from_polar((-2.0 * (1.0 - rng.f64()).ln()).sqrt(), TAU * rng.f64());
        gaussian
            * if index == 0 { 0.0 } else { cycles(index / side).hypot(cycles(index % side)).powf(-decay) }
    };
    let mut waves: Vec<Complex64> = (0..side * side).map(wave).collect();
    let transform = FftPlanner::new().plan_fft_inverse(side);
    transform.process(&mut waves);
    waves = (0..side * side).map(|index| waves[index % side * side + index / side]).collect();
    transform.process(&mut waves);

    let low = waves.iter().map(|wave| wave.re).fold(f64::INFINITY, f64::min);
    let high = waves.iter().map(|wave| wave.re).fold(f64::NEG_INFINITY, f64::max);
    waves.iter().map(|wave| (wave.re - low) / (high - low) * 1000.0).collect()
}

/// Low rough rows between high walls, which have their doors at alternate ends.
fn snake(side: usize) -> Vec<f64> {
    let is_wall = |row: usize, col: usize| row % 2 == 1 && col != if row % 4 == 1 { side - 1 } else { 0 };
    let wall = |index: usize| if is_wall(index / side, index % side) { 990.0 } else { 0.0 };
    noise(side).iter().enumerate().map(|(index, height)| height / 100.0 + wall(index)).collect()
}

/// Noise along the corridors of a depth-first maze, which winds every way and has many dead ends.
fn labyrinth(side: usize) -> Vec<f64> {
    let (mut rng, heights) = (Rng::with_seed(SEED), noise(side));
    let mut cells = vec![f64::NAN; side * side];
    cells[0] = heights[0];
    let mut way = vec![(0_usize, 0_usize)];
    while let Some(&(row, col)) = way.last() {
        let next = [(row + 2, col), (row, col + 2), (row.wrapping_sub(2), col), (row, col.wrapping_sub(2))];
        let is_new =
            |&(row, col): &(usize, usize)| row < side && col < side && cells[row * side + col].is_nan();
        let Some(next) = rng.choice(Vec::from_iter(next.into_iter().filter(is_new))) else {
            way.pop();
            continue;
        };
        for index in [(row + next.0) / 2 * side + (col + next.1) / 2, next.0 * side + next.1] {
            cells[index] = heights[index];
        }
        way.push(next);
    }
    cells
}

/// A labyrinth whose corridors and walls are five cells wide.
fn halls(side: usize) -> Vec<f64> {
    let plan_side = side.div_ceil(5);
    let plan = labyrinth(plan_side);
    let is_wall = |index: usize| plan[index / side / 5 * plan_side + index % side / 5].is_nan();
    let cell = |(index, height)| if is_wall(index) { f64::NAN } else { height };
    noise(side).into_iter().enumerate().map(cell).collect()
}

/// Noise with 35% NoData, which leaves the rest joined by few ways.
fn lace(side: usize) -> Vec<f64> {
    let is_near_the_start = |index: usize| index / side < 32 && index % side < 32;
    let cell = |(index, height)| if height < 650.0 || is_near_the_start(index) { height } else { f64::NAN };
    noise(side).into_iter().enumerate().map(cell).collect()
}

/// The highest 40% of rough terrain.
fn islands(side: usize) -> Vec<f64> {
    let heights = fractal(side, 0.8);
    let shore = *heights.clone().select_nth_unstable_by(side * side * 6 / 10, f64::total_cmp).1;
    ground(side, &heights, |height| height > shore)
}

/// Ones and zeros, with stepping stones out of the first and last corners.
fn ground(side: usize, heights: &[f64], is_ground: impl Fn(f64) -> bool) -> Vec<f64> {
    let is_stepping_stone = |row: usize, col: usize| row == col && (row < 16 || row + 16 >= side);
    let cell = |(index, &height)| is_ground(height) || is_stepping_stone(index / side, index % side);
    heights.iter().enumerate().map(cell).map(f64::from).collect()
}

/// A room whose way out visits every product, in random order.
fn long_room(side: usize) -> Vec<f64> {
    let products = || (1..=side).flat_map(|row| (1..=side).map(move |col| row * col));
    let mut chain: Vec<usize> = products().collect();
    chain.sort_unstable();
    chain.dedup();
    let last = chain.len() - 1;
    Rng::with_seed(SEED).shuffle(&mut chain[1..last]);
    let mut leads_to = vec![1; side * side + 1];
    chain.windows(2).for_each(|pair| leads_to[pair[0]] = pair[1]);
    products().map(|product| leads_to[product] as f64).collect()
}
