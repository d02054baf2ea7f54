//! Garbage collection: frees every square that no pinned tree reaches. It can be done in slices, between which the
//! store may be read and added to, but not leapt in.
//!
//! It marks what is reached, and then takes the rest out of the table. Until then a look-up can bring any of those
//! back, so each slice starts by marking from the pins again. The slots themselves are freed as they are needed.

use std::sync::{Arc, Weak};

use fixedbitset::FixedBitSet;

use super::Tree;
use super::slot::{EMPTY, Id, SlotKind};
use super::store::{GarbageCollection, LeapRetention, Memo, Store};

const MIN_TIDIED_BYTES: usize = 16 << 20;
/// The work of marking one square.
const MARK_WORK: u64 = 60;

/// A tree that survives collection for as long as this handle or a clone of it lives.
#[derive(Clone, Debug, Eq)]
pub struct PinnedTree {
    tree: Arc<Tree>,
    store_serial: u64,
}

impl PinnedTree {
    pub fn tree(&self) -> Tree {
        *self.tree
    }

    /// Whether the tree stands for the same cells in this store. The empty square is the same in all.
    pub fn belongs_to(&self, store: &Store) -> bool {
        self.store_serial == store.serial || self.tree.root == EMPTY
    }
}

impl PartialEq for PinnedTree {
    fn eq(&self, other: &Self) -> bool {
        self.tree == other.tree && (self.store_serial == other.store_serial || self.tree.root == EMPTY)
    }
}

impl Store {
    pub fn pin(&mut self, tree: Tree) -> PinnedTree {
        if self.pins.len() == self.pins.capacity() {
            self.pins.retain(|pin| pin.strong_count() > 0);
            self.pins.reserve(self.pins.len());
        }
        let tree = Arc::new(tree);
        self.pins.push(Arc::downgrade(&tree));
        PinnedTree { tree, store_serial: self.serial }
    }

    /// Drops all remembered leaps, as a change of rule requires.
    pub fn forget_leaps(&mut self) {
        for id in 1..self.kinds.len() {
            if self.kinds[id] == SlotKind::Node {
                self.forget_leaps_of(id as Id);
            }
        }
    }

    #[inline(always)]
    fn forget_leaps_of(&mut self, id: Id) {
        for memo in [Memo::FullLeap, Memo::ShortLeap, Memo::ShortLeapKey] {
            self.set_memo(id, memo, 0);
        }
    }

    pub fn is_collecting(&self) -> bool {
        self.collection.is_some()
    }

    /// Starts a collection. One that is under way starts again, and forgets leaps, as it may have let go of their
    /// results.
    pub fn start_collection(&mut self, leaps: LeapRetention) {
        let (leaps, free) = match self.collection.take() {
            Some(earlier) => (LeapRetention::Forgotten, earlier.free),
            None => (leaps, std::mem::take(&mut self.free)),
        };
        self.collection = Some(GarbageCollection {
            reached: FixedBitSet::default(),
            pending: Vec::new(),
            leaps,
            next_place: 0,
            free,
        });
    }

    /// Goes on with a collection for about this much work, and returns the work done.
    pub fn collect_some(&mut self, fuel: u64) -> u64 {
        let Some(mut collection) = self.collection.take() else { return 0 };
        let mut work = self.finish_doubling(fuel);
        collection.reached.grow(self.kinds.len());
        let roots = self.pins.iter().filter_map(Weak::upgrade).map(|tree| tree.root);
        collection.pending.extend(roots.filter(|&root| !collection.reached.contains(root as usize)));
        work += self.mark(&mut collection, fuel.saturating_sub(work));
        if work < fuel && collection.pending.is_empty() {
            // A square that is brought back from now on may remember one that is gone.
            collection.leaps = LeapRetention::Forgotten;
            let (more, is_done) = self.remove_unreached(&collection.reached, &mut collection.next_place, fuel - work);
            work += more;
            if is_done {
                self.large_populations.retain(|&id, _| collection.reached.contains(id as usize));
                self.keep_only(collection.reached);
                return work;
            }
        }
        self.collection = Some(collection);
        work
    }

    fn mark(&mut self, GarbageCollection { reached, pending, leaps, .. }: &mut GarbageCollection, fuel: u64) -> u64 {
        let mut work = 0;
        while work < fuel {
            let Some(id) = pending.pop() else { break };
            if id == EMPTY || reached.put(id as usize) {
                continue;
            }
            work += MARK_WORK;
            if self.kinds[id as usize] == SlotKind::Node {
                if *leaps == LeapRetention::Kept {
                    pending.push(self.memo(id, Memo::FullLeap).saturating_sub(1));
                    pending.push(self.memo(id, Memo::ShortLeap).saturating_sub(1));
                } else {
                    self.forget_leaps_of(id);
                }
                pending.extend(self.children(id));
            }
        }
        work
    }

    /// Frees all that can be freed, at once.
    fn collect_all(&mut self) {
        self.start_collection(LeapRetention::Forgotten);
        self.collect_some(u64::MAX);
    }

    /// Frees all that can be freed, if enough has been added since the last time to make that worth its cost.
    pub fn tidy(&mut self) {
        if self.used_bytes() > MIN_TIDIED_BYTES.max(2 * self.tidied_bytes) {
            self.collect_all();
            self.tidied_bytes = self.used_bytes();
        }
    }

    /// Runs an operation on pinned trees; if the store fills up, frees all that can be freed and runs it once more.
    pub fn with_room<T, E>(&mut self, mut operation: impl FnMut(&mut Self) -> Result<T, E>) -> Result<T, E> {
        operation(self).or_else(|_| {
            self.collect_all();
            operation(self)
        })
    }
}
