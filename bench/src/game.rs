//! A game loop: one cell changes, and then a short route is found.

use anyhow::{Result, ensure};
use gridford::{Cost, Grid, Pathfinder, Rule};

use crate::Bench;
use crate::race::Must;

const FRAMES: usize = 1000;
/// So many of their routes are then compared with those of a new rule.
const COMPARED: usize = 20;
const STEPS: usize = 10;
const ONE_WALL_IN: u8 = 10;

impl Bench {
    pub(crate) fn game_loop(&mut self) -> Result<()> {
        let side = usize::from(self.side) / 2;
        for (kind, dearest) in [("even", 1), ("frictions 1 to 4", 4)] {
            let name = format!("change a cell of {side}², then a route of {STEPS} steps, {kind}");
            if !self.race.wants(&name) {
                continue;
            }
            let mut dice = fastrand::Rng::with_seed(1);
            let mut friction =
                || if dice.u8(..ONE_WALL_IN) == 0 { f64::INFINITY } else { dice.u8(1..=dearest).into() };
            let mut values = Vec::from_iter((0..side * side).map(|_| friction()));
            let ends =
                Vec::from_iter((0..FRAMES).map(|_| (dice.usize(..side - 4), dice.usize(..side - STEPS))));
            let ends =
                Vec::from_iter(ends.into_iter().map(|(row, col)| [(row, col), (row + 4, col + STEPS)]));
            ends.as_flattened().iter().for_each(|&(row, col)| values[row * side + col] = 1.0);
            let mut level = Pathfinder::new(&Grid::new(side, side, &values[..])?)?;
            let frames = || {
                for &[(row, col), goal] in &ends {
                    let door = door_after((row, col));
                    let before = level.get(door).expect("it is between the ends");
                    level.set(door, f64::INFINITY)?;
                    std::hint::black_box(level.route((row, col), goal)?);
                    level.set(door, before)?;
                }
                Ok(())
            };
            self.race.run_thousand(&name, Must::AtMost(50.0), frames)?;

            let mut detours = 0;
            for &[start, goal] in &ends[..COMPARED] {
                // Equal routes lead round one cell, so this is a wall of several.
                let (row, col) = door_after(start);
                let wall = Vec::from_iter((row - 2..=row + 2).map(|row| (row, col)));
                let open = Vec::from_iter(wall.iter().map(|&(row, col)| values[row * side + col]));
                let mut costs = Vec::new();
                for frictions in [vec![f64::INFINITY; wall.len()], open] {
                    for (&(row, col), friction) in wall.iter().zip(frictions) {
                        values[row * side + col] = friction;
                        level.set((row, col), friction)?;
                    }
                    let anew = Cost::new(&Grid::new(side, side, &values[..])?).route(start, goal)?;
                    let [anew, kept] =
                        [anew, level.route(start, goal)?].map(|it| it.value().map(|it| it as f32));
                    ensure!(anew == kept, "{name}: the answers differ");
                    costs.push(kept);
                }
                detours += usize::from(costs[0] != costs[1]);
            }
            ensure!(detours > 0, "{name}: no wall changed a route");
        }
        Ok(())
    }
}

/// Halfway to the goal.
fn door_after((row, col): (usize, usize)) -> (usize, usize) {
    (row + 2, col + STEPS / 2)
}
