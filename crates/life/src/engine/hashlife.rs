//! Bill Gosper's HashLife: each distinct square's future is worked out once.
//!
//! Nearly all of its time would go on waiting for memory. So the squares of one level go through each stage together,
//! in batches, and their look-ups wait side by side.

use crate::tree::{EMPTY, Full, Id, Leaf, Memo, Store, TILE_LEVEL, Tree};

/// The work of the table look-ups for one node.
const NODE_WORK: i64 = 300;
/// The most squares that are stepped together.
const BATCH: usize = 64;
/// Above twice this level, the recursion is cut at each multiple of it, since a browser's stack is small.
const LEVELS_PER_RECURSION: u32 = 32;

/// Where the recursion ends: a block of four leaves.
pub trait BaseCase {
    /// A leaf's side is 16 cells, halved this many times.
    const COARSENESS: u32;

    /// The block's middle half, at most a quarter of its side in generations later. Takes the work done from `fuel`.
    fn step(&mut self, store: &Store, leaves: [Id; 4], generations: i64, odd: bool, fuel: &mut i64) -> Leaf;

    /// Returns the block's middle half, unstepped.
    fn middle(store: &Store, leaves: [Id; 4]) -> Leaf;
}

/// Why a leap did not finish. All that it worked out is remembered, so trying again goes on where it stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeapError {
    OutOfFuel,
    Full,
}

impl From<Full> for LeapError {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// Leaps 2^`exponent` generations, and takes the work done from `fuel`. `odd` says that the leap starts on the second
/// of two alternating rules. Only a single generation may.
pub fn leap<F: BaseCase>(
    store: &mut Store,
    base_case: &mut F,
    tree: Tree,
    exponent: u32,
    odd: bool,
    fuel: &mut i64,
) -> Result<Tree, LeapError> {
    let mut hashlife = HashLife {
        store,
        base_case,
        exponent: exponent + F::COARSENESS,
        odd,
        fuel: *fuel,
        quarters: Vec::new(),
        leaves: Vec::new(),
        spare: Vec::new(),
        start_level: 0,
        wanted: None,
    };
    let result = hashlife.leap(tree);
    *fuel = hashlife.fuel;
    result
}

struct HashLife<'a, F> {
    store: &'a mut Store,
    base_case: &'a mut F,
    /// The leap's exponent, scaled as if leaves were 16 cells a side.
    exponent: u32,
    odd: bool,
    /// The work still allowed.
    fuel: i64,
    /// The quarters of the squares that are about to be looked up.
    quarters: Vec<[Id; 4]>,
    leaves: Vec<Leaf>,
    /// Lists that the recursion has finished with.
    spare: Vec<Vec<Id>>,
    /// The level at which the present recursion began.
    start_level: u32,
    /// A square where the recursion was cut, and its level, whose future must be known first.
    wanted: Option<(Id, u32)>,
}

