//! Cells with more than two states, as several trees.
//!
//! One tree holds every cell that is not 0. Each further one, a plane, holds a bit of those cells' states, with the
//! lowest bit turned over. So cells in state 1 need no plane, and a two-state pattern is the same under every rule.

use rustc_hash::FxHashMap;

use super::fold::{FoldStep, fold};
use super::{CombineMode, EMPTY, Full, Id, LEAF_LEVEL, Leaf, PinnedTree, PlacedTile, Square, Store, Tree};
use crate::Rect;

/// The occupied cells and eight planes.
pub const MAX_LAYERS: usize = 9;

/// The id of one square in each layer. Variables of this type are called stacks.
pub type LayerIds = [Id; MAX_LAYERS];
/// A leaf's states, row by row.
pub type LeafStates = [u8; 256];

/// The layers that a rule with this many states needs.
pub fn layer_count(states: usize) -> usize {
    if states <= 2 { 1 } else { 2 + (states - 1).ilog2() as usize }
}

/// One bit for each layer that holds a cell in this state.
pub fn layer_bits(state: u8) -> u16 {
    if state == 0 { 0 } else { u16::from(state ^ 1) << 1 | 1 }
}

/// Layers that are being worked on. A collection would free them.
#[derive(Clone, Debug)]
pub struct Layers {
    pub occupied: Tree,
    pub planes: Vec<Tree>,
}

impl From<Tree> for Layers {
    fn from(occupied: Tree) -> Self {
        Self { occupied, planes: Vec::new() }
    }
}

impl Layers {
    pub fn from_stack(stack: LayerIds, level: u32) -> Self {
        let planes = stack[1..].iter().map(|&root| Tree { root, level }).collect();
        Self { occupied: Tree { root: stack[0], level }, planes }
    }

    /// Applies one change to each layer.
    pub fn map(mut self, mut change: impl FnMut(Tree) -> Result<Tree, Full>) -> Result<Self, Full> {
        for tree in [&mut self.occupied].into_iter().chain(&mut self.planes) {
            *tree = change(*tree)?;
        }
        Ok(self)
    }

    pub fn plane(&self, bit: usize) -> Tree {
        self.planes.get(bit).copied().unwrap_or(Tree::EMPTY)
    }
}

/// Layers that are pinned, and so survive collection. Two are equal exactly when their cells are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells {
    occupied: PinnedTree,
    /// The planes are at the level of `occupied`, and the last is not empty.
    planes: Vec<PinnedTree>,
}

impl From<PinnedTree> for Cells {
    fn from(occupied: PinnedTree) -> Self {
        Self { occupied, planes: Vec::new() }
    }
}

impl Cells {
    /// The cells that are not 0.
    pub fn tree(&self) -> Tree {
        self.occupied.tree()
    }

    pub fn belongs_to(&self, store: &Store) -> bool {
        self.occupied.belongs_to(store)
    }

    /// Whether any cell is above state 1.
    pub fn has_planes(&self) -> bool {
        !self.planes.is_empty()
    }

    pub fn layers(&self) -> Layers {
        Layers { occupied: self.tree(), planes: self.planes.iter().map(PinnedTree::tree).collect() }
    }

    /// The roots, which are all at the level of [`tree`](Self::tree).
    pub fn stack(&self) -> LayerIds {
        let mut stack = [EMPTY; MAX_LAYERS];
        for (root, layer) in stack.iter_mut().zip([&self.occupied].into_iter().chain(&self.planes)) {
            *root = layer.tree().root;
        }
        stack
    }
}

impl Store {
    pub fn pin_layers(&mut self, layers: Layers) -> Result<Cells, Full> {
        let occupied = self.trimmed(layers.occupied)?;
        let mut cells = Cells::from(self.pin(occupied));
        let used = layers.planes.iter().rposition(|plane| plane.root != EMPTY).map_or(0, |last| last + 1);
        for &plane in &layers.planes[..used] {
            let plane = self.trimmed(plane).and_then(|plane| self.padded(plane, occupied.level))?;
            cells.planes.push(self.pin(plane));
        }
        Ok(cells)
    }

    /// Some cells with tiles of their first layers replaced.
    pub fn with_layer_tiles(&mut self, cells: &Cells, tiles: &mut [Vec<PlacedTile>]) -> Result<Cells, Full> {
        let mut layers = cells.layers();
        layers.planes.resize(layers.planes.len().max(tiles.len().saturating_sub(1)), Tree::EMPTY);
        let mut tiles = tiles.iter_mut();
        let layers = layers
            .map(|tree| tiles.next().map_or(Ok(tree), |tiles| self.with_tiles(tree, tiles, CombineMode::Replace)))?;
        self.pin_layers(layers)
    }

    /// `under`, with each cell that is not 0 in `over` taken from there.
    pub fn overlaid(&mut self, under: &Layers, over: &Layers) -> Result<Layers, Full> {
        let mut both = Layers::from(self.blended(under.occupied, over.occupied, CombineMode::Add)?);
        for bit in 0..under.planes.len().max(over.planes.len()) {
            let cleared = self.blended(under.plane(bit), over.occupied, CombineMode::Remove)?;
            both.planes.push(self.blended(cleared, over.plane(bit), CombineMode::Add)?);
        }
        Ok(both)
    }

    pub fn state(&self, cells: &Cells, x: i128, y: i128) -> u8 {
        let bit = |(bit, plane): (usize, &PinnedTree)| u8::from(self.get(plane.tree(), x, y)) << bit;
        if self.get(cells.tree(), x, y) { cells.planes.iter().enumerate().map(bit).sum::<u8>() ^ 1 } else { 0 }
    }

