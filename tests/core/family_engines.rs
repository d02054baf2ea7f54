//! Each family's engines, and editing in more states, against the plain model and the reference cases.

use std::collections::BTreeSet;

use gridplay::life::{
    DEFAULT_BUDGET, Error, Format, Kind, Life, Rect, Rule, RuleFiles, StepMethod, Symmetry, Window, shade,
};
use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::Value;

use crate::check;
use crate::family_formats::open;
use crate::family_model::{
    StateModel, States, generations, larger, larger_among, nearby_families, overlays, plain_grids, state_soups,
    states_of, tables, trees,
};
use crate::life_engine::{Slice, WAYS, step_erratically, steps};
use crate::life_model::{Grid, grids};
use crate::property::for_all;

fn rule(text: &str) -> Rule {
    Rule::read(text, &RuleFiles::default()).unwrap()
}

pub fn hold_to_model((mut model, steps): (StateModel, [(u64, Vec<Slice>); 4])) {
    let mut fixed = WAYS.map(|way| {
        let mut life = model.to_life(DEFAULT_BUDGET);
        life.force_method(way);
        life
    });
    let mut erratic = model.to_life(DEFAULT_BUDGET);
    for (generations, slices) in steps {
        model.step(generations);
        fixed.iter_mut().for_each(|life| life.step(generations).unwrap());
        step_erratically(&mut erratic, generations, &slices);
        fixed.iter().chain([&erratic]).for_each(|life| model.assert_matches(life));
    }
}

#[check]
fn generations_follow_the_model() {
    for_all(40, (state_soups(generations(), grids(50), 24), steps()), hold_to_model);
}

#[check]
fn history_super_and_investigator_follow_the_model() {
    for_all(60, (state_soups(overlays(), grids(50), 20), steps()), hold_to_model);
}

#[check]
fn a_few_marks_in_a_soup_follow_the_model() {
    let marks = vec((any::<Index>(), any::<u8>()), 1..12);
    for_all(60, (state_soups(overlays(), grids(90), 40), marks, steps()), |(mut model, marks, steps)| {
        let mut states: Vec<&mut u8> = model.cells.values_mut().collect();
        states.iter_mut().for_each(|state| **state = 1);
        for (place, state) in marks.into_iter().take(states.len()) {
            **place.get_mut(&mut states) = 1 + state % (model.family.states - 1) as u8;
        }
        hold_to_model((model, steps));
    });
}

#[check]
fn a_few_marks_cost_little_and_outlast_sleep() {
    // The ash of the second base rule has the long period.
    for (base, extension, marks) in
        [("B3/S23", "Investigator", 2..21), ("B368/S245", "Investigator", 2..21), ("B3/S23", "Super", 7..26)]
    {
        let run = |text: &str, method, is_marked: bool| {
            let mut life = Life::new(rule(text));
            life.fill_random(Rect::new(0, 0, 256, 256), 50, 1).unwrap();
            for state in marks.clone().filter(|_| is_marked) {
                life.set(i128::from(state) * 37 % 256, i128::from(state) * 9, state).unwrap();
            }
            life.force_method(Some(method));
            life.step(300_u32).unwrap();
            life
        };
        let text = format!("{base}{extension}");
        let (marked, plain) = (run(&text, StepMethod::Tiles, true), run(&text, StepMethod::Tiles, false));
        assert!(states_of(&marked) == states_of(&run(&text, StepMethod::HashLife, true)), "{text}");
        // Tiles of bytes would take some fifty times the work.
        assert!(marked.work_done()[0] < 15 * plain.work_done()[0], "{text}");
    }
}

#[check]
fn tables_and_trees_follow_the_model() {
    for_all(50, (state_soups(prop_oneof![2 => tables(), 1 => trees()], grids(50), 14), steps()), hold_to_model);
}

fn assert_tiles_follow(mut model: StateModel) {
    let mut life = model.to_life(DEFAULT_BUDGET);
    life.force_method(Some(StepMethod::Tiles));
    // A wide neighbourhood is slow to count one cell at a time.
    for generations in if model.family.text.starts_with("R17") { &[2][..] } else { &[3, 1, 2] } {
        model.step(*generations);
        life.step(*generations).unwrap();
        model.assert_matches(&life);
    }
}

