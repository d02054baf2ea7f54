//! Visiting the squares and cells of a tree by position.

use super::store::{EMPTY, Id, Store};
use super::{LEAF_LEVEL, Tree};
use crate::life::geometry::{REACH, Rect};

/// A square of a tree, and the position of its top-left cell.
#[derive(Clone, Copy, Debug)]
pub struct Square {
    pub id: Id,
    pub level: u32,
    pub x: i128,
    pub y: i128,
}

impl Square {
    pub fn rect(&self) -> Rect {
        Rect::new(self.x, self.y, 1 << self.level, 1 << self.level)
    }
}

impl Store {
    /// The four squares that meet at the origin, cut down to what lies within reach.
    pub fn quadrants(&self, tree: Tree) -> [Square; 4] {
        let level = (tree.level - 1).min(REACH.ilog2());
        [0, 1, 2, 3].map(|quarter| {
            let outer = self.children(tree.root)[quarter];
            let id = (level..tree.level - 1).fold(outer, |id, _| self.children(id)[3 - quarter]);
            Square { id, level, x: ((quarter as i128 & 1) - 1) << level, y: ((quarter as i128 >> 1) - 1) << level }
        })
    }

    pub fn quarters(&self, square: Square) -> [Square; 4] {
        let (children, level) = (self.children(square.id), square.level - 1);
        [0, 1, 2, 3].map(|quarter| Square {
            id: children[quarter as usize],
            level,
            x: square.x + ((quarter & 1) << level),
            y: square.y + ((quarter >> 1) << level),
        })
    }

    /// The squares of one level that meet `area` and are not empty. Quadrants smaller than that come as they are.
    pub fn squares(&self, tree: Tree, level: u32, area: Rect) -> impl Iterator<Item = Square> + '_ {
        let mut pending: Vec<Square> = self.quadrants(tree).into_iter().rev().collect();
        std::iter::from_fn(move || {
            loop {
                let square = pending.pop()?;
                if square.id == EMPTY || square.rect().intersection(&area).is_empty() {
                    continue;
                }
                if square.level <= level {
                    return Some(square);
                }
                pending.extend(self.quarters(square).into_iter().rev());
            }
        })
    }

    /// Whether one cell is live.
    pub fn get(&self, tree: Tree, x: i128, y: i128) -> bool {
        let mut square = self.quadrants(tree)[usize::from(x >= 0) + 2 * usize::from(y >= 0)];
        if !square.rect().contains(x, y) {
            return false;
        }
        for level in (LEAF_LEVEL..square.level).rev() {
            square.id = self.children(square.id)[((x >> level) & 1 | ((y >> level) & 1) << 1) as usize];
        }
        (self.leaf(square.id)[(y & 15) as usize] >> (x & 15)) & 1 == 1
    }

    /// The leaves that are not empty, as bands from the top. The tree must lie within 2^63 of the origin.
    pub fn bands(&self, tree: Tree) -> impl Iterator<Item = Band<'_>> {
        let [nw, ne, sw, se] = self.quadrants(tree);
        let row = |west: Square, east: Square| {
            (west.level, west.y as i64, vec![(west.x as i64, west.id), (east.x as i64, east.id)])
        };
        let mut pending = vec![row(sw, se), row(nw, ne)];
        std::iter::from_fn(move || {
            loop {
                let (level, top, squares) = pending.pop()?;
                if level == LEAF_LEVEL {
                    return Some(Band { store: self, top, leaves: squares });
                }
                let half = 1 << (level - 1);
                for (first, top) in [(2, top + half), (0, top)] {
                    let halves = squares.iter().flat_map(|&(left, id)| {
                        let children = self.children(id);
                        [(left, children[first]), (left + half, children[first + 1])]
                    });
                    let halves: Vec<_> = halves.filter(|&(_, id)| id != EMPTY).collect();
                    pending.extend((!halves.is_empty()).then_some((level - 1, top, halves)));
                }
            }
        })
    }
}

/// Sixteen rows of a pattern.
pub struct Band<'a> {
    store: &'a Store,
    top: i64,
    /// Each with its first column, from left to right.
    leaves: Vec<(i64, Id)>,
}

impl Band<'_> {
    /// From left to right.
    pub fn leaves(&self) -> impl Iterator<Item = Square> {
        self.leaves.iter().map(|&(x, id)| Square { id, level: LEAF_LEVEL, x: x.into(), y: self.top.into() })
    }

    /// Each run of live cells as `(x, y, length)`, by y and then x. A run that crosses a leaf's edge comes in pieces.
    pub fn runs(&self) -> impl Iterator<Item = (i64, i64, i64)> + '_ {
        (0..16).flat_map(move |y| {
            self.leaves.iter().flat_map(move |&(left, id)| {
                let mut row = u32::from(self.store.leaf(id)[y]);
                std::iter::from_fn(move || {
                    let start = (row != 0).then(|| row.trailing_zeros())?;
                    let length = (row >> start).trailing_ones();
                    row &= row + (1 << start);
                    Some((left + i64::from(start), self.top + y as i64, length.into()))
                })
            })
        })
    }
}