impl<F: BaseCase> HashLife<'_, F> {
    fn leap(&mut self, tree: Tree) -> Result<Tree, LeapError> {
        // A result is the root's middle half, so the pattern and all that it can reach must fit in that.
        let padded = self.store.padded(tree, (tree.level + 2).max(self.exponent + 3))?;
        let (mut pending, mut root) = (vec![(padded.root, padded.level)], EMPTY);
        while let Some(&(id, level)) = pending.last() {
            self.start_level = level;
            let mut square = [id];
            match self.replace_by_futures(&mut square, level) {
                Ok(()) => {
                    root = square[0];
                    pending.pop();
                }
                Err(stop) => pending.push(self.wanted.take().ok_or(stop)?),
            }
        }
        Ok(self.store.trimmed(Tree { root, level: padded.level - 1 })?)
    }

    fn short_leap_key(&self) -> u32 {
        1 + 2 * self.exponent + u32::from(self.odd)
    }

    fn is_full(&self, level: u32) -> bool {
        self.exponent + 2 >= level
    }

    #[inline(always)]
    fn recall(&self, id: Id, level: u32) -> Option<Id> {
        let known = if self.is_full(level) {
            self.store.memo(id, Memo::FullLeap)
        } else {
            self.store.memo(id, Memo::ShortLeap)
                * u32::from(self.store.memo(id, Memo::ShortLeapKey) == self.short_leap_key())
        };
        (known | u32::from(id == EMPTY)).checked_sub(1)
    }

    #[inline(always)]
    fn remember(&mut self, id: Id, level: u32, future: Id) {
        if self.is_full(level) {
            self.store.set_memo(id, Memo::FullLeap, future + 1);
        } else {
            self.store.set_memo(id, Memo::ShortLeap, future + 1);
            self.store.set_memo(id, Memo::ShortLeapKey, self.short_leap_key());
        }
    }

    /// A future is the middle half after the leap, or after 2^(level − 2) generations if that is sooner.
    #[inline(never)]
    fn replace_by_futures(&mut self, squares: &mut [Id], level: u32) -> Result<(), LeapError> {
        let (mut places, mut unknown) = (self.list(squares.len()), 0);
        for (place, square) in (0..).zip(&mut *squares) {
            let known = self.recall(*square, level);
            (places[unknown], *square) = (place, known.unwrap_or(*square));
            unknown += usize::from(known.is_none());
        }
        let mut batch = self.list(0);
        // Each cut and each slice comes down from the top again, which batches would make dear in a deep tree.
        for places in places[..unknown].chunks(if level < 2 * LEVELS_PER_RECURSION { BATCH } else { 1 }) {
            batch.clear();
            for &place in places {
                // A square may be listed twice.
                let square = squares[place as usize];
                if self.recall(square, level).is_none() && !batch.contains(&square) {
                    batch.push(square);
                }
            }
            for &square in &batch {
                self.store.fetch(&self.store.children(square));
            }
            match level {
                _ if batch.is_empty() => {}
                TILE_LEVEL => self.step_blocks(&batch)?,
                _ => self.step_nodes(&batch, level)?,
            }
            for &place in places {
                squares[place as usize] = self.recall(squares[place as usize], level).unwrap_or(EMPTY);
            }
        }
        self.spare.push(places);
        self.spare.push(batch);
        Ok(())
    }

    #[inline(never)]
    fn step_blocks(&mut self, blocks: &[Id]) -> Result<(), Full> {
        let generations = 1 << (self.exponent.min(TILE_LEVEL - 2) - F::COARSENESS);
        self.leaves.clear();
        for &block in blocks {
            let leaves = self.store.children(block);
            self.leaves.push(self.base_case.step(self.store, leaves, generations, self.odd, &mut self.fuel));
        }
        let mut futures = self.list(blocks.len());
        self.store.add_leaves(&self.leaves, &mut futures)?;
        for at in 0..blocks.len() {
            self.remember(blocks[at], TILE_LEVEL, futures[at]);
        }
        self.spare.push(futures);
        Ok(())
    }

    #[inline(never)]
    fn step_nodes(&mut self, nodes: &[Id], level: u32) -> Result<(), LeapError> {
        if level.is_multiple_of(LEVELS_PER_RECURSION) && level > LEVELS_PER_RECURSION && level != self.start_level {
            self.wanted = Some((nodes[0], level));
            return Err(LeapError::OutOfFuel);
        }
        // Nine overlapping squares for each node: first every node's five inner ones, then their own quarters.
        let (count, mut squares) = (nodes.len(), self.list(9 * nodes.len()));
        self.quarters.clear();
        for (at, &node) in nodes.iter().enumerate() {
            let corners @ [nw, ne, sw, se] = self.store.children(node);
            let (a, b, c, d) =
                (self.store.children(nw), self.store.children(ne), self.store.children(sw), self.store.children(se));
            self.quarters.push([a[1], b[0], a[3], b[2]]);
            self.quarters.push([a[2], a[3], c[0], c[1]]);
            self.quarters.push([a[3], b[2], c[1], d[0]]);
            self.quarters.push([b[2], b[3], d[0], d[1]]);
            self.quarters.push([c[1], d[0], c[3], d[2]]);
            squares[5 * count..].as_chunks_mut().0[at] = corners;
        }
        // Their futures are the first half of a full leap; a shorter one only takes their middles.
        if self.is_full(level) {
            self.store.join_all(&self.quarters, &mut squares)?;
            self.replace_by_futures(&mut squares, level - 1)?;
        } else {
            self.quarters.extend(squares[5 * count..].iter().map(|&corner| self.store.children(corner)));
            self.take_middles(&mut squares, level - 1)?;
        }
        self.quarters.clear();
        for at in 0..count {
            let [north, west, middle, east, south] = squares.as_chunks().0[at];
            let [nw, ne, sw, se] = squares[5 * count..].as_chunks().0[at];
            self.quarters.push([nw, north, west, middle]);
            self.quarters.push([north, ne, middle, east]);
            self.quarters.push([west, middle, sw, south]);
            self.quarters.push([middle, east, south, se]);
        }
        self.store.join_all(&self.quarters, &mut squares)?;
        self.replace_by_futures(&mut squares[..4 * count], level - 1)?;
        let (quarters, futures) = squares.split_at_mut(8 * count);
        self.store.join_all(&quarters.as_chunks().0[..count], futures)?;
        for at in 0..count {
            self.remember(nodes[at], level, futures[at]);
        }
        self.spare.push(squares);
        self.fuel -= count as i64 * if self.store.is_doubling_large_table() { 6 * NODE_WORK } else { NODE_WORK };
        // Stopping only after storing a result means that every attempt makes progress, however little fuel it has.
        if self.fuel < 0 { Err(LeapError::OutOfFuel) } else { Ok(()) }
    }

    /// The middle halves of the squares at `level` that have the listed quarters.
    #[inline(never)]
    fn take_middles(&mut self, middles: &mut [Id], level: u32) -> Result<(), Full> {
        if level == TILE_LEVEL {
            self.leaves.clear();
            self.leaves.extend(self.quarters.iter().map(|&leaves| F::middle(self.store, leaves)));
            return self.store.add_leaves(&self.leaves, middles);
        }
        for quarters in &mut self.quarters {
            for (at, quarter) in quarters.iter_mut().enumerate() {
                *quarter = self.store.children(*quarter)[3 - at];
            }
        }
        self.store.join_all(&self.quarters, middles)
    }

    /// Returns a spare list of this length, whose contents may be anything.
    #[inline(always)]
    fn list(&mut self, length: usize) -> Vec<Id> {
        let mut list = self.spare.pop().unwrap_or_default();
        list.resize(length, EMPTY);
        list
    }
}
