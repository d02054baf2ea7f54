//! Life written plainly, one cell at a time, to hold the engine to.

use std::collections::BTreeSet;
use std::fmt;

use base64::Engine;
use gridplay::life::Life;
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

pub type Cells = BTreeSet<(i64, i64)>;

/// What a cell becomes, for each 3×3 block in reading order with NW as the top bit.
#[derive(Clone)]
pub struct Law {
    pub text: String,
    pub next: Vec<bool>,
}

impl Law {
    pub fn counting(birth: &[u32], survival: &[u32], suffix: &str) -> Self {
        let counted: usize = match suffix {
            "H" => 0b110_101_011,
            "V" => 0b010_101_010,
            _ => 0b111_101_111,
        };
        let next = (0..512)
            .map(|block| if block & 16 == 0 { birth } else { survival }.contains(&(block & counted).count_ones()));
        let digits = |counts: &[u32]| counts.iter().map(u32::to_string).collect::<String>();
        Self { text: format!("B{}/S{}{suffix}", digits(birth), digits(survival)), next: next.collect() }
    }

    pub fn conway() -> Self {
        Self::counting(&[3], &[2, 3], "")
    }

    pub fn map(next: Vec<bool>) -> Self {
        let bytes: Vec<u8> =
            next.chunks(8).map(|bits| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit))).collect();
        Self { text: format!("MAP{}", base64::prelude::BASE64_STANDARD_NO_PAD.encode(bytes)), next }
    }
}

impl fmt::Debug for Law {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

/// Laws of every notation but the isotropic. They shrink towards Conway's.
pub fn laws() -> impl Strategy<Value = Law> {
    let counting = |suffix: &'static str, most: usize| {
        let counts = || {
            vec(weighted(0.35), most + 1)
                .prop_map(|chosen| (0..).zip(chosen).filter_map(|(count, is_in)| is_in.then_some(count)).collect())
        };
        (counts(), counts())
            .prop_map(move |(birth, survival): (Vec<u32>, Vec<u32>)| Law::counting(&birth, &survival, suffix))
    };
    let near_conway = |flips: Vec<bool>| {
        Law::map(Law::conway().next.into_iter().zip(flips).map(|(live, flip)| live != flip).collect())
    };
    prop_oneof![
        1 => Just(Law::conway()),
        2 => counting("", 8),
        1 => counting("H", 6),
        1 => counting("V", 4),
        1 => vec(weighted(0.04), 512).prop_map(near_conway),
        1 => vec(weighted(0.35), 512).prop_map(Law::map),
    ]
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Plane,
    /// With a shift across the top and bottom, and one across the sides.
    Torus(i64, i64),
    /// Twisted across the top and bottom, with a shift.
    KleinTop(i64),
    KleinSides(i64),
    Cross,
    Sphere,
}

/// A side of 0 is unbounded.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub shape: Shape,
    pub width: i64,
    pub height: i64,
}

impl Grid {
    pub const UNBOUNDED: Self = Self { shape: Shape::Plane, width: 0, height: 0 };

    pub fn suffix(&self) -> String {
        let Self { width, height, .. } = self;
        let signed = |shift: i64| if shift == 0 { String::new() } else { format!("{shift:+}") };
        match self.shape {
            Shape::Plane if (*width, *height) == (0, 0) => String::new(),
            Shape::Plane => format!(":P{width},{height}"),
            Shape::Torus(across, down) => format!(":T{width}{},{height}{}", signed(across), signed(down)),
            Shape::KleinTop(shift) => format!(":K{width}*{},{height}", signed(shift)),
            Shape::KleinSides(shift) => format!(":K{width},{height}*{}", signed(shift)),
            Shape::Cross => format!(":C{width},{height}"),
            Shape::Sphere => format!(":S{width}"),
        }
    }

    pub fn holds(&self, (x, y): (i64, i64)) -> bool {
        let fits = |at: i64, side: i64| side == 0 || (0..side).contains(&(at + side / 2));
        fits(x, self.width) && fits(y, self.height)
    }

    /// The cell seen at a place on or just off the grid.
    pub fn seen_at(&self, place: (i64, i64)) -> Option<(i64, i64)> {
        let (w, h) = (self.width, self.height);
        let (x, y) = (place.0 + w / 2, place.1 + h / 2);
        let (off_side, off_top) = (w > 0 && !(0..w).contains(&x), h > 0 && !(0..h).contains(&y));
        let (x, y) = match self.shape {
            _ if !off_side && !off_top => (x, y),
            Shape::Plane => return None,
            Shape::Cross | Shape::Sphere if off_side && off_top => (x.clamp(0, w - 1), y.clamp(0, h - 1)),
            Shape::Sphere => (y.clamp(0, w - 1), x.clamp(0, w - 1)),
            Shape::Cross if off_top => (w - 1 - x, y),
            Shape::Cross => (x, h - 1 - y),
            Shape::KleinTop(shift) if off_top => (w - 1 - x - shift, y),
            Shape::KleinSides(shift) if off_side => (x, h - 1 - y - shift),
            Shape::Torus(across, down) => (x + across * y.div_euclid(h.max(1)), y + down * x.div_euclid(w.max(1))),
            _ => (x, y),
        };
        let wrap = |at: i64, side: i64| if side == 0 { at } else { at.rem_euclid(side) - side / 2 };
        Some((wrap(x, w), wrap(y, h)))
    }
}

