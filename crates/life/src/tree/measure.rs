//! Counts and extents, at a cost that follows the number of distinct squares and not the number of cells.

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use super::fold::{FoldStep, fold, measure};
use super::{EMPTY, Full, Id, LEAF_LEVEL, Memo, Store, TILE_LEVEL, Tree};
use crate::geometry::Bounds;

/// Up to this level a population fits in a node's weight.
const COUNTED_LEVEL: u32 = 15;
/// The cache of large populations is outside the budget, so it is emptied at this size.
const MAX_LARGE_POPULATIONS: usize = 1 << 18;

impl Store {
    pub fn population(&mut self, tree: Tree) -> BigUint {
        if self.large_populations.len() > MAX_LARGE_POPULATIONS {
            self.large_populations.clear();
        }
        let mut known = std::mem::take(&mut self.large_populations);
        let open = |id, level| match id == EMPTY || level <= COUNTED_LEVEL {
            true => FoldStep::Known(self.small_population(id, level).into()),
            false => FoldStep::Quarters(self.children(id)),
        };
        let population = measure((tree.root, tree.level), &mut known, open, |_, _, [a, b, c, d]| a + b + c + d);
        self.large_populations = known;
        population
    }

    #[inline]
    fn small_population(&mut self, id: Id, level: u32) -> u32 {
        if id == EMPTY || level == LEAF_LEVEL {
            return bytemuck::cast::<_, [u64; 4]>(self.leaf(id)).iter().map(|word| word.count_ones()).sum();
        }
        if self.memo(id, Memo::Population) == 0 {
            let sum = self.children(id).into_iter().map(|child| self.small_population(child, level - 1)).sum();
            self.set_memo(id, Memo::Population, sum);
        }
        self.memo(id, Memo::Population)
    }

    /// The live share of a square's cells. It is above zero whenever any cell is live.
    #[inline]
    pub fn density(&mut self, id: Id, level: u32) -> f32 {
        self.known_density(id, level).unwrap_or_else(|| self.new_density(id, level))
    }

    #[inline(always)]
    fn known_density(&mut self, id: Id, level: u32) -> Option<f32> {
        if id == EMPTY {
            Some(0.0)
        } else if level <= COUNTED_LEVEL {
            Some(self.small_population(id, level) as f32 / (1u32 << (2 * level)) as f32)
        } else {
            Some(f32::from_bits(self.memo(id, Memo::Population))).filter(|&density| density > 0.0)
        }
    }

    #[inline(never)]
    fn new_density(&mut self, id: Id, level: u32) -> f32 {
        let open = |store: &mut Self, id, level| {
            Ok::<_, Full>(
                store.known_density(id, level).map_or(FoldStep::Quarters(store.children(id)), FoldStep::Known),
            )
        };
        let density = fold(self, (id, level), &mut FxHashMap::default(), open, |store, id, _, four: [f32; 4]| {
            let density = (four.iter().sum::<f32>() / 4.0).max(f32::MIN_POSITIVE);
            store.set_memo(id, Memo::Population, density.to_bits());
            Ok(density)
        });
        // A density only shades a picture, so a guess will do when memory runs out.
        density.unwrap_or(0.5)
    }

    /// The sum of a number for each square of some level, and how many distinct squares there are above that.
    pub fn total(&self, tree: Tree, at_level: u32, number: &dyn Fn(Id) -> f64) -> (f64, usize) {
        let open = |id, level| match id {
            EMPTY => FoldStep::Known(0.0),
            _ if level == at_level => FoldStep::Known(number(id)),
            _ => FoldStep::Quarters(self.children(id)),
        };
        let mut seen = FxHashMap::default();
        (measure((tree.root, tree.level), &mut seen, open, |_, _, four| four.iter().sum()), seen.len())
    }

    /// Returns the number of tiles that hold a live cell, and the number of distinct squares larger than a tile.
    pub fn count_tiles(&self, tree: Tree) -> (f64, usize) {
        self.total(tree, TILE_LEVEL, &|_| 1.0)
    }

    /// Returns `None` when no cell is live.
    pub fn bounds(&self, tree: Tree) -> Option<Bounds> {
        (tree.root != EMPTY).then(|| {
            let [left, right, top, bottom] = [0, 1, 2, 3].map(|side| BigInt::from(self.margin(tree, side)));
            let half = BigInt::from(1) << (tree.level - 1);
            let (width, height) = (&half * 2 - &left - right, &half * 2 - &top - bottom);
            Bounds { left: left - &half, top: top - half, width, height }
        })
    }

    /// The number of empty lines at the root's left, right, top or bottom (`side` 0 to 3).
    fn margin(&self, tree: Tree, side: usize) -> BigUint {
        const QUARTERS_AT: [[usize; 2]; 4] = [[0, 2], [1, 3], [0, 1], [2, 3]];
        let mut margin = BigUint::ZERO;
        // The squares of one level that are nearest to that side.
        let mut front = vec![tree.root];
        for level in (LEAF_LEVEL..tree.level).rev() {
            let quarters_at = |side: usize| -> Vec<Id> {
                let quarters = front.iter().flat_map(|&id| QUARTERS_AT[side].map(|quarter| self.children(id)[quarter]));
                quarters.filter(|&id| id != EMPTY).collect()
            };
            let near = quarters_at(side);
            margin.set_bit(level.into(), near.is_empty());
            front = if near.is_empty() { quarters_at(side ^ 1) } else { near };
            front.sort_unstable();
            front.dedup();
        }
        let (mut columns, mut rows) = (0u16, 0u16);
        for (y, row) in front.iter().flat_map(|&id| self.leaf(id).into_iter().enumerate()) {
            columns |= row;
            rows |= u16::from(row != 0) << y;
        }
        margin + [columns.trailing_zeros(), columns.leading_zeros(), rows.trailing_zeros(), rows.leading_zeros()][side]
    }
}
