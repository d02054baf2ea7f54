//! Edits and samples of the tree, against sets of cells.

use gridplay::life::{DEFAULT_BUDGET, Error, Life, Piece, Rect, Rule, Symmetry, Window, shade};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::check;
use crate::life_model::{Cells, Grid, Law, cells_of, grids, laws, parse, soups};
use crate::property::for_all;

fn rects() -> impl Strategy<Value = Rect> {
    (-90..=50_i128, -90..=50_i128, 1..=90_i128, 1..=90_i128)
        .prop_map(|(left, top, width, height)| Rect::new(left, top, width, height))
}

#[check]
fn edits_match_plain_sets() {
    let turns = vec(select(&[Symmetry::FlipAcross, Symmetry::FlipDown, Symmetry::Rotate][..]), 0..4);
    let places = (-60..=60_i64, select(&[0, 0, 40][..]), -60..=60_i64).prop_map(|(x, scale, y)| (x << scale, y));
    let cases = (soups(Just(Law::conway()), grids(30), 80), rects(), turns, places);
    for_all(200, cases, |(mut model, area, turns, (dx, dy))| {
        let grid = model.grid;
        let mut life = model.to_life(DEFAULT_BUDGET);
        let is_inside = |&(x, y): &(i64, i64)| area.contains(x.into(), y.into());
        let lifted =
            model.cells.iter().filter(|cell| is_inside(cell)).map(|(x, y)| (x - area.left as i64, y - area.top as i64));
        let mut lifted: Cells = lifted.collect();
        let mut piece = life.copy(area).unwrap();

        life.erase(area).unwrap();
        model.cells.retain(|cell| !is_inside(cell));
        model.assert_matches(&mut life);

        for symmetry in turns {
            let right = piece.width as i64 - 1;
            let bottom = piece.height as i64 - 1;
            let turn = |&(x, y): &(i64, i64)| [(right - x, y), (x, bottom - y), (bottom - y, x)][symmetry as usize];
            lifted = lifted.iter().map(turn).collect();
            piece = life.turned(&piece, symmetry).unwrap();
        }
        life.paste(&piece, dx.into(), dy.into()).unwrap();
        model.cells.extend(lifted.iter().map(|(x, y)| (x + dx, y + dy)).filter(|&cell| grid.holds(cell)));
        model.assert_matches(&mut life);

        let corner = |pick: fn(i64, i64) -> i64| {
            model
                .cells
                .iter()
                .copied()
                .reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)))
                .map(|(x, y)| (x.into(), y.into()))
        };
        let bounds = corner(i64::min).zip(corner(i64::max)).map(|(first, last)| Rect::spanning(first, last));
        assert_eq!(life.bounds().and_then(|bounds| bounds.rect()), bounds);
    });
}

/// Two fields that were built alike, so that their different cells have the same numbers in their stores.
fn two_fields() -> [Life; 2] {
    [parse("bo$2bo$3o!"), parse("2o$2o!")]
}

#[check]
fn snapshots_and_pieces_know_their_field() {
    let [mut glider, block] = two_fields();
    let snapshot = glider.snapshot();
    let piece = glider.copy(Rect::new(0, 0, 3, 3)).unwrap();
    assert_ne!(snapshot, block.snapshot());
    for other in [&block, &glider.fork(None, DEFAULT_BUDGET).unwrap()] {
        assert!(!snapshot.belongs_to(other) && !piece.belongs_to(other));
    }

    glider.replace_with(&block).unwrap();
    let adopted = glider.piece_from(&block).unwrap();
    let moved = Box::new(glider);
    assert!(snapshot.belongs_to(&moved) && piece.belongs_to(&moved) && adopted.belongs_to(&moved));
    assert!(!moved.snapshot().belongs_to(&block) && !adopted.belongs_to(&block));
}

#[check]
fn an_all_dead_snapshot_or_piece_works_anywhere() {
    let [mut source, mut life] = two_fields();
    let piece = source.copy(Rect::new(50, 50, 3, 3)).unwrap();
    source.clear().unwrap();
    let snapshot = source.snapshot();
    assert!(piece.belongs_to(&life) && snapshot.belongs_to(&life));
    assert_eq!(snapshot, Life::new(Rule::default()).snapshot());

    let turned = life.turned(&piece, Symmetry::Rotate).unwrap();
    life.paste(&piece, 0, 0).and(life.paste(&turned, 0, 0)).unwrap();
    assert_eq!(life.population(), 4u8.into());
    life.restore(&snapshot);
    assert!(life.is_empty());
    life.set_cells(&[(0, 0)], true).unwrap();
    assert!(life.snapshot().belongs_to(&life) && !life.snapshot().belongs_to(&source));
}

