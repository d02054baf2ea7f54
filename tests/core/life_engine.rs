//! Both ways of stepping, and the switches between them, against the plain model and known results.

use gridplay::life::{DEFAULT_BUDGET, Error, Format, Life, Pace, Rect, Rule, Run, StepMethod};
use num_bigint::{BigInt, BigUint};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::check;
use crate::life_model::{Cells, Grid, Law, Model, Shape, bounded_grids, cells_of, laws, parse, soups};
use crate::property::for_all;

pub const WAYS: [Option<StepMethod>; 3] = [Some(StepMethod::Tiles), Some(StepMethod::HashLife), None];
const GLIDER: &str = "bo$2bo$3o!";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

pub fn power(exponent: u32) -> BigUint {
    BigUint::from(1u8) << exponent
}

pub fn soup(rule: &str, side: i128, seed: u64, budget: usize) -> Life {
    let mut life = Life::with_budget(rule.parse().unwrap(), budget);
    life.fill_random(Rect::new(-side / 2, -side / 2, side, side), 50, seed).unwrap();
    life
}

/// One call of `advance`, with what is done around it.
#[derive(Clone, Debug)]
pub struct Slice {
    way: Option<StepMethod>,
    fuel: u64,
    catches_up: bool,
}

/// Four steps, each a number of generations and the slices to take them in.
pub fn steps() -> impl Strategy<Value = [(u64, Vec<Slice>); 4]> {
    let slice = (select(&WAYS[..]), 1..=20_000_u64, weighted(0.2)).prop_map(|(way, fuel, catches_up)| Slice {
        way,
        fuel,
        catches_up,
    });
    proptest::array::uniform((select(&[0, 1, 2, 3, 7, 8, 16, 21][..]), vec(slice, 1..=32)))
}

/// Goes round the slices until the generations are done.
pub fn step_erratically(life: &mut Life, generations: u64, slices: &[Slice]) {
    let mut run = Run::new(generations.into()).unwrap();
    for slice in slices.iter().cycle() {
        if run.is_done() {
            break;
        }
        life.force_method(slice.way);
        life.advance(&mut run, slice.fuel).unwrap();
        if slice.catches_up {
            life.catch_up().unwrap();
        }
    }
}

pub fn hold_to_model(mut model: Model, steps: &[(u64, Vec<Slice>)]) {
    let mut fixed = WAYS.map(|way| {
        let mut life = model.to_life(DEFAULT_BUDGET);
        life.force_method(way);
        life
    });
    let mut erratic = model.to_life(DEFAULT_BUDGET);
    for &(generations, ref slices) in steps {
        model.step(generations);
        for life in &mut fixed {
            life.step(generations).unwrap();
            model.assert_matches(life);
        }
        step_erratically(&mut erratic, generations, slices);
        model.assert_matches(&mut erratic);
    }
}

#[check]
fn every_way_matches_the_model_on_the_open_plane() {
    for_all(120, (soups(laws(), Just(Grid::UNBOUNDED), 50), steps()), |(model, steps)| hold_to_model(model, &steps));
}

#[check]
fn every_way_matches_the_model_on_every_topology() {
    for_all(300, (soups(laws(), bounded_grids(), 70), steps()), |(model, steps)| hold_to_model(model, &steps));
}

#[check]
fn sleeping_tiles_wake_when_reached_across_seams() {
    for_all(40, (soups(Just(Law::conway()), bounded_grids(), 24), 300..=2500_u64), |(mut model, long)| {
        let mut life = model.to_life(DEFAULT_BUDGET);
        let generations = if model.grid.width * model.grid.height == 0 { 200 } else { long };
        model.step(generations);
        life.step(generations).unwrap();
        model.assert_matches(&mut life);
    });
}

#[check]
fn a_roomy_grid_leaps_in_the_middle_and_steps_at_the_edges() {
    for shape in [Shape::Torus(7, 0), Shape::KleinTop(1), Shape::Sphere, Shape::Cross] {
        let cells = cells_of(&mut parse(GLIDER)).into_iter().map(|(x, y)| (x + 40, y + 40)).collect();
        let mut model =
            Model { law: Law::conway(), grid: Grid { shape, width: 260, height: 260 }, cells, generation: 0 };
        let mut life = model.to_life(DEFAULT_BUDGET);
        life.force_method(Some(StepMethod::HashLife));
        model.step(400);
        life.step(400u32).unwrap();
        model.assert_matches(&mut life);
        assert!(life.work_done().iter().all(|&work| work > 0), "both ways took part");
    }
}