#[check]
fn larger_than_life_follows_the_model() {
    for_all(90, state_soups(larger(), plain_grids(), 24), assert_tiles_follow);
}

#[check]
fn two_state_squares_of_each_short_range_follow_the_model() {
    for range in 1..=8 {
        for_all(4, state_soups(larger_among("M", Just(range), &[2]), plain_grids(), 30), |mut model| {
            // Copies side by side make a patch that is wider than one strip of vectors.
            let copies = [30, 60, 90].map(|dx| model.cells.iter().map(move |(&(x, y), &state)| ((x + dx, y), state)));
            let copies: Vec<_> = copies.into_iter().flatten().filter(|&(cell, _)| model.grid.holds(cell)).collect();
            model.cells.extend(copies);
            assert_tiles_follow(model);
        });
    }
}

#[check]
fn clumps_that_share_a_tile_of_bytes_follow_the_model() {
    let clumps = prop_oneof![2 => state_soups(larger(), plain_grids(), 6), 1 => state_soups(tables(), grids(70), 6)];
    for_all(40, (clumps, vec([-60..60_i64, -30..30_i64], 1..5)), |(mut model, places)| {
        let wrapped = |at: i64, side: i64| if side == 0 { at } else { (at + side / 2).rem_euclid(side) - side / 2 };
        let (clump, Grid { width, height, .. }) = (model.cells.clone(), model.grid);
        for [dx, dy] in places {
            let copy = clump.iter().map(|(&(x, y), &state)| ((wrapped(x + dx, width), wrapped(y + dy, height)), state));
            model.cells.extend(copy);
        }
        assert_tiles_follow(model);
    });
}

#[check]
fn the_space_between_two_clumps_is_not_stepped() {
    // Each cell ages for a hundred generations, and bears no other.
    let work = |apart: i128| {
        let mut life = Life::new(rule("R5,C100,S,B50,NM"));
        [10, 10 + apart].into_iter().for_each(|at| assert!(life.set(at, at, 1).unwrap()));
        life.step(90_u8).unwrap();
        life.work_done()[0]
    };
    assert!(work(100) < 2 * work(1024), "{} against {}", work(100), work(1024));
}

#[check]
fn the_widest_counts_are_exact() {
    // Round one cell, the Gaussian count at (x, y) is (401 − |x|)(401 − |y|), and all its weights add up to over 2^32.
    let mut life = Life::new(rule("R400,C2,S,B160400-160801,NG"));
    life.set(7, 9, 1).unwrap();
    life.step(1_u8).unwrap();
    assert_eq!(life.cells().unwrap(), [(7, 8), (6, 9), (8, 9), (7, 10)]);
}

#[check]
fn a_few_cells_under_a_wide_disc_are_exact_and_cheap() {
    const RANGE: i64 = 120;
    for_all(4, vec((-70..70_i64, -70..70_i64), 1..4), |cells| {
        let mut life = Life::new(rule(&format!("R{RANGE},C2,S,B1,N2")));
        let cells: BTreeSet<_> = cells.into_iter().collect();
        cells.iter().for_each(|&(x, y)| assert!(life.set(x.into(), y.into(), 1).unwrap()));
        life.step(1_u8).unwrap();
        let seen =
            |x: i64, y: i64| cells.iter().filter(|(a, b)| (x - a).pow(2) + (y - b).pow(2) <= RANGE.pow(2)).count();
        let all = (-200..200).flat_map(|y| (-200..200).map(move |x| (x, y)));
        let born = all.filter(|&(x, y)| seen(x, y) == 1 && !cells.contains(&(x, y)));
        assert!(life.cells().unwrap().into_iter().eq(born));
    });
    let mut life = Life::new(rule("R500,C2,S0,B3,N2"));
    life.set(0, 0, 1).unwrap();
    life.step(1_u8).unwrap();
    assert!(life.work_done()[0] < 50_000_000, "{:?}", life.work_done());
}

