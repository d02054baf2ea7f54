//! Small inputs that stand for very much: each gets its result or its refusal, in little work and memory.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use gridplay::life::{DEFAULT_BUDGET, Error, Format, Life, OpenOptions, Pace, Run, StepMethod};
use num_bigint::{BigInt, BigUint};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::check;
use crate::life_engine::{power, soup};
use crate::life_gzip::gzip;
use crate::life_model::{Cells, cells_of, parse};
use crate::property::for_all;

/// A job's result, and the number of times that it paused.
fn in_slices<T>(job: impl AsyncFnOnce(&Pace) -> T) -> (T, usize) {
    let pace = Pace::default();
    let mut job = pin!(job(&pace));
    for pauses in 0.. {
        if let Poll::Ready(result) = job.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return (result, pauses);
        }
    }
    unreachable!()
}

/// An 8×8 leaf, and then squares up to this depth, with `n` for the one before.
fn macrocell(leaf: &str, quarters: &str, depth: usize) -> String {
    let square = |level: usize| format!("{level} {}\n", quarters.replace('n', &(level - 3).to_string()));
    format!("[M2]\n{leaf}\n{}", (4..=depth).map(square).collect::<String>())
}

const BLOCK: &str = "$$$...**$...**$";

#[check]
fn long_runs_cost_by_their_tree() {
    let mut options = OpenOptions::default();
    options.budget = 1 << 20;
    let text = "33554432o17$".repeat(32) + "!";
    let (opened, pauses) = in_slices(async |pace| Life::open(text.as_bytes(), &options, pace).await);
    let (mut life, _) = opened.unwrap();
    assert!(pauses < 3, "it took {pauses} slices");
    assert_eq!(life.population(), power(30));
    let probes = [(0, 0), ((1 << 25) - 1, 17 * 31), (1 << 25, 0), (5, 16)];
    assert_eq!(probes.map(|(x, y)| life.is_live(x, y)), [true, true, false, false]);
}

#[check]
fn long_and_short_runs_land_on_the_right_cells() {
    let length = || prop_oneof![1..40_i64, 250..262_i64, 256..1500_i64];
    let rows = vec((1..40_i64, vec((length(), length()), 1..4)), 1..8);
    for_all(60, (-2000..2000_i64, -50..50_i64, rows), |(left, mut y, rows)| {
        let (mut text, mut expected) = (format!("#CXRLE Pos={left},{y}\nx = 0, y = 0\n"), Cells::new());
        for (down, runs) in rows {
            let mut x = left;
            for (live, dead) in runs {
                text += &format!("{live}o{dead}b");
                expected.extend((x..x + live).map(|x| (x, y)));
                x += live + dead;
            }
            text += &format!("{down}$\n");
            y += down;
        }
        let mut life = parse(&(text + "!"));
        assert!(cells_of(&mut life) == expected);
        assert!(cells_of(&mut parse(&life.encode(Format::Rle).unwrap())) == expected);
    });
}

#[check]
fn text_that_would_be_too_long_is_refused_unwritten() {
    // A chequered square, a chequered line, and a diagonal whose every row is long.
    let inputs = [
        (macrocell(&"*.*.*.*$.*.*.*.*$".repeat(4), "n n n n", 15), Format::Rle),
        (macrocell("*.*.*.*$", "n n 0 0", 30), Format::Rle),
        (macrocell("*$", "n 0 0 n", 28), Format::Plaintext),
    ];
    for (text, format) in inputs {
        let mut life = parse(&text);
        let (written, pauses) = in_slices(async |pace| life.write(format, pace).await);
        assert_eq!((written, pauses), (Err(Error::OutputTooLarge), 0));
    }
}

#[check]
fn text_whose_length_does_not_show_in_the_tree_is_measured_first() {
    // Writing 128 MiB would take over 600 slices.
    let mut diagonal = parse(&macrocell("*$", "n 0 0 n", 20));
    let (written, pauses) = in_slices(async |pace| diagonal.write(Format::Plaintext, pace).await);
    assert_eq!((written, pauses), (Err(Error::OutputTooLarge), 0));
    let mut far = parse("#CXRLE Pos=1000000000000000000,1000000000000000000\nx = 0, y = 0\n4000000o!");
    let (written, pauses) = in_slices(async |pace| far.write(Format::Life106, pace).await);
    assert_eq!((written, pauses < 20), (Err(Error::OutputTooLarge), true));
}

#[check]
fn narrow_rows_below_a_very_wide_one_cost_by_their_cells() {
    let mut life = parse(&format!("x = 0, y = 0\n{}${}!", "o1048575b".repeat(17_000), "o$".repeat(4000)));
    let (written, pauses) = in_slices(async |pace| life.write(Format::Rle, pace).await);
    assert!(pauses < 10, "it paused {pauses} times");
    let expected = (0..17_000).map(|x| (x << 20, 0)).chain((1..=4000).map(|y| (0, y)));
    assert!(parse(&written.unwrap()).cells().unwrap().into_iter().eq(expected));
}

#[check]
fn a_very_wide_row_is_written_whole_and_in_slices() {
    let mut life = parse(&macrocell("*$$.**$", "n n 0 0", 21));
    let (written, pauses) = in_slices(async |pace| life.write(Format::Rle, pace).await);
    assert!(pauses > 10, "it paused {pauses} times");
    assert!(cells_of(&mut parse(&written.unwrap())) == cells_of(&mut life));
    assert_eq!(life.population(), (3_u32 << 18).into());
}