#[check]
fn collection_under_a_small_budget_changes_nothing() {
    const BUDGET: usize = 128 << 10;
    let mut collected = 0;
    for_all(12, soups(prop_oneof![Just(Law::conway()), laws()], Just(Grid::UNBOUNDED), 110), |mut model| {
        let start = model.clone();
        let mut roomy = model.to_life(DEFAULT_BUDGET);
        model.step(100);
        roomy.force_method(Some(StepMethod::HashLife));
        roomy.step(100u8).unwrap();
        collected += usize::from(roomy.memory() > BUDGET);
        for way in [Some(StepMethod::HashLife), None] {
            let mut life = start.to_life(BUDGET);
            let snapshot = life.snapshot();
            life.force_method(way);
            life.step(100u8).unwrap();
            model.assert_matches(&mut life);
            assert!(life.memory() <= BUDGET, "it took {} bytes", life.memory());
            life.restore(&snapshot);
            start.assert_matches(&mut life);
        }
    });
    assert!(collected >= 3, "the budget must be small enough to force collection");
}

#[check]
fn settling_takes_the_same_work_in_every_run() {
    let settle = |mut life: Life| {
        let settled = Pace::finish(async |pace| life.settle_by(20_000, pace).await).unwrap();
        (settled, life.work_done())
    };
    assert_eq!(settle(parse(GUN)), settle(parse(GUN).repeatable()));
}

#[check]
fn the_engine_changes_its_mind_and_the_result_stays_the_same() {
    // A smaller soup would not make the engine change its mind, so only the generations shrink.
    for_all(3, (any::<u64>().no_shrink(), 200_000..=300_000_u64), |(seed, generations)| {
        let [mut tiles, mut hashlife, mut chosen] = WAYS.map(|way| {
            let mut life = soup("B3/S23", 100, seed, DEFAULT_BUDGET).repeatable();
            life.force_method(way);
            life.step(generations).unwrap();
            life
        });
        assert!(chosen.work_done().iter().all(|&work| work > 0), "both ways took part");
        assert_eq!(cells_of(&mut chosen), cells_of(&mut tiles));
        assert_eq!(cells_of(&mut chosen), cells_of(&mut hashlife));
    });
}

#[check]
fn equal_squares_stay_one_while_a_large_table_grows() {
    let (mut life, area) = (Life::new(Rule::default()), Rect::new(0, 0, 2560, 2560));
    life.fill_random(area, 50, 1).unwrap();
    // Each soup adds over 30,000 squares, so the first is looked up again at every stage of several doublings.
    let (first, mut others) = (life.snapshot(), Vec::new());
    for seed in 2..12 {
        life.fill_random(area, 50, seed).unwrap();
        others.push(life.snapshot());
        life.fill_random(area, 50, 1).unwrap();
        assert_eq!(life.snapshot(), first);
    }
}

#[check]
fn chaos_is_left_to_tiles() {
    for (rule, side, generations) in [("B3/S23", 512, 1000_u32), ("B3/S23", 512, 8000), ("B34/S34", 12, 2000)] {
        let mut life = soup(rule, side, 1, DEFAULT_BUDGET).repeatable();
        life.step(generations).unwrap();
        let [tiles, hashlife] = life.work_done();
        assert!(hashlife < tiles / 3 + 100_000, "{rule}: tiles {tiles}, HashLife {hashlife}");
    }
}

#[check]
fn order_is_left_to_hashlife() {
    for text in [GUN, "bo$3bo$2o2b3o!"] {
        let [chosen, forced] = [None, Some(StepMethod::HashLife)].map(|way| {
            let mut life = parse(text).repeatable();
            life.force_method(way);
            life.step(power(30)).unwrap();
            life.work_done().iter().sum::<u64>()
        });
        assert!(chosen < forced + forced * 2 / 5, "{text}: {chosen} against {forced}");
    }
}

