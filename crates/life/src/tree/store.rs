//! The memory behind all trees: an arena of 32-byte slots, and a hash table that finds a square from its contents.

use std::ops::Range;
use std::sync::Weak;
use std::sync::atomic::{AtomicU64, Ordering};

use fixedbitset::FixedBitSet;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::Tree;
use super::hash_table::HashTable;
use super::slot::{EMPTY, Full, HashProbe, ID_MASK, Id, Leaf, SlotKind, new_node, probe_for};

/// What a node remembers besides its four children, by word of its slot. Each is 0 until known.
#[derive(Clone, Copy)]
pub enum Memo {
    /// One more than the id of the node's centre after the longest leap that its size allows.
    FullLeap = 4,
    /// One more than the id of the node's centre after the last shorter leap.
    ShortLeap = 5,
    /// The length and parity of the leap in `ShortLeap`.
    ShortLeapKey = 6,
    /// The node's population, or for a large square its density.
    Population = 7,
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Slot(pub [u32; 8]);

/// What becomes of the remembered leaps of the squares that stay.
#[derive(Clone, Copy, PartialEq)]
pub enum LeapRetention {
    /// The results of leaps count as reachable.
    Kept,
    Forgotten,
}

/// A garbage collection that is under way.
pub(super) struct GarbageCollection {
    pub reached: FixedBitSet,
    /// Squares to be marked, those that have been added meanwhile included.
    pub pending: Vec<Id>,
    pub leaps: LeapRetention,
    /// The next place in the table to take an unreached square out of.
    pub next_place: usize,
    /// The free list. The store's own is left empty, so that it adds squares the slow way, which tells of them.
    pub free: Id,
}

/// The arena grows by chunks, because wasm memory never shrinks and a doubling vector would strand its old half.
const CHUNK: usize = 1024;
const GROWTH_CHUNKS: usize = 64;
/// How many squares move to a doubled table for each new chunk.
const MOVED_AT_ONCE: usize = 32 * CHUNK;
const SLOT_BYTES: usize = size_of::<Slot>() + size_of::<SlotKind>();

/// Holds squares, each once, within a limit of bytes.
pub struct Store {
    /// No other store has the same serial number. An [`Id`] means nothing outside the store that gave it.
    pub(super) serial: u64,
    chunks: Vec<Box<[Slot; CHUNK]>>,
    pub(super) kinds: Vec<SlotKind>,
    /// The first free slot; each holds the number of the next.
    pub(super) free: Id,
    count: usize,
    /// The slots that the last collection has yet to free, unless it reached them.
    unswept: Range<usize>,
    reached: FixedBitSet,
    pub(super) collection: Option<GarbageCollection>,
    table: HashTable,
    pub limit: usize,
    /// What the last [`tidy`](Self::tidy) left.
    pub(super) tidied_bytes: usize,
    /// Counts collections, after each of which an id may stand for another square.
    pub collections: u64,
    pub(super) pins: Vec<Weak<Tree>>,
    /// Populations that are too large for [`Memo::Population`].
    pub(super) large_populations: FxHashMap<Id, BigUint>,
}

impl Store {
    pub fn new(limit: usize) -> Self {
        static STORES_MADE: AtomicU64 = AtomicU64::new(0);
        let mut store = Self {
            serial: STORES_MADE.fetch_add(1, Ordering::Relaxed),
            chunks: vec![Box::new([Slot([0; 8]); CHUNK])],
            kinds: vec![SlotKind::Free; CHUNK],
            free: EMPTY,
            count: 0,
            unswept: 0..0,
            reached: FixedBitSet::new(),
            collection: None,
            table: HashTable::new(2 * CHUNK),
            limit,
            tidied_bytes: 0,
            collections: 0,
            pins: Vec::new(),
            large_populations: FxHashMap::default(),
        };
        store.link_free_slots(1..CHUNK);
        store
    }

    /// Whether each new square also pays for a part of a long job: doubling a table of millions.
    #[inline(always)]
    pub fn is_doubling_large_table(&self) -> bool {
        self.table.is_large_and_doubling()
    }

    /// Bytes taken from the allocator.
    pub fn reserved_bytes(&self) -> usize {
        self.kinds.len() * SLOT_BYTES + self.table.len() * 4
    }

    /// Bytes that the squares now stored need, their share of the table included.
    pub fn used_bytes(&self) -> usize {
        self.count * (SLOT_BYTES + 8)
    }