#[check]
fn a_very_deep_tree_takes_a_very_long_leap() {
    let mut blocks = parse(&macrocell(BLOCK, "n 0 0 n", 1500));
    let bounds = blocks.bounds();
    blocks.step(power(1500) + 3_u8).unwrap();
    assert_eq!((blocks.population(), blocks.bounds()), (power(1499), bounds));
    assert_eq!(*blocks.generation(), power(1500) + 3_u8);
    assert!(blocks.work_done()[1] < 100_000_000, "a still field needs no more than its first leaps");
    // Its period is no power of two, so this takes every leap.
    let mut pulsar = parse("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401");
    pulsar.force_method(Some(StepMethod::HashLife));
    pulsar.step(power(1500)).unwrap();
    assert_eq!(pulsar.identify().unwrap().kind.period(), Some(3));
    assert_eq!(parse(&blocks.encode(Format::Macrocell).unwrap()).population(), power(1499));
}

#[check]
fn the_farthest_cells_are_read_back_and_farther_ones_are_refused() {
    let at = |x: &BigInt, y: &BigInt| Life::parse(format!("#CXRLE Pos={x},{y}\nx = 1, y = 1\no!").as_bytes());
    let (edge, zero) = (BigInt::from(power(2047)), BigInt::ZERO);
    for (x, y) in [(&edge - 1, &edge - 1), (-&edge, -&edge)] {
        let mut life = at(&x, &y).unwrap();
        for format in [Format::Rle, Format::Macrocell] {
            assert_eq!(parse(&life.encode(format).unwrap()).bounds(), life.bounds());
        }
    }
    assert_eq!(at(&edge, &zero).err(), Some(Error::TooFar));
}

#[check]
fn every_generation_that_is_reached_is_read_back() {
    let at = |generation: &BigUint| Life::parse(format!("#CXRLE Gen={generation}\nx = 2, y = 2\n2o$2o!").as_bytes());
    let mut life = at(&(power(2323) - 1_u8)).unwrap();
    life.step(power(2000)).unwrap();
    for format in [Format::Rle, Format::Macrocell] {
        assert_eq!(parse(&life.encode(format).unwrap()).generation(), life.generation());
    }
    assert_eq!(life.step(1_u8), Err(Error::TooFar));
    assert!(at(&BigUint::from(10_u8).pow(700)).err().unwrap().to_string().contains("700 digits"));
}

#[check]
fn a_fourth_layer_of_gzip_is_refused_by_its_limit() {
    let open = |data: &[u8]| Pace::finish(async |pace| Life::open(data, &OpenOptions::default(), pace).await).err();
    let thrice = gzip(&gzip(&gzip(b"3o!")));
    assert_eq!((open(&thrice), open(&gzip(&thrice))), (None, Some(Error::GzipLayers)));
    assert!(Error::GzipLayers.to_string().contains("three times"));
}

#[check]
fn a_lowered_budget_still_has_room_for_tiles() {
    let mut life = soup("B3/S23", 600, 1, DEFAULT_BUDGET);
    life.force_method(Some(StepMethod::HashLife));
    life.step(600_u32).unwrap();
    assert!(life.memory() > 4 << 20);
    life.set_budget(4 << 20);
    let mut fresh = soup("B36/S23:T500,500", 500, 2, 4 << 20);
    life.replace_with(&fresh).and(life.step(50_u8)).and(fresh.step(50_u8)).unwrap();
    assert!(cells_of(&mut life) == cells_of(&mut fresh));
}

#[check]
fn a_collection_keeps_to_its_slices() {
    const FUEL: u64 = 400_000;
    let (mut life, mut run) = (soup("B3/S23", 600, 1, 4 << 20), Run::new(600_u32.into()).unwrap());
    life.force_method(Some(StepMethod::HashLife));
    while !run.is_done() {
        let before = life.work_done()[1];
        life.advance(&mut run, FUEL).unwrap();
        assert!(life.work_done()[1] - before < FUEL * 3 / 2);
    }
    let mut roomy = soup("B3/S23", 600, 1, DEFAULT_BUDGET);
    roomy.force_method(Some(StepMethod::HashLife));
    roomy.step(600_u32).unwrap();
    assert!(roomy.memory() > 6 << 20, "the budget must be small enough to force collection");
    assert!(cells_of(&mut life) == cells_of(&mut roomy));
}

#[check]
fn edits_and_undos_between_the_slices_of_a_collection_lose_nothing() {
    let slices = vec((1..30_000_u64, 0..12_u8, -40..40_i128, -40..40_i128), 1500);
    for_all(6, (any::<u64>(), slices).no_shrink(), |(seed, slices)| {
        let [mut tight, mut roomy] = [192 << 10, DEFAULT_BUDGET].map(|budget| soup("B3/S23", 100, seed, budget));
        tight.force_method(Some(StepMethod::HashLife));
        roomy.force_method(Some(StepMethod::Tiles));
        let mut kept = (tight.snapshot(), roomy.snapshot());
        for (fuel, action, x, y) in slices {
            tight.advance(&mut Run::new(16_u8.into()).unwrap(), fuel).unwrap();
            roomy.step(tight.generation() - roomy.generation()).unwrap();
            match action {
                0 | 1 => tight.set_cells(&[(x, y)], action == 0).and(roomy.set_cells(&[(x, y)], action == 0)).unwrap(),
                2 => kept = (tight.snapshot(), roomy.snapshot()),
                3 if x < -20 => {
                    tight.restore(&kept.0);
                    roomy.restore(&kept.1);
                }
                4 => assert!(cells_of(&mut tight) == cells_of(&mut roomy)),
                _ => {}
            }
        }
        assert!(tight.work_done()[1] > 10_000_000, "far more was made than the budget holds");
    });
}