    pub fn quarter_stacks(&self, stack: LayerIds) -> [LayerIds; 4] {
        let children = stack.map(|id| self.children(id));
        [0, 1, 2, 3].map(|quarter| children.map(|four| four[quarter]))
    }

    /// The layers of a square that [`squares`](Self::squares) has found among the occupied cells.
    pub fn stack_at(&self, cells: &Cells, square: Square) -> LayerIds {
        let level = cells.tree().level;
        cells.stack().map(|root| {
            if root == EMPTY {
                return EMPTY;
            }
            let Square { x, y, .. } = square;
            let quadrant = self.quadrants(Tree { root, level })[usize::from(x >= 0) + 2 * usize::from(y >= 0)];
            let descend = |id, level| self.children(id)[((x >> level) & 1 | ((y >> level) & 1) << 1) as usize];
            (square.level..quadrant.level).rev().fold(quadrant.id, descend)
        })
    }

    pub fn leaf_states(&self, stack: LayerIds) -> LeafStates {
        let mut words = [0u64; 32];
        for (layer, id) in stack.into_iter().enumerate().filter(|&(_, id)| id != EMPTY) {
            let eights = bytemuck::cast::<Leaf, [u8; 32]>(self.leaf(id));
            for (word, eight) in words.iter_mut().zip(eights) {
                *word ^= spread(eight) << layer.saturating_sub(1);
            }
        }
        bytemuck::cast(words)
    }

    /// The leaves for these states, which need no more than `layers`.
    pub fn add_leaf_states(&mut self, states: &LeafStates, layers: usize) -> Result<LayerIds, Full> {
        let words: [u64; 32] = bytemuck::cast(*states);
        let mut leaves = [[0u8; 32]; MAX_LAYERS];
        for (at, word) in words.into_iter().enumerate().filter(|&(_, word)| word != 0) {
            let folded = [4, 2, 1].into_iter().fold(word, |bits, shift| bits | bits >> shift);
            let occupied = folded & LOW_BITS;
            leaves[0][at] = gather(occupied);
            for (bit, leaf) in leaves[1..layers].iter_mut().enumerate() {
                leaf[at] = gather((word ^ occupied) >> bit);
            }
        }
        let mut stack = [EMPTY; MAX_LAYERS];
        for (id, leaf) in stack.iter_mut().zip(leaves).take(layers) {
            *id = self.add_leaf(bytemuck::cast(leaf))?;
        }
        Ok(stack)
    }

    pub fn join_stacks(&mut self, quarters: [LayerIds; 4]) -> Result<LayerIds, Full> {
        let mut stack = [EMPTY; MAX_LAYERS];
        for (layer, id) in stack.iter_mut().enumerate() {
            *id = self.join(quarters.map(|quarter| quarter[layer]))?;
        }
        Ok(stack)
    }

    /// Visits each leaf that meets an area and is not empty, with its states.
    pub fn for_each_leaf(&self, cells: &Cells, area: Rect, mut visit: impl FnMut(Square, &LeafStates)) {
        let roots = self.squares(cells.tree(), u32::MAX, area);
        let mut pending: Vec<_> = roots.map(|square| (square, self.stack_at(cells, square))).collect();
        while let Some((square, stack)) = pending.pop() {
            if square.level == LEAF_LEVEL {
                visit(square, &self.leaf_states(stack));
                continue;
            }
            let quarters = self.quarters(square).into_iter().zip(self.quarter_stacks(stack));
            pending
                .extend(quarters.filter(|(part, _)| part.id != EMPTY && !part.rect().intersection(&area).is_empty()));
        }
    }

    /// Gives each cell the state that `table` has for its present one. 0 must stay 0.
    pub fn restated(&mut self, cells: &Cells, table: &[u8; 256]) -> Result<Layers, Full> {
        let level = cells.tree().level;
        let open = |store: &mut Self, stack, level| Ok(store.open_stack(stack, level == LEAF_LEVEL));
        let stack =
            fold(self, (cells.stack(), level), &mut FxHashMap::default(), open, |store, stack, level, four| {
                if level > LEAF_LEVEL {
                    return store.join_stacks(four);
                }
                store.add_leaf_states(&store.leaf_states(stack).map(|state| table[usize::from(state)]), MAX_LAYERS)
            })?;
        Ok(Layers::from_stack(stack, level))
    }

    /// Opens a square for a [`fold`] in which the empty square has the default value.
    pub fn open_stack<V: Default>(&self, stack: LayerIds, is_leaf: bool) -> FoldStep<LayerIds, V> {
        match stack[0] {
            EMPTY => FoldStep::Known(V::default()),
            _ if is_leaf => FoldStep::Whole,
            _ => FoldStep::Quarters(self.quarter_stacks(stack)),
        }
    }

    /// The cells in one state, which is not 0.
    pub fn only_state(&mut self, layers: &Layers, state: u8) -> Result<Tree, Full> {
        let mut tree = layers.occupied;
        for bit in 0..8 {
            let without = self.blended(tree, layers.plane(bit), CombineMode::Remove)?;
            tree =
                if ((state ^ 1) >> bit) & 1 == 0 { without } else { self.blended(tree, without, CombineMode::Remove)? };
        }
        Ok(tree)
    }
}

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Eight bits, each as the lowest bit of a byte.
fn spread(bits: u8) -> u64 {
    ((((u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201) + 0x7f * LOW_BITS) >> 7) & LOW_BITS
}

/// Packs the lowest bit of each of eight bytes into one byte.
fn gather(bytes: u64) -> u8 {
    ((bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