#[check]
fn a_tight_budget_changes_no_result() {
    for_all(8, (state_soups(nearby_families(), Just(Grid::UNBOUNDED), 16), select(&WAYS[..])), |(model, way)| {
        let [mut roomy, mut tight] = [DEFAULT_BUDGET, 1 << 20].map(|budget| model.to_life(budget));
        tight.force_method(way);
        for _ in 0..6 {
            if let Err(error) = tight.step(16_u8) {
                assert_eq!(error, Error::OutOfMemory);
            }
            roomy.step(tight.generation() - roomy.generation()).unwrap();
            assert!(states_of(&roomy) == states_of(&tight));
        }
        assert!(*tight.generation() > 16_u8.into());
    });
}

#[check]
fn every_reference_case_gives_its_cells_also_after_being_written() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../data/rule-cases.json")).unwrap();
    assert!(cases.len() > 50);
    let shape = |life: &Life| {
        let corner = life.bounds().map_or(Rect::default(), |bounds| bounds.rect().unwrap());
        states_of(life)
            .into_iter()
            .map(|((x, y), state)| (x - corner.left as i64, y - corner.top as i64, state))
            .collect::<Vec<_>>()
    };
    for case in cases {
        let mut first = open(case["text"].as_str().unwrap());
        let copies = [Format::Rle, Format::Macrocell].map(|format| open(&first.encode(format).unwrap()));
        for mut life in copies.into_iter().chain([first]) {
            assert_eq!(life.rule().to_string(), case["rule"]);
            for (generation, more) in [("1", 1_u8), ("12", 11)] {
                life.step(more).unwrap();
                let expected =
                    open(&format!("x = 0, y = 0, rule = /2/256\n{}", case["after"][generation].as_str().unwrap()));
                assert!(shape(&life) == shape(&expected), "{} after {generation}", case["rule"]);
            }
        }
    }
}

#[check]
fn history_and_wires_leap_far() {
    let mut glider = open("x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!");
    glider.step(1_u64 << 40).unwrap();
    assert_eq!(
        (glider.population(), glider.get((1 << 38) + 1, 1 << 38), glider.get(1 << 30, 1 << 30)),
        (5_u8.into(), 1, 2)
    );
    let mut ring = open("x = 6, y = 3, rule = WireWorld\n.BA2C$C4.C$.4C!");
    let start = states_of(&ring);
    ring.step(10_u64.pow(15)).unwrap();
    assert!(states_of(&ring) == start);
}

#[check]
fn counts_edits_and_pictures_keep_every_state() {
    let areas = (-80..60_i128, -80..60_i128, 1..70_i128, 1..70_i128)
        .prop_map(|(x, y, width, height)| Rect::new(x, y, width, height));
    let turns = select(&[Symmetry::Rotate, Symmetry::FlipAcross, Symmetry::FlipDown][..]);
    let soups = state_soups(prop_oneof![generations(), overlays()], Just(Grid::UNBOUNDED), 40);
    for_all(60, (soups, areas, turns, -50..50_i64), |(model, area, turn, to)| {
        let (mut life, cells) = (model.to_life(DEFAULT_BUDGET), &model.cells);
        let count =
            |is_counted: &dyn Fn(u8) -> bool| BigUint::from(cells.values().filter(|&&state| is_counted(state)).count());
        let counts: Vec<_> = (0..model.family.states).map(|own| count(&|state| usize::from(state) == own)).collect();
        assert_eq!(life.state_counts(), counts);
        let has_markings = [7, 26].contains(&model.family.states)
            && !model.family.text.ends_with(|mark: char| mark.is_ascii_digit() || "HV".contains(mark));
        assert_eq!(life.population(), count(&|state| !has_markings || state % 2 == 1));
        assert_eq!(BigUint::from(life.cells().unwrap().len()), life.population());

        for level in [0, 1, 3, 5] {
            let window = Window { level, left: area.left >> level, top: area.top >> level, columns: 20, rows: 17 };
            for (at, shown) in life.sample_states(window).into_iter().enumerate() {
                let block = Rect::new(
                    (window.left + at as i128 % 20) << level,
                    (window.top + at as i128 / 20) << level,
                    1 << level,
                    1 << level,
                );
                let states = life.region(block).unwrap();
                let is_fit = |state: u8| {
                    state % 2 == 1 || states.iter().all(|&other| other % 2 == 0 && (other == 0 || state > 0))
                };
                assert!(states.iter().any(|&state| shade::of_state(state) == shown && is_fit(state)), "{block:?}");
            }
        }

        let piece = life.copy(area).and_then(|piece| life.turned(&piece, turn)).unwrap();
        life.erase(area).unwrap();
        life.paste(&piece, to.into(), 3).unwrap();
        let (inside, mut expected): (States, States) =
            cells.iter().partition(|((x, y), _)| area.contains((*x).into(), (*y).into()));
        let (width, height) = (area.width() as i64, area.height() as i64);
        for ((x, y), state) in inside {
            let (x, y) = (x - area.left as i64, y - area.top as i64);
            let (x, y) = match turn {
                Symmetry::Rotate => (height - 1 - y, x),
                Symmetry::FlipAcross => (width - 1 - x, y),
                Symmetry::FlipDown => (x, height - 1 - y),
            };
            expected.insert((x + to, y + 3), state);
        }
        assert!(states_of(&life) == expected);
    });
}

