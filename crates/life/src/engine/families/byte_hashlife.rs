//! HashLife over states. It runs on a tree of its own in the same store, whose leaves are 4×4 bytes.

use rustc_hash::FxHashMap;

use super::decision_tree::{DecisionTree, SharedTree};
use crate::engine::hashlife::{self, BaseCase, LeapError};
use crate::tree::{
    Cells, EMPTY, FoldStep, Full, Id, LEAF_LEVEL, LayerIds, Layers, Leaf, LeafStates, PinnedTree, Store, Tree, fold,
    layer_count,
};

/// The level of the byte tree's squares that are as large as a layer's leaf.
const MATCHING_LEVEL: u32 = LEAF_LEVEL + DecisionTree::COARSENESS;
const BLOCK_WORK: u64 = 60;
/// The work of converting one square between layers and bytes.
const SQUARE_WORK: i64 = 150;

/// A byte leaf's rows. The other half of its slot is unused.
#[inline(always)]
fn rows_of(store: &Store, leaf: Id) -> [u32; 4] {
    bytemuck::cast::<Leaf, [[u32; 4]; 2]>(store.leaf(leaf))[0]
}

fn leaf_of(rows: [u32; 4]) -> Leaf {
    bytemuck::cast([rows, [0; 4]])
}

/// Joins four byte leaves into eight rows of eight bytes.
#[inline(always)]
fn block_of(store: &Store, [nw, ne, sw, se]: [Id; 4]) -> [u64; 8] {
    let leaves = [rows_of(store, nw), rows_of(store, ne), rows_of(store, sw), rows_of(store, se)];
    std::array::from_fn(|y| u64::from(leaves[y / 4 * 2][y % 4]) | u64::from(leaves[y / 4 * 2 + 1][y % 4]) << 32)
}

/// Steps a square one generation, and drops its outer ring. The result starts at the first row and the lowest byte.
#[inline(always)]
fn shrink<const SIDE: usize>(tree: &mut DecisionTree, rows: &[u64], work: &mut u64) -> [u64; SIDE] {
    let mut next = [0; SIDE];
    for (next, rows) in next.iter_mut().zip(rows.windows(3)) {
        if rows[0] | rows[1] | rows[2] != 0 {
            let rows = [bytemuck::bytes_of(&rows[0]), bytemuck::bytes_of(&rows[1]), bytemuck::bytes_of(&rows[2])];
            bytemuck::bytes_of_mut(next)[..SIDE].copy_from_slice(&tree.step_cells::<SIDE>(rows, work));
        }
    }
    next
}

impl BaseCase for DecisionTree {
    const COARSENESS: u32 = 2;

    #[inline(always)]
    fn step(&mut self, store: &Store, leaves: [Id; 4], generations: i64, _odd: bool, fuel: &mut i64) -> Leaf {
        let (block, mut work) = (block_of(store, leaves), BLOCK_WORK);
        let last_but_one: [u64; 6] =
            if generations == 2 { shrink(self, &block, &mut work) } else { std::array::from_fn(|y| block[y + 1] >> 8) };
        let rows = shrink::<4>(self, &last_but_one, &mut work);
        *fuel -= work as i64;
        leaf_of(rows.map(|row| row as u32))
    }

    #[inline(always)]
    fn middle(store: &Store, leaves: [Id; 4]) -> Leaf {
        let block = block_of(store, leaves);
        leaf_of(std::array::from_fn(|y| (block[y + 2] >> 16) as u32))
    }
}

pub struct ByteHashLife {
    pub rule: SharedTree,
    layers: usize,
    /// The latest cells, and the same as bytes.
    latest: Option<(Cells, PinnedTree)>,
    /// The layers of the byte tree's squares, as long as the store has made this many collections.
    stacks: FxHashMap<Id, LayerIds>,
    collections: u64,
}

impl ByteHashLife {
    pub fn new(rule: SharedTree, states: usize) -> Self {
        Self { rule, layers: layer_count(states), latest: None, stacks: FxHashMap::default(), collections: 0 }
    }

    pub fn leap(
        &mut self,
        store: &mut Store,
        cells: &Cells,
        exponent: u32,
        fuel: &mut i64,
    ) -> Result<Cells, LeapError> {
        let bytes = match self.latest.take().filter(|(known, _)| known == cells) {
            Some((_, bytes)) => bytes,
            None => {
                let (level, mut done) = (cells.tree().level + DecisionTree::COARSENESS, FxHashMap::default());
                let root = to_bytes(store, cells.stack(), level, &mut done)?;
                *fuel -= SQUARE_WORK * done.len() as i64;
                store.pin(Tree { root, level })
            }
        };
        let tree = bytes.tree();
        self.latest = Some((cells.clone(), bytes));
        let later = hashlife::leap(store, &mut *self.rule.lock(), tree, exponent, false, fuel)?;

        // This map is outside the budget, so it is kept to a small share of it.
        if self.collections != store.collections || self.stacks.len() * size_of::<LayerIds>() > store.limit / 16 {
            (self.stacks, self.collections) = (FxHashMap::default(), store.collections);
        }
        let (later, known) = (store.padded(later, MATCHING_LEVEL + 2)?, self.stacks.len());
        let stack = self.stack_of(store, later.root, later.level)?;
        *fuel -= SQUARE_WORK * (self.stacks.len() - known) as i64;
        let cells = store.pin_layers(Layers::from_stack(stack, later.level - DecisionTree::COARSENESS))?;
        self.latest = Some((cells.clone(), store.pin(later)));
        Ok(cells)
    }

    fn stack_of(&mut self, store: &mut Store, id: Id, level: u32) -> Result<LayerIds, Full> {
        let open = |store: &mut Store, id, level| {
            Ok(match id {
                EMPTY => FoldStep::Known(LayerIds::default()),
                _ if level == MATCHING_LEVEL => FoldStep::Whole,
                _ => FoldStep::Quarters(store.children(id)),
            })
        };
        fold(store, (id, level), &mut self.stacks, open, |store, id, level, four| {
            if level == MATCHING_LEVEL { leaf_stack(store, id, self.layers) } else { store.join_stacks(four) }
        })
    }
}

/// Converts layers into a byte tree. `level` is the byte tree's level.
fn to_bytes(store: &mut Store, stack: LayerIds, level: u32, done: &mut FxHashMap<LayerIds, Id>) -> Result<Id, Full> {
    let open = |store: &mut Store, stack, level| Ok(store.open_stack(stack, level == MATCHING_LEVEL));
    fold(store, (stack, level), done, open, |store, stack, level, four| {
        if level == MATCHING_LEVEL { leaf_bytes(store, stack) } else { store.join(four) }
    })
}

fn leaf_stack(store: &mut Store, id: Id, layers: usize) -> Result<LayerIds, Full> {
    let blocks = store.children(id).map(|block| block_of(store, store.children(block)));
    let eights: [u64; 32] = std::array::from_fn(|at| blocks[at / 16 * 2 + at % 2][at / 2 % 8]);
    store.add_leaf_states(&bytemuck::cast(eights), layers)
}

fn leaf_bytes(store: &mut Store, stack: LayerIds) -> Result<Id, Full> {
    let fours = bytemuck::cast::<LeafStates, [[u32; 4]; 16]>(store.leaf_states(stack));
    store.join_with(|store, block| {
        store.join_with(|store, leaf| {
            let (x, y) = (block % 2 * 2 + leaf % 2, block / 2 * 8 + leaf / 2 * 4);
            store.add_leaf(leaf_of(std::array::from_fn(|row| fours[y + row][x])))
        })
    })
}
