//! Jumps among scattered walls, beside a 0-1 search with the same test of sight.

use anyhow::{Result, ensure};
use gridford::{FieldValues, Grid, Jump, Mask, Query};

use crate::jobs::on_one_thread;
use crate::race::Must;
use crate::{Bench, textbook};

const GAP: usize = 3;
const ONE_WALL_IN: u64 = 20;

impl Bench {
    pub(crate) fn walls(&mut self) -> Result<()> {
        let side = usize::from(self.side);
        self.race.between("gridford", "textbook");
        for kind in ["stones", "islands"] {
            let name = format!("jump, gap {GAP}, 5% of walls, {kind}");
            if !self.race.wants(&name) {
                continue;
            }
            let walls = Vec::from_iter((0..side * side).map(|cell| u8::from(is_a_wall(cell))));
            let values = self.grids.get(kind, side)?.expect("it is generated");
            let ground =
                Vec::from_iter(values.iter().zip(&walls).map(|(&it, &wall)| u8::from(it > 0.0 && wall == 0)));
            let first =
                (side * side / 2 + side / 2..side * side).find(|&cell| ground[cell] == 1).unwrap_or(0);
            let start = (first / side, first % side);
            let ours = || {
                let (grid, walls) = (Grid::new(side, side, &ground[..])?, Grid::new(side, side, &walls[..])?);
                let rule = Jump::new(&grid).gap(GAP).walls(Mask::new(&walls, "walls"));
                Ok(on_one_thread(&rule, &Query::new(start))?.field.expect("there is no goal"))
            };
            let theirs = || Ok(textbook::jump::among_walls((side, side), [&ground, &walls], GAP, start));
            let (ours, theirs) = self.race.run(&name, Must::AtLeast(2.0), ours, theirs)?;
            ensure!(
                matches!(ours.values(), FieldValues::I32(ours) if *ours == theirs),
                "{name}: the answers differ"
            );
        }
        Ok(())
    }
}

fn is_a_wall(cell: usize) -> bool {
    let mixed = (cell as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40).is_multiple_of(ONE_WALL_IN)
}