#[check]
fn a_short_run_leaps_if_tiles_are_far_dearer() {
    let wires = format!("x = 0, y = 0, rule = WireWorld\n{}!", ("BAC".repeat(400) + "2$").repeat(32));
    let [chosen, tiles] = [None, Some(StepMethod::Tiles)].map(|way| {
        let mut life = parse(&wires).repeatable();
        life.force_method(way);
        life.step(1000_u32).unwrap();
        life.work_done().iter().sum::<u64>()
    });
    assert!(chosen < tiles / 5, "{chosen} against {tiles}");
}

#[check]
fn saving_counts_as_work_though_it_adds_no_square() {
    // A replicator's tiles are many, but the same few over and over.
    for rule in ["B1357/S1357", "1357/1357/3"] {
        let mut life = parse(&format!("x = 1, y = 1, rule = {rule}\no!"));
        life.force_method(Some(StepMethod::Tiles));
        life.step(250_u32).unwrap();
        let start = life.snapshot();
        // The first run stores the squares, so that the other two add none.
        let [_, at_once, singly] = [1, 4, 1].map(|stride: u32| {
            life.restore(&start);
            let before = life.work_done()[0];
            (0..4 / stride).for_each(|_| life.step(stride).unwrap());
            life.work_done()[0] - before
        });
        assert!(singly > at_once + at_once / 4, "{rule}: {singly} against {at_once}");
    }
}

#[check]
fn running_out_of_memory_keeps_the_last_good_generation() {
    for way in WAYS {
        let mut life = soup("B2/S", 20, 5, 256 << 10);
        life.force_method(way);
        assert_eq!(life.step(1_000_000u32), Err(Error::OutOfMemory));
        let mut roomy = soup("B2/S", 20, 5, DEFAULT_BUDGET);
        roomy.step(life.generation().clone()).unwrap();
        assert!(*life.generation() > 50u8.into());
        assert_eq!(cells_of(&mut life), cells_of(&mut roomy));

        life.set_budget(DEFAULT_BUDGET);
        life.step(9u8).and(roomy.step(9u8)).unwrap();
        assert_eq!(cells_of(&mut life), cells_of(&mut roomy));
    }
}

#[check]
fn a_gun_is_exact_after_2_to_the_100() {
    // Every 30 generations add one glider of five cells, so a short run in the same phase gives the answer.
    for generations in [power(100), power(100) - 1u8, BigUint::from(10u8).pow(40)] {
        let phase = u64::try_from(&generations % 30u8).unwrap() + 60;
        let mut model =
            Model { law: Law::conway(), grid: Grid::UNBOUNDED, cells: cells_of(&mut parse(GUN)), generation: 0 };
        model.step(phase);
        let mut gun = parse(GUN);
        gun.step(generations.clone()).unwrap();
        assert_eq!(gun.population(), (&generations - phase) / 30u8 * 5u8 + model.cells.len());
        assert_eq!(*gun.generation(), generations);
    }
}

#[check]
fn position_is_exact_at_the_longest_step() {
    let mut glider = parse(GLIDER);
    glider.step(power(2000)).unwrap();
    let bounds = glider.bounds().unwrap();
    assert_eq!((bounds.left, bounds.top, bounds.width), (BigInt::from(1) << 1998, BigInt::from(1) << 1998, 3.into()));
    assert_eq!(glider.cells(), Err(Error::TooWide));
    assert_eq!(parse(&glider.encode(Format::Rle).unwrap()).bounds(), glider.bounds());
    assert_eq!(glider.step(power(2001)), Err(Error::TooFar));
    assert_eq!(*glider.generation(), power(2000));
}

#[check]
fn a_finite_grid_takes_any_step_count() {
    // A glider crosses an n×n torus in 4n generations.
    for side in [20u32, 1_000_000] {
        let start = || parse(&format!("x = 3, y = 3, rule = B3/S23:T{side}\n{GLIDER}"));
        let (mut far, mut near) = (start(), start());
        far.step(power(100) + 5u8).unwrap();
        near.step((power(100) + 5u8) % (4 * side)).unwrap();
        assert_eq!(cells_of(&mut far), cells_of(&mut near));
        assert_eq!((far.population(), far.generation()), (5u8.into(), &(power(100) + 5u8)));
    }
}

