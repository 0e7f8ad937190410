//! What A* gains on one journey.

use anyhow::{Context, Result, ensure};
use gridford::{Cost, Query, Tide};

use crate::Bench;
use crate::jobs::{Friction, Job, on_one_thread};
use crate::race::Must;

impl Bench {
    pub(crate) fn steered_journeys(&mut self) -> Result<()> {
        self.race.between("A*", "no heuristic");
        let (cost, tide) = (Job::Cost(Friction::Usual), Job::Tide(1.0));
        let mild = Job::Cost(Friction::Either(1.0, 1.2));
        let rows = [
            (tide, "terrain"),
            (Job::Tide(20.0), "terrain"),
            (tide, "noise"),
            (tide, "maze"),
            (cost, "terrain"),
            (cost, "noise"),
            (mild, "terrain"),
        ];
        for (job, grid) in rows {
            let name = format!("{}, one journey", job.name(grid));
            let Some(input) = self.input(&name, job, grid, self.side.into())? else { continue };
            let grid = input.grid()?;
            let query = Query::new((input.size.0 / 8, input.size.0 / 4))
                .to((input.size.0 * 7 / 8, input.size.0 * 3 / 4))
                .snap(true);
            let journey = |heuristic| match job {
                Job::Tide(_) => Ok(on_one_thread(&Tide::new(&grid).heuristic(heuristic), &query)?.route),
                _ => Ok(on_one_thread(&Cost::new(&grid).heuristic(heuristic), &query)?.route),
            };
            let routes = self.race.run(&name, Must::Nothing, || journey(true), || journey(false))?;
            let value = |route: Option<gridford::Route>| route?.value();
            let (steered, plain) = value(routes.0).zip(value(routes.1)).context("there is a route")?;
            ensure!((steered - plain).abs() <= 1e-9 * plain, "{name}: the answers differ");
        }
        Ok(())
    }
}
