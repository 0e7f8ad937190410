//! What a game asks of the library: a level that changes, grids of its own types, and steps of its own.

#[path = "../examples/agents.rs"]
mod agents;

use allocation_counter::measure;
use gridford::{
    Cell, Combine, Cost, Custom, Error, Flood, FlowField, Grid, Jump, Link, Moves, Pathfinder, Query, Rule,
    Spacing, Teleport,
};

const WALL: f64 = f64::INFINITY;

fn words<T>(refused: Result<T, Error>) -> String {
    refused.err().expect("it is refused").to_string()
}

#[test]
fn the_agents_of_the_example_leave_by_open_cells() {
    let mut game = agents::Game::new().unwrap();
    let mut guards = vec![game.guard];
    while !game.crowd.is_empty() {
        game.tick().unwrap();
        guards.push(game.guard);
        assert!(game.crowd.iter().chain([&game.guard]).all(|&cell| game.level.get(cell) < Some(WALL)));
        assert!(guards.len() < 100, "the crowd is stuck at {:?}", game.crowd);
    }
    assert!(guards.len() > 20 && game.guard.col > 6, "{guards:?}");
    agents::main().unwrap();
}

#[test]
fn a_pathfinder_allocates_nothing_but_its_routes() {
    let mut level = Pathfinder::on_ground(&Grid::new(90, 90, vec![true; 8100]).unwrap()).unwrap();
    let mut flow = FlowField::default();
    let unreachable = measure(|| {
        (0..90).for_each(|row| level.set((row, 80), WALL).unwrap());
        assert!(!level.route((0, 0), (0, 89)).unwrap().is_reachable());
    });
    level.flow_to([(0, 0)], &mut flow).unwrap();
    let flowing = measure(|| level.flow_to([(9, 9), (50, 85)], &mut flow).unwrap());
    assert_eq!([unreachable.count_total, flowing.count_total], [0, 0]);

    let ten_steps = measure(|| assert_eq!(level.route((5, 5), (5, 15)).unwrap().cells().len(), 11));
    assert_eq!((ten_steps.count_total, ten_steps.bytes_total), (2, 11 * size_of::<(Cell, f64)>() as u64));
}

#[test]
fn a_pathfinder_refuses_what_it_cannot_do() {
    let grid = Grid::new(1, 3, vec![1.0, WALL, 1.0]).unwrap();
    let (mut level, mut flow) = (Pathfinder::new(&grid).unwrap(), FlowField::default());
    assert_eq!(words(level.route((0, 1), (0, 0))), "the start 0,1 is a barrier");
    assert_eq!(words(level.route((0, 0), (1, 0))), "the goal 1,0 is outside the grid");
    assert_eq!(words(level.set((0, 3), 1.0)), "cell 0,3 is outside the grid of 1 by 3");
    assert!(words(level.set((0, 0), -1.0)).contains("cannot be negative"));
    assert!(words(level.route_within((0, 0), (0, 0), f64::NAN)).contains("NaN"));
    assert_eq!(words(level.flow_to([(0, 0); 0], &mut flow)), "no goal was given");
    assert_eq!((flow.next((0, 0)), level.grid().get((0, 0))), (None, Some(1.0)));
    assert!(words(level.moves(Moves::Any).route((0, 0), (0, 0))).contains("four or eight"));
    assert!(
        words(Pathfinder::new(&grid.with_spacing(&Spacing::metres(1.0, 2.0)).unwrap())).contains("square")
    );
    assert!(words(Pathfinder::new(&Grid::new(1, 1, vec![-1]).unwrap())).contains("negative"));
    assert_eq!(words(Pathfinder::new(&Grid::new(0, 4, vec![1; 0]).unwrap())), "the grid has no cells");
}

