//! Nearest starts, from a field that is solved.
//!
//! Each start in turn claims all that exact steps lead to. What an earlier start has claimed is passed over, and
//! rightly, since all that lies beyond it is claimed too. Time is O(cells).

use super::UNREACHED;
use crate::answer::FieldValues;
use crate::rules::NumberedStart;
use crate::runtime::interrupt::Meter;
use crate::runtime::memory;
use crate::runtime::soft::Grow;

/// The cells that are claimed, and those still to be stepped from.
pub(super) struct Claims {
    numbers: Vec<i32>,
    number: i32,
    stack: Vec<u32>,
}

impl Claims {
    #[inline(always)]
    pub fn is_free(&self, cell: usize) -> bool {
        self.numbers[cell] == UNREACHED
    }

    #[inline(always)]
    pub fn claim(&mut self, cell: usize) {
        self.numbers[cell] = self.number;
        self.stack.soft_push(cell as u32);
    }
}

/// `step_from` is given a cell and its value, and claims each free cell that an exact step reaches.
pub(super) fn claim_in_turn(
    cells: usize,
    starts: &[NumberedStart],
    field: &FieldValues,
    mut step_from: impl FnMut(usize, f64, &mut Claims),
) -> Vec<i32> {
    let mut claims = Claims { numbers: memory::filled(cells, UNREACHED), number: 0, stack: Vec::new() };
    let mut meter = Meter::default();
    for start in starts {
        claims.number = start.number;
        if claims.is_free(start.cell) && field.get(start.cell).is_some() {
            claims.claim(start.cell);
        }
        while let Some(cell) = claims.stack.pop() {
            meter.count(1);
            let value = field.get(cell as usize).expect("only reached cells are claimed");
            step_from(cell as usize, value, &mut claims);
        }
    }
    claims.numbers
}
