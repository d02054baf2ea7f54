//! Moving, turning and copying a whole tree, without ever expanding it.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::store::{EMPTY, Full, Id, Leaf, Store};
use super::{LEAF_LEVEL, Tree};

/// A way to turn or mirror a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Symmetry {
    /// Left and right change places.
    FlipAcross,
    /// Top and bottom change places.
    FlipDown,
    /// A quarter turn clockwise.
    Rotate,
}

impl Symmetry {
    /// The old quarter that each new quarter comes from.
    fn quarters(self) -> [usize; 4] {
        match self {
            Self::FlipAcross => [1, 0, 3, 2],
            Self::FlipDown => [2, 3, 0, 1],
            Self::Rotate => [2, 0, 3, 1],
        }
    }

    fn leaf(self, leaf: Leaf) -> Leaf {
        std::array::from_fn(|y| match self {
            Self::FlipAcross => leaf[y].reverse_bits(),
            Self::FlipDown => leaf[15 - y],
            Self::Rotate => (0..16).fold(0, |row, x| row | ((leaf[15 - x] >> y) & 1) << x),
        })
    }
}

/// Cuts a square out of four that meet, at a fixed offset from their top-left corner.
struct Cutter {
    x: BigInt,
    y: BigInt,
    /// Up to this level the offset is a whole number of squares.
    aligned_level: u64,
    done: FxHashMap<[Id; 4], Id>,
    /// `done` is memory too, and may grow while the store does not.
    max_done: usize,
}

impl Cutter {
    fn cut(&mut self, store: &mut Store, four: [Id; 4], level: u32) -> Result<Id, Full> {
        if four == [EMPTY; 4] || u64::from(level) <= self.aligned_level {
            return Ok(four[0]);
        }
        if level == LEAF_LEVEL {
            let low_bits = |offset: &BigInt| (0..4).fold(0, |bits, bit| bits | usize::from(offset.bit(bit)) << bit);
            let (x, y, leaves) = (low_bits(&self.x), low_bits(&self.y), four.map(|id| store.leaf(id)));
            return store.add_leaf(std::array::from_fn(|row| {
                let (west, row) = ((row + y) / 16 * 2, (row + y) % 16);
                ((u32::from(leaves[west][row]) | u32::from(leaves[west + 1][row]) << 16) >> x) as u16
            }));
        }
        if let Some(&id) = self.done.get(&four) {
            return Ok(id);
        }
        let children = four.map(|id| store.children(id));
        let sixteenth = |x: usize, y: usize| children[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
        let half = u64::from(level - 1);
        let (left, top) = (usize::from(self.x.bit(half)), usize::from(self.y.bit(half)));
        let id = store.join_with(|store, quarter| {
            let (x, y) = (left + quarter % 2, top + quarter / 2);
            self.cut(store, [0, 1, 2, 3].map(|at| sixteenth(x + at % 2, y + at / 2)), level - 1)
        })?;
        if self.done.len() >= self.max_done || self.done.try_reserve(1).is_err() {
            return Err(Full);
        }
        self.done.insert(four, id);
        Ok(id)
    }
}

impl Store {
    /// Every cell moved by `(dx, dy)`.
    pub fn translated(&mut self, tree: Tree, dx: &BigInt, dy: &BigInt) -> Result<Tree, Full> {
        if dx.bits() + dy.bits() == 0 {
            return self.trimmed(tree);
        }
        // The result needs room for the tree and the move, and is cut from a square twice that size.
        let level = tree.level.max(dx.bits().max(dy.bits()) as u32 + 1) + 1;
        let outer = self.padded(tree, level + 1)?;
        let half = BigInt::from(1) << (level - 1);
        let (x, y) = (&half - dx, half - dy);
        let aligned_level = x.trailing_zeros().min(y.trailing_zeros()).unwrap_or(0);
        let mut cutter = Cutter { x, y, aligned_level, done: FxHashMap::default(), max_done: self.limit() / 64 };
        let four = self.children(outer.root);
        let root = cutter.cut(self, four, level)?;
        self.trimmed(Tree { root, level })
    }

    /// The tree turned or mirrored about the corner point at the origin.
    pub fn transformed(&mut self, tree: Tree, symmetry: Symmetry) -> Result<Tree, Full> {
        let root = self.rebuild(None, Some(symmetry), (tree.root, tree.level), &mut FxHashMap::default())?;
        Ok(Tree { root, ..tree })
    }

    /// A copy here of a tree that lives in another store.
    pub fn adopt(&mut self, source: &Self, tree: Tree) -> Result<Tree, Full> {
        let root = self.rebuild(Some(source), None, (tree.root, tree.level), &mut FxHashMap::default())?;
        Ok(Tree { root, ..tree })
    }

    fn rebuild(
        &mut self,
        source: Option<&Self>,
        symmetry: Option<Symmetry>,
        (id, level): (Id, u32),
        done: &mut FxHashMap<Id, Id>,
    ) -> Result<Id, Full> {
        if id == EMPTY || level == LEAF_LEVEL {
            let leaf = source.unwrap_or(self).leaf(id);
            return self.add_leaf(symmetry.map_or(leaf, |symmetry| symmetry.leaf(leaf)));
        }
        if let Some(&copy) = done.get(&id) {
            return Ok(copy);
        }
        let (children, order) =
            (source.unwrap_or(self).children(id), symmetry.map_or([0, 1, 2, 3], Symmetry::quarters));
        let copy =
            self.join_with(|store, at| store.rebuild(source, symmetry, (children[order[at]], level - 1), done))?;
        done.insert(id, copy);
        Ok(copy)
    }
}
