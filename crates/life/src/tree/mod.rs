//! Cells as a quadtree in which equal squares are stored once. Every other part of Life reads and writes this form.
//!
//! A square at level `k` has a side of 2^k. Squares never change, so an edit makes a new root that shares the rest,
//! and a snapshot costs nothing.

mod builder;
mod collect;
mod combine;
mod fold;
mod hash_table;
mod layers;
mod long_runs;
mod measure;
mod reshape;
mod rows;
mod slot;
mod store;
mod walk;

pub use builder::TreeBuilder;
pub use collect::PinnedTree;
pub use combine::{CombineMode, PlacedTile};
pub use fold::{FoldStep, fold};
pub use layers::{Cells, LayerIds, Layers, LeafStates, MAX_LAYERS, layer_bits, layer_count};
pub use reshape::Symmetry;
pub use rows::LeafRow;
pub use slot::{EMPTY, Full, Id, Leaf};
pub use store::{LeapRetention, Memo, Store};
pub use walk::Square;

/// Leaves are 16×16 bitmaps.
pub const LEAF_LEVEL: u32 = 4;
/// Four leaves make a 32×32 tile, the unit that the kernel steps.
pub const TILE_LEVEL: u32 = 5;
/// The deepest tree. Whatever may go so deep uses [`fold()`], and not the stack.
pub const MAX_LEVEL: u32 = 2048;
/// A root is centred on the origin, so it takes four tiles for tiles to sit on multiples of 32.
const MIN_LEVEL: u32 = TILE_LEVEL + 1;

/// A square whose south-east quarter starts at the origin. All cells outside it are dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tree {
    pub root: Id,
    pub level: u32,
}

impl Tree {
    pub const EMPTY: Self = Self { root: EMPTY, level: MIN_LEVEL };
}

impl Store {
    /// The same cells under a root of at least this level.
    pub fn padded(&mut self, mut tree: Tree, level: u32) -> Result<Tree, Full> {
        while tree.level < level {
            let [nw, ne, sw, se] = self.children(tree.root);
            let quarters = [
                self.join([EMPTY, EMPTY, EMPTY, nw])?,
                self.join([EMPTY, EMPTY, ne, EMPTY])?,
                self.join([EMPTY, sw, EMPTY, EMPTY])?,
                self.join([se, EMPTY, EMPTY, EMPTY])?,
            ];
            tree = Tree { root: self.join(quarters)?, level: tree.level + 1 };
        }
        Ok(tree)
    }

    /// The same cells under the smallest root. Two trimmed trees are equal exactly when their cells are.
    pub fn trimmed(&mut self, tree: Tree) -> Result<Tree, Full> {
        let mut tree = self.padded(tree, MIN_LEVEL)?;
        while tree.level > MIN_LEVEL {
            let quarters = self.children(tree.root).map(|quarter| self.children(quarter));
            let inner = [0, 1, 2, 3].map(|quarter| quarters[quarter][3 - quarter]);
            let filled = |squares: &[Id]| squares.iter().filter(|&&square| square != EMPTY).count();
            if filled(quarters.as_flattened()) > filled(&inner) {
                break;
            }
            tree = Tree { root: self.join(inner)?, level: tree.level - 1 };
        }
        Ok(tree)
    }
}
