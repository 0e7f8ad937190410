//! Corrupts right answers on random grids, and sees the checker refuse them.

use proptest::prelude::*;
use proptest::sample::Index;

use super::cases::{self, Ends, config};
use super::reference;
use crate::proof::chunk;
use crate::query::hooks::RuleHooks;
use crate::rules::{Definition, RuleSpec};
use crate::{Cost, FieldValues, Flood, Jump, Teleport, Tide};

const NONE: f64 = f64::NAN;

/// A change to one cell, or to all the cells that share its value.
#[derive(Clone, Debug)]
struct Corruption {
    cell: Index,
    whole_plateau: bool,
    by: f64,
}

fn corruptions() -> impl Strategy<Value = Corruption> {
    let by = prop::sample::select(vec![-1.0, 1.0, -2.0, 0.5, -1e-9, NONE]);
    (any::<Index>(), any::<bool>(), by).prop_map(|(cell, whole_plateau, by)| Corruption {
        cell,
        whole_plateau,
        by,
    })
}

/// The checker passes a field if and only if it is the reference solver's.
fn assert_only_the_truth_passes(rule: &impl RuleHooks, ends: &Ends, corruption: &Corruption) {
    let Some((task, _)) = ends.on(rule) else { return };
    let truth = reference::solve(&rule.definition(), &task);
    let chosen = corruption.cell.index(truth.len());
    let corrupt = |(cell, value): (usize, &Option<f64>)| {
        let is_hit =
            cell == chosen || (corruption.whole_plateau && value.is_some() && *value == truth[chosen]);
        if is_hit { value.unwrap_or(1.0) + corruption.by } else { value.unwrap_or(NONE) }
    };
    let values = FieldValues::F64(truth.iter().enumerate().map(corrupt).collect());
    let is_true = (0..truth.len()).all(|cell| values.get(cell) == truth[cell]);
    assert_eq!(rule.prove(&task, &values, None).is_ok(), is_true);

    let recorded = Vec::from_iter((0..truth.len()).map(|cell| values.get(cell).unwrap_or(NONE)));
    let doubts = chunk::doubts(&rule.definition(), &task, &recorded, |_| None);
    assert_eq!(doubts.is_ok_and(|doubts| !doubts.contains(&true)), is_true, "as one chunk");
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn only_the_true_flood_and_tide_fields_pass(
        grid in cases::heights(), ends in cases::ends(), corruption in corruptions(), moves in cases::moves(), turned: bool,
    ) {
        assert_only_the_truth_passes(&Flood::new(&grid).moves(moves).ridge(turned), &ends, &corruption);
        assert_only_the_truth_passes(&Tide::new(&grid).moves(moves).on_foot(turned), &ends, &corruption);
    }

    #[test]
    fn only_the_true_cost_field_passes(
        grid in cases::frictions(), ends in cases::ends(), corruption in corruptions(), moves in cases::all_moves(),
    ) {
        assert_only_the_truth_passes(&Cost::new(&grid).moves(moves), &ends, &corruption);
    }

    #[test]
    fn only_the_true_teleport_field_passes(grid in cases::rooms(), ends in cases::ends(), corruption in corruptions()) {
        assert_only_the_truth_passes(&Teleport::new(&grid), &ends, &corruption);
    }

    #[test]
    fn only_the_true_jump_field_passes(
        grid in cases::grounds(), ends in cases::ends(), corruption in corruptions(), reach in cases::reaches(),
        moves in cases::moves(), gap in 0..6_usize,
    ) {
        assert_only_the_truth_passes(&Jump::new(&grid).gap(gap).reach(reach).moves(moves), &ends, &corruption);
    }

    #[test]
    fn the_sliding_minimum_finds_the_same_jumps_as_the_definition(
        grid in cases::grounds(), reach in cases::reaches(), seed in 1..1000_usize,
        gap in prop_oneof![8 => 0..8_usize, 2 => 8..70_usize, 1 => Just(usize::MAX)],
    ) {
        let rule = Jump::new(&grid).gap(gap).reach(reach);
        let cells = grid.shape().cells();
        let count = |cell: usize| ((cell + 3) * seed % 101) as f64;
        let recorded = |cell| (rule.obstacle(cell).is_none() && count(cell + 1) < 1500.0 / cells as f64).then(|| count(cell));
        let mut expected: Vec<_> = (0..cells).map(|cell| recorded(cell).map(|own| own + 1.0)).collect();
        for from in (0..cells).filter_map(|cell| Some((cell, recorded(cell)?))) {
            rule.definition().steps(from, |(cell, value)| {
                if value > from.1 {
                    expected[cell] = Some(expected[cell].map_or(value, |best| best.min(value)));
                }
            });
        }
        let found = crate::proof::jumps::best_into_each_cell(&rule, recorded);
        assert_eq!((0..cells).map(found).collect::<Vec<_>>(), expected);
    }
}