#[check]
fn a_change_of_rule_keeps_the_cells_that_it_can() {
    for (from, to, expected) in [
        ("LifeHistory", "B3/S23", [1, 0, 1, 0, 1, 0]),
        ("LifeHistory", "B36/S23Super", [1, 2, 3, 4, 5, 6]),
        ("LifeHistory", "/2/9", [1, 0, 1, 0, 1, 0]),
        ("/2/9", "345/2/4", [1, 2, 3, 0, 0, 0]),
        ("/2/9", "LifeHistory", [1, 0, 0, 0, 0, 0]),
        ("LifeInvestigator", "B3/S23", [1, 0, 0, 0, 0, 0]),
    ] {
        let mut life = open(&format!("x = 6, y = 1, rule = {from}\nABCDEF!"));
        assert_eq!(life.set_rule(rule(to)), Ok(BigUint::ZERO));
        assert_eq!(life.region(Rect::new(0, 0, 6, 1)).unwrap(), expected, "{from} to {to}");
    }
    let mut bug = Life::new(rule("Bosco"));
    assert!(bug.set_rule(bug.rule().with_topology(rule("Life:K40*,40").topology())).is_err());
    assert!(!bug.set(0, 0, 2).unwrap() && bug.is_empty());
}

#[check]
fn identify_looks_at_states_and_past_markings() {
    let kind = |text: &str| open(text).identify().map(|identity| (identity.kind, identity.apgcode)).unwrap();
    let glider = (Kind::Spaceship { period: 4, dx: 1, dy: 1 }, Some("xq4_153".to_owned()));
    assert_eq!(kind("x = 3, y = 3, rule = LifeHistory\nBCB$2DA$3E!"), glider);
    assert_eq!(
        kind("x = 2, y = 2, rule = /2/3\n2A$2B!"),
        (Kind::Spaceship { period: 1, dx: 0, dy: -1 }, Some("xq1:AB$AB!".to_owned()))
    );
    assert_eq!(kind("x = 6, y = 3, rule = WireWorld\n.BA2C$C4.C$.4C!"), (Kind::Oscillator { period: 10 }, None));
    // A wall kills the block beside it.
    assert!(matches!(kind("x = 3, y = 2, rule = LifeHistory\n2AF$2A!").0, Kind::Unknown { .. }));
    assert_eq!(open("x = 9, y = 2, rule = LifeSuper\n2CB4.2M$2AB4.2M!").census().unwrap().entries[0].count, 2);
    assert_eq!(open("x = 9, y = 2, rule = /2/3\n2A5.2A$2B5.2B!").census().unwrap().entries[0].count, 2);
}