    #[inline(always)]
    pub(super) fn slot(&self, id: Id) -> &[u32; 8] {
        &self.chunks[id as usize / CHUNK][id as usize % CHUNK].0
    }

    #[inline(always)]
    pub(super) fn slot_mut(&mut self, id: Id) -> &mut [u32; 8] {
        &mut self.chunks[id as usize / CHUNK][id as usize % CHUNK].0
    }

    /// A node's quarters: north-west, north-east, south-west, south-east.
    #[inline(always)]
    pub fn children(&self, id: Id) -> [Id; 4] {
        let slot = self.slot(id);
        [slot[0], slot[1], slot[2], slot[3]]
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> Leaf {
        bytemuck::cast(*self.slot(id))
    }

    #[inline(always)]
    pub fn memo(&self, id: Id, memo: Memo) -> u32 {
        self.slot(id)[memo as usize]
    }

    #[inline(always)]
    pub fn set_memo(&mut self, id: Id, memo: Memo, value: u32) {
        self.slot_mut(id)[memo as usize] = value;
    }

    /// The node with these quarters.
    #[inline]
    pub fn join(&mut self, quarters @ [nw, ne, sw, se]: [Id; 4]) -> Result<Id, Full> {
        if nw | ne | sw | se == EMPTY {
            return Ok(EMPTY);
        }
        let found = self.find(
            probe_for(&new_node(quarters), SlotKind::Node),
            #[inline(always)]
            |slot| starts_with(slot, quarters),
        );
        found.or_else(|vacancy| self.insert(new_node(quarters), SlotKind::Node, vacancy))
    }

    /// Guesses which node has these quarters, without a branch. The guess is right for nearly every node that exists.
    #[inline(always)]
    pub fn guess_node(&self, quarters: [Id; 4]) -> Id {
        self.table.guess(probe_for(&new_node(quarters), SlotKind::Node))
    }

    #[inline(always)]
    pub fn has_children(&self, id: Id, quarters: [Id; 4]) -> bool {
        starts_with(self.slot(id), quarters)
    }

    /// The leaf with these rows.
    #[inline]
    pub fn add_leaf(&mut self, leaf: Leaf) -> Result<Id, Full> {
        if holds(&[0; 8], leaf) {
            return Ok(EMPTY);
        }
        let found = self.find(
            probe_for(&bytemuck::cast(leaf), SlotKind::Leaf),
            #[inline(always)]
            |slot| holds(slot, leaf),
        );
        found.or_else(|vacancy| self.insert(bytemuck::cast(leaf), SlotKind::Leaf, vacancy))
    }

    /// The matching square, or else the table place and tag that it would take.
    #[inline(always)]
    fn find(&self, probe: HashProbe, matches: impl Fn(&[u32; 8]) -> bool) -> Result<Id, HashProbe> {
        self.table.find(
            probe,
            #[inline(always)]
            |id| matches(self.slot(id)),
        )
    }

    #[inline(always)]
    fn insert(&mut self, words: [u32; 8], kind: SlotKind, vacancy: HashProbe) -> Result<Id, Full> {
        if self.free == EMPTY {
            return self.insert_slowly(words, kind);
        }
        let id = self.free;
        self.free = std::mem::replace(self.slot_mut(id), words)[0];
        self.kinds[id as usize] = kind;
        self.table.fill(vacancy, id);
        self.count += 1;
        Ok(id)
    }

    /// Inserts a square when the free list is empty, as it also is during a collection.
    #[cold]
    #[inline(never)]
    fn insert_slowly(&mut self, words: [u32; 8], kind: SlotKind) -> Result<Id, Full> {
        self.free = self.collection.as_ref().map_or(EMPTY, |collection| collection.free);
        while self.free == EMPTY && !self.unswept.is_empty() {
            self.sweep_chunk();
        }
        if self.free == EMPTY {
            self.grow()?;
        }
        let id = self.find(probe_for(&words, kind), |_| false).or_else(|vacancy| self.insert(words, kind, vacancy))?;
        if let Some(collection) = &mut self.collection {
            collection.free = std::mem::take(&mut self.free);
            collection.pending.push(id);
        }
        Ok(id)
    }

    fn grow(&mut self) -> Result<(), Full> {
        let (first, slots) = (self.kinds.len(), self.kinds.len() + CHUNK);
        let room = self.limit.checked_sub(self.reserved_bytes() + CHUNK * SLOT_BYTES).ok_or(Full)?;
        // The table is kept about half empty while the budget allows, and a fifth empty at the least.
        if slots > self.table.len() / 2 && room >= self.table.len() * 4 && self.collection.is_none() {
            self.table.go_on_doubling(first, probes(&self.chunks, &self.kinds))?;
        }
        self.table.move_over(MOVED_AT_ONCE, probes(&self.chunks, &self.kinds));
        if slots > self.table.len() / 5 * 4 || slots > ID_MASK as usize {
            return Err(Full);
        }
        if self.chunks.len().is_multiple_of(GROWTH_CHUNKS) {
            // Each growth of wasm memory is slow, whatever its size, so this has the allocator grow once for many
            // chunks.
            let mut ahead = Vec::<u8>::new();
            let _ = ahead.try_reserve_exact(room.min(GROWTH_CHUNKS * CHUNK * SLOT_BYTES));
            std::hint::black_box(ahead);
        }
        let mut chunk = Vec::new();
        chunk
            .try_reserve_exact(CHUNK)
            .and(self.chunks.try_reserve(1))
            .and(self.kinds.try_reserve(CHUNK))
            .or(Err(Full))?;
        chunk.resize(CHUNK, Slot([0; 8]));
        self.chunks.push(chunk.try_into().or(Err(Full))?);
        self.kinds.resize(slots, SlotKind::Free);
        self.link_free_slots(first..slots);
        Ok(())
    }

    /// Makes the free list from the free slots among these, lowest first so that new squares sit together.
    fn link_free_slots(&mut self, slots: Range<usize>) {
        for id in slots.rev() {
            if self.kinds[id] == SlotKind::Free {
                self.slot_mut(id as Id)[0] = self.free;
                self.free = id as Id;
            }
        }
    }

    fn sweep_chunk(&mut self) {
        let slots = self.unswept.start.max(1)..self.unswept.start + CHUNK;
        self.unswept.start = slots.end;
        for id in slots.clone().filter(|&id| !self.reached.contains(id)) {
            self.kinds[id] = SlotKind::Free;
        }
        self.link_free_slots(slots);
    }

    /// Ends a collection, once the table holds only these squares.
    pub(super) fn keep_only(&mut self, reached: FixedBitSet) {
        (self.count, self.free, self.unswept) = (reached.count_ones(..), EMPTY, 0..self.kinds.len());
        self.reached = reached;
        self.table.put_off_doubling();
        self.collections += 1;
    }

    /// Moves squares out of the old table for about this much work. Returns the work done.
    pub(super) fn finish_doubling(&mut self, fuel: u64) -> u64 {
        const MOVE_WORK: u64 = 20;
        let count =
            (self.table.unmoved.len() as u64).min((fuel / MOVE_WORK).next_multiple_of(CHUNK as u64) + CHUNK as u64);
        self.table.move_over(count as usize, probes(&self.chunks, &self.kinds));
        count * MOVE_WORK
    }

    /// Takes the unreached squares out of the table, for about this much work.
    pub(super) fn remove_unreached(&mut self, reached: &FixedBitSet, next: &mut usize, fuel: u64) -> (u64, bool) {
        self.table.remove_unreached(reached, next, fuel, probes(&self.chunks, &self.kinds))
    }
}

/// Where in the table each slot's square belongs, unless it is free.
fn probes<'a>(chunks: &'a [Box<[Slot; CHUNK]>], kinds: &'a [SlotKind]) -> impl Fn(usize) -> Option<HashProbe> + 'a {
    #[inline(always)]
    move |id| {
        (kinds[id] != SlotKind::Free).then(
            #[inline(always)]
            || probe_for(&chunks[id / CHUNK][id % CHUNK].0, kinds[id]),
        )
    }
}

#[inline(always)]
fn starts_with(slot: &[u32; 8], quarters: [Id; 4]) -> bool {
    let (a, b): ([u64; 4], [u64; 2]) = (bytemuck::cast(*slot), bytemuck::cast(quarters));
    (a[0] ^ b[0]) | (a[1] ^ b[1]) == 0
}

#[inline(always)]
fn holds(slot: &[u32; 8], leaf: Leaf) -> bool {
    let (a, b): ([u64; 4], [u64; 4]) = (bytemuck::cast(*slot), bytemuck::cast(leaf));
    (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]) == 0
}