/// Grids of every shape with an edge, and with sides that favour the tiny and those near a whole number of tiles.
pub fn bounded_grids() -> impl Strategy<Value = Grid> {
    let side = || prop_oneof![1 => 1..=4_i64, 2 => 5..=70_i64, 1 => select(&[31, 32, 33, 62, 64, 66][..])];
    let tube_shapes = select(&[Shape::Plane, Shape::Torus(0, 0)][..]);
    (0..10, side(), side(), tube_shapes, -69..=69_i64).prop_map(|(kind, width, height, tube, shift)| {
        let twist = |side: i64| if side % 2 == 0 { shift.rem_euclid(2) } else { 0 };
        let (shape, width, height) = match kind {
            0 => (Shape::Plane, width, height),
            1 => (tube, 0, height),
            2 => (tube, width, 0),
            3 => (Shape::Torus(0, 0), width, height),
            4 => (Shape::Torus(shift % width, 0), width, height),
            5 => (Shape::Torus(0, shift % height), width, height),
            6 => (Shape::KleinTop(twist(width)), width, height),
            7 => (Shape::KleinSides(twist(height)), width, height),
            8 => (Shape::Cross, width, height),
            _ => (Shape::Sphere, width, width),
        };
        Grid { shape, width, height }
    })
}

/// A bounded grid this many times in a hundred, and else the open plane.
pub fn grids(percent_bounded: u32) -> impl Strategy<Value = Grid> {
    prop_oneof![100 - percent_bounded => Just(Grid::UNBOUNDED), percent_bounded => bounded_grids()]
}

/// Cells in a square of up to `max_side`: near the origin, or against an edge where there is one.
pub fn soups(
    laws: impl Strategy<Value = Law>,
    grids: impl Strategy<Value = Grid>,
    max_side: i64,
) -> impl Strategy<Value = Model> {
    // Cells repeat, so the longest list fills about 60% of its square.
    let squares =
        (1..=max_side).prop_flat_map(|side| (Just(side), vec((0..side, 0..side), 0..=(side * side) as usize)));
    let placement = || (-70..=40_i64, any::<bool>());
    (laws, grids, squares, placement(), placement(), 0..2_u64).prop_map(
        |(law, grid, (side, cells), across, down, generation)| {
            let start = |extent: i64, (offset, at_far_edge): (i64, bool)| match extent {
                0 => offset,
                _ if at_far_edge => extent - extent / 2 - side,
                _ => -extent / 2,
            };
            let left = start(grid.width, across);
            let top = start(grid.height, down);
            let cells = cells.into_iter().map(|(x, y)| (left + x, top + y)).filter(|&cell| grid.holds(cell)).collect();
            Model { law, grid, cells, generation }
        },
    )
}

#[derive(Clone, Debug)]
pub struct Model {
    pub law: Law,
    pub grid: Grid,
    /// The cells that differ from the background.
    pub cells: Cells,
    pub generation: u64,
}

impl Model {
    pub fn rule(&self) -> String {
        self.law.text.clone() + &self.grid.suffix()
    }

    pub fn to_life(&self, budget: usize) -> Life {
        let mut life = Life::with_budget(self.rule().parse().unwrap(), budget);
        life.set_cells(&self.cells.iter().map(|&(x, y)| (x.into(), y.into())).collect::<Vec<_>>(), true).unwrap();
        life.set_generation(self.generation.into());
        life
    }

    fn background(&self, generation: u64) -> bool {
        self.law.next[0] && (self.law.next[511] || generation % 2 == 1)
    }

    pub fn step(&mut self, generations: u64) {
        for _ in 0..generations {
            let (before, after) = (self.background(self.generation), self.background(self.generation + 1));
            let range = |side: i64, along: fn(&(i64, i64)) -> i64| match side {
                0 => {
                    self.cells.iter().map(along).min().unwrap_or(0) - 1
                        ..self.cells.iter().map(along).max().unwrap_or(0) + 2
                }
                _ => -(side / 2)..side - side / 2,
            };
            let (columns, rows) = (range(self.grid.width, |cell| cell.0), range(self.grid.height, |cell| cell.1));
            // The field with a rim of one cell, as it really is: background included.
            let is_live = |x, y| self.grid.seen_at((x, y)).is_some_and(|cell| self.cells.contains(&cell)) != before;
            let field: Vec<Vec<bool>> = (rows.start - 1..=rows.end)
                .map(|y| (columns.start - 1..=columns.end).map(|x| is_live(x, y)).collect())
                .collect();
            let mut next = Vec::new();
            for (column, x) in columns.enumerate() {
                for (row, y) in rows.clone().enumerate() {
                    let block =
                        (0..9).fold(0, |block, at| block << 1 | usize::from(field[row + at / 3][column + at % 3]));
                    next.extend((self.law.next[block] != after).then_some((x, y)));
                }
            }
            (self.cells, self.generation) = (next.into_iter().collect(), self.generation + 1);
        }
    }

    #[track_caller]
    pub fn assert_matches(&self, life: &mut Life) {
        let context = format!("{}, generation {}", self.rule(), self.generation);
        assert!(cells_of(life) == self.cells, "cells differ: {context}");
        assert_eq!(life.population(), self.cells.len().into(), "{context}");
        assert_eq!(*life.generation(), self.generation.into(), "{context}");
    }
}

pub fn cells_of(life: &mut Life) -> Cells {
    life.cells().unwrap().into_iter().collect()
}

pub fn parse(text: &str) -> Life {
    Life::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error}, in {text:?}"))
}
