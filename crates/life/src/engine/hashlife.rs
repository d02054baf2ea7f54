//! Bill Gosper's HashLife: each distinct square's future is worked out once.

use std::hint::select_unpredictable;

use crate::tree::{EMPTY, Full, Id, Leaf, Memo, Store, TILE_LEVEL, Tree};

/// The work of the table look-ups for one node.
const NODE_WORK: i64 = 300;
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
            match self.future(id, level) {
                Ok(future) => {
                    root = future;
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

    /// One more than a square's future, or 0 if that is not remembered.
    #[inline(always)]
    fn recall(&self, id: Id, level: u32) -> u32 {
        let known = if self.is_full(level) {
            self.store.memo(id, Memo::FullLeap)
        } else {
            self.store.memo(id, Memo::ShortLeap)
                * u32::from(self.store.memo(id, Memo::ShortLeapKey) == self.short_leap_key())
        };
        known | u32::from(id == EMPTY)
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
    #[inline(always)]
    fn future(&mut self, id: Id, level: u32) -> Result<Id, LeapError> {
        match self.recall(id, level).checked_sub(1) {
            Some(future) => Ok(future),
            None if level == TILE_LEVEL => self.step_block(id),
            None => self.step_node(id, level),
        }
    }

    /// The futures of the squares that have these quarters. Most are remembered, and the first two loops find those
    /// without a branch, so that all the look-ups wait for memory side by side.
    #[inline(always)]
    fn futures<const N: usize>(&mut self, squares: [[Id; 4]; N], level: u32) -> Result<[Id; N], LeapError> {
        let (mut guesses, mut futures) = ([EMPTY; N], [EMPTY; N]);
        for at in 0..N {
            guesses[at] = self.store.guess_node(squares[at]);
        }
        for at in 0..N {
            let is_right = self.store.has_children(guesses[at], squares[at]);
            futures[at] = select_unpredictable(is_right, self.recall(guesses[at], level), 0);
        }
        for at in 0..N {
            futures[at] = futures[at].checked_sub(1).map_or_else(|| self.join_and_step(squares[at], level), Ok)?;
        }
        Ok(futures)
    }

    #[inline(never)]
    fn join_and_step(&mut self, quarters: [Id; 4], level: u32) -> Result<Id, LeapError> {
        let id = self.store.join(quarters)?;
        self.future(id, level)
    }

    #[inline(never)]
    fn step_block(&mut self, block: Id) -> Result<Id, LeapError> {
        let generations = 1 << (self.exponent.min(TILE_LEVEL - 2) - F::COARSENESS);
        let leaf = self.base_case.step(self.store, self.store.children(block), generations, self.odd, &mut self.fuel);
        let future = self.store.add_leaf(leaf)?;
        self.remember(block, TILE_LEVEL, future);
        Ok(future)
    }

    #[inline(never)]
    fn step_node(&mut self, node: Id, level: u32) -> Result<Id, LeapError> {
        if level.is_multiple_of(LEVELS_PER_RECURSION) && level > LEVELS_PER_RECURSION && level != self.start_level {
            // The recursion unwinds as if out of fuel, and `leap` starts again from this node.
            self.wanted = Some((node, level));
            return Err(LeapError::OutOfFuel);
        }
        // The node's quarters and five squares between them make nine that overlap.
        let ([nw, ne, sw, se], below) = (self.store.children(node), level - 1);
        let [a, b, c, d] = self.children_of([nw, ne, sw, se]);
        let between = [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ];
        // Their futures are the first half of a full leap. A shorter one only takes their middles.
        let ([north, west, middle, east, south], [nw, ne, sw, se]) = if self.is_full(level) {
            let between = self.futures(between, below)?;
            (
                between,
                [self.future(nw, below)?, self.future(ne, below)?, self.future(sw, below)?, self.future(se, below)?],
            )
        } else {
            (self.middles(between, below)?, self.middles([a, b, c, d], below)?)
        };
        let halfway = [
            [nw, north, west, middle],
            [north, ne, middle, east],
            [west, middle, sw, south],
            [middle, east, south, se],
        ];
        let quarters = self.futures(halfway, below)?;
        let future = self.store.join(quarters)?;
        self.remember(node, level, future);
        self.fuel -= if self.store.is_doubling_large_table() { 6 * NODE_WORK } else { NODE_WORK };
        // Stopping only after storing a result means that every attempt makes progress, however little fuel it has.
        if self.fuel < 0 { Err(LeapError::OutOfFuel) } else { Ok(future) }
    }

    #[inline(always)]
    fn children_of(&self, [nw, ne, sw, se]: [Id; 4]) -> [[Id; 4]; 4] {
        [self.store.children(nw), self.store.children(ne), self.store.children(sw), self.store.children(se)]
    }

    /// The middle halves of the squares at `level` that have these quarters.
    #[inline(never)]
    fn middles<const N: usize>(&mut self, squares: [[Id; 4]; N], level: u32) -> Result<[Id; N], Full> {
        let mut middles = [EMPTY; N];
        for (middle, quarters) in middles.iter_mut().zip(squares) {
            *middle = if level == TILE_LEVEL {
                self.store.add_leaf(F::middle(self.store, quarters))?
            } else {
                let [a, b, c, d] = self.children_of(quarters);
                self.store.join([a[3], b[2], c[1], d[0]])?
            };
        }
        Ok(middles)
    }
}
