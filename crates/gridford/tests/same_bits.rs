//! Every processor gives the same bits.
//!
//! `same_bits.txt` has a digest of each answer, as x86-64 with AVX2 gave it. If a rule's arithmetic is changed on
//! purpose, copy the new lines from the failure. The inputs take only arithmetic that IEEE 754 fixes, and so no sine.

use gridford::{
    Charge, Combine, Corners, Cost, Curve, Custom, Field, FieldValues, Flood, Grid, Ground, Jump,
};
use gridford::{Leads, Moves, Passage, Place, Query, Reach, Rule, SlopeModel, SlopeTable, Spacing};
use gridford::{Teleport, Tide, TideTable};

/// Many tiles, of which the last are cut short, and enough cells for a heap to hand over to buckets.
const SIZE: (usize, usize) = (203, 221);
/// Just enough cells for two threads.
const SHARED: (usize, usize) = (515, 521);

const MOVES: [Moves; 4] = [Moves::Four, Moves::Eight, Moves::Sixteen, Moves::Any];
const CORNERS: [Corners; 3] = [Corners::Any, Corners::One, Corners::Both];

fn mix(bits: u64) -> u64 {
    (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// `value` is given a smooth wave from -1 to 1, and a random number from 0 up to 1.
fn grid<T>((rows, cols): (usize, usize), seed: u64, value: impl Fn(f64, f64) -> T) -> Grid<'static>
where
    Vec<T>: Into<gridford::Values<'static>>,
{
    let wave = |at: usize, period: usize| {
        let phase = 2.0 * (at % period) as f64 / period as f64 - 1.0;
        4.0 * phase * (1.0 - phase.abs())
    };
    let values = (0..rows * cols).map(|cell| {
        let chance = (mix(mix(mix(seed << 32 | cell as u64))) >> 11) as f64 / (1_u64 << 53) as f64;
        value(wave(cell / cols, 97) * wave(cell % cols + cell / cols / 3, 131), chance)
    });
    Grid::new(rows, cols, Vec::from_iter(values)).unwrap()
}

/// From about -12 to 14. Processors differ in the least of a NaN and a number, and of the two zeros, so it has those.
fn hills(size: (usize, usize)) -> Grid<'static> {
    grid(size, 1, |wave, chance| match 12.0 * wave + 2.0 * chance {
        _ if chance < 0.01 => f32::NAN,
        height if height.abs() < 1.0 => 0.0_f32.copysign(chance as f32 - 0.5),
        height => height as f32,
    })
}

/// It has barriers of both kinds, and cells that are free. Their product is NaN, whose sign differs too.
fn friction(size: (usize, usize)) -> Grid<'static> {
    grid(size, 2, |wave, chance| match chance {
        ..0.02 => f64::NAN,
        ..0.04 => f64::INFINITY,
        ..0.05 => 0.0_f64.copysign(wave),
        _ => 4.0 + 3.0 * wave + chance,
    })
}

/// With no free cell and few barriers, the solvers take their fastest ways.
fn smooth_friction(size: (usize, usize)) -> Grid<'static> {
    grid(size, 3, |wave, chance| if chance < 0.002 { f32::NAN } else { (4.0 + 3.0 * wave + chance) as f32 })
}

