//! Visiting the squares and cells of a tree by position.

use super::{EMPTY, Id, LEAF_LEVEL, Store, Tree};
use crate::geometry::{REACH, Rect};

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
}
