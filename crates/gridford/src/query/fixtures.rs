//! Fits a rule's walls, heights and links to its grid.

use std::sync::Arc;

use super::locate;
use super::usable::UsableCells;
use crate::error::{Error, Obstacle};
use crate::grid::Grid;
use crate::place::Role;
use crate::rules::{Cost, Jump, Ledges, Links, RuleSpec, Walls};
use crate::runtime::{interrupt, soft};

pub(super) fn fit_jump(rule: &mut Jump) -> Result<(), Error> {
    let walls = locate::all_cells(rule, &rule.wall_places, Role::Wall)?;
    rule.walls = (!walls.is_empty()).then(|| Arc::new(Walls::new(rule.grid.shape(), &walls)));
    close_without_heights(&mut rule.grid, &rule.ledges)?;
    refuse_dead_ends(rule, &rule.links)
}

pub(super) fn fit_cost(rule: &mut Cost) -> Result<(), Error> {
    close_without_heights(&mut rule.grid, &rule.ledges)?;
    refuse_dead_ends(rule, &rule.links)
}

fn close_without_heights(grid: &mut Grid, ledges: &Ledges) -> Result<(), Error> {
    let Some(heights) = ledges.heights.filter(|heights| heights.may_hold_nan()) else { return Ok(()) };
    ledges.validate(grid.shape())?;
    if heights.scan(|_, chunk| chunk.iter().any(|height| height.is_nan()).then_some(())).is_some() {
        let obstacles = soft::collect((0..grid.shape().cells()).map(|cell| {
            interrupt::poll_at(cell);
            grid.obstacle(cell).or(heights.value(cell).is_nan().then_some(Obstacle::NoHeight))
        }));
        grid.close(Some(obstacles));
    }
    Ok(())
}

/// A ferry whose pier fell into a cell of water would be passed over in silence. To avoid a pier is to close it on purpose.
fn refuse_dead_ends(rule: &impl RuleSpec, links: &Links) -> Result<(), Error> {
    if links.is_empty() {
        return Ok(());
    }
    rule.validate()?;
    for cell in links.all().iter().flat_map(|link| [link.from, link.to]) {
        let obstacle = rule.obstacle(rule.grid().shape().index(cell));
        if let Some(obstacle) = obstacle.filter(|&obstacle| obstacle != Obstacle::Avoided) {
            let nearest =
                UsableCells::default().nearest(rule, Role::Link, (cell.row as i64, cell.col as i64));
            return Err(Error::Unusable { role: Role::Link, place: cell.into(), obstacle, nearest });
        }
    }
    Ok(())
}
