//! Proves a field under a tide table. A cell's value is only its first visit, so the proof needs all the others too.

use super::field::check_field;
use super::route::check_route;
use super::{ClaimedRoute, Flaw};
use crate::answer::FieldValues;
use crate::rules::{Definition, Passage, Task};
use crate::runtime::interrupt::Meter;
use crate::runtime::soft::{self, Grow};

/// `visits` are each cell's earliest arrival in each of its intervals.
pub(crate) fn check(
    rule: &Passage,
    task: &Task,
    visits: &[(usize, f64)],
    field: &FieldValues,
    journey: Option<ClaimedRoute>,
) -> Result<(), Flaw> {
    let definition = rule.definition_until(task.max);
    let shape = definition.shape();
    let [mut of_states, mut of_cells] =
        [definition.states(), shape.cells()].map(|len| soft::filled(len, f64::NAN));
    let moorings =
        task.starts.iter().filter_map(|&start| definition.start(start)).filter(|_| task.max >= 0.0);
    for (state, time) in moorings {
        (of_states[state], of_cells[definition.cell(state)]) = (time, time);
    }
    for &(cell, time) in visits {
        let state = definition
            .state_at(cell, time)
            .ok_or(Flaw::Unsupported { cell: shape.cell(cell), recorded: time })?;
        (of_states[state], of_cells[cell]) = (of_states[state].min(time), of_cells[cell].min(time));
    }
    let known = |time: f64| Some(time).filter(|time| !time.is_nan());
    check_field(&definition, task, |state| known(of_states[state]), |_| None)?;

    for (index, &possible) in of_cells.iter().enumerate() {
        let cell = shape.cell(index);
        match field.get(index) {
            recorded if recorded == known(possible) => {}
            Some(recorded) if possible.is_nan() || recorded < possible => {
                return Err(Flaw::Unsupported { cell, recorded });
            }
            recorded => return Err(Flaw::Improvable { cell, recorded, possible }),
        }
    }
    journey.map_or(Ok(()), |(goals, route)| {
        check_route(&definition, task, goals, |state| known(of_states[state]), route)
    })
}

/// Whether cells that never open within the task's limit lie across every way. That proves that there is no route,
/// without following the tides one by one.
pub(crate) fn is_cut_off(rule: &Passage, task: &Task, goals: &[usize]) -> bool {
    let (shape, water) = (rule.grid.shape(), rule.water(task.max));
    let (mut is_reached, mut stack) = (shape.flags(&task.starts), soft::copy(&task.starts));
    let mut meter = Meter::default();
    while let Some(index) = stack.pop() {
        meter.count(1);
        for next in shape.around(index, rule.moves.that_join(rule.corners).offsets()) {
            if !is_reached[next] && water.ever_open(rule.grid.value(next)) {
                is_reached[next] = true;
                stack.soft_push(next);
            }
        }
    }
    !goals.iter().any(|&goal| is_reached[goal])
}