#[test]
fn booleans_are_ground_but_no_friction() {
    let ground = Grid::new(1, 4, &[true, false, true, true][..]).unwrap();
    assert_eq!(Jump::new(&ground).route((0, 0), (0, 3)).unwrap().value(), Some(1.0));
    assert!(words(Cost::new(&ground).field((0, 0))).contains("false would be free"));
    assert!(words(Pathfinder::new(&ground)).contains("false would be free"));
    assert!(words(Custom::new(&ground).step((0, 1), &ground).field((0, 0))).contains("booleans"));
    let friction = ground.reclassed(&[(1.0, 1.0), (0.0, 5.0)]).unwrap();
    assert_eq!(Cost::new(&friction).route((0, 0), (0, 3)).unwrap().value(), Some(7.0));
}

#[test]
fn the_greatest_u32_keeps_every_digit() {
    let (grid, query) = (Grid::new(1, 3, vec![3, u32::MAX - 1, 1]).unwrap(), Query::new((0, 0)).verify(true));
    let last = |rule: &dyn Rule| rule.solve(&query).unwrap().field.unwrap().get((0, 2));
    assert_eq!(last(&Flood::new(&grid)), Some(4_294_967_294.0));
    assert_eq!(last(&Cost::new(&grid)), Some(4_294_967_296.0));
    assert_eq!(last(&Teleport::new(&grid)), Some(1.0));
    assert_eq!(grid.clone().with_nodata(4_294_967_294.0).get((0, 1)), None);
}

#[test]
fn a_custom_rule_takes_the_costs_of_the_cell_that_is_left() {
    let costs = Grid::new(2, 2, vec![2.0, 7.0, 3.0, f64::NAN]).unwrap();
    let cells = Grid::new(2, 2, vec![true; 4]).unwrap();
    let rule = Custom::new(&cells).step((0, 1), &costs).step((1, 0), &costs);
    let to_the_corner =
        |rule: Custom| rule.solve(&Query::new((0, 0)).to((1, 1)).verify(true)).unwrap().route.unwrap();
    assert_eq!(to_the_corner(rule.clone()).values(), [0.0, 2.0, 5.0]);
    assert_eq!(to_the_corner(rule.clone().combine(Combine::Max)).values(), [0.0, 2.0, 3.0]);
    assert_eq!(to_the_corner(rule.clone().avoid((1, 0))).values(), [0.0, 2.0, 9.0]);
    let by_link = to_the_corner(rule.clone().links([Link::new((1, 1), (0, 1))]));
    assert_eq!((by_link.values(), by_link.by_link()), (&[0.0, 2.0, 3.0][..], &[1][..]));
    assert_eq!(
        to_the_corner(rule.clone().links([Link::new((1, 1), (0, 1)).one_way(true)])).value(),
        Some(5.0)
    );

    let negative = rule.clone().steps_from(|from| [(from, 1.0 - 2.0 * from.row as f64)]);
    assert_eq!(
        words(negative.field((0, 0))),
        "steps_from gives -1 from 1,0 to 1,0, but a cost cannot be negative"
    );
    let narrow = Grid::new(2, 1, vec![1; 2]).unwrap();
    assert_eq!(
        words(rule.step((1, 1), &narrow).field((0, 0))),
        "the grid of the move (1, 1) is 2 by 1, but the grid is 2 by 2"
    );
}

#[test]
fn directions_that_could_not_be_followed_are_refused() {
    let (grid, query) = (Grid::new(1, 2, vec![1, 3]).unwrap(), Query::new((0, 1)).directions(true));
    assert!(
        words(Cost::new(&grid).links([Link::new((0, 0), (0, 1))]).solve(&query)).contains("along a link")
    );
    let ledges = Cost::new(&grid).heights(&grid).climb(1.0);
    assert!(words(ledges.solve(&query)).contains("need reverse"));
    assert_eq!(ledges.reverse(true).solve(&query).unwrap().directions.unwrap().reached(), 0);
    assert_eq!(words(Flood::new(&grid).solve(&query)), "directions is for cost only");
}