fn spacings() -> [(&'static str, Spacing); 4] {
    let (rows, cols) = SIZE;
    let stretched = |[row, col]: [f64; 2]| Some([[9.0 + row / 70.0, col / 200.0], [0.0, 8.0 + col / 90.0]]);
    [
        ("metres", Spacing::metres(9.0, 7.0)),
        ("skewed", Spacing::skewed([9.0, 1.5], [-0.5, 7.0])),
        ("degrees", Spacing::globe(Vec::from_iter((0..rows).map(|row| 61.0 - row as f64 / 1e4)), 2e-4)),
        ("varying", Spacing::varying(rows, cols, stretched)),
    ]
}

fn from_three_starts() -> Query {
    Query::new([(20, 30), (110, 190), (180, 60)]).snap(true)
}

fn journey() -> Query {
    Query::new((20, 30)).to((180, 200)).snap(true)
}

/// Those of the cells that are not reached too.
fn bits(field: &Field) -> Vec<u64> {
    assert!(field.reached() > 1000, "only {} cells are reached", field.reached());
    match field.values() {
        FieldValues::F64(values) => Vec::from_iter(values.iter().map(|value| value.to_bits())),
        FieldValues::F32(values) => Vec::from_iter(values.iter().map(|value| value.to_bits().into())),
        FieldValues::I32(values) => Vec::from_iter(values.iter().map(|value| value.cast_unsigned().into())),
        _ => unreachable!("a field has one of three types"),
    }
}

#[derive(Default)]
struct Digests(Vec<String>);

impl Digests {
    fn add(&mut self, name: &str, rule: &impl Rule, query: &Query) {
        let answer = rule.solve(query).unwrap_or_else(|error| panic!("{name}: {error}"));
        let value = answer.route.map(|route| route.value().expect(name).to_bits());
        let fields = [
            answer.field,
            answer.nearest,
            answer.corridor,
            answer.directions,
            answer.depth,
            answer.last_safe,
        ];
        let all = fields.iter().flatten().flat_map(bits).chain(value);
        self.0.push(format!("{:016x} {name}", all.fold(1, |digest, bits| mix(mix(digest) ^ bits))));
    }

    fn assert_as_recorded(mut self) {
        self.0.retain(|line| include_str!("same_bits.txt").lines().all(|recorded| recorded != line));
        assert!(self.0.is_empty(), "these are not in same_bits.txt:\n{}\n", self.0.join("\n"));
    }
}

#[test]
fn costs_have_the_recorded_bits() {
    let (mut digests, rough, smooth) = (Digests::default(), friction(SIZE), smooth_friction(SIZE));
    for moves in MOVES {
        for corners in CORNERS {
            let rule = Cost::new(&rough).moves(moves).corners(corners);
            digests.add(&format!("cost, {moves:?}, corners {corners:?}"), &rule, &from_three_starts());
        }
        let rule = Cost::new(&smooth).moves(moves);
        let query = from_three_starts().nearest(true).directions(true);
        digests.add(&format!("cost, {moves:?}, nearest and directions"), &rule, &query);
        digests.add(&format!("cost, {moves:?}, journey"), &rule, &journey());
        digests.add(&format!("cost, {moves:?}, corridor"), &rule.wrap(true), &journey().corridor(true));
    }
    digests.add("cost, entered", &Cost::new(&rough).charge(Charge::Entered), &from_three_starts());
    digests.assert_as_recorded();
}

#[test]
fn lengths_on_the_ground_have_the_recorded_bits() {
    let mut digests = Digests::default();
    for (name, spacing) in spacings() {
        let [friction, hills] = [friction(SIZE), hills(SIZE)].map(|it| it.with_spacing(&spacing).unwrap());
        for moves in [Moves::Eight, Moves::Any] {
            let query = from_three_starts().nearest(true);
            digests.add(&format!("cost, {moves:?}, {name}"), &Cost::new(&friction).moves(moves), &query);
            digests.add(
                &format!("walk, {moves:?}, {name}"),
                &Cost::new(&hills).walk(true).moves(moves),
                &query,
            );
        }
        let rule = Jump::new(&hills).ground(Ground::Above(6.0)).gap_metres(300.0);
        digests.add(&format!("jump, {name}"), &rule, &from_three_starts());
    }
    digests.assert_as_recorded();
}

#[test]
fn walks_have_the_recorded_bits() {
    let (mut digests, slowdown) = (Digests::default(), smooth_friction(SIZE));
    let hills = hills(SIZE).with_spacing(&Spacing::metres(5.0, 4.0)).unwrap();
    let walk = Cost::new(&hills).walk(true);
    let table = SlopeTable::of_speeds(&[(-0.6, 0.4), (-0.1, 1.5), (0.7, 0.3)]).unwrap();
    for (name, model) in SlopeModel::NAMED.iter().cloned().chain([("table", SlopeModel::Table(table))]) {
        for moves in [Moves::Eight, Moves::Any] {
            let rule = walk.clone().model(model.clone()).moves(moves);
            digests.add(&format!("walk, {moves:?}, {name}"), &rule, &from_three_starts());
        }
    }
    for moves in MOVES {
        let rule = walk.clone().moves(moves).slowdown(&slowdown).max_slope(20.0).reverse(true);
        digests.add(&format!("walk, {moves:?}, slowed and reversed"), &rule, &journey().keep_field(true));
    }
    digests.assert_as_recorded();
}

#[test]
fn tides_have_the_recorded_bits() {
    let (mut digests, bed) = (Digests::default(), hills(SIZE));
    let (times, levels) = (vec![0.0, 110.0, 230.0, 370.0, 900.0], vec![0.0, 9.0, -3.0, 11.0, 2.0]);
    let shallows = Query::new(Place::Left);
    for corners in CORNERS {
        let rule = Tide::new(&bed).rise(0.03).moves(Moves::Eight).corners(corners);
        digests.add(&format!("tide, corners {corners:?}"), &rule, &shallows);
        let (rule, query) = (rule.on_foot(true), shallows.clone().to(Place::Right));
        let rule = rule.level(-9.0).speed(1.7);
        digests.add(&format!("on foot, corners {corners:?}"), &rule, &query.keep_field(true).last_safe(true));
    }
    for curve in [Curve::Linear, Curve::Cosine] {
        let table = TideTable::new(times.clone(), levels.clone(), curve).unwrap();
        let rule = Passage::new(&bed, &table, 0.0, 1.3).draft(0.4);
        digests.add(&format!("table, {curve:?}"), &rule.clone().moves(Moves::Eight), &shallows);
        digests.add(&format!("legs, {curve:?}"), &rule.moves(Moves::Any), &shallows.clone().to(Place::Right));
    }
    digests.assert_as_recorded();
}

#[test]
fn floods_jumps_and_teleports_have_the_recorded_bits() {
    let (mut digests, hills) = (Digests::default(), hills(SIZE));
    for moves in [Moves::Four, Moves::Eight] {
        let rule = Flood::new(&hills).moves(moves);
        digests.add(&format!("flood, {moves:?}"), &rule, &from_three_starts().nearest(true));
        digests.add(&format!("depth, {moves:?}"), &rule, &Query::new(Place::Edge).max(0.0).depth(true));
        digests.add(&format!("ridge, {moves:?}"), &rule.ridge(true).wrap(true), &from_three_starts());
    }
    let stones = grid(SIZE, 4, |wave, chance| chance < 0.2 + 0.15 * wave);
    for reach in [Reach::Line, Reach::Diamond, Reach::Square, Reach::Disc] {
        for gap in [4, 25] {
            let rule = Jump::new(&stones).reach(reach).gap(gap);
            digests.add(&format!("jump, {reach:?}, gap {gap}"), &rule, &Query::new(Place::Top).nearest(true));
        }
    }
    let room = grid(SIZE, 5, |_, chance| 1 + (chance * 7.0) as i32);
    digests.add("teleport, steps", &Teleport::new(&room).leads(Leads::Step), &from_three_starts());
    let room =
        grid(SIZE, 6, |_, chance| 12 * (1 + (chance * 20.0) as i32) * (1 + (chance * 9e3) as i32 % 90));
    digests.add("teleport, factors", &Teleport::new(&room), &Query::new(Place::Top));
    digests.assert_as_recorded();
}

#[test]
fn custom_rules_have_the_recorded_bits() {
    let (mut digests, rough, smooth) = (Digests::default(), friction(SIZE), smooth_friction(SIZE));
    for combine in [Combine::Sum, Combine::Max] {
        let rule = Custom::new(&smooth).combine(combine).step((0, 1), &rough).step((1, 0), &smooth);
        let rule = rule.step((0, -1), &smooth).step((-1, 0), &rough);
        digests.add(&format!("custom, {combine:?}"), &rule, &Query::new(Place::Left));
        digests.add(
            &format!("custom, {combine:?}, leaps"),
            &rule.step((2, -3), &rough),
            &Query::new(Place::Left),
        );
    }
    digests.assert_as_recorded();
}

#[test]
fn fields_that_threads_share_have_the_recorded_bits() {
    let (mut digests, friction, query) =
        (Digests::default(), smooth_friction(SHARED), Query::new(Place::Left));
    let hills = hills(SHARED).with_spacing(&Spacing::metres(9.0, 7.0)).unwrap();
    for moves in [Moves::Eight, Moves::Any] {
        digests.add(&format!("threads, cost, {moves:?}"), &Cost::new(&friction).moves(moves), &query);
    }
    digests.add("threads, walk", &Cost::new(&hills).walk(true), &query);
    digests.add("threads, tide", &Tide::new(&hills).rise(0.03), &query);
    digests.add("threads, flood", &Flood::new(&hills), &query);
    digests.assert_as_recorded();
}
