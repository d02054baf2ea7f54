//! Steps any rule on the 3×3 neighbourhood at one speed, by a tree in which each cell's state picks a branch.
//!
//! A rule's whole tree may be far too large, so a branch is compiled when a pattern first takes it. Branches that leave
//! the same outcomes open share a node, which keeps the tree small.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::patch::{Patch, PatchRule};
use crate::Rule;
use crate::rule::{BlockStates, Family, READING_ORDER, Summary, TruthTable};

/// A larger tree, or index of its nodes, is dropped and made again as it is needed.
const MAX_BYTES: usize = 8 << 20;
const CELL_WORK: u64 = 2;
/// This many cells of a patch are stepped side by side.
const AT_ONCE: usize = 4;
const BRANCH_WORK: u64 = 200;
/// Every branch of this node leads back to it. A branch that has not been compiled leads there too.
const UNKNOWN: u32 = 0;
/// A node has only its rule's branches, but this many can be read from any.
const ANY_STATE: usize = 256;
const ROOT: u32 = ANY_STATE as u32;
/// A rule that looks at no corner starts here in the reading order.
const FIRST_SIDE: usize = 4;

pub struct DecisionTree {
    family: Family,
    table: TruthTable,
    /// Where in the reading order the tree starts.
    first: usize,
    /// A node is the place of its first branch. The last cell's branch holds one more than the next state.
    branches: Vec<u32>,
    /// The nodes, by their depth and what the cells before them leave open.
    nodes: FxHashMap<(usize, Summary), u32>,
    /// The bytes that `nodes` takes.
    index_bytes: usize,
}

impl DecisionTree {
    /// Steps the `N` cells in the middle of three rows, and adds to `work`. Each branch waits for the one before it,
    /// so the cells go down the tree side by side.
    #[inline(always)]
    pub fn step_cells<const N: usize>(&mut self, rows: [&[u8]; 3], work: &mut u64) -> [u8; N] {
        let rows = [&rows[0][..N + 2], &rows[1][..N + 2], &rows[2][..N + 2]];
        let state = |x: usize, place: usize| rows[place / 3][x + place % 3];
        let mut nodes = [ROOT; N];
        // A loop is not always unrolled, and would then be several times slower.
        macro_rules! follow {
            ($($depth:literal)*) => {$(
                for x in 0..N {
                    let branch = nodes[x] as usize + usize::from(state(x, READING_ORDER[$depth]));
                    // SAFETY: every branch holds a node, or a number no greater than `ROOT`, and `add_node` leaves
                    // `ANY_STATE` branches from the start of the last node.
                    nodes[x] = unsafe { *self.branches.get_unchecked(branch) };
                }
            )*};
        }
        // The first four cells are the corners, at which some rules never look.
        if self.first == 0 {
            follow!(0 1 2 3);
        }
        follow!(4 5 6 7 8);
        *work += CELL_WORK * N as u64;
        let mut next = [0; N];
        for x in 0..N {
            next[x] = if nodes[x] == UNKNOWN { self.compile(rows, x, work) } else { (nodes[x] - 1) as u8 };
        }
        next
    }

    /// Compiles the branches that the block at column `x` takes, and returns its next state.
    #[cold]
    #[inline(never)]
    fn compile(&mut self, rows: [&[u8]; 3], x: usize, work: &mut u64) -> u8 {
        let around: BlockStates = std::array::from_fn(|place| rows[place / 3][x + place % 3]);
        if size_of_val(&self.branches[..]) > MAX_BYTES {
            self.clear();
        } else if self.index_bytes > MAX_BYTES {
            // What is compiled stays right. New branches only share no node with it.
            (self.nodes, self.index_bytes) = (FxHashMap::default(), 0);
        }
        let branch_work = BRANCH_WORK + self.family.search_length() as u64 / 16;
        let branch_of = |node: u32, depth: usize| node as usize + usize::from(around[READING_ORDER[depth]]);
        let mut node = ROOT;
        for depth in self.first..8 {
            let branch = branch_of(node, depth);
            if self.branches[branch] == UNKNOWN {
                let summary = self.family.summary(around, &READING_ORDER[..=depth]);
                *work += branch_work + 4 * summary.len() as u64;
                self.branches[branch] = self.node_for((depth, summary));
            }
            node = self.branches[branch];
        }
        let next = self.family.next(&self.table, around);
        self.branches[branch_of(node, 8)] = u32::from(next) + 1;
        *work += branch_work;
        next
    }

    fn node_for(&mut self, key: (usize, Summary)) -> u32 {
        if let Some(&node) = self.nodes.get(&key) {
            return node;
        }
        let node = self.add_node();
        self.index_bytes += 2 * size_of_val(&key) + size_of_val(&key.1[..]);
        self.nodes.insert(key, node);
        node
    }

    fn add_node(&mut self) -> u32 {
        let node = self.branches.len() - ANY_STATE + self.family.states();
        self.branches.resize(node + ANY_STATE, UNKNOWN);
        node as u32
    }

    fn clear(&mut self) {
        (self.branches, self.nodes, self.index_bytes) =
            (vec![UNKNOWN; ROOT as usize + ANY_STATE], FxHashMap::default(), 0);
    }
}

/// One tree, for the tiles and the leaps of a field.
#[derive(Clone)]
pub struct SharedTree(Arc<Mutex<DecisionTree>>);

impl SharedTree {
    pub fn new(rule: &Rule, family: &Family) -> Self {
        let has_corners = READING_ORDER[..FIRST_SIDE].iter().any(|place| family.watched() & (256 >> place) != 0);
        let mut tree = DecisionTree {
            family: family.clone(),
            table: rule.phases()[0],
            first: if has_corners { 0 } else { FIRST_SIDE },
            branches: Vec::new(),
            nodes: FxHashMap::default(),
            index_bytes: 0,
        };
        tree.clear();
        Self(Arc::new(Mutex::new(tree)))
    }

    pub fn lock(&self) -> MutexGuard<'_, DecisionTree> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PatchRule for SharedTree {
    fn reach(&self) -> (usize, usize) {
        (1, 1)
    }

    #[inline(never)]
    fn step(&mut self, Patch { states, stride, width, height, .. }: Patch, next: &mut [u8]) -> u64 {
        let (mut tree, from) = (self.lock(), |x: usize, y: usize| &states[y * stride + x..]);
        let mut work = 0;
        for y in 0..height {
            // The last cells may run past the end of the row, into a place that is written later.
            for x in (0..width).step_by(AT_ONCE) {
                let cells = tree.step_cells::<AT_ONCE>([from(x, y), from(x, y + 1), from(x, y + 2)], &mut work);
                next[y * width + x..][..AT_ONCE].copy_from_slice(&cells);
            }
        }
        work
    }
}