#[check]
#[should_panic(expected = "this snapshot belongs to another Life")]
fn another_fields_snapshot_is_not_restored() {
    let [glider, mut block] = two_fields();
    block.restore(&glider.snapshot());
}

/// Each use has a test of its own, as wasm cannot go on after a panic.
macro_rules! refuse_another_fields_piece {
    ($($name:ident: $misuse:expr,)+) => {$(
        #[check]
        #[should_panic(expected = "this piece belongs to another Life")]
        fn $name() {
            let [mut glider, mut block] = two_fields();
            let misuse: fn(&mut Life, &Piece) = $misuse;
            misuse(&mut block, &glider.copy(Rect::new(0, 0, 3, 3)).unwrap());
        }
    )+};
}

refuse_another_fields_piece! {
    another_fields_piece_is_not_pasted: |life, piece| _ = life.paste(piece, 0, 0),
    another_fields_piece_is_not_turned: |life, piece| _ = life.turned(piece, Symmetry::Rotate),
    another_fields_piece_is_not_cropped: |life, piece| _ = life.cropped(piece, Rect::ALL),
    another_fields_piece_is_not_counted: |life, piece| _ = life.count_outside(piece, Rect::ALL),
    another_fields_piece_is_not_previewed: |life, piece| life.preview(piece, (0, 0), Window::default(), &mut []),
}

#[check]
fn random_fill_keeps_to_its_area_and_density() {
    let (area, mut life) = (Rect::new(-7, 3, 201, 199), Life::new(Rule::default()));
    for percent in [100, 50, 10, 0] {
        life.fill_random(area, percent, 1).unwrap();
        let cells = cells_of(&mut life);
        assert!(cells.iter().all(|&(x, y)| area.contains(x.into(), y.into())));
        assert!(cells.len().abs_diff(400 * usize::from(percent)) < 450, "{} at {percent}%", cells.len());
    }
    assert_eq!(life.fill_random(Rect::ALL, 50, 1), Err(Error::FillTooLarge));
}

#[check]
fn samples_show_the_present_and_the_next_generation() {
    for_all(150, (soups(laws(), grids(70), 70), rects()), |(now, area)| {
        let window = Window::around(area, 100);
        let mut next = now.clone();
        next.step(1);
        for (at, shade) in now.to_life(DEFAULT_BUDGET).sample_with_next(window).into_iter().enumerate() {
            let cell =
                (window.left as i64 + (at % window.columns) as i64, window.top as i64 + (at / window.columns) as i64);
            let expected = match (now.cells.contains(&cell), next.cells.contains(&cell)) {
                _ if !now.grid.holds(cell) => shade::OUTSIDE,
                (true, true) => shade::LIVE,
                (true, false) => shade::DYING,
                (false, true) => shade::BORN,
                (false, false) => shade::DEAD,
            };
            assert_eq!(shade, expected, "at {cell:?}");
        }
    });
}

#[check]
fn far_samples_shade_each_block_by_its_density() {
    let windows = (select(&[1, 2, 3, 4, 5, 6, 9, 60][..]), -12..=0_i128, -12..=0_i128)
        .prop_map(|(level, left, top)| Window { level, left, top, columns: 17, rows: 13 });
    for_all(100, (soups(Just(Law::conway()), Just(Grid::UNBOUNDED), 90), windows), |(model, window)| {
        let level = window.level;
        for (at, shade) in model.to_life(DEFAULT_BUDGET).sample(window).into_iter().enumerate() {
            let block = (window.left as i64 + (at % 17) as i64, window.top as i64 + (at / 17) as i64);
            let count = model.cells.iter().filter(|(x, y)| (x >> level, y >> level) == block).count();
            let expected = f64::from(shade::DENSITY) + 239.0 * (count as f64).sqrt() / 2f64.powi(level as i32);
            assert!(
                if count == 0 { shade == shade::DEAD } else { (f64::from(shade) - expected).abs() <= 1.0 },
                "shade {shade} for {count} cells in {block:?}"
            );
        }
    });
}

#[check]
fn opening_pattern_after_pattern_reuses_memory() {
    let mut life = Life::new(Rule::default());
    let mut memory_after = |rounds: std::ops::Range<u64>| {
        for seed in rounds {
            let mut soup = Life::new(Rule::default());
            soup.fill_random(Rect::new(0, 0, 4096, 4096), 50, seed).unwrap();
            life.replace_with(&soup).unwrap();
        }
        life.memory()
    };
    let early = memory_after(0..8);
    assert!(memory_after(8..16) < early + early / 4);
}
