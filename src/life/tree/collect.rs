//! Garbage collection: frees every square that no pinned tree reaches.

use std::sync::{Arc, Weak};

use super::Tree;
use super::store::{EMPTY, Id, Memo, SlotKind, Store};

const MIN_TIDIED_BYTES: usize = 16 << 20;

/// A tree that survives collection for as long as this handle or a clone of it lives.
#[derive(Clone, Debug, Eq)]
pub struct Pinned {
    tree: Arc<Tree>,
    store_serial: u64,
}

impl Pinned {
    pub fn tree(&self) -> Tree {
        *self.tree
    }

    /// Whether the tree stands for the same cells in this store. The empty square is the same in all.
    pub fn belongs_to(&self, store: &Store) -> bool {
        self.store_serial == store.serial || self.tree.root == EMPTY
    }
}

impl PartialEq for Pinned {
    fn eq(&self, other: &Self) -> bool {
        self.tree == other.tree && (self.store_serial == other.store_serial || self.tree.root == EMPTY)
    }
}

impl Store {
    pub fn pin(&mut self, tree: Tree) -> Pinned {
        if self.pins.len() == self.pins.capacity() {
            self.pins.retain(|pin| pin.strong_count() > 0);
            self.pins.reserve(self.pins.len());
        }
        let tree = Arc::new(tree);
        self.pins.push(Arc::downgrade(&tree));
        Pinned { tree, store_serial: self.serial }
    }

    /// Drops all remembered leaps, as a change of rule requires.
    pub fn forget_leaps(&mut self) {
        for id in 1..self.kinds.len() {
            if self.kinds[id] == SlotKind::Node {
                self.slot_mut(id as Id)[Memo::FullLeap as usize..=Memo::ShortLeapKey as usize].fill(0);
            }
        }
    }

    /// Frees what is unreachable. The remembered leaps of the squares that stay count as reachable.
    pub fn collect(&mut self) {
        let mut reached = vec![0u32; self.kinds.len().div_ceil(32)];
        let is_reached = |reached: &[u32], id: usize| (reached[id / 32] >> (id % 32)) & 1 == 1;
        let mut pending: Vec<Id> = self.pins.iter().filter_map(Weak::upgrade).map(|tree| tree.root).collect();
        self.count = 0;
        self.collections += 1;
        while let Some(id) = pending.pop() {
            if id == EMPTY || is_reached(&reached, id as usize) {
                continue;
            }
            reached[id as usize / 32] |= 1 << (id % 32);
            self.count += 1;
            if self.kinds[id as usize] == SlotKind::Node {
                pending.extend([Memo::FullLeap, Memo::ShortLeap].map(|memo| self.memo(id, memo).saturating_sub(1)));
                pending.extend(self.children(id));
            }
        }
        for (id, kind) in self.kinds.iter_mut().enumerate() {
            if !is_reached(&reached, id) {
                *kind = SlotKind::Free;
            }
        }
        self.large_populations.retain(|&id, _| is_reached(&reached, id as usize));
        self.relink_free_slots(1);
        self.rebuild_table();
    }

    /// Frees all that can be freed, if enough has been added since the last time to make that worth its cost.
    pub fn tidy(&mut self) {
        if self.used_bytes() > MIN_TIDIED_BYTES.max(2 * self.tidied_bytes) {
            self.forget_leaps();
            self.collect();
            self.tidied_bytes = self.used_bytes();
        }
    }

    /// Runs an operation on pinned trees; if the store fills up, frees all that can be freed and runs it once more.
    pub fn with_room<T, E>(&mut self, mut operation: impl FnMut(&mut Self) -> Result<T, E>) -> Result<T, E> {
        operation(self).or_else(|_| {
            self.forget_leaps();
            self.collect();
            operation(self)
        })
    }
}