#[check]
fn an_alternating_rule_leaps_from_an_odd_generation() {
    let [mut tiles, mut hashlife, _] = WAYS.map(|way| {
        let mut life = soup("B013468/S023", 12, 3, DEFAULT_BUDGET);
        life.force_method(way);
        life.step(1u8).and(life.step(1026u32)).unwrap();
        life
    });
    assert_eq!(cells_of(&mut hashlife), cells_of(&mut tiles));
}

#[check]
fn a_change_of_rule_forgets_the_old_future() {
    let mut life = soup("B3/S23", 40, 2, DEFAULT_BUDGET);
    life.force_method(Some(StepMethod::HashLife));
    let start = life.snapshot();
    life.step(64u8).unwrap();
    life.restore(&start);
    life.set_rule("B36/S23".parse::<Rule>().unwrap()).and(life.step(64u8)).unwrap();
    let mut fresh = soup("B36/S23", 40, 2, DEFAULT_BUDGET);
    fresh.step(64u8).unwrap();
    assert_eq!(cells_of(&mut life), cells_of(&mut fresh));
}

#[check]
fn the_opening_scene_has_its_known_populations() {
    for (generation, population) in [(0u32, 88u8), (1, 83), (30, 73), (100, 98), (1000, 50)] {
        let mut scene = parse(include_str!("../data/opening-scene.rle"));
        scene.step(generation).unwrap();
        assert_eq!(scene.population(), population.into());
    }
}

#[check]
fn tiles_of_oscillators_sleep_and_wake_with_period_12() {
    // The ash of these is full of periods 3, 4 and 6. The last alternates between two rules.
    let laws = vec![
        Law::counting(&[3, 6, 8], &[2, 4, 5], ""),
        Law::counting(&[2], &[3, 4], "H"),
        Law::counting(&[0, 1, 2, 4, 5], &[0, 1, 2, 5], ""),
    ];
    let shapes = vec![Shape::Plane, Shape::Torus(0, 0), Shape::Torus(5, 0), Shape::KleinTop(1), Shape::Sphere];
    let mut slept = 0;
    let cases = (select(laws), select(shapes), any::<u64>(), 0..2_u64, vec(1..30_u64, 24));
    for_all(12, cases.no_shrink(), |(law, shape, seed, generation, steps)| {
        let cells = cells_of(&mut soup("B3/S23", 170, seed, DEFAULT_BUDGET));
        let mut model = Model { law, grid: Grid { shape, width: 170, height: 170 }, cells, generation };
        let mut life = model.to_life(DEFAULT_BUDGET);
        life.force_method(Some(StepMethod::Tiles));
        for generations in steps {
            model.step(generations);
            life.step(generations).unwrap();
            model.assert_matches(&mut life);
        }
        let before = life.work_done()[0];
        model.step(101);
        life.step(101_u8).unwrap();
        model.assert_matches(&mut life);
        let after = cells_of(&mut life);
        // Saving all the tiles once takes two thirds of this.
        let is_cheap = life.work_done()[0] - before < 30_000;
        life.step(2_u8).unwrap();
        slept += usize::from(is_cheap && cells_of(&mut life) != after);
    });
    assert!(slept >= 3, "only {slept} fields of a period above 2 cost nothing to step");
}

#[check]
fn a_glider_that_flies_into_sleeping_pulsars_wakes_them() {
    let pulsar = cells_of(&mut parse("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"));
    let place = |cells: &Cells, dx: i64, dy: i64| cells.iter().map(|&(x, y)| (x + dx, y + dy)).collect::<Vec<_>>();
    for_all(3, (-8..8_i64, 0..2_u64), |(offset, generation)| {
        let pulsars = (0..9).flat_map(|at| place(&pulsar, at % 3 * 34, at / 3 * 34));
        let cells = pulsars.chain(place(&cells_of(&mut parse(GLIDER)), offset - 40, -40)).collect();
        let mut model = Model { law: Law::conway(), grid: Grid::UNBOUNDED, cells, generation };
        let mut life = model.to_life(DEFAULT_BUDGET);
        life.force_method(Some(StepMethod::Tiles));
        let costs = [20, 70, 20, 150, 37].map(|generations| {
            let before = life.work_done()[0];
            model.step(generations);
            life.step(generations).unwrap();
            model.assert_matches(&mut life);
            life.work_done()[0] - before
        });
        assert!(costs[2] < costs[0], "the pulsars slept: {costs:?}");
    });
}
